"""What the form does to an entry's text. Each change is read back, and refused if it says anything else."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import Any

from foefolio.content.problems import FieldPath, UnreadableError, quoted
from foefolio.content.reading.yaml_spans import Spans
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence, only_mapping
from foefolio.content.schemas.shapes import Shape
from foefolio.engine.frozen import frozen
from foefolio.engine.yaml_text import Bare
from foefolio.site.workshop.editing.splicing import Splicer
from foefolio.site.workshop.editing.values import children, inner_shape, is_word_list, named_pairs, node_at

_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")
_NOT_BY_FORM = (
    "The form cannot change this as it is written, perhaps for a `&` or `*`. Change it in the YAML."
)


class EditError(Exception):
    """The message says why, and what to do instead."""


def tree_of(text: str) -> Mapping:
    """Raises `UnreadableError`."""
    return only_mapping(text, "entry", "")


@frozen
class Editor:
    """Each method gives the new text, or raises `EditError`."""

    text: str
    root: Mapping
    shape: Shape

    def set(self, path: FieldPath, typed: str) -> str:
        """A field that is emptied is taken out. An item stays, since others may count on its place."""
        shape = self._shape_at(path)
        typed = typed.strip()
        if not typed and isinstance(path[-1], str) and path[-1] in self._shape_at(path[:-1]).fields:
            return self.remove(path)
        if is_word_list(shape) and not (isinstance(old := self._node_at(path), Scalar) and old.text):
            return self.put(path, [word for word in map(str.strip, typed.split(shape.separator)) if word])
        is_number = _NUMBER.fullmatch(typed) and not shape.is_text
        is_truth = typed in ("true", "false") and "boolean" in shape.types
        return self.put(path, Bare(typed) if is_number or is_truth else typed)

    def put(self, path: FieldPath, value: object) -> str:
        holder, step = self._node_at(path[:-1]), path[-1]
        if not (isinstance(holder, Mapping | Sequence) and _length(holder)):
            return self.put(path[:-1], [value] if isinstance(step, int) else {step: value})
        index, splicer = self._index(holder, path), Splicer(Spans(self.text), holder)
        if index is None:
            key = step if isinstance(step, str) else None
            attempts = [splicer.inserted(self._place_for(holder, path), key, value)]
        else:
            old = children(holder, self._shape_at(path[:-1]))[step]
            if _plain(old, self._shape_at(path)) == _as_read(value):
                return self.text
            attempts = [*splicer.reworded(index, old, value), splicer.replaced(index, old, value)]
        expected, inside = self._expected(path)
        if isinstance(step, int):
            inside[step : step + 1] = [_as_read(value)]
        else:
            inside[step] = _as_read(value)
        return self._verified(attempts, expected)

    def add(self, path: FieldPath, value: object = None) -> str:
        """One more item at the end of a list, or as many as it must have."""
        holder, shape = self._node_at(path), self._shape_at(path)
        item = _blank(shape.items) if value is None else value
        if isinstance(holder, Sequence) and holder.items:
            return self.put((*path, len(holder.items)), item)
        earlier = [holder.text] if isinstance(holder, Scalar) and not holder.is_null else []
        return self.put(path, earlier + [item] * max(shape.schema.get("minItems", 0) - len(earlier), 1))

    def remove(self, path: FieldPath) -> str:
        holder = self._node_at(path[:-1])
        if not isinstance(holder, Mapping | Sequence) or self._node_at(path) is None:
            return self.text
        if (index := self._index(holder, path)) is None:
            return self.put(path, "")
        if _length(holder) == 1 and len(path) > 1:
            return self.put(path[:-1], {}) if isinstance(path[-2], int) else self.remove(path[:-1])
        expected, inside = self._expected(path)
        del inside[path[-1]]
        return self._verified([Splicer(Spans(self.text), holder).removed(index)], expected)

    def move_down(self, path: FieldPath) -> str:
        holder, index = self._node_at(path[:-1]), path[-1]
        if not (
            isinstance(holder, Sequence) and isinstance(index, int) and 0 <= index < len(holder.items) - 1
        ):
            return self.text
        expected, inside = self._expected(path)
        inside.insert(index + 1, inside.pop(index))
        return self._verified([Splicer(Spans(self.text), holder).swapped(index)], expected)

    def rename(self, path: FieldPath, key: str) -> str:
        holder, key = self._node_at(path[:-1]), key.strip()
        if not isinstance(holder, Mapping) or (index := self._index(holder, path)) is None or key == path[-1]:
            return self.text
        if not key or key in named_pairs(holder, self._shape_at(path[:-1])):
            raise EditError(f"There is a {quoted(key)} here already." if key else "It needs a name.")
        text = Splicer(Spans(self.text), holder).renamed(index, key)
        with suppress(UnreadableError):
            if tree_of(text):
                return text
        raise EditError(_NOT_BY_FORM)

    def _shape_at(self, path: FieldPath) -> Shape:
        return reduce(inner_shape, path, self.shape)

    def _node_at(self, path: FieldPath) -> Node | None:
        return node_at(self.root, self.shape, path)

    def _index(self, holder: Mapping | Sequence, path: FieldPath) -> int | None:
        """Which of the fields or items that are written in `holder` a path ends with."""
        step = path[-1]
        if isinstance(holder, Sequence) != isinstance(step, int):
            raise EditError(_NOT_BY_FORM)
        if isinstance(holder, Sequence):
            return int(step) if int(step) < len(holder.items) else None
        key, _ = named_pairs(holder, self._shape_at(path[:-1])).get(str(step), (None, None))
        return next((at for at, (own, _) in enumerate(holder.pairs) if own is key), None)

    def _place_for(self, holder: Mapping | Sequence, path: FieldPath) -> int:
        """A new field follows the last of those that the schema has before it."""
        order = list(self._shape_at(path[:-1]).fields)
        if path[-1] not in order:
            return _length(holder)
        earlier = order[: order.index(str(path[-1]))] + (
            [] if path[1:] else ["system", "kind", "name", "extends"]
        )
        found = (self._index(holder, (*path[:-1], name)) for name in earlier)
        return max((index + 1 for index in found if index is not None), default=0)

    def _expected(self, path: FieldPath) -> tuple[Any, Any]:
        """The entry as plain data, and the part of it that holds a path's last step."""
        whole = inside = _plain(self.root, self.shape)
        for step in path[:-1]:
            inside = inside[step]
        return whole, inside

    def _verified(self, attempts: Iterable[str], expected: object) -> str:
        for text in attempts:
            with suppress(UnreadableError):
                if _plain(tree_of(text), self.shape) == expected:
                    return text
        raise EditError(_NOT_BY_FORM)


def _length(holder: Mapping | Sequence) -> int:
    return len(holder.pairs if isinstance(holder, Mapping) else holder.items)


def _plain(node: Node, shape: Shape) -> Any:
    if isinstance(node, Scalar):
        return "" if node.is_null else node.text.strip()
    inside = {step: _plain(child, inner_shape(shape, step)) for step, child in children(node, shape).items()}
    return inside if isinstance(node, Mapping) else list(inside.values())


def _as_read(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _as_read(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_read(item) for item in value]
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _blank(shape: Shape) -> object:
    """An item with a place for each thing that it must have."""
    if shape.fields:
        return {name: _blank(each) for name, each in shape.fields.items() if name in shape.required}
    return [_blank(shape.items)] * shape.schema.get("minItems", 1) if shape.types == ["array"] else ""

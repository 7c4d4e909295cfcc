"""Reads another tool's fields by name, however they are spelled, and notices those that are left over."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from foefolio.content.problems import Position, closest, quoted
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence
from foefolio.content.schemas.shapes import fold
from foefolio.content.schemas.written import whole_number
from foefolio.convert.drafts import Fields, Notes
from foefolio.engine.text import capitalised

_YES = frozenset({"true", "yes", "y", "on"})


class Record:
    """A set of fields. Each method takes a field's names, of which the first is the native one.

    A name such as `movement.value` is a path. Any node but a mapping gives a record without fields.
    """

    def __init__(self, node: Node | None, notes: Notes | None = None) -> None:
        self.position = node.position if node else Position()
        self.node = node = node if isinstance(node, Mapping) else Mapping(self.position)
        self.notes = notes = notes or Notes()
        self._places: dict[str, Position] = {}
        self._asked: dict[str, str] = {}
        self._taken: set[str] = set()
        self._pairs: dict[str, tuple[Scalar, Node]] = {}
        for key, value in node.pairs:
            first, _ = self._pairs.setdefault(fold(key.text), (key, value))
            if first is not key:
                lines = " and ".join(str(notes.in_file(each.position).line) for each in (first, key))
                cause = f"{quoted(key.text)} is given twice, on lines {lines}."
                notes.error(key.position, "duplicate-key", cause, "Keep one of them.")
        for key, value in node.merged:
            self._pairs.setdefault(fold(key.text), (key, value))

    def has(self, *names: str) -> bool:
        return any(fold(name) in self._pairs for name in names)

    def peek(self, name: str) -> Node | None:
        """A field, without counting it as read."""
        pair = self._pairs.get(fold(name))
        return pair[1] if pair else None

    @property
    def type(self) -> str:
        """The field `type`, folded, and without counting it as read."""
        return fold(as_text(self.peek("type")))

    def take(self, *names: str) -> Node | None:
        """The first of these fields that holds anything."""
        self._asked.update((fold(name), name) for name in names)
        for name in names:
            path, _, key = name.rpartition(".")
            if path and not self.has(name):
                holder = self.child(path)
                node = holder.take(key)
                self._places[names[0]] = (node or holder).position
            else:
                node = self.peek(name)
            # A creature may well be called Null.
            is_called_null = name == "name" and isinstance(node, Scalar) and node.text == "Null"
            if node and (is_called_null or not _is_empty(node)):
                self._taken.add(fold(name))
                self._places[names[0]] = node.position
                return node
        return None

    def ignore(self, *names: str) -> None:
        self._taken.update(fold(name) for name in names)

    def discard(self, name: str) -> None:
        """Makes it as if the field were not there."""
        self._pairs.pop(fold(name), None)

    def adopt(self, name: str, node: Node) -> bool:
        """Takes a value from elsewhere as a field, unless there is one. Says whether it did."""
        if self.has(name):
            return False
        self._pairs[fold(name)] = (Scalar(node.position, name), node)
        return True

    def place(self, name: str) -> Position:
        return self._places.get(name, self.position)

    def text(self, *names: str) -> str:
        node = self.take(*names)
        return node.text.strip() if isinstance(node, Scalar) else as_text(node)

    def number(self, *names: str) -> int:
        """A number that the reader needs for itself, or 0 if there is none."""
        text = self.text(*names)
        number = whole_number(text or "0")
        if number is None:
            cause = f"`{names[0]}` must be a whole number, but it is {quoted(text)}."
            self.notes.error(self.place(names[0]), "wrong-type", cause, "Write it in digits.")
        return number or 0

    def flag(self, *names: str) -> bool:
        return self.text(*names).lower() in _YES

    def items(self, *names: str) -> list[Node]:
        """A list's items. One value counts as a list of one."""
        node = self.take(*names)
        items = node.items if isinstance(node, Sequence) else [node] if node else []
        return [item for item in items if not _is_empty(item)]

    def words(self, *names: str) -> list[str]:
        """The items of `[climb, swim]`, `climb, swim` or `{fire: 5}`."""
        words: list[str] = []
        for item in self.items(*names):
            if isinstance(item, Mapping):
                words += (f"{key.text} {as_text(value)}" for key, value in item.pairs + item.merged)
            else:
                words += as_text(item).split(",")
        return [word.strip() for word in words if word.strip()]

    def child(self, *names: str) -> Record:
        """A field that holds fields. If there is none, the record is empty."""
        return self._record(self.take(*names) or Mapping(self.position), names[0])

    def parts(self, name: str) -> Record:
        """A field that has a `value` and more, or is only that value."""
        node = self.take(name)
        if isinstance(node, Scalar):
            return Record(Mapping(node.position, [(Scalar(node.position, "value"), node)]), self.notes)
        return self.child(name)

    def children(self, *names: str) -> list[Record]:
        return [self._record(item, names[0]) for item in self.items(*names)]

    def leftovers(self, required: Collection[str] = ()) -> Iterator[tuple[str, str]]:
        """Reports each field that nothing has read, and gives its label and text to be kept."""
        absent = [name for folded, name in self._asked.items() if folded not in self._pairs]
        for folded, (key, value) in self._pairs.items():
            if folded in self._taken or not (text := as_text(value)):
                continue
            self._taken.add(folded)
            meant = closest(key.text, absent)
            if meant in required:
                cause = f"There is no field {quoted(key.text)} here."
                self.notes.error(key.position, "unknown-field", cause, f"Did you mean `{meant}`?")
                continue
            cause = f"The field {quoted(key.text)} is not known, so it is kept as text."
            mend = f"Did you mean `{meant}`?" if meant else "Move it or remove it in the new entry."
            self.notes.warn(key.position, "kept-as-text", cause, mend)
            yield label_of(key.text), text

    def warn(self, code: str, cause: str, mend: str, field: str = "") -> None:
        """At a field that has been read, or else at the record."""
        self.notes.warn(self.place(field), code, cause, mend)

    def fields(self, /, **values: Any) -> Fields:
        return Fields(self.position, self._places, **values)

    def _record(self, node: Node, name: str) -> Record:
        if not isinstance(node, Mapping):
            key = name.rpartition(".")[2]
            cause = f"`{key}` must hold fields, but here it has {quoted(as_text(node))}."
            self.notes.error(node.position, "wrong-type", cause, "Write fields, such as `name: …`.")
        return Record(node, self.notes)


def label_of(key: str) -> str:
    """`former_ids` as `Former ids`."""
    return capitalised(" ".join(key.replace("_", " ").split()) or "Other")


def as_text(node: Node | None) -> str:
    """Every word that a node holds. `Bite: nasty` is a field to YAML, and a line of text to its author."""
    if node is None:
        return ""
    if isinstance(node, Scalar):
        return "" if node.is_null else node.text.strip()
    if isinstance(node, Sequence):
        return ", ".join(filter(None, map(as_text, node.items)))
    return "; ".join(f"{key.text}: {as_text(value)}".strip() for key, value in node.pairs + node.merged)


def texts_in(node: Node | None) -> Iterator[str]:
    """Each value in a node, at any depth, without the keys."""
    if isinstance(node, Scalar):
        yield as_text(node)
    elif node:
        values = (
            node.items if isinstance(node, Sequence) else [value for _, value in node.pairs + node.merged]
        )
        for value in values:
            yield from texts_in(value)


def as_data(node: Node) -> Any:
    """A node as lists, dictionaries and text."""
    if isinstance(node, Scalar):
        return as_text(node)
    if isinstance(node, Sequence):
        return [as_data(item) for item in node.items]
    return {key.text: as_data(value) for key, value in node.merged + node.pairs}


def _is_empty(node: Node) -> bool:
    if isinstance(node, Scalar):
        return not as_text(node)
    return all(map(_is_empty, node.items)) if isinstance(node, Sequence) else not (node.pairs or node.merged)

"""Reads a YAML tree as its schema says, accepting the spellings that people really use.

The schemas stay strict and canonical. This step turns `HP: "10"` into `hp: 10` before they are applied, and
notes which fields hold prose, references and files.
"""

from __future__ import annotations

import re
from collections.abc import Mapping as MappingType
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from foefolio.content.problems import FieldPath, Mistake, Position, quoted
from foefolio.content.reading import yaml_mistakes
from foefolio.content.reading.source import MAX_PROBLEMS, Source
from foefolio.content.reading.yaml_errors import quote_mend
from foefolio.content.reading.yaml_tree import NULLS, Mapping, Node, Scalar, Sequence, from_data
from foefolio.content.schemas.counts import count_form, party_form
from foefolio.content.schemas.loading import Schema
from foefolio.content.schemas.shapes import ANYTHING, Shape, field_name, fold, shape_of
from foefolio.content.schemas.unknown_fields import explain_unknown_fields
from foefolio.content.schemas.written import decimal_number, last_words, split_words, whole_number, words_in
from foefolio.content.system import Form, FormError

_TRUTHS = dict.fromkeys(("true", "yes", "y", "on"), True) | dict.fromkeys(("false", "no", "n", "off"), False)
_CURLY_QUOTES = "“”‘’„"
_NOTHING = frozenset({"none", "n/a", "-", "–", "—"})
"""What a printed stat block has in place of an empty list."""
_TEXT = Shape({"type": "string"})


_COMMON_FORMS: dict[str, Form] = {
    "count": count_form,
    "lower": lambda text: " ".join(text.lower().split()),
    "party": party_form,
    "words": split_words,
}


class Marked(NamedTuple):
    """A text field that needs more than its schema can check."""

    path: FieldPath
    text: str
    allowed: tuple[str, ...] = ()
    """The kinds that a reference may name, or the suffixes that a file may have."""
    writer: str | None = None
    """For a field that a variant inherits, the path of the file that wrote it and answers for it."""


@dataclass
class Normaliser:
    source: Source
    forms: MappingType[str, Form] = field(default_factory=dict)
    whole_file: bool = False
    """Whether the tree's positions are exactly the source's, whose text can then be read for mistakes."""
    keeps_nulls: bool = False
    """Whether `null` is kept as None, as are the fields that a line leaves out. A variant drops those."""
    prose: list[Marked] = field(default_factory=list)
    references: list[Marked] = field(default_factory=list)
    files: list[Marked] = field(default_factory=list)
    reported: set[FieldPath] = field(default_factory=set)
    """Fields whose mistake has been reported, and about which validation must stay silent."""
    _checked: set[tuple[int, str]] = field(default_factory=set)

    def read(self, node: Node, schema: Schema) -> Any:
        return self._read(node, shape_of(schema), ())

    def _read(self, node: Node, shape: Shape, path: FieldPath) -> Any:
        self.source.positions[path] = node.position
        types = shape.types
        is_split = shape.separator and isinstance(node, Scalar)
        value: Any
        if shape.line_form and (line := _as_line(node, shape)):
            return self._line(line, shape, path)
        if shape.is_free_text and type(node) is Scalar:
            value = node.text.strip()
            self._check_text(node, shape, path)
        elif "array" in types and (isinstance(node, Sequence) or len(types) == 1 or is_split):
            value = self._list(node, shape, path)
        elif isinstance(node, Sequence):
            value = self._list(node, ANYTHING, path)
        elif isinstance(node, Scalar):
            value = self._scalar(node, shape, path)
        elif types == ["string"]:
            value = self._text_with_colon(node, path)
        else:
            value = self._fields(node, shape, path)
        if not (shape.form or shape.is_marked) or path in self.reported:
            return value
        if isinstance(value, list if "array" in types else str):
            value = self._apply_form(value, shape.form, path) if shape.form else value
            self._mark(value, shape, path)
        return value

    def _line(self, node: Scalar, shape: Shape, path: FieldPath) -> Any:
        """Fields or items that are written as one line, which a form takes apart."""
        self._check_text(node, _TEXT, path)
        is_empty = node.text.strip().lower() in _NOTHING and not shape.required
        parts = self._apply_form(node.text.strip(), shape.line_form or "", path) if not is_empty else {}
        if isinstance(parts, str):
            return parts
        # The parts have no places of their own in the file.
        inner, tree = replace(self, whole_file=False), from_data(parts, node.position)
        if isinstance(tree, Mapping) and "array" not in shape.types:
            return self._complete(inner._fields(tree, shape, path), shape)
        return [self._complete(item, shape.items) for item in inner._list(tree, shape, path)] if parts else []

    def _complete(self, value: Any, shape: Shape) -> Any:
        return dict.fromkeys(shape.fields) | value if self.keeps_nulls and isinstance(value, dict) else value

    def _fields(self, node: Mapping, shape: Shape, path: FieldPath) -> dict[str, Any]:
        known = shape.fields
        value: dict[str, Any] = {}
        seen: dict[str, Position] = {}
        unknown: list[tuple[Scalar, Node]] = []
        for index, (key, item) in enumerate(node.pairs + node.merged):
            name = key.text if key.text in known else field_name(key.text, shape.schema.get("properties", {}))
            if name in seen:
                if index < len(node.pairs) and self._repeated(name, key.position, seen, path):
                    break
                continue
            seen[name] = key.position
            inner, required = known.get(name), name in shape.required
            if inner is None and shape.is_closed:
                unknown.append((key, item))
                if len(unknown) > MAX_PROBLEMS:
                    break
            elif not _is_blank(item, inner or ANYTHING, required):
                value[name] = self._read(item, inner or shape.others, (*path, name))
            else:
                self.source.positions[*path, name] = key.position
                self._check_text(item, inner or shape.others, (*path, name), fatal=required)
                if self.keeps_nulls and isinstance(item, Scalar) and item.text.strip():
                    value[name] = None
        if unknown:
            self.reported.update((*path, key.text) for key, _ in unknown)
            for each in explain_unknown_fields(unknown, seen, shape.schema, node.flow):
                self.reported.update((*path, name) for name in each.meant)
                self.source.error(each.key.position, "unknown-field", each.cause, each.mend)
                if self.source.is_full:
                    break
        return {name: value[name] for name in known if name in value} | value

    def _repeated(self, name: str, position: Position, seen: dict[str, Position], path: FieldPath) -> bool:
        """Reports a key that is given twice. Says whether it starts an item that has lost its `-`."""
        starts_item = bool(path) and isinstance(path[-1], int) and name == next(iter(seen))
        cause = f"{quoted(name)} is given twice, on lines {seen[name].line} and {position.line}."
        mend = "If a new item starts here, put `- ` before it. Otherwise keep one." if starts_item else ""
        self.source.error(position, "duplicate-key", cause, mend or "Keep one of them.")
        if starts_item:
            self.reported.add((*path, name))
        return starts_item

    def _list(self, node: Node, shape: Shape, path: FieldPath) -> list[Any]:
        separator = shape.separator
        if isinstance(node, Scalar):
            if separator and node.text.strip().lower() in _NOTHING:
                return []
            if self._needs_check(node, "list") and self._report(
                yaml_mistakes.in_list(node, self.source.lines, bool(separator)), path
            ):
                self.reported.add(path)
        elif isinstance(node, Mapping) and not separator and _is_numbered(node, shape.items):
            cause = "A list belongs here, but these lines are written as fields."
            self._error(path, "wrong-type", cause, _as_items(node, shape.items))
            return []
        is_bracketed = isinstance(node, Sequence) and node.flow
        items = node.items if isinstance(node, Sequence) else [node]
        commas_may_split_text = is_bracketed and not separator and shape.items.is_free_text
        if commas_may_split_text and self._needs_check(node, "list"):
            self._report(yaml_mistakes.in_brackets(items, self.source.lines), path)
        if separator:
            items = [word for item in items for word in words_in(item, separator, whole=item is not node)]
            is_sentence = isinstance(node, Scalar) or (is_bracketed and len(items) > 1)
            if is_sentence and shape.items.form == "lower" and not shape.form:
                items[-1:] = last_words(items[-1], is_bracketed)
        values: list[Any] = []
        for item in items:
            # Where a list's length matters, a blank item is a mistake. Elsewhere it holds nothing to lose.
            if "maxItems" in shape.schema or not _is_blank(item, ANYTHING):
                values.append(self._read(item, shape.items, (*path, len(values))))
            else:
                self._check_text(item, shape.items, (*path, len(values)))
        return values

    def _check_text(self, node: Node, shape: Shape, path: FieldPath, fatal: bool = False) -> None:
        """`fatal` makes any mistake an error, for a field that it leaves empty and that must not be."""
        if not (self.whole_file and shape.is_free_text and type(node) is Scalar):
            return
        if yaml_mistakes.may_be_misread(node, self.source.lines) and self._needs_check(node, "text"):
            is_item = isinstance(path[-1], int)
            mistake = yaml_mistakes.in_text(node, self.source.lines, is_item)
            if self._report(replace(mistake, severity="error") if mistake and fatal else mistake, path):
                # The list that has lost an item is not also reported as too short.
                self.reported.update([path, path[:-1]] if is_item else [path])

    def _needs_check(self, node: Node, read_as: str) -> bool:
        """Text is read for mistakes once, however many aliases repeat it."""
        is_new = self.whole_file and (id(node), read_as) not in self._checked
        self._checked.add((id(node), read_as))
        return is_new

    def _report(self, mistake: Mistake | None, path: FieldPath) -> bool:
        """Says whether there was an error."""
        if mistake is None or path[:-1] in self.reported:
            return False
        report = self.source.error if mistake.severity == "error" else self.source.warn
        report(mistake.position, mistake.code, mistake.cause, mistake.mend)
        return mistake.severity == "error"

    def _scalar(self, node: Scalar, shape: Shape, path: FieldPath) -> Any:
        text, types = node.text.strip(), shape.types
        if shape.choices and (choice := shape.choices.get(fold(text))) is not None:
            return choice
        if not types:
            types = ["number", "string"] if node.plain else ["string"]
            if node.plain and text in ("true", "false"):
                return _TRUTHS[text]
        if "integer" in types or "number" in types:
            if (number := whole_number(text)) is not None:
                return number
            if "number" in types and (decimal := decimal_number(text)) is not None:
                return decimal
            if "string" not in types and (number := whole_number(text.strip(_CURLY_QUOTES))) is not None:
                cause = f"The number {text} is in curly quotes, which YAML reads as part of it."
                self._error(path, "curly-quotes", cause, f"Write {number} without quotes.")
        if "boolean" in types and text.lower() in _TRUTHS:
            return _TRUTHS[text.lower()]
        return text

    def _text_with_colon(self, node: Mapping, path: FieldPath) -> str:
        """`- Bite: nasty` is a field to YAML, and a line of text to its author."""
        if not node.flow and not node.merged and len(node.pairs) == 1:
            key, value = node.pairs[0]
            if isinstance(value, Scalar) and key.position == node.position:
                self._check_text(value, _TEXT, path)
                return f"{key.text}: {value.text}".strip()
        line = "".join(self.source.lines[node.position.line - 1 : node.position.line])
        cause = "Text belongs here, but its braces, colons or `?` make YAML read it as fields."
        self._error(path, "wrong-type", cause, quote_mend(line))
        return ""

    def _apply_form(self, value: Any, name: str, path: FieldPath) -> Any:
        form = self.forms.get(name) or _COMMON_FORMS.get(name)
        if not form or not (isinstance(value, str) or all(isinstance(item, str) for item in value)):
            return value
        try:
            return form(value)
        except FormError as error:
            self._error(path, error.code, error.cause, error.mend)
            return value

    def _mark(self, value: Any, shape: Shape, path: FieldPath) -> None:
        schema = shape.schema
        if shape.is_prose:
            self.prose.append(Marked(path, value))
        elif "x-reference" in schema and path not in self.reported:
            self.references.append(Marked(path, value, tuple(schema["x-reference"])))
        elif "x-file" in schema:
            self.files.append(Marked(path, value, tuple(schema["x-file"])))

    def _error(self, path: FieldPath, code: str, cause: str, mend: str) -> None:
        self.reported.add(path)
        self.source.error(path, code, cause, mend)


def _as_line(node: Node, shape: Shape) -> Scalar | None:
    """`- Bite. Hit: 4` is a field to YAML, and a line to its author."""
    if (
        isinstance(node, Mapping)
        and shape.is_closed
        and len(node.pairs) == 1
        and not (node.flow or node.merged)
    ):
        key, value = node.pairs[0]
        if isinstance(value, Scalar) and field_name(key.text, shape.schema["properties"]) not in shape.fields:
            return Scalar(node.position, f"{key.text}: {value.text}", plain=False) if shape.required else None
    return node if isinstance(node, Scalar) else None


def _is_blank(node: Node, shape: Shape, required: bool = False) -> bool:
    if type(node) is not Scalar or (node.text not in NULLS and not node.text.isspace()):
        return False
    may_be_a_name = node.text == "Null" or (required and shape.is_text and node.text.isalpha())
    if may_be_a_name:
        return bool(shape.types) and not shape.is_text and node.is_null
    return node.is_null or not node.text.strip()


def _is_numbered(node: Mapping, item: Shape) -> bool:
    """Whether fields stand for a list's items, as in `1: Bite` or `17+: Prone`."""
    keys = [key.text for key, _ in node.pairs]
    return len(keys) > 1 and all(re.search(r"\d", key) and key not in item.fields for key in keys)


def _as_items(node: Mapping, item: Shape) -> str:
    mend = "Start each line with `- ` in place of its number, and keep them in order"
    first = node.pairs[0][1]
    if not isinstance(first, Scalar):
        return f"{mend}."
    label = "name: " if "name" in item.fields else ""
    return f"{mend}, like {quoted(f'- {label}{first.text}')}."

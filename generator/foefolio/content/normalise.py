"""Reads a YAML tree as its schema says, accepting the spellings that people really use.

The schemas stay strict and canonical. This step turns `HP: "10"` into `hp: 10` before they are applied, and
notes which fields hold prose, references and files.
"""

from __future__ import annotations

import re
from collections.abc import Mapping as MappingType
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.problems import Position, either, quoted, suggest
from foefolio.content.schemas import Schema, types_of
from foefolio.content.source import FieldPath, Source
from foefolio.content.system import Form, FormError
from foefolio.content.yaml_errors import quote_mend
from foefolio.content.yaml_tree import Mapping, Node, Scalar, Sequence

_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,18})(?:\.0*)?")
_DECIMAL = re.compile(r"[+-]?[0-9]{0,18}\.[0-9]{1,18}")
_TRUTHS = dict.fromkeys(("true", "yes", "y", "on"), True) | dict.fromkeys(("false", "no", "n", "off"), False)
_CURLY_QUOTES = "“”‘’„"
_COMMON_FORMS: dict[str, Form] = {"lower": lambda text: " ".join(text.lower().split())}


def fold(spelling: str) -> str:
    """What `Free Strike`, `free-strike` and `freeStrike` have in common."""
    return re.sub(r"[\s_-]+", "", spelling).casefold()


def whole_number(text: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(text.strip().translate(_MINUS_SIGNS))
    return int(match[1] + match[2]) if match else None


@dataclass(frozen=True)
class Marked:
    """A text field that needs more than its schema can check."""

    path: FieldPath
    text: str
    allowed: tuple[str, ...] = ()
    """The kinds that a reference may name, or the suffixes that a file may have."""


@dataclass
class Normaliser:
    source: Source
    forms: MappingType[str, Form] = field(default_factory=dict)
    prose: list[Marked] = field(default_factory=list)
    references: list[Marked] = field(default_factory=list)
    files: list[Marked] = field(default_factory=list)
    reported: set[FieldPath] = field(default_factory=set)
    """Fields whose mistake has been reported, and about which validation must stay silent."""

    def read(self, node: Node, schema: Schema, path: FieldPath = ()) -> Any:
        self.source.positions[path] = node.position
        types = types_of(schema)
        value: Any
        if "array" in types and (isinstance(node, Sequence) or len(types) == 1):
            value = self._list(node, schema, path)
        elif isinstance(node, Sequence):
            value = self._list(node, {}, path)
        elif isinstance(node, Scalar):
            value = self._scalar(node, schema, types, path)
        elif types == ["string"]:
            value = self._text_with_colon(node, path)
        else:
            value = self._fields(node, schema, path)
        if path not in self.reported and isinstance(value, list if "array" in types else str):
            value = self._apply_form(value, schema, path)
            self._mark(value, schema, path)
        return value

    def _fields(self, node: Mapping, schema: Schema, path: FieldPath) -> dict[str, Any]:
        known: dict[str, Schema] = schema.get("properties", {})
        others = schema.get("additionalProperties", {})
        value: dict[str, Any] = {}
        seen: dict[str, Position] = {}
        for index, (key, item) in enumerate(node.pairs + node.merged):
            name = key.text if key.text in known else _respell(key.text, known)
            if name in seen:
                if index < len(node.pairs):
                    cause = (
                        f"{quoted(name)} is given twice, on lines {seen[name].line} and {key.position.line}."
                    )
                    self.source.error(key.position, "duplicate-key", cause, "Keep one of them.")
                continue
            seen[name] = key.position
            if name not in known and others is False:
                self._unknown_field(node, key, item, known, path)
            elif not _is_blank(item, known.get(name, {}), required=name in schema.get("required", ())):
                item_schema = known.get(name, others if isinstance(others, dict) else {})
                value[name] = self.read(item, item_schema, (*path, name))
            else:
                self.source.positions[*path, name] = key.position
        return {name: value[name] for name in known if name in value} | value

    def _unknown_field(
        self, parent: Mapping, key: Scalar, item: Node, known: Schema, path: FieldPath
    ) -> None:
        mend = suggest(key.text, known, "")
        if mend:
            # The field that was meant is not also reported as missing.
            self.reported.add((*path, mend.split("`")[1]))
        elif parent.flow and isinstance(item, Scalar) and item.is_null:
            mend = "Inside braces a comma ends the text. Quote the text, and put a space after each colon."
        else:
            mend = f"Remove it, or check its indentation. The fields here are {either(known, 'and')}."
        self.source.error(key.position, "unknown-field", f"There is no field {quoted(key.text)} here.", mend)

    def _list(self, node: Node, schema: Schema, path: FieldPath) -> list[Any]:
        item_schema = schema.get("items", {})
        if not isinstance(item_schema, dict):
            item_schema = {}
        items = node.items if isinstance(node, Sequence) else [node]
        if separator := schema.get("x-split"):
            items = [word for item in items for word in _words(item, separator, whole=item is not node)]
        if "maxItems" not in schema:
            # Where a list's length matters, a blank item is a mistake. Elsewhere it holds nothing to lose.
            items = [item for item in items if not _is_blank(item, {})]
        return [self.read(item, item_schema, (*path, index)) for index, item in enumerate(items)]

    def _scalar(self, node: Scalar, schema: Schema, types: list[str], path: FieldPath) -> Any:
        text = node.text.strip()
        choices = schema.get("enum") or ([schema["const"]] if "const" in schema else [])
        for choice in choices:
            if isinstance(choice, str) and fold(choice) == fold(text):
                return choice
        if not types:
            types = ["number", "string"] if node.plain else ["string"]
            if node.plain and text in ("true", "false"):
                return _TRUTHS[text]
        if "integer" in types or "number" in types:
            if (number := whole_number(text)) is not None:
                return number
            if "number" in types and _DECIMAL.fullmatch(text.translate(_MINUS_SIGNS)):
                return float(text.translate(_MINUS_SIGNS))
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
            if isinstance(value, Scalar):
                return f"{key.text}: {value.text}".strip()
        line = self.source.text.split("\n")[node.position.line - 1]
        cause = "Text belongs here, but its braces or colons make YAML read it as fields."
        self._error(path, "wrong-type", cause, quote_mend(line))
        return ""

    def _apply_form(self, value: Any, schema: Schema, path: FieldPath) -> Any:
        name = schema.get("x-form")
        form = name and (self.forms.get(name) or _COMMON_FORMS.get(name))
        if not form or not all(isinstance(item, str) for item in value):
            return value
        try:
            return form(value)
        except FormError as error:
            self._error(path, error.code, error.cause, error.mend)
            return value

    def _mark(self, value: Any, schema: Schema, path: FieldPath) -> None:
        if schema.get("contentMediaType") == "text/markdown":
            self.prose.append(Marked(path, value))
        elif "x-reference" in schema:
            self.references.append(Marked(path, value, tuple(schema["x-reference"])))
        elif "x-file" in schema:
            self.files.append(Marked(path, value, tuple(schema["x-file"])))

    def _error(self, path: FieldPath, code: str, cause: str, mend: str) -> None:
        self.reported.add(path)
        self.source.error(path, code, cause, mend)


def _respell(key: str, known: Schema) -> str:
    folded = fold(key)
    return next((name for name in known if fold(name) == folded), key)


def _is_blank(node: Node, schema: Schema, required: bool = False) -> bool:
    if not isinstance(node, Scalar):
        return False
    if node.text == "Null" or (required and schema.get("type") == "string" and node.text.isalpha()):
        # A creature may well be called Null.
        return schema.get("type") not in ("string", None) and node.is_null
    return node.is_null or not node.text.strip()


def _words(node: Node, separator: str, whole: bool) -> list[Node]:
    """The items that `climb, swim` or `{fire: 5}` stands for. An item of a written list stays whole."""
    if isinstance(node, Mapping):
        pairs = node.pairs + node.merged
        words = [
            Scalar(key.position, f"{key.text} {value.text}")
            for key, value in pairs
            if isinstance(value, Scalar)
        ]
        return [*words] if len(words) == len(pairs) else [node]
    if isinstance(node, Scalar) and not whole:
        return [Scalar(node.position, word, plain=False) for word in node.text.split(separator)]
    return [node]

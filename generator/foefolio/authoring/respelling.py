"""Rewrites an entry's accepted spellings as the canonical ones.

Only the words that differ are replaced, where they stand, so comments and layout stay as their author had
them. The result is read again, and is used only if it means the same.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from collections.abc import Mapping as MappingType
from typing import Any, NamedTuple

from foefolio.authoring.games import authoring_of
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.load import VariantFile, read_entry
from foefolio.content.entries.variants import load_variant
from foefolio.content.prose.comments import may_have_comments
from foefolio.content.reading.source import Source
from foefolio.content.reading.yaml_spans import Spans
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence, parse_documents
from foefolio.content.schemas.loading import Schema, schemas_of
from foefolio.content.schemas.shapes import field_name
from foefolio.content.schemas.variants import variant_schema
from foefolio.content.tables.entries import with_plain_rows
from foefolio.engine.yaml_text import NOT_TEXT, inline

Respellers = MappingType[str, Callable[[str], str]]

_ANCHOR_OR_TAG = re.compile(r"(?:^|[\s\[{,])[&!*]\S")
# The parser counts these as line ends, and editors do not.
_ODD_BREAKS = re.compile("[\x85\u2028\u2029]")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def respelled(entry: Entry) -> str:
    """The text of a valid entry, in its canonical spelling."""
    text = entry.source.text
    # Respelling writes a value as it was read, which is without its comments.
    if not (_ODD_BREAKS.search(text) or may_have_comments(text)):
        respellers = authoring_of(entry.system, entry.kind).respell
        (root,) = parse_documents(text)
        if entry.is_table and isinstance(root, Mapping):
            root = with_plain_rows(root)
        schema = (
            variant_schema(entry.system, entry.kind) if entry.base else schemas_of(entry.system)[entry.kind]
        )
        edits = _Editor(text, respellers).edits(root, _written(entry), schema, "")
        changed = _applied(text, sorted(set(edits)))
        if changed != text and _means_the_same(changed, entry, respellers):
            text = changed
    return text if text.endswith("\n") else f"{text}\n"


def _written(entry: Entry) -> dict[str, Any]:
    return entry.variation.written if entry.variation else entry.data


def _means_the_same(text: str, entry: Entry, respellers: Respellers) -> bool:
    def canonical(value: Any, name: str = "") -> Any:
        if isinstance(value, dict):
            return {key: canonical(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [canonical(item, name) for item in value]
        return respellers[name](value) if name in respellers and isinstance(value, str) else value

    again = read_entry(Source("", text), entry.path, {entry.system.id: entry.system})
    if isinstance(again, VariantFile):
        again = load_variant(again, entry.base) if entry.base else None
    return (
        again is not None
        and not again.source.failed
        and canonical(_written(again)) == canonical(_written(entry))
    )


def _applied(text: str, edits: list[_Edit]) -> str:
    parts, done = [], 0
    for edit in edits:
        if edit.start >= done:
            parts += [text[done : edit.start], edit.text]
            done = edit.end
    return "".join([*parts, text[done:]])


class _Editor:
    def __init__(self, text: str, respellers: Respellers) -> None:
        self.text = text
        self.respellers = respellers
        self._span = Spans(text).of_value

    def edits(self, node: Node, value: Any, schema: Schema, name: str, flow: bool = False) -> Iterator[_Edit]:
        if "x-line" in schema and not _has_fields(node, value, schema):
            return
        if isinstance(value, list):
            yield from self._list(node, value, schema, name, flow)
        elif isinstance(node, Mapping) and isinstance(value, dict):
            yield from self._fields(node, value, schema)
        elif isinstance(node, Scalar):
            yield from self._scalar(node, value, schema, name, flow)
        else:
            yield from self._replace(node, inline(self.respellers.get(name, str)(value), in_brackets=flow))

    def _fields(self, node: Mapping, value: dict[str, Any], schema: Schema) -> Iterator[_Edit]:
        known = schema.get("properties", {})
        for key, item in node.pairs:
            name = field_name(key.text, known)
            if name != key.text:
                yield from self._replace(key, name)
            if value.get(name) is None:
                continue
            inner = known.get(name, {})
            is_one_line_of_a_list = isinstance(item, Scalar) and isinstance(value[name], list)
            if is_one_line_of_a_list and not (node.flow or {"x-split", "x-line"} & inner.keys()):
                yield from self._as_item(key, item, value[name][0])
            else:
                yield from self.edits(item, value[name], inner, name, node.flow)

    def _as_item(self, key: Scalar, node: Node, value: Any) -> Iterator[_Edit]:
        for edit in self._replace(node, f"- {inline(value)}"):
            yield self._after_colon(edit, "\n" + " " * (key.position.column + 1))

    def _after_colon(self, edit: _Edit, gap: str) -> _Edit:
        """The edit of a value, with `gap` between it and its key unless a comment is there."""
        start = edit.start
        while start and self.text[start - 1].isspace():
            start -= 1
        line = self.text[self.text.rfind("\n", 0, start) + 1 : start]
        if line.endswith(":") and "#" not in line:
            return _Edit(start, edit.end, gap + edit.text)
        return edit._replace(text=f"  {edit.text}")

    def _list(self, node: Node, value: list[Any], schema: Schema, name: str, flow: bool) -> Iterator[_Edit]:
        inner = schema["items"] if isinstance(schema.get("items"), dict) else {}
        items = node.items if isinstance(node, Sequence) else []
        items = [item for item in items if not (isinstance(item, Scalar) and item.text in ("", "~", "null"))]
        if isinstance(node, Sequence) and len(items) == len(value):
            for item, each in zip(items, value, strict=True):
                is_pair = isinstance(item, Mapping) and not isinstance(each, dict)
                yield from self.edits(item, each, inner, name, node.flow or (is_pair and flow))
        elif not any(isinstance(item, dict | list) for item in value):
            for edit in self._replace(node, inline(value)):
                yield self._after_colon(edit, " ") if not flow else edit
        elif isinstance(node, Mapping) and not node.merged:
            yield from self._as_list_of_one(node)
            yield from self._fields(node, value[0], inner)

    def _as_list_of_one(self, node: Mapping) -> Iterator[_Edit]:
        start, end = self._span(node)
        if node.flow:
            yield from (_Edit(start, start, "["), _Edit(end, end, "]"))
            return
        yield _Edit(start, start, "- ")
        for match in re.finditer(r"\n(?=.)", self.text[start:end]):
            yield _Edit(start + match.end(), start + match.end(), "  ")

    def _scalar(self, node: Scalar, value: Any, schema: Schema, name: str, flow: bool) -> Iterator[_Edit]:
        if "x-as-written" in schema and any(map(str.isalpha, node.text)):
            return
        if not isinstance(value, str):
            written = ("+" if node.text.startswith("+") else "") + inline(value, in_brackets=flow)
            if written != node.text or not node.plain:
                yield from self._replace(node, written)
        elif value != node.text.strip() or (node.plain and NOT_TEXT.fullmatch(value)):
            # Where a game reads text such as `size: 2`, a bare number is what anyone would write.
            bare = "x-form" in schema and value.isdecimal()
            yield from self._replace(node, value if bare else inline(value, in_brackets=flow))
        elif name in self.respellers:
            start, end = self._span(node)
            yield _Edit(start, end, self.respellers[name](self.text[start:end]))

    def _replace(self, node: Node, text: str) -> Iterator[_Edit]:
        """Nothing, if an anchor, a tag or a comment would go with the old words."""
        start, end = self._span(node)
        old = self.text[start:end]
        is_marked = _ANCHOR_OR_TAG.search(old[:2] if isinstance(node, Scalar) else old)
        if not is_marked and old.count("#") <= text.count("#"):
            yield _Edit(start, end, text)


def _has_fields(node: Node, value: Any, schema: Schema) -> bool:
    """Whether it is written out, and not as the one line that a game allows in its place."""
    if isinstance(node, Mapping) and isinstance(value, dict) and "properties" in schema:
        return any(field_name(key.text, schema["properties"]) in value for key, _ in node.pairs)
    return not isinstance(node, Scalar)

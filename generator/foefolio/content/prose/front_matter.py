"""The fields at the top of a page. Other tools keep their own there, so little of it stops a build."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from foefolio.content.problems import Position, UnreadableError
from foefolio.content.prose import marks
from foefolio.content.prose.comments import may_have_comments, tree_uncommented, uncommented
from foefolio.content.prose.headings import plain
from foefolio.content.prose.parsed import Parsed, parse
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.source import Source
from foefolio.content.reading.yaml_rewording import reworded
from foefolio.content.schemas.loading import Schema
from foefolio.content.schemas.normalise import Normaliser
from foefolio.engine import yaml_text

FRONT_MATTER = re.compile(
    r"(?:\s*\n(?=[-+]{3}[ \t]*\n(?:#.*\n)*[\w\"'][\w\"' -]*[:=]))?(?:---|(?P<toml>\+\+\+))[ \t]*\n"
    r"(?P<fields>(?s:.*?\n)??)(?(toml)\+\+\+|(?:---|\.\.\.))[ \t]*(?:\n|\Z)"
)
_UNCLOSED = re.compile(r"\s*[-+–—]+[ \t]*\n(?:.+\n?)+")
_A_FIELD = re.compile(r"(?:\s*#.*\n)*\s*(?:\{|[\"']?[\w-]+[\"']? *[:=])")
"""Without one, the dashes may be rules around some prose."""
_TEXTS = ("title", "description", "system")
_JEKYLL_TEXTS = ("parent", "grand_parent", "permalink")
_SCHEMA: Schema = {"properties": {"audience": {}, **{name: {"type": "string"} for name in _TEXTS}}}


def read_front_matter(source: Source) -> tuple[dict[str, Any], str, str]:
    """A page's fields, the same as YAML for MkDocs, and the rest of its text. Marks who may read `source`."""
    meta: dict[str, Any] = {}
    scratch = Source(source.file, source.text, source.positions)
    broken = None
    if found := FRONT_MATTER.match(source.text):
        try:
            meta = _fields(found, scratch)
        except UnreadableError as error:
            scratch.refuse(error)
            broken = error.position if found["toml"] or _A_FIELD.match(found["fields"]) else None
    source.problems += (replace(each, severity="warning") for each in scratch.problems)
    front = found[0] if found else ""
    rest = source.text[len(front) :]
    marks.mark_page(meta, source)
    if (scratch.problems or not meta) and (top := found or _UNCLOSED.match(rest)):
        marks.mark_unread(Parsed(top[0]), source, is_front_matter=True)
    if broken:
        marks.mark_broken(source, broken)
    marks.mark_unread(parse("\n" * front.count("\n") + rest), source, is_front_matter=False)
    if found and found["toml"]:
        front = f"---\n{yaml_text.dump(meta)}---\n" if meta else ""
    elif may_have_comments(front):
        front = reworded(front, lambda value: uncommented(value).text) if meta else ""
    return dict(_usable(meta)), front.lstrip(), rest


def _fields(found: re.Match[str], source: Source) -> dict[str, Any]:
    start = Position.at(found.string, found.start("fields"))
    try:
        toml = found["toml"] and [yaml_tree.from_data(tomllib.loads(found["fields"]), start)]
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause, *place = re.split(r" \(at line (\d+), column (\d+)\)", str(error))
        at = Position(start.line + int(place[0]) - 1, int(place[1])) if place else start
        raise UnreadableError(
            "yaml-syntax", at, f"This is not valid TOML: {cause}.", "Correct it."
        ) from error
    for root in toml or yaml_tree.parse_documents("\n" * (start.line - 1) + found["fields"]):
        if isinstance(root, yaml_tree.Mapping):
            meta: dict[str, Any] = Normaliser(source).read(tree_uncommented(root), _SCHEMA)
            return {"audience": None} | meta if ("audience",) in source.positions else meta
    return {}


def _usable(meta: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A vault may have a list or a link where Jekyll has a page's title."""
    for key, value in meta.items():
        if key not in _TEXTS + _JEKYLL_TEXTS:
            yield key, value
        elif isinstance(value, str | int):
            yield key, plain(str(value)) if "parent" in key else str(value)


def aliases_in(meta: dict[str, Any]) -> list[str]:
    written = meta.get("aliases") or meta.get("alias") or []
    names = written if isinstance(written, list) else str(written).split(",")
    return [name for each in names if (name := str(each or "").strip())]

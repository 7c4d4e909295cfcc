"""Completion and hover help for editors that use the YAML language server.

The site keeps its own copy of the schemas, so that no network is needed, and no path into an installation
that an upgrade would move.
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from foefolio.content.schemas.loading import Schema, game_schema, schemas_of, types_of
from foefolio.content.schemas.variants import EXTENDS, variant_fields, variant_schema
from foefolio.content.system import ANY_GAME, TABLE, System
from foefolio.convert.target import Target, WriteError, write_file

SCHEMA_FILE = Path(".foefolio/entry.schema.json")
GAME_SCHEMA_FILE = SCHEMA_FILE.with_name("game.schema.json")
MODELINE = "# yaml-language-server: $schema="

# The language server knows draft 7 best, which has another name for this one keyword.
_RENAMED = {"dependentRequired": "dependencies"}
_SIGNATURE = "Foefolio writes this file"
_DROPPED = ("$schema", "$id")
_DRAFT_MARKS = {
    "draft": "`true` leaves the entry out of every edition.",
    **dict.fromkeys(("publish", "published", "dg-publish"), "`false` leaves the entry out of every edition."),
}


def editor_schema(systems: Mapping[str, System]) -> str:
    """One schema for every entry, which chooses its fields by `system` and `kind`."""
    for_any_game = _has(kind=TABLE) | {"not": {"required": ["system"]}}
    branches: list[Schema] = [
        {
            "if": for_any_game,
            "then": _for_entries(schemas_of(ANY_GAME)[TABLE]),
            "else": {"required": ["system"]},
        }
    ]
    for system in systems.values():
        kinds = schemas_of(system)
        branches.append({"if": _has(system=system.id), "then": {"properties": {"kind": {"enum": [*kinds]}}}})
        branches += [
            {"if": _has(system=system.id, kind=kind), "then": _for_entries(schema)}
            for kind, schema in kinds.items()
        ]
    whole = {
        "title": "Foefolio entry",
        "type": "object",
        "properties": {
            "system": {"description": "The game that the entry is for.", "enum": [*systems]},
            "kind": {"description": "What sort of entry this is.", "type": "string"},
            EXTENDS: variant_fields()[EXTENDS],
        },
        "if": {"required": [EXTENDS]},
        "then": _for_variants(systems),
        "else": {"required": ["kind"], "allOf": branches},
    }
    return _file_of(whole)


def _for_entries(schema: Schema) -> Any:
    """With the marks of a draft, which are taken off an entry before its own schema is applied."""
    marks = {name: {"description": text, "type": "boolean"} for name, text in _DRAFT_MARKS.items()}
    copy = _for_editors(schema)
    copy["properties"] = (
        _for_editors({"properties": marks}, is_lenient=True)["properties"] | copy["properties"]
    )
    return copy


def _for_variants(systems: Mapping[str, System]) -> Schema:
    """An editor cannot follow `extends`, so a variant has to fit one of the kinds that it could be."""
    kinds = [(system, kind) for system in (ANY_GAME, *systems.values()) for kind in schemas_of(system)]
    options = []
    for system, kind in kinds:
        option = _optional(_for_entries(variant_schema(system, kind)))
        option["properties"] |= {"system": {"const": system.id}, "kind": {"const": kind}}
        options.append(option)
    return {"required": ["name"], "anyOf": options}


def _optional(schema: Any) -> Any:
    """Any field may be left to the base, or taken away with `null`."""
    if not isinstance(schema, dict):
        return schema
    copy = {
        key: value for key, value in schema.items() if key not in ("required", "dependencies", "minItems")
    }
    if "items" in copy:
        copy["items"] = _optional(copy["items"])
    if "properties" in copy:
        copy["properties"] = {name: _or_null(_optional(field)) for name, field in copy["properties"].items()}
    return copy


def _or_null(schema: Any) -> Any:
    if not (isinstance(schema, dict) and "type" in schema):
        return schema
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [*types_of(schema), "null"]} | choices


def game_editor_schema() -> str:
    """The schema of game.yaml, which no command respells, so that it takes `yes` and a list on one line."""
    return _file_of(_for_editors(game_schema(), is_lenient=True))


def refresh_schema(site: Path, games: Mapping[str, System], *, with_game_schema: bool = False) -> bool:
    """Brings the site's copies up to date, if it keeps any. Says whether that of its entries changed."""
    if not (site / SCHEMA_FILE).is_file():
        return False
    if with_game_schema or any(site.glob("games/*/game.yaml")):
        _refresh(site / GAME_SCHEMA_FILE, game_editor_schema())
    return _refresh(site / SCHEMA_FILE, editor_schema(games))


def modeline(site: Path, file: Path, schema_file: Path = SCHEMA_FILE) -> str | None:
    """The comment that points any editor from an entry's file to the site's schema."""
    schema = site / schema_file
    if not schema.is_file() or schema.absolute().drive != file.absolute().drive:
        return None
    return MODELINE + quote(Path(os.path.relpath(schema, file.parent)).as_posix())


def _refresh(path: Path, schema: str) -> bool:
    with suppress(OSError, WriteError):
        text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
        # The first release signed its copies, and kept no ledger.
        is_ours = _SIGNATURE in text and not Target(path.parent).has_written(path.name)
        if not path.is_symlink() and text != schema:
            write_file(path, schema, force=is_ours or not text.strip("{} \n"))
            return True
    return False


def _file_of(schema: Schema) -> str:
    head = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": f"{_SIGNATURE}, and refreshes it after an upgrade.",
    }
    return json.dumps(head | schema, indent=1, ensure_ascii=False) + "\n"


def _has(**values: str) -> Schema:
    return {"required": [*values], "properties": {name: {"const": value} for name, value in values.items()}}


def _for_editors(schema: Any, is_lenient: bool = False) -> Any:
    if not isinstance(schema, dict):
        return schema
    copy = {
        _RENAMED.get(key, key): value
        for key, value in schema.items()
        if key not in _DROPPED and not key.startswith("x-")
    }
    if "properties" in copy:
        copy["properties"] = {
            name: _for_editors(field, is_lenient) for name, field in copy["properties"].items()
        }
    for inner in copy.keys() & {"items", "additionalProperties"}:
        copy[inner] = _for_editors(copy[inner], is_lenient)
    if "x-line" in schema or (is_lenient and copy.get("type") == "array"):
        copy["type"] = [copy["type"], "string", *(["object"] if is_lenient else [])]
    elif is_lenient and copy.get("type") == "boolean":
        copy |= {"type": ["boolean", "string"], "enum": ["yes", "no", True, False]}
    elif is_lenient and isinstance(copy.get("type"), list) and "string" in copy["type"]:
        copy["type"] = [*dict.fromkeys([*copy["type"], "number", "boolean"])]
    elif "x-as-written" in schema or copy.get("type") == ["integer", "string"]:
        copy["type"] = ["number", "string"]
    if copy.get("type") == "string" and not {"enum", "const"} & copy.keys():
        # Foefolio reads `size: 2` as text, where an editor sees a number.
        copy["type"] = ["string", "number"]
    return copy

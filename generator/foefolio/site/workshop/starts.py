"""The texts that a draft can start from, and what the workshop offers of each game."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from foefolio.authoring.games import authoring_of
from foefolio.authoring.new_entry import draft
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.schemas.loading import GLOSSARY, schemas_of
from foefolio.content.system import System
from foefolio.engine.yaml_text import dump

_WHOLE = re.compile(r"[+-]?\d{1,9}")
_ROLE_ORDER = ("creature", "hero", "party", "other", "encounter")


class _Noting(Mapping[str, Any]):
    """No fields, and a note of those that were asked for."""

    def __init__(self) -> None:
        self.asked: dict[str, None] = {}

    def __getitem__(self, name: str) -> Any:
        self.asked[name] = None
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


def offer_of(system: System, is_used: bool) -> dict[str, Any]:
    """A game's kinds, each with the fields that its formulas start from."""
    rank = {kind: _ROLE_ORDER.index(system.kind(kind).role) for kind in schemas_of(system)}
    kinds = sorted(rank, key=lambda kind: (kind == GLOSSARY, kind == "table", rank[kind]))
    return {
        "id": system.id,
        "name": system.name,
        "is_used": is_used,
        "kinds": [
            {"id": kind, "label": system.label(kind), "inputs": _inputs(system, kind)} for kind in kinds
        ],
    }


def _inputs(system: System, kind: str) -> dict[str, Any]:
    given, known = _Noting(), schemas_of(system)[kind]["properties"]
    fields = authoring_of(system, kind).start(kind, given).fields
    # A game with no formulas to start from is asked for the main numbers of its example.
    columns = [facet.key for facet in system.facets if facet.column and facet.type == "range"]
    example = {name: known[name]["x-example"] for name in columns if "x-example" in known.get(name, ())}
    return {
        name: known[name] | {"default": fields.get(name, example.get(name, ""))}
        for name in given.asked or example
        if name in known and name != "name" and known[name].get("type") in ("integer", "number", "string")
    }


def blank_text(system: System, kind: str, written: Mapping[str, str]) -> str:
    """Only what was written in the start form."""
    others = _as_typed({key: text for key, text in written.items() if key != "name"})
    name = dump({"name": written["name"]}) if written.get("name") else "name:\n"
    return dump({"system": system.id, "kind": kind}) + name + (dump(others) if others else "")


def formula_text(system: System, kind: str, written: Mapping[str, str], site: Catalog) -> str:
    """As `foefolio new` writes it. Raises `DraftError`."""

    def refer(kinds: Sequence[str]) -> str:
        fitting = (entry.id for entry in site.entries if entry.system is system and entry.kind in kinds)
        return next(fitting, "To be written")

    name = written.get("name") or f"New {system.count(kind, 1).removeprefix('1 ')}"
    return draft(
        system, kind, {key: value for key, value in written.items() if value} | {"name": name}, refer
    )


def variant_text(name: str, reference: str, fields: Mapping[str, str]) -> str:
    return dump(variant_fields(name, reference, fields))


def variant_fields(name: str, reference: str, fields: Mapping[str, str]) -> dict[str, object]:
    return {"extends": reference, "name": f"{name} Variant", **_as_typed(fields)}


def _as_typed(written: Mapping[str, str]) -> dict[str, object]:
    return {key: int(text) if _WHOLE.fullmatch(text) else text for key, text in written.items() if text}


def reference_to(entry: Entry, folder: str, site: Catalog) -> str:
    """Its file's name, unless that would mean another entry from `folder`."""
    stem = posixpath.basename(entry.id)
    try:
        return stem if site.find_entry(stem, folder) is entry else f"/{entry.id}"
    except UnresolvedError:
        return f"/{entry.id}"


def usual_folder(system: System, kind: str, site: Catalog) -> str:
    """The folder that holds all of a kind, or its parent if it is a family's, with other kinds too."""
    game = [entry for entry in site.entries if entry.system is system]
    same = [entry for entry in game if entry.kind == kind]
    if not same:
        return system.id if site.entries else ""
    folder = posixpath.commonpath([entry.folder for entry in same])
    is_shared = any(entry.folder == folder and entry.kind != kind for entry in game)
    return posixpath.dirname(folder) if is_shared and any(e.folder == folder for e in same) else folder

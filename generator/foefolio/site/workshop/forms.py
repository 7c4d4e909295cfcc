"""What the page draws a draft's form from: its schema, its values and its problems."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.problems import FieldPath, Position, Problem
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.content.routes import slug
from foefolio.content.schemas.loading import Schema, schemas_of
from foefolio.content.schemas.shapes import Shape, shape_of
from foefolio.content.schemas.variants import RENAME, variant_fields, variant_schema
from foefolio.content.system import ANY_GAME, System
from foefolio.engine.frozen import frozen
from foefolio.site.workshop.editing.edits import tree_of
from foefolio.site.workshop.editing.values import inner_shape, node_at, places, shown
from foefolio.site.workshop.nearby import Compiled


@frozen
class Form:
    """Names a schema. The page keeps the last one while a draft's game or base cannot be read."""

    game: str
    kind: str
    is_variant: bool

    @classmethod
    def of(cls, entry: Entry) -> Form:
        return cls(entry.system.id, entry.kind, entry.base is not None)

    def schema(self, games: Mapping[str, System]) -> Schema:
        system = games[self.game] if self.game else ANY_GAME
        return variant_schema(system, self.kind) if self.is_variant else schemas_of(system)[self.kind]

    def as_drawn(self, games: Mapping[str, System]) -> Schema:
        """Its fields are in the form's order, which starts with the base and the name."""
        schema = self.schema(games)
        fields = schema["properties"]
        return schema | {
            "properties": {name: fields[name] for name in ("extends", "name") if name in fields} | fields
        }

    def shape(self, games: Mapping[str, System]) -> Shape:
        return shape_of(self.schema(games))


def form_of(compiled: Compiled, shape: Shape) -> dict[str, Any]:
    root, entry = compiled.draft.root, compiled.entry
    at = dict(places(root, shape)) if root and compiled.problems else {}
    is_variant = entry is not None and entry.base is not None
    return {
        "values": root and _with_new_names(shown(root, shape), shape),
        "inherited": entry.data if entry and is_variant else None,
        "problems": [described(each) | {"path": _field(each, at, is_variant)} for each in compiled.problems],
    }


def look_of(text: str, entry: Entry, games: Mapping[str, System]) -> dict[str, Any]:
    """Enough to draw the form of an entry with this text, before the compiler has started."""
    form, is_noted = Form.of(entry), entry.as_typed and text == entry.source.text
    return {
        "form": asdict(form),
        "values": json.loads(entry.as_typed) if is_noted else _values_in(text, form.shape(games)),
        "inherited": entry.data if form.is_variant else None,
    }


def note_values(entry: Entry, games: Mapping[str, System]) -> None:
    """The text of an entry that has just been read need not be parsed again."""
    entry.as_typed = json.dumps(_values_in(entry.source.text, Form.of(entry).shape(games)))


def _values_in(text: str, shape: Shape) -> Any:
    return _with_new_names(shown(tree_of(text), shape), shape)


def naming(compiled: Compiled, path: list[Any], typed: str) -> tuple[list[Any], str]:
    """What to set when a variant's item is given a name. An inherited one's `name` says which it changes."""
    entry, root, (field, index, _) = compiled.entry, compiled.draft.root, path
    if not (entry and entry.base and root):
        return path, typed
    shape = shape_of(variant_schema(entry.system, entry.kind))
    inner = inner_shape(shape, field)
    name = node_at(root, shape, (field, index, "name"))
    inherited = {
        slug(each.get("name", "")) for each in entry.base.data.get(field, ()) if isinstance(each, dict)
    }
    if _is_renamable(inner) and isinstance(name, Scalar) and slug(name.text) in inherited - {""}:
        return [field, index, RENAME], "" if typed.strip() == name.text else typed
    return path, typed


def _is_renamable(items: Shape) -> bool:
    return items.items.schema.get("properties", {}).get(RENAME) is variant_fields()[RENAME]


def _with_new_names(values: Any, shape: Shape) -> Any:
    """The form has one field for an item's name, which shows its `rename` if it has one."""
    for field, items in values["pairs"]:
        if isinstance(items, list) and _is_renamable(inner_shape(shape, field)):
            for item in (item for item in items if isinstance(item, dict)):
                pairs = dict(item["pairs"])
                if renamed := pairs.pop(RENAME, ""):
                    item["pairs"] = list((pairs | {"name": renamed}).items())
    return values


def described(problem: Problem) -> dict[str, Any]:
    names = ("file", "line", "column", "severity", "code", "cause", "mend")
    return {name: vars(problem)[name] for name in names}


def _field(problem: Problem, at: Mapping[Position, FieldPath], is_variant: bool) -> FieldPath:
    """A variant's items are counted among its base's, so they are found by their places in its text."""
    path, written = problem.path, at.get(Position(problem.line, problem.column), ())
    if path and not (is_variant and any(isinstance(step, int) for step in path)):
        return path
    is_missing = path and problem.code == "missing-field" and len(written) == len(path)
    return (*written[:-1], path[-1]) if path and is_missing else written

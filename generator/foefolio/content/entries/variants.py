"""From a variant's file and its base to a whole entry."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import urlencode

from foefolio.content.entries.entry import Entry, Variation
from foefolio.content.entries.load import VariantFile, finish_entry
from foefolio.content.entries.merging import Merged, merge
from foefolio.content.problems import FieldPath, Position
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.source import ANY_WARNING, Source
from foefolio.content.schemas.loading import schemas_of
from foefolio.content.schemas.normalise import Marked, Normaliser
from foefolio.content.schemas.shapes import Shape, shape_of
from foefolio.content.schemas.validate import is_valid
from foefolio.content.schemas.variants import EXTENDS, variant_schema
from foefolio.content.tables.entries import with_plain_rows
from foefolio.content.varying import Variant, Varied, value_at, with_values
from foefolio.engine.moves import Move, Unmoved

T = TypeVar("T", Move, Unmoved)


def load_variant(file: VariantFile, base: Entry) -> Entry | None:
    """Reports the variant's own problems. With a base that is invalid, it has no model."""
    source, system, kind = file.source, base.system, base.kind
    root = with_plain_rows(file.root, source) if base.is_table else file.root
    reader = Normaliser(source, system.forms, whole_file=True, keeps_nulls=True)
    written = reader.read(root, variant_schema(system, kind))
    # A variant always has a name of its own, and its base's game and kind.
    own = {"name": None} | {key: value for key, value in written.items() if key not in ("system", "kind")}
    if base.model is None:
        variation = Variation(base, written)
        data = {"name": file.name, "system": system.id, "kind": kind}
        return Entry(file.path, system, kind, data, source, invalid={()}, variation=variation)

    varied = _varied(base, own, source)
    merged = _merged(base, varied.data, own, source)
    inherited = merged.inherited
    moves = tuple(_kept(varied.moves, merged))
    source.positions = _positions(source, merged)
    source.excused = _excused(base.source, merged, moves)
    variation = Variation(base, written, moves, tuple(_kept(varied.unmoved, merged)))
    entry = Entry(file.path, system, kind, merged.data, source, variation=variation)
    entry.invalid = {merged.place_of(path) or path[:1] for path in reader.reported}
    if source.failed and not entry.invalid:
        entry.invalid.add((EXTENDS,))
    writers = {each.path: each.writer for each in (*base.prose, *base.references, *base.files)}
    for path, shape in _marked(entry.data, shape_of(schemas_of(system)[kind]), ()):
        if entry.is_valid(*path):
            writer = writers.get(inherited[path]) or base.path if path in inherited else None
            _mark(entry, path, shape, writer)
    return finish_entry(entry)


def adjusted(base: Entry, fields: Mapping[str, object]) -> Entry | None:
    """A variant that has no file. It shares its base's name, page and references."""
    root = yaml_tree.from_data({EXTENDS: base.id, "name": base.name, **fields}, Position())
    assert isinstance(root, yaml_tree.Mapping)
    entry = load_variant(VariantFile(base.path, Source(""), root, base.id, base.name, "", ""), base.as_base())
    if entry is None or entry.model is None:
        return None
    entry.adjustment = urlencode(fields)
    entry.id, entry.targets, entry.attachments = (
        f"{base.id}?{entry.adjustment}",
        base.targets,
        base.attachments,
    )
    return entry


def _merged(base: Entry, fields: Mapping[str, Any], own: Mapping[str, Any], source: Source) -> Merged:
    if base.is_table and isinstance(own.get("rows"), list) and len(own["rows"]) != len(fields["rows"]):
        # A list of another length cannot be rolled with the base's dice.
        fields = {key: value for key, value in fields.items() if key != "dice"}
    return merge(fields, own, schemas_of(base.system)[base.kind], source, ("rows",) if base.is_table else ())


def _varied(base: Entry, own: Mapping[str, Any], source: Source) -> Varied:
    """What the game's rules make of the base. They are given only fields that are valid."""
    if (vary := base.hooks.vary) is None:
        return Varied(base.data)
    plain = _merged(base, base.data, own, Source(""))
    if not is_valid(plain.data, schemas_of(base.system)[base.kind]) or source.failed:
        return Varied(base.data)
    return vary(Variant(base, plain.data, plain.inherited, source.error, source.warn))


def _kept(found: Sequence[T], merged: Merged) -> Iterator[T]:
    """Those whose fields the variant has neither replaced nor removed, at their paths in it."""
    places = {origin: path for path, origin in merged.inherited.items()}
    for each in found:
        if each.path in places:
            yield replace(each, path=places[each.path])


def _positions(source: Source, merged: Merged) -> dict[FieldPath, Position]:
    """What the file does not write is at its `extends`."""
    extends = source.locate((EXTENDS,))
    positions = {path: extends for path in merged.inherited if len(path) <= 2}
    for path, position in source.positions.items():
        if (place := merged.place_of(path)) is not None:
            positions[place] = position
    return positions


def _excused(base: Source, merged: Merged, moves: Sequence[Move]) -> frozenset[tuple[str, FieldPath]]:
    """The problems that are the base's, and the warnings about numbers that the rules have moved."""
    places = {origin: path for path, origin in merged.inherited.items()} | {(): ()}
    inherited = {(code, places[path]) for code, path in base.found if path in places}
    return frozenset(inherited | {(ANY_WARNING, move.path) for move in moves})


def _marked(value: Any, shape: Shape, path: FieldPath) -> Iterator[tuple[FieldPath, Shape]]:
    """The fields that hold prose, a reference or a file."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _marked(item, shape.fields.get(key) or shape.others, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _marked(item, shape.items, (*path, index))
    elif shape.is_marked and isinstance(value, str):
        yield path, shape


def _mark(entry: Entry, path: FieldPath, shape: Shape, writer: str | None) -> None:
    text, schema = value_at(entry.data, path), shape.schema
    if shape.is_prose:
        entry.prose.append(Marked(path, text, writer=writer))
    elif "x-reference" in schema:
        entry.references.append(Marked(path, text, tuple(schema["x-reference"]), writer))
    else:
        if writer and entry.base and entry.base.folder != entry.folder:
            file = posixpath.join("/", entry.base.folder, text.replace("\\", "/"))
            text = posixpath.relpath(file, f"/{entry.folder}")
            entry.data = with_values(entry.data, {path: text})
        entry.files.append(Marked(path, text, tuple(schema["x-file"]), writer))

"""The kinds of entry that game.yaml declares with their fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from foefolio.content.problems import FieldPath, either, quoted, suggest
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.source import Source
from foefolio.content.routes import slug
from foefolio.content.schemas.loading import GLOSSARY, shared_fields
from foefolio.content.schemas.normalise import Normaliser
from foefolio.content.schemas.shapes import fold
from foefolio.content.schemas.validate import validate
from foefolio.engine.formulas import Lookups
from foefolio.game_file.field_reading import read_fields, read_pattern, typed_for
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.formulas import key_position
from foefolio.game_file.patterns import Pattern
from foefolio.game_file.rows import Row, read_row
from foefolio.game_file.schema import SchemaWriter

MAX_KINDS = 30
_KIND = re.compile(r"[^\W\d_][\w-]{0,59}")
_COMPILED_FIELDS = ("id", "url")
_NEED_FIELDS = ("summary", "checks", "read", "rest", "import", "facts", "help")
_ROWS = ("facts", "workings", "outline")


@dataclass(frozen=True)
class DeclaredKind:
    name: str
    fields: Mapping[str, Field]
    about: Mapping[str, Any]
    """Its part of game.yaml, in the canonical spelling."""
    summary: Pattern | None
    rows: Mapping[str, Sequence[Row]]
    """By their key."""
    is_brief: bool

    @property
    def place(self) -> FieldPath:
        return "kinds", self.name


def read_kinds(
    about: Mapping[str, Any], source: Source, notation: Callable[[str], str], lookups: Lookups
) -> dict[str, DeclaredKind]:
    every = about.get("kinds", {})
    if len(every) > MAX_KINDS:
        cause = f"The game has {len(every):,} kinds, and the limit is {MAX_KINDS}."
        source.error(("kinds",), "bad-game", cause, "Join some, and tell them apart by a field.")
    kinds = {}
    for name, kind in list(every.items())[:MAX_KINDS]:
        place = ("kinds", name)
        if "fields" in kind:
            _check_name(name, source)
            fields = _checked(
                read_fields(kind["fields"], (*place, "fields"), source), about, notation, source
            )
            _check_shared(fields, source)
            names = ["name", *(each for each in names_in(fields) if _fits_in_summary(each, fields))]
            summary = isinstance(kind.get("summary"), str) and read_pattern(
                kind["summary"], (*place, "summary"), source, names
            )
            kinds[name] = DeclaredKind(name, fields, kind, summary or None, {}, about.get("brief", False))
        elif not source.failed:
            for key in (
                key for key in (*_NEED_FIELDS, *(() if name == "encounter" else _ROWS)) if key in kind
            ):
                cause, mend = f"`{key}` does nothing without `fields`.", "Add those, or remove this."
                source.error(key_position((*place, key), source), "bad-game", cause, mend)
    # Kinds may share their rows, so these may name any kind's fields.
    fields = {name: each for kind in kinds.values() for name, each in kind.fields.items()}
    names = [name for kind in kinds.values() for name in names_in(kind.fields)]
    return {
        name: replace(
            kind, rows=read_rows(kind.about, kind.place, fields | dict(kind.fields), names, lookups, source)
        )
        for name, kind in kinds.items()
    }


def read_rows(
    about: Mapping[str, Any],
    place: FieldPath,
    fields: Mapping[str, Field],
    names: Sequence[str],
    lookups: Lookups,
    source: Source,
) -> dict[str, list[Row]]:
    written: dict[str, dict[FieldPath, Any]] = {
        key: {(key, at): row for at, row in enumerate(about[key])} for key in _ROWS if key in about
    }
    if isinstance(about.get("summary"), Mapping):
        written["summary"] = {("summary",): about["summary"]}
    return {
        key: [
            row
            for at, each in rows.items()
            if (row := read_row(each, (*place, *at), fields, names, lookups, source))
        ]
        for key, rows in written.items()
    }


def _fits_in_summary(name: str, fields: Mapping[str, Field]) -> bool:
    field = fields.get(name.partition(".")[0])
    return field is not None and not ("." in name and field.is_list)


def _check_name(name: str, source: Source) -> None:
    where = key_position(("kinds", name), source)
    if name == GLOSSARY:
        source.error(where, "bad-game", f"Every game has the kind `{name}` already.", "Choose another name.")
    elif not _KIND.fullmatch(name) or name != name.lower():
        cause = f"A kind's name has only small letters, digits and hyphens, which {quoted(name)} does not."
        better = slug(name) if _KIND.fullmatch(slug(name)) else "monster"
        source.error(where, "bad-game", cause, f"Call it `{better}`, and give it a `label`.")


def _check_shared(fields: Mapping[str, Field], source: Source) -> None:
    shared = {fold(name): name for name in (*shared_fields(), *_COMPILED_FIELDS)}
    for name, field in fields.items():
        if fold(name) in shared:
            cause = f"Every entry has a field `{shared[fold(name)]}` already."
            mend = f"Remove it. For something else, choose another name and write `label: {field.label}`."
            source.error(key_position(field.place, source), "bad-game", cause, mend)


def _checked(
    fields: Mapping[str, Field], about: Mapping[str, Any], notation: Callable[[str], str], source: Source
) -> dict[str, Field]:
    """The fields with their defaults and examples read as an entry's values are."""
    checked, kinds = {}, about["kinds"]
    spellings = {fold(name): name for name in fields}
    for name, field in fields.items():
        for index, other in enumerate(field.also):
            if spellings.setdefault(fold(other), name) != name:
                cause = f"{quoted(other)} is a name of `{spellings[fold(other)]}` already."
                source.error((*field.place, "also", index), "bad-game", cause, "Remove one of the two.")
        for index, kind in enumerate(field.of):
            if kind not in kinds:
                mend = suggest(kind, kinds, f"Write {either(kinds)}.")
                source.error(
                    (*field.place, "of", index), "bad-game", f"There is no kind {quoted(kind)}.", mend
                )
        parts = _checked(field.parts, about, notation, source)
        field = replace(field, notation=notation, words=about.get("words", {}), parts=parts)
        if field.parts and field.read:
            field = replace(field, patterns=[typed_for(field, pattern) for pattern in field.patterns])
        checked[name] = replace(
            field,
            default=_value(field, "default", field.default, source),
            example=_value(field, "example", field.example, source),
        )
    return checked


def _value(field: Field, key: str, written: object, source: Source) -> Any:
    if written is None or (field.type == "parts" and not field.parts):
        return None
    if field.keys and isinstance(written, int):
        written = dict.fromkeys(field.keys, written)
    writer, own = SchemaWriter(), Source(source.file, source.text)
    schema = writer.fields({key: replace(field, name=key, is_required=False)})
    reader = Normaliser(own, writer.forms)
    value = reader.read(yaml_tree.from_data({key: written}, source.locate((*field.place, key))), schema)
    validate(value, schema, own, reader.reported)
    if reader.references:
        own.error((key,), "bad-game", f"`{key}` cannot name an entry, which a site may lack.", "Remove it.")
    source.problems += own.problems
    return None if own.failed else value.get(key)

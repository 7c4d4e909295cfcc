"""The kinds of entry that game.yaml declares with their fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from foefolio.content.problems import either, quoted
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.source import Source
from foefolio.content.routes import slug
from foefolio.content.schemas.loading import GLOSSARY, shared_fields
from foefolio.content.schemas.normalise import Normaliser
from foefolio.content.schemas.shapes import fold
from foefolio.content.schemas.validate import validate
from foefolio.engine.frozen import frozen
from foefolio.game_file.field_reading import read_fields, read_pattern, typed_for
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.patterns import Pattern
from foefolio.game_file.places import Place
from foefolio.game_file.rows import Row, read_row
from foefolio.game_file.schema import SchemaWriter

_KIND = re.compile(r"[^\W\d_][\w-]{0,59}")
_COMPILED_FIELDS = ("id", "url")
_NEED_FIELDS = "summary checks read rest import help"
_ROWS = "facts workings outline"


@frozen
class DeclaredKind:
    name: str
    fields: Mapping[str, Field]
    at: Place
    summary: Pattern | None
    rows: Mapping[str, Sequence[Row]]
    """By their key."""
    is_brief: bool


def read_kinds(game: Place, notation: Callable[[str], str]) -> dict[str, DeclaredKind]:
    every = {}
    for at in game["kinds"]:
        if "fields" in at:
            _check_name(at)
            every[at.name] = _checked(read_fields(at["fields"]), game, notation)
            _check_shared(every[at.name])
        elif not game.source.failed:
            at.needs(f"{_NEED_FIELDS} {'facts' if at.name == 'encounter' else _ROWS}", False, "`fields`")
    # Kinds may share their rows, so these may name any kind's fields.
    shared = {name: each for fields in every.values() for name, each in fields.items()}
    names = [name for fields in every.values() for name in names_in(fields)]
    kinds = {}
    for name, fields in every.items():
        at = game["kinds"][name]
        slots = ["name", *(each for each in names_in(fields) if _fits_in_summary(each, fields))]
        summary = read_pattern(at["summary"], slots) if isinstance(at.get("summary"), str) else None
        rows = read_rows(at, shared | fields, names) | {"checks": _checks(at["checks"], fields)}
        kinds[name] = DeclaredKind(name, fields, at, summary, rows, game.get("brief", False))
    return kinds


def read_rows(kind: Place, fields: Mapping[str, Field], names: Sequence[str]) -> dict[str, list[Row]]:
    places = {key: [*kind[key]] for key in kind.written(_ROWS)}
    if "say" in kind["summary"]:
        places["summary"] = [kind["summary"]]
    return {key: [row for at in places[key] if (row := read_row(at, fields, names))] for key in places}


def _checks(checks: Place, fields: Mapping[str, Field]) -> list[Row]:
    for at in checks:
        if ("error" in at) == ("warn" in at):
            mend = "Write `error: …` to stop the build, or `warn: …` to go on."
            at.error("A check needs either `error` or `warn`, with what to say.", mend)
    return [row for at in checks if (row := read_row(at, fields, names_in(fields)))]


def _fits_in_summary(name: str, fields: Mapping[str, Field]) -> bool:
    field = fields.get(name.partition(".")[0])
    return field is not None and not ("." in name and field.is_list)


def _check_name(at: Place) -> None:
    if (name := at.name) == GLOSSARY:
        at.key.error(f"Every game has the kind `{name}` already.", "Choose another name.")
    elif not _KIND.fullmatch(name) or name != name.lower():
        cause = f"A kind's name has only small letters, digits and hyphens, which {quoted(name)} does not."
        better = slug(name) if _KIND.fullmatch(slug(name)) else "monster"
        at.key.error(cause, f"Call it `{better}`, and give it a `label`.")


def _check_shared(fields: Mapping[str, Field]) -> None:
    shared = {fold(name): name for name in (*shared_fields(), *_COMPILED_FIELDS)}
    for name, field in fields.items():
        if fold(name) in shared:
            cause = f"Every entry has a field `{shared[fold(name)]}` already."
            mend = f"Remove it. For something else, choose another name and write `label: {field.label}`."
            field.at.key.error(cause, mend)


def _checked(fields: Mapping[str, Field], game: Place, notation: Callable[[str], str]) -> dict[str, Field]:
    """The fields with their defaults and examples read as an entry's values are."""
    checked, kinds = {}, game["kinds"].names
    spellings = {fold(name): name for name in fields}
    for name, field in fields.items():
        for other in field.at["also"]:
            if (owner := spellings.setdefault(fold(other.value), name)) != name:
                other.error(
                    f"{quoted(other.value)} is a name of `{owner}` already.", "Remove one of the two."
                )
        for kind in field.at["of"]:
            kind.is_among(kinds, "kind", f"Write {either(kinds)}.", "bad-game")
        parts = _checked(field.parts, game, notation)
        field = replace(field, notation=notation, words=game.get("words", {}), parts=parts)
        field = replace(field, patterns=[typed_for(field, pattern) for pattern in field.patterns])
        checked[name] = replace(field, default=_value(field, "default"), example=_value(field, "example"))
    return checked


def _value(field: Field, key: str) -> Any:
    source, written = field.at.source, field.at.get(key)
    if written is None or (field.type == "parts" and not field.parts):
        return None
    if field.keys and isinstance(written, int):
        written = dict.fromkeys(field.keys, written)
    writer, own = SchemaWriter(), Source(source.file, source.text)
    schema = writer.fields({key: replace(field, name=key, is_required=False)})
    reader = Normaliser(own, writer.forms)
    value = reader.read(yaml_tree.from_data({key: written}, source.locate(field.at[key].path)), schema)
    validate(value, schema, own, reader.reported)
    if reader.references:
        own.error((key,), "bad-game", f"`{key}` cannot name an entry, which a site may lack.", "Remove it.")
    source.problems += own.problems
    return None if own.failed else value.get(key)

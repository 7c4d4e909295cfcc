"""The kind `party`, which every game that has heroes gains."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from functools import partial
from typing import Any

from foefolio.content.entries.export import to_json
from foefolio.content.interface import Entry, Site
from foefolio.content.outline import Outline, OutlineLine, Section
from foefolio.content.schemas.loading import Schema, read_schema, schemas_of
from foefolio.content.system import PARTY, Kind, System
from foefolio.data import SCHEMAS
from foefolio.engine.fields import UNPUBLISHED
from foefolio.engine.fights.weighing import PartyNumber, numbers_of
from foefolio.engine.frozen import frozen

Numbers = Mapping[str, PartyNumber]


@frozen
class HeroParty:
    name: str
    hero_ids: tuple[str, ...]
    numbers: Mapping[str, int]
    """What it gives an encounter: `heroes`, and the game's own."""
    figures: Mapping[str, int] = field(metadata=UNPUBLISHED)
    """The same by their labels, less those that nobody wrote."""
    members: tuple[tuple[str, str], ...] = field(metadata=UNPUBLISHED)
    """Each hero's name and summary."""


def with_parties(system: System, numbers: Numbers) -> System:
    """A number that no kind of hero has is the party's own field."""
    heroes = system.hero_kinds
    if not heroes:
        return system
    schema: Schema = read_schema(SCHEMAS / "game" / "party.json") | {"title": f"{system.name} party"}
    schema["properties"]["heroes"]["items"]["x-reference"] = heroes
    theirs = {name for kind in heroes for name in schemas_of(system).get(kind, {}).get("properties", ())}
    schema["properties"] |= {n: number_schema(each) for n, each in numbers.items() if n not in theirs}
    words = system.kind(PARTY)
    kind: Kind[Any] = Kind(
        words.label,
        words.plural or ("" if words.label else "Parties"),
        "party",
        link=partial(_link, numbers),
        check_linked=_check,
        summary=lambda party: f"{system.label(PARTY)} of {len(party.hero_ids)}",
        sheet=partial(_sheet, system),
        outline=_outline,
    )
    return replace(
        system, kinds={**system.kinds, PARTY: kind}, kind_schemas={**system.kind_schemas, PARTY: schema}
    )


def number_schema(number: PartyNumber) -> Schema:
    about = {"title": number.label, "description": f"{number.label}. Without this, {number.default}."}
    return {**about, "type": "integer", "minimum": number.low, "maximum": number.high}


def heroes_of(party: Entry) -> list[Entry]:
    return list(dict.fromkeys(party.targets.values()))


def fields_of_heroes(party: Entry) -> list[dict[str, Any]]:
    return [hero.data | to_json(hero.model) for hero in heroes_of(party)]


def _link(numbers: Numbers, entry: Entry, site: Site) -> HeroParty | None:
    if not entry.references_are_valid:
        return None
    heroes = heroes_of(entry)
    known = {name: entry.data[name] for name in numbers if name in entry.data}
    known |= numbers_of(numbers, fields_of_heroes(entry))
    return HeroParty(
        entry.name,
        tuple(hero.id for hero in heroes),
        {"heroes": len(heroes), **{name: known.get(name, each.default) for name, each in numbers.items()}},
        {"Heroes": len(heroes), **{each.label: known[n] for n, each in numbers.items() if n in known}},
        tuple((hero.name, hero.summary) for hero in heroes),
    )


def _check(entry: Entry) -> None:
    seen = set()
    for path, hero in entry.targets.items():
        if hero in seen:
            mend = "Remove one. For a second hero with the same numbers, write a variant with another name."
            entry.error(path, "repeated-hero", f"{hero.name} is in this party already.", mend)
        seen.add(hero)


def _sheet(system: System, entry: Entry, site: Site) -> dict[str, object]:
    heroes = heroes_of(entry)
    sheets = (make(hero, site) for hero in heroes if (make := system.kind(hero.kind).sheet))
    return {
        "heroes": [hero.route for hero in heroes],
        "cast": [sheet["fight"] for sheet in sheets if "fight" in sheet],
        "party": entry.model_as(HeroParty).numbers,
    }


def _outline(party: HeroParty) -> Outline:
    head = [OutlineLine(label, str(value)) for label, value in party.figures.items()]
    return Outline(head, [Section("Members", [OutlineLine(*each) for each in party.members])])

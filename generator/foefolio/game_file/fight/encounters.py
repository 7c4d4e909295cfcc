"""The kind `encounter` of a declared game: its schema, its model and its hooks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from foefolio.content.interface import Entry, Site
from foefolio.content.outline import Outline, OutlineLine, Section
from foefolio.content.schemas.loading import Schema, read_schema
from foefolio.content.system import Kind
from foefolio.data import SCHEMAS
from foefolio.engine.declared.fight.building import weigh
from foefolio.engine.declared.fight.setup import PartyNumber
from foefolio.engine.errors import EngineError
from foefolio.engine.text import counted
from foefolio.game import encounters
from foefolio.game_file.fight.copies import Copier
from foefolio.game_file.records import Record


@dataclass(frozen=True)
class DeclaredEncounter(encounters.Encounter[encounters.Party, encounters.Member]):
    party_numbers: Mapping[str, int]
    """Those that the game adds to `heroes`."""
    figures: Mapping[str, str]
    advice: tuple[str, ...]
    names: Mapping[str, str]
    """The creatures', by id."""
    counters: Mapping[str, Mapping[str, str]]
    """What each creature starts with, by id and then by label."""


def encounter_schema(game: str, kinds: Sequence[str], party: Mapping[str, PartyNumber]) -> Schema:
    schema: Schema = read_schema(SCHEMAS / "game" / "encounter.json") | {"title": f"{game} encounter"}
    fields = schema["properties"]
    fields["groups"]["items"]["properties"]["members"]["items"]["properties"]["creature"]["x-reference"] = [
        *kinds
    ]
    for name, each in party.items():
        description = f"{each.label}. Without this, {each.default}."
        fields["party"]["properties"][name] = {
            "description": description,
            "type": "integer",
            "minimum": each.low,
            "maximum": each.high,
        }
    return schema


def encounter_kind(kind: Kind[Any], copier: Copier) -> Kind[Any]:
    def sheet(entry: Entry, site: Site) -> dict[str, Any]:
        made = encounters.encounter_sheet(entry, site, copier.sheet)
        made["plan"]["party"] |= entry.model_as(DeclaredEncounter).party_numbers
        return made

    return replace(
        kind,
        role="encounter",
        link=lambda entry, site: _link(entry, copier),
        check_linked=encounters.check_fight_limits,
        summary=_summary,
        sheet=sheet,
        outline=_outline,
    )


def _link(entry: Entry, copier: Copier) -> DeclaredEncounter | None:
    if not entry.references_are_valid:
        return None
    setup, written = copier.game.setup, entry.data.get("party", {})
    party = encounters.Party(written.get("heroes", encounters.Party.heroes))
    numbers = {name: written.get(name, each.default) for name, each in setup.weighing.party.items()}
    groups, cast = (
        encounters.read_groups(entry, encounters.Member),
        {each.id: each for each in encounters.cast_of(entry)},
    )
    counts = {
        id: sum(m.count for group in groups for m in group.members if m.creature_id == id) for id in cast
    }
    values = {id: copier.values(each.model_as(Record)) for id, each in cast.items()}
    try:
        budget = weigh(
            copier.game,
            {"heroes": party.heroes, **numbers},
            [(cast[id].name, counts[id], values[id]) for id in cast],
        )
        counters = {id: copier.starting_counters(values[id], party.heroes) for id in cast}
    except EngineError as error:
        entry.error(
            ("groups",), "bad-formula", str(error), "Correct this encounter, or the formula in game.yaml."
        )
        return None
    labels = [
        *(step.label for step in setup.steps),
        *(rule.name for rule in setup.prompts.values() if rule.at),
    ]
    return DeclaredEncounter(
        entry.name,
        party,
        groups,
        numbers,
        dict(budget.figures),
        tuple(budget.advice),
        {id: each.name for id, each in cast.items()},
        counters,
        rules=tuple(dict.fromkeys([*(label for each in counters.values() for label in each), *labels])),
        block_ids=tuple(cast),
    )


def _summary(encounter: DeclaredEncounter) -> str:
    foes = sum(member.count for group in encounter.groups for member in group.members)
    return f"{counted(foes, 'foe')} for {counted(encounter.party.heroes, 'character')}"


def _outline(encounter: DeclaredEncounter) -> Outline:
    sections = [
        Section(
            group.name or f"Group {number}",
            [
                *(
                    OutlineLine("", f"{each.count_dice or each.count} × {encounter.names[each.creature_id]}")
                    for each in group.members
                ),
                OutlineLine("", group.text, prose=True, listed=False),
            ],
        )
        for number, group in enumerate(encounter.groups, 1)
    ]
    return Outline([OutlineLine(label, text) for label, text in encounter.figures.items()], sections)

"""The kind `encounter` of a declared game: its schema, its model and its hooks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, make_dataclass, replace
from functools import cached_property
from keyword import iskeyword
from typing import Any

from foefolio.content.entries import encounters
from foefolio.content.entries.parties import fields_of_heroes, number_schema
from foefolio.content.interface import Entry, Site
from foefolio.content.outline import Outline, OutlineLine, Section
from foefolio.content.problems import FieldPath, either, quoted, suggest
from foefolio.content.schemas.loading import Schema, read_definitions, read_schema
from foefolio.content.system import Kind, System
from foefolio.data import SCHEMAS
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import UNPUBLISHED
from foefolio.engine.fights.weighing import Weighing, weigh
from foefolio.engine.formulas import Scope, Value
from foefolio.engine.text import counted
from foefolio.game_file.authoring import written_outline
from foefolio.game_file.fields import Field
from foefolio.game_file.fight.context import Context
from foefolio.game_file.formulas import is_usable_name, read_formula
from foefolio.game_file.kinds import read_rows
from foefolio.game_file.places import Place
from foefolio.game_file.records import Record
from foefolio.game_file.rows import Said, said
from foefolio.game_file.schema import name_first

ENCOUNTER = "encounter"


@dataclass(frozen=True)
class EncounterMember(encounters.Member):
    """A game adds a field for each of its lists that has `switched_by`."""

    @property
    def switched_on(self) -> list[str]:
        return [name for value in vars(self).values() if isinstance(value, tuple) for name in value]


@dataclass(frozen=True)
class DeclaredEncounter(encounters.Encounter[encounters.Party, EncounterMember]):
    party_numbers: Mapping[str, int]
    """Those that the game adds to `heroes`."""
    figures: Mapping[str, str]
    advice: tuple[str, ...]
    names: Mapping[str, str]
    """The creatures', by id."""
    counters: Mapping[str, Mapping[str, str]]
    """What each creature starts with, by id and then by label."""
    said: Callable[[str], list[Said]] = field(metadata=UNPUBLISHED, compare=False)


@dataclass
class Encounters:
    """`counters` gives what a creature starts a fight with, for a number of heroes."""

    weighing: Weighing
    context: Context
    game: Place
    counters: Callable[[Record, int], Mapping[str, str]]
    rule_names: Sequence[str]
    """What every fight brings into play, unless `rules` says."""

    def __post_init__(self) -> None:
        at, context = self.game["encounters"], self.context
        names = ["heroes", *self.weighing.party, "foes", *context.foe_lists, *self.weighing.values]
        names += at.written("cost budget")
        self.rules = {each.name: read for each in at["rules"] if (read := read_formula(each, names))}
        self.compiled = {}
        for each in at["compiled"]:
            if each.name in DeclaredEncounter.__dataclass_fields__ or iskeyword(each.name):
                each.key.error(f"`{each.name}` is taken.", "Use another name.")
            elif is_usable_name(each.name, each) and (read := read_formula(each, names)):
                self.compiled[each.name] = read
        self.rows = read_rows(self.game["kinds"][ENCOUNTER], {}, names)
        self.switches = {name: each for name, each in context.fields.items() if each.switched_by}

    @cached_property
    def _models(self) -> list[Any]:
        """The party's, a member's and the encounter's, with the game's own fields."""

        def with_fields(base: type, own: Mapping[str, Any]) -> type:
            specs = [(name, object, spec) for name, spec in own.items() if not iskeyword(name)]
            return make_dataclass(base.__name__, specs, bases=(base,), frozen=True)

        working = (
            ("party_numbers", "figures", "advice", "names", "counters") if self.game.get("brief") else ()
        )
        published = {} if self.game.get("brief") else UNPUBLISHED
        numbers = {
            name: field(default=each.default, metadata=published)
            for name, each in self.weighing.party.items()
        }
        own = {name: field(metadata=UNPUBLISHED) for name in working}
        return [
            with_fields(encounters.Party, numbers),
            with_fields(EncounterMember, {name: field(default=()) for name in self.switches}),
            with_fields(DeclaredEncounter, own | {name: field() for name in self.compiled}),
        ]

    def schema(self, system: System) -> Schema:
        schema = name_first(read_schema(SCHEMAS / "game" / "encounter.json"))
        fields = schema["properties"]
        member = fields["groups"]["items"]["properties"]["members"]["items"]["properties"]
        member["creature"]["x-reference"] = [
            name for name in self.context.kinds if name not in system.hero_kinds
        ]
        for name, each in self.switches.items():
            item = {"description": f"Its `{each.switched_by}`, as the foe's entry has it.", "type": "string"}
            description = f"{each.label} of the foe that hold as the fight starts."
            member[name] = {"description": description, "type": "array", "items": item | {"minLength": 1}}
        fields["party"]["properties"] |= {n: number_schema(each) for n, each in self.weighing.party.items()}
        if system.hero_kinds:
            fields["party"] |= read_definitions(SCHEMAS / "encounter.json")["party"]
        return schema | {"title": f"{system.name} encounter"}

    def kind(self, kind: Kind[Any], fight_sheet: Callable[[Entry, Site], object]) -> Kind[Any]:
        return replace(
            kind,
            role="encounter",
            link=self._link,
            check_linked=self._check,
            summary=_summary,
            sheet=lambda entry, site: encounters.encounter_sheet(entry, site, fight_sheet),
            outline=_outline,
        )

    def _link(self, entry: Entry, site: Site) -> DeclaredEncounter | None:
        if not entry.references_are_valid:
            return None
        party_model, member_model, model = self._models
        party = encounters.read_party(entry, party_model)
        groups = encounters.read_groups(entry, member_model)
        cast = {each.id: each for each in encounters.cast_of(entry)}
        counts: Counter[EncounterMember] = Counter()
        for member in (member for group in groups for member in group.members):
            counts[replace(member, creature="", count=1, count_dice="")] += member.count
        creatures = [
            (cast[m.creature_id].name, n, self._values(cast[m.creature_id], m)) for m, n in counts.items()
        ]
        lookups, named = self.context.rules.lookups, encounters.named_party(entry)
        heroes = fields_of_heroes(named) if named else []
        try:
            weighed = weigh(self.weighing, lookups, party.numbers, creatures, heroes)
            counters = {id: self.counters(each.model_as(Record), party.heroes) for id, each in cast.items()}
            own = {name: each.value(weighed.scope, lookups) for name, each in self.compiled.items()}
            rules = [name for name, each in self.rules.items() if each.holds(weighed.scope, lookups)]
        except EngineError as error:
            mend = "Correct this encounter, or the formula in game.yaml."
            entry.error(("groups",), "bad-formula", str(error), mend)
            return None
        usual = [*(label for each in counters.values() for label in each), *self.rule_names]
        encounter: DeclaredEncounter = model(
            entry.name,
            party,
            groups,
            {name: value for name, value in party.numbers.items() if name != "heroes"},
            dict(weighed.figures),
            tuple(weighed.advice),
            {id: each.name for id, each in cast.items()},
            counters,
            lambda key: list(said(self.rows.get(key, ()), weighed.scope, entry.data)),
            **own,
            rules=tuple(rules if self.rules else dict.fromkeys(usual)),
            block_ids=tuple(cast),
        )
        return encounter

    def _values(self, foe: Entry, member: EncounterMember) -> Scope:
        """Its fields, with only those items of a switched list that the member names."""
        values: dict[str, Value] = dict.fromkeys(self.context.fields) | foe.model_as(Record).scope
        for name, switch in self.switches.items():
            items: Any = values[name] or ()
            values[name] = [item for item in items if item[switch.switched_by] in vars(member)[name]]
        return values

    def _check(self, entry: Entry) -> None:
        for path, member in encounters.written_members(entry):
            foe = entry.targets.get((*path, "creature"))
            for name, switch in self.switches.items():
                if foe and isinstance(foe.model, Record) and entry.is_valid(*path, name):
                    _check_switches(entry, (*path, name), member.get(name, ()), foe, switch)
        encounters.check_fight_limits(entry)


def _check_switches(entry: Entry, path: FieldPath, names: Sequence[str], foe: Entry, switch: Field) -> None:
    known = [item[switch.switched_by] for item in foe.model_as(Record).get(switch.name) or ()]
    for index, name in enumerate(names):
        if name not in known:
            mend = suggest(name, known, f"Write {either(known)}." if known else "Add it to the foe first.")
            cause = f"{foe.name} has no {switch.label.lower().removesuffix('s')} {quoted(name)}."
            entry.error((*path, index), "unknown-value", cause, mend)


def _summary(encounter: DeclaredEncounter) -> str:
    foes = sum(member.count for group in encounter.groups for member in group.members)
    return (
        f"{counted(foes, 'foe')} for {encounter.party.name or counted(encounter.party.heroes, 'character')}"
    )


def _outline(encounter: DeclaredEncounter) -> Outline:
    def line(member: EncounterMember) -> OutlineLine:
        foes = f"{member.count_dice or member.count} × {encounter.names[member.creature_id]}"
        return OutlineLine("", ", ".join([foes, *member.switched_on]))

    sections = [
        Section(
            group.name or f"Group {number}",
            [OutlineLine("", group.text, prose=True, listed=False), *map(line, group.members)],
        )
        for number, group in enumerate(encounter.groups, 1)
    ]
    own = written_outline(encounter.said("outline"))
    head = own.head or [OutlineLine(label, text) for label, text in encounter.figures.items()]
    if name := encounter.party.name:
        head = [OutlineLine("Party", name), *(line for line in head if line.label != "Party")]
    return Outline(head, [*sections, *own.sections])

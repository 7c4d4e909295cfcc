"""Gives a game that declares `fight` or `encounters` its encounters, its tracker and its builder."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from foefolio.content.entries.parties import with_parties
from foefolio.content.interface import Entry, Site
from foefolio.content.problems import closest
from foefolio.content.system import PARTY, Kind, System, Tool
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.records import plain
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fields import Field, label_of
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.copies import Copier
from foefolio.game_file.fight.encounters import ENCOUNTER, Encounters
from foefolio.game_file.fight.reading import Fighting, read_fighting
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.places import Place
from foefolio.game_file.rules import Rules

_TOOLS = (
    ("fight", "tracker", "fight tracker", "Run a whole fight, with every step saved.", "sword"),
    ("builder", "builder", "encounter builder", "Pick foes, and weigh them against a party.", "skull"),
)


def with_fights(system: System, kinds: Mapping[str, DeclaredKind], rules: Rules, game: Place) -> System:
    """A game whose Python has `fight_fields` makes its creatures' sheets and its encounters itself."""
    if system.hero_kinds and (PARTY in kinds or "role" in game["kinds"][PARTY]):
        mend = "Remove its `fields` and `role`, or give your kind another name."
        game["kinds"][PARTY].key.error(f"A game that has heroes gains the kind `{PARTY}` by itself.", mend)
        return system
    if (key := next(iter(game.written("fight encounters")), None)) is None:
        _check_rolled_lists(kinds, (), rules)
        return with_parties(system, {})
    fighters = {name: kind for name, kind in kinds.items() if system.kind(name).role in ("creature", "hero")}
    further = _further_fields(system, game["fight"], fighters)
    context = Context(rules, fighters, further, game["encounters"]["party"].names)
    if ENCOUNTER in kinds:
        mend = "Remove its `fields`, or give your kind another name."
        kinds[ENCOUNTER].at.key.error(f"`{key}` makes the kind `{ENCOUNTER}` itself.", mend)
        return system
    if not (fighters or system.fight_fields):
        if not game.source.failed:
            mend = "Declare a kind that has `fields`, and no `role`."
            game[key].key.error("The game has no creatures to fight.", mend)
        return system
    fighting = read_fighting(game, context)
    _check_rolled_lists(kinds, [name for rule in fighting.actions for name in rule.fields], rules)
    if fighters:
        system = _with_sheets(system, game, fighting, context)
    able = [name for name in fighters if system.kind(name).role == "creature"] or [
        name for name, kind in system.kinds.items() if kind.sheet and kind.role not in ("encounter", "hero")
    ]
    listed, own = {tool.id: tool for tool in system.tools}, []
    for page, element, name, summary, icon in _TOOLS:
        usual = Tool(f"{system.id}-{page}", f"{system.name} {name}", summary, icon)
        own.append(replace(listed.pop(usual.id, usual), fight=(element, *able)))
    declared = {"id": system.id, "lookups": game.get("lookups", {}), **system.declared}
    if system.rules and _has_module(system.rules, "fight"):
        declared["fight_module"] = f"{system.rules}.fight"
    declared["fight"] = plain(fighting.setup)
    system = replace(system, tools=[*own, *listed.values()], declared=declared)
    return with_parties(system, fighting.setup.weighing.party)


def _check_rolled_lists(kinds: Mapping[str, DeclaredKind], actions: Collection[str], rules: Rules) -> None:
    """A list's `roll` picks one of its items in a fight."""
    fields = (each for kind in kinds.values() for each in kind.fields.values())
    for field in (each for each in fields if each.roll and each.parts):
        roll, at = rules.rolls.get(field.roll), field.at["roll"]
        if field.name not in actions:
            cause = "A list's `roll` picks an action in a fight, but these items are no actions."
            at.error(cause, "Name the list under `actions` in `fight`, or remove this.")
        elif roll and any(each.default is None for each in roll.inputs.values()):
            cause = f"Nothing would tell {roll.label} its inputs."
            at.error(cause, "Give them defaults, or name a roll that has only `dice`.")


def _has_module(package: str, name: str) -> bool:
    spec = find_spec(package)
    return bool(spec and spec.submodule_search_locations and find_spec(f"{package}.{name}"))


def _further_fields(system: System, fight: Place, fighters: Mapping[str, DeclaredKind]) -> dict[str, Field]:
    """A name under `heroes` that nothing else has is the heroes' own, unless it looks like a slip."""
    known = [*(name for kind in fighters.values() for name in kind.fields), *fight.get("counters", ())]
    known += system.fight_fields
    written = (name_for(word) for word in fight.get("heroes", ()) if "." not in word)
    own = {name: "number" for name in written if name not in known and not closest(name, known)}
    return {
        name: Field(name=name, type="number" if type == "number" else "text", label=label_of(name))
        for name, type in {**system.fight_fields, **own}.items()
    }


def _with_sheets(system: System, at: Place, fighting: Fighting, context: Context) -> System:
    setup, rules = fighting.setup, context.rules
    game = Game(setup, rules.lookups, {name: roll for name, roll in rules.rolls.items() if roll})
    copier = Copier(
        fighting, game, rules, dict.fromkeys(name for name in context.field_names if "." not in name)
    )
    terms = [
        *(step.label for step in setup.steps),
        *(
            rule.name
            for rule in setup.prompts.values()
            if (rule.at and rule.who != "heroes") or "fight start" in rule.at
        ),
    ]
    encounters = Encounters(setup.weighing, context, at, copier.starting_counters, terms)
    hooks = {name: _fighter(system.kind(name), copier) for name in context.kinds}
    hooks[ENCOUNTER] = encounters.kind(system.kind(ENCOUNTER), copier.sheet)
    schemas = {**system.kind_schemas, ENCOUNTER: encounters.schema(system)}
    return replace(system, kinds={**system.kinds, **hooks}, kind_schemas=schemas)


def _fighter(kind: Kind[Any], copier: Copier) -> Kind[Any]:
    def sheet(entry: Entry, site: Site) -> dict[str, object]:
        return {**(kind.sheet(entry, site) if kind.sheet else {}), "fight": copier.sheet(entry, site)}

    def check(entry: Entry) -> None:
        if kind.check:
            kind.check(entry)
        copier.check(entry)

    return replace(kind, sheet=sheet, check=check)

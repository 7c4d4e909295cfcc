"""Gives a game that declares `fight` or `encounters` its encounters, its tracker and its builder."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from foefolio.content.interface import Entry, Site
from foefolio.content.reading.source import Source
from foefolio.content.system import Kind, System, Tool
from foefolio.engine.declared.fight.scopes import Game
from foefolio.engine.fights.records import plain
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.copies import Copier
from foefolio.game_file.fight.encounters import ENCOUNTER, Encounters
from foefolio.game_file.fight.reading import read_fighting
from foefolio.game_file.fight.trial import check_fighter
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.rules import Rules


def with_fights(
    system: System, about: Mapping[str, Any], kinds: Mapping[str, DeclaredKind], rules: Rules, source: Source
) -> System:
    if (key := next((key for key in ("fight", "encounters") if key in about), None)) is None:
        return system
    fighters = {name: kind for name, kind in kinds.items() if system.kind(name).role == "creature"}
    context = Context(source, rules, fighters)
    if ENCOUNTER in kinds:
        mend = "Remove its `fields`, or give your kind another name."
        context.key_fault(("kinds", ENCOUNTER), f"`{key}` makes the kind `{ENCOUNTER}` itself.", mend)
        return system
    if not fighters:
        if not source.failed:
            context.key_fault(
                (key,),
                "The game has no creatures to fight.",
                "Declare a kind that has `fields`, and no `role`.",
            )
        return system
    fighting = read_fighting(about, context)
    game = Game(fighting.setup, rules.lookups, {name: roll for name, roll in rules.rolls.items() if roll})
    copier = Copier(
        fighting, game, rules, dict.fromkeys(name for name in context.field_names if "." not in name)
    )
    setup = fighting.setup
    encounters = Encounters(
        setup.weighing,
        context,
        about,
        lambda record, heroes: copier.starting_counters(copier.values(record), heroes),
        [*(step.label for step in setup.steps), *(rule.name for rule in setup.prompts.values() if rule.at)],
    )
    hooks = {
        name: system.kind(name) if system.rules else _fighter(system.kind(name), copier) for name in fighters
    }
    hooks[ENCOUNTER] = encounters.kind(system.kind(ENCOUNTER), partial(_fight_sheet, hooks))
    schemas = {**system.kind_schemas, ENCOUNTER: encounters.schema(system.name)}
    system = replace(system, kinds={**system.kinds, **hooks}, kind_schemas=schemas)
    if system.rules:
        # Its Python has the tracker.
        return system
    tracker = Tool(
        f"{system.id}-fight",
        f"{system.name} fight tracker",
        "Run a whole fight, with every step saved.",
        "sword",
    )
    builder = Tool(
        f"{system.id}-builder",
        f"{system.name} encounter builder",
        "Pick foes, and weigh them against a party.",
        "skull",
    )
    tools = [replace(tracker, fight=("tracker", *fighters)), replace(builder, fight=("builder", *fighters))]
    return replace(
        system,
        tools=[*tools, *system.tools],
        declared={
            "id": system.id,
            "lookups": about.get("lookups", {}),
            **system.declared,
            "fight": plain(fighting.setup),
        },
    )


def _fight_sheet(kinds: Mapping[str, Kind[Any]], entry: Entry, site: Site) -> object:
    sheet = kinds[entry.kind].sheet
    return sheet(entry, site).get("fight") if sheet else None


def _fighter(kind: Kind[Any], copier: Copier) -> Kind[Any]:
    def sheet(entry: Entry, site: Site) -> dict[str, object]:
        return {**(kind.sheet(entry, site) if kind.sheet else {}), "fight": copier.sheet(entry, site)}

    def check(entry: Entry) -> None:
        if kind.check:
            kind.check(entry)
        check_fighter(copier, entry)

    return replace(kind, sheet=sheet, check=check)

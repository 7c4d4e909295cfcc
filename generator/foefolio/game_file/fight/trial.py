"""Tries a fight's formulas on each creature, to find in the build what would otherwise stop a fight."""

from __future__ import annotations

from foefolio.content.interface import Entry
from foefolio.engine.errors import EngineError
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.scopes import blank_scope
from foefolio.engine.fights.setup import FIGHT_NAMES
from foefolio.engine.formulas import Scope, Value
from foefolio.game_file.fight.copies import Copier
from foefolio.game_file.records import Record


def check_fighter(copier: Copier, entry: Entry) -> None:
    if not isinstance(entry.model, Record):
        return
    try:
        _try_rules(copier.game, _opening_scope(copier.game, copier.values(entry.model)))
        copier.actions(entry.model)
    except EngineError as error:
        mend = "Correct this entry's value, or the formula in game.yaml."
        entry.error(("name",), "bad-formula", f"{entry.name} could not fight. {error}", mend)


def _opening_scope(game: Game, values: Scope) -> dict[str, Value]:
    """What formulas see of a creature as a fight starts. Its counters' formulas are tried on the way."""
    setup = game.setup
    scope: dict[str, Value] = {
        **dict.fromkeys([*FIGHT_NAMES, *setup.weighing.party], 1),
        "action": None,
        "conditions": [],
        "acting": False,
        "hero": False,
        **blank_scope(setup),
        **values,
        **dict.fromkeys([*setup.hit_options, *setup.attack_options], False),
    }
    starts = {name: game.amount(counter.start, scope) for name, counter in setup.counters.items()}
    for counter in setup.counters.values():
        for formula in filter(None, (counter.most, counter.roll)):
            game.amount(formula, scope)
    full: dict[str, Value] = {
        name: start if isinstance(start, int | None) else 1 for name, start in starts.items()
    }
    return {**scope, **full, "full": full}


def _try_rules(game: Game, scope: dict[str, Value]) -> None:
    hit = scope | {"damage": 1, "damage_type": None}
    for step in game.setup.steps:
        for formula in filter(None, (step.reduce_by, step.becomes, *step.thresholds)):
            if game.holds(step.when, hit):
                game.amount(formula, hit)
    for rule in game.setup.prompts.values():
        if rule.roll and rule.at and rule.who != "heroes" and game.holds(rule.when, scope):
            given = game.inputs(rule.inputs, scope)
            if None not in given.values():
                game.rolls[rule.roll].scope(given)
    game.amount(game.setup.turns, scope)
    if game.setup.initiative and not game.setup.has_sides:
        game.amount(game.setup.initiative.dice, scope)

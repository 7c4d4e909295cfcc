"""What a formula can name during a fight."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from foefolio.engine.fights.play import Play
from foefolio.engine.fights.setup import Setup
from foefolio.engine.fights.sheets import Action
from foefolio.engine.fights.state import Combatant
from foefolio.engine.formulas import Value, parse

Scope = dict[str, Value]


def fight_scope(play: Play) -> Scope:
    state = play.state
    standing = sum(not foe.out for foe in state.foes)
    return {
        **state.party,
        "round": state.round,
        "heroes": len(state.heroes),
        "foes": len(state.foes),
        "standing": standing,
        "fallen": len(state.foes) - standing,
        **{name: state.gm.now.get(name, 0) for name, each in play.setup.counters.items() if each.shared},
    }


def scope_of(play: Play, unit: Combatant, action: Action | None = None) -> Scope:
    """A counter hides the field of its name, and an action's part hides both."""
    own: Scope = own_scope(play, unit) if unit.id else {"full": unit.full}
    return _in_the_fight(play, unit, own) | (action.values if action else {})


def start_scope(play: Play, unit: Combatant) -> Scope:
    """For the start and the top of a counter, which no counter hides a field from."""
    return _in_the_fight(play, unit, _fields(play, unit))


def own_scope(play: Play, unit: Combatant) -> Scope:
    """Its conditions are those that all its creatures have, and those that a formula gives it."""
    held = list(dict.fromkeys(each.name for each in unit.conditions if not each.member))
    scope = {
        "full": unit.full,
        "conditions": held,
        "acting": play.state.is_acting(unit),
        **_fields(play, unit),
        **unit.now,
    }
    for name, rule in play.setup.conditions.items():
        if rule.holds and name not in held and play.game.holds(rule.holds, scope):
            held.append(name)
    return scope


def conditions_of(play: Play, unit: Combatant) -> list[str]:
    conditions: Any = own_scope(play, unit)["conditions"]
    return list(conditions)


def side_scope(play: Play, side: Iterable[Combatant], formula: str) -> Scope:
    """For a side's roll, in which `foes.dex` lists the DEX of those on that side."""
    scopes = [own_scope(play, each) for each in side if not each.out]
    lists: Scope = {}
    for name, _ in parse(formula).names:
        if part := name.partition(".")[2]:
            values = (play.game.value(part, each) for each in scopes)
            lists[name] = [value for value in values if value is not None] or [0]
    return fight_scope(play) | lists


def blank_scope(setup: Setup) -> Scope:
    own = (name for name, each in setup.counters.items() if not each.shared)
    return dict.fromkeys([*setup.fields, *own])


def storable(scope: Scope) -> dict[str, Any]:
    """Those of its values that a state can hold."""
    return {name: value for name, value in scope.items() if isinstance(value, int | str)}


def words_in(typed: str) -> list[str]:
    words = (" ".join(each.lower().split()) for each in re.split("[,;]", typed))
    return [each for each in words if each]


def _fields(play: Play, unit: Combatant) -> Scope:
    sheet = play.sheet(unit)
    return {
        "hero": unit.is_hero,
        **blank_scope(play.setup),
        **{name: words_in(unit.traits.get(name, "")) for name in play.setup.hero_lists if unit.is_hero},
        **sheet.values,
        **_nested(unit.scores),
        **sheet.switched(play.setup.switched, unit.situations),
    }


def _in_the_fight(play: Play, unit: Combatant, own: Scope) -> Scope:
    """A hero who has no number of their own has the party's, such as its level."""
    if not unit.is_hero:
        return fight_scope(play) | own
    return own | fight_scope(play) | {name: value for name, value in own.items() if value is not None}


def _nested(scores: Mapping[str, int]) -> dict[str, Any]:
    values: dict[str, Any] = {name: score for name, score in scores.items() if "-" not in name}
    for name in (name for name in scores if "-" in name):
        outer, _, inner = name.partition("-")
        held = values.get(outer)
        values[outer] = {**(held if isinstance(held, dict) else {}), inner: scores[name]}
    return values

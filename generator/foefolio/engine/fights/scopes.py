"""What a formula can name during a fight."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

from foefolio.engine.fights.play import Play
from foefolio.engine.fights.sheets import Action
from foefolio.engine.fights.state import Combatant
from foefolio.engine.formulas import Value, parse

Scope = dict[str, Value]
_NONE_YET: tuple[object, Scope] = None, {}


def fight_scope(play: Play) -> Scope:
    state = play.state
    standing = [foe.fate for foe in state.foes].count("")
    scope: Scope = {
        **state.party,
        "round": state.round,
        "heroes": len(state.heroes),
        "foes": len(state.foes),
        "standing": standing,
        "fallen": len(state.foes) - standing,
    }
    for name in play.setup.shared:
        scope[name] = state.gm.now.get(name, 0)
    return scope


def scope_of(play: Play, unit: Combatant, action: Action | None = None) -> Scope:
    """A counter hides the field of its name, and an action's part hides both."""
    own: Scope = own_scope(play, unit) if unit.id else {"full": unit.full}
    scope = _in_the_fight(play, unit, own)
    return scope | action.values if action else scope


def scope_with(play: Play, unit: Combatant, names: Set[str], action: Action | None = None) -> Scope:
    """As much of `scope_of` as has these names, which is quicker. Nothing may write to it."""
    if not (unit.id and names.isdisjoint(play.setup.fight_names)):
        return scope_of(play, unit, action)
    if "conditions" in names or "acting" in names:
        scope = own_scope(play, unit)
    else:
        scope = {"full": unit.full, **_fields(play, unit), **unit.now}
    return scope | action.values if action and action.values else scope


def start_scope(play: Play, unit: Combatant) -> Scope:
    """For the start and the top of a counter, which no counter hides a field from."""
    return _in_the_fight(play, unit, _fields(play, unit))


def own_scope(play: Play, unit: Combatant) -> Scope:
    """Its conditions are those that all its creatures have, and those that a formula gives it.

    It is kept until the combatant changes, so nothing may write to it.
    """
    is_acting, (before, scope) = play.state.is_acting(unit), play.scopes.get(unit.id, _NONE_YET)
    maps = unit.now, unit.full, unit.scores, unit.traits
    rest = is_acting, unit.conditions, unit.situations, unit.creature, unit.is_hero
    if (maps, rest) == before:
        return scope
    held = [*{each.name: 0 for each in unit.conditions if not each.member}] if unit.conditions else []
    scope = {
        "full": {**unit.full},
        "conditions": held,
        "acting": is_acting,
        **_fields(play, unit),
        **unit.now,
    }
    scope["conditions"] = play.game.conditions(scope)
    play.scopes[unit.id] = (({**unit.now}, {**unit.full}, {**unit.scores}, {**unit.traits}), rest), scope
    return scope


def conditions_of(play: Play, unit: Combatant) -> list[str]:
    conditions: Any = own_scope(play, unit)["conditions"]
    return list(conditions)


def may_have(play: Play, unit: Combatant, conditions: Set[str]) -> bool:
    """If not, it surely has none of them. This works out no formula."""
    if unit.conditions and not conditions.isdisjoint([each.name for each in unit.conditions]):
        return True
    return not conditions.isdisjoint(play.setup.derived)


def side_scope(play: Play, side: Iterable[Combatant], formula: str) -> Scope:
    """For a side's roll, in which `foes.dex` lists the DEX of those on that side."""
    scopes = [own_scope(play, each) for each in side if not each.out]
    lists: Scope = {}
    for name, _ in parse(formula).names:
        if part := name.partition(".")[2]:
            values = (play.game.value(part, each) for each in scopes)
            lists[name] = [value for value in values if value is not None] or [0]
    return fight_scope(play) | lists


def storable(scope: Scope) -> dict[str, Any]:
    """Those of its values that a state can hold."""
    return {name: value for name, value in scope.items() if isinstance(value, int | str)}


def words_in(typed: str) -> list[str]:
    words = (" ".join(each.lower().split()) for each in re.split("[,;]", typed))
    return [each for each in words if each]


def _fields(play: Play, unit: Combatant) -> Scope:
    """Most have only those of their sheet, which are kept, so nothing may write to them."""
    if unit.scores or unit.traits or unit.situations:
        return _gathered(play, unit)
    if (found := play.cast.fields.get(key := (unit.creature, unit.is_hero))) is None:
        found = play.cast.fields[key] = _gathered(play, unit)
    return found


def _gathered(play: Play, unit: Combatant) -> Scope:
    setup, sheet = play.setup, play.sheet(unit)
    fields: Scope = {"hero": unit.is_hero, **setup.blanks}
    for name in setup.hero_lists if unit.is_hero else ():
        fields[name] = words_in(unit.traits[name]) if name in unit.traits else []
    fields |= sheet.values
    if unit.scores:
        fields |= _nested(unit.scores)
    return fields | sheet.switched(setup.switched, unit.situations) if setup.switched else fields


def _in_the_fight(play: Play, unit: Combatant, own: Scope) -> Scope:
    """A hero who has no number of their own has the party's, such as its level."""
    fight = fight_scope(play)
    scope = fight | own
    for name in fight if unit.is_hero else ():
        if scope[name] is None:
            scope[name] = fight[name]
    return scope


def _nested(scores: Mapping[str, int]) -> dict[str, Any]:
    values: dict[str, Any] = {name: score for name, score in scores.items() if "-" not in name}
    for name in (name for name in scores if "-" in name):
        outer, _, inner = name.partition("-")
        held = values.get(outer)
        values[outer] = {**(held if isinstance(held, dict) else {}), inner: scores[name]}
    return values

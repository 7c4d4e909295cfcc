"""Conditions: beginning them, and ending them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fights import events
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import conditions_of, scope_of
from foefolio.engine.fights.setup import ConditionRule, Setup
from foefolio.engine.fights.sheets import WHILE, Action
from foefolio.engine.fights.state import MAX_CONDITIONS, Combatant, Condition
from foefolio.engine.formulas.values import compare


def rule_of(setup: Setup, name: str) -> ConditionRule:
    """The GM may name one that the game lacks."""
    return setup.conditions.get(name) or ConditionRule()


def objection(play: Play, unit: Combatant, name: str) -> str:
    """Why it cannot have this condition, if it cannot."""
    formula = play.setup.condition_immunities
    if formula and compare(name, "in", play.game.value(formula, scope_of(play, unit))) is True:
        return f"{unit.name} cannot be {name}."
    if len(unit.conditions) >= MAX_CONDITIONS:
        return f"A creature has {MAX_CONDITIONS} conditions at most."
    return ""


def with_added(setup: Setup, held: Sequence[Condition], new: Condition) -> tuple[tuple[Condition, ...], str]:
    """The conditions that it then has, and a remark if the new one does not simply begin."""
    same = [each for each in held if (each.name, each.member) == (new.name, new.member)]
    name, others = new.name.capitalize(), [each for each in held if each not in same]
    if not same:
        return (*held, new), ""
    if rule_of(setup, new.name).source == "one" and any(each.source != new.source for each in same):
        return (*others, new), f"{name}: the new source replaces the old one"
    if as_long := [each for each in same if each.duration == new.duration]:
        by_source = new.duration in setup.prompts and setup.prompts[new.duration].of_source
        renewed = (
            replace(new, source=(new if by_source else each).source) if each in as_long else each
            for each in held
        )
        return tuple(renewed), f"{name} does not stack"
    return (*held, new), f"{name} does not stack, but now lasts until both durations end"


def begin(play: Play, unit: Combatant, new: Condition) -> None:
    if unit.out or _has_lapsed(unit, new):
        return
    if reason := objection(play, unit, new.name):
        play.emit(events.Noted(text=reason.rstrip(".")))
        return
    if not (new.duration or new.rounds):
        new = replace(new, duration=rule_of(play.setup, new.name).lasts)
    if (rule := play.setup.prompts.get(new.duration)) and rule.is_next:
        new = replace(new, waits=play.state.is_acting(timekeeper(play, unit, new)))
    unit.conditions, remark = with_added(play.setup, unit.conditions, new)
    working = (remark,) if remark else ()
    play.announce(
        events.EffectBegan(
            unit.id, new.name, new.duration, new.source, new.rounds, new.member, working=working
        )
    )
    play.remind(unit, new.name)


def timekeeper(play: Play, unit: Combatant, held: Condition) -> Combatant:
    """The one whose turns its duration goes by. That is its holder, once its source is out."""
    rule = play.setup.prompts.get(held.duration)
    source = play.state.anyone(held.source) if held.source and rule and rule.of_source else unit
    return unit if source.out else source


def end(play: Play, unit: Combatant, ended: Collection[Condition], cause: events.Cause) -> None:
    if not unit.conditions:
        return
    ended = [each for each in unit.conditions if each in ended]
    unit.conditions = tuple(each for each in unit.conditions if each not in ended)
    for name, member in dict.fromkeys((each.name, each.member) for each in ended):
        if all((each.name, each.member) != (name, member) for each in unit.conditions) or cause == "gm":
            play.announce(events.EffectEnded(unit.id, name, cause, member))
    if lapsed := [each for each in unit.conditions if _has_lapsed(unit, each)]:
        end(play, unit, lapsed, "time")


def _has_lapsed(unit: Combatant, condition: Condition) -> bool:
    """Whether it lasts only while its holder has another, which its holder lacks."""
    lasts = condition.duration
    return lasts.startswith(WHILE) and all(WHILE + each.name != lasts for each in unit.conditions)


def count_down(play: Play, unit: Combatant) -> None:
    """As a round ends."""
    end(play, unit, [each for each in unit.conditions if each.rounds == 1], "time")
    unit.conditions = tuple(replace(each, rounds=max(each.rounds - 1, 0)) for each in unit.conditions)


def release(play: Play, source: Combatant) -> None:
    """Ends what one who is out of the fight was holding others with."""
    for unit in (each for each in play.state.everyone() if each.conditions):
        own = (each for each in unit.conditions if each.source == source.id)
        end(play, unit, [each for each in own if rule_of(play.setup, each.name).source == "holds"], "source")


def tell_changes(play: Play, unit: Combatant, before: Sequence[str]) -> None:
    """Tells of the conditions that a change in its numbers has brought or taken away."""
    if (after := conditions_of(play, unit)) == before:
        return
    for name in (name for name in before if name not in after):
        play.announce(events.EffectEnded(unit.id, name, "source"))
    for name in (name for name in after if name not in before):
        play.announce(events.EffectBegan(unit.id, name))
        play.remind(unit, name)


def bar_on(play: Play, unit: Combatant, action: Action) -> str:
    """Why a condition forbids an action, if one does. A trait may overrule that, so it is never refused."""
    if action.kind not in play.setup.barred or not (own := conditions_of(play, unit)):
        return ""
    held = [name for name, rule in play.setup.conditions.items() if name in own and action.kind in rule.bars]
    return f"A creature that is {held[0]} gets no {action.kind.removesuffix('s')}s." if held else ""


def check_duration(setup: Setup, duration: str) -> None:
    if duration and not (duration in setup.prompts and setup.prompts[duration].is_duration):
        raise EngineError(f"This game has no duration “{duration[:40]}”.")

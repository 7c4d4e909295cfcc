"""Counters, health included: how they start, change, refill and run out."""

from collections.abc import Sequence

from foefolio.engine.fights import conditions, events
from foefolio.engine.fights.game import bounded
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import Scope, conditions_of, scope_of, scope_with, start_scope
from foefolio.engine.fights.setup import DEFEATED, Counter
from foefolio.engine.fights.state import Combatant
from foefolio.engine.formulas import parse, written
from foefolio.engine.text import number


def fill(play: Play, unit: Combatant) -> None:
    """Gives a newcomer its counters, or the GM theirs. One that has no start, or no room, is left out."""
    scope = start_scope(play, unit)
    for name, counter in play.setup.counters.items():
        if counter.shared == bool(unit.id) or not (
            _is_for(counter, unit) and play.game.holds(counter.when, scope)
        ):
            continue
        start, steps = play.game.rolled(counter.start, scope, play.roller)
        if start is None:
            continue
        start = bounded(max(start, 1) if steps else start)
        most = play.game.rolled(counter.most, scope, play.roller)[0] if counter.most else start
        if counter.has_top and most is not None:
            if most <= 0 and name not in play.setup.health:
                continue
            unit.full[name] = bounded(most)
        unit.now[name] = min(start, unit.full.get(name, start))
        if steps or counter.working:
            _tell(play, unit, name, 0, (*steps, *_top_explained(play, unit, counter)))


def _is_for(counter: Counter, unit: Combatant) -> bool:
    return counter.who in (unit.side, "everyone") if counter.who else bool(unit.creature or not unit.is_hero)


def restore(play: Play, unit: Combatant, counter: str) -> None:
    """Takes it back to its start, or to its top if that is where it starts."""
    rule, holder = play.setup.counters[counter], holder_of(play, unit, counter)
    if counter in holder.now:
        start = holder.full.get(counter) if not rule.most else None
        start = (
            play.game.rolled(rule.start, start_scope(play, holder), play.roller)[0]
            if start is None
            else start
        )
        if start is not None and start != holder.now[counter]:
            change(play, holder, counter, start - holder.now[counter])


def _top_explained(play: Play, unit: Combatant, counter: Counter) -> list[str]:
    return [play.words(counter.working, start_scope(play, unit))] if counter.working and play.explains else []


def fill_typed(play: Play, hero: Combatant) -> None:
    """A hero also has the counters whose tops the GM has typed. What they have lost stays lost."""
    setup = play.setup
    for name, counter in setup.counters.items():
        if name in hero.scores and counter.has_top and not counter.shared:
            set_top(play, hero, name, hero.scores[name])
        elif name in setup.health and not counter.has_top and setup.main_health in hero.scores:
            hero.now.setdefault(name, 0)
        elif not counter.is_for_any_hero:
            hero.now.pop(name, None)
            hero.full.pop(name, None)


def set_top(play: Play, unit: Combatant, counter: str, top: int) -> None:
    """What has been lost or spent stays so."""
    lost = max(unit.full.get(counter, 0) - unit.now.get(counter, 0), 0)
    unit.full[counter] = bounded(top)
    unit.now[counter] = bounded(unit.full[counter] - lost, least_of(play, unit, counter))


def move_tops(play: Play, unit: Combatant, before: Scope) -> None:
    """Follows a change in the fields that the tops come from."""
    after = start_scope(play, unit)
    for name, counter in play.setup.counters.items():
        was, top = (play.game.amount(counter.most or counter.start, scope) for scope in (before, after))
        if counter.has_top and not counter.shared and isinstance(top, int) and top != was:
            held = unit.now.get(name, 0)
            set_top(play, unit, name, top)
            usual = f"{counter.label}, at most: {play.game.working(counter.most or counter.start, after)}"
            _tell(play, unit, name, held, _top_explained(play, unit, counter) or [usual])


def least_of(play: Play, unit: Combatant, counter: str) -> int:
    formula = play.setup.counters[counter].least
    least = play.game.amount(formula, scope_with(play, unit, parse(formula).uses)) if formula else None
    return -bounded(-least) if isinstance(least, int) else 0


def has_health(play: Play, unit: Combatant) -> bool:
    return not unit.full.keys().isdisjoint(play.setup.health)


def is_untouched(play: Play, unit: Combatant, counter: str) -> bool:
    """Whether it is at its top or, for one that counts up, at 0."""
    counts_up = play.setup.counters[counter].start == "0"
    return unit.now[counter] == (0 if counts_up else unit.full.get(counter, 0))


def is_one_use(play: Play, unit: Combatant, counter: str) -> bool:
    """Such a counter is shown only once it has been used."""
    rule = play.setup.counters[counter]
    return rule.show == "changed" and rule.start != "0" and unit.full.get(counter) == 1


def left_to_spend(play: Play) -> dict[str, int]:
    """What all the foes together have left of each counter that pays for acting at any time."""
    foes = [foe for foe in play.state.foes if not foe.out]
    paying = {
        name for foe in foes for action in play.actions(foe) if action.any_time for name in action.spend
    }
    own = (name for name in play.setup.counters if name in paying and any(name in foe.now for foe in foes))
    return {name: sum(foe.now.get(name, 0) for foe in foes) for name in own}


def holder_of(play: Play, unit: Combatant, counter: str) -> Combatant:
    return play.state.gm if counter in play.setup.shared else unit


def change(
    play: Play, unit: Combatant, counter: str, by: int, working: Sequence[str] = (), by_damage: bool = False
) -> int:
    """Keeps the counter between its least and its top, and gives the change that there was room for."""
    unit, rule = holder_of(play, unit, counter), play.setup.counters.get(counter)
    if counter not in unit.now or rule is None:
        return 0
    before, had = unit.now[counter], conditions_of(play, unit) if play.explains else ()
    unit.now[counter] = after = within_limits(play, unit, counter, before + by)
    if play.explains:
        result = f"{'=' if after == before + by else 'stops at'} {number(after)}"
        working = (*working, f"{rule.label}: {number(before)} {'−' if by < 0 else '+'} {abs(by)} {result}")
    elif counter not in play.setup.watched:
        return after - before
    _tell(play, unit, counter, before, working, by_damage)
    _follow_change(play, unit, counter, before, had, is_loss=by < 0)
    return after - before


def within_limits(play: Play, unit: Combatant, counter: str, value: int) -> int:
    """A counter's least is never above 0."""
    if counter in unit.full and value > unit.full[counter]:
        value = unit.full[counter]
    return bounded(value, least_of(play, unit, counter) if value < 0 else 0)


def _follow_change(
    play: Play, unit: Combatant, counter: str, before: int, had: Sequence[str], is_loss: bool = False
) -> None:
    """Its holder may fall, come back, or have other conditions than it `had`."""
    rule = play.setup.counters[counter]
    least = least_of(play, unit, counter) if rule.takes_out and (before <= 0 or unit.now[counter] <= 0) else 0
    if counter == play.setup.main_health:
        play.extension.on_health_changed(play, unit, before)
    if (
        rule.takes_out
        and is_loss
        and unit.now[counter] <= least
        and (not rule.out_if or play.game.holds(rule.out_if, scope_of(play, unit)))
    ):
        fate = written(play.game.value(rule.fate, scope_of(play, unit))) if rule.fate else ""
        fall(play, unit, events.Fell(unit.id, fate.lower()))
    elif rule.takes_out and before <= least < unit.now[counter] and unit.is_hero and unit.fate == DEFEATED:
        bring_back(play, unit)
    if play.explains and unit.id and not unit.out:
        conditions.tell_changes(play, unit, had)


def _tell(
    play: Play, unit: Combatant, counter: str, before: int, working: Sequence[str], by_damage: bool = False
) -> None:
    rule, after = play.setup.counters[counter], unit.now[counter]
    # Of what the foes spend at any time, the players know only the total.
    is_told = play.explains and rule.public
    public = unit.is_hero or (is_told and (rule.shared or counter not in left_to_spend(play)))
    working = () if rule.show == "never" else working
    if counter == play.setup.main_health:
        play.emit(events.HealthChanged(unit.id, before, after, by_damage, working=(*working,), public=public))
    else:
        play.emit(events.CounterChanged(counter, before, after, unit.id, working=(*working,), public=public))


def fall(play: Play, unit: Combatant, event: events.Fell) -> None:
    if not unit.out:
        play.announce(event)
        play.remind(unit, "out")
        _take_out(play, unit, event.reason or event.fate.capitalize() or DEFEATED)


def leave(play: Play, unit: Combatant, fate: str, flees: bool = False) -> None:
    play.announce(events.Withdrew(unit.id, flees))
    unit.got_away = True
    _take_out(play, unit, fate)


def _take_out(play: Play, unit: Combatant, fate: str) -> None:
    unit.fate = fate
    if not unit.is_hero:
        unit.conditions = ()
    play.extension.on_out(play, unit)
    conditions.release(play, unit)


def bring_back(play: Play, unit: Combatant) -> None:
    unit.fate, unit.got_away = "", False
    play.announce(events.Returned(unit.id))


def refill(play: Play, unit: Combatant, moment: str) -> None:
    """What comes back, or counts down, at each `turn`, `turn end` or `round`."""
    for name, counter in play.setup.refilled.get(moment, {}).items():
        if name not in unit.now:
            continue
        before, top = unit.now[name], unit.full.get(name)
        if counter.refill_by:
            scope = scope_with(play, unit, parse(counter.refill_by).uses)
            by, steps = play.game.rolled(counter.refill_by, scope, play.roller, play.explains)
            if by and within_limits(play, unit, name, before + by) != before:
                change(play, unit, name, by, steps)
        elif top is None:
            restore(play, unit, name)
        elif before < top:
            had, unit.now[name] = conditions_of(play, unit) if play.explains else (), top
            if counter.is_always_shown:
                working = _top_explained(play, unit, counter) or [f"{counter.label} is back to {top}"]
                _tell(play, unit, name, before, working)
            if play.explains or counter.takes_out or name == play.setup.main_health:
                _follow_change(play, unit, name, before, had)
    for index, action in enumerate(play.actions(unit)) if unit.used else ():
        if action.refill == moment and unit.used.pop(str(index), 0):
            play.emit(events.Refilled(unit.id, action.name))

"""What heroes bring to a fight, and what they take from it to the next."""

from collections.abc import Sequence
from dataclasses import field
from typing import Annotated, Any

from foefolio.engine.fields import MAX_INTEGER, integer
from foefolio.engine.fights import counters, joining
from foefolio.engine.fights.actions import short_name
from foefolio.engine.fights.plans import Plan
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import MAX_CONDITIONS, Combatant, Condition
from foefolio.engine.frozen import frozen

_Count = Annotated[int, integer(-MAX_INTEGER)]


@frozen
class Health:
    current: _Count
    maximum: int
    temporary: int = 0


@frozen
class Carried:
    """One hero of a roster. One who is only a name has the numbers that the GM typed, and starts unhurt."""

    name: Annotated[str, short_name] = ""
    scores: Annotated[dict[str, int], joining.SCORES] = field(default_factory=dict)
    traits: Annotated[dict[str, str], joining.TRAITS] = field(default_factory=dict)
    health: Health | None = None
    creature: str = ""
    """The route of the hero's sheet. The fields below are for one who has that."""
    now: dict[str, _Count] = field(default_factory=dict)
    """The counters that are kept, and that are not at their tops."""
    used: dict[str, int] = field(default_factory=dict)
    """By the name of the action, since the sheet may change between fights."""
    conditions: tuple[str, ...] = ()
    fate: str = ""


def enter_heroes(play: Play, plan: Plan[Any], roster: Sequence[Carried]) -> None:
    """Heroes who have sheets are found in the roster by their routes, and the others by their places."""
    for route in plan.heroes:
        bring(
            play,
            joining.enter_hero(play, creature=route),
            next((e for e in roster if e.creature == route), Carried()),
        )
    names = [each for each in roster if not each.creature]
    for index in range(0 if plan.heroes else plan.party["heroes"]):
        known = names[index] if index < len(names) else Carried()
        hero = joining.enter_hero(play, known.name)
        joining.describe_hero(
            play, hero, known.scores, known.traits, known.health.maximum if known.health else None
        )
        if known.health:
            set_health(play, hero, known.health)


def bring(play: Play, hero: Combatant, known: Carried) -> None:
    """What the hero's sheet or game no longer has is passed over."""
    for name in (name for name in known.now if name in hero.now and play.setup.counters[name].is_kept):
        hero.now[name] = counters.within_limits(play, hero, name, known.now[name])
    limited = ((at, each.name) for at, each in enumerate(play.actions(hero)) if each.uses is not None)
    hero.used = {str(at): known.used[name] for at, name in limited if known.used.get(name)}
    hero.conditions, hero.fate = tuple(map(Condition, known.conditions[:MAX_CONDITIONS])), known.fate


def set_health(play: Play, hero: Combatant, health: Health) -> None:
    for name in hero.now.keys() & set(play.setup.health):
        if name == play.setup.main_health:
            hero.now[name] = counters.within_limits(play, hero, name, health.current)
        elif name not in hero.full:
            hero.now[name] = health.temporary


def _is_full(play: Play, hero: Combatant, counter: str) -> bool:
    """Such a counter starts full again, even if the sheet has since raised its top."""
    return hero.now[counter] == hero.full.get(counter) and not play.setup.counters[counter].most


def carried(play: Play, hero: Combatant) -> Carried:
    if not hero.creature:
        scores = {**hero.scores}
        most = scores.pop(play.setup.main_health, 0)
        return Carried(hero.name, scores, hero.traits, Health(most, most) if most else None)
    rules, actions = play.setup.counters, play.actions(hero)
    used = (
        (actions[int(at)], count) for at, count in hero.used.items() if at in map(str, range(len(actions)))
    )
    tied = [name for name, rule in play.setup.conditions.items() if rule.source]
    return Carried(
        hero.name,
        creature=hero.creature,
        now={
            n: v
            for n, v in hero.now.items()
            if n in rules and rules[n].is_kept and not _is_full(play, hero, n)
        },
        used={action.name: count for action, count in used if not (action.refill or action.recharge)},
        conditions=tuple(
            each.name
            for each in hero.conditions
            if not (each.duration or each.rounds or (each.source and each.name in tied))
        ),
        fate="" if hero.got_away else hero.fate,
    )

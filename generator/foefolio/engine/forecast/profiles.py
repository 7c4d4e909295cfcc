"""All that the tactics know of each kind of creature. It is worked out once, from the fight's start alone."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import counters, damage
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.setup import DamageStep
from foefolio.engine.fights.state import SIDES, Combatant
from foefolio.engine.forecast.options import Effect, Option, options_of, refills
from foefolio.engine.forecast.table import ActionReader
from foefolio.engine.forecast.trials import TRIALS, tried
from foefolio.engine.frozen import frozen

UNKNOWN_HEALTH = 100
"""What a hero who is only a name is taken to have, for weighing one action against another."""


@frozen(eq=False)
class Profile:
    number: int
    unit: Combatant
    """One of its kind, unhurt."""
    options: Sequence[Option]
    danger: int
    """The most harm that it does in a round, on its turn and off it, summed over the trials."""
    floor: int
    """The least health that it can have."""
    health: int
    """All that it has to lose."""
    guards: Sequence[DamageStep]
    """Those that it can pay for when it is attacked."""
    stopped_by: Sequence[str]
    """The labels of the steps of damage that make any of its actions harmless to someone."""
    _found: dict[object, list[Option]] = field(default_factory=dict, init=False)

    def at(self, when: str) -> list[Option]:
        """Its options for one moment."""
        if when not in self._found:
            self._found[when] = [each for each in self.options if each.usage.when == when]
        return self._found[when]

    def on_turn(self, room: frozenset[int]) -> list[Option]:
        """Those that are open to a turn which has these places left."""
        if room not in self._found:
            own = (each for each in self.options if each.usage.when in ("turn", "besides"))
            self._found[room] = [each for each in own if not each.places or not room.isdisjoint(each.places)]
        return self._found[room]


class Profiles:
    def __init__(self, start: Play, area: int) -> None:
        self.area, self.read = area, ActionReader(start.extension)
        self._spared: dict[Hashable, int] = {}
        self.rested = rested = _rested(start)
        self.has_heroes = any(hero.creature for hero in rested.state.heroes)
        self.fallen = [hero.id for hero in start.state.heroes if has_fallen(start, hero)]
        """Before the forecast begins."""
        kinds: dict[Hashable, Combatant] = {}
        for unit in filter(self.takes_part, rested.state.standing()):
            kinds.setdefault(_kind(rested, unit), unit)
        if all(unit.is_hero for unit in kinds.values()):
            raise EngineError("There is nobody for the heroes to defeat: no foe in the fight has any health.")
        self._kinds, self._learned = kinds, list[Profile]()

    def learn(self) -> int:
        """Makes the trials of one more kind, and gives how many kinds are left."""
        if len(self._learned) < len(self._kinds):
            self._learned.append(self._profile(len(self._learned), dict(enumerate(self._kinds.values()))))
        return len(self._kinds) - len(self._learned)

    @cached_property
    def all(self) -> list[Profile]:
        while self.learn():
            pass
        return self._learned

    @cached_property
    def unharmed(self) -> list[Combatant]:
        """One of each kind that the other side cannot harm."""
        effects = (item for each in self.all for option in each.options for item in option.effects.items())
        harmed = {number for number, effect in effects if any(effect.harm)}
        return [each.unit for each in self.all if each.number not in harmed]

    @cached_property
    def harmless(self) -> list[str]:
        harmed = {each.unit.side for each in self.all if each.unit not in self.unharmed}
        return [side for side in SIDES if harmed <= {side}]

    @cached_property
    def savings(self) -> dict[tuple[str, str], tuple[list[Option], int]]:
        """By a profile's number, or none, and a counter: the options worth it, and what others leave."""
        return _savings(self)

    def takes_part(self, unit: Combatant) -> bool:
        if unit.is_hero:
            return bool(unit.creature) or not self.has_heroes
        return counters.has_health(self.rested, unit) and not self.rested.sheet(unit).is_scenery

    def of_each(self, play: Play) -> dict[str, Profile]:
        """By id, for those who take part."""
        by_kind = dict(zip(self._kinds, self.all, strict=True))
        found = (
            (unit.id, by_kind.get(_kind(play, unit)))
            for unit in play.state.everyone()
            if self.takes_part(unit)
        )
        return {id: profile for id, profile in found if profile}

    def _profile(self, number: int, units: Mapping[int, Combatant]) -> Profile:
        play, unit = self.rested, units[number]
        enemies = {at: each for at, each in units.items() if each.side != unit.side}
        own = options_of(play, unit) if unit.creature else ()
        options = [tried(play, self.read, unit, each, enemies) for each in own]
        stops = [*dict.fromkeys(label for each in options for label in each.stopped_by)]
        options = _by_points(play, [each for each in options if each.is_of_use])
        # Of two that do as well, the cheaper is taken.
        options.sort(key=lambda option: sum(option.costs.values()))
        floor = (
            counters.least_of(play, unit, play.setup.last_health) if play.setup.last_health in unit.now else 0
        )
        health = sum(unit.now.get(name, 0) for name in play.setup.health) - floor
        harms = [(each.usage.when, self._in_a_round(unit, each)) for each in options if each.effects]
        danger = sum(max(harm for own, harm in harms if own == when) for when in dict(harms))
        guards = [step for step in play.setup.bought if unit.creature and damage.can_buy(play, unit, step)]
        return Profile(
            number, unit, options, max(danger, TRIALS), floor, health or UNKNOWN_HEALTH, guards, stops
        )

    def spared(self, profile: Profile, step: DamageStep, effect: Effect) -> int:
        """What paying once stops of a hit that lands, as if summed over the trials."""
        if (key := (profile.number, step.label, effect.harm)) not in self._spared:
            play = replace(self.rested, roller=Roller(seed=0))
            each = [damage.spared(play, profile.unit, step, harm) for harm in effect.harm if harm]
            self._spared[key] = TRIALS * sum(each) // max(len(each), 1)
        return self._spared[key]

    def reach(self, option: Option) -> int:
        return self.area if option.usage.is_area else option.usage.targets

    def _in_a_round(self, unit: Combatant, option: Option) -> int:
        play = self.rested
        enemies = [each for each in play.state.standing() if each.side != unit.side]
        aims = play.extension.aims(play, unit, option.index or 0, enemies, self.reach(option), False)
        paid = (
            unit.full.get(name, 0) // cost
            for name, cost in option.costs.items()
            if cost and refills(play, name)
        )
        times = 1 if option.places else max(min(paid, default=1), 1)
        return _harm(option) * (1 if option.makes else len(aims)) * times * max(unit.turns, 1)


def has_fallen(play: Play, hero: Combatant) -> bool:
    return hero.now.get(play.setup.last_health, 1) <= 0 or bool(hero.fate and not hero.got_away)


def _kind(play: Play, unit: Combatant) -> Hashable:
    sheet = play.sheet(unit)
    return sheet.route, repr(sheet.values), unit.situations


def _rested(start: Play) -> Play:
    """With nobody hurt, hindered or acting, so that what is learned holds for all of the fight."""
    play = start.copy()
    state, play.explains = play.state, False
    state.prompts, state.passed, state.acting, state.last = (), {}, "", ""
    for actor in (*state.everyone(), *state.groups):
        actor.turns_taken = 0
    for unit in state.everyone():
        unit.conditions, unit.used, unit.fate = (), {}, "" if unit.is_hero else unit.fate
        unit.now |= {name: unit.full.get(name, 0) for name in play.setup.health if name in unit.now}
    # A defence that is paid for runs out, so it does not make an attack useless.
    paying = {*(step.spend for step in play.setup.steps), *(each.spend for each in play.setup.overturns)}
    for holder in (state.gm, *state.everyone()):
        holder.now |= {name: 0 for name in holder.now if name in paying}
    return play


def _harm(option: Option) -> int:
    return sum(each.total for each in option.effects.values()) // len(option.effects)


def _by_points(play: Play, options: list[Option]) -> list[Option]:
    """Where one counter that refills pays for all that a creature does on its turn, only that limits it."""
    useful = [each for each in options if each.places and each.effects]
    shared = (
        name
        for name in play.setup.counters
        if refills(play, name) and all(each.costs.get(name) for each in useful)
    )
    if play.setup.each_turn or not useful or not (points := next(shared, "")):
        return options
    return [replace(each, places=()) if each.costs.get(points) else each for each in options]


def _savings(profiles: Profiles) -> dict[tuple[str, str], tuple[list[Option], int]]:
    """A counter is saved for the option that does most for each point of it, and those that come close."""
    play, rates = profiles.rested, dict[tuple[str, str], list[tuple[int, int, Option]]]()
    for profile in profiles.all:
        worth = {each: _harm(each) * profiles.reach(each) for each in profile.options if each.effects}
        for option, name, cost in ((each, *paid) for each in worth for paid in each.costs.items()):
            instead = (each for each in worth if option.places and {*each.places} >= {*option.places})
            gain = worth[option] - max((worth[e] for e in instead if not e.costs.get(name)), default=0)
            if cost and gain > 0 and not refills(play, name):
                holder = "" if play.setup.counters[name].shared else str(profile.number)
                rates.setdefault((holder, name), []).append((100 * gain // cost, cost, option))
    found = {}
    for key, own in rates.items():
        best, cost, _ = max(own, key=lambda each: each[0])
        found[key] = [option for rate, _, option in own if 3 * rate >= 2 * best], cost
    return found

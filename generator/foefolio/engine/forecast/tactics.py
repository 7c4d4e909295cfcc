"""Chooses what a creature does, and to whom."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress, count, islice
from operator import attrgetter

from foefolio.engine.fights import conditions, counters, hits, prompts, using
from foefolio.engine.fights.damage import can_buy
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import Combatant
from foefolio.engine.fights.usage import Aimed
from foefolio.engine.forecast.options import Option
from foefolio.engine.forecast.profiles import Profile, Profiles
from foefolio.engine.forecast.trials import TRIALS, granted
from foefolio.engine.frozen import frozen

BEST, FOCUS, SPREAD, RANDOM = TACTICS = "best", "focus", "spread", "random"
_WHOLE = 1_000
"""What taking a creature out is worth, for each point of its danger."""
_WORTH = attrgetter("worth")


class _Worths(dict[Option, int]):
    """What each attack is worth against one of a kind, with so much health `left` and these conditions."""

    def __init__(self, profile: Profile, left: int, is_several: bool, held: tuple[str, ...]) -> None:
        self._profile, self.left, self._held = profile, left, held
        # Several who are tracked as one lose their danger bit by bit.
        self._whole = profile.health if is_several else left

    def __missing__(self, option: Option) -> int:
        worth = 0
        if effect := option.effects.get(self._profile.number):
            taken = sum([harm if harm < self.left else self.left for harm in effect.harm])
            share = -(-_WHOLE * taken // (TRIALS * self._whole))
            more = sum([each for name, each in effect.conditions.items() if name not in self._held])
            worth = (share + more) * self._profile.danger
        self[option] = worth
        return worth


_worths_against = lru_cache(maxsize=1_000)(_Worths)


@frozen
class Choice:
    option: Option
    aims: Sequence[Aimed]
    worth: int


class Tactics:
    """An action is worth the share of a target's health that it takes, times that target's danger."""

    def __init__(
        self, play: Play, profiles: Profiles, by_side: Mapping[str, str], draw: Callable[[], float]
    ) -> None:
        self.play, self.profiles, self.by_side, self._draw = play, profiles, by_side, draw
        self.profile = profiles.of_each(play)
        self.heroes = [each for each in play.state.heroes if each.id in self.profile]
        self.foes = [each for each in play.state.foes if each.id in self.profile]
        self._has_idle = not all(self.profile[each.id].options for each in self.foes)
        self._health, self._last = play.setup.health, play.setup.last_health
        self._attacked = {id: draw() for id in self.profile}
        """How often each has been attacked. The fraction settles ties."""

    def is_up(self, unit: Combatant) -> bool:
        """A hero who has no more health to lose is down, whatever the rules do with them next."""
        return not unit.fate and (
            not unit.is_hero or unit.now.get(self._last, 1) > self.profile[unit.id].floor
        )

    def enemies_of(self, unit: Combatant) -> list[Combatant]:
        """Foes who can do nothing are left for last."""
        if unit.is_hero:
            foes = [each for each in self.foes if not each.fate]
            return (self._has_idle and [each for each in foes if self.profile[each.id].options]) or foes
        return [*filter(self.is_up, self.heroes)]

    def note(self, choice: Choice) -> None:
        for aim in choice.aims if choice.option.effects else ():
            self._attacked[aim.id] += 1

    def choose(
        self, unit: Combatant, options: Iterable[Option], enemies: Sequence[Combatant]
    ) -> Choice | None:
        if self.by_side[unit.side] == RANDOM:
            return self._at_random(unit, options, enemies)
        found: list[Choice] = []
        seen: list[_Worths] = []
        for option in options:
            if option.heals:
                choice = self._healing(unit, option)
            elif option.effects and (not option.costs or self.can_pay(unit, option)):
                seen = seen or [*map(self._seen, enemies)]
                choice = self._attack(unit, option, enemies, seen)
            else:
                continue
            if choice and choice.worth > 0:
                found.append(choice)
        for choice in sorted(found, key=_WORTH, reverse=True):
            if self._is_open(unit, choice.option):
                return choice
        return None

    def can_pay(self, unit: Combatant, option: Option, besides: Option | None = None) -> bool:
        """And still have what is being saved for something better."""
        for name, cost in option.costs.items():
            if not cost:
                continue
            holder = counters.holder_of(self.play, unit, name)
            spare = holder.now.get(name, 0) - cost - (besides.costs.get(name, 0) if besides else 0)
            if spare < 0:
                return False
            key = str(self.profile[unit.id].number) if holder.id else "", name
            worthy, kept = self.profiles.savings.get(key, ((), 0))
            if spare < kept and option not in worthy:
                return False
        return True

    def boost_for(self, unit: Combatant, attack: Option) -> Option | None:
        """The dearest thing that strengthens an attack and can be spared."""
        for option in reversed(self.profile[unit.id].at("before")):
            if self.can_pay(unit, option, attack) and self._is_open(unit, option):
                return option
        return None

    def defence(self, id: str, attack: Option) -> dict[str, object]:
        """What a target pays to lessen a hit, unless that would do it more good if spent on an attack."""
        profile = self.profile[id]
        if not (profile.guards and (effect := attack.effects.get(profile.number))):
            return {}
        play, unit = self.play, self.play.state.anyone(id)
        for step in profile.guards:
            if not (counters.holder_of(play, unit, step.spend).now[step.spend] and can_buy(play, unit, step)):
                continue
            worth = _WHOLE * self.profiles.spared(profile, step, effect) * profile.danger // self._left(unit)
            rivals = [each for each in profile.options if each.effects and each.costs.get(step.spend)]
            instead = rivals and self.choose(unit, rivals, self.enemies_of(unit))
            if worth // TRIALS > (instead.worth if instead else 0):
                return {"spend": {step.spend: 1}}
        return {}

    def _is_open(self, unit: Combatant, option: Option) -> bool:
        play = self.play
        if option.index is None:
            return prompts.concerns(play, play.setup.prompts[option.action["rule"]], unit)
        actions = play.actions(unit)
        return not (
            using.objection(play, unit, option.index, option.usage.costs)
            or conditions.bar_on(play, unit, actions[option.index])
            or (option.makes and any(using.uses_left(unit, actions[at], at) == 0 for at in option.makes))
        )

    def _left(self, unit: Combatant) -> int:
        left = -self.profile[unit.id].floor
        for name in self._health:
            left += unit.now.get(name, 0)
        return left if left > 0 else self.profile[unit.id].health

    def _seen(self, unit: Combatant) -> _Worths:
        held = tuple([each.name for each in unit.conditions]) if unit.conditions else ()
        return _worths_against(self.profile[unit.id], self._left(unit), unit.size > 0, held)

    def _attack(
        self, unit: Combatant, option: Option, targets: Sequence[Combatant], seen: Sequence[_Worths]
    ) -> Choice | None:
        worths, tactic = [each[option] for each in seen], self.by_side[unit.side]
        if not (places := [*compress(count(), worths)]):
            return None
        if tactic == BEST:
            places.sort(key=worths.__getitem__, reverse=True)
        else:
            places.sort(key=lambda at: seen[at].left if tactic == FOCUS else self._attacked[targets[at].id])
        aims = self._aims(unit, option, [targets[at] for at in places])
        worth, total = {targets[at].id: worths[at] for at in places}, 0
        for aim in aims:
            total += worth[aim.id] * aim.times
        return Choice(option, aims, _per_point(option, worth[aims[0].id] if option.makes else total))

    def _aims(self, unit: Combatant, option: Option, ranked: Sequence[Combatant]) -> Sequence[Aimed]:
        most = len(option.makes) if option.makes and not option.usage.is_area else self.profiles.reach(option)
        is_focused = self.by_side[unit.side] == FOCUS
        return self.play.extension.aims(self.play, unit, option.index or 0, ranked, most, is_focused)

    def _healing(self, unit: Combatant, option: Option) -> Choice | None:
        """For those who need all of it, or have lost half. It is worth half of as much harm, unless at 0."""
        play, helps, main, ranked = self.play, option.usage.helps, self.play.setup.main_health, []
        allies = (
            [unit] if helps == "self" or not option.is_aimed else self.heroes if unit.is_hero else self.foes
        )
        for ally in allies:
            now = ally.now.get(main, 1)
            lost = ally.full.get(main, 0) - now
            if (lost < now and TRIALS * lost < option.heals) or (ally is unit and helps == "others"):
                continue
            share = _WHOLE * min(option.heals, TRIALS * lost) // (2 * TRIALS * (lost + now) or 1)
            ranked.append(((share + _WHOLE * (now <= 0)) * self.profile[ally.id].danger, ally))
        if not ranked:
            return None
        able = (
            (worth, ally)
            for worth, ally in sorted(ranked, key=lambda each: -each[0])
            if not hits.healing_objection(play, ally, main)
            and (not option.usage.grants or granted(play, option, ally))
        )
        if not (chosen := [*islice(able, self.profiles.reach(option))]):
            return None
        aims = [Aimed(ally.id) for _, ally in chosen] * option.is_aimed
        return Choice(option, aims, _per_point(option, sum(worth for worth, _ in chosen)))

    def _at_random(
        self, unit: Combatant, options: Iterable[Option], enemies: Sequence[Combatant]
    ) -> Choice | None:
        """Of those that do anything."""
        for option in sorted(options, key=lambda _: self._draw()):
            able = [each for each in enemies if self.profile[each.id].number in option.effects]
            if (able or option.heals) and self._is_open(unit, option):
                if able:
                    return Choice(
                        option, self._aims(unit, option, sorted(able, key=lambda _: self._draw())), 1
                    )
                if choice := self._healing(unit, option):
                    return choice
        return None


def _per_point(option: Option, worth: int) -> int:
    """Where only its cost limits how often it is used, what counts is what each point buys."""
    if option.places or option.usage.when == "besides":
        return worth
    return -(-worth // max(max(option.costs.values(), default=1), 1))

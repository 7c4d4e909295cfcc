"""Answers a game's `forecast`, `forecast_fight` and `forecast_trials`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import FLAG, Optional, integer, list_of, mapping, one_of
from foefolio.engine.fights import counters
from foefolio.engine.fights.game import key_of
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import plain
from foefolio.engine.fights.requests import Tracker
from foefolio.engine.fights.state import SIDES
from foefolio.engine.forecast import assumptions
from foefolio.engine.forecast.playing import LOST, UNFINISHED, WON, Fight, LoggedFight
from foefolio.engine.forecast.profiles import Profiles
from foefolio.engine.forecast.report import report_of
from foefolio.engine.forecast.tactics import BEST, TACTICS
from foefolio.engine.forecast.tallies import MAX_FIGHTS, Tally, read_tally, tally_of
from foefolio.engine.frozen import frozen
from foefolio.engine.operation import MAX_SEED, Answer
from foefolio.engine.text import counted, listed

USUAL_AREA = 2
USUAL_FIGHTS = 100
_RETHROWS = 20
_MOST_KEPT = 4
_SEED = Optional(integer(0, MAX_SEED), 0)
_AREA = Optional(integer(1, assumptions.MAX_AREA), USUAL_AREA)
_TACTICS = Optional(mapping(SIDES, one_of(TACTICS)), {})
_TALLY = Optional(read_tally)
_TALLIES = list_of(read_tally, most=1_000)
_ENDS = {
    WON: "The party wins in round {}",
    LOST: "The party loses in round {}",
    UNFINISHED: "It is not over after round {}",
}


@frozen
class _Setting:
    """A fight that is ready to be played many times."""

    start: Play
    again: Callable[[Roller], Play] | None
    """Starts it afresh, where that throws dice."""
    profiles: Profiles

    @cached_property
    def not_played(self) -> list[str]:
        return assumptions.not_played(self.profiles)

    def fight(self, kind: type[Fight], tactics: Mapping[str, str], seed: int, number: int) -> Fight:
        luck = Random(seed * MAX_FIGHTS + number)
        play = self.again(Roller(seed=int(luck.random() * MAX_SEED))) if self.again else self.start.copy()
        play.explains = kind is LoggedFight
        return kind(play, self.profiles, tactics, luck)


class Forecaster:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._kept: dict[object, _Setting] = {}
        """A forecast comes in many small requests, so its trials are kept for the next."""

    def forecast(
        self,
        seed: object,
        tactics: object,
        fights: object,
        first: object,
        tally: object,
        before: object,
        sample: object,
        **fight: object,
    ) -> Answer:
        earlier = _TALLIES(tally if isinstance(tally, list) else [tally] * (tally is not None), "tally")
        total, count = sum(earlier, Tally()), Optional(integer(0, MAX_SEED), USUAL_FIGHTS)(fights, "fights")
        begin = Optional(integer(), total.fights)(first, "first")
        if (most := max(begin, total.fights) + count) > MAX_FIGHTS:
            raise EngineError(f"A forecast plays {MAX_FIGHTS:,} fights at most, not {most:,}.")
        by_side, dice, setting = _by_side(tactics), _SEED(seed, "seed"), self._setting(**fight)
        profiles = setting.profiles
        for number in range(begin + 1, begin + count + 1):
            played = setting.fight(Fight, by_side, dice, number)
            own = tally_of(played, played.finish(), number)
            total += own if profiles.has_heroes else Tally(1, dealt=own.dealt)
        report = report_of(profiles, total, _TALLY(before, "before")) | {
            "assumptions": [
                *assumptions.assumptions(
                    profiles, by_side, FLAG(sample, "sample"), bool(setting.start.state.acting)
                )
            ],
            "not_played": setting.not_played,
            "settings": plain(assumptions.settings(by_side, profiles.area)),
        }
        lines = [report["sentence"], report["margin_text"], report["moved"]]
        return {"tally": plain(total), "report": report, "steps": [*filter(None, lines)]}

    def forecast_fight(self, seed: object, tactics: object, number: object, **fight: object) -> Answer:
        at, by_side = integer(1, MAX_FIGHTS)(number, "number"), _by_side(tactics)
        played = self._setting(**fight).fight(LoggedFight, by_side, _SEED(seed, "seed"), at)
        assert isinstance(played, LoggedFight)
        start, outcome, state = plain(played.play.state), played.finish(), played.play.state
        fallen = [hero.name for hero in state.heroes if hero.id in played.fell]
        title = f"Fight {at:,}: {_ENDS[outcome].format(state.round)}." + f" {listed(fallen)} fell." * bool(
            fallen
        )
        return {
            "title": title,
            "outcome": outcome,
            "log": [vars(entry) for entry in played.log],
            "start": start,
            "actions": played.actions,
            "state": plain(state),
            "steps": [title],
        }

    def forecast_trials(self, seed: object, tactics: object, **fight: object) -> Answer:
        """A piece of what a first `forecast` has to do before any fight, so that no request takes long."""
        left = self._setting(**fight).profiles.learn()
        return {"left": left, "steps": [f"{counted(left, 'kind')} of creature left to try"]}

    def _setting(self, area: object, **fight: Any) -> _Setting:
        key = key_of((area, fight))
        setting = self._kept.pop(key, None) or _set_up(self._tracker, fight, _AREA(area, "area"))
        self._kept = dict([*self._kept.items(), (key, setting)][-_MOST_KEPT:])
        return setting


def _by_side(tactics: object) -> dict[str, str]:
    return dict.fromkeys(SIDES, BEST) | dict(_TACTICS(tactics, "tactics"))


def _set_up(tracker: Tracker, fight: Mapping[str, Any], area: int) -> _Setting:
    if fight["plan"] is not None:
        _check_party(tracker, fight["cast"])

    def begin(roller: Roller, has_mean_counts: bool = False) -> Play:
        play = tracker.play(**fight, roller=roller, has_mean_counts=has_mean_counts)
        # Heroes who are only names cannot strike back, so they must not fall either.
        for hero in (hero for hero in play.state.heroes if not hero.creature):
            hero.now, hero.full = (
                {n: v for n, v in own.items() if n not in play.setup.health} for own in (hero.now, hero.full)
            )
        return play

    def again(roller: Roller) -> Play:
        """Dice that bring no creatures are thrown again."""
        for _ in range(_RETHROWS):
            with suppress(EngineError):
                return begin(roller)
        return begin(roller, has_mean_counts=True)

    start = begin(roller := Roller(seed=0), has_mean_counts=True)
    _check(start)
    profiles = Profiles(start, area)
    again(roller)
    return _Setting(start, again if roller.faces else None, profiles)


def _check_party(tracker: Tracker, cast: object) -> None:
    """A sheet has only the fields that its own game's fight uses."""
    known = tracker.game.setup.fields
    for each in cast if isinstance(cast, list) else ():
        if isinstance(each, Mapping) and each.get("is_hero"):
            with suppress(EngineError):
                [sheet] = tracker.read_cast([each]).by_route.values()
                if "values" not in each or sheet.values.keys() <= known.keys():
                    continue
            raise EngineError(
                f"{str(each.get('name'))[:80]} is a hero of another game. Pick a party of this one."
            )


def _check(start: Play) -> None:
    state = start.state
    if state.ended:
        raise EngineError("The fight has ended, so there is nothing to forecast.")
    if all(foe.out for foe in state.foes):
        raise EngineError("No foe is left in the fight, so there is nothing to forecast.")
    for hero in (hero for hero in state.heroes if hero.creature and not counters.has_health(start, hero)):
        raise EngineError(
            f"{hero.name} has no {start.setup.label_of(start.setup.main_health)}, which a forecast needs."
        )

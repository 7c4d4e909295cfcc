"""Fights summed up in whole numbers, which add up in any order and do not grow with the count of fights."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import integer
from foefolio.engine.fights.records import keyed, reader_of
from foefolio.engine.forecast.playing import LOST, UNFINISHED, WON, Fight
from foefolio.engine.frozen import frozen
from foefolio.engine.operation import MAX_SEED

MAX_FIGHTS = 100_000
HEALTH_BANDS = 5
_Counts = Annotated[dict[str, int], keyed(integer(0, MAX_SEED))]


@frozen
class Tally:
    fights: int = 0
    outcomes: _Counts = field(default_factory=dict)
    rounds: _Counts = field(default_factory=dict)
    """Of the fights that ended, by the round."""
    fell: _Counts = field(default_factory=dict)
    """By the hero's id."""
    health: _Counts = field(default_factory=dict)
    """By the fifth of the party's health that is left, from 1, or 0 for none."""
    dealt: _Counts = field(default_factory=dict)
    """The sums of harm, by the number of the profile."""
    firsts: _Counts = field(default_factory=dict)
    """The number of the first fight with each outcome and round."""
    worst: tuple[int, ...] = ()
    """How bad the worst fight was, and last how many fights there could be after it."""

    def __add__(self, other: Tally) -> Tally:
        firsts = {key: min(at, other.firsts.get(key, at)) for key, at in (other.firsts | self.firsts).items()}
        return Tally(
            self.fights + other.fights,
            _sum(self.outcomes, other.outcomes),
            _sum(self.rounds, other.rounds),
            _sum(self.fell, other.fell),
            _sum(self.health, other.health),
            _sum(self.dealt, other.dealt),
            firsts,
            max(self.worst, other.worst),
        )

    def count(self, outcome: str) -> int:
        return self.outcomes.get(outcome, 0)

    @property
    def usual_round(self) -> int:
        return min(map(int, self.rounds), key=lambda at: (-self.rounds[str(at)], at), default=0)

    def examples(self) -> tuple[int, int]:
        """The numbers of a fight that had the usual outcome in or near the usual round, and of the worst."""
        usual = max((WON, LOST, UNFINISHED), key=self.count)
        ends = ((key.partition(" "), at) for key, at in self.firsts.items())
        near = ((end[0] != usual, abs(int(end[2]) - self.usual_round), at) for end, at in ends)
        return min(near, default=(0, 0, 0))[-1], MAX_FIGHTS - (self.worst or [MAX_FIGHTS])[-1]


def read_tally(value: object, path: str) -> Tally:
    tally: Tally = reader_of(Tally)(value, path)
    rounds = (*tally.rounds, *(key.partition(" ")[2] for key in tally.firsts))
    is_sound = sum(tally.outcomes.values()) in (0, tally.fights) and tally.fights <= MAX_FIGHTS
    if not (is_sound and all(re.fullmatch("[1-9][0-9]{0,6}", each) for each in rounds)):
        raise EngineError(f"`{path}` is not a tally that a forecast gave.")
    return tally


def _sum(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    return dict(Counter(one) + Counter(other))


def tally_of(fight: Fight, outcome: str, number: int) -> Tally:
    setup, heroes, round = fight.play.setup, fight.tactics.heroes, fight.play.state.round
    left = sum(
        max(h.now[n], 0) for h in heroes for n in setup.health if n in h.full and (h.got_away or not h.out)
    )
    full = max(sum(hero.full.get(name, 0) for hero in heroes for name in setup.health), 1)
    dealt = {str(at): harm for at, harm in fight.dealt.items()}
    return Tally(
        1,
        {outcome: 1},
        {} if outcome == UNFINISHED else {str(round): 1},
        {hero.id: 1 for hero in heroes if hero.id in fight.fell},
        {str(min(-(-HEALTH_BANDS * left // full), HEALTH_BANDS)): 1},
        dealt,
        {f"{outcome} {round}": number},
        (
            int(outcome == LOST),
            len(fight.fell),
            max(1000 - 1000 * left // full, 0),
            max(1000 - round, 0) * (outcome == LOST),
            MAX_FIGHTS - number,
        ),
    )

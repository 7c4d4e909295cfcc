"""Exact odds of an expression, within a work limit that is checked before any counting starts."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress
from math import gcd, log10
from operator import mul

from foefolio.engine import counting
from foefolio.engine.errors import DiceLimitError
from foefolio.engine.expression import Amount, Comparison, Dice, bounds, flatten

MAX_TOTALS = 20_000
# Well under Python's 4,300-digit limit on printing an integer, even when two expressions are compared.
MAX_DIGITS = 400
MAX_WORK = 3_000_000


@dataclass(frozen=True)
class Distribution:
    """The possible totals in rising order, and the number of ways to roll each."""

    totals: tuple[int, ...]
    ways: tuple[int, ...]

    @cached_property
    def _ways_before(self) -> list[int]:
        return [0, *accumulate(self.ways)]

    @property
    def rolls(self) -> int:
        """The number of equally likely rolls."""
        return self._ways_before[-1]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.totals, self.ways)), self.rolls)

    @property
    def outcomes(self) -> dict[int, Fraction]:
        """The chance of each possible total."""
        rolls = self.rolls
        return {total: Fraction(ways, rolls) for total, ways in zip(self.totals, self.ways, strict=True)}

    def between(self, low: int, high: int) -> Fraction:
        """The chance of a total from `low` to `high`, both included."""
        return Fraction(max(0, self._ways_below(high + 1) - self._ways_below(low)), self.rolls)

    def exactly(self, total: int) -> Fraction:
        return self.between(total, total)

    def at_least(self, total: int) -> Fraction:
        return self.between(total, self.totals[-1])

    def at_most(self, total: int) -> Fraction:
        return self.between(self.totals[0], total)

    def versus(self, other: Distribution) -> tuple[Fraction, Fraction, Fraction]:
        """The chances that this roll is lower than, equal to and higher than the other."""
        higher = not_lower = 0
        for total, ways in zip(self.totals, self.ways, strict=True):
            higher += ways * other._ways_below(total)
            not_lower += ways * other._ways_before[bisect_right(other.totals, total)]
        rolls = self.rolls * other.rolls
        return 1 - Fraction(not_lower, rolls), Fraction(not_lower - higher, rolls), Fraction(higher, rolls)

    def _ways_below(self, total: int) -> int:
        return self._ways_before[bisect_left(self.totals, total)]


@dataclass(frozen=True)
class _Group:
    """A group of dice whose totals lie `stride` apart."""

    dice: Dice
    stride: int
    subtracted: bool

    @property
    def plain(self) -> bool:
        return self.dice.keep == self.dice.count

    @property
    def span(self) -> int:
        return self.stride * self.dice.keep * (self.dice.sides - 1)

    def ways(self) -> list[int]:
        if self.plain:
            return counting.plain_ways(self.dice.count, self.dice.sides)
        ways = counting.highest_ways(self.dice.count, self.dice.sides, self.dice.keep)
        # Keeping the lowest mirrors the odds, and so does subtracting.
        return ways if self.dice.lowest == self.subtracted else ways[::-1]


def distribution(amount: Amount) -> Distribution:
    """Count the ways to roll each total, or raise `DiceLimitError` at once if that is too much work."""
    step, groups = _plan(amount)
    ways = [1]
    for index, group in enumerate(groups):
        if index == 0:
            ways = [0] * (group.span + 1)
            ways[:: group.stride] = group.ways()
        elif group.plain:
            for _ in range(group.dice.count):
                ways = counting.add_die(ways, group.dice.sides, group.stride)
        else:
            ways = counting.add_ways(ways, group.ways(), group.stride)
    low, high = bounds(amount)
    return Distribution(tuple(compress(range(low, high + 1, step), ways)), tuple(filter(None, ways)))


def distributions(first: Amount, second: Amount) -> tuple[Distribution, Distribution]:
    """Both distributions, refusing the second before spending time on the first."""
    _plan(second)
    return distribution(first), distribution(second)


def chance_that(comparison: Comparison, left: Distribution, right: Distribution) -> Fraction:
    """The chance that a comparison holds, given the odds of its two sides."""
    cases = zip((-1, 0, 1), left.versus(right), strict=True)
    return sum((chance for order, chance in cases if comparison.holds(order, 0)), Fraction(0))


def _plan(amount: Amount) -> tuple[int, list[_Group]]:
    """The gap between totals, and the groups in the cheapest order to count them."""
    varying = [(multiplier, dice) for multiplier, dice in flatten(amount)[1] if multiplier and dice.sides > 1]
    step = gcd(*(multiplier for multiplier, _ in varying)) or 1
    groups = [_Group(dice, abs(multiplier) // step, multiplier < 0) for multiplier, dice in varying]
    groups.sort(key=lambda group: (group.plain, -group.dice.count))
    _check_limits(groups)
    return step, groups


def _check_limits(groups: list[_Group]) -> None:
    totals, digits, work = 1, 0.0, 0
    for index, group in enumerate(groups):
        dice = group.dice
        if not group.plain:
            work += 2 * dice.sides * dice.keep**2 + totals * dice.keep * dice.sides
        totals += group.span
        if group.plain and index > 0:
            work += totals * dice.count
        digits += dice.count * log10(dice.sides)
        for used, limit, unit in (
            (totals, MAX_TOTALS, "totals from lowest to highest"),
            (digits, MAX_DIGITS, "digits in a fraction"),
            (work, MAX_WORK, "steps of counting"),
        ):
            if used > limit:
                message = f"The limit for exact odds is {limit:,} {unit}. These dice can still be rolled."
                raise DiceLimitError(message, dice.position)

"""Exact odds of an expression, within a work limit that is checked before any counting starts."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress
from math import gcd, log10
from operator import mul
from typing import NamedTuple

from foefolio.engine.dice import counting, pools
from foefolio.engine.dice.expression import Amount, Choice, Comparison, Part, Quotient, bounds, flatten
from foefolio.engine.dice.groups import Dice
from foefolio.engine.errors import DiceLimitError

MAX_TOTALS = 20_000
# Well under Python's 4,300-digit limit on printing an integer, even when two expressions are compared.
MAX_DIGITS = 400
MAX_WORK = pools.MAX_WORK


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


class _Group(NamedTuple):
    """A part of a sum, whose totals lie `stride` apart."""

    part: Part
    stride: int
    subtracted: bool
    width: int
    """From the part's lowest total to its highest."""
    plain: Dice | None
    """The part, if it is dice that are simply added up."""

    def ways(self) -> list[int]:
        part = self.part
        if self.plain:
            return counting.plain_ways(self.plain.count, self.plain.sides)
        if isinstance(part, Dice) and part.uniform:
            ways = counting.highest_ways(part.count, part.sides, part.keep)
            # Keeping the lowest mirrors the odds, and so does subtracting.
            return ways if part.lowest == self.subtracted else ways[::-1]
        by_total = _part_ways(part)
        low, high = bounds(part)
        ways = [by_total.get(total, 0) for total in range(low, high + 1)]
        return ways[::-1] if self.subtracted else ways


class _Plan(NamedTuple):
    """The groups in the cheapest order to count them, and what that will take."""

    groups: list[_Group]
    totals: range
    digits: float
    work: int


def distribution(amount: Amount) -> Distribution:
    """Count the ways to roll each total, or raise `DiceLimitError` at once if that is too much work."""
    plan = _plan(amount)
    ways = [1]
    for index, group in enumerate(plan.groups):
        if index == 0:
            ways = [0] * (group.stride * group.width + 1)
            ways[:: group.stride] = group.ways()
        elif dice := group.plain:
            for _ in range(dice.count):
                ways = counting.add_die(ways, dice.sides, group.stride)
        else:
            ways = counting.add_ways(ways, group.ways(), group.stride)
    return Distribution(tuple(compress(plan.totals, ways)), tuple(filter(None, ways)))


def distributions(first: Amount, second: Amount) -> tuple[Distribution, Distribution]:
    """Both distributions, refusing the second before spending time on the first."""
    _plan(second)
    return distribution(first), distribution(second)


def chance_that(comparison: Comparison, left: Distribution, right: Distribution) -> Fraction:
    """The chance that a comparison holds, given the odds of its two sides."""
    cases = zip((-1, 0, 1), left.versus(right), strict=True)
    return sum((chance for order, chance in cases if comparison.holds(order, 0)), Fraction(0))


def hands(dice: Dice) -> dict[tuple[int, ...], int]:
    """The ways to keep each set of faces, in rising order, for rules that look at more than the total."""
    _check_limits(dice, digits=pools.digits(dice))
    _check_limits(dice, work=pools.hands_work(dice))
    return pools.hands(dice)


def _plan(amount: Amount) -> _Plan:
    """Raises `DiceLimitError` at the part that passes a limit."""
    lowest, parts = flatten(amount)
    varying, step = [], 0
    for multiplier, part in parts:
        low, high = bounds(part)
        lowest += multiplier * (low if multiplier > 0 else high)
        if multiplier and high > low:
            plain = part if isinstance(part, Dice) and part.uniform and part.keep == part.count else None
            varying.append((multiplier, part, high - low, plain))
            step = gcd(step, multiplier)
    groups = [
        _Group(part, abs(times) // step, times < 0, width, plain) for times, part, width, plain in varying
    ]
    groups.sort(
        key=lambda group: (bool(group.plain), -group.part.count if isinstance(group.part, Dice) else 0)
    )
    totals, digits, work = 1, 0.0, 0
    for index, group in enumerate(groups):
        before, totals = totals, totals + group.stride * group.width
        if dice := group.plain:
            digits += dice.count * log10(dice.sides)
            work += totals * dice.count if index > 0 else 0
        else:
            _check_limits(group.part, totals)
            own_digits, own_work = _cost(group.part)
            digits += own_digits
            work += own_work + before * (group.width + 1)
        _check_limits(group.part, totals, digits, work)
    step = step or 1
    return _Plan(groups, range(lowest, lowest + totals * step, step), digits, work)


def _cost(part: Part) -> tuple[float, int]:
    """The digits in the number of possible rolls, and the steps of counting."""
    if isinstance(part, Dice):
        if part.uniform:
            return part.count * log10(part.sides), 2 * part.sides * part.keep**2
        digits = pools.digits(part)
        _check_limits(part, digits=digits)
        return digits, pools.total_work(part)
    if isinstance(part, Quotient):
        plan = _plan(part.dividend)
        return plan.digits, plan.work + len(plan.totals)
    plans = [_plan(option) for option in part.options]
    spread = max(plan.totals[-1] for plan in plans) - min(plan.totals[0] for plan in plans)
    choosing = pools.choice_work([len(plan.totals) for plan in plans], spread + 1, part.keep)
    return sum(plan.digits for plan in plans), sum(plan.work for plan in plans) + choosing


def _part_ways(part: Part) -> pools.Ways:
    if isinstance(part, Dice):
        return pools.total_ways(part)
    if isinstance(part, Choice):
        options = [dict(zip(each.totals, each.ways, strict=True)) for each in map(distribution, part.options)]
        return pools.choice_ways(options, part.keep, part.lowest)
    dividend, divisor = distribution(part.dividend), flatten(part.divisor)[0]
    return pools.gathered(zip((total // divisor for total in dividend.totals), dividend.ways, strict=True))


def _check_limits(part: Part, totals: int = 0, digits: float = 0, work: int = 0) -> None:
    if totals > MAX_TOTALS:
        limit = f"{MAX_TOTALS:,} totals from lowest to highest"
    elif digits > MAX_DIGITS:
        limit = f"{MAX_DIGITS:,} digits in a fraction"
    elif work > MAX_WORK:
        limit = f"{MAX_WORK:,} steps of counting"
    else:
        return
    raise DiceLimitError(
        f"The limit for exact odds is {limit}. These dice can still be rolled.", part.position
    )

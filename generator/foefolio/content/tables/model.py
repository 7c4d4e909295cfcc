"""A random table, and how its rows share out the totals of its dice."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction

from foefolio.engine.dice.notation import parse_amount
from foefolio.engine.dice.odds import Distribution, distribution
from foefolio.engine.frozen import frozen
from foefolio.engine.tables.ranges import Range, as_thrown, range_of
from foefolio.engine.text import counted, percent

_MOST_RUNS_NAMED = 8


@frozen
class TableRow:
    roll: str
    """Its totals, as they are printed."""
    result: str
    chance: Fraction

    @property
    def percent(self) -> str:
        return percent(self.chance)


@frozen
class RandomTable:
    dice: str
    table: tuple[TableRow, ...]
    """The rows. An entry's export has this beside `rows`, which stays as it was written."""

    def __str__(self) -> str:
        return f"{self.dice} table, {counted(len(self.table), 'row')}"


Fault = tuple[int, str, str, str]
"""The row at fault, and a problem's code, cause and mend."""


def odds_of(dice: str) -> Distribution:
    """Raises `DiceError` for what a table cannot be rolled with."""
    return distribution(parse_amount(dice))


class Coverage:
    """Which row takes each total. Where two rows claim one, the first has it."""

    def __init__(self, dice: str, odds: Distribution, ranges: Sequence[Range]) -> None:
        self.dice, self.odds, self.ranges = dice, odds, ranges
        self.owners: list[int | None] = [None] * len(odds.totals)
        self.overlaps: dict[int, tuple[int, int]] = {}
        """For a row that claims what is taken, the earlier row and a total that both have."""
        self.unreachable: list[int] = []
        for row, each in enumerate(as_thrown(ranges, odds.totals[0], odds.totals[-1])):
            runs = [range(bisect_left(odds.totals, a), bisect_right(odds.totals, b)) for a, b in each.spans]
            if not any(runs):
                self.unreachable.append(row)
            for run in runs:
                self._claim(row, run)
        self.gaps = [total for total, owner in zip(odds.totals, self.owners, strict=True) if owner is None]

    def _claim(self, row: int, run: range) -> None:
        for at in run:
            if (owner := self.owners[at]) is None:
                self.owners[at] = row
            elif owner != row:
                self.overlaps.setdefault(row, (owner, self.odds.totals[at]))

    @property
    def is_exact(self) -> bool:
        return not (self.gaps or self.overlaps or self.unreachable)

    def chances(self) -> list[Fraction]:
        ways = [0] * len(self.ranges)
        for owner, count in zip(self.owners, self.odds.ways, strict=True):
            if owner is not None:
                ways[owner] += count
        return [Fraction(count, self.odds.rolls) for count in ways]

    def faults(self) -> Iterator[Fault]:
        if self.gaps:
            runs = range_of(self.gaps).spans
            missing = f"{Range(runs[:_MOST_RUNS_NAMED])}{', …' if len(runs) > _MOST_RUNS_NAMED else ''}"
            later = self.owners[self.owners.index(None) :]
            row = next((owner for owner in later if owner is not None), len(self.ranges) - 1)
            cause = f"The table has no row for {missing}, which {self.dice} can roll."
            yield row, "table-gap", cause, "Add a row, or widen the range of one beside it."
        for row, (earlier, total) in self.overlaps.items():
            cause = f"The rows {self.ranges[earlier]} and {self.ranges[row]} both take {range_of([total])}."
            yield row, "table-overlap", cause, "Narrow one of them, so that each total has one row."
        for row in self.unreachable:
            span = Range(((self.odds.totals[0], self.odds.totals[-1]),))
            cause = f"The row {self.ranges[row]} cannot come up: {self.dice} never rolls it, and runs {span}."
            yield row, "unreachable-row", cause, "Correct its range or the dice, or remove the row."

"""Odds in the form that a widget draws, since the browser's JavaScript does no game arithmetic."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from typing import Any

from foefolio.engine.dice.odds import Distribution
from foefolio.engine.text import decimal, number, percent

_RARE = Fraction(1, 1000)


def chance_fields(chance: Fraction) -> dict[str, Any]:
    return {"chance": str(chance), "percent": percent(chance), "probability": float(chance)}


def mean_fields(mean: Fraction, name: str = "mean") -> dict[str, Any]:
    return {name: str(mean), f"{name}_text": decimal(mean)}


def bars(chances: Sequence[Fraction], tallest: Fraction | None = None) -> list[dict[str, Any]]:
    """Each chance with a `height` from 0 to 1, where 1 is the likeliest unless `tallest` is given."""
    scale = tallest or max(chances) or 1
    return [{**chance_fields(chance), "height": float(chance / scale)} for chance in chances]


def charts(
    distributions: Sequence[Distribution], max_rows: int, long_tails: bool = False
) -> list[list[dict[str, Any]]]:
    """A chart for each distribution, all with the same rows and the same scale.

    With `long_tails`, as of dice that explode, the rarest totals at each end share a row.
    """
    totals = sorted({total for each in distributions for total in each.totals})
    ranges = (
        _with_tails(totals, distributions, max_rows)
        if long_tails and max_rows > 2
        else _ranges(totals, max_rows)
    )
    chances = [[each.between(low, high) for low, high in ranges] for each in distributions]
    tallest = max(map(max, chances))
    return [
        [
            {
                "label": number(low) if low == high else f"{number(low)} to {number(high)}",
                "low": low,
                "high": high,
                **bar,
                "at_least": chance_fields(each.at_least(low)),
                "at_most": chance_fields(each.at_most(high)),
            }
            for (low, high), bar in zip(ranges, bars(column, tallest), strict=True)
        ]
        for each, column in zip(distributions, chances, strict=True)
    ]


def _with_tails(
    totals: list[int], distributions: Sequence[Distribution], max_rows: int
) -> list[tuple[int, int]]:
    start = bisect_left(
        totals, True, key=lambda total: any(each.at_most(total) >= _RARE for each in distributions)
    )
    end = bisect_left(
        totals, True, key=lambda total: all(each.at_least(total) < _RARE for each in distributions)
    )
    below, above = ([(tail[0], tail[-1])] if tail else [] for tail in (totals[:start], totals[end:]))
    return [*below, *_ranges(totals[start:end], max_rows - len(below) - len(above)), *above]


def _ranges(totals: list[int], max_rows: int) -> list[tuple[int, int]]:
    """A row for each total if they fit, else ranges of one width."""
    if len(totals) <= max_rows:
        return [(total, total) for total in totals]
    first, last = totals[0], totals[-1]
    step = gcd(*(total - first for total in totals))
    width = ((last - first) // step // max_rows + 1) * step
    return [(low, min(low + width - step, last)) for low in range(first, last + 1, width)]

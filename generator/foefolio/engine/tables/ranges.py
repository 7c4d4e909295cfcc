"""The totals that a row takes, as people write them: `4`, `1-3`, `11+`, `2 or less`, `96–00`, `1, 3`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from foefolio.engine.errors import EngineError
from foefolio.engine.frozen import frozen
from foefolio.engine.text import number

MAX_RANGE_LENGTH = 60
NO_END = 10**18
"""The far end of `11+`, beyond any total."""

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒－", "-"))
_NUMBER = r"[-+]?\d{1,9}"
_CLOSED = re.compile(rf"({_NUMBER})(?: ?(?:-|to|\.\.\.?|…|~) ?({_NUMBER}))?")
_OR_MORE = r" ?\+| (?:or|and) (?:more|higher|above|over|up|greater)"
_OR_LESS = r" ?-| (?:or|and) (?:less|lower|below|under|fewer)"
_UPWARDS = re.compile(rf"({_NUMBER})(?:{_OR_MORE})|(?:>=|≥) ?({_NUMBER})|> ?(?P<beyond>{_NUMBER})")
_DOWNWARDS = re.compile(rf"({_NUMBER})(?:{_OR_LESS})|(?:<=|≤|up to) ?({_NUMBER})|< ?(?P<beyond>{_NUMBER})")
_BETWEEN_SPANS = re.compile(r"(?:, ?(?:or |and )?| or | and | ?& ?)(?=[-+]?\d)")
_DICE_WITH_A_ZERO = {(1, 10), (1, 100), (1, 1000)}


class RangeError(EngineError):
    """Text that is no range. `backwards` is set for one like `6-4`."""

    def __init__(self, message: str, backwards: bool = False) -> None:
        super().__init__(message)
        self.backwards = backwards


@frozen
class Range:
    spans: tuple[tuple[int, int], ...]
    """The lowest and highest total of each run, both included."""

    def __contains__(self, total: int) -> bool:
        return any(low <= total <= high for low, high in self.spans)

    @property
    def is_open(self) -> bool:
        return any(NO_END in (-low, high) for low, high in self.spans)

    def __str__(self) -> str:
        return ", ".join(_written(low, high) for low, high in self.spans)


def read_range(text: str) -> Range:
    if len(text) > MAX_RANGE_LENGTH:
        raise RangeError(f"The limit is {MAX_RANGE_LENGTH} characters in a range.")
    words = " ".join(text.translate(_DASHES).lower().split()).removesuffix(".")
    return Range(tuple(_span(part, text) for part in _BETWEEN_SPANS.split(words)))


def as_thrown(ranges: Sequence[Range], lowest: int, highest: int) -> list[Range]:
    """A d10's `0` and a d100's `00` are their highest faces, unless another row takes that total."""
    if (lowest, highest) not in _DICE_WITH_A_ZERO or any(highest in each for each in ranges):
        return list(ranges)
    return [
        Range((*each.spans, (highest, highest))) if 0 in each and not each.is_open else each
        for each in ranges
    ]


def range_of(totals: Iterable[int]) -> Range:
    """Rising totals, gathered into runs."""
    spans: list[tuple[int, int]] = []
    for total in totals:
        follows = bool(spans) and spans[-1][1] == total - 1
        spans.append((spans.pop()[0] if follows else total, total))
    return Range(tuple(spans))


def _span(part: str, whole: str) -> tuple[int, int]:
    if match := _UPWARDS.fullmatch(part):
        return int(match[match.lastindex or 1]) + bool(match["beyond"]), NO_END
    if match := _DOWNWARDS.fullmatch(part):
        return -NO_END, int(match[match.lastindex or 1]) - bool(match["beyond"])
    if not (match := _CLOSED.fullmatch(part)):
        raise RangeError(f'"{whole}" is not a number or a range.')
    last = match[2] or match[1]
    low, high = int(match[1]), int(last)
    if low > 0 and not last.strip("0"):
        high = 10 ** len(last)
    if low > high:
        raise RangeError(f'The range "{whole}" runs backwards.', backwards=True)
    return low, high


def _written(low: int, high: int) -> str:
    if high == NO_END:
        return f"{number(low)}+"
    if low == -NO_END:
        return f"{number(high)} or less"
    if low == high:
        return number(low)
    return f"{number(low)}{' to ' if low < 0 else '–'}{number(high)}"

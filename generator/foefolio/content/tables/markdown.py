"""Decides whether a Markdown table is a random one: dice are named, and they fit its numbers."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from foefolio.content.tables.grids import Grid
from foefolio.content.tables.lists import dice_for_list
from foefolio.content.tables.model import Coverage, odds_of
from foefolio.engine.dice.odds import Distribution
from foefolio.engine.dice.prose import dice_in
from foefolio.engine.errors import DiceError
from foefolio.engine.frozen import frozen
from foefolio.engine.tables.ranges import Range, RangeError, read_range
from foefolio.engine.tables.rolling import MAX_ROWS

Place = tuple[int, int]
"""A cell's row and column. The header is row 0."""

_MOST_DICE_TRIED = 4
_LONGEST_REPEAT = 6
"""The most columns that a number and its results have, where several such sets stand side by side."""
_FORMATTING = re.compile(r"</?\w{1,10} ?/?>|\[\[|\]\]|[*_`\\]")
_SAYS_ROLL = re.compile(r"\b(?:roll|result|total|dice|die)|^(?:#|no\.?|number|)$", re.IGNORECASE)
_COUNTS_SOMETHING_ELSE = re.compile(
    r"\b(?:level|lvl|lv|rank|round|turn|day|week|hour|year|step|stage|size|cost|price)s?\b",
    re.IGNORECASE,
)


@frozen
class Choice:
    """One row of the random table, wherever the grid has it."""

    roll: Range
    number: Place
    results: tuple[tuple[str, Place], ...]
    """Each result's cell, after the heading of its column."""


@frozen
class Rollable:
    dice: str
    choices: Sequence[Choice]
    coverage: Coverage


@lru_cache(maxsize=1024)
def rollables_in(grid: Grid) -> list[Rollable]:
    """Usually one or none. Tables that stand side by side with dice of their own are one each."""
    if grid.kind != "table":
        return _listed(grid)
    height, width = len(grid.cells), len(grid.cells[0])
    down = [[(row, column) for column in range(width)] for row in range(height)]
    filled = [row for row in range(height) if any(grid.cells[row])] or [0]
    across = [[(row, column) for row in filled] for column in range(width)]
    return _square(grid) or _Reading(grid, down).rollables() or _Reading(grid, across).rollables()


def bare(cell: str) -> str:
    return html.unescape(_FORMATTING.sub("", cell)).strip()


class _Reading:
    """A grid whose numbers run down its first column. Turned on its side, one whose numbers run across."""

    def __init__(self, grid: Grid, places: list[list[Place]]) -> None:
        self.grid = grid
        # A blank header often has the real one under it, and a table may start with no header at all.
        start = next((at for at, row in enumerate(places[:3]) if _range_in(self.text(row[0]))), len(places))
        self.header = [self.text(place) for place in places[start - 1]] if start else [""] * len(places[0])
        self.body = places[start:]

    def text(self, place: Place) -> str:
        return bare(self.grid.cells[place[0]][place[1]])

    def rollables(self) -> list[Rollable]:
        width = len(self.header)
        if width < 2 or not self.body:
            return []
        repeats = [
            range(0, width, step) for step in range(2, _LONGEST_REPEAT + 1) if width % step in (0, step - 1)
        ]
        for starts in (starts for starts in repeats if len(starts) > 1):
            sets = [self._choices(start, min(width, start + starts.step)) for start in starts]
            whole = all(sets) and self._fitted([choice for each in sets for choice in each], self.header[0])
            if whole and not (whole.coverage.overlaps or whole.coverage.unreachable):
                return [whole]
        starts_of_own = [at for at, title in enumerate(self.header) if not at or _is_dice(title)]
        ends = [*starts_of_own[1:], width]
        own = [
            self._fitted(self._choices(a, b), self.header[a])
            for a, b in zip(starts_of_own, ends, strict=True)
        ]
        if not all(own):
            own = [self._fitted(self._choices(0, width), self.header[0])]
        return [each for each in own if each]

    def _choices(self, start: int, end: int) -> list[Choice]:
        """Nothing, unless the first of these columns holds only ranges and blanks."""
        choices = []
        for row in (row for row in self.body if self.text(row[start])):
            if end - start < 2 or not (roll := _range_in(self.text(row[start]))):
                return []
            results = tuple((self.header[at], row[at]) for at in range(start + 1, end))
            choices.append(Choice(roll, row[start], results))
        return choices

    def _fitted(self, choices: list[Choice], title: str) -> Rollable | None:
        """The further from the numbers that dice are named, the better they must fit."""
        if not 1 < len(choices) <= MAX_ROWS:
            return None
        if named := _dice_in(title):
            return next((each for each in _tried(named, choices) if _fits_loosely(each.coverage)), None)
        if _COUNTS_SOMETHING_ELSE.search(title):
            return None
        near = _dice_in(self.grid.sentence, *self.grid.headings[:1])
        far = _dice_in(*self.header, *self.grid.further, *self.grid.headings[1:])
        if not _SAYS_ROLL.search(title):
            return next((each for each in _tried(near, choices) if each.coverage.is_exact), None)
        exact = (each for each in _tried(near + far, choices) if each.coverage.is_exact)
        close = (each for each in _tried(near, choices) if _fits_closely(each.coverage))
        return next(exact, None) or next(close, None)


def _listed(grid: Grid) -> list[Rollable]:
    named = dice_for_list(bare("".join(grid.headings[:1])), bare(grid.sentence))
    rolls = [_range_in(number) for number, _ in grid.cells[1:]] if named else []
    choices = [Choice(roll, (row, 0), (("", (row, 1)),)) for row, roll in enumerate(rolls, 1) if roll]
    if not 1 < len(choices) == len(rolls) <= MAX_ROWS:
        return []
    return [
        each for each in _tried([it.replace("D", "d") for it in named], choices) if each.coverage.is_exact
    ][:1]


def _square(grid: Grid) -> list[Rollable]:
    """A d66 table with the first die down its side and the second along its top."""
    faces = list("123456")
    top, side = [bare(cell) for cell in grid.cells[0]], [bare(row[0]) for row in grid.cells]
    if top[1:] != faces or side[1:] != faces:
        return []
    named = [
        dice for dice in _dice_in(top[0], grid.sentence, *grid.headings[:1]) if dice.lower().endswith("d66")
    ]
    choices = [
        Choice(read_range(f"{row}{column}"), (row, column), (("", (row, column)),))
        for row, column in product(range(1, 7), repeat=2)
    ]
    return [each for each in _tried(named[:1], choices) if each.coverage.is_exact]


def _fits_loosely(coverage: Coverage) -> bool:
    most_totals_have_rows = 2 * len(coverage.gaps) <= len(coverage.owners)
    return most_totals_have_rows and 2 * len(coverage.unreachable) <= len(coverage.ranges)


def _fits_closely(coverage: Coverage) -> bool:
    """A row such as `13+` may be there for a bonus."""
    has_both_ends = None not in (coverage.owners[0], coverage.owners[-1])
    all_come_up = all(coverage.ranges[row].is_open for row in coverage.unreachable)
    return has_both_ends and all_come_up and 4 * len(coverage.gaps) <= len(coverage.owners)


def _tried(named: list[str], choices: list[Choice]) -> Iterator[Rollable]:
    for dice in dict.fromkeys(named):
        if odds := _odds(dice):
            coverage = Coverage(dice, odds, [choice.roll for choice in choices])
            # An overlap or two is a misprint. Numbers that keep repeating mean something else.
            if 2 * len(coverage.overlaps) <= len(choices):
                yield Rollable(dice, choices, coverage)


def _dice_in(*texts: str) -> list[str]:
    """Of each text, the last dice come first, as they are nearest to the table."""
    found = (each.expression for text in texts for each in reversed(list(dice_in(bare(text)))))
    return [dice.replace("D", "d") for dice in islice(found, _MOST_DICE_TRIED)]


def _is_dice(title: str) -> bool:
    return any(found.end - found.start == len(title) for found in dice_in(title))


@lru_cache(maxsize=64)
def _odds(dice: str) -> Distribution | None:
    try:
        return odds_of(dice)
    except DiceError:
        return None


def _range_in(text: str) -> Range | None:
    try:
        return read_range(text)
    except RangeError:
        return None

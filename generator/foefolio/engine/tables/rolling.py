"""Rolls on a table, and then on whatever its result holds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from foefolio.engine.dice import rolling
from foefolio.engine.dice.expression import Amount, Number, bounds
from foefolio.engine.errors import EngineError
from foefolio.engine.frozen import frozen
from foefolio.engine.tables.ranges import Range, as_thrown
from foefolio.engine.text import number

MAX_ROWS = 1_000
MAX_DEPTH = 10
MAX_ROLLS = 100
"""Of dice and of tables, for one result."""


@frozen
class Part:
    """A piece of a result: words, dice, a link, or another table."""

    text: str = ""
    dice: Amount | None = None
    """Alone, a number to roll. With `table`, how often to roll on it. With `entry`, how many there are."""
    url: str = ""
    table: str = ""
    entry: str = ""
    """Something that the caller wants counted, such as a creature."""


@frozen
class Row:
    roll: Range
    result: tuple[Part, ...]


@frozen
class Table:
    name: str
    dice: Amount
    rows: tuple[Row, ...]

    @cached_property
    def _ranges(self) -> list[Range]:
        return as_thrown([row.roll for row in self.rows], *bounds(self.dice))

    def row_at(self, total: int) -> int | None:
        """The index of the first row that takes a total."""
        return next((index for index, each in enumerate(self._ranges) if total in each), None)


@dataclass
class Drawing:
    """One result as it is worked out. What would pass a limit is left as it was written."""

    roller: rolling.Roller
    tables: Mapping[str, Table]
    parts: list[Part] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)
    is_cut_short: bool = False
    _rolls: int = 0

    def draw(self, table: Table, depth: int = 1) -> tuple[int, int | None]:
        """Adds a row's result, and gives the total and the row's index."""
        total = self._roll(table.dice, f"{table.name}, " if depth > 1 and table.name else "")
        index = table.row_at(total)
        if index is None:
            self.parts.append(Part(f"no row for {number(total)}"))
        for part in () if index is None else table.rows[index].result:
            self._add(part, depth)
        return total, index

    def _add(self, part: Part, depth: int) -> None:
        if part.dice is not None and not isinstance(part.dice, Number) and not self._may_roll():
            self.parts += [
                Part(f"{part.dice} " if part.text else str(part.dice)),
                Part(part.text, url=part.url),
            ]
            return
        count = 1 if part.dice is None else self._roll(part.dice)
        if part.table:
            self._draw_from(part, count, depth + 1)
            return
        if part.entry:
            count = max(0, count)
            self.counts[part.entry] = self.counts.get(part.entry, 0) + count
        if part.dice is not None:
            self.parts.append(Part(number(count) + (" " if part.text else "")))
        self.parts.append(Part(part.text, url=part.url))

    def _draw_from(self, part: Part, times: int, depth: int) -> None:
        if part.table not in self.tables:
            raise EngineError(f'A result names the table "{part.table}", which is not in `tables`.')
        table = self.tables[part.table]
        if times < 1:
            self.parts += [Part("no "), Part(part.text or table.name, url=part.url)]
        for done in range(times):
            self.parts.append(Part("; " if done else ""))
            if not self._may_roll(depth):
                left = f"{times - done} × " if times - done > 1 else ""
                self.parts += [Part(left), Part(part.text or table.name, url=part.url)]
                return
            self.draw(table, depth)

    def _may_roll(self, depth: int = 1) -> bool:
        if depth <= MAX_DEPTH and self._rolls < MAX_ROLLS:
            return True
        if not self.is_cut_short:
            limit = f"{MAX_DEPTH} tables within each other" if depth > MAX_DEPTH else f"{MAX_ROLLS} rolls"
            self.steps.append(f"The limit is {limit}, so the rest is left to roll")
        self.is_cut_short = True
        return False

    def _roll(self, dice: Amount, prefix: str = "") -> int:
        rolled = rolling.roll(dice, self.roller)
        self._rolls += 1
        if not isinstance(dice, Number):
            self.steps += [prefix + rolled.steps[0], *rolled.steps[1:]]
        return rolled.total

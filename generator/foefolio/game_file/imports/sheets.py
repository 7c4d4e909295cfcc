"""A spreadsheet's rows, as records with the headings for keys."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from foefolio.content.problems import Position, UnreadableError
from foefolio.content.reading.yaml_tree import Mapping, Scalar

MAX_ROWS_ABOVE_HEADINGS = 20
BEYOND_HEADINGS = "(beyond the headings)"
"""The key of a cell that is to the right of the last heading."""
_FOOT = re.compile(r"(?:(?:grand )?totals?|sum|average):?|```", re.IGNORECASE)
"""How a row that only closes the sheet starts."""
_GUARD = re.compile(r"^'(?=[-+=@\d])")


class SemicolonCell(Scalar):
    """Spreadsheets use semicolons where the comma is a decimal mark, so a number here may be written so."""


def records_in(text: str, known: Callable[[Mapping], int]) -> list[Mapping]:
    """The headings are the row, and the separator is the one, in which the game knows the most columns."""
    tries = [
        (known(record_of(cells, ["1"] * len(cells), line, "")), -line, separator, cells)
        for separator in ",;\t"
        for line, cells in islice(_rows(text, separator, strict=False), MAX_ROWS_ABOVE_HEADINGS)
    ]
    count, first, separator, headings = max(tries, default=(0, 0, "", []))
    if count < 2:
        return []
    lines = text.split("\n")
    rows = [(line, cells) for line, cells in _rows(text, separator, strict=True) if line > -first]
    while rows and _FOOT.fullmatch(next(filter(None, rows[-1][1]))):
        rows.pop()
    return [
        record_of(headings, cells, line, lines[line - 1], SemicolonCell if separator == ";" else Scalar)
        for line, cells in rows
        if cells != headings
    ]


def _rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            mend = "Close each quotation mark just before a separator, or save the file again as CSV."
            raise UnreadableError(
                "csv-syntax", Position(line), f"This row cannot be read: {error}.", mend
            ) from error


def record_of(
    headings: list[str], cells: list[str], line: int, written: str, sort: type[Scalar] = Scalar
) -> Mapping:
    record, column = Mapping(Position(line)), 0
    for index, cell in enumerate(cells):
        column = max(column, written.find(cell[:20], column))
        position = Position(line, min(column, len(written)) + 1)
        heading = (headings[index] or f"Column {index + 1}") if index < len(headings) else BEYOND_HEADINGS
        record.pairs.append((Scalar(position, heading), sort(position, _GUARD.sub("", cell), plain=False)))
        column += len(cell)
    return record

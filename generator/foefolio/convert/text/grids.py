"""Puts each number beside its label, whether they stood in rows, in columns or in a table."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from foefolio.convert.text.labels import Labels
from foefolio.convert.text.lines import TextLine, is_title, tables_and_lines
from foefolio.convert.text.plain import plain

_LONGEST_ROW = 300
_SIGNS = tuple("+-−–—")


class _Cell(NamedTuple):
    text: str
    is_label: bool
    line: TextLine


_Pair = tuple[_Cell, list[_Cell]]


def labelled(lines: Iterable[TextLine], labels: Labels) -> Iterator[TextLine]:
    """`STR DEX` over `9 12` becomes the lines `STR: 9` and `DEX: 12`, and so does any other arrangement."""
    mended = (
        replace(line, text=text) if (text := labels.mended(line.text)) != line.text else line
        for line in _small_tables(lines, labels)
    )
    rows = ((line, _cells(line, labels)) for line in mended)
    for is_grid, run in groupby(rows, lambda row: row[1] is not None):
        if is_grid:
            yield from _paired([(line, cells or []) for line, cells in run])
        else:
            yield from (line for line, _ in run)


def _small_tables(lines: Iterable[TextLine], labels: Labels) -> Iterator[TextLine]:
    """A row of labels over one row of values becomes `STR: 9 | DEX: 12`."""
    for rows in tables_and_lines(lines):
        rows = [_with_cells_labelled(row, labels) for row in rows if not row.cells or any(row.cells)]
        head, values = (rows[0].cells, rows[-1].cells) if len(rows) == 2 else ((), ())
        is_labels_over_values = len(head) == len(values) > 0 and all(map(is_title, head))
        has_label = is_labels_over_values and any(labels.find(plain(cell)) for cell in head)
        if has_label and (len(head) > 2 or not labels.find(plain(values[0]))):
            text = " | ".join(f"{label}: {value}" for label, value in zip(head, values, strict=True))
            yield replace(
                rows[1], text=text, plain=False, marker="", cells=(), is_after_gap=rows[0].is_after_gap
            )
        else:
            yield from rows


def _with_cells_labelled(row: TextLine, labels: Labels) -> TextLine:
    """A cell may hold a label and its value, one over the other."""
    if "<br>" not in row.text:
        return row
    cells = []
    for cell in row.cells:
        parts = sorted(cell.split("<br>", 1), key=lambda part: not labels.find(plain(part)))
        is_pair = len(parts) == 2 and (labels.find(plain(parts[0])) or is_title(parts[1]))
        name, *value = parts if labels.find(plain(parts[0])) else parts[::-1]
        cells.append(f"{plain(name).rstrip(':')}: {value[0].strip()}" if is_pair else cell)
    return replace(row, text=" | ".join(cells).replace("<br>", " "), plain=False, marker="", cells=())


def _cells(line: TextLine, labels: Labels) -> list[_Cell] | None:
    """None unless the line holds only labels, numbers and the headings of their columns."""
    if len(line.text) > _LONGEST_ROW:
        return None
    text, at, cells = plain(line.text).strip("|: \t"), 0, []
    while found := labels.cell.match(text, at):
        at = found.end()
        if written := found["label"] or found["value"]:
            cells.append(_Cell(written, bool(found["label"]), line))
    return cells if at == len(text) > 0 else None


def _paired(rows: list[tuple[TextLine, list[_Cell]]]) -> Iterator[TextLine]:
    """Headings of columns are dropped where there are numbers for them."""
    at, is_used = 0, any(cell.is_label for _, cells in rows for cell in cells)
    while at < len(rows):
        line, own = rows[at]
        cells = [cell for _, cells in rows[at : at + 60] for cell in cells]
        pairs = (_labels_first if own[0].is_label else _values_first)(cells) if own else []
        used = {id(cell.line) for label, values in pairs for cell in (label, *values)}
        is_as_written = len(used) == 1 and not line.cells and all(len(values) == 1 for _, values in pairs)
        if pairs and not is_as_written:
            for index, (label, values) in enumerate(pairs):
                text = f"{label.text}: {' '.join(value.text for value in values)}"
                yield TextLine(
                    values[0].line.position,
                    text,
                    plain=False,
                    is_after_gap=line.is_after_gap and not index,
                    is_quoted=line.is_quoted,
                )
            at = max(i for i in range(at, min(at + 60, len(rows))) if id(rows[i][0]) in used)
        elif own or not is_used:
            yield line
        at += 1


def _ends_line(cells: list[_Cell], end: int) -> bool:
    return end == len(cells) or cells[end].line is not cells[end - 1].line


def _run(cells: list[_Cell], start: int, is_label: bool) -> list[_Cell]:
    return list(takewhile(lambda cell: cell.is_label == is_label, cells[start:]))


def _labels_first(cells: list[_Cell]) -> list[_Pair]:
    """The fewest that end with a line. A label's further numbers have signs, as bonuses do."""
    pairs: list[_Pair] = []
    at = 0
    while at < len(cells) and not (at and _ends_line(cells, at)):
        names = _run(cells, at, True)
        values, count = _run(cells, at + len(names), False), len(names)
        if not names:
            return []
        for each in range(min(3, len(values) // count), 0, -1):
            by_row = [values[index : count * each : count] for index in range(count)]
            by_label = [values[index * each : (index + 1) * each] for index in range(count)]
            bonus_first = [share[::-1] for share in by_label]
            if shares := next(filter(_are_bonuses, (by_label, by_row, bonus_first)), None):
                pairs += zip(names, shares, strict=True)
                at += count * (each + 1)
                break
        else:
            return []
    return pairs


def _are_bonuses(shares: list[list[_Cell]]) -> bool:
    """Whether each first number is a score and the others are its bonuses. Some sources lose a sign."""
    further = [cell.text.lstrip("(") for share in shares for cell in share[1:]]
    is_in_line = all(cell.line is share[0].line for share in shares for cell in share)
    has_signs = all(text.startswith((*_SIGNS, "0")) for text in further) or (is_in_line and len(shares) == 1)
    return not further or (has_signs and not any(share[0].text.startswith(_SIGNS) for share in shares))


def _values_first(cells: list[_Cell]) -> list[_Pair]:
    """Only if no number is left over for the last label, which would make the first a page's number."""
    pairs: list[_Pair] = []
    at = 0
    while values := _run(cells, at, False):
        names = _run(cells, at + len(values), True)[: len(values)]
        if len(names) < len(values):
            return []
        pairs += ((name, [value]) for name, value in zip(names, values, strict=True))
        at += 2 * len(values)
        if _ends_line(cells, at) and (len(values) > 1 or names[0].line is values[0].line):
            break
    return pairs if _ends_line(cells, at) and not re.fullmatch(r"\(.*", cells[0].text) else []

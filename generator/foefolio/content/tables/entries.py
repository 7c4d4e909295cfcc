"""Reads an entry of `kind: table`."""

from __future__ import annotations

import re
from collections.abc import Mapping as MappingType
from dataclasses import replace
from itertools import pairwise
from typing import Any

from foefolio.content.problems import FieldPath, quoted
from foefolio.content.reading.source import Source
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence
from foefolio.content.schemas.shapes import fold
from foefolio.content.tables.model import Coverage, RandomTable, TableRow, odds_of
from foefolio.engine.dice.odds import Distribution
from foefolio.engine.errors import DiceError
from foefolio.engine.tables.ranges import Range, RangeError, range_of, read_range
from foefolio.engine.tables.rolling import MAX_ROWS
from foefolio.engine.text import counted

_RANGE = "range"
"""The last step of the path by which a row's key is placed."""
_RANGE_AND_RESULT = re.compile(r"(\d+(?: ?[-–—] ?\d+| to \d+|\+)?)(?:[.):]| [-–—])?\s+(\S.*)", re.DOTALL)
_DIGITS_AND_DASH = re.compile(r"(\d+) ?[-–—] ?(\d+)")


def with_plain_rows(root: Mapping, source: Source | None = None) -> Mapping:
    """The entry with its rows as a list of results or as results by range, however they were laid out."""
    pairs = [(key, _rows(node, source) if fold(key.text) == "rows" else node) for key, node in root.pairs]
    return replace(root, pairs=pairs)


def _rows(node: Node, source: Source | None) -> Node:
    if isinstance(node, Sequence):
        pairs = _numbered(node.items) or [_pair(item) for item in node.items]
        if not (pairs and all(pairs)):
            _refuse_mixed(pairs, source)
            return replace(node, items=[_link(item) for item in node.items])
        node = Mapping(node.position, [pair for pair in pairs if pair], flow=node.flow, end=node.end)
    if not isinstance(node, Mapping):
        return node
    if source:
        source.positions.update({("rows", key.text, _RANGE): key.position for key, _ in node.pairs})
    return replace(node, pairs=[(key, _link(item)) for key, item in node.pairs])


def _pair(item: Node) -> tuple[Scalar, Node] | None:
    """The range and result of `- 1-3: Rain` or of `- {roll: 1-3, result: Rain}`."""
    if not isinstance(item, Mapping):
        return None
    if len(item.pairs) == 1:
        return (
            item.pairs[0]
            if re.fullmatch(r"\W*\d[\d\W]*(?:(?:or|and|to) \w+)?", item.pairs[0][0].text)
            else None
        )
    fields = {fold(key.text): value for key, value in item.pairs}
    roll, result = fields.get("roll", fields.get("range")), fields.get("result", fields.get("text"))
    return (roll, result) if len(item.pairs) == 2 and isinstance(roll, Scalar) and result else None


def _numbered(items: list[Node]) -> list[tuple[Scalar, Node] | None]:
    """The ranges and results of `- 1-3 A crow` and `- 4 A cat`. `2-8 wolves` among other rows is a count."""
    pairs: list[tuple[Scalar, Node] | None] = []
    ranges, results = [], []
    for item in items:
        if not (isinstance(item, Scalar) and (row := _RANGE_AND_RESULT.fullmatch(item.text))):
            return []
        try:
            ranges.append(read_range(row[1]).spans[0])
        except RangeError:
            return []
        results.append(row[2])
        pairs.append((Scalar(item.position, row[1]), Scalar(item.position, row[2], plain=False)))
    if len(ranges) < 2 or all(low == high for low, high in ranges):
        return []
    follow_on = all(before[1] + 1 == after[0] for before, after in pairwise(ranges))
    # A gap or an overlap among these is a slip, to be reported.
    rise = ranges[0][0] == 1 and all(before[0] < after[0] for before, after in pairwise(ranges))
    return pairs if follow_on or (rise and all(result[0].isupper() for result in results)) else []


def _refuse_mixed(pairs: list[tuple[Scalar, Node] | None], source: Source | None) -> None:
    if source and (first := next(filter(None, pairs), None)):
        cause = "This row has a range, and others in the list have none."
        source.error(
            first[0].position, "bad-range", cause, "Give every row a range, or put this one in quotes."
        )


def _link(node: Node) -> Node:
    """`[[Goblin]]` is a list in a list to YAML, and a link to its author."""
    inner = node.items[0] if isinstance(node, Sequence) and node.flow and len(node.items) == 1 else None
    words = (
        [item.text for item in inner.items if isinstance(item, Scalar)] if isinstance(inner, Sequence) else []
    )
    if isinstance(inner, Sequence) and words and len(words) == len(inner.items):
        return Scalar(node.position, f"[[{', '.join(words)}]]", plain=False, end=node.end)
    return node


def row_paths(data: MappingType[str, Any]) -> list[FieldPath]:
    rows = data["rows"]
    return [("rows", key) for key in (rows if isinstance(rows, dict) else range(len(rows)))]


def derive_table(data: MappingType[str, Any], source: Source) -> RandomTable | None:
    """The model of an entry whose fields are valid. None if it cannot be rolled."""
    rows, paths = data["rows"], row_paths(data)
    if len(rows) > MAX_ROWS:
        cause = f"The table has {len(rows):,} rows, and the limit is {MAX_ROWS:,}."
        source.error(("rows",), "too-large", cause, "Split it into tables that a first one chooses between.")
        return None
    ranges = _ranges(list(rows), source) if isinstance(rows, dict) else None
    if source.failed or not (dice := data.get("dice") or _inferred(len(rows), ranges, source)):
        return None
    try:
        odds = odds_of(dice)
    except DiceError as error:
        mend = "Write dice such as `d20`, `2d6` or `d66`."
        source.error(("dice",), "bad-dice", f"{quoted(dice)} cannot be rolled for a table: {error}", mend)
        return None
    if len(odds.totals) == 1 < len(rows):
        mend = f"Write dice, such as `d{dice if dice.isdecimal() else 6}`."
        source.error(("dice",), "bad-dice", f"{quoted(dice)} always gives the same total.", mend)
        return None
    if not (ranges := ranges or _one_each(len(rows), dice, odds, source)):
        return None
    coverage = Coverage(dice, odds, ranges)
    for row, code, cause, mend in coverage.faults():
        (source.error if code == "table-overlap" else source.warn)((*paths[row], _RANGE), code, cause, mend)
    labels = map(_label, rows, ranges) if isinstance(rows, dict) else map(str, ranges)
    results = rows.values() if isinstance(rows, dict) else rows
    return RandomTable(dice, tuple(map(TableRow, labels, results, coverage.chances())))


def _ranges(keys: list[str], source: Source) -> list[Range]:
    ranges = []
    for key in keys:
        try:
            ranges.append(read_range(key))
        except RangeError as error:
            mend = "Put the lower number first." if error.backwards else "Write it like `4`, `1-3` or `11+`."
            source.error(("rows", key, _RANGE), "bad-range", str(error), mend)
    return ranges


def _label(written: str, read: Range) -> str:
    """Leading zeros stay, as in `01–05` and `00`."""
    if match := _DIGITS_AND_DASH.fullmatch(written):
        return f"{match[1]}–{match[2]}"
    return written if written.isdecimal() else str(read)


def _inferred(count: int, ranges: list[Range] | None, source: Source) -> str | None:
    """One die, for a list or for ranges that start at 1."""
    if ranges is None:
        return f"d{count}"
    ends = [end for each in ranges for span in each.spans for end in span]
    if min(ends) == 1 and not any(each.is_open for each in ranges):
        return f"d{max(ends)}"
    cause = "The table needs `dice`, since its ranges are not those of one die."
    source.error(("rows",), "missing-field", cause, "Add it, such as `dice: 2d6`.")
    return None


def _one_each(count: int, dice: str, odds: Distribution, source: Source) -> list[Range]:
    if count == len(odds.totals):
        return [range_of([total]) for total in odds.totals]
    cause = f"The list has {counted(count, 'row')}, and {dice} has {counted(len(odds.totals), 'total')}."
    mend = "Write a row for each total, give the rows ranges such as `1-3: Rain`, or leave out `dice`."
    source.error(("rows",), "wrong-count", cause, mend)
    return []

"""Fits tables, and strips of figures, to the width that they have."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from lxml.etree import _Element as Element

from foefolio.book.elements import whole_number
from foefolio.book.nodes import LONGEST_WORD, Node, Run, all_nodes, all_runs, group, plain

_PADDING = 1.1
_WIDEST_WORD = 13.0
"""The most room that is kept for a word that can be broken."""
_WIDEST_NUMBER = 4.0
_SMALLEST_SCALE = 0.8
_MOST_LINES_IN_A_COLUMN = 2.2
_MOST_SPANNED = 100
_LONGEST_ALIGNED = 40


def read_rows(rows: list[Element], read: Callable[[Element], list[Node]]) -> list[Node]:
    """A cell that covers several rows leaves empty ones under it, so that a page can end at any row."""
    nodes: list[Node] = []
    covered: dict[int, int] = {}
    for number, row in enumerate(rows):
        cells: list[Node] = []
        at = 0
        for element in row.xpath("th|td"):
            while covered.get(at, 0) > number:
                cells.append(group("cell", [], columns=1))
                at += 1
            across, down = (
                min(max(whole_number(element, it, 1), 1), _MOST_SPANNED) for it in ("colspan", "rowspan")
            )
            covered |= dict.fromkeys(range(at, at + across), number + down)
            written = element.get("align", "") + element.get("style", "")
            is_prose = len("".join(element.itertext())) > _LONGEST_ALIGNED
            align = next((side for side in ("right", "center") if side in written and not is_prose), "start")
            cells.append(group("cell", read(element), columns=across, align=align))
            at += across
        is_head = row.find("td") is None and not any(node["role"] == "body" for node in nodes[-1:])
        if not is_head or any(cell["children"] for cell in cells):
            nodes.append({"kind": "row", "role": "head" if is_head else "body", "children": cells})
    # Markdown's tables must have a header, so some have an empty one, and their real one in bold under it.
    if len(nodes) > 1 and _is_bold(nodes[0]) and not _is_bold(nodes[1]):
        nodes[0]["role"] = "head"
    return nodes


def _is_bold(row: Node) -> bool:
    return all("strong" in run.get("styles", ()) for run in all_runs([row]))


def fitted(rows: list[Node], column: float, page: float) -> list[Node]:
    """A table in a column or across the page, in smaller type if need be. A wider one becomes several."""
    count = max(sum(cell["columns"] for cell in row["children"]) for row in rows)
    least, most = [_PADDING] * count, [_PADDING] * count
    for row in rows:
        row["children"] += [group("cell", [], columns=1)] * (
            count - sum(c["columns"] for c in row["children"])
        )
        for at, cell in _placed(row):
            lines = [line for node in all_nodes([cell]) for line in plain(node.get("runs", ())).split("\n")]
            word = max((_least_ems(word) for line in lines for word in line.split(" ")), default=0)
            line = max(map(_ems, lines), default=0) + 3 * sum("ref" in run for run in all_runs([cell]))
            if any(node["kind"] != "text" for node in cell["children"]):
                word, line = max(word + 2, 8), max(line, 12)
            for each in range(at, at + cell["columns"]):
                least[each] = max(least[each], word / cell["columns"] + _PADDING)
                most[each] = max(most[each], least[each], line / cell["columns"] + _PADDING)
    if not count:
        return []
    tables = []
    for kept in _shared_out(least, page / _SMALLEST_SCALE):
        low, high = [least[at] for at in kept], [most[at] for at in kept]
        # Prose in two columns of a table reads well in one column of the page. In more, it needs room.
        wraps = sum(high) > column * _MOST_LINES_IN_A_COLUMN and len(kept) > 2
        span = page > column and (sum(low) > column or (wraps and sum(it > 12 for it in high) > 1))
        width = page if span else column
        part = [_only(row, kept) for row in rows]
        head = [row for row in part if row["role"] == "head"] if part[-1]["role"] == "body" else []
        table: Node = {
            "kind": "table",
            "role": "table",
            "head": head,
            "children": part[len(head) :],
            "span": span,
        }
        tables.append(table | {"widths": _widths(low, high, width), "scale": min(1, width / sum(low))})
    return tables


def _placed(row: Node) -> Iterator[tuple[int, Node]]:
    at = 0
    for cell in row["children"]:
        yield at, cell
        at += cell["columns"]


def _shared_out(least: list[float], width: float) -> Iterator[list[int]]:
    """Sets of columns that fit. Each starts with the first, which says what a row is."""
    kept = [0]
    for at in range(1, len(least)):
        if len(kept) > 1 and sum(least[each] for each in kept) + least[at] > width:
            yield kept
            kept = [0]
        kept.append(at)
    yield kept


def _only(row: Node, kept: list[int]) -> Node:
    shares = ((cell, sum(at <= it < at + cell["columns"] for it in kept)) for at, cell in _placed(row))
    return row | {"children": [cell | {"columns": count} for cell, count in shares if count]}


def _widths(least: list[float], most: list[float], width: float) -> list[float]:
    """Short columns are served first, so that only long ones wrap."""
    if sum(least) >= width:
        return least
    if sum(most) <= width:
        return _roomy(most, width)
    wants = [math.sqrt(high - low) for low, high in zip(least, most, strict=True)]
    widths, spare = list(least), width - sum(least)
    order = sorted(range(len(wants)), key=wants.__getitem__)
    for done, at in enumerate(order):
        share = min(most[at] - least[at], spare * wants[at] / (sum(wants[it] for it in order[done:]) or 1))
        is_short = most[at] < 8 and most[at] - least[at] < spare / 3
        widths[at] += (share := most[at] - least[at] if is_short else share)
        spare -= share
    return widths


def _roomy(needs: list[float], width: float) -> list[float]:
    """A number stays near the words after it. The other columns are even if they can be."""
    is_number = [need <= _WIDEST_NUMBER < after for need, after in zip(needs, [*needs[1:], 0], strict=True)]
    share = (width - _WIDEST_NUMBER * sum(is_number)) / is_number.count(False)
    if max(needs) <= share:
        return [_WIDEST_NUMBER if it else share for it in is_number]
    return needs


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    """A little more than its width."""
    return sum(0.9 if it in "mwMW%@—" or it > "\u2100" else 0.66 if it.isupper() else 0.51 for it in text)


def _least_ems(word: str) -> float:
    is_whole = len(word) <= LONGEST_WORD and word.isascii()
    return _ems(word) if is_whole else min(_ems(word), _WIDEST_WORD)


def width_of(runs: list[Run]) -> float:
    """In ems, on one line."""
    return _ems(plain(runs)) + 4 * sum("ref" in run or "icon" in run for run in runs)


def longest_part(figure: Node) -> int:
    return max(len(plain(runs)) for runs in (figure["marker"], figure["runs"], figure["note"]))


def in_rows(figures: list[Node], width: float) -> Iterable[list[Node]]:
    """As few rows of even length as will hold them. Each figure gains its share of its row."""
    for figure in figures:
        value = plain(figure["runs"])
        figure["scale"] = 1 if len(value) < 8 else 0.72
        small = plain(figure["marker"]).split() + plain(figure["note"]).split()
        needs = [0.8 * _ems(word) for word in small] + [
            1.5 * figure["scale"] * _ems(it) for it in value.split()
        ]
        figure["width"] = max([2.5, *needs]) + 0.5
    for count in range(1, len(figures) + 1):
        ends = [math.ceil(len(figures) * at / count) for at in range(count + 1)]
        rows = [figures[start:end] for start, end in pairwise(ends)]
        if count == len(figures) or all(sum(it["width"] for it in row) <= width for row in rows):
            # Figures are evenly spaced, unless one needs more than its share.
            is_even = max(it["width"] for it in figures) * len(rows[0]) <= width
            for row in rows:
                total = sum(it["width"] for it in row)
                for figure in row:
                    figure["width"] = 1 / len(row) if is_even else figure["width"] / total
            return rows
    return []

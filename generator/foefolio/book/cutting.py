"""Divides a node between two columns."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from foefolio.book.nodes import Node, Run, plain

Left = Callable[[Node], float]
"""Says how much room a part would leave."""
Parts = tuple[Node, Node] | None
"""What fits and the rest, if it can be divided."""

_CJK = "\u3041-\u9fff"
_CLOSING = "、。，：；！？）」』】》ー"
_BREAK = re.compile(rf" *\n|(?<![ \n]) +|[{_CJK}](?![{_CLOSING}])|[{_CLOSING}]+|[^ \n{_CJK}]{{40}}")
"""The spaces that begin a line of code stay with it."""
_MOST_WORDS_IN_A_COLUMN = 4000


@dataclass(frozen=True)
class Cutter:
    line: float
    """The height of a line of text."""
    is_whole: Callable[[Node], bool]
    """Whether a node must not be divided."""

    def cut(self, node: Node, left: Left, slack: float) -> Parts:
        """It looks inside a child only if stopping before that one would leave more than `slack`."""
        kind, children = node["kind"], node.get("children")
        if kind == "text":
            return None if node.get("sticky") and slack else self._text(node, left)
        if not children or kind in ("strip", "heading") or self.is_whole(node):
            return None
        if kind == "row":
            return self._row(node, left)
        count = _most(len(children) - 1, lambda count: left(_holding(node, children[:count])) >= 0)
        head, tail = children[:count], children[count:]
        allowed = 3 * slack if node["role"] == "block" or kind == "table" else slack
        if left(_holding(node, head)) > allowed if count or kind == "table" else True:
            inner = self.cut(tail[0], lambda part: left(_holding(node, [*head, part])), slack)
            if inner:
                return _divided(node, [*head, inner[0]], [inner[1], *tail[1:]])
        # Neither side of a table has only one row.
        if kind == "table" and slack and (count := min(count, len(children) - 2)) < 2:
            return None
        while count and slack and children[count - 1].get("sticky"):
            count -= 1
        return _divided(node, children[:count], children[count:]) if count else None

    def _row(self, row: Node, left: Left) -> Parts:
        """Each cell is divided by itself."""
        empty = [_holding(cell, []) for cell in row["children"]]
        head, tail = [], []
        for at, cell in enumerate(row["children"]):

            def left_by(part: Node, at: int = at) -> float:
                return left(_holding(row, [*empty[:at], part, *empty[at + 1 :]]))

            if not (parts := (cell, empty[at]) if left_by(cell) >= 0 else self.cut(cell, left_by, 0)):
                return None
            head.append(parts[0])
            tail.append(parts[1])
        return _holding(row, head), _holding(row, tail)

    def _text(self, node: Node, left: Left) -> Parts:
        """At least two lines go on each side."""
        runs = node["runs"]
        breaks = ((at, it.end()) for at, run in enumerate(runs) for it in _BREAK.finditer(run["text"]))
        if not (ends := list(islice(breaks, _MOST_WORDS_IN_A_COLUMN))):
            return None

        def before(count: int) -> Node:
            at, end = ends[count - 1]
            last: Run = runs[at] | {"text": runs[at]["text"][:end].rstrip()}
            if end < len(runs[at]["text"]):
                last.pop("ref", None)
            return node | {"runs": [*runs[:at], last], "note": []}

        if (after_one_line := left(before(1))) < self.line / 2:
            return None
        floor = max(0, left(node) + 1.5 * self.line) if len(ends) < _MOST_WORDS_IN_A_COLUMN else 0
        if after_one_line - floor < self.line / 2:
            return None
        count = _most(len(ends), lambda count: left(before(count)) >= floor)
        if after_one_line - left(before(count)) < self.line / 2:
            return None
        at, end = ends[count - 1]
        rest: list[Run] = [runs[at] | {"text": runs[at]["text"][end:]}] if end < len(runs[at]["text"]) else []
        head, tail = before(count), node | {"runs": rest + runs[at + 1 :], "continued": True}
        if offsets := node.get("offsets"):
            taken = len(plain(runs[:at])) + end
            head["anchors"] = [it for it in node["anchors"] if offsets.get(it, 0) < taken]
            tail["offsets"] = {anchor: offset - taken for anchor, offset in offsets.items()}
        return head, tail


def _most(limit: int, passes: Callable[[int], bool]) -> int:
    """The largest number up to `limit` that passes, or 0. It starts low, since measuring more is slower."""
    low, high = 0, 16
    while high <= limit and passes(high):
        low, high = high, 2 * high
    return low + bisect_left(range(low + 1, min(high, limit + 1)), True, key=lambda it: not passes(it))


def _holding(node: Node, children: list[Node]) -> Node:
    return node | {"children": children}


def _divided(node: Node, head: list[Node], tail: list[Node]) -> Parts:
    return _holding(node, head), _holding(node, tail) | {"continued": True}

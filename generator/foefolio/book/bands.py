"""Fills one chapter's pages. A page is bands, each of nodes that all span it or that all do not."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, cast

from foefolio.book.chapters import Chapter
from foefolio.book.columns import SMALL, TIGHTEST, Filler, Item, take_headings
from foefolio.book.nodes import Node, all_nodes
from foefolio.book.options import BookOptions
from foefolio.book.spacing import Spacing

_MOST_ON_A_PAGE = 400
"""Only so many nodes are in hand at once, so that the work grows with the chapter and no faster."""
_BETWEEN_BANDS = 1.6
_WIDEST_OPENING = 1.3
"""The most that is added to a gap to make a column full, in sizes of the type."""


class Placed(NamedTuple):
    node: Node
    gap: float
    y: float


@dataclass(frozen=True)
class Column:
    x: float
    width: float
    """Before it is scaled."""
    scale: float
    bottom: float
    nodes: list[Placed]

    def drawn(self, spacing: Spacing) -> dict[str, object]:
        """As `book.typ` takes it."""
        nodes = spacing.drawn(((it.gap, it.node) for it in self.nodes), "")
        # A column in smaller type is drawn wider and then scaled, and its pictures must not grow with it.
        for node in all_nodes(cast(list[Node], nodes)) if self.scale < 1 else ():
            if node["kind"] == "picture":
                node["share"] = self.scale
        return {"x": self.x, "y": self.nodes[0].y, "width": self.width, "scale": self.scale, "nodes": nodes}


@dataclass(frozen=True)
class _Band:
    y: float
    columns: list[list[Item]]
    is_full: bool


@dataclass
class Bands:
    chapter: Chapter
    options: BookOptions
    filler: Filler

    def __post_init__(self) -> None:
        self._count = self.chapter.columns or self.options.sheet.columns
        self._step = (self.options.text_width + self.options.sheet.gutter) / self._count
        self._spacing = self.filler.spacing

    def width_of(self, node: Node) -> float:
        return self.options.text_width if self._spans(node) else self._step - self.options.sheet.gutter

    def _spans(self, node: Node) -> bool:
        return self._count > 1 and node.get("span", False)

    def _item(self, node: Node) -> Item:
        return self.filler.item(node, self.width_of(node))

    def pages(self, top: float = 0) -> Iterator[list[Column]]:
        """The first starts at `top`."""
        queue = deque(map(self._item, self.chapter.nodes))
        while queue:
            bands: list[_Band] = []
            while queue and self._add_band(bands, queue, top):
                pass
            yield [
                self._positioned(column, at * self._step, band)
                for band in bands
                for at, column in enumerate(band.columns)
                if column
            ]
            top = 0

    def _add_band(self, bands: list[_Band], queue: deque[Item], top: float) -> bool:
        """Says whether the page has room for more."""
        filler, is_wide = self.filler, self._spans(queue[0].node)
        band: list[Item] = []
        while queue and len(band) < _MOST_ON_A_PAGE and self._spans(queue[0].node) == is_wide:
            band.append(queue.popleft())
        y, last = top, bands[-1].columns[0][-1] if bands else None
        if last:
            least = self._spacing.size * (1 if last.sticks else _BETWEEN_BANDS)
            gap = max(self._spacing.gap(last.node, band[0].node), least)
            y = bands[-1].y + max(map(filler.height, bands[-1].columns)) + gap
        room = filler.depth - y
        columns, rest = filler.spread(band, 1 if is_wide else self._count, room, may_pass=True)

        # A chapter's last page is set a little smaller, if that saves a page with only a few lines.
        if rest and not queue and sum(it.height for it in rest) < SMALL * filler.depth * len(columns):
            tighter, left = filler.spread(band, len(columns), room / TIGHTEST)
            columns, rest = (columns, rest) if left else (tighter, left)

        is_cramped = room < 6 * self._spacing.line and bool(rest)
        if columns[0] and not is_cramped and not filler.is_too_low(band[0], room):
            is_uneven = not rest and len(columns) > 1
            bands.append(_Band(y, filler.balanced(band, columns) if is_uneven else columns, bool(rest)))
            queue.extendleft(reversed(rest))
            return not rest
        queue.extendleft(reversed(band))
        return bool(last and last.sticks) and self._take_back_headings(bands, queue, top)

    def _take_back_headings(self, bands: list[_Band], queue: deque[Item], top: float) -> bool:
        """They go with what did not fit. At the top of a page, they make room by taking only one column."""
        above = bands[-1]
        headings = take_headings(above.columns[0])
        if not above.columns[0]:
            bands.pop()
        if bands or top:
            queue.extendleft(reversed(headings))
        elif self._spans(headings[0].node) and not self._spans(queue[0].node):
            queue.extendleft(self._item(it.node | {"span": False}) for it in reversed(headings))
            return True
        else:
            bands.append(_Band(above.y, [headings], above.is_full))
        return False

    def _positioned(self, column: list[Item], x: float, band: _Band) -> Column:
        """A column that is nearly full is made full, by opening the larger gaps in it."""
        size, y, width = self._spacing.size, band.y, column[0].width
        room, height = self.filler.depth - y, self.filler.height(column)
        scale = room / height if height > room + 0.1 else 1
        gaps = [0, *(self._spacing.gap(above.node, below.node) for above, below in pairwise(column))]
        larger = [at for at, gap in enumerate(gaps) if gap >= 0.9 * size and not column[at - 1].sticks]
        if band.is_full and 0 < room - height <= _WIDEST_OPENING * size * len(larger):
            for at in larger:
                gaps[at] += (room - height) / len(larger)
        nodes = []
        for item, gap in zip(column, gaps, strict=True):
            nodes.append(Placed(item.node, gap, y + gap * scale))
            y += (gap + item.height) * scale
        return Column(x, width / scale, scale, y, nodes)

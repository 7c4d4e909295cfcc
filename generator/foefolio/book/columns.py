"""Decides what goes in a column: blocks stay whole, headings stay with their text, and gaps are filled."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from foefolio.book.cutting import Cutter
from foefolio.book.measuring import Ruler
from foefolio.book.nodes import Node

SECTIONS = ("page", "family")
_MOST_PASSED = 16
"""A gap may be filled with something from this much further on."""
_MOST_HEADINGS = 5
"""More in a row than this are a list, and a column may end among them."""
_LARGE_GAP = 0.14
SMALL = 0.2
"""A box or a table that takes less of a column than this is not divided."""
_HOLLOW = 0.66
"""A column that is less full than this is mended in ways that would not be worth it for another."""
_HALF = 0.55
"""And a little more, since a column of just over half still looks half empty."""
_TIGHTEST_TEXT = 0.95
TIGHTEST = 0.9
_TIGHTEST_IF_HOLLOW = 0.85
_SMALLEST_TYPE = 7.5
_SHORT_TABLE = 0.4
"""A table that takes less of a column waits for the next one, unless that leaves a large gap."""
_LEAST_UNDER_A_TITLE = 0.2
_SMALLEST_PICTURE = 0.55
_FEWEST_LINES = {"entry": 4.5, "block": 4.5, "box": 3, "secret": 3, "list": 1.2}
"""That are worth carrying over. Half as many again must stay behind."""
_ABOVE_FEATURES = ("flavour", "figures", "scores", "line")
_KEPT_IF_SMALL = ("box", "secret", "table", "term", "code", "members")


@dataclass(frozen=True, slots=True)
class Item:
    node: Node
    width: float
    height: float
    least: float = 0
    """An entry needs room for its stat block at least, if any column has that much."""

    @property
    def role(self) -> str:
        return self.node["role"]

    @property
    def sticks(self) -> bool:
        return self.node.get("sticky", False)

    @property
    def is_continued(self) -> bool:
        return "continued" in self.node


Filled = tuple[list[Item], list[Item]]
"""What a column holds, and what is left over."""


class Filler:
    def __init__(self, ruler: Ruler, depth: float) -> None:
        self._ruler, self.depth = ruler, depth
        self.spacing, self._line = ruler.spacing, ruler.spacing.line
        self._large_gap = _LARGE_GAP * depth

    def item(self, node: Node, width: float) -> Item:
        least = 0.0
        if node["role"] == "entry" and "continued" not in node and node["children"][0]["role"] == "block":
            least = self._ruler.height(node["children"][0], width)
        return Item(node, width, self._ruler.height(node, width), least if least <= self.depth else 0)

    def height(self, column: list[Item]) -> float:
        gaps = (self.spacing.gap(above.node, below.node) for above, below in pairwise(column))
        return sum(it.height for it in column) + sum(gaps)

    def is_too_low(self, item: Item, room: float) -> bool:
        """The title of a page or a family needs more than a few lines under it."""
        return item.role in SECTIONS and room < _LEAST_UNDER_A_TITLE * self.depth

    def spread(
        self, queue: list[Item], count: int, room: float, may_pass: bool = False
    ) -> tuple[list[list[Item]], list[Item]]:
        """That many columns, and what is left over."""
        columns = []
        for _ in range(count):
            placed, rest = self._fill(queue, room, may_pass)
            if not placed and queue and room == self.depth:
                placed, rest = self._force(queue)
            if may_pass:
                placed, rest = self._squeezed(queue, room, placed, rest)
                placed, rest = self._swapped(room, *self._evened(queue, placed, rest))
            columns.append(placed)
            queue = rest
        return columns, queue

    def balanced(self, queue: list[Item], columns: list[list[Item]]) -> list[list[Item]]:
        """The lowest columns that hold everything."""
        heights = list(map(self.height, columns))
        low, high = sum(heights) / len(columns) - 2 * self._line, max(heights)
        while high - low > self._line / 2:
            tried, rest = self.spread(queue, len(columns), middle := (low + high) / 2)
            if rest:
                low = middle
            else:
                columns, high = tried, min(middle, max(map(self.height, tried)))
        return columns

    def _fill(self, queue: list[Item], room: float, may_pass: bool, divides: bool = True) -> Filled:
        placed: list[Item] = []
        passed: list[Item] = []
        at, left = 0, room
        for item in queue:
            if passed and (item.role in SECTIONS or len(passed) > _MOST_PASSED):
                break
            space = left - (self.spacing.gap(placed[-1].node, item.node) if placed else 0)
            if may_pass and item.height > space:
                item = self._with_smaller_picture(item, space)
            if may_pass and placed and not placed[-1].sticks and self.is_too_low(item, space):
                break
            if item.height <= space + 0.01:
                placed.append(item)
                left = space - item.height
            elif divides and space > 1.5 * self._line and (parts := self._divide(item, space)):
                return [*placed, parts[0]], [parts[1], *passed, *queue[at + 1 :]]
            else:
                is_introduced = bool(placed) and placed[-1].sticks
                floats = item.role == "entry" or (item.role in ("block", "picture") and not is_introduced)
                is_wanted = may_pass and space > self._large_gap and not item.is_continued
                if not (floats and is_wanted and (divides or item.least)):
                    break
                passed.append(item)
            at += 1
        headings = take_headings(placed) if passed or at < len(queue) else []
        # A heading goes back before an entry that it introduces, and after a picture that it had passed.
        leads = not passed or passed[0].role == "entry"
        return placed, (headings + passed if leads else passed + headings) + queue[at:]

    def _force(self, queue: list[Item]) -> Filled:
        """An empty column must take something. What is too tall and cannot be divided is set smaller."""
        item, *rest = queue
        if item.height > self.depth:
            if parts := self._divide(item, self.depth, is_forced=True):
                return [parts[0]], [parts[1], *rest]
        elif rest and item.sticks and rest[0].height > self.depth:
            room = self.depth - item.height - self.spacing.gap(item.node, rest[0].node)
            if parts := self._divide(rest[0], room, is_forced=True):
                return [item, parts[0]], [parts[1], *rest[1:]]
        return [item], rest

    def _squeezed(self, queue: list[Item], room: float, placed: list[Item], rest: list[Item]) -> Filled:
        """A column is set a little smaller if that closes a large gap, or keeps a block or a table whole."""
        if not rest:
            return placed, rest
        gap = room - self.height(placed)
        is_loose = gap > 1.5 * self._large_gap
        if rest[0].role in ("table", "list") and rest[0].is_continued:
            more, left = self._fill(queue, room / _TIGHTEST_TEXT, True, divides=False)
            return (more, left) if len(more) == len(placed) and self.height(more) > room else (placed, rest)
        if rest[0].role in ("entry", "family") and (is_loose or rest[0].is_continued):
            is_hollow = gap > (1 - _HOLLOW) * self.depth
            is_legible = _TIGHTEST_IF_HOLLOW * self.spacing.size >= _SMALLEST_TYPE
            for scale in (TIGHTEST, _TIGHTEST_IF_HOLLOW) if is_hollow and is_legible else (TIGHTEST,):
                more, left = self._fill(queue, room / scale, True, divides=False)
                is_better = more and more[-1].role in ("entry", "members") and self.height(more) > room
                if is_better and (is_loose or len(more) >= len(placed)):
                    return more, left
        return placed, rest

    def _evened(self, queue: list[Item], placed: list[Item], rest: list[Item]) -> Filled:
        """A long block is divided sooner if its end would stand alone in a hollow column."""
        if not (rest and rest[0].role == "entry" and rest[0].is_continued):
            return placed, rest
        following, after = self._squeezed(rest, self.depth, *self._fill(rest, self.depth, True))
        if not after or (low := self.height(following)) > _HOLLOW * self.depth:
            return placed, rest
        fewer, more = self._fill(queue, (self.height(placed) + low) / 2 + 4 * self._line, True)
        is_better = more[0].is_continued if more and len(fewer) == len(placed) else False
        return (fewer, more) if is_better and self.height(fewer) > low else (placed, rest)

    def _swapped(self, room: float, placed: list[Item], rest: list[Item]) -> Filled:
        """A small block that would leave half of its column empty waits for a taller one to go first."""
        pair = [*placed[-1:], *rest[:1]]
        are_blocks = [it.role == "entry" and not it.is_continued for it in pair] == [True, True]
        if not are_blocks or self.height(placed) > _HALF * room:
            return placed, rest
        queue = [*placed[:-1], *reversed(pair), *rest[1:]]
        more, left = self._squeezed(queue, room, *self._fill(queue, room, True))
        return (more, left) if self.height(more) > _HOLLOW * room else (placed, rest)

    def _with_smaller_picture(self, item: Item, room: float) -> Item:
        """A picture is made smaller, within reason, if that keeps it with its entry or on its page."""
        inside = item.node["children"] if item.role == "entry" else [item.node]
        if (picture := next((it for it in inside if it["kind"] == "picture"), None)) is None:
            return item
        full = self._ruler.height(picture | {"note": []}, item.width)
        wanted = full - (item.height - room) - 1
        if wanted < (_SMALLEST_PICTURE * full if picture is item.node else SMALL * self.depth):
            return item
        smaller = picture | {"scale": wanted / self.depth}
        children = [smaller if it is picture else it for it in inside]
        return self.item(smaller if picture is item.node else item.node | {"children": children}, item.width)

    def _divide(self, item: Item, room: float, is_forced: bool = False) -> tuple[Item, Item] | None:
        is_small = item.role in _KEPT_IF_SMALL and item.height < SMALL * self.depth
        can_wait = item.role == "table" and item.height < _SHORT_TABLE * self.depth and room < self._large_gap
        if not is_forced and (room < item.least or is_small or can_wait):
            return None
        is_long = item.role == "entry" and not item.least and not item.is_continued

        def height(part: Node) -> float:
            return self._ruler.height(part, item.width)

        def is_whole(part: Node) -> bool:
            if part["role"] == "block":
                return not is_long and height(part) <= self.depth
            # The few results of one roll are read together.
            is_roll = part["role"] == "list" and part["children"][0]["role"] == "result"
            return is_roll and height(part) < SMALL * self.depth

        cutter = Cutter(self._line, (lambda _: False) if is_forced else is_whole)
        if not (
            parts := cutter.cut(item.node, lambda it: room - height(it), 4 * self._line * (not is_forced))
        ):
            return None
        head = self.item(parts[0], item.width)
        # The rest of something very long is not measured again for each column.
        rest = item.height - head.height
        tail = Item(parts[1], item.width, rest) if rest > 3 * self.depth else self.item(parts[1], item.width)
        fewest = _FEWEST_LINES.get(item.role, 0) * self._line
        if is_forced:
            return head, tail
        # A long block does not start with only its name and its numbers.
        if is_long and room < (1 - _HOLLOW) * self.depth and _has_only_numbers(head.node):
            return None
        if tail.height >= fewest and head.height >= 1.5 * fewest:
            return head, tail
        can_give_more = head.height >= 3 * fewest and room > 3 * self._line
        return self._divide(item, head.height - self._line) if can_give_more else None


def _has_only_numbers(entry: Node) -> bool:
    return all(it["role"] in _ABOVE_FEATURES for it in entry["children"][0].get("children", ()))


def take_headings(column: list[Item]) -> list[Item]:
    """Takes away those that end it."""
    headings: list[Item] = []
    while column and column[-1].sticks and len(headings) < _MOST_HEADINGS:
        headings.insert(0, column.pop())
    return headings

"""Where the parts of a YAML tree are in its text."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import accumulate

from foefolio.content.problems import Position
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence
from foefolio.engine.frozen import frozen

_COLON = re.compile(r"[ \t]*:?")
_ALIAS = re.compile(r"\s+\*[^\s,\]}]+")
_DASH = re.compile(r"-(?=\s|$)")
_BETWEEN_ITEMS = re.compile(r"(?:\s|#.*)*")


@frozen
class Span:
    """A field or an item."""

    start: int
    """Of its key or its dash. In brackets, an item has neither."""
    opened: int
    """Just after the colon or the dash."""
    end: int


@frozen
class Spans:
    text: str

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def offset(self, position: Position | None) -> int:
        line, column = position or Position()
        return min(self._line_starts[min(line, len(self._line_starts)) - 1] + column - 1, len(self.text))

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        found = self.text.find("\n", at)
        return len(self.text) if found < 0 else found

    def column(self, at: int) -> int:
        return at - self.line_start(at)

    def of(self, node: Mapping | Sequence) -> list[Span]:
        if isinstance(node, Mapping):
            return [self._pair(key, value) for key, value in node.pairs]
        spans: list[Span] = []
        at = self.offset(node.position)
        for item in node.items:
            if node.flow:
                start = opened = self.offset(item.position)
            else:
                dash = _DASH.search(self.text, self._past(_BETWEEN_ITEMS, at))
                start, opened = dash.span() if dash else (at, at)
            at = self._end(item, opened)
            spans.append(Span(start, opened, at))
        return spans

    def of_value(self, node: Node) -> tuple[int, int]:
        start = self.offset(node.position)
        return start, max(start, self._end(node, start))

    def _pair(self, key: Scalar, value: Node) -> Span:
        opened = self._past(_COLON, self.offset(key.end))
        return Span(self.offset(key.position), opened, self._end(value, opened))

    def _end(self, node: Node, opened: int) -> int:
        """Just after a value's last character. The parser's own end may be past the comments that follow."""
        if self.offset(node.position) < opened:
            return self._past(_ALIAS, opened)
        if isinstance(node, Scalar) and node.plain and not node.text:
            return opened
        if isinstance(node, Scalar) or node.flow:
            return len(self.text[: self.offset(node.end)].rstrip())
        if isinstance(node, Sequence):
            return self.of(node)[-1].end
        return self._pair(*node.pairs[-1]).end if node.pairs else self.line_end(self.offset(node.position))

    def _past(self, pattern: re.Pattern[str], at: int) -> int:
        found = pattern.match(self.text, at)
        return found.end() if found else at

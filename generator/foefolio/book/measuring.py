"""How high a node is. Typst measures each different paragraph, strip, table and picture, once."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator

from foefolio.book.nodes import Node
from foefolio.book.spacing import Inset, Spacing, is_holder
from foefolio.book.typesetter import Typesetter, as_json

_CHARACTERS_AT_ONCE = 100_000
"""Typst's memory grows with what it is given."""
_NO_INSET = Inset(0, 0, 0, 0)


class Ruler:
    def __init__(self, typesetter: Typesetter, spacing: Spacing) -> None:
        self._typesetter, self.spacing = typesetter, spacing
        self._answers: dict[str, float] = {}
        """By the width and the node, as Typst is asked about them."""
        self._known: dict[tuple[int, float], tuple[Node, float | str]] = {}
        """A height or its question, by the node's id. The node is kept so that no other takes that id."""

    def measure_ahead(self, nodes: Iterable[tuple[Node, float]], advance: Callable[[int, int], None]) -> None:
        """Each at its width. Many at once take far less time than one by one."""
        with self._typesetter.threads() as pool:
            asked = [(batch, pool.submit(self._typesetter.measure, batch)) for batch in self._batches(nodes)]
            for done, (batch, heights) in enumerate(asked):
                advance(done, len(asked))
                self._answers.update(zip(batch, heights.result(), strict=True))

    def _batches(self, nodes: Iterable[tuple[Node, float]]) -> Iterator[list[str]]:
        asked: set[str] = set()
        batch, length = [], 0
        waiting = list(nodes)[::-1]
        while waiting:
            node, width = waiting.pop()
            if is_holder(node):
                inner = self._inner_width(node, width)
                waiting += ((it, inner) for it in reversed(node.get("head", []) + node["children"]))
                continue
            self._known[id(node), width] = node, (question := self._question(node, width))
            if question not in asked:
                asked.add(question)
                batch.append(question)
                if (length := length + len(question)) >= _CHARACTERS_AT_ONCE:
                    yield batch
                    batch, length = [], 0
        if batch:
            yield batch

    def forget_nodes(self) -> None:
        """For when they have changed. What Typst has measured is kept."""
        self._known.clear()

    def height(self, node: Node, width: float) -> float:
        if (id(node), width) not in self._known:
            found = self._total(node, width) if is_holder(node) else self._question(node, width)
            self._known[id(node), width] = node, found
        if not isinstance(known := self._known[id(node), width][1], str):
            return known
        if known not in self._answers:
            (self._answers[known],) = self._typesetter.measure([known])
        return self._answers[known]

    def _inner_width(self, holder: Node, width: float) -> float:
        inset = self.spacing.inset(holder) or _NO_INSET
        return width - inset.left - inset.right

    def _total(self, holder: Node, width: float) -> float:
        inset, inner = self.spacing.inset(holder) or _NO_INSET, self._inner_width(holder, width)
        rows = self.spacing.rows(holder)
        return inset.top + sum(gap + self.height(node, inner) for gap, node in rows) + inset.bottom

    def _question(self, node: Node, width: float) -> str:
        return sys.intern(as_json([round(width, 3), self.spacing.one(node)]))

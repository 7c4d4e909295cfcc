"""How high a node is. Typst measures each different paragraph, strip, table and picture, and the rest is added up."""

from __future__ import annotations

from collections.abc import Callable, Iterable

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
        questions: dict[str, None] = {}

        def gather(node: Node, width: float) -> None:
            if is_holder(node):
                inset = self.spacing.inset(node) or _NO_INSET
                for child in (*node.get("head", ()), *node["children"]):
                    gather(child, width - inset.left - inset.right)
            else:
                questions[question := self._question(node, width)] = None
                self._known[id(node), width] = node, question

        for node, width in nodes:
            gather(node, width)
        batches: list[list[str]] = []
        length = _CHARACTERS_AT_ONCE
        for question in questions:
            if length >= _CHARACTERS_AT_ONCE:
                batches.append([])
                length = 0
            batches[-1].append(question)
            length += len(question)
        advance(0, len(questions))
        with self._typesetter.threads() as pool:
            for batch, heights in zip(batches, pool.map(self._typesetter.measure, batches), strict=True):
                self._answers.update(zip(batch, heights, strict=True))
                advance(len(self._answers), len(questions))

    def height(self, node: Node, width: float) -> float:
        if (id(node), width) not in self._known:
            found = self._total(node, width) if is_holder(node) else self._question(node, width)
            self._known[id(node), width] = node, found
        if not isinstance(known := self._known[id(node), width][1], str):
            return known
        if known not in self._answers:
            (self._answers[known],) = self._typesetter.measure([known])
        return self._answers[known]

    def _total(self, holder: Node, width: float) -> float:
        inset = self.spacing.inset(holder) or _NO_INSET
        inner = width - inset.left - inset.right
        rows = self.spacing.rows(holder)
        return inset.top + sum(gap + self.height(node, inner) for gap, node in rows) + inset.bottom

    def _question(self, node: Node, width: float) -> str:
        return as_json([round(width, 3), self.spacing.one(node)])

"""The space between nodes and around them, and the flat form in which the templates draw them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from foefolio.book.nodes import Node, Run, plain, text, words

Drawn = dict[str, Any]
"""A node as `draw.typ` takes it."""

_LEADING_IN = frozenset(
    {"chapter", "booklet-chapter", "page", "family", "name", "h2", "h3", "h4"}
    | {"title", "label", "caption", "continued", "edge"}
)
_STRIPS = ("figures", "scores")
_USUAL_SPACES = 0.3, 0.3
_BESIDE_A_STRIP = 0.5
_RULE: Node = {"kind": "rule", "role": "edge"}
_NOT_DRAWN = frozenset({"anchors", "offsets", "sticky", "accent"})


class Inset(NamedTuple):
    top: float
    right: float
    bottom: float
    left: float


@dataclass(frozen=True)
class Spacing:
    """From `style.typ`, whose `spaces` and `insets` are in sizes of the type. All else is in points."""

    size: float
    line: float
    spaces: Mapping[str, Sequence[float]]
    insets: Mapping[str, Sequence[float]]

    def gap(self, above: Node, below: Node) -> float:
        """What follows a heading stays close to it."""
        upper, lower = above["role"], below["role"]
        after, before = self.spaces.get(upper, _USUAL_SPACES)[1], self.spaces.get(lower, _USUAL_SPACES)[0]
        if (upper in _STRIPS) != (lower in _STRIPS):
            return self.size * _BESIDE_A_STRIP
        return self.size * (
            after if upper in _LEADING_IN and lower not in _LEADING_IN else max(after, before)
        )

    def inset(self, holder: Node) -> Inset | None:
        """None if it is no more than what it holds."""
        if holder["kind"] == "item":
            left, right = holder["widths"]
            return Inset(0, right * self.size, 0, left * self.size)
        if (sides := self.insets.get(holder["role"])) is None:
            return None
        inset = Inset(*(side * self.size for side in sides))
        return inset._replace(bottom=0) if holder["children"][-1]["role"] in _STRIPS else inset

    def rows(self, holder: Node) -> Iterator[tuple[float, Node]]:
        """What stands inside it, each with the gap above. One that is continued starts with its name."""
        children, head = holder["children"], holder.get("head", [])
        if "continued" in holder and head:
            head = [_continued(head[0]["runs"]), _RULE]
        elif "continued" in holder and holder["role"] == "entry" and children[0]["role"] != "block":
            head = [_continued(holder["marker"])]
        above: Node | None = None
        for at, node in enumerate([*head, *children]):
            if above and at > len(head) and node["role"] == "feature" and above["role"] not in _STRIPS:
                yield self.gap(above, node), (above := _RULE)
            yield self.gap(above, node) if above else 0, node
            above = node

    def drawn(self, rows: Iterable[tuple[float, Node]], accent: str) -> list[Drawn]:
        """Typst is slow to walk a tree, so whatever has no frame gives way to what it holds.

        A node has an `accent` only if the one before it had another.
        """
        flat: list[Drawn] = []
        current = accent

        def add(gap: float, node: Node, accent: str) -> None:
            nonlocal current
            accent = node.get("accent", accent)
            if is_holder(node) and self.inset(node) is None:
                for at, (inner, child) in enumerate(self.rows(node)):
                    add(inner if at else gap, child, accent)
                return
            flat.append(one := self.one(node, accent))
            if gap:
                one["gap"] = round(gap, 3)
            if accent != current:
                one["accent"] = current = accent

        for gap, node in rows:
            add(gap, node, accent)
        return flat

    def one(self, node: Node, accent: str = "") -> Drawn:
        one: Drawn = {key: value for key, value in node.items() if key not in _NOT_DRAWN}
        for key in ("runs", "marker", "note"):
            if key in one:
                one[key] = _drawn_runs(one[key])
        if "children" not in node:
            return one
        if node["kind"] in ("table", "row", "strip"):
            return one | {
                key: [self.one(each, accent) for each in one[key]]
                for key in ("head", "children")
                if key in one
            }
        one.pop("head", None)
        one["children"] = self.drawn(self.rows(node), accent)
        if is_holder(node) and (inset := self.inset(node)):
            one["inset"] = [round(side, 3) for side in inset]
            if "continued" in node:
                one |= {"marker": [], "note": []}
        return one


def is_holder(node: Node) -> bool:
    """Whether its height is that of what it holds, one under another. Typst measures any other node."""
    return node["kind"] in ("group", "item")


def _continued(name: list[Run]) -> Node:
    return text("continued", words(plain(name)))


def _drawn_runs(runs: list[Run]) -> list[str | Drawn]:
    """Plain words become one string. A link is plain until it has an address."""
    drawn: list[str | Drawn] = []
    for run in runs:
        if len(run) > 1 and not run.keys() <= {"text", "to", "page"}:
            drawn.append(
                {key: value for key, value in run.items() if key != "to"} if "to" in run else {**run}
            )
        elif drawn and isinstance(drawn[-1], str):
            drawn[-1] += run["text"]
        else:
            drawn.append(run["text"])
    return drawn

"""The tree of data that the Typst templates set. Whatever a user wrote is a string in it, never markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Literal, TypedDict, Unpack, cast

from foefolio.engine.text import UNSPACED

_LONGEST_RUN = 4000
LONGEST_WORD = 20
_LONG_WORD = re.compile(rf"((?:[^ \n/\-–—{UNSPACED}]|[/\-–—](?![^\W\d_])){{{LONGEST_WORD + 1},}})")
"""A line can be counted on to break at a dash or a slash only if a letter follows."""


class Style(TypedDict, total=False):
    styles: tuple[str, ...]
    long: bool
    """Whether it is one word that a line may have to break."""
    icon: str
    """An SVG path, in a square of 24."""
    picture: Node
    """One that is as high as the line."""
    url: str
    to: str
    """The anchor that it links to: a route, or `route#id`."""
    ref: Literal["link", "term", "list", "number"]
    """How the page of that anchor is shown, if it is."""
    page: str


class Run(Style, total=False):
    """Words in one style."""

    text: str


class Details(TypedDict, total=False):
    head: list[Node]
    """What stands before its children in every column that it reaches."""
    marker: list[Run]
    note: list[Run]
    anchors: list[str]
    offsets: dict[str, int]
    """How many characters of a paragraph come before each anchor that is not at its start."""
    accent: str
    sticky: bool
    """Whether it must stay with what follows."""
    depth: int
    """For a line of the contents, the level of its heading."""
    rtl: bool
    """Whether its words run from right to left."""
    span: bool
    """Whether it runs across all columns."""
    widths: list[float]
    """A table's columns, as shares. For an item, its left and right margins, in sizes of the type."""
    scale: float
    """Of the type in a table or a figure. For a picture, the most that it may take of the page's height."""
    columns: int
    """How many columns a cell covers."""
    align: str
    file: str
    alt: str
    share: float
    """The most that a picture may take of the width that it has."""
    ratio: float
    """A picture's width, over its height."""
    width: float
    """The widest that a picture may be, in points. A figure's share of its strip. A name's note's ems."""


class Node(Details, total=False):
    kind: Literal["text", "heading", "group", "item", "strip", "table", "row", "picture", "rule"]
    role: str
    """Which style it has, among those of its kind."""
    runs: list[Run]
    children: list[Node]
    continued: bool
    """Whether it is the rest of a node that began in another column."""
    level: int
    """A heading has one if it is a bookmark."""


def words(text: str, **style: Unpack[Style]) -> list[Run]:
    """Text as runs. Only the last has the page reference."""
    if len(text) < _LONGEST_RUN and _has_short_words(text):
        return [{**style, "text": text}] if text else []
    runs: list[Run] = []
    for at, part in enumerate(_LONG_WORD.split(text)):
        # Dividing a paragraph between columns reads each run that it reaches whole.
        for start in range(0, len(part), _LONGEST_RUN):
            run: Run = {**style, "text": part[start : start + _LONGEST_RUN]}
            runs.append(run | {"long": True} if at % 2 else run)
    for run in runs[:-1]:
        run.pop("ref", None)
    return runs


def with_breaks(runs: list[Run]) -> list[Run]:
    """Lets a line break between runs that make one long word together, as dice do in `1d4/1d6/1d8…`."""
    if len(runs) < 2 or _has_short_words(whole := plain(runs)):
        return runs
    inside = {at for it in _LONG_WORD.finditer(whole) for at in range(it.start() + 1, it.end())}
    broken: list[Run] = []
    for run, end in zip(runs, accumulate(len(run["text"]) for run in runs), strict=True):
        broken += [run, {"text": "", "long": True}] if end in inside else [run]
    return broken


def _has_short_words(text: str) -> bool:
    return len(text) <= LONGEST_WORD or max(map(len, text.split(" "))) <= LONGEST_WORD


def page_number(anchor: str, ref: Literal["list", "number"] = "number") -> Run:
    return {"text": "", "to": anchor, "ref": ref}


def text(role: str, runs: list[Run], **rest: Unpack[Details]) -> Node:
    return cast(Node, {"kind": "text", "role": role, "runs": runs, **rest})


def group(role: str, children: list[Node], **rest: Unpack[Details]) -> Node:
    return cast(Node, {"kind": "group", "role": role, "children": children, **rest})


def heading(role: str, title: str, level: int, **rest: Unpack[Details]) -> Node:
    return cast(
        Node, {"kind": "heading", "role": role, "runs": words(title), "level": level, "sticky": True, **rest}
    )


def plain(runs: Iterable[Run]) -> str:
    return "".join([run["text"] for run in runs])


def all_nodes(nodes: Iterable[Node]) -> Iterator[Node]:
    """Each, and those inside it, in reading order."""
    waiting = list(nodes)[::-1]
    while waiting:
        yield (node := waiting.pop())
        if "children" in node:
            waiting += reversed(node.get("head", []) + node["children"])


def all_runs(nodes: Iterable[Node]) -> list[Run]:
    runs: list[Run] = []
    for node in all_nodes(nodes):
        runs += node.get("marker", ())
        runs += node.get("runs", ())
        runs += node.get("note", ())
    return runs

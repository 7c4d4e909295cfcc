"""Finds the tables of a Markdown page, as cells of text with what is written above them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from foefolio.content.prose.parsed import Parsed


@dataclass(frozen=True)
class Grid:
    cells: tuple[tuple[str, ...], ...]
    """The header and then each row, all of one length."""
    lines: tuple[int, ...]
    """The number of the line on which each is written."""
    sentence: str
    """The paragraph just above."""
    headings: tuple[str, ...]
    """Those that it stands under, the nearest first."""
    further: tuple[str, ...]
    """The other paragraphs under its heading, the nearest first."""


def signature(cells: Iterable[str]) -> str:
    """What a table's source has in common with the cells that Python-Markdown makes of it."""
    return "|".join(re.sub(r"\W+", "", cell) for cell in cells)


def grids_in(text: Parsed) -> Iterator[Grid]:
    headings: dict[int, str] = {}
    paragraphs: list[str] = []
    for block in text.blocks:
        if block.level:
            headings = {level: title for level, title in headings.items() if level < block.level}
            headings[block.level], paragraphs = block.words, []
            continue
        if block.rows:
            nearest, *further = paragraphs[:-4:-1] or [""]
            lines = (block.first, *range(block.first + 2, block.last + 1))
            yield Grid(block.rows, lines, nearest, tuple(reversed(headings.values())), tuple(further))
        paragraphs.append(block.words.replace("\n", " "))

"""Finds the tables and lists of a Markdown text, as cells of text with what is written above them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from foefolio.content.prose.parsed import Parsed
from foefolio.content.prose.rules import FOOTNOTE, INLINE_NOTE
from foefolio.content.tables.lists import rows_of
from foefolio.engine.frozen import frozen

_MOST_BETWEEN = 2
_TITLE = re.compile(r"\*\*[^*]+\*\*:?")


@frozen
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
    kind: str = "table"
    """Or `ol` or `ul`. A list has an empty header, and a row of a number and a result for each item."""
    signature: str = ""


def signature(cells: Iterable[str]) -> str:
    """What a table's source has in common with the cells that Python-Markdown makes of it."""
    lines = (FOOTNOTE.sub("", INLINE_NOTE.sub("", cell)).partition("\n")[0] for cell in cells)
    return "|".join(re.sub(r"\W+", "", line) for line in lines)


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
            above = tuple(reversed(headings.values()))
            yield Grid(
                block.rows, lines, nearest, above, tuple(further), "table", signature(chain(*block.rows))
            )
        elif block.items:
            if rows := rows_of(block):
                lines = (block.first, *(item.line for item in block.items))
                # A heading says nothing of a list far below it, unless that has a title as one of several.
                is_near = len(paragraphs) <= _MOST_BETWEEN or _TITLE.fullmatch(paragraphs[-1])
                above = tuple(reversed(headings.values())) if is_near else ()
                kind, words = "ol" if block.items[0].number else "ul", (item.words for item in block.items)
                yield Grid(
                    (("", ""), *rows), lines, "".join(paragraphs[-1:]), above, (), kind, signature(words)
                )
            continue
        paragraphs.append(block.words.replace("\n", " "))

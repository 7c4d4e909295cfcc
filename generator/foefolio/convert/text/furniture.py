"""What stands around stat blocks: a page's number, its running head, and text that is in none of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence
from itertools import groupby

from foefolio.content.problems import quoted
from foefolio.convert.drafts import Notes
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.plain import plain

_PAGE = re.compile(r"(?:(?i:page|p\.) ?|[-–—] )?\d{1,3}(?: (?:of|/) \d{1,3}| [-–—])?")
_NUMBERED = re.compile(r"\d{1,3}\s+[^\W\d][^(),;]{8,70}(?<![.:])|[^\W\d][^(),;]{8,70}\s\d{1,3}")


def without_furniture(
    lines: Sequence[TextLine], is_stats: Callable[[TextLine], object]
) -> tuple[list[TextLine], list[TextLine]]:
    """The text, and the lines that were taken out of it. A line above stats is their title, and stays."""

    def is_loose(at: int) -> bool:
        line = lines[at]
        return not (line.level or line.marker or line.is_quoted or any(map(is_stats, lines[at : at + 2])))

    def is_head(at: int) -> bool:
        line, words = lines[at], lines[at].text.strip("0123456789. ")
        if line.text[0].isdecimal() and words.isupper() and len(words.split()) > 1:
            return not (line.level or is_stats(line))
        is_titled = all(len(word) < 5 or not word[0].islower() for word in words.split()) and words[0].isupper()
        return is_titled and (words.isupper() or len(words.split()) > 2) and is_loose(at)

    numbers = {
        at
        for at, line in enumerate(lines)
        if (_PAGE.fullmatch(line.text) and not line.marker and not line.level)
        or (_NUMBERED.fullmatch(line.text) and is_head(at))
    }
    # What stands beside a page's number is a running head if it does so again, or is in capitals.
    beside = {at + step for at in numbers for step in (-2, -1, 1, 2) if 0 <= at + step < len(lines)} - numbers
    counts = Counter(lines[at].text for at in beside)
    everywhere = Counter(line.text for line in lines)
    taken = numbers | {
        at
        for at in beside
        if (1 < counts[lines[at].text] == everywhere[lines[at].text] and lines[at].text[0].isupper())
        or (lines[at].text.isupper() and numbers & {at - 1, at + 1})
        if is_loose(at)
    }
    return [line for at, line in enumerate(lines) if at not in taken], [lines[at] for at in sorted(taken)]


def report_left_out(
    lines: Sequence[TextLine], placed: Container[int], furniture: Sequence[TextLine], notes: Notes
) -> None:
    """One warning for each run of lines whose numbers are not `placed`. A heading alone is no loss."""
    for is_placed, run in groupby(lines, lambda line: line.position.line in placed):
        if not is_placed and (text := [line for line in run if not line.level]):
            first, last, words = text[0].position.line, text[-1].position.line, quoted(plain(text[0].text))
            cause = f"Lines {first} to {last}, from {words} on, are" if last > first else f"{words} is"
            cause += f" in no stat block, so {'they are' if last > first else 'it is'} left out."
            notes.warn(text[0].position, "left-out", cause, "Copy the text to a page, if you want it.")
    for line in furniture:
        cause = f"{quoted(line.text)} is taken for a page's number or running head, so it is left out."
        notes.warn(line.position, "left-out", cause, "If it is part of a stat block, add it to the new entry.")

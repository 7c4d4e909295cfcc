"""What stands around stat blocks: a page's number, its running head, and text that is in none of them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from itertools import groupby, pairwise

from foefolio.content.problems import quoted
from foefolio.convert.drafts import Notes
from foefolio.convert.text.grids import labelled
from foefolio.convert.text.labels import Labels
from foefolio.convert.text.lines import TextLine, rewritten
from foefolio.convert.text.plain import plain

_PAGE = re.compile(r"(?:(?i:page|p\.) ?|[-–—] )?\d{1,3}(?: (?:of|/) \d{1,3}| [-–—])?")
_WEB_SITE = re.compile(r"(?:[\w-]{1,40}\.){1,3}(?:com|net|org|io)(?:/[\w-]{1,40})?")
_LONGEST_HEADING = 80
_CHAPTER = r"\n[^\d\n]+ · [^\d\n]+\n"
_NUMBERED = re.compile(r"\d{1,3}\s+[^\W\d][^(),;]{8,70}(?<![.:])|[^\W\d][^(),;]{8,70}(?<![-+−<])\s\d{1,3}")


def text_and_furniture(
    lines: Sequence[TextLine], labels: Labels, is_stats: Callable[[TextLine], object]
) -> tuple[list[TextLine], list[TextLine]]:
    """The text, with each number beside its label, and the lines that were taken out of it."""
    heads = _running_heads(lines, labels, is_stats)
    text = list(labelled((line for at, line in enumerate(lines) if at not in heads), labels))
    numbers = _page_numbers(text, labels, is_stats)
    furniture = [*(lines[at] for at in heads), *(text[at] for at in numbers)]
    return [line for at, line in enumerate(text) if at not in numbers], sorted(
        furniture, key=lambda e: e.position
    )


def _is_number(line: TextLine) -> bool:
    return bool(_PAGE.fullmatch(line.text)) and not (line.marker or line.level)


def _running_heads(
    lines: Sequence[TextLine], labels: Labels, is_stats: Callable[[TextLine], object]
) -> set[int]:
    """Words that come again and again, each time beside a higher number, and those numbers."""
    places = defaultdict(list)
    for at, line in enumerate(lines):
        places[line.text].append(at)
    found: set[int] = set()
    for text, own in places.items():
        if len(own) < 2 or len(text) < 6 or labels.cell.match(text) or not text[0].isupper():
            continue
        beside = [[e for e in (at - 1, at + 1) if 0 <= e < len(lines) and _is_number(lines[e])] for at in own]
        pages = [int(re.findall(r"\d+", lines[each[0]].text)[0]) for each in beside if each]
        is_rising = len(pages) == len(own) and all(0 < b - a < 3 for a, b in pairwise(pages))
        if is_rising and not is_stats(lines[own[0]]):
            found.update(own, (each[0] for each in beside))
    return found


def without_book_marks(text: str) -> str:
    """Our own book has footers, each roll's chance, and a glossary page's number after each term."""
    footers = re.findall(rf"{_CHAPTER}(?:\d+ ([A-Z][a-zA-Z ]+)|([A-Z][a-zA-Z ]+) \d+)\n", text)
    site = "|".join({left or right for left, right in footers}) or "(?!)"
    changes = {
        r"\f": "",
        rf"(?:{_CHAPTER}|\n)(?:\d+ (?:{site})|(?:{site}) \d+)$": "",
        r"^.+ continued$|^(?:Original to|See also) .*| [\d.]+%(?= ·|$)": "",
        r" ?›\d+(?:\n([.,:;)].*))?": r"\1",
    }
    return rewritten(text, changes)


def _page_numbers(
    lines: Sequence[TextLine], labels: Labels, is_stats: Callable[[TextLine], object]
) -> set[int]:
    """Alone or with a title. A line above stats is their own title, and stays."""

    def is_loose(at: int) -> bool:
        line = lines[at]
        return not (line.level or line.marker or line.is_quoted or any(map(is_stats, lines[at : at + 2])))

    def is_head(at: int) -> bool:
        words = lines[at].text.strip("0123456789. ")
        if lines[at].text[0].isdecimal() and words.isupper() and " " in words:
            return not (lines[at].level or is_stats(lines[at]))
        is_titled = (
            all(len(word) < 5 or not word[0].islower() for word in words.split()) and words[0].isupper()
        )
        return is_titled and (words.isupper() or words.count(" ") > 1) and is_loose(at)

    bare = {
        at for at, line in enumerate(lines) if _is_number(line) and not labels.lacks_number(lines[at - 1])
    }
    return bare | {
        at
        for at, line in enumerate(lines)
        if (_NUMBERED.fullmatch(line.text) and is_head(at))
        or (_WEB_SITE.fullmatch(line.text) and line.is_after_gap and not (line.marker or line.level))
        or (line.text.isupper() and bare & {at - 1, at + 1} and is_loose(at))
    }


def report_left_out(
    lines: Sequence[TextLine], placed: Container[int], furniture: Sequence[TextLine], notes: Notes
) -> None:
    """One warning for each run of lines whose numbers are not `placed`. A heading alone is no loss."""
    for is_placed, run in groupby(lines, lambda line: line.position.line in placed):
        if not is_placed and (
            text := [line for line in run if not line.level or len(line.text) > _LONGEST_HEADING]
        ):
            first, last, words = (
                text[0].position.line,
                text[-1].last_line or text[-1].position.line,
                quoted(plain(text[0].text)),
            )
            cause = f"Lines {first} to {last}, from {words} on, are" if last > first else f"{words} is"
            cause += f" in no stat block, so {'they are' if last > first else 'it is'} left out."
            notes.warn(text[0].position, "left-out", cause, "Copy the text to a page, if you want it.")
    for line in furniture:
        cause = f"{quoted(line.text)} is taken for a page's number or running head, so it is left out."
        notes.warn(
            line.position, "left-out", cause, "If it is part of a stat block, add it to the new entry."
        )

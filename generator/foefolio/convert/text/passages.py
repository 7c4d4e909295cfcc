"""Text that is laid out as labelled passages, such as `Gear: rope, a lamp`, which may wrap."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from foefolio.content.problems import Position
from foefolio.convert.text.grids import labelled
from foefolio.convert.text.items import SENTENCE_BREAK, split_items
from foefolio.convert.text.labels import Labels
from foefolio.convert.text.lines import BULLET, Joint, TextLine, joined, unjoined

HEADING = re.compile(r"[^\W\d_][^.:;,()]{0,50}(?<![-!?])|\d{1,4}")
"""Words with no punctuation, or a page's number."""

_OPENS_SENTENCE = re.compile(r"(?:An?|The|This|These|Its?|They|Their|He|His|She|Her) [a-z]")


def labelled_lines(text: str, labels: Labels, joint: Joint) -> Iterator[TextLine]:
    """Each passage's label starts a line, and so does each item of a numbered list. No text is bold."""
    before_label = re.compile(rf"(?<=[.)!] )(?={labels.of_passages} ?:)")
    bullet = re.compile(
        rf"^{BULLET.pattern}(?={labels.of_passages} ?:|\d{{1,3}}(?: [-–—] | {labels.of_numbers}s?:?$))"
    )
    for found in joined(labelled(unjoined(text), labels), joint):
        start, line = 0, found if found.level else found.as_written()
        parts = [part.strip() for each in before_label.split(line.words) for part in _numbered(each) if part]
        for at, part in enumerate(parts):
            start = max(line.text.find(part[:5], start), start)
            is_after_gap, is_full = line.is_after_gap and not at, line.is_full and at == len(parts) - 1
            level = line.level or line.text.startswith("#")
            yield replace(
                line.after(start),
                text=labels.turned(bullet.sub("", part)),
                level=level,
                is_after_gap=is_after_gap,
                is_full=is_full,
            )
            start += len(part) - 1


def is_heading(line: TextLine, following: str, is_after_end: bool) -> bool:
    """By its marks or its looks. `is_after_end` says whether the line above could end its passage."""
    if line.level or not HEADING.fullmatch(line.text) or following[:1].islower():
        return bool(line.level)
    if line.is_after_gap or line.text.isdecimal():
        return line.has_capitals or line.text.isdecimal() or (len(line.text.split()) < 6 and bool(following))
    return line.has_capitals and is_after_end and not line.is_unfinished


def runs_on(
    before: TextLine, line: TextLine, labels: Labels, item: re.Pattern[str], heading: re.Pattern[str]
) -> bool:
    """Whether a line is the rest of a sentence. The patterns match how a game's items and headings start."""
    opens = labels.opening(line.text)[0] in labels.passages or item.match(line.text)
    if opens or line.level or (labels.stat.search(before.text) and before.text.endswith(",")):
        return False
    is_cut = line.text[0].islower() and not (before.ends_sentence or labels.stat.match(line.text))
    is_titled = heading.match(line.text) and not line.text.endswith(".")
    return (line.is_after_gap and is_cut) or (before.is_unfinished and not is_titled)


def _numbered(text: str) -> list[str]:
    """`1 - Butt, 2 - Kick` as two. Only numbers that follow one another part a line."""
    marks = pairwise(re.finditer(r"(?:^|(?<=[,;.:)] ))(\d{1,2})(?: [-–—]|\)) (?=[^\W\d])", text))
    starts = [0, *(mark.start() for before, mark in marks if int(mark[1]) == int(before[1]) + 1)]
    return [*(text[start:end].rstrip(" ,;") for start, end in pairwise(starts)), text[starts[-1] :]]


@dataclass(frozen=True)
class Passage:
    """The lines under a label."""

    label: str
    position: Position
    lines: list[TextLine] = field(default_factory=list)
    numbers: range = range(0)
    """Those that it is headed with, as in `5-6 - Crush`."""

    @property
    def is_stacked(self) -> bool:
        """Whether its label has a line to itself, as over a list with an item on each line."""
        return bool(self.lines) and self.lines[0].position.line > self.position.line

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines if line.text)

    @property
    def is_nothing(self) -> bool:
        """Whether it is what a stat block prints after a label that has no value."""
        return bool(re.fullmatch(r"(?i)(?:none|nothing|n/a|[-–—])\.?", self.text))

    def items(self, item_start: re.Pattern[str]) -> Iterator[tuple[Position, str]]:
        """A line that matches `item_start` after a closing bracket is a new item, as one with a bullet is."""
        runs: list[list[TextLine]] = []
        text = ""
        for line in self.lines:
            bullet = BULLET.match(line.text)
            is_listed = self.is_stacked and re.match(r"[A-Z\d]|d\d", line.text) and not text.endswith(",")
            is_next = is_listed or (text.endswith(")") and item_start.match(line.text))
            if not runs or bullet or (is_next and text.count("(") <= text.count(")")):
                runs.append([])
                text = ""
            runs[-1].append(line.after(bullet.end() if bullet else 0))
            text += f" {runs[-1][-1].text}"
        for run in runs:
            start = 0
            for item in split_items(" ".join(line.text for line in run)):
                while len(run) > 1 and item.position.column > start + len(run[0].text):
                    start += len(run.pop(0).text) + 1
                yield run[0].after(item.position.column - start).position, item.text

    def first_and_more(self) -> tuple[str, list[str]]:
        """Its first line with those that it wraps onto, and the lines after them."""
        first, *more = [line.text for line in self.lines] or [""]
        while more and (
            first.count("(") > first.count(")")
            or first.endswith((",", ":"))
            or not (re.search(r"[!?]$|\.[)\"”]?$", first) or re.match(r"[A-Z][a-z]* ", more[0]))
        ):
            first += f" {more.pop(0)}"
        return first, more

    def statements(self) -> list[str]:
        """Each bullet or, without bullets, each sentence."""
        texts = [line.text for line in self.lines]
        if any(map(BULLET.match, texts)):
            found = " ".join(re.sub(f"^{BULLET.pattern}", "\n", text) for text in texts).split("\n")
        else:
            # Wrapped prose would end in a full stop, where a list that lost its bullets does not.
            is_list = all(text[:1].isupper() and text[-1:].isalnum() for text in texts)
            found = [
                part for text in (texts if is_list else [self.text]) for part in SENTENCE_BREAK.split(text)
            ]
        return [statement.strip() for statement in found if statement.strip()]

    def new_thoughts(self, is_list: bool, is_item: bool) -> Iterator[tuple[int, str]]:
        """The number and text of each line that looks as if it were about something else."""
        depth = 0
        for index, (before, line) in enumerate(pairwise(self.lines), 1):
            depth += before.text.count("(") - before.text.count(")")
            is_listed = is_list and self.is_stacked and not (line.ends_sentence or line.is_full)
            if depth > 0 or is_listed or before.is_unfinished or not line.text[0].isupper():
                continue
            if before.ends_sentence:
                if is_list or not (before.is_full or self.is_stacked) or line.text.startswith(("A ", "An ")):
                    yield index, line.text
            elif (is_list or is_item) and (not before.is_full or _OPENS_SENTENCE.match(line.text)):
                yield index, line.text

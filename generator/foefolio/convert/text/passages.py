"""Text that is laid out as labelled passages, such as `Gear: rope, a lamp`, which may wrap."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from foefolio.content.problems import Position
from foefolio.convert.text.items import SENTENCE_BREAK, split_items
from foefolio.convert.text.labels import Labels
from foefolio.convert.text.lines import BULLET, TextLine

_OPENS_SENTENCE = re.compile(r"(?:An?|The|This|These|Its?|They|Their|He|His|She|Her) [a-z]")
_HAS_FIGURES = re.compile(r"[dD]\d|[A-Z]{2}\b|[^().,]{1,60}\( ?(?:[A-Z]{2} ?\d|\d*[dD]\d)|[^.]{0,60}[-+−]\d")
_ITEM_MARK = re.compile(rf"{BULLET.pattern}|\d[.)] (?=[A-Z][a-z])")
_WITH_DETAILS = re.compile(r"[^().,]{1,60}\(")


def with_labels_apart(lines: Iterable[TextLine], labels: Labels) -> Iterator[TextLine]:
    """Each passage's label gets a line to itself. No text is bold, and a bullet is a part of its text."""
    label = re.compile(rf"(?:^(?:{BULLET.pattern})?|(?<=[.)!] )|(?<=\d[,;] ))({labels.of_passages} ?:)")
    for found in lines:
        line = found if found.level or found.cells else found.as_written()
        parts = [part.strip() for part in label.split(line.words) if part.strip()]
        start = 0
        for at, part in enumerate(parts):
            start = max(line.text.find(part[:5], start), start)
            yield replace(
                line.after(start),
                text=part,
                marker=line.marker if line.cells else "",
                level=line.level * (not at),
                is_after_gap=line.is_after_gap and not at,
                is_full=line.is_full and at == len(parts) - 1,
            )
            start += len(part) - 1


@dataclass(frozen=True)
class Passage:
    """The lines under a label."""

    label: str
    position: Position
    lines: list[TextLine] = field(default_factory=list)
    heading: TextLine | None = None
    """The line with its label, if it has one."""

    @property
    def unjoined(self) -> Passage:
        """With its lines as they wrapped."""
        return replace(self, lines=[part for line in self.lines for part in line.parts or (line,)])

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

    def items(self) -> Iterator[tuple[Position, str]]:
        """A line with brackets after a closing bracket is a new item, as one with a bullet is."""
        runs: list[list[TextLine]] = []
        text = ""
        for line in self.lines:
            bullet = _ITEM_MARK.match(line.text)
            is_listed = self.is_stacked and re.match(r"[A-Z\d]|d\d", line.text) and not text.endswith(",")
            is_next = is_listed or (text.endswith(")") and _WITH_DETAILS.match(line.text))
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

    def statements(self) -> list[str]:
        """Each bullet or, without bullets, each sentence."""
        texts = [line.text for line in self.lines]
        if any(map(_ITEM_MARK.match, texts)):
            found = " ".join(re.sub(f"^(?:{_ITEM_MARK.pattern})", "\n", text) for text in texts).split("\n")
        else:
            # Wrapped prose would end in a full stop, where a list that lost its bullets does not.
            is_list = all(text[:1].isupper() and text[-1:].isalnum() for text in texts)
            found = [
                part for text in (texts if is_list else [self.text]) for part in SENTENCE_BREAK.split(text)
            ]
        return [statement.strip() for statement in found if statement.strip()]

    def new_thought(self, is_list: bool, is_item: bool) -> int:
        """The first line that looks as if it were about something else, or else the number of lines."""
        depth = 0
        for index, (before, line) in enumerate(pairwise(self.lines), 1):
            depth += before.text.count("(") - before.text.count(")")
            is_listed = is_list and self.is_stacked and not (line.ends_sentence or line.is_full)
            if depth > 0 or is_listed or before.is_unfinished or not line.text[0].isupper():
                continue
            if _HAS_FIGURES.match(line.text):
                continue
            if before.ends_sentence:
                if is_list or not (before.is_full or self.is_stacked) or line.text.startswith(("A ", "An ")):
                    return index
            elif (is_list or is_item) and (not before.is_full or _OPENS_SENTENCE.match(line.text)):
                return index
        return len(self.lines)

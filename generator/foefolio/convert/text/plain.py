"""Text as a pattern sees it: without Markdown's emphasis and escapes, and with one kind of dash and quote."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise

ALIKE = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"\u2044": "/"}
)
MAX_BRACKET_DEPTH = 3
MAX_MATCHED_CHARACTERS = 20_000
"""Longer text matches no pattern, and is not cut into items."""

_MARK = re.compile(r"\\[!-/:-@\[-`{-~]|\*+|_+|[\u00ad\u200b\ufeff]")
_HYPHEN = re.compile(r"(?<=\w)[-\u2010\u2011](?=[^\W\d])")
_BRACKET = re.compile(r"[()\[\]]")


def emphasis_in(text: str) -> list[tuple[range, range]]:
    """Each pair of marks. The star of `3*` opens nothing, so it is no mark."""
    pairs = []
    waiting: dict[str, list[range]] = {"*": [], "_": []}
    for run in _MARK.finditer(text):
        if (opened := waiting.get(run[0][0])) is None:
            continue
        start, end = run.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        if not before.isspace() and not (run[0][0] == "_" and after.isalnum()):
            while opened and start < end:
                opening = opened.pop()
                width = min(len(opening), end - start)
                pairs.append((opening[-width:], range(start, start + width)))
                opened += [opening[:-width]] if len(opening) > width else []
                start += width
        if start == run.start() and not after.isspace() and not before.isalnum():
            opened.append(range(start, end))
    return pairs


def caseless(text: str) -> str:
    """The same for any two texts that a regular expression takes for one when it ignores case."""
    return text.replace("\u0130", "i").lower().upper()


@dataclass(frozen=True)
class PlainText:
    written: str
    keeps_words_whole: bool = False
    """Whether a hyphen within a word differs from a dash."""

    @cached_property
    def text(self) -> str:
        text = self._bare.translate(ALIKE)
        for hyphen in _HYPHEN.finditer(self._bare) if self.keeps_words_whole else ():
            text = f"{text[: hyphen.start()]}\u2010{text[hyphen.end() :]}"
        return text

    @cached_property
    def caseless(self) -> str:
        return caseless(self.text)

    @cached_property
    def depths(self) -> list[int]:
        """How many brackets are open before each character. One that is never closed does not count."""
        changes = [0] * (len(self.text) + 1)
        opened = []
        for bracket in _BRACKET.finditer(self.text):
            if bracket[0] in "([":
                opened.append(bracket.end())
            elif opened:
                changes[opened.pop()] += 1
                changes[bracket.end()] -= 1
        depth = 0
        return [min(depth := depth + change, MAX_BRACKET_DEPTH) for change in changes]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a part of `text` is in what was written."""
        if start >= end:
            return (self._places[start] if start < len(self._places) else len(self.written),) * 2
        return self._places[start], self._places[end - 1] + 1

    def bare(self, start: int, end: int) -> str:
        """A part of `text`, with its own dashes and quotes."""
        return self._bare[start:end]

    def marked(self, start: int, end: int) -> str:
        """A part of `text` as it was written, with the emphasis that lies wholly within it."""
        first, last = self.span(start, end)
        if len(self._shown) == 1 or not _MARK.search(self.written, max(first - 1, 0), last + 1):
            return self.written[first:last]
        kept = set(range(first - (self.written[first - 1 : first] == "\\"), last))
        for opening, closing in self._emphasis:
            is_inside = start <= self._index(opening.start) and self._index(closing.start) <= end
            (kept.update if is_inside else kept.difference_update)([*opening, *closing])
        return "".join(self.written[place] for place in sorted(kept))

    def marked_from(self, place: int) -> str:
        """The rest, from a place in what was written."""
        return self.marked(self._index(place), len(self.text))

    def _index(self, place: int) -> int:
        return bisect_left(self._places, place)

    @cached_property
    def _emphasis(self) -> list[tuple[range, range]]:
        return emphasis_in(self.written)

    @cached_property
    def _shown(self) -> list[range]:
        """The stretches of what was written that are no marks."""
        if not _MARK.search(self.written):
            return [range(len(self.written))]
        hidden = [mark for pair in self._emphasis for mark in pair]
        hidden += (
            range(m.start(), m.start() + 1) for m in _MARK.finditer(self.written) if m[0][0] not in "*_"
        )
        ends = [range(0), *sorted(hidden, key=lambda mark: mark.start), range(len(self.written), 0)]
        return [range(mark.stop, following.start) for mark, following in pairwise(ends)]

    @cached_property
    def _places(self) -> list[int] | range:
        return self._shown[0] if len(self._shown) == 1 else list(chain(*self._shown))

    @cached_property
    def _bare(self) -> str:
        return "".join(self.written[each.start : each.stop] for each in self._shown)


@lru_cache(maxsize=256)
def plain_text(written: str) -> PlainText:
    """Shared by the patterns that try one line in turn."""
    return PlainText(written)


def plain(text: str) -> str:
    return (_without_marks(text) if _MARK.search(text) else text).strip()


@lru_cache(maxsize=4096)
def _without_marks(text: str) -> str:
    """An import asks this of each line many times, for each game."""
    return plain_text(text).bare(0, len(text))

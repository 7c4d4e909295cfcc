"""Text pasted from a PDF or a web page: its lines without their traces, and its lists and sentences."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from foefolio.content.problems import Position
from foefolio.convert.control_characters import without_controls
from foefolio.engine.text import capitalised

BULLET = re.compile(r"[-•*–] +")
HEADING = re.compile(r"[^\W\d_][^.:;,()]{0,50}(?<![-!?])|\d{1,4}")
"""Words with no punctuation, or a page's number."""

Joint = Callable[[str, str, bool], str]
"""Takes two lines and whether a gap parts them. Gives what joins them, if they are one."""

_ENDS = (".", "!", "?", ".)", '."', ".”")
_NO_ABBREVIATION = r"(?<!\b\w\.\w\.)(?<!\b(?:Mr|Ms|Dr|St|Mt|vs)\.)(?<!\bMrs\.)"
_SENTENCE_BREAK = re.compile(rf"(?<=[.!?]){_NO_ABBREVIATION} (?=[A-Z]|[+]\d)")
_ITEM_BREAK = re.compile(
    rf"[();\n]|(?<!\d),|,(?!\d{{3}})|\.(?!\S){_NO_ABBREVIATION}(?!(?<=ft\.|lb\.|bs\.|oz\.) [a-z])"
)
_UNFINISHED = re.compile(
    r"(?:,|\s(?:an?|the|of|to|in|on|at|by|for|from|with|and|or|its|their|is|has|gains?|costs?|spends?))$"
)
_OPENS_SENTENCE = re.compile(r"(?:An?|The|This|These|Its?|They|Their|He|His|She|Her) [a-z]")
# A hyphen at the end of a line is the typesetter's if what follows it is no word of its own.
_SYLLABLE = re.compile(
    r"(?:[a-z]?(?:ing|ed|ers?|ly|ness|ties|ty|ous|ment|ance|ence|ors?|ons?|ages?|ates?|[ai]ble)|[st]ions?"
    r"|ble|(?:ner|er)able|(?:fi)?culty|mune|tures?|tacks?|son|comes|nesses|sonality)\b"
)
_MAX_JOINED = 2_000


@dataclass(frozen=True)
class PastedLine:
    position: Position
    text: str
    is_marked_heading: bool = False
    is_after_gap: bool = False
    is_full: bool = False
    """Whether the text is wrapped, and the next line's first word would not have fitted on this one."""

    @property
    def is_unfinished(self) -> bool:
        return bool(_UNFINISHED.search(self.text[-10:]))

    @property
    def ends_sentence(self) -> bool:
        return self.text.endswith(_ENDS)

    def after(self, offset: int) -> PastedLine:
        rest = self.text[offset:].lstrip()
        column = self.position.column + len(self.text) - len(rest)
        return replace(self, position=Position(self.position.line, column), text=rest)

    def is_heading(self, following: str, is_after_end: bool) -> bool:
        """By its looks. `is_after_end` says whether the line above could be the last of its passage."""
        if not HEADING.fullmatch(self.text) or following[:1].islower():
            return False
        words = self.text.split()
        has_capitals = words[0][0].isupper() and all(len(word) < 5 or word[0].isupper() for word in words)
        if self.is_after_gap or self.text.isdecimal():
            return has_capitals or self.text.isdecimal() or (len(words) < 6 and bool(following))
        return has_capitals and is_after_end and not self.is_unfinished


def pasted_lines(text: str, joint: Joint, before_label: re.Pattern[str]) -> list[PastedLine]:
    """Each label starts a line, and so does each item of a numbered list."""
    lines = []
    for row in _rejoined(_rows(text), joint):
        start, parts = 0, [part for each in before_label.split(_plain(row.text)) for part in _numbered(each)]
        for at, part in enumerate(parts):
            start = max(row.text.find(part[:5], start), start)
            flags = (
                row.text.startswith("#"),
                row.is_after_gap and not at,
                row.is_full and at == len(parts) - 1,
            )
            lines.append(PastedLine(Position(row.position.line, start + 1), part.strip(), *flags))
            start += len(part) - 1
    return [line for line in lines if line.text]


def _plain(text: str) -> str:
    return " ".join(re.sub(r"^[#>\s]+|\*\*|__", "", text).split())


def _numbered(text: str) -> list[str]:
    """`1 - Butt, 2 - Kick` as two. Only numbers that follow one another part a line."""
    marks = pairwise(re.finditer(r"(?:^|(?<=[,;.:)] ))(\d{1,2})(?: [-–—]|\)) (?=[^\W\d])", text))
    starts = [0, *(mark.start() for before, mark in marks if int(mark[1]) == int(before[1]) + 1)]
    return [*(text[start:end].rstrip(" ,;") for start, end in pairwise(starts)), text[starts[-1] :]]


def _rows(text: str) -> Iterator[PastedLine]:
    text = re.sub("[\ufb00-\ufb06]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    rows = [without_controls(row).replace("\n", " ").rstrip() for row in text.split("\n")]
    rows = [re.sub(r"^(?:```|~~~|---).*|^[>\s]+$|[\u200b\u2060\ufeff]|\u00ad(?!$)", "", row) for row in rows]
    # Letters differ in width, so a full line may have somewhat fewer than the longest.
    width = 0.9 * max((len(row) for row, below in pairwise(rows) if below.lstrip()[:1].islower()), default=0)
    for number, (above, row, below) in enumerate(zip(["", *rows], rows, [*rows[1:], ""], strict=False), 1):
        is_full = 0 < width <= len(f"{row} {below.strip().partition(' ')[0]}")
        yield from [PastedLine(Position(number, 1), row, False, not above, is_full)] if row else []


def _rejoined(rows: Iterable[PastedLine], joint: Joint) -> list[PastedLine]:
    joined: list[PastedLine] = []
    for row in rows:
        above = joined[-1].text if joined and len(joined[-1].text) <= _MAX_JOINED else ""
        below = row.after(0).text
        if re.search(r"\w[-\u00ad]$", above[-2:]) and below[:1].islower() and not row.is_after_gap:
            text = (above[:-1] if above.endswith("\u00ad") or _SYLLABLE.match(below) else above) + below
        elif above and (between := joint(_plain(above) or " ", _plain(below), row.is_after_gap)):
            text = above + between + below.lstrip("> ")
        else:
            joined.append(row)
            continue
        joined[-1] = replace(joined[-1], text=text, is_full=row.is_full)
    return joined


def lower_dice(text: str) -> str:
    return re.sub(r"\b(\d*)D(?=\d)", r"\1d", text)


def as_sentence(text: str) -> str:
    text = lower_dice(capitalised(text.strip()))
    return f"{text}." if text[-1:].isalnum() else text


def split_items(text: str) -> Iterator[tuple[int, str]]:
    """Each item and where it starts. Commas and full stops part them, except inside brackets."""
    depth = start = 0
    for mark in _ITEM_BREAK.finditer(f"{text}\n"):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if mark[0] == "\n" or not (depth or mark[0] in "()"):
            if item := text[start : mark.start()].strip():
                yield text.index(item, start), item
            depth, start = 0, mark.end()


@dataclass(frozen=True)
class Passage:
    """The lines under a label."""

    label: str
    position: Position
    lines: list[PastedLine] = field(default_factory=list)
    numbers: range = range(0)
    """Those that it is headed with, as in `5-6 - Crush`."""

    @property
    def is_stacked(self) -> bool:
        """Whether its label has a line to itself, as over a list with an item on each line."""
        return bool(self.lines) and self.lines[0].position.line > self.position.line

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines if line.text)

    def items(self, item_start: re.Pattern[str]) -> Iterator[tuple[Position, str]]:
        """A line that matches `item_start` after a closing bracket is a new item, as one with a bullet is."""
        text, starts = "", []
        for line in self.lines:
            bullet = BULLET.match(line.text)
            is_listed = self.is_stacked and re.match(r"[A-Z\d]", line.text) and not text.endswith(",")
            is_next = is_listed or (text.endswith(")") and item_start.match(line.text))
            text += "\n" if bullet or (is_next and text.count("(") <= text.count(")")) else " "
            starts.append((len(text), own := line.after(bullet.end() if bullet else 0)))
            text += own.text
        for offset, item in split_items(text):
            while len(starts) > 1 and starts[1][0] <= offset:
                del starts[0]
            yield starts[0][1].after(offset - starts[0][0]).position, item

    def statements(self) -> list[str]:
        """Each bullet or, without bullets, each sentence."""
        texts = [line.text for line in self.lines]
        if any(map(BULLET.match, texts)):
            found = " ".join(re.sub(f"^{BULLET.pattern}", "\n", text) for text in texts).split("\n")
        else:
            # Wrapped prose would end in a full stop, where a list that lost its bullets does not.
            is_list = all(text[:1].isupper() and text[-1:].isalnum() for text in texts)
            found = [
                part for text in (texts if is_list else [self.text]) for part in _SENTENCE_BREAK.split(text)
            ]
        return [statement.strip() for statement in found if statement.strip()]

    def new_thought(self, is_list: bool, is_item: bool, belongs: Callable[[str], object]) -> int | None:
        """Which line is the first to be about something else. It is none for which `belongs` is true."""
        depth = 0
        for index, (before, line) in enumerate(pairwise(self.lines), 1):
            depth += before.text.count("(") - before.text.count(")")
            is_listed = is_list and self.is_stacked and not (line.ends_sentence or line.is_full)
            if (
                depth > 0
                or is_listed
                or before.is_unfinished
                or not line.text[0].isupper()
                or belongs(line.text)
            ):
                continue
            if before.ends_sentence:
                if is_list or not (before.is_full or self.is_stacked) or line.text.startswith(("A ", "An ")):
                    return index
            elif (is_list or is_item) and (not before.is_full or _OPENS_SENTENCE.match(line.text)):
                return index
        return None

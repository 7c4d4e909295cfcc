"""The words with which a stat block labels the fields of its kind."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Literal, NamedTuple

from foefolio.content.schemas.shapes import fold
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.plain import PlainText, plain, plain_text

NUMBER = r"[-+−–—]? ?(?:[1-9]\d{0,2},\d{3}\b|\d[\d.]{0,8}(?<!\.))"
AMOUNT = re.compile(r"(?:[-+] ?|d)?[\d\u00bc-\u00be\u2150-\u215e]", re.IGNORECASE)
"""How a number, a fraction or dice start."""

_NOTHING = re.compile(r"(?:-+|none|n/a)(?![^,;.\s])", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[\s,;|•·]|[./-](?!\S))*")
_WORD_START = re.compile(r"(?<=[\s,;|])(?!(?<=\d,)\d{3}\b)\S")
_BROKEN = re.compile(r"\b(?:[A-Z] [A-Za-z]{2,20}|[A-Z][A-Za-z] [A-Za-z])(?=:? [-+−–]?\d)")
_TWO_LABELS = re.compile(r"[*_]{0,2}([A-Za-z ]{3,20})[*_]{0,2}:[*_]{0,2} +([A-Za-z]{3,20}):? \d+ ?\(")
_FIRST_WORDS = re.compile(r"(?=[A-Z])[^\W\d]{1,20}(?: [^\W\d]{1,20}){0,2}")
# What comes before a dash and a name numbers an item.
_STARTS_WITH_NUMBER = re.compile(r"[-+−–]?\d+(?!\d| ?[-–—)] ?[A-Z])")


class Label(NamedTuple):
    field: str
    holds: Literal["number", "text", "list", "parts", "map", "other"]
    key: str = ""
    """For one of a field's several numbers."""
    runs_on: bool = False
    """Whether its value is prose, in which no other label is looked for."""


class Piece(NamedTuple):
    """A part of a line: a label and its value, or what stands between such parts."""

    label: Label | None
    whole: tuple[int, int]
    value: tuple[int, int]
    """Both count in the line's plain text."""
    is_marked: bool = False
    """Whether its label has a colon or emphasis."""
    is_amount: bool = False


def any_of(spellings: Iterable[str]) -> str:
    """A regular expression for the longest that fits, with or without the gaps between its words."""
    ordered = sorted(spellings, key=len, reverse=True)
    ways = ("[ _-]?".join(map(re.escape, re.split("[ _-]", each))) for each in ordered)
    return f"(?i:{'|'.join(ways) or '(?!)'})"


@dataclass(frozen=True)
class Labels:
    spellings: Mapping[str, Label]
    columns: tuple[str, ...] = ()
    """The words that may head a column of numbers."""

    def find(self, written: str) -> Label | None:
        words = written.rstrip(":. ")
        return self._folded.get(fold(words)) if words[-1:].isalnum() else None

    def __getitem__(self, written: str) -> Label:
        """For words that `of_numbers` or `of_passages` has matched."""
        return self.find(written) or Label(written, "other")

    def pieces(self, text: str) -> Iterator[Piece]:
        """A line cut at its labels, which may stand before or after their numbers."""
        seen, at = plain_text(text), 0
        while (at := _end_of(_BETWEEN, seen.text, at)) < len(seen.text):
            if found := self._number_first.match(seen.text, at):
                yield Piece(self[found["name"]], found.span(), found.span("value"), is_amount=True)
                at = found.end()
                continue
            found = self._label.match(seen.text, at)
            label = self.find(found["name"]) if found else None
            piece = _piece(seen, found, label) if found else None
            if not (piece and (_is_plain(seen, piece) or piece.is_marked)):
                piece = Piece(None, (at, at), (at, at))
            following = self._next_label(seen, piece)
            end = len(seen.text[:following].rstrip(",;|•·/ \t"))
            yield piece._replace(whole=(at, end), value=(min(piece.value[0], end), end))
            at = following

    def opens(self, text: str) -> bool:
        """Whether a line starts with a label, or is one."""
        seen = plain_text(text[:60])
        found = self._label.match(seen.text)
        piece = found and _piece(seen, found, self.find(found["name"]))
        is_label = (
            piece
            and piece.label
            and _is_plain(seen, piece)
            and not (text[0].islower() and not piece.is_marked)
        )
        return bool(is_label or (self.find(seen.text) and not text[0].islower()))

    def misspelt(self, text: str) -> tuple[str, str] | None:
        """The words with which plain text starts, and the label that each of them nearly spells."""
        found = _FIRST_WORDS.match(text)
        words = found[0].split(" ") if found and not self.opens(text) else []
        for meant in self._short_labels:
            own = words[: len(meant)]
            if len(own) == len(meant) and all(map(_is_near, own, meant)):
                return " ".join(own), " ".join(meant)
        return None

    def mended(self, text: str) -> str:
        """A PDF parts a word where its letters change size, as in `S tr 14`.

        In `Scores: Str 14 (+2)`, the second label says it all.
        """
        if (found := _TWO_LABELS.match(text)) and (outer := self.find(found[1])) and outer.holds == "map":
            inner = self.find(found[2])
            text = text[found.start(2) :] if inner and inner.key and inner.field == outer.field else text
        return _BROKEN.sub(
            lambda found: whole if self.find(whole := found[0].replace(" ", "")) else found[0], text
        )

    @cached_property
    def cell(self) -> re.Pattern[str]:
        """Matches a `label`, a `value` or a column's heading, in a row that holds nothing else."""
        signed = r"[-+−–—]? ?\d{1,4}"
        value = rf"{signed}(?:[A-Z]\b(?:[-–]\d\b)?)?(?: ?\(\s?{signed}\s?\))?|\({signed}\)"
        label = rf"(?P<label>{self.of_numbers})|{any_of(self.columns)}"
        return re.compile(rf"(?:(?:{label})(?![^\W\d])\.?|(?P<value>{value})(?!\w))[\s|:]*")

    @cached_property
    def of_numbers(self) -> str:
        return any_of(written for written, label in self.spellings.items() if label.holds == "number")

    @cached_property
    def of_passages(self) -> str:
        return any_of(written for written, label in self.spellings.items() if label.runs_on)

    @cached_property
    def any(self) -> re.Pattern[str]:
        """To pass over most prose quickly."""
        return re.compile(rf"(?<![^\W\d_]){any_of(self.spellings)}(?![^\W\d_])")

    @cached_property
    def stat(self) -> re.Pattern[str]:
        """Matches `HP: 6`, as a `name` and a `value`."""
        return re.compile(rf"\b(?P<name>{self.of_numbers}) {{0,4}}:? {{0,4}}(?P<value>{NUMBER})")

    @cached_property
    def run(self) -> re.Pattern[str]:
        """Matches the start of three numbers in a row, each with its label."""
        one = rf"(?:\d{{1,4}} ?{self.of_numbers}|{self.of_numbers}:? ?\d{{1,4}})\b"
        return re.compile(rf"(?<![\w+-]){one}(?:[,;|/ ]{{1,3}}{one}){{2}}")

    def is_all_stats(self, text: str) -> bool:
        return not re.search(r"\w", self.stat.sub("", text))

    def joint(self, above: TextLine, line: TextLine) -> str:
        """Undoes a break between a label and its number."""
        if line.is_after_gap or not _STARTS_WITH_NUMBER.match(plain(line.written[:40])):
            return ""
        return " " if self.lacks_number(above) else ""

    def lacks_number(self, line: TextLine) -> bool:
        """Whether it ends in the label of one."""
        ends_in_label = rf"(?:^|[(),.;:] ?|{self.stat.pattern}\W+){self.of_numbers}:?$"
        return bool(re.search(ends_in_label, plain(line.text[-200:])))

    def _next_label(self, seen: PlainText, piece: Piece) -> int:
        """Where the value of a piece ends."""
        text, start, own = seen.text, piece.value[0], piece.label
        for word in () if own and own.runs_on else _WORD_START.finditer(text, start + 1):
            at = word.start()
            if seen.depths[at]:
                continue
            before = text[max(0, at - 9) : at].rstrip()[-1:]
            if before in ("|", "•", "·") or (before in ",;" and self._number_first.match(text, at)):
                return at
            if not (found := self._label.match(text, at)):
                continue
            label = self.find(found["name"])
            next_piece, is_capital = _piece(seen, found, label), text[at].isupper()
            if own and own.holds == "map" and not (label and not label.key):
                # Its keys look like labels.
                is_label = next_piece.is_marked and text[at : found.end()].rstrip()[-1] != ":" and not label
            elif label is None:
                is_label = before in ",;." and (next_piece.is_marked or found["name"].isupper())
            elif next_piece.is_marked or next_piece.is_amount:
                is_label = (is_capital or before in ",;.") and _is_plain(seen, next_piece)
                is_label = is_label or (label.holds == "number" and piece.is_amount and next_piece.is_amount)
            else:
                is_after_number = bool(own and own.holds == "number")
                is_apart = is_after_number or before in ",;./" or not text[found.end()].islower()
                is_label = is_capital and label.holds != "number" and is_apart
            if is_label:
                return at
        return len(text)

    @cached_property
    def _short_labels(self) -> list[list[str]]:
        """The words of each whose value is no prose, the longest first."""
        own = (written for written, label in self.spellings.items() if not label.runs_on)
        return sorted((re.split("[ _]", written.lower()) for written in own), key=len, reverse=True)

    @cached_property
    def _folded(self) -> dict[str, Label]:
        return {fold(written): label for written, label in reversed(list(self.spellings.items()))}

    @cached_property
    def _label(self) -> re.Pattern[str]:
        """One of the game's, or else capitalised words that may be a label which it lacks."""
        other = r"[A-Z][\w-]{0,20}(?: (?!\d)[\w-]{1,20}){1,2}(?=:)|[A-Z][A-Za-z-]{1,20}"
        after = r"(?:\s*(?P<colon>[:=])\s*|\.?\s+(?:-\s+(?=\w))?|(?=[-+]?\d))(?=\S)"
        return re.compile(rf"(?P<name>{any_of(self.spellings)}|{other}){after}")

    @cached_property
    def _number_first(self) -> re.Pattern[str]:
        return re.compile(rf"(?P<value>{NUMBER}) ?(?P<name>{self.of_numbers})(?![\w'-])")


def _is_near(written: str, meant: str) -> bool:
    word = written.lower()
    is_comparable = min(len(word), len(meant)) > 3 and word[0] == meant[0]
    return word == meant or (is_comparable and SequenceMatcher(None, word, meant).ratio() > 0.75)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := pattern.match(text, start)) else start


def _piece(seen: PlainText, found: re.Match[str], label: Label | None) -> Piece:
    """As far as its label goes."""
    is_marked = bool(found["colon"]) or seen.marked(*found.span())[0] in "*_"
    is_amount = bool(AMOUNT.match(seen.text, found.end()))
    return Piece(label, found.span(), (found.end(), found.end()), is_marked, is_amount)


def _is_plain(seen: PlainText, piece: Piece) -> bool:
    """Whether a known label has what it calls for after it."""
    if piece.label and piece.label.holds == "number":
        return piece.is_amount or bool(piece.is_marked and _NOTHING.match(seen.text, piece.value[0]))
    # A sentence may start with the label of prose.
    is_sentence = piece.label and piece.label.runs_on and seen.text[piece.value[0]].islower()
    is_capital = seen.text[piece.whole[0]].isupper() and not is_sentence
    return bool(piece.label) and (piece.is_marked or piece.is_amount or is_capital)

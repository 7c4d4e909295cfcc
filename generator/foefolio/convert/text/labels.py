"""The words with which a stat block labels the fields of its kind."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.plain import plain

NUMBER = r"[-+−–—]? ?(?:[1-9]\d{0,2},\d{3}\b|\d[\d.]{0,8}(?<!\.))"

# What comes before a dash and a name numbers an item.
_STARTS_WITH_NUMBER = re.compile(r"[-+−–]?\d+(?!\d| ?[-–—)] ?[A-Z])")


class Label(NamedTuple):
    field: str
    holds: Literal["number", "text", "list", "parts"]
    key: str = ""
    """For one of a field's several numbers."""


def any_of(spellings: Iterable[str]) -> str:
    """A regular expression for the longest that fits, with or without the gaps between its words."""
    ordered = sorted(spellings, key=len, reverse=True)
    ways = ("[ _-]?".join(map(re.escape, re.split("[ _-]", each))) for each in ordered)
    return f"(?i:{'|'.join(ways) or '(?!)'})"


@dataclass(frozen=True)
class Labels:
    spellings: Mapping[str, Label]
    unit: str = ""
    """A regular expression for what may follow a number and say nothing more."""

    def __getitem__(self, written: str) -> Label:
        """For words that `of_numbers` or `of_passages` has matched."""
        return next(label for spelling, label in self._patterns if spelling.fullmatch(written))

    @cached_property
    def passages(self) -> dict[str, str]:
        """What each field holds, of those that are no numbers."""
        return {label.field: label.holds for label in self.spellings.values() if label.holds != "number"}

    @cached_property
    def of_numbers(self) -> str:
        return any_of(written for written, label in self.spellings.items() if label.holds == "number")

    @cached_property
    def of_passages(self) -> str:
        return any_of(written for written, label in self.spellings.items() if label.holds != "number")

    @cached_property
    def stat(self) -> re.Pattern[str]:
        """Matches `HP: 6`, as a `name` and a `value`."""
        value = rf"(?P<value>{NUMBER})(?: ?(?i:{self.unit})\b)?"
        return re.compile(rf"\b(?P<name>{self.of_numbers}) {{0,4}}:? {{0,4}}{value}")

    def is_all_stats(self, text: str) -> bool:
        return not re.search(r"\w", self.stat.sub("", text))

    def opening(self, text: str) -> tuple[str, int]:
        """The passage that a line opens, or else any capitalised words before a colon, and where they end."""
        after = r"(?: \([dD]\d+\))? ?"
        if found := re.match(rf"({self.of_passages}){after}(?::|$) *", text):
            return self[found[1]].field, found.end()
        found = re.match(rf"([A-Z][A-Za-z]*(?: [A-Za-z]+)?){after}: *", text)
        return (found[1], found.end()) if found else ("", 0)

    def joint(self, above: TextLine, line: TextLine) -> str:
        """Undoes a break between a label and its number."""
        if line.is_after_gap or not _STARTS_WITH_NUMBER.match(plain(line.written[:40])):
            return ""
        lacks_number = rf"(?:^|[(),.;:] ?|{self.stat.pattern}\W+){self.of_numbers}:?$"
        return " " if re.search(lacks_number, plain(above.text[-200:])) else ""

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], Label]]:
        return [(re.compile(any_of([written])), label) for written, label in self.spellings.items()]

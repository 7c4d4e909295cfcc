"""Patterns, such as `{name} ({damage:dice}[, {tags}])`, which read values from text and write them back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property

from foefolio.convert.text.plain import ALIKE, MAX_MATCHED_CHARACTERS, PlainText, caseless, plain_text
from foefolio.engine.frozen import frozen
from foefolio.game_file.pattern_matching import BOUNDARY, Search, Step, Take, Taken, opening_of, steps_of
from foefolio.game_file.pattern_syntax import Optional, Part, PatternError, Slot, Words, parse_parts
from foefolio.game_file.pattern_types import value_of

__all__ = ["Capture", "Match", "Pattern", "PatternError", "Slot", "compile_pattern"]

_START = re.compile(r"[^\W\d_]+|\d+|\S")
_BEFORE_A_PIECE = re.compile(rf"{BOUNDARY.pattern}\S")


@frozen
class Capture:
    value: int | Fraction | str
    """A number for a type of number, a choice as the pattern spells it, or else `text`."""
    text: str
    """Without emphasis."""
    written: str
    """With the emphasis that lies wholly within it."""
    start: int
    end: int


@frozen
class Match:
    start: int
    end: int
    captures: Mapping[str, Capture]
    """By name. Those of an optional part that is not there are left out."""

    @property
    def values(self) -> dict[str, int | Fraction | str]:
        return {name: capture.value for name, capture in self.captures.items()}


@frozen
class Pattern:
    text: str
    parts: tuple[Part, ...]
    types: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For the slots that name no type. Any other takes text."""

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(_slots(self.parts))

    def match(self, line: str) -> Match | None:
        """The whole line, which may end in a stop that the pattern lacks."""
        if (plain := self._plain(line)) is None:
            return None
        whole = plain.text.rstrip()
        # A dash between spaces is looked for outside words first: `Tail-Flick - Action`.
        for seen in (replace(plain, keeps_words_whole=True), plain) if self._has_dash else (plain,):
            if not self._opening.match(seen.text):
                continue
            for end in dict.fromkeys((len(whole), len(whole.rstrip(".,;").rstrip()))):
                if end and (found := Search(self._steps, seen, end).run(0)):
                    return _match(seen, 0, *found)
        return None

    def match_at(self, prose: str, start: int) -> Match | None:
        """A match that starts just there, in text that has no emphasis, and ends between words."""
        plain = self._plain(prose)
        if plain is None or not any(each.match(plain.text, start) for each in self._openings):
            return None
        found = Search(self._steps, plain, None).run(start)
        return _match(plain, start, *found) if found else None

    def find_all(self, prose: str) -> list[Match]:
        """Each match that starts and ends between words. None overlaps another."""
        if (plain := self._plain(prose)) is None:
            return []
        matches: list[Match] = []
        search, reached = Search(self._steps, plain, None), 0
        for start in (opening.start() for opening in self._before_an_opening.finditer(plain.text)):
            if start < reached or not _BEFORE_A_PIECE.match(plain.text, start):
                continue
            if found := search.run(start):
                matches.append(_match(plain, start, *found))
                reached = found[0]
        return matches

    def nearly(self, line: str) -> int | None:
        """Where a line stops fitting, if it starts as the pattern does and has half of its words."""
        plain = plain_text(line[:MAX_MATCHED_CHARACTERS])
        words = [word for word in self._needed if word.isalpha()]
        if sum(word in plain.caseless for word in words) < max(2, len(words) / 2):
            return None
        search = Search(self._steps, plain, len(plain.text))
        search.run(0)
        step, at = search.furthest
        passed = [each for each in self._steps[:step] if isinstance(each, Take)]
        has_number = any(each.slot and each.type != "text" for each in passed)
        if not (has_number and any(each.slot is None for each in passed)):
            return None
        rest = _START.search(plain.text, at)
        return plain.span(rest.start(), rest.end())[0] if rest else len(line)

    def pieces(self, values: Mapping[str, object]) -> list[str | Slot]:
        """The words and slots to write. An optional part is left out if one of its own slots has no value."""
        return list(_pieces(self.parts, values))

    def write(self, values: Mapping[str, object]) -> str:
        pieces = self.pieces(values)
        return "".join(p if isinstance(p, str) else _spelled(values[p.name], p) for p in pieces).strip()

    @cached_property
    def _steps(self) -> list[Step]:
        return steps_of(self.parts, self.types)

    @cached_property
    def _has_dash(self) -> bool:
        return " - " in self.text.translate(ALIKE)

    @cached_property
    def _opening(self) -> re.Pattern[str]:
        return re.compile(opening_of(self._steps), re.IGNORECASE)

    @cached_property
    def _needed(self) -> set[str]:
        """Words without which no text can match, to pass over most text quickly."""
        fixed = " ".join(part.plain for part in self.parts if isinstance(part, Words)).translate(ALIKE)
        return set(map(caseless, set(_START.findall(fixed)) - set("x\u00d7:,")))

    def _plain(self, text: str) -> PlainText | None:
        if len(text) > MAX_MATCHED_CHARACTERS:
            return None
        plain = plain_text(text)
        return plain if all(map(plain.caseless.__contains__, self._needed)) else None

    @cached_property
    def _openings(self) -> Sequence[re.Pattern[str]]:
        """One of them matches wherever the pattern may start."""
        first = self._steps[0]
        return first.spellings if isinstance(first, Take) and first.spellings else [BOUNDARY]

    @cached_property
    def _before_an_opening(self) -> re.Pattern[str]:
        return re.compile(rf"(?=\S)(?={opening_of(self._steps)})", re.IGNORECASE)


def compile_pattern(text: str, types: Mapping[str, str] | None = None) -> Pattern:
    """Raises `PatternError`. `types` gives a type, by name, to the slots that have none."""
    return Pattern(text, parse_parts(text), types or {})


def _slots(parts: Sequence[Part]) -> Iterator[Slot]:
    for part in parts:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Optional):
            yield from _slots(part.parts)


def _match(plain: PlainText, start: int, end: int, taken: Sequence[Taken]) -> Match:
    captures = {}
    for step, first, last in taken:
        text = plain.bare(first, last)
        value = value_of(step.type, text.translate(ALIKE) if step.spellings else text)
        if "|" in step.type:
            value = next((c for c in step.type.split("|") if c.casefold() == text.casefold()), text)
        if step.slot:
            captures[step.slot.name] = Capture(
                value, text, plain.marked(first, last), *plain.span(first, last)
            )
    return Match(*plain.span(start, end), captures)


def _pieces(parts: Sequence[Part], values: Mapping[str, object]) -> Iterator[str | Slot]:
    for part in parts:
        if isinstance(part, Words):
            yield part.text
        elif isinstance(part, Slot):
            yield from [part] if _has_value(part, values) else []
        elif all(_has_value(inner, values) for inner in part.parts if isinstance(inner, Slot)):
            yield from _pieces(part.parts, values)


def _has_value(slot: Slot, values: Mapping[str, object]) -> bool:
    value = values.get(slot.name)
    return value is not None and value is not False and value not in ("", [], (), {})


def _spelled(value: object, slot: Slot) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_spelled(item, slot) for item in value)
    if slot.type == "signed" and isinstance(value, int):
        return f"{value:+}".replace("-", "\u2212")
    return str(value)

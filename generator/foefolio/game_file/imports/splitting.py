"""Cuts a line of text into the items of a list, and each item into its parts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.text.items import cut, part_of
from foefolio.convert.text.plain import MAX_MATCHED_CHARACTERS, plain_text
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.imports.names import Names
from foefolio.game_file.patterns import Match, Pattern

MAX_NAME_CHARACTERS = 80
_MOST_JOINED = 8
_SMALL_WORD = re.compile("an?|and|a[st]|by|for|from|in|into|o[fnr]|the|to|upon|with")

_EMPHASISED_START = re.compile(
    r"(?P<marks>[*_]{1,3})(?P<name>[^*_\s][^*_]{0,119})[*_]{1,3}(?: ?[*_]{0,3}(?P<more>\([^()]{1,80}\)))?"
    r"(?P<stop>(?:[*_]{0,3}(?:[.:]| [-\u2013\u2014](?= )))?)[*_]{0,3}(?:\s+|$|(?<=[*_])(?=\w))"
)
_PLAIN_START = re.compile(
    r"(?P<marks>)(?P<name>[^\W_][^.:!?()]{0,69}[!?]?)(?:(?:\. ?)?(?P<more>\([^()]{1,80}\)))?"
    r"(?P<stop>[.:]|(?<=[!?]))(?:\s+|$)"
)
# In `Club — Melee: +4`, the colon is a part of the text.
_DASHED_START = re.compile(
    r"(?P<marks>)(?P<name>[^\W\d_][^.:!?()]{0,69}?)(?: ?(?P<more>\([^()]{1,80}\)))?"
    r"(?P<stop> [-\u2013\u2014] |\u2014)(?=[A-Z][^.:()]{0,40}:)"
)
_SENTENCE_END = re.compile(r"\.\)? +(?=[*_]{0,3}[A-Z])")
_DICE = r"\d*[dD]\d+(?: ?[-+] ?\d*[dD]?\d+)*"
# As in `staff (d8) or (d6, blast)`.
_SECOND_USE = re.compile(r"\b([^\W\d_][\w' -]{0,40} )(\([^()]{1,60}\) or )(?=\()")
_RESPELLINGS = [
    (re.compile(old), new)
    for old, new in (
        (r",(?=\s*\()", " "),
        (rf"^([^()]+\({_DICE}[^()]*)\) ([^().]{{1,60}})\.?$", r"\1, \2)"),
        (rf"^((?:[^\W\d_][\w'-]* ){{1,3}})({_DICE})\.?$", r"\1(\2)"),
    )
]
"""`axe, (d6)`, `axe (d6) twice` and `axe d6`, each as its game's pattern would have it."""


class Start(NamedTuple):
    """The name with which an item of prose seems to start."""

    marks: str
    name: str
    stop: str
    rest: str

    @property
    def has_capitals(self) -> bool:
        """As a title has."""
        words = self.name.partition("(")[0].split()
        are_capitals = all(not word[0].islower() or _SMALL_WORD.fullmatch(word) for word in words)
        return 0 < len(words) < 9 and are_capitals and words[0][0].isupper() and not words[-1].isdecimal()


def start_of(text: str) -> Start | None:
    if not (found := _EMPHASISED_START.match(text) or _DASHED_START.match(text) or _PLAIN_START.match(text)):
        return None
    name = found["name"].strip()
    stop = (found["stop"].strip("*_ ") or name[-1]) if found["stop"] or name[-1] in ".:" else ""
    name = f"{name.rstrip('.: ')} {found['more'] or ''}".strip()
    is_closed = sum(map(found[0].count, "*_")) % 2 == 0
    rest = text[found.end() :] if is_closed else plain_text(text).marked_from(found.end())
    return Start(found["marks"].replace("_", "*"), name, stop, rest)


def run_together(line: Scalar) -> list[Scalar]:
    """The items of prose on one line. Each has a name like the first's, and a list of choices stays whole."""
    first, starts = start_of(line.text), [0]
    for end in (
        _SENTENCE_END.finditer(line.text[:MAX_MATCHED_CHARACTERS]) if first and first.stop == "." else ()
    ):
        before, own = start_of(line.text[starts[-1] : end.end()]), start_of(line.text[end.end() :][:200])
        if not (before and before.rest and own and own.rest) or " following " in before.rest:
            continue
        if (own.marks, own.stop) == (before.marks, ".") and own.has_capitals:
            starts.append(end.end())
    return [part_of(line, line.text[a:b].rstrip(), a) for a, b in pairwise([*starts, len(line.text)])]


@dataclass(frozen=True)
class Item:
    text: Scalar
    match: Match | None
    follows_or: bool = False


@dataclass(frozen=True, eq=False)
class ItemReader:
    """Reads a field that has parts."""

    field: Field

    @cached_property
    def names(self) -> Names:
        return Names(self.field.parts)

    @cached_property
    def prose(self) -> str | None:
        """The part that may run on for paragraphs."""
        return next((name for name, part in self.field.parts.items() if part.type == "prose"), None)

    @cached_property
    def patterns(self) -> list[Pattern]:
        return [self.names.pattern(text) for text in self.field.read or self._usual_patterns()]

    @cached_property
    def _conjunction(self) -> str:
        return "|".join(map(re.escape, (self.field.word("or"), self.field.word("and"), "&")))

    def match(self, text: str) -> Match | None:
        """By the first pattern that fits or, if the game gives none, by the one with the shortest name."""
        texts, longest = [text], MAX_NAME_CHARACTERS
        if self.prose and (start := start_of(text)) and (start.marks or start.has_capitals):
            # Whatever ends the name, the game's patterns have their own mark there.
            texts += (f"{start.name}{stop} {start.rest or '…'}" for stop in (".", ":", " -"))
            is_respelt = bool(start.marks) or not text.startswith(start.name)
            texts, longest = texts[is_respelt:] + texts[:1], len(start.name)
        tries = (pattern.match(each) for each in texts for pattern in self.patterns)
        matches = (
            match for match in tries if match and _name_length(match) <= longest and not _cuts_dice(match)
        )
        if self.field.read or longest < MAX_NAME_CHARACTERS:
            return next(matches, None)
        return min(matches, key=_name_length, default=None)

    def items(self, line: Scalar) -> Iterator[Item]:
        """`bite or kick (d6)` is one item, and `bite (d6) or kick (d4)` is two."""
        if self.prose:
            yield from (Item(each, self.match(each.text)) for each in run_together(line))
            return
        for piece in self._pieces(replace(line, text=_SECOND_USE.sub(r"\1\2\1", line.text))):
            words, start = cut(piece, re.compile(rf"(?i)\s(?=(?:{self._conjunction})\s)")), 0
            for end in range(1, len(words) + 1):
                item = self._item(words[start:end])
                is_whole = item.match is not None and len(item.match.captures) > 1
                if is_whole or end == len(words) or end - start == _MOST_JOINED:
                    yield item
                    start = end

    def _pieces(self, line: Scalar) -> list[Scalar]:
        """Cut at commas, but for those of `hoof, tooth or horn (d6)`."""
        pieces: list[Scalar] = []
        for piece in reversed(cut(line)):
            name, bracket, _ = pieces[-1].text.partition("(") if pieces else ("", "", "")
            lists_names = bracket and f" {self.field.word('or')} " in name
            if lists_names and re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?", piece.text):
                piece = replace(piece, text=f"{piece.text}, {pieces.pop().text}")
            pieces.append(piece)
        return pieces[::-1]

    def _item(self, words: Sequence[Scalar]) -> Item:
        text = " ".join(word.text for word in words)
        conjunction = re.match(rf"(?i)({self._conjunction})\s+", text)
        bare = (
            part_of(words[0], text[conjunction.end() :], conjunction.end())
            if conjunction
            else part_of(words[0], text, 0)
        )
        tries = [old.sub(new, bare.text) for old, new in _RESPELLINGS]
        match = next(filter(None, map(self.match, dict.fromkeys(tries))), None)
        return Item(bare, match, conjunction is not None and conjunction[1].lower() == self.field.word("or"))

    def _usual_patterns(self) -> list[str]:
        parts = [part for part in self.field.parts.values() if part.type != "yes-no" and not part.formula]
        slots = [f"{{{part.name}}}" for part in parts]
        if len(parts) < 2:
            return slots
        if self.prose:
            first = next(slot for slot in slots if slot != f"{{{self.prose}}}")
            return [f"{first}{stop} {{{self.prose}}}" for stop in (":", ".", " -")]
        if all(part.type in AMOUNTS for part in parts):
            return ["/".join(slots)]
        more = "".join(f"[, {slot}]" for slot in slots[2:])
        return [f"{slots[0]} ({slots[1]}{more})", f"{slots[0]}[:] {slots[1]}{more}"]


def _cuts_dice(match: Match) -> bool:
    return any(re.match(r"\+\d*d\d", each.text) for each in match.captures.values())


def _name_length(match: Match) -> int:
    return len(match.captures["name"].text) if "name" in match.captures else 0

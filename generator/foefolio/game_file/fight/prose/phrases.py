"""Cuts a text into sentences, and finds the phrase that starts at a place in one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field
from functools import lru_cache
from typing import Any

from foefolio.engine.frozen import frozen
from foefolio.game_file.pattern_syntax import Optional, Part, Words
from foefolio.game_file.patterns import Match, Pattern

SELF = "self"
"""The slot for the name of the creature whose action it is."""
PAUSE = ","

_MARKS = re.compile(r"[*_\\\u00ad\u200b\ufeff]")
_STOP = re.compile(r"(?<=[.!?])\s+(?=[^\W\d_])")
_PAUSE = re.compile(r"[,;\u2014\u2013]|--")
_WORD = re.compile(r"[^\W\d_]+")


class UnreadError(Exception):
    """The words may mean something that the data cannot say."""


def need(holds: object) -> None:
    if not holds:
        raise UnreadError


@frozen
class Phrase:
    meaning: str
    """The key that it is listed under."""
    pattern: Pattern
    value: Any = None


@frozen
class Token:
    meaning: str
    start: int
    end: int
    value: Any = None
    slots: dict[str, Any] = field(default_factory=dict)


class Phrases:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.all = [*phrases]
        self.has = lru_cache(maxsize=512)(self._has)
        # Many creatures have the same sentences.
        self._matches = lru_cache(maxsize=2048)(self._matches_at)
        self._by_start: dict[str, list[Phrase]] = {}
        self._starts = [set(_first_words(each.pattern.parts)) for each in self.all]

    def at(self, sentence: str, start: int, own: str) -> Token | None:
        """The longest, and of those the first. `own` holds the words that the creature may be called by."""
        if pause := _PAUSE.match(sentence, start):
            return Token(PAUSE, start, pause.end(), pause[0])
        tokens = (_token(each, match) for each, match in self._matches(sentence, start) if _fits(match, own))
        return max(tokens, key=lambda token: token.end, default=None)

    def _matches_at(self, sentence: str, start: int) -> list[tuple[Phrase, Match]]:
        key = _key(sentence[start : start + 2])
        if key not in self._by_start:
            pairs = zip(self.all, self._starts, strict=True)
            self._by_start[key] = [each for each, starts in pairs if key in starts or "" in starts]
        return [(it, match) for it in self._by_start[key] if (match := it.pattern.match_at(sentence, start))]

    def _has(self, meaning: str, text: str) -> bool:
        return bool(text and self.find(meaning, text))

    def find(self, meaning: str, text: str) -> list[Token]:
        """Wherever they are, in order."""
        own = (each for each in self.all if each.meaning == meaning)
        found = (_token(each, match) for each in own for match in each.pattern.find_all(text))
        return sorted(found, key=lambda token: (token.start, -token.end))


def sentences_of(text: str) -> list[str]:
    """Each ends in a full stop."""
    pieces = _STOP.split(" ".join(_MARKS.sub("", text).replace("\u2014", " \u2014 ").split()))
    sentences: list[str] = []
    for piece in filter(None, pieces):
        if sentences and not piece[0].isupper():
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return [each.rstrip(".!? ") + "." for each in sentences]


def next_start(sentence: str, end: int) -> int | None:
    """None at the sentence's end."""
    start = end + sentence.startswith(" ", end)
    return start if start < len(sentence) - 1 else None


def pauses_in(sentence: str, start: int) -> list[re.Match[str]]:
    return [*_PAUSE.finditer(sentence, start)]


def is_own(words: str, own: str) -> bool:
    """`sphinx` names an androsphinx."""
    found = _WORD.findall(words.lower())
    ending = r"\b{}\b", r"{}\b"
    return bool(found) and all(re.search(ending[len(each) > 3].format(each), own) for each in found)


def _fits(match: Match, own: str) -> bool:
    return SELF not in match.captures or is_own(match.captures[SELF].text, own)


def _token(phrase: Phrase, match: Match) -> Token:
    return Token(phrase.meaning, match.start, match.end, phrase.value, match.values)


def _key(text: str) -> str:
    """Two letters are enough to pass over most phrases."""
    return word[0][:2].lower() if (word := _WORD.match(text)) else ""


def _first_words(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Optional):
            yield from _first_words(part.parts)
            continue
        choices = part.plain if isinstance(part, Words) else part.type or ""
        yield from map(_key, choices.split("|")) if isinstance(part, Words) or "|" in choices else [""]
        return

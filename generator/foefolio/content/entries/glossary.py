"""Rules terms, and finding them in running text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.load import load_entry
from foefolio.content.problems import ProblemsError, UnreadableError
from foefolio.content.reading.source import Source, read_text
from foefolio.content.routes import folder_route, slug
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.content.system import System
from foefolio.engine.frozen import frozen
from foefolio.engine.text import KATAKANA, UNSPACED

_BETWEEN_WORDS = re.compile(r"[\s'’・-]*")
# Where there are no spaces, any letter may start a word. A run of katakana is one word.
_WORD = re.compile(rf"[^\W{UNSPACED}]+|[{KATAKANA}]+|[{UNSPACED}]")
_AROUND_WORDS = re.compile(f"({_WORD.pattern})")


@frozen(eq=False)
class Term:
    entry: Entry
    """The glossary entry that defines it."""
    name: str
    definition: str
    aliases: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    reminder: str = ""
    group: str = ""
    match: str = "any-case"

    @property
    def system(self) -> System:
        return self.entry.system

    @cached_property
    def id(self) -> str:
        return f"{self.system.id}/{slug(self.name) or '-'}"

    @cached_property
    def route(self) -> str:
        return f"glossary/{self.system.id}/{folder_route(slug(self.name) or '-')}"


def terms_in(entry: Entry) -> list[Term]:
    return [
        Term(entry, **(term | {key: tuple(term.get(key, ())) for key in ("aliases", "unless")}))
        for term in entry.data["terms"]
    ]


@lru_cache(maxsize=64)
def built_in_terms(system: System, text: str | None = None) -> list[Term]:
    """An edition may give another `text` for the game's file, or an empty one."""
    if system.glossary is None or text == "":
        return []
    source, entry = Source(str(system.glossary)), None
    try:
        source.text = system.fill_in(text or read_text(system.glossary))
        entry = load_entry(source, "glossary.yaml", {system.id: system})
    except UnreadableError as error:
        source.refuse(error)
    if entry and entry.kind != GLOSSARY:
        source.error(
            ("kind",), "wrong-kind", "This file holds the game's terms.", f"Write `kind: {GLOSSARY}`."
        )
    if entry is None or source.failed:
        raise ProblemsError(source.problems)
    return terms_in(entry)


class Glossary:
    """Terms by their spellings. Text is searched word by word, so a long glossary costs it nothing."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = sorted({term.id: term for term in terms}.values(), key=lambda term: term.id)
        self._by_spelling: dict[str, tuple[str, Term]] = {}
        self._longest: dict[str, int] = {}
        self.find = lru_cache(maxsize=4096)(lambda text: tuple(self._find(text)))
        """The start and end of each term in a text. The longest spelling wins."""
        aliases = [(alias, term) for term in self.terms for alias in term.aliases]
        for spelling, term in [*aliases, *((term.name, term) for term in self.terms)]:
            if words := _WORD.findall(spelling):
                first = words[0].casefold()
                self._by_spelling[" ".join(words).casefold()] = " ".join(words), term
                self._longest[first] = max(len(words), self._longest.get(first, 0))

    def get(self, spelling: str) -> Term | None:
        found = self._by_spelling.get(" ".join(_WORD.findall(spelling)).casefold())
        return found[1] if found else None

    def _find(self, text: str) -> Iterator[tuple[int, int, Term]]:
        pieces = _AROUND_WORDS.split(text)
        lengths = list(map(self._longest.get, map(str.casefold, pieces[1::2])))
        if not any(lengths):
            return
        ends = list(accumulate(map(len, pieces)))
        resume = 0
        for index in compress(count(), lengths):
            start = ends[2 * index]
            if index < resume or text.endswith("-", 0, start):
                continue
            for length in range(min(lengths[index] or 0, len(lengths) - index), 0, -1):
                end = ends[2 * (index + length) - 1]
                term = self._linked(text[start:end])
                if term and not text.startswith(term.unless, start):
                    yield start, end, term
                    resume = index + length
                    break

    def _linked(self, phrase: str) -> Term | None:
        pieces = _AROUND_WORDS.split(phrase)
        if not all(map(_BETWEEN_WORDS.fullmatch, pieces[::2])):
            return None
        phrase = " ".join(pieces[1::2])
        spelling, term = self._by_spelling.get(phrase.casefold(), ("", None))
        if term is None or term.match == "never":
            return None
        is_wrong_case = term.match == "exact-case" and phrase != spelling
        return None if is_wrong_case else term

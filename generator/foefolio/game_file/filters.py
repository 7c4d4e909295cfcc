"""The filters of game.yaml that say which fields they come `from`, and which words to `find` there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from foefolio.content.problems import quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.system import Facet, Fact
from foefolio.engine.text import UNSPACED
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.plain_text import plain_text
from foefolio.game_file.records import Record

_KEYS = ("from", "find", "after", "before", "unless")

_PHRASE_BREAK = re.compile(r"[,.;:()\n]|\b(?:and|or|but)\b")
_LOOKED_BACK = 120
_EDGE = rf"(?:(?<![^\W{UNSPACED}])|(?![^\W{UNSPACED}]))"


@dataclass(frozen=True)
class Finder:
    """Picks a filter's choices out of text."""

    choices: Mapping[str, str]
    """By their spelling in small letters."""
    one: re.Pattern[str]
    run: re.Pattern[str]
    """A list of choices, with the words that must stand around it."""
    unless: re.Pattern[str] | None

    @classmethod
    def read(cls, about: Mapping[str, Sequence[str]]) -> Finder:
        one = _any_of(about["find"])
        after = rf"{_any_of(about['after'])}\s*" if "after" in about else ""
        before = rf"(?=\s*{_any_of(about['before'])})" if "before" in about else ""
        run = rf"{after}(?P<found>{one}(?:(?:,? (?:and|or) |, )(?:{after})?{one}){{0,20}}){before}"
        unless = re.compile(_any_of(about["unless"])) if "unless" in about else None
        choices = {_plain(each): each for each in about["find"]}
        return cls(choices, re.compile(one), re.compile(run), unless)

    def find(self, text: str, name: str) -> Iterator[str]:
        """With `after`, a phrase whose subject is the entry itself, as in `the ogre is…`, does not count."""
        text, own_words = _plain(text), set(re.findall(r"[\w'-]+", _plain(name)))
        for match in self.run.finditer(text):
            lead = _PHRASE_BREAK.split(text[max(0, match.start() - _LOOKED_BACK) : match.start()])[-1]
            subject = set(lead.split()) - {"the", "then"}
            is_own = match.start() < match.start("found") and subject and subject <= own_words
            if not is_own and not (self.unless and self.unless.search(lead + match[0])):
                yield from (self.choices[each] for each in self.one.findall(match["found"]))


@dataclass(frozen=True)
class DrawnFilter:
    paths: Sequence[Sequence[str]]
    """Each is a field, or a field and one of its parts."""
    finder: Finder | None

    def fact(self, record: Record) -> Fact:
        texts = [text for path in self.paths for text in _texts(record.declared.fields, record, path)]
        if self.finder:
            name = str(record.written.get("name", ""))
            texts = [choice for text in texts for choice in self.finder.find(text, name)]
        return list(dict.fromkeys(texts))


def facet_of(key: str, about: Mapping[str, Any]) -> Facet:
    own = {name: value for name, value in about.items() if name not in _KEYS}
    return Facet(key, **own, drawn={name: about[name] for name in _KEYS if name in about})


def read_filters(
    facets: Sequence[Facet], kinds: Mapping[str, DeclaredKind], source: Source
) -> dict[str, DrawnFilter]:
    """Those that have `from`."""
    names = [
        path
        for kind in kinds.values()
        for name, field in kind.fields.items()
        for path in (name, *field.further_names, *(f"{name}.{part}" for part in names_in(field.parts)))
    ]
    filters = {}
    for facet in facets:
        key, each = facet.key, facet.drawn
        for own, needs in (("find", "from"), *((later, "find") for later in _KEYS[2:])):
            if own in each and needs not in each:
                cause = f"`{own}` does nothing without `{needs}`."
                source.error(("filters", key, own), "bad-game", cause, "Add that, or remove this.")
        if "from" not in each:
            continue
        if facet.type == "range":
            mend = "Remove `from`, and call the filter after its field."
            source.error(("filters", key, "from"), "bad-game", "`from` gives words, and not a range.", mend)
        for name in (name for name in each["from"] if name not in names):
            mend = suggest(name, names, "Name a field of one of the game's kinds.")
            source.error(("filters", key, "from"), "unknown-name", f"There is no field {quoted(name)}.", mend)
        paths = [name.split(".") for name in each["from"]]
        filters[key] = DrawnFilter(paths, Finder.read(each) if "find" in each else None)
    return filters


def _texts(fields: Mapping[str, Field], values: Mapping[str, Any], path: Sequence[str]) -> Iterator[str]:
    """A map gives its keys and a yes its field's name. With no part named, an item gives its prose."""
    name, *inner = path
    if not (value := values.get(name)):
        return
    if name not in fields:
        yield from map(str, value if isinstance(value, list) else [value])
        return
    field = fields[name]
    for where, item in field.each(value):
        if field.parts:
            prose = [[part.name] for part in field.parts.values() if part.type == "prose"]
            for part in [inner] if inner else prose or [[next(iter(field.parts))]]:
                yield from _texts(field.parts, item, part)
        elif field.is_map or item is True:
            yield from [str((name, *where)[-1]).replace("_", " ")] if item else []
        else:
            yield from map(str, item if isinstance(item, list) else [item])


def _plain(text: str) -> str:
    return plain_text(text).text.lower()


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(map(_plain, words), key=len, reverse=True)
    return rf"{_EDGE}(?:{'|'.join(map(re.escape, longest_first))}){_EDGE}"

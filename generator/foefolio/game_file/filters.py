"""What fills the bestiary's filters: a field of their name, or those that they come `from`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from foefolio.content.system import Facet, Fact
from foefolio.convert.text.plain import plain_text
from foefolio.engine.text import UNSPACED
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.places import Place
from foefolio.game_file.records import Record

_KEYS = ("from", "find", "after", "before", "unless")

Route = tuple[Field, ...]
"""A field, or a field and one of its parts."""

_PHRASE_BREAK = re.compile(r"[,.;:()\n]|\b(?:and|or|but)\b")
_LOOKED_BACK = 120
_EDGE = r"(?:(?<!\w)|(?!\w))"
_UNSPACED = re.compile(f"[{UNSPACED}]")
_UNSPACED_EDGE = _EDGE.replace(r"\w", rf"[^\W{UNSPACED}]")
"""It is slow to compile, so it is only for text that has such letters."""


@dataclass(frozen=True)
class Finder:
    """Picks a filter's choices out of text."""

    choices: Mapping[str, str]
    """By their spelling in small letters."""
    one: str
    run: str
    """A list of choices, with the words that must stand around it."""
    unless: str
    """These three are regular expressions. They are slow to compile, so that waits until they are needed."""

    @classmethod
    def read(cls, about: Mapping[str, Sequence[str]]) -> Finder:
        one = _any_of(about["find"])
        after = rf"{_any_of(about['after'])}\s*" if "after" in about else ""
        before = rf"(?=\s*{_any_of(about['before'])})" if "before" in about else ""
        run = rf"{after}(?P<found>{one}(?:(?:,? (?:and|or) |, )(?:{after})?{one}){{0,20}}){before}"
        unless = _any_of(about["unless"]) if "unless" in about else ""
        choices = {_plain(each): each for each in about["find"]}
        return cls(choices, one, run, unless)

    def find(self, text: str, name: str) -> Iterator[str]:
        """With `after`, a phrase whose subject is the entry itself, as in `the ogre is…`, does not count."""
        text, one, run, unless = _plain(text), self.one, self.run, self.unless
        if _UNSPACED.search(text):
            one, run, unless = (each.replace(_EDGE, _UNSPACED_EDGE) for each in (one, run, unless))
        for match in re.finditer(run, text):
            own_words = set(re.findall(r"[\w'-]+", _plain(name)))
            lead = _PHRASE_BREAK.split(text[max(0, match.start() - _LOOKED_BACK) : match.start()])[-1]
            subject = set(lead.split()) - {"the", "then"}
            is_own = match.start() < match.start("found") and subject and subject <= own_words
            if not is_own and not (unless and re.search(unless, lead + match[0])):
                yield from (self.choices[each] for each in re.findall(one, match["found"]))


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


def read_filters(written: Place, kinds: Mapping[str, DeclaredKind]) -> dict[str, DrawnFilter]:
    """Those that have `from`."""
    names = [
        path
        for kind in kinds.values()
        for name, field in kind.fields.items()
        for path in (name, *field.further_names, *(f"{name}.{part}" for part in names_in(field.parts)))
    ]
    filters = {}
    for at in written:
        at.needs("find", "from" in at, "`from`")
        at.needs("after before unless", "find" in at, "`find`")
        if "from" not in at:
            continue
        if at.get("type") == "range":
            mend = "Remove `from`, and call the filter after its field."
            at["from"].error("`from` gives words, and not a range.", mend)
        for name in at["from"]:
            name.is_among(names, "field", "Name a field of one of the game's kinds.")
        paths = [name.split(".") for name in at.get("from")]
        filters[at.name] = DrawnFilter(paths, Finder.read(at.value) if "find" in at else None)
    return filters


def add_facets(kind: DeclaredKind, facets: dict[str, Facet], written: Sequence[Facet]) -> dict[str, Route]:
    """Adds the kind's filters to the game's, and gives what fills each. One in `filters` stays."""
    filled = {}
    # A narrow list keeps its first columns, and the figure in the corner matters most.
    for route in sorted(_routes(kind.fields), key=lambda route: route[0].show != "corner"):
        last, key = route[-1], "-".join(field.name for field in route)
        is_range = last.type in ("number", "fraction") and all(field.is_single for field in route)
        facet = Facet(key, last.label, "range" if is_range else "choice", last.column, last.signed)
        facet = replace(facet, order=(*last.keys.values(), *last.choices))
        if any((each.key, each.type) == (key, facet.type) for each in written):
            filled[key] = route
        elif last.filter or last.column:
            held = facets.get(key, facet)
            if (held.label, held.type) != (facet.label, facet.type):
                held = replace(facet, key=f"{kind.name}-{key}")
            order = (*dict.fromkeys([*held.order, *facet.order]),)
            facets[held.key] = replace(held, column=held.column or facet.column, order=order)
            filled[held.key] = route
    return filled


def facts_of(
    routes: Mapping[str, Route], drawn: Mapping[str, DrawnFilter], record: Record
) -> dict[str, Fact | Callable[[], Fact]]:
    facts = {key: _fact(route, record) for key, route in routes.items()}
    return facts | {key: partial(each.fact, record) for key, each in drawn.items()}


def _routes(fields: Mapping[str, Field]) -> Iterator[Route]:
    for field in fields.values():
        yield (field,)
        yield from ((field, part) for part in field.parts.values())


def _fact(route: Route, values: Mapping[str, Any]) -> Fact:
    field, *inner = route
    value = values.get(field.name)
    if field.type == "yes-no" and field.is_single:
        return field.word("yes" if value else "no")
    if value is None or (field.type in ("number", "fraction") and isinstance(value, str)):
        return None
    if field.is_map and not inner:
        return [field.key_label(key) for key, item in value.items() if item]
    found = [item for _, item in field.each(value)]
    if field.parts:
        found = [_fact((*inner,) or (next(iter(field.parts.values())),), item) for item in found]
    if field.is_single and (inner or not field.parts):
        fact: Fact = found[0]
        return fact
    return [
        str(word) for item in found if item is not None for word in (item if type(item) is list else [item])
    ]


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

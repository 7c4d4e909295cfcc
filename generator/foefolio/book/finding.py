"""The parts of a book that help to find things: its contents, glossary, indexes and credits."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from foefolio.book.chapters import Arrangement, Chapter, alphabetical, by_name, headings_of
from foefolio.book.elements import parse
from foefolio.book.nodes import Node, all_runs, group, heading, page_number, plain, text, words
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.glossary import Term
from foefolio.content.routes import slug
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.content.system import Facet, System
from foefolio.engine.text import capitalised, number, signed

_MOST_LINES_WITH_ENTRIES = 70
_MOST_CREDITED = 12
_MOST_IN_A_PARAGRAPH = 100
"""About a column of names. A longer list starts again under its label."""
_NARROW_PAGE = 400
_KEY = "A small raised number after a rules term is the page that explains it."
_TYPE = "Made with Foefolio and Typst. Set in Alegreya and Source Sans 3, under the SIL Open Font License."


def contents(chapters: Sequence[Chapter], has_terms: bool) -> list[Node]:
    """Every chapter, page and family. A short book lists the other headings under its chapters too."""
    listed = [(node, chapter) for chapter in chapters for node in headings_of(chapter)]
    listed = [(node, chapter) for node, chapter in listed if node["level"] <= 2 or node["role"] == "page"]
    listed = [(node, chapter) for node, chapter in listed if node["level"] == 1 or chapter.is_outlined]
    if len(listed) > _MOST_LINES_WITH_ENTRIES:
        listed = [
            (node, chapter) for node, chapter in listed if node["role"] in ("chapter", "page", "family")
        ]
    nodes = [heading("chapter", "Contents", 1)]
    for at, (node, chapter) in enumerate(listed):
        node.setdefault("anchors", []).append(anchor := f"/heading/{at}")
        title = words("\u2003" * (node["level"] - 2) + plain(node["runs"]), to=anchor)
        if node["level"] == 1 and "marker" in node:
            title += words(f"  {plain(node['marker'])}", styles=("small",))
        role = "contents-chapter" if node["level"] == 1 else "listed"
        has_more = at + 1 < len(listed) and listed[at + 1][0]["level"] > node["level"]
        line = text(role, title, note=[page_number(anchor)], depth=node["level"], sticky=has_more)
        nodes.append(line | {"accent": chapter.nodes[0]["accent"]})
    return nodes + [group("notes", [text("small", words(_KEY))])] * has_terms


def terms_used(book: Arrangement, chapters: Iterable[Chapter]) -> dict[Term, list[Node]]:
    """Each term with its definition. A part of a site has those that it leads to."""
    catalog, parts = book.catalog, book.parts
    known = {term.route: term for term in catalog.terms}
    waiting = [term.route for term in catalog.terms if not parts.options.only or term.entry in book.chosen]
    waiting += (run.get("to", "") for chapter in chapters for run in all_runs(chapter.nodes))
    used: dict[Term, list[Node]] = {}
    while waiting:
        if (term := known.get(waiting.pop())) and term not in used:
            used[term] = parts.term(term)
            waiting += (run.get("to", "") for run in all_runs(used[term]))
    return used


def glossary(book: Arrangement, terms: dict[Term, list[Node]]) -> Iterator[Chapter]:
    nodes = [heading("chapter", "Glossary", 1, anchors=["glossary"]), *book.introduction("glossary", 1)]
    games = [game for game in book.parts.site.games if any(term.system is game for term in terms)]
    for game in games:
        accent = book.parts.site.accent(game.id)
        nodes += [heading("family", game.name, 2, accent=accent)] * (len(games) > 1)
        for entry in book.catalog.entries:
            if entry.kind == GLOSSARY and entry.system is game and entry in book.chosen - book.placed:
                nodes += _glossary_opening(book, entry)
        for term in sorted(
            (it for it in terms if it.system is game), key=lambda it: (alphabetical(it.name), it.id)
        ):
            name = words(term.name, styles=("called",)) + words(f" {term.group}".rstrip(), styles=("small",))
            body = terms[term]
            if body and body[0]["kind"] == "text":
                name += [*words("\u2002"), *body.pop(0)["runs"]]
            nodes.append(group("term", [text("text", name), *body], anchors=[term.route], accent=accent))
            nodes += book.introduction(term.route, 1 + (len(games) > 1))
    if len(nodes) > 1:
        yield book.chapter(nodes)


def _glossary_opening(book: Arrangement, entry: Entry) -> list[Node]:
    """What a site's own glossary has besides its terms."""
    said = (entry.data.get(field, "") for field in ("description", "notes"))
    nodes = [node for each in said for node in book.parts.prose(entry, each, "flavour")]
    return [group("term", [text("label", words(entry.name), sticky=True), *nodes], anchors=[entry.route])]


def indexes(book: Arrangement, terms: Iterable[Term]) -> Iterator[Chapter]:
    catalog = book.catalog
    entries = [entry for entry in catalog.entries if entry in book.chosen and entry.kind != GLOSSARY]
    lines = [(it.name, it.route, _whereabouts(book, it)) for it in entries]
    lines += [(term.name, term.route, ["term", f"{term.system.name} term"]) for term in terms]
    if not lines:
        return
    nodes = [heading("chapter", "Index", 1)]
    alike = Counter((slug(name), detail) for name, _, details in lines for detail in {"", *details})
    lines.sort(key=lambda line: (_filed_as(line[0]), line[1]))
    for letter, same in groupby(lines, key=lambda line: _initial(line[0])):
        nodes.append(text("letter", words(letter), sticky=True))
        for name, route, details in same:
            detail = min(("", *details), key=lambda it: alike[slug(name), it])
            title = words(name, to=route) + words(f"\u2002{detail}".rstrip(), styles=("small",))
            nodes.append(text("indexed", title, note=[page_number(route)]))
    yield replace(book.chapter(nodes), columns=3 if book.parts.options.text_width > _NARROW_PAGE else 2)
    nodes = [heading("chapter", "Creature lists", 1)]
    games = [game for game in book.parts.site.games if any(entry.system is game for entry in entries)]
    for game in games:
        creatures = by_name(it for it in entries if it.system is game and it.role == "creature")
        facts = {entry: entry.columns for entry in creatures}
        lists = [node for it in game.facets if it.column for node in _by_facet(it, facts, len(games))]
        nodes += [heading("family", game.name, 2)] * bool(lists and len(games) > 1) + lists
        for node in nodes[1:]:
            node.setdefault("accent", book.parts.site.accent(game.id))
    if len(nodes) > 1:
        yield replace(book.chapter(nodes, "Index"), is_outlined=False, columns=2)


def _whereabouts(book: Arrangement, entry: Entry) -> list[str]:
    """Ways to tell an entry from another of its name."""
    family = book.catalog.family_of(entry)
    return [entry.system.name, *([family.name] if family else []), entry.summary, entry.folder]


def _filed_as(name: str) -> str:
    return alphabetical(name).removeprefix("the-")


def _initial(name: str) -> str:
    first = _filed_as(name)[:1].upper()
    return first if first.isalpha() and first != first.lower() else "#"


def _by_facet(facet: Facet, facts: Mapping[Entry, Mapping[str, Any]], games: int) -> Iterator[Node]:
    holders: dict[Any, list[Entry]] = defaultdict(list)
    lacking = []
    for entry, known in facts.items():
        fact = known.get(facet.key)
        values = [it for it in (fact if isinstance(fact, list | tuple) else [fact]) if it not in (None, "")]
        lacking += [entry] * (not values)
        for value in values:
            holders[value].append(entry)
    if not holders:
        return
    yield heading("h3", f"By {_in_a_sentence(facet.label)}", 2 + (games > 1))
    ranks = {value: rank for rank, value in enumerate(facet.order)}
    ordered = sorted(holders, key=lambda it: (ranks.get(it, len(ranks)), isinstance(it, str), it))
    lists = [(_shown(value, facet), holders[value]) for value in ordered]
    for label, entries in [*lists, (f"No {_in_a_sentence(facet.label)}", lacking)]:
        for start in range(0, len(entries), _MOST_IN_A_PARAGRAPH):
            runs = words(label, styles=("lead",)) + words("\u2002")
            for at, entry in enumerate(entries[start : start + _MOST_IN_A_PARAGRAPH]):
                runs += [*words(", " * bool(at) + entry.name), page_number(entry.route, "list")]
            yield text("run-in", runs)


def _in_a_sentence(label: str) -> str:
    return label.lower() if label == label.capitalize() else label


def _shown(value: Any, facet: Facet) -> str:
    if isinstance(value, str):
        return capitalised(value)
    if 0 < value < 1 and (1 / value).is_integer():
        return f"{facet.label} 1/{round(1 / value)}"
    return f"{facet.label} {signed(value) if facet.signed else number(value)}"


def credits_page(book: Arrangement, games: Sequence[System]) -> Chapter:
    site = book.parts.site
    nodes = [heading("chapter", "Credits and licences", 1)]
    nodes += [text("text", words(f"By {site.author}."))] if site.author else []
    nodes += book.parts.read(parse(site.copyright), "", site.settings, "text")
    for title, field in (("Sources", "credit"), ("Pictures", "image_credit")):
        credited: dict[str, list[Entry]] = defaultdict(list)
        for entry in by_name(it for it in book.catalog.entries if it in book.chosen and it.data.get(field)):
            credited[entry.data[field]].append(entry)
        nodes += [heading("h3", title, 2)] * bool(credited)
        for credit, entries in credited.items():
            named = [run for it in entries for run in words(", ") + words(it.name, to=it.route, ref="link")][
                1:
            ]
            whose = named if len(entries) <= _MOST_CREDITED else words(f"{len(entries)} entries")
            nodes.append(group("term", [*book.parts.prose(entries[0], credit, "text"), text("small", whose)]))
    for game in games:
        if game.notice:
            notice = game.notice.format(name=site.catalog.project.name)
            nodes += [heading("h3", game.name, 2, accent=site.accent(game.id)), text("text", words(notice))]
    return replace(book.chapter([*nodes, group("notes", [text("small", words(_TYPE))])]), is_outlined=False)

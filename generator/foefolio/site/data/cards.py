"""What the print page needs besides the stat blocks, which it takes from the entries' own pages."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.glossary import Term
from foefolio.content.linking.addresses import former_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.routes import slug
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.game_file.fight.encounters import DeclaredEncounter
from foefolio.render.view import Renderer
from foefolio.site.data import card_options as options


def card_files(renderer: Renderer) -> dict[str, Callable[[], object]]:
    """What makes each file's data, by its path."""
    files: dict[str, Callable[[], object]] = {"data/cards.json": partial(_index, renderer)}
    for entry in renderer.catalog.entries:
        if entry.role == "encounter":
            files[f"data/rosters/{entry.route}.json"] = partial(roster_of, renderer, entry)
    for entry in renderer.catalog.adjustments.values():
        files[_block_file(entry)] = partial(renderer.view().stat_block, entry)
    return files


def _block_file(entry: Entry) -> str:
    """An entry that an encounter adjusts has no page for its card to be taken from."""
    return f"data/blocks/{entry.route}.{slug(entry.adjustment)}.json"


def roster_of(renderer: Renderer, encounter: Entry) -> str:
    own = f"systems/{encounter.system.id}/{encounter.kind}-roster.html"
    is_declared = isinstance(encounter.model, DeclaredEncounter)
    plain = "parts/declared-encounter-roster.html" if is_declared else "parts/roster-any.html"
    return _render(renderer, encounter, own, plain)


def card_of(renderer: Renderer, entry: Entry) -> dict[str, Any]:
    """Its `extra` is the markup itself."""
    card: dict[str, Any] = {"name": entry.name, "system": entry.system.id, "role": entry.role}
    if entry.adjustment:
        card |= {"name": f"{entry.name} ({entry.adjustment.replace('=', ' ')})", "file": _block_file(entry)}
    if entry.role == "encounter":
        return card
    if extra := _render(renderer, entry, f"systems/{entry.system.id}/{entry.kind}-card.html"):
        card["extra"] = extra
    if reminders := [term.route for _, term in inflicted_terms(entry, renderer.catalog) if term.reminder]:
        card["reminders"] = reminders
    return card


def pack_of(entry: Entry, catalog: Catalog) -> list[str] | None:
    """The routes of an encounter or a party, and of all that is printed with it."""
    if entry.role not in ("encounter", "party"):
        return None
    return [entry.route, *(needed.address for needed in _pack(entry, catalog))]


def inflicted_terms(entry: Entry, catalog: Catalog) -> Iterator[tuple[str, Term]]:
    """The glossary terms among an entry's facts, each with the heading of its facet."""
    for facet in (facet for facet in entry.system.facets if facet.glossary):
        fact = entry.facts.get(facet.key) or ()
        for value in [str(fact)] if isinstance(fact, int | float | str) else fact:
            if term := catalog.glossary(entry.system).get(value):
                yield facet.glossary, term


def _index(renderer: Renderer) -> dict[str, Any]:
    catalog = renderer.catalog
    cards = {term.route: _term_card(term, catalog) for term in catalog.terms}
    decks = {family.route: [entry.route for entry in _deck(family.entries)] for family in catalog.families}
    # Many creatures have the same tick boxes, so each set is stored once.
    extras: dict[str, int] = {}
    for entry in (*catalog.entries, *catalog.adjustments.values()):
        if entry.kind == GLOSSARY:
            decks[entry.route] = [term.route for term in catalog.terms if term.entry is entry]
            continue
        card = cards[entry.address] = card_of(renderer, entry)
        if pack := pack_of(entry, catalog):
            decks[entry.route] = pack
        if "extra" in card:
            card["extra"] = extras.setdefault(card["extra"], len(extras))
    for entry in catalog.entries:
        decks |= dict.fromkeys(former_routes(entry), decks.get(entry.route, [entry.route]))
    return {
        "cards": cards,
        "decks": decks,
        "extras": list(extras),
        "adjusting": [
            each.id for each in catalog.systems if each.assets and (each.assets / "adjust.js").is_file()
        ],
        "notices": {system.id: system.notice.format(name=catalog.project.name) for system in catalog.systems},
        "choices": {name: list(values.items()) for name, values in options.CHOICES.items()},
        "switches": options.SWITCHES,
        "sizes": {name: asdict(size) for name, size in options.SIZES.items()},
        "papers": {name: asdict(paper) for name, paper in options.PAPERS.items()},
        "bleed": options.BLEED,
        "max_copies": options.MAX_COPIES,
    }


def _term_card(term: Term, catalog: Catalog) -> dict[str, Any]:
    return {
        "name": term.name,
        "system": term.system.id,
        "role": "term",
        "label": f"{term.system.name} {term.group or 'term'}",
        "reminder": catalog.plain(term.reminder),
    }


def _deck(entries: Iterable[Entry]) -> list[Entry]:
    """The creatures, and then the other entries, less any that one of those creatures' cards has in full."""
    ordered = sorted(entries, key=lambda entry: entry.role != "creature")
    others = [entry for entry in ordered if entry.role != "creature"]
    creatures = [entry for entry in ordered if entry.role == "creature"]
    held = [_contents(creature) for creature in creatures] if others else []
    repeated = [other for other in others if (own := _contents(other)) and any(own <= each for each in held)]
    return [entry for entry in ordered if entry not in repeated]


def _contents(entry: Entry) -> set[str]:
    """The names of an entry's features and its text, less the description. Empty with no features."""
    names = set(entry.parts)
    texts = {field.text for field in entry.prose} - {entry.data.get("description")}
    return names | texts if names else set()


def _pack(encounter: Entry, catalog: Catalog) -> list[Entry]:
    """The entries that it names, and any others that its model says it takes to run."""
    named = [target for target in encounter.targets.values() if target.model is not None]
    needed = catalog.blocks_to_run(encounter)
    # A creature that is only there at another level needs no card at its own.
    replaced = {entry.route for entry in needed if entry.adjustment}
    named = [entry for entry in named if entry in needed or entry.route not in replaced]
    return _deck(
        entry for entry in dict.fromkeys([*named, *needed]) if entry.role not in ("encounter", "party")
    )


def _render(renderer: Renderer, entry: Entry, *names: str) -> str:
    return str(renderer.view().drawn(entry, 2, names)).strip()

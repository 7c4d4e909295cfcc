"""The JSON that a site publishes, for its own widgets and for anyone else's tools."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.families import is_in_bestiary
from foefolio.content.entries.parties import heroes_of
from foefolio.content.linking.addresses import former_routes, sections_of
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.shared_names import Filter
from foefolio.content.routes import slug
from foefolio.content.samples import sample_party
from foefolio.content.schemas.loading import schemas_of
from foefolio.content.system import Role, System
from foefolio.render.view import Renderer
from foefolio.site.data import first_answers
from foefolio.site.data.cards import card_files
from foefolio.site.data.counts import count_in_words

JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


def data_files(renderer: Renderer) -> dict[str, Callable[[], bytes]]:
    """What makes each file, by its path. A preview only makes those that are asked for."""
    catalog = renderer.catalog
    values: dict[str, Callable[[], object]] = {
        "data/bestiary.json": partial(bestiary_index, catalog),
        "data/names.json": partial(names_index, catalog),
        "data/glossary.json": partial(_glossary_index, renderer),
        "data/foes.json": partial(_foes_index, catalog),
        "data/heroes.json": partial(_heroes_index, catalog),
        "data/parties.json": partial(_parties_index, catalog),
        **card_files(renderer),
    }
    for game in catalog.systems:
        values[f"data/sample-parties/{game.id}.json"] = partial(sample_party, catalog, game)
        if (builder := f"{game.id}-builder") in catalog.tools:
            values[f"data/first/tools/{builder}.json"] = partial(_first_in_builder, game, catalog)
    for entry in catalog.entries:
        if entry.hooks.sheet:
            values[sheet_file(entry)] = partial(shared_sheet, renderer, entry)
            if entry.role == "encounter":
                values[first_answers_file(entry)] = partial(_first_in_encounter, renderer, entry)
    files: dict[str, Callable[[], bytes]] = {name: partial(_as_json, make) for name, make in values.items()}
    return files | {"entries.json": partial(_compiled, catalog)}


def _as_json(make: Callable[[], object]) -> bytes:
    return JSON.encode(make()).encode()


def _first_in_builder(game: System, catalog: Catalog) -> object:
    return first_answers.for_builder(game.id, catalog.engine)


def _first_in_encounter(renderer: Renderer, entry: Entry) -> object:
    sheet = shared_sheet(renderer, entry)
    return first_answers.for_encounter(sheet, renderer.catalog.engine) if "plan" in sheet else {}


def _compiled(catalog: Catalog) -> bytes:
    lines = (JSON.encode(entry.compiled(catalog.project.url(entry.route))) for entry in catalog.entries)
    return b"[" + b",\n".join(map(str.encode, lines)) + b"]\n"


def listed_entries(catalog: Catalog) -> list[Entry]:
    """What the bestiary lists, by name."""
    entries = (entry for entry in catalog.entries if is_in_bestiary(entry))
    return sorted(entries, key=lambda entry: (slug(entry.name), entry.id))


def sheet_file(entry: Entry) -> str:
    return f"data/sheets/{entry.route}.json"


def first_answers_file(entry: Entry) -> str:
    return f"data/first/{entry.route}.json"


def shared_sheet(renderer: Renderer, entry: Entry) -> dict[str, Any]:
    """Its page's calculators need it too."""
    if entry not in renderer.sheets:
        renderer.sheets[entry] = sheet_of(entry, renderer.catalog)
    return renderer.sheets[entry]


def sheet_of(entry: Entry, catalog: Catalog) -> dict[str, Any]:
    make = entry.hooks.sheet
    return {
        "id": entry.id,
        "route": entry.route,
        "system": entry.system.id,
        "kind": entry.kind,
        "name": entry.name,
        "summary": entry.summary,
        "description": catalog.plain(entry.data.get("description", "")),
        "image": entry.image and catalog.picture_file(entry.image),
        "image_alt": entry.data.get("image_alt", ""),
        **({"image_credit": catalog.plain(credit)} if (credit := entry.data.get("image_credit")) else {}),
        **(make(entry, catalog) if make else {}),
    }


def bestiary_index(catalog: Catalog) -> dict[str, Any]:
    """The listed entries in columns, which compress better than records. A choice indexes `values`."""
    entries = listed_entries(catalog)
    keys = {system: _filter_keys(system, catalog) for system in catalog.systems}
    facts = [_facts(entry, keys[entry.system], catalog) for entry in entries]
    return {
        "games": [
            {
                "id": system.id,
                "name": system.name,
                "columns": [keys[system][facet.key] for facet in system.facets if facet.column],
            }
            for system in catalog.systems
        ],
        "routes": [entry.route for entry in entries],
        "names": [entry.name for entry in entries],
        "summaries": [catalog.distinct_summary(entry) for entry in entries],
        "others": sorted(_labels(catalog, "other") - _labels(catalog, "creature")),
        "moved": {former: entry.route for entry in catalog.entries for former in former_routes(entry)},
        "facets": [_column(held, [each.get(key) for each in facts]) for key, held in catalog.filters.items()],
    }


def _labels(catalog: Catalog, role: Role) -> set[str]:
    return {
        game.label(kind)
        for game in catalog.systems
        for kind in schemas_of(game)
        if game.kind(kind).role == role
    }


def facts_of(entry: Entry, catalog: Catalog) -> dict[str, Any]:
    """One entry's row of the bestiary, by the filters' keys."""
    return _facts(entry, _filter_keys(entry.system, catalog), catalog)


def _filter_keys(system: System, catalog: Catalog) -> dict[str, str]:
    """The site's key for each of a game's own."""
    return {each.keys[system]: key for key, each in catalog.filters.items() if system in each.keys}


def _facts(entry: Entry, keys: dict[str, str], catalog: Catalog) -> dict[str, Any]:
    family = catalog.family_of(entry)
    core = {
        "game": entry.system.name,
        "kind": entry.system.label(entry.kind),
        "family": family and family.name,
    }
    return {key: entry.facts.get(own) for own, key in keys.items()} | core


def _column(shared: Filter, values: list[Any]) -> dict[str, Any]:
    facet = shared.facet
    head: dict[str, Any] = {
        "key": facet.key,
        "label": facet.label,
        "type": facet.type,
        "signed": facet.signed,
    }
    if shared.keys:
        head["games"] = [system.id for system in shared.keys]
    if renamed := set(shared.keys.values()) - {facet.key}:
        head["game_key"] = renamed.pop()
    if facet.type == "range":
        return head | {"cells": values}
    lists = [
        value if isinstance(value, list | tuple) else [] if value is None else [value] for value in values
    ]
    ranks = {value: rank for rank, value in enumerate(facet.order)}
    choices = sorted(
        {str(item) for each in lists for item in each}, key=lambda v: (ranks.get(v, len(ranks)), slug(v), v)
    )
    index = {choice: at for at, choice in enumerate(choices)}
    return head | {
        "values": choices,
        "cells": [sorted({index[str(item)] for item in each}) for each in lists],
    }


def names_index(catalog: Catalog) -> list[list[Any]]:
    """What search knows by name: `[name, route, detail, parts, aliases]`. A part is `[name, anchor]`."""
    rows: list[list[Any]] = []
    sections = sections_of(catalog)
    details = {entry: detail_of(entry, catalog) for entry in catalog.entries}
    repeats = Counter((entry.name.casefold(), detail) for entry, detail in details.items())
    for entry in sorted(catalog.entries, key=lambda entry: entry.role != "creature"):
        detail = details[entry]
        if repeats[entry.name.casefold(), detail] > 1:
            detail += f" · {entry.id}"
        rows.append(name_row(entry, detail))
    for term in catalog.terms:
        rows.append(
            [term.name, term.route, f"{term.system.name} {term.group or 'term'}", [], list(term.aliases)]
        )
    for page in catalog.pages:
        system = catalog.system_of(page)
        headings = [[heading.title, heading.anchor] for heading in page.headings if heading.level > 1]
        if page.route not in sections and page.route not in catalog.family_at:
            rows.append([page.title, page.route, f"{system.name} rules" if system else "Rules", headings])
    rows += [
        [family.name, family.route, f"Family of {count_in_words(family.entries)}", []]
        for family in catalog.families
    ]
    rows += [
        [tool.name, f"tools/{key}", "Tool", [], [f"{tool.name} calculator"]]
        for key, (_, tool) in catalog.tools.items()
        if tool.listed
    ]
    return rows + [[title, route, "Page", []] for route, title in sections.items() if route]


def name_row(entry: Entry, detail: str) -> list[Any]:
    return [entry.name, entry.route, detail, [[name, slug(name)] for name in dict.fromkeys(entry.parts)]]


def detail_of(entry: Entry, catalog: Catalog) -> str:
    family = catalog.family_of(entry)
    game = len(catalog.systems) > 1 and entry.system.name
    return " · ".join(dict.fromkeys(part for part in (entry.summary, family and family.name, game) if part))


def _foes_index(catalog: Catalog) -> dict[str, list[str]]:
    """The routes of the creatures that each game's tracker can take."""
    creatures = [entry for entry in catalog.entries if entry.can_fight]
    return {game.id: [each.route for each in creatures if each.system is game] for game in catalog.systems}


def _heroes_index(catalog: Catalog) -> list[dict[str, str]]:
    heroes = (entry for entry in catalog.entries if entry.role == "hero")
    return [{"game": each.system.id, "route": each.route, "name": each.name} for each in heroes]


def party_row(party: Entry) -> dict[str, Any]:
    heroes = [{"route": hero.route, "name": hero.name} for hero in heroes_of(party)]
    return {"route": party.route, "name": party.name, "heroes": heroes}


def _parties_index(catalog: Catalog) -> dict[str, list[dict[str, Any]]]:
    parties = [entry for entry in catalog.entries if entry.role == "party"]
    return {game.id: [party_row(each) for each in parties if each.system is game] for game in catalog.systems}


def _glossary_index(renderer: Renderer) -> dict[str, list[Any]]:
    """`[name, definition, match, aliases, unless]`. A definition is HTML whose links start from the root."""
    view = renderer.view()
    return {
        term.id: [term.name, view.definition(term), term.match, term.aliases, term.unless]
        for term in renderer.catalog.terms
    }

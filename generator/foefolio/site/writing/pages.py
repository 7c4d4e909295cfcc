"""The pages that a site has besides its authors' Markdown, and what each one's template is given."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.families import Family
from foefolio.content.entries.glossary import Term
from foefolio.content.linking.addresses import (
    HEROES,
    TABLES,
    WORKSHOP,
    former_routes,
    sections_of,
    workshop_route,
)
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.routes import slug
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.content.system import System
from foefolio.engine.text import listed
from foefolio.render.view import Renderer
from foefolio.site.data.cards import inflicted_terms
from foefolio.site.data.counts import count_in_words, counts_of
from foefolio.site.data.indexes import listed_entries

_DESCRIPTIONS = {
    "bestiary": "Every creature, to filter, sort, pin and compare.",
    "encounters": "Fights that are ready to run.",
    HEROES: "The parties, and a sheet for each hero to play from.",
    TABLES: "Random tables that roll at a touch.",
    "rules": "The rules, with worked examples.",
    "glossary": "What each rules term means.",
    "tools": "Dice and calculators for the table.",
    WORKSHOP: "Make a creature or change one, play it tonight, and propose it.",
    "compare": "Pinned stat blocks, side by side.",
    "print": "Stat cards and encounter packs, ready to print and cut.",
    "offline": "Save the whole site, to use it with no connection.",
}


@dataclass(frozen=True)
class PagePlan:
    route: str
    template: str
    title: str
    description: str = ""
    section: str = ""
    """The route of the top-level page that this one belongs under."""
    system: System | None = None
    source: str | None = None
    """The file to edit, as a path under the content folder."""
    image: str | None = None
    indexed: bool = True
    """Whether it belongs in the sitemap."""
    context: Mapping[str, Any] = field(default_factory=dict)


def plan_pages(renderer: Renderer) -> dict[str, PagePlan]:
    catalog = renderer.catalog
    plans = [
        *(_broken(entry) for entry in catalog.loaded if entry.model is None),
        *_sections(catalog),
        *_tools(renderer),
        *(_family(family) for family in catalog.families),
        *_terms(catalog),
        *(_entry(entry, catalog) for entry in catalog.entries),
        *(_redirect(route, entry) for entry in catalog.entries for route in former_routes(entry)),
    ]
    return {plan.route: plan for plan in plans}


def _sections(catalog: Catalog) -> Iterator[PagePlan]:
    entries = listed_entries(catalog)
    context = {
        "entries": entries,
        "loose": [entry for entry in entries if catalog.family_of(entry) is None],
        "encounters": [entry for entry in catalog.entries if entry.role == "encounter"],
        "featured": _featured(catalog, entries),
        "counts": {system: counts_of(system, entries) for system in catalog.systems},
        "count_in_words": count_in_words,
    }
    workshop = workshop_route(catalog)
    for route, title in sections_of(catalog).items():
        section = {"glossary": "rules", "compare": "bestiary", "print": "bestiary"}.get(route, route)
        name = WORKSHOP if route == workshop else route
        template = f"pages/{name or 'home'}.html"
        yield PagePlan(route, template, title, _DESCRIPTIONS.get(name, ""), section, context=context)


def _featured(catalog: Catalog, entries: list[Entry]) -> Entry | None:
    """The home page's stat block: the one that its front matter names, or else the shortest that can roll."""
    for page in catalog.pages:
        if not page.route and "featured" in page.meta:
            try:
                return catalog.by_id.get(catalog.find_entry(str(page.meta["featured"]), "").id)
            except UnresolvedError:
                break
    creatures = sorted((e for e in entries if e.role == "creature"), key=lambda e: len(e.source.text))
    return next((entry for entry in creatures if len(entry.parts) > 1), creatures[0] if creatures else None)


def _tools(renderer: Renderer) -> Iterator[PagePlan]:
    for key, (system, tool) in renderer.catalog.tools.items():
        route = f"tools/{key}"
        own = f"systems/{system.id}/tools/{tool.id}.html" if system else f"{route}.html"
        template = (
            own
            if renderer.template(own)
            else "pages/declared-fight.html"
            if tool.fight
            else tool.template or "pages/tool.html"
        )
        context = {"tool": tool}
        yield PagePlan(
            route, template, tool.name, tool.summary, "tools", system, indexed=tool.listed, context=context
        )


def _family(family: Family) -> PagePlan:
    systems = {entry.system for entry in family.entries}
    names = list(dict.fromkeys(entry.name for entry in family.entries))
    description = listed(names if len(names) < 6 else [*names[:4], f"{len(names) - 4} more"]) + "."
    by_folder: dict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(family.entries, key=lambda entry: (entry.folder, slug(entry.name))):
        by_folder[entry.folder.removeprefix(family.folder).lstrip("/")].append(entry)
    context = {"family": family, "by_folder": by_folder}
    system = systems.pop() if len(systems) == 1 else None
    return PagePlan(
        family.route, "pages/family.html", family.name, description, "bestiary", system, context=context
    )


def _terms(catalog: Catalog) -> Iterator[PagePlan]:
    @cache
    def users() -> Mapping[Term, Mapping[str, list[Entry]]]:
        """This reads every entry's text, so it waits until a term's page is rendered."""
        found: dict[Term, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for entry in listed_entries(catalog):
            for heading, term in inflicted_terms(entry, catalog):
                found[term][heading].append(entry)
        return found

    for term in catalog.terms:
        source = term.entry.path if catalog.by_id.get(term.entry.id) is term.entry else None
        context = {"term": term, "users": users, "count_in_words": count_in_words}
        description = catalog.plain(term.definition)
        yield PagePlan(
            term.route,
            "pages/term.html",
            term.name,
            description,
            "rules",
            term.system,
            source,
            context=context,
        )


def _entry(entry: Entry, catalog: Catalog) -> PagePlan:
    description = f"{entry.summary}. {catalog.plain(entry.data.get('description', ''))}".strip()
    section = TABLES if entry.is_table else "rules" if entry.kind == GLOSSARY else "bestiary"
    section = {"encounter": "encounters", "hero": HEROES, "party": HEROES}.get(entry.role, section)
    context = {
        "entry": entry,
        "family": catalog.family_of(entry),
        "parties": [user for user in catalog.referrers(entry) if user.role == "party"],
        "encounters": [user for user in catalog.referrers(entry) if user.role == "encounter"],
    }
    template = "pages/entry.html"
    return PagePlan(
        entry.route,
        template,
        entry.name,
        description,
        section,
        entry.system,
        entry.path,
        entry.image and catalog.picture_file(entry.image),
        context=context,
    )


def _broken(entry: Entry) -> PagePlan:
    """Only a preview is built from content that has errors."""
    return PagePlan(entry.route, "pages/broken.html", entry.name, indexed=False, context={"entry": entry})


def _redirect(route: str, entry: Entry) -> PagePlan:
    return PagePlan(route, "pages/redirect.html", entry.name, indexed=False, context={"entry": entry})

"""The site's addresses: which it keeps for itself, and which files claim the same one."""

from __future__ import annotations

import re
from urllib.parse import unquote

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import FieldPath, quoted
from foefolio.content.prose.pages import Page
from foefolio.content.routes import HOSTS, route_of

SECTIONS = {
    "": "Home",
    "bestiary": "Bestiary",
    "encounters": "Encounters",
    "rules": "Rules",
    "glossary": "Glossary",
    "tools": "Tools",
    "compare": "Compare",
    "print": "Print cards",
    "offline": "Offline",
}
"""Pages that every site has. A Markdown page at one of these routes becomes its introduction."""
HEROES = "heroes"
TABLES = "tables"
WORKSHOP = "workshop"


def workshop_route(catalog: Catalog) -> str:
    """A site that has a page, an entry or a folder at the usual address keeps it."""
    routes = [page.route for page in catalog.pages] + [entry.route for entry in catalog.loaded]
    moved = [entry for entry in catalog.loaded if "former_ids" in entry.data]
    routes += [route for entry in moved for route in former_routes(entry)]
    is_taken = any(route.partition("/")[0] == WORKSHOP for route in routes if WORKSHOP in route)
    return f"foefolio-{WORKSHOP}" if is_taken else WORKSHOP


def sections_of(catalog: Catalog) -> dict[str, str]:
    """The lists of heroes and of random tables keep their addresses only on a site that has some."""
    # Saving for offline use takes a service worker, which would answer for all of a host's pages too.
    sections = {
        route: title for route, title in SECTIONS.items() if route != "offline" or not catalog.project.host
    }
    sections |= {HEROES: "Heroes"} if any(entry.role == "hero" for entry in catalog.entries) else {}
    return sections | {workshop_route(catalog): "Workshop"} | ({TABLES: "Tables"} if catalog.tables else {})


def generated_routes(catalog: Catalog) -> set[str]:
    tools = (f"tools/{tool}" for tool in catalog.tools)
    return {*sections_of(catalog), *tools, *(term.route for term in catalog.terms)}


def routes_taken_by_host(catalog: Catalog, pages: list[Page]) -> frozenset[str]:
    urls = [unquote(page.host_url or "") for page in pages] + [
        it for it in catalog.files if it.endswith(".html")
    ]
    return frozenset(re.sub(r"(?:(?:^|/)index)?\.html$|/$", "", url).casefold() for url in urls)


def former_routes(entry: Entry) -> list[str]:
    if "former_ids" not in entry.data or not entry.is_valid("former_ids"):
        return []
    return [route_of(former) for former in entry.data["former_ids"]]


def check_addresses(catalog: Catalog) -> None:
    generated = generated_routes(catalog)
    parts: list[Entry | Page] = [*catalog.pages, *catalog.loaded]
    claims: list[tuple[Entry | Page, FieldPath, str]] = [(part, (), part.route) for part in parts]
    for entry in catalog.loaded:
        claims += [(entry, ("former_ids", at), route) for at, route in enumerate(former_routes(entry))]

    owners: dict[str, Entry | Page] = {}
    for part, where, route in claims:
        if part.source.readers == "nobody":
            continue
        if route not in owners and route not in generated:
            owners[route] = part
            continue
        address = quoted(f"/{catalog.project.url(route)}")
        mend = "Remove this former id." if where else "Rename one of the two."
        if route in owners and not route.startswith(HOSTS):
            cause = f"{owners[route].source.file} and {part.source.file} would both be at {address}."
            part.source.error(where, "url-collision", cause, mend)
        elif isinstance(part, Entry):
            cause = f"{part.source.file} would be at {address}, where the site has a page of its own."
            part.source.error(where, "url-collision", cause, mend if where else "Rename the file.")
        owners.setdefault(route, part)

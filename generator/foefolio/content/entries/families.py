"""Sorts entries into families: by their `family` field, or else by folder."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from foefolio.content.entries.entry import Entry
from foefolio.content.routes import folder_route, folder_title, slug
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.engine.frozen import frozen


@frozen(eq=False)
class Family:
    name: str
    route: str
    folder: str
    """The deepest folder that holds all of it, apart from variants that are kept elsewhere."""
    entries: tuple[Entry, ...]


def is_in_bestiary(entry: Entry) -> bool:
    return entry.role in ("creature", "other") and entry.kind != GLOSSARY and not entry.is_table


def gather_families(entries: Iterable[Entry], taken: set[str], titles: dict[str, str]) -> list[Family]:
    """The families, each at its folder's route unless that is shared or `taken`.

    `titles` holds the titles of Markdown pages by route: a folder's index page names its family.
    """
    members = [entry for entry in entries if is_in_bestiary(entry)]
    stated: dict[str, set[str]] = defaultdict(set)
    for entry in members:
        if "family" in entry.data and entry.home is entry:
            stated[entry.folder].add(slug(entry.data["family"]))

    groups: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in members:
        home = entry.home
        if "family" in home.data:
            groups["name", entry.system.id, slug(home.data["family"])].append(entry)
        elif home.folder and len(stated[home.folder]) == 1:
            groups["name", entry.system.id, *stated[home.folder]].append(entry)
        elif home.folder:
            groups["folder", home.folder].append(entry)

    direct: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for key, group in groups.items():
        for entry in group:
            direct[entry.home.folder].add(key)

    families = []
    taken = set(taken)
    spares: dict[str, Iterator[str]] = {}
    for key, group in groups.items():
        folder = posixpath.commonpath([entry.home.folder for entry in group])
        route = folder_route(folder)
        name = next((entry.data["family"] for entry in group if "family" in entry.data), None)
        its_own = direct[folder] <= {key} and (
            key[0] == "folder" or direct[folder] or slug(name or "") in route
        )
        name = name or (route not in taken and titles.get(route)) or folder_title(folder)
        if not its_own or route in taken:
            untried = spares.setdefault(slug(name), _spare_routes(name))
            route = next(spare for spare in untried if spare not in taken)
        taken.add(route)
        families.append(Family(name, route, folder, tuple(group)))
    return sorted(families, key=lambda family: (slug(family.name), family.route))


def _spare_routes(name: str) -> Iterator[str]:
    base = f"families/{slug(name) or '-'}"
    yield folder_route(base)
    for number in count(2):
        yield f"{base}-{number}"

"""Which pages and entries a book holds."""

from __future__ import annotations

from collections.abc import Sequence
from posixpath import normpath

from foefolio.book.nodes import all_runs
from foefolio.book.parts import Parts
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.problems import SetupError, quoted, suggest
from foefolio.content.prose.pages import Page
from foefolio.content.routes import folder_title, slug

Part = Entry | Page


def select(names: Sequence[str], parts: Parts) -> tuple[set[Part], str]:
    """What the names mean, with all that its entries need, and a title for it. No names mean everything."""
    catalog = parts.site.catalog
    if not names:
        return {*catalog.entries, *catalog.pages}, ""
    found = [_named(name, catalog) for name in names]
    chosen = {part for some, _ in found for part in some}
    waiting = [part for part in chosen if isinstance(part, Entry)]
    while waiting:
        needed = set(_needed_by(waiting.pop(), parts)) - chosen
        chosen |= needed
        waiting += needed
    return chosen, " · ".join(dict.fromkeys(title for _, title in found))


def _needed_by(entry: Entry, parts: Parts) -> list[Entry]:
    """What it names, what its page shows beside it, and the tables and creatures that a table leads to."""
    catalog = parts.site.catalog
    needed = [target for target in entry.targets.values() if target is not entry.base]
    shown = [parts.entry(entry)] if entry.is_table else parts.beside(entry)
    linked = (catalog.by_route.get(run.get("to", "/").partition("#")[0]) for run in all_runs(shown))
    return [each for each in (*needed, *linked) if isinstance(each, Entry) and each.id in catalog.by_id]


def _named(name: str, catalog: Catalog) -> tuple[list[Part], str]:
    """A game comes before a folder, a folder before a family or a page, and those before an entry's name."""
    everything: list[Part] = [*catalog.entries, *catalog.pages]
    path = normpath(name.replace("\\", "/")).removeprefix(f"{catalog.project.label}/").strip("/")
    for game in catalog.systems:
        if slug(name) in (slug(game.id), slug(game.name)) and "/" not in name:
            return [part for part in everything if catalog.system_of(part) is game], game.name
    if inside := [part for part in everything if part.path.startswith(f"{path}/")]:
        family = next((it.name for it in catalog.families if it.folder == path), None)
        return inside, family or folder_title(path)
    for part in everything:
        if path in (part.path, part.id):
            return [part], part.name if isinstance(part, Entry) else part.title
    for each in catalog.families:
        if slug(name) in (slug(each.name), slug(each.route)):
            return [*each.entries, *(page for page in catalog.pages if page.route == each.route)], each.name
    try:
        entry = catalog.find_entry(name, "")
    except UnresolvedError as error:
        if error.code != "unknown-reference":
            raise SetupError(str(error)) from error
    else:
        return [entry], entry.name
    if pages := [
        page for page in catalog.pages if slug(name) in (slug(page.title), slug(page.id.rpartition("/")[2]))
    ]:
        return [*pages], pages[0].title
    known = {*(game.id for game in catalog.systems), *(part.folder for part in everything)}
    known |= {part.id.rpartition("/")[2] for part in everything}
    mend = suggest(name, sorted(known), "Name a game, a folder, a family, a page or an entry.")
    raise SetupError(f"This edition of the site has no {quoted(name)}. {mend}")

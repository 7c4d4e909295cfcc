"""Compiles an edition from texts that never held what it leaves out, so that no output can have that."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from urllib.parse import quote, unquote

from foefolio.content.compiler import compile_into
from foefolio.content.editions.files import files_left_out
from foefolio.content.editions.withheld import TEXTS_REMEMBERED, Withheld
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.merging import PICTURE_FIELDS
from foefolio.content.linking.addresses import former_routes, generated_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.project import Audience
from foefolio.content.prose.comments import may_have_comments, uncommented
from foefolio.content.prose.front_matter import FRONT_MATTER
from foefolio.content.prose.headings import plain
from foefolio.content.prose.pages import Page
from foefolio.content.reading.pictures import Picture
from foefolio.content.reading.source import Source
from foefolio.content.reading.yaml_rewording import reworded
from foefolio.content.routes import HOSTS, route_of
from foefolio.content.varying import with_values
from foefolio.engine import yaml_text
from foefolio.engine.frozen import frozen

_DEAD_LINKS = ("broken-link", "unknown-reference")


@frozen
class Edition:
    catalog: Catalog
    """It has the problems of the whole content."""
    withheld: Withheld
    files_left_out: frozenset[str]
    _routes_left_out: frozenset[str]

    def lacks(self, address: str) -> bool:
        """Whether a file's path or a page's URL, from the site's root, leads to what is left out."""
        path = posixpath.normpath(f"/{unquote(re.split('[?#]', address)[0])}").lstrip("/")
        routes = {route_of(path.removesuffix(".html")), f"{HOSTS}{quote(path)}", f"{HOSTS}{quote(path)}/"}
        return path in self.files_left_out or not routes.isdisjoint(self._routes_left_out)


@frozen
class _Rewritten:
    texts: Mapping[str, str]
    files: frozenset[str]
    pictures: Mapping[str, Picture]

    def picture(self, path: str) -> Picture | None:
        return self.pictures.get(path)

    def list(self) -> tuple[list[str], list[Source]]:
        return sorted(self.files), []

    def read(self, path: str) -> str:
        """A host's own YAML files are listed, and hold nothing for the compiler."""
        return self.texts.get(path, "")


def edition_of(whole: Catalog, audience: Audience, settings: Iterable[str] = ()) -> Edition:
    """`settings` are the texts of mkdocs.yml and the site's templates, which may name files too."""
    # Asking where a link leads counts its file as linked.
    linked = set(whole.linked)
    withheld = Withheld(whole, audience)
    shown = [part for part in whole.by_path.values() if part not in withheld.parts]
    texts = {
        part.path: _page_text(part, withheld) if isinstance(part, Page) else _entry_text(part, withheld)
        for part in shown
    }
    glossaries = {
        entry.system.id: "" if entry in withheld.parts else _entry_text(entry, withheld)
        for entry in withheld.glossaries
    }
    whole.linked = linked
    unread = {path for path in whole.files if path.rpartition(".")[0] in whole.unread}
    catalog = Catalog(whole.project, glossaries=glossaries, audience=audience)
    if withheld.has_removed:
        files = whole.files - {part.path for part in withheld.parts} - unread - withheld.files
        # What is unchanged is not read again.
        same = {it.path: it.source.text for it in shown if isinstance(it, Page) and it.text == texts[it.path]}
        compile_into(catalog, _Rewritten(texts | same, files, whole.pictures), dict(whole.as_loaded))
        catalog.unread = whole.unread if audience == "gm" else []
        catalog.sources = whole.sources + _broken(catalog, whole)
    else:
        catalog = replace(whole, glossaries=glossaries, audience=audience)
    catalog.for_gm = {part.path for part in withheld.for_gm} & catalog.by_path.keys()
    catalog.published = {entry.path: published(texts[entry.path], audience) for entry in catalog.loaded}
    catalog.files -= files_left_out(whole, catalog, settings)
    catalog.pictures = {path: it for path, it in catalog.pictures.items() if path in catalog.files}
    routes = _routes(whole) - _routes(catalog) if withheld.has_removed else ()
    return Edition(catalog, withheld, whole.files - catalog.files, frozenset(routes))


@lru_cache(maxsize=TEXTS_REMEMBERED)
def published(text: str, audience: Audience) -> str:
    """A YAML file of an edition, as the workshop may be given it."""
    if may_have_comments(text) or ("#" in text and audience != "gm"):
        return reworded(text, lambda value: uncommented(value).text, keeps_comments=audience == "gm")
    return text


def _broken(edition: Catalog, whole: Catalog) -> list[Source]:
    """Its problems are those of the whole again, at other lines, unless leaving something out broke it."""
    failed = {source.file for source in whole.sources if source.failed}
    return [
        Source(source.file, problems=errors)
        for source in edition.sources
        if source.file not in failed
        if (errors := [it for it in source.problems if it.severity == "error" and it.code not in _DEAD_LINKS])
    ]


def _routes(catalog: Catalog) -> set[str]:
    former = (route for entry in catalog.loaded for route in former_routes(entry))
    return {*catalog.by_route, *catalog.family_at, *generated_routes(catalog), *former}


def _entry_text(entry: Entry, withheld: Withheld) -> str:
    """A variant of an entry that is left out stands alone."""
    text, fields = entry.source.text, entry.variation.written if entry.variation else entry.data
    dropped = {"notes"} if withheld.audience == "players" else set()
    dropped |= set(PICTURE_FIELDS) if entry.image in withheld.files else set()
    if stands_alone := entry.base in withheld.parts:
        fields = with_values(entry.data, {path: f"/{target.id}" for path, target in entry.targets.items()})
        # They are about its base.
        dropped |= {"notes"} - entry.variation.written.keys() if entry.variation else set()
    if stands_alone or dropped & fields.keys():
        withheld.has_removed = True
        text = yaml_text.dump({key: value for key, value in fields.items() if key not in dropped})
    if withheld.may_change(text):
        return reworded(text, partial(withheld.without, origin=entry), keeps_comments=True)
    return text


def _page_text(page: Page, withheld: Withheld) -> str:
    front = found[0] if page.meta and (found := FRONT_MATTER.match(page.text)) else ""
    body = withheld.without(page.text[len(front) :], page)
    relatives = (str(page.meta[key]) for key in ("featured", "parent", "grand_parent") if key in page.meta)
    hidden = {plain(name) for name in relatives if withheld.names(name, page)}

    def reword(value: str) -> str:
        return "" if plain(value) in hidden else withheld.without(value, page)

    if hidden or withheld.may_change(front):
        withheld.has_removed |= bool(hidden)
        front = reworded(front, reword, keeps_comments=True)
    return front + body

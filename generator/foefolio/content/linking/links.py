"""Where `[[names]]` and Markdown links lead."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from urllib.parse import quote, unquote

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.glossary import Term
from foefolio.content.linking.addresses import generated_routes, sections_of
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import Named, NameIndex, UnresolvedError
from foefolio.content.linking.places import Places
from foefolio.content.linking.spellings import Spellings
from foefolio.content.problems import quoted, suggest
from foefolio.content.prose.headings import Heading
from foefolio.content.prose.pages import Page
from foefolio.content.prose.syntax import WikiLink
from foefolio.content.routes import HOSTS, folder_route, slug
from foefolio.engine.frozen import frozen


@frozen
class Destination:
    url: str
    """Relative to the site's root."""
    name: str = ""
    term: Term | None = None
    is_file: bool = False
    """Whether the link was written as MkDocs wants it: as the path from its own file to another."""
    part: Entry | Page | None = None
    anchor: str = ""
    file: str = ""
    """Its path, if it is neither a page nor an entry."""


class DeadAnchorError(UnresolvedError):
    """The page is there, but the place on it is not."""

    def __init__(self, page: Destination, cause: str, mend: Callable[[], str]) -> None:
        super().__init__("broken-link", cause, mend)
        self.page = page


def reached(find: Callable[[], Destination | None]) -> Destination | None:
    """Where a link takes a reader. One to a missing heading still leads to its page."""
    try:
        return find()
    except DeadAnchorError as error:
        return error.page
    except UnresolvedError:
        return None


class Links:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.places = Places(catalog)
        self._url = catalog.project.url
        self._routes = {*generated_routes(catalog), *catalog.by_route, *catalog.family_at}
        self._anchors: dict[str, Spellings] = {}
        self._titles: dict[str, dict[str, str]] = {}

    def by_name(self, name: str, origin: Entry | Page | None) -> Destination:
        """What `[[name]]` means. Raises `UnresolvedError`."""
        if found := self.named(name, origin):
            return found
        cause = f"Nothing is called {quoted(name)}."
        otherwise = "Write the name of an entry, page, heading, term, family or tool."
        raise UnresolvedError(
            "unknown-reference", cause, lambda: suggest(name, self._names.like(name), otherwise)
        )

    def shown(self, link: WikiLink, origin: Entry | Page | None) -> tuple[str, Destination | None]:
        """A link's words, and where it takes a reader."""
        found = reached(lambda: self.named(link.target, origin))
        # A file name is shown as the entry's name. Anything else keeps the author's capitals.
        if found and not found.term and link.target.casefold() != found.name.casefold():
            return link.label or found.name, found
        return link.label or link.target, found

    def named(self, name: str, origin: Entry | Page | None) -> Destination | None:
        """An entry, page, term, heading, family, tool, alias or file, tried in that order."""
        folder = origin.writer_of(name).folder if origin else ""
        page_name, _, heading = name.replace("^", "#^", "#" not in name).partition("#")
        named = self.places.page(page_name, folder) if heading and page_name else origin
        if heading and isinstance(named, Page):
            return self._section(named, heading)
        if heading and (entry := self.catalog.entry_names.find(page_name, folder)):
            return self._part_of(entry, heading)
        if entry := self.catalog.entry_names.find(name, folder):
            return Destination(self._url(entry.route), entry.name, part=entry)
        if page := self.places.page(name, folder):
            return Destination(self._url(page.route), page.title, part=page)
        system = self.catalog.system_of(origin) if origin else None
        if term := self.catalog.glossary(system).get(name) or self.catalog.glossary(None).get(name):
            return Destination(self._url(term.route), term.name, term)
        if found := self._headings.find(name, folder) or self._others.find(name, folder):
            return found
        if page := self.places.alias(page_name, folder):
            return (
                self._section(page, heading)
                if heading
                else Destination(self._url(page.route), name, part=page)
            )
        if path := self.places.attachment(page_name, folder):
            return self._file(path, f"#{quote(heading, safe='=')}" if heading else "")
        return None

    def by_address(self, address: str, origin: Entry | Page) -> Destination:
        """What a Markdown link within the site means: a file's path, or else a page's URL."""
        origin = origin.writer_of(address)
        address, _, anchor = address.partition("#")
        address, mark, query = address.partition("?")
        written = unquote(address)
        path = _join(origin.folder, written) if written else origin.path
        is_file = path in self.catalog.files and not written.startswith("/") and not written.endswith("/")
        route = None if path in self.catalog.files else self._route(written, origin)
        if route is None and path not in self.catalog.files:
            path = self._elsewhere(written, origin)
        part = self.catalog.by_path.get(path) if route is None else self.catalog.by_route.get(route)
        if part is None and route is None:
            return replace(self._file(path, anchor and f"#{anchor}"), is_file=is_file)
        if isinstance(part, Page) and anchor and unquote(anchor) not in part.anchors:
            anchor, is_file = quote(self._section(part, unquote(anchor)).anchor), False
        url = self._url(part.route if part else route or "") + mark + query + (anchor and f"#{anchor}")
        return Destination(url, is_file=is_file, part=part)

    def _file(self, path: str, fragment: str) -> Destination:
        self.catalog.linked.add(path)
        return Destination(quote(path) + fragment, posixpath.basename(path), file=path)

    def _part_of(self, entry: Entry, name: str) -> Destination:
        if entry.model is not None and slug(name) not in map(slug, entry.parts):
            mend = suggest(name, entry.parts, "Name one of its abilities, or leave out the `#`.")
            raise UnresolvedError("unknown-reference", f"{entry.name} has no {quoted(name)}.", mend)
        return Destination(f"{self._url(entry.route)}#{quote(slug(name))}", name, part=entry)

    def _route(self, written: str, origin: Entry | Page) -> str | None:
        bare = written.removesuffix("index.html").removesuffix(".html")
        paths = (_join(base, bare) for base in (origin.route.removeprefix(HOSTS), origin.folder))
        routes = (folder_route(path) for path in paths if not path.startswith(".."))
        return next((route for route in routes if route in self._routes), None)

    def _elsewhere(self, written: str, origin: Entry | Page) -> str:
        if isinstance(origin, Page) and (path := self.places.elsewhere(written, origin.folder)):
            return path
        otherwise = "Write the path from this file's folder to a file in the content folder."
        mend = partial(self.catalog.mend_for_file, written, origin.folder, otherwise)
        raise UnresolvedError("broken-link", f"The link to {quoted(written)} leads nowhere.", mend)

    def _section(self, page: Page, written: str) -> Destination:
        """By its anchor or its words. Obsidian may put the headings above it first, each before a `#`."""
        if page.path not in self._titles:
            self._titles[page.path] = {_letters(each.title): each.anchor for each in reversed(page.headings)}
        words = written.rpartition("#")[2]
        # GitHub and kramdown number a repeated heading with a hyphen, and keep accents and doubled hyphens.
        numbered = re.sub(r"-(\d+)$", r"_\1", slug(words))
        is_block = words.startswith("^")
        titled = self._titles[page.path].get(_letters(words))
        spellings = [words.lower()] if is_block else [slug(words), words, numbered, titled]
        if anchor := next((each for each in spellings if each in page.anchors), None):
            url = f"{self._url(page.route)}#{quote(anchor)}"
            return Destination(url, page.title if is_block else words, part=page, anchor=anchor)
        mend = partial(self._mend_for_anchor, page, words)
        cause = f"{page.source.file} has no {'block' if is_block else 'heading'} {quoted(words)}."
        raise DeadAnchorError(Destination(self._url(page.route), page.title, part=page), cause, mend)

    def _mend_for_anchor(self, page: Page, words: str) -> str:
        if page.path not in self._anchors:
            self._anchors[page.path] = Spellings(page.anchors)
        anchors = self._anchors[page.path].like(words)
        return suggest(words, anchors, "Link to one of its headings, or leave out the `#`.")

    @cached_property
    def _names(self) -> Spellings:
        names = [entry.name for entry in self.catalog.loaded] + [term.name for term in self.catalog.terms]
        return Spellings(names + [heading.title for page in self.catalog.pages for heading in page.headings])

    @cached_property
    def _headings(self) -> NameIndex[Destination]:
        def named(page: Page, heading: Heading) -> Named[Destination]:
            url = f"{self._url(page.route)}#{quote(heading.anchor)}"
            found = Destination(url, heading.title, part=page, anchor=heading.anchor)
            return Named(f"{page.id}#{heading.anchor}", heading.title, found)

        return NameIndex(named(page, heading) for page in self.catalog.pages for heading in page.headings)

    @cached_property
    def _others(self) -> NameIndex[Destination]:
        def named() -> Iterator[tuple[str, str]]:
            yield from ((family.route, family.name) for family in self.catalog.families)
            yield from ((f"tools/{key}", tool.name) for key, (_, tool) in self.catalog.tools.items())
            yield from sections_of(self.catalog).items()

        return NameIndex(Named(route, name, Destination(self._url(route), name)) for route, name in named())


def _letters(heading: str) -> str:
    """Tools differ in which signs of a heading they drop, and which they make hyphens."""
    return slug(heading).replace("-", "")


def _join(folder: str, path: str) -> str:
    joined = posixpath.normpath(path.lstrip("/") if path.startswith("/") else posixpath.join(folder, path))
    return "" if joined == "." else joined

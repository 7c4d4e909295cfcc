"""The rules' table of contents, from MkDocs's navigation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.addresses import SECTIONS
from foefolio.content.linking.catalog import Catalog
from foefolio.content.routes import slug
from foefolio.site.writing.page_order import NavItem, in_written_order

MOST_LISTED = 60
"""With more rules pages than this, each lists only those near it."""
_NEARBY = 10
_THE_REST = NavItem("All the rules…", "rules")


class Contents:
    """Finds a page's place in the table of contents."""

    def __init__(self, items: Sequence[NavItem]) -> None:
        self._items = items
        self.pages = [page for item in items for page in item.pages()]
        self._order = {page.route: at for at, page in reversed(list(enumerate(self.pages)))}
        self._places = dict(reversed(list(_places(items))))

    def neighbours(self, route: str) -> tuple[NavItem | None, NavItem | None]:
        if (at := self._order.get(route)) is None:
            return None, None
        return self.pages[at - 1] if at else None, next(iter(self.pages[at + 1 : at + 2]), None)

    def around(self, route: str) -> Sequence[NavItem]:
        if len(self.pages) <= MOST_LISTED:
            return self._items
        return [*_near(self._items, self._places.get(route, ())), _THE_REST]


def _places(
    items: Sequence[NavItem], above: tuple[int, ...] = ()
) -> Iterator[tuple[str | None, tuple[int, ...]]]:
    for at, item in enumerate(items):
        yield item.route, (*above, at)
        yield from _places(item.children, (*above, at))


def _near(items: Sequence[NavItem], place: tuple[int, ...]) -> Iterator[NavItem]:
    """The parts on the way to a place are open, and any other is a link to its first page."""
    first = max(min((place[0] if place else 0) - _NEARBY, len(items) - 2 * _NEARBY - 1), 0)
    for at, item in enumerate(items[first : first + 2 * _NEARBY + 1], first):
        if place[:1] == (at,):
            yield replace(item, children=tuple(_near(item.children, place[1:])))
        else:
            opening = next(item.pages(), None)
            yield NavItem(item.title, opening.route) if opening else item


def without_pages(nav: list[Any], is_left_out: Callable[[str], bool]) -> list[Any]:
    """mkdocs.yml's `nav` without some addresses, and without the sections that then hold nothing."""
    kept: list[Any] = []
    for item in nav:
        title, value = next(iter(item.items())) if isinstance(item, dict) and item else (None, item)
        if isinstance(value, list):
            kept += [{title: rest}] if (rest := without_pages(value, is_left_out)) else []
        elif not isinstance(value, str) or not is_left_out(value):
            kept.append(item)
    return kept


def rules_navigation(nav: Navigation, catalog: Catalog, *, is_written: bool) -> list[NavItem]:
    """The navigation without the pages that every site has in its header or footer.

    Unless it `is_written` in mkdocs.yml, the pages' front matter has its say.
    """
    games = {system.id: system.name for system in catalog.systems}

    def convert(items: Iterable[Any]) -> Iterator[NavItem]:
        for item in items:
            if isinstance(item, Section):
                if children := tuple(convert(item.children)):
                    title = games.get(slug(item.title), item.title)
                    # The list is already titled Rules.
                    yield from children if slug(title) == "rules" else [NavItem(title, children=children)]
            elif isinstance(item, Link):
                yield NavItem(item.title, link=item.url)
            elif isinstance(item, Page):
                part = catalog.by_path.get(item.file.src_uri)
                if part and (route := part.route) not in SECTIONS:
                    if isinstance(part, Entry):
                        yield NavItem(item.title or part.name, route)
                    else:
                        yield NavItem(
                            item.title or part.title, route, description=str(part.meta.get("description", ""))
                        )

    items = list(convert(nav))
    return items if is_written else in_written_order(items, {page.route: page.meta for page in catalog.pages})

"""What a book is made from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import unquote

from foefolio.content.linking.addresses import former_routes, generated_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.reading.source import Source
from foefolio.content.system import System
from foefolio.render.view import Renderer


class NavItem(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def route(self) -> str | None: ...
    @property
    def children(self) -> Sequence[NavItem]: ...


@dataclass(frozen=True)
class Site:
    renderer: Renderer
    navigation: Sequence[NavItem]
    pages: Mapping[str, str]
    """The HTML of each Markdown page, by its path."""
    workings: Callable[[str, str, str], Sequence[str]]
    """The steps that a calculator shows at first, by its `data-module`, `data-inputs` and `data-about`."""
    fonts: Mapping[str, bytes]
    """The theme's WOFF2 files, by name."""
    colours: Mapping[str, str]
    """`ink`, `faint`, `rule`, `accent` and `accent-GAME`, as `#rrggbb`."""
    overrides: Sequence[Path]
    settings: Source
    """mkdocs.yml."""
    description: str
    author: str
    copyright: str
    """As HTML."""
    language: str
    url: str
    shared_out: Callable[..., AbstractContextManager[Iterator[Any]]]
    """Spreads work over the machine's cores, as a build does."""
    cores: int

    @property
    def catalog(self) -> Catalog:
        return self.renderer.catalog

    def accent(self, game: str) -> str:
        return self.colours.get(f"accent-{game}", self.colours["accent"])

    @cached_property
    def games(self) -> Sequence[System]:
        """In the order that the navigation first comes to them."""
        found, waiting = [], list(self.navigation)[::-1]
        while waiting:
            item = waiting.pop()
            if item.route is not None and (part := self.catalog.by_route.get(item.route)):
                found.append(self.catalog.system_of(part))
            waiting += reversed(item.children)
        return [
            game for game in dict.fromkeys([*found, *self.catalog.systems]) if game in self.catalog.systems
        ]

    @cached_property
    def routes(self) -> Mapping[str, str]:
        """The route of each page, by its unquoted URL with no slash at either end."""
        catalog = self.catalog
        routes = {
            route: route for route in (*generated_routes(catalog), *catalog.family_at, *catalog.by_route)
        }
        routes |= {former: entry.route for entry in catalog.entries for former in former_routes(entry)}
        return {unquote(catalog.project.url(at)).strip("/"): route for at, route in routes.items()}

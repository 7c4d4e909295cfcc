"""What the compiler needs to know about a site."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import field
from pathlib import Path
from typing import Literal

from foefolio.content import routes
from foefolio.content.problems import Problem, Severity
from foefolio.content.system import System
from foefolio.engine.frozen import frozen

Audience = Literal["gm", "players"] | None
"""Whom an edition is for. With None it lacks what is the GM's, and for players it lacks notes too."""


@frozen
class DeadLinks:
    """How a page's dead links are reported, under the names of MkDocs's settings. None is not at all."""

    not_found: Severity | None = "error"
    absolute_links: Severity | None = "warning"
    """Such a link may lead to another part of the same host."""
    anchors: Severity | None = "warning"


@frozen
class Host:
    """A site with a theme of its own, whose Markdown pages stay as it would make them."""

    anchor_of: Callable[[str], str]
    """A heading's anchor, from its words."""


@frozen
class Project:
    content: Path
    """The folder of entries and pages."""
    label: str = "content"
    """How messages spell that folder."""
    name: str = "Foefolio"
    terms: Mapping[str, str] = field(default_factory=dict)
    """What the setting calls each `((term))`."""
    directory_urls: bool = True
    excludes: Callable[[str], bool] = lambda path: False
    games: Mapping[str, System] = field(default_factory=dict)
    """Those that its entries may name, by id. Of two that want one name for a tool, the earlier has it."""
    warnings: Sequence[Problem] = ()
    """About its files outside the content folder."""
    dead_links: DeadLinks = field(default_factory=DeadLinks)
    host: Host | None = None
    taken: Collection[str] = ()
    """The routes at which the host has pages. One of ours that would be there moves aside."""

    def url(self, route: str) -> str:
        if route.startswith(routes.HOSTS):
            return route.removeprefix(routes.HOSTS)
        return routes.url_of(self._placed(route), self.directory_urls)

    def file_of(self, route: str) -> str:
        """Where the built site keeps one of our pages."""
        return routes.file_of(self._placed(route), self.directory_urls)

    def _placed(self, route: str) -> str:
        return f"foefolio-{route}" if route and route in self.taken else route

    def setting_term(self, term: str) -> str | None:
        """What `((term))` stands for. `((Coins))` gives it with a capital."""
        if term in self.terms:
            return self.terms[term]
        for key, called in self.terms.items():
            if key.casefold() == term.casefold():
                return called[:1].upper() + called[1:] if term[0].isupper() else called
        return None

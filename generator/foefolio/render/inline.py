"""The addresses, links and buttons inside a line of text, as one page of the site must write them."""

from __future__ import annotations

from functools import cached_property, partial
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.glossary import Glossary, Term
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.links import Links, reached
from foefolio.content.linking.tables import Tables
from foefolio.content.prose.pages import Page
from foefolio.content.prose.syntax import is_external, rollable
from foefolio.content.system import Request, System
from foefolio.engine.frozen import frozen

_DEEPEST_HEADING = 6


class InlineRenderer:
    def __init__(self, catalog: Catalog, environment: jinja2.Environment) -> None:
        self.catalog = catalog
        self.links = Links(catalog)
        self.environment = environment
        self.term_links: dict[tuple[str, Term, str, str], Markup] = {}
        self.forget_entries()

    def forget_entries(self) -> None:
        """Drops all that it has worked out from entries, so that what it renders next looks at them again."""
        self.tables = Tables(self.catalog, self.links)
        self.embedded: dict[tuple[str, Entry, int], Markup] = {}
        """Blocks as other pages show them. A family's block can be on the page of each of its creatures."""
        self.sheets: dict[Entry, dict[str, Any]] = {}

    @cached_property
    def inline(self) -> Any:
        """The macros for what sits inside a line of prose."""
        return self.environment.get_template("parts/inline.html").module

    @cached_property
    def worded(self) -> Any:
        return self.environment.get_template("parts/worded.html").module


@frozen
class InlineView:
    renderer: InlineRenderer
    base: str
    origin: Entry | Page | None = None
    """The file whose text is being written, from whose folder links start."""
    system: System | None = None
    here: str | None = None
    """The page's own route, to which nothing on it needs to link."""
    level: int = 1
    """The heading level of a stat block's name."""

    @property
    def catalog(self) -> Catalog:
        return self.renderer.catalog

    @cached_property
    def glossary(self) -> Glossary:
        return self.catalog.glossary(self.system)

    def heading(self, below: int = 0) -> str:
        return f"h{min(self.level + below, _DEEPEST_HEADING)}"

    def path(self, url: str) -> str:
        """A URL from the site's root, as this page must write it."""
        return self.base + url or "./"

    def tool_url(self, system: System | None, tool_id: str) -> str:
        return self.path(self.catalog.project.url(self.catalog.tool_route(system, tool_id)))

    def url(self, route: str) -> str:
        """In a game's own template, `tools/<id>` is that game's tool."""
        if route.startswith("tools/"):
            return self.tool_url(self.system, route.removeprefix("tools/"))
        return self.path(self.catalog.project.url(route))

    def file(self, path: str) -> str:
        return self.path(quote(path))

    def picture(self, path: str, room: str = "41rem", width: str = "") -> dict[str, str]:
        """The attributes of its `img`, which is at most `room` wide, or as wide as its author asks."""
        attributes = {"src": self.file(path), "loading": "lazy"} | ({"width": width} if width else {})
        if (picture := self.catalog.pictures.get(path)) is None or not picture.width:
            return attributes
        if (shown := width or str(picture.width)).isdecimal():
            attributes |= {"width": shown, "height": str(picture.height_at(int(shown)))}
        if copies := picture.copies(path):
            room = f"{width}px" if width.isdecimal() else room
            attributes["srcset"] = ", ".join(f"{self.file(name)} {size}w" for size, name in copies.items())
            attributes["sizes"] = f"(max-width: {room}) 100vw, {room}"
        return attributes

    def img(self, attributes: dict[str, str], label: str) -> Markup:
        template = self.renderer.environment.get_template("parts/picture.html")
        return Markup(template.render(attributes=attributes, label=label))

    def large_picture(self, path: str) -> str:
        return self.file(self.catalog.picture_file(path))

    def address(self, written: str) -> str:
        """The address of a Markdown link."""
        if is_external(written) or self.origin is None:
            return written
        found = reached(partial(self.renderer.links.by_address, written, self.origin))
        return self.path(found.url) if found else written

    def plain(self, words: str) -> str:
        return self.catalog.plain(words)

    def term(self, name: str, label: str = "", style: str = "") -> Markup:
        """A link to a glossary term, or just the label if the game has no such term."""
        term = self.glossary.get(name)
        return self.term_link(term, label or name, style) if term else escape(label or name)

    def term_link(self, term: Term, label: str, style: str = "") -> Markup:
        if term.route == self.here:
            return escape(label)
        key = self.base, term, label, style
        if key not in (links := self.renderer.term_links):
            links[key] = Markup(self.renderer.inline.term(self.url(term.route), term.id, label, style))
        return links[key]

    def dice(self, expression: str, label: str = "") -> Markup:
        """A button that rolls. A plain number, or dice past the engine's limits, stay text."""
        meant = self.system.wording.dice(expression) if self.system and self.system.wording else expression
        if not can_roll(meant):
            return escape(label or expression)
        return Markup(self.renderer.inline.dice(meant, label or expression))

    def roll(self, request: Request | None, label: str) -> Markup:
        """A button that asks the engine for a roll. Without a request, the label stays text."""
        return Markup(self.renderer.worded.roll(request, label)) if request else escape(label)


def can_roll(expression: str) -> bool:
    return "d" in expression.lower() and bool(rollable(expression))

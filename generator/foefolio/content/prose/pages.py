"""Markdown pages, read here so that `check` can place each problem without a build. MkDocs renders them."""

from __future__ import annotations

import posixpath
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.problems import Position, quoted
from foefolio.content.project import Project
from foefolio.content.prose.comments import CLOSE_IT, FOR_A_PLUGIN, uncommented
from foefolio.content.prose.dialects import Standardised, report_shortcodes, standardised, without_liquid
from foefolio.content.prose.front_matter import read_front_matter
from foefolio.content.prose.headings import Heading, marked, plain, read_outline
from foefolio.content.prose.parsed import Fence, Parsed, parse
from foefolio.content.reading.source import Source
from foefolio.content.routes import HOSTS, folder_route, folder_title, host_url, route_of, slug

DIRECTIVES = ("example", "calculator")


@dataclass(eq=False)
class Page:
    path: str
    source: Source
    meta: dict[str, Any] = field(default_factory=dict)
    headings: list[Heading] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)
    text: str = ""
    """What its author wrote, without comments."""
    markdown: str = ""
    """Its text for MkDocs to render, with each anchor marked."""
    parsed: Parsed = field(default_factory=lambda: Parsed(""))
    """Its text without other tools' syntax, and with blank lines for its front matter."""
    body: list[str] = field(default_factory=list)
    """The lines of that, with each anchor marked."""
    places: dict[str, int] = field(default_factory=dict)
    """The line of each anchor."""
    host_url: str | None = None
    """Where it is, in a site with a theme of its own."""

    def writer_of(self, link: str) -> Page:
        """A page writes all its own links, unlike a variant of an entry."""
        return self

    @property
    def id(self) -> str:
        return posixpath.splitext(self.path)[0]

    @property
    def route(self) -> str:
        return route_of(self.id) if self.host_url is None else HOSTS + self.host_url

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def title(self) -> str:
        heading = self.headings[0].title if self.headings and self.headings[0].level == 1 else ""
        return str(self.meta.get("title") or heading or self._name or "Home")

    @property
    def _name(self) -> str:
        """A note's file is named with its title. Elsewhere a name stands for one, as `war-dogs` does."""
        is_index = route_of(self.id) == folder_route(self.folder)
        name = posixpath.basename(self.folder if is_index else self.id)
        return name if " " in name or not any(map(str.isalpha, name)) else folder_title(name)

    @property
    def directives(self) -> list[Fence]:
        return [fence for fence in self.parsed.fences if fence.info in DIRECTIVES]

    @property
    def opening(self) -> str:
        """The first paragraph that starts with a word, as plain text."""
        rows = self.parsed.rows
        paragraphs = (it for it in self.parsed.blocks if it.words and rows[it.first - 1][:1].isalpha())
        return next((plain(it.words.replace("\n", " ")) for it in paragraphs if not it.level), "")


def load_page(source: Source, path: str, project: Project) -> Page:
    page, host = Page(path, source), project.host
    page.host_url = host_url(page.id, project.directory_urls) if host else None
    page.meta, front, text = read_front_matter(source)
    if (game := str(page.meta.get("system"))) in project.games:
        text = project.games[game].fill_in(text)
    above = source.text.count("\n") - text.count("\n")
    text = without_comments("\n" * above + text, source, kept=FOR_A_PLUGIN if host else "")
    if not host:
        report_shortcodes(parse(text), source)
        text = without_liquid(text, page.meta.get("title", ""))
    # What only looks like front matter is a host's own text.
    front = front if page.meta or host else ""
    page.text = front + text[above:]
    written = Standardised(text.split("\n")) if host else standardised(parse(text))
    page.parsed = parse("\n".join(written.lines))
    outline = read_outline(page.parsed, written.unlisted, host.anchor_of if host else slug)
    for anchor, number in written.blocks.items():
        outline.marks[Position(number, len(written.lines[number - 1]) + 1)] = f"<!--block #{anchor}-->"
    page.headings, page.anchors = outline.headings, outline.anchors | written.blocks.keys()
    page.places = outline.places | written.blocks
    page.body = marked(page.parsed.text, outline.marks).split("\n")
    page.markdown = front + "\n".join(page.body[above:])
    return page


def without_comments(text: str, source: Source, *, kept: str = "") -> str:
    """From here on, `source` takes a place in the result for the one in its own text."""
    found = uncommented(text, kept=kept)
    if found.unclosed:
        position, sign = found.unclosed
        cause = f"A comment starts with {quoted(sign)} and never closes, so all that it may hide is left out."
        source.warn(position, "unreadable-mark", cause, CLOSE_IT)
    source.cuts = found.cuts
    return found.text

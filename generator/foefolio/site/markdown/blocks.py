"""Fills in a page's embeds, examples and calculators."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markdown import Markdown

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.directives import Example, read_directive
from foefolio.content.linking.embeds import find_embedded
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.prose import pages, syntax
from foefolio.content.prose.dialects import CONTENTS
from foefolio.content.prose.excerpts import Excerpt
from foefolio.content.prose.parsed import Fence, Parsed, parse, replaced
from foefolio.render.text import wiki_link
from foefolio.render.view import View
from foefolio.site.markdown.excerpts import Embed, Show


@dataclass
class Blocks:
    md: Markdown
    view: View
    page: pages.Page
    show: Show

    def fill_in(self, lines: list[str]) -> list[str]:
        text = parse("\n".join(lines))
        # A table would split its cell at the bar of `[[name|label]]`.
        links = syntax.extras_in(text.masked) if "[[" in text.text else ()
        barred = (it for it in links if "|" in it[0] and text.position(it.start()).line in text.lines)
        escaped = ((*it.span(), re.sub(r"\\?\|", r"\\|", text.text[slice(*it.span())])) for it in barred)
        lines = replaced(text.text, escaped).split("\n")
        lists = [(at, at, "", "", self._contents()) for at, line in enumerate(lines, 1) if line == CONTENTS]
        for first, last, margin, item, markup in sorted([*self._blocks(text), *lists], reverse=True):
            held = self.md.htmlStash.store(markup.strip())
            gap = [] if item else [margin.rstrip()]
            lines[first - 1 : last] = [*gap, margin + item + held, *gap]
        return lines

    def _blocks(self, text: Parsed) -> Iterator[tuple[int, int, str, str, str]]:
        for fence in text.fences:
            if fence.info in pages.DIRECTIVES and (markup := self._directive(fence)) is not None:
                yield fence.first, fence.last, fence.indent, "", markup
        levels = (
            {it.first: it.level for it in text.blocks if it.level and not it.is_nested} if text.embeds else {}
        )
        level = 0
        for number in sorted({*levels, *text.embeds}):
            level, embed = levels.get(number, level), text.embeds.get(number)
            if embed and (markup := self._embed(embed["link"], max(self.view.level, level) + 1)) is not None:
                yield number, number, embed["indent"], embed["item"] or "", markup

    def _embed(self, link: str, level: int) -> str | None:
        """None leaves it in its line, to become a picture or a link."""
        try:
            shown = find_embedded(link, self.page, self.view.renderer.links)
        except UnresolvedError:
            return None
        if isinstance(shown, Entry):
            template = "parts/embed-broken.html" if shown.model is None else "parts/embed.html"
            return self._render(template, entry=shown, level=level)
        if isinstance(shown, Excerpt):
            return self.show(Embed(shown, level, wiki_link(link, self.view)))
        return None

    def _contents(self) -> str:
        return self._render("parts/page-contents.html", page=self.page)

    def _directive(self, fence: Fence) -> str | None:
        directive, _ = read_directive(fence, self.page, self.view.catalog)
        if directive is None:
            return None
        if isinstance(directive, Example):
            return self._render("parts/example.html", example=directive)
        inputs = directive.inputs | ({"creature": directive.creature.route} if directive.creature else {})
        return self._render(
            "parts/calculator.html", system=directive.system, tool=directive.tool, inputs=inputs
        )

    def _render(self, template: str, **context: Any) -> str:
        found = self.view.renderer.environment.get_template(template)
        return self.view.scoped(found.render(view=self.view, **context).strip(), "div")

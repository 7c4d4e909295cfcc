"""Shows parts of pages inside other pages.

Each part is rendered once, with a gap for each part that it shows in turn. Those are filled afresh every
time, since what may be shown depends on what it is shown in.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from markdown import util

from foefolio.content.linking.embeds import Allowance
from foefolio.content.prose.excerpts import Excerpt
from foefolio.render.view import View

NUMBER = "\ufdd1"
"""Stands in a footnote's anchor for the number of the excerpt, so that no two anchors are alike."""
_GAP = re.compile(f"<div>{util.STX}excerpt:(\\d+){util.ETX}</div>")


@dataclass(frozen=True)
class Embed:
    excerpt: Excerpt
    level: int
    """That of its highest heading."""
    link: str
    """The markup that takes its place where it cannot be shown."""


Show = Callable[[Embed], str]
Rendered = dict[tuple[Excerpt, int, str], tuple[str, list[Embed]]]
"""Each excerpt's HTML and the embeds that fill its gaps, by its level and its way to the site's root."""


@dataclass
class Excerpts:
    """Those of one page."""

    view: View
    convert: Callable[[Excerpt, View, Show], str]
    rendered: Rendered
    _allowance: Allowance = field(default_factory=Allowance)
    _numbers: Iterator[int] = field(default_factory=count)

    def show(self, embed: Embed, within: tuple[Excerpt, ...]) -> str:
        excerpt = embed.excerpt
        if self._allowance.refusal(excerpt, within):
            return f"<p>{embed.link}</p>"
        key = excerpt, embed.level, self.view.base
        if key not in self.rendered:
            self.rendered[key] = self._render(embed)
        markup, inner = self.rendered[key]
        markup = markup.replace(NUMBER, str(next(self._numbers)))
        return _GAP.sub(lambda gap: self.show(inner[int(gap[1])], (*within, excerpt)), markup)

    def _render(self, embed: Embed) -> tuple[str, list[Embed]]:
        inner: list[Embed] = []

        def gap(each: Embed) -> str:
            inner.append(each)
            return f"<div>{util.STX}excerpt:{len(inner) - 1}{util.ETX}</div>"

        view = replace(self.view.of(embed.excerpt.page, embed.level), here=None)
        body = self.convert(embed.excerpt, view, gap)
        template = view.renderer.environment.get_template("parts/excerpt.html")
        return template.render(view=view, excerpt=embed.excerpt, body=body).strip(), inner

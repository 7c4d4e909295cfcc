"""Adds links by name, dice, stat blocks, examples, calculators and rules terms to Markdown pages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element

import nh3
from markdown import Extension, Markdown
from markdown.inlinepatterns import (
    HtmlInlineProcessor,
    InlineProcessor,
    SimpleTagInlineProcessor,
    SimpleTextInlineProcessor,
)
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from mkdocs.exceptions import PluginError

from foefolio.content.linking.embeds import Allowance
from foefolio.content.prose import headings, marks, pages, rules, syntax
from foefolio.content.prose.comments import CLOSE_IT, FOR_A_PLUGIN, uncommented
from foefolio.content.prose.dialects import CONTENTS
from foefolio.content.prose.excerpts import Excerpt
from foefolio.content.prose.parsed import parse, replaced
from foefolio.content.reading.source import Source
from foefolio.content.routes import slug
from foefolio.render import text
from foefolio.render.view import View
from foefolio.site.markdown import anchors
from foefolio.site.markdown.blocks import Blocks
from foefolio.site.markdown.links import add_links
from foefolio.site.markdown.long_paragraphs import LongParagraphs
from foefolio.site.markdown.prose import Prose
from foefolio.site.markdown.spacing import respaced
from foefolio.site.markdown.tables import add_random_tables

EXTENSIONS = (
    "admonition",
    "attr_list",
    "def_list",
    "footnotes",
    "sane_lists",
    "pymdownx.details",
    "pymdownx.saneheaders",
    "pymdownx.superfences",
)
TOC = {"slugify": lambda title, separator: slug(title)}

_HARMLESS_TAG = rf"(</?(?:b|br|em|i|kbd|mark|s|small|strong|sub|sup|u) ?/?>|{headings.EMPTY_ANCHOR})"
_HARMLESS_ATTRIBUTES = {
    *("align", "alt", "class", "height", "hidden", "href", "id", "lang", "open", "src", "start", "style"),
    *("tabindex", "title", "width", "data-name", "data-rolls", "data-row"),
}
_OURS_OR_A_PLUGINS = "|".join([headings.MARK.pattern, CONTENTS, FOR_A_PLUGIN])
_STRUCK = r"(~~)(?=\S)([^~]{1,2000})~~"


@dataclass
class _Showing:
    """What one page and the excerpts in it share."""

    extensions: Sequence[Any]
    settings: Mapping[str, Any]
    allowance: Allowance = field(default_factory=Allowance)
    numbers: Iterator[int] = field(default_factory=count)


class FoefolioMarkdown(Extension):
    """The plugin calls `begin` before MkDocs renders each page."""

    def __init__(self, *, allow_html: bool = False) -> None:
        super().__init__()
        self.allow_html = allow_html
        self._within: tuple[Excerpt, ...] = ()
        self._view: View
        self._showing: _Showing

    def begin(
        self, page: pages.Page, view: View, extensions: Sequence[Any], settings: Mapping[str, Any]
    ) -> None:
        self._within, self._view = (Excerpt(page),), view.of(page)
        self._showing = _Showing([each for each in extensions if each not in (self, "toc")], settings)

    def end(self) -> None:
        """Other plugins' Markdown is none of ours."""
        self._within = ()

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        if not self._within:
            return
        view, page, is_excerpt = self._view, self._within[-1].page, len(self._within) > 1
        is_guest = view.catalog.project.host is not None
        md.preprocessors.register(_Included(md, view, page), "foefolio_included", 29)
        # Blocks go before fenced code and after whitespace is normalised, which would remove placeholders.
        md.preprocessors.register(Blocks(md, view, page, self._excerpt_html), "foefolio_blocks", 28)
        md.inlinePatterns.register(_Extras(md, view), "foefolio_extras", 185)
        md.treeprocessors.register(Prose(md, view, bare_dice=not is_guest), "foefolio_prose", 7)
        add_links(md, view, page, is_excerpt=is_excerpt)
        if is_excerpt:
            md.treeprocessors.register(_Lowered(md, view.level), "foefolio_lowered", 6.5)
        if not is_guest:
            self._add_own_reading(md, page)

    def _add_own_reading(self, md: Markdown, page: pages.Page) -> None:
        md.preprocessors.register(_Spacing(md), "foefolio_spacing", 18)
        md.inlinePatterns.register(SimpleTextInlineProcessor(f"({rules.TIMES})"), "foefolio_times", 71)
        md.inlinePatterns.register(SimpleTagInlineProcessor(_STRUCK, "del"), "foefolio_struck", 64)
        md.treeprocessors.register(LongParagraphs(md), "foefolio_long_paragraphs", 21)
        anchors.register(md, page.anchors)
        md.treeprocessors.register(_Scrolling(md), "foefolio_scrolling", 6.8)
        add_random_tables(md, self._view, page)
        if not self.allow_html:
            md.preprocessors.deregister("html_block", strict=False)
            md.inlinePatterns.register(HtmlInlineProcessor(_HARMLESS_TAG, md), "html", 90)
            md.postprocessors.register(_Sanitised(md), "foefolio_sanitised", 35)

    def _excerpt_html(self, excerpt: Excerpt, level: int) -> str | None:
        showing = self._showing
        if showing.allowance.refusal(excerpt, self._within):
            return None
        inner = FoefolioMarkdown(allow_html=self.allow_html)
        inner._within, inner._showing = (*self._within, excerpt), showing
        inner._view = self._view.of(excerpt.page, level)
        # Footnotes of one name must not share an anchor.
        settings = {**showing.settings, "footnotes": {"SEPARATOR": f":{next(showing.numbers)}:"}}
        return Markdown(extensions=[*showing.extensions, inner], extension_configs=settings).convert(
            excerpt.markdown
        )


class _Spacing(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return list(respaced(lines))


class _Included(Preprocessor):
    """Snippets and macros bring in text that the compiler has not seen."""

    def __init__(self, md: Markdown, view: View, page: pages.Page) -> None:
        super().__init__(md)
        self._is_for_gm, self._page = view.catalog.audience == "gm", page

    def run(self, lines: list[str]) -> list[str]:
        text, included = "\n".join(lines), Source("")
        marks.mark_unread(parse(text), included, is_front_matter=False)
        if included.readers == "nobody" or (included.readers == "gm" and not self._is_for_gm):
            cause = f"{self._page.source.file} includes a text that is a draft or is for the GM"
            raise PluginError(f"{cause}. Remove what includes it, or mark this page in the same way.")
        found = uncommented(text, kept=_OURS_OR_A_PLUGINS)
        if found.unclosed:
            raise PluginError(f"{self._page.source.file} includes a comment that never closes. {CLOSE_IT}")
        text = found.text
        spans = [] if self._is_for_gm else parse(text).with_orphans(list(marks.parts_for_gm(parse(text))))
        return replaced(text, ((*span, "") for span in spans)).split("\n")


class _Sanitised(Postprocessor):
    """Markdown can name a script without any HTML: in a link's address, or in a list of attributes."""

    def run(self, text: str) -> str:
        # Every tag is one that Markdown made. Our own markup is still held back, and is put in after this.
        return nh3.clean(
            text,
            tags=set(re.findall(r"<(\w+)", text)) - {"script", "style"},
            attributes={"*": _HARMLESS_ATTRIBUTES},
            url_schemes={"data", "http", "https", "mailto"},
            attribute_filter=lambda _, name, it: (
                None if name == "href" and not syntax.MARKDOWN.validateLink(it) else it
            ),
            link_rel=None,
        )


class _Extras(InlineProcessor):
    def __init__(self, md: Markdown, view: View) -> None:
        super().__init__(syntax.EXTRA, md)
        self.view = view

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int, int]:  # type: ignore[override]  # noqa: N802
        markup = text.decorate(m[0], self.view)
        is_unknown = "<" not in markup and not (
            m["term"] and self.view.catalog.project.setting_term(m["term"])
        )
        # In someone else's site, the brackets may be meant for another plugin, or for the reader.
        if is_unknown and self.view.catalog.project.host:
            return None, m.start(), m.end()
        return self.md.htmlStash.store(self.view.scoped(markup, "span")), m.start(), m.end()


class _Scrolling(Treeprocessor):
    def run(self, root: Element) -> None:
        for table in list(root.iter("table")):
            inner = Element("table", table.attrib)
            inner.extend(table)
            table[:] = [inner]
            table.tag, table.attrib = "div", {"class": "scroll", "tabindex": "0"}


class _Lowered(Treeprocessor):
    """An excerpt's headings go under the one above it, and leave their anchors on their own page."""

    def __init__(self, md: Markdown, level: int) -> None:
        super().__init__(md)
        self._level = level

    def run(self, root: Element) -> None:
        found = {each: int(each.tag[1]) for each in root.iter() if re.fullmatch("h[1-6]", str(each.tag))}
        shift = self._level - min(found.values(), default=0)
        for heading, level in found.items():
            heading.tag = f"h{min(level + shift, 6)}"
            heading.attrib.pop("id", None)

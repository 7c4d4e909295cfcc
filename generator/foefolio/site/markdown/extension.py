"""Adds links by name, dice, stat blocks, examples, calculators and rules terms to Markdown pages."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any
from weakref import WeakKeyDictionary
from xml.etree.ElementTree import Element

import nh3
from markdown import Extension, Markdown
from markdown.inlinepatterns import (
    HtmlInlineProcessor,
    InlineProcessor,
    SimpleTagInlineProcessor,
    SimpleTextInlineProcessor,
)
from markdown.util import Registry
from mkdocs.exceptions import PluginError

from foefolio.content.prose import headings, marks, pages, rules, syntax
from foefolio.content.prose.comments import CLOSE_IT, FOR_A_PLUGIN, uncommented
from foefolio.content.prose.dialects import CONTENTS
from foefolio.content.prose.excerpts import Excerpt
from foefolio.content.prose.parsed import parse
from foefolio.content.reading.source import Source
from foefolio.content.routes import slug
from foefolio.render import text
from foefolio.render.view import Renderer, View
from foefolio.site.markdown.anchors import Anchors, hide_marks, place_other_marks
from foefolio.site.markdown.blocks import Blocks
from foefolio.site.markdown.excerpts import NUMBER, Excerpts, Rendered, Show
from foefolio.site.markdown.links import Addresses
from foefolio.site.markdown.long_paragraphs import split_long_paragraphs
from foefolio.site.markdown.notes import respelled, with_labelled_boxes
from foefolio.site.markdown.prose import Prose
from foefolio.site.markdown.spacing import respaced
from foefolio.site.markdown.tables import RandomTables, let_tables_scroll

EXTENSIONS = (
    "admonition",
    "attr_list",
    "def_list",
    "footnotes",
    "sane_lists",
    "pymdownx.details",
    "pymdownx.mark",
    "pymdownx.saneheaders",
    "pymdownx.superfences",
    "pymdownx.tasklist",
)
SETTINGS = {"footnotes": {"USE_DEFINITION_ORDER": False}, "pymdownx.mark": {"smart_mark": False}}
"""As Obsidian has it: footnotes are numbered as they are met, and a highlight may be within a word."""
TOC = {"slugify": lambda title, separator: slug(title)}

_HARMLESS_TAG = rf"(</?(?:b|br|em|i|kbd|mark|s|small|strong|sub|sup|u) ?/?>|{headings.EMPTY_ANCHOR})"
_HARMLESS_ATTRIBUTES = {
    *("align", "alt", "class", "height", "hidden", "href", "id", "lang", "open", "src", "start", "style"),
    *(
        "tabindex",
        "title",
        "width",
        "loading",
        "value",
        "sizes",
        "srcset",
        "data-name",
        "data-rolls",
        "data-row",
    ),
}
_OURS_OR_A_PLUGINS = "|".join([headings.MARK.pattern, CONTENTS, FOR_A_PLUGIN])
_STRUCK = r"(~~)(?=\S)([^~]{1,2000})~~"


class FoefolioMarkdown(Extension):
    """The plugin calls `begin` before MkDocs renders each page."""

    def __init__(self, *, allow_html: bool = False) -> None:
        super().__init__()
        self.allow_html = allow_html
        self._page: pages.Page | None = None
        self._excerpt: Excerpt | None = None
        self._view: View
        self._show: Show
        self._rendered: WeakKeyDictionary[Renderer, Rendered] = WeakKeyDictionary()

    def begin(
        self, page: pages.Page, view: View, extensions: Sequence[Any], settings: Mapping[str, Any]
    ) -> None:
        others = [each for each in extensions if each not in (self, "toc")]
        convert = partial(self._convert, others, settings)
        excerpts = Excerpts(view, convert, self._rendered.setdefault(view.renderer, {}))
        self._page, self._view = page, view.of(page)
        self._show = partial(excerpts.show, within=(Excerpt(page),))

    def end(self) -> None:
        """Other plugins' Markdown is none of ours."""
        self._page = None

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        if not self._page:
            return
        view, page, is_excerpt = self._view, self._page, bool(self._excerpt)
        addresses = Addresses(md, view, page, is_excerpt)
        _add(md.preprocessors, "included", partial(_without_secrets, view, page), 29)
        # Blocks go before fenced code and after whitespace is normalised, which would remove placeholders.
        _add(md.preprocessors, "blocks", Blocks(md, view, page, self._show).fill_in, 28)
        md.inlinePatterns.register(_Extras(md, view), "foefolio_extras", 185)
        _add(md.treeprocessors, "find_links", addresses.find, 7.2)
        _add(md.treeprocessors, "prose", Prose(md, view).make_live, 7)
        if is_excerpt:
            _add(md.treeprocessors, "lower_headings", partial(_lower_headings, view.level), 6.5)
        # MkDocs takes every address for a file's path, at 0.
        _add(md.treeprocessors, "write_links", addresses.write, -1)
        if not view.catalog.project.host:
            self._add_own_reading(md, page)

    def _add_own_reading(self, md: Markdown, page: pages.Page) -> None:
        numbers = self._excerpt.numbers if self._excerpt else range(len(page.body) + 1)
        anchors, tables = Anchors(md, page.anchors), RandomTables(md, self._view, page, numbers)
        # Marks are hidden before code and comments, taken before inline syntax, and set after attributes.
        _add(md.preprocessors, "hide_marks", hide_marks, 27)
        _add(md.preprocessors, "notes", respelled, 19)
        _add(md.preprocessors, "spacing", lambda lines: list(respaced(lines)), 18)
        md.inlinePatterns.register(SimpleTextInlineProcessor(f"({rules.TIMES})"), "foefolio_times", 71)
        md.inlinePatterns.register(SimpleTagInlineProcessor(_STRUCK, "del"), "foefolio_struck", 64)
        _add(md.treeprocessors, "take_marks", anchors.take_marks, 25)
        _add(md.treeprocessors, "find_tables", tables.recognise, 25)
        _add(md.treeprocessors, "long_paragraphs", split_long_paragraphs, 21)
        _add(md.treeprocessors, "set_ids", anchors.set_ids, 7.5)
        _add(md.treeprocessors, "scrolling", let_tables_scroll, 6.8)
        _add(md.treeprocessors, "mark_tables", tables.mark, 4)
        _add(md.postprocessors, "other_marks", place_other_marks, 25)
        _add(md.postprocessors, "boxes", with_labelled_boxes, 25)
        if not self.allow_html:
            md.preprocessors.deregister("html_block", strict=False)
            md.inlinePatterns.register(HtmlInlineProcessor(_HARMLESS_TAG, md), "html", 90)
            _add(md.postprocessors, "sanitised", _sanitised, 35)

    def _convert(
        self, extensions: Sequence[Any], settings: Mapping[str, Any], excerpt: Excerpt, view: View, show: Show
    ) -> str:
        inner = FoefolioMarkdown(allow_html=self.allow_html)
        inner._page, inner._excerpt, inner._view, inner._show = excerpt.page, excerpt, view, show
        footnotes = {**settings.get("footnotes", {}), "SEPARATOR": f":{NUMBER}:"}
        md = Markdown(extensions=[*extensions, inner], extension_configs={**settings, "footnotes": footnotes})
        return md.convert(excerpt.markdown)


def _add(stage: Registry[Any], name: str, run: Callable[[Any], object], priority: float) -> None:
    """Python-Markdown calls `run` on each step of a stage, from the highest priority down."""
    stage.register(SimpleNamespace(run=run), f"foefolio_{name}", priority)


def _without_secrets(view: View, page: pages.Page, lines: list[str]) -> list[str]:
    """Snippets and macros bring in text that the compiler has not seen."""
    text, included, is_for_gm = "\n".join(lines), Source(""), view.catalog.audience == "gm"
    marks.mark_unread(parse(text), included, is_front_matter=False)
    if included.readers == "nobody" or (included.readers == "gm" and not is_for_gm):
        cause = f"{page.source.file} includes a text that is a draft or is for the GM"
        raise PluginError(f"{cause}. Remove what includes it, or mark this page in the same way.")
    found = uncommented(text, kept=_OURS_OR_A_PLUGINS)
    if found.unclosed:
        raise PluginError(f"{page.source.file} includes a comment that never closes. {CLOSE_IT}")
    text = found.text
    return (text if is_for_gm else parse(text).without(marks.parts_for_gm(parse(text)))).split("\n")


def _sanitised(text: str) -> str:
    """Markdown can name a script without any HTML: in a link's address, or in a list of attributes."""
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


def _lower_headings(top: int, root: Element) -> None:
    """An excerpt's headings go under the one above it, and leave their anchors on their own page."""
    found = {each: int(each.tag[1]) for each in root.iter() if re.fullmatch("h[1-6]", str(each.tag))}
    shift = top - min(found.values(), default=0)
    for heading, level in found.items():
        heading.tag = f"h{min(level + shift, 6)}"
        heading.attrib.pop("id", None)

"""Makes the dice and the rules terms in a page's prose live."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markdown import Markdown, util
from markupsafe import Markup

from foefolio.engine.text import MINUS
from foefolio.render import text
from foefolio.render.view import View

_NOT_PROSE = frozenset({"a", "button", "code", "kbd", "pre", "summary", "h1", "h2", "h3", "h4", "h5", "h6"})
_WITHIN_A_LINE = frozenset({"a", "abbr", "code", "del", "em", "ins", "mark", "span", "strong", "sub", "sup"})
_WORDLESS = frozenset({"ol", "ul", "table", "thead", "tbody", "tr"})
# Brackets that are still there name nothing of ours.
_PLACEHOLDER = re.compile(
    rf"({util.STX}[^{util.ETX}]*{util.ETX}|\(\([^()]{{1,80}}\)\)|\[\[[^\[\]]{{1,300}}\]\])"
)
_ELEMENT = re.compile(r"<(\w+).*?</\1>", re.DOTALL)
_OPAQUE = re.compile(r"<(/?)(?:a|button|code|kbd|script|style|textarea)\b", re.IGNORECASE)
_BETWEEN_BLOCKS = "; "


@dataclass(frozen=True)
class _Run:
    """Some words of a paragraph."""

    words: str
    """As a reader sees them."""
    pieces: list[str] | None = None
    """The list in which to replace them, if they are prose."""
    at: int = 0


class Prose:
    def __init__(self, md: Markdown, view: View) -> None:
        self.md, self._view = md, view
        self._texts: list[tuple[Element, str, list[str]]] = []
        self._open_tags = 0

    def make_live(self, root: Element) -> None:
        for element in root.iter():
            if element.tag not in _WITHIN_A_LINE and element.tag not in _WORDLESS and _is_prose(element):
                self._decorate(element)
        for element, place, pieces in self._texts:
            setattr(element, place, "".join(pieces))

    def _decorate(self, block: Element) -> None:
        self._open_tags = 0
        runs = list(self._runs(block, is_prose=True))
        # A table's heading names the dice that the table's own button rolls. A host's prose is its own.
        dice = block.tag != "th" and not self._view.catalog.project.host
        rolls = text.rolls_by_run([run.words for run in runs], self._view, dice=dice)
        for run, inside in zip(runs, rolls, strict=True):
            if run.pieces and "<" in (markup := text.with_rolls(run.words, inside, self._view)):
                run.pieces[run.at] = self._stashed(markup, run.words)

    def _stashed(self, markup: str, written: str) -> str:
        """The words between our elements go back as text, for other extensions to work on."""
        held = _ELEMENT.sub(lambda it: self.md.htmlStash.store(self._view.scoped(it[0], "span")), str(markup))
        keeps_hyphens = self._view.catalog.project.host and MINUS not in written
        return html.unescape(held.replace(MINUS, "-") if keeps_hyphens else held)

    def _runs(self, element: Element, is_prose: bool) -> Iterator[_Run]:
        yield from self._split(element, "text", is_prose)
        for child in element:
            if child.tag in _WITHIN_A_LINE:
                yield from self._runs(child, is_prose and _is_prose(child))
            else:
                yield _Run(_BETWEEN_BLOCKS)
            yield from self._split(child, "tail", is_prose)

    def _split(self, element: Element, place: str, is_prose: bool) -> Iterator[_Run]:
        written = getattr(element, place) or ""
        if not written.strip():
            yield _Run(written)
            return
        pieces = _PLACEHOLDER.split(written)
        if is_prose := is_prose and not isinstance(written, util.AtomicString):
            self._texts.append((element, place, pieces))
        for at, piece in enumerate(pieces):
            if at % 2:
                yield _Run(self._held_by(piece))
            else:
                yield _Run(piece, pieces if is_prose and not self._open_tags else None, at)

    def _held_by(self, placeholder: str) -> str:
        """The words for which it stands: an escaped sign, an entity, or some HTML."""
        if not placeholder.startswith(util.STX):
            return placeholder
        if placeholder[1:-1].isdecimal():
            return chr(int(placeholder[1:-1]))
        index = util.HTML_PLACEHOLDER_RE.fullmatch(placeholder)
        markup = str(self.md.htmlStash.rawHtmlBlocks[int(index[1])]) if index else ""
        if markup.startswith(("<br", '<figure class="excerpt"', '<div class="embed"')):
            return _BETWEEN_BLOCKS
        for closes in _OPAQUE.findall(markup):
            self._open_tags = max(0, self._open_tags + (-1 if closes else 1))
        return Markup(markup).striptags()


def _is_prose(element: Element) -> bool:
    return element.tag not in _NOT_PROSE and "admonition-title" not in element.get("class", "")

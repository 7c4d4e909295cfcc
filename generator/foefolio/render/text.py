"""Prose to HTML. Everything is escaped, and then dice, terms and links are picked out."""

from __future__ import annotations

import html
import posixpath
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from markdown_it.token import Token
from markupsafe import Markup, escape

from foefolio.content.linking.embeds import Attachment, find_embedded
from foefolio.content.linking.links import reached
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.prose import syntax
from foefolio.content.routes import folder_title
from foefolio.content.system import System, Worded
from foefolio.engine.dice.prose import Found, dice_in
from foefolio.render.inline import InlineView
from foefolio.render.tables import with_random_tables

_HYPHEN_AS_MINUS = re.compile(r"(?<![^\s(<])-(?=\d)")
_DIGIT = re.compile(r"\d")
_TABLE_TAGS = {"table_open": '<div class="scroll" tabindex="0"><table>', "table_close": "</table></div>"}


def render(text: str, view: InlineView, *, paragraphs: bool) -> Markup:
    """Without `paragraphs`, a lone paragraph is given bare, to sit inside a line."""
    if syntax.is_simple(text):
        line = decorate(text, view)
        return Markup(f"<p>{line}</p>") if paragraphs and text else line
    tokens = list(with_random_tables(syntax.MARKDOWN.parse(text), text, view))
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for token in tokens:
        if token.type in _TABLE_TAGS:
            token.type, token.content = "html_block", _TABLE_TAGS[token.type]
        elif token.tag in levels:
            # They go under the stat block's name, and under the title of the ability or the notes.
            token.tag = view.heading(2 + levels.index(token.tag))
            token.attrs = {"class": "subhead"} if token.nesting > 0 else {}
        token.children = token.children and list(_decorated(token.children, view))
    if not paragraphs and len(tokens) == 3 and tokens[0].type == "paragraph_open" and not tokens[0].attrs:
        tokens = tokens[1:2]
    return Markup(syntax.MARKDOWN.renderer.render(tokens, syntax.MARKDOWN.options, {}).strip())


def decorate(text: str, view: InlineView) -> Markup:
    """Plain text as HTML, with its dice, links, setting terms and rules terms made live."""
    return with_rolls(text, _rolls_in(text, view), view)


def rolls_by_run(runs: list[str], view: InlineView, *, dice: bool = True) -> Iterator[list[Found | Worded]]:
    """A roll may go on past emphasis or the end of a line, so rolls are looked for in the whole.

    Its button is then the part that has all of its numbers, as in `*Attack Roll:* +4`, if there is one.
    """
    whole = "".join(runs)
    rolls = deque(_rolls_in(whole, view, dice))
    end = 0
    for run in runs:
        start, end = end, end + len(run)
        inside = []
        while rolls and rolls[0].start < end:
            roll = rolls[0]
            if roll.end > end and not _DIGIT.search(whole, roll.start, end):
                break
            rolls.popleft()
            part = whole[(first := max(roll.start, start)) : min(roll.end, end)]
            if (label := part.strip(": \n")) and not _DIGIT.search(whole, end, roll.end):
                first += part.index(label) - start
                inside.append(roll._replace(start=first, end=first + len(label)))
        yield inside


def _rolls_in(text: str, view: InlineView, dice: bool = True) -> list[Found | Worded]:
    """The game's own wordings and, where there is none, plain dice."""
    worded = view.system.wording.rolls_in(text) if view.system and view.system.wording else []
    plain = (
        found
        for found in (dice_in(text) if dice else ())
        if not any(each.start < found.end and found.start < each.end for each in worded)
    )
    return sorted([*worded, *plain], key=lambda roll: roll.start)


def _button(roll: Found | Worded, label: str, view: InlineView) -> Markup:
    if isinstance(roll, Found):
        return view.dice(roll.expression, label)
    return view.roll(roll.request, _HYPHEN_AS_MINUS.sub("−", label))


def _with_brackets(text: str, roll: Found | Worded, view: InlineView) -> tuple[int, int, Markup]:
    """A browser would break the line between a button and the brackets around it."""
    button = _button(roll, text[roll.start : roll.end], view)
    if not text.endswith("(", 0, roll.start):
        return roll.start, roll.end, button
    closing = ")" if text.startswith(")", roll.end) else ""
    return roll.start - 1, roll.end + len(closing), Markup(view.renderer.inline.bracketed(button, closing))


def with_rolls(text: str, rolls: list[Found | Worded], view: InlineView) -> Markup:
    spans = [(*match.span(), _special(match, view)) for match in _pattern(view.system).finditer(text)]
    spans += [_with_brackets(text, roll, view) for roll in rolls]
    parts: list[str] = []
    done = 0
    for start, end, markup in sorted(spans):
        if start >= done:
            parts += [_with_terms(text[done:start], view), markup]
            done = end
    return Markup("".join([*parts, _with_terms(text[done:], view)]))


def link_terms(text: str, view: InlineView) -> Markup:
    return Markup(_with_terms(text, view))


def _with_terms(text: str, view: InlineView) -> str:
    """HTML as a plain string, since joining `Markup` costs more than all the rest."""
    if not text:
        return text
    if "-" in text:
        text = _HYPHEN_AS_MINUS.sub("−", text)
    parts: list[str] = []
    start = 0
    for first, end, term in view.glossary.find(text):
        parts += [html.escape(text[start:first], quote=False), view.term_link(term, text[first:end])]
        start = end
    rest = html.escape(text[start:], quote=False)
    return "".join(parts) + rest if parts else rest


def wiki_link(inside: str, view: InlineView) -> Markup:
    link = syntax.WikiLink.parse(inside)
    if link.is_dice:
        return view.dice(link.target, link.label)
    label, found = view.renderer.links.shown(link, view.origin)
    if found is None:
        return escape(label)
    if found.term:
        return view.term_link(found.term, label)
    return Markup(view.renderer.inline.link(view.path(found.url), label))


def _attachment(inside: str, view: InlineView) -> Markup:
    """Within a line, a file can be shown, and anything else is a link."""
    with suppress(UnresolvedError):
        shown = view.origin and find_embedded(inside, view.origin, view.renderer.links)
        if isinstance(shown, Attachment) and shown.kind:
            label = shown.label or folder_title(posixpath.splitext(shown.path)[0])
            if shown.kind == "picture":
                return view.img(view.picture(shown.path, width=shown.width), label)
            return Markup(view.renderer.inline.attachment(view.file(shown.path), shown.kind, label))
    return Markup()


def _picture(token: Token, view: InlineView) -> Markup:
    """One on another host is a link, since a built site calls no other."""
    written, sized = str(token.attrs["src"]), Attachment.labelled("", token.content)
    if syntax.is_external(written):
        return Markup(view.renderer.inline.link(written, token.content or written))
    found = view.origin and reached(partial(view.renderer.links.by_address, written, view.origin))
    attributes = view.picture(found.file, width=sized.width) if found and found.file else {}
    return view.img(attributes | {"src": view.address(written)}, sized.label)


@cache
def _pattern(system: System | None) -> re.Pattern[str]:
    marks = [
        f"(?P<mark{index}>{pattern})" for index, pattern in enumerate(system.marks.values() if system else ())
    ]
    return re.compile("|".join([syntax.EXTRA, *marks]))


def _special(match: re.Match[str], view: InlineView) -> Markup:
    if match.lastgroup == "term":
        return escape(view.catalog.project.setting_term(match["term"]) or match["term"])
    if match.lastgroup == "link":
        if syntax.is_embed(match) and (shown := _attachment(match["link"], view)):
            return shown
        return syntax.exclamation(match) + wiki_link(match["link"], view)
    names = list(view.system.marks if view.system else ())
    name = names[int(str(match.lastgroup).removeprefix("mark"))]
    return view.term(name, _HYPHEN_AS_MINUS.sub("−", match[0]), style="mark")


def _decorated(tokens: list[Token], view: InlineView) -> Iterator[Token]:
    words = [
        " " if token.type == "softbreak" else token.content or "; " * (token.type == "hardbreak")
        for token in tokens
    ]
    in_link = False
    for token, own, inside in zip(tokens, words, rolls_by_run(words, view), strict=True):
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
            if in_link:
                token.attrs["href"] = view.address(str(token.attrs["href"]))
        elif token.type == "text":
            content = escape(view.plain(token.content)) if in_link else with_rolls(own, inside, view)
            token = Token("html_inline", "", 0, content=str(content))
        elif token.type == "image":
            token = Token("html_inline", "", 0, content=str(_picture(token, view)))
        yield token

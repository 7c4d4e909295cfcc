"""Gives each of a page's headings its anchor.

This is the only place that does. The text that MkDocs renders has each anchor written beside its heading, so
the page, its table of contents, search and the link check cannot differ.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, field

from foefolio.content.problems import Position
from foefolio.content.prose.parsed import Parsed
from foefolio.content.prose.rules import HIGHLIGHT, INLINE_NOTE
from foefolio.content.prose.syntax import WikiLink
from foefolio.content.routes import slug
from foefolio.engine.frozen import frozen

MARK = re.compile(r"<!--(?P<kind>heading|block) #(?P<anchor>(?:[\w^-]|[^\x00-\x7f\s])+?)-->")
"""What `marked` writes after the words of a heading or a block. To other plugins it is a comment."""
EMPTY_ANCHOR = r"""<(?P<tag>a|span) (?:id|name)=["'](?P<id>[\w.:-]{1,200})["'] ?></(?P=tag)>"""
"""A place to link to, as converters of PDF files write one for each page."""

_OWN_ID = re.compile(r"\{:? ?#(?P<id>[\w-]+)[^{}]*\}")
_HTML_ID = re.compile(r"""<\w+ (?:[^<>]* )?(?:id|name)=["']([^"']+)""")


@frozen
class Heading:
    level: int
    title: str
    anchor: str


@dataclass
class Outline:
    headings: list[Heading] = field(default_factory=list)
    """Those that divide the page. One in a quotation only has an anchor."""
    anchors: set[str] = field(default_factory=set)
    marks: dict[Position, str] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)
    """The line of each anchor."""


def read_outline(
    text: Parsed, unlisted: Container[int] = (), anchor_of: Callable[[str], str] = slug
) -> Outline:
    outline = Outline()
    repeats: Counter[str] = Counter()
    for number, line in text.lines.items():
        written = dict.fromkeys(_OWN_ID.findall(line) + _HTML_ID.findall(line), number)
        outline.anchors.update(written)
        outline.places.update(written)
        if found := text.headings.get(number):
            closing = "# \t" if found.first == found.last else " \t"
            own = _OWN_ID.search(found.words)
            title = plain(_OWN_ID.sub("", found.words.rstrip(closing)))
            anchor = base = own["id"] if own else anchor_of(title)
            while not own and (anchor in outline.anchors or not anchor):
                repeats[base] += 1
                anchor = f"{base}_{repeats[base]}"
            outline.anchors.add(anchor)
            outline.marks[Position(number, len(line.rstrip(closing)) + 1)] = f"<!--heading #{anchor}-->"
            outline.places[anchor] = number
            if not found.is_nested and (found.level == 1 or number not in unlisted):
                outline.headings.append(Heading(found.level, title, anchor))
    return outline


def marked(text: str, marks: dict[Position, str]) -> str:
    lines = text.split("\n")
    for (number, column), mark in sorted(marks.items(), reverse=True):
        line = lines[number - 1]
        lines[number - 1] = line[: column - 1] + mark + line[column - 1 :]
    return "\n".join(lines)


def plain(text: str) -> str:
    """A line's words, without links or emphasis."""
    text = re.sub(
        r"\[\[([^\[\]]+)\]\]", lambda match: (link := WikiLink.parse(match[1])).label or link.target, text
    )
    text = HIGHLIGHT.sub(r"\1", INLINE_NOTE.sub("", text))
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", re.sub(EMPTY_ANCHOR, "", text))
    return re.sub(r"[*`]|\b_+|_+\b", "", text).strip()

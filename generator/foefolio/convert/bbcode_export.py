"""An entry in BBCode, for a forum."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from markdown_it.token import Token

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.outline import OutlineLine
from foefolio.content.project import Project
from foefolio.content.prose.syntax import MARKDOWN, expanded
from foefolio.convert.control_characters import without_controls
from foefolio.convert.markdown_export import sections_of

_TAGS = {
    "strong_open": "[b]",
    "strong_close": "[/b]",
    "em_open": "[i]",
    "em_close": "[/i]",
    "mark_open": "[b]",
    "mark_close": "[/b]",
    "heading_open": "[b]",
    "heading_close": "[/b]\n",
    "list_item_open": "• ",
    "paragraph_close": "\n",
    "th_close": " | ",
    "td_close": " | ",
    "tr_close": "\n",
    "softbreak": " ",
    "hardbreak": "\n",
}
_WEB_ADDRESS = re.compile(r"https?://[^\s\[\]\"']+")


def to_bbcode(entry: Entry, catalog: Catalog) -> str:
    project, (head, *sections) = catalog.project, sections_of(entry, catalog)
    blocks = [f"[b][u]{_plain(head.title)}[/u][/b]", *_blocks(head.lines, project)]
    for section in sections:
        blocks += [f"\n[b]{_plain(section.title)}[/b]", *_blocks(section.lines, project)]
    if entry.system.notice:
        blocks.append(f"\n[i]{_plain(entry.system.notice.format(name=project.name))}[/i]")
    return "\n".join(blocks) + "\n"


def _blocks(lines: Iterable[OutlineLine], project: Project) -> Iterator[str]:
    for listed, group in groupby((line for line in lines if line.text), lambda line: line.listed):
        texts = [_line(line, project) for line in group]
        yield from ["[list]", *(f"[*]{text}" for text in texts), "[/list]"] if listed else texts


def _line(line: OutlineLine, project: Project) -> str:
    text = _plain(line.text)
    if line.prose:
        text = "".join(_prose(MARKDOWN.parse(expanded(line.text, project)))).replace(" | \n", "\n").strip()
    return f"[b]{_plain(line.label)}:[/b] {text}" if line.label else text


def _prose(tokens: Iterable[Token]) -> Iterator[str]:
    """Only a link to the web stays a link."""
    closing = ""
    for token in tokens:
        if token.children:
            yield from _prose(token.children)
        elif token.type == "link_open":
            address = str(token.attrs["href"])
            closing = "[/url]" if _WEB_ADDRESS.fullmatch(address) else ""
            yield closing and f"[url={address}]"
        else:
            yield closing if token.type == "link_close" else _TAGS.get(token.type) or _plain(token.content)


def _plain(text: str) -> str:
    """Forums share no escape, but a zero-width space keeps a bracket from being a tag."""
    return without_controls(text).replace("[", "[\u200b")

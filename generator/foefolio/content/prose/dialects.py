"""Takes what only Jekyll, Hugo or Obsidian would understand out of a page. Every line keeps its number."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, field

from foefolio.content.problems import quoted
from foefolio.content.prose.parsed import Parsed, parse, replaced
from foefolio.content.prose.rules import BOXED
from foefolio.content.reading.source import Source

CONTENTS = "<!--contents-->"
"""Stands where a page wants a list of its sections."""

_ATTRIBUTES = re.compile(r"(?P<margin>[\s>]*)\{:(?P<list>[^{}]*)\}\s*")
_AT_ITEM_START = re.compile(r"^(\s*(?:[-*+]|\d{1,9}\.) +)\{:[^{}]*\} *")
ITEM = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)]) ")
_ID = re.compile(r"(?<!\S)#([\w-]+)")
_TAKES_NO_ATTRIBUTES = re.compile(r"[\s>]*(?:$|#|[-=*_ ]+$|```|~~~|<|!\[\[)|.*\|")
# A few digits are a power, as in `10 ^2`.
_BLOCK_ID = re.compile(r"(?:^|(?<=[\s\]]))\^(?!\d{1,3}\s*$)(?P<id>[A-Za-z0-9-]{1,100})\s*$")
_LIQUID = re.compile(
    r"\{\{-? *site\.(?:base)?url *-?\}\}|\{%-? *(?:end)?raw *-?%\}"
    r"|\{%-? *link +/?(?P<file>[^{}%]{1,300}?) *-?%\}"
    r"|\{\{-? *[\"']/?(?P<path>[^\"'{}]{0,300})[\"'] *\| *"
    r"(?:(?:relative|absolute)_url|prepend: *site\.baseurl) *-?\}\}"
    r"|\{\{[<%] *(?:rel)?ref +[\"`](?P<address>[^\"`{}]{1,300})[\"`] *[>%]\}\}|(?<=\]\()@(?=/)"
    r"|(?P<title>\{\{-? *page\.title *-?\}\})"
)
_SHORTCODE = re.compile(r"\{\{[<%] *(\w[\w./-]*)|\{[{%] *(\w+)\(")
_CONTENTS_BOX_LINES = 8


@dataclass
class Standardised:
    lines: list[str]
    headings: Container[int] = ()
    blocks: dict[str, int] = field(default_factory=dict)
    """The line on which each block is given an anchor."""
    unlisted: set[int] = field(default_factory=set)
    """The lines of the headings that stay out of the table of contents."""


def without_liquid(text: str, title: str) -> str:
    def meaning(tag: re.Match[str]) -> str:
        path = tag["file"] or tag["path"]
        if tag["address"]:
            return tag["address"]
        return " ".join(title.split()) if tag["title"] else "" if path is None else f"/{path}"

    tags = _LIQUID.finditer(parse(text).masked) if any(it in text for it in ("{{", "{%", "(@/")) else ()
    return replaced(text, ((*tag.span(), meaning(tag)) for tag in tags if "\n" not in tag[0]))


def report_shortcodes(text: Parsed, source: Source) -> None:
    """Hugo's and Zola's, each name once. Their templates are not ours to run."""
    names = set()
    for tag in _SHORTCODE.finditer(text.masked) if "{{" in text.text or "{%" in text.text else ():
        if (name := tag[1] or tag[2]) not in names and not _LIQUID.match(text.masked, tag.start()):
            names.add(name)
            cause = f"The shortcode {quoted(name)} is shown as it is written, with any text that it encloses."
            mend = "Write it as Markdown, such as a picture or a `> [!note]`, or put it in backticks."
            source.warn(text.position(tag.start()), "unread-shortcode", cause, mend)


def standardised(text: Parsed) -> Standardised:
    page = Standardised(list(text.rows), {it.first for it in text.blocks if it.level and it.first == it.last})
    for number, line in text.lines.items():
        if "{:" in line or "^" in line:
            _read_line(page, number - 1)
    return page


def _read_line(page: Standardised, at: int) -> None:
    line = page.lines[at]
    if attributes := _ATTRIBUTES.fullmatch(line):
        if attributes["list"].strip() == "toc":
            _mark_contents(page.lines, at)
        elif (kind := BOXED.search(line)) and _starts_paragraph(page.lines, at):
            _make_call_out(page.lines, at, kind["kind"])
        elif not _ends_paragraph(page.lines, at):
            page.lines[at] = attributes["margin"].rstrip()
            _apply(page, at, attributes["list"])
        return
    line = _AT_ITEM_START.sub(r"\1", line)
    if block := _BLOCK_ID.search(line):
        line = line[: block.start()].rstrip()
        page.blocks.setdefault(f"^{block['id'].lower()}", at + 1)
    page.lines[at] = line


def _ends_paragraph(lines: list[str], at: int) -> bool:
    """There Python-Markdown reads a list of attributes as kramdown does."""
    is_last = not "".join(lines[at + 1 : at + 2]).strip()
    is_list = bool(re.search(r"\{:\s*[^\s:/}]", lines[at]))
    return at > 0 and is_last and is_list and not _TAKES_NO_ATTRIBUTES.match(lines[at - 1])


def _starts_paragraph(lines: list[str], at: int) -> bool:
    above, below = lines[at - 1] if at else "", "".join(lines[at + 1 : at + 2])
    is_prose = not _TAKES_NO_ATTRIBUTES.match(below)
    return lines[at].startswith("{") and "#" not in lines[at] and not above.strip() and is_prose


def _make_call_out(lines: list[str], at: int, kind: str) -> None:
    lines[at] = f"> [!{kind}]"
    while (at := at + 1) < len(lines) and lines[at].strip():
        lines[at] = lines[at] if lines[at].startswith(">") else f"> {lines[at]}"


def _apply(page: Standardised, at: int, attributes: str) -> None:
    """Of a list's attributes, only an anchor and `no_toc` mean anything in another theme."""
    anchor = _ID.search(attributes)
    if at in page.headings:
        if ".no_toc" in attributes:
            page.unlisted.add(at)
        if anchor:
            page.lines[at - 1] = f"{page.lines[at - 1].rstrip('# ')} {{#{anchor[1]}}}"
    elif anchor:
        page.blocks.setdefault(anchor[1], at + 1)


def _mark_contents(lines: list[str], at: int) -> None:
    """kramdown makes a table of contents of the list above. Every page here has one in a box already."""
    opening = [n for n in range(max(0, at - _CONTENTS_BOX_LINES), at) if lines[n].startswith("<details")]
    closing = [n for n, line in enumerate(lines[at + 1 : at + 3], at + 1) if line.strip() == "</details>"]
    if opening and closing:
        lines[opening[-1] : closing[0] + 1] = [""] * (closing[0] + 1 - opening[-1])
        return
    lines[at] = CONTENTS
    if at and ITEM.match(lines[at - 1]):
        lines[at - 1] = ""

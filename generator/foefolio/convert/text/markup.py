"""Reduces HTML, and the marks of Homebrewery and GM Binder, to rows of plain Markdown."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from foefolio.convert.text.dice_roller import without_dice_roller

# Each row keeps the number of its line, so a break is marked as either a row's or the source's alone.
_NEW_ROW, _NEW_LINE = "\ufdd0", "\ufdd1"
_BREAK = re.compile(f"([\n{_NEW_ROW}])")
_ATTRIBUTES = r"(?:\s+[\w:-]+(?:=(?:\"[^\"]{0,2000}\"|'[^']{0,2000}'|[^\s<>]+))?){0,30}\s*/?>"
_BLOCKS = "p|div|hr|ul|ol|dl|dt|section|article|main|header|footer|blockquote|center|figure|details|summary"
_SPANS = "span|a|u|small|big|sup|sub|font|dd|abbr|button|img|html|body|!doctype|t(?:able|head|body|r|d|h)"
_TAG = re.compile(
    rf"<(/?)(?:(?P<bold>b|strong)|(?P<italic>i|em)|h(?P<level>[1-6])|(?P<item>li)|(?P<row>br)"
    rf"|(?P<block>{_BLOCKS})|{_SPANS}){_ATTRIBUTES}",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(<(?:b|strong|i|em)>)([ \t]+)|([ \t]{1,9})((?:</(?:b|strong|i|em)>){1,3})")
_TABLE = re.compile(r"<table\b(?:(?!<table\b).)*?</table>", re.IGNORECASE | re.DOTALL)
_CELL = re.compile(rf"<t[dh]{_ATTRIBUTES}", re.IGNORECASE)
_LAYOUT = r"(?:footnote|page-?(?:number|letter)|watermark|artist|toc|banner|logo)\b"
_UNSHOWN = re.compile(
    r"<(style|head|svg|nav)\b(?:(?!<\1\b).)*?</\1>|^```(?:metadata|css)\n(?:(?!```).)*```|<!--(?:(?!<!--).)*?-->"
    rf"|<div class=['\"]{_LAYOUT}[^<]*</div>|\{{\{{{_LAYOUT}[^{{}}]*\}}\}}"
    r"|\\(?:page|column)(?:break)?(?:num)?\b(?: ?\{[^{}\n]*\})?",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_CALL_OUT = re.compile(r"(?<=> )\[!statblock\][-+]? ")
# The Homebrewery draws two hyphens as a dash, in a range or as a minus.
_TYPED_DASH = re.compile(r"(?<!-)--(?=\d)|(?<=\d )--(?= \d)")
_STYLES = r"(?:[\w#,:=%.()-]|\"[^\"\n]*\")"
_BOX_EDGE = re.compile(rf"\s*(?:\{{\{{({_STYLES}*)|\}}\}}|:+)\s*")
_SPAN = re.compile(rf"\{{\{{{_STYLES}+(?: ([^{{}}]*))?\}}\}}|(?:^|(?<=[)*}}])) ?\{{{_STYLES}+\}}")
_DEFINES = re.compile(r"(?<=[*_])( *)::|(?<=\w)( *)::(?= )")
_MARK = re.compile(r"(?!& |['\"])[!-/:-@\[-`{-~]")
_ENTITY = re.compile(r"&amp; |&(?:\w{2,10}|#\d{1,6}|#x[\da-fA-F]{1,5});")


class Row(NamedTuple):
    line: int
    text: str
    is_framed: bool
    """Whether it is in a block quote, or in the frame that Homebrewery draws around a stat block."""


def rows_of(text: str) -> Iterator[Row]:
    text = _UNSHOWN.sub(lambda found: "\n" * found[0].count("\n"), re.sub("[\ufdd0\ufdd1]", "", text))
    text = _TABLE.sub(_table, _EMPHASIS.sub(r"\2\1\4\3", text))
    text = _CALL_OUT.sub("## ", without_dice_roller(_TAG.sub(_tag, text)))
    text = _TYPED_DASH.sub("\u2013", text)
    is_brew = bool(re.search(r"^\s*\}\}\s*$", text, re.MULTILINE)) if "}}" in text else False
    line, is_quoted, boxes, parts = 1, False, list[bool](), _BREAK.split(text)
    for above, written, end in zip(["\n", *parts[1::2]], parts[::2], [*parts[1::2], ""], strict=True):
        row = written.replace(_NEW_LINE, "")
        is_quoted = is_quoted if above == _NEW_ROW else row.lstrip().startswith(">")
        if edge := _BOX_EDGE.fullmatch(row):
            opened = [] if edge[1] is None else [bool(re.search("monster|frame|stat", edge[1]))]
            boxes, row = boxes[:-1] if "}" in row else boxes + opened, ""
        elif is_brew:
            row = _SPAN.sub(lambda span: span[1] or "", row)
        # A tag that ends a line is no gap.
        if row.strip() or not (above == _NEW_ROW and end == "\n"):
            row = _DEFINES.sub(lambda mark: f"{mark[1]}  " if mark[2] is None else f":{mark[2]} ", row)
            yield Row(line, row, is_quoted or any(boxes))
        line += written.count(_NEW_LINE) + (end == "\n")


def without_entities(text: str) -> str:
    """One that stands for a mark of Markdown's or HTML's stays, so that it is still text."""
    return _ENTITY.sub(lambda found: found[0] if _MARK.match(new := html.unescape(found[0])) else new, text)


def _table(table: re.Match[str]) -> str:
    rows = []
    for written in re.split(r"(?i)(?=<tr\b)", table[0]):
        cells = (" ".join(cell.split()).replace("|", "\\|") for cell in _CELL.split(written)[1:])
        row = "".join(f"| {_TAG.sub(_tag, cell).replace(_NEW_ROW, ' ').strip()} " for cell in cells)
        rows.append((row and f"{row}|") + _NEW_LINE * written.count("\n"))
    return _NEW_ROW + _NEW_ROW.join(rows) + _NEW_ROW


def _tag(tag: re.Match[str]) -> str:
    text, is_end, lines = tag.string, bool(tag[1]), _NEW_LINE * tag[0].count("\n")
    if tag["bold"] or tag["italic"]:
        return ("**" if tag["bold"] else "*") + lines
    if tag["row"]:
        # In a Markdown table, it parts a cell's value from its label.
        before = text[max(0, tag.start() - 1000) : tag.start()].rpartition("\n")[2]
        return "<br>" if before.lstrip("> ").startswith("|") else _NEW_ROW + lines
    if tag["item"]:
        return lines if is_end else f"{_NEW_ROW}{lines}- "
    if tag["level"] and not is_end:
        return f"{_NEW_ROW}{lines}{'#' * int(tag['level'])} "
    return (_NEW_ROW * 2 if tag["block"] or tag["level"] else "") + lines

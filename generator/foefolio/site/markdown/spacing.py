"""Respaces a page's lists, tables and quotes, so that Python-Markdown reads them as GitHub and Obsidian do.

It wants a blank line before a list or a table, four spaces for each level of a list, and no others before a
heading. It also searches the rest of a block again at each heading or rule, so those get a blank line too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from foefolio.content.prose.parsed import Parsed
from foefolio.content.prose.rules import CALL_OUT, classes_of, title_of

_LEVEL = 4
_DEEPEST_QUOTE = 9
_ITEM = re.compile(r"(?P<mark>[-*+]|\d{1,9}[.)]) +(?=\S)")
_QUOTE = re.compile("( *)>")
_RULE = re.compile(r"([-*])(?: *\1){2,} *")
_FIRST_MARKS = ("-", "*", "+", "1.", "1)")
_OPENERS = {"": "!!!", "-": "???", "+": "???+"}


def respaced(lines: list[str], depth: int = 0) -> Iterator[str]:
    spaced = Parsed("\n".join(_lists_and_tables(lines)))
    number = 1
    for margin, group in groupby(spaced.rows, key=lambda line: (it := _QUOTE.match(line)) and it[1]):
        run = list(group)
        if margin is not None and depth < _DEEPEST_QUOTE and (not margin or number in spaced.lines):
            quoted = [line[len(margin) + 1 :].removeprefix(" ") for line in run]
            yield from (margin + line for line in _quote(quoted, depth + 1))
        else:
            yield from run
        number += len(run)


def _quote(lines: list[str], depth: int) -> Iterator[str]:
    """One that opens with `[!note] Title` becomes a call-out."""
    if call_out := CALL_OUT.fullmatch(lines[0].lstrip()):
        # Python-Markdown adds that class itself to one that does not fold.
        classes = classes_of(call_out) if call_out["fold"] else classes_of(call_out).partition(" ")[2]
        yield from ("", f'{_OPENERS[call_out["fold"]]} {classes} "{title_of(call_out)}"')
        yield from (" " * _LEVEL + line for line in respaced(lines[1:], depth))
    else:
        yield from (f"> {line}" for line in respaced(lines, depth))


def _lists_and_tables(lines: list[str]) -> Iterator[str]:
    parsed = Parsed("\n".join(lines))
    open_items: list[tuple[int, int]] = []
    """The indent of each item that a line may belong to: as written, and as it has become."""
    after_gap, quote = False, ""
    for index, line in enumerate(lines):
        text = line.lstrip(" ")
        indent, follows = len(line) - len(text), index > 0 and bool(lines[index - 1].strip())
        item = None if _RULE.fullmatch(text) else _ITEM.match(text)
        in_paragraph = follows and not open_items
        if item and in_paragraph and item["mark"] not in _FIRST_MARKS:
            # A sentence may wrap just before `12. `.
            item = None
        # A page is parsed only if one of its lines may need respacing.
        is_heading = text[:1] == "#" and (indent or follows) and index + 1 in parsed.headings
        below = lines[index + 1].lstrip("|: ") if "|" in line and index + 1 < len(lines) else ""
        is_table = follows and below[:1] == "-" and text[0] != ">" and index + 1 in parsed.tables
        is_indented_heading = is_heading and indent and (open_items or indent < _LEVEL)
        divides = (is_heading and not indent) or (line.startswith("*") and _RULE.fullmatch(line))
        is_quote = bool(open_items) and indent > 1 and text[:1] == ">"
        continues = follows and not (item or divides or is_indented_heading or is_table or is_quote)
        # A line that goes on with a quotation's paragraph need not repeat its sign.
        quote = quote if continues and text[:1].isalnum() else "> " * (line[:1] == ">")
        if quote and line[:1] != ">":
            yield quote + line
            continue
        if continues or not text or (indent >= _LEVEL and index + 1 not in parsed.lines):
            yield line
            continue
        starts = not (item and open_items)
        while open_items and indent < open_items[-1][0] + 2:
            open_items.pop()
        placed = 0 if is_indented_heading and indent < _LEVEL else indent
        if open_items:
            written, became = open_items[-1]
            placed = became + max(_LEVEL, 0 if item or is_quote else indent - written)
        # Once a blank line has parted an item, what follows it would be taken as more of that part.
        if follows and (starts or after_gap) and not (is_quote and _QUOTE.match(lines[index - 1])):
            yield ""
        after_gap = bool(open_items) and not item
        if item:
            open_items.append((indent, placed))
            text = item["mark"].replace(")", ".") + text[item.end("mark") :]
        yield " " * placed + text

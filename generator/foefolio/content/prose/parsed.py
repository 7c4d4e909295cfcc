"""The one reading of a Markdown text: where its code, headings, tables, call-outs and links are."""

from __future__ import annotations

import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from foefolio.content.problems import Position
from foefolio.content.prose import rules, syntax
from foefolio.engine.frozen import frozen

_BLOCKS = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
rules.add_rules(_BLOCKS, for_pages=True)

_EMBED = re.compile(
    r"(?P<indent>[\s>]*)(?P<item>(?:[-*+]|\d{1,9}[.)]) +)?!\[\[(?P<link>[^\[\]\n]{1,300})\]\]\s*"
)
# Python-Markdown, like Obsidian, lets an address have spaces.
_BRACKET = re.compile(
    r"\\.|\n[ >]*\n|!?\[|\](?:\[(?P<name>[^\[\]]{0,300})\](?![(\]])|\(\s{0,9}"
    r"(?:<(?P<enclosed>[^<>\n]{0,2000})>|(?P<bare>(?:[^()\"\n]|\([^()\n]{0,200}\)){0,2000}?))"
    r"(?:\s{1,9}[\"'][^\"]{0,500}[\"'])?\s{0,9}\)(?:\{:[^{}\n]*\})?)?"
)
_DEFINITION = re.compile(
    r"^[ >]*(?P<label>\[[^\[\]^\n][^\[\]\n]*\]):[ \t]+<?(?P<address>(?<=<)[^<>\n]+|[^\s<>]+).*", re.M
)
_IN_HTML = re.compile(
    r"""<(?P<tag>\w+)\s[^<>]*?(?:src|href)=["'](?P<address>[^"']+)[^<>]*>"""
    r"(?=(?P<words>.{0,1000}?)(?P<closing></(?P=tag)>)|)",
    re.S,
)
_CALL_OUT = re.compile(
    r"(?:> *)?\[! ?(?P<quoted>[\w -]{1,30})[]|]|^[ \t>*-]*(?:!!!|\?\?\?\+?) ?(?P<indented>[\w -]+)", re.M
)

Span = tuple[int, int]
"""The offsets of a start and an end."""


@frozen
class Fence:
    """A fenced block from line `first` to line `last`, fences included."""

    first: int
    last: int
    indent: str
    info: str
    body: str


class Item(NamedTuple):
    line: int
    number: str
    """As it is written. An item with a bullet has none."""
    words: str
    """Its first paragraph."""


@frozen
class Block:
    """A paragraph, a heading, a table or a list, from line `first` to line `last`."""

    first: int
    last: int
    words: str = ""
    level: int = 0
    """A heading's."""
    rows: tuple[tuple[str, ...], ...] = ()
    """A table's header and then each row, all of one length."""
    is_nested: bool = False
    """Whether it is in a quotation or starts an item of a list."""
    items: tuple[Item, ...] = ()
    """A list's. What is in them comes after it, as further blocks."""


class Link(NamedTuple):
    kind: Literal["link", "picture", "definition", "reference", "html"]
    address: str
    at: int
    """The offset of its address."""
    markup: tuple[Span, ...]
    """All of it but its words."""


class Parsed:
    """Lines count from 1. Each part is worked out when it is first asked for."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.rows = text.split("\n")

    @cached_property
    def _tokens(self) -> list[Token]:
        """Those that stand for some lines, and the words in them."""
        return [token for token in _BLOCKS.parse(self.text.replace("\r", " ")) if token.nesting >= 0]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(row) + 1 for row in self.rows)]

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset)
        return Position(line, offset - self._starts[line - 1] + 1)

    def span(self, first: int, last: int) -> Span:
        return self._starts[first - 1], self._starts[last] - 1

    def _of_type(self, *types: str) -> Iterator[tuple[Token, int, int]]:
        return ((it, it.map[0] + 1, it.map[1]) for it in self._tokens if it.type in types and it.map)

    @cached_property
    def fences(self) -> list[Fence]:
        found = []
        for token, first, last in self._of_type("fence") if "```" in self.text or "~~~" in self.text else ():
            indent = re.sub(r"[^\s>]", " ", self.rows[first - 1].partition(token.markup)[0])
            body = textwrap.indent(token.content, " " * len(indent))
            found.append(Fence(first, last, indent, token.info, body))
        return found

    @cached_property
    def lines(self) -> dict[int, str]:
        """Those that hold prose, by their numbers."""
        lines = {number: row for number, row in enumerate(self.rows, 1) if row.strip()}
        for _, first, last in self._of_type("fence", "code_block"):
            for number in range(first, last + 1):
                lines.pop(number, None)
        return lines

    @cached_property
    def masked(self) -> str:
        """The text with blanks for its code. Indented code stays, since a tab is often meant as none."""
        rows = list(self.rows)
        for fence in self.fences:
            rows[fence.first - 1 : fence.last] = (
                " " * len(row) for row in rows[fence.first - 1 : fence.last]
            )
        return syntax.mask_code("\n".join(rows))

    @cached_property
    def blocks(self) -> list[Block]:
        tokens, blocks = self._tokens, []
        quoted_until = item = 0
        for at, token in enumerate(tokens):
            first, last = (token.map[0] + 1, token.map[1]) if token.map else (0, 0)
            if token.type == "blockquote_open" and token.markup:
                quoted_until = max(last, quoted_until)
            elif token.type in ("ordered_list_open", "bullet_list_open"):
                blocks.append(Block(first, last, items=tuple(self._items(at))))
            elif token.type == "list_item_open":
                item = first
            elif token.type == "table":
                width = len(token.meta["rows"][0])
                rows = tuple((*row, *[""] * width)[:width] for row in token.meta["rows"])
                blocks.append(Block(first, last, rows=rows))
            elif token.type in ("paragraph_open", "heading_open"):
                words = tokens[at + 1].content
                # As in Python-Markdown, only a paragraph of one line can be underlined.
                is_heading = token.tag != "p" and words and "\n" not in words and not _EMBED.fullmatch(words)
                level, is_nested = (
                    int(token.tag[1]) if is_heading else 0,
                    last <= quoted_until or first == item,
                )
                blocks.append(Block(first, last, words, level, is_nested=is_nested))
        return blocks

    def _items(self, opening: int) -> Iterator[Item]:
        tokens, level = self._tokens, self._tokens[opening].level
        for at in range(opening + 1, len(tokens)):
            if (token := tokens[at]).level <= level:
                return
            if token.level == level + 1 and token.map:
                words = (it.content for it in tokens[at + 2 : at + 3] if it.type == "inline")
                yield Item(token.map[0] + 1, token.info, "".join(words))

    @cached_property
    def headings(self) -> dict[int, Block]:
        return {block.first: block for block in self.blocks if block.level}

    @cached_property
    def tables(self) -> dict[int, Block]:
        return {block.first: block for block in self.blocks if block.rows}

    @cached_property
    def embeds(self) -> dict[int, re.Match[str]]:
        """The lines that hold only an embed, perhaps in a quotation or as an item of a list."""
        lines = self.lines.items() if "![[" in self.text else ()
        return {number: embed for number, line in lines if (embed := _EMBED.fullmatch(line))}

    def call_outs(self) -> Iterator[tuple[str, Span]]:
        """The kind and extent of each. One whose mark is out of place takes the rest of what holds it."""
        marks = list(_CALL_OUT.finditer(self.masked))
        ends: dict[int, int] = {}
        for types in (("paragraph_open", "table", "heading_open", "code_block"), ("blockquote_open",)):
            for _, first, last in self._of_type(*types) if marks else ():
                ends.update(dict.fromkeys(range(first, last + 1), last))
        for mark in marks:
            first = self.position(mark.start()).line
            last = ends.get(first, len(self.rows))
            # Its text may have lost its indent.
            while mark["indented"] and last < len(self.rows) and self.rows[last - 1] and self.rows[last]:
                last += 1
            written = self.text[mark.start() : self.span(first, last)[1]].rstrip()
            yield mark["quoted"] or mark["indented"], (mark.start(), mark.start() + len(written))
        for fence in self.fences:
            # Obsidian's Admonition plugin.
            if fence.info.startswith("ad-"):
                yield fence.info.removeprefix("ad-"), self.span(fence.first, fence.last)

    @cached_property
    def definitions(self) -> dict[str, Span]:
        """Where each footnote and named address is given, by its label in brackets."""
        if "]:" not in self.text:
            return {}
        notes = (each for each in self._of_type("indented_open") if each[0].markup.startswith("[^"))
        return {each["label"].casefold(): each.span() for each in _DEFINITION.finditer(self.masked)} | {
            note.markup.rstrip(": ").casefold(): self.span(first, last) for note, first, last in notes
        }

    @cached_property
    def links(self) -> list[Link]:
        """All but `[[names]]`, which `syntax.extras_in` finds in `masked`."""
        text, links, named = self.masked, [], {}
        for each in _DEFINITION.finditer(text) if "]:" in text else ():
            links.append(Link("definition", each["address"], each.start("address"), (each.span(),)))
            named[each["label"].casefold()] = each["address"]
        opened: list[re.Match[str]] = []
        for each in _BRACKET.finditer(text) if named or "](" in text else ():
            if each[0][0] in "![":
                opened.append(each)
            elif each[0][0] == "\n":
                opened.clear()
            elif each[0][0] == "]" and opened:
                start = opened.pop()
                is_picture = start[0] == "!["
                markup = ((start.start(), each.end()),) if is_picture else (start.span(), each.span())
                if (group := each.lastgroup) in ("enclosed", "bare"):
                    links.append(
                        Link("picture" if is_picture else "link", each[group], each.start(group), markup)
                    )
                elif address := named.get(f"[{each['name'] or text[start.end() : each.start()]}]".casefold()):
                    links.append(Link("reference", address, start.start(), markup))
        for each in _IN_HTML.finditer(text) if "<" in text else ():
            markup = (each.span(), each.span("closing")) if each["closing"] else (each.span(),)
            links.append(Link("html", each["address"], each.start("address"), markup))
        return links

    def without(self, spans: Iterable[Span]) -> str:
        return replaced(self.text, ((*span, "") for span in self.with_orphans(list(spans))))

    def with_orphans(self, spans: list[Span]) -> list[Span]:
        """The spans, and the definitions that nothing else names. A footnote is shown even then."""
        spans, taken = list(spans), spans
        # A footnote may name another.
        while taken and self.definitions:
            gone = "".join(self.text[start:end] for start, end in taken).casefold()
            rest = replaced(self.masked, ((*span, "") for span in spans)).casefold()
            taken = [at for label, at in self.definitions.items() if label in gone and rest.count(label) == 1]
            taken = [at for at in taken if at not in spans]
            spans += taken
        return spans


@lru_cache(maxsize=4)
def parse(text: str) -> Parsed:
    """One step after another asks about a page, which most of them leave as it is."""
    return Parsed(text)


def replaced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """Of changes that overlap, the first is made, and all that the others cover is left out."""
    kept, done = [], 0
    for start, end, words in sorted(changes, key=lambda change: (change[0], -change[1])):
        kept += [text[done:start], words] if start >= done else []
        done = max(done, end)
    return "".join([*kept, text[done:]])

"""Turns the HTML of Foundry's editor into paragraphs of Markdown."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import groupby

from foefolio.systems.draw_steel.formats.abilities import TIER_LABELS
from foefolio.systems.draw_steel.formats.foundry.vocabulary import JOINER, TIER_KEYS

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BOLD = ("strong", "b", "dt", *_HEADINGS)
_ITALIC = ("em", "i")
_UNSHOWN = ("script", "style")
_ROWS = ("li", "tr", "dt")
_CELLS = ("td", "th")
_BLOCKS = ("p", "div", "br", "hr", "section", "blockquote", "pre", "ul", "ol", "dl", "table", *_HEADINGS)
_ROW = "| "
_BAR = re.compile(r"(?<!\\)\|")
_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s()<>]+", re.IGNORECASE)
_MARKS = re.compile(r"[\\`]|(?<![\d ])\*|\*(?![\d ])|\b_|_\b|(?<=\[)\[|(?<=[\](])\(|&(?=#?\w+;)")
_STARTS_A_BLOCK = re.compile(r"^(\d{0,9})((?<=\d)[.)] |(?<!\d)(?:[-+*] |#+ |>|~~~))")


@dataclass(frozen=True)
class Paragraph:
    text: str
    bullet: str = ""
    """What starts its line, if it is an item of a list or a row of a table."""
    is_secret: bool = False


def paragraphs_of(markup: str) -> list[Paragraph]:
    parser = _Parser()
    # The parser gives up on a `<![` that it does not know.
    parser.feed(markup.replace("<![", "&lt;!["))
    parser.close()
    parser.end_paragraph()
    return parser.paragraphs


def joined(paragraphs: list[Paragraph]) -> str:
    blocks = []
    for (is_item, is_row), same in groupby(paragraphs, lambda each: (bool(each.bullet), each.bullet == _ROW)):
        lines = [each.bullet + each.text for each in same]
        blocks.append(("\n" if is_item else "\n\n").join(_table(lines) if is_row else lines))
    return "\n\n".join(blocks)


def _table(rows: list[str]) -> list[str]:
    """Markdown drops the cells that its first row has no heading for."""
    widths = [len(_BAR.findall(row)) for row in rows]
    heading = rows[0] + " |" * (max(widths) - widths[0] + 1)
    return [heading, "|---" * max(widths) + "|", *(f"{row} |" for row in rows[1:])]


@dataclass(frozen=True)
class _Style:
    marks: str = ""
    address: str = ""
    is_text: bool = True


_BETWEEN_CELLS = _Style(is_text=False)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self._runs: list[tuple[_Style, str]] = []
        self._open: Counter[str] = Counter()
        self._lists: list[int | None] = []
        """For each open list, the last number given, if it has numbers."""
        self._secrets: list[bool] = []
        self._bullet = self._address = ""
        self._cells = 0
        self._is_glyph = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = given.get("class", "").split()
        if tag in _ROWS or tag in ("ul", "ol"):
            self.end_paragraph()
        elif tag == "dd" and self._bullet:
            self._runs.append((_Style(), ": "))
        elif tag in _CELLS and self._bullet == _ROW:
            self._runs += [(_BETWEEN_CELLS, " | ")] if self._cells else []
            self._cells += 1
        elif tag in _BLOCKS:
            self._break()
        self._open[tag] += 1
        if tag in _ROWS:
            self._bullet = self._next_bullet(tag)
        if tag == "dt" and (tier := next((key for key in TIER_KEYS if key in classes), None)):
            # What it holds is a character of the game's own font.
            self._runs.append((_Style(), TIER_LABELS[TIER_KEYS.index(tier)]))
            self._is_glyph = True
        elif tag in ("ul", "ol"):
            self._lists.append(0 if tag == "ol" else None)
        elif tag == "section":
            self._secrets.append("secret" in classes)
        elif tag == "a" and _WEB_ADDRESS.fullmatch(given.get("href", "")):
            self._address = given["href"]

    def handle_endtag(self, tag: str) -> None:
        if tag in ("li", "tr", "dd", "ul", "ol", "dl", "table", "section"):
            self.end_paragraph()
        elif tag in _BLOCKS:
            self._break()
        self._open[tag] = max(self._open[tag] - 1, 0)
        if tag in ("ul", "ol"):
            del self._lists[-1:]
        elif tag == "section":
            del self._secrets[-1:]
        elif tag == "a":
            self._address = ""
        elif tag == "dt":
            self._is_glyph = False

    def handle_data(self, data: str) -> None:
        if not (self._is_glyph or self._is_in(_UNSHOWN)):
            marks = "`" if self._open["code"] else "**" * self._is_in(_BOLD) + "*" * self._is_in(_ITALIC)
            self._runs.append((_Style(marks, self._address), data.replace(JOINER, "")))

    def end_paragraph(self) -> None:
        runs = groupby(self._runs, key=lambda run: run[0])
        text = "".join(self._marked("".join(text for _, text in same), style) for style, same in runs)
        if text := " ".join(text.split()):
            text = _STARTS_A_BLOCK.sub(r"\1\\\2", text)
            self.paragraphs.append(Paragraph(text, self._bullet, any(self._secrets)))
        self._runs, self._bullet, self._cells = [], "", 0

    def _marked(self, text: str, style: _Style) -> str:
        """Markdown wants the spaces outside its marks."""
        if not (style.is_text and (words := text.strip())):
            return text
        shown = words.replace("`", "'") if style.marks == "`" else _MARKS.sub(r"\\\g<0>", words)
        shown = style.marks + (shown.replace("|", "\\|") if self._bullet == _ROW else shown) + style.marks
        return text.replace(words, f"[{shown}]({style.address})" if style.address else shown, 1)

    def _break(self) -> None:
        """A row stays on one line, whatever paragraphs it holds."""
        if self._bullet:
            self._runs.append((_Style(), " "))
        else:
            self.end_paragraph()

    def _next_bullet(self, tag: str) -> str:
        if tag != "li" or not self._lists:
            return _ROW if tag == "tr" else "- "
        indent = "    " * (len(self._lists) - 1)
        if (last := self._lists[-1]) is None:
            return f"{indent}- "
        self._lists[-1] = last + 1
        return f"{indent}{last + 1}. "

    def _is_in(self, tags: tuple[str, ...]) -> bool:
        return any(self._open[tag] for tag in tags)

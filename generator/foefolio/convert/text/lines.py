"""Markdown or pasted text as lines, without its marks or the traces of a PDF, and joined where it wrapped."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

from foefolio.content.problems import Position
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.control_characters import without_controls
from foefolio.convert.text.hyphens import is_typesetters, without_gaps
from foefolio.convert.text.markup import rows_of, without_entities
from foefolio.convert.text.plain import MAX_MATCHED_CHARACTERS, plain

BULLET = re.compile(r"[-*\u2022\u25aa\u25b6\u25cf\u25e6\uf0b7\u2013]\s+")
MARKER = re.compile(rf"\s*(?:{BULLET.pattern}|(?:\+|\d{{1,3}}[.)])\s+)(?=\S)")
"""The bullet or number that opens an item of a list."""

# Some PDFs give a hyphen twice.
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]|\u00ad(?!$)|(?<=[-\u00ad])[\u2010\u2011]")
# Ligatures and no-break spaces.
_TYPESET = re.compile("[\ufb00-\ufb06\u00a0\u2002-\u200a\u202f]")
# Some PDFs give a tab for each space.
_TABS = re.compile(r"(?<=[^\s>]) ?\t[ \t]{0,9}")
_QUOTES = re.compile(r"(?:[ \t]*>)*(?:\s*\[![\w-]+\][-+]?)?")
_HEADING = re.compile(r"\s*(?:(#{1,9})(?:\s+|(?=[A-Z]))|-{3,} *(?=[^\W\d_]))")
_BOXED = re.compile(r"\s*(={2,6}|--) ?([^\W\d_][^=.]{0,60}?) ?\1")
_DECORATION = re.compile(
    r"(?:[-_*=]\s*){3,}|(?:```|~~~|-{3,} ?(?i:page) \d).*|\{:.*\}|\^[\w-]+"
    # Our own pages and cards have these.
    r"|Add to fight|How its numbers are worked out|Continued on card \d+ ›|[\d.]{1,4}%"
)
_TABLE_RULE = re.compile(r"\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?")
_CELL_END = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,300}\]\])")
_LINE_END = re.compile(r"(?:\\|\{[:#][^{}]{0,99}\}| #{1,6}| -{3,})$")
_NARROWEST_COLUMN = 20
_ENDS = (".", "!", "?", ".)", '."', ".”")
_UNFINISHED = re.compile(
    r"(?:,|\s(?:plus|but|an?|the|of|to|in|on|at|by|for|from|with|and|or|its|their|is|has|gains?|costs?|spends?))$"
)


@dataclass(slots=True)
class TextLine(Scalar):
    """Its text is what follows any quote marks, and the marks of a heading or a list."""

    opening: str = ""
    """Those of a heading or a list, as they were written."""
    level: int = 0
    """A heading's, from 1."""
    marker: str = ""
    """Its indentation with a hyphen or its number, or `|` for a table's row."""
    cells: tuple[str, ...] = ()
    rule: str = ""
    """What stands under the first row of a table."""
    is_after_gap: bool = True
    is_quoted: bool = False
    """Whether it is in a block quote or a stat block's frame."""
    opens_quote: bool = False
    last_line: int = 0
    """In the source, if lines were joined to it."""
    is_full: bool = False
    """Whether the text is wrapped, and the next line's first word would not have fitted on this one."""
    parts: tuple[TextLine, ...] = ()
    """The lines that were joined to make it."""

    @property
    def written(self) -> str:
        return self.opening.lstrip() + self.text

    @property
    def words(self) -> str:
        """Its text with nothing in bold, and single spaces."""
        return " ".join(re.sub(r"^#+|\*\*|__", "", self.text).split())

    @property
    def is_unfinished(self) -> bool:
        return bool(_UNFINISHED.search(self.text[-10:]))

    @property
    def ends_sentence(self) -> bool:
        return self.text.endswith(_ENDS)

    @property
    def has_capitals(self) -> bool:
        """As a heading has."""
        return self.text[:1].isupper() and all(len(w) < 5 or w[0].isupper() for w in self.text.split())

    def after(self, offset: int) -> TextLine:
        rest = self.text[offset:].lstrip()
        column = self.position.column + len(self.text) - len(rest)
        return replace(self, position=Position(self.position.line, column), text=rest, parts=())

    def as_written(self) -> TextLine:
        """With its opening as a part of its text, and single spaces."""
        position = Position(self.position.line, self.position.column - len(self.opening.lstrip()))
        return replace(self, position=position, text=" ".join(self.written.split()), opening="")


Joint = Callable[[TextLine, TextLine], str]
"""Takes two lines, and gives what joins them if they are one."""


def joined(unjoined: Iterable[TextLine], joint: Joint) -> list[TextLine]:
    """A word that a hyphen breaks is mended. Other lines are joined if `joint` says so."""
    lines: list[TextLine] = []
    source = list(unjoined)
    words = cache(lambda: Counter(word for line in source for word in re.findall(r"\w+", line.text.lower())))
    for written, text in zip(source, without_gaps([line.text for line in source], words), strict=True):
        line = written if text == written.text else replace(written, text=text, plain=False)
        if not lines or len((above := lines[-1]).text) > MAX_MATCHED_CHARACTERS:
            lines.append(line)
            continue
        *parts, last = above.parts or (above,)
        if mended := _mended(above, line, words):
            parts.append(_with(last, line, _mended(last, line, words)))
            lines[-1] = _with(above, line, mended, tuple(parts))
        elif between := joint(above, line):
            text = above.text + between + (line.text if line.level else line.written)
            lines[-1] = _with(above, line, text, (*parts, last, line))
        else:
            lines.append(line)
    return lines


def _with(above: TextLine, line: TextLine, text: str, parts: tuple[TextLine, ...] = ()) -> TextLine:
    return replace(
        above, text=text, plain=False, is_full=line.is_full, last_line=line.position.line, parts=parts
    )


def rewritten(text: str, changes: Mapping[str, str]) -> str:
    """As `re.sub` does with each, but later lines keep their numbers. Lines within a group become a list."""

    def padded(new: str, found: re.Match[str]) -> str:
        words = re.sub(r"\\(\d)", lambda group: _listed(found[int(group[1])] or ""), new.replace("\\n", "\n"))
        return words + "\n" * (found[0].count("\n") - words.count("\n"))

    for old, new in changes.items():
        text = re.sub(old, partial(padded, new), text.replace("\u00a0", " "), flags=re.MULTILINE)
    return text


def _listed(text: str) -> str:
    return text.replace("-\n", "-").replace("\n", ", " if text.endswith("\n") else " ")


def tables_and_lines(lines: Iterable[TextLine]) -> list[list[TextLine]]:
    """The rows of each table together, and every other line alone."""
    runs: list[list[TextLine]] = []
    for line in lines:
        if line.is_after_gap or not (runs and runs[-1][-1].cells and line.cells):
            runs.append([])
        runs[-1].append(line)
    return runs


def is_title(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_][^:|.!?]{0,59}(?<![,;])", plain(text[:200]))) and len(text.split()) < 8


@lru_cache(maxsize=1)
def unjoined(text: str) -> Sequence[TextLine]:
    """Shared by the games that try one file in turn."""
    source = list(rows_of(text))
    rows = [_typed(row.text) for row in source]
    pairs = list(zip(rows, [*(row.strip() for row in rows[1:]), ""], strict=False))
    # Letters differ in width, so a full line may have somewhat fewer than the longest.
    width = 0.9 * max((len(row) for row, below in pairs if re.match(r"(?!d\d)[a-z]", below)), default=0)
    width *= width > _NARROWEST_COLUMN
    lines: list[TextLine] = []
    last, is_in_quote = None, False
    for (number, _, is_quoted), (row, below) in zip(source, pairs, strict=True):
        start = quotes.end() if (quotes := _QUOTES.match(row)) else 0
        words = row[start:].strip()
        is_in_quote = is_in_quote and is_quoted
        # A first row of single dashes is one of empty cells.
        if _TABLE_RULE.fullmatch(words) and (last or re.search("--|:", words)):
            if last and "|" in last.text:
                last.rule, last.marker, last.cells = words, "|", _cells(last.text)
        elif not words or _DECORATION.fullmatch(words):
            is_underlined = last and not last.marker and re.fullmatch("={3,}|-{3,}", words)
            if last and is_underlined and is_title(last.text) and (last.is_after_gap or last.has_capitals):
                last.level = 1 if words[0] == "=" else 2
            last = None
        elif (line := _line(row, start, number, bool(last and last.cells))).text:
            line.is_after_gap, line.is_full = not last, 0 < width <= len(f"{row} {below.partition(' ')[0]}")
            line.is_quoted, line.opens_quote = is_quoted, is_quoted and not is_in_quote
            lines.append(line)
            last, is_in_quote = line, is_quoted
    return lines


def _typed(row: str) -> str:
    """Without what only a typesetter or a web page would put in it."""
    row = _TABS.sub(" ", _TYPESET.sub(lambda match: unicodedata.normalize("NFKC", match[0]), row))
    return _INVISIBLE.sub("", without_controls(row).replace("\n", " ").rstrip())


def _cells(text: str) -> tuple[str, ...]:
    return tuple(map(str.strip, _CELL_END.split(text.removeprefix("|").removesuffix("|"))))


def _line(row: str, start: int, number: int, is_below_row: bool) -> TextLine:
    if boxed := _BOXED.fullmatch(row, start):
        level = len(boxed[1]) if boxed[1][0] == "=" else 6
        return TextLine(
            Position(number, boxed.start(2) + 1), boxed[2], opening="#" * level + " ", level=level
        )
    heading, bullet = _HEADING.match(row, start), MARKER.match(row, start)
    opening = heading or bullet
    first = opening.end() if opening else len(row) - len(row[start:].lstrip())
    line = TextLine(
        Position(number, first + 1), _typed(without_entities(_LINE_END.sub("", row[first:]))).strip()
    )
    if heading:
        line.opening, line.level = heading[0], len(heading[1] or "######")
    elif bullet:
        line.opening, line.marker = bullet[0], re.sub(r"[^\d.)\s]", "-", bullet[0][bool(start) :])
    elif line.text.startswith("|") or (is_below_row and "|" in line.text):
        line.marker, line.cells = "|", _cells(line.text)
    return line


def _mended(above: TextLine, line: TextLine, words: Callable[[], Counter[str]]) -> str:
    below = line.written
    is_broken = re.fullmatch(r"\w[-\u00ad\u2010]", above.text[-2:]) and below[0].islower()
    if not is_broken or line.is_after_gap or below.startswith(("and ", "or ")):
        return ""
    return (above.text[:-1] if is_typesetters(above.text, below, words) else above.text) + below

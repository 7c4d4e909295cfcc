"""Markdown or plain text as lines, without quote marks and bullets, and joined where they were wrapped."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from foefolio.content.problems import Position
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.game_file.imports.splitting import plain
from foefolio.game_file.imports.tidying import BULLET
from foefolio.game_file.patterns import MAX_MATCHED_CHARACTERS

LOWEST_LEVEL = 7
"""That of a title which is no heading."""

_QUOTES = re.compile(r"(?:[ \t\u00a0]*>)*(?:\s*\[![\w-]+\][-+]?)?")
_HEADING = re.compile(r"\s*(#{1,6})(?:\s+|(?=[A-Z]))")
_DECORATION = re.compile(r"(?:[-_*=]\s*){3,}|(?:```|~~~).*|\{:.*\}|<!--.*-->|</?(?:div|br|hr)\b[^>]*>")
_TABLE_RULE = re.compile(r"\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?")
_LINE_END = re.compile(r"(?:\\|<br ?/?>|\{[:#][^{}]{0,99}\}| #{1,6})$")
_RUNS_ON = re.compile(r"\(|[a-z](?![\w ]{0,30}:|\w{0,30} [-+]?\d)")


@dataclass(frozen=True)
class ImportedLine:
    text: Scalar
    level: int = 0
    """A heading's, from 1."""
    marker: str = ""
    """Its bullet and indentation, or `|` for a table's row."""
    is_after_gap: bool = True
    cells: tuple[str, ...] = ()


def lines_of(text: str) -> list[ImportedLine]:
    lines: list[ImportedLine] = []
    is_after_gap = True
    for number, row in enumerate(text.split("\n"), 1):
        start = quotes.end() if (quotes := _QUOTES.match(row)) else 0
        words = row[start:].strip()
        last = None if is_after_gap else lines[-1]
        if _TABLE_RULE.fullmatch(words):
            continue
        if last and not last.marker and re.fullmatch("={3,}|-{3,}", words) and is_title(last.text.text):
            lines[-1] = replace(last, level=1 if words[0] == "=" else 2)
        if not words or _DECORATION.fullmatch(words):
            is_after_gap = True
            continue
        line = _line(row, start, number, is_after_gap)
        if last and _is_wrapped(last, line):
            lines[-1] = replace(
                last, text=Scalar(last.text.position, f"{last.text.text} {line.text.text}", False)
            )
        elif line.text.text:
            lines.append(line)
        is_after_gap = not lines
    return list(_with_small_tables_as_lines(lines))


def is_title(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_][^:|.!?]{0,59}(?<![,;])", plain(text[:200]))) and len(text.split()) < 8


def _line(row: str, start: int, number: int, is_after_gap: bool) -> ImportedLine:
    heading, bullet = _HEADING.match(row, start), BULLET.match(row, start)
    opening = heading or bullet
    first = opening.end() if opening else len(row) - len(row[start:].lstrip())
    words = _LINE_END.sub("", row[first:].rstrip()).rstrip()
    text = Scalar(Position(number, first + 1), words)
    if words.startswith("|") and not opening:
        cells = tuple(cell.strip() for cell in re.split(r"(?<!\\)\|", words[1:].removesuffix("|")))
        return ImportedLine(text, 0, "|", is_after_gap, cells)
    marker = re.sub(r"[^\d.)\s]", "-", bullet[0][bool(start) :]) if bullet else ""
    return ImportedLine(text, len(heading[1]) if heading else 0, marker, is_after_gap)


def _is_wrapped(last: ImportedLine, line: ImportedLine) -> bool:
    before = last.text.text
    if last.level or last.cells or line.level or line.marker or len(before) > MAX_MATCHED_CHARACTERS:
        return False
    is_open = before.endswith(",") or before.count("(") > before.count(")")
    return is_open or (bool(_RUNS_ON.match(line.text.text)) and not before.endswith((".", ":")))


def _with_small_tables_as_lines(lines: list[ImportedLine]) -> Iterator[ImportedLine]:
    """A row of labels over one row of values becomes `STR: 9 | DEX: 12`, and `| HP | 4 |` becomes `HP: 4`."""
    index = 0
    while index < len(lines):
        end = index + 1
        while lines[index].cells and end < len(lines) and lines[end].cells and not lines[end].is_after_gap:
            end += 1
        rows, index = lines[index:end], end
        head = rows[0].cells
        is_labels_over_values = (
            len(rows) == 2 and len(head) == len(rows[1].cells) and all(map(is_title, head))
        )
        if is_labels_over_values and (len(head) > 2 or not is_title(rows[1].cells[0])):
            text = " | ".join(f"{label}: {value}" for label, value in zip(head, rows[1].cells, strict=True))
            yield ImportedLine(
                Scalar(rows[1].text.position, text, plain=False), is_after_gap=rows[0].is_after_gap
            )
        else:
            yield from (row for row in rows if not row.cells or any(row.cells))

"""Reads a monster's table of attacks: its numbered rows, and the headings that give their cost."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from foefolio.game.formats import Drafting, Fields, Passage, Position, TextLine
from foefolio.systems.opposition.formats.actions import put_abilities, read_attack
from foefolio.systems.opposition.formats.traits import pattern

_COST = pattern(r"(?:[-*•] )?(\d{1,3})[- ]threats?(?: attacks?| each)?(?: ?: *|\.?$)")
_ROW = re.compile(
    r"(?:[-*•] )?(\d{1,3})(?: ?[-–—−] ?(\d{1,2}))?"
    r"(?: ?[-–—−.):] *(?=[^\d\s])|( )(?!Threat|Armo|Speed)(?=[A-Z][a-z]))"
)


def opens(line: TextLine) -> str:
    """Text may wrap just before `1 Round`, so a number with no mark after it is not enough."""
    row = _ROW.match(_as_row(line).text)
    return "attacks" if _COST.match(line.text) or (row and not (row[3] and line.ends_sentence)) else ""


def put_attacks(formulas: Any, passage: Passage, draft: Drafting) -> None:
    if "threat" not in draft.values and not opens(passage.lines[0]):
        return put_abilities(replace(passage, label="weapons"), draft)
    rows: list[tuple[range, int, Position, list[str]]] = []
    cost = 0
    for line in map(_as_row, passage.lines):
        if heading := _COST.match(line.text):
            cost, line = int(heading[1]), line.after(heading.end())
        for text in filter(None, _numbered(line.text)):
            row = _ROW.match(text)
            if row and not (row[3] and rows and int(row[1]) != rows[-1][0].stop):
                numbers = range(int(row[1]), max(int(row[1]), int(row[2] or 0)) + 1)
                rows.append((numbers, cost, line.position, [text[row.end() :]]))
            elif rows and not heading:
                rows[-1][3].append(text)
            else:
                draft.keep(text, line.position, "It is no numbered attack")
    for numbers, cost, position, lines in rows:
        attack, count = read_attack(lines, position), len(draft.values.get("attacks", ()))
        price = int(attack.pop("cost", 0)) or cost
        if numbers.start != count + 1 and not draft.notes.failed:
            cause = f"This attack has the number {numbers.start}, but it is number {count + 1} in the list."
            draft.notes.error(position, "wrong-count", cause, "Number the attacks from 1, with no gap.")
        for number in numbers:
            own = {} if price in (0, formulas.usual_cost(number)) else {"cost": price}
            draft.extend("attacks", [Fields(position, {}, **attack, **own)], passage.position)
    return None


def _as_row(line: TextLine) -> TextLine:
    """`| 3 | Butt | 2 |` as `3 - Butt (2 Threat)`."""
    if len(line.cells) < 2:
        return line
    number, name, *more = line.cells
    details = ", ".join(f"{each} Threat" if each.isdecimal() else each for each in more if each.strip("-–—"))
    return replace(line, text=f"{number} - {name} ({details})".removesuffix(" ()"))


def _numbered(text: str) -> list[str]:
    """`1 - Butt, 2 - Kick` as two. Only numbers that follow one another part a line."""
    marks = pairwise(re.finditer(r"(?:^|(?<=[,;.:)] ))(\d{1,2})(?: [-–—]|\)) (?=[^\W\d])", text))
    starts = [0, *(mark.start() for before, mark in marks if int(mark[1]) == int(before[1]) + 1)]
    return [*(text[start:end].rstrip(" ,;") for start, end in pairwise(starts)), text[starts[-1] :]]

"""The `tables.roll` operation, which every dispatcher has."""

from itertools import groupby

from foefolio.engine.dice.expression import Amount
from foefolio.engine.dice.notation import parse_amount
from foefolio.engine.dice.rolling import Roller
from foefolio.engine.fields import Optional, list_of, mismatch, record, text
from foefolio.engine.operation import Answer, Operations
from foefolio.engine.tables.ranges import Range, read_range
from foefolio.engine.tables.rolling import MAX_ROWS, Drawing, Part, Row, Table

MAX_TABLES = 200
MAX_PARTS = 200

OPERATIONS = Operations("tables")

_WORDS = Optional(text, "")


def _dice(value: object, path: str) -> Amount:
    return parse_amount(text(value, path))


def _range(value: object, path: str) -> Range:
    return read_range(text(value, path))


_PART = record(Part, text=_WORDS, dice=Optional(_dice), url=_WORDS, table=_WORDS, entry=_WORDS)


def _part(value: object, path: str) -> Part:
    part: Part = Part(text(value, path)) if isinstance(value, str) else _PART(value, path)
    return part


def _result(value: object, path: str) -> tuple[Part, ...]:
    parts: tuple[Part, ...] = list_of(_part, most=MAX_PARTS)(
        [value] if isinstance(value, str) else value, path
    )
    return parts


_TABLE = record(
    Table, name=_WORDS, dice=_dice, rows=list_of(record(Row, roll=_range, result=_result), 1, MAX_ROWS)
)


def _tables(value: object, path: str) -> dict[str, Table]:
    if not isinstance(value, dict) or len(value) > MAX_TABLES:
        raise mismatch(path, f"an object of up to {MAX_TABLES} tables", value)
    return {key: _TABLE(each, f"{path}.{key}") for key, each in value.items()}


@OPERATIONS.add_roll(table=_TABLE, tables=Optional(_tables, {}))
def roll(roller: Roller, table: Table, tables: dict[str, Table]) -> Answer:
    drawing = Drawing(roller, tables)
    total, index = drawing.draw(table)
    parts = []
    for url, run in groupby((part for part in drawing.parts if part.text), lambda part: part.url):
        parts.append({"text": "".join(part.text for part in run)} | ({"url": url} if url else {}))
    return {
        "total": total,
        "row": None if index is None else index + 1,
        "outcome": "".join(part.text for part in drawing.parts),
        "parts": parts,
        "entries": {entry: count for entry, count in drawing.counts.items() if count},
        "cut_short": drawing.is_cut_short,
        "steps": drawing.steps,
    }

"""Lookups: tables from numbers, ranges or words to values, which a formula calls by name."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Protocol, TypeAlias

from foefolio.engine.errors import EngineError
from foefolio.engine.formulas.values import (
    MAX_RESULT,
    NUMBER,
    Value,
    dice_from,
    folded,
    items_of,
    number_in,
    written,
)
from foefolio.engine.frozen import frozen

OTHERWISE = "otherwise"
_SPANS = [
    re.compile(spelling.format(low=f"(?P<low>{NUMBER})", high=f"(?P<high>{NUMBER})"))
    for spelling in (
        r"{low} ?(?:-|to|\.\.) ?{high}",
        r"{low} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))",
        r"(?:>=|≥) ?{low}",
        r"{high} ?(?:-|(?:or|and) (?:less|fewer|lower|below|under))",
        r"(?:<=|≤|up to) ?{high}",
    )
]


@frozen
class Span:
    """The numbers from `low` to `high`, both included."""

    low: int | Fraction
    high: int | Fraction

    def holds(self, value: int | Fraction) -> bool:
        return self.low <= value <= self.high


def span_of(key: str) -> Span | None:
    """The numbers that `3`, `1/8`, `3-5`, `12+` or `2 or less` stands for."""
    if (single := number_in(key)) is not None:
        return Span(single, single)
    for spelling in _SPANS:
        if match := spelling.fullmatch(folded(key)):
            ends = {name: number_in(text) or 0 for name, text in match.groupdict().items()}
            return Span(ends.get("low", -MAX_RESULT), ends.get("high", MAX_RESULT))
    return None


@frozen
class Lookup:
    name: str
    rows: Mapping[str, Value | Lookup]
    """By each key as it is written, in lower case."""
    spans: tuple[tuple[Span, str], ...]

    @classmethod
    def read(cls, name: str, rows: Mapping[str, object] | Sequence[object]) -> Lookup:
        """From plain data. A list is keyed 1, 2, 3, and a row may itself be a lookup."""
        pairs = rows.items() if isinstance(rows, Mapping) else enumerate(rows, 1)
        read = {folded(str(key)): _result(name, value) for key, value in pairs}
        return cls(name, read, tuple((span, key) for key in read if (span := span_of(key))))

    def find(self, keys: Sequence[Value]) -> Value:
        key, *further = keys or [None]
        if (items := items_of(key)) is not None:
            return [self.find([item, *further]) for item in items]
        found = self.rows.get(OTHERWISE) if key is None else self.rows[self._row_for(key)]
        if isinstance(found, Lookup):
            return found.find(further) if further else found.as_map()
        if further and found is not None:
            raise EngineError(f"`{self.name}` is given more values than it has levels.")
        return found

    def as_map(self) -> Value:
        return {key: row.as_map() if isinstance(row, Lookup) else row for key, row in self.rows.items()}

    def _row_for(self, key: Value) -> str:
        if (word := folded(written(key))) in self.rows:
            return word
        value = key if isinstance(key, int | Fraction) else number_in(word)
        for span, row in self.spans:
            if value is not None and span.holds(value):
                return row
        if OTHERWISE in self.rows:
            return OTHERWISE
        raise EngineError(f"The lookup `{self.name}` has no row for {written(key)[:40]}.")


class Called(Protocol):
    """What a formula can call besides the functions: a lookup, a named formula, or a roll for its chances."""

    def find(self, values: Sequence[Value], /) -> Value: ...


Lookups: TypeAlias = Mapping[str, Called]


def _result(name: str, value: object) -> Value | Lookup:
    if isinstance(value, Mapping | list):
        return Lookup.read(name, value)
    if value is None or isinstance(value, int):
        return value
    return value_in(str(value))


@lru_cache(maxsize=512)
def value_in(text: str) -> Value:
    """Text as the number, the dice or the yes or no that it spells, or else as it is."""
    if (spelled := number_in(text)) is not None:
        return spelled
    if folded(text) in ("yes", "no"):
        return folded(text) == "yes"
    try:
        return dice_from(text) if re.search(r"[dD][\d%F]", text) else text
    except EngineError:
        return text

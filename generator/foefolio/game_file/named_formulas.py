"""Reads a game's `formulas`, and lets its templates and its Python call them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from foefolio.content.problems import quoted
from foefolio.content.reading.source import Source
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import FUNCTIONS, Lookups, Value
from foefolio.engine.formulas.lookups import Called
from foefolio.engine.formulas.naming import NamedFormula
from foefolio.engine.formulas.nodes import walk
from foefolio.game_file.formulas import key_position, read_formula
from foefolio.game_file.records import Record

MAX_PARTS, MAX_DEPTH = 2_000, 8
"""For a formula together with all that it calls."""

_HEADING = re.compile(r"([^\W\d]\w*) ?\(((?:[^\W\d]\w*(?: ?, ?[^\W\d]\w*)*)?)\)")


def read_named_formulas(about: Mapping[str, Any], called: dict[str, Called], source: Source) -> None:
    """Adds them to `called`. Each may call only those above it, so none can go round in a circle."""
    sizes: dict[str, tuple[int, int]] = {}
    for key, text in about.get("formulas", {}).items():
        place, heading = ("formulas", key), _HEADING.fullmatch(key.lower())
        where = key_position(place, source)
        if not heading:
            mend = "Write its name and then its inputs in brackets, like `bonus(level, skill)` or `base()`."
            source.error(where, "bad-game", f"{quoted(key)} cannot name a formula.", mend)
            continue
        name, inputs = heading[1], re.findall(r"\w+", heading[2])
        if name in called or name in FUNCTIONS:
            cause = f"There is a function, a lookup, a roll or a formula called `{name}` already."
            source.error(where, "bad-game", cause, "Give this one another name.")
        formula = read_formula(text, place, inputs, called, source)
        inner = [sizes.get(each, (0, 0)) for each, _ in (formula.lookups if formula else ())]
        size = sum(parts for parts, _ in inner) + (len([*walk(formula.root)]) if formula else 0)
        depth = 1 + max((each for _, each in inner), default=0)
        if size > MAX_PARTS or depth > MAX_DEPTH:
            cause = (
                f"The limit for a formula with those that it calls is {MAX_PARTS:,} parts, {MAX_DEPTH} deep."
            )
            source.error(where, "bad-formula", cause, "Make it simpler.")
            formula, size, depth = None, 0, 0
        sizes[name] = size, depth
        called[name] = NamedFormula(name, inputs, formula.text if formula else "0", called)


@dataclass(frozen=True)
class Views:
    """`system.views`: the game's formulas and lookups by name, besides what its Python offers."""

    _called: Lookups
    _own: object

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or (called := self._called.get(name.lower())) is None:
            return getattr(self._own, name)
        is_constant = isinstance(called, NamedFormula) and not called.inputs
        return called.find(()) if is_constant else _Function(called)


@dataclass(frozen=True)
class _Function:
    called: Called

    def __call__(self, *values: Value) -> Value:
        return self.called.find([each.scope if isinstance(each, Record) else each for each in values])

    def get(self, key: Value) -> Value:
        """A lookup's row, or None if it has no such row."""
        try:
            return self(key)
        except EngineError:
            return None

"""Reads a game's `formulas`, and lets its templates and its Python call them."""

from __future__ import annotations

import re
from dataclasses import is_dataclass
from typing import Any

from foefolio.content.problems import quoted
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import FUNCTIONS, Lookups, Value
from foefolio.engine.formulas.lookups import Called
from foefolio.engine.formulas.naming import NamedFormula
from foefolio.engine.formulas.nodes import walk
from foefolio.engine.frozen import frozen
from foefolio.game_file.formulas import read_formula
from foefolio.game_file.places import Place
from foefolio.game_file.records import Record

MAX_PARTS, MAX_DEPTH = 2_000, 8
"""For a formula together with all that it calls."""

_HEADING = re.compile(r"([^\W\d]\w*) ?\(((?:[^\W\d]\w*(?: ?, ?[^\W\d]\w*)*)?)\)")


def read_named_formulas(formulas: Place) -> None:
    """Adds them to the lookups. Each may call only those above it, so none can go round in a circle."""
    sizes: dict[str, tuple[int, int]] = {}
    for at in formulas:
        if not (heading := _HEADING.fullmatch(at.name.lower())):
            mend = "Write its name and then its inputs in brackets, like `bonus(level, skill)` or `base()`."
            at.key.error(f"{quoted(at.name)} cannot name a formula.", mend)
            continue
        name, inputs = heading[1], re.findall(r"\w+", heading[2])
        if name in at.lookups or name in FUNCTIONS:
            cause = f"There is a function, a lookup, a roll or a formula called `{name}` already."
            at.key.error(cause, "Give this one another name.")
        formula = read_formula(at, inputs)
        inner = [sizes.get(each, (0, 0)) for each, _ in (formula.lookups if formula else ())]
        size = sum(parts for parts, _ in inner) + (len([*walk(formula.root)]) if formula else 0)
        depth = 1 + max((each for _, each in inner), default=0)
        if size > MAX_PARTS or depth > MAX_DEPTH:
            limit = f"{MAX_PARTS:,} parts, {MAX_DEPTH} deep"
            cause = f"The limit for a formula with those that it calls is {limit}."
            at.key.error(cause, "Make it simpler.", "bad-formula")
            formula, size, depth = None, 0, 0
        sizes[name] = size, depth
        at.lookups[name] = NamedFormula(name, inputs, formula.text if formula else "0", at.lookups)


@frozen
class Views:
    """`system.views`: the game's formulas and lookups by name, besides what its Python offers."""

    _called: Lookups
    _own: object

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or (called := self._called.get(name.lower())) is None:
            return getattr(self._own, name)
        is_constant = isinstance(called, NamedFormula) and not called.inputs
        return called.find(()) if is_constant else _Function(called)


@frozen
class _Function:
    called: Called

    def __call__(self, *values: Any) -> Value:
        """An entry's model stands for its fields."""
        given = [v.scope if isinstance(v, Record) else vars(v) if is_dataclass(v) else v for v in values]
        return self.called.find(given)

    def get(self, key: Value) -> Value:
        """A lookup's row, or None if it has no such row."""
        try:
            return self(key)
        except EngineError:
            return None

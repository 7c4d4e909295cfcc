"""A game as a fight has it: what its file declares, and working out one of its formulas."""

import marshal
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from math import floor
from typing import Any

from foefolio.engine.dice import rolling
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER, describe
from foefolio.engine.fights.records import reader_of
from foefolio.engine.fights.setup import Setup
from foefolio.engine.formulas import Lookups, Scope, Value, is_true, parse
from foefolio.engine.formulas.formula import Paths, given
from foefolio.engine.formulas.lookups import value_in
from foefolio.engine.formulas.values import as_number, items_of
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.inputs import as_input
from foefolio.engine.rolls.named import NamedRoll

MAX_KEPT = 2_000


@frozen
class Game:
    setup: Setup
    lookups: Lookups
    rolls: Mapping[str, NamedRoll]
    _values: dict[tuple[str, object], Value] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    def value(self, formula: str, scope: Scope) -> Value:
        """A fight asks the same few questions again and again, so the answers are kept."""
        try:
            parsed = parse(formula)
            if (value := self._values.get(key := (formula, key_of(given(parsed.paths, scope))), ...)) is ...:
                self._keep(key, value := parsed.value(scope, self.lookups))
        except EngineError as error:
            raise _blamed(formula, error) from None
        return value

    def conditions(self, scope: Scope) -> Value:
        """Those in a creature's scope, and then each that a formula gives it."""
        if (key := ("", key_of(given(self._deriving, scope)))) not in self._values:
            held = list(items_of(scope["conditions"]) or ())
            for name, formula in self.setup.derived.items():
                if name not in held and self.holds(formula, {**scope, "conditions": held}):
                    held = [*held, name]
            self._keep(key, held)
        return self._values[key]

    @cached_property
    def _deriving(self) -> Paths:
        """All that a creature's conditions depend on."""
        formulas = ("conditions", *self.setup.derived.values())
        return {name: path for each in formulas for name, path in parse(each).paths.items()}

    def _keep(self, key: tuple[str, object], value: Value) -> None:
        if len(self._values) >= MAX_KEPT:
            self._values.clear()
        self._values[key] = value

    def holds(self, formula: str, scope: Scope) -> bool:
        """A condition that is not written holds."""
        return not formula or is_true(self.value(formula, scope))

    def amount(self, formula: str, scope: Scope) -> Amount | int | None:
        """Dice or a whole number. None is for what is left out."""
        value = self.value(formula, scope) if formula else None
        value = value_in(value) if isinstance(value, str) else value
        if value is None or type(value) is int or isinstance(value, Amount):
            return value
        try:
            return floor(as_number(value))
        except EngineError as error:
            raise _blamed(formula, error) from None

    def rolled(
        self, formula: str, scope: Scope, roller: rolling.Roller, explains: bool = True
    ) -> tuple[int | None, tuple[str, ...]]:
        """A formula's number, with the steps of any dice in it."""
        amount = self.amount(formula, scope)
        return (None, ()) if amount is None else thrown(amount, roller, explains)

    def working(self, formula: str, scope: Scope) -> str:
        try:
            return parse(formula).working(scope, self.lookups)
        except EngineError as error:
            raise _blamed(formula, error) from None

    def inputs(self, formulas: Mapping[str, str], scope: Scope) -> dict[str, object]:
        """What formulas tell a named roll. One that comes to nothing leaves its input unknown."""
        values = {name: self.value(formula, scope) for name, formula in formulas.items()}
        return {name: None if value is None else as_input(value) for name, value in values.items()}


def read_game(fight: object, lookups: Lookups, rolls: Mapping[str, NamedRoll]) -> Game:
    return Game(reader_of(Setup)(fight, "fight"), lookups, rolls)


def thrown(
    amount: Amount | int, roller: rolling.Roller, explains: bool = True
) -> tuple[int, tuple[str, ...]]:
    """Once the real dice have run out, the rest are rolled."""
    if isinstance(amount, int):
        return amount, ()
    roller.roll_the_rest()
    if not explains:
        return rolling.total(amount, roller), ()
    result = rolling.roll(amount, roller)
    return result.total, result.steps


def bounded(amount: int, least: int = 0) -> int:
    return amount if least <= amount <= MAX_INTEGER else min(max(amount, least), MAX_INTEGER)


def key_of(values: Any) -> object:
    """For keeping what follows from them. It tells `yes` from 1, as a tuple would not.

    `repr` is slower, but takes dice and fractions too.
    """
    try:
        return marshal.dumps(values, 2)
    except ValueError:
        return repr(values)


def _blamed(formula: str, error: EngineError) -> EngineError:
    """A position in one of the game's formulas would mean nothing at the table."""
    return EngineError(f"The game's formula {describe(formula)} cannot be worked out. {error}")

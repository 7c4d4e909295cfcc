"""What a named roll is told: numbers, choices, yes or no, and dice."""

from __future__ import annotations

from math import floor
from typing import Literal

from foefolio.engine import fields
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import DiceError, EngineError
from foefolio.engine.formulas.lookups import value_in
from foefolio.engine.formulas.values import Value, as_number, dice_from, folded
from foefolio.engine.frozen import frozen
from foefolio.engine.text import listed

InputType = Literal["number", "choice", "yes-no", "dice"]


@frozen
class Input:
    name: str
    label: str
    type: InputType = "number"
    default: int | bool | str | None = None
    min: int = -fields.MAX_INTEGER
    max: int = fields.MAX_INTEGER
    choices: tuple[str, ...] = ()
    assume: bool = False
    """Whether a button uses its default, where it would otherwise ask or take it as not known."""

    def read(self, given: object) -> Value:
        """Raises `EngineError` for what it does not take."""
        if self.type == "number":
            return int(fields.integer(self.min, self.max)(given, self.name))
        if self.type == "yes-no":
            return fields.boolean(value_in(given) if isinstance(given, str) else given, self.name)
        return self._choice(given) if self.type == "choice" else self._dice(given)

    def _choice(self, given: object) -> Value:
        word = folded(str(given)) if isinstance(given, str | int) else None
        for choice in self.choices:
            if folded(choice) == word:
                return value_in(choice)
        raise fields.mismatch(self.name, listed((f'"{choice}"' for choice in self.choices), "or"), given)

    def _dice(self, given: object) -> Value:
        if type(given) not in (str, int):
            raise fields.mismatch(self.name, 'dice such as "2d6 + 1"', given)
        try:
            return dice_from(str(given))
        except DiceError as error:
            raise EngineError(f"`{self.name}` must be dice. {error}") from None


def as_input(value: Value) -> object:
    """A formula's value as a request holds it."""
    if isinstance(value, int):
        return value
    return str(value) if isinstance(value, str | Amount) else floor(as_number(value))

"""A formula that has a name, so that other formulas can call it."""

from collections.abc import Sequence
from dataclasses import field

from foefolio.engine.errors import DiceError, EngineError
from foefolio.engine.formulas.formula import parse
from foefolio.engine.formulas.lookups import Lookups
from foefolio.engine.formulas.values import Value
from foefolio.engine.frozen import frozen


@frozen
class NamedFormula:
    name: str
    inputs: Sequence[str]
    text: str
    lookups: Lookups = field(repr=False)

    def find(self, values: Sequence[Value]) -> Value:
        try:
            return parse(self.text).value(dict(zip(self.inputs, values, strict=True)), self.lookups)
        except DiceError as error:
            # Its position would be taken for one in the formula that called this one.
            raise EngineError(f"In `{self.name}`: {error}") from None

"""Works a formula out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import TypeAlias

from foefolio.engine.errors import DiceError, EngineError
from foefolio.engine.formulas import texts
from foefolio.engine.formulas.functions import FUNCTIONS
from foefolio.engine.formulas.lookups import Lookups
from foefolio.engine.formulas.nodes import (
    BRACKETS,
    LIST,
    NEGATIVE,
    NOT,
    OPTIONAL,
    TEXT,
    Call,
    Chain,
    Constant,
    Name,
    Node,
    OpenDice,
)
from foefolio.engine.formulas.values import (
    Value,
    as_notation,
    as_number,
    calculate,
    compare,
    dice_from,
    is_true,
    part_of,
    tidy,
)

Scope: TypeAlias = Mapping[str, Value]
"""The value of each name. One that is left out is None, and one that is not known is absent."""


class FormulaError(DiceError):
    """A part of a formula has no value. The position is that part's, even if its dice are at fault."""

    def __init__(self, message: str, node: Node) -> None:
        super().__init__(message, node.position)
        self.node = node


class UnknownNameError(FormulaError):
    """The result depends on a name that the scope lacks."""


@dataclass(slots=True)
class Evaluator:
    scope: Scope
    lookups: Lookups
    known: Mapping[Node, Value] = field(default_factory=dict)
    """Parts whose values are known already."""

    def value(self, node: Node, exact: bool = False) -> Value:
        if isinstance(node, Constant):
            return node.value
        if isinstance(node, Name):
            return self._named(node)
        if node in self.known:
            return self.known[node]
        try:
            if isinstance(node, Chain):
                return self._chain(node, exact)
            return self._call(node, exact) if isinstance(node, Call) else self._dice(node)
        except FormulaError:
            raise
        except EngineError as error:
            raise FormulaError(str(error), node) from None

    def _named(self, node: Name) -> Value:
        if node.name in self.scope:
            return value if type(value := self.scope[node.name]) is int else _from_data(value)
        first, *keys = node.name.split(".")
        if first not in self.scope:
            raise UnknownNameError(f"`{first}` is not known here.", node)
        value = self.scope[first]
        for key in keys:
            value = part_of(value, key)
        return _from_data(value)

    def _chain(self, node: Chain, exact: bool) -> Value:
        kind = node.operators[0]
        if kind in ("and", "or"):
            return self._decide(node, deciding=kind == "or")
        if kind == "otherwise":
            values = (self.value(part, exact) for part in node.parts)
            return next((value for value in values if value is not None), None)
        left = self.value(node.parts[0], exact)
        result: Value = True
        for symbol, part in zip(node.operators, node.parts[1:], strict=True):
            right = self.value(part, exact)
            if symbol in "+-*/":
                result = left = calculate(left, symbol, right, exact)
            else:
                result, left = _both(result, compare(left, symbol, right)), right
                if result is False:
                    break
        return result

    def _decide(self, node: Chain, deciding: bool) -> bool:
        """One part can decide the whole, even if another is not known."""
        unknown = None
        for part in node.parts:
            try:
                if is_true(self.value(part)) == deciding:
                    return deciding
            except UnknownNameError as error:
                unknown = error
        if unknown:
            raise unknown
        return not deciding

    def chosen(self, node: Call) -> Node:
        """The branch that an `if` takes."""
        return node.parts[1 if is_true(self.value(node.parts[0])) else 2]

    def _call(self, node: Call, exact: bool) -> Value:
        if node.name == "if":
            return self.value(self.chosen(node), exact)
        if node.name in (TEXT, OPTIONAL):
            return texts.write(node, self.value)
        if node.name == "count":
            return FUNCTIONS["count"].apply([self._for_each_item(part) for part in node.parts])
        function = FUNCTIONS.get(node.name)
        values = [self.value(part, exact or bool(function and function.exact)) for part in node.parts]
        if function:
            return function.apply(values)
        if node.name in (BRACKETS, LIST):
            return values if node.name == LIST else values[0]
        if node.name in (NOT, NEGATIVE):
            return not is_true(values[0]) if node.name == NOT else calculate(0, "-", values[0])
        if node.name not in self.lookups:
            raise EngineError(f"There is no function or lookup called `{node.name}`.")
        return self.lookups[node.name].find(values)

    def _for_each_item(self, node: Node) -> Value:
        """In `count(faces = 1 or faces = 6)`, `and` and `or` are about each face."""
        if isinstance(node, Call) and node.name in (BRACKETS, NOT):
            inner = self._for_each_item(node.parts[0])
            if node.name == BRACKETS:
                return inner
            return [not each for each in inner] if isinstance(inner, list) else not is_true(inner)
        if not (isinstance(node, Chain) and node.operators[0] in ("and", "or")):
            return self.value(node)
        values = [self._for_each_item(part) for part in node.parts]
        length = min((len(each) for each in values if isinstance(each, list)), default=1)
        columns = [each if isinstance(each, list) else [is_true(each)] * length for each in values]
        return [(any if node.operators[0] == "or" else all)(row) for row in zip(*columns, strict=False)]

    def _dice(self, node: OpenDice) -> Value:
        values = [self.value(part) for part in node.parts]
        if None in values:
            return None
        if node.takes_dice:
            return dice_from(node.text.format(*map(as_notation, values)))
        numbers = [floor(as_number(value)) for value in values]
        if node.text.startswith("{}") and numbers[0] <= 0:
            return 0
        return dice_from(node.text.format(*numbers))


def _from_data(value: Value | float) -> Value:
    """JSON holds a fraction as a float."""
    if isinstance(value, float):
        return tidy(Fraction(value).limit_denominator(1_000_000))
    return [_from_data(item) for item in value] if isinstance(value, list) else value


def _both(first: Value, second: Value) -> Value:
    if isinstance(first, list) and isinstance(second, list):
        return [one and other for one, other in zip(first, second, strict=False)]
    return second if first is True else first if second is True else False

"""A parsed dice expression. `str()` gives canonical notation, which parses back to an equal value."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

from foefolio.engine.text import MINUS

COMPARATORS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Dice:
    """`count` dice, of which the `keep` highest (or lowest) are added up."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    position: int = field(default=0, compare=False)

    def __str__(self) -> str:
        dice = f"{self.count if self.count > 1 else ''}d{self.sides}"
        return dice if self.keep == self.count else f"{dice}{'kl' if self.lowest else 'kh'}{self.keep}"


@dataclass(frozen=True)
class Sum:
    """Terms, each after its sign: 1 or −1."""

    terms: tuple[tuple[int, Amount], ...]

    def __str__(self) -> str:
        return write(self, str)


@dataclass(frozen=True)
class Product:
    """Factors, of which one at most holds dice."""

    factors: tuple[Amount, ...]

    def __str__(self) -> str:
        return write(self, str)


@dataclass(frozen=True)
class Comparison:
    left: Amount
    comparator: str
    right: Amount

    def holds(self, left: int, right: int) -> bool:
        return COMPARATORS[self.comparator](left, right)

    def __str__(self) -> str:
        return f"{self.left} {self.comparator} {self.right}"


Amount = Number | Dice | Sum | Product
Expression = Amount | Comparison


def write(amount: Amount, write_dice: Callable[[Dice], str]) -> str:
    """Write an amount out, calling `write_dice` for each group of dice from left to right."""

    def operand(part: Amount) -> str:
        text = write(part, write_dice)
        return f"({text})" if isinstance(part, Sum | type(amount)) else text

    if isinstance(amount, Dice):
        return write_dice(amount)
    if isinstance(amount, Product):
        return " × ".join(map(operand, amount.factors))
    if isinstance(amount, Sum):
        (first_sign, first), *rest = amount.terms
        head = (MINUS if first_sign < 0 else "") + operand(first)
        return head + "".join(f" {MINUS if sign < 0 else '+'} {operand(term)}" for sign, term in rest)
    return str(amount)


def flatten(amount: Amount) -> tuple[int, list[tuple[int, Dice]]]:
    """Multiply out into a constant and each group of dice with its multiplier, in written order."""
    if isinstance(amount, Number):
        return amount.value, []
    if isinstance(amount, Dice):
        return 0, [(1, amount)]
    groups: list[tuple[int, Dice]] = []
    if isinstance(amount, Sum):
        constant = 0
        for sign, term in amount.terms:
            value, inner = flatten(term)
            constant += sign * value
            groups += [(sign * multiplier, dice) for multiplier, dice in inner]
        return constant, groups
    constant = 1
    for factor in amount.factors:
        value, inner = flatten(factor)
        groups = [(value * multiplier, dice) for multiplier, dice in groups]
        groups += [(constant * multiplier, dice) for multiplier, dice in inner]
        constant *= value
    return constant, groups


def bounds(amount: Amount) -> tuple[int, int]:
    """The lowest and the highest total."""
    constant, groups = flatten(amount)
    ends = [(multiplier * dice.keep, multiplier * dice.keep * dice.sides) for multiplier, dice in groups]
    return constant + sum(map(min, ends)), constant + sum(map(max, ends))

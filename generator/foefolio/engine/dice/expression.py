"""A parsed dice expression. `str()` gives canonical notation, which parses back to an equal value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from foefolio.engine.dice.groups import COMPARATORS, Dice
from foefolio.engine.text import MINUS


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


class _Compound:
    def __str__(self) -> str:
        assert isinstance(self, Amount)
        return write(self, str)


@dataclass(frozen=True)
class Sum(_Compound):
    """Terms, each after its sign: 1 or −1."""

    terms: tuple[tuple[int, Amount], ...]


@dataclass(frozen=True)
class Product(_Compound):
    """Factors, of which one at most holds dice."""

    factors: tuple[Amount, ...]


@dataclass(frozen=True)
class Quotient(_Compound):
    """Rounded down. The divisor holds no dice, and is not 0."""

    dividend: Amount
    divisor: Amount
    position: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Choice(_Compound):
    """The `keep` highest (or lowest) of several totals, added up. `max` and `min` keep one."""

    options: tuple[Amount, ...]
    keep: int = 1
    lowest: bool = False
    position: int = field(default=0, compare=False)

    def total(self, totals: Iterable[int]) -> int:
        return sum(sorted(totals, reverse=not self.lowest)[: self.keep])


@dataclass(frozen=True)
class Labelled(_Compound):
    """`2d6[fire]`. The label changes no number."""

    amount: Amount
    label: str


@dataclass(frozen=True)
class Comparison:
    left: Amount
    comparator: str
    right: Amount

    def holds(self, left: int, right: int) -> bool:
        return COMPARATORS[self.comparator](left, right)

    def __str__(self) -> str:
        return f"{self.left} {self.comparator} {self.right}"


Amount = Number | Dice | Sum | Product | Quotient | Choice | Labelled
Expression = Amount | Comparison
# What is left when sums and products have been multiplied out.
Part = Dice | Quotient | Choice


def constant(value: int) -> Amount:
    """Any whole number, as the parser would read it."""
    return Number(value) if value >= 0 else Sum(((-1, Number(-value)),))


def inside(expression: Expression) -> tuple[Amount, ...]:
    """The amounts one level down, in written order."""
    match expression:
        case Number() | Dice():
            return ()
        case Sum(terms):
            return tuple(term for _, term in terms)
        case Product(amounts) | Choice(amounts):
            return amounts
        case Quotient(first, second) | Comparison(first, _, second):
            return first, second
        case Labelled(amount):
            return (amount,)


def dice_of(expression: Expression) -> Iterator[Dice]:
    """Each group of dice, in the order that they are rolled."""
    if isinstance(expression, Dice):
        yield expression
    for amount in inside(expression):
        yield from dice_of(amount)


def has_dice(expression: Expression) -> bool:
    return isinstance(expression, Dice) or any(map(has_dice, inside(expression)))


def notes_on(*expressions: Expression) -> list[str]:
    """What a player who learned these dice elsewhere could mistake, each said once."""
    return list(dict.fromkeys(note for each in expressions for dice in dice_of(each) for note in dice.notes))


def doubled(amount: Amount) -> Amount:
    """With twice the dice, and the same numbers."""

    def twice(dice: Dice) -> Amount:
        if dice.uniform and dice.keep == dice.count:
            return replace(dice, count=2 * dice.count, keep=2 * dice.count)
        return Sum(((1, dice), (1, dice)))

    return with_dice(amount, twice)


def with_dice(amount: Amount, change: Callable[[Dice], Amount]) -> Amount:
    """The same arithmetic, with what `change` makes of each group of dice."""
    changed = tuple(with_dice(each, change) for each in inside(amount))
    match amount:
        case Number():
            return amount
        case Dice():
            return change(amount)
        case Sum(terms):
            return Sum(tuple((sign, term) for (sign, _), term in zip(terms, changed, strict=True)))
        case Product():
            return Product(changed)
        case Quotient():
            return replace(amount, dividend=changed[0])
        case Choice():
            return replace(amount, options=changed)
        case Labelled():
            return replace(amount, amount=changed[0])


def evaluate(amount: Amount, total_of: Callable[[Dice], int]) -> int:
    """The total, calling `total_of` for each group of dice from left to right."""
    match amount:
        case Number(value):
            return value
        case Dice():
            return total_of(amount)
        case Sum(terms):
            return sum(sign * evaluate(term, total_of) for sign, term in terms)
        case Product(factors):
            total = 1
            for factor in factors:
                total *= evaluate(factor, total_of)
            return total
        case Quotient(dividend, divisor):
            return evaluate(dividend, total_of) // evaluate(divisor, total_of)
        case Choice(options):
            return amount.total(evaluate(option, total_of) for option in options)
        case Labelled(inner):
            return evaluate(inner, total_of)


def write(amount: Amount, write_dice: Callable[[Dice], str]) -> str:
    """Write an amount out, calling `write_dice` for each group of dice from left to right."""

    def operand(part: Amount, *bracketed: type) -> str:
        text = write(part, write_dice)
        return f"({text})" if isinstance(part, (Sum, *bracketed)) else text

    match amount:
        case Number():
            return str(amount)
        case Dice():
            return write_dice(amount)
        case Sum(((first_sign, first), *rest)):
            head = _negative(first, operand(first)) if first_sign < 0 else operand(first)
            return head + "".join(f" {MINUS if sign < 0 else '+'} {operand(term)}" for sign, term in rest)
        case Product((first, *others)):
            return " × ".join(
                [operand(first, Product), *(operand(each, Product, Quotient) for each in others)]
            )
        case Quotient(dividend, divisor):
            return f"{operand(dividend)} / {operand(divisor, Product, Quotient)}"
        case Choice(options, keep, lowest):
            listed = ", ".join(write(option, write_dice) for option in options)
            if keep == 1:
                return f"{'min' if lowest else 'max'}({listed})"
            return f"{{{listed}}}{'kl' if lowest else 'kh'}{keep}"
        case Labelled(inner, label):
            return f"{operand(inner, Product, Quotient, Labelled)}[{label}]"
    raise ValueError("A sum or a product needs something in it.")


def _negative(amount: Amount, text: str) -> str:
    """Before a division, a bare minus would be read as the dividend's, which rounds the other way."""
    first = amount.factors[0] if isinstance(amount, Product) else amount
    return f"{MINUS}({text})" if isinstance(first, Quotient) else MINUS + text


def flatten(amount: Amount) -> tuple[int, list[tuple[int, Part]]]:
    """Multiply out into a constant and each part that holds dice with its multiplier, in written order."""
    if isinstance(amount, Number):
        return amount.value, []
    if isinstance(amount, Dice):
        return 0, [(1, amount)]
    parts: list[tuple[int, Part]] = []
    if isinstance(amount, Sum):
        fixed = 0
        for sign, term in amount.terms:
            value, inner = flatten(term)
            fixed += sign * value
            parts += [(sign * multiplier, part) for multiplier, part in inner]
        return fixed, parts
    if isinstance(amount, Labelled):
        return flatten(amount.amount)
    if not isinstance(amount, Product):
        return (0, [(1, amount)]) if has_dice(amount) else (bounds(amount)[0], [])
    fixed = 1
    for factor in amount.factors:
        value, inner = flatten(factor)
        parts = [(value * multiplier, part) for multiplier, part in parts]
        parts += [(fixed * multiplier, part) for multiplier, part in inner]
        fixed *= value
    return fixed, parts


def bounds(amount: Amount) -> tuple[int, int]:
    """The lowest and the highest total. A count of successes is taken to run from none to every die."""
    if isinstance(amount, Dice):
        return amount.bounds()
    if isinstance(amount, Choice):
        lows, highs = zip(*map(bounds, amount.options), strict=True)
        return amount.total(lows), amount.total(highs)
    if isinstance(amount, Quotient):
        divisor = flatten(amount.divisor)[0]
        low, high = sorted(end // divisor for end in bounds(amount.dividend))
        return low, high
    low, parts = flatten(amount)
    high = low
    for multiplier, part in parts:
        least, most = bounds(part) if multiplier > 0 else bounds(part)[::-1]
        low, high = low + multiplier * least, high + multiplier * most
    return low, high

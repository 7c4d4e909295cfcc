"""Dice notation and its limits. Whatever parses can be rolled.

expression = sum [comparator sum]
sum        = [sign] product {sign [sign] product}
product    = term {"*" term}
term       = number | [number] "d" (number | "%") [("kh" | "kl") [number]] | "(" sum ")"
"""

from foefolio.engine.errors import DiceError, DiceLimitError
from foefolio.engine.expression import (
    Amount,
    Comparison,
    Dice,
    Expression,
    Number,
    Product,
    Sum,
    bounds,
    flatten,
)

MAX_LENGTH = 1_000
MAX_TERMS = 50
MAX_NESTING = 10
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000

# Each spelling is one character for one, so that positions still point into the author's text.
_PLAIN_SPELLING = str.maketrans("DKHL−–×xX", "dkhl--***")
_COMPARATOR_SPELLINGS = {
    ">=": ">=",
    "≥": ">=",
    "<=": "<=",
    "≤": "<=",
    "!=": "!=",
    "≠": "!=",
    "==": "=",
    "=": "=",
    ">": ">",
    "<": "<",
}


def parse(text: str) -> Expression:
    """Parse dice notation such as `4d6kh3 + 2`, or raise `DiceError` with the position of the fault."""
    if len(text) > MAX_LENGTH:
        raise DiceLimitError(f"The limit is {MAX_LENGTH:,} characters in an expression.", MAX_LENGTH)
    return _Parser(text).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.source = text
        self.text = text.translate(_PLAIN_SPELLING)
        self.position = 0
        self.terms = 0
        self.dice = 0

    def expression(self) -> Expression:
        left = self.sum(depth=0)
        expression: Expression = left
        if spelling := self.take_symbol(*_COMPARATOR_SPELLINGS):
            expression = Comparison(left, _COMPARATOR_SPELLINGS[spelling], self.sum(depth=0))
        if self.skip_spaces() < len(self.text):
            raise self.expected("+, −, × or the end")
        return expression

    def sum(self, depth: int) -> Amount:
        start = self.skip_spaces()
        terms = [(self.sign(), self.product(depth))]
        while symbol := self.take_symbol("+", "-"):
            # A second sign lets a template write `2d10 + {bonus}` whatever the bonus is.
            sign = self.sign() * (-1 if symbol == "-" else 1)
            terms.append((sign, self.product(depth)))
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return _within_total(Sum(tuple(terms)), start)

    def sign(self) -> int:
        return -1 if self.take_symbol("+", "-") == "-" else 1

    def product(self, depth: int) -> Amount:
        factors = [self.term(depth)]
        while self.take_symbol("*"):
            start = self.skip_spaces()
            factors.append(self.term(depth))
            if sum(bool(flatten(factor)[1]) for factor in factors) > 1:
                raise DiceError("Dice can be multiplied by a number, but not by other dice.", start)
            _within_total(Product(tuple(factors)), start)
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def term(self, depth: int) -> Amount:
        start = self.skip_spaces()
        self.terms += 1
        if self.terms > MAX_TERMS:
            raise DiceLimitError(f"The limit is {MAX_TERMS} terms in an expression.", start)
        if self.take("("):
            if depth == MAX_NESTING:
                raise DiceLimitError(f"The limit is {MAX_NESTING} levels of parentheses.", start)
            inner = self.sum(depth + 1)
            if not self.take_symbol(")"):
                raise self.expected("a closing parenthesis")
            return inner
        value = self.digits()
        if self.take("d"):
            return self.group_of_dice(1 if value is None else value, start)
        if value is None:
            raise self.expected("a number or dice such as 2d6")
        if value > MAX_NUMBER:
            raise DiceLimitError(f"The limit for a number is {MAX_NUMBER:,}.", start)
        return Number(value)

    def group_of_dice(self, count: int, start: int) -> Dice:
        if count == 0:
            raise DiceError("Roll at least one die.", start)
        self.dice += count
        if self.dice > MAX_DICE:
            raise DiceLimitError(f"The limit is {MAX_DICE:,} dice in an expression.", start)
        sides = self.sides()
        selector = self.take("kh", "kl")
        if not selector:
            return Dice(count, sides, count, position=start)
        keep_start = self.position
        written = self.digits()
        keep = 1 if written is None else written
        if not 1 <= keep <= count:
            raise DiceError(f"Keep at least 1 die, and no more than the {count} rolled.", keep_start)
        return Dice(count, sides, keep, lowest=selector == "kl" and keep < count, position=start)

    def sides(self) -> int:
        start = self.position
        sides = 100 if self.take("%") else self.digits()
        if sides is None:
            raise self.expected("the number of sides")
        if sides == 0:
            raise DiceError("A die needs at least one side.", start)
        if sides > MAX_SIDES:
            raise DiceLimitError(f"The limit is {MAX_SIDES:,} sides on a die.", start)
        return sides

    def digits(self) -> int | None:
        start = self.position
        while "0" <= self.text[self.position : self.position + 1] <= "9":
            self.position += 1
        return int(self.text[start : self.position]) if self.position > start else None

    def take(self, *choices: str) -> str:
        for choice in choices:
            if self.text.startswith(choice, self.position):
                self.position += len(choice)
                return choice
        return ""

    def take_symbol(self, *choices: str) -> str:
        self.skip_spaces()
        return self.take(*choices)

    def skip_spaces(self) -> int:
        while self.text[self.position : self.position + 1].isspace():
            self.position += 1
        return self.position

    def expected(self, what: str) -> DiceError:
        found = self.source[self.position : self.position + 1]
        instead = f"found {found!r}" if found else "the expression ends"
        return DiceError(f"Expected {what}, but {instead}.", self.position)


def _within_total(amount: Amount, position: int) -> Amount:
    if max(map(abs, bounds(amount))) > MAX_TOTAL:
        raise DiceLimitError(f"The limit for a total is {MAX_TOTAL:,}, up or down.", position)
    return amount

"""Dice notation and its limits. Whatever parses can be rolled.

expression = ["/r"] sum ["adv" | "dis"] [comparator sum ["adv" | "dis"]]
sum        = [sign] product {sign [sign] product}
product    = term {("*" | "/") term}
term       = bare ["[" label "]"]
bare       = number | dice | "(" sum ")" | ("max" | "min") "(" sums ")" | "{" sums "}" [keep] | "adv" | "dis"
sums       = sum {"," sum}

`group_notation.py` has `dice` and `keep`.
"""

import re
from dataclasses import replace
from functools import lru_cache
from math import ceil

from foefolio.engine.dice import dialects
from foefolio.engine.dice.expression import (
    Amount,
    Choice,
    Comparison,
    Expression,
    Labelled,
    Number,
    Product,
    Quotient,
    Sum,
    bounds,
    dice_of,
    has_dice,
    with_dice,
)
from foefolio.engine.dice.group_notation import (
    ADVANTAGE,
    MAX_DICE,
    DiceReader,
    too_many_dice,
    twice,
    within_number,
)
from foefolio.engine.dice.groups import Dice
from foefolio.engine.errors import DiceError, DiceLimitError

MAX_LENGTH = 1_000
MAX_TERMS = 50
MAX_NESTING = 10
MAX_TOTAL = 1_000_000_000

_COMMAND = re.compile(r"\s*[/!]r(?:oll)?(?![a-ce-z])")
_FUNCTION = re.compile(r"(max|min)\s*\(")
_LABEL = re.compile(r"\[([^\[\]]*)\]")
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


# A build and a calculator read the same few expressions over and over.
@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Parse dice notation such as `4d6kh3 + 2`, or raise `DiceError` with the position of the fault."""
    if len(text) > MAX_LENGTH:
        raise DiceLimitError(f"The limit is {MAX_LENGTH:,} characters in an expression.", MAX_LENGTH)
    return _Parser(text).expression()


def parse_amount(text: str) -> Amount:
    """Parse dice notation that may not hold a comparison."""
    expression = parse(text)
    if isinstance(expression, Comparison):
        parser = _Parser(text)
        parser.match(_COMMAND)
        parser.side()
        raise DiceError("Compare two totals: leave out the comparison.", parser.skip_spaces())
    return expression


class _Parser(DiceReader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.terms = 0
        self.dice_written = 0
        self.dice_thrown = 0
        """On average, with their rerolls."""

    def expression(self) -> Expression:
        self.match(_COMMAND)
        expression: Expression = (left := self.side())
        if self.position == len(self.text):
            return expression
        if spelling := self.take_symbol(*_COMPARATOR_SPELLINGS):
            comparator, right = _COMPARATOR_SPELLINGS[spelling], self.sum(depth=0)
            if has_dice(right):
                right = self.with_advantage(right)
            else:
                left = self.with_advantage(left)
            if isinstance(left, Dice) and isinstance(right, Number):
                note = dialects.counting_note(left, comparator, right.value)
                left = replace(left, notes=(*left.notes, note)) if note else left
            expression = Comparison(left, comparator, right)
        if self.skip_spaces() < len(self.text):
            raise self.expected("+, −, × or the end")
        return expression

    def side(self) -> Amount:
        return self.with_advantage(self.sum(depth=0))

    def with_advantage(self, amount: Amount) -> Amount:
        """A word at the end, as in `d20 + 5 adv`, is for the first d20, or else for the only dice."""
        start = self.skip_spaces()
        if not (word := self.match(ADVANTAGE)):
            return amount
        groups = list(dice_of(amount))
        meant = groups if len(groups) == 1 else [dice for dice in groups if dice.sides == 20]
        if not meant:
            raise DiceError(f"Put {word[0]} straight after the die that it is for, as in d8{word[0]}.", start)
        self.add_dice(replace(meant[0], count=1))
        return with_dice(amount, lambda dice: twice(dice, word[0], start) if dice is meant[0] else dice)

    def sum(self, depth: int) -> Amount:
        start = self.skip_spaces()
        terms = [self.product(depth)]
        while symbol := self.take_symbol("+", "-"):
            sign, term = self.product(depth)
            terms.append((-sign if symbol == "-" else sign, term))
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return _check_arithmetic(Sum(tuple(terms)), start)

    def product(self, depth: int) -> tuple[int, Amount]:
        # A sign of its own lets a template write `2d10 + {bonus}` whatever the bonus is.
        sign = -1 if self.take_symbol("+", "-") == "-" else 1
        amount = self.term(depth)
        factors = [amount]
        while symbol := self.take_symbol("*", "x", "/"):
            start = self.skip_spaces()
            if symbol == "/":
                # −7 / 2 rounds down to −4.
                dividend = amount if sign > 0 else Sum(((sign, amount),))
                amount = Quotient(dividend, self.term(depth), start)
                sign, factors = 1, [amount]
            else:
                factors.append(self.term(depth))
                amount = Product(tuple(factors))
            _check_arithmetic(amount, start)
        return sign, amount

    def term(self, depth: int) -> Amount:
        amount = self.bare_term(depth)
        start = self.skip_spaces()
        if not self.text.startswith("[", start):
            return amount
        if found := self.match(_LABEL):
            label = " ".join(self.source[found.start(1) : found.end(1)].split())
            if not (label and label.isprintable()):
                raise DiceError("A label needs words between its brackets, as in 2d6[fire].", start)
            return Labelled(amount, label)
        if not self.text.startswith("[[", start):
            raise DiceError("This label needs its closing bracket, as in 2d6[fire].", start)
        return amount

    def bare_term(self, depth: int) -> Amount:
        start = self.skip_spaces()
        self.terms += 1
        if self.terms > MAX_TERMS:
            raise DiceLimitError(f"The limit is {MAX_TERMS} terms in an expression.", start)
        if self.at_dice():
            return self.add_dice(self.dice())
        if (value := self.digits()) is not None:
            return Number(within_number(value, start))
        if self.take("("):
            return self.enclosed(depth, start, ")", several=False)[0]
        if function := self.match(_FUNCTION):
            options = self.enclosed(depth, start, ")")
            if len(options) == 1:
                example = f"{function[1]}(d6, d8). For one die of several, write 2d6kh1 or 2d6kl1"
                raise DiceError(f"{function[1]} chooses between totals, as in {example}.", start)
            return Choice(options, 1, function[1] == "min", start)
        if self.take("{"):
            return self.braces(self.enclosed(depth, start, "}"), start)
        if word := self.match(ADVANTAGE):
            return self.add_dice(twice(Dice(1, 20, 1, position=start), word[0], start))
        raise self.expected("the number of sides" if self.take("d") else "a number or dice such as 2d6")

    def enclosed(self, depth: int, start: int, closing: str, several: bool = True) -> tuple[Amount, ...]:
        if depth == MAX_NESTING:
            raise DiceLimitError(f"The limit is {MAX_NESTING} levels of parentheses.", start)
        amounts = [self.sum(depth + 1)]
        while several and self.take_symbol(","):
            amounts.append(self.sum(depth + 1))
        if not self.take_symbol(closing):
            if self.text.startswith(",", self.position):
                raise DiceError("A set of rolls is written in braces here: {d6, d8}kh1.", self.position)
            raise self.expected("a closing parenthesis" if closing == ")" else "a closing brace")
        return tuple(amounts)

    def braces(self, options: tuple[Amount, ...], start: int) -> Amount:
        if len(options) == 1:
            if self.text.startswith(("k", "d"), self.position):
                mend = "Put commas between the totals, as in {d6, d8}kh1, or keep single dice with 4d6kh3."
                raise DiceError(f"There is only one total in these braces. {mend}", start)
            return options[0]
        keep, lowest, _ = self.kept(len(options)) or (len(options), False, False)
        if keep == len(options):
            return _check_arithmetic(Sum(tuple((1, option) for option in options)), start)
        return _check_arithmetic(Choice(options, keep, lowest, start), start)

    def add_dice(self, dice: Dice) -> Dice:
        count = dice.count
        self.dice_written += count
        self.dice_thrown += ceil(count * dice.sides / len(dice.final_faces)) if dice.reroll else count
        if self.dice_thrown > MAX_DICE:
            aside = "" if self.dice_written > MAX_DICE else ", with the rerolls that it averages"
            raise too_many_dice(dice.position, aside)
        return dice

    def expected(self, what: str) -> DiceError:
        refusal = dialects.refused_term(self.text, self.position)
        return DiceError(refusal, self.position) if refusal else super().expected(what)


def _check_arithmetic(amount: Amount, position: int) -> Amount:
    if isinstance(amount, Product) and sum(map(has_dice, amount.factors)) > 1:
        raise DiceError("Dice can be multiplied by a number, but not by other dice.", position)
    if isinstance(amount, Quotient):
        if has_dice(amount.divisor):
            raise DiceError("Divide by a number, and not by dice.", position)
        if bounds(amount.divisor) == (0, 0):
            raise DiceError("Nothing can be divided by 0.", position)
    if max(map(abs, bounds(amount))) > MAX_TOTAL:
        raise DiceLimitError(f"The limit for a total is {MAX_TOTAL:,}, up or down.", position)
    return amount

"""What a formula can come to, and the arithmetic and comparisons between such values."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Any, TypeAlias

from foefolio.engine.dice import notation
from foefolio.engine.dice.expression import Amount, Comparison, Number
from foefolio.engine.dice.groups import COMPARATORS
from foefolio.engine.errors import EngineError
from foefolio.engine.text import MINUS, decimal, number

MAX_RESULT = 1_000_000_000_000

Value: TypeAlias = int | Fraction | bool | str | Amount | Sequence["Value"] | Mapping[str, "Value"] | None

NUMBER = r"[-+]?[0-9]{1,12}(?:/[1-9][0-9]{0,5}|\.[0-9]{1,6})?"
DASHES = str.maketrans("−–—", "---")
_NUMBER = re.compile(NUMBER)
_SINGLE = frozenset({int, bool, str, type(None)})
"""The usual values, which are told apart first since a test for a `Mapping` is slow."""
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}


def written(value: Value) -> str:
    """A value as a rulebook prints it: `−2`, `1/4`, `4.5`, `yes`, `2d6 + 1`."""
    if value is None:
        return "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, Fraction):
        is_short_decimal = abs(value) > 1 and 100 % value.denominator == 0
        return decimal(value) if is_short_decimal else str(value).replace("-", MINUS)
    if (items := items_of(value)) is not None:
        return ", ".join(map(written, items))
    return str(value)


def is_true(value: Value) -> bool:
    """No, 0, what is empty and what is left out are false. A list is true if any item is."""
    if type(value) is bool:
        return value
    items = items_of(value)
    if items is None or isinstance(value, Mapping):
        return bool(value)
    return any(item is not False and item is not None for item in items)


def items_of(value: Value) -> Sequence[Value] | None:
    if type(value) in _SINGLE:
        return None
    if isinstance(value, list | tuple):
        return value
    return list(value.values()) if isinstance(value, Mapping) else None


def part_of(value: Value, key: str) -> Value:
    """A map's value under `key`, or a list of that from each item of a list."""
    if type(value) is dict or isinstance(value, Mapping):
        if key in value:
            return value[key]
        return next((each for name, each in value.items() if folded(name).replace(" ", "_") == key), None)
    items = items_of(value)
    return None if items is None else [part_of(item, key) for item in items]


@lru_cache(maxsize=1024)
def folded(word: str) -> str:
    return " ".join(word.translate(DASHES).casefold().split())


def number_in(text: str) -> int | Fraction | None:
    """The number that text such as `−2`, `1/8` or `0.5` spells."""
    match = _NUMBER.fullmatch(folded(text))
    return tidy(Fraction(match[0])) if match else None


def tidy(value: int | Fraction) -> int | Fraction:
    if not -MAX_RESULT <= value <= MAX_RESULT or value.denominator > MAX_RESULT:
        raise EngineError(f"The limit for a number in a formula is {MAX_RESULT:,}, up or down.")
    return int(value) if value.denominator == 1 else value


def as_number(value: Value) -> int | Fraction:
    if type(value) is int or isinstance(value, int | Fraction):
        return value + 0
    if isinstance(value, Amount):
        raise EngineError(f"A number is needed here, not the dice {value}. Their average is mean({value}).")
    if isinstance(value, str) and (spelled := number_in(value)) is not None:
        return spelled
    what = f'the word "{value[:40]}"' if isinstance(value, str) else "a list" if value else "nothing"
    raise EngineError(f"A number is needed here, not {what}.")


@lru_cache(maxsize=512)
def dice_from(text: str) -> Amount | int:
    """Dice are put together as notation, so that they keep to its rules and limits."""
    parsed = notation.parse(text)
    if isinstance(parsed, Comparison):
        raise EngineError("Dice are needed here, not a comparison.")
    return parsed.value if isinstance(parsed, Number) else parsed


def as_notation(value: Value) -> str:
    return str(value if isinstance(value, Amount) else floor(as_number(value)))


def calculate(left: Value, symbol: str, right: Value, exact: bool = False) -> Value:
    """`/` rounds down unless `exact`. Whatever is worked out from something left out is left out too."""
    if type(left) is int and type(right) is int and symbol != "/":
        return tidy(_ARITHMETIC[symbol](left, right))
    if (pairs := _pairs(left, right)) is not None:
        return [calculate(one, symbol, other, exact) for one, other in pairs]
    if left is None or right is None:
        return None
    if symbol == "/" and right == 0:
        raise EngineError("This divides by 0.")
    if isinstance(left, Amount) or isinstance(right, Amount):
        return _with_dice(left, symbol, right, exact)
    result = _ARITHMETIC[symbol](as_number(left), as_number(right))
    return tidy(floor(result) if symbol == "/" and not exact else result)


def _with_dice(left: Value, symbol: str, right: Value, exact: bool) -> Value:
    if symbol in "+-" and right == 0:
        return left
    if symbol == "*" and isinstance(left, Fraction):
        left, right = right, left
    if isinstance(right, Fraction) and symbol in "*/":
        factor = right if symbol == "*" else 1 / right
        return _with_dice(_with_dice(left, "*", factor.numerator, exact), "/", factor.denominator, exact)
    if symbol in "*/" and right == 1:
        return left
    if symbol == "/" and exact:
        raise EngineError("Dice that are divided are always rounded down.")
    first, second = as_notation(left), as_notation(right)
    if symbol in "*/":
        return dice_from(f"({first}) {symbol} ({second})")
    first = "" if left == 0 else first
    is_subtracted_whole = symbol == "-" and isinstance(right, Amount)
    return dice_from(f"{first} - ({second})" if is_subtracted_whole else f"{first} {symbol} {second}")


def compare(left: Value, symbol: str, right: Value) -> Value:
    """A list gives an answer for each of its items, which `count` can then count."""
    if type(left) is int and type(right) is int and symbol in COMPARATORS:
        return COMPARATORS[symbol](left, right)
    if symbol in ("in", "not in"):
        if (several := items_of(left)) is not None:
            return [compare(each, symbol, right) for each in several]
        return _is_in(left, right) == (symbol == "in")
    if (pairs := _pairs(left, right)) is not None:
        return [compare(one, symbol, other) for one, other in pairs]
    if symbol in ("=", "!="):
        return _same(left, right) == (symbol == "=")
    if left is None or right is None:
        return False
    difference = as_number(left) - as_number(right)
    return COMPARATORS[symbol](difference.numerator, 0)


def _same(left: Value, right: Value) -> bool:
    if isinstance(left, str) or isinstance(right, str):
        return left is not None and right is not None and folded(written(left)) == folded(written(right))
    if isinstance(left, Amount) != isinstance(right, Amount) and None not in (left, right):
        return as_number(left) == as_number(right)
    return left == right


def _is_in(item: Value, among: Value) -> bool:
    if item is None or among is None:
        return False
    if isinstance(among, str):
        words, text = folded(written(item)), folded(among)
        return words in text and re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) is not None
    if not isinstance(among, list | tuple | Mapping):
        raise EngineError("`in` needs a list, such as (3, 4, 5). For a range, write 3 <= total <= 5.")
    return any(_same(item, each) for each in among)


def _pairs(left: Value, right: Value) -> list[tuple[Value, Value]] | None:
    lefts, rights = items_of(left), items_of(right)
    if lefts is None:
        return None if rights is None else [(left, each) for each in rights]
    if rights is None:
        return [(each, right) for each in lefts]
    if isinstance(left, Mapping) and isinstance(right, Mapping):
        return [(each, right.get(key)) for key, each in left.items()]
    if len(lefts) != len(rights):
        raise EngineError(f"These lists differ in length: {len(lefts)} and {len(rights)}.")
    return list(zip(lefts, rights, strict=True))

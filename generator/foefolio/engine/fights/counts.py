"""A count of creatures that is written as dice."""

from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from foefolio.engine.dice.notation import parse_amount
from foefolio.engine.dice.odds import distribution
from foefolio.engine.errors import EngineError
from foefolio.engine.text import number

MAX_COUNT = 99


class DiceCount(NamedTuple):
    usual: int
    """The mean, rounded to the nearest and at least 1. A budget takes this for the count."""
    most: int


@lru_cache(maxsize=256)
def dice_count(dice: str) -> DiceCount:
    """Raises `EngineError` for dice that cannot be a count."""
    odds = distribution(parse_amount(dice))
    least, most = odds.totals[0], odds.totals[-1]
    if least < 0 or not 1 <= most <= MAX_COUNT:
        raise EngineError(
            f"{dice} runs from {number(least)} to {number(most)}, and a count from 0 to {MAX_COUNT}."
        )
    return DiceCount(max(1, floor(odds.mean + Fraction(1, 2))), most)


def even_shares(count: int, most: int) -> list[int]:
    """As few shares as will hold a count, as even as they can be."""
    shares = max(1, -(-count // most))
    size, spare = divmod(count, shares)
    return [size + (at < spare) for at in range(shares)]

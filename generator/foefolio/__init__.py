"""Foefolio: a compiler for tabletop rules references.

The browser imports this file, so it loads nothing but the engine and the standard library.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from foefolio.engine.dice import rolling
from foefolio.engine.dice.expression import Comparison
from foefolio.engine.dice.notation import parse
from foefolio.engine.dice.odds import Distribution, chance_that, distribution, distributions
from foefolio.engine.dice.rolling import Roll
from foefolio.engine.errors import DiceError, DiceLimitError, EngineError
from foefolio.engine.requests.dispatch import Dispatcher

__version__ = "0.2.0"

__all__ = [
    "DiceError",
    "DiceLimitError",
    "Distribution",
    "EngineError",
    "Roll",
    "__version__",
    "chance",
    "odds",
    "parse",
    "resolve",
    "roll",
]


def roll(expression: str, *, dice: Sequence[int] | None = None, seed: int | None = None) -> Roll:
    """Roll dice notation. Pass the faces of real dice as `dice`, or a `seed` for a roll that repeats."""
    roller = rolling.Roller(dice, seed)
    result = rolling.roll(parse(expression), roller)
    roller.finish()
    return result


def odds(expression: str) -> Distribution:
    """The exact odds of each total. For a comparison, these are the totals of its left side."""
    parsed = parse(expression)
    return distribution(parsed.left if isinstance(parsed, Comparison) else parsed)


def chance(comparison: str) -> Fraction:
    """The exact chance that a comparison such as `2d10 + 2 >= 17` holds."""
    parsed = parse(comparison)
    if not isinstance(parsed, Comparison):
        raise DiceError("Expected a comparison such as >= 17, but the expression ends.", len(comparison))
    return chance_that(parsed, *distributions(parsed.left, parsed.right))


def resolve(request: Mapping[str, Any]) -> dict[str, Any]:
    """Answer an engine request for dice or any installed game. A bad request is answered, not raised."""
    return _dispatcher().answer(request)


@cache
def _dispatcher() -> Dispatcher:
    from foefolio.game_file.registry import Games

    return Games().engine()

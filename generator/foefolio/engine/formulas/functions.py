"""The functions that a formula may call."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import ceil, floor

from foefolio.engine.dice.expression import Amount, Choice
from foefolio.engine.dice.odds import distribution
from foefolio.engine.formulas.values import (
    Value,
    as_notation,
    as_number,
    calculate,
    dice_from,
    folded,
    is_true,
    items_of,
    part_of,
    tidy,
    written,
)
from foefolio.engine.frozen import frozen


@frozen
class Function:
    apply: Callable[[Sequence[Value]], Value]
    example: str
    takes: int | None = None
    """How many values, unless any number will do."""
    exact: bool = False
    """Whether it does the rounding, so that `/` inside it does none."""


def _all_of(values: Sequence[Value]) -> list[Value]:
    """The values and the items of those that are lists, apart from what is left out."""
    found: list[Value] = []
    for value in values:
        if (items := items_of(value)) is not None:
            found += _all_of(items)
        elif value is not None:
            found.append(value)
    return found


def _extreme(name: str) -> Function:
    def apply(values: Sequence[Value]) -> Value:
        found = _all_of(values)
        if len(found) < 2:
            return found[0] if found else None
        if any(isinstance(each, Amount) for each in found):
            options = [option for each in found for option in _options(each, lowest=name == "min")]
            return dice_from(f"{name}({', '.join(map(as_notation, options))})")
        return (max if name == "max" else min)(map(as_number, found))

    return Function(apply, f"{name}(1, level)")


def _options(value: Value, lowest: bool) -> Sequence[Value]:
    """The highest of `max(d6, d6)` and `d6` is `max(d6, d6, d6)`."""
    return (
        value.options if isinstance(value, Choice) and (value.keep, value.lowest) == (1, lowest) else [value]
    )


def _sum(values: Sequence[Value]) -> Value:
    found = _all_of(values)
    return reduce(
        lambda total, each: calculate(total, "+", each), found[1:], _plain(found[0]) if found else 0
    )


def _plain(value: Value) -> Value:
    return value if isinstance(value, Amount) else as_number(value)


@lru_cache(maxsize=512)
def _summary(dice: Amount) -> dict[str, Fraction | int]:
    odds = distribution(dice)
    return {"mean": odds.mean, "lowest": odds.totals[0], "highest": odds.totals[-1]}


def _of_dice(figure: str, combine: Callable[[list[int | Fraction]], int | Fraction]) -> Function:
    def apply(values: Sequence[Value]) -> Value:
        found = [_summary(v)[figure] if isinstance(v, Amount) else as_number(v) for v in _all_of(values)]
        result = combine(found) if found else None
        return int(result) if result is not None and result.denominator == 1 else result

    return Function(apply, f"{figure}(2d6)")


def _count(values: Sequence[Value]) -> Value:
    items = [item for value in values for item in items_of(value) or ([value] if value else [])]
    return sum(item is not False and item is not None for item in items)


def _most_alike(values: Sequence[Value]) -> Value:
    return max(Counter(_all_of(values)).values(), default=0)


def _pick(values: Sequence[Value]) -> Value:
    among, key = values
    if key is None or isinstance(among, Mapping) or isinstance(key, str):
        return part_of(among, folded(written(key)).replace(" ", "_"))
    items, place = items_of(among) or (), floor(as_number(key))
    return items[place - 1] if 1 <= place <= len(items) else None


def _where(values: Sequence[Value]) -> Value:
    items = items_of(values[0]) or ()
    truths = items_of(values[1]) or [values[1]] * len(items)
    return [item for item, truth in zip(items, truths, strict=False) if is_true(truth)]


def _of_number(change: Callable[[int | Fraction], int | Fraction], example: str, exact: bool) -> Function:
    def one(value: Value) -> Value:
        if (items := items_of(value)) is not None:
            return [one(item) for item in items]
        return None if value is None else tidy(change(as_number(value)))

    return Function(lambda values: one(values[0]), example, 1, exact)


FUNCTIONS = {
    # Only the branch that is chosen is worked out, so `if` is applied where formulas are evaluated.
    "if": Function(lambda values: values[0], "if(level > 4, 2, 1)", 3),
    "min": _extreme("min"),
    "max": _extreme("max"),
    "sum": Function(_sum, "sum(scores)"),
    "count": Function(_count, "count(faces >= 5)"),
    "most_alike": Function(_most_alike, "most_alike(faces)"),
    "mean": _of_dice("mean", lambda found: Fraction(sum(found), len(found))),
    "lowest": _of_dice("lowest", min),
    "highest": _of_dice("highest", max),
    "pick": Function(_pick, 'pick(scores, "speed")', 2),
    "where": Function(_where, "where(attacks, attacks.cost <= 2)", 2),
    "last": Function(lambda values: [None, *_all_of(values)][-1], "last(attacks.cost)"),
    "given": Function(lambda values: values[0] is not None, "given(speed)", 1),
    "abs": _of_number(lambda value: max(value, -value), "abs(level - 5)", exact=False),
    "round_up": _of_number(ceil, "round_up(level / 2)", exact=True),
    "round_down": _of_number(floor, "round_down(level * 1.5)", exact=True),
    "round": _of_number(lambda value: floor(value + Fraction(1, 2)), "round(level / 3)", exact=True),
    "exact": _of_number(lambda value: value, "exact(level / 4)", exact=True),
}

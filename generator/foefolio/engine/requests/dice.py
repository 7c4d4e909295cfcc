"""The `dice.*` operations, which every dispatcher has."""

from collections.abc import Mapping, Sequence
from typing import Any

from foefolio.engine.dice import rolling
from foefolio.engine.dice.charts import chance_fields, charts, mean_fields
from foefolio.engine.dice.expression import Amount, Comparison, Expression, dice_of, evaluate, notes_on
from foefolio.engine.dice.groups import Dice
from foefolio.engine.dice.notation import MAX_TOTAL, parse, parse_amount
from foefolio.engine.dice.odds import Distribution, chance_that, distribution, distributions
from foefolio.engine.fields import Optional, integer, mismatch
from foefolio.engine.operation import CHART_ROWS, Answer, Operations
from foefolio.engine.text import decimal, number, percent

OPERATIONS = Operations("dice")


def _notation(value: object, path: str) -> str:
    if not isinstance(value, str):
        raise mismatch(path, 'dice notation such as "2d6 + 1"', value)
    return value


def _expression(value: object, path: str) -> Expression:
    return parse(_notation(value, path))


def _amount(value: object, path: str) -> Amount:
    return parse_amount(_notation(value, path))


def _is_plain(dice: Dice) -> bool:
    return dice == Dice(dice.count, dice.sides, dice.count, fate=dice.fate) and not dice.by_digits


def _outcome(success: bool | None) -> str:
    return "" if success is None else "Success" if success else "Failure"


def _from_sums(fields: Mapping[str, Any], sums: Sequence[int]) -> Answer:
    expression, each = fields["expression"], iter(sums)
    if not isinstance(expression, Comparison):
        return {"total": evaluate(expression, lambda _: next(each)), "outcome": ""}
    left, right = (evaluate(side, lambda _: next(each)) for side in (expression.left, expression.right))
    return {"total": left, "outcome": _outcome(expression.holds(left, right))}


@OPERATIONS.add_summed_roll(
    lambda fields: all(map(_is_plain, dice_of(fields["expression"]))), (), _from_sums, expression=_expression
)
def roll(roller: rolling.Roller, expression: Expression) -> Answer:
    result = rolling.roll(expression, roller, roller.explains)
    answer = {
        "expression": str(expression),
        "total": result.total,
        "outcome": _outcome(result.success),
        "throws": [_throw(each) for each in result.throws],
        "steps": result.steps,
    }
    return answer if result.success is None else answer | {"success": result.success}


@OPERATIONS.add(expression=_expression, target=Optional(integer(-MAX_TOTAL, MAX_TOTAL)), max_rows=CHART_ROWS)
def odds(expression: Expression, target: int | None, max_rows: int) -> Answer:
    if isinstance(expression, Comparison):
        totals, against = distributions(expression.left, expression.right)
        chance = chance_that(expression, totals, against)
        answer = chance_fields(chance)
        steps = [_summary_step(expression.left, totals), f"Chance of {expression}: {percent(chance)}"]
    else:
        totals = distribution(expression)
        answer = {}
        steps = [_summary_step(expression, totals)]
    if target is not None:
        chances = {
            "exactly": totals.exactly(target),
            "at_least": totals.at_least(target),
            "at_most": totals.at_most(target),
        }
        answer["target"] = {name: chance_fields(each) for name, each in chances.items()}
        for name, each in chances.items():
            steps.append(f"{name.replace('_', ' ').capitalize()} {number(target)}: {percent(each)}")
    return {
        **_summary(expression, totals),
        **answer,
        "outcomes": {str(total): str(each) for total, each in totals.outcomes.items()},
        "rows": charts([totals], max_rows, _explodes(expression))[0],
        "steps": [*steps, *notes_on(expression)],
    }


@OPERATIONS.add(first=_amount, second=_amount, max_rows=CHART_ROWS)
def compare(first: Amount, second: Amount, max_rows: int) -> Answer:
    one, other = distributions(first, second)
    lower, tie, higher = one.versus(other)
    first_rows, second_rows = charts([one, other], max_rows, _explodes(first) or _explodes(second))
    return {
        "first": {**_summary(first, one), "rows": first_rows, "wins": chance_fields(higher)},
        "second": {**_summary(second, other), "rows": second_rows, "wins": chance_fields(lower)},
        "tie": chance_fields(tie),
        **mean_fields(one.mean - other.mean, "difference"),
        "steps": [
            _summary_step(first, one),
            _summary_step(second, other),
            f"{first} is higher: {percent(higher)}. A tie: {percent(tie)}. "
            f"{second} is higher: {percent(lower)}.",
            *notes_on(first, second),
        ],
    }


def _throw(throw: rolling.Throw) -> Answer:
    dice = throw.dice
    return {
        "dice": str(dice),
        "sides": dice.sides,
        "faces": [*throw.faces],
        "kept": [*throw.kept],
        "marks": [_marks(throw, place) for place in range(len(throw.faces))],
        "fate": dice.fate,
        "label": throw.label,
    }


def _marks(throw: rolling.Throw, place: int) -> list[str]:
    """What became of one face, in words that a page can show."""
    marks = {
        "rerolled": place in throw.rerolled,
        "exploded": place in throw.exploded,
        "dropped": not throw.kept[place] and place not in throw.rerolled,
        "success": throw.kept[place] and throw.faces[place] in (throw.dice.successes or ()),
    }
    return [mark for mark, applies in marks.items() if applies]


def _explodes(expression: Expression) -> bool:
    return any(dice.explode for dice in dice_of(expression))


def _summary(expression: Expression, totals: Distribution) -> Answer:
    return {
        "expression": str(expression),
        "minimum": totals.totals[0],
        "maximum": totals.totals[-1],
        **mean_fields(totals.mean),
    }


def _summary_step(amount: Amount, totals: Distribution) -> str:
    low, high = number(totals.totals[0]), number(totals.totals[-1])
    return f"{amount} runs from {low} to {high}, with a mean of {decimal(totals.mean)}"

"""`<game>.roll` and `<game>.odds`, for a game's named rolls."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

from foefolio.engine.dice.charts import bars, charts, mean_fields
from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import DiceError, EngineError
from foefolio.engine.fields import Optional, mismatch, one_of
from foefolio.engine.operation import CHART_ROWS, Answer, Operations
from foefolio.engine.rolls.named import NamedRoll
from foefolio.engine.rolls.odds import odds_of
from foefolio.engine.text import decimal, listed, number, percent


def roll_operations(game: str, rolls: Mapping[str, NamedRoll]) -> Operations:
    operations = Operations(game)
    read_name = one_of(rolls)
    inputs_field = Optional(_inputs, {})

    def named(value: object, path: str) -> NamedRoll:
        return rolls[read_name(value, path)]

    @operations.add_roll(roll=named, inputs=inputs_field)
    def roll(roller: Roller, roll: NamedRoll, inputs: Mapping[str, object]) -> Answer:
        with _blaming_roll(roll):
            result = roll.roll(roller, inputs, roller.explains)
        return {
            "total": result.total,
            "natural": result.natural,
            "outcome": result.outcome,
            "figures": [list(each) for each in roll.figures(result.values)],
            "steps": result.steps,
        }

    @operations.add(roll=named, inputs=inputs_field, max_rows=CHART_ROWS)
    def odds(roll: NamedRoll, inputs: Mapping[str, object], max_rows: int) -> Answer:
        with _blaming_roll(roll):
            return _odds(roll, inputs, max_rows)

    return operations


def _odds(roll: NamedRoll, inputs: Mapping[str, object], max_rows: int) -> Answer:
    scope = roll.scope(inputs)
    odds = odds_of(roll, scope)
    # An outcome that is never certain may well be likely, so it is not shown as 0%.
    rows = [(name, chance) for name, chance in odds.outcomes.items() if chance or not odds.undecided]
    if odds.undecided:
        rows.append((f"Depends on {listed(roll.unknown(scope))}", odds.undecided))
    if rows and (rest := Fraction(1) - sum(chance for _, chance in rows)):
        rows.append(("None of these", rest))
    amounts = roll.amounts(scope)
    dice = listed(f"{name} {amount}" if len(amounts) > 1 else amount for name, amount in amounts.items())
    low, high, mean = odds.totals.totals[0], odds.totals.totals[-1], odds.totals.mean
    drawn = bars([chance for _, chance in rows]) if rows else []
    return {
        "expression": dice,
        "minimum": low,
        "maximum": high,
        **mean_fields(mean),
        "outcomes": {name: str(chance) for name, chance in odds.outcomes.items()},
        "undecided": str(odds.undecided),
        "outcome_rows": [{"label": name, **bar} for (name, _), bar in zip(rows, drawn, strict=True)],
        "totals": {str(total): str(chance) for total, chance in odds.totals.outcomes.items()},
        "rows": charts([odds.totals], max_rows)[0],
        "figures": [list(each) for each in roll.figures(scope)],
        "steps": [
            *roll.working(scope, rolled=False),
            f"With {dice}, the total runs from {number(low)} to {number(high)} and averages {decimal(mean)}",
            *(f"{name}: {percent(chance)}" for name, chance in rows),
        ],
    }


def _inputs(value: object, path: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise mismatch(path, "an object", value)
    return value


@contextmanager
def _blaming_roll(roll: NamedRoll) -> Iterator[None]:
    """A position in one of the game's formulas would mean nothing to whoever asked."""
    try:
        yield
    except DiceError as error:
        raise EngineError(f"{roll.label} cannot be worked out. {error}") from None

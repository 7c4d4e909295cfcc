"""Weighs an encounter by its game's `encounters`, for the builder and for the encounter's page."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import NamedTuple

from foefolio.engine.errors import DiceError, EngineError
from foefolio.engine.formulas import Lookups, Scope, Value, is_true, parse, written
from foefolio.engine.formulas.values import calculate
from foefolio.engine.frozen import frozen


@frozen
class PartyNumber:
    label: str
    default: int
    low: int
    high: int


@frozen
class Figure:
    label: str
    formula: str


@frozen
class Weighing:
    party: dict[str, PartyNumber] = field(default_factory=dict)
    unit: str = ""
    cost: str = ""
    budget: str = ""
    values: dict[str, Figure] = field(default_factory=dict)
    difficulty: tuple[Figure, ...] = ()
    advice: tuple[Figure, ...] = ()
    reward: Figure | None = None
    """Its label is the name of the party's number that gains it."""


class Weighed(NamedTuple):
    figures: list[tuple[str, str]]
    steps: list[str]
    advice: list[str]
    scope: dict[str, Value]
    """All that the formulas could name."""


def numbers_of(numbers: Mapping[str, PartyNumber], heroes: Sequence[Scope]) -> dict[str, int]:
    """The mean of each that the heroes have as a field, to the nearest whole number that is allowed."""
    means = {}
    for name, number in numbers.items():
        if own := [value for hero in heroes if type(value := hero.get(name)) is int]:
            means[name] = min(max((2 * sum(own) + len(own)) // (2 * len(own)), number.low), number.high)
    return means


def weigh(
    rules: Weighing,
    lookups: Lookups,
    party: Mapping[str, int],
    creatures: Sequence[tuple[str, int, Scope]],
    heroes: Sequence[Scope],
) -> Weighed:
    """Each creature has its name, how many there are, and its fields. One that it lacks is None.

    `heroes` has the fields of those who have sheets. One who lacks a number of the party's has the party's.
    """

    def value(formula: str, scope: Scope) -> Value:
        try:
            return parse(formula).value(scope, lookups)
        except DiceError as error:
            raise EngineError(f"The game's formula `{formula}` cannot be worked out. {error}") from None

    foes: list[Value] = [values for _, count, values in creatures for _ in range(count)]
    own: list[Value] = [{**party, **numbers_of(rules.party, [hero])} for hero in heroes]
    scope: dict[str, Value] = {"party": own or [party] * party["heroes"], **party, "foes": foes}
    figures, steps = [("Foes", str(len(foes)))], [f"{count} × {name}" for name, count, _ in creatures]
    uncounted = []
    if rules.cost:
        scope["cost"] = 0
        for index, (foe, count, values) in enumerate(creatures):
            lacking = {name: number for name, number in party.items() if values.get(name) is None}
            if (each := value(rules.cost, {**values, **lacking})) is None:
                steps[index] += ": not counted"
                uncounted.append(
                    f"{foe} is not counted in {rules.unit}, so the fight may be harder than it says."
                )
                continue
            scope["cost"] = calculate(scope["cost"], "+", cost := calculate(count, "*", each))
            steps[index] += f" at {_figure(each)} = {_figure(cost)}"
        figures.append((rules.unit, _figure(scope["cost"])))
        steps.append(f"{rules.unit}: {figures[-1][1]} in all")
    budget = {"budget": Figure("Budget", rules.budget)} if rules.budget else {}
    for name, figure in (budget | rules.values).items():
        result = value(figure.formula, scope)
        steps.append(f"{figure.label}: {parse(figure.formula).working(scope, lookups)}")
        scope[name] = result
        figures += [] if result is None else [(figure.label, _figure(result))]
    if not creatures:
        return Weighed(figures, steps, [], scope)
    rated = [each.label for each in rules.difficulty if is_true(value(each.formula, scope))]
    advice = list(dict.fromkeys(uncounted))
    advice += [each.label for each in rules.advice if is_true(value(each.formula, scope))]
    if rules.cost and rules.budget and not rules.difficulty and is_true(value("cost > budget", scope)):
        advice.append(f"This is {_figure(value('cost - budget', scope))} over the budget.")
    return Weighed([*figures, *(("Difficulty", name) for name in rated[:1])], steps, advice, scope)


def _figure(value: Value) -> str:
    return f"{value:,}" if type(value) is int and value > 0 else written(value)

"""The exact odds of a named roll. Its formulas are worked out once for each case that they can tell apart."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from foefolio.engine.dice.expression import Amount, dice_of, evaluate
from foefolio.engine.dice.groups import Dice
from foefolio.engine.dice.odds import Distribution, distribution, hands
from foefolio.engine.dice.pools import gathered
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Value
from foefolio.engine.formulas.evaluating import Evaluator
from foefolio.engine.formulas.nodes import BRACKETS, Call, Chain, Constant, Name, Node, OpenDice, walk
from foefolio.engine.formulas.values import items_of
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.inputs import as_input
from foefolio.engine.rolls.named import FACES, NATURAL, NamedRoll

MAX_CASES = 25_000
MAX_WORK = 500_000

_JOINS: dict[str, Callable[[Any, Any], Any]] = {
    "count": add,
    "sum": add,
    "max": max,
    "highest": max,
    "min": min,
    "lowest": min,
}


@frozen
class RollOdds:
    totals: Distribution
    outcomes: Mapping[str, Fraction]
    undecided: Fraction
    """The chance that the outcome depends on an input that is not known."""


class _Tally(NamedTuple):
    """A part such as `count(faces >= 5)` or `1 in faces`, which can be worked out one die at a time."""

    call: Node
    faces: Name
    join: Callable[[Any, Any], Any]


class _Case(NamedTuple):
    totals: tuple[int, ...]
    faces: tuple[tuple[int, ...], ...]
    """Empty unless a formula needs more than the tallies."""
    tallies: tuple[Value, ...]


def odds_of(roll: NamedRoll, scope: Mapping[str, Value]) -> RollOdds:
    counter = _Counter(roll, scope)
    cases = counter.cases()
    if len(cases) > MAX_CASES:
        raise _past_limit(MAX_CASES, "different results of the dice")
    counter.spend(len(cases) * len(counter.nodes))
    results = gathered((counter.total_and_outcome(case), ways) for case, ways in cases.items())
    totals = dict(sorted(gathered((total, ways) for (total, _), ways in results.items()).items()))
    by_index = gathered((index, ways) for (_, index), ways in results.items())
    rolls = sum(totals.values())
    by_name = gathered((name, by_index.get(index, 0)) for index, (name, _) in enumerate(roll.outcomes))
    return RollOdds(
        Distribution(tuple(totals), tuple(totals.values())),
        {name: Fraction(ways, rolls) for name, ways in by_name.items()},
        Fraction(by_index.get(None, 0), rolls),
    )


@frozen
class RollChances:
    """A roll as a formula calls it: with its inputs in their order, for the chance of each outcome."""

    name: str
    rolls: Mapping[str, NamedRoll | None]
    _known: dict[str, Value] = field(default_factory=dict)

    @property
    def roll(self) -> NamedRoll:
        if (roll := self.rolls.get(self.name)) is None:
            raise EngineError(f"The roll `{self.name}` has a fault.")
        return roll

    def inputs(self, values: Sequence[Value]) -> dict[str, object]:
        given = zip(self.roll.inputs, values, strict=False)
        return {name: as_input(value) for name, value in given if value is not None}

    def find(self, values: Sequence[Value]) -> Value:
        if (key := repr(values)) not in self._known:
            self._known[key] = odds_of(self.roll, self.roll.scope(self.inputs(values))).outcomes
        return self._known[key]


class _Counter:
    def __init__(self, roll: NamedRoll, scope: Mapping[str, Value]) -> None:
        self.roll = roll
        self.scope = scope
        self.work = 0
        formulas = [*roll.values.values(), *(when for _, when in roll.outcomes)]
        self.nodes = [node for formula in formulas for node in walk(formula.root)]
        self.tallies = [tally for node in self.nodes for tally in self._as_tally(node)]
        tallied = {node for tally in self.tallies for node in walk(tally.call)}
        self.named = {node.name for node in self.nodes if isinstance(node, Name) and node not in tallied}
        self.nothing = _Case((), (), (None,) * len(self.tallies))

    def _as_tally(self, node: Node) -> Iterator[_Tally]:
        if isinstance(node, Call) and node.name in _JOINS and len(node.parts) == 1:
            inner = list(walk(node.parts[0]))
            rolled = [each for each in inner if isinstance(each, Name) and not self._is_plain(each.name)]
            is_faces = len({each.name for each in rolled}) == 1 and self._is_faces(rolled[0].name)
            if is_faces and all(_is_for_each_die(each, rolled) for each in inner):
                yield _Tally(node, rolled[0], _JOINS[node.name])
        elif isinstance(node, Chain) and node.operators in (("in",), ("not in",)):
            face, among = node.parts
            is_fixed = isinstance(face, Constant) or (isinstance(face, Name) and self._is_plain(face.name))
            if is_fixed and isinstance(among, Name) and self._is_faces(among.name):
                yield _Tally(node, among, max if node.operators == ("in",) else min)

    def _is_faces(self, name: str) -> bool:
        return name in (FACES, *(f"{pool}.{FACES}" for pool in self.roll.dice))

    def _is_plain(self, name: str) -> bool:
        return name in self.scope and items_of(self.scope[name]) is None

    def cases(self) -> dict[_Case, int]:
        pools = (self._pool(name, amount) for name, amount in self.roll.amounts(self.scope).items())
        return reduce(self._together, pools)

    def _pool(self, name: str, amount: Amount) -> dict[_Case, int]:
        has_total = bool({name, NATURAL} & self.named)
        has_faces = bool({FACES, f"{name}.{FACES}"} & self.named)
        if not (has_faces or self.tallies):
            odds = distribution(amount)
            each = zip(odds.totals, odds.ways, strict=True)
            return {_Case((total,), ((),), ()): ways for total, ways in each}
        groups = (self._group(name, dice, has_total, has_faces) for dice in dice_of(amount))
        return gathered(
            (_as_pool(case, amount if has_total else None), ways)
            for case, ways in reduce(self._together, groups, {self.nothing: 1}).items()
        )

    def _group(self, pool: str, dice: Dice, has_total: bool, has_faces: bool) -> dict[_Case, int]:
        is_die_by_die = not (has_faces or dice.explode or (has_total and dice.keep < dice.count))
        thrown = 1 if is_die_by_die else dice.count
        found = hands(replace(dice, count=thrown, keep=thrown, keep_is_fixed=False))
        self.spend(len(found) * thrown * len(self.tallies))

        def case_of(hand: tuple[int, ...]) -> _Case:
            kept = hand if is_die_by_die else hand[:: 1 if dice.lowest else -1][: dice.kept_of(len(hand))]
            total = sum(map(dice.worth, kept)) if has_total else 0
            tallies = tuple(self._tallied(tally, pool, hand) for tally in self.tallies)
            return _Case((total,), (hand if has_faces else (),), tallies)

        one = cases = gathered((case_of(hand), ways) for hand, ways in found.items())
        for _ in range(dice.count - thrown):
            joined = self._together(cases, one).items()
            cases = gathered((_Case((sum(case.totals),), ((),), case.tallies), ways) for case, ways in joined)
        return cases

    def _tallied(self, tally: _Tally, pool: str, hand: tuple[int, ...]) -> Value:
        if tally.faces.name not in (FACES, f"{pool}.{FACES}"):
            return None
        return Evaluator({**self.scope, tally.faces.name: hand}, self.roll.lookups).value(tally.call)

    def _together(self, first: Mapping[_Case, int], second: Mapping[_Case, int]) -> dict[_Case, int]:
        self.spend(len(first) * len(second) * (1 + len(self.tallies)))
        return gathered(
            (_Case(one.totals + other.totals, one.faces + other.faces, self._joined(one, other)), ways * more)
            for one, ways in first.items()
            for other, more in second.items()
        )

    def _joined(self, one: _Case, other: _Case) -> tuple[Value, ...]:
        return tuple(
            right if left is None else left if right is None else tally.join(left, right)
            for tally, left, right in zip(self.tallies, one.tallies, other.tallies, strict=True)
        )

    def total_and_outcome(self, case: _Case) -> tuple[int, int | None]:
        scope = dict(self.scope)
        self.roll.add_dice(scope, case.totals, case.faces)
        # With no dice at all, a tally is worked out as it would be in a roll.
        tallied = zip(self.tallies, case.tallies, strict=True)
        return self.roll.total_and_outcome(
            scope, {tally.call: value for tally, value in tallied if value is not None}
        )

    def spend(self, steps: int) -> None:
        self.work += steps
        if self.work > MAX_WORK:
            raise _past_limit(MAX_WORK, "steps of counting")


def _as_pool(case: _Case, amount: Amount | None) -> _Case:
    totals = iter(case.totals)
    total = evaluate(amount, lambda _: next(totals)) if amount else 0
    return _Case((total,), (tuple(sorted(face for hand in case.faces for face in hand)),), case.tallies)


def _is_for_each_die(node: Node, faces: list[Name]) -> bool:
    """Whether a part that holds the faces treats each by itself."""
    if isinstance(node, Chain) and node.operators[0] in ("in", "not in"):
        return not any(each in faces for part in node.parts[1:] for each in walk(part))
    if isinstance(node, Chain):
        return node.operators[0] not in ("and", "or", "otherwise")
    if isinstance(node, Call) and node.name != BRACKETS:
        return not any(each in faces for each in walk(node))
    return not isinstance(node, OpenDice)


def _past_limit(limit: int, unit: str) -> EngineError:
    return EngineError(f"The limit for exact odds is {limit:,} {unit}. These dice can still be rolled.")

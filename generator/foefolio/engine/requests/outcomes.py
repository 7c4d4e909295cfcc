"""Every outcome of a roll, so that a page can throw its dice and look one up before the engine starts."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import read_fields
from foefolio.engine.operation import Answer, Operation

MAX_RESULTS = 1_000
_SHOWN = ("outcome", "row", "critical", "parts", "entries")
"""What a page shows of an answer, beside its total and its working."""


class Group(NamedTuple):
    """Dice of which only the sum matters."""

    dice: int
    lowest: int
    highest: int

    def sums(self) -> range:
        return range(self.dice * self.lowest, self.dice * self.highest + 1)

    def throws(self) -> list[list[int]]:
        """One way to throw each sum, from the lowest up."""
        faces = [self.lowest] * self.dice
        found = [faces.copy()]
        for place, face in product(range(self.dice), range(self.lowest + 1, self.highest + 1)):
            faces[place] = face
            found.append(faces.copy())
        return found


class _Watched(Roller):
    """Notes which dice a roll asks for."""

    explains = False

    def __init__(self, dice: Sequence[int] | None = None, seed: int | None = None) -> None:
        super().__init__(dice, seed)
        self.groups: list[Group] = []

    def _draw(self, count: int, sides: int, lowest: int) -> tuple[int, ...]:
        self.groups.append(Group(count, lowest, lowest + sides - 1))
        return super()._draw(count, sides, lowest)


def outcome_table(operation: object, request: Mapping[str, Any]) -> dict[str, Any] | None:
    """None if the request is refused, has too many results, or throws dice that depend on other dice.

    `totals` and `picks`, which index `outcomes`, have an item for each combination of the sums of the groups
    in `dice`. The last group's sum changes fastest.
    """
    if not (isinstance(operation, Operation) and operation.rolls):
        return None
    try:
        fields = read_fields(operation.fields, {key: request[key] for key in request if key != "op"})
        if fields.pop("dice") is not None or fields.pop("seed") is not None:
            return None
        return _tabulate(operation, fields)
    except EngineError:
        return None


def _tabulate(operation: Operation, fields: dict[str, Any]) -> dict[str, Any] | None:
    first = _Watched(seed=0)
    operation.function(first, **fields)
    groups, by_sum = first.groups, operation.by_sum(fields)
    if not by_sum:
        groups = [group._replace(dice=1) for group in groups for _ in range(group.dice)]
    if prod(len(group.sums()) for group in groups) > MAX_RESULTS:
        return None

    def rolled(throws: tuple[list[int], ...]) -> Answer:
        roller = _Watched([face for throw in throws for face in throw])
        answer = operation.function(roller, **fields)
        return answer if roller.groups == first.groups else {}

    if by_sum and operation.from_sums:
        answers = map(partial(operation.from_sums, fields), product(*map(Group.sums, groups)))
    else:
        answers = map(rolled, product(*map(Group.throws, groups)))
    totals, picks, outcomes = [], [], list[Answer]()
    for answer in answers:
        if "total" not in answer:
            return None
        if (outcome := {key: answer[key] for key in _SHOWN if key in answer}) not in outcomes:
            outcomes.append(outcome)
        totals.append(answer["total"])
        picks.append(outcomes.index(outcome))
    return {"dice": groups, "totals": totals, "picks": picks, "outcomes": outcomes}

"""An operation: the fields that a request may have, and the function that answers it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from foefolio.engine.dice.groups import FATE_FACES
from foefolio.engine.dice.rolling import MAX_FACES, Roller
from foefolio.engine.fields import Optional, Reader, integer, list_of, read_fields
from foefolio.engine.frozen import frozen

# The largest integer that JavaScript holds exactly.
MAX_SEED = 2**53 - 1

Answer = dict[str, Any]
Handler = Callable[[Mapping[str, Any]], Answer]

CHART_ROWS = Optional(integer(1, 1_000), 120)
ROLL_FIELDS = {
    "dice": Optional(list_of(integer(min(FATE_FACES)), most=MAX_FACES)),
    "seed": Optional(integer(0, MAX_SEED)),
}


@frozen
class Operation:
    """A handler that checks a request's fields and passes them to `function` by name."""

    function: Callable[..., Answer]
    fields: Mapping[str, Reader]
    rolls: bool = False
    by_sum: Callable[[Mapping[str, Any]], bool] = lambda fields: False
    """Whether, with these fields, the outcome depends only on the sum of each group of dice."""
    only_for_working: tuple[str, ...] = ()
    """Fields that change nothing in a table of outcomes, so that requests can share one."""
    takes_game: bool = False
    """Whether `function` is first given the game that is asked, as its game.yaml declares it."""
    from_sums: Callable[[Mapping[str, Any], Sequence[int]], Answer] | None = None
    """Where `by_sum` holds, a quick way to a total and its outcome, from the fields and each group's sum."""

    def __call__(self, request: Mapping[str, Any]) -> Answer:
        values = read_fields(self.fields, request)
        if not self.rolls:
            return self.function(**values)
        roller = Roller(values.pop("dice"), values.pop("seed"))
        return {**self.function(roller, **values), "dice": list(roller.finish())}


class Operations(dict[str, Operation]):
    """Operations by full name, collected with decorators."""

    def __init__(self, prefix: str) -> None:
        super().__init__()
        self.prefix = prefix

    def add(self, **fields: Reader) -> Callable[[Callable[..., Answer]], Operation]:
        """Add the decorated function under its own name."""
        return lambda function: self._register(Operation(function, fields))

    def with_game(self, operation: Operation) -> Operation:
        """Above any of the others, it gives the function a `Game` first: a site's own copy, if it has one."""
        return self._register(replace(operation, takes_game=True))

    def add_roll(self, **fields: Reader) -> Callable[[Callable[..., Answer]], Operation]:
        """Add a function that takes a `Roller` first. Its requests may carry `dice` or `seed`."""
        return lambda function: self._register(Operation(function, {**fields, **ROLL_FIELDS}, rolls=True))

    def add_summed_roll(
        self,
        when: Callable[[Mapping[str, Any]], bool],
        only_for_working: tuple[str, ...] = (),
        from_sums: Callable[[Mapping[str, Any], Sequence[int]], Answer] | None = None,
        /,
        **fields: Reader,
    ) -> Callable[[Callable[..., Answer]], Operation]:
        """Add a roll in which only each group's sum matters. Its table of outcomes is then much smaller."""
        return lambda function: self._register(
            Operation(function, {**fields, **ROLL_FIELDS}, True, when, only_for_working, from_sums=from_sums)
        )

    def _register(self, operation: Operation) -> Operation:
        self[f"{self.prefix}.{operation.function.__name__}"] = operation
        return operation

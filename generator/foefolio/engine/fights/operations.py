"""A game's `step`, `fight`, `plan` and `quick_creature` operations."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from foefolio.engine.fields import Optional, Reader, integer, text
from foefolio.engine.operation import Answer, Operations

if TYPE_CHECKING:
    from foefolio.engine.fights.tracker import Tracker


def _as_given(value: object, path: str) -> object:
    return value


_MAYBE = Optional(_as_given)
_FIGHT_FIELDS: dict[str, Reader] = {
    "cast": _as_given,
    "state": _MAYBE,
    "plan": _MAYBE,
    "roster": _MAYBE,
    "action": _MAYBE,
}


def tracker_operations(prefix: str, source: str | Callable[[], Tracker]) -> Operations:
    """`source` gives the tracker, or names a package that exports it as `GAME`.

    It is not used until a request needs it, so that a page's first roll does not wait.
    """
    operations = Operations(prefix)

    @operations.add(**_FIGHT_FIELDS)
    def step(**fields: object) -> Answer:
        return _tracker(source).step(**fields)

    @operations.add(route=text, name=text, health=integer(1))
    def quick_creature(route: str, name: str, health: int) -> Answer:
        return _tracker(source).quick_creature(route, name, health)

    @operations.add(**_FIGHT_FIELDS)
    def fight(**fields: object) -> Answer:
        return _tracker(source).fight(**fields)

    @operations.add(cast=_as_given, plan=_as_given, action=_MAYBE)
    def plan(**fields: object) -> Answer:
        return _tracker(source).plan(**fields)

    return operations


def _tracker(source: str | Callable[[], Tracker]) -> Tracker:
    return import_module(source).GAME if isinstance(source, str) else source()

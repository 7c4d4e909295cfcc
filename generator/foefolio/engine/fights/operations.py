"""A game's `fight` and `plan` operations."""

from importlib import import_module
from typing import Any

from foefolio.engine.fields import Optional
from foefolio.engine.operation import Answer, Operations


def _unread(value: object, path: str) -> object:
    return value


def fight_operations(prefix: str, package: str) -> Operations:
    """`package` exports a `GAME`. It is imported on first use, so that a page's first roll does not wait."""
    operations = Operations(prefix)
    maybe = Optional(_unread)

    @operations.add(cast=_unread, state=maybe, plan=maybe, roster=maybe, action=maybe)
    def fight(**fields: Any) -> Answer:
        return dict(import_module(package).GAME.fight(**fields))

    @operations.add(cast=_unread, plan=_unread, action=maybe)
    def plan(**fields: Any) -> Answer:
        return dict(import_module(package).GAME.plan(**fields))

    return operations

"""Actions by name, and reading the `{"do": name, …}` that asks for one."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import Optional, Reader, describe, mismatch, one_of, read_fields, text
from foefolio.engine.text import listed

MAX_NAME = 80

Function = Callable[..., None]
ActionTable = Mapping[str, tuple[Function, dict[str, Reader]]]


class Actions(dict[str, tuple[Function, dict[str, Reader]]]):
    """What can be done to a fight or a plan, by name, each with the fields that it takes."""

    def add(self, **fields: Reader) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            self[function.__name__] = function, fields
            return function

        return register


class FieldError(EngineError):
    """An action's fields could not be read, so no rule was tried."""


def read_action(actions: ActionTable, action: object, **shared: Reader) -> tuple[Function, dict[str, Any]]:
    if not isinstance(action, Mapping):
        raise mismatch("action", "an object", action)
    function, fields = actions[one_of(actions)(action.get("do"), "action.do")]
    try:
        return function, read_fields(fields | shared, {key: action[key] for key in action if key != "do"})
    except EngineError as error:
        raise FieldError(str(error)) from None


def short_name(value: object, path: str) -> str:
    name = " ".join(text(value, path).split())
    if len(name) > MAX_NAME:
        raise EngineError(f"A name has {MAX_NAME} characters at most, not {len(name):,}.")
    return name


def known(word: str, among: Collection[str], what: str) -> str:
    """Refuses a word that the game does not have. An empty one stands for none."""
    if word and word not in among:
        others = f" Choose {listed(among, 'or')}." if among else ""
        raise EngineError(f"This game has no {what} {describe(word)}.{others}")
    return word


NAME = Optional(short_name, "")
WORD = Optional(text, "")

"""One entrance for every request, from the browser's worker and from the command line."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from itertools import accumulate
from typing import Any

from foefolio.engine.errors import DiceError, EngineError, RuleError
from foefolio.engine.fields import describe, suggestion
from foefolio.engine.operation import Answer, Handler, Operation
from foefolio.engine.requests import dice as dice_operations
from foefolio.engine.requests.tables import OPERATIONS as TABLE_OPERATIONS

MAX_REQUEST_LENGTH = 1_000_000
MAX_REQUEST_DEPTH = 32

_DEPTH_CHANGE = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_NOT_BRACKETS = bytes(each for each in range(128) if each not in _DEPTH_CHANGE)


class Dispatcher:
    """Answers requests. Bad input gives an answer whose `ok` is false, never an exception."""

    def __init__(self, operations: Mapping[str, Handler]) -> None:
        self._rules = operations
        self.operations: Mapping[str, Handler] = {
            **dice_operations.OPERATIONS,
            **TABLE_OPERATIONS,
            **{n: e for n, e in operations.items() if not (isinstance(e, Operation) and e.takes_game)},
        }
        self._find_game: Callable[[str], Mapping[str, Any] | None] = lambda game: None

    @classmethod
    def for_rules(cls, module_names: Iterable[str]) -> Dispatcher:
        """A dispatcher for dice, and for the `OPERATIONS` of each named rules package."""
        operations: dict[str, Handler] = {}
        # Ours come first, so that the message about a clash names the other.
        for name in sorted(dict.fromkeys(module_names), key=lambda name: not name.startswith("foefolio.")):
            added = import_module(name).OPERATIONS
            for shared in added.keys() & (operations.keys() | dice_operations.OPERATIONS.keys()):
                mend = "Start each operation's name with its game's id."
                raise EngineError(f"{name} answers `{shared}`, as other rules do already. {mend}")
            operations.update(added)
        return cls(operations)

    def with_games(self, find: Callable[[str], Mapping[str, Any] | None]) -> Dispatcher:
        """Also answers for the declared games whose data `find` gives by id. Each starts when first asked."""
        self._find_game = find
        return self

    def answer(self, request: object) -> Answer:
        try:
            result = self._run(request)
        except EngineError as error:
            return _refusal(error)
        return {"ok": True, **result, "steps": list(result["steps"])}

    def answer_json(self, line: str) -> str:
        try:
            answer = self.answer(_decode(line))
        except EngineError as error:
            answer = _refusal(error)
        return json.dumps(answer, separators=(",", ":"), check_circular=False)

    def _run(self, request: object) -> Answer:
        if not isinstance(request, Mapping):
            raise EngineError(f"A request must be an object, not {describe(request)}.")
        name = request.get("op")
        if not isinstance(name, str):
            raise EngineError('A request needs `op`, the name of an operation such as "dice.roll".')
        return self.operation(name)({key: value for key, value in request.items() if key != "op"})

    def operation(self, name: str) -> Handler:
        if name not in self.operations and (data := self._find_game(name.partition(".")[0])):
            # Most of the engine is behind this import, and a roll of plain dice needs none of it.
            from foefolio.engine.requests.game import DeclaredGame

            self.operations = {**DeclaredGame(data).operations(self._rules), **self.operations}
        if name not in self.operations:
            hint = suggestion(name, self.operations)
            raise EngineError(f"Unknown operation {describe(name)}. {hint}".rstrip())
        return self.operations[name]


def _decode(line: str) -> object:
    if len(line) > MAX_REQUEST_LENGTH:
        raise EngineError(f"The limit is {MAX_REQUEST_LENGTH:,} characters in a request.")
    # The JSON parser recurses in C, and overflowing the stack in WebAssembly kills the interpreter.
    if _depth_of(line) > MAX_REQUEST_DEPTH:
        raise EngineError(f"The limit is {MAX_REQUEST_DEPTH} levels of nesting in a request.")
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise EngineError(f"The request is not valid JSON at character {error.pos + 1}.") from None
    except ValueError:
        raise EngineError("The request holds a number with too many digits.") from None


def _depth_of(line: str) -> int:
    """How deep the brackets go that are not in a string."""
    pieces = line.replace("\\\\", "").replace('\\"', "").split('"')
    brackets = "".join(pieces[::2]).encode("ascii", "ignore").translate(None, _NOT_BRACKETS)
    return max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)), default=0)


def _refusal(error: EngineError) -> Answer:
    answer: Answer = {"ok": False, "error": str(error)}
    if isinstance(error, DiceError):
        answer["position"] = error.position
    if isinstance(error, RuleError):
        answer["rule"] = error.rule
    return answer

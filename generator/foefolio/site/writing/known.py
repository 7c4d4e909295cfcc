"""Adds to a page what the engine would say there first: rolls' outcomes, and calculators' answers."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.system import Filled, Request
from foefolio.engine.errors import EngineError
from foefolio.engine.operation import Operation
from foefolio.engine.requests.outcomes import outcome_table
from foefolio.site.data.indexes import JSON

_ROLL = re.compile(r"data-roll='(\{[^']*)'(?: data-varies='([^']*)')?")
_WIDGET = re.compile(
    r"""widget" data-module="([^"]*)"(?: data-inputs='([^']*)')?(?: data-about='([^']*)')?"""
)

_MOST_BARS = 60


class Known:
    """What one build has worked out. known.js reads it."""

    def __init__(self, catalog: Catalog, sheet_of: Callable[[Entry], dict[str, Any]]) -> None:
        self._catalog, self._sheet_of = catalog, sheet_of
        self._rolls: dict[tuple[str, str], str] = {}
        self._outcomes: dict[str, str] = {}
        self._answers: dict[str, str] = {}
        self._questions = {
            f"systems/{system.id}/{tool}.js": (system.id, ask)
            for system in catalog.systems
            for tool, ask in system.first_questions.items()
        }

    def added_to(self, page: str, content: str = "") -> str:
        """`content` is part of the page as it was first written, if another plugin may have respelt it."""
        before, end, after = page.rpartition("</body>")
        return (
            f"{before}{known}\n{end}{after}" if end and (known := self.template_for(page + content)) else page
        )

    def template_for(self, page: str) -> str:
        rolls, widgets = dict.fromkeys(_ROLL.findall(page)), dict.fromkeys(_WIDGET.findall(page))
        if not (rolls or widgets):
            return ""
        for roll in (each for each in rolls if each not in self._rolls):
            self._rolls[roll] = _items(self._tables(*map(_decode, roll)))
        asked = (each for name, *rest in widgets for each in self._first_questions(name, *map(_decode, rest)))
        tables = ",".join(filter(None, map(self._rolls.get, rolls)))
        answers = ",".join(map(self._answered, asked))
        data = f'{{"rolls":[{tables}],"answers":[{answers}]}}'
        return f"<template data-known>{data}</template>"

    def first_steps(self, module: str, inputs: str, about: str) -> list[str]:
        """The working that a calculator shows at first, from its element's attributes."""
        answers = map(
            self._catalog.engine.answer, self._first_questions(module, _decode(inputs), _decode(about))
        )
        return list(dict.fromkeys(step for answer in answers for step in answer.get("steps", ())))

    def _answered(self, request: Request) -> str:
        if (key := JSON.encode(request)) not in self._answers:
            self._answers[key] = _items([[request, self._catalog.engine.answer(request)]])
        return self._answers[key]

    def _tables(self, request: dict[str, Any], varies: dict[str, list[Any]]) -> Iterator[object]:
        """`[request, [[table, changes], …]]`, where each change to the request is one that has that table."""
        request.pop("others", None)
        changes = [{}, *(dict(zip(varies, each, strict=True)) for each in product(*varies.values()) if each)]
        found: dict[str, list[object]] = {}
        with suppress(EngineError):
            operation = self._catalog.engine.operation(str(request.get("op")))
            ignored = operation.only_for_working if isinstance(operation, Operation) else ()
            for change in changes:
                asked = {key: value for key, value in (request | change).items() if key not in ignored}
                if (key := JSON.encode(asked)) not in self._outcomes:
                    self._outcomes[key] = JSON.encode(outcome_table(operation, asked))
                found.setdefault(self._outcomes[key], []).append(change)
        if tables := [[table, same] for text, same in found.items() if (table := json.loads(text))]:
            yield [request, tables]

    def _first_questions(
        self, module: str, inputs: dict[str, Any], about: dict[str, Any]
    ) -> Iterable[Request]:
        entry = self._catalog.by_route.get(inputs.get("creature", ""))
        filled = Filled(inputs, self._sheet_of(entry) if isinstance(entry, Entry) else {})
        if module == "js/widgets/dice.js":
            return _dice_questions(filled)
        if module == "js/widgets/roll.js":
            return _named_roll_questions(filled, about)
        game, ask = self._questions.get(module, ("", None))
        return ask(filled._replace(game=game)) if ask else ()


def _dice_questions(filled: Filled) -> Iterator[Request]:
    dice, versus, target = filled.text("dice", "2d6"), filled.text("versus"), filled.number("total")
    yield {"op": "dice.odds", "expression": dice, "target": target, "max_rows": _MOST_BARS}
    if versus:
        yield {"op": "dice.compare", "first": dice, "second": versus, "max_rows": _MOST_BARS}
    if versus and target is not None:
        yield {"op": "dice.odds", "expression": versus, "target": target, "max_rows": 1}


def _named_roll_questions(filled: Filled, about: dict[str, Any]) -> Iterator[Request]:
    filled = Filled({each["name"]: each["start"] for each in about["inputs"]} | dict(filled.inputs), {})
    readers: dict[str, Any] = {"yes-no": filled.is_on, "number": filled.number}
    inputs = {each["name"]: readers.get(each["type"], filled.text)(each["name"]) for each in about["inputs"]}
    if "op" in about:
        yield from [] if about["rolls"] else [{"op": about["op"], **inputs}]
        return
    yield {"op": f"{about['game']}.odds", "roll": about["roll"], "inputs": inputs, "max_rows": _MOST_BARS}


def _decode(attribute: str) -> dict[str, Any]:
    """An author's page may quote anything."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(html.unescape(attribute)), dict):
            return value
    return {}


def _items(values: Iterable[object]) -> str:
    return ",".join(map(JSON.encode, values)).replace("<", "\\u003c").replace("&", "\\u0026")

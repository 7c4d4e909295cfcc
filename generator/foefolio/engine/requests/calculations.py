"""A game's `calculations`: requests whose inputs, sums, refusals and steps its game.yaml writes out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from foefolio.engine import fields
from foefolio.engine.dice import rolling
from foefolio.engine.dice.charts import chance_fields
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import DiceError, EngineError, RuleError
from foefolio.engine.formulas import Lookups, Value, parse, parse_text
from foefolio.engine.formulas.nodes import Call
from foefolio.engine.formulas.values import as_number, items_of
from foefolio.engine.operation import ROLL_FIELDS, Answer, Operation
from foefolio.engine.rolls.inputs import Input
from foefolio.engine.rolls.odds import RollChances

ROLLED = ("total", "faces", "outcome")
"""What a calculation's `roll` gives its formulas."""
WORDS: dict[str, fields.Reader] = {"text": fields.text, "word": fields.word}


def calculation(data: Mapping[str, Any], lookups: Lookups) -> Operation:
    """From the data that is made of a checked game.yaml."""
    readers = {name: _reader(each) for name, each in data["inputs"].items()}
    if data["roll"]:
        return Operation(partial(_answer, data, lookups), readers | ROLL_FIELDS, rolls=True)
    return Operation(partial(_answer, data, lookups, None), readers)


def _reader(about: Mapping[str, Any]) -> fields.Reader:
    reader: fields.Reader
    if "each" in about:
        each = about["each"]
        parts = {} if isinstance(each, str) else {name: _reader(part) for name, part in each.items()}
        item = fields.record(dict, **parts) if parts else WORDS.get(each, fields.SIGNED)
        reader = fields.list_of(item, least=0 if about["optional"] else 1)
    elif "keys" in about:
        reader = fields.mapping(about["keys"], fields.SIGNED)
    elif about["type"] in WORDS:
        reader = WORDS[about["type"]]
    else:
        reader = partial(_read, {k: v for k, v in about.items() if k not in ("optional", "name")})
    default = about.get("default")
    empty = [] if "each" in about else None if default is None else reader(default, "")
    return fields.Optional(reader, empty) if about["optional"] else reader


def _read(about: Mapping[str, Any], value: object, path: str) -> Value:
    return Input(path, **about).read(value)


@dataclass
class _Scope(Mapping[str, Value]):
    """Works out each value when it is first needed, so that a refusal comes before what it guards."""

    known: dict[str, Value]
    sources: Mapping[str, Callable[[], Mapping[str, Value]]]

    def __getitem__(self, name: str) -> Value:
        if name not in self.known:
            self.known |= self.sources[name]()
        return self.known[name]

    def __iter__(self) -> Iterator[str]:
        return iter({**self.known, **self.sources})

    def __len__(self) -> int:
        return len({**self.known, **self.sources})


def _answer(
    data: Mapping[str, Any], lookups: Lookups, roller: rolling.Roller | None, /, **inputs: Value
) -> Answer:
    def value(formula: str) -> Value:
        return parse(formula).value(scope, lookups)

    def named(name: str) -> dict[str, Value]:
        return {name: value(data["values"][name])}

    def said(rows: list[Mapping[str, str]]) -> Iterator[tuple[str, Mapping[str, str]]]:
        held = (row for row in rows if parse(row.get("when", "yes")).holds(scope, lookups))
        return ((str(parse_text(row["say"]).value(scope, lookups)), row) for row in held)

    sources = {name: partial(named, name) for name in data["values"]}
    rolled = dict.fromkeys(ROLLED, lambda: _roll(data["roll"], scope, lookups, roller)) if roller else {}
    scope: _Scope = _Scope(inputs, {**sources, **rolled})
    try:
        for cause, row in said(data["refuse"]):
            raise RuleError(cause, row["rule"]) if "rule" in row else EngineError(cause)
        answer: Answer = {"total": scope["total"], "outcome": scope["outcome"]} if roller else {}
        for name, formula in data["answer"].items():
            result = value(formula)
            answer |= (
                chance_fields(Fraction(as_number(result))) if name == "chance" else {name: _plain(result)}
            )
        if roller and not roller.explains:
            return answer
        sums = (
            f"{label}: {parse(formula).working(scope, lookups, named=True)}"
            for label, formula in data["sums"]
        )
        return answer | {"steps": [*sums, *(step for step, _ in said(data["steps"]) if step)]}
    except DiceError as error:
        raise EngineError(f"{data['label']} cannot be worked out. {error}") from None


def _roll(text: str, scope: _Scope, lookups: Lookups, roller: rolling.Roller) -> dict[str, Value]:
    formula, before = parse(text), len(roller.faces)
    called = lookups.get(formula.root.name) if isinstance(formula.root, Call) else None
    if isinstance(called, RollChances):
        result = called.roll.roll(roller, called.inputs(formula.arguments(scope, lookups)), roller.explains)
        return {"total": result.total, "outcome": result.outcome, "faces": roller.faces[before:]}
    dice = formula.value(scope, lookups)
    total = rolling.roll(dice, roller).total if isinstance(dice, Amount) else int(as_number(dice))
    return {"total": total, "outcome": "", "faces": roller.faces[before:]}


def _plain(value: Value) -> object:
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if (items := items_of(value)) is not None:
        return [*map(_plain, items)]
    return str(value) if isinstance(value, Fraction | Amount) else value

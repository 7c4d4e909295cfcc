"""Reads `encounters`: the party's numbers, and how foes are weighed against it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from foefolio.content.problems import FieldPath
from foefolio.engine.fields import MAX_INTEGER
from foefolio.engine.fights.weighing import Figure, PartyNumber, Weighing
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fight.context import Context
from foefolio.game_file.formulas import is_usable_name
from foefolio.game_file.roll_inputs import read_input


def read_weighing(about: Mapping[str, Any], context: Context) -> Weighing:
    party = {name: _party_number(name, written, context) for name, written in about.get("party", {}).items()}
    names = ["heroes", *party]
    cost = context.amount(about.get("cost"), ("encounters", "cost"), [*names, *context.field_names])
    names += ["foes", *(f"foes.{name}" for name in context.field_names), *["cost"] * ("cost" in about)]
    budget = context.formula(about.get("budget"), ("encounters", "budget"), names)
    names += ["budget"] * ("budget" in about)
    values = {}
    for label, text in about.get("values", {}).items():
        values[name_for(label)] = Figure(label, context.formula(text, ("encounters", "values", label), names))
        names.append(name_for(label))
    difficulty = [
        Figure(k, context.formula(v, ("encounters", "difficulty", k), names))
        for k, v in about.get("difficulty", {}).items()
    ]
    advice = [
        Figure(each["say"], context.formula(each["when"], ("encounters", "advice", at, "when"), names))
        for at, each in enumerate(about.get("advice", ()))
    ]
    unit = about.get("label") or (context.label(cost) if cost in context.fields else "Cost")
    reward = None
    for name, text in about.get("reward", {}).items():
        place = "encounters", "reward", name
        if name not in party:
            context.key_fault(
                place, f"The party has no number `{name}`.", "Add it under `party`, so that it is kept."
            )
        reward = Figure(name, context.formula(text, place, [*party, "heroes", *["cost"] * ("cost" in about)]))
    return Weighing(party, unit, cost, budget, values, tuple(difficulty), tuple(advice), reward)


def _party_number(name: str, written: object, context: Context) -> PartyNumber:
    place: FieldPath = ("encounters", "party", name)
    read = read_input(name, written, place, context.source)
    if is_usable_name(name, place, context.source) and name in ("heroes", "foes", "cost", "budget"):
        context.key_fault(
            place, f"Every encounter has `{name}` already.", "Remove it, or choose another name."
        )
    low, high = max(read.min, 0), min(read.max, MAX_INTEGER)
    default = low if read.default is None else read.default
    if read.type != "number" or not isinstance(default, int) or not low <= default <= high:
        mend = "Write a default such as `1`, or a range such as `1-20`."
        context.fault(place, f"A party's number is a whole one from 0 to {MAX_INTEGER:,}.", mend)
        default = low
    return PartyNumber(read.label, default, low, high)

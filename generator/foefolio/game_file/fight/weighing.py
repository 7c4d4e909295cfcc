"""Reads `encounters`: the party's numbers, and how foes are weighed against it."""

from __future__ import annotations

from foefolio.engine.fields import MAX_INTEGER
from foefolio.engine.fights.weighing import Figure, PartyNumber, Weighing
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fight.context import Context
from foefolio.game_file.formulas import is_usable_name
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import read_input


def read_weighing(at: Place, context: Context) -> Weighing:
    party = {each.name: _party_number(each) for each in at["party"]}
    names = ["heroes", *party]
    context.used.update(party)
    cost = context.amount(at["cost"], [*names, *context.field_names])
    reward = None
    for each in at["reward"]:
        if each.name not in party:
            mend = "Add it under `party`, so that it is kept."
            each.key.error(f"The party has no number `{each.name}`.", mend)
        reward = Figure(each.name, context.formula(each, [*names, *at.written("cost")]))
    names += ["foes", *context.foe_lists, *(f"party.{name}" for name in party), *at.written("cost")]
    budget = context.formula(at["budget"], names)
    names += at.written("budget")
    values = {}
    for each in at["values"]:
        values[name_for(each.name)] = Figure(each.name, context.formula(each, names))
        names.append(name_for(each.name))
    difficulty = tuple(Figure(each.name, context.formula(each, names)) for each in at["difficulty"])
    advice = tuple(Figure(each.get("say"), context.formula(each["when"], names)) for each in at["advice"])
    unit = at.get("label") or (context.label(cost) if cost in context.fields else "Cost")
    return Weighing(party, unit, cost, budget, values, difficulty, advice, reward)


def _party_number(at: Place) -> PartyNumber:
    read = read_input(at)
    if is_usable_name(at.name, at) and at.name in ("heroes", "foes", "cost", "budget", "id", "name"):
        at.key.error(f"Every encounter has `{at.name}` already.", "Remove it, or choose another name.")
    low, high = max(read.min, 0), min(read.max, MAX_INTEGER)
    default = low if read.default is None else read.default
    if read.type != "number" or not isinstance(default, int) or not low <= default <= high:
        mend = "Write a default such as `1`, or a range such as `1-20`."
        at.error(f"A party's number is a whole one from 0 to {MAX_INTEGER:,}.", mend)
        default = low
    return PartyNumber(read.label, default, low, high)

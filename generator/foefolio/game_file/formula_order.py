"""Reads a kind's formulas, and finds an order in which they can be worked out."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from foefolio.content.problems import quoted
from foefolio.engine.formulas import Formula
from foefolio.engine.frozen import frozen
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.formulas import in_order, read_formula


@frozen
class Step:
    """What is worked out for one field."""

    field: Field
    formula: Formula | None
    accept: Formula | None
    working: Formula | None
    parts: tuple[Step, ...]
    uses: frozenset[str]
    """The fields beside or above it that it needs."""


def read_steps(fields: Mapping[str, Field], outer: Collection[str] = ()) -> tuple[Step, ...]:
    """A step for each field, after those that it uses."""
    names = [*(name for name in outer if name.partition(".")[0] not in fields), *names_in(fields)]
    steps = {name: _step(field, names, fields) for name, field in fields.items()}
    # What uses the field under a `difference` has to wait until that is settled.
    uses = {
        name: step.uses | {n for n, each in fields.items() if n != name and each.difference in step.uses}
        for name, step in steps.items()
    }
    places = {name: each.at["formula"] for name, each in fields.items()}
    order = in_order(uses, places, "Take one of them from the entry, with no formula.")
    return tuple(steps[name] for name in order)


def _step(field: Field, names: list[str], beside: Mapping[str, Field]) -> Step:
    own = [*names, "value", "key"] if field.for_each else names
    formula, working = read_formula(field.at["formula"], own), read_formula(field.at["working"], own)
    accept = read_formula(field.at["accept"], [*own, "derived"])
    uses = {name for each in (formula, working) if each for name in each.uses}
    uses |= accept.uses - {field.name} if accept else set()
    if field.for_each:
        uses = uses - {"value", "key"} | {field.for_each}
    other = beside.get(field.difference)
    if formula and field.difference and not (other and other.name in uses and type(other.default) is int):
        cause = f"{quoted(field.difference)} is not a number beside this one that its formula uses."
        field.at["difference"].error(cause, "Name one that has a `default`.")
    parts = read_steps(field.parts, [*names, *["place"] * field.is_list]) if field.parts else ()
    inner = names_in(field.parts)
    uses |= {name for part in parts for name in part.uses if name not in inner}
    noted = {further: name for name, each in beside.items() for further in each.further_names}
    needed = {noted.get(name, name) for name in uses if noted.get(name) != field.name or not accept}
    return Step(field, formula, accept, working, parts, frozenset(needed))

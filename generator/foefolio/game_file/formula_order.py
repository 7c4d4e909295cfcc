"""Reads a kind's formulas and checks, and finds an order in which they can be worked out."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from foefolio.content.problems import FieldPath, quoted
from foefolio.content.reading.source import Source
from foefolio.engine.formulas import Formula, Lookups
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.formulas import read_formula
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.rows import Row, read_row


@dataclass(frozen=True)
class Step:
    """What is worked out for one field."""

    field: Field
    formula: Formula | None
    accept: Formula | None
    working: Formula | None
    parts: tuple[Step, ...]
    uses: frozenset[str]
    """The fields beside or above it that it needs."""


def read_steps(
    fields: Mapping[str, Field], lookups: Lookups, source: Source, outer: Collection[str] = ()
) -> tuple[Step, ...]:
    """A step for each field, after those that it uses."""
    names = [*(name for name in outer if name.partition(".")[0] not in fields), *names_in(fields)]
    steps = {name: _step(field, names, fields, lookups, source) for name, field in fields.items()}
    sorter = TopologicalSorter({name: sorted(step.uses & steps.keys()) for name, step in steps.items()})
    for name, field in fields.items():
        if field.difference:
            # What uses that field has to wait until it is settled.
            for user in (each for each in steps if each != name and field.difference in steps[each].uses):
                sorter.add(user, name)
    try:
        return tuple(steps[name] for name in sorter.static_order())
    except CycleError as error:
        circle = error.args[1][:0:-1]
        start = circle.index(min(circle, key=list(fields).index))
        first, *rest = (f"`{name}`" for name in (*circle[start:], *circle[: start + 1]))
        cause = f"The formulas go round in a circle: {first} needs {', which needs '.join(rest)}."
        mend = "Take one of them from the entry, with no formula."
        source.error((*fields[circle[start]].place, "formula"), "formula-cycle", cause, mend)
        return ()


def read_checks(kind: DeclaredKind, lookups: Lookups, source: Source) -> tuple[Row, ...]:
    found = (
        _check(about, (*kind.place, "checks", index), kind, lookups, source)
        for index, about in enumerate(kind.about.get("checks", ()))
    )
    return tuple(check for check in found if check)


def _step(
    field: Field, names: list[str], beside: Mapping[str, Field], lookups: Lookups, source: Source
) -> Step:
    own = [*names, "value", "key"] if field.for_each else names
    formula, accept, working = (
        read_formula(text, (*field.place, key), [*own, *more], lookups, source) if text else None
        for key, text, more in (
            ("formula", field.formula, []),
            ("accept", field.accept, ["derived"]),
            ("working", field.working, []),
        )
    )
    uses = {name for each in (formula, working) if each for name in each.uses}
    uses |= accept.uses - {field.name} if accept else set()
    if field.for_each:
        uses = uses - {"value", "key"} | {field.for_each}
    other = beside.get(field.difference)
    if formula and field.difference and not (other and other.name in uses and type(other.default) is int):
        cause = f"{quoted(field.difference)} is not a number beside this one that its formula uses."
        source.error((*field.place, "difference"), "bad-game", cause, "Name one that has a `default`.")
    parts = (
        read_steps(field.parts, lookups, source, [*names, *["place"] * field.is_list]) if field.parts else ()
    )
    inner = names_in(field.parts)
    uses |= {name for part in parts for name in part.uses if name not in inner}
    noted = {further: name for name, each in beside.items() for further in each.further_names}
    needed = {noted.get(name, name) for name in uses if noted.get(name) != field.name or not accept}
    return Step(field, formula, accept, working, parts, frozenset(needed))


def _check(
    about: Mapping[str, Any], place: FieldPath, kind: DeclaredKind, lookups: Lookups, source: Source
) -> Row | None:
    row = read_row(about, place, kind.fields, names_in(kind.fields), lookups, source)
    if ("error" in about) == ("warn" in about):
        mend = "Write `error: …` to stop the build, or `warn: …` to go on."
        source.error(place, "bad-game", "A check needs either `error` or `warn`, with what to say.", mend)
        return None
    return row

"""Reads a kind's formulas and checks, and finds an order in which they can be worked out."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from foefolio.content.problems import FieldPath, Severity, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.engine.formulas import Formula, Lookups
from foefolio.game_file.fields import NOTE, Field, names_in
from foefolio.game_file.formulas import position_in, read_formula
from foefolio.game_file.kinds import DeclaredKind

NAMED = re.compile(r"\{([\w.]+)\}")
"""A field in a check's message."""


@dataclass(frozen=True)
class Step:
    """What is worked out for one field."""

    field: Field
    formula: Formula | None
    accept: Formula | None
    parts: tuple[Step, ...]
    uses: frozenset[str]
    """The fields beside or above it that it needs."""


@dataclass(frozen=True)
class Check:
    when: Formula
    severity: Severity
    cause: str
    mend: str


def read_steps(
    fields: Mapping[str, Field], lookups: Lookups, source: Source, outer: Collection[str] = ()
) -> tuple[Step, ...]:
    """A step for each field, after those that it uses."""
    names = [*(name for name in outer if name.partition(".")[0] not in fields), *names_in(fields)]
    steps = {name: _step(field, names, fields, lookups, source) for name, field in fields.items()}
    sorter = TopologicalSorter({name: sorted(step.uses & steps.keys()) for name, step in steps.items()})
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


def read_checks(kind: DeclaredKind, lookups: Lookups, source: Source) -> tuple[Check, ...]:
    found = (
        _check(about, (*kind.place, "checks", index), kind, lookups, source)
        for index, about in enumerate(kind.about.get("checks", ()))
    )
    return tuple(check for check in found if check)


def _step(
    field: Field, names: list[str], beside: Mapping[str, Field], lookups: Lookups, source: Source
) -> Step:
    own = [*names, "value", "key"] if field.for_each else names
    formula, accept = (
        read_formula(text, (*field.place, key), known, lookups, source) if text else None
        for key, text, known in (("formula", field.formula, own), ("accept", field.accept, [*own, "derived"]))
    )
    uses = set(formula.uses if formula else ()) | (accept.uses - {field.name} if accept else set())
    if field.for_each:
        uses = uses - {"value", "key"} | {field.for_each}
    parts = read_steps(field.parts, lookups, source, names) if field.parts else ()
    uses |= {name for part in parts for name in part.uses if name.removesuffix(NOTE) not in field.parts}
    noted = {name + NOTE: name for name, each in beside.items() if each.note}
    needed = {noted.get(name, name) for name in uses if noted.get(name) != field.name or not accept}
    return Step(field, formula, accept, parts, frozenset(needed))


def _check(
    about: Mapping[str, Any], place: FieldPath, kind: DeclaredKind, lookups: Lookups, source: Source
) -> Check | None:
    when = read_formula(about["when"], (*place, "when"), names_in(kind.fields), lookups, source)
    if ("error" in about) == ("warn" in about):
        mend = "Write `error: …` to stop the build, or `warn: …` to go on."
        source.error(place, "bad-game", "A check needs either `error` or `warn`, with what to say.", mend)
        return None
    names = ["name", *names_in(kind.fields)]
    for key in about.keys() - {"when"}:
        for named in (each for each in NAMED.finditer(about[key]) if each[1] not in names):
            where = position_in(about[key], named.start(1), (*place, key), source)
            mend = suggest(named[1], names, "Name a field, or remove the braces.")
            source.error(where, "unknown-name", f"There is no field {quoted(named[1])}.", mend)
    severity: Severity = "error" if "error" in about else "warning"
    cause = about.get("error") or about["warn"]
    return Check(when, severity, cause, about.get("mend", "")) if when else None

"""Makes a derived value that a base writes out follow its formula in a variant."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.problems import FieldPath
from foefolio.content.reading.source import Source
from foefolio.content.system import ANY_GAME
from foefolio.content.varying import Variant, Varied, with_values
from foefolio.engine.formulas import Formula, Scope, written
from foefolio.engine.moves import Move
from foefolio.engine.text import plus
from foefolio.game_file.derived_values import Deriver, Run, within_range
from foefolio.game_file.fields import Field
from foefolio.game_file.formula_order import Step
from foefolio.game_file.records import exact


def vary(deriver: Deriver, variant: Variant) -> Varied:
    before = _follow(deriver, variant.base.data, {}, {})
    after = _follow(deriver, variant.data, variant.inherited, before.results)
    return Varied(with_values(variant.base.data, after.values), after.moves)


def _follow(
    deriver: Deriver,
    data: Mapping[str, Any],
    inherited: Mapping[FieldPath, FieldPath],
    before: Mapping[FieldPath, Any],
) -> _Following:
    # Problems are left to the run that derives the entry itself.
    unreported = Entry("", ANY_GAME, "", dict(data), Source(""))
    run = _Following(unreported, deriver.kind.at.lookups, set(), inherited=inherited, before=before)
    run.fill(deriver.steps, data, {}, ())
    return run


@dataclass(kw_only=True)
class _Following(Run):
    inherited: Mapping[FieldPath, FieldPath]
    before: Mapping[FieldPath, Any]
    """What each formula gave in the base."""
    results: dict[FieldPath, Any] = field(default_factory=dict)
    values: dict[FieldPath, Any] = field(default_factory=dict)
    """What takes the place of the values that the base writes."""
    moves: list[Move] = field(default_factory=list)

    def gap(self, step: Step, other: Field, data: Mapping[str, Any], scope: Scope, path: FieldPath) -> Any:
        """An inherited value brings the difference that it had in the base."""
        if path in self.inherited:
            return None if other.name in data else self.before.get((*self.inherited[path], other.name))
        self.results[*path, other.name] = super().gap(step, other, data, scope, path)
        return self.results[*path, other.name]

    def derived(
        self, step: Step, formula: Formula, given: Any, scope: Scope, path: FieldPath, label: str
    ) -> Any:
        new = self.results[path] = super().derived(step, formula, None, scope, path, label)
        if given is None:
            item = self.inherited.get(path[:-1], ())
            if (
                step.working
                and new is not None
                and (old := self.before.get((*item, path[-1]))) not in (None, new)
            ):
                self.moves.append(Move(item, label, written(old), written(new), self.workings[path].sum))
            return new
        origin = self.inherited.get(path, ())
        if new is None or (old := self.before.get(origin)) in (None, new):
            return given
        was, working = exact(step.field, given), self.workings[path].sum
        differs_from_formula = written(was).casefold() != written(exact(step.field, old)).casefold()
        if differs_from_formula and type(was) is type(old) is type(new) is int and step.accept is None:
            # It keeps its distance from the formula.
            working += f", then {plus(was - old)} as in the base"
            new = within_range(step.field, new + was - old)
        elif differs_from_formula and step.accept is None:
            return given
        self.values[origin] = new
        self.moves.append(Move(origin, label, written(was), written(exact(step.field, new)), working))
        return new

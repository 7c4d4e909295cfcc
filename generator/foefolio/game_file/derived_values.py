"""Works out an entry's derived values, and checks what its author wrote against them."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Any

from foefolio.content.interface import Entry
from foefolio.content.problems import FieldPath, either, quoted
from foefolio.content.schemas.shapes import fold
from foefolio.content.system import FormError
from foefolio.engine.dice.expression import Amount
from foefolio.engine.dice.prose import dice_in
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Formula, Lookups, Scope, Value, is_true, written
from foefolio.engine.formulas.formula import given as inputs_of
from foefolio.engine.frozen import frozen
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.formula_order import Step
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.records import Record, Working, exact, scope_of
from foefolio.game_file.rows import Row
from foefolio.game_file.values import canonical

MAX_ITEMS = 200
"""In one list or map of an entry."""
_MOST_WORDED = 2_000
WARNINGS = ("derived-mismatch", "dice-in-name", "game-check")


@frozen
class Deriver:
    """A kind's `derive` and `check` hooks."""

    kind: DeclaredKind
    steps: Sequence[Step]
    _worded: dict[object, str] = field(default_factory=dict, compare=False, repr=False)

    def derive(self, entry: Entry) -> Record:
        if len(self._worded) > _MOST_WORDED:
            self._worded.clear()
        faulty = {name for name in self.kind.fields if not entry.is_valid(name)}
        run = Run(entry, self.kind.at.lookups, faulty, worded=self._worded)
        data = {name: value for name, value in entry.data.items() if name not in run.unknown}
        for name in run.unknown:
            if self.kind.fields[name].parts and isinstance(items := entry.data.get(name), list):
                # Its valid parts are still worked out and checked.
                data[name] = [
                    {part: value for part, value in item.items() if entry.is_valid(name, at, part)}
                    for at, item in enumerate(each if isinstance(each, dict) else {} for each in items)
                ]
        record = Record(self.kind, run.fill(self.steps, data, {}, ()), run.workings, data)
        for check in self.kind.rows["checks"]:
            run.check(check, record)
        return record

    def check(self, entry: Entry) -> None:
        """An entry with a faulty field still has its other fields checked."""
        if entry.model is None:
            self.derive(entry)
        elif isinstance(entry.model, Record):
            entry.model.said("facts")


@dataclass
class Run:
    entry: Entry
    lookups: Lookups
    unknown: set[str]
    """The fields that are at fault, or that depend on one that is."""
    workings: dict[FieldPath, Working] = field(default_factory=dict)
    skipped: set[FieldPath] = field(default_factory=set)
    """The fields and the items that are not worked out."""
    worded: dict[object, str] = field(default_factory=dict)
    """Sums that are in words already. Many entries have the same."""

    def fill(self, steps: Sequence[Step], data: Mapping[str, Any], outer: Scope, path: FieldPath) -> Any:
        filled = dict(data)
        own: dict[str, Value] = {}
        scope, used = ChainMap(own, dict(outer)), {name for step in steps for name in step.uses}
        for step in steps:
            name, where = step.field.name, (*path, step.field.name)
            if other := step.field.difference:
                beside = next(each.field for each in steps if each.field.name == other)
                if (gap := self.gap(step, beside, data, scope, where)) is not None:
                    filled[other] = own[other] = gap
            if not path and ((name in self.unknown and name not in data) or step.uses & self.unknown):
                self.unknown.add(name)
                self.skipped.add(where)
            elif (value := self._field(step, data.get(name), scope, where, data)) is not None:
                filled[name] = value
            if name in used:
                own |= scope_of({name: step.field}, filled)
        return filled

    def gap(self, step: Step, other: Field, data: Mapping[str, Any], scope: Scope, path: FieldPath) -> Any:
        """The value of the field under `difference`, where the entry writes only the derived one."""
        given = data.get(step.field.name)
        if type(given) is not int or other.name in data or not step.formula or step.uses & self.unknown:
            return None
        derived = self._value(step.formula, scope, path, path[0])
        return within_range(other, other.default + given - derived) if type(derived) is int else None

    def check(self, check: Row, record: Record) -> None:
        when = check.formulas["when"]
        if when.uses & self.unknown:
            return
        names = [name.partition(".")[0] for name, _ in when.names if not name.startswith("written.")]
        for item, scope in check.scopes(record.scope, {**record.authored, "name": self.entry.name}):
            if item and ({item, item[:1]} & self.skipped or not self._are_valid(item, when.uses)):
                continue
            own = scope["written"] if item else self.entry.data
            given = list(dict.fromkeys(name for name in names if isinstance(own, Mapping) and name in own))
            path = (*item, *given[:1])
            if is_true(self._value(when, scope, path)):
                texts = {key: written(self._value(each, scope, path)) for key, each in check.formulas.items()}
                report = self.entry.error if "error" in texts else self.entry.warn
                mend = texts.get("mend") or f"Change {either(given or dict.fromkeys(names or ['it']))}."
                report(path, check.at.get("code", "game-check"), texts.get("error") or texts["warn"], mend)

    def _field(self, step: Step, given: Any, scope: Scope, path: FieldPath, beside: Mapping[str, Any]) -> Any:
        declared = step.field
        if given is not None and not declared.is_single and len(given) > MAX_ITEMS:
            cause = f"`{declared.name}` lists {len(given):,}, and the limit is {MAX_ITEMS}."
            self.entry.error(path, "out-of-range", cause, "Remove some.")
            self.unknown.add(str(path[0]))
            return None
        label = (
            f"{beside['name']}: {declared.label}" if len(path) > 1 and "name" in beside else declared.label
        )
        value = given
        if step.formula and declared.for_each:
            value = self._for_each(step, step.formula, given or {}, scope, path)
        elif step.formula:
            value = self.derived(step, step.formula, given, scope, path, label)
        if declared.is_map and declared.default:
            value = declared.default | (value or {})
            value = {key: value[key] for key in declared.keys or value if key in value}
        value = declared.default if value is None else value
        if value is None and declared.is_required and step.formula and path[0] not in self.unknown:
            inputs = either(sorted(name for name in step.uses if scope.get(name) is None) or ["it"], "and")
            mend = f"Add it, or add {inputs} to have it derived."
            self.entry.error(path, "missing-field", f"The entry needs `{declared.name}`.", mend)
        if value is None or not step.parts:
            return value
        places = (where for where, _ in declared.each(value, path))

        def filled(item: Mapping[str, Any]) -> Any:
            where = next(places)
            outer = {"place": int(where[-1]) + 1, **scope} if declared.is_list else scope
            if declared.patterns and isinstance(item.get("name"), str):
                self._check_name(item["name"], (*where, "name"))
            needed = {name for each in step.parts if each.formula for name in (each.field.name, *each.uses)}
            if self._are_valid(where, needed):
                return self.fill(step.parts, item, outer, where)
            self.skipped.add(where)
            return item

        return declared.over(value, filled)

    def _are_valid(self, item: FieldPath, parts: Iterable[str]) -> bool:
        return all(self.entry.is_valid(*item, part) for part in parts)

    def _check_name(self, name: str, path: FieldPath) -> None:
        """Dice in a name mostly mean that two items were read as one."""
        if found := next(dice_in(name), None):
            cause = f"The name {quoted(name)} holds the dice {found.expression}, which nothing will roll."
            mend = "If this is two items, put a comma between them. Otherwise move the dice out of the name."
            self.entry.warn(path, "dice-in-name", cause, mend)

    def _for_each(
        self, step: Step, formula: Formula, given: Mapping[str, Any], scope: Scope, path: FieldPath
    ) -> dict[str, Any] | None:
        inputs, found = scope[step.field.for_each], {}
        for key, value in inputs.items() if isinstance(inputs, Mapping) else ():
            label = f"{step.field.label}: {step.field.key_label(key)}"
            inner = {**scope, "key": key, "value": value}
            found[key] = self.derived(step, formula, given.get(key), inner, (*path, key), label)
        return {key: value for key, value in ({**given} | found).items() if value is not None} or None

    def derived(
        self, step: Step, formula: Formula, given: Any, scope: Scope, path: FieldPath, label: str
    ) -> Any:
        """The written value if there is one, and otherwise the formula's."""
        declared = step.field
        if given is not None and declared.if_different == "allow":
            return given
        # A fault in what is not written is shown at what it comes from.
        inputs = (
            (*path[:-1], name) for name in sorted(step.uses) if len(path) > 1 or name in self.entry.data
        )
        place = path if given is not None else next(inputs, path)
        if (value := self._value(formula, scope, place, path[0])) is None:
            return given
        try:
            derived = _as_written(declared, value)
        except FormError as error:
            cause = f"The formula {quoted(formula)} gives {quoted(written(value))}. {error.cause}"
            self.entry.error(place, error.code, cause, error.mend)
            self.unknown.add(str(path[0]))
            return given
        result = written(exact(declared, derived))
        if step.working or not (declared.written or declared.type in AMOUNTS):
            total = written(self._value(step.working, scope, place, path[0])) if step.working else result
        else:
            total = self._working(formula, scope, named=not declared.for_each)
        total += "" if result == written(value) else f", rounded down to {result}"
        if given is None or fold(written(exact(declared, given))).split() == fold(result).split():
            self.workings[path] = Working(label, result, total, step.uses)
            return derived if given is None else given
        both = {**scope, **scope_of({declared.name: declared}, {})}
        both |= {declared.name: exact(declared, given), "derived": exact(declared, derived)}
        if not (step.accept and is_true(self._value(step.accept, both, path))):
            cause = f"{label} is {written(exact(declared, given))}, but the rules give {total}."
            mend = f"Write {result.replace('−', '-')}, or remove `{path[-1]}` to have it derived."
            report = self.entry.warn if declared.if_different == "warn" else self.entry.error
            report(path, "derived-mismatch", cause, mend)
        return given

    def _working(self, formula: Formula, scope: Scope, named: bool) -> str:
        key = formula.text, named, repr(inputs_of(formula.paths, scope))
        if key not in self.worded:
            self.worded[key] = formula.working(scope, self.lookups, named)
        return self.worded[key]

    def _value(self, formula: Formula, scope: Scope, path: FieldPath, of: str | int = "") -> Value:
        try:
            return formula.value(scope, self.lookups)
        except EngineError as error:
            cause = f"The game's formula {quoted(formula)} fails here. {error}"
            mend = f"Change {either(sorted(formula.uses) or ['it'])}, or the formula in game.yaml."
            self.entry.error(path, "bad-formula", cause, mend)
            self.unknown.add(str(of))
            return None


def within_range(declared: Field, value: int) -> int:
    value = value if declared.min is None else max(value, declared.min)
    return value if declared.max is None else min(value, declared.max)


def _as_written(field: Field, value: Value) -> Any:
    """A formula's value as an entry would write it. A whole number is rounded down."""
    is_number = isinstance(value, int | Fraction) and not isinstance(value, bool)
    if field.type == "yes-no":
        return is_true(value)
    if field.type == "words":
        items = value if isinstance(value, list) else [value]
        return [_chosen(field, written(item)) for item in items if item is not None]
    if field.type not in AMOUNTS:
        return _chosen(field, written(value))
    if is_number and isinstance(value, int | Fraction):
        return canonical(field, str(value if field.type == "fraction" else floor(value)))
    if isinstance(value, Amount) and (field.type == "dice" or field.may_be_dice):
        return str(value)
    if isinstance(value, str) and field.has_note:
        return canonical(field, value)
    fitting = "dice" if isinstance(value, Amount) else "yes-no" if isinstance(value, bool) else "text"
    cause = f"But `{field.name}` is of type `{field.type}`."
    raise FormError("bad-formula", cause, f"In game.yaml, give the field `type: {fitting}`.")


def _chosen(field: Field, word: str) -> str:
    choices = {fold(choice): choice for choice in field.choices}
    if choices and fold(word) not in choices:
        cause = f"But `{field.name}` must be {either(field.choices)}."
        raise FormError("bad-formula", cause, "In game.yaml, change the formula or the field's `choices`.")
    return choices.get(fold(word), word)

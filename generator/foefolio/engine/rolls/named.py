"""A named roll: its inputs, its dice, the values worked out from them, and its outcomes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from math import floor
from typing import Any

from foefolio.engine.dice import rolling
from foefolio.engine.dice.expression import Amount, constant
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import describe, suggestion
from foefolio.engine.formulas import Formula, Lookups, UnknownNameError, Value, is_true, parse, written
from foefolio.engine.formulas.evaluating import Evaluator, FormulaError
from foefolio.engine.formulas.lookups import value_in
from foefolio.engine.formulas.nodes import Constant, Name, Node
from foefolio.engine.formulas.values import as_number
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.inputs import Input
from foefolio.engine.text import listed

NATURAL, FACES, TOTAL = "natural", "faces", "total"
_MOST_KEPT = 1_000


@frozen
class Result:
    total: int
    natural: int
    outcome: str
    """Empty if none holds, or if that depends on an input that is not known."""
    values: Mapping[str, Value]
    """All that its formulas could name."""
    throws: tuple[rolling.Throw, ...]
    steps: tuple[str, ...]


@frozen
class NamedRoll:
    label: str
    inputs: Mapping[str, Input]
    dice: Mapping[str, Formula]
    """By name. Dice that have none are `natural`."""
    values: Mapping[str, Formula]
    """With `total`, each after those that it uses."""
    outcomes: tuple[tuple[str, Formula], ...]
    lookups: Lookups
    labels: Mapping[str, str] = field(default_factory=dict)
    """For the values."""
    _kept: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def read(cls, data: Mapping[str, Any], lookups: Lookups) -> NamedRoll:
        """From the data that `foefolio.game` makes of a game.yaml that it has checked."""
        inputs = (Input(**{**each, "choices": tuple(each["choices"])}) for each in data["inputs"])
        return cls(
            data["label"],
            {each.name: each for each in inputs},
            {name: parse(text) for name, text in data["dice"]},
            {name: parse(text) for name, text in data["values"]},
            tuple((name, parse(text)) for name, text in data["outcomes"]),
            lookups,
            data["labels"],
        )

    @cached_property
    def rolled_names(self) -> frozenset[str]:
        """The names that have no value until the dice have fallen."""
        names = {NATURAL, FACES, TOTAL, *self.dice}
        for name, formula in self.values.items():
            if formula.uses & names:
                names.add(name)
        return frozenset(names)

    @cached_property
    def needed(self) -> frozenset[str]:
        """The names without which there is no total."""
        return self._names_needed_by([*self.dice.values(), self.values[TOTAL]])

    def _names_needed_by(self, formulas: Iterable[Formula]) -> frozenset[str]:
        names = {name for formula in formulas for name in formula.uses}
        for name, formula in reversed(list(self.values.items())):
            if name in names:
                names |= formula.uses
        return frozenset(names)

    def scope(self, given: Mapping[str, object]) -> dict[str, Value]:
        """What is known before the roll. An input that is absent has its default, and None is not known."""
        for name in given.keys() - self.inputs.keys():
            known = f"The inputs are {listed(self.inputs)}." if self.inputs else "It has none."
            hint = suggestion(name, self.inputs) or known
            raise EngineError(f"{self.label} has no input {describe(name)}. {hint}")
        scope: dict[str, Value] = {}
        for name, each in self.inputs.items():
            value = given.get(name, each.default)
            if value is None and name in self.needed and (value := each.default) is None:
                raise EngineError(f"`{name}` is missing.")
            if value is not None:
                scope[name] = each.read(value)
        self._add_values(Evaluator(scope, self.lookups), scope, rolled=False)
        return scope

    def amounts(self, scope: Mapping[str, Value]) -> dict[str, Amount]:
        """The dice to throw, by name."""
        amounts: dict[str, Amount] = {}
        for name, formula in self.dice.items():
            value = formula.value(scope, self.lookups)
            value = value_in(value) if isinstance(value, str) else value
            amounts[name] = value if isinstance(value, Amount) else constant(_whole(value, formula))
        return amounts

    def add_dice(
        self, scope: dict[str, Value], totals: Sequence[int], faces: Sequence[Sequence[int]]
    ) -> None:
        """Adds the total and the faces of each of its dice, and of all of them together."""
        for name, total, own in zip(self.dice, totals, faces, strict=True):
            scope[name], scope[f"{name}.{FACES}"] = total, sorted(own)
        scope[NATURAL], scope[FACES] = sum(totals), sorted(face for own in faces for face in own)

    def total_and_outcome(
        self, scope: dict[str, Value], known: Mapping[Node, Value]
    ) -> tuple[int, int | None]:
        """Adds the values that follow from the dice to `scope`.

        Gives the total and the index of the outcome: None if not known, and past the last if none holds.
        """
        evaluator = Evaluator(scope, self.lookups, known)
        self._add_values(evaluator, scope, rolled=True)
        total = floor(as_number(scope[TOTAL]))
        try:
            holding = (i for i, (_, when) in enumerate(self.outcomes) if is_true(evaluator.value(when.root)))
            return total, next(holding, len(self.outcomes))
        except UnknownNameError:
            return total, None

    def _add_values(self, evaluator: Evaluator, scope: dict[str, Value], rolled: bool) -> None:
        for name, formula in self.values.items():
            if (name in self.rolled_names) == rolled:
                try:
                    value = evaluator.value(formula.root)
                except UnknownNameError:
                    continue
                scope[name] = _whole(value, formula) if name == TOTAL else value

    def roll(self, roller: rolling.Roller, given: Mapping[str, object], explains: bool = True) -> Result:
        """Unless it `explains`, the result has no steps and no values."""
        if not explains:
            return self._bare(roller, given)
        scope = self.scope(given)
        steps = self.working(scope, rolled=False)
        rolls = {name: rolling.roll(each, roller) for name, each in self.amounts(scope).items()}
        for name, roll in rolls.items():
            own = roll.steps if roll.throws or roll.total or len(rolls) == 1 else ()
            steps += [step if name == NATURAL else f"{self.label_of(name)}: {step}" for step in own]
        totals = [roll.total for roll in rolls.values()]
        self.add_dice(scope, totals, [_faces(roll) for roll in rolls.values()])
        total, index = self.total_and_outcome(scope, {})
        steps += self.working(scope, rolled=True)
        outcome = ""
        if index is not None and index < len(self.outcomes):
            outcome = self.outcomes[index][0]
            steps += [self._outcome_line(index, scope)]
        throws = tuple(throw for roll in rolls.values() for throw in roll.throws)
        return Result(total, sum(totals), outcome, scope, throws, tuple(steps))

    def _bare(self, roller: rolling.Roller, given: Mapping[str, object]) -> Result:
        """Such rolls come in thousands, so what the same inputs and dice came to is kept."""
        if len(self._kept) >= _MOST_KEPT:
            self._kept.clear()
        if (told := repr(given)) not in self._kept:
            self._kept[told] = (before := self.scope(given)), self.amounts(before)
        before, amounts = self._kept[told]
        rolls = [rolling.roll(each, roller, explains=False) for each in amounts.values()]
        totals, faces = [roll.total for roll in rolls], [tuple(_faces(roll)) for roll in rolls]
        if (key := (told, *totals, *faces)) not in self._kept:
            self.add_dice(scope := {**before}, totals, faces)
            total, index = self.total_and_outcome(scope, {})
            outcome = self.outcomes[index][0] if index is not None and index < len(self.outcomes) else ""
            self._kept[key] = Result(total, sum(totals), outcome, {}, (), ())
        result: Result = self._kept[key]
        return result

    def working(self, scope: Mapping[str, Value], rolled: bool) -> list[str]:
        """A line for each value that is known before the roll, or for each that follows from it."""
        return [
            f"{self.label_of(name)}: {formula.working(scope, self.lookups, self._labels_in_working)}"
            for name, formula in self.values.items()
            if name in scope and (name in self.rolled_names) == rolled
            if not (name == TOTAL and isinstance(formula.root, Name))
        ]

    def _outcome_line(self, index: int, scope: Mapping[str, Value]) -> str:
        name, when = self.outcomes[index]
        if not isinstance(when.root, Constant):
            return f"{name}, as {when.reason(scope, self.lookups, self._labels_in_working)}"
        if index == 0:
            return name
        return (
            f"{name}, as {self.outcomes[index - 1][1].reason(scope, self.lookups, self._labels_in_working)}"
        )

    @cached_property
    def _labels_in_working(self) -> dict[str, str]:
        labels = {**self.labels, **{name: each.label for name, each in self.inputs.items()}}
        return {name: label.lower() if label[1:].islower() else label for name, label in labels.items()}

    def label_of(self, name: str) -> str:
        return self.labels.get(name) or name.replace("_", " ").capitalize()

    def unknown(self, scope: Mapping[str, Value]) -> list[str]:
        """The labels of the inputs that the outcomes use and `scope` lacks."""
        used = self._names_needed_by(when for _, when in self.outcomes)
        return [each.label for name, each in self.inputs.items() if name in used and name not in scope]

    def figures(self, scope: Mapping[str, Value]) -> list[tuple[str, str]]:
        """The label and the text of each of its own values that is known."""
        return [(self.label_of(n), written(scope[n])) for n in self.values if n in scope and n != TOTAL]

    def with_unknowns(self, given: Mapping[str, object]) -> dict[str, object]:
        """The inputs of a roll that is told nothing else, such as a button's.

        A number that only the outcomes use is then not known: a default is no reason to call an attack a hit.
        """
        unknown = (
            name
            for name, each in self.inputs.items()
            if each.type == "number" and not each.assume and name not in self.needed
        )
        return {**dict.fromkeys(unknown), **given}

    @property
    def main_input(self) -> str | None:
        """The one that a field's value fills."""
        return "value" if "value" in self.inputs else next(iter(self.inputs), None)


def _whole(value: Value, formula: Formula) -> int:
    try:
        return floor(as_number(value))
    except EngineError as error:
        raise FormulaError(str(error), formula.root) from None


def _faces(roll: rolling.Roll) -> list[int]:
    """As they lie at the end, kept or not."""
    return [face for each in roll.throws for at, face in enumerate(each.faces) if at not in each.rerolled]

"""Reads and checks a game's `rolls`, and makes of each the plain data that the engine takes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from foefolio.content.problems import FieldPath, quoted
from foefolio.content.reading.source import Source
from foefolio.engine.formulas import Formula, Lookups
from foefolio.engine.formulas.lookups import OTHERWISE, span_of
from foefolio.engine.formulas.nodes import Constant
from foefolio.engine.formulas.values import MAX_RESULT, folded
from foefolio.engine.rolls.inputs import Input
from foefolio.engine.rolls.named import FACES, NATURAL, TOTAL, NamedRoll
from foefolio.game_file.formulas import check_ranges, in_order, is_usable_name, key_position, read_formula
from foefolio.game_file.roll_inputs import label_for, read_input
from foefolio.game_file.roll_trial import try_out

# A calculator in a page is filled in with `tool` and `creature`, beside its inputs.
_TAKEN = (NATURAL, FACES, TOTAL, "tool", "creature")
_ROLL_NAME = re.compile(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*")
_VALUE = "value"


def read_rolls(about: Mapping[str, Any], lookups: Lookups, source: Source) -> dict[str, NamedRoll | None]:
    """A roll with a fault is None."""
    return {
        name: _Reader(name, roll, lookups, source).read() for name, roll in about.get("rolls", {}).items()
    }


def as_data(roll: NamedRoll) -> dict[str, Any]:
    """What `NamedRoll.read` takes."""
    return {
        "label": roll.label,
        "inputs": [asdict(each) | {"choices": list(each.choices)} for each in roll.inputs.values()],
        "dice": [[name, formula.text] for name, formula in roll.dice.items()],
        "values": [[name, formula.text] for name, formula in roll.values.items()],
        "outcomes": [[name, formula.text] for name, formula in roll.outcomes],
        "labels": dict(roll.labels),
    }


@dataclass
class _Reader:
    name: str
    about: Mapping[str, Any]
    lookups: Lookups
    source: Source
    names: list[str] = field(default_factory=list)
    places: dict[int, FieldPath] = field(default_factory=dict)
    """Where each formula is written, by its identity."""

    @property
    def place(self) -> FieldPath:
        return "rolls", self.name

    def read(self) -> NamedRoll | None:
        problems = len(self.source.problems)
        if not _ROLL_NAME.fullmatch(self.name):
            mend = "Use small letters, digits and hyphens. `name:` gives it the name that readers see."
            self._error(self.place, f"{quoted(self.name)} cannot be a roll's key.", mend)
        inputs = self._inputs()
        dice, values, labels = self._dice_and_values()
        outcomes = self._outcomes()
        if any(problem.severity == "error" for problem in self.source.problems[problems:]):
            return None
        formulas = (*dice.values(), *values.values(), *(when for _, when in outcomes))
        if _VALUE not in self.names and any(_VALUE in formula.uses for formula in formulas):
            inputs = {_VALUE: Input(_VALUE, label_for(_VALUE)), **inputs}
        if (order := in_order(values, lambda name: self.places[id(values[name])], self.source)) is None:
            return None
        ordered = {name: values[name] for name in order}
        label = self.about.get("name", label_for(self.name))
        roll = NamedRoll(label, inputs, dice, ordered, outcomes, self.lookups, labels)
        return roll if try_out(roll, self.places, self.place, self.source) else None

    def _inputs(self) -> dict[str, Input]:
        inputs = {}
        for key, each in self.about.get("inputs", {}).items():
            place = (*self.place, "inputs", key)
            read = read_input(self._declare(place), each, place, self.source)
            is_labelled = key == read.name or (isinstance(each, Mapping) and "label" in each)
            inputs[read.name] = read if is_labelled else replace(read, label=key)
        return inputs

    def _dice_and_values(self) -> tuple[dict[str, Formula], dict[str, Formula], dict[str, str]]:
        """A name written with capitals, such as `HP`, is its own label."""
        written_dice = self.about["dice"]
        dice = {NATURAL: ((*self.place, "dice"), written_dice)}
        if isinstance(written_dice, Mapping):
            dice = self._declared("dice")
        values = self._declared("values")
        labels = {
            n: str(place[-1]) for n, (place, _) in (dice | values).items() if not str(place[-1]).islower()
        }
        values[TOTAL] = (*self.place, TOTAL), self.about.get(TOTAL, NATURAL)
        self.names += [NATURAL, FACES, TOTAL, *(f"{name}.{FACES}" for name in dice)]
        return self._formulas(dice), self._formulas(values), labels

    def _declared(self, part: str) -> dict[str, tuple[FieldPath, str]]:
        places = {(*self.place, part, key): text for key, text in self.about.get(part, {}).items()}
        return {self._declare(place): (place, text) for place, text in places.items()}

    def _declare(self, place: FieldPath) -> str:
        name = str(place[-1]).lower()
        if name in _TAKEN or name in self.names:
            self._error(place, f"{quoted(name)} already means something in this roll.", "Use another name.")
        is_usable_name(name, place, self.source)
        self.names.append(name)
        return name

    def _formulas(self, texts: Mapping[str, tuple[FieldPath, str]]) -> dict[str, Formula]:
        return {name: formula for name, each in texts.items() if (formula := self._formula(*each))}

    def _formula(self, place: FieldPath, text: str) -> Formula | None:
        formula = read_formula(text, place, [*self.names, _VALUE], self.lookups, self.source)
        if formula:
            # `parse` gives the same object for the same text, and each place needs its own.
            formula = replace(formula)
            self.places[id(formula)] = place
        return formula

    def _outcomes(self) -> tuple[tuple[str, Formula], ...]:
        """Each is a condition or a range of totals. A table of ranges may also have them on the left."""
        given: Mapping[str, str] = self.about.get("outcomes", {})
        is_table = all(span_of(key) or folded(key) == OTHERWISE for key in given) and not any(
            span_of(text) or re.search("[<>=≥≤]", text) for text in given.values()
        )
        rows = [((*self.place, "outcomes", k), *((v, k) if is_table else (k, v))) for k, v in given.items()]
        check_ranges({when: place for place, _, when in rows}, self.source)
        outcomes = []
        for index, (place, name, when) in enumerate(rows):
            formula = self._formula(place, _as_condition(when))
            always_holds = formula and isinstance(formula.root, Constant) and formula.root.value is True
            if always_holds and index < len(rows) - 1:
                cause = f"{quoted(name)} always holds, so the outcomes after it can never come up."
                self._error(place, cause, "Move it to the end: the first outcome that holds is the result.")
            outcomes += [(name, formula)] if formula else []
        return tuple(outcomes)

    def _error(self, place: FieldPath, cause: str, mend: str) -> None:
        self.source.error(key_position(place, self.source), "bad-game", cause, mend)


def _as_condition(text: str) -> str:
    if (span := span_of(text)) is None:
        return text
    if span.low == span.high:
        return f"{TOTAL} = {span.low}"
    if span.low == -MAX_RESULT:
        return f"{TOTAL} <= {span.high}"
    return f"{TOTAL} >= {span.low}" if span.high == MAX_RESULT else f"{span.low} <= {TOTAL} <= {span.high}"

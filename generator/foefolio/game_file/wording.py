"""Reads a game's `wording`: the phrases that roll, and what its written dice mean."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from foefolio.content.problems import either, quoted, suggest
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Formula, Lookups, Value, parse
from foefolio.engine.formulas.lookups import value_in
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.inputs import as_input
from foefolio.engine.rolls.named import NamedRoll
from foefolio.game_file.formulas import read_formula
from foefolio.game_file.patterns import Match, Pattern, PatternError, compile_pattern
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import choice_in_quotes

_SLOT_TYPES = {"number": "number", "dice": "amount", "yes-no": "word"}
_RUN_ON_REACH = 40


@frozen
class Phrase:
    """A pattern that stands for `dice`, or else for the named `roll` with `inputs`."""

    pattern: Pattern
    dice: Formula | None = None
    roll: str = ""
    inputs: tuple[tuple[str, Formula], ...] = ()

    def scope(self, match: Match) -> dict[str, Value]:
        given = {name: value_in(v) if isinstance(v, str) else v for name, v in match.values.items()}
        return {slot.name.lower(): given.get(slot.name) for slot in self.pattern.slots}

    def dice_in(self, text: str, lookups: Lookups) -> Iterator[tuple[int, int, Amount]]:
        """Where the text has this phrase, and the dice that it means there."""
        reached = 0
        for match in self.pattern.find_all(text) if self.dice else ():
            with suppress(EngineError):
                if match.start >= reached:
                    reached, meant = self._meant(text, match, lookups)
                    yield from [(match.start, reached, meant)] if isinstance(meant, Amount) else []

    def _meant(self, text: str, match: Match, lookups: Lookups) -> tuple[int, Value]:
        """A phrase whose last part starts it again, as in `d6+d6+d6`, is taken whole, from left to right."""
        offset = 0
        so_far: dict[str, Value] = {}
        while True:
            meant = self.dice.value(self.scope(match) | so_far, lookups) if self.dice else None
            end = offset + match.end
            last = max(match.captures.values(), key=lambda capture: capture.end, default=None)
            if last is None or last.start == match.start or not isinstance(meant, Amount):
                return end, meant
            offset += last.start
            again = self.pattern.find_all(text[offset : end + _RUN_ON_REACH])
            if not again or again[0].start > 0 or offset + again[0].end <= end:
                return end, meant
            match, so_far = again[0], {self.pattern.slots[0].name.lower(): meant}

    def inputs_in(self, match: Match, lookups: Lookups) -> dict[str, object]:
        """Those that the text gives, as a request holds them."""
        values = {name: formula.value(self.scope(match), lookups) for name, formula in self.inputs}
        return {name: as_input(value) for name, value in values.items() if value is not None}


def read_wording(wording: Place, rolls: Mapping[str, NamedRoll | None]) -> tuple[Phrase, ...]:
    phrases = []
    for at in wording:
        name = at["roll"].by_default(at.value)
        try:
            if "roll" not in at and at.value not in rolls:
                phrases.append(_for_dice(at))
            elif name.is_among(rolls, "roll", "Add it under `rolls`.") and (roll := rolls[name.value]):
                phrases.append(_for_roll(at, name.value, roll))
        except PatternError as error:
            at.key.error(error.cause, error.mend, "bad-pattern", error.position)
    return tuple(phrases)


def _for_dice(at: Place) -> Phrase:
    pattern = _typed(at.name, {})
    formula = read_formula(at, [slot.name.lower() for slot in pattern.slots])
    has_dice = any((slot.type or "amount") in ("die", "dice", "amount") for slot in pattern.slots)
    if formula and not (has_dice or formula.lookups or re.search(r"d[\d(%f]", at.value, re.IGNORECASE)):
        mend = "Write dice, such as `d20 + bonus`, or name a roll, such as `{roll: attack}`."
        at.error("This formula has no dice to roll.", mend, "bad-formula")
    return Phrase(pattern, formula)


def _for_roll(at: Place, key: str, roll: NamedRoll) -> Phrase:
    def no_input(place: Place, name: str, offset: int | None = None) -> None:
        known = f"Its inputs are {either(roll.inputs, 'and')}." if roll.inputs else "Give the roll `inputs`."
        cause = f"{roll.label} has no input {quoted(name)}."
        place.key.error(cause, suggest(name, roll.inputs, known), "unknown-name", offset)

    types = {name: _SLOT_TYPES.get(each.type) or "|".join(each.choices) for name, each in roll.inputs.items()}
    pattern = _typed(at.name, types)
    names = [slot.name.lower() for slot in pattern.slots]
    inputs = {name: parse(name) for name in names if name in roll.inputs}
    for each in replace(at, lookups=dict(roll.lookups))["with"]:
        if (name := each.name.lower()) not in roll.inputs:
            no_input(each, name)
        elif formula := read_formula(choice_in_quotes(each, roll.inputs[name], names), names):
            inputs[name] = formula
    # A part may be there only to be passed over, as `what` is in `{target} {what:word} save`.
    if pattern.slots and roll.inputs and not inputs:
        no_input(at, pattern.slots[0].name, pattern.slots[0].position)
    return Phrase(pattern, roll=key, inputs=tuple(inputs.items()))


def _typed(text: str, types: Mapping[str, str]) -> Pattern:
    """In prose nothing says where free text would end, so a part with no type is a number or dice."""
    names = [slot.name for slot in compile_pattern(text).slots]
    return compile_pattern(text, {name: types.get(name.lower(), "amount") for name in names})

"""Reads a game's `wording`: the phrases that roll, and what its written dice mean."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from foefolio.content.problems import FieldPath, Position, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Formula, Lookups, Value, parse
from foefolio.engine.formulas.lookups import value_in
from foefolio.engine.rolls.inputs import as_input
from foefolio.engine.rolls.named import NamedRoll
from foefolio.game_file.formulas import key_position, read_formula
from foefolio.game_file.patterns import Match, Pattern, PatternError, compile_pattern

_SLOT_TYPES = {"number": "number", "dice": "amount", "yes-no": "word"}
_RUN_ON_REACH = 40


@dataclass(frozen=True)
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


def read_wording(
    about: Mapping[str, Any], rolls: Mapping[str, NamedRoll | None], lookups: Lookups, source: Source
) -> tuple[Phrase, ...]:
    phrases = []
    for text, meaning in about.get("wording", {}).items():
        if isinstance(meaning, str) and meaning in rolls:
            meaning = {"roll": meaning}
        place = ("wording", text)
        try:
            if isinstance(meaning, str):
                phrases.append(_for_dice(text, meaning, place, lookups, source))
            elif meaning["roll"] not in rolls:
                mend = suggest(meaning["roll"], rolls, "Add it under `rolls`.")
                source.error(
                    (*place, "roll"), "unknown-name", f"There is no roll {quoted(meaning['roll'])}.", mend
                )
            elif roll := rolls[meaning["roll"]]:
                phrases.append(_for_roll(text, meaning, roll, place, source))
        except PatternError as error:
            source.error(_in_key(place, error.position, source), "bad-pattern", error.cause, error.mend)
    return tuple(phrases)


def _for_dice(text: str, meaning: str, place: FieldPath, lookups: Lookups, source: Source) -> Phrase:
    pattern = _typed(text, {})
    names = [slot.name.lower() for slot in pattern.slots]
    formula = read_formula(meaning, place, names, lookups, source)
    has_dice = any((slot.type or "amount") in ("die", "dice", "amount") for slot in pattern.slots)
    if formula and not (has_dice or formula.lookups or re.search(r"d[\d(%f]", meaning, re.IGNORECASE)):
        mend = "Write dice, such as `d20 + bonus`, or name a roll, such as `{roll: attack}`."
        source.error(place, "bad-formula", "This formula has no dice to roll.", mend)
    return Phrase(pattern, formula)


def _for_roll(
    text: str, meaning: Mapping[str, Any], roll: NamedRoll, place: FieldPath, source: Source
) -> Phrase:
    types = {name: _SLOT_TYPES.get(each.type) or "|".join(each.choices) for name, each in roll.inputs.items()}
    pattern = _typed(text, types)
    names = [slot.name.lower() for slot in pattern.slots]
    inputs = {name: parse(name) for name in names if name in roll.inputs}
    known = f"Its inputs are {either(roll.inputs, 'and')}." if roll.inputs else "Give the roll `inputs`."
    for key, written in meaning.get("with", {}).items():
        at, name = (*place, "with", key), key.lower()
        if name not in roll.inputs:
            cause = f"{roll.label} has no input {quoted(name)}."
            source.error(key_position(at, source), "unknown-name", cause, suggest(name, roll.inputs, known))
            continue
        written = f'"{written}"' if written in roll.inputs[name].choices and written not in names else written
        if formula := read_formula(written, at, names, roll.lookups, source):
            inputs[name] = formula
    used = {name for formula in inputs.values() for name in formula.uses}
    unused = [slot for slot in pattern.slots if slot.name.lower() not in used]
    # A part may be there only to be passed over, as `what` is in `{target} {what:word} save`.
    if unused and not inputs and roll.inputs:
        cause = f"{roll.label} has no input {quoted(unused[0].name)}."
        mend = suggest(unused[0].name, roll.inputs, known)
        source.error(_in_key(place, unused[0].position, source), "unknown-name", cause, mend)
    return Phrase(pattern, roll=meaning["roll"], inputs=tuple(inputs.items()))


def _typed(text: str, types: Mapping[str, str]) -> Pattern:
    """In prose nothing says where free text would end, so a part with no type is a number or dice."""
    names = [slot.name for slot in compile_pattern(text).slots]
    return compile_pattern(text, {name: types.get(name.lower(), "amount") for name in names})


def _in_key(place: FieldPath, offset: int, source: Source) -> Position:
    line, column = key_position(place, source)
    return Position(line, column + offset)

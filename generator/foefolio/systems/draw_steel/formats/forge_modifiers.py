"""Reads the Forge Steel features that change a monster's numbers, as that tool adds them up."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from foefolio.game.formats import Record
from foefolio.game.text import fold, whole_number
from foefolio.systems.draw_steel.formats.wording import phrase
from foefolio.systems.draw_steel.rules import formulas

_RESTATEMENT = re.compile(r"(?:\w+ (?:immunity|weakness):? \+?\d+[,.]? ?)+", re.IGNORECASE)


def is_modifier(feature: Record) -> bool:
    if feature.type == "bonus":
        return fold(feature.text("data.field")) in ("stamina", "speed", "stability")
    return feature.type in ("damagemodifier", "characteristicbonus")


def own_words(feature: Record) -> str:
    """A modifier's description, unless it is the one that Forge Steel makes from the numbers."""
    description = feature.text("description")
    return "" if _RESTATEMENT.fullmatch(description) else description


def raised(
    written: Mapping[str, str], modifiers: Iterable[Record], level: int, scores: Mapping[str, int]
) -> dict[str, str]:
    """Numbers with their bonuses. What is no number stays as it is, to be reported."""
    numbers = dict(written)
    for data in modifiers:
        name = fold(data.text("field", "characteristic"))
        if (number := whole_number(numbers.get(name, ""))) is not None:
            numbers[name] = str(number + _amount(data, level, scores))
    return numbers


def defenses(modifiers: Iterable[Record], level: int, scores: Mapping[str, int]) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {"immunities": [], "weaknesses": []}
    for modifier in modifiers:
        key = "weaknesses" if modifier.type == "weakness" else "immunities"
        fields[key].append(phrase(f"{modifier.text('damageType')} {_amount(modifier, level, scores) or ''}"))
    return fields


def _amount(record: Record, level: int, scores: Mapping[str, int]) -> int:
    score = max((scores.get(name.lower(), 0) for name in record.words("valueCharacteristics")), default=0)
    return (
        record.number("value")
        + score * (record.number("valueCharacteristicMultiplier") or 1)
        # Its first level is already in `value`.
        + record.number("valuePerLevel") * (level - 1)
        + record.number("valuePerEchelon") * formulas.echelon(level)
    )

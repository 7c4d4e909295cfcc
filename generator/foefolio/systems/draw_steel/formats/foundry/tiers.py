"""Words an ability's power roll from its parts, as Foundry's sheet does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from foefolio.game.formats import Fields, Record
from foefolio.game.rules import capitalised, listed
from foefolio.game.text import closest, quoted, whole_number
from foefolio.systems.draw_steel.formats.foundry import texts
from foefolio.systems.draw_steel.formats.foundry.scope import Scope, in_order, keys_of, members
from foefolio.systems.draw_steel.formats.foundry.vocabulary import DURATIONS, TIER_KEYS, words_in
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, STRENGTHS

_POTENCY, _FORCED = "{{potency}}", "{{forced}}"
_WORDED_KINDS = ("applied", "forced", "other", "resource")
_DEFAULT_DAMAGE = "2 + @chr"
_CAPITAL_CONDITION = re.compile(rf"(?:^|(?<=\d ))(?:{'|'.join(name.title() for name in CONDITIONS)})\b")
_MEND = "Compare the new entry with the book."


@dataclass(frozen=True)
class _Cell:
    """One part in one tier, with what it inherits."""

    kind: str
    record: Record
    display: str
    potency: str
    """Such as `M<2`, if it has a characteristic."""
    damage: str


def read_roll(system: Record, scope: Scope, other_text: str) -> Fields | None:
    """The effect with its tiers. `other_text` is all else that the ability says."""
    if system.take("powerRoll") and not system.has("power"):
        cause = "The ability is from a playtest version of the system, whose power rolls cannot be read."
        mend = "Write its roll in the new entry, or open the actor in a newer version and export it again."
        system.warn("left-out", cause, mend, "powerRoll")
    power = system.child("power")
    roll = power.child("roll")
    is_test = roll.flag("reactive")
    rolled = [scope.scores[name] for name in roll.words("characteristics") if name in CHARACTERISTICS]
    if rolled and not is_test:
        scope = replace(scope, values={**scope.values, "chr": str(max(rolled))})
    parts = [_cells(part, scope, is_test) for part in in_order(members(power, "effects"))]
    rows = [_tier([part[index] for part in parts], scope, other_text) for index in range(len(TIER_KEYS))]
    if not any(rows):
        return None
    tiers = [row or "No effect." for row in rows]
    if is_test:
        names = [name.capitalize() for name in roll.words("characteristics")]
        is_told = not names or "test" in words_in(other_text)
        return power.fields(
            text="" if is_told else f"Each target makes a test of **{listed(names, 'or')}**.", tiers=tiers
        )
    formula = roll.text("formula") if roll.has("formula") else "@chr"
    if "@chr" in formula and not rolled:
        cause = "The power roll names no characteristic, so the highest is taken."
        roll.warn("assumed", cause, "Check `roll` in the new entry.")
    bonus = scope.worked_out(formula or "0", roll)
    if whole_number(bonus) is None:
        return power.fields(text=f"Power Roll + {bonus}", tiers=tiers)
    return power.fields(roll=bonus, tiers=tiers)


def _cells(part: Record, scope: Scope, is_test: bool) -> list[_Cell]:
    kind = part.text("type")
    cells: list[_Cell] = []
    characteristic = display = ""
    for key, strength in zip(TIER_KEYS, STRENGTHS, strict=True):
        tier = part.child(kind).child(key)
        potency = tier.child("potency")
        characteristic = potency.text("characteristic") or characteristic
        is_unset = kind == "forced" and tier.has("distance") and not tier.has("display")
        stated = tier.text("display", "text") or (_FORCED if is_unset else "")
        display = stated if is_test or kind == "resource" else stated or display
        inherited = "" if is_test else cells[0].damage if cells else _DEFAULT_DAMAGE
        mark = ""
        if characteristic in CHARACTERISTICS:
            value = scope.worked_out(potency.text("value") or f"@potency.{strength}", potency)
            mark = f"{characteristic[0].upper()}<{value}"
        cells.append(_Cell(kind, tier, display, mark, tier.text("value") or inherited))
    if kind == "applied" and not any("<" in cell.display or _POTENCY in cell.display for cell in cells):
        return [_with_unprinted_potency(cell) for cell in cells]
    return cells


def _with_unprinted_potency(cell: _Cell) -> _Cell:
    """Its conditions wait for a potency that its words leave out."""
    applied = members(cell.record, "effects")
    if not (cell.display and cell.potency and {each.text("condition") for each in applied} == {"failure"}):
        return cell
    cause = f"{quoted(cell.display)} is applied only at {cell.potency}, so that is written before it."
    cell.record.warn("repaired", cause, _MEND)
    return replace(cell, display=f"{_POTENCY} {cell.display}")


def _tier(cells: list[_Cell], scope: Scope, other_text: str) -> str:
    shown = ["" if cell.kind == "damage" else _display(cell, scope) for cell in cells]
    shown = [words * (words not in shown[:at]) for at, words in enumerate(shown)]
    said = words_in(" ".join([*shown, other_text]))
    worded = [
        _damage(cell, scope, said) if cell.kind == "damage" else words
        for cell, words in zip(cells, shown, strict=True)
    ]
    for at, cell in enumerate(cells):
        for name in keys_of(cell.record, "effects"):
            if name in CONDITIONS:
                elsewhere = " ".join([other_text, *worded])
                worded[at] = _with_condition(worded[at], name, cell, elsewhere)
    phrases = list(filter(None, (each.strip("; ") for each in worded)))
    return capitalised("; ".join([*(each.removesuffix(".") for each in phrases[:-1]), *phrases[-1:]]))


def _damage(cell: _Cell, scope: Scope, said: list[str]) -> str:
    amount = scope.worked_out(cell.damage or "0", cell.record)
    if amount == "0":
        return ""
    types = cell.record.words("types")
    words = " ".join(filter(None, [cell.potency, amount, listed(types, "or") if types else "", "damage"]))
    if "immunity" in said or "immunities" in said:
        return words
    ignored = cell.record.words("ignoredImmunities")
    if "all" in ignored or "ignoresImmunity" in cell.record.words("properties"):
        return f"{words}; this damage ignores immunity"
    return f"{words}; this damage ignores {listed(ignored)} immunity" if ignored else words


def _display(cell: _Cell, scope: Scope) -> str:
    tier, display = cell.record, cell.display
    if cell.kind not in _WORDED_KINDS and display:
        cause = f"A part of type {quoted(cell.kind)} is not known, so only its words are kept."
        tier.warn("kept-as-text", cause, _MEND)
    if cell.kind == "resource" and not display and (amount := tier.number("amount")):
        resource = tier.text("type")
        display = f"gain {amount} {resource if resource == 'surge' else f'{resource} resource'}"
        display += "s" * (amount != 1)
    if _FORCED in display:
        movement = _movement(tier, scope)
        display = display.replace(_FORCED, movement) if movement else ""
    if _POTENCY in display and not cell.potency:
        cause = f"{quoted(display)} has a potency with no characteristic, so it has none in the new entry."
        tier.warn("assumed", cause, _MEND)
    words = " ".join(texts.prose(display.replace(_POTENCY, cell.potency), scope, tier).split())
    return _CAPITAL_CONDITION.sub(lambda match: match[0].lower(), words)


def _movement(tier: Record, scope: Scope) -> str:
    distance = scope.worked_out(tier.text("distance") or "0", tier)
    kinds, properties = tier.words("movement"), tier.words("properties")
    if distance == "0" or not kinds:
        return ""
    words = f"{'vertical ' * ('vertical' in properties)}{listed(kinds, 'or')} {distance}"
    return f"{words}, ignoring stability" if any(each.startswith("ignores") for each in properties) else words


def _with_condition(words: str, name: str, cell: _Cell, elsewhere: str) -> str:
    """A part's words, with what its button applies and they leave out."""
    applied = cell.record.child("effects").child(name)
    duration = DURATIONS.get(applied.text("end"), "")
    if words.endswith(name):
        return f"{words} {duration}".strip()
    if name in words_in(elsewhere):
        return words
    if misspelt := next(_misspellings(words, name), None):
        cause = f"{quoted(misspelt)} is taken as {quoted(name)}, which is what the tier applies."
        applied.warn("repaired", cause, _MEND)
        return words.replace(misspelt, name)
    cause = f"The tier applies {quoted(name)} without saying so. It is added to its words."
    applied.warn("repaired", cause, _MEND)
    gate = cell.potency if applied.text("condition") == "failure" else ""
    return f"{words}; {' '.join(filter(None, [gate, name, duration]))}"


def _misspellings(words: str, name: str) -> Iterator[str]:
    for word in re.findall(r"\w{5,}", words):
        if word.lower() not in CONDITIONS and abs(len(word) - len(name)) < 2 and closest(word, [name]):
            yield word

"""Warnings for words that a reader would understand, but a roll or the tracker would get wrong."""

from __future__ import annotations

import re

from foefolio.game import Entry, FieldPath
from foefolio.game.text import closest, quoted
from foefolio.systems.draw_steel.deriving import effects_of
from foefolio.systems.draw_steel.phrases import read_modifiers
from foefolio.systems.draw_steel.rules.creature import Block, Creature, Effect, Feature
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE
from foefolio.systems.draw_steel.rules.reading.clauses import Clause

_WRONG_COMPARISON = re.compile(
    r"\b[MARIP] ?(?:<=|=<|[≤≥>＜‹=]=?) ?[-−]?(?:\d|(?i:weak|average|strong))|\b[MARIPmarip][-−]?\d(?= [a-z])"
)
_TIER_RANGE = re.compile(
    r"(?:(?:≤|<=) ?11|11 or (?:lower|less)|12 ?[-–] ?16|17 ?\+|17 or (?:higher|more))(?!\d)"
)
_BARE_AMOUNT = re.compile(
    rf"(?:(?:deals?|takes?) )?\d+(?: (?:{'|'.join(DAMAGE_TYPES)}))?(?: (?:dmg|dam\w*)\b.*)?"
    r"|(?:(?:deals?|takes?) )?\d+ ?[-+–−] ?\w+(?: \w+){0,3} damage\b.*",
    re.IGNORECASE,
)
_OPENING_NUMBER = re.compile(r"[(+~_`\"“]*d?\d")
_NUMBER_AND_WORD = re.compile(r"\d+(?:d\d+)? ?[^\W\d]+(?:$|,| and )")
_TYPE_OF_DAMAGE = re.compile(r"\d ([a-z]+) damage\b")


def check_wording(entry: Entry, block: Block | Creature) -> None:
    for path, _, effect in effects_of(block):
        for index, clauses in enumerate(effect.clauses):
            _check_tier(entry, (*path, "tiers", index), effect.tiers[index].text, clauses)
    _check_costs(entry, block)
    _check_modifiers(entry)


def _check_tier(entry: Entry, path: FieldPath, text: str, clauses: tuple[Clause, ...]) -> None:
    warn = entry.warn
    potency_mend = "Write M, A, R, I or P, then `<` and a number, as in `M<1 prone`."
    if label := _TIER_RANGE.match(text):
        cause = f"The tier starts with {quoted(label[0])}, which is shown for it and can hide its damage."
        warn(path, "unread-modifier", cause, "Remove it. A tier's place in the list gives its range.")
    elif any(clause.gated and clause.potency is None for clause in clauses):
        warn(path, "bad-potency", f"The potency in {quoted(text)} has no letter, or no number.", potency_mend)
    elif wrong := _WRONG_COMPARISON.search(text):
        cause = f"{quoted(wrong[0])} is not a potency, so what follows would apply to every target."
        warn(path, "bad-potency", cause, potency_mend)
    for clause in clauses:
        if not label and _has_unread_amount(clause, is_first=clause is clauses[0]):
            cause = f"{quoted(clause.text)} is shown, but no calculator reads it as damage."
            warn(path, "unread-modifier", cause, "Write it like `5 damage` or `5 fire damage`.")
    for word in _TYPE_OF_DAMAGE.findall(text.lower()):
        _check_damage_type(entry, path, word)


def _has_unread_amount(clause: Clause, is_first: bool) -> bool:
    """Further on in a tier, a number may well count something else, as in `2 allies shift`."""
    if DAMAGE.match(clause.text):
        return False
    if _OPENING_NUMBER.match(clause.text) and is_first:
        return True
    return not clause.damage and bool(
        _BARE_AMOUNT.fullmatch(clause.text) or _NUMBER_AND_WORD.match(clause.text)
    )


def priced(block: Block | Creature) -> list[tuple[FieldPath, Feature | Effect]]:
    """All that can have a cost."""
    return [
        *((("features", at), feature) for at, feature in enumerate(block.features)),
        *((path, effect) for path, _, effect in effects_of(block)),
    ]


def _check_costs(entry: Entry, block: Block | Creature) -> None:
    for path, each in () if entry.kind == "hero" else priced(block):
        if not each.malice_cost and any(closest(word, ["Malice"]) for word in each.cost.split()):
            cause = f"{quoted(each.cost)} is shown, but the tracker cannot spend it."
            mend = "Write it like `2 Malice`, `2+ Malice` or `1 Malice per minion`."
            entry.warn((*path, "cost"), "unread-modifier", cause, mend)


def _check_damage_type(entry: Entry, path: FieldPath, word: str) -> None:
    """A table may have types of its own, so only a near miss is doubted."""
    if word not in DAMAGE_TYPES and (meant := closest(word, DAMAGE_TYPES)):
        cause = f"{quoted(word)} is not a damage type, so no calculator will match it."
        entry.warn(path, "unread-modifier", cause, f"Did you mean `{meant}`?")


def _check_modifiers(entry: Entry) -> None:
    for key in ("immunities", "weaknesses"):
        for index, phrase in enumerate(entry.data.get(key, ())):
            modifiers = read_modifiers([phrase])
            for modifier in modifiers:
                _check_damage_type(entry, (key, index), modifier.type or "")
            # A choice of types is the Director's to make, and its amount is in a trait.
            if "or " not in phrase and not any(each.amount is not None for each in modifiers):
                cause = f"{quoted(phrase)} is shown, but no calculator can apply it."
                mend = "Write a damage type and a number, such as `fire 5`, or `fire all`."
                entry.warn((key, index), "unread-modifier", cause, mend)

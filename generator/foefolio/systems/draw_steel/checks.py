"""Warnings for stat blocks that depart from how Draw Steel's monsters are made."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from foefolio.content.entry import Entry
from foefolio.content.problems import closest, quoted
from foefolio.content.source import FieldPath
from foefolio.engine.text import number, signed
from foefolio.systems.draw_steel.model import Block, Creature, Effect, Feature
from foefolio.systems.draw_steel.phrases import read_modifiers
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.rounds import VILLAIN_ACTIONS
from foefolio.systems.draw_steel.tiers import Clause, Tier

# One of the book's stat blocks in 25 misses the Stamina formula, so only a wide miss is doubted.
STAMINA_LEEWAY = 0.25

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
_TYPE_OF_DAMAGE = re.compile(r"\d ([a-z]+) damage\b")


def check_block(entry: Entry) -> None:
    if entry.model is not None:
        _check_tiers(entry)
        _check_costs(entry)


def check_creature(entry: Entry) -> None:
    creature: Creature | None = entry.model
    if creature is None:
        return
    _check_tiers(entry)
    _check_costs(entry)
    _check_modifiers(entry)
    if creature.with_captain and not creature.is_minion:
        cause = f"Only minions have captains, and {creature.name} is not a minion."
        entry.source.warn(
            ("with_captain",), "with-captain", cause, "Remove it, or write `organization: minion`."
        )
    if creature.organization is None:
        return
    _check_ev(entry, creature, creature.organization)
    _check_stamina(entry, creature, creature.organization)
    _check_bonuses(entry, creature, creature.organization)
    _check_features(entry, creature)


def effects_of(block: Block | Creature) -> Iterator[tuple[FieldPath, Feature, Effect]]:
    for at, feature in enumerate(block.features):
        for index, effect in enumerate(feature.effects):
            yield ("features", at, "effects", index), feature, effect


def _check_tiers(entry: Entry) -> None:
    warn = entry.source.warn
    for path, feature, effect in effects_of(entry.model):
        for index, clauses in enumerate(effect.clauses):
            _check_wording(entry, (*path, "tiers", index), effect.tiers[index].text, clauses)
        if effect.roll is None:
            # When the target rolls, a higher tier is rightly the milder one.
            continue
        for index, (lower, higher) in enumerate(pairwise(effect.tiers), start=1):
            if fall := _fall(lower, higher):
                cause = f"In {feature.name}, {fall} as the tier rises."
                mend = "List tiers from the lowest roll up. If the target makes the test, remove `roll`."
                warn((*path, "tiers", index), "tier-order", cause, mend)
                break


def _check_wording(entry: Entry, path: FieldPath, text: str, clauses: tuple[Clause, ...]) -> None:
    """Finds what a reader would understand, but a roll or the tracker would get wrong."""
    warn = entry.source.warn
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
        if not (label or clause.damage) and _BARE_AMOUNT.fullmatch(clause.text):
            cause = f"{quoted(clause.text)} is shown, but no calculator reads it as damage."
            warn(path, "unread-modifier", cause, "Write it like `5 damage` or `5 fire damage`.")
    for word in _TYPE_OF_DAMAGE.findall(text.lower()):
        _check_damage_type(entry, path, word)


def _check_costs(entry: Entry) -> None:
    priced: list[tuple[FieldPath, Feature | Effect]] = [
        *((("features", at), feature) for at, feature in enumerate(entry.model.features)),
        *((path, effect) for path, _, effect in effects_of(entry.model)),
    ]
    for path, each in priced:
        if not each.malice_cost and any(closest(word, ["Malice"]) for word in each.cost.split()):
            cause = f"{quoted(each.cost)} is shown, but the tracker cannot spend it."
            mend = "Write it like `2 Malice`, `2+ Malice` or `1 Malice per minion`."
            entry.source.warn((*path, "cost"), "unread-modifier", cause, mend)


def _check_damage_type(entry: Entry, path: FieldPath, word: str) -> None:
    """A table may have types of its own, so only a near miss is doubted."""
    if word not in DAMAGE_TYPES and (meant := closest(word, DAMAGE_TYPES)):
        cause = f"{quoted(word)} is not a damage type, so no calculator will match it."
        entry.source.warn(path, "unread-modifier", cause, f"Did you mean `{meant}`?")


def _fall(lower: Tier, higher: Tier) -> str | None:
    if lower.damage is not None and higher.damage is not None and higher.damage < lower.damage:
        return f"damage falls from {lower.damage} to {higher.damage}"
    if len(lower.potencies) == len(higher.potencies):
        for before, after in zip(lower.potencies, higher.potencies, strict=True):
            if before.characteristic == after.characteristic and after.value < before.value:
                return f"potency falls from {number(before.value)} to {number(after.value)}"
    return None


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
                entry.source.warn((key, index), "unread-modifier", cause, mend)


def _described(creature: Creature) -> str:
    return " ".join(filter(None, [f"a level {creature.level}", creature.organization, creature.role]))


def _check_ev(entry: Entry, creature: Creature, organization: str) -> None:
    expected = formulas.ev(creature.level, organization)
    if creature.ev != expected:
        written = "There is no EV" if creature.ev is None else f"The EV is {creature.ev}"
        cause = f"{written}, but for {_described(creature)} the formula gives {expected}."
        entry.source.warn(
            ("ev",), "ev-formula", cause, f"Write `ev: {expected}`, or check the level and organization."
        )


def _check_stamina(entry: Entry, creature: Creature, organization: str) -> None:
    if creature.role is None and organization not in formulas.VILLAINS:
        return
    least = formulas.stamina(creature.level, organization, creature.role)
    most = least + formulas.extra_stamina(creature.level, organization)
    if not least * (1 - STAMINA_LEEWAY) - 1 <= creature.stamina <= most * (1 + STAMINA_LEEWAY) + 1:
        span = f"{least} to {most}" if most > least else str(least)
        cause = f"Stamina is {creature.stamina}, but for {_described(creature)} the formula gives {span}."
        entry.source.warn(
            ("stamina",), "stamina-formula", cause, "Check it, and the level, organization and role."
        )


def _check_bonuses(entry: Entry, creature: Creature, organization: str) -> None:
    expected = formulas.highest_characteristic(creature.level, organization)
    highest = signed(creature.highest)
    if creature.highest != expected:
        cause = f"The highest characteristic is {highest}, but {_described(creature)} has {signed(expected)}."
        entry.source.warn(
            ("characteristics",), "characteristic-formula", cause, "Check the scores and the level."
        )
    for path, feature, effect in effects_of(creature):
        # A roll that fits the formula is right, even if the characteristic beside it is not.
        if effect.roll not in (None, creature.highest, expected):
            rolls = f"{feature.name} rolls at {signed(effect.roll or 0)}"
            cause = f"{rolls}, but the highest characteristic is {highest}."
            entry.source.warn((*path, "roll"), "roll-bonus", cause, f"Write `roll: {creature.highest:+}`.")


def _check_features(entry: Entry, creature: Creature) -> None:
    warn = entry.source.warn
    if creature.is_minion and not creature.with_captain:
        mend = "Add a line such as `with_captain: +2 bonus to speed`."
        warn(
            ("organization",),
            "with-captain",
            f"{creature.name} is a minion with no With Captain benefit.",
            mend,
        )
    if not any(feature.signature for feature in creature.features):
        mend = "Add `signature: true` to the ability that it uses most."
        warn(("features",), "no-signature", f"{creature.name} has no signature ability.", mend)
    count = sum(feature.action == "villain action" for feature in creature.features)
    if creature.organization in formulas.VILLAINS and count < VILLAIN_ACTIONS:
        cause = f"A {creature.organization} has three villain actions, but {creature.name} has {count}."
        warn(("features",), "villain-actions", cause, "Give it features with `villain_action:` 1, 2 and 3.")
    places = [feature.villain_action for feature in creature.features]
    missing = [place for place in range(1, VILLAIN_ACTIONS + 1) if place not in places]
    repeats = [at for at, place in enumerate(places) if place and places.index(place) < at]
    if repeats and missing and count >= VILLAIN_ACTIONS:
        cause = f"Two villain actions have the number {places[repeats[0]]}, so using one would use up both."
        mend = f"Write `villain_action: {missing[0]}`."
        warn(("features", repeats[0], "villain_action"), "villain-actions", cause, mend)

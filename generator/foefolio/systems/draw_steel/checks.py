"""Warnings for stat blocks that depart from how Draw Steel's monsters are made."""

from __future__ import annotations

import re
from itertools import pairwise

from foefolio.game import Entry
from foefolio.game.rules import number, signed
from foefolio.game.text import quoted
from foefolio.systems.draw_steel.deriving import effects_of
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.creature import Block, Creature
from foefolio.systems.draw_steel.rules.reading.clauses import sure_damage
from foefolio.systems.draw_steel.rules.rescaling import Rank
from foefolio.systems.draw_steel.rules.tiers import Tier
from foefolio.systems.draw_steel.wording_checks import check_wording, priced

# One of the book's stat blocks in 25 misses the Stamina formula, so only a wide miss is doubted.
STAMINA_LEEWAY = 0.25
# Half of its signature abilities miss the damage formula, but over three tiers nearly all come this close.
DAMAGE_RANGE = (0.8, 1.25)
DAMAGE_LEEWAY = 3
SHARE_FOR_MANY_TARGETS = 0.8

_MANY_TARGETS = re.compile(r"(?i)(?:three|four|five|six|each|all|[3-9])\b")


def check_block(entry: Entry) -> None:
    if isinstance(block := entry.model, Block):
        _check_tier_order(entry, block)
        check_wording(entry, block)


def check_hero(entry: Entry) -> None:
    if not isinstance(hero := entry.model, Creature):
        return
    _check_tier_order(entry, hero)
    check_wording(entry, hero)
    for path, each in priced(hero):
        if each.cost and not (each.malice_cost and hero.resource_name):
            has = f"spends {hero.resource_name}" if hero.resource_name else "has no `resource` to spend"
            mend = f"Write it like `3 {hero.resource_name}`. A number alone means Malice."
            if not hero.resource_name:
                mend = "Add one, as in `resource: {name: ferocity, gain: 1d3}`, and write `3 ferocity`."
            cause = f"This costs {quoted(each.cost)}, but {hero.name} {has}."
            entry.warn((*path, "cost"), "unread-modifier", cause, mend)
    for at, feature in enumerate(hero.features):
        if feature.action == "villain action":
            cause, mend = "A hero has no villain actions.", "Give it another `action`."
            entry.error(("features", at), "villain-actions", cause, mend)


def check_creature(entry: Entry) -> None:
    creature = entry.model
    if not isinstance(creature, Creature):
        return
    _check_tier_order(entry, creature)
    check_wording(entry, creature)
    if creature.with_captain and not creature.is_minion:
        cause = f"Only minions have captains, and {creature.name} is not a minion."
        entry.warn(("with_captain",), "with-captain", cause, "Remove it, or write `organization: minion`.")
    if creature.organization is None:
        return
    usual = Rank.of(creature.level, creature.organization, creature.role).numbers
    has_role = creature.role or creature.organization in formulas.VILLAINS
    _check_ev(entry, creature, usual.ev)
    if has_role:
        _check_stamina(entry, creature, usual)
    _check_bonuses(entry, creature, usual.highest_characteristic)
    if has_role:
        _check_damage(entry, creature, usual)
    _check_features(entry, creature)


def _check_tier_order(entry: Entry, block: Block | Creature) -> None:
    warn = entry.warn
    for path, feature, effect in effects_of(block):
        if effect.roll is None:
            # When the target rolls, a higher tier is rightly the milder one.
            continue
        for index, (lower, higher) in enumerate(pairwise(effect.tiers), start=1):
            if fall := _fall(lower, higher):
                cause = f"In {feature.name}, {fall} as the tier rises."
                mend = "List tiers from the lowest roll up. If the target makes the test, remove `roll`."
                warn((*path, "tiers", index), "tier-order", cause, mend)
                break


def _fall(lower: Tier, higher: Tier) -> str | None:
    if lower.damage is not None and higher.damage is not None and higher.damage < lower.damage:
        return f"damage falls from {lower.damage} to {higher.damage}"
    if len(lower.potencies) == len(higher.potencies):
        for before, after in zip(lower.potencies, higher.potencies, strict=True):
            if before.characteristic == after.characteristic and after.value < before.value:
                return f"potency falls from {number(before.value)} to {number(after.value)}"
    return None


def _described(creature: Creature) -> str:
    return f"a {creature.rank_in_words.lower()}"


def _check_ev(entry: Entry, creature: Creature, expected: int) -> None:
    if creature.ev != expected:
        written = "There is no EV" if creature.ev is None else f"The EV is {creature.ev}"
        cause = f"{written}, but for {_described(creature)} the formula gives {expected}."
        entry.warn(
            ("ev",), "ev-formula", cause, f"Write `ev: {expected}`, or check the level and organization."
        )


def _check_stamina(entry: Entry, creature: Creature, usual: formulas.Blueprint) -> None:
    least, most = usual.stamina, usual.stamina + usual.extra_stamina
    if not least * (1 - STAMINA_LEEWAY) - 1 <= creature.stamina <= most * (1 + STAMINA_LEEWAY) + 1:
        span = f"{least} to {most}" if most > least else str(least)
        cause = f"Stamina is {creature.stamina}, but for {_described(creature)} the formula gives {span}."
        entry.warn(("stamina",), "stamina-formula", cause, "Check it, and the level, organization and role.")


def _check_damage(entry: Entry, creature: Creature, usual: formulas.Blueprint) -> None:
    """Other abilities trade damage for effects too freely, so only the first signature roll is judged."""
    rolls = (each for each in effects_of(creature) if each[1].signature and each[2].roll is not None)
    if not (found := next(rolls, None)):
        return
    path, feature, effect = found
    amounts = [sure_damage(clauses) for clauses in effect.clauses]
    if not all(amounts) or any(each.dice for tier in amounts for each in tier):
        return
    written = [sum(each.amount or 0 for each in tier) for tier in amounts]
    expected = usual.strike_damage if "strike" in feature.keywords else usual.damage
    least, most = (sum(expected) * share for share in DAMAGE_RANGE)
    if feature.is_area or _MANY_TARGETS.match(feature.target):
        least *= SHARE_FOR_MANY_TARGETS
    if not least <= sum(written) <= most and abs(sum(written) - sum(expected)) > DAMAGE_LEEWAY:
        deals, gives = formulas.by_tier(written), formulas.by_tier(expected)
        cause = f"{feature.name} deals {deals}, but for {_described(creature)} the formula gives {gives}."
        mend = "Check it and the potencies. To give a copy a new level, use `extends`, which moves them."
        entry.warn((*path, "tiers"), "damage-formula", cause, mend)


def _check_bonuses(entry: Entry, creature: Creature, expected: int) -> None:
    highest = signed(creature.highest)
    if creature.highest != expected:
        cause = f"The highest characteristic is {highest}, but {_described(creature)} has {signed(expected)}."
        entry.warn(("characteristics",), "characteristic-formula", cause, "Check the scores and the level.")
    for path, feature, effect in effects_of(creature):
        # A roll that fits the formula is right, even if the characteristic beside it is not.
        if effect.roll not in (None, creature.highest, expected):
            rolls = f"{feature.name} rolls at {signed(effect.roll or 0)}"
            cause = f"{rolls}, but the highest characteristic is {highest}."
            entry.warn((*path, "roll"), "roll-bonus", cause, f"Write `roll: {creature.highest:+}`.")


def _check_features(entry: Entry, creature: Creature) -> None:
    warn = entry.warn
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
    if creature.organization in formulas.VILLAINS and count < formulas.VILLAIN_ACTIONS:
        cause = f"A {creature.organization} has three villain actions, but {creature.name} has {count}."
        warn(("features",), "villain-actions", cause, "Give it features with `villain_action:` 1, 2 and 3.")
    places = [feature.villain_action for feature in creature.features]
    missing = [place for place in range(1, formulas.VILLAIN_ACTIONS + 1) if place not in places]
    repeats = [at for at, place in enumerate(places) if place and places.index(place) < at]
    if repeats and missing and count >= formulas.VILLAIN_ACTIONS:
        cause = f"Two villain actions have the number {places[repeats[0]]}, so using one would use up both."
        mend = f"Write `villain_action: {missing[0]}`."
        warn(("features", repeats[0], "villain_action"), "villain-actions", cause, mend)

"""A creature at another level, organization or role.

Ruling: each number moves by the difference between its formula's new and old values, so hand tuning survives.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil
from typing import Any

from foefolio.game.rules import EngineError, Move, Place, decimal, frozen, number, signed
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.creature import Creature, Effect, Feature
from foefolio.systems.draw_steel.rules.reading.renumbering import (
    Edit,
    damage_edit,
    edited,
    moved_amount,
    potency_edits,
)

SOLO_EV = 3
SOLO_STAMINA = Fraction(5, 2)
BECOME_SOLOS = ("leader", "elite")
PLAIN_ROLE = "support"
"""Ruling: a creature with no role is rescaled as one whose role has middling Stamina and adds no damage."""


@frozen
class Rank:
    level: int
    organization: str
    role: str

    @classmethod
    def of(cls, level: int, organization: str | None, role: str | None) -> Rank:
        if organization not in formulas.ORGANIZATIONS:
            raise EngineError("Only a creature with an organization, such as horde, can be rescaled.")
        return cls(level, organization or "", role if role and role in formulas.ROLES else PLAIN_ROLE)

    @property
    def numbers(self) -> formulas.Blueprint:
        return formulas.blueprint(self.level, self.organization, self.role)


@dataclass
class Rescaled:
    """Paths are those of the creature's fields."""

    values: dict[Place, Any] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    edits: dict[Place, list[Edit]] = field(default_factory=dict)
    """What changes in the text of each tier."""

    def add(self, path: Place, label: str, was: int, now: int, working: str, sign: bool = False) -> None:
        if now != was:
            shown = signed if sign else number
            self.values[path] = now
            self.moves.append(Move(path, label, shown(was), shown(now), working))


def rescale_to(creature: Creature, to: Rank) -> Rescaled:
    start = Rank.of(creature.level, creature.organization, creature.role)
    old, new, result = start.numbers, to.numbers, Rescaled()
    becomes_solo = to.organization == "solo" and start.organization in BECOME_SOLOS
    # Ruling: a leader or an elite first takes its new level, and is then multiplied into a solo.
    sized = replace(start, level=to.level).numbers if becomes_solo else new
    for key, label, was, before, after, factor in (
        ("ev", "EV", creature.ev or 0, old.ev, sized.ev, SOLO_EV),
        ("stamina", "Stamina", creature.stamina, old.stamina, sized.stamina, SOLO_STAMINA),
        ("free_strike", "Free strike", creature.free_strike, old.free_strike, new.free_strike, None),
    ):
        now = moved_amount(was, after - before)
        steps = [_working([before], [after], now != was + after - before)] if after != before else []
        if becomes_solo and factor:
            steps.append(f"A solo has {now} × {decimal(Fraction(factor))}")
            now = ceil(now * factor)
        result.add((key,), label, was, now, ". ".join(steps))
    _move_scores(creature, old.highest_characteristic, new.highest_characteristic, result)
    for path, feature, effect in own_tables(creature):
        _move_table(path, feature, effect, old, new, result)
    return result


def own_tables(creature: Creature) -> Iterator[tuple[Place, Feature, Effect]]:
    """The features that a fight's copy has from other entries stay as those have them."""
    for at, feature in enumerate(creature.features):
        for index, effect in enumerate(() if feature.family or feature.borrowed else feature.effects):
            if effect.tiers:
                yield ("features", at, "effects", index), feature, effect


def _move_scores(creature: Creature, before: int, after: int, result: Rescaled) -> None:
    highest = creature.highest + after - before
    for name, score in creature.characteristics.items():
        # Ruling: when the highest falls, no other score is left above it.
        is_highest = score == creature.highest
        working = _working([before], [after]) if is_highest else "No score is above the highest"
        now = highest if is_highest else min(score, highest)
        result.add(("characteristics", name), name.capitalize(), score, now, working, sign=True)


def _move_table(
    path: Place,
    feature: Feature,
    effect: Effect,
    old: formulas.Blueprint,
    new: formulas.Blueprint,
    result: Rescaled,
) -> None:
    if effect.roll is not None:
        before, after = old.highest_characteristic, new.highest_characteristic
        label, working = f"{feature.name}: roll", _working([before], [after])
        result.add((*path, "roll"), label, effect.roll, effect.roll + after - before, working, sign=True)

    # When the target makes a test, its lowest tier is the worst.
    order = 1 if effect.roll is not None else -1
    is_strike = "strike" in feature.keywords
    damage = [(each.strike_damage if is_strike else each.damage)[::order] for each in (old, new)]
    potencies = [each.potencies[::order] for each in (old, new)]
    texts = [tier.text for tier in effect.tiers]
    found = {
        "damage": [
            [edit] if (edit := damage_edit(text, now - was)) else []
            for text, was, now in zip(texts, *damage, strict=True)
        ],
        "potency": [potency_edits(text, now - was) for text, was, now in zip(texts, *potencies, strict=True)],
    }
    for (what, edits), formula in zip(found.items(), (damage, potencies), strict=True):
        if any(edit.was != edit.now for tier in edits for edit in tier):
            was = " / ".join(", ".join(edit.was for edit in tier) or "none" for tier in edits)
            now = " / ".join(", ".join(edit.now for edit in tier) or "none" for tier in edits)
            is_least = what == "damage" and any(edit.now == "1" for tier in edits for edit in tier)
            working = _working(formula[0], formula[1], is_least)
            result.moves.append(Move((*path, "tiers"), f"{feature.name}: {what}", was, now, working))
    for tier, text in enumerate(texts):
        if changes := [edit for edits in found.values() for edit in edits[tier] if edit.was != edit.now]:
            result.edits[*path, "tiers", tier] = changes
            result.values[*path, "tiers", tier] = edited(text, changes)


def _working(before: Sequence[int], after: Sequence[int], is_least: bool = False) -> str:
    was, now = formulas.by_tier(before), formulas.by_tier(after)
    by = " / ".join(signed(new - old) for old, new in zip(before, after, strict=True))
    return f"The formula goes from {was} to {now}, so it moves by {by}{', to no less than 1' * is_least}"

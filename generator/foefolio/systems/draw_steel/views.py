"""What Draw Steel's templates ask of the rules."""

from __future__ import annotations

from functools import cache

from foefolio.engine.text import percent
from foefolio.systems.draw_steel.model import Feature
from foefolio.systems.draw_steel.rules.encounter import rate
from foefolio.systems.draw_steel.rules.power import TIER_RANGES, tier_odds
from foefolio.systems.draw_steel.tiers import with_potency_values

__all__ = ["TIER_RANGES", "feature_icon", "rate", "tier_chances", "with_potency_values"]


@cache
def tier_chances(bonus: int) -> tuple[str, ...]:
    return tuple(percent(chance) for chance in tier_odds(bonus))


def feature_icon(feature: Feature) -> str:
    if feature.action == "villain action":
        return "skull"
    if feature.trigger or "triggered" in feature.action:
        return "bolt"
    for keyword, icon in (("area", "burst"), ("melee", "sword"), ("ranged", "arrow")):
        if keyword in feature.keywords:
            return icon
    return "target" if feature.action else "star"

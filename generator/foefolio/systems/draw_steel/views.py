"""What Draw Steel's templates ask of the rules."""

from __future__ import annotations

from functools import cache

from foefolio.game.fights import plain
from foefolio.game.rules import percent
from foefolio.systems.draw_steel.deriving import paragraphs_about
from foefolio.systems.draw_steel.encounters import at_level
from foefolio.systems.draw_steel.rules.creature import Creature, Effect, Feature
from foefolio.systems.draw_steel.rules.malice import BASIC_FEATURES, malice_gained
from foefolio.systems.draw_steel.rules.power import TIER_RANGES, tier_odds
from foefolio.systems.draw_steel.rules.reading.clauses import with_potency_values
from foefolio.systems.draw_steel.rules.reading.results import rolled_tier
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE, Squad

__all__ = [
    "BASIC_FEATURES",
    "MAX_SQUAD_SIZE",
    "TIER_RANGES",
    "at_level",
    "chances_by_edges",
    "feature_icon",
    "fresh_squad",
    "levels_offered",
    "malice_gained",
    "roll_request",
    "tier_chances",
    "with_potency_values",
]

HIGHEST_HERO_LEVEL = 10


@cache
def tier_chances(bonus: int, edges: int = 0, banes: int = 0) -> tuple[str, ...]:
    return tuple(percent(chance) for chance in tier_odds(bonus, edges, banes))


@cache
def chances_by_edges(bonus: int) -> str:
    """The tiers' chances for up to two edges, and within that for up to two banes."""
    return ";".join(",".join(tier_chances(bonus, edges, banes)) for edges in range(3) for banes in range(3))


def roll_request(feature: Feature, effect: Effect) -> dict[str, object]:
    """What a stat block's button sends. The tiers go with it only where a rider can change their damage."""
    paragraphs = paragraphs_about(feature, effect)
    tiers = [rolled_tier("", clauses, paragraphs) for clauses in effect.clauses]
    is_main = feature.action == "main action"
    request = {"op": "draw-steel.power_roll", "bonus": effect.roll, "main_action": is_main}
    return {**request, "tiers": plain(tiers)} if any(tier.riders for tier in tiers) else {**request}


def feature_icon(feature: Feature) -> str:
    if feature.action == "villain action":
        return "skull"
    if feature.trigger or "triggered" in feature.action:
        return "bolt"
    for keyword, icon in (("area", "burst"), ("melee", "sword"), ("ranged", "arrow")):
        if keyword in feature.keywords:
            return icon
    return "target" if feature.action else "star"


def fresh_squad(minion: Creature, size: int, captained: bool = False) -> Squad:
    benefit = minion.captain_benefit
    return Squad.fresh(minion.stamina, size, benefit.to("stamina") if captained and benefit else 0)


def levels_offered(creature: Creature) -> list[int]:
    return sorted({*range(1, HIGHEST_HERO_LEVEL + 1), creature.level})

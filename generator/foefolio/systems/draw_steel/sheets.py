"""A creature as the calculators load it: plain text, in the shapes that engine requests take."""

from __future__ import annotations

from typing import Any

from foefolio.content.catalog import Catalog
from foefolio.content.entry import Entry, to_json
from foefolio.systems.draw_steel.model import Creature, Effect, Feature
from foefolio.systems.draw_steel.tiers import Clause, sure_damage, with_potency_values


def creature_sheet(entry: Entry, catalog: Catalog) -> dict[str, Any]:
    creature: Creature = entry.model
    return {
        "organization": creature.organization,
        "speed": creature.speed,
        "stamina": creature.stamina,
        "free_strike": creature.free_strike,
        "free_strike_type": _signature_damage_type(creature),
        "immunities": to_json(creature.immunity_values),
        "weaknesses": to_json(creature.weakness_values),
        "with_captain": catalog.plain(creature.with_captain),
        "benefit": to_json(creature.captain_benefit),
        "abilities": [
            _ability(at, index, feature, effect, creature, catalog)
            for at, feature in enumerate(creature.features)
            for index, effect in enumerate(feature.effects)
            if effect.roll is not None
        ],
    }


def _signature_damage_type(creature: Creature) -> str | None:
    tiers = (tier for feature, effect in creature.rolls() if feature.signature for tier in effect.clauses)
    return next(filter(None, map(_damage_type, tiers)), None)


def _ability(
    at: int, index: int, feature: Feature, effect: Effect, creature: Creature, catalog: Catalog
) -> dict[str, Any]:
    tiers = [
        {
            "text": catalog.plain(with_potency_values(tier.text, creature.highest)),
            "damage": tier.damage,
            "damage_type": _damage_type(clauses),
            "potencies": [_potency(clause) for clause in clauses if clause.potency],
        }
        for tier, clauses in zip(effect.tiers, effect.clauses, strict=True)
    ]
    return {
        "place": f"{at}.{index}",
        "name": feature.name,
        "keywords": list(feature.keywords),
        "distance": feature.distance,
        "main_action": feature.action == "main action",
        "bonus": effect.roll,
        "tiers": tiers,
    }


def _damage_type(clauses: tuple[Clause, ...]) -> str | None:
    """None for untyped damage, and for a choice of types, which is the Director's to make."""
    damage = sure_damage(clauses)
    return damage.types[0] if damage and len(damage.types) == 1 else None


def _potency(clause: Clause) -> dict[str, Any]:
    amounts = [damage.amount for damage in clause.damage if damage.amount is not None]
    damage = amounts[0] if amounts and not clause.choice else None
    return {**to_json(clause.potency), "effect": clause.text, "damage": damage}

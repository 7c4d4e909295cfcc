"""Derives the model in `rules/creature.py` from valid entries."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from foefolio.game import Entry, FieldPath
from foefolio.systems.draw_steel import phrases
from foefolio.systems.draw_steel.rules.creature import Block, Creature, Effect, Feature, Hero
from foefolio.systems.draw_steel.rules.formulas import SOLO_TURNS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS
from foefolio.systems.draw_steel.rules.reading.clauses import Clause, read_clauses
from foefolio.systems.draw_steel.rules.reading.subjects import with_subjects
from foefolio.systems.draw_steel.rules.tiers import Tier

_ABOUT_DAMAGE = re.compile("damage|immunit", re.IGNORECASE)


def effects_of(block: Block | Creature) -> Iterator[tuple[FieldPath, Feature, Effect]]:
    for at, feature in enumerate(block.features):
        for index, effect in enumerate(feature.effects):
            yield ("features", at, "effects", index), feature, effect


def paragraphs_about(feature: Feature, table: Effect) -> list[tuple[int, tuple[Clause, ...]]]:
    """The words on damage that go with a tier table, up to the next one, each after its cost in Malice."""
    tables = [at for at, each in enumerate(feature.effects) if each.tiers]
    place = next(index for index, at in enumerate(tables) if feature.effects[at] is table)
    texts = [] if place else [(0, feature.text)]
    for each in feature.effects[tables[place] if place else 0 : [*tables, None][place + 1]]:
        if each is table or not each.cost:
            texts.append((0, each.text))
        elif each.malice_cost:
            texts.append((each.malice_cost.amount, each.text))
    return [(cost, read_clauses(text)) for cost, text in texts if _ABOUT_DAMAGE.search(text)]


def derive_creature(entry: Entry) -> Creature:
    data, resource = entry.data, entry.data.get("resource", {})
    currency = resource.get("name", "Malice")
    scores = {name: data.get("characteristics", {}).get(name, 0) for name in CHARACTERISTICS}
    return entry.build(
        Creature,
        characteristics=scores,
        resource_name=resource.get("name", ""),
        resource_gain=resource.get("gain", ""),
        turns=data.get("turns", SOLO_TURNS if data.get("organization") == "solo" else 1),
        immunity_values=phrases.read_modifiers(data.get("immunities", [])),
        weakness_values=phrases.read_modifiers(data.get("weaknesses", [])),
        captain_benefit=phrases.read_benefit(data["with_captain"]) if "with_captain" in data else None,
        features=tuple(
            _feature(feature, max(scores.values()), entry.name, currency)
            for feature in data.get("features", ())
        ),
    )


def derive_hero(entry: Entry) -> Hero:
    creature = derive_creature(entry)
    numbers = {name: entry.formula(name, creature) for name in ("recovery_value", "winded_at", "dead_at")}
    own = {"hero": True, "size": creature.size or "1M", "role": entry.data.get("class", "hero")}
    return Hero(**vars(creature) | numbers | own)


def derive_block(entry: Entry) -> Block:
    return entry.build(
        Block,
        features=tuple(_feature(feature, None, entry.name) for feature in entry.data.get("features", ())),
    )


def _feature(data: dict[str, Any], highest: int | None, user: str, currency: str = "Malice") -> Feature:
    derived: dict[str, Any] = {
        "action": data.get("action", "villain action" if "villain_action" in data else ""),
        "malice_cost": phrases.read_malice_cost(data.get("cost", ""), currency),
        "keywords": tuple(data.get("keywords", ())),
        "effects": tuple(_effect(effect, highest, user, currency) for effect in data.get("effects", ())),
    }
    return Feature(**(data | derived))


def _effect(data: dict[str, Any], highest: int | None, user: str, currency: str) -> Effect:
    read = [read_tier(text, highest) for text in data.get("tiers", ())]
    derived: dict[str, Any] = {
        "malice_cost": phrases.read_malice_cost(data.get("cost", ""), currency),
        "tiers": tuple(tier for tier, _ in read),
        "clauses": tuple(with_subjects(clauses, user) for _, clauses in read),
    }
    return Effect(**(data | derived))


# Tiers such as `4 damage` recur all through a family.
@lru_cache(maxsize=256)
def read_tier(text: str, highest: int | None = None) -> tuple[Tier, tuple[Clause, ...]]:
    """`highest` is the creature's highest characteristic, which gives `M<WEAK` its value."""
    clauses = read_clauses(text, highest)
    ungated = (damage.amount for clause in clauses if not clause.gated for damage in clause.damage)
    damage = next((amount for amount in ungated if amount is not None), None)
    potencies = tuple(clause.potency for clause in clauses if clause.potency)
    return Tier(text, damage, potencies=potencies), clauses

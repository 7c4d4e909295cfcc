"""What the bestiary says about a Draw Steel entry, and filters it by."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from foefolio.systems.draw_steel.encounters import Encounter
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.creature import Block, Creature
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.reading.clauses import Clause, read_clauses
from foefolio.systems.draw_steel.rules.reading.subjects import inflicted, with_subjects

_TYPE = "|".join(DAMAGE_TYPES)
_ANY_TYPE = re.compile(_TYPE)
_HAS_FACTS = re.compile(rf"<|{_TYPE}|{'|'.join(CONDITIONS)}")
_DEALS = re.compile(
    rf"\b(?:deal|take|taking|choice of)[^.]{{0,40}}?\b"
    rf"((?:(?:{_TYPE})(?:,? or |,? and |, )){{0,8}}(?:{_TYPE})) damage",
    re.IGNORECASE,
)
_PREMISE = re.compile(
    r"\b(?:if|when|whenever|unless|(?<!for )the first time)\b[^,]{0,200}(?:,|$)"
    rf"|\b(?:who|that) (?:takes|uses an? \w+ that deals) (?:{_TYPE}) damage",
    re.IGNORECASE,
)
_PAIRED = re.compile(rf"\b({_TYPE}) damage and (?:{'|'.join(CONDITIONS)})\b")


def creature_summary(creature: Creature) -> str:
    return creature.rank_in_words


def malice_summary(block: Block) -> str:
    return f"Level {block.level}+ Malice features" if block.level else "Malice features"


def features_summary(block: Block) -> str:
    return block.label or "Feature block"


def terrain_summary(block: Block) -> str:
    words = [block.level is not None and f"level {block.level}", block.category or "terrain", block.role]
    return " ".join(word for word in words if word).capitalize()


def encounter_summary(encounter: Encounter) -> str:
    party = encounter.party
    heroes = "hero" if party.heroes == 1 else "heroes"
    return f"{encounter.difficulty.capitalize()} for {party.heroes} level {party.level} {heroes}"


def feature_names(block: Block | Creature) -> list[str]:
    return [feature.name for feature in block.features]


def creature_facts(creature: Creature) -> dict[str, Any]:
    return _feature_facts(creature) | {
        "level": creature.level,
        "ev": creature.ev,
        "organization": creature.organization,
        "role": creature.role,
        "keyword": list(creature.keywords),
        "size": creature.size,
        "movement": list(creature.movement),
        "immunity": [modifier.type or "all damage" for modifier in creature.immunity_values],
        "weakness": [modifier.type or "all damage" for modifier in creature.weakness_values],
    }


def block_facts(block: Block) -> dict[str, Any]:
    keywords = [block.category] if block.category else []
    return _feature_facts(block) | {
        "level": block.level,
        "ev": block.ev,
        "role": block.role,
        "keyword": keywords,
    }


def _feature_facts(block: Block | Creature) -> dict[str, Any]:
    """They are slow to find, so that waits until they are asked for."""
    found = cache(partial(_found_in_features, block))
    return {key: lambda key=key: found()[key] for key in ("damage", "condition", "potency")}


def _found_in_features(block: Block | Creature) -> dict[str, list[str]]:
    clauses = list(_clauses(block))
    conditions = {name for clause, in_tier in clauses for name in inflicted(clause, in_tier)}
    types = {name for clause, in_tier in clauses for name in _damage_dealt(clause, in_tier)}
    return {
        "damage": sorted(types),
        "condition": sorted(conditions.intersection(CONDITIONS)),
        "potency": sorted({clause.potency.characteristic for clause, _ in clauses if clause.potency}),
    }


def _damage_dealt(clause: Clause, in_tier: bool) -> Iterator[str]:
    if in_tier or clause.gated:
        yield from (name for damage in clause.damage for name in damage.types)
    if _ANY_TYPE.search(clause.text.lower()):
        yield from _PAIRED.findall(clause.text.lower())
        # "If it takes fire damage" says what hurts the creature.
        for types in _DEALS.findall(_PREMISE.sub("", clause.text)):
            yield from _ANY_TYPE.findall(types.lower())


def _clauses(block: Block | Creature) -> Iterator[tuple[Clause, bool]]:
    highest = block.highest if isinstance(block, Creature) else 0
    user = " ".join([block.name, *(block.keywords if isinstance(block, Creature) else ())])
    for feature in block.features:
        texts = [feature.text, *(effect.text for effect in feature.effects)]
        if any(_HAS_FACTS.search(text.lower()) for text in texts):
            has_target = not isinstance(block, Creature) or (feature.target or "self").lower() != "self"
            clauses = [clause for text in texts for clause in read_clauses(text, highest)]
            yield from ((clause, False) for clause in with_subjects(clauses, user, has_target))
        for effect in feature.effects:
            yield from ((clause, True) for tier in effect.clauses for clause in tier)

"""What the bestiary says about a Draw Steel entry, and filters it by."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from foefolio.content.system import Facet
from foefolio.systems.draw_steel.encounters import Encounter
from foefolio.systems.draw_steel.model import Block, Creature
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.formulas import ORGANIZATIONS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS
from foefolio.systems.draw_steel.tiers import Clause, read_clauses

FACETS = (
    Facet("level", "Level", "range", column=True),
    Facet("ev", "EV", "range", column=True),
    Facet("organization", "Organization", column=True, order=ORGANIZATIONS),
    Facet("role", "Role", column=True),
    Facet("keyword", "Keyword"),
    Facet("size", "Size", order=("1T", "1S", "1M", "1L")),
    Facet("movement", "Movement"),
    Facet("immunity", "Immunity"),
    Facet("weakness", "Weakness"),
    Facet("damage", "Damage dealt"),
    Facet("condition", "Condition inflicted", glossary="Inflicted by"),
    Facet("potency", "Potency targets", order=CHARACTERISTICS),
)

_TELLING = re.compile(rf"<|\d [a-z, ]+ damage|{'|'.join(CONDITIONS)}", re.IGNORECASE)
# Outside a tier, a condition with no potency or duration is mostly only being talked about.
_INFLICTS = re.compile(
    r"(?i)\b(?:knocks?|knocked|target is|targets are|they are|and is|and are|makes? \w+ \w+)\b"
)


def creature_summary(creature: Creature) -> str:
    return " ".join(filter(None, [f"Level {creature.level}", creature.organization, creature.role]))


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
    clauses = list(_clauses(block))
    conditions = {
        condition.name
        for clause, in_tier in clauses
        for condition in clause.conditions
        if in_tier or clause.gated or condition.duration or _INFLICTS.search(clause.text)
    }
    # A trait's text more often says what hurts the creature, such as "if it takes 5 fire damage".
    dealt = (
        clause
        for clause, in_tier in clauses
        if in_tier or not re.match(r"(?i)(?:if|when\w*) [^,]*$", clause.text)
    )
    return {
        "damage": sorted({name for clause in dealt for damage in clause.damage for name in damage.types}),
        "condition": sorted(conditions.intersection(CONDITIONS)),
        "potency": sorted({clause.potency.characteristic for clause, _ in clauses if clause.potency}),
    }


def _clauses(block: Block | Creature) -> Iterator[tuple[Clause, bool]]:
    highest = block.highest if isinstance(block, Creature) else 0
    for feature in block.features:
        for text in (feature.text, *(effect.text for effect in feature.effects)):
            if _TELLING.search(text):
                yield from ((clause, False) for clause in read_clauses(text, highest))
        for effect in feature.effects:
            yield from ((clause, True) for tier in effect.clauses for clause in tier)

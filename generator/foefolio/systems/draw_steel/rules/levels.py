"""A creature as a fight has it, at the level that an encounter or a reader asks for."""

from __future__ import annotations

from dataclasses import replace

from foefolio.systems.draw_steel.rules.creature import Creature
from foefolio.systems.draw_steel.rules.rescaling import Rank, Rescaled, own_tables, rescale_to
from foefolio.systems.draw_steel.rules.tables import reworded


def at_level(creature: Creature, level: int) -> Creature:
    """With the Malice features that its family has for that level."""
    moved = with_moves(creature, rescale_to(creature, Rank.of(level, creature.organization, creature.role)))
    features = [each for each in (*moved.features, *moved.later_features) if each.level <= max(level, 1)]
    moved = replace(moved, level=level, features=tuple(features), later_features=())
    return replace(moved, summary=moved.rank_in_words)


def with_moves(creature: Creature, rescaled: Rescaled) -> Creature:
    values, features = rescaled.values, list(creature.features)
    for path, _, effect in own_tables(creature):
        at, index = int(path[1]), int(path[3])
        effects = list(features[at].effects)
        texts = [values.get((*path, "tiers", tier), each.text) for tier, each in enumerate(effect.tiers)]
        roll = values.get((*path, "roll"), effect.roll)
        effects[index] = replace(reworded(effect, texts, creature.name), roll=roll)
        features[at] = replace(features[at], effects=tuple(effects))
    scores = {
        name: values.get(("characteristics", name), was) for name, was in creature.characteristics.items()
    }
    numbers = {str(path[0]): value for path, value in values.items() if len(path) == 1}
    return replace(creature, **numbers, characteristics=scores, features=tuple(features))

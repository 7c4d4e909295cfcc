"""A creature as a fight has it, at the level that an encounter or a reader asks for."""

from __future__ import annotations

from dataclasses import replace

from foefolio.game.rules import Place
from foefolio.systems.draw_steel.rules.creature import Creature, Effect
from foefolio.systems.draw_steel.rules.reading.clauses import read_clauses
from foefolio.systems.draw_steel.rules.reading.results import damage_dice, inflictions, rolled_tier
from foefolio.systems.draw_steel.rules.rescaling import Rank, Rescaled, own_tables, rescale_to
from foefolio.systems.draw_steel.rules.tiers import Tier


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
        effects[index] = _table(effect, path, rescaled)
        features[at] = replace(features[at], effects=tuple(effects))
    scores = {
        name: values.get(("characteristics", name), was) for name, was in creature.characteristics.items()
    }
    numbers = {str(path[0]): value for path, value in values.items() if len(path) == 1}
    return replace(creature, **numbers, characteristics=scores, features=tuple(features))


def _table(effect: Effect, path: Place, rescaled: Rescaled) -> Effect:
    texts = [rescaled.values.get((*path, "tiers", at), tier.text) for at, tier in enumerate(effect.tiers)]
    effect = replace(effect, roll=rescaled.values.get((*path, "roll"), effect.roll))
    if texts == [tier.text for tier in effect.tiers]:
        return effect
    clauses = [read_clauses(text) for text in texts]
    return replace(
        effect,
        tiers=tuple(map(_tier, effect.tiers, texts)),
        inflicts=tuple(each for each in inflictions(clauses) if each.lasting),
        dice=tuple(damage_dice(clauses)),
    )


def _tier(was: Tier, text: str) -> Tier:
    """What the ability's paragraphs add to a tier is prose, and stays."""
    own_riders = len(rolled_tier("", read_clauses(was.text)).riders)
    now = rolled_tier(text, read_clauses(text))
    return replace(now, ignores_immunity=was.ignores_immunity, riders=now.riders + was.riders[own_riders:])

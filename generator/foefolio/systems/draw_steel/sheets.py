"""Creatures and terrain as fights and widgets load them: plain text, with each tier read in full."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from foefolio.game import Entry, Site, to_json
from foefolio.game.rules import MAX_ITEMS
from foefolio.systems.draw_steel.deriving import paragraphs_about
from foefolio.systems.draw_steel.family_blocks import POINTER, blocks_by_level
from foefolio.systems.draw_steel.rules.creature import Block, Creature, Effect, Feature
from foefolio.systems.draw_steel.rules.fight.sheets import write_monster
from foefolio.systems.draw_steel.rules.reading.clauses import with_potency_values
from foefolio.systems.draw_steel.rules.reading.results import rolled_tier
from foefolio.systems.draw_steel.rules.tables import with_tiers
from foefolio.systems.draw_steel.variants import unmoved_numbers

_NOT_FOR_MINIONS = re.compile(r"(?:can['’]t|cannot) be used by (?:a )?minion")


def creature_sheet(entry: Entry, site: Site) -> dict[str, object]:
    creature = _creature(entry, site)
    tables = [
        {
            "place": f"{at}.{index}",
            "name": feature.name,
            "keywords": list(feature.keywords),
            "distance": feature.distance,
            "main_action": feature.action == "main action",
            "bonus": effect.roll,
            "tiers": [tier.as_request() for tier in effect.tiers],
        }
        for at, feature in enumerate(creature.features)
        for index, effect in enumerate(feature.effects)
        if effect.tiers
    ]
    return {
        "organization": creature.organization,
        "speed": creature.speed,
        "stamina": creature.stamina,
        "free_strike": creature.free_strike,
        "free_strike_type": creature.free_strike_type,
        "free_strike_types": list(creature.free_strike_types),
        "immunities": to_json(creature.immunity_values),
        "weaknesses": to_json(creature.weakness_values),
        "with_captain": creature.with_captain,
        "benefit": to_json(creature.captain_benefit),
        "abilities": [each for each in tables if each["bonus"] is not None],
        # For these the target makes the roll.
        "tests": [each for each in tables if each["bonus"] is None],
        "fight": _fighting(entry, creature, site),
        "rescaling": _rescaling(entry, site),
    }


def fight_only(entry: Entry, site: Site) -> dict[str, object]:
    return {"fight": fight_sheet(entry, site)}


def fight_sheet(entry: Entry, site: Site) -> dict[str, object]:
    block = entry.model
    if not isinstance(block, Block):
        return _fighting(entry, _creature(entry, site), site)
    terrain = Creature(
        name=block.name,
        terrain=True,
        level=block.level or 0,
        ev=block.ev,
        stamina=block.stamina or 0,
        stamina_per=block.stamina_per,
    )
    stats = [Feature(each["name"], text=site.plain(each["text"])) for each in entry.data.get("stats", ())]
    return _written(entry, terrain, [*_block_features(entry, site), *stats])


def _rescaling(entry: Entry, site: Site) -> dict[str, object]:
    """What its page needs at another level, besides the engine's answer."""
    blocks = blocks_by_level(entry, site)
    return {
        "unmoved": [[each.label, site.plain(each.text)] for each in unmoved_numbers(entry.data)],
        "malice": [[block.route, level] for block, level in blocks.items() if level > 1],
    }


def _written(entry: Entry, creature: Creature, features: Sequence[Feature]) -> dict[str, object]:
    placed = replace(creature, route=entry.route, id=entry.id, summary=entry.summary)
    return write_monster(replace(placed, features=tuple(features[:MAX_ITEMS])))


def _creature(entry: Entry, site: Site) -> Creature:
    creature = entry.model_as(Creature)
    types = _free_strike_types(creature)
    return replace(
        creature,
        free_strike_type=(types[0] or None) if len(types) == 1 else None,
        free_strike_types=types if len(types) > 1 else (),
        with_captain=site.plain(creature.with_captain),
        features=tuple(_feature(feature, creature.highest, site) for feature in creature.features),
    )


def _fighting(entry: Entry, creature: Creature, site: Site) -> dict[str, object]:
    """With its own features, those of the blocks that it names, and its family's Malice features."""
    lent = (each for block in creature.block_ids for each in _block_features(site.entry(block), site))
    named = (replace(each, borrowed=True) for each in lent)
    if creature.hero:
        return _written(entry, creature, creature.features)
    levels = {block.id: level for block, level in blocks_by_level(entry, site).items()}
    family = list(_malice_features(creature, {key: levels.get(key, 0) for key in creature.malice_ids}, site))
    later = {key: level for key, level in levels.items() if level > max(creature.level, 1)}
    creature = replace(creature, later_features=tuple(_malice_features(creature, later, site))[:MAX_ITEMS])
    # A solo's stat block may repeat its Malice features.
    repeated = {each.name for each in family}
    own = [each for each in (*creature.features, *named) if each.name not in repeated]
    return _written(entry, creature, own + family)


def _malice_features(creature: Creature, levels: Mapping[str, int], site: Site) -> Iterator[Feature]:
    has_others = len({*creature.malice_ids, *levels}) > 1
    for block, level in levels.items():
        for feature in _block_features(site.entry(block), site):
            words = " ".join(feature.words)
            # What a pointer stands for is on offer itself.
            is_pointer = has_others and POINTER.search(words)
            if is_pointer or (creature.is_minion and _NOT_FOR_MINIONS.search(words)):
                continue
            # A roll with no cost is one that a feature before it grants.
            if feature.price or feature.rolls:
                is_bought = bool(feature.price)
                yield replace(
                    feature, family=is_bought, borrowed=not is_bought, level=level if level > 1 else 0
                )


def _free_strike_types(creature: Creature) -> tuple[str, ...]:
    """The damage types in the signature ability, with an empty one for untyped damage."""
    tables = (effect for feature in creature.features if feature.signature for effect in feature.effects)
    clauses = (clause for effect in tables if not effect.cost for tier in effect.clauses for clause in tier)
    amounts = (each for clause in clauses for each in clause.damage if not each.conditional)
    return tuple(dict.fromkeys(type for each in amounts for type in each.types or [""]))


@lru_cache(maxsize=8)
def _block_features(block: Entry, site: Site) -> tuple[Feature, ...]:
    """A family's creatures are written one after another, and each repeats its Malice features."""
    return tuple(_feature(feature, None, site) for feature in block.model_as(Block).features)


def _feature(feature: Feature, highest: int | None, site: Site) -> Feature:
    effects = tuple(_effect(feature, effect, highest, site) for effect in feature.effects)
    return replace(
        feature, trigger=site.plain(feature.trigger), text=site.plain(feature.text), effects=effects
    )


def _effect(feature: Feature, effect: Effect, highest: int | None, site: Site) -> Effect:
    paragraphs = paragraphs_about(feature, effect) if effect.tiers else []
    tiers = tuple(
        rolled_tier(site.plain(with_potency_values(tier.text, highest)), clauses, paragraphs)
        for tier, clauses in zip(effect.tiers, effect.clauses, strict=True)
    )
    return with_tiers(replace(effect, text=site.plain(effect.text)), tiers, effect.clauses)

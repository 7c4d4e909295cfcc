"""Creatures and terrain as a fight copies them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from foefolio.content.catalog import Catalog
from foefolio.content.entry import Entry
from foefolio.engine import notation
from foefolio.engine.errors import DiceError
from foefolio.engine.fields import MAX_ITEMS, MAX_TEXT
from foefolio.engine.fights.records import plain
from foefolio.engine.text import listed
from foefolio.systems.draw_steel import model
from foefolio.systems.draw_steel.rules import effects, potency
from foefolio.systems.draw_steel.rules.ability import Tier
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT
from foefolio.systems.draw_steel.rules.fight.state import Creature, DamageDice, Feature, Infliction, Roll
from foefolio.systems.draw_steel.tiers import Clause, sure_damage, with_potency_values


def fight_sheet(entry: Entry, catalog: Catalog) -> dict[str, Any]:
    source = entry.model
    shared: dict[str, Any] = {
        "route": entry.route,
        "id": entry.id,
        "name": entry.name,
        "summary": entry.summary,
    }
    shared |= {"level": source.level or 0, "ev": source.ev or 0, "stamina": source.stamina or 0}
    if isinstance(source, model.Block):
        return dict(plain(Creature(**shared, terrain=True, features=_block_features(entry, catalog))))
    own = [_feature(feature, source.highest, catalog) for feature in source.features]
    blocks = (_block_features(catalog.by_id[block], catalog) for block in source.malice_ids)
    family = [replace(feature, family=True) for block in blocks for feature in block if feature.cost]
    # A solo's stat block may repeat its Malice features.
    own = [feature for feature in own if all(feature.name != each.name for each in family)]
    same = (
        "organization",
        "role",
        "keywords",
        "languages",
        "size",
        "speed",
        "stability",
        "free_strike",
        "turns",
    )
    creature = Creature(
        **shared,
        **{name: getattr(source, name) for name in same},
        free_strike_type=signature_damage_type(source),
        scores=dict(source.characteristics),
        weaknesses=source.weakness_values,
        immunities=source.immunity_values,
        with_captain=catalog.plain(source.with_captain),
        benefit=source.captain_benefit or NO_BENEFIT,
        features=(*own, *family)[:MAX_ITEMS],
    )
    return dict(plain(creature))


def signature_damage_type(creature: model.Creature) -> str | None:
    tiers = (tier for feature, effect in creature.rolls() if feature.signature for tier in effect.clauses)
    return next(filter(None, map(_damage_type, tiers)), None)


def tiers_of(effect: model.Effect, highest: int | None, catalog: Catalog) -> tuple[Tier, ...]:
    return tuple(
        Tier(
            catalog.plain(tier.text if highest is None else with_potency_values(tier.text, highest)),
            tier.damage,
            _damage_type(clauses),
            tuple(_potencies(clauses)),
        )
        for tier, clauses in zip(effect.tiers, effect.clauses, strict=True)
    )


@lru_cache(maxsize=8)
def _block_features(block: Entry, catalog: Catalog) -> tuple[Feature, ...]:
    """A family's creatures are written one after another, and each repeats its Malice features."""
    return tuple(_feature(feature, None, catalog) for feature in block.model.features)


def _feature(feature: model.Feature, highest: int | None, catalog: Catalog) -> Feature:
    lines = [("Target", feature.target), ("Trigger", feature.trigger), ("", catalog.plain(feature.text))]
    rolls = []
    for effect in feature.effects:
        lines.append((" ".join(filter(None, [effect.name, effect.cost])), catalog.plain(effect.text)))
        tiers = tiers_of(effect, highest, catalog)
        if tiers:
            rolls.append(Roll(effect.roll, tiers, tuple(_inflictions(effect)), tuple(_damage_dice(effect))))
    cost = feature.malice_cost
    extras = [feature.cost] if cost and cost.variable else []
    extras += [effect.cost for effect in feature.effects if effect.malice_cost]
    return Feature(
        feature.name,
        feature.action,
        cost.amount if cost else 0,
        listed(extras, "or"),
        villain_action=feature.villain_action,
        keywords=feature.keywords,
        distance=feature.distance,
        lines=tuple((label, text[:MAX_TEXT]) for label, text in lines if text),
        rolls=tuple(rolls),
    )


def _inflictions(effect: model.Effect) -> Iterator[Infliction]:
    for tier, clauses in enumerate(effect.clauses, start=1):
        gates = [clause for clause in clauses if clause.potency]
        for clause in clauses:
            gate = gates.index(clause) if clause.potency else None
            doubtful = clause.choice or (clause.gated and gate is None)
            for condition in clause.conditions:
                short = (condition.duration or "").lower()
                duration = short if short in effects.DURATIONS else condition.duration
                question = clause.text if doubtful or condition.conditional else ""
                yield Infliction(tier, condition.name, duration, gate, question)


def _damage_dice(effect: model.Effect) -> Iterator[DamageDice]:
    """Dice beside a fixed amount are left to the Director, as they tend to be dealt later."""
    for tier, clauses in enumerate(effect.clauses, start=1):
        first = next((damage for clause in clauses if not clause.gated for damage in clause.damage), None)
        if not (first and first.dice) or sure_damage(clauses):
            continue
        try:
            notation.parse(first.dice)
        except DiceError:
            continue
        yield DamageDice(tier, first.dice, first.types[0] if len(first.types) == 1 else None)


def _damage_type(clauses: tuple[Clause, ...]) -> str | None:
    """None for untyped damage, and for a choice of types, which is the Director's to make."""
    damage = sure_damage(clauses)
    return damage.types[0] if damage and len(damage.types) == 1 else None


def _potencies(clauses: tuple[Clause, ...]) -> Iterator[potency.Potency]:
    for clause in clauses:
        if gate := clause.potency:
            amounts = [damage.amount for damage in clause.damage if damage.amount is not None]
            damage = amounts[0] if amounts and not clause.choice else None
            yield potency.Potency(gate.characteristic, gate.value, clause.text, damage)

"""Creatures and terrain as a fight copies them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from foefolio.content.catalog import Catalog
from foefolio.content.entry import Entry
from foefolio.engine import notation
from foefolio.engine.errors import DiceError
from foefolio.engine.fields import MAX_ITEMS, MAX_TEXT
from foefolio.engine.fights.records import plain
from foefolio.engine.text import listed
from foefolio.systems.draw_steel import model
from foefolio.systems.draw_steel.family_blocks import POINTER
from foefolio.systems.draw_steel.rules import effects, potency
from foefolio.systems.draw_steel.rules.ability import Amount, Tier
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT
from foefolio.systems.draw_steel.rules.fight.state import Creature, DamageDice, Feature, Infliction, Roll
from foefolio.systems.draw_steel.tiers import Clause, sure_damage, with_potency_values

_NOT_FOR_MINIONS = re.compile(r"(?:can['’]t|cannot) be used by (?:a )?minion")
_NEXT_TURN = re.compile(r"until the end of (?:their|its|the target['’]s) next turn")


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
        stats = [
            Feature(each["name"], lines=(("", catalog.plain(each["text"])[:MAX_TEXT]),))
            for each in entry.data.get("stats", ())
        ]
        features = (*_block_features(entry, catalog), *stats)[:MAX_ITEMS]
        return dict(
            plain(Creature(**shared, terrain=True, stamina_per=source.stamina_per, features=features))
        )
    own = [_feature(feature, source.highest, catalog) for feature in source.features]
    own += [each for block in source.block_ids for each in _block_features(catalog.by_id[block], catalog)]
    family = list(_malice_features(source, catalog))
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


def _malice_features(creature: model.Creature, catalog: Catalog) -> Iterator[Feature]:
    for block in creature.malice_ids:
        for feature in _block_features(catalog.by_id[block], catalog):
            words = " ".join(feature.words)
            # What a pointer stands for is on offer itself.
            is_pointer = len(creature.malice_ids) > 1 and POINTER.search(words)
            if is_pointer or (creature.is_minion and _NOT_FOR_MINIONS.search(words)):
                continue
            # A roll with no cost is one that a feature before it grants.
            if feature.cost or feature.rolls:
                yield replace(feature, family=bool(feature.cost))


def signature_damage_type(creature: model.Creature) -> str | None:
    """Ruling: where the signature ability's tiers differ in type, a free strike has none."""
    tables = (effect for feature in creature.features if feature.signature for effect in feature.effects)
    for effect in tables:
        if types := {amounts[0].type for tier in effect.clauses if (amounts := _amounts(tier))}:
            return types.pop() if len(types) == 1 else None
    return None


def tiers_of(effect: model.Effect, highest: int | None, catalog: Catalog) -> tuple[Tier, ...]:
    texts = (catalog.plain(with_potency_values(tier.text, highest)) for tier in effect.tiers)
    return tuple(map(_tier, texts, effect.clauses))


def _tier(text: str, clauses: tuple[Clause, ...]) -> Tier:
    amounts, potencies = _amounts(clauses), tuple(_potencies(clauses))
    if not amounts:
        return Tier(text, potencies=potencies)
    return Tier(text, amounts[0].amount, amounts[0].type, potencies, tuple(amounts[1:]))


def _amounts(clauses: tuple[Clause, ...]) -> list[Amount]:
    """The fixed damage that the target is sure to take, with one sum for each type."""
    sums: dict[str | None, int] = {}
    for each in sure_damage(clauses):
        if each.amount is not None:
            sums[each.type] = sums.get(each.type, 0) + each.amount
    return [Amount(amount, type) for type, amount in sums.items()]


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
        for clause, after in pairwise([*clauses, Clause("")]):
            gate = gates.index(clause) if clause.potency else None
            unless = gates.index(after) if after.instead and after.potency else None
            doubtful = clause.choice or (clause.gated and gate is None)
            for condition in clause.conditions:
                short = _NEXT_TURN.sub(effects.END_OF_TURN, (condition.duration or "").lower())
                duration = short if short in effects.DURATIONS else condition.duration
                question = clause.text if doubtful or condition.conditional else ""
                yield Infliction(tier, condition.name, duration, gate, question, unless)


def _damage_dice(effect: model.Effect) -> Iterator[DamageDice]:
    """Dice beside a fixed amount are left to the Director, as they tend to be dealt later."""
    for tier, clauses in enumerate(effect.clauses, start=1):
        first = next(iter(sure_damage(clauses)), None)
        if not (first and first.dice) or _amounts(clauses):
            continue
        try:
            notation.parse(first.dice)
        except DiceError:
            continue
        yield DamageDice(tier, first.dice, first.type)


def _potencies(clauses: tuple[Clause, ...]) -> Iterator[potency.Potency]:
    for before, clause in pairwise([Clause(""), *clauses]):
        if gate := clause.potency:
            # In `5 damage or M<2 8 damage`, the potency adds 3.
            added = clause.fixed_damage - (before.fixed_damage if clause.instead else 0)
            damage = added if added > 0 and not clause.choice else None
            yield potency.Potency(gate.characteristic, gate.value, clause.text, damage)

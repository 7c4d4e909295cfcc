"""Reads the alternatives in a tier's damage: a choice of types, and a potency that takes its place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE, read_damage
from foefolio.systems.draw_steel.rules.reading.clauses import Clause, read_clauses, sure_damage
from foefolio.systems.draw_steel.rules.reading.results import clauses_of, rolled_tier
from foefolio.systems.draw_steel.rules.tiers import Replacement, Tier


def type_choices(tiers: Sequence[Tier]) -> tuple[str, ...]:
    """The types in `5 cold or fire damage`, where the target takes it at once."""
    amounts = (each for tier in tiers for clause in read_clauses(tier.text) for each in clause.damage)
    choices = (each.types for each in amounts if len(each.types) > 1 and not each.conditional)
    return tuple(dict.fromkeys(type for types in choices for type in types))


def with_type(text: str, chosen: str) -> str:
    """A tier's text as if it named only the chosen type. A list that lacks it gives its first."""

    def narrowed(amount: re.Match[str]) -> str:
        types = next(read_damage(amount[0])).types
        if len(types) < 2:
            return amount[0]
        return f"{amount['amount']} {chosen if chosen in types else types[0]} damage"

    return DAMAGE.sub(narrowed, text)


def with_replacement(tier: Tier) -> Tier:
    may_be = tier.potencies and re.search(r"(?i)damage\b.*\b(?:or\b.*<|instead\b)", tier.text)
    return replace(tier, instead=_replacement(tier)) if may_be or tier.instead else tier


def _replacement(tier: Tier) -> Replacement | None:
    clauses = clauses_of(tier)
    harmful = [at for at, clause in enumerate(clauses) if clause.damage]
    if not harmful or harmful[0] + 1 == len(clauses) or harmful[-1] > harmful[0] + 1:
        return None
    before, clause = clauses[harmful[0] : harmful[0] + 2]
    if not (clause.instead and clause.potency and sure_damage([before]) and _replaces_damage(before, clause)):
        return None
    place = sum(each.potency is not None for each in clauses[: harmful[0] + 1])
    if (
        (gate := tier.potencies[place]).damage
        and gate.damage_type in (None, tier.damage_type)
        and tier.damage
    ):
        # `5 damage or M<2 8 damage` needs no more than the 3 that its potency adds.
        return None
    own = rolled_tier(tier.text, [replace(clause, gated=False)])
    return Replacement(place, own.damage, own.damage_type, own.further)


def _replaces_damage(before: Clause, clause: Clause) -> bool:
    """In `5 damage and slowed or M<2 restrained`, only the condition gives way."""
    last_amount = [*DAMAGE.finditer(before.text)][-1]
    return bool(clause.fixed_damage) or last_amount.end() == len(before.text)

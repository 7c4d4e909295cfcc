"""Captains: who can be one, and what a squad's With Captain benefit changes."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from foefolio.game.rules import EngineError, frozen, listed
from foefolio.systems.draw_steel.rules.ability import Ability
from foefolio.systems.draw_steel.rules.power import MAX_EDGES
from foefolio.systems.draw_steel.rules.tiers import Tier

CAPTAIN_RULE = "captains"
BENEFIT_KINDS = {
    "speed": "speed",
    "strike_damage": "damage on strikes",
    "strike_bonus": "to strike rolls",
    "strike_edge": "edge on strikes",
    "melee_distance": "melee distance",
    "ranged_distance": "ranged distance",
    "forced_movement": "forced movement",
    "stamina": "Stamina",
    "text": "",
}

_NUMBER = r"(\d{1,6})\b"
_MELEE = rf"(?i)\b(melee ){_NUMBER}"
_RANGED = rf"(?i)\b(ranged ){_NUMBER}"
_RANGED_OR_WITHIN = rf"(?i)\b(ranged |within ){_NUMBER}"
_FORCED_MOVEMENT = rf"(?i)\b((?:push|pull|slide) ){_NUMBER}"


@frozen
class Benefit:
    """A With Captain benefit. One of kind "text" changes no number."""

    kind: str
    amount: int = 0

    def __post_init__(self) -> None:
        if self.kind == "strike_edge" and not 1 <= self.amount <= MAX_EDGES:
            raise EngineError("A captain gives 1 edge on strikes, or 2 for a double edge.")

    def to(self, kind: str) -> int:
        """What this benefit adds to one kind of number."""
        return self.amount if kind == self.kind else 0

    def __str__(self) -> str:
        if self.kind == "text":
            return "the benefit as written"
        if self.kind == "strike_edge":
            return "an edge on strikes" if self.amount == 1 else "a double edge on strikes"
        return f"+{self.amount} {BENEFIT_KINDS[self.kind]}"


NO_BENEFIT = Benefit("text")


def captain_objection(
    organization: str | None,
    role: str | None,
    keywords: Collection[str],
    languages: Collection[str],
    squad_languages: Collection[str],
) -> str | None:
    """Why a creature cannot captain a squad, as a sentence, or None if it can."""
    labels = {label.lower() for label in (organization, role, *keywords) if label}
    for barred in ("minion", "mount"):
        if barred in labels:
            return f"A {barred} cannot be a captain."
    shared = {each.lower() for each in languages} & {each.lower() for each in squad_languages}
    # Ruling: an entry that lists no languages is taken to share one.
    if languages and squad_languages and not shared:
        return (
            f"A captain must share a language with its squad: it speaks {listed(languages)}, "
            f"and the squad {listed(squad_languages)}."
        )
    return None


def free_strike_with(free_strike: int, benefit: Benefit) -> int:
    # Ruling: a free strike is a strike, so it gains the damage bonus.
    return free_strike + benefit.to("strike_damage")


def strike_damage_bonus(ability: Ability, tier: Tier, benefit: Benefit) -> int:
    # Ruling: the bonus raises damage that a tier deals; it gives none to a tier that deals none.
    return benefit.to("strike_damage") if "strike" in ability.keywords and tier.damage is not None else 0


def ability_with(ability: Ability, benefit: Benefit) -> Ability:
    """A minion's ability as it reads while the squad has a captain."""
    return _with_benefit(ability, benefit) if benefit.amount else ability


@lru_cache(maxsize=64)
def _with_benefit(ability: Ability, benefit: Benefit) -> Ability:
    distance = _raise(_MELEE, ability.distance, benefit.to("melee_distance"))
    # Ruling: a ranged area's distance is its "within" number; the size of the area stays.
    ranged = _RANGED_OR_WITHIN if "ranged" in ability.keywords else _RANGED
    distance = _raise(ranged, distance, benefit.to("ranged_distance"))
    tiers = tuple(
        _tier_with(tier, strike_damage_bonus(ability, tier, benefit), benefit) for tier in ability.tiers
    )
    changed = replace(ability, distance=distance, tiers=tiers)
    if "strike" not in ability.keywords or ability.bonus is None:
        return changed
    bonus, edges = ability.bonus + benefit.to("strike_bonus"), ability.edges + benefit.to("strike_edge")
    return replace(changed, bonus=bonus, edges=edges)


def moved_further(words: str, benefit: Benefit) -> str:
    return _raise(_FORCED_MOVEMENT, words, benefit.to("forced_movement"))


def _tier_with(tier: Tier, damage: int, benefit: Benefit) -> Tier:
    text = moved_further(tier.text, benefit)
    potencies = tuple(replace(each, effect=moved_further(each.effect, benefit)) for each in tier.potencies)
    if tier.damage is None or not damage:
        return replace(tier, text=text, potencies=potencies)
    printed = rf"(?i)(?<![\w<]){tier.damage}(?=(?: [a-z]+,?){{0,6}} damage)"
    text = re.sub(printed, str(tier.damage + damage), text, count=1)
    return replace(tier, text=text, damage=tier.damage + damage, potencies=potencies)


def _raise(pattern: str, text: str, amount: int) -> str:
    return re.sub(pattern, lambda found: f"{found[1]}{int(found[2]) + amount}", text) if amount else text

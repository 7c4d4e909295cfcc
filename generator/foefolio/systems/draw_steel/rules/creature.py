"""A stat block, as the compiler derives it and a fight uses it.

A field that holds something is published in entries.json under its name. Those marked "in a fight" are filled
only in a fight's copy, whose words are plain text and whose tiers hold all that a roll applies.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import TYPE_CHECKING

from foefolio.game.rules import frozen, listed
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT, Benefit, captain_objection
from foefolio.systems.draw_steel.rules.damage import Defenses, Modifier
from foefolio.systems.draw_steel.rules.tiers import DamageDice, Infliction, Tier

if TYPE_CHECKING:
    # A fight does not wait for the reading's patterns to compile.
    from foefolio.systems.draw_steel.rules.reading.clauses import Clause


@frozen
class MaliceCost:
    amount: int
    """The least that can be spent."""
    variable: bool = False


@frozen
class Effect:
    """A paragraph of a feature, a table of tiers, or both."""

    name: str = ""
    cost: str = ""
    malice_cost: MaliceCost | None = None
    text: str = ""
    roll: int | None = None
    """The power roll's bonus. None where each target makes a test."""
    tiers: tuple[Tier, ...] = ()
    clauses: tuple[tuple[Clause, ...], ...] = ()
    """For each tier, its parts with their damage, conditions and forced movement."""
    inflicts: tuple[Infliction, ...] = ()
    """In a fight, the lasting effects of its tiers."""
    dice: tuple[DamageDice, ...] = ()
    """In a fight, the damage that its tiers roll."""


@frozen
class Feature:
    name: str
    action: str = ""
    action_note: str = ""
    villain_action: int | None = None
    signature: bool = False
    cost: str = ""
    malice_cost: MaliceCost | None = None
    keywords: tuple[str, ...] = ()
    distance: str = ""
    target: str = ""
    trigger: str = ""
    text: str = ""
    effects: tuple[Effect, ...] = ()
    family: bool = False
    """In a fight, whether it is one of the family's Malice features."""
    borrowed: bool = False
    """In a fight, whether it is some other feature that a block lends it."""
    level: int = 0
    """In a fight, the least level at which the family has it, if that is over 1."""

    @property
    def price(self) -> int:
        """The least Malice that it takes."""
        return self.malice_cost.amount if self.malice_cost else 0

    @property
    def extras(self) -> str:
        """The costs, as printed, that further Malice can pay."""
        own = [self.cost] if self.malice_cost and self.malice_cost.variable else []
        return listed([*own, *(effect.cost for effect in self.effects if effect.malice_cost)], "or")

    @cached_property
    def rolls(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.tiers]

    @property
    def lines(self) -> tuple[tuple[str, str], ...]:
        """Its words, as pairs of a label and a text."""
        lines = [("Target", self.target), ("Trigger", self.trigger), ("", self.text)]
        lines += [(f"{effect.name} {effect.cost}".strip(), effect.text) for effect in self.effects]
        return tuple(line for line in lines if line[1])

    @property
    def is_area(self) -> bool:
        return "area" in self.keywords or bool(
            re.search(r"(?i)\d (?:aura|burst|cube|line|wall)\b", self.distance)
        )

    @property
    def words(self) -> list[str]:
        return [": ".join(filter(None, line)) for line in self.lines]


@frozen(kw_only=True)
class Creature:
    route: str = ""
    id: str = ""
    name: str
    summary: str = ""
    level: int = 0
    size: str = ""
    speed: int = 0
    stamina: int = 0
    free_strike: int = 0
    characteristics: Mapping[str, int] = field(default_factory=dict)
    organization: str | None = None
    role: str | None = None
    keywords: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    ev: int | None = None
    movement: tuple[str, ...] = ()
    stability: int = 0
    turns: int = 1
    immunities: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()
    immunity_values: tuple[Modifier, ...] = ()
    weakness_values: tuple[Modifier, ...] = ()
    with_captain: str = ""
    captain_benefit: Benefit | None = None
    features: tuple[Feature, ...] = ()
    later_features: tuple[Feature, ...] = ()
    """In a fight, the family's Malice features for levels above its own."""
    malice_ids: tuple[str, ...] = ()
    block_ids: tuple[str, ...] = ()
    free_strike_type: str | None = None
    free_strike_types: tuple[str, ...] = ()
    """In a fight, its free strike has one type, or several for the Director to pick from. "" is untyped."""
    terrain: bool = False
    """In a fight, a piece of terrain is tracked as a creature is."""
    stamina_per: str = ""
    """For terrain whose every square, or other part, has that Stamina."""
    hero: bool = False
    recoveries: int = 0
    resource_name: str = ""
    """A hero's heroic resource. The costs of their features are in that, and not in Malice."""
    resource_gain: str = ""

    @property
    def is_minion(self) -> bool:
        return self.organization == "minion"

    @property
    def currency(self) -> str:
        return self.resource_name or "Malice"

    @property
    def rank_in_words(self) -> str:
        return " ".join(filter(None, [f"Level {self.level}", self.organization, self.role]))

    @property
    def highest(self) -> int:
        return max(self.characteristics.values(), default=0)

    @property
    def has_tiers(self) -> bool:
        return any(feature.rolls for feature in self.features)

    @property
    def benefit(self) -> Benefit:
        return self.captain_benefit or NO_BENEFIT

    @property
    def defenses(self) -> Defenses:
        printed = Defenses(self.weakness_values, self.immunity_values)
        return printed.of_object() if self.terrain or "object" in self.keywords else printed

    def objection_to(self, captain: Creature) -> str | None:
        if captain.terrain or not self.is_minion:
            return "Only a squad of minions has a captain, and only a creature can be one."
        return captain_objection(
            captain.organization, captain.role, captain.keywords, captain.languages, self.languages
        )


@frozen(kw_only=True)
class Hero(Creature):
    recovery_value: int
    winded_at: int
    dead_at: int

    @property
    def thresholds(self) -> dict[str, int]:
        return {"Recovery value": self.recovery_value, "Winded at": self.winded_at, "Dead at": self.dead_at}


@frozen
class Block:
    """Malice features, a feature block or a piece of terrain."""

    name: str
    label: str = ""
    level: int | None = None
    category: str = ""
    role: str | None = None
    ev: int | None = None
    ev_per: str = ""
    stamina: int | None = None
    stamina_per: str = ""
    size: str = ""
    features: tuple[Feature, ...] = ()

"""What Opposition's templates ask of the rules."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from foefolio.engine.text import percent
from foefolio.systems.opposition.model import Monster, threat_pool
from foefolio.systems.opposition.rules.threat import BASIC_ACTION_COST
from foefolio.systems.opposition.rules.tn import DIFFICULTY_NAMES, success_chance

__all__ = [
    "BASIC_ACTION_COST",
    "DIFFICULTY_NAMES",
    "attack_chance",
    "attack_request",
    "threat_pool",
    "tn_chance",
]


def tn_chance(tn: int) -> str:
    return percent(success_chance(tn))


def attack_chance(monster: Monster) -> str:
    return percent(Fraction(1, len(monster.attacks)))


def attack_request(monster: Monster) -> dict[str, Any]:
    attacks = [{"name": attack.name, "cost": attack.cost} for attack in monster.attacks]
    return {"op": "opposition.monster_attack", "attacks": attacks}

"""New Draw Steel entries. A creature's numbers come from its level, organization and role."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from foefolio.game import Start
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

_BEST_CHARACTERISTIC = {
    **dict.fromkeys(("ambusher", "artillery", "harrier"), "agility"),
    "controller": "reason",
    "hexer": "intuition",
    "support": "presence",
}
_RANGED_ROLES = ("artillery", "controller", "hexer")
_TRAIT = {"name": "Trait", "text": "Something that is always true of it."}
_OTHERS: dict[str, Mapping[str, Any]] = {
    "malice": {"features": [{"name": "Surge", "cost": "3 Malice", "text": "What the Director buys."}]},
    "features": {"features": [_TRAIT]},
    "terrain": {"level": 1, "category": "hazard", "ev": 2, "size": "1M", "features": [_TRAIT]},
    "encounter": {"party": {"heroes": 4, "level": 1}, "groups": [{"members": [{"count": 1}]}]},
}


def start(kind: str, given: Mapping[str, Any]) -> Start:
    if kind == "hero":
        return _hero(given.get("level", 1))
    if kind != "creature":
        return Start(_OTHERS.get(kind, {}))
    level, organization = given.get("level", 1), given.get("organization", "platoon")
    role = given.get("role", None if organization in formulas.VILLAINS else "brute")
    plan = formulas.blueprint(level, organization, role)
    best = _BEST_CHARACTERISTIC.get(role or "", "might")
    fields = {
        "level": level,
        "organization": organization,
        "role": role,
        "ev": plan.ev,
        "size": "1M",
        "speed": 5,
        "stamina": plan.stamina,
        "stability": 0,
        "free_strike": plan.free_strike,
        "with_captain": "+1 damage bonus to strikes" if organization == "minion" else None,
        "characteristics": dict.fromkeys(CHARACTERISTICS, 0) | {best: plan.highest_characteristic},
        "features": [_signature(plan, organization, role), *_villain_actions(organization), _TRAIT],
    }
    tougher = f"A tougher one may add up to {plan.extra_stamina}." if plan.extra_stamina else ""
    remarks = {
        "ev": "This is from the formula.",
        "stamina": f"This is from the formula. {tougher}",
        "characteristics": "The highest is from the formula, and is the bonus of its rolls.",
        "features": "The damage and potencies are the formula's starting point.",
    }
    return Start({name: value for name, value in fields.items() if value is not None}, remarks)


def _hero(level: int) -> Start:
    strike = {
        "name": "Strike",
        "action": "main action",
        "signature": True,
        "keywords": ["melee", "strike", "weapon"],
        "distance": "Melee 1",
        "target": "One creature",
        "effects": [{"roll": 2, "tiers": ["5 damage", "8 damage", "11 damage; M<2 prone"]}],
    }
    fields = {
        "level": level,
        "speed": 5,
        "stamina": 21,
        "recoveries": 8,
        "stability": 0,
        "characteristics": dict.fromkeys(CHARACTERISTICS, 0) | {"might": 2},
        "resource": {"name": "focus", "gain": "2"},
        "features": [strike],
    }
    return Start(fields, {"features": "Write the final numbers. An ability may have `cost: 3 focus`."})


def _signature(plan: formulas.Blueprint, organization: str, role: str | None) -> dict[str, Any]:
    is_ranged = role in _RANGED_ROLES
    targets = {"minion": "One creature or object per minion"} | dict.fromkeys(
        ("elite", *formulas.VILLAINS), "Two creatures or objects"
    )
    tiers = [
        f"{damage} damage; M<{potency} slowed (save ends)"
        for damage, potency in zip(plan.strike_damage, plan.potencies, strict=True)
    ]
    return {
        "name": "Strike",
        "action": "main action",
        "signature": True,
        "keywords": ["ranged" if is_ranged else "melee", "strike", "weapon"],
        "distance": "Ranged 10" if is_ranged else "Melee 1",
        "target": targets.get(organization, "One creature or object"),
        "effects": [{"roll": plan.highest_characteristic, "tiers": tiers}],
    }


def _villain_actions(organization: str) -> list[dict[str, Any]]:
    count = formulas.VILLAIN_ACTIONS if organization in formulas.VILLAINS else 0
    names = ("Opener", "Turning Point", "Finisher")[:count]
    return [
        {"name": name, "villain_action": place, "text": "What it does, once a fight."}
        for place, name in enumerate(names, 1)
    ]

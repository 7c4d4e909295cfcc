"""What each calculator's script asks as it starts."""

from __future__ import annotations

from collections.abc import Iterator

from foefolio.game import Filled, Request


def _edges(filled: Filled, prefix: str = "") -> Request:
    return {name: filled.number(prefix + name) or None for name in ("edges", "banes")}


def _damages(filled: Filled, defaults: tuple[int, ...], prefix: str = "") -> list[int | None]:
    return [filled.number(f"{prefix}tier{tier}", each) for tier, each in enumerate(defaults, 1)]


def _pool(filled: Filled) -> Request:
    return {
        "stamina": filled.number("stamina", 5),
        "size": filled.number("size", 8),
        "pool": filled.number("pool"),
    }


def _power_roll(filled: Filled) -> Iterator[Request]:
    yield {"op": f"{filled.game}.tier_odds", "bonus": filled.number("bonus", 2), **_edges(filled)}


def _squad(filled: Filled) -> Iterator[Request]:
    sheet, kind = filled.sheet, filled.text("benefit")
    benefit = sheet.get("benefit") if sheet else kind and {"kind": kind, "amount": filled.number("boost", 1)}
    is_captained = filled.is_on("captain")
    pool = {**_pool(filled), **({"stamina": sheet["stamina"]} if sheet else {})}
    yield {"op": f"{filled.game}.squad_status", **pool, "benefit": benefit if is_captained else None}
    if sheet and is_captained:
        abilities = [
            {key: each[key] for key in each if key not in ("place", "main_action")}
            for each in sheet["abilities"]
        ]
        numbers = {key: sheet[key] for key in ("speed", "stamina", "free_strike")}
        yield {"op": f"{filled.game}.with_captain", "benefit": benefit, **numbers, "abilities": abilities}


def _ability(filled: Filled) -> Request:
    """The one that is chosen from the creature's, or else one of three damages."""
    tiers = [
        {"text": f"{each} damage", "damage": each, "potencies": list[object]()}
        for each in _damages(filled, (3, 4, 5))
    ]
    abilities = [*filled.sheet.get("abilities", ()), *filled.sheet.get("tests", ())]
    chosen = abilities[filled.number("ability") or 0 :] or [{"keywords": ["strike"], "tiers": tiers}]
    bonus = chosen[0].get("bonus")
    return {
        "bonus": filled.number("bonus", 2) if bonus is None else bonus,
        "benefit": filled.sheet.get("benefit") if filled.is_on("captain") and bonus is not None else None,
        **{key: chosen[0][key] for key in ("keywords", "tiers")},
    }


def _outcomes(filled: Filled) -> Iterator[Request]:
    attack = {**_ability(filled), **_edges(filled)}
    defenses = ("weakness", "immunity")
    target = {name: filled.number(f"target-{name}") for name in defenses}
    yield {"op": f"{filled.game}.ability_odds", **attack, "scores": {}, "score": 0, **target}
    hero = {"bonus": filled.number("hero-bonus", 2), "damages": _damages(filled, (5, 8, 11), "hero-")}
    hit = {"targets": filled.number("hit", 1), "area": filled.is_on("area")}
    squad = {**_pool(filled), **{name: filled.number(name) for name in defenses}}
    yield {"op": f"{filled.game}.kill_odds", **hero, **_edges(filled, "hero-"), **hit, **squad}
    yield {"op": f"{filled.game}.save_odds", "turns": filled.number("turns", 4)}


FIRST_QUESTIONS = {"power-roll": _power_roll, "squad": _squad, "outcomes": _outcomes}

"""Writes entries in the Steel Compendium's format."""

from __future__ import annotations

import string
from collections.abc import Iterable, Mapping
from typing import Any

from foefolio.game import Entry
from foefolio.game.formats import to_yaml
from foefolio.game.rules import plus
from foefolio.systems.draw_steel.formats import wording
from foefolio.systems.draw_steel.formats.abilities import ABILITY_FIELDS
from foefolio.systems.draw_steel.formats.compendium import CARRIED_FIELDS, OWN_METADATA
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

Data = Mapping[str, Any]

_PLACEHOLDER = "-"
_BLOCK_KINDS = ("malice", "features", "terrain")


def write(entry: Entry, family: str | None, newer_keys: bool = False) -> str | None:
    """`newer_keys` adds the fields that replace `roles` and `ancestry`, so that any version reads it."""
    data: Data = {**entry.data, "family": family} if family else entry.data
    if entry.kind == "creature":
        fields, placed = _statblock(data, newer_keys), set()
    elif entry.kind in _BLOCK_KINDS:
        fields, placed = _featureblock(data), {"description", "stats"}
    else:
        return None
    fields["features"] = [_feature(feature) for feature in data.get("features", ())]
    if carried := {key: data[key] for key in CARRIED_FIELDS if key in data and key not in placed}:
        # The schema that has `roles` allows a feature to have metadata, but not a stat block.
        in_feature = entry.kind == "creature" and not newer_keys and fields["features"]
        (fields["features"][0] if in_feature else fields)["metadata"] = {OWN_METADATA: carried}
    return to_yaml(fields)


def _statblock(data: Data, newer_keys: bool) -> dict[str, Any]:
    newer = {key: data.get(key, "").capitalize() for key in ("organization", "role")}
    newer["keywords"] = _capitalised(data.get("keywords", ()))
    roles = _capitalised(data.get(key) for key in ("organization", "role"))
    return _present(
        type="statblock",
        name=data["name"],
        level=data["level"],
        roles=[" ".join(roles)] if roles else [],
        ancestry=_capitalised(data.get("keywords", ())),
        **(newer if newer_keys else {}),
        ev=_rate(data, "ev"),
        stamina=str(data["stamina"]),
        immunities=[item.capitalize() for item in data.get("immunities", ())] or None,
        weaknesses=[item.capitalize() for item in data.get("weaknesses", ())] or None,
        speed=data["speed"],
        movement=", ".join(data.get("movement", ())).capitalize(),
        size=data["size"],
        stability=data.get("stability", 0),
        free_strike=data["free_strike"],
        with_captain=data.get("with_captain"),
        **{name: data.get("characteristics", {}).get(name, 0) for name in CHARACTERISTICS},
    )


def _featureblock(data: Data) -> dict[str, Any]:
    is_terrain = data["kind"] == "terrain"
    label = " ".join(_capitalised(data.get(key) for key in ("category", "role"))) or data.get("label")
    return _present(
        type="featureblock",
        featureblock_type="Malice Features" if data["kind"] == "malice" else label,
        name=data["name"],
        level=data.get("level"),
        ev=_rate(data, "ev") if is_terrain else None,
        flavor=data.get("description"),
        stamina=_rate(data, "stamina") if is_terrain else None,
        size=data.get("size"),
        stats=[{"name": stat["name"], "value": stat["text"]} for stat in data.get("stats", ())] or None,
    )


def _rate(data: Data, name: str) -> str:
    return wording.amount(data, name) if name in data else _PLACEHOLDER


def _feature(feature: Data) -> dict[str, Any]:
    is_ability = any(feature.get(key) for key in ABILITY_FIELDS)
    villain = f"Villain Action {feature['villain_action']}" if "villain_action" in feature else ""
    rank = "Signature Ability" if feature.get("signature") else villain
    usage = villain or feature.get("action", "").capitalize()
    if note := feature.get("action_note"):
        usage = f"{usage} ({note})" if usage else note
    blank = _PLACEHOLDER if is_ability else None
    effects = [{"text": feature["text"]}] if "text" in feature else []
    return _present(
        type="feature",
        feature_type="ability" if is_ability else "trait",
        name=feature["name"],
        ability_type=rank,
        cost=feature.get("cost"),
        keywords=_capitalised(feature.get("keywords", ())) or ([_PLACEHOLDER] if is_ability else None),
        usage=usage if usage not in ("", rank) else blank,
        distance=feature.get("distance", blank),
        target=feature.get("target", blank),
        trigger=feature.get("trigger"),
        effects=[_effect(effect, is_ability) for effect in [*effects, *feature.get("effects", ())] or [{}]],
    )


def _effect(effect: Data, in_ability: bool) -> dict[str, Any]:
    labelled = in_ability and "text" in effect and "cost" not in effect
    fields = _present(
        name=effect.get("name", "Effect" if labelled else None),
        cost=effect.get("cost"),
        effect=effect.get("text"),
        roll=f"Power Roll {plus(effect['roll']).replace('−', '-')}" if "roll" in effect else None,
        **{f"tier{number}": tier for number, tier in enumerate(effect.get("tiers", ()), 1)},
    )
    # Their schema wants an effect in every feature, and text in every effect that is not a whole power roll.
    return fields if "effect" in fields or {"roll", "tier1"} <= fields.keys() else {"effect": "", **fields}


def _capitalised(words: Iterable[str | None]) -> list[str]:
    return [string.capwords(word) for word in words if word]


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value not in (None, "")}

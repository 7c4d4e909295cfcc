"""With Captain, which Foundry keeps as an active effect that is switched off."""

from __future__ import annotations

from typing import Any

from foefolio.game.formats import Fields, Record
from foefolio.game.text import fold, whole_number
from foefolio.systems.draw_steel.formats.foundry import texts
from foefolio.systems.draw_steel.formats.foundry.scope import Scope, members
from foefolio.systems.draw_steel.formats.foundry.vocabulary import words_in
from foefolio.systems.draw_steel.rules.captain import Benefit

NAME = "With Captain"

_ADD = 2
_CHANGES = {
    "speed": ("", ["system.movement.value"], "+{} bonus to speed"),
    "stamina": ("", ["system.stamina.max"], "+{} bonus to Stamina"),
    "strike_damage": ("strike", ["damage.bonuses.value"], "+{} damage bonus to strikes"),
    "strike_edge": ("strike", ["power.roll.edges"], "Gain {} on strikes"),
    "melee_distance": ("melee", ["distance"], "+{} bonus to melee distance"),
    "ranged_distance": ("ranged", ["distance"], "+{} bonus to ranged distance"),
    "forced_movement": (
        "",
        ["forced.push", "forced.pull", "forced.slide"],
        "+{} bonus to forced movement distance",
    ),
}
"""For each kind of benefit: the keyword of the abilities that it changes, what it adds to, and its words."""


def is_captains(effect: Record, monster: Record) -> bool:
    named = monster.text("withCaptainEffect")
    return fold(NAME) in fold(effect.text("name")) or bool(named and named == effect.text("_id"))


def read_benefit(actor: Record, monster: Record, scope: Scope) -> str:
    effect = next((each for each in members(actor, "effects") if is_captains(each, monster)), None)
    if effect is None:
        named = monster.text("withCaptainEffect", "withCaptain")
        # An id that names no effect has no space.
        return texts.prose(named, scope, monster) if " " in named else ""
    words = texts.prose(effect.text("description"), scope, effect)
    if not (words := words or ", ".join(_changes_in_words(effect))):
        cause = "With Captain has neither words nor a change that is understood, so it is left out."
        effect.warn("left-out", cause, "Give the new entry its `with_captain`.")
    return words


def drop_reminders(features: list[Fields], benefit: str) -> None:
    """Some abilities repeat the benefit as a paragraph of their own."""
    reminder = words_in(f"{NAME} {benefit}")
    for feature in features:
        for effect in list(feature.get("effects", ())):
            words = words_in(f"{effect.get('name', '')} {effect.get('text', '')}")
            if benefit and words == reminder and "tiers" not in effect:
                feature["effects"].remove(effect)


def changes_of(effect: Record) -> list[Record]:
    return members(effect, "changes") or members(effect.child("system"), "changes")


def _changes_in_words(effect: Record) -> list[str]:
    keywords = effect.words("system.filters.keywords")
    phrases = []
    for change in changes_of(effect):
        key, amount = change.text("key"), whole_number(change.text("value"))
        key = "damage.bonuses.value" if key.startswith("damage.tier") else key
        for kind, (keyword, keys, words) in _CHANGES.items():
            if amount and key in keys and (key != "distance" or keyword in keywords):
                edge = "an edge" if amount == 1 else "a double edge"
                phrases.append(words.format(edge if kind == "strike_edge" else amount))
    return list(dict.fromkeys(phrases))


def effect_for(benefit: Benefit) -> dict[str, Any]:
    """The fields that make the effect work once it is switched on."""
    keyword, keys, _ = _CHANGES.get(benefit.kind, ("", [], ""))
    changes_abilities = any(not key.startswith("system.") for key in keys)
    return {
        "type": "abilityModifier" if changes_abilities else "base",
        "system": {"filters": {"keywords": [keyword] if keyword else []}} if changes_abilities else {},
        "changes": [
            {"key": key, "mode": _ADD, "value": str(benefit.amount), "priority": None} for key in keys
        ],
        "disabled": True,
        "transfer": False,
    }

"""The parts of an ability that every source words in much the same way."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from foefolio.game.formats import Fields, Node, Record, as_text
from foefolio.game.text import fold, quoted, whole_number
from foefolio.systems.draw_steel.formats import wording
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

ABILITY_FIELDS = ("action", "action_note", "signature", "keywords", "distance", "target", "trigger")
"""A feature that has none of these is a trait."""

UNNAMED = "Unnamed Ability"
TIER_LABELS = ("11 or lower", "12-16", "17 or higher")

_ACTIONS = {
    fold(spelling): action
    for action, *others in (
        ("main action", "action", "main"),
        ("maneuver", "manoeuvre"),
        ("move action", "move"),
        ("triggered action", "triggered"),
        ("free triggered action", "free triggered"),
        ("free maneuver",),
        ("villain action",),
        ("no action",),
    )
    for spelling in (action, *others)
}
_VILLAIN_ACTION = re.compile(r"villain action ?([123])", re.IGNORECASE)
_SIGNATURE = re.compile(r"signature(?: ability)?", re.IGNORECASE)
_ROLL = re.compile(r"(?:power roll|2d10)? ?(.*?):?", re.IGNORECASE)
_SCORE_WORDS = frozenset({"or", "your", "their", "its", "the", "score", "characteristic"})


def usage(text: str) -> dict[str, Any]:
    """The fields for `Main action (Adjacent creature)`. Words that are no action are kept as the note."""
    action, _, note = text.partition("(")
    if rank := ranking(action.strip()):
        return rank | {"action_note": note.removesuffix(")")}
    if fold(action) not in _ACTIONS:
        return {"action_note": text}
    return {"action": _ACTIONS[fold(action)], "action_note": note.removesuffix(")")}


def ranking(text: str) -> dict[str, Any]:
    """The fields for `Signature Ability` or `Villain Action 2`, and none for other words."""
    if villain := _VILLAIN_ACTION.fullmatch(text):
        return {"action": "villain action", "villain_action": int(villain[1])}
    if fold(text) == "villainaction":
        return {"action": "villain action"}
    return {"signature": True} if _SIGNATURE.fullmatch(text) else {}


def malice_cost(amount: int, is_least: bool = False) -> str:
    return f"{amount}{'+' * is_least} Malice" if amount else ""


def paragraph(record: Record, *names: str) -> Fields:
    return record.fields(text=wording.prose(record.text(*names)))


def bare_paragraph(node: Node) -> Fields:
    """For text in a list of records."""
    return Fields(node.position, {}, text=wording.prose(as_text(node)))


def from_level(name: str, level: str | int) -> str:
    """The name of a feature that a retainer or companion gains only at a level."""
    return f"{name} (Level {level})" if name and level else name


def roll_bonus(text: str, scores: Mapping[str, int]) -> int | None:
    """The number in `Power Roll + 2`, `2d10 + Might or Agility` or `Power Roll + highest characteristic`."""
    match = _ROLL.fullmatch(wording.phrase(text.replace("*", "")))
    bonus = match[1] if match else ""
    if (number := whole_number(bonus.replace("+ -", "-").replace("+ −", "-"))) is not None:
        return number
    words = set(re.findall(r"\w+", bonus.lower())) - _SCORE_WORDS
    names = set(CHARACTERISTICS) if words == {"highest"} else words
    return max(scores[name] for name in names) if names and names <= scores.keys() else None


def tier_table(record: Record, tiers: list[str]) -> tuple[list[str], str]:
    """Three tiers and no text or, if some are missing, no tiers and the rest as text."""
    tiers = [wording.prose(tier) or ("No effect." if tier else "") for tier in tiers]
    if all(tiers) or not any(tiers):
        return [tier for tier in tiers if tier], ""
    missing = " and ".join(f"tier {number}" for number, tier in enumerate(tiers, 1) if not tier)
    cause = f"The table lacks {missing}, so it is kept as text."
    record.warn("kept-as-text", cause, "Give it all three tiers to have it roll.")
    return [], "\n".join(
        f"- **{label}:** {tier}" for label, tier in zip(TIER_LABELS, tiers, strict=True) if tier
    )


def keep_as_text(record: Record, name: str, text: str, mend: str) -> None:
    cause = f"{quoted(text)} is not understood as `{name}`, so it is kept as text."
    record.warn("kept-as-text", cause, mend, name)


def leftover_effects(record: Record) -> list[Fields]:
    return [record.fields(name=name, text=wording.prose(text)) for name, text in record.leftovers(["name"])]


def simplified(feature: Fields) -> Fields:
    """A trait of one plain paragraph has `text` in place of `effects`."""
    effects = list(filter(None, feature.pop("effects", [])))
    if len(effects) == 1 and effects[0].keys() == {"text"} and feature.keys().isdisjoint(ABILITY_FIELDS):
        feature["text"] = effects[0]["text"]
    elif effects:
        feature["effects"] = effects
    return feature

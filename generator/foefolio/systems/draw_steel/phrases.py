"""Reads the short phrases of a stat block: With Captain, immunities, costs and sizes."""

from __future__ import annotations

import re
from typing import Literal

from foefolio.game import FormError
from foefolio.game.text import quoted
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT, Benefit
from foefolio.systems.draw_steel.rules.creature import MaliceCost
from foefolio.systems.draw_steel.rules.damage import Modifier

_FILLER = frozenset(
    "a an the to on of by their its gain gains get gets have has deal deals bonus extra increases".split()  # noqa: SIM905
)
_BENEFITS = {
    frozenset(words.split()): kind
    for kind, spellings in {
        "speed": ["speed"],
        "stamina": ["stamina"],
        "strike_damage": ["damage strike", "damage"],
        "strike_bonus": ["strike", "strike roll", "strike power roll"],
        "melee_distance": ["melee distance", "reach"],
        "ranged_distance": ["ranged distance", "range"],
        "forced_movement": ["forced movement distance", "forced movement"],
    }.items()
    for words in spellings
}
_EDGES = {frozenset({"edge", "strike"}): 1, frozenset({"double", "edge", "strike"}): 2}
# `Speed 7` is more likely the whole speed than a bonus.
_NEW_VALUE = re.compile(r"(?i)(?:speed|stamina|\w+ distance|range|reach)(?: of|:)? \d+\.?")
_MODIFIER = re.compile(
    r"(?P<types>[a-z ,]*?) ?:? ?(?P<amount>\d{1,5}|\ball)?|(?P<first>\d{1,5}) (?P<type>[a-z]+)"
)
_COST = r"(?i)(?:spend )?(?P<amount>\d{{1,3}})(?P<more> ?\+| ?[-–] ?\d{{1,3}})? ?{}(?P<per> per .+)?"
_MALICE_FIRST = re.compile(r"^malice:? ?(\d+\+?)$", re.I)
_AFTER_AMOUNT = re.compile(r"(?<=\d)[;,]? (?:and )?(?=[a-z]{1,20}:? \d)")
_EVERY_TYPE = ("damage", "all", "any")


def read_benefit(text: str) -> Benefit:
    """`+2 bonus to speed` or `Speed +2` as a benefit. Any word that is not understood makes it plain text."""
    if _NEW_VALUE.fullmatch(text):
        return NO_BENEFIT
    words = re.findall(r"[-−–]?\d+|[^\W\d]+", text.lower().replace("attack", "strike"))
    amounts = [int(word) for word in words if word.isdecimal() and len(word) < 4]
    meaning = frozenset(
        word.removesuffix("s") for word in words if word not in _FILLER and not word.isdecimal()
    )
    if meaning in _EDGES and not amounts:
        return Benefit("strike_edge", _EDGES[meaning])
    return (
        Benefit(_BENEFITS[meaning], amounts[0]) if meaning in _BENEFITS and len(amounts) == 1 else NO_BENEFIT
    )


def read_modifiers(phrases: list[str]) -> tuple[Modifier, ...]:
    modifiers: list[Modifier] = []
    for phrase in phrases:
        match = _MODIFIER.fullmatch(phrase) if len(phrase) < 200 else None
        if match is None:
            continue
        words = re.findall("[a-z]+", match["types"] or match["type"] or "")
        amount = match["amount"] or match["first"]
        types = [word for word in words if word not in (*_EVERY_TYPE, "or", "and", "immunity", "weakness")]
        if "or" in words:
            modifiers += [Modifier(name, None) for name in types]
        elif len(types) < 2 or "and" in words or "," in phrase:
            value: int | Literal["all"] | None = "all" if amount == "all" else int(amount) if amount else None
            modifiers += [Modifier(name, value) for name in types] or [Modifier(None, value)]
    return tuple(modifiers)


def read_malice_cost(cost: str, currency: str = "Malice") -> MaliceCost | None:
    match = re.fullmatch(_COST.format(re.escape(currency)), cost)
    return MaliceCost(int(match["amount"]), bool(match["more"] or match["per"])) if match else None


def canonical_modifiers(phrases: list[str]) -> list[str]:
    """Joins again what commas split: `cold`, `fire`, `or lightning` is one choice.

    What has its own amount stands alone, so `fire 5; cold 3` is two.
    """
    joined: list[str] = []
    for phrase in (part for whole in phrases for part in _AFTER_AMOUNT.split(whole)):
        choice = [phrase]
        while phrase.startswith("or ") and joined and joined[-1].isalpha():
            choice.insert(0, joined.pop())
        joined.append(", ".join(choice))
    return joined


def canonical_cost(cost: str) -> str:
    """`2`, `2 malice` and `Malice 2` are all `2 Malice`."""
    cost = _MALICE_FIRST.sub(r"\1", cost)
    return (
        f"{cost} Malice"
        if re.fullmatch(r"\d+\+?", cost)
        else re.sub(r"(?i) ?malice\b", " Malice", cost).strip()
    )


def canonical_gain(gain: str) -> str:
    gain = gain.lower().removeprefix("+").strip()
    if not re.fullmatch(r"[0-9]{1,2}|[1-9]?d[1-9][0-9]?(?: ?\+ ?[0-9]{1,2})?", gain):
        raise FormError(
            "wrong-type", f"{quoted(gain)} is not a number or dice.", "Write it like `2`, `1d3` or `1d3 + 1`."
        )
    return gain


def canonical_size(size: str) -> str:
    """`1s` and `1 S` are `1S`."""
    return size.replace(" ", "").upper() if re.fullmatch(r"(?i)1 ?[tsml]", size) else size

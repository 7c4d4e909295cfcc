"""A foe as widgets load it: plain text, in the shapes that engine requests take."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from typing import Any

from foefolio.content.catalog import Catalog
from foefolio.content.entry import Entry
from foefolio.engine.text import listed, signed
from foefolio.systems.opposition.model import Monster, Npc


def foe_sheet(entry: Entry, catalog: Catalog) -> dict[str, Any]:
    foe: Npc | Monster = entry.model
    sheet: dict[str, Any] = {
        "difficulty": foe.difficulty,
        "attributes": dict(foe.attributes),
        "hp": foe.hp,
        "armor": foe.armor,
        "speed": foe.speed,
        "immunities": list(foe.immunities),
        "vulnerabilities": list(foe.vulnerabilities),
        "situations": [
            {"when": each.when, "difficulty": each.difficulty, "extra_threat": each.extra_threat}
            for each in foe.situations
        ],
        "facts": [_fact(label, catalog.plain(text)) for label, text in _facts(foe)],
    }
    if isinstance(foe, Monster):
        attacks = [
            {
                "name": attack.name,
                "cost": attack.cost,
                "damage": attack.damage,
                "text": catalog.plain(attack.text),
            }
            for attack in foe.attacks
        ]
        dice = [attack.damage_dice for attack in foe.attacks]
        sheet |= {"threat": foe.threat, "defense": foe.defense, "attacks": attacks, "attack_dice": dice}
    else:
        sheet["limit"] = foe.limit
    return sheet


def _facts(foe: Npc | Monster) -> Iterator[tuple[str, str]]:
    """What a knowledge test can reveal."""
    yield from (("Strength", text) for text in foe.strengths)
    yield from (("Weakness", text) for text in foe.weaknesses)
    if foe.immunities:
        yield "Immune", f"It takes no {listed(foe.immunities, 'or')} damage."
    if foe.vulnerabilities:
        yield "Vulnerable", f"It is vulnerable to {listed(foe.vulnerabilities)}."
    for situation in foe.situations:
        changes = (
            [f"its difficulty is {signed(situation.difficulty)}"] if situation.difficulty is not None else []
        )
        changes += [f"it gains {situation.extra_threat} Threat"] if situation.extra_threat else []
        yield (
            f"When {situation.when}",
            " ".join(filter(None, [_sentence(changes), situation.text])),
        )
    if foe.personality:
        yield "Personality", foe.personality
    yield from ((action.name, action.text or f"It can attack with {action.name}.") for action in foe.actions)


def _sentence(parts: list[str]) -> str:
    text = listed(parts)
    return text and f"{text[0].upper()}{text[1:]}."


def _fact(label: str, text: str) -> dict[str, str]:
    # Share links name facts by their words, not their order, so an edit never reveals a different one.
    return {"key": hashlib.sha256(f"{label}\n{text}".encode()).hexdigest()[:6], "label": label, "text": text}

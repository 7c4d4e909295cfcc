"""Lays Opposition entries out for Markdown and CSV."""

from __future__ import annotations

from foefolio.engine.text import signed
from foefolio.game import Entry
from foefolio.game.formats import Outline, OutlineLine, Section, in_words
from foefolio.systems.opposition.model import ABILITY_LISTS, Ability, Action, Attack, Foe, Situation

_NUMBERS = {
    "threat": "Threat",
    "hp": "HP",
    "armor": "Armor",
    "defense": "Defense",
    "speed": "Speed",
    "ap": "AP",
    "limit": "Limit",
    "default_tn": "TN of other tests",
}


def outline(entry: Entry) -> Outline | None:
    if entry.kind == "encounter":
        return _encounter(entry)
    foe = entry.model
    if not isinstance(foe, Foe):
        return None
    head = [
        OutlineLine("Difficulty", signed(foe.difficulty)),
        *(OutlineLine(name.capitalize(), signed(value)) for name, value in foe.attributes.items()),
        *(
            OutlineLine(label, str(value))
            for key, label in _NUMBERS.items()
            if (value := getattr(foe, key, None)) is not None
        ),
        *(
            OutlineLine(key.capitalize(), in_words(entry.data.get(key, "")))
            for key in ("tags", "immunities", "vulnerabilities")
        ),
    ]
    sections = {
        "Strengths": [OutlineLine("", text, prose=True) for text in foe.strengths],
        "Weaknesses": [OutlineLine("", text, prose=True) for text in foe.weaknesses],
        "Situations": [_situation(situation) for situation in foe.situations],
        **{
            key.capitalize(): [_action(each.name, each) for each in getattr(foe, key, ())]
            for key in ABILITY_LISTS
        },
        "Attacks": [
            _action(f"{row} – {each.name}", each) for row, each in enumerate(getattr(foe, "attacks", ()), 1)
        ],
        "Personality": [OutlineLine("", foe.personality, prose=True, listed=False)]
        if foe.personality
        else [],
        "Carrying": [OutlineLine("", text, prose=True) for text in foe.carrying],
    }
    return Outline(head, [Section(title, lines) for title, lines in sections.items() if lines])


def _action(label: str, action: Action) -> OutlineLine:
    details = (
        f"TN {action.tn}" if isinstance(action, Ability) else "",
        f"{action.cost} Threat" if isinstance(action, Attack) else "",
        action.damage,
        f"{action.burst} meter burst" if action.burst else "",
        f"{action.range} meter range" if action.range else "",
        "gambits without disadvantage" if isinstance(action, Ability) and action.free_gambit else "",
    )
    return OutlineLine(label, _joined(details, action.text), prose=True)


def _situation(situation: Situation) -> OutlineLine:
    details = (
        f"Difficulty {signed(situation.difficulty)}" if situation.difficulty is not None else "",
        f"{signed(situation.extra_threat)} Threat" if situation.extra_threat else "",
    )
    text = _joined(details, situation.text)
    return (
        OutlineLine(f"When {situation.when}", text, prose=True)
        if text
        else OutlineLine("", f"When {situation.when}")
    )


def _joined(details: tuple[str, ...], text: str) -> str:
    return f"{', '.join(filter(None, details))}. {text}".strip() if any(details) else text


def _encounter(entry: Entry) -> Outline:
    sections = []
    for number, (path, group) in enumerate(entry.records("groups"), 1):
        lines = [OutlineLine("", group.get("text", ""), prose=True, listed=False)]
        for place, member in entry.records(*path, "members"):
            name = entry.targets[*place, "creature"].name
            lines.append(
                OutlineLine(
                    "", ", ".join([f"{member.get('count', 1)} × {name}", *member.get("situations", ())])
                )
            )
        sections.append(Section(group.get("name", f"Group {number}"), lines))
    return Outline([OutlineLine("Party", in_words(entry.data.get("party", "")))], sections)

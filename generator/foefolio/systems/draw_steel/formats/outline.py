"""Lays Draw Steel entries out for Markdown and CSV."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from foefolio.game import Entry
from foefolio.game.formats import Outline, OutlineLine, Section, in_words
from foefolio.game.rules import number, plus, signed
from foefolio.game.text import label_of
from foefolio.systems.draw_steel.formats import wording
from foefolio.systems.draw_steel.formats.abilities import TIER_LABELS
from foefolio.systems.draw_steel.rules.creature import Creature, Hero

Data = Mapping[str, Any]

_HEAD = (
    *("keywords", "languages", "ev", "size", "speed", "movement", "stamina", "stability", "free_strike"),
    *("immunities", "weaknesses", "with_captain", "turns", "recoveries"),
)


def outline(entry: Entry) -> Outline | None:
    if entry.kind == "encounter":
        return _encounter(entry)
    if entry.kind not in ("creature", "hero", "malice", "features", "terrain"):
        return None
    data = entry.data
    head = [
        OutlineLine("EV" if key == "ev" else label_of(key), wording.amount(data, key), key == "with_captain")
        for key in _HEAD
        if key in data
    ]
    if isinstance(entry.model, Creature):
        scores = (
            f"{name.capitalize()} {signed(score)}" for name, score in entry.model.characteristics.items()
        )
        head.append(OutlineLine("Characteristics", ", ".join(scores)))
    if isinstance(hero := entry.model, Hero):
        head += (OutlineLine(label, number(value)) for label, value in hero.thresholds.items())
        if hero.resource_name:
            head.append(OutlineLine("Heroic resource", f"{hero.resource_name}, {hero.resource_gain} a turn"))
    stats = [OutlineLine(stat["name"], stat["text"], prose=True) for stat in data.get("stats", ())]
    features = [Section(_heading(feature), list(_lines(feature))) for feature in data.get("features", ())]
    return Outline(head, [Section("Further statistics", stats), *features] if stats else features)


def _heading(feature: Data) -> str:
    marks = (
        "Signature ability" if feature.get("signature") else "",
        f"Villain action {feature['villain_action']}" if "villain_action" in feature else "",
        feature.get("cost", ""),
    )
    return f"{feature['name']} ({', '.join(filter(None, marks))})" if any(marks) else feature["name"]


def _lines(feature: Data) -> Iterator[OutlineLine]:
    yield OutlineLine(
        "Action", ", ".join(feature[key] for key in ("action", "action_note") if key in feature)
    )
    for key in ("keywords", "distance", "target", "trigger"):
        yield OutlineLine(key.capitalize(), in_words(feature.get(key, "")), prose=key == "trigger")
    yield OutlineLine("", feature.get("text", ""), prose=True, listed=False)
    for effect in feature.get("effects", ()):
        label = ", ".join(effect[key] for key in ("name", "cost") if key in effect)
        if "text" in effect:
            yield OutlineLine(label, effect["text"], prose=True, listed=False)
        else:
            yield OutlineLine("", label, listed=False)
        if "roll" in effect:
            yield OutlineLine("Power roll", f"2d10 {plus(effect['roll'])}", listed=False)
        for tier_label, tier in zip(TIER_LABELS, effect.get("tiers", ()), strict=False):
            yield OutlineLine(tier_label, tier, prose=True)


def _encounter(entry: Entry) -> Outline:
    def named(*path: str | int, level: int | None = None) -> str:
        return entry.targets[path].name + (f" at level {level}" if level else "")

    sections = []
    for place_in_list, (path, group) in enumerate(entry.records("groups"), 1):
        lines = [OutlineLine("", group.get("text", ""), prose=True, listed=False)]
        for place, member in entry.records(*path, "members"):
            captain = (
                f", led by {named(*place, 'captain', level=member.get('captain_level'))}"
                if "captain" in member
                else ""
            )
            creature = named(*place, "creature", level=member.get("level"))
            lines.append(OutlineLine("", f"{member.get('count', 1)} × {creature}{captain}"))
        sections.append(Section(group.get("name", f"Group {place_in_list}"), lines))
    terrain = [
        OutlineLine("", f"{item.get('count', 1)} × {named(*path, 'terrain')}")
        for path, item in entry.records("terrain")
    ]
    party = entry.targets.get(("party",))
    head = [OutlineLine("Party", party.name if party else in_words(entry.data["party"]))]
    return Outline(head, [*sections, Section("Terrain", terrain)] if terrain else sections)

"""Reads Forge Steel's features: text, abilities and Malice."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from foefolio.game.formats import Fields, Node, Record, as_text
from foefolio.game.formats import Mapping as MappingNode
from foefolio.game.text import fold, quoted
from foefolio.systems.draw_steel.formats import abilities, wording
from foefolio.systems.draw_steel.formats.wording import phrase, prose, title

_ASKS_FOR_TEST = re.compile(r"\btest\b[^.]{0,200}\.?\**$")


def unpacked(records: Iterable[Record]) -> Iterator[Record]:
    """Features, with those that a bundle holds, or that were picked in a choice, in its place."""
    for record in records:
        if inner := record.child("data").children("selected" if record.type == "choice" else "features"):
            # A bundle is described by the names of its features, unless its author says more.
            names = ", ".join(as_text(each.peek("name")) for each in inner)
            if as_text(record.peek("description")) not in ("", names):
                record.discard("type")
                record.discard("data")
                yield record
            yield from unpacked(inner)
        else:
            yield record


def read_size(size: Record) -> str:
    """Only size 1 has a letter, though Forge Steel keeps one when a monster is made larger."""
    value, letter = phrase(size.text("value")), size.text("mod")
    return value + letter if value == "1" else value


def read_feature(record: Record, scores: Mapping[str, int]) -> Fields:
    record.ignore("id")
    feature_type, data = record.text("type"), record.child("data")
    data.ignore("echelon", "icon", "category")
    values = wording.read(record, "name")
    effects = [abilities.paragraph(record, "description")]
    if data.has("ability"):
        values |= _ability(data.child("ability"), effects, scores)
    elif record.type == "malice":
        values["cost"] = _cost(data, "cost")
        _add_sections(data.items("sections"), data, effects, None)
    elif record.type == "addon":
        values["cost"] = f"+{cost} EV" if (cost := data.number("cost")) else ""
        data.ignore("repeatable")
    elif record.type == "conditionimmunity":
        conditions = " or ".join(data.words("conditions")).lower()
        effects.append(record.fields(text=conditions and f"It can't be {conditions}."))
    elif record.type not in ("text", ""):
        cause = f"A feature of the type {quoted(feature_type)} is not understood, so it is kept as text."
        record.warn("kept-as-text", cause, "Reword it in the new entry.")
        effects.append(record.fields(name=phrase(feature_type), text=prose(as_text(record.peek("data")))))
        data = Record(None)
    effects += abilities.leftover_effects(data) + abilities.leftover_effects(record)
    return abilities.simplified(record.fields(**values, effects=effects))


def _ability(record: Record, effects: list[Fields], scores: Mapping[str, int]) -> dict[str, Any]:
    record.ignore("id", "minLevel", "repeatable")
    # The feature and its ability each have the name and the description.
    if (description := prose(record.text("description"))) != effects[0].get("text"):
        effects.append(record.fields(text=description))
    values: dict[str, Any] = {"name": name} if (name := title(record.text("name"))) else {}
    values |= _usage(record.child("type"), effects)
    values |= abilities.ranking(record.text("cost")) or {"cost": _cost(record, "cost")}
    values |= wording.read(record, "keywords", "target")
    values["distance"] = " or ".join(filter(None, map(_distance, record.children("distance"))))
    # Older exports have a field for each section.
    effects.append(abilities.paragraph(record, "preEffect"))
    _add_sections(record.items("test"), record, effects, None)
    _add_sections([*record.items("powerRoll"), *record.items("sections")], record, effects, scores)
    effects.append(abilities.paragraph(record, "effect"))
    _add_sections(record.items("spend"), record, effects, scores)
    effects += abilities.leftover_effects(record)
    return values


def _usage(record: Record, effects: list[Fields]) -> dict[str, Any]:
    usage = phrase(record.text("action", "usage"))
    free = abilities.usage(f"free {usage}") if record.flag("free") else None
    values = free if free and "action" in free else abilities.usage("" if fold(usage) == "other" else usage)
    notes = [
        values.get("action_note"),
        "Free" if free and "action" not in free else "",
        phrase(record.text("time")),
        *record.words("qualifiers"),
        "Can be used as a free strike" if record.flag("freeStrike") else "",
    ]
    values |= {
        "action_note": ", ".join(filter(None, notes)),
        "villain_action": record.number("villain_action", "order") or None,
        "trigger": prose(record.text("trigger")),
    }
    effects += abilities.leftover_effects(record)
    return values


def _cost(record: Record, name: str) -> str:
    return abilities.malice_cost(record.number(name), record.flag("repeatable"))


def _distance(record: Record) -> str:
    shape, value, within = record.text("type"), record.number("value"), record.number("within")
    if fold(shape) in ("self", "special", "summoner"):
        text = record.text("special") or shape
    elif fold(shape) in ("melee", "ranged"):
        text = f"{shape} {value}"
    else:
        width = f" x {record.number('value2')}" if fold(shape) == "line" else ""
        text = f"{value}{width} {shape.lower()}" + (f" within {within}" if within else "")
    qualifier = record.text("qualifier")
    return phrase(f"{text} ({qualifier})" if qualifier else text)


def _add_sections(
    nodes: Iterable[Node], parent: Record, effects: list[Fields], scores: Mapping[str, int] | None
) -> None:
    """`scores` is None where a roll that names a characteristic can only be a test by the target."""
    for node in nodes:
        if not isinstance(node, MappingNode):
            effects.append(abilities.bare_paragraph(node))
            continue
        section = Record(node, parent.notes)
        section.ignore("type", "id")
        if section.has("roll", "tier1"):
            _add_roll(section.child("roll") if section.has("roll") else section, effects, scores)
        else:
            name, cost = phrase(section.text("name")), _cost(section, "value")
            label = "" if fold(name) in ("effect", "spend") else name
            effects.append(section.fields(name=label, cost=cost, text=prose(section.text("text", "effect"))))
        effects += abilities.leftover_effects(section)


def _add_roll(record: Record, effects: list[Fields], scores: Mapping[str, int] | None) -> None:
    names, bonus = record.words("characteristic"), record.number("roll", "bonus")
    tiers, broken = abilities.tier_table(record, [record.text(f"tier{number}") for number in (1, 2, 3)])
    last = effects[-1] if effects and "tiers" not in effects[-1] else {}
    if not tiers:
        effects.append(record.fields(text=broken))
    elif not bonus and _ASKS_FOR_TEST.search(last.get("text", "")):
        last["tiers"] = tiers
    elif names and not scores:
        effects.append(record.fields(text=f"{' or '.join(names)} test", tiers=tiers))
    else:
        score = max(((scores or {}).get(name.lower(), 0) for name in names), default=0)
        effects.append(record.fields(roll=bonus + score, tiers=tiers))
    effects += abilities.leftover_effects(record)

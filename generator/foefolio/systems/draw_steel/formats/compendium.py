"""Reads the Steel Compendium's stat blocks and feature blocks, from YAML or JSON."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from foefolio.game.formats import (
    Document,
    Draft,
    Fields,
    Node,
    Notes,
    Position,
    Record,
    Scalar,
    Sequence,
    as_data,
)
from foefolio.game.text import fold, quoted, whole_number
from foefolio.systems.draw_steel.formats import heads, wording
from foefolio.systems.draw_steel.formats.compendium_features import read_features
from foefolio.systems.draw_steel.formats.wording import damage_modifiers, keywords, phrase, prose, title
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

OWN_METADATA = "foefolio"
"""The key under `metadata` where an export keeps the fields that this format has no place for."""
CARRIED_FIELDS = (
    *("family", "description", "languages", "turns", "stats", "malice"),
    *("credit", "notes", "audience", "former_ids", "silence"),
)

_LISTS = ("monsters", "statblocks", "featureblocks", "features")
BOOKKEEPING = ("type", "scc", "scdc", "file_basename", "file_dpath", "item_id", "item_index", "item_name")
_REQUIRED = ("name", "level", "size", "speed", "stamina", "free_strike")
_TERRAIN_STATS = ("ev", "stamina", "size")
_FOR_FOUR = re.compile(r" (?:for|per) (?:four|4)(?: minions)?$", re.IGNORECASE)
_MALICE_SUFFIX = re.compile(r" \((?:level \d+\+? )?malice features\)$", re.IGNORECASE)


def read(document: Document) -> list[Draft]:
    # In a note, the fields are only its front matter, and the abilities are in the prose.
    if any(isinstance(tree, Scalar) and as_data(tree) for tree in document.trees):
        return []
    return read_blocks(document, Position())


def read_blocks(document: Document, origin: Position, assumed: str | None = None) -> list[Draft]:
    """Each block, alone or in a list. `assumed` is the type of a block that does not show its own."""
    drafts = []
    for tree in document.trees:
        listed = _listed(tree)
        for node in listed or [tree]:
            record = Record(node, Notes(origin))
            document.note_mistakes(node, record.notes)
            if block_type := _type_of(node) or assumed or ("statblock" if listed else None):
                drafts.append(read_block(record, block_type, aggregated=bool(listed)))
    return drafts


def read_block(record: Record, block_type: str, aggregated: bool) -> Draft:
    fields = _creature(record) if block_type == "statblock" else _block(record)
    return heads.draft(fields, record.notes, aggregated=aggregated)


def _listed(tree: Node) -> list[Node]:
    """The items of an aggregate."""
    if isinstance(tree, Sequence):
        items = tree.items
    else:
        items = [] if _type_of(tree) else [item for name in _LISTS for item in Record(tree).items(name)]
    return items if any(map(_type_of, items)) else []


def _type_of(node: Node) -> str | None:
    record = Record(node)
    stated = record.type
    if record.has("system") and record.has("kind"):
        return None
    if stated in ("statblock", "featureblock"):
        return stated
    if stated == "dynamicterrain":
        return "featureblock"
    if record.has("free_strike") or (record.has("stamina") and record.has("roles", "ancestry", "might")):
        return "statblock"
    is_older_block = all(map(record.has, ("name", "features", "flavor"))) and stated not in ("", "feature")
    return "featureblock" if record.has("featureblock_type") or is_older_block else None


def _creature(record: Record) -> Fields:
    stats = _stats(record)
    scored = record.child("characteristics") if record.has("characteristics") else record
    written = scored.fields(**{name: phrase(scored.text(name)) for name in CHARACTERISTICS})
    speed, _, modes = phrase(record.text("speed")).removesuffix(")").partition("(")
    roles = [word for name in ("roles", "organization", "role") for word in record.words(name)]
    values = {
        "kind": "creature",
        **wording.read(
            record, "name", "languages", "size", "free_strike", "with_captain", description="flavor"
        ),
        "level": record.text("level") or _no_level(record),
        **heads.roles(record, keywords(roles), stats),
        "keywords": list(dict.fromkeys(keywords(record.words("keywords") + record.words("ancestry")))),
        "ev": _amount(record, "ev", _FOR_FOUR.sub("", phrase(record.text("ev"))), stats),
        "speed": speed,
        "movement": keywords([*modes.split(","), *record.words("movement")]),
        "stamina": _stamina(record, stats),
        "stability": _amount(record, "stability", phrase(record.text("stability")), stats),
        "immunities": damage_modifiers(record.words("immunities", "immunity")),
        "weaknesses": damage_modifiers(record.words("weaknesses", "weakness")),
        "turns": record.text("turns"),
        "characteristics": written,
        "features": read_features(record, heads.scores(written)),
    }
    stats += heads.lines(record, {"Cost": prose(record.text("cost"))})
    if scored is not record:
        stats += heads.leftover_stats(scored)
    return _finished(record, values, stats, _REQUIRED)


def _no_level(record: Record) -> str:
    cause = "The stat block has no level, which this format takes as 0."
    record.warn("assumed", cause, "Give the new entry its `level`.")
    return "0"


def _block(record: Record) -> Fields:
    is_terrain = record.has("terrain_type") or record.type == "dynamicterrain"
    stats = _stats(record, _TERRAIN_STATS if is_terrain else ())
    label = phrase(record.text("label", "featureblock_type", "terrain_type", "kind", "type"))
    name = title(record.text("name"))
    values: dict[str, Any] = {
        "name": _MALICE_SUFFIX.sub("", name),
        "description": prose(record.text("description", "flavor")),
        "level": phrase(record.text("level")),
        "features": read_features(record, {}),
    }
    if fold(label) in ("featureblock", "feature", "dynamicterrain"):
        label = ""
    label = f"{label} {phrase(record.text('role'))}".strip()
    *category, role = label.split() or [""]
    if "malice" in (label or name).lower() and values["features"]:
        values["kind"] = "malice"
    elif is_terrain or record.has(*_TERRAIN_STATS) or role.lower() in heads.ROLES:
        has_role = role.lower() in heads.ROLES
        values |= {"kind": "terrain", "category": " ".join(category) if has_role else label}
        values |= {"role": role if has_role else "", "size": phrase(record.text("size"))}
        values |= _rate(record, "ev", stats) | _rate(record, "stamina", stats)
    else:
        values |= {"kind": "features", "label": label}
    return _finished(record, values, stats, ["name"])


def _finished(
    record: Record, values: dict[str, Any], stats: list[Fields], required: Collection[str]
) -> Fields:
    record.ignore(*BOOKKEEPING)
    values |= wording.read(record, "audience", credit="source")
    holders = [record, *map(Record, record.items("features")[:1])]
    metadata = (Record(each.take("metadata"), each.notes) for each in holders)
    own = next(filter(None, (each.take(OWN_METADATA) for each in metadata)), None)
    fields = record.fields(**values, stats=stats + heads.leftover_stats(record, required))
    fields.update((key, value) for key, value in as_data(Record(own).node).items() if key in CARRIED_FIELDS)
    return fields


def _stats(record: Record, fields: Collection[str] = ()) -> list[Fields]:
    """The further lines. One that is named in `fields` becomes that field of the record."""
    stats = []
    for stat in record.children("stats"):
        name, text = phrase(stat.text("name")), prose(stat.text("text", "value"))
        value = stat.take("text", "value")
        if value and text and not (fold(name) in fields and record.adopt(fold(name), value)):
            stats.append(stat.fields(name=name, text=text))
        stats += heads.leftover_stats(stat)
    return stats


def _amount(record: Record, name: str, text: str, stats: list[Fields]) -> str:
    """An optional number. Words in its place move to the further lines, but a bad number stays an error."""
    if not re.search("[a-z]", text, re.IGNORECASE):
        return text
    cause = f"`{name}` is {quoted(text)}, which is not a plain number, so it is kept as text."
    record.warn("kept-as-text", cause, f"Give the new entry a number for `{name}`.", name)
    stats.append(record.fields(name="EV" if name == "ev" else name.capitalize(), text=text))
    return ""


def _stamina(record: Record, stats: list[Fields]) -> str:
    """A creature must have a number, so `30 each` or `6 | 6` gives one as well as a further line."""
    text = record.text("stamina")
    number, _, rest = phrase(text).partition(" ")
    if whole_number(number) is None or not re.match(r"\(?[a-z]|\|", rest, re.IGNORECASE):
        return text
    cause = f"`stamina` is {quoted(text)}. It is taken as {number}, and the words are kept as text."
    record.warn("kept-as-text", cause, "Check the number in the new entry.", "stamina")
    stats.append(record.fields(name="Stamina", text=phrase(text)))
    return number


def _rate(record: Record, name: str, stats: list[Fields]) -> dict[str, str]:
    """The fields for `3 per square`."""
    text = phrase(record.text(name))
    number, _, unit = text.partition(" per ")
    if unit and whole_number(number) is not None:
        return {name: number, f"{name}_per": unit}
    return {name: _amount(record, name, text, stats)}

"""Reads Forge Steel's exports: a monster, or a group with its Malice and lore."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from foefolio.content.normalise import whole_number
from foefolio.content.shapes import fold
from foefolio.content.yaml_tree import Mapping as MappingNode
from foefolio.content.yaml_tree import Node, Scalar
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Draft, Fields, Notes
from foefolio.convert.records import Record, as_text
from foefolio.systems.draw_steel.formats import heads
from foefolio.systems.draw_steel.formats.forge_features import read_feature
from foefolio.systems.draw_steel.formats.wording import keywords, phrase, prose, title
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

_NO_ROLE = ("norole", "noorganization")
_REQUIRED = ("name", "level", "size", "speed", "stamina", "freeStrikeDamage")


def read(document: Document) -> list[Draft]:
    drafts: list[Draft] = []
    for tree in (tree for tree in document.trees if isinstance(tree, MappingNode)):
        record = Record(tree, Notes())
        if _is_monster(tree):
            drafts.append(heads.draft(_monster(record), record.notes))
        elif record.has("monsters") and (
            record.has("information") or any(map(_is_monster, record.items("monsters")))
        ):
            drafts += _group(record)
    return drafts


def _is_monster(node: Node) -> bool:
    return isinstance(node, MappingNode) and Record(node, Notes()).has("encounterValue", "freeStrikeDamage")


def _records(group: Record, name: str) -> Iterator[Record]:
    """A list's items, each with notes of its own, so that a bad one does not stop the rest."""
    for node in group.items(name):
        yield Record(node if isinstance(node, MappingNode) else MappingNode(node.position), Notes())


def _group(record: Record) -> Iterator[Draft]:
    family = title(record.text("name"))
    for monster in _records(record, "monsters"):
        yield heads.draft(_monster(monster), monster.notes, family)

    echelons: dict[int, list[tuple[Fields, Notes]]] = defaultdict(list)
    for item in _records(record, "malice"):
        echelons[item.child("data").number("echelon") or 1].append((read_feature(item, {}), item.notes))
    for echelon, read in echelons.items():
        level = (echelon - 1) * formulas.LEVELS_PER_ECHELON + 1 if echelons.keys() != {1} else None
        features = [feature for feature, _ in read]
        block = record.fields(kind="malice", name=f"{family} Malice", level=level, features=features)
        yield heads.draft(block, Notes(items=[note for _, notes in read for note in notes.items]), family)

    # A family has no text of its own, so what the group says about itself becomes a feature block.
    record.ignore("id")
    _leave_picture(record)
    lore = {
        "description": prose(record.text("description")),
        "features": [
            read_feature(item, {}) for name in ("information", "addOns") for item in record.children(name)
        ],
        "stats": heads.leftover_stats(record),
    }
    if any(lore.values()) or record.notes.failed:
        block = record.fields(kind="features", name=f"{family} Lore", label="Lore", **lore)
        yield heads.draft(block, record.notes, family)


def _monster(record: Record) -> Fields:
    record.ignore("id", "state")
    _leave_picture(record)
    written = record.fields(
        **{
            item.text("characteristic").lower(): item.text("value")
            for item in record.children("characteristics")
        }
    )
    scores = {name: whole_number(written.get(name, "")) or 0 for name in CHARACTERISTICS}
    role = record.child("role")
    roles = [
        word for word in (role.text("organization"), role.text("role", "type")) if fold(word) not in _NO_ROLE
    ]
    size, speed = _parts(record, "size"), _parts(record, "speed")
    stats: list[Fields] = []
    if fold(strike_type := record.text("freeStrikeType")) not in ("damage", ""):
        stats.append(record.fields(name="Free strike damage", text=strike_type))

    features = []
    modifiers: dict[str, list[str]] = {"immunities": [], "weaknesses": []}
    for item in record.children("features"):
        if fold(as_text(item.peek("type"))) == "damagemodifier":
            for modifier in item.child("data").children("modifiers"):
                key = "weaknesses" if fold(modifier.text("type")) == "weakness" else "immunities"
                modifiers[key].append(_modifier(modifier, whole_number(record.text("level")) or 1, scores))
            if description := prose(item.text("description")):
                features.append(item.fields(name=title(item.text("name")), text=description))
        else:
            features.append(read_feature(item, scores))

    values = {
        "name": title(record.text("name")),
        "description": prose(record.text("description")),
        "level": record.text("level"),
        **heads.roles(role, roles, stats),
        "keywords": keywords(record.words("keywords")),
        "ev": record.text("ev", "encounterValue"),
        "size": size.text("value") + size.text("mod"),
        "speed": speed.text("value"),
        "movement": keywords(speed.words("modes")),
        "stamina": record.text("stamina"),
        "stability": record.text("stability"),
        "free_strike": record.text("free_strike", "freeStrikeDamage"),
        "with_captain": prose(record.text("with_captain")),
    }
    for part in (role, size, speed):
        stats += heads.leftover_stats(part, ["value"])
    stats += heads.leftover_stats(record, _REQUIRED)
    return record.fields(
        kind="creature", **values, **modifiers, characteristics=written, stats=stats, features=features
    )


def _parts(record: Record, name: str) -> Record:
    """A field that has a `value` and more, or is only that value."""
    node = record.take(name)
    if isinstance(node, Scalar):
        return Record(MappingNode(node.position, [(Scalar(node.position, "value"), node)]), record.notes)
    return record.child(name)


def _modifier(record: Record, level: int, scores: Mapping[str, int]) -> str:
    score = max((scores.get(name.lower(), 0) for name in record.words("valueCharacteristics")), default=0)
    amount = (
        record.number("value")
        + score * (record.number("valueCharacteristicMultiplier") or 1)
        # Its first level is already in `value`.
        + record.number("valuePerLevel") * (level - 1)
        + record.number("valuePerEchelon") * formulas.echelon(level)
    )
    return phrase(f"{record.text('damageType')} {amount or ''}")


def _leave_picture(record: Record) -> None:
    if record.take("picture"):
        mend = "Save it beside the new entry, and name it under `image`."
        record.notes.warn(record.place("picture"), "picture-left-out", "The picture is not imported.", mend)

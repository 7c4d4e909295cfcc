"""Reads Forge Steel's exports: monsters, groups with their Malice and lore, terrain and sourcebooks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from foefolio.game.formats import Document, Draft, Fields, Node, Notes, Record
from foefolio.game.text import fold, whole_number
from foefolio.systems.draw_steel.formats import abilities, forge_modifiers, heads, wording
from foefolio.systems.draw_steel.formats.forge_features import read_feature, read_size, unpacked
from foefolio.systems.draw_steel.formats.forge_terrain import read_terrain
from foefolio.systems.draw_steel.formats.wording import keywords, prose, title

_KINDS = ("monster", "monster-group", "terrain", "sourcebook")
SUFFIXES = (".json", *(f".{app}-{kind}" for app in ("ds", "drawsteel") for kind in _KINDS))

_ADVANCEMENT_LEVELS = (4, 7, 10)
_REQUIRED = ("name", "level", "size", "speed", "stamina", "freeStrikeDamage")


def read(document: Document) -> list[Draft]:
    return list(_drafts(document.trees))


def _drafts(nodes: Iterable[Node]) -> Iterator[Draft]:
    for record in heads.records_in(nodes):
        if record.has("encounterValue") and record.has("upgrades", "damageMods"):
            yield heads.draft(read_terrain(record), record.notes)
        elif _is_monster(record):
            yield heads.draft(_monster(record), record.notes)
        elif record.has("monsters") and (record.has("information") or _has_monsters(record)):
            yield from _group(record)
        elif record.has("monsterGroups"):
            yield from _drafts([*record.items("monsterGroups"), *record.items("terrain")])


def _has_monsters(group: Record) -> bool:
    return any(_is_monster(Record(node)) for node in group.items("monsters"))


def _is_monster(record: Record) -> bool:
    return record.has("encounterValue", "freeStrikeDamage")


def _group(record: Record) -> Iterator[Draft]:
    family = title(record.text("name"))
    for monster in map(Record, record.items("monsters")):
        yield heads.draft(_monster(monster, family), monster.notes, family)

    echelons: dict[int, list[Record]] = defaultdict(list)
    for item in map(Record, record.items("malice")):
        echelons[item.child("data").number("echelon") or 1].append(item)
    for echelon, items in echelons.items():
        level = heads.first_level(echelon) if echelons.keys() != {1} else None
        features = [read_feature(item, {}) for item in items]
        block = record.fields(kind="malice", name=f"{family} Malice", level=level, features=features)
        yield heads.draft(block, Notes(items=[note for item in items for note in item.notes.items]), family)

    # A family has no text of its own, so what the group says about itself becomes a feature block.
    record.ignore("id")
    heads.leave_picture(record, "picture")
    features = [
        read_feature(item, {}) for name in ("information", "addOns") for item in record.children(name)
    ]
    lore = {
        **wording.read(record, "description"),
        "features": features,
        "stats": heads.leftover_stats(record),
    }
    if any(lore.values()) or record.notes.failed:
        block = record.fields(kind="features", name=f"{family} Lore", label="Lore", **lore)
        yield heads.draft(block, record.notes, family)


def _monster(record: Record, family: str = "") -> Fields:
    record.ignore("id", "state")
    heads.leave_picture(record, "picture")
    level = whole_number(record.text("level")) or 1
    listed = list(unpacked(record.children("features")))
    modifiers = [item.child("data") for item in listed if forge_modifiers.is_modifier(item)]
    given = {
        item.text("characteristic").lower(): item.text("value") for item in record.children("characteristics")
    }
    written = record.fields(**forge_modifiers.raised(given, modifiers, level, {}))
    scores = heads.scores(written)
    role, size, speed = record.child("role"), record.parts("size"), record.parts("speed")
    stats: list[Fields] = []
    if fold(strike_type := record.text("freeStrikeType")) not in ("damage", ""):
        stats.append(record.fields(name="Free strike damage", text=strike_type))

    features = []
    for item in listed:
        if not forge_modifiers.is_modifier(item):
            features.append(read_feature(item, scores))
        elif description := prose(forge_modifiers.own_words(item)):
            features.append(item.fields(name=title(item.text("name")), text=description))
    features += _advancement(record.child("retainer"), level, scores)

    numbers = {"speed": speed.text("value"), **wording.read(record, "stamina", "stability")}
    defenses = [each for data in modifiers for each in data.children("modifiers")]
    values = {
        **wording.read(record, "name", "description", "level", "keywords", "with_captain"),
        **wording.read(record, ev="encounterValue", free_strike="freeStrikeDamage"),
        **heads.roles(role, [role.text("organization"), role.text("role", "type")], stats),
        **forge_modifiers.raised(numbers, modifiers, level, scores),
        **forge_modifiers.defenses(defenses, level, scores),
        "size": read_size(size),
        "movement": keywords(speed.words("modes")),
    }
    if family and not values["name"]:
        # Forge Steel shows a group's unnamed monster under its role.
        values["name"] = f"{family} {values.get('role', '').title()}".strip()
    for part in (role, size, speed):
        stats += heads.leftover_stats(part, ["value"])
    stats += heads.leftover_stats(record, _REQUIRED)
    return record.fields(kind="creature", **values, characteristics=written, stats=stats, features=features)


def _advancement(retainer: Record, level: int, scores: Mapping[str, int]) -> Iterator[Fields]:
    """A retainer's own later abilities. `featuresByLevel` only repeats them among every retainer's."""
    if (reached := retainer.number("level")) > level:
        cause = f"The retainer has reached level {reached}, but is imported as it was at level {level}."
        retainer.warn("assumed", cause, "Raise its numbers in the new entry.", "level")
    for gained_at in _ADVANCEMENT_LEVELS:
        for item in retainer.children(f"level{gained_at}"):
            feature = read_feature(item, scores)
            feature["name"] = abilities.from_level(feature.get("name", ""), gained_at)
            yield feature

"""Reads Forge Steel's terrain objects."""

from __future__ import annotations

from collections.abc import Iterator

from foefolio.game.formats import Fields, Record
from foefolio.game.text import whole_number
from foefolio.systems.draw_steel.formats import abilities, forge_modifiers, heads, wording
from foefolio.systems.draw_steel.formats.forge_features import read_feature, read_size
from foefolio.systems.draw_steel.formats.wording import phrase, prose, title


def read_terrain(record: Record) -> Fields:
    record.ignore("id", "state", "category")
    heads.leave_picture(record, "picture")
    role, stamina, stats = record.child("role"), record.child("stamina"), list[Fields]()
    base, per_square = stamina.number("base"), stamina.number("perSquare")
    values = {
        **wording.read(record, "name", "description", "level", ev="encounterValue"),
        **heads.roles(role, [role.text("role", "type")], stats),
        "category": phrase(role.text("terrainType")),
        "ev_per": phrase(record.text("area")),
        "stamina": base or per_square or None,
        "stamina_per": "square" if per_square and not base else "",
        "size": read_size(record.parts("size")),
    }
    defenses = forge_modifiers.defenses(record.children("damageMods"), whole_number(values["level"]) or 1, {})
    lines = {
        "Further Stamina": f"{per_square} per square" if base and per_square else "",
        "Immunity": ", ".join(defenses["immunities"]),
        "Weakness": ", ".join(defenses["weaknesses"]),
        "Direction": prose(record.text("direction")),
        "Link": prose(record.text("link")),
    }
    features = list(_sections(record))
    for upgrade in record.children("upgrades"):
        upgrade.ignore("id")
        name, cost = title(upgrade.text("name", "label")), upgrade.number("cost")
        granted = list(_sections(upgrade))
        effects = [abilities.paragraph(upgrade, "text"), *abilities.leftover_effects(upgrade)]
        feature = upgrade.fields(name=name, cost=f"{cost:+} EV", effects=effects)
        features += [abilities.simplified(feature), *granted]
    stats += heads.lines(record, lines) + heads.leftover_stats(record, ["name"])
    return record.fields(kind="terrain", **values, stats=stats, features=features)


def _sections(record: Record) -> Iterator[Fields]:
    for section in record.children("sections"):
        yield from (read_feature(feature, {}) for feature in section.children("content"))

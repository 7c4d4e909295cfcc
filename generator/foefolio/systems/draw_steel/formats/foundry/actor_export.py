"""Writes a creature as an actor, for Foundry's Import Data."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence

from foefolio.game import Entry
from foefolio.game.formats import Surroundings, to_json_text
from foefolio.game.rules import capitalised
from foefolio.systems.draw_steel.formats.foundry import captain, vocabulary
from foefolio.systems.draw_steel.formats.foundry.item_export import ItemWriter, Json, own_flags
from foefolio.systems.draw_steel.formats.foundry.tier_export import SORT_STEP
from foefolio.systems.draw_steel.formats.foundry.vocabulary import SAVE_FROM, id_for, inert
from foefolio.systems.draw_steel.phrases import read_modifiers
from foefolio.systems.draw_steel.rules.creature import Block, Creature
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES

# The shape that the system's own packs have, which every later version migrates.
_STATS = {"coreVersion": "13.351", "systemId": vocabulary.SYSTEM_ID, "systemVersion": "0.10.0"}
_SIZE = re.compile(r"1(?P<letter>[TSML])|(?P<squares>[2-9]|[1-9]\d)\b")
_WITH_OWN_PICTURE = ("minion", "leader", "solo")
_HOSTILE, _SHOWN_TO_OWNER = -1, 20


def write(entry: Entry, site: Surroundings) -> str:
    creature = entry.model_as(Creature)
    writer = ItemWriter(creature, site)
    size = _size(creature.size)
    shown = creature.organization if creature.organization in _WITH_OWN_PICTURE else creature.role
    picture = f"systems/{vocabulary.SYSTEM_ID}/assets/roles/{shown}.webp" if shown else None
    effects = [_with_captain(writer)] if creature.with_captain else []
    credit = inert(site.markdown(entry.data.get("credit", "")))
    source = {"book": "", "page": "", "license": vocabulary.LICENCE}
    items = [*_further_lines(entry, writer), *map(writer.feature, creature.features), *_malice(writer)]
    actor = {
        "name": inert(entry.name),
        "type": "npc",
        **({"img": picture} if picture else {}),
        "system": _system(entry, writer, size, effects) | {"source": source | {"book": credit}},
        "prototypeToken": {
            "name": inert(entry.name),
            "width": size["value"],
            "height": size["value"],
            "actorLink": False,
            "disposition": _HOSTILE,
            "displayName": _SHOWN_TO_OWNER,
            "displayBars": _SHOWN_TO_OWNER,
            "bar1": {"attribute": "stamina"},
            **({"texture": {"src": picture}} if picture else {}),
        },
        "items": [
            {"_id": id_for(entry.name, at), **item, "sort": at * SORT_STEP, "_stats": _STATS}
            | {"system": item["system"] | {"source": source}}
            for at, item in enumerate(items, 1)
        ],
        "effects": effects,
        "flags": own_flags({"family": site.family, "unstated": ["ev"] * (creature.ev is None)}),
        "_stats": _STATS,
    }
    return to_json_text(actor)


def _system(entry: Entry, writer: ItemWriter, size: Json, effects: Sequence[Json]) -> Json:
    creature, data = writer.creature, entry.data
    return {
        "stamina": {"value": creature.stamina, "max": creature.stamina, "temporary": 0},
        "characteristics": {name: {"value": score} for name, score in creature.characteristics.items()},
        "combat": {
            "save": {"threshold": SAVE_FROM, "bonus": ""},
            "size": size,
            "stability": creature.stability,
            "turns": creature.turns,
        },
        "biography": {
            "value": writer.html(data.get("description", "")),
            "director": writer.html(data.get("notes", "")),
            "languages": list(map(_language_key, creature.languages)),
        },
        "movement": {
            "value": creature.speed,
            "types": ["walk", *(inert(each) for each in creature.movement if each not in ("walk", "hover"))],
            "hover": "hover" in creature.movement,
            "disengage": 1,
        },
        "damage": {
            "immunities": _amounts(creature.immunities)[0],
            "weaknesses": _amounts(creature.weaknesses)[0],
        },
        # Version 0.10 moved EV out of `monster`. Each version drops the one that it does not know.
        "ev": creature.ev or 0,
        "monster": {
            "level": creature.level,
            "ev": creature.ev or 0,
            "organization": creature.organization or "",
            "role": creature.role or "",
            "freeStrike": creature.free_strike,
            "keywords": list(map(inert, creature.keywords)),
            **({"withCaptainEffect": effects[0]["_id"]} if effects else {}),
        },
    }


def _size(text: str) -> Json:
    """The first size that it names."""
    found = _SIZE.search(text)
    return {"value": int((found and found["squares"]) or 1), "letter": (found and found["letter"]) or "M"}


def _language_key(name: str) -> str:
    """`High Kuric` as `highKuric`, if that can be read back."""
    key = name[:1].lower() + name[1:].replace(" ", "")
    return inert(key if capitalised(vocabulary.key_in_words(key)) == name else name)


def _amounts(phrases: Sequence[str]) -> tuple[dict[str, int], list[str]]:
    """Foundry's number for each type of damage, and the phrases that no number can stand for."""
    amounts, others = dict.fromkeys(("all", *DAMAGE_TYPES), 0), []
    for phrase in phrases:
        read = {
            each.type or "all": vocabulary.WHOLE_IMMUNITY if each.amount == "all" else each.amount or 0
            for each in read_modifiers([phrase])
            if not isinstance(each.amount, int) or each.amount < vocabulary.WHOLE_IMMUNITY
        }
        if read and all(amount and amounts.get(kind) == 0 for kind, amount in read.items()):
            amounts |= read
        else:
            others.append(phrase)
    return amounts, others


def _further_lines(entry: Entry, writer: ItemWriter) -> Iterator[Json]:
    """A trait for each line of the head that Foundry has no field for."""
    creature = writer.creature
    lines = {
        "keywords": ", ".join(each for each in creature.keywords if each not in vocabulary.SHOWN_KEYWORDS),
        "size": "" if _SIZE.fullmatch(creature.size) else creature.size,
        "immunities": "; ".join(_amounts(creature.immunities)[1]),
        "weaknesses": "; ".join(_amounts(creature.weaknesses)[1]),
    }
    for name, text in lines.items():
        if text:
            markup = vocabulary.without_enrichers(f"<p>{html.escape(text)}</p>")
            yield writer.trait(name.capitalize(), markup, {"field": name})
    for line in entry.data.get("stats", ()):
        yield writer.trait(line["name"], writer.html(line["text"]), {"field": "stats"})


def _malice(writer: ItemWriter) -> Iterator[Json]:
    """Foundry has no families, so each actor carries its family's Malice features."""
    site = writer.site
    for block in map(site.entry, writer.creature.malice_ids):
        head = {
            "name": block.name,
            "family": site.family_of(block.id),
            "level": block.data.get("level"),
            "description": site.markdown(block.data.get("description", "")),
            "stats": [{**line, "text": site.markdown(line["text"])} for line in block.data.get("stats", ())],
            "credit": site.markdown(block.data.get("credit", "")),
        }
        stated = {key: value for key, value in head.items() if value}
        yield from (writer.feature(feature, stated) for feature in block.model_as(Block).features)


def _with_captain(writer: ItemWriter) -> Json:
    creature = writer.creature
    return {
        "_id": id_for(creature.name, captain.NAME),
        "name": captain.NAME,
        "description": writer.html(creature.with_captain),
        **captain.effect_for(creature.benefit),
        "_stats": _STATS,
    }

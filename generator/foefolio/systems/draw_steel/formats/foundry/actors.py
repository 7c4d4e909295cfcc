"""Reads actors, from Export Data or from a pack's unpacked folder."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from foefolio.game.formats import Document, Draft, Fields, Node, Position, Record, UnreadableError
from foefolio.game.rules import capitalised, listed
from foefolio.game.text import quoted, whole_number
from foefolio.systems.draw_steel.formats import heads
from foefolio.systems.draw_steel.formats.foundry import captain, items, texts, vocabulary
from foefolio.systems.draw_steel.formats.foundry.features import Items, Shared, read_items
from foefolio.systems.draw_steel.formats.foundry.scope import (
    Scope,
    is_exported,
    keys_of,
    members,
    own_flags,
    scope_of,
)
from foefolio.systems.draw_steel.formats.foundry.vocabulary import key_in_words
from foefolio.systems.draw_steel.rules.formulas import ORGANIZATIONS, SOLO_TURNS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

SUFFIXES = (".json", ".yaml", ".yml", "current")
"""`CURRENT` is the one file of a packed pack that is text."""

_PACKED = re.compile(r"MANIFEST-\d+\s*")
_DETAILS = {"npc": "monster", "retainer": "retainer", "object": "object"}
"""For each type of actor that is read, the field that is its own."""
_DEFENSES = ("immunities", "weaknesses")
_STOCK_PICTURES = ("systems/", "icons/")


@dataclass(frozen=True)
class ActorDraft(Draft):
    shared: tuple[Shared, ...] = ()
    """`families.gather` makes blocks of these."""


def read(document: Document) -> list[Draft]:
    if _PACKED.fullmatch(document.text):
        cause = "This folder is a pack as Foundry stores it, which is a database."
        mend = (
            "Unpack it with `fvtt package unpack`, or use Export Data on its actors, and import those files."
        )
        raise UnreadableError("unknown-format", Position(), cause, mend)
    return list(_drafts(document.trees, document))


def _drafts(nodes: Iterable[Node], document: Document) -> Iterator[Draft]:
    for record in heads.records_in(nodes):
        kind = record.text("type")
        if record.has("actors"):
            yield from _drafts(record.items("actors"), document)
        elif record.has("sorting") and record.has("_id", "_key"):
            if document.is_named:
                mend = "Import the folder of actors that it describes."
                record.warn("left-out", "The file is one of Foundry's folders.", mend)
            yield Draft.left_out(record.notes)
        elif _is_of_the_system(record):
            yield _actor(record, kind) if kind in _DETAILS else _other(record, kind)


def _is_of_the_system(record: Record) -> bool:
    system, stats = Record(record.peek("system")), Record(record.peek("_stats"))
    has_its_fields = system.has("_dsid") or (system.has("stamina") and system.has("monster", "combat"))
    return stats.text("systemId") == vocabulary.SYSTEM_ID or (record.has("type") and has_its_fields)


def _other(record: Record, kind: str) -> Draft:
    name = f"{quoted(record.text('name'))} is{f' of type {quoted(kind)},' if kind else ''}"
    cause = f"{name} not an NPC, a retainer or an object, so it is not imported."
    record.warn("left-out", cause, "An item is imported with an actor that has it.")
    return Draft.left_out(record.notes)


def _actor(actor: Record, kind: str) -> Draft:
    system = actor.child("system")
    details = system.child(_DETAILS[kind])
    stated = actor.text("level", f"system.{_DETAILS[kind]}.level")
    level = stated or ("" if kind == "object" else _class_level(actor))
    scope = scope_of(actor, level)
    found = read_items(actor, scope, kind == "npc", details.text("organization") == "minion")
    stats = [line for name, line in found.lines if name == "stats"]
    values = _terrain(actor, stats) if kind == "object" else _creature(actor, kind, scope, found, stats)
    if kind == "retainer":
        stats.append(actor.fields(name="Role", text="Retainer"))
    _note_left_out(actor, details)
    biography = system.child("biography")
    story = texts.paragraphs(biography.text("value"), scope, biography)
    secrets = [
        texts.prose(biography.text("director", "gm"), scope, biography),
        texts.as_secret([each for each in story if each.is_secret]),
        *found.secrets,
        _negotiation(system.child("negotiation")),
    ]
    fields = actor.fields(
        name=texts.name_in(actor),
        family=own_flags(actor).text("family"),
        description=texts.as_prose([each for each in story if not each.is_secret]),
        level=level,
        **values,
        stats=[*stats, *_further_lines(system)],
        features=found.features,
        credit=_credit(system.child("source"), is_exported(actor)),
        notes="\n\n".join(filter(None, secrets)),
    )
    draft = heads.draft(fields, actor.notes)
    return ActorDraft(fields, draft.notes, qualifier=draft.qualifier, shared=tuple(found.shared))


def _class_level(actor: Record) -> str:
    """A retainer has its level from its class, and Foundry's default is 1."""
    classes = (item for item in members(actor, "items") if item.text("type") == "class")
    return next((item.text("system.level") for item in classes), "") or "1"


def _creature(actor: Record, kind: str, scope: Scope, found: Items, stats: list[Fields]) -> dict[str, Any]:
    system, own = actor.child("system"), f"system.{_DETAILS[kind]}"
    monster, movement, scores = actor.child(own), system.child("movement"), system.child("characteristics")
    organization, role = monster.text("organization"), monster.text("role")
    # Foundry offers Leader and Solo as roles too, and some minions have Minion there.
    roles = heads.roles(
        monster, [organization, "" if organization and role in ORGANIZATIONS else role], stats
    )
    hover = ["hover"] * movement.flag("hover")
    lines = {name: texts.unescaped(line.get("text", "")) for name, line in found.lines}
    keywords = [*items.keywords_in(monster), *lines.get("keywords", "").split(", ")]
    languages, ev = system.words("biography.languages"), actor.text("ev", "system.ev", f"{own}.ev")
    benefit = captain.read_benefit(actor, monster, scope)
    captain.drop_reminders(found.features, benefit)
    return {
        "kind": "creature",
        **roles,
        "keywords": list(dict.fromkeys(filter(None, keywords))),
        "languages": [capitalised(texts.plain(key_in_words(key))) for key in languages],
        "ev": "" if ev == "0" and "ev" in own_flags(actor).words("unstated") else ev,
        "size": lines.get("size") or _size(actor.child("size", "system.combat.size")),
        "speed": actor.text("speed", "system.movement.value"),
        "movement": sorted({*map(texts.plain, movement.words("types")), *hover} - {"walk"}),
        "stamina": actor.text("stamina", "system.stamina.max"),
        "stability": actor.text("stability", "system.combat.stability"),
        "free_strike": actor.text("free_strike", f"{own}.freeStrike"),
        **{
            name: [*_modifiers(actor, name), *filter(None, lines.get(name, "").split("; "))]
            for name in _DEFENSES
        },
        "with_captain": benefit if is_exported(actor) else benefit.removesuffix("."),
        "turns": _turns(actor, roles.get("organization") == "solo"),
        "characteristics": scores.fields(
            **{name: scores.parts(name).text("value") for name in CHARACTERISTICS}
        ),
    }


def _turns(actor: Record, is_solo: bool) -> str:
    """Only if they are not the usual. Foundry starts even a solo at 1, which its author may have left."""
    turns = actor.text("turns", "system.combat.turns")
    is_unset = turns == "0" or (turns == "1" and not is_exported(actor))
    return "" if is_unset or turns == str(SOLO_TURNS if is_solo else 1) else turns


def _terrain(actor: Record, stats: list[Fields]) -> dict[str, Any]:
    details, size = actor.child("system.object"), actor.child("size", "system.combat.size")
    stamina, ev = actor.number("stamina", "system.stamina.max"), actor.text("ev", "system.ev")
    lines = {name.capitalize(): ", ".join(_modifiers(actor, name)) for name in _DEFENSES}
    lines |= {"Direction": size.text("direction"), "Typical space": size.text("typical")}
    stats += heads.lines(actor.child("system"), lines)
    return {
        "kind": "terrain",
        "category": key_in_words(details.text("category")),
        "role": heads.roles(details, [details.text("role")], stats).get("role"),
        "ev": ev,
        "ev_per": details.text("area").removeprefix("per ") if ev else "",
        "stamina": stamina or None,
        "stamina_per": "square" if stamina and details.flag("squareStamina") else "",
        "size": size.text("text") or _size(size),
    }


def _size(size: Record) -> str:
    squares = size.text("value").removesuffix(".0")
    return squares + (size.text("letter") or "M") if squares == "1" else squares


def _modifiers(actor: Record, name: str) -> Iterator[str]:
    damage = actor.child("system.damage")
    for kind in keys_of(damage, name):
        if (amount := damage.child(name).number(kind)) > 0:
            shown = "all" if amount >= vocabulary.WHOLE_IMMUNITY else amount
            yield f"{'damage' if kind == 'all' else kind} {shown}"


def _further_lines(system: Record) -> list[Fields]:
    """What a stat block has no field for, where it is not the usual."""
    lines = {
        "Condition immunities": (", ".join(system.words("statuses.immunities")), ""),
        "Saves on": (system.text("combat.save.threshold"), str(vocabulary.SAVE_FROM)),
        "Bonus to saves": (system.text("combat.save.bonus"), "0"),
        "Disengage": (system.text("movement.disengage"), "1"),
    }
    return heads.lines(system, {label: text for label, (text, usual) in lines.items() if text != usual})


def _negotiation(negotiation: Record) -> str:
    """Every actor has its numbers, but they were set only if it has motivations or pitfalls."""
    lists = {name: negotiation.words(name) for name in ("motivations", "pitfalls")}
    parts = [f"{name} {negotiation.text(name)}" for name in ("interest", "patience", "impression")]
    parts += [f"{name}: {key_in_words(listed(keys)).lower()}" for name, keys in lists.items() if keys]
    return f"**Negotiation:** {'; '.join(parts)}." if any(lists.values()) else ""


def _credit(source: Record, is_ours: bool) -> str:
    book, page, licence = (texts.plain(source.text(name)) for name in ("book", "page", "license"))
    licence = "" if is_ours and licence == vocabulary.LICENCE else licence
    place = ", ".join(filter(None, [book, f"page {page}" if whole_number(page) else page]))
    return f"{place} ({licence})" if place and licence else place or licence


def _note_left_out(actor: Record, monster: Record) -> None:
    if not actor.text("img").startswith(_STOCK_PICTURES):
        heads.leave_picture(actor, "img")
    for effect in members(actor, "effects"):
        is_on = not (effect.flag("disabled") or captain.is_captains(effect, monster))
        if is_on and captain.changes_of(effect):
            cause = f"The active effect {quoted(effect.text('name'))} changes numbers, and is not applied."
            effect.warn("left-out", cause, "If it is lasting, change the new entry.")

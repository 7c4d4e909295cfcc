"""Reads actors, from Export Data or from a pack's unpacked folder."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from foefolio.game.formats import (
    Document,
    Draft,
    Fields,
    Mapping,
    Node,
    Notes,
    Position,
    Record,
    Sequence,
    UnreadableError,
    as_text,
)
from foefolio.game.rules import capitalised, listed
from foefolio.game.text import quoted, whole_number
from foefolio.systems.draw_steel.formats import heads
from foefolio.systems.draw_steel.formats.foundry import captain, items, texts
from foefolio.systems.draw_steel.formats.foundry.features import Items, Shared, read_items
from foefolio.systems.draw_steel.formats.foundry.scope import Scope, keys_of, members, own_flags, scope_of
from foefolio.systems.draw_steel.formats.foundry.vocabulary import (
    LICENCE,
    SYSTEM_ID,
    WHOLE_IMMUNITY,
    key_in_words,
)
from foefolio.systems.draw_steel.rules.effects import SAVE_FROM
from foefolio.systems.draw_steel.rules.formulas import ORGANIZATIONS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS
from foefolio.systems.draw_steel.rules.rounds import SOLO_TURNS

SUFFIXES = (".json", ".yaml", ".yml", "current")
"""`CURRENT` is the one file of a packed pack that is text."""

_PACKED = re.compile(r"MANIFEST-\d+\s*")
_DETAILS = {"npc": "monster", "retainer": "retainer", "object": "object"}
"""For each type of actor that is read, the field that is its own."""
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
    return [draft for tree in document.trees for draft in _drafts(tree, document)]


def _drafts(node: Node, document: Document) -> Iterator[Draft]:
    if isinstance(node, Sequence):
        yield from (draft for item in node.items for draft in _drafts(item, document))
    if not isinstance(node, Mapping):
        return
    record = Record(node, Notes())
    kind = record.text("type")
    if isinstance(adventure := record.peek("actors"), Sequence):
        yield from _drafts(adventure, document)
    elif record.has("sorting") and record.has("_id", "_key"):
        if document.is_named:
            mend = "Import the folder of actors that it describes."
            record.notes.warn(record.position, "left-out", "The file is one of Foundry's folders.", mend)
        yield Draft.left_out(record.notes)
    elif _is_of_the_system(record):
        if kind in _DETAILS:
            yield _actor(record, kind)
            return
        name = f"{quoted(record.text('name'))} is{f' of type {quoted(kind)},' if kind else ''}"
        cause = f"{name} not an NPC, a retainer or an object, so it is not imported."
        record.notes.warn(
            record.position, "left-out", cause, "An item is imported with an actor that has it."
        )
        yield Draft.left_out(record.notes)


def _is_of_the_system(record: Record) -> bool:
    system, stats = record.peek("system"), record.peek("_stats")
    if isinstance(stats, Mapping) and as_text(Record(stats, Notes()).peek("systemId")) == SYSTEM_ID:
        return True
    if not (isinstance(system, Mapping) and record.has("type")):
        return False
    fields = Record(system, Notes())
    return fields.has("_dsid") or (fields.has("stamina") and fields.has("monster", "combat"))


def _actor(actor: Record, kind: str) -> Draft:
    system = actor.child("system")
    details = system.child(_DETAILS[kind])
    level = details.text("level") or ("" if kind == "object" else _class_level(actor))
    scope = scope_of(actor, level)
    found = read_items(actor, scope, kind == "npc", details.text("organization") == "minion")
    stats = [line for name, line in found.lines if name == "stats"]
    values = _terrain(system, stats) if kind == "object" else _creature(actor, details, scope, found, stats)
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
    fields = Fields(
        actor.position,
        _places(actor, details),
        name=texts.name_in(actor),
        family=own_flags(actor).text("family"),
        description=texts.as_prose([each for each in story if not each.is_secret]),
        level=level,
        **values,
        stats=[*stats, *_further_lines(system)],
        features=found.features,
        credit=_credit(system.child("source"), items.is_exported(actor)),
        notes="\n\n".join(filter(None, secrets)),
    )
    draft = heads.draft(fields, actor.notes)
    return ActorDraft(fields, draft.notes, qualifier=draft.qualifier, shared=tuple(found.shared))


def _places(actor: Record, details: Record) -> dict[str, Position]:
    """Where the actor has the fields that may be wrong."""
    system = actor.child("system")
    combat = system.child("combat")
    fields = {
        "name": (actor, "name"),
        "stamina": (system.child("stamina"), "max"),
        "speed": (system.child("movement"), "value"),
        "ev": (system if system.has("ev") else details, "ev"),
        "level": (details, "level"),
        "free_strike": (details, "freeStrike"),
        **{name: (combat, name) for name in ("size", "stability", "turns")},
    }
    return {name: (holder.peek(key) or holder).position for name, (holder, key) in fields.items()}


def _class_level(actor: Record) -> str:
    """A retainer has its level from its class, and Foundry's default is 1."""
    classes = (item for item in members(actor, "items") if item.text("type") == "class")
    return next((item.child("system").text("level") for item in classes), "") or "1"


def _creature(
    actor: Record, monster: Record, scope: Scope, found: Items, stats: list[Fields]
) -> dict[str, Any]:
    system = actor.child("system")
    combat, movement, scores = (system.child(name) for name in ("combat", "movement", "characteristics"))
    organization, role = monster.text("organization"), monster.text("role")
    # Foundry offers Leader and Solo as roles too, and some minions have Minion there.
    roles = heads.roles(
        monster, [organization, "" if organization and role in ORGANIZATIONS else role], stats
    )
    hover = ["hover"] * movement.flag("hover")
    lines = {name: re.sub(r"\\(\W)", r"\1", line.get("text", "")) for name, line in found.lines}
    keywords = [*items.keywords_in(monster), *lines.get("keywords", "").split(", ")]
    benefit = captain.read_benefit(actor, monster, scope)
    captain.drop_reminders(found.features, benefit)
    return {
        "kind": "creature",
        **roles,
        "keywords": list(dict.fromkeys(filter(None, keywords))),
        "languages": [
            capitalised(texts.plain(key_in_words(key)))
            for key in system.child("biography").words("languages")
        ],
        "ev": _ev(actor, monster),
        "size": lines.get("size") or _size(combat.child("size")),
        "speed": movement.text("value"),
        "movement": sorted({*map(texts.plain, movement.words("types")), *hover} - {"walk"}),
        "stamina": system.child("stamina").text("max"),
        "stability": combat.text("stability"),
        "free_strike": monster.text("freeStrike"),
        **{
            name: [*_modifiers(system.child("damage"), name), *filter(None, lines.get(name, "").split("; "))]
            for name in ("immunities", "weaknesses")
        },
        "with_captain": benefit if items.is_exported(actor) else benefit.removesuffix("."),
        "turns": _turns(actor, roles.get("organization") == "solo"),
        "characteristics": scores.fields(
            **{name: scores.parts(name).text("value") for name in CHARACTERISTICS}
        ),
    }


def _turns(actor: Record, is_solo: bool) -> str:
    """Only if they are not the usual. Foundry starts even a solo at 1, which its author may have left."""
    turns = actor.child("system").child("combat").text("turns")
    is_unset = turns == "0" or (turns == "1" and not items.is_exported(actor))
    return "" if is_unset or turns == str(SOLO_TURNS if is_solo else 1) else turns


def _ev(actor: Record, monster: Record) -> str:
    ev = actor.child("system").text("ev") or monster.text("ev")
    return "" if ev == "0" and "ev" in own_flags(actor).words("unstated") else ev


def _terrain(system: Record, stats: list[Fields]) -> dict[str, Any]:
    details, size = system.child("object"), system.child("combat").child("size")
    stamina = system.child("stamina").number("max")
    lines = {
        name.capitalize(): ", ".join(_modifiers(system.child("damage"), name))
        for name in ("immunities", "weaknesses")
    }
    lines |= {"Direction": size.text("direction"), "Typical space": size.text("typical")}
    stats += [system.fields(name=name, text=text) for name, text in lines.items() if text]
    return {
        "kind": "terrain",
        "category": key_in_words(details.text("category")),
        "role": heads.roles(details, [details.text("role")], stats).get("role"),
        "ev": system.text("ev"),
        "ev_per": details.text("area").removeprefix("per ") if system.text("ev") else "",
        "stamina": stamina or None,
        "stamina_per": "square" if stamina and details.flag("squareStamina") else "",
        "size": size.text("text") or _size(size),
    }


def _size(size: Record) -> str:
    squares = size.text("value").removesuffix(".0")
    return squares + (size.text("letter") or "M") if squares == "1" else squares


def _modifiers(damage: Record, name: str) -> Iterator[str]:
    for kind in keys_of(damage, name):
        if (amount := damage.child(name).number(kind)) > 0:
            yield f"{'damage' if kind == 'all' else kind} {'all' if amount >= WHOLE_IMMUNITY else amount}"


def _further_lines(system: Record) -> list[Fields]:
    """What a stat block has no field for, where it is not the usual."""
    save = system.child("combat").child("save")
    lines = {
        "Condition immunities": (", ".join(system.child("statuses").words("immunities")), ""),
        "Saves on": (save.text("threshold"), str(SAVE_FROM)),
        "Bonus to saves": (save.text("bonus"), "0"),
        "Disengage": (system.child("movement").text("disengage"), "1"),
    }
    return [
        system.fields(name=name, text=text)
        for name, (text, usual) in lines.items()
        if text not in ("", usual)
    ]


def _negotiation(negotiation: Record) -> str:
    """Every actor has its numbers, but they were set only if it has motivations or pitfalls."""
    lists = {name: negotiation.words(name) for name in ("motivations", "pitfalls")}
    parts = [f"{name} {negotiation.text(name)}" for name in ("interest", "patience", "impression")]
    parts += [f"{name}: {key_in_words(listed(keys)).lower()}" for name, keys in lists.items() if keys]
    return f"**Negotiation:** {'; '.join(parts)}." if any(lists.values()) else ""


def _credit(source: Record, is_exported: bool) -> str:
    book, page, licence = (texts.plain(source.text(name)) for name in ("book", "page", "license"))
    licence = "" if is_exported and licence == LICENCE else licence
    place = ", ".join(filter(None, [book, f"page {page}" if whole_number(page) else page]))
    return f"{place} ({licence})" if place and licence else place or licence


def _note_left_out(actor: Record, monster: Record) -> None:
    if (picture := actor.text("img")) and not picture.startswith(_STOCK_PICTURES):
        mend = "Save it beside the new entry, and name it under `image`."
        actor.notes.warn(actor.place("img"), "picture-left-out", "The picture is not imported.", mend)
    for effect in members(actor, "effects"):
        is_on = not (effect.flag("disabled") or captain.is_captains(effect, monster))
        if is_on and captain.changes_of(effect):
            cause = f"The active effect {quoted(effect.text('name'))} changes numbers, and is not applied."
            actor.notes.warn(effect.position, "left-out", cause, "If it is lasting, change the new entry.")

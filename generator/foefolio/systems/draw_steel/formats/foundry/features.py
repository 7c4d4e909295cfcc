"""Sorts an actor's items into its own features and its family's Malice features."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from foefolio.game.formats import Fields, Notes, Record
from foefolio.game.text import fold, quoted
from foefolio.systems.draw_steel.formats.foundry import items, texts
from foefolio.systems.draw_steel.formats.foundry.scope import Scope, in_order, is_exported, members, own_flags
from foefolio.systems.draw_steel.formats.foundry.vocabulary import MALICE_ICON

_BOOK_ORDER = ("main action", "maneuver", "move action", "free maneuver", "no action", "triggered action")
_BLOCK_FIELDS = ("name", "family", "level", "description", "credit")
_VILLAIN_ACTIONS = 3
_ONE_TARGET = ("One creature", "One creature or object")


@dataclass(frozen=True)
class Shared:
    """An actor's copy of one of its family's Malice features."""

    feature: Fields
    notes: Notes
    block: Fields
    """The other fields of its block, if the actor is an export of ours."""
    subject: str
    """Whose turn its trigger names, such as `goblin`."""


@dataclass
class Items:
    features: list[Fields] = field(default_factory=list)
    shared: list[Shared] = field(default_factory=list)
    lines: list[tuple[str, Fields]] = field(default_factory=list)
    """What an export kept as a trait because Foundry has no field for it, after that field's name."""
    secrets: list[str] = field(default_factory=list)


def read_items(actor: Record, scope: Scope, has_family: bool, is_minion: bool) -> Items:
    found = Items()
    listed = in_order(members(actor, "items"))
    is_any_marked = is_exported(actor) or any(map(_is_marked_as_malice, listed))
    for item in listed:
        items.note_other_type(item)
        found.secrets += filter(None, [items.secrets_in(item, scope)])
        is_malice = _is_marked_as_malice(item) if is_any_marked else _is_bought(item)
        if name := own_flags(item).text("field"):
            text = texts.prose(item.child("system").parts("description").text("value"), scope, item)
            found.lines.append((name, item.fields(name=texts.name_in(item), text=text)))
        elif is_malice and has_family:
            found.shared.append(_shared(Record(item.node), scope))
        else:
            found.features.append(items.read_item(item, scope))
    if not is_exported(actor):
        _settle_signature(found.features, actor.notes, is_minion)
        _number_villain_actions(found.features)
        found.features.sort(key=_place_in_book)
    return found


def _is_marked_as_malice(item: Record) -> bool:
    if is_exported(item):
        return own_flags(item).has("block")
    is_named_so = item.text("system.category").lower().startswith("malice")
    has_family_trigger = items.FAMILY_TRIGGER.fullmatch(item.text("system.trigger"))
    return bool(item.text("img") == MALICE_ICON or is_named_so or (has_family_trigger and _is_bought(item)))


def _is_bought(item: Record) -> bool:
    """Whether it costs Malice and takes no action."""
    return item.text("system.type") == "none" and item.number("system.resource") > 0


def _shared(item: Record, scope: Scope) -> Shared:
    feature = items.read_item(item, scope, is_malice=True)
    if "cost" in feature and not is_exported(item):
        feature.pop("signature", None)
    stated = own_flags(item).child("block")
    lines = [{key: line.text(key) for key in ("name", "text")} for line in stated.children("stats")]
    block = stated.fields(**{key: stated.text(key) for key in _BLOCK_FIELDS}, stats=lines)
    trigger = items.FAMILY_TRIGGER.fullmatch(item.text("system.trigger"))
    return Shared(feature, item.notes, block, trigger[1] if trigger else "")


def _settle_signature(features: list[Fields], notes: Notes, is_minion: bool) -> None:
    """Many actors mark every ability as their signature, and some mark none."""
    marked = [feature for feature in features if feature.pop("signature", False)]
    chosen = next(_could_be_signature(marked), None) or next(_could_be_signature(features), None)
    chosen = chosen or next((each for each in marked if each.get("action") != "villain action"), None)
    if chosen is None:
        return
    chosen["signature"] = True
    if is_minion and chosen.get("target") in _ONE_TARGET:
        chosen["target"] += " per minion"
    rivals = len(list(_could_be_signature(marked)))
    if rivals > 1 or not any(chosen is each for each in marked):
        how_many = f"{rivals} main actions are" if rivals else "No main action is"
        name = quoted(chosen.get("name", ""))
        cause = f"{how_many} marked as the signature ability, so it is taken to be {name}."
        notes.warn(chosen.position, "assumed", cause, "Check `signature` in the new entry.")


def _could_be_signature(features: list[Fields]) -> Iterator[Fields]:
    for feature in features:
        has_tiers = any("tiers" in effect for effect in feature.get("effects", ()))
        if feature.get("action") == "main action" and has_tiers and "cost" not in feature:
            yield feature


def _number_villain_actions(features: list[Fields]) -> None:
    """Foundry knows them only by their order."""
    villainous = [feature for feature in features if feature.get("action") == "villain action"]
    if len(villainous) <= _VILLAIN_ACTIONS and not any("villain_action" in each for each in villainous):
        for number, feature in enumerate(villainous, 1):
            feature["villain_action"] = number


def _place_in_book(feature: Fields) -> int:
    """Foundry's sheet groups items by their type, so their order across types means nothing."""
    if fold(feature.get("name", "")) == "solomonster":
        return -2
    if "signature" in feature:
        return -1
    action = feature.get("action", "").replace("free triggered", "triggered")
    return _BOOK_ORDER.index(action) if action in _BOOK_ORDER else len(_BOOK_ORDER) + bool(action)

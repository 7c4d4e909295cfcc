"""Reads the fields in game.yaml, and writes every short form out."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from foefolio.content.problems import either, quoted, suggest
from foefolio.content.schemas.shapes import fold
from foefolio.game_file.fields import AMOUNTS, TYPES, Field, Type, label_of
from foefolio.game_file.patterns import Pattern, PatternError, compile_pattern
from foefolio.game_file.places import Place

MAX_KEYS = 100

_NAME = re.compile(r"[^\W\d_]\w{0,59}")
_OTHER_WORDS: dict[str, Type] = {
    **dict.fromkeys(("int", "integer", "wholenumber"), "number"),
    **dict.fromkeys(("float", "decimal"), "fraction"),
    **dict.fromkeys(("bool", "boolean", "yes/no", "yes", "no", "true", "false"), "yes-no"),
    **dict.fromkeys(("list", "array", "tags"), "words"),
    "string": "text",
    "markdown": "prose",
    "die": "dice",
}
_ONLY_FOR: dict[str, tuple[Type, ...]] = {
    **dict.fromkeys(("min", "signed"), ("number", "fraction")),
    "max": ("number", "fraction", "parts"),
    "difference": ("number",),
    **dict.fromkeys(("switched_by", "numbered"), ("parts",)),
    **dict.fromkeys(("note", "roll", "or"), AMOUNTS),
    "choices": ("word", "words"),
    "of": ("entry",),
    **dict.fromkeys(("filter", "column"), (*(each for each in TYPES if each != "prose"), "parts")),
    "read": ("parts",),
    "formula": (*AMOUNTS, "text", "word", "words", "yes-no"),
}
_NEEDS = dict.fromkeys(("accept", "if_different", "for_each", "working", "difference", "written"), "formula")
_NEEDS |= dict.fromkeys(("switched_by", "numbered"), "each")
_OF_DAMAGE: dict[str, Type] = {"damage": "dice", "damage-types": "words"}
_EXCLUSIVE = [
    ("each", "parts"),
    ("each", "keys"),
    ("each", "type"),
    ("each", "formula"),
    ("parts", "type"),
    ("keys", "formula"),
]
_NOT_KEPT = ("optional", "each", "parts", "keys", "as", "read", "accept", "working", "or")
"""The keys that a `Field` does not hold as they are written."""
_SLOT_TYPES = {"number": "number", "fraction": "fraction", "dice": "amount"}


def read_fields(declared: Place) -> dict[str, Field]:
    """Reports what the schema could not. A faulty field is kept, so that it is known."""
    for path in declared.source.positions:
        if path and path[:-1] == declared.path and str(path[-1]) not in declared:
            declared[path[-1]].error(f"{quoted(path[-1])} has no type.", f"Add {either(TYPES)}.")
    fields: dict[str, Field] = {}
    for at in declared:
        _check_name(at, fields)
        about = {"type": at.value} if isinstance(at.value, str) else at.value
        fields[at.name] = _read_field(_with_model(at.holding(about), fields), fields)
    return fields


def read_pattern(at: Place, names: Collection[str], types: Mapping[str, str] | None = None) -> Pattern | None:
    """The pattern at a place, which may use `names`, or None once its faults are reported."""
    try:
        pattern = compile_pattern(at.value, types)
    except PatternError as error:
        at.error(error.cause, error.mend, "bad-pattern", error.position)
        return None
    unknown = [slot for slot in pattern.slots if slot.name not in names]
    for slot in unknown:
        mend = suggest(slot.name, names, f"Use {either(list(names)[:20])}.")
        cause = f"The pattern uses {quoted(slot.name)}, which is not known here."
        at.error(cause, mend, "unknown-name", slot.position)
    return None if unknown else pattern


def typed_for(field: Field, pattern: Pattern) -> Pattern:
    """The pattern, with each slot taking what that part of the field holds."""
    return replace(pattern, types={name: _slot_type(part) for name, part in field.parts.items()})


def name_for(words: str) -> str:
    """`hit_points`, from `Hit Points`."""
    return re.sub(r"[\W_]+", "_", words.lower()).strip("_")


def _with_model(at: Place, earlier: Mapping[str, Field]) -> Place:
    """Its own keys, over those of the field that it is the same as."""
    own = {key: value for key, value in at.value.items() if key != "same_as"}
    if "same_as" not in at or not _is_above(at["same_as"], earlier):
        return at.holding(own)
    model = earlier[at.get("same_as")].at
    taken = {k: v for k, v in model.value.items() if k not in (*own, "label", "also", "help", "example")}
    # A fault in what it takes is then found at the same place as the model's, and is listed once.
    size = len(at.path)
    for path, position in list(at.source.positions.items()):
        if len(path) > size and path[size] in taken and path[:size] == model.path:
            at.source.positions[(*at.path, *path[size:])] = position
    return at.holding(taken | own)


def _check_name(at: Place, earlier: Mapping[str, Field]) -> None:
    name = at.name
    taken = {fold(other): other for other in earlier}
    taken |= {fold(name): other for other, each in earlier.items() for name in each.further_names}
    if not _NAME.fullmatch(name) or name != name.lower():
        better = name_for(name) if _NAME.fullmatch(name_for(name)) else "hit_points"
        cause = f"A field's name has only small letters, digits and `_`, which {quoted(name)} does not."
        at.key.error(cause, f"Call it `{better}`, and give it a `label`.")
    elif fold(name) in taken:
        at.key.error(f"An entry could not tell `{name}` from `{taken[fold(name)]}`.", "Rename one of them.")


def _read_field(at: Place, earlier: Mapping[str, Field]) -> Field:
    own = {key: value for key, value in at.value.items() if key not in _NOT_KEPT}
    own.setdefault("label", label_of(at.name))
    own["instead"] = [word for word in at.get("or", ()) if word != "dice"]
    own["may_be_dice"] = "dice" in at.get("or", ())
    each, optional = at.get("each"), at.get("optional")
    typed = at["each" if each else "type"]
    if isinstance(each, Mapping) or at.get("parts"):
        own |= {"type": "parts", "parts": read_fields(at["parts" if at.get("parts") else "each"])}
    elif typed.value in _OF_DAMAGE:
        own |= {"type": _OF_DAMAGE[typed.value], "is_damage": True}
    else:
        own["type"] = _type(typed, own)
    if at.get("keys"):
        own |= {"is_map": True, "keys": _keys(at["keys"])}
    elif "for_each" in at:
        own |= {"is_map": True, "keys": _keys_of(at["for_each"], earlier)}
    field = Field(name=at.name, at=at, is_list=each is not None and "is_map" not in own, **own)
    _check_keys(at, field)
    patterns = [
        pattern for line in at["read"] if field.parts and (pattern := read_pattern(line, field.parts))
    ]
    names = [*field.parts] or ["value", at.name, *(["note"] if field.note else [])]
    types = dict.fromkeys(("value", at.name), _SLOT_TYPES.get(field.type, "text"))
    return replace(
        field,
        is_required=_is_needed(field) if optional is None else not optional and field.default is None,
        patterns=patterns,
        shown_as=read_pattern(at["as"], names, types) if "as" in at else None,
    )


def _type(at: Place, own: Mapping[str, Any]) -> Type:
    if at.value is None:
        is_number = {"formula", "min", "max", "signed", "roll", "note"} & own.keys()
        is_number_or = own["instead"] or own["may_be_dice"]
        if "choices" in own or "of" in own:
            return "word" if "choices" in own else "entry"
        return "number" if is_number or is_number_or or type(own.get("default")) is int else "text"
    for known in TYPES:
        if fold(known) == fold(at.value):
            return "word" if known == "text" and "choices" in own else known
    mend = suggest(_OTHER_WORDS.get(fold(at.value), at.value), TYPES, f"Write {either(TYPES)}.")
    at.error(f"There is no type {quoted(at.value)}.", mend)
    return "parts"


def _keys(at: Place) -> dict[str, str]:
    keys = at.value
    if len(keys) > MAX_KEYS or len(set(map(name_for, keys)) - {""}) < len(keys):
        at.error(f"A map takes up to {MAX_KEYS} keys, all different words.", "Remove some.")
    return {} if keys == ["any"] else {name_for(key): label_of(key) for key in keys[:MAX_KEYS]}


def _keys_of(at: Place, earlier: Mapping[str, Field]) -> Mapping[str, str]:
    if not _is_above(at, earlier):
        return {}
    if not earlier[at.value].is_map:
        mend = "Name a field that has `keys`. For a list, put the formula among the fields of `each`."
        at.error(f"`{at.value}` is not a map.", mend)
    return earlier[at.value].keys


def _is_above(at: Place, earlier: Collection[str]) -> bool:
    if at.value not in earlier:
        mend = suggest(at.value, earlier, "Name a field that is declared above this one.")
        at.error(f"There is no field {quoted(at.value)} before it.", mend)
    return at.value in earlier


def _check_keys(at: Place, field: Field) -> None:
    """Whether its keys go together."""
    if clash := next(((a, b) for a, b in _EXCLUSIVE if a in at and b in at), None):
        at[clash[1]].error(f"A field cannot have both {either(clash, 'and')}.", "Remove one.")
        return
    if field.type == "parts" and not field.parts:
        if not isinstance(at.get("each", at.get("type")), str):
            at["each"].error("Its items have no fields.", "Write some, like `{name: text}`.")
        return
    for key in at.names:
        picks_an_item = key == "roll" and field.is_list and field.parts
        if field.type not in _ONLY_FOR.get(key, (field.type,)) and not picks_an_item:
            types = [each for each in _ONLY_FOR[key] if each in TYPES]
            wanted = "`each` or `parts`" if key == "read" else f"the type {either(types)}"
            at.refuse(key, f"for a field of type `{field.type}`", f"Remove it, or give the field {wanted}.")
        elif key in _NEEDS:
            at.needs(key, _NEEDS[key] in at, f"`{_NEEDS[key]}`")
    idle = {
        "optional": (at.get("optional") is False and "default" in at, "for a field with a `default`"),
        "accept": (field.if_different == "allow", "where `if_different` allows any value"),
        "filter": (field.column and not field.filter, "for a column, which is always a filter"),
        "note": (field.is_damage, "for damage, which has its type there"),
        "or": (field.may_be_dice and field.type == "dice", "with `dice` for a field that is dice"),
        "max": (bool(field.parts) and not field.is_list, "for parts that are not a list"),
        "example": (not field.written, "for a field that is not written"),
        "as": (at.path[-2] != "fields" and field.name == "name", "for an item's name"),
    }
    for key, (is_idle, why) in idle.items():
        if is_idle:
            at.refuse(key, why)
    texts = [name for name, part in field.parts.items() if part.is_required and part.type == "text"]
    if field.switched_by and field.parts and field.switched_by not in texts:
        cause = f"{quoted(field.switched_by)} is no text that every item has."
        at["switched_by"].error(cause, "Name a part of type `text` that has `optional: no`.")
    if field.type == "entry" and not field.of:
        at["type"].error("An entry field needs `of`.", "Add the kinds that it may name, like `of: spell`.")
    if field.min is not None and field.max is not None and field.min > field.max:
        at["min"].error(f"`min` is {field.min}, which is above `max`.", "Swap them.")


def _slot_type(field: Field) -> str:
    if "or" in field.at or field.note or field.is_damage or not field.is_single:
        return "text"
    if field.type == "yes-no":
        return "|".join(field.truths)
    if field.type == "word" and len(field.choices) > 1:
        return "|".join(field.choices)
    return _SLOT_TYPES.get(field.type, "text")


def _is_needed(field: Field) -> bool:
    """A number or dice must be written, unless the game can supply it. So must an item's name."""
    is_open = field.is_list or (field.is_map and not field.keys)
    is_supplied = field.default is not None or bool(field.formula)
    is_amount = field.type in AMOUNTS or (
        bool(field.parts) and all(p.is_required for p in field.parts.values())
    )
    return (is_amount or field.name == "name") and not (is_open or is_supplied)

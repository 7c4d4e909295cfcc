"""Reads the fields in game.yaml, and writes every short form out."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from foefolio.content.problems import FieldPath, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.schemas.shapes import fold
from foefolio.game_file.fields import AMOUNTS, TYPES, Field, Type, label_of
from foefolio.game_file.formulas import key_position, position_in
from foefolio.game_file.patterns import Pattern, PatternError, compile_pattern

MAX_FIELDS = 100
"""For a kind, and for the parts or the keys of one field."""

_NAME = re.compile(r"[^\W\d_]\w{0,59}")
_OTHER_WORDS: dict[str, Type] = {
    **dict.fromkeys(("int", "integer", "wholenumber"), "number"),
    **dict.fromkeys(("float", "decimal"), "fraction"),
    **dict.fromkeys(("bool", "boolean", "yes/no"), "yes-no"),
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
    **dict.fromkeys(("note", "roll"), AMOUNTS),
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
_SLOT_TYPES = {"number": "number", "fraction": "fraction", "dice": "amount"}


def read_fields(declared: Mapping[str, Any], place: FieldPath, source: Source) -> dict[str, Field]:
    """Reports to `source` what its schema could not. A faulty field is kept, so that it is known."""
    if len(declared) > MAX_FIELDS:
        cause = f"There are {len(declared):,} fields here, and the limit is {MAX_FIELDS}."
        source.error(place, "bad-game", cause, "Gather some into a map, with `keys`.")
    for path in source.positions:
        if path[:-1] == place and path[-1] not in declared:
            source.error(path, "bad-game", f"{quoted(path[-1])} has no type.", f"Add {either(TYPES)}.")
    fields: dict[str, Field] = {}
    written: dict[str, dict[str, Any]] = {}
    for name, about in list(declared.items())[:MAX_FIELDS]:
        reader = _FieldReader(name, (*place, name), source)
        written[name] = reader.with_model({"type": about} if isinstance(about, str) else about, written)
        reader.check_name(fields)
        fields[name] = reader.read(written[name], fields)
    return fields


def read_pattern(
    text: str,
    place: FieldPath,
    source: Source,
    names: Collection[str],
    types: Mapping[str, str] | None = None,
) -> Pattern | None:
    """The pattern written at `place`, which may use `names`, or None once its faults are reported."""
    try:
        pattern = compile_pattern(text, types)
    except PatternError as error:
        source.error(position_in(text, error.position, place, source), "bad-pattern", error.cause, error.mend)
        return None
    unknown = [slot for slot in pattern.slots if slot.name not in names]
    for slot in unknown:
        mend = suggest(slot.name, names, f"Use {either(list(names)[:20])}.")
        cause = f"The pattern uses {quoted(slot.name)}, which is not known here."
        source.error(position_in(text, slot.position, place, source), "unknown-name", cause, mend)
    return None if unknown else pattern


def typed_for(field: Field, pattern: Pattern) -> Pattern:
    """The pattern, with each slot taking what that part of the field holds."""
    return replace(pattern, types={name: _slot_type(part) for name, part in field.parts.items()})


def name_for(words: str) -> str:
    """`hit_points`, from `Hit Points`."""
    return re.sub(r"[\W_]+", "_", words.lower()).strip("_")


@dataclass(frozen=True)
class _FieldReader:
    name: str
    place: FieldPath
    source: Source

    def with_model(self, about: Mapping[str, Any], earlier: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
        """Its own keys, over those of the field that it is the same as."""
        own = dict(about)
        if (model := own.pop("same_as", None)) is None or not self._is_above(model, "same_as", earlier):
            return own
        taken = {
            k: v for k, v in earlier[model].items() if k not in (*own, "label", "also", "help", "example")
        }
        # A fault in what it takes is then found at the same place as the model's, and is listed once.
        start, size = (*self.place[:-1], model), len(self.place)
        for path, position in list(self.source.positions.items()):
            if len(path) > size and path[size] in taken and path[:size] == start:
                self.source.positions[(*self.place, *path[size:])] = position
        return taken | own

    def check_name(self, earlier: Mapping[str, Field]) -> None:
        name, where = self.name, key_position(self.place, self.source)
        taken = {fold(other): other for other in earlier}
        taken |= {fold(name): other for other, each in earlier.items() for name in each.further_names}
        if not _NAME.fullmatch(name) or name != name.lower():
            better = name_for(name) if _NAME.fullmatch(name_for(name)) else "hit_points"
            cause = f"A field's name has only small letters, digits and `_`, which {quoted(name)} does not."
            self.source.error(where, "bad-game", cause, f"Call it `{better}`, and give it a `label`.")
        elif fold(name) in taken:
            cause = f"An entry could not tell `{name}` from `{taken[fold(name)]}`."
            self.source.error(where, "bad-game", cause, "Rename one of them.")

    def read(self, about: Mapping[str, Any], earlier: Mapping[str, Field]) -> Field:
        own: dict[str, Any] = {"label": label_of(self.name)} | dict(about)
        optional, each, parts, keys = (own.pop(key, None) for key in ("optional", "each", "parts", "keys"))
        shown_as, lines = own.pop("as", ""), own.pop("read", ())
        if isinstance(each, Mapping) or parts:
            inner = read_fields(parts or each, (*self.place, "parts" if parts else "each"), self.source)
            own |= {"type": "parts", "parts": inner}
        elif (each or own.get("type")) in _OF_DAMAGE:
            own |= {"type": _OF_DAMAGE[each or own["type"]], "is_damage": True}
        else:
            own["type"] = self._type(each or own.get("type"), "each" if each else "type", own)
        if keys:
            own |= {"is_map": True, "keys": self._keys(keys)}
        elif "for_each" in own:
            own |= {"is_map": True, "keys": self._keys_of(own["for_each"], earlier)}
        found = Field(
            name=self.name, place=self.place, is_list=each is not None and "is_map" not in own, **own
        )
        self._check_keys(about, found)
        places = {(*self.place, "read", at): text for at, text in enumerate(lines) if found.parts}
        patterns = [
            p for at, text in places.items() if (p := read_pattern(text, at, self.source, found.parts))
        ]
        return replace(
            found,
            is_required=_is_needed(found) if optional is None else not optional and found.default is None,
            read=[pattern.text for pattern in patterns],
            patterns=patterns,
            shown_as=self._shown_as(shown_as, found) if shown_as else None,
        )

    def _type(self, written: str | None, key: str, own: Mapping[str, Any]) -> Type:
        if written is None:
            is_number = {"formula", "min", "max", "signed", "roll", "note"} & own.keys()
            if "choices" in own or "of" in own:
                return "word" if "choices" in own else "entry"
            return "number" if is_number or type(own.get("default")) is int else "text"
        for known in TYPES:
            if fold(known) == fold(written):
                return "word" if known == "text" and "choices" in own else known
        mend = suggest(_OTHER_WORDS.get(fold(written), written), TYPES, f"Write {either(TYPES)}.")
        self._error(key, f"There is no type {quoted(written)}.", mend)
        return "parts"

    def _keys(self, keys: list[str]) -> dict[str, str]:
        if len(keys) > MAX_FIELDS or len(set(map(name_for, keys)) - {""}) < len(keys):
            self._error("keys", f"A map takes up to {MAX_FIELDS} keys, all different words.", "Remove some.")
        return {} if keys == ["any"] else {name_for(key): label_of(key) for key in keys[:MAX_FIELDS]}

    def _keys_of(self, name: str, earlier: Mapping[str, Field]) -> Mapping[str, str]:
        if not self._is_above(name, "for_each", earlier):
            return {}
        if not earlier[name].is_map:
            mend = "Name a field that has `keys`. For a list, put the formula among the fields of `each`."
            self._error("for_each", f"`{name}` is not a map.", mend)
        return earlier[name].keys

    def _check_keys(self, about: Mapping[str, Any], field: Field) -> None:
        """Whether its keys go together."""
        if clash := next(((a, b) for a, b in _EXCLUSIVE if a in about and b in about), None):
            return self._error(clash[1], f"A field cannot have both {either(clash, 'and')}.", "Remove one.")
        if field.type == "parts" and not field.parts:
            if not {"each", "type"} & {key for key, value in about.items() if isinstance(value, str)}:
                self._error("each", "Its items have no fields.", "Write some, like `{name: text}`.")
            return None
        for key in about:
            picks_an_item = key == "roll" and field.is_list and field.parts
            if field.type not in _ONLY_FOR.get(key, (field.type,)) and not picks_an_item:
                cause = f"`{key}` does nothing for a field of type `{field.type}`."
                types = [each for each in _ONLY_FOR[key] if each in TYPES]
                wanted = "`each` or `parts`" if key == "read" else f"the type {either(types)}"
                self._error(key, cause, f"Remove it, or give the field {wanted}.")
            elif key in _NEEDS and _NEEDS[key] not in about:
                self._error(
                    key, f"`{key}` does nothing without `{_NEEDS[key]}`.", "Add that, or remove this."
                )
        for key, (applies, why) in _idle_keys(about, field).items():
            if key in about and applies:
                self._error(key, f"`{key}` does nothing {why}.", "Remove it.")
        if field.switched_by and field.parts:
            names = [name for name, part in field.parts.items() if part.is_required and part.type == "text"]
            if field.switched_by not in names:
                cause = f"{quoted(field.switched_by)} is no text that every item has."
                self._error("switched_by", cause, "Name a part of type `text` that has `optional: no`.")
        if field.type == "entry" and not field.of:
            self._error(
                "type", "An entry field needs `of`.", "Add the kinds that it may name, like `of: spell`."
            )
        if field.min is not None and field.max is not None and field.min > field.max:
            self._error("min", f"`min` is {field.min}, which is above `max`.", "Swap them.")
        return None

    def _shown_as(self, text: str, field: Field) -> Pattern | None:
        names = [*field.parts] or ["value", self.name, *(["note"] if field.note else [])]
        types = dict.fromkeys(("value", self.name), _SLOT_TYPES.get(field.type, "text"))
        return read_pattern(text, (*self.place, "as"), self.source, names, types)

    def _is_above(self, name: str, key: str, earlier: Collection[str]) -> bool:
        if name not in earlier:
            mend = suggest(name, earlier, "Name a field that is declared above this one.")
            self._error(key, f"There is no field {quoted(name)} before it.", mend)
        return name in earlier

    def _error(self, key: str, cause: str, mend: str) -> None:
        self.source.error((*self.place, key), "bad-game", cause, mend)


def _idle_keys(about: Mapping[str, Any], field: Field) -> dict[str, tuple[bool, str]]:
    """For each key that another can make idle, whether that is so, and why."""
    is_part = field.place[-2] != "fields"
    return {
        "optional": (about.get("optional") is False and "default" in about, "for a field with a `default`"),
        "accept": (field.if_different == "allow", "where `if_different` allows any value"),
        "filter": (field.column and not field.filter, "for a column, which is always a filter"),
        "note": (field.is_damage, "for damage, which has its type there"),
        "max": (bool(field.parts) and not field.is_list, "for parts that are not a list"),
        "example": (not field.written, "for a field that is not written"),
        "as": (is_part and field.name == "name", "for an item's name"),
    }


def _slot_type(field: Field) -> str:
    if field.note or field.is_damage or not field.is_single:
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

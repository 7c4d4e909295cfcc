"""Finds a declared field by any of its names, and compiles the patterns that name fields."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from foefolio.content.schemas.shapes import fold
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.pattern_matching import NOTED, OR_BLANK, TEXT_OR_NOTHING
from foefolio.game_file.patterns import Pattern, compile_pattern

SHARED = {
    "name": Field(name="name", is_required=True),
    "description": Field(name="description", type="prose"),
    "family": Field(name="family"),
    "notes": Field(name="notes", type="prose"),
    "credit": Field(name="credit", type="prose"),
}
"""What an import may fill in any kind."""

Target = tuple[Field, str]
"""A field, and one of its keys or parts. That is empty for the whole of it."""


def names_of(field: Field) -> list[str]:
    return list(dict.fromkeys(filter(None, (field.name, field.label, *field.also))))


def inner(target: Target) -> Field:
    """The field whose type a target has."""
    field, key = target
    return field.parts[key] if key and not field.is_map else field


def is_single(target: Target) -> bool:
    field, key = target
    return not (inner(target).is_list or (field.is_map and not key) or inner(target).parts)


@dataclass(frozen=True, eq=False)
class Names:
    """The fields of a kind, or the parts of an item."""

    fields: Mapping[str, Field]
    labels: tuple[tuple[str, Field], ...] = ()
    """Further words that label them in text."""
    words: tuple[tuple[str, Field], ...] = ()
    """Words that belong in one field, in whichever list they stand."""

    def find(self, name: str) -> Target | None:
        head, _, key = name.partition(".")
        if key and (field := self.fields.get(head)) and field.is_map and not field.keys:
            return field, key
        return self._folded.get(fold(name))

    def pattern(self, text: str) -> Pattern:
        """Each slot takes what its field holds. Raises `PatternError`."""
        targets = {slot.name: self.find(slot.name) for slot in compile_pattern(text).slots}
        return compile_pattern(text, {name: _type(target) for name, target in targets.items() if target})

    @cached_property
    def spellings(self) -> dict[str, Target]:
        return dict(reversed(list(self._spellings())))

    @cached_property
    def _folded(self) -> dict[str, Target]:
        return {fold(name): target for name, target in reversed(list(self._spellings()))}

    def _spellings(self) -> Iterator[tuple[str, Target]]:
        yield from ((name, (field, "")) for name, field in self.fields.items())
        for field in self.fields.values():
            yield from ((name, (field, "")) for name in names_of(field))
        yield from ((name, (field, "")) for name, field in self.labels)
        for field in self.fields.values():
            for key in field.keys if field.is_map else () if field.is_list else field.parts:
                yield f"{field.name}.{key}", (field, key)
                # A stat block lists the keys that it must have as if each were a field.
                if field.is_map and field.is_required:
                    yield from ((name, (field, key)) for name in (key, field.key_label(key)))


def _type(target: Target) -> str:
    field = inner(target)
    if not is_single(target) or field.type == "words":
        return TEXT_OR_NOTHING
    if field.type == "yes-no":
        return "|".join(field.truths)
    if field.type not in AMOUNTS:
        return "|".join((*field.choices, "")) if field.choices else "text"
    type = NOTED if field.further_names else "amount" if field.type == "dice" else field.type
    return type if field.is_required else type + OR_BLANK


def map_key(own: Field, written: str) -> str | None:
    """The key that some words stand for, as `Strength` does for `str`."""
    if not own.keys:
        return " ".join(written.replace("_", " ").lower().split()) or None
    folded = fold(written)
    whole = [key for key in own.keys if folded in (fold(key), fold(own.key_label(key)))]
    short = [key for key in own.keys if len(key) > 2 and folded.startswith(fold(key)) and written.isalpha()]
    return next(iter(whole or short), None)

"""The model of a declared kind's entry."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from foefolio.content.problems import FieldPath
from foefolio.engine.formulas import Value
from foefolio.engine.formulas.values import dice_from
from foefolio.engine.frozen import frozen
from foefolio.game_file.fields import AMOUNTS, DICE, NOTE, TYPE, Field, names_in
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.rows import Said, said
from foefolio.game_file.values import amount_and_note, fraction, is_dice, word_in


@frozen
class Working:
    """How a value is derived."""

    label: str
    result: str
    sum: str
    uses: frozenset[str]


@frozen(eq=False)
class Record(Mapping[str, Any]):
    """As a mapping it is the compiled entry: plain data, with every number as a number."""

    declared: DeclaredKind
    written: Mapping[str, Any]
    """The author's values with defaults and derived ones, each spelt as an entry would spell it."""
    workings: Mapping[FieldPath, Working]
    authored: Mapping[str, Any]
    """The author's values alone."""

    def said(self, key: str) -> list[Said]:
        """What the rows under one of its kind's keys say of it."""
        if key not in self._said:
            self._said[key] = list(said(self.declared.rows.get(key, ()), self.scope, self.authored))
        return self._said[key]

    @cached_property
    def _said(self) -> dict[str, list[Said]]:
        return {}

    @cached_property
    def scope(self) -> dict[str, Value]:
        """Every field as a formula sees it."""
        return scope_of(self.declared.fields, self.written)

    @cached_property
    def _compiled(self) -> dict[str, Any]:
        compiled = _converted(self.declared.fields, self.written, _plain)
        return _Brief(self.declared.fields, compiled) if self.declared.is_brief else compiled

    def __getstate__(self) -> dict[str, object]:
        """A copy for another process leaves out what refers to the game's fields."""
        return {name: value for name, value in vars(self).items() if name != "_compiled"}

    def __contains__(self, name: object) -> bool:
        return name in self._compiled

    def __getitem__(self, name: str) -> Any:
        return self._compiled[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._compiled)

    def __len__(self) -> int:
        return len(self._compiled)


class _Brief(dict[str, Any]):
    """Values without those that are empty. A template that asks for such a one still finds it empty."""

    def __init__(self, fields: Mapping[str, Field], values: Mapping[str, Any]) -> None:
        super().__init__((name, v) for name, v in values.items() if v is not False and v not in ([], ""))
        self._fields = fields
        for name in (name for name in self if name in fields and fields[name].parts):
            self[name] = fields[name].over(self[name], partial(_Brief, fields[name].parts))

    def __missing__(self, name: str) -> object:
        if name not in self._fields and name in names_in(self._fields):
            return ""
        field = self._fields[name]
        return (
            () if field.is_list or field.type == "words" else "" if field.type in ("text", "prose") else None
        )


def scope_of(fields: Mapping[str, Field], written: Mapping[str, Any]) -> dict[str, Value]:
    absent = {name: None for each in fields.values() for name in (each.name, *each.further_names)}
    flags = {name: False for name, each in fields.items() if each.type == "yes-no" and each.is_single}
    own = {name: written[name] for name in fields if name in written}
    return absent | flags | _converted(fields, own, exact)


def exact(field: Field, written: Any) -> Any:
    """One value as a formula sees it: a number or dice, without its note."""
    if field.type not in AMOUNTS or type(written) is int:
        return written
    if word_in(field, written):
        return None
    amount = amount_and_note(field, written)[0]
    if is_dice(field, amount):
        return dice_from(field.notation(amount))
    value = fraction(amount) or Fraction()
    return int(value) if value.denominator == 1 else value


def _converted(
    fields: Mapping[str, Field], written: Mapping[str, Any], convert: Callable[[Field, Any], object]
) -> dict[str, Any]:
    result = dict(written)
    for name, each in fields.items():
        if name not in written:
            result |= {name: []} if each.is_list or (each.type == "words" and each.is_single) else {}
        elif each.parts:
            result[name] = each.over(written[name], partial(_converted, each.parts, convert=convert))
        elif each.type in AMOUNTS:
            result[name] = each.over(written[name], partial(convert, each))
            if each.has_note and any(_note(each, value) for _, value in each.each(written[name])):
                result[name + NOTE] = each.over(written[name], partial(_note, each))
            if each.is_damage:
                result[name + DICE] = result[name]
                result[name + TYPE] = each.over(written[name], partial(_after_amount, each))
                result[name] = written[name] if convert is _plain else result[name]
    return result


def _plain(field: Field, written: object) -> object:
    if is_dice(field, written) or word_in(field, written):
        return amount_and_note(field, written)[0]
    return value if isinstance(value := exact(field, written), int) else float(value)


def _note(field: Field, written: object) -> str:
    return word_in(field, written) or _after_amount(field, written)


def _after_amount(field: Field, written: object) -> str:
    return amount_and_note(field, written)[1].strip()

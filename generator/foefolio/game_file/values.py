"""Reads one value of a declared field, as people type it."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

from foefolio.content.problems import quoted
from foefolio.content.schemas.shapes import fold
from foefolio.content.schemas.written import RANGE, dice_between, split_words, whole_number
from foefolio.content.system import FormError
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas.values import dice_from, folded
from foefolio.engine.formulas.values import written as spelled
from foefolio.engine.text import MINUS
from foefolio.game_file import damage
from foefolio.game_file.fields import Field

_WHOLE = r"[-+−–]? ?(?:[0-9]{1,3},[0-9]{3}(?![0-9])|[0-9]{1,12})"
_PART = r"[0-9]{1,6} ?[/⁄] ?[0-9]{1,6}|[¼-¾⅐-⅞]|[0-9]{0,6}\.[0-9]{1,6}|0,[0-9]{3}|[0-9]{1,6},[0-9]{1,2}"
_MIXED = re.compile(r"([0-9]{1,6})(?: ?([¼-¾⅐-⅞])| ([0-9]{1,2}[/⁄][0-9]{1,2}))")
_LEADING = {
    "number": re.compile(rf"{_WHOLE}(?![0-9]|[.,/][0-9]|[dD][0-9])"),
    "fraction": re.compile(rf"(?:{_MIXED.pattern}|[-+]?(?:{_PART})|{_WHOLE})(?![0-9]|[.,][0-9]|[dD][0-9])"),
}
_WANTED = {"number": "a whole number", "fraction": "a number or a fraction", "dice": "dice"}
_EXAMPLES = {"number": "3", "fraction": "1/2", "dice": "2d6+1"}
_DICE = re.compile(r"[-+−–]? ?[0-9]*[dD][0-9]")
_MOST_WORDS_OF_DICE = 12
_SHARED_ENDING = re.compile(r"\band(?: \S+){3}")


def word_in(field: Field, written: object) -> str:
    """The word of its `or` that stands in place of an amount, if one does."""
    for word in field.instead:
        if folded(word) == folded(str(written)):
            return word
    return ""


def is_dice(field: Field, written: object) -> bool:
    is_allowed = field.type == "dice" or (field.may_be_dice and bool(_DICE.match(str(written))))
    return is_allowed and not word_in(field, written)


def amount_and_note(field: Field, written: object) -> tuple[str, str]:
    """`6` and ` [13]`, from `6 [13]`. Raises `FormError` if it is not of the field's type."""
    if type(written) is int and field.type != "dice" and not (field.instead or field.is_damage):
        return str(written), ""
    text = " ".join(str(written).split())
    if word := word_in(field, text):
        return word, ""
    if field.is_damage:
        dice, damage_type = damage.split_damage(text)
        return dice, f" {damage_type}".rstrip()
    if is_dice(field, text):
        return _dice_and_note(field, text)
    match = _LEADING[field.type].match(text)
    if match and fraction(match[0]) is not None and (field.note or match.end() == len(text)):
        return match[0], text[match.end() :]
    no_dice(field, text)
    verb = "start with" if field.note else "be"
    cause = f"`{field.name}` must {verb} {_wanted(field)}, but it is {quoted(text)}."
    has_more = match and match.end() < len(text)
    mend = f"Write only `{match[0]}`." if match and has_more else f"Write it like `{_EXAMPLES[field.type]}`."
    raise FormError("wrong-type", cause, mend)


def _wanted(field: Field) -> str:
    return " or ".join([_WANTED[field.type], *["dice"] * field.may_be_dice, *map(quoted, field.instead)])


def no_dice(field: Field, text: str) -> str:
    if _DICE.match(text):
        cause = f"`{field.name}` must be {_WANTED[field.type]}, but {quoted(text)} is dice."
        span = "in their place" if None in (field.min, field.max) else f"from {field.min} to {field.max}"
        allow = "For dice, give the field `type: dice` or `or: dice` in game.yaml."
        raise FormError("wrong-type", cause, f"Write {_WANTED[field.type]} {span}. {allow}")
    return text


def fraction(text: str) -> Fraction | None:
    if (whole := whole_number(text)) is not None:
        return Fraction(whole)
    if mixed := _MIXED.fullmatch(text):
        part = fraction(mixed[2] or mixed[3])
        return None if part is None else int(mixed[1]) + part
    try:
        return Fraction(
            unicodedata.normalize("NFKC", text).replace(",", ".").replace("⁄", "/").replace(" ", "")
        )
    except (ValueError, ZeroDivisionError):
        return None


def canonical(field: Field, text: str) -> int | str:
    """A number, a fraction or dice as an entry's data holds it, with any note."""
    if word := word_in(field, text):
        return word
    if field.is_damage:
        return damage.canonical_damage(text)
    amount, note = amount_and_note(field, _without_unit(field, text))
    if is_dice(field, amount):
        return amount + note
    value = fraction(amount) or Fraction()
    is_low = field.min is not None and value < field.min
    if is_low or (field.max is not None and value > field.max):
        bound = f"at least {field.min}" if is_low else f"at most {field.max}"
        raise FormError("out-of-range", f"`{field.name}` is {value}, but must be {bound}.", "Correct it.")
    return spelled(value).replace(MINUS, "-") + note if note or value.denominator > 1 else int(value)


def words(field: Field, items: list[str]) -> list[str]:
    """`cold, fire` is two. `bites and claws from small beasts` is one, since its end is about both."""
    items = [item.replace(f" {field.word('and')} ", " and ") for item in items]
    if field.is_damage:
        return damage.canonical_types(items)
    found = [
        word
        for item in items
        for word in ([item] if _SHARED_ENDING.search(item) and not field.choices else split_words([item]))
    ]
    choices = {fold(choice): choice for choice in field.choices}
    return [choices.get(fold(word), word.replace(" and ", f" {field.word('and')} ")) for word in found]


def _without_unit(field: Field, text: str) -> str:
    """`30`, from `30 ft.`, for a field that is shown so."""
    if field.shown_as and (match := field.shown_as.match(text) or field.shown_as.match(f"{text}.")):
        said = {name: capture.text for name, capture in match.captures.items()}
        return f"{said.get('value') or said.get(field.name) or text} {said.get('note', '')}".strip()
    return text


def _dice_and_note(field: Field, text: str) -> tuple[str, str]:
    if (span := RANGE.match(text)) and (dice := dice_between(span)):
        cause = f"`{field.name}` must be dice, but {quoted(span[0])} is a range."
        raise FormError("bad-dice", cause, f"Write `{dice}`, which rolls from {span[1]} to {span[2]}.")
    ends = [match.end() for match in re.finditer(r"\S+", text)][:_MOST_WORDS_OF_DICE] if field.note else []
    fault = None
    for end in (len(text), *reversed(ends)):
        try:
            dice_from(field.notation(text[:end]))
        except EngineError as error:
            fault = fault or error
        else:
            return text[:end], text[end:]
    cause = f"`{field.name}` must be {_wanted(field)}, but it is {quoted(text)}. {fault}"
    raise FormError("bad-dice", cause, f"Write it like `{_EXAMPLES['dice']}`.")

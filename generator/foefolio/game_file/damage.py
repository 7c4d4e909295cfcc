"""Reads fields of the types `damage`, such as `d8 fire`, and `damage-types`."""

from __future__ import annotations

import re

from foefolio.content.problems import quoted
from foefolio.content.schemas.written import split_words
from foefolio.content.system import FormError
from foefolio.engine.dice import notation
from foefolio.engine.errors import DiceError

# The dice end where the first word starts that is not dice notation.
_FIRST_WORD = re.compile(r"(?<!\S)(?!d[\d%]|df\b|k[hl]\d|x ?\d|m(?:ax|in)\()[^\W\d_]", re.IGNORECASE)


def split_damage(text: str) -> tuple[str, str]:
    """The dice, and the damage type in lower case."""
    word = _FIRST_WORD.search(text)
    at = word.start() if word else len(text)
    return text[:at].strip(" ,"), _type(text[at:])


def canonical_types(items: list[str]) -> list[str]:
    """`fire damage and cold` is `fire` and `cold`."""
    return [_type(word) or word for word in split_words(items)]


def _type(text: str) -> str:
    return re.sub(r" ?\bdamage$", "", " ".join(text.lower().split()))


def canonical_damage(text: str) -> str:
    dice, damage_type = split_damage(re.sub(r"[(\[]([^\W\d_]+)[)\]]$", r" \1", text.rstrip(". ")))
    mend = (
        "Write dice or a number and then the damage type, such as `d8 fire`. Anything else belongs in `text`."
    )
    if not dice:
        raise FormError("bad-dice", f"{quoted(text)} does not start with dice or a number.", mend)
    if re.search(r"\d", damage_type):
        raise FormError("bad-dice", f"The numbers in {quoted(damage_type)} would not be rolled.", mend)
    if "[" in dice:
        raise FormError("bad-dice", f"The labels in {quoted(dice)} would not count as damage types.", mend)
    try:
        return f"{notation.parse(dice)} {damage_type}".strip()
    except DiceError as error:
        raise FormError("bad-dice", f"{quoted(dice)} cannot be rolled: {error}", mend) from error

"""What each type in a pattern's `{name:type}` takes."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

_ALONE = r"(?<!\d)(?<!\d\.)"
_WHOLE = r"(?!\d|\.\d|d\d)"
_DIGITS = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,3}}|[0-9]{{1,12}}){_WHOLE}"
_NUMBER = rf"{_ALONE}(?:(?<!\w)[+-])?{_DIGITS}"
_GROUP = r"[0-9]{0,4}d(?:[0-9]{1,5}|%|f\b)(?:(?:k[hl]?|d[hl]|ro?)[0-9]{1,3})?(?!\d)"
_TERM = rf"\s?[-+*x\u00d7]\s?(?:{_GROUP}|{_DIGITS})"
# The longest reading comes first. The shorter ones leave `+2` to a pattern that asks for it.
_DICE = tuple(rf"(?<!\w){_GROUP}(?:{_TERM}){{0,{terms}}}" for terms in (12, 1, 0))
_LETTERS = r"[^\W\d_]{1,60}"

_SPELLINGS = {
    "number": (_NUMBER, rf"{_ALONE}[0-9]{{1,3}}(?=,)"),
    "signed": (rf"(?<!\d)[+-] ?{_DIGITS}",),
    "unsigned": (rf"(?<![\d+-]){_DIGITS}",),
    "fraction": (
        rf"{_ALONE}[0-9]{{1,6}} ?/ ?[1-9][0-9]{{0,5}}(?!\d)",
        rf"{_ALONE}-?[0-9]{{0,6}}\.[0-9]{{1,6}}(?!\d)",
        r"[\u00bc-\u00be\u2150-\u215e]",
        _NUMBER,
    ),
    "die": (r"(?<!\w)1?d[0-9]{1,5}(?!\d)",),
    "dice": _DICE,
    "amount": (*_DICE, _NUMBER),
    "word": (rf"{_LETTERS}(?:['-]{_LETTERS}){{0,5}}(?![^\W\d_])", rf"{_LETTERS}(?=['-])"),
}
SPELLINGS = {name: tuple(re.compile(way, re.IGNORECASE) for way in ways) for name, ways in _SPELLINGS.items()}
TYPES = (*SPELLINGS, "text")


def value_of(type: str, text: str) -> int | Fraction | str:
    """What a slot of this type has taken, as a number where it is one."""
    if type not in ("number", "signed", "unsigned", "fraction"):
        return text
    digits = re.sub(r"[ ,]", "", unicodedata.normalize("NFKC", text).replace("\u2044", "/"))
    number = Fraction(digits)
    return number.numerator if number.denominator == 1 else number

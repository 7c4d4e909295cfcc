"""The forms of an encounter's `count` and `party`, where those are text."""

from __future__ import annotations

import re

from foefolio.content.problems import quoted
from foefolio.content.system import FormError
from foefolio.engine.errors import EngineError
from foefolio.engine.fights.counts import dice_count

_HAS_DICE = re.compile(r"(?<![a-z])d\d", re.IGNORECASE)
_MEND = "Write only a number such as `3`, or dice such as `2d4`."


def count_form(text: str) -> str:
    if not _HAS_DICE.search(text):
        raise FormError(
            "wrong-type", f"`count` must be a whole number or dice, but it is {quoted(text)}.", _MEND
        )
    try:
        dice_count(text)
    except EngineError as error:
        raise FormError("bad-dice", f"{quoted(text)} cannot be a count: {error}", _MEND) from error
    return text


def party_form(text: str) -> str:
    """A party's name, which is not just its size."""
    if text.isdecimal() and len(text) < 3:
        mend = f"Write `party: {{heroes: {text}}}`, or name a party."
        raise FormError("wrong-type", "`party` is a party's name or its numbers, not one number.", mend)
    return text

"""Dice as Obsidian's Dice Roller takes them."""

from __future__ import annotations

import re

_DICE = r"\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,3}(?:d\d{1,3})?){0,9}"
_BONUS = r"[-+]\d{1,2}(?: to hit)?"
_FLAG = r"\\?\|(?:text\((?P<shown>[^()`\n]{1,40})\)|(?:no)?(?:form|parens|render|round|dice)|avg|floor|ceil)"
# Without backticks, only a flag or a bonus tells it from words such as "Hit dice: 2d6".
_ROLLER = re.compile(
    rf"(?P<tick>`)?dice: ?(?P<rolled>{_DICE})(?(tick)|(?=\\?\|(?:no|avg|text)| \({_BONUS}\)))"
    rf"(?:{_FLAG}){{0,9}}(?(tick)`)(?: \(`?(?P<again>{_DICE}|{_BONUS})`?\))?"
)
_CODE = re.compile(rf"`({_DICE}|{_BONUS})`")


def without_dice_roller(text: str) -> str:
    """With the words that a printed stat block has in their place."""
    return _CODE.sub(r"\1", _ROLLER.sub(_words, text) if "dice:" in text else text)


def _words(found: re.Match[str]) -> str:
    shown, again = found["shown"], found["again"]
    return f"{shown} ({again})" if shown and again and shown != again else shown or again or found["rolled"]

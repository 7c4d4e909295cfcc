"""Respells the usual slips in an attack's words, so that they are read as clean ones are."""

from __future__ import annotations

import re
from collections.abc import Mapping
from difflib import get_close_matches

from foefolio.game_file.fight.prose.words import Wording

_DICE = r"\d{1,3} ?d\d{1,3}(?: ?[-+−–] ?\d{1,3}(?:d\d{1,3})?){0,4}"
_AMOUNT = re.compile(
    rf"(?:\b(?P<mean>\d+) ?(?=[(\[]))?(?:[(\[] ?|(?<![\w(\[]))(?P<dice>{_DICE})"
    r"(?: ?[)\]])?(?: ?\((?P<after>\d+)\))? ?(?P<words>[a-zA-Z]+(?: [a-zA-Z]+){0,4})"
)
_NAME_IN_SUM = re.compile(r"(\d ?[-+−–] ?)(?:(\d+) ?[×x*] ?)?([A-Za-z][a-zA-Z]+)\b")


def with_numbers(text: str, numbers: Mapping[str, int]) -> str:
    """`1d8 + PB` as `1d8 + 2`. `numbers` are the creature's, by their labels in lower case."""

    def filled(found: re.Match[str]) -> str:
        number = numbers.get(found[3].lower())
        is_dice = re.search(r"\dd\d+[-+−–\d ]*$", text[max(0, found.start() - 30) : found.end(1)])
        return f"{found[1]}{number * int(found[2] or 1)}" if number and number > 0 and is_dice else found[0]

    return _NAME_IN_SUM.sub(filled, text)


def respelt(text: str, wording: Wording) -> str:
    """For an action that makes the attack's roll, in a game that marks a hit with `read_after`."""
    text = _AMOUNT.sub(lambda found: _damage(found, wording), text)
    if wording.hit.lower() in re.sub("[*_]", "", text).lower():
        return text
    word = re.escape(wording.hit.rstrip(":. "))
    if bare := re.search(rf"(?:(?<=[.,;] )|(?<=[*_]))(?i:{word})[*_]* ?[-.:;]?[*_]* ?(?=\d)", text):
        return f"{text[: bare.start()].rstrip('*_')}{wording.hit} {text[bare.end() :]}"
    starts = (each.start for each in wording.effects.find("damage", text)[:1])
    return next((f"{text[:at]}{wording.hit} {text[at:]}" for at in starts if text[:at].endswith(". ")), text)


def _damage(found: re.Match[str], wording: Wording) -> str:
    """Only dice that a damage type follows, and only if the game's own patterns then read them."""
    words, mean = found["words"].split(), found["mean"] or found["after"]
    amount = found["dice"].replace(" d", "d")
    for at, written in enumerate(words):
        if types := get_close_matches(written.lower(), wording.setup.damage_types, n=1, cutoff=0.8):
            start = " ".join([f"{mean} ({amount})" if mean else amount, *words[:at], types[0]])
            rest = words[at + 1 :]
            joints = (each for way in ("plus", "and", "or") for each in wording.effects.find(way, rest[0]))
            is_last = not rest or any(each.start == 0 for each in joints)
            for each in (" ".join([start, *rest]), *[" ".join([start, wording.noun, *rest])] * is_last):
                if any(token.start == 0 for token in wording.effects.find("damage", each)):
                    return each
    return found[0]

"""Finds damage in words that are not otherwise understood."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fights.setup import Setup
from foefolio.engine.fights.sheets import Damage, Way
from foefolio.engine.formulas.values import dice_from
from foefolio.game_file.fight.prose.phrases import Token
from foefolio.game_file.fight.prose.words import Wording

MAX_MENTIONS = 10


def type_named(word: str, setup: Setup) -> str:
    """`phy` is `physical`, if no other type starts so."""
    word, types = word.strip().lower(), setup.damage_types
    found = [each for each in types if len(word) > 2 and each.startswith(word)]
    return word if word in types else found[0] if len(found) == 1 else word * setup.any_type


def damage_of(token: Token, wording: Wording) -> Damage | None:
    try:
        dice = dice_from(wording.notation(str(token.slots.get("dice", "")).replace(",", "")))
    except EngineError:
        return None
    return Damage(str(dice), type_named(str(token.slots.get("type", "")), wording.setup))


def ways_in(text: str, wording: Wording, rolls: bool) -> tuple[Way, ...]:
    """Damage after `plus` adds to the damage before it, and after `or` replaces it. Any other comes later."""
    ways: list[Way] = []
    chain = reached = 0
    for token, damage in [*_mentions(text, wording)][:MAX_MENTIONS]:
        between, reached = text[reached : token.start].rstrip(), token.end
        if ways and (_ends(between, "plus", wording) or _ends(between, "and", wording, r"[, ]*")):
            length = len(ways[-1].damage)
            ways[chain:] = [
                replace(way, damage=(*way.damage, damage)) if len(way.damage) == length else way
                for way in ways[chain:]
            ]
        elif ways and _ends(between, "or", wording, r"[^.;]*"):
            ways.append(replace(ways[-1], damage=(damage,)))
        else:
            is_first = not ways and (not rolls or between.lower().endswith(wording.hit.lower()))
            ways += [Way(rolls=True)] * (not ways and not is_first)
            chain = len(ways)
            ways.append(Way((damage,), rolls and is_first, not is_first))
    return tuple(way for at, way in enumerate(ways) if way not in ways[:at]) or (Way(rolls=True),) * rolls


def _ends(text: str, meaning: str, wording: Wording, before: str = r"(?s:.*)") -> bool:
    last = (each for each in wording.effects.find(meaning, text) if each.end == len(text))
    return any(re.fullmatch(before, text[: each.start]) for each in last)


def _mentions(text: str, wording: Wording) -> Iterator[tuple[Token, Damage]]:
    reached = 0
    for token in wording.effects.find("damage", text):
        if token.start >= reached and (damage := damage_of(token, wording)):
            reached = token.end
            yield token, damage

"""Finds an action's damage in its words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fights.setup import Setup
from foefolio.engine.fights.sheets import Damage, Way
from foefolio.engine.formulas.values import dice_from
from foefolio.game_file.fight.reading import Fighting

MAX_MENTIONS = 10
_ADDS = re.compile(r"(?:\bplus|\+|\A,? and) *\Z", re.IGNORECASE)
_REPLACES = re.compile(r"\A[^.;]*\bor *\Z", re.IGNORECASE)


def type_named(word: str, setup: Setup) -> str:
    """`phy` is `physical`, if no other type starts so."""
    word, types = word.strip().lower(), setup.damage_types
    found = [each for each in types if len(word) > 2 and each.startswith(word)]
    return word if word in types else found[0] if len(found) == 1 else word * setup.any_type


def ways_in(text: str, fighting: Fighting, notation: Callable[[str], str], rolls: bool) -> tuple[Way, ...]:
    """Damage after `plus` adds to the damage before it, and after `or` replaces it. Any other comes later."""
    ways: list[Way] = []
    chain = reached = 0
    for start, end, damage in [*_mentions(text, fighting, notation)][:MAX_MENTIONS]:
        between, reached = text[reached:start], end
        if ways and _ADDS.search(between):
            length = len(ways[-1].damage)
            ways[chain:] = [
                replace(way, damage=(*way.damage, damage)) if len(way.damage) == length else way
                for way in ways[chain:]
            ]
        elif ways and _REPLACES.search(between):
            ways.append(replace(ways[-1], damage=(damage,)))
        else:
            is_first = not ways and (
                not rolls or between.rstrip().lower().endswith(fighting.damage_after.lower())
            )
            ways += [Way(rolls=True)] * (not ways and not is_first)
            chain = len(ways)
            ways.append(Way((damage,), rolls and is_first, not is_first))
    return tuple(way for at, way in enumerate(ways) if way not in ways[:at]) or (Way(rolls=True),) * rolls


def _mentions(
    text: str, fighting: Fighting, notation: Callable[[str], str]
) -> Iterator[tuple[int, int, Damage]]:
    matches = (match for pattern in fighting.damage_patterns for match in pattern.find_all(text))
    reached = 0
    for match in sorted(matches, key=lambda each: (each.start, -each.end)):
        if match.start >= reached and "dice" in match.captures:
            with suppress(EngineError):
                dice = dice_from(notation(match.captures["dice"].text.replace(",", "")))
                type = type_named(str(match.values.get("type", "")), fighting.setup)
                yield match.start, (reached := match.end), Damage(str(dice), type)

"""What a creature's list of immunities or weaknesses says about one type of damage."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import describe
from foefolio.engine.formulas import Value, written
from foefolio.engine.formulas.values import compare, folded, items_of

ALL, ANY_DAMAGE = "all", "damage"
Numbered = tuple[str, int | str | None]
"""A type, or `ANY_DAMAGE`, with a number, `ALL`, or None where the stat block gives none."""

_NUMBERED = re.compile(r"(?:([^\W\d_]+):? ?)??(?:(?:immunity|weakness|resistance) ?)?(\d{1,4}|all)?")


def words_of(listed: Value) -> list[str]:
    return [written(item) for item in items_of(listed) or [listed] if item]


def numbered_in(listed: Value) -> list[Numbered]:
    """From items such as `fire 5`, or a map. `damage 2`, or a number alone, is for all damage."""
    if isinstance(listed, Mapping):
        listed = [f"{type} {written(each)}" for type, each in listed.items() if each is not None]
    found: list[Numbered] = []
    for words in words_of(listed):
        match = _NUMBERED.fullmatch(words.lower())
        type, amount = match.groups() if match else (words.lower(), None)
        found.append((type or ANY_DAMAGE, int(amount) if amount and amount != ALL else amount))
    return found


def check_numbered(typed: Sequence[str]) -> None:
    for words, (_, amount) in zip(typed, numbered_in(typed), strict=True):
        if amount is None:
            raise EngineError(f"{describe(words)} needs a type and a number, such as “fire 5”.")


def highest_for(type: str, listed: Iterable[Numbered]) -> tuple[int | str, list[str]]:
    """The highest number that applies, since several never add up, and the types that apply and have none."""
    own = [(each, amount) for each, amount in listed if each in (type, ANY_DAMAGE)]
    if any(amount == ALL for _, amount in own):
        return ALL, []
    highest = max((amount for _, amount in own if isinstance(amount, int)), default=0)
    return highest, [each for each, amount in own if amount is None]


def covering(type: str, listed: Value, types: Sequence[str]) -> tuple[bool, Sequence[str]]:
    """Whether the list names the type outright, and its items whose words may cover it."""
    return _covering(type, tuple(words_of(listed)), tuple(types))


@lru_cache(maxsize=256)
def _covering(type: str, items: tuple[str, ...], types: tuple[str, ...]) -> tuple[bool, tuple[str, ...]]:
    def may_cover(words: str) -> bool:
        named = [each for each in types if compare(each, "in", words)]
        return bool(types) and (type in named or not named)

    plainly = (folded(type), folded(f"{type} damage"))
    return any(folded(item) in plainly for item in items), (*filter(may_cover, items),)

"""Mends slips in the typing of an attack, which would keep the tracker from playing it."""

from __future__ import annotations

import re
from difflib import get_close_matches

_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
_DICE = r"\d{1,3} ?d\d{1,3}(?: ?[-+−–] ?\d{1,3}(?:d\d{1,3})?){0,4}"
_ATTACK = re.compile(
    r"Attack\W{1,6}[^.]{0,60}to [Hh]it\b|Attack Roll\W{0,3}:|^\W{0,4}\d+ to hit|to hit,? (?:reach|range)"
)
_BONUS = re.compile(r"[-+−–] ?\d+\W{0,3}to hit|Attack Roll[\W_]{1,6}\d", re.IGNORECASE)
_UNSIGNED = re.compile(r"(Attack(?: Roll)?[*_]*:[*_]* )(?=\d+(?: to hit|,))")
_HIT = re.compile(r"(?<![a-z])Hit[*_]*:[*_\s]*", re.IGNORECASE)
_BARE_HIT = re.compile(r"(?<![a-zA-Z])Hit([*_]*) ?[-.:;]?([*_]*) ?(?=\(?\d)")
_LOST_HIT = re.compile(
    r"(\b(?:Attack Roll|to hit)\b.{0,200}?(?:ft|feet|target|creature)\. )(?:hit )?"
    r"(?=\d+ (?:\(\d+d|\w+ damage))"
)
_TYPED_DAMAGE = re.compile(
    rf"(?P<before>Hit[*_]*:[*_]* ?|plus )(?:(?P<mean>\d+) ?(?=[(\[]))?[(\[]? ?(?P<dice>{_DICE}) ?[)\]]?"
    r"(?: ?\((?P<after>\d+)\))? ?(?:points of )?(?P<type>[a-z]+)(?: (?P<word>damage)| dmg|(?=[.,]| plus|$))",
    re.IGNORECASE,
)
_DAMAGE = re.compile(rf"(?:\d ?\({_DICE}\) (?:\w+ )?|\d \w+ )damage", re.IGNORECASE)
_MEANS_DAMAGE = re.compile(r"^\W?\d|\dd\d|\d[^.]{0,40}damage")


def mended(text: str) -> str:
    """Open5e's monsters of 2024 have lost the word before an attack's damage, and people mistype it."""
    if not _ATTACK.search(text):
        return text
    for lost, restored in ((_BARE_HIT, r"Hit\1\2: "), (_LOST_HIT, r"\1Hit: ")):
        text = text if _HIT.search(text) else lost.sub(restored, text, count=1)
    return _TYPED_DAMAGE.sub(_damage, _UNSIGNED.sub(r"\1+", text))


def lacking(text: str) -> str:
    """What the tracker will not find in an attack. One whose hit only has an effect lacks nothing."""
    if not _ATTACK.search(text):
        return ""
    hit = _HIT.search(text)
    result = re.sub("[*_]", "", text[hit.end() :]).partition(". ")[0] if hit else ""
    if not hit or (_MEANS_DAMAGE.search(result) and not _DAMAGE.search(result)):
        return "damage"
    return "" if _BONUS.search(text) else "bonus to hit"


def _damage(found: re.Match[str]) -> str:
    written, mean, dice = found["type"], found["mean"] or found["after"], found["dice"].replace(" d", "d")
    if not (types := get_close_matches(written.lower(), _TYPES, n=1, cutoff=0.8)):
        return found[0]
    type = written if written.lower() in types else types[0]
    return f"{found['before']}{f'{mean} ({dice})' if mean else dice} {type} {found['word'] or 'damage'}"

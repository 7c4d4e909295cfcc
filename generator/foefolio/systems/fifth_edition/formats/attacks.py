"""Finds the attacks that the tracker will not be able to play."""

from __future__ import annotations

import re

_ATTACK = re.compile(
    r"Attack\W{1,6}[^.]{0,60}to [Hh]it\b|Attack Roll\W{0,3}:|^\W{0,4}\d+ to hit|to hit,? (?:reach|range)"
)
_BONUS = re.compile(r"\d\W{0,3}to hit|Attack Roll[\W_]{1,6}\d", re.IGNORECASE)
_RESULT = re.compile(r"(?<![a-z])(?<!to )hit\b[\W_]*(.*)|\. (\d+ (?:\(\d+d|\w+ damage).*)", re.IGNORECASE)
_DAMAGE = re.compile(r"\d ?[)\]]? ?(?:[a-z]+ ){0,4}(?:damage|dmg)|d\d[-+−–\d ]*[)\]]? [a-z]", re.IGNORECASE)
_OPEN_SUM = re.compile(r"d\d[-+−–\d ]*\+ ?[A-Za-z]")
_MEANS_DAMAGE = re.compile(r"^\d|\dd\d|\d[^.]{0,40}damage")


def lacking(text: str) -> str:
    """What the tracker will not find in an attack. One whose hit only has an effect lacks nothing."""
    if not _ATTACK.search(text):
        return ""
    hit = _RESULT.search(re.sub("[*_]", "", text).replace("PB", "0"))
    result = (hit[1] or hit[2] or "").partition(". ")[0] if hit else ""
    if not hit or _OPEN_SUM.search(result) or (_MEANS_DAMAGE.search(result) and not _DAMAGE.search(result)):
        return "damage"
    return "" if _BONUS.search(text) else "bonus to hit"

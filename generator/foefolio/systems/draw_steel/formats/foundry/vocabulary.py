"""Foundry's keys for what a stat block says in words."""

from __future__ import annotations

import hashlib
import re

from foefolio.game.rules import listed

SYSTEM_ID = "draw-steel"
OWN_FLAGS = "foefolio"
"""The key under `flags` where an export says what Foundry's own fields cannot."""
MALICE_ICON = "icons/magic/unholy/silhouette-robe-evil-power.webp"
"""All that tells a family's Malice features from an actor's own abilities, before version 1.1."""
WHOLE_IMMUNITY = 999
"""Foundry has only numbers, so this much or more stands for `all`."""
SAVE_FROM = 6
"""An actor's saves succeed from this, unless it says otherwise."""
JOINER = "\u2060"
"""An export puts this unseen character inside whatever Foundry would otherwise act on."""

LICENCE = "Draw Steel Creator License"
"""As the system's own actors name it."""
SHOWN_KEYWORDS = (
    *("abyssal", "accursed", "animal", "beast", "construct", "dragon", "elemental", "fey", "giant"),
    *("horror", "humanoid", "infernal", "plant", "soulless", "swarm", "undead"),
)
"""An actor's sheet leaves out any other."""

TIER_KEYS = ("tier1", "tier2", "tier3")
ACTIONS = {
    "main": "main action",
    "maneuver": "maneuver",
    "freeManeuver": "free maneuver",
    "move": "move action",
    "triggered": "triggered action",
    "freeTriggered": "free triggered action",
    "villain": "villain action",
    "none": "no action",
}
DISTANCE_KEYS = ("primary", "secondary", "tertiary")
DISTANCES = {
    "melee": "Melee {}",
    "ranged": "Ranged {}",
    "meleeRanged": "Melee {} or ranged {}",
    "aura": "{} aura",
    "burst": "{} burst",
    "cube": "{} cube within {}",
    "line": "{} x {} line within {}",
    "wall": "{} wall within {}",
    "self": "Self",
    "special": "Special",
}
AREAS = ("aura", "burst", "cube", "line", "wall")
COUNTED_TARGETS = {
    "creature": ("creature",),
    "object": ("object",),
    "creatureObject": ("creature", "object"),
    "enemy": ("enemy",),
    "enemyObject": ("enemy", "object"),
    "ally": ("ally",),
    "selfAlly": ("ally",),
}
OTHER_TARGETS = {
    "self": "Self",
    "special": "Special",
    "selfOrAlly": "Self or one ally",
    "selfOrCreature": "Self or one creature",
}
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
DURATIONS = {
    "save": "(save ends)",
    "turn": "(EoT)",
    "encounter": "until the end of the encounter",
    "respite": "until their next respite",
}

_STARTS_ENRICHER = re.compile(r"\[(?=\[)|\{(?=\{)|(?:@|&amp;|&)(?=\w+\[)")
_STARTS_MARKUP = re.compile(r"<(?=[A-Za-z/!?])|&(?=#|[A-Za-z]{2})")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def target_in_words(kind: str, count: int, is_area: bool) -> str:
    """A count of 0 means all of them."""
    if kind in OTHER_TARGETS:
        return OTHER_TARGETS[kind]
    nouns = COUNTED_TARGETS[kind]
    if count > 0:
        shown = nouns if count == 1 else [re.sub("y$", "ie", noun) + "s" for noun in nouns]
        words = f"{COUNTS[count - 1] if count <= len(COUNTS) else count} {listed(shown, 'or')}"
    else:
        words = f"each {listed(nouns)}{' in the area' if is_area else ''}"
    return f"Self and {words}" if kind == "selfAlly" else words.capitalize()


def inert(text: str) -> str:
    """Plain text that stays so, though Foundry puts some of it in a page without escaping it."""
    return _STARTS_MARKUP.sub(rf"\g<0>{JOINER}", without_enrichers(text))


def without_enrichers(text: str) -> str:
    """Foundry looks for them after it has undone entities, so only another character stops it."""
    return _STARTS_ENRICHER.sub(rf"\g<0>{JOINER}", text)


def id_for(*words: object) -> str:
    """The 16 letters and digits that Foundry wants, the same on every export."""
    return hashlib.sha256(repr(words).encode()).hexdigest()[:16]


def key_in_words(key: str) -> str:
    """`warDog` as `war Dog`."""
    return _HUMP.sub(" ", key)


def words_in(text: str) -> list[str]:
    """What is left of a text without its capitals, emphasis, punctuation and links' addresses."""
    return re.findall(r"[^\W_]+|[-−+](?=\d)", re.sub(r"\]\([^()\s]*\)", "", text).lower().replace("−", "-"))

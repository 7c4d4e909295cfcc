"""Reads the amounts of damage in a clause, and whether its target takes them there and then."""

from __future__ import annotations

import re
from collections.abc import Iterator

from foefolio.game.rules import frozen
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.reading.lasting import IF_WORD, TARGET, last_phrase

DAMAGE = re.compile(
    r"(?<![\w+−-])(?<![+−-] )(?<!\d[,.])(?<!\d–)(?<!\d – )"
    r"(?P<amount>\d{0,3}d\d{1,3}(?: ?[+−-] ?\d{1,4})?|\d{1,2},\d{3}|\d{1,5}) (?:points? of )?"
    r"(?P<types>(?:[a-z]{3,20}(?:,? or |,? and |, )){0,8}[a-z]{3,20} )?damage\b(?! (?:immunity|weakness))"
    r"(?: \((?P<type>[a-z]{3,20})\))?",
    re.IGNORECASE,
)
# The whole of a phrase that leads up to damage for the target.
_DEALT = re.compile(
    rf"(?:(?:{TARGET} |they |it )?(?:also )?(?:takes?|suffers?) |(?:the \w+ |it )?(?:also )?deals? )?"
    r"(?:an (?:extra|additional) )?",
    re.IGNORECASE,
)
_OTHER_ROLL = re.compile(
    r"\b(?:(?:with|on) (?:an?|a double) edge|next (?:strike|ability|attack))\b", re.IGNORECASE
)
_JOINED = re.compile(r",? (?:(?:and|plus) )?", re.IGNORECASE)
_LATER_OR_ELSEWHERE = re.compile(
    rf",? \(?with (?:an?|a double) edge\b"
    rf"| (?:at|if|when|whenever|unless|each|every|per|for|next|on|after|instead|to(?! {TARGET}))\b",
    re.IGNORECASE,
)


@frozen
class Damage:
    amount: int | None = None
    dice: str | None = None
    types: tuple[str, ...] = ()
    """With several, the attacker chooses one."""
    conditional: bool = False
    """Whether it comes later, falls on someone else or hangs on an `if`."""

    @property
    def type(self) -> str | None:
        """None for untyped damage, and for a choice of types, which is the Director's to make."""
        return self.types[0] if len(self.types) == 1 else None


def read_damage(text: str) -> Iterator[Damage]:
    if_word = IF_WORD.search(text)
    end, is_dealt = 0, True
    for match in DAMAGE.finditer(text):
        # In `the ogre takes 2 damage and 3 fire damage`, both are the ogre's.
        if match.start() and not (end and _JOINED.fullmatch(text, end, match.start())):
            is_dealt = bool(_DEALT.fullmatch(last_phrase(text, match.start())))
        end = match.end()
        doubted = (if_word and if_word.start() < match.start()) or _LATER_OR_ELSEWHERE.match(text, end)
        doubted = doubted or _OTHER_ROLL.search(text, 0, match.start())
        words = re.findall("[a-z]+", (match["types"] or match["type"] or "").lower())
        written = match["amount"].lower().replace(",", "")
        yield Damage(
            int(written) if written.isdecimal() else None,
            None if written.isdecimal() else written,
            tuple(word for word in words if word in DAMAGE_TYPES),
            conditional=bool(doubted) or not is_dealt,
        )

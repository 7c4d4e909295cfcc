"""Reads tier text such as `5 fire damage; M<1 slowed (save ends)`.

The author's words are always shown as written. What is not understood here is left out, never guessed at.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from foefolio.game.rules import frozen, number
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, Potency, named_potency
from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE, Damage, read_damage
from foefolio.systems.draw_steel.rules.reading.lasting import Condition, read_conditions

POTENCY = (
    r"(?<![\w<'’])(?ai:(?P<letter>[MARIP]|might|agility|reason|intuition|presence) ?< ?"
    r"(?P<value>[-−–+]?\d{1,3}|\[?(?:weak|average|strong)\]?))(?!\w)"
)

_BY_LETTER = {name[0]: name for name in CHARACTERISTICS}
_POTENCY = re.compile(POTENCY)
_BARE_POTENCY = re.compile(r"< ?(?:[-−–]?\d{1,3}|weak|average|strong)\b", re.IGNORECASE)
_SENTENCE = re.compile(r"[;\n]|\.(?= [A-Z]|$)|,(?: but)? (?=otherwise\b)")
MARKUP = re.compile(r"\]\([^()]{0,300}\)|[*\[\]]| \(see [^()]{1,60}\)")
# What leads up to a potency, in `M or A<2`, `if one target has M<2`, and `slowed, or if it has M<2`.
_CHOICE = re.compile(r"\b[MARIP] or $|\b(?:one|other) target has (?:an? )?$")
_OR = re.compile(r"\bor (?:if .{0,40})?$")
_INSTEAD = re.compile(r"\binstead\b(?! of)")
# `push 2, or the ogre shifts`
_OR_ANOTHER = re.compile(r", or (?:the|it|they|one|an?) (?!(?:extra|additional)\b)")
# `weakened or slimed`, where only one is a condition of the game's.
_OR_AN_EFFECT = re.compile(
    rf"\b(?:{'|'.join(CONDITIONS)}),? or \w+ed\b|\b[a-z]+ed,? or (?:{'|'.join(CONDITIONS)})\b"
)
_MOVES = re.compile("push|pull|slid")
_MOVEMENT = re.compile(
    r"\b(?P<vertical>vertical(?:ly)? )?(?P<kind>push|pull|slid)e?[sd]?(?: the target| them| it)?"
    r"(?: up to)? (?P<distance>\d{1,3})\b",
    re.IGNORECASE,
)


@frozen
class Movement:
    kind: str
    distance: int
    vertical: bool = False


@frozen
class Clause:
    """A part of a tier that happens, or is resisted, as a whole."""

    text: str
    gated: bool = False
    potency: Potency | None = None
    """None in a gated clause means that the potency has no letter or no known value."""
    choice: bool = False
    """Whether it offers alternatives, between which the Director picks."""
    damage: tuple[Damage, ...] = ()
    conditions: tuple[Condition, ...] = ()
    movement: tuple[Movement, ...] = ()
    instead: bool = False
    """Whether, if its potency lands, it takes the place of the clause before it."""

    @property
    def fixed_damage(self) -> int:
        """What its target takes at once, dice apart."""
        return sum(each.amount or 0 for each in self.damage if not each.conditional)


def sure_damage(clauses: Sequence[Clause]) -> list[Damage]:
    """What the target takes at once, whatever its scores."""
    return [each for clause in clauses if not clause.gated for each in clause.damage if not each.conditional]


def read_clauses(text: str, highest: int | None = None) -> tuple[Clause, ...]:
    sentences = _SENTENCE.split(MARKUP.sub("", text).replace("\u00a0", " "))
    tidy = (" ".join(sentence.split()) for sentence in sentences if sentence)
    return tuple(clause for sentence in tidy for clause in _clauses(sentence, highest))


def with_potency_values(text: str, highest: int | None) -> str:
    """The text with `M<WEAK` spelt as the number that it stands for."""

    def spell(match: re.Match[str]) -> str:
        potency = _potency(match, highest)
        if potency is None or match["value"][-1].isdecimal():
            return match[0]
        return f"{match['letter'][0].upper()}<{number(potency.value)}"

    return _POTENCY.sub(spell, text) if "<" in text else text


def _clauses(sentence: str, highest: int | None) -> Iterator[Clause]:
    if "<" not in sentence:
        yield from [_clause(sentence)] if sentence else []
        return
    marks = list(_POTENCY.finditer(sentence))
    ends = {mark.end() for mark in marks}
    marks += [mark for mark in _BARE_POTENCY.finditer(sentence) if mark.end() not in ends]
    marks.sort(key=re.Match.start)
    bounds = [*(mark.start() for mark in marks), len(sentence)]
    lead = sentence[: bounds[0]]
    if len(marks) == 1 and not sentence[marks[0].end() :].strip() and " if " in lead:
        yield _clause(lead.rpartition(" if ")[0], gated=True, potency=_potency(marks[0], highest))
        return
    choice = bool(marks and _CHOICE.search(lead))
    follows_or = not choice and bool(_OR.search(lead))
    if marks:
        lead = re.sub(r",? ?(?:\b(?:and|or) )?(?:\bif [^,]{0,40})?$", "", lead.rstrip() + " ").strip(" ,")
    if lead:
        yield _clause(lead)
    for mark, end in zip(marks, bounds[1:], strict=True):
        text = sentence[mark.end() : end].strip(" ,")
        clause = _clause(text, gated=True, potency=_potency(mark, highest), alternative=choice)
        is_instead = (follows_or and mark is marks[0]) or _INSTEAD.search(text)
        yield replace(clause, instead=True) if is_instead else clause


def _potency(mark: re.Match[str], highest: int | None) -> Potency | None:
    if mark.re is not _POTENCY:
        return None
    characteristic = _BY_LETTER[mark["letter"][0].lower()]
    value = mark["value"].strip("[]").lower().replace("−", "-").replace("–", "-")
    if not value.isalpha():
        return Potency(characteristic, int(value))
    return None if highest is None else Potency(characteristic, named_potency(value, highest))


def _clause(
    text: str, gated: bool = False, potency: Potency | None = None, alternative: bool = False
) -> Clause:
    # Looking for a word is far cheaper than trying its pattern at every letter.
    lower = text.lower()
    damage = tuple(read_damage(text)) if "damage" in lower else ()
    movement = tuple(map(_movement, _MOVEMENT.finditer(text))) if _MOVES.search(lower) else ()
    conditions = tuple(read_conditions(text))
    options = len(conditions) + (len(_MOVES.findall(lower)) if conditions else len(movement))
    alternatives = options > 1 and " or " in DAMAGE.sub("", text.replace(" or object", ""))
    alternatives |= bool(options and not damage and _OR_ANOTHER.search(text))
    alternatives |= bool(conditions and _OR_AN_EFFECT.search(lower))
    return Clause(text, gated, potency, alternative or alternatives, damage, conditions, movement)


def _movement(match: re.Match[str]) -> Movement:
    kind = match["kind"].lower().replace("slid", "slide")
    return Movement(kind, int(match["distance"]), bool(match["vertical"]))

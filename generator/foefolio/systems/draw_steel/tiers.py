"""Reads tier text such as `5 fire damage; M<1 slowed (save ends)`.

The author's words are always shown as written. What is not understood here is left out, never guessed at.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from foefolio.content.entry import ALWAYS
from foefolio.engine.text import number
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, named_potency

POTENCY = (
    r"(?<![\w<'’])(?ai:(?P<letter>[MARIP]|might|agility|reason|intuition|presence) ?< ?"
    r"(?P<value>[-−–+]?\d{1,3}|\[?(?:weak|average|strong)\]?))(?!\w)"
)

_BY_LETTER = {name[0]: name for name in CHARACTERISTICS}
_POTENCY = re.compile(POTENCY)
_BARE_POTENCY = re.compile(r"< ?(?:[-−–]?\d{1,3}|weak|average|strong)\b", re.IGNORECASE)
_SENTENCE = re.compile(r"[;\n]|\.(?= [A-Z]|$)")
_MARKUP = re.compile(r"\]\([^()]{0,300}\)|[*\[\]]")
_DAMAGE = re.compile(
    r"(?<![\w+−-])(?<![+−-] )(?P<amount>\d{0,3}d\d{1,3}(?: ?[+−-] ?\d{1,4})?|\d{1,5}) "
    r"(?P<types>(?:[a-z]{3,20}(?:,? or |, )){0,8}[a-z]{3,20} )?damage\b(?! (?:immunity|weakness))",
    re.IGNORECASE,
)
_NOT_TYPES = frozenset({"or", "extra", "additional", "more", "less", "bonus", "rolled", "untyped"})
_MOVEMENT = re.compile(
    r"\b(?P<vertical>vertical(?:ly)? )?(?P<kind>push|pull|slid)(?:ed|e)?(?: up to)? (?P<distance>\d{1,3})\b",
    re.IGNORECASE,
)
_DURATION = re.compile(
    r"\((?P<short> ?(?:save ends|eot) ?)\)|\b(?P<long>until [^,.;()]{1,80})", re.IGNORECASE
)
_JOINT = re.compile(r",? (?:and|or) |, ")
_CONDITION = re.compile(
    rf"\b(?:{'|'.join(CONDITIONS)})\b(?! (?:creature|target|enem|all[yi]|condition|this way))", re.IGNORECASE
)
_NOT_INFLICTING = re.compile(
    r"\b(?:if|while|when|whenever|who|unless|not|already|longer|being|cannot)\b|n['’]t\b", re.I
)
_SUBJECT = re.compile(
    r"^(?:(?:the|each|that|one) (?:target|creature|enemy)|they|it) (?:is|are) (?:also )?", re.I
)
# These end when the target stands up or escapes, so a neighbour's duration is not theirs.
_ENDED_BY_ACTION = ("prone", "grabbed")


@dataclass(frozen=True)
class Potency:
    characteristic: str
    value: int


@dataclass(frozen=True)
class Damage:
    amount: int | None = None
    dice: str | None = None
    types: tuple[str, ...] = ()
    """With several, the attacker chooses one."""


@dataclass(frozen=True)
class Condition:
    name: str
    """One of the game's conditions, or the author's words for another lasting effect."""
    duration: str | None = None
    """`save ends`, `EoT`, or the author's `until …`."""


@dataclass(frozen=True)
class Movement:
    kind: str
    distance: int
    vertical: bool = False


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Tier:
    text: str
    damage: int | None = field(metadata=ALWAYS)
    """The first fixed amount that no potency gates."""
    potencies: tuple[Potency, ...] = field(metadata=ALWAYS)


def read_tier(text: str, highest: int | None = None) -> tuple[Tier, tuple[Clause, ...]]:
    """`highest` is the creature's highest characteristic, which gives `M<WEAK` its value."""
    clauses = read_clauses(text, highest)
    damage = sure_damage(clauses)
    potencies = tuple(clause.potency for clause in clauses if clause.potency)
    return Tier(text, damage.amount if damage else None, potencies), clauses


def sure_damage(clauses: tuple[Clause, ...]) -> Damage | None:
    ungated = (damage for clause in clauses if not clause.gated for damage in clause.damage)
    return next((damage for damage in ungated if damage.amount is not None), None)


def read_clauses(text: str, highest: int | None = None) -> tuple[Clause, ...]:
    sentences = _SENTENCE.split(_MARKUP.sub("", text).replace("\u00a0", " "))
    return tuple(clause for sentence in sentences for clause in _clauses(" ".join(sentence.split()), highest))


def with_potency_values(text: str, highest: int | None) -> str:
    """The text with `M<WEAK` spelt as the number that it stands for."""

    def spell(match: re.Match[str]) -> str:
        potency = _potency(match, highest)
        if potency is None or match["value"][-1].isdecimal():
            return match[0]
        return f"{match['letter'][0].upper()}<{number(potency.value)}"

    return _POTENCY.sub(spell, text)


def _clauses(sentence: str, highest: int | None) -> Iterator[Clause]:
    marks = list(_POTENCY.finditer(sentence))
    ends = {mark.end() for mark in marks}
    marks += [mark for mark in _BARE_POTENCY.finditer(sentence) if mark.end() not in ends]
    marks.sort(key=re.Match.start)
    bounds = [*(mark.start() for mark in marks), len(sentence)]
    lead = sentence[: bounds[0]]
    if len(marks) == 1 and not sentence[marks[0].end() :].strip() and " if " in lead:
        yield _clause(lead.rpartition(" if ")[0], gated=True, potency=_potency(marks[0], highest))
        return
    alternative = bool(marks and re.search(r"\bor (?:if .{0,40})?$", lead))
    if marks:
        lead = re.sub(r",? ?(?:\b(?:and|or) )?(?:\bif [^,]{0,40})?$", "", lead.rstrip() + " ").strip(" ,")
    if lead:
        yield _clause(lead)
    for mark, end in zip(marks, bounds[1:], strict=True):
        text = sentence[mark.end() : end].strip(" ,")
        yield _clause(text, gated=True, potency=_potency(mark, highest), alternative=alternative)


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
    damage = tuple(_damage(match) for match in _DAMAGE.finditer(text))
    movement = tuple(
        Movement(
            match["kind"].lower().replace("slid", "slide"), int(match["distance"]), bool(match["vertical"])
        )
        for match in _MOVEMENT.finditer(text)
    )
    conditions = tuple(_conditions(text))
    alternatives = len(conditions) + len(movement) > 1 and " or " in _DAMAGE.sub("", text)
    return Clause(text, gated, potency, alternative or alternatives, damage, conditions, movement)


def _damage(match: re.Match[str]) -> Damage:
    types = tuple(
        word for word in re.findall("[a-z]+", (match["types"] or "").lower()) if word not in _NOT_TYPES
    )
    amount = match["amount"].lower()
    return Damage(int(amount), None, types) if amount.isdecimal() else Damage(None, amount, types)


def _conditions(text: str) -> Iterator[Condition]:
    start = 0
    for mark in _DURATION.finditer(text):
        short = mark["short"] and ("EoT" if "eot" in mark["short"].lower() else "save ends")
        yield from _lasting(text[start : mark.start()], short or mark["long"].strip(), named=bool(short))
        start = mark.end()
    yield from _lasting(text[start:], None, named=False)


def _lasting(text: str, duration: str | None, named: bool) -> Iterator[Condition]:
    """The conditions in a stretch of text that ends with `duration`.

    In `slowed and weakened (EoT)` both last. In `slowed and the target is marked (EoT)` only the mark does.
    """
    pieces = [piece.strip() for piece in _JOINT.split(text) if piece.strip()]
    sharing = len(pieces) - 1
    while sharing > 0 and " " not in pieces[sharing]:
        sharing -= 1
    for index, piece in enumerate(pieces):
        match = _CONDITION.search(piece)
        last = index == len(pieces) - 1
        if match and not _NOT_INFLICTING.search(piece, 0, match.start()):
            name = match[0].lower()
            yield Condition(
                name, duration if last or (index >= sharing and name not in _ENDED_BY_ACTION) else None
            )
        elif last and named:
            yield Condition(_SUBJECT.sub("", piece), duration)

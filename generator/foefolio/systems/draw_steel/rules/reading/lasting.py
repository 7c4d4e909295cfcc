"""Reads the conditions that a clause inflicts, and how long they last."""

from __future__ import annotations

import re
from collections.abc import Iterator

from foefolio.game.rules import frozen
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS

IF_WORD = re.compile(
    r"(?P<new_phrase>(?:,|\b(?:and|or|but)) )?\b(?:if|unless|when|whenever|otherwise)\b", re.IGNORECASE
)
TARGET = (
    r"(?:the|each|that|all|every) (?:targets?|creatures?|enem(?:y|ies)|hero(?:es)?|victims?)\b"
    r"(?! (?:adjacent|within|next|near|who|that|in)\b|['’]s)"
)
"""Words for whoever an ability is aimed at, and not for those around them."""

PHRASE_BREAK = re.compile(r", |\b(?:and|but|then|plus) ", re.IGNORECASE)
_SUBJECT = re.compile(
    r"(?:the|an?|each|any|every|all|one|that|you|your|its?|their|they) (?!extra|additional)", re.IGNORECASE
)
_THE_TARGET = re.compile(rf"{TARGET}|they |it ", re.IGNORECASE)
_OF_THE_TARGET = re.compile(r"\b(?:target|enemy|creature|hero|their|its|your?)\b", re.IGNORECASE)
_NAMES = "|".join(CONDITIONS)
_ONE = rf"(?:knocked |made )?(?:{_NAMES})\b"
_LIST = re.compile(rf"\b{_ONE}(?:(?:,? (?:and|or)|,) {_ONE}){{0,8}}", re.IGNORECASE)
_NAME = re.compile(_NAMES, re.IGNORECASE)
_DURATION = re.compile(
    r"\( ?(?P<eot>eot|end of (?:their |next ){0,2}turn) ?\)"
    r"|\( ?(?P<eoe>eoe|end of (?:the )?encounter) ?\)"
    r"|(?:\( ?|,? )(?P<save>save ends)\b[^().,]{0,20}\)?"
    r"|\b(?P<until>until [^,.;()]{1,80})",
    re.IGNORECASE,
)
_DURATIONS = {"eot": "EoT", "save": "save ends", "eoe": "until the end of the encounter"}
_SIGNS = re.compile(f"{_NAMES}|eo[te]|end of|save ends")
_LOOKED_BACK = 80

# What stands just before conditions that are only being talked about.
_MENTIONED = re.compile(
    r"""(?x)(?:
        (?:n['’]t|\b(?:not|cannot|never|longer|already|would
            |instead\ of|stops?|immune\ to|ends?|a|an|each|any))
        (?:\ (?:be|being|becomes?|falls?|the|normally\ \w+))?
      | \bmust\ be | (?:['’]ve|\bhad) | \btheir\ turn
      | (?:\bcould|n['’]t|\bthey)\ knock(?:\ (?!(?:is|are|and)\b)\w+){0,5}
      | \b(?:while|whenever)\ any?\ (?:(?!(?:is|are)\b)[\w'’]+\ ){1,9}(?:is|are)
      | \b(?:who|that)\ (?:(?:is|are|was)(?:\ \w+ed\ and)?|falls?)
      | \b(?:if|while|when|whenever|unless|until)
        (?:(?:\ (?!(?:is|are|has|have)\b)[\w'’]+){1,5}\ (?:is|are|was|were|becomes?|falls?))?
      | \b(?:has|have|having)(?:\ (?!(?:is|are|and)\b)[\w'’]+){1,6}
    )(?:\ (?:also|still))?\ $""",
    re.IGNORECASE,
)
_DESCRIBES = re.compile(
    r" (?:creatures?|targets?|enem\w+|all(?:y|ies)|conditions?|this way)\b|(?<=prone) to\b", re.I
)
# In `a creature slowed by the web`, the condition says which creature.
_PICKED_OUT = re.compile(r"\b(?:creatures?|targets?|enem(?:y|ies)|objects?) $", re.IGNORECASE)
_BY_WHAT = re.compile(r" (?:by|from) ")
_MADE = re.compile(r"\b(?:mak(?:es?|ing)|leav(?:es?|ing))\b[^,]{0,30}$", re.IGNORECASE)
# In `the target is wet and slowed (EoT)`, the list opens with an effect that is no condition.
_FIRST_OF_LIST = re.compile(rf"\b(?:is|are) (?!{_NAMES}|push|pull|slid|hit|moved)([a-z]+) and $", re.I)
_QUALIFIER = re.compile(r" ?(?:(?:by|of) (?:(?!\band\b)[^,])*)?", re.IGNORECASE)
_LAST_PHRASE = re.compile(
    r"(?:.*(?:,| and) )?(?:(?:(?:the|each|that|one) \w+ |they |it )?(?:is|are) (?:also )?)?", re.I
)
# These end when the target stands up or escapes, so a neighbour's duration is not theirs.
ENDED_BY_ACTION = ("prone", "grabbed")


@frozen
class Condition:
    name: str
    """One of the game's conditions, or the author's words for another lasting effect."""
    duration: str | None = None
    """`save ends`, `EoT`, or the author's `until …`."""
    conditional: bool = False
    """Whether it hangs on an `if`, or may be someone else's, which only the table can settle."""
    own: bool = False
    """Whether it falls on the one who uses the ability."""


def read_conditions(text: str) -> Iterator[Condition]:
    if not _SIGNS.search(text.lower()):
        return
    start, sure = 0, _sure_length(text)
    for mark in _DURATION.finditer(text):
        duration = _DURATIONS.get(mark.lastgroup or "") or mark["until"].strip()
        stretch = text[start : mark.start()].rstrip()
        yield from _lasting(
            stretch, duration, sure - start, is_marked=not mark["until"] or duration == _DURATIONS["eoe"]
        )
        start = mark.end()
    yield from _lasting(text[start:], None, sure - start, is_marked=False)


def without_durations(text: str) -> str:
    return " ".join(_DURATION.sub("", text).split())


def last_phrase(text: str, end: int) -> str:
    """The words from the last comma or `and` up to a place."""
    return PHRASE_BREAK.split(text[max(0, end - _LOOKED_BACK) : end])[-1]


def is_anothers(before: str) -> bool:
    """Whether the last phrase to name someone names other than the target, or only one of the targets."""
    subjects = [phrase for phrase in PHRASE_BREAK.split(before) if _SUBJECT.match(phrase)]
    return bool(subjects) and not _THE_TARGET.match(subjects[-1])


def _sure_length(text: str) -> int:
    """How much of the text is sure: none of `grabbed if adjacent`, and one word of `prone, and if …`."""
    if_word = IF_WORD.search(text)
    if if_word is None:
        return len(text)
    return if_word.start() if if_word["new_phrase"] else 0


def _lasting(text: str, duration: str | None, sure: int, is_marked: bool) -> Iterator[Condition]:
    """The conditions in a stretch of text that ends with `duration`.

    In `slowed and weakened (EoT)` both last, and so do both in `slowed and the target is marked (EoT)`.
    """
    claimed = False
    for found in _LIST.finditer(text):
        before = text[max(0, found.start() - _LOOKED_BACK) : found.start()]
        if _MENTIONED.search(before) or _DESCRIBES.match(text, found.end()):
            continue
        if _PICKED_OUT.search(before) and _BY_WHAT.match(text, found.end()) and not _MADE.search(before):
            continue
        ends_stretch = bool(_QUALIFIER.fullmatch(text, found.end()))
        claimed |= ends_stretch
        names = [name.lower() for name in _NAME.findall(found[0])]
        conditional = found.start() >= sure or is_anothers(before)
        if is_marked and ends_stretch and (first := _FIRST_OF_LIST.search(before)):
            names.insert(0, first[1].lower())
        for name in names:
            is_last = ends_stretch and name == names[-1]
            lasts = is_last or ((ends_stretch or is_marked) and name not in ENDED_BY_ACTION)
            yield Condition(name, duration if lasts else None, conditional)
    if is_marked and not claimed and (lead := _LAST_PHRASE.match(text)):
        # "can't be dazed, slowed, or weakened" is one effect, whose commas do not end it.
        cut = 0 if _NAME.search(text, lead.end()) else lead.end()
        is_theirs = _OF_THE_TARGET.search(text) or not is_anothers(text)
        if is_theirs and (name := text[cut:].strip(" ,")):
            yield Condition(name, duration, conditional=sure <= cut)

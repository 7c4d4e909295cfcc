"""Tells the conditions that a creature suffers itself from those that it inflicts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.reading.clauses import Clause
from foefolio.systems.draw_steel.rules.reading.lasting import PHRASE_BREAK

_OTHERS = (
    r"targets?|creatures?|enem(?:y|ies)|hero(?:es)?|victims?|characters?|all(?:y|ies)|(?:some|any|every)one"
)
_SOMEONE_ELSE = re.compile(rf"\b(?:{_OTHERS})\b")
_OPENING = re.compile(r"^(?:(?:if|when|whenever|while|unless|until|after|afterwards?|once|then|or) )*")
_PRONOUN = re.compile(r"(?:they|he|she|it|his|her|its|their)\b")
_ARTICLE = re.compile(r"(?:the|this|each|every|all|an?|any|one|that|those|whoever) ")
_THE_USER = re.compile(r"\bth(?:is creature|(?:is|e) monster)\b|\byou\b")
_AS_A_CAUSE = re.compile(rf"\b(?:by|from) (?:an?|the) (?:{_OTHERS})\b")
_RELATIVE = re.compile(r"\b(?:who|whoever|that|which)\b")
_REST_OF_LIST = re.compile(
    rf"(?:(?:knocked )?(?:{'|'.join(CONDITIONS)})(?:,? and |,? or |, )){{1,9}}(?:knocked )?$"
)
_REFLEXIVE = re.compile(r"\b(?:it|him|her|them|your)sel(?:f|ves) $")
# `the ogre falls` leads to its own condition, and `the ogre inflicts` to another's.
_TAKES_IT = re.compile(
    r"\b(?:(?:\w+ly|also|instead|can|may|must|will|chooses?|to) ){0,4}"
    r"(?:is|are|be|becomes?|falls?|drops?|lands?|goes|lies?|ends? up|remains?)(?: \w+){0,4} $"
)
_IS_THEN = re.compile(r"\b(is|are) then\b")
_PHRASES_RECALLED = 8
_NOT_NAMES = frozenset({"the", "of", "and", "a", "an", "malice"})
# Outside a tier, a condition with no potency or duration needs such words to count as inflicted.
_INFLICTS = re.compile(
    r"\b(?:is|are|be|becomes?|knock\w*|falls?|lands?|mak\w+|inflict\w*|impos\w+|leav\w+|damage and)\b", re.I
)


def with_subjects(clauses: Sequence[Clause], user: str, has_target: bool = True) -> tuple[Clause, ...]:
    """The clauses of one text, with `own` set on each condition that falls on the one who uses it.

    `user` has the words that may stand for that one. With no target, an opening `it` or `they` does too.
    """
    if not any(clause.conditions for clause in clauses):
        return tuple(clauses)
    names = {
        word for word in _words(f"{user} user") if word not in _NOT_NAMES and not _SOMEONE_ELSE.match(word)
    }
    marked, earlier = [], [] if has_target else ["the user"]
    for clause in clauses:
        text = _THE_USER.sub("the user", _IS_THEN.sub(r"\1", clause.text.lower()))
        # A potency tests the target, who is then the one spoken of.
        earlier = [] if clause.gated else earlier
        own = {
            name
            for name in {each.name for each in clause.conditions}
            if not _SOMEONE_ELSE.search(name) and _is_about(names, earlier, text.rpartition(name.lower())[0])
        }
        conditions = tuple(
            replace(each, own=True, conditional=True) if each.name in own else each
            for each in clause.conditions
        )
        marked.append(replace(clause, conditions=conditions))
        earlier = (
            ["the target"] if clause.gated else [*earlier[-_PHRASES_RECALLED:], *PHRASE_BREAK.split(text)]
        )
    return tuple(marked)


def inflicted(clause: Clause, in_tier: bool) -> Iterator[str]:
    """What a clause can bring on others, whatever potency, `if` or choice stands in the way."""
    for each in clause.conditions:
        if not each.own and (in_tier or clause.gated or each.duration or _INFLICTS.search(clause.text)):
            yield each.name


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"[^\W\d_]{2,}", text.lower())]


def _is_about(names: set[str], earlier: list[str], lead: str) -> bool:
    """Whether the words that lead up to a condition have the user as their subject."""
    *before, last = (_OPENING.sub("", each) for each in PHRASE_BREAK.split(_REST_OF_LIST.sub("", lead)))
    verb = _TAKES_IT.search(last) or _REFLEXIVE.search(last)
    if not verb or _SOMEONE_ELSE.search(last) or _RELATIVE.search(last) or re.search(r"\bthem\b", last):
        return False
    subject = last[: verb.start()]
    if subject and not _PRONOUN.match(subject) and (verb.re is _TAKES_IT or len(subject.split()) > 1):
        return _names(names, subject) or _names(
            names, re.split(r"(?<!by)(?<!to)(?<!of) (?=the )", subject)[-1]
        )
    # `…, and falls prone` goes on with the subject before it. `they` may also be that subject's object.
    refers_back = bool(_PRONOUN.match(subject))
    for phrase in (_OPENING.sub("", each) for each in reversed([*earlier, *before])):
        has_other = bool(_SOMEONE_ELSE.search(_AS_A_CAUSE.sub("", phrase)))
        if _names(names, phrase):
            return not (has_other and (refers_back or _RELATIVE.search(phrase)))
        if has_other or _ARTICLE.match(phrase):
            return False
        refers_back |= bool(_PRONOUN.match(phrase))
    return False


def _names(names: set[str], phrase: str) -> bool:
    """Whether a phrase opens with one of the names."""
    article = _ARTICLE.match(phrase)
    opening = _words(phrase[article.end() :])[:2] if article else _words(phrase)[:1]
    return bool(names.intersection(opening)) and not _SOMEONE_ELSE.search(" ".join(opening))

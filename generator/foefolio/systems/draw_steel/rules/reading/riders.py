"""Reads what an ability's words add to its damage: an extra amount, or that immunity does not count."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.reading.clauses import Clause
from foefolio.systems.draw_steel.rules.reading.lasting import IF_WORD
from foefolio.systems.draw_steel.rules.tiers import Rider

_TYPE = "|".join(DAMAGE_TYPES)
_IT = r"(?:(?:this|the) (?:[\w'’-]+ ){1,3}?|it |they |he |she |[\w'’-]+ )"
_EDGE = r"(?:an?|one|any|a double|double) edges?"
_WITH_EDGE = re.compile(
    rf"(?:with |on |(?:if|when|whenever|while) {_IT}(?:gains?|ha(?:s|ve)|gets?|(?:is )?\w+ with) )"
    rf"(?P<edges>{_EDGE}(?: or (?:(?:gains?|ha(?:s|ve)|with) )?(?:{_EDGE}|two|more))?)"
    r"(?: on (?:this|the|its|their) (?:power )?(?:ability|strike|attack|roll))?(?: against the target)?"
)
_EXTRA = re.compile(
    r"(?:\+|\b(?:extra|additional|further|another) )(?P<first>\d{1,4}|\d{0,3}d\d{1,3}) (?:\w+ )?damage"
    r"|\b(?P<second>\d{1,4}) (?:extra|additional|more|bonus) (?:\w+ )?damage"
    r"|\bdamage (?:increases|is increased) by (?P<third>\d{1,4})\b"
)
# All that may be left of a sentence, beside its edge and its amount, for the amount to be sure.
_PLAIN = re.compile(
    r"(?:(?:(?:(?:this|the) (?!next )(?:[\w-]+ ){1,3}?|it |they |he |she )?(?:also )?(?:deals?|does|adds?))"
    r"|(?:the|each) target takes|the|its)? ?(?:an?)? ?(?:to (?:the|each|that) target)?"
)
_OWN_DAMAGE = re.compile(r"(\d{1,5}) (?:\w+ )?damage,? (?:\(|(?=\+)|(?:plus|and) (?!\d)|or )(?:or )?")
_WHOLE_AMOUNT = re.compile(r"(\d{1,4}) (?:(?!extra|additional|more|bonus)\w+ )?damage")
_IGNORES_IMMUNITY = re.compile(
    r"(?:\b(?:ignor(?:es?|ing)|bypass(?:es|ing)?|(?:is not|isn['’]t) (?:reduced|affected) by)"
    r" (?:(?:all|any|the|a|an|each|their|its|(?:target|creature|enemy)['’]?s['’]?|damage) )*"
    rf"(?:(?P<type>{_TYPE}) )?(?:damage )?immunit(?:y|ies)\b(?: to (?P<to>\w+))?"
    r"|\bdamage (?:(?:that|which) )?(?:can['’]t|cannot) be reduced(?: in any way|$| by immunity))"
)
_OTHER_HITS = re.compile(r"\b(?:next|until|abilities|strikes|whenever)\b")
_THIS_HIT = re.compile(
    r"(?:additionally, )?(?:(?:this|the|its|all) (?:[\w'’]+ ){0,2})?"
    r"(?:damage|ability|strike|attack|it|ignores)\b"
)
_NOT_THIS_HIT = re.compile(
    r"(?:does|do|can)n?['’]t\b|\b(?:not|never|next|until|while|against|all(?:y|ies)|can ignore)\b"
)


def read_riders(clauses: Iterable[Clause], cost: int = 0) -> Iterator[Rider]:
    """Extra damage that hangs on something. Only an edge is something that a roll knows of."""
    for clause in clauses:
        text = clause.text.lower()
        is_counted = any(not each.conditional for each in clause.damage) and "edge" not in text
        if clause.gated or is_counted:
            continue
        if opening := _OWN_DAMAGE.match(text):
            text = _as_extra(text[opening.end() :], int(opening[1]))
        if not (extra := _EXTRA.search(text)):
            continue
        amount, edge = extra["first"] or extra["second"] or extra["third"], _WITH_EDGE.search(text)
        rest = " ".join(re.findall(r"[^\s,:()]+", _WITH_EDGE.sub("", text.replace(extra[0], "", 1))))
        if edge and amount.isdecimal() and _PLAIN.fullmatch(rest):
            is_double = all("double" in each for each in edge["edges"].split(" or "))
            type = next((word for word in extra[0].split() if word in DAMAGE_TYPES), None)
            yield Rider(clause.text, int(amount), type, 2 if is_double else 1, cost)
        elif not cost and not _OTHER_HITS.search(text):
            yield Rider(clause.text)


def _as_extra(text: str, damage: int) -> str:
    """After `5 damage`, `7 damage with an edge` is 2 more."""
    whole = _WHOLE_AMOUNT.match(text)
    if not whole or "edge" not in text or int(whole[1]) <= damage:
        return text
    return f"+{int(whole[1]) - damage}{text[whole.end(1) :]}"


def ignores_immunity(clauses: Iterable[Clause], type: str | None, in_tier: bool) -> bool:
    """Whether the clauses say, with no `if`, that the tier's damage of this type passes immunity by."""
    for clause in clauses:
        text = clause.text.lower()
        found = _IGNORES_IMMUNITY.search(text)
        if (
            not found
            or clause.gated
            or IF_WORD.search(text)
            or _NOT_THIS_HIT.search(text.replace(found[0], ""))
        ):
            if clause.damage and not in_tier:
                # What follows is about this paragraph's own damage.
                return False
            continue
        is_other_damage = any(e.conditional for e in clause.damage) if in_tier else not _THIS_HIT.match(text)
        if not is_other_damage and (found["type"] or found["to"]) in (None, type, "damage"):
            return True
    return False

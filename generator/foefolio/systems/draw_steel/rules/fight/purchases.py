"""Reads what an effect that costs further Malice, or more of a heroic resource, adds to its ability."""

import re
from dataclasses import replace

from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.fight.readings import Addition, Purchase
from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE
from foefolio.systems.draw_steel.rules.reading.clauses import Clause, read_clauses
from foefolio.systems.draw_steel.rules.reading.results import damage_dice, inflictions, rolled_tier
from foefolio.systems.draw_steel.rules.reading.riders import read_riders
from foefolio.systems.draw_steel.rules.reading.subjects import with_subjects

MAX_SENTENCES = 12

_BREAK = r"(?<=[.!?])\s+(?=[A-Z])|,? and (?=if |each target )|; "
_OPENING = r"(?i)^(?:additionally|for any tier outcome), "
_WHO = r"(?:(?:each|the|an?|any) (?:target|enemy|creature)|they)"
_GATE = r"(?P<gate>[MARIP] ?< ?[-−]?\d{1,3})"
_IS = r"(?:is|are|has|have|takes?) (?:also )?"
_EXTRA = r"(?:an? )?(?:extra |additional )"
_NAMES = "|".join(CONDITIONS)
_LASTING = rf"(?:knocked )?(?:{_NAMES}|\w+ weakness \d+)(?:(?:,? and|,) (?:{_NAMES}))*(?: \([\w ]+\))?"
_EFFECT = rf"(?:{_EXTRA})?(?P<effect>{_LASTING}|[\dd]+ (?:\w+ )?damage)(?: to (?:each|the) target)?"
_SURE = (
    rf"(?i){_WHO} who has {_GATE} {_IS}{_EFFECT}",
    rf"(?i)if {_WHO} ha(?:s|ve) {_GATE}, {_WHO} {_IS}{_EFFECT}",
    rf"(?i)(?:{_WHO} {_IS}|(?:this|the) (?:ability|strike) deals |{_GATE} )?{_EFFECT}",
)
_STRONGER = r"(?i)\b(?:the|its) potency (?:both )?increases? by (\d)"
_HEALS = r"(?i)(?!.*\b(?:all(?:y|ies)|target|if)\b)[^,]+ regains? Stamina equal to (half )?the damage dealt"
_LATER_OR_ELSEWHERE = (
    r"(?i)\b(?:start|end) of (?:each|their)|\b(?:while|when|whenever|enters?|instead|next)\b"
    r"|\b(?:adjacent to|within \w+ squares? of) (?:the|any|each|a) target"
)


def read_purchase(label: str, words: str, cost: int, user: str) -> Purchase:
    found = Purchase(label, words, cost, is_whole=True)
    sentences = [re.sub(_OPENING, "", each).strip(" .") for each in re.split(_BREAK, words)]
    for sentence in sentences[:MAX_SENTENCES]:
        sure = next(filter(None, (re.fullmatch(each, sentence) for each in _SURE)), None)
        if sure and (addition := _addition(read_clauses(f"{sure['gate'] or ''} {sure['effect']}"))):
            is_whole = found.is_whole and all(each.name in CONDITIONS for each in addition.inflicts)
            found = replace(found, additions=(*found.additions, addition), is_whole=is_whole)
        elif heals := re.fullmatch(_HEALS, sentence):
            found = replace(found, heals_by=2 if heals[1] else 1)
        elif (stronger := re.search(_STRONGER, sentence)) and not re.search(r"(?i)\b(?:if|for) ", sentence):
            is_whole = found.is_whole and stronger[0] == sentence
            found = replace(found, potency=int(stronger[1]), is_whole=is_whole)
        # Extra damage that comes with an edge is a rider of the tiers already.
        elif not any(read_riders(read_clauses(sentence), cost)):
            asked = _in_doubt(sentence, user)
            found = replace(found, additions=(*found.additions, *filter(None, [asked])), is_whole=False)
    return found


def _addition(clauses: tuple[Clause, ...]) -> Addition | None:
    """Dice that hang on a potency are not read."""
    tier, lasting = rolled_tier("", clauses), tuple(each for each in inflictions([clauses]) if each.lasting)
    dice = tuple(damage_dice([clauses]))
    if not (tier.damage or lasting or dice or any(each.damage for each in tier.potencies)):
        return None
    return Addition(tier.damage or 0, tier.damage_type, tier.potencies, lasting, dice)


def _in_doubt(sentence: str, user: str) -> Addition | None:
    """Extra damage or a condition for targets that the sentence picks out in its own way."""
    if re.search(_LATER_OR_ELSEWHERE, sentence):
        return None
    extra = re.search(rf"{_EXTRA}(?={DAMAGE.pattern})", sentence)
    last = re.search(
        rf"\b(?:is|are) (?:also )?({_LASTING})(?: (?:of|in|by) [^()]+?)?( \([\w ]+\))?$", sentence
    )
    is_own = any(c.own for each in with_subjects(read_clauses(sentence), user) for c in each.conditions)
    if extra and (amount := DAMAGE.match(sentence, extra.end())):
        addition = _addition(read_clauses(amount[0]))
    else:
        addition = _addition(read_clauses(last[1] + (last[2] or ""))) if last and not is_own else None
    return addition and replace(addition, ask=f"{sentence}.")

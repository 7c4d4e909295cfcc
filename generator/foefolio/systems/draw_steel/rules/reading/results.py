"""Turns a tier's clauses into what a roll applies: its numbers, and its effects on the target."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from foefolio.game.rules import DiceError, parse_dice
from foefolio.systems.draw_steel.rules.conditions import DURATIONS, END_OF_TURN
from foefolio.systems.draw_steel.rules.potency import Potency
from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE
from foefolio.systems.draw_steel.rules.reading.clauses import Clause, read_clauses, sure_damage
from foefolio.systems.draw_steel.rules.reading.lasting import IF_WORD, is_anothers, without_durations
from foefolio.systems.draw_steel.rules.reading.riders import ignores_immunity, read_riders
from foefolio.systems.draw_steel.rules.tiers import Amount, DamageDice, Infliction, Tier

MAX_RIDERS = 20

_NEXT_TURN = re.compile(r"until the end of (?:their|its|the target['’]s) next turn")
_OTHERWISE = re.compile(r"otherwise,? ", re.IGNORECASE)
# A comma or an `and` starts another effect, unless it only lengthens a list or describes the one before.
_NEXT_EFFECT = re.compile(
    r"(?:,? and |, (?:then )?)(?!(?:or|which|who|all(?:y|ies)|enem(?:y|ies)|objects?|creatures?|\w{3,}ing)\b)"
    r"|(?:,? and |, )(?=bleeding\b)",
    re.IGNORECASE,
)
_MOVED = re.compile(r"\b(push|pull|slid)e?[sd]?(?: the target| them)?(?: up to)? (\d+)(?: squares?)?")
_ABOUT_THE_TARGET = re.compile(
    r"^(?:(?:the|each|that) (?:target|creature|enemy) |they |it )?(?:(?:is|are) )?(?:(?:also|instead) )?"
)


def rolled_tier(
    text: str, clauses: Sequence[Clause], paragraphs: Sequence[tuple[int, Sequence[Clause]]] = ()
) -> Tier:
    """`paragraphs` are those of the ability that speak of this roll, each after its cost in Malice."""
    amounts = sure_amounts(clauses)
    riders = [each for cost, part in ((0, clauses), *paragraphs) for each in read_riders(part, cost)]
    first = amounts[0] if amounts else None
    potencies = tuple(_potencies(clauses))
    type = first.type if first else next((each.damage_type for each in potencies if each.damage), None)
    is_immunity_ignored = ignores_immunity(clauses, type, in_tier=True) or any(
        ignores_immunity(each, type, in_tier=False) for cost, each in paragraphs if not cost
    )
    return Tier(
        text,
        first.amount if first else None,
        first.type if first else None,
        potencies,
        tuple(amounts[1:]),
        is_immunity_ignored,
        tuple(riders[:MAX_RIDERS]),
    )


def sure_amounts(clauses: Sequence[Clause]) -> list[Amount]:
    """The fixed damage that the target is sure to take, with one sum for each type."""
    sums: dict[str | None, int] = {}
    for each in sure_damage(clauses):
        if each.amount is not None:
            sums[each.type] = sums.get(each.type, 0) + each.amount
    return [Amount(amount, type) for type, amount in sums.items()]


def clauses_of(tier: Tier) -> tuple[Clause, ...]:
    """A request may list potencies that its tier's text does not have."""
    clauses = read_clauses(tier.text)
    written = [clause.potency.characteristic for clause in clauses if clause.potency]
    if written == [each.characteristic for each in tier.potencies]:
        return clauses
    listed = (
        replace(next(iter(read_clauses(each.effect)), Clause("")), gated=True, potency=each)
        for each in tier.potencies
    )
    return (*(clause for clause in clauses if not clause.gated), *listed)


def inflictions(tiers: Sequence[Sequence[Clause]]) -> Iterator[Infliction]:
    """All that the tiers bring about, apart from the fixed damage that the target is sure to take."""
    for tier, clauses in enumerate(tiers, start=1):
        places = [at for at, clause in enumerate(clauses) if clause.potency]
        gates = {at: index for index, at in enumerate(places)}
        for at, (clause, after) in enumerate(pairwise([*clauses, Clause("")])):
            unless = gates.get(at + 1) if after.instead else None
            if at - 1 in gates and not clause.gated and (word := _OTHERWISE.match(clause.text)):
                clause, unless = next(iter(read_clauses(clause.text[word.end() :])), clause), gates[at - 1]
            blank = Infliction(tier, "", potency=gates.get(at), unless=unless)
            yield from _inflictions(clause, blank)


def plain_name(words: str) -> str:
    """The same for `The target is marked (EoT)` and `marked`."""
    bare = _ABOUT_THE_TARGET.sub("", without_durations(words).lower()).strip(" .,")
    return _MOVED.sub(lambda found: f"{found[1].replace('slid', 'slide')} {found[2]}", bare)


def _inflictions(clause: Clause, blank: Infliction) -> Iterator[Infliction]:
    doubtful = clause.choice or (clause.gated and not clause.potency)
    for each in clause.conditions:
        if not each.own:
            short = _NEXT_TURN.sub(END_OF_TURN, (each.duration or "").lower())
            duration = short if short in DURATIONS else each.duration
            ask = clause.text if doubtful or each.conditional else ""
            yield replace(blank, name=each.name, duration=duration, ask=ask)
    if_word = IF_WORD.search(clause.text)
    if doubtful or (if_word and not if_word["new_phrase"]):
        if not clause.conditions and (clause.gated or not (clause.damage or is_anothers(clause.text))):
            yield replace(blank, name=clause.text, ask=clause.text, lasting=False)
        return
    lasting = [plain_name(each.name) for each in clause.conditions]
    for phrase in _phrases(clause.text[: if_word.start()] if if_word else clause.text):
        name = plain_name(phrase)
        if any(each in name or name in each for each in lasting):
            continue
        is_dealt = (found := DAMAGE.search(phrase)) and found["amount"].isdecimal()
        if clause.gated or not is_dealt:
            is_dice = bool(found and any(each.dice and not each.conditional for each in clause.damage))
            yield replace(blank, name=phrase, lasting=False, dice=is_dice and not is_dealt)
    if clause.potency and not clause.text:
        yield replace(blank, lasting=False)


def _phrases(text: str) -> Iterator[str]:
    """The commas of `3 cold, fire, or acid damage` part nothing."""
    amounts, start = [found.span() for found in DAMAGE.finditer(text)], 0
    for gap in _NEXT_EFFECT.finditer(text):
        if not any(first < gap.start() < last for first, last in amounts):
            yield from filter(None, [text[start : gap.start()].strip(" ,")])
            start = gap.end()
    yield from filter(None, [text[start:].strip(" ,")])


def _potencies(clauses: Sequence[Clause]) -> Iterator[Potency]:
    for before, clause in pairwise([Clause(""), *clauses]):
        if gate := clause.potency:
            # In `5 damage or M<2 8 damage`, the potency adds 3.
            added = clause.fixed_damage - (before.fixed_damage if clause.instead else 0)
            if added > 0 and not clause.choice:
                type = next(each.type for each in clause.damage if each.amount and not each.conditional)
                gate = replace(gate, damage=added, damage_type=type)
            yield replace(gate, effect=clause.text)


def damage_dice(tiers: Sequence[Sequence[Clause]]) -> Iterator[DamageDice]:
    """Dice beside a fixed amount are left to the Director, as they tend to be dealt later."""
    for tier, clauses in enumerate(tiers, start=1):
        first = next(iter(sure_damage(clauses)), None)
        if not (first and first.dice) or sure_amounts(clauses):
            continue
        try:
            parse_dice(first.dice)
        except DiceError:
            continue
        yield DamageDice(tier, first.dice, first.type)

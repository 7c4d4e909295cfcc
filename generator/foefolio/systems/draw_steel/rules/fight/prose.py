"""Reads all that a fight needs of a creature's prose, so that no step has to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from foefolio.game.rules import MAX_ITEMS, MAX_TEXT
from foefolio.systems.draw_steel.rules.conditions import SAVE_ENDS, THIS_ROUND
from foefolio.systems.draw_steel.rules.creature import Creature, Effect, Feature
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.fight.purchases import read_purchase
from foefolio.systems.draw_steel.rules.fight.readings import (
    CreatureReading,
    FeatureReading,
    LeftToTable,
    OneType,
    RollNote,
    TableReading,
)
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS
from foefolio.systems.draw_steel.rules.reading import alternatives
from foefolio.systems.draw_steel.rules.reading.lasting import ENDED_BY_ACTION
from foefolio.systems.draw_steel.rules.tables import reworded
from foefolio.systems.draw_steel.rules.tiers import Infliction, Tier

_LISTS_TYPES = rf"(?i)\b(?:{'|'.join(DAMAGE_TYPES)})(?:,| or| and) [\w ,]{{1,200}} damage"
_QUOTED_AT = {
    "damage": r"^(?:Immunity|Weakness):",
    "out": r"\b0 Stamina",
    "winded": r"\bwinded(?! (?:creature|enem|target|all))",
}
_SENTENCE_END = r"(?<=[.!?])\s+(?=[A-Z])"
_EDGE = r"\b(?:(a double) edge|an edge)\b"
_EXTRA = r"\b(?:(?:an )?(?:extra|additional) (\d{1,3})|(\d{1,3}) (?:extra|additional))(?: \w+)? damage"
_EXTRA += r"|\+(\d{1,3}) (?:damage bonus|bonus to damage)"
_CHANGES_A_ROLL = rf"(?i){_EDGE}|{_EXTRA}|\b(?:a|double) bane\b|\bextra (?:\w+ ){{0,2}}damage"
_ON_DEFENCE = r"(?i)\b(?:strikes?|abilit(?:y|ies)|rolls?|attacks?) (?:made |used )?against "
_ON_DEFENCE += r"(?:them|him|her|it|the \w+) (?:gains?|takes?|ha(?:s|ve))\b"
_HAS_EDGE = r"(?i)\b(?:has|have|had|with) (?:an|a double) edge\b.*(?:extra|additional)"
_HAS_EDGE += r"|(?:extra|additional).*\b(?:has|have|had|with) an edge"
_FORCED = r"(?i)\b(?:vertical(?:ly)? )?(?:push|pull|slide|slid)(?:e[sd]|s)? (?:up to )?\d+"
_TEST = r"(?i)\b(?:makes?|succeeds? on) (?:an? |either )(?:\w+ ){0,3}test\b"
_COUNTS = ("one", "two", "three", "four", "five")
_GRANTS_RECOVERY = r"(?i)^(?:(?:each|the) target|you) (?:can|may) spend a Recovery\b"
_HALVES = r"(?i)^(?!if )[\w' -]{1,40} (?:halves?|takes? (?:only )?half(?: of)?) the (?:triggering )?damage\b"
_HEADS = ("Target", "Trigger")
_COST = r"(?i)(\d{{1,3}})[-–+ \d]*{}"
_TESTED = rf"(?i)\b({'|'.join(CHARACTERISTICS)})(?= test\b| or \w+ test\b)"
_THIS_ROUND = (
    r"(?:until the end of (?:the|this) round|until the round ends|for (?:this|the(?: rest of the)?) round)"
)
_UNTIL_GONE = r"until the (\w+) (?:disappears|dissipates|clears|lifts|fades|ends|is gone)"
_SAVES = r"\b(?:saves?|saving throws?)\b(?! ends\))"
_END_EFFECT = (
    r"(?i)\btake (\d{1,3}) damage (?:or [^.]{1,100} )?to end (one|up to two) (?:[\w-]+ ){0,2}effects?\b"
)


def read_for_fight(creature: Creature) -> tuple[Creature, CreatureReading]:
    """The creature, whose tiers now say what a potency replaces, and the rest of what its prose says."""
    read = [
        _feature(each, creature.currency, "" if each.family else creature.name) for each in creature.features
    ]
    traits = (each for each in creature.features if not (each.action or each.family or each.rolls))
    notes = [
        note for trait in traits for note in _trait_notes(trait) if not re.search(_ON_DEFENCE, note.words)
    ]
    passive = (f for f in creature.features if not f.family and (not f.action or "triggered" in f.action))
    quotes = [f"{feature.name}: {' '.join(feature.words)}"[:MAX_TEXT] for feature in passive]
    reminders = {at: tuple(q for q in quotes if re.search(pattern, q)) for at, pattern in _QUOTED_AT.items()}
    sentences = (each for words in quotes for each in re.split(_SENTENCE_END, words))
    # End Effect has its own button.
    saves = [each for each in sentences if re.search(_SAVES, each) and not re.search(_END_EFFECT, each)]
    end_effect = next(filter(None, (re.search(_END_EFFECT, each) for each in quotes)), None)
    return replace(creature, features=tuple(feature for feature, _ in read)), CreatureReading(
        tuple(reading for _, reading in read),
        tuple(notes[:MAX_ITEMS]),
        tuple(each for each in notes[:MAX_ITEMS] if re.search(r"\b[Aa]ll(?:y|ies) ", each.words)),
        {at: own for at, own in (reminders | {SAVE_ENDS: tuple(saves[:MAX_ITEMS])}).items() if own},
        int(end_effect[1]) if end_effect else 0,
        (1 if end_effect[2].lower() == "one" else 2) if end_effect else 0,
    )


@lru_cache(maxsize=256)
def _feature(feature: Feature, currency: str, user: str) -> tuple[Feature, FeatureReading]:
    """Each of a family's creatures has the same Malice features."""
    costs = {label: re.search(_COST.format(re.escape(currency)), label) for label, _ in feature.lines}
    paid = [
        read_purchase(label, text[:MAX_TEXT], int(cost[1]), user)
        for label, text in feature.lines
        if (cost := costs[label])
    ]
    free = [(label, text) for label, text in feature.lines if not costs[label] and label not in _HEADS]
    sentences = [each[:MAX_TEXT] for _, text in free for each in re.split(_SENTENCE_END, text)]
    wanted = (each for each in sentences if re.search(_TEST, each) or re.search(_FORCED, each))
    public = [
        each.rstrip(".") for each in wanted if not re.search(r"\d Stamina|Stamina (?:of|is|to) \d", each)
    ]
    # A cost such as `2+ Malice` or `1 Malice per minion` may take any amount.
    is_open = re.search(r"[-–+]|\bper\b", feature.extras)
    effects = tuple(
        replace(
            each,
            tiers=_with_replacements(each.tiers),
            inflicts=tuple(_timed(one, sentences) for one in each.inflicts),
        )
        for each in feature.effects
    )
    tested = {each.lower() for each in re.findall(_TESTED, " ".join(sentences))}
    test = tested.pop() if len(tested) == 1 else ""
    notes, target = _notes(feature.name, sentences), dict(feature.lines).get("Target", "").lower()
    granting = [each for each in sentences if re.search(_GRANTS_RECOVERY, each) and not feature.rolls]
    is_guard = feature.action == "triggered action" and target == "self" and not feature.price
    halving = [found for each in sentences if is_guard and (found := re.search(_HALVES, each))]
    return replace(feature, effects=effects), FeatureReading(
        tuple(replace(_table(each), test=test if each.roll is None else "") for each in feature.rolls),
        # Extra damage that comes with an edge, or is bought with Malice, is worked out with the roll.
        tuple(each for each in notes if feature.rolls and not re.search(_HAS_EDGE, each.words)),
        tuple(public[:MAX_ITEMS]),
        tuple(paid[:MAX_ITEMS]),
        1 if is_open else min(map(int, re.findall(r"\d{1,3}", feature.extras)), default=1),
        feature.is_area,
        _target_count(target, is_for_all=feature.family and bool(feature.rolls)),
        is_for_self=target == "self",
        includes_self=target.startswith("self"),
        needs_grab="grabbed" in target,
        grants_recovery=bool(granting),
        halves=bool(halving),
        says_more=len(sentences)
        > len(granting) + sum(each[0] == each.string.rstrip(".") for each in halving),
    )


def _target_count(target: str, is_for_all: bool) -> int:
    """`is_for_all` is for a feature that names no target."""
    if re.search(r"\b(?:each|all)\b(?! other)", target) or (is_for_all and target in ("", "special")):
        return 0
    count = next((at for at, word in enumerate(_COUNTS, 1) if re.search(rf"\b(?:{word}|{at})\b", target)), 1)
    return count + target.startswith("self and")


def _timed(effect: Infliction, sentences: Sequence[str]) -> Infliction:
    """It ends with the round if its tier says so, or if the mist or whatever else causes it does."""
    cause = re.fullmatch(_UNTIL_GONE, effect.duration or "")
    if cause or not (effect.duration or effect.name in ENDED_BY_ACTION):
        about = rf"\b{cause[1]}\b.*" if cause else r"^An? .*\b(?:lasts|lingers|hangs|remains)\b.*"
        ends = any(re.search(about + _THIS_ROUND, each) for each in sentences)
    else:
        ends = bool(re.fullmatch(_THIS_ROUND, effect.duration or ""))
    return replace(effect, duration=THIS_ROUND) if ends else effect


def _with_replacements(tiers: Sequence[Tier]) -> tuple[Tier, ...]:
    return tuple(map(alternatives.with_replacement, tiers))


def _table(table: Effect) -> TableReading:
    has_choice = any(re.search(_LISTS_TYPES, tier.text) for tier in table.tiers)
    types = {}
    for type in alternatives.type_choices(table.tiers) if has_choice else ():
        narrowed = reworded(table, [alternatives.with_type(tier.text, type) for tier in table.tiers])
        types[type] = OneType(_with_replacements(narrowed.tiers), narrowed.dice)
    left = [each for number in range(1, len(table.tiers) + 1) for each in _left_to_table(table, number)]
    return TableReading(types, tuple(left[:MAX_ITEMS]))


def _left_to_table(table: Effect, number: int) -> Iterator[LeftToTable]:
    """Forced movement, and whatever else a potency brings that is neither damage nor a condition."""
    tier, gated = table.tiers[number - 1], []
    sure, lasting = (
        re.findall(_FORCED, tier.text),
        [each.name for each in table.inflicts if each.tier == number],
    )
    for at, potency in enumerate(tier.potencies):
        moves = re.findall(_FORCED, potency.effect)
        for move in (each for each in moves if each in sure):
            sure.remove(move)
        is_held = potency.damage or any(name in potency.effect for name in lasting)
        gated += [LeftToTable(number, each, at) for each in moves or [potency.effect] * (not is_held) if each]
    yield from (*(LeftToTable(number, each) for each in sure), *gated)


def _trait_notes(trait: Feature) -> list[RollNote]:
    free = (text for label, text in trait.lines if not re.search(r"\d", label))
    return _notes(trait.name, [each[:MAX_TEXT] for text in free for each in re.split(_SENTENCE_END, text)])


def _notes(name: str, sentences: Sequence[str]) -> list[RollNote]:
    notes = []
    for words in (each for each in sentences if re.search(_CHANGES_A_ROLL, each)):
        edge, extra = re.search(_EDGE, words), re.search(_EXTRA, words)
        edges = 1 + bool(edge[1]) if edge and not re.search(_HAS_EDGE, words) else 0
        notes.append(RollNote(name, words, edges, int(next(filter(None, extra.groups()))) if extra else 0))
    return notes[:MAX_ITEMS]

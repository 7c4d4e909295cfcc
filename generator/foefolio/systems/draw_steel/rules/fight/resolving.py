"""What an ability does to its targets once it is paid for: the roll, its damage and its lasting effects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from foefolio.engine.dice import notation, rolling
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import describe
from foefolio.engine.fights.events import Used
from foefolio.engine.fights.state import Hero, ids, numbered
from foefolio.systems.draw_steel.rules import conditions
from foefolio.systems.draw_steel.rules.ability import Ability, Result, Target, apply_tier, raise_potencies
from foefolio.systems.draw_steel.rules.creature import Effect, Feature
from foefolio.systems.draw_steel.rules.effects import LastingEffect
from foefolio.systems.draw_steel.rules.fight import events, harm, lasting_effects, prose
from foefolio.systems.draw_steel.rules.fight.state import (
    Foe,
    Play,
    Question,
    benefit_of,
    conditions_of,
    headcount,
)
from foefolio.systems.draw_steel.rules.squad import check_attackers
from foefolio.systems.draw_steel.rules.tiers import Amount
from foefolio.systems.draw_steel.rules.using import roll_ability


@dataclass(frozen=True)
class Aim:
    id: str
    minions: int
    edges: int
    banes: int
    tier: int
    caught: int
    """How many of a target squad's minions are in the area."""
    malicious: bool
    """Whether Malicious Strike is for this target."""
    applies: Mapping[str, bool]
    """Whether each of `prose.roll_notes` holds for this target, by its index."""


def in_order(play: Play, used: Feature, aims: Sequence[Aim]) -> list[Aim]:
    """Malicious Strike goes to the first target, so the one that it was meant for leads.

    In an area, squads go first, so that a blast that kills their captain meets the Stamina that they had.
    """
    led = {foe.id for foe in play.state.foes if foe.captain and used.is_area}
    return sorted(aims, key=lambda aim: (not aim.malicious, aim.id not in led))


def roll_power(
    play: Play, user: Foe, used: Feature, table: Effect, aims: Sequence[Aim], ignore_conditions: bool
) -> None:
    if not aims:
        raise EngineError("Choose at least one target.")
    sheet, victims = play.sheet(user), [play.state.anyone(aim.id) for aim in aims]
    joint = sheet.is_squad_attack(used)
    if joint:
        check_attackers([aim.minions for aim in aims], headcount(play, user))
    targets, extras = [], []
    for aim, victim in zip(aims, victims, strict=True):
        chosen = _chosen_notes(play, user, used, aim)
        extras.append(sum(each.damage for each in chosen))
        edges = aim.edges + sum(each.edges for each in chosen)
        target = Target(victim.name, aim.minions if joint else 1, edges, aim.banes, _scores(play, victim))
        if not ignore_conditions:
            more = _modifiers(play, user, used, victim, aims)
            if more.steps:
                play.emit(events.ConditionsCounted(aim.id, more.edges, more.banes, working=more.steps))
            target = replace(target, edges=edges + more.edges, banes=aim.banes + more.banes)
        targets.append(target)
    ability = Ability(
        used.name,
        used.keywords,
        bonus=table.roll,
        tiers=table.tiers,
        main_action=used.action == "main action",
    )
    boost, benefit = _spend_potency_bonus(user, table), benefit_of(play, user)
    rolled = roll_ability(play.roller, ability, boost, targets, sheet.free_strike, benefit)
    outcome = rolled.outcome.lower()
    play.emit(Used(user.id, used.name, ids(victims), rolled.total, outcome, working=rolled.shared_steps))
    for aim, each, extra in zip(aims, rolled.targets, extras, strict=True):
        tier, working = each.roll.tier, (*each.roll_steps, *each.result.working)
        play.emit(events.TierReached(aim.id, tier, each.result.tier.text, False, working=working))
        _apply(play, user, used, table, replace(aim, tier=tier), each.result, extra)


def _chosen_notes(play: Play, user: Foe, used: Feature, aim: Aim) -> list[prose.RollNote]:
    offered = prose.roll_notes(play, user, used) if any(aim.applies.values()) else []
    chosen = [each for at, each in enumerate(offered) if aim.applies.get(str(at))]
    for each in chosen:
        play.emit(events.ProseApplied(aim.id, each.name, each.edges, each.damage))
    return chosen


def apply_tests(play: Play, user: Foe, used: Feature, table: Effect, aims: Sequence[Aim]) -> None:
    ability, steps = raise_potencies(Ability(tiers=table.tiers), _spend_potency_bonus(user, table))
    play.emit(Used(user.id, used.name, tuple(aim.id for aim in aims), working=steps))
    for aim in aims:
        victim = play.state.anyone(aim.id)
        result = apply_tier(ability.tiers[aim.tier - 1], Target(scores=_scores(play, victim)))
        play.emit(events.TierReached(aim.id, aim.tier, result.tier.text, True, working=result.steps))
        _apply(play, user, used, table, aim, result)


def _spend_potency_bonus(user: Foe, table: Effect) -> int:
    boost = user.potency_bonus if any(tier.potencies for tier in table.tiers) else 0
    user.potency_bonus -= boost
    return boost


def _scores(play: Play, victim: Hero | Foe) -> Mapping[str, int]:
    return victim.scores if isinstance(victim, Hero) else play.sheet(victim).characteristics


def _apply(
    play: Play, user: Foe, used: Feature, table: Effect, aim: Aim, result: Result, extra: int = 0
) -> None:
    victim, tier = play.state.anyone(aim.id), result.tier
    # An area's cap on a minion counts the whole tier, so a squad takes it as one amount.
    is_capped = used.is_area and isinstance(victim, Foe) and play.sheet(victim).is_minion
    first, *further = [Amount(result.damage, tier.damage_type)] if is_capped else result.amounts
    for each in (each for each in table.dice if each.tier == aim.tier and not result.replaced):
        play.roller.roll_the_rest()
        thrown = rolling.roll(notation.parse(each.dice), play.roller)
        play.emit(events.DamageAdded(aim.id, max(thrown.total, 0), "dice", working=thrown.steps))
        first = Amount(first.amount + max(thrown.total, 0), each.type)
    first = Amount(first.amount + extra, first.type)
    waiting = (first, *further) if result.rival else ()
    damage, further = (0, []) if waiting else (first.amount, further)
    if "strike" in used.keywords:
        damage += malicious_damage(play, user, victim)
    harm.deal(play, victim, damage, first.type, aim.caught, used.is_area, tier.ignores_immunity)
    for part in further:
        harm.deal(play, victim, part.amount, part.type, ignores_immunity=tier.ignores_immunity)
    _inflict(play, user, victim, table, aim.tier, result, waiting)


def with_type_chosen(play: Play, used: Feature, table: Effect, type: str | None) -> Effect:
    """The first of the types on offer stands in for a choice that was not made."""
    choices = table.type_choices
    if type and type not in choices:
        raise EngineError(f"{used.name} offers no choice of {describe(type)} damage.")
    if not choices:
        return table
    play.emit(events.DamageTypeChosen(type or choices[0], choices))
    return table.with_type(type or choices[0])


def _modifiers(
    play: Play, user: Foe, used: Feature, victim: Hero | Foe, aims: Sequence[Aim]
) -> conditions.Modifiers:
    def sources(unit: Hero | Foe, name: str) -> set[str | None]:
        return {effect.source for effect in play.state.effects.get(unit.id, ()) if effect.name == name}

    taunters = sources(user, "taunted")
    return conditions.roll_modifiers(
        conditions.Circumstances(
            conditions_of(play, user),
            conditions_of(play, victim),
            used.keywords,
            fears_target=victim.id in sources(user, "frightened"),
            feared_by_target=user.id in sources(victim, "frightened"),
            targets_grabber=any(aim.id in sources(user, "grabbed") for aim in aims),
            targets_taunter=any(aim.id in taunters for aim in aims),
            taunter_in_line=not any(play.state.anyone(each).out for each in taunters if each),
        )
    )


def malicious_damage(play: Play, user: Foe, victim: Hero | Foe) -> int:
    extra, user.strike_bonus = user.strike_bonus, 0
    if extra:
        play.emit(events.DamageAdded(victim.id, extra, "malicious strike"))
    return extra


def _left_to_table(result: Result, lasting: Sequence[str]) -> tuple[str, ...]:
    """Forced movement, and whatever else a potency brings that no other event tells."""
    potencies = [*zip(result.tier.potencies, result.landed, strict=True)]
    left = prose.forced_movement(result.tier.text)
    for potency, landed in potencies:
        moves = prose.forced_movement(potency.effect)
        for move in (each for each in moves if not landed and each in left):
            left.remove(move)
        is_told = moves or potency.damage or any(name in potency.effect for name in lasting)
        left += [potency.effect] if landed and potency.effect and not is_told else []
    return tuple(left)


def _inflict(
    play: Play,
    user: Foe,
    victim: Hero | Foe,
    table: Effect,
    number: int,
    result: Result,
    waiting: tuple[Amount, ...],
) -> None:
    """Apply a tier's lasting effects, and ask about those whose potency met no known score."""
    tier, blank = table.tiers[number - 1], partial(Question, "potency", victim.id)
    potencies = [*zip(result.tier.potencies, result.landed, strict=True)]
    unknown = [str(each) if landed is None else "" for each, landed in potencies]
    questions = {
        label: blank(
            label,
            damage=each.damage,
            damage_type=each.damage_type or tier.damage_type,
            ignores_immunity=tier.ignores_immunity,
        )
        if each.damage
        else blank(label)
        for label, each in zip(unknown, result.tier.potencies, strict=True)
        if label
    }
    if result.rival:
        label, instead = unknown[result.rival[0]], result.rival[1].amounts
        questions[label] = blank(
            label, ignores_immunity=tier.ignores_immunity, if_lands=instead, if_resisted=waiting
        )
    for each in (each for each in table.inflicts if each.tier == number):
        gate, rival = (
            "" if at is None else numbered(unknown, at, "potency") for at in (each.potency, each.unless)
        )
        effect = LastingEffect(each.name, each.duration, user.id)
        if each.lands(result.landed) is False:
            continue
        if each.ask:
            words = gate or each.ask
            # This question stands for the potency's own, unless that one has something to bring.
            if questions.get(words) == blank(words):
                del questions[words]
            label = f"{each.name}, from “{words}”"
            questions[label] = blank(label, (effect,))
        elif gate:
            asked = questions.get(gate, blank(gate))
            questions[gate] = replace(asked, effects=(*asked.effects, effect))
        elif rival:
            asked = questions.get(rival, blank(rival))
            questions[rival] = replace(asked, otherwise=(*asked.otherwise, effect))
        else:
            lasting_effects.inflict(play, victim, effect)
    if suffered := tuple(each.effect for each, landed in potencies if landed and each.effect):
        play.emit(events.PotenciesLanded(victim.id, suffered))
    if left := _left_to_table(result, [each.name for each in table.inflicts if each.tier == number]):
        play.emit(events.EffectLeftToTable(victim.id, left))
    if not victim.out:
        play.state.questions += questions.values()

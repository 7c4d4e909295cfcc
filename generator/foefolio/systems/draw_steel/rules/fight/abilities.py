"""Using an ability or a Malice feature: paying for it, rolling it, and applying what it does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from foefolio.engine import notation, rolling
from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fields import COUNT, FLAG, Optional, Reader, describe, integer, list_of, record, text
from foefolio.engine.fights.table import Actions, Hero, find, numbered
from foefolio.engine.text import listed
from foefolio.systems.draw_steel.rules import conditions, malice, rounds
from foefolio.systems.draw_steel.rules.ability import Ability, Target, apply_tier, raise_potencies
from foefolio.systems.draw_steel.rules.effects import Effect
from foefolio.systems.draw_steel.rules.fight import harm
from foefolio.systems.draw_steel.rules.fight.state import (
    Feature,
    Foe,
    Play,
    Question,
    Roll,
    anyone,
    benefit_of,
    conditions_of,
    may_buy_feature,
    round_is_starting,
    squad_of,
)
from foefolio.systems.draw_steel.rules.operations.rolls import result_fields, use_ability
from foefolio.systems.draw_steel.rules.squad import check_attackers, joint_free_strike

ACTIONS = Actions()


@dataclass(frozen=True)
class Aim:
    id: str
    minions: int
    edges: int
    banes: int
    tier: int
    caught: int
    """How many of a target squad's minions are in the area."""


_ONE = Optional(integer(1), 1)
_AIM = record(
    Aim, id=text, minions=_ONE, edges=COUNT, banes=COUNT, tier=Optional(integer(1, 3), 1), caught=_ONE
)

_USE: dict[str, Reader] = {
    "roll": COUNT,
    "targets": Optional(list_of(_AIM), ()),
    "extra": COUNT,
    "ignore_conditions": FLAG,
}


@ACTIONS.add(unit=text, feature=integer(), **_USE)
def use(
    play: Play,
    unit: str,
    feature: int,
    roll: int,
    targets: Sequence[Aim],
    extra: int,
    ignore_conditions: bool,
) -> None:
    user = _able(play, unit)
    used: Feature = numbered(play.sheet(user).features, feature, "ability")
    play.announce(f"{user.name} uses {used.name}")
    if "dazed" in conditions_of(play, user) and used.action in conditions.BARRED_WHILE_DAZED:
        play.say(f"A dazed creature gets no {used.action}s", about=user)
    # An ability's further rolls are part of the use that has been paid for.
    if not roll:
        _pay_for(play, user, used, extra)
    table: Roll | None = numbered(used.rolls, roll, "roll") if used.rolls else None
    if used.is_area:
        # Squads go first, so that a blast that also kills their captain meets the Stamina that they had.
        led = {foe.id for foe in play.state.foes if foe.captain}
        targets = sorted(targets, key=lambda aim: aim.id not in led)
    if table and table.bonus is not None:
        _roll(play, user, used, table, targets, ignore_conditions)
    elif table and targets:
        _test(play, user, used, table, targets)
    else:
        play.say(*used.words)
    if not roll and conditions.triggers_bleeding(used.action.removeprefix("free ")):
        _ask_about_bleeding(play, user)


@ACTIONS.add(unit=text, name=text, **_USE)
def buy(play: Play, unit: str, name: str, **fields: Any) -> None:
    """Use a family's Malice feature, which each of its creatures lists in a different place."""
    user = _able(play, unit)
    for index, feature in enumerate(play.sheet(user).features):
        if feature.family and feature.name == name:
            return use(play, unit, index, **fields)
    raise EngineError(f"{user.name} has no Malice feature {describe(name)}.")


@ACTIONS.add(unit=text, targets=list_of(_AIM, least=1))
def free_strike(play: Play, unit: str, targets: Sequence[Aim]) -> None:
    user = _able(play, unit)
    sheet, bonus = play.sheet(user), benefit_of(play, user).to("strike_damage")
    play.announce(f"{user.name} makes a free strike")
    for aim in targets:
        target = anyone(play, aim.id)
        strike = joint_free_strike(sheet.free_strike, aim.minions, bonus, _headcount(play, user))
        play.say(strike.step, about=target)
        _deal(play, target, strike.amount + _malicious_damage(play, user, target), sheet.free_strike_type)
    _ask_about_bleeding(play, user)


@ACTIONS.add(unit=text)
def brutal_effectiveness(play: Play, unit: str) -> None:
    user, feature = _buyer(play, unit), malice.BRUTAL_EFFECTIVENESS
    play.announce(f"{user.name} gains {feature.name}")
    _paid(play, malice.spend(play.state.malice, feature.cost, feature.name, play.state.feature_bought))
    play.state.feature_bought = True
    user.potency_bonus = malice.BRUTAL_POTENCY_BONUS


@ACTIONS.add(unit=text, extra=COUNT)
def malicious_strike(play: Play, unit: str, extra: int) -> None:
    state, user = play.state, _buyer(play, unit)
    highest = max([0, *play.sheet(user).scores.values()])
    bought = malice.malicious_strike(
        state.malice, highest, extra, malice_must_wait(play), state.feature_bought
    )
    play.announce(f"{user.name} gains {malice.MALICIOUS_STRIKE.name}")
    _paid(play, bought)
    user.strike_bonus, state.feature_bought = bought.damage, True
    state.malicious_rounds = sorted({*state.malicious_rounds, state.round})[-2:]


def malice_must_wait(play: Play) -> bool:
    return play.state.round - 1 in play.state.malicious_rounds


def _able(play: Play, unit: str) -> Foe:
    user = find(play.state.foes, unit)
    if user.out:
        raise EngineError(f"{user.name} is out of the fight.")
    return user


def _buyer(play: Play, unit: str) -> Foe:
    user = _able(play, unit)
    if not may_buy_feature(play, user):
        raise RuleError(f"A Malice feature is for the monster whose turn it is, not {user.name}.", "malice")
    return user


def _ask_about_bleeding(play: Play, user: Foe) -> None:
    if "bleeding" in conditions_of(play, user):
        play.state.questions.append(Question("bleeding", user.id))


def _headcount(play: Play, user: Foe) -> int:
    return squad_of(play, user).alive if play.sheet(user).is_minion else 1


def _paid(play: Play, purchase: malice.Purchase) -> None:
    play.state.malice = purchase.left
    play.say(*purchase.steps)


def _pay_for(play: Play, user: Foe, used: Feature, extra: int) -> None:
    state = play.state
    if used.family:
        _buyer(play, user.id)
    if used.villain_action:
        own_turn = user.group == (state.acting or state.last)
        spent = state.villain_round == state.round
        done = rounds.use_villain_action(used.villain_action, user.villain_actions, spent, own_turn)
        if round_is_starting(play):
            raise RuleError(
                "A villain action follows a turn, and this round has had none.", "villain actions"
            )
        user.villain_actions, state.villain_round = list(done), state.round
    if used.cost + extra:
        _paid(
            play,
            malice.spend(state.malice, used.cost + extra, used.name, used.family and state.feature_bought),
        )
    state.feature_bought |= used.family


def _roll(
    play: Play, user: Foe, used: Feature, roll: Roll, aims: Sequence[Aim], ignore_conditions: bool
) -> None:
    if not aims:
        raise EngineError("Choose at least one target.")
    sheet, victims = play.sheet(user), [anyone(play, aim.id) for aim in aims]
    joint = sheet.is_squad_attack(used)
    if joint:
        check_attackers([aim.minions for aim in aims], _headcount(play, user))
    targets = []
    for aim, victim in zip(aims, victims, strict=True):
        target = Target(victim.name, aim.minions if joint else 1, aim.edges, aim.banes, _scores(play, victim))
        if not ignore_conditions:
            from_conditions = _modifiers(play, user, used, victim, aims)
            play.say(*from_conditions.steps, about=victim)
            target = replace(
                target, edges=aim.edges + from_conditions.edges, banes=aim.banes + from_conditions.banes
            )
        targets.append(target)
    ability = Ability(
        used.name, used.keywords, bonus=roll.bonus, tiers=roll.tiers, main_action=used.action == "main action"
    )
    boost, benefit = _spend_potency_bonus(user, roll), benefit_of(play, user)
    answer = use_ability(play.roller, ability, boost, tuple(targets), sheet.free_strike, benefit)
    play.total = answer["total"]
    play.title += f": {answer['outcome'].lower()}"
    play.told[0] = play.title
    play.say(*answer["steps"])
    for aim, result in zip(aims, answer["targets"], strict=True):
        _apply(play, user, used, roll, aim, result)


def _test(play: Play, user: Foe, used: Feature, table: Roll, aims: Sequence[Aim]) -> None:
    ability, steps = raise_potencies(Ability(tiers=table.tiers), _spend_potency_bonus(user, table))
    play.say(*steps)
    for aim in aims:
        victim = anyone(play, aim.id)
        result = apply_tier(ability.tiers[aim.tier - 1], Target(scores=_scores(play, victim)))
        play.say(*result.steps, about=victim)
        _apply(play, user, used, table, aim, {**result_fields(result), "tier": aim.tier})


def _spend_potency_bonus(user: Foe, roll: Roll) -> int:
    boost = user.potency_bonus if any(tier.potencies for tier in roll.tiers) else 0
    user.potency_bonus -= boost
    return boost


def _scores(play: Play, victim: Hero | Foe) -> dict[str, int]:
    return victim.scores if isinstance(victim, Hero) else play.sheet(victim).scores


def _apply(play: Play, user: Foe, used: Feature, roll: Roll, aim: Aim, result: dict[str, Any]) -> None:
    victim, damage, type = anyone(play, aim.id), result["damage"], result["damage_type"]
    play.say(f"Tier {result['tier']} reads: {result['text']}", about=victim)
    for each in (each for each in roll.dice if each.tier == result["tier"]):
        thrown = rolling.roll(notation.parse(each.dice), play.roller)
        play.say(*thrown.steps, about=victim)
        damage, type = damage + max(thrown.total, 0), each.type
    damage += _malicious_damage(play, user, victim) if "strike" in used.keywords else 0
    _deal(play, victim, damage, type, aim.caught, used.is_area)
    _inflict(play, user, victim, roll, result)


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
            targets_grabber=victim.id in sources(user, "grabbed"),
            targets_taunter=any(aim.id in taunters for aim in aims),
            taunter_in_line=not any(anyone(play, each).out for each in taunters if each),
        )
    )


def _malicious_damage(play: Play, user: Foe, victim: Hero | Foe) -> int:
    """Ruling: Malicious Strike goes to the first target in the list."""
    extra, user.strike_bonus = user.strike_bonus, 0
    if extra:
        play.say(f"{malice.MALICIOUS_STRIKE.name} adds {extra} damage", about=victim)
    return extra


def _deal(
    play: Play, victim: Hero | Foe, amount: int, type: str | None, minions: int = 1, area: bool = False
) -> None:
    if not amount:
        return
    play.tell(f"{victim.name} takes {' '.join(filter(None, [str(amount), type]))} damage")
    if isinstance(victim, Foe) and not victim.out:
        harm.hurt(play, victim, amount, type, minions, area)


def _inflict(play: Play, user: Foe, victim: Hero | Foe, roll: Roll, result: dict[str, Any]) -> None:
    """Apply a tier's lasting effects, and ask about those whose potency met no known score."""
    potencies = result["potencies"]
    doubts: dict[str, list[Effect]] = {each["label"]: [] for each in potencies if each["applies"] is None}
    for each in (each for each in roll.inflicts if each.tier == result["tier"]):
        gate = None if each.potency is None else numbered(potencies, each.potency, "potency")
        effect = Effect(each.name, each.duration, user.id)
        if gate and gate["applies"] is False:
            continue
        if each.ask:
            doubts.pop(gate["label"] if gate else "", None)
            doubts[f"{each.name}, from “{each.ask}”"] = [effect]
        elif gate and gate["applies"] is None:
            doubts.setdefault(gate["label"], []).append(effect)
        else:
            harm.inflict(play, victim, effect)
    if landed := [each["effect"] for each in potencies if each["applies"] and each["effect"]]:
        play.tell(f"{victim.name} does not resist: {listed(landed)}")
    if not victim.out:
        play.state.questions += [
            Question("potency", victim.id, label, tuple(held)) for label, held in doubts.items()
        ]

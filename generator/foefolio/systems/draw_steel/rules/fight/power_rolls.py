"""What an ability does to its targets once it is paid for: the power roll or test, and its potencies."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from foefolio.game.fights import (
    ActionGained,
    Blow,
    Combatant,
    Condition,
    Noted,
    Part,
    Play,
    Prompt,
    Result,
    Rolled,
    about,
    add_prompt,
    befall,
    conditions_of,
    may_have,
    numbered,
    thrown,
)
from foefolio.game.rules import (
    EngineError,
    Roller,
    counted,
    describe,
    dice_from,
    frozen,
    listed,
    number,
    signed,
)
from foefolio.systems.draw_steel.rules import ability, captain, conditions, malice, power
from foefolio.systems.draw_steel.rules.ability import Ability, Target
from foefolio.systems.draw_steel.rules.creature import Effect
from foefolio.systems.draw_steel.rules.fight import paying, squads
from foefolio.systems.draw_steel.rules.fight.readings import Purchase, RollNote, TableReading
from foefolio.systems.draw_steel.rules.fight.sheets import Move, monster_of
from foefolio.systems.draw_steel.rules.fight.squads import SquadAim
from foefolio.systems.draw_steel.rules.squad import check_attackers
from foefolio.systems.draw_steel.rules.tiers import Amount
from foefolio.systems.draw_steel.rules.using import roll_ability

POTENCY_BONUS, STRIKE_BONUS = "potency_bonus", "strike_bonus"
MAX_ROLL_NOTES = 12
_BY_TARGET = ("frightened", "grabbed", "taunted")
_UNMODIFIED = conditions.Modifiers(0, 0, ())


@frozen
class TierReached(Noted):
    target: str
    tier: int


@frozen
class Use:
    """One of a monster's tables, as it is being used."""

    user: Combatant
    move: Move
    table: Effect
    reading: TableReading
    purchases: Sequence[Purchase] = ()


def use_of(
    play: Play, user: Combatant, move: Move, way: int, type: str, purchases: Sequence[Purchase]
) -> Use:
    """The first of the damage types on offer stands in for a choice that was not made."""
    table, reading = move.feature.rolls[way], move.reading.tables[way]
    if type and type not in reading.types:
        raise EngineError(f"{move.feature.name} offers no choice of {describe(type)} damage.")
    if reading.types:
        type = type or next(iter(reading.types))
        play.emit(Noted(text=f"Damage type: {type}, from {listed(reading.types, 'or')}"))
        table = replace(table, tiers=reading.types[type].tiers, dice=reading.types[type].dice)
    return Use(user, move, paying.with_purchases(table, purchases), reading, purchases)


def roll_notes(play: Play, user: Combatant, move: Move) -> list[RollNote]:
    """From the ability, from its user's traits, and from the traits of others that speak of allies."""
    allies = (each for each in play.state.standing() if each.side == user.side)
    others = (monster_of(play, foe).reading for foe in allies if foe.creature and foe is not user)
    lent = (note for reading in others for note in reading.notes_for_allies)
    return list(dict.fromkeys([*move.reading.notes, *monster_of(play, user).reading.notes, *lent]))[
        :MAX_ROLL_NOTES
    ]


def _notes_that_apply(play: Play, use: Use, aim: SquadAim) -> list[RollNote]:
    if not aim.applies:
        return []
    return [each for at, each in enumerate(roll_notes(play, use.user, use.move)) if aim.applies.get(str(at))]


def is_squad_attack(user: Combatant, move: Move) -> bool:
    return bool(user.size) and not move.feature.family and not move.reading.is_area


def roll_power(play: Play, use: Use, aims: Sequence[SquadAim], ignore_conditions: bool) -> None:
    user, feature, is_joint = use.user, use.move.feature, is_squad_attack(use.user, use.move)
    if is_joint:
        check_attackers([aim.minions for aim in aims], squads.headcount(play, user))
    targets, extras = [], []
    for aim in aims:
        victim, chosen = play.state.anyone(aim.id), _notes_that_apply(play, use, aim)
        more = _UNMODIFIED if ignore_conditions else _modifiers(play, use, victim, aims)
        if play.explains:
            steps = [*(f"{each.name} gives {each.gives}" for each in chosen), *more.steps]
            given = (("edge", aim.edges), ("bane", aim.banes))
            steps += (f"Given at the table: {counted(count, noun)}" for noun, count in given if count)
            play.emit(Noted(working=about(victim.name, steps)))
        edges, extra, attackers = aim.edges + more.edges, 0, aim.minions if is_joint else 1
        for note in chosen:
            edges, extra = edges + note.edges, extra + note.damage
        targets.append(Target(victim.name, attackers, edges, aim.banes + more.banes, _scores(play, victim)))
        extras.append(extra)
    rolled = roll_ability(
        play.roller,
        _ability(use),
        _spend_potency_bonus(use),
        targets,
        monster_of(play, user).creature.free_strike,
        squads.benefit_of(play, user),
    )
    if play.explains:
        play.announce(Rolled(rolled.total, rolled.outcome, working=rolled.shared_steps))
    if any(each.roll.critical for each in rolled.targets):
        play.emit(ActionGained(user.id, feature.action))
    thrown_in = paying.rolled_damage(play, use.purchases) if use.purchases else []
    for aim, target, each, extra in zip(aims, targets, rolled.targets, extras, strict=True):
        if play.explains:
            reads = f"Tier {each.roll.tier} reads: {each.result.tier.text}"
            working = (f"{target.name}: {step}" for step in (*each.roll_steps, *each.result.working, reads))
            play.emit(TierReached(aim.id, each.roll.tier, working=tuple(working)))
        _apply(play, use, aim, each.roll.tier, each.result, extra, thrown_in)


def roll_alone(play: Play, use: Use, edges: int, banes: int, ignore_conditions: bool) -> None:
    """A hero's player says what it does to a target that the fight does not have."""
    user, feature = use.user, use.move.feature
    if not user.is_hero:
        raise EngineError("Choose at least one target.")
    held = [each for each in conditions_of(play, user) if each not in _BY_TARGET and not ignore_conditions]
    more = conditions.roll_modifiers(conditions.Circumstances(held, keywords=feature.keywords))
    faces, edges = play.roller.roll(power.POWER_DICE, power.POWER_DIE), edges + more.edges
    is_main = feature.action == "main action"
    roll = power.power_roll(faces, use.table.roll or 0, edges, banes + more.banes, is_main)
    play.announce(Rolled(roll.total, roll.outcome, working=(*more.steps, *roll.steps)))
    play.announce(Noted(text=f"Tier {roll.tier}: {use.table.tiers[roll.tier - 1].text}"))
    unsure = (each for each in conditions_of(play, user) if each in _BY_TARGET)
    play.emit(Noted(working=tuple(f"Not counted, as it depends on the target: {each}" for each in unsure)))


def odds(play: Play, use: Use, victim: Combatant) -> tuple[str, Sequence[str], Mapping[str, Fraction]]:
    """The roll in words, its working, and the chance of each tier with what that does to the target."""
    more, bonus = _modifiers(play, use, victim, [SquadAim(victim.id)]), use.table.roll or 0
    net, scores = power.net_edges(more.edges, more.banes), _scores(play, victim)
    left = ("", ", with an edge", ", with a double edge", ", with a double bane", ", with a bane")[net]
    target = Target(scores=scores, defenses=monster_of(play, victim).creature.defenses)
    steps, chances = [*more.steps], {}
    every = zip(
        power.TIER_RANGES, use.table.tiers, power.tier_odds(bonus, more.edges, more.banes), strict=True
    )
    for label, tier, chance in every:
        result = ability.apply_tier(tier, target, edges=net)
        steps += (f"{label}: {each}" for each in result.working)
        fates = [
            f"{each.characteristic[0].upper()}<{number(each.value)} {'lands' if lands else 'is resisted'}"
            for each, lands in zip(tier.potencies, result.landed, strict=True)
            if lands is not None
        ]
        fates += [f"it takes {result.damage}"] * (result.damage != (tier.damage or 0))
        chances[f"{label}: {tier.text}" + (f" ({', '.join(fates)})" if fates else "")] = chance
    return f"Power roll {signed(bonus)}{left}", steps, chances


def tier_against(
    play: Play, user: Combatant, move: Move, way: int, victim: Combatant
) -> Callable[[Roller], int] | None:
    """What throws the dice of its power roll or its target's test, and gives only the tier."""
    use = Use(user, move, move.feature.rolls[way], move.reading.tables[way])
    if use.table.roll is not None:
        more = _modifiers(play, use, victim, [SquadAim(victim.id)])
        led = captain.ability_with(_ability(use), squads.benefit_of(play, user))
    elif _can_test(play, victim, name := use.reading.test):
        more, led = _test_modifiers(play, victim, name), Ability(bonus=_scores(play, victim)[name])
    else:
        return None
    target, dice = Target(edges=more.edges, banes=more.banes), (power.POWER_DICE, power.POWER_DIE)
    return lambda roller: ability.roll_against(led, target, roller.roll(*dice)).tier


def _ability(use: Use) -> Ability:
    feature, table = use.move.feature, use.table
    is_main = feature.action == "main action"
    return Ability(feature.name, feature.keywords, bonus=table.roll, tiers=table.tiers, main_action=is_main)


def _can_test(play: Play, victim: Combatant, name: str) -> bool:
    return bool(victim.creature) and name in _scores(play, victim)


def _test_modifiers(play: Play, victim: Combatant, name: str) -> conditions.Modifiers:
    held = conditions.Circumstances(conditions_of(play, victim), test=True, characteristic=name)
    return conditions.roll_modifiers(held)


def _test(play: Play, victim: Combatant, name: str) -> int:
    """The tier of a target's test. One that the fight cannot roll is the worst."""
    if not _can_test(play, victim, name):
        return 1
    more = _test_modifiers(play, victim, name)
    play.roller.roll_the_rest()
    faces = play.roller.roll(power.POWER_DICE, power.POWER_DIE)
    roll = power.power_roll(faces, _scores(play, victim)[name], more.edges, more.banes, main_action=False)
    play.emit(Noted(working=about(f"{victim.name}'s {name.capitalize()} test", [*more.steps, *roll.steps])))
    return roll.tier


def apply_tests(play: Play, use: Use, aims: Sequence[SquadAim]) -> None:
    raised, steps = ability.raise_potencies(Ability(tiers=use.table.tiers), _spend_potency_bonus(use))
    play.emit(Noted(working=steps))
    thrown_in = paying.rolled_damage(play, use.purchases)
    for aim in aims:
        victim = play.state.anyone(aim.id)
        tier = aim.tier or _test(play, victim, use.reading.test)
        result = ability.apply_tier(raised.tiers[tier - 1], Target(scores=_scores(play, victim)))
        working = about(victim.name, [f"Tier {tier} reads: {result.tier.text}", *result.working])
        text = f"{victim.name} gets tier {tier} on the test"
        play.announce(TierReached(aim.id, tier, text=text, working=working))
        _apply(play, use, aim, tier, result, 0, thrown_in)


def malicious_damage(play: Play, user: Combatant, victim: Combatant) -> int:
    if extra := user.scores.pop(STRIKE_BONUS, 0):
        play.emit(Noted(text=f"{victim.name}: {malice.MALICIOUS_STRIKE.name} adds {extra} damage"))
    return extra


def _spend_potency_bonus(use: Use) -> int:
    is_spent = POTENCY_BONUS in use.user.scores and any(tier.potencies for tier in use.table.tiers)
    return use.user.scores.pop(POTENCY_BONUS) if is_spent else 0


def _scores(play: Play, victim: Combatant) -> Mapping[str, int]:
    return monster_of(play, victim).creature.characteristics if victim.creature else victim.scores


def _modifiers(play: Play, use: Use, victim: Combatant, aims: Sequence[SquadAim]) -> conditions.Modifiers:
    if not (may_have(play, use.user, conditions.OF_ROLLS) or may_have(play, victim, conditions.OF_ROLLS)):
        return _UNMODIFIED

    def sources(unit: Combatant, name: str) -> set[str]:
        return {each.source for each in unit.conditions if each.name == name}

    user, taunters = use.user, sources(use.user, "taunted")
    return conditions.roll_modifiers(
        conditions.Circumstances(
            conditions_of(play, user),
            conditions_of(play, victim),
            use.move.feature.keywords,
            fears_target=victim.id in sources(user, "frightened"),
            feared_by_target=user.id in sources(victim, "frightened"),
            targets_grabber=any(aim.id in sources(user, "grabbed") for aim in aims),
            targets_taunter=any(aim.id in taunters for aim in aims),
            taunter_in_line=not any(play.state.holder(each).out for each in taunters),
        )
    )


def _blows(aim: SquadAim, amounts: Iterable[Amount], result: ability.Result) -> tuple[Blow, ...]:
    parts = [Part(each.amount, each.type or "") for each in amounts if each.amount]
    return (aim.blow(parts, ["ignores_immunity"] * result.tier.ignores_immunity),) if parts else ()


def _apply(
    play: Play,
    use: Use,
    aim: SquadAim,
    tier: int,
    result: ability.Result,
    extra: int,
    thrown_in: Sequence[Amount],
) -> None:
    victim, (first, *further) = play.state.anyone(aim.id), result.amounts
    for each in use.table.dice and [e for e in use.table.dice if e.tier == tier and not result.replaced]:
        total, steps = thrown(dice_from(each.dice), play.roller)
        play.emit(Noted(working=about(victim.name, steps)))
        first = Amount(first.amount + max(total, 0), each.type)
    dealt = [Amount(first.amount + extra, first.type) if extra else first, *further]
    # Where a potency would take the place of the tier's damage, all of that waits for the answer.
    waiting, dealt = (dealt, []) if result.rival else ([], dealt)
    for part in thrown_in:
        dealt.append(Amount(part.amount, part.type or first.type))
    if "strike" in use.move.feature.keywords and STRIKE_BONUS in use.user.scores:
        dealt.append(Amount(malicious_damage(play, use.user, victim), first.type))
    is_area = use.move.reading.is_area
    blows = _blows(aim, dealt, result)
    if victim.size:
        blows = tuple([squads.as_it_reaches(play, each, aim.caught, is_area) for each in blows])
    befall(play, victim, _outcome(play, use, tier, result.landed, blows))
    if not victim.fate and (result.landed or use.table.inflicts or use.purchases):
        for question in chain(
            _questions(play, use, aim, tier, result, waiting),
            paying.questions(play, use.user, use.purchases, aim),
        ):
            add_prompt(play, question)


def _outcome(
    play: Play, use: Use, tier: int, landed: Sequence[bool | None], blows: tuple[Blow, ...] = ()
) -> Result:
    """The conditions and the rest that are sure to befall a target, if the potencies fare so."""
    if not (use.table.inflicts or use.reading.left):
        return Result(blows)
    benefit, inflicts = (
        squads.benefit_of(play, use.user),
        [e for e in use.table.inflicts if e.tier == tier],
    )
    for place in (at for each in inflicts for at in (each.potency, each.unless) if at is not None):
        numbered(landed, place, "potency")
    left = (each for each in use.reading.left if each.tier == tier)
    return Result(
        blows,
        conditions=tuple(
            Condition(each.name, each.duration or "", use.user.id)
            for each in inflicts
            if not each.ask and each.lands(landed)
        ),
        told=tuple(
            captain.moved_further(each.words, benefit)
            for each in left
            if each.potency is None or numbered(landed, each.potency, "potency")
        ),
    )


def _questions(
    play: Play, use: Use, aim: SquadAim, tier: int, result: ability.Result, waiting: Sequence[Amount]
) -> Iterator[Prompt]:
    """For each potency that met no known score, and for each condition that hangs on an `if` or a choice."""
    potencies, landed = result.tier.potencies, result.landed

    def further(at: int, lands: bool, amounts: Iterable[Amount]) -> Result:
        sure = _outcome(play, use, tier, landed)
        then = _outcome(play, use, tier, (*landed[:at], lands, *landed[at + 1 :]))
        new = tuple(each for each in then.conditions if each not in sure.conditions)
        return Result(
            _blows(aim, amounts, result), new, tuple(each for each in then.told if each not in sure.told)
        )

    for at, potency in ((at, each) for at, each in enumerate(potencies) if landed[at] is None):
        own = Amount(potency.damage or 0, potency.damage_type or result.tier.damage_type)
        rival = result.rival[1] if result.rival and result.rival[0] == at else None
        yes, no = (
            further(at, True, rival.amounts if rival else [own]),
            further(at, False, waiting if rival else ()),
        )
        if (yes, no) != (Result(), Result()):
            yield Prompt((aim.id,), title=str(potency), text="Does it land?", yes=yes, no=no)
    for each in use.table.inflicts:
        if each.tier == tier and each.ask and each.lands(landed) is not False:
            words = (
                potencies[each.potency]
                if each.potency is not None and landed[each.potency] is None
                else each.ask
            )
            yes = Result(conditions=(Condition(each.name, each.duration or "", use.user.id),))
            yield Prompt((aim.id,), title=f"{each.name}, from “{words}”", text="Does it land?", yes=yes)

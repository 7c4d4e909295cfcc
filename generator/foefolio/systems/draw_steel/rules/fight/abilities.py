"""Using an ability, a free strike or a Malice feature, and when one may."""

from collections.abc import Sequence
from typing import Any

from foefolio.game.fights import (
    AMOUNTS,
    WAY,
    Actions,
    Combatant,
    Noted,
    Part,
    Play,
    about,
    change_counter,
    end_condition,
    keyed,
    known,
    land,
    numbered,
    targets_of,
    using_action,
)
from foefolio.game.rules import (
    COUNT,
    FLAG,
    EngineError,
    Optional,
    Reader,
    RuleError,
    boolean,
    counted,
    describe,
    integer,
    listed,
    text,
    word,
)
from foefolio.systems.draw_steel.rules import malice
from foefolio.systems.draw_steel.rules.conditions import SAVE_ENDS
from foefolio.systems.draw_steel.rules.fight import paying, power_rolls, squads
from foefolio.systems.draw_steel.rules.fight.power_rolls import POTENCY_BONUS, STRIKE_BONUS
from foefolio.systems.draw_steel.rules.fight.sheets import (
    END_EFFECT,
    FEATURE,
    TRIGGERED,
    VILLAIN,
    Move,
    monster_of,
    purse_of,
)
from foefolio.systems.draw_steel.rules.fight.squads import SquadAim
from foefolio.systems.draw_steel.rules.squad import joint_free_strike

ACTIONS = Actions()
MALICIOUS = "malicious"
"""A counter of game.yaml: 2 in the round in which Malicious Strike is bought, and 1 in the next."""

_USE: dict[str, Reader] = {
    "unit": text,
    "way": WAY,
    "targets": squads.AIMS,
    "costs": AMOUNTS,
    **dict.fromkeys(("extra", "edges", "banes"), COUNT),
    "buys": Optional(keyed(boolean), {}),
    "ignore_conditions": FLAG,
    "type": Optional(word, ""),
}


def objection(play: Play, unit: Combatant, move: Move) -> str:
    state = play.state
    if move.feature.family:
        if any(group.id == state.acting for group in state.groups) and not state.is_acting(unit):
            return f"A Malice feature is for the monster whose turn it is, not {unit.name}."
        # Ruling: each member of a group, counting a squad as one, has a turn of its own for this.
        if not unit.now.get(FEATURE):
            return malice.ONE_FEATURE
        if move.kind == "malicious" and state.gm.now.get(MALICIOUS) == 1:
            return malice.MUST_WAIT
    if move.feature.villain_action:
        if not state.gm.now.get(VILLAIN):
            return "This round has already had a villain action."
        if unit.group == (state.acting or state.last):
            return "A villain action follows another creature's turn, not its own."
        if squads.round_is_starting(play):
            return "A villain action follows a turn, and this round has had none."
    return ""


@ACTIONS.add(**_USE, action=integer())
def use(
    play: Play,
    unit: str,
    action: int,
    way: int,
    targets: Sequence[SquadAim],
    costs: dict[str, int],
    extra: int,
    buys: dict[str, bool],
    edges: int,
    banes: int,
    ignore_conditions: bool,
    type: str,
) -> None:
    """`extra` is what is spent beyond its cost. `edges` and `banes` are for a roll that has no target."""
    user = play.state.in_the_fight(unit)
    monster = monster_of(play, user)
    move = numbered(monster.moves, action, "ability")
    feature, reading, creature, rolls = move.feature, move.reading, monster.creature, move.feature.rolls
    purchases, purse = paying.bought(reading.paid, buys, extra), purse_of(creature)
    extra = max(extra, sum([each.cost for each in purchases]))
    for name in costs:
        known(name, [TRIGGERED], "adjustable cost")
    if 0 < extra < reading.least_extra:
        raise RuleError(
            f"{extra} further {creature.currency} buys nothing. {feature.name} takes {feature.extras}.", purse
        )
    if extra and reading.paid and not (purchases or reading.least_extra < min(e.cost for e in reading.paid)):
        raise RuleError(f"Tick the effects of {feature.name} that are paid for.", purse)
    # Malicious Strike goes to the first target, so the one that it was meant for leads.
    aims = squads.led_first(play, targets) if reading.is_area else [*targets]
    aims.sort(key=lambda aim: not aim.malicious)
    with using_action(play, user, action, way, aims, {**costs, purse: feature.price + extra}):
        if move.kind == "free strike":
            _free_strike(play, user, aims, type)
        elif move.kind != "feature":
            _gain_basic_feature(play, user, move, extra)
        elif rolls and (aims or rolls[way].roll is not None):
            used = power_rolls.use_of(play, user, move, way, type, purchases)
            if used.table.roll is None:
                power_rolls.apply_tests(play, used, aims)
            elif aims:
                power_rolls.roll_power(play, used, aims, ignore_conditions)
            else:
                power_rolls.roll_alone(play, used, edges, banes, ignore_conditions)
            paying.heal_user(play, user, purchases)
            if play.explains:
                unpaid = {each.label for each in reading.paid if each not in purchases}
                said = (line for line in feature.lines if line[0] not in ("Target", "Trigger", *unpaid))
                play.emit(Noted(working=tuple(": ".join(filter(None, line)) for line in said)))
        elif play.explains:
            play.emit(Noted(working=tuple(feature.words)))
        # Those who have made a test know of it.
        for sentence in () if aims and rolls and rolls[0].roll is None else reading.for_players:
            play.announce(Noted(text=sentence))


@ACTIONS.add(**_USE, name=text)
def buy(play: Play, unit: str, name: str, **fields: Any) -> None:
    """Uses a Malice feature, which each of a family's creatures lists in a different place."""
    user = play.state.in_the_fight(unit)
    for index, move in enumerate(monster_of(play, user).moves):
        if move.feature.family and move.feature.name == name:
            return use(play, unit, index, **fields)
    raise EngineError(f"{user.name} has no Malice feature {describe(name)}.")


def _free_strike(play: Play, user: Combatant, aims: Sequence[SquadAim], type: str) -> None:
    creature, bonus = monster_of(play, user).creature, squads.benefit_of(play, user).to("strike_damage")
    if type and type not in (creature.free_strike_type, *creature.free_strike_types):
        raise EngineError(f"The signature ability of {user.name} deals no {describe(type)} damage.")
    for aim, victim in zip(aims, targets_of(play, aims), strict=True):
        strike = joint_free_strike(creature.free_strike, aim.minions, bonus, squads.headcount(play, user))
        play.emit(Noted(working=about(victim.name, [strike.step] * bool(user.size))))
        amount = strike.amount + power_rolls.malicious_damage(play, user, victim)
        land(play, aim.blow([Part(amount, type or creature.free_strike_type or "")]))


def _gain_basic_feature(play: Play, user: Combatant, move: Move, extra: int) -> None:
    if move.kind == "brutal":
        user.scores[POTENCY_BONUS] = malice.BRUTAL_POTENCY_BONUS
        return
    damage, step = malice.malicious_strike(max(0, monster_of(play, user).creature.highest), extra)
    play.emit(Noted(working=(step,)))
    user.scores[STRIKE_BONUS], play.state.gm.now[MALICIOUS] = damage, 2


@ACTIONS.add(unit=text, condition=integer(), also=Optional(text))
def shake_off(play: Play, unit: str, condition: int, also: str | None) -> None:
    """End Effect. `also` is the index of a second condition, for a creature that may end two."""
    foe = play.state.in_the_fight(unit)
    reading = monster_of(play, foe).reading
    if not reading.end_effect_count:
        raise EngineError(f"{foe.name} has no End Effect.")
    if foe.now.get(END_EFFECT) == 0:
        raise RuleError(f"{foe.name} has taken End Effect in this turn already.", "end effect")
    others = (each for at, each in enumerate(foe.conditions) if str(at) == also != str(condition))
    ended, cost = [numbered(foe.conditions, condition, "condition"), *others], reading.end_effect_damage
    if len(ended) > reading.end_effect_count or any(each.duration != SAVE_ENDS for each in ended):
        most = counted(reading.end_effect_count, "effect")
        raise RuleError(f"End Effect ends {most} that a save could end.", "end effect")
    text = f"{foe.name} takes {cost} damage to end {listed(each.name for each in ended)}"
    play.announce(Noted(text=text, is_heading=True))
    end_condition(play, foe, ended, "roll")
    change_counter(play, foe, END_EFFECT, -1)
    # Nothing reduces this damage.
    for counter in play.setup.health:
        if cost and (foe.now.get(counter) or counter == play.setup.last_health):
            cost += change_counter(play, foe, counter, -cost)

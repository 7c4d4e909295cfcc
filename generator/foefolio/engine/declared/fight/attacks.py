"""Using an action: what it costs, its attack roll, and its damage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from foefolio.engine.declared.fight import counters, damage, prompts
from foefolio.engine.declared.fight import events as own
from foefolio.engine.declared.fight.scopes import (
    Play,
    bounded,
    game_of,
    is_acting,
    own_scope,
    scope_of,
    thrown,
)
from foefolio.engine.declared.fight.setup import DOUBLE_DICE, NO_DAMAGE
from foefolio.engine.declared.fight.state import Action, Blow, Foe, Part, Prompt, Way
from foefolio.engine.dice.expression import Amount, Sum, with_dice
from foefolio.engine.dice.groups import Dice
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import events
from foefolio.engine.fights.state import Hero
from foefolio.engine.formulas import Value
from foefolio.engine.formulas.values import dice_from
from foefolio.engine.rolls.inputs import as_input

MAX_ALLIES = 12


@dataclass(frozen=True)
class Aim:
    id: str = ""
    options: Mapping[str, bool] = field(default_factory=dict)

    @property
    def ticked(self) -> list[str]:
        return [name for name, is_on in self.options.items() if is_on]


@dataclass(frozen=True)
class Attacker:
    unit: str
    action: Action
    way: Way


def uses_left(play: Play, foe: Foe, index: int) -> int | None:
    uses = play.sheet(foe).actions[index].uses
    return None if uses is None else max(uses - play.state.track(foe.id).used.get(str(index), 0), 0)


def objection(play: Play, foe: Foe, index: int) -> str:
    """Why an action cannot be used now, if it cannot."""
    action, rules = play.sheet(foe).actions[index], game_of(play).setup.counters
    if uses_left(play, foe, index) == 0:
        return f"{action.name} has {'not recharged' if action.recharge else 'no uses left'}."
    if action.off_turn and is_acting(play, foe):
        return f"{action.name} is for the turns of others."
    for name, cost in action.spend.items():
        left = play.state.track(counters.holder_of(play, foe.id, name)).now.get(name, 0)
        if name in rules and left < cost:
            return f"{action.name} costs {cost}, and {rules[name].label} is at {left}."
    return ""


def pay(play: Play, foe: Foe, index: int) -> None:
    if reason := objection(play, foe, index):
        raise EngineError(reason)
    action, used = play.sheet(foe).actions[index], play.state.track(foe.id).used
    if action.uses is not None:
        used[str(index)] = used.get(str(index), 0) + 1
    for name, cost in action.spend.items():
        counters.change(play, foe.id, name, -cost)


def allies_of(play: Play, foe: Foe) -> dict[str, list[Attacker]]:
    """The plain attacks that others could join in with, by the first one's id and the action's index."""
    alike: dict[str, list[Foe]] = {}
    for other in (each for each in play.state.foes if each is not foe and not each.out):
        alike.setdefault(other.creature, []).append(other)
    found = [
        (f"{same[0].id}-{index}", [Attacker(each.id, action, action.ways[0]) for each in same])
        for same in sorted(alike.values(), key=lambda same: same[0].creature != foe.creature)
        for index, action in enumerate(play.sheet(same[0]).actions)
        if action.ways and action.ways[0].damage and action.uses is None and not action.spend
    ]
    return dict(found[:MAX_ALLIES])


def strike(
    play: Play,
    attackers: Sequence[Attacker],
    aims: Sequence[Aim],
    options: Mapping[str, bool],
    inputs: Mapping[str, object],
) -> None:
    """The first attacker makes any attack roll. Of several, the one who rolls the most damage deals it."""
    game, leader = game_of(play), attackers[0]
    attack, shared = game.setup.attack, None
    for aim in aims or [Aim()]:
        target = play.state.anyone(aim.id) if aim.id else None
        scopes = [
            _scope(play, each, target, options if each is leader else _for_ally(options, leader))
            for each in attackers
        ]
        if len(aims) > 1 and not game.holds(attack.several_targets, scopes[0]):
            raise EngineError(f"{leader.action.name} can have only one target.")
        rolls = leader.way.rolls and bool(attack.roll)
        outcome = _roll_to_hit(play, leader.action, scopes[0], inputs, aim.id) if rolls else None
        change = attack.outcomes.get(outcome or "", "")
        if change == NO_DAMAGE or not leader.way.damage:
            continue
        if shared is None or rolls or attack.each_target:
            throws = [
                _roll_damage(play, *pair, change, len(attackers) > 1)
                for pair in zip(attackers, scopes, strict=True)
            ]
            shared = max(
                zip(throws, scopes, strict=True), key=lambda pair: sum(part.amount for part in pair[0])
            )
        parts, scope = shared
        always = [name for name in game.setup.hit_options if scope[name] and name not in aim.options]
        blow = Blow(aim.id, [replace(part) for part in parts], [*aim.ticked, *always])
        _deliver(play, blow, is_certain=outcome != "" or NO_DAMAGE not in attack.outcomes.values())


def _for_ally(options: Mapping[str, bool], leader: Attacker) -> dict[str, bool]:
    """What the GM has ticked holds for all. What the leader's own attack always is does not."""
    return {name: True for name, is_on in options.items() if is_on and name not in leader.action.options}


def _scope(
    play: Play, attacker: Attacker, target: Hero | Foe | None, options: Mapping[str, bool]
) -> dict[str, Value]:
    setup = game_of(play).setup
    names = (*setup.attack_options, *setup.hit_options)
    switches = {name: options.get(name, name in attacker.action.options) for name in names}
    return {
        **scope_of(play, attacker.unit, attacker.action),
        **switches,
        "target": own_scope(play, target) if target else None,
    }


def _roll_to_hit(
    play: Play, action: Action, scope: dict[str, Value], typed: Mapping[str, object], target: str
) -> str:
    game = game_of(play)
    roll = game.rolls[game.setup.attack.roll]
    worded = {name: as_input(value) for name, value in action.inputs.items() if name in roll.inputs}
    given = roll.with_unknowns({**game.inputs(game.setup.attack.inputs, scope), **worded, **typed})
    play.roller.roll_the_rest()
    result = roll.roll(play.roller, given)
    play.emit(own.AttackRolled(result.total, result.outcome, target, working=result.steps))
    return result.outcome


def _roll_damage(
    play: Play, attacker: Attacker, scope: dict[str, Value], change: str, is_joint: bool
) -> list[Part]:
    game, parts = game_of(play), []
    for each in attacker.way.damage:
        dice: Amount | int = dice_from(each.dice)
        for formula in filter(None, (game.setup.attack.dice, change)):
            changed = (
                _doubled(dice) if formula == DOUBLE_DICE else game.amount(formula, scope | {"damage": dice})
            )
            dice = dice if changed is None else changed
        total, steps = thrown(dice, play.roller)
        if is_joint:
            steps = (f"{play.state.name_of(attacker.unit)}: {'; '.join(steps) or total}",)
        play.emit(own.Noted(working=steps))
        parts.append(Part(bounded(total), each.type))
    return parts


def _doubled(dice: Amount | int) -> Amount | int:
    if isinstance(dice, int):
        return dice
    return dice_from(str(with_dice(dice, _twice)))


def _twice(dice: Dice) -> Amount:
    if dice.uniform and dice.keep == dice.count:
        return replace(dice, count=2 * dice.count, keep=2 * dice.count)
    return Sum(((1, dice), (1, dice)))


def _deliver(play: Play, blow: Blow, is_certain: bool) -> None:
    is_tracked = bool(blow.unit) and counters.has_health(play, blow.unit)
    for part in blow.parts:
        if is_tracked and is_certain:
            play.emit(events.DamageDealt(blow.unit, part.amount, part.type or None))
        else:
            play.emit(own.DamageRolled(part.amount, part.type, blow.unit, is_certain))
    if is_tracked and is_certain:
        damage.land(play, blow)
    elif is_tracked:
        total = next(each.total for each in reversed(play.events) if isinstance(each, own.AttackRolled))
        prompts.add(play, Prompt("", units=(blow.unit,), text=f"Does {total} hit?", blow=blow))

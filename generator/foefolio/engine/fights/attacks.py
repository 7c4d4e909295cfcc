"""An attack: its roll, and its damage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from foefolio.engine.dice.expression import Amount, Sum, with_dice
from foefolio.engine.dice.groups import Dice
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import damage, events, prompts
from foefolio.engine.fights.game import bounded, thrown
from foefolio.engine.fights.hits import Aim
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import Scope, own_scope, scope_of
from foefolio.engine.fights.setup import DOUBLE_DICE, NO_DAMAGE
from foefolio.engine.fights.sheets import Action, Way
from foefolio.engine.fights.state import Combatant, Part, Prompt, Result
from foefolio.engine.formulas import parse
from foefolio.engine.formulas.values import dice_from
from foefolio.engine.rolls.inputs import as_input
from foefolio.engine.text import number


@dataclass(frozen=True)
class Attacker:
    unit: Combatant
    action: Action
    way: Way
    options: Mapping[str, bool] = field(default_factory=dict)
    """What the GM has ticked or unticked."""


def strike(
    play: Play, attackers: Sequence[Attacker], aims: Sequence[Aim], typed: Mapping[str, object]
) -> None:
    """The first attacker makes any attack roll. Of several, the one who rolls the most damage deals it."""
    leader, rolled, shared = attackers[0], None, None
    attack = play.setup.attack_of(leader.action)
    rolls = leader.way.rolls and bool(attack.roll)
    has_landed = False
    for aim in aims or [Aim()]:
        target = play.state.anyone(aim.id) if aim.id else None
        scopes = [_scope(play, each, target) for each in attackers]
        if len(aims) > 1 and not play.game.holds(attack.several_targets, scopes[0]):
            raise EngineError(f"{leader.action.name} can have only one target.")
        if rolls and not (rolled and attack.one_roll):
            rolled = _roll(play, leader, target, typed)
            shared = None
        change = attack.outcomes.get(rolled.outcome, "") if rolled else ""
        has_landed |= change != NO_DAMAGE
        if change == NO_DAMAGE or not leader.way.damage:
            continue
        if shared is None or attack.each_target:
            throws = [
                (_roll_damage(play, each, scope, change, len(attackers) > 1), scope)
                for each, scope in zip(attackers, scopes, strict=True)
            ]
            shared = max(throws, key=lambda pair: sum(part.amount for part in pair[0]))
        parts, scope = shared
        always = [name for name in play.setup.hit_options if scope[name] and name not in aim.options]
        in_doubt = rolled if rolled and not rolled.outcome and NO_DAMAGE in attack.outcomes.values() else None
        if target and not in_doubt:
            damage.land(play, aim.blow(parts, always))
            continue
        for part in parts:
            play.announce(events.DamageRolled(part.amount, part.type, aim.id))
        if target and in_doubt:
            question, hit = f"Does {in_doubt.total} hit?", Result((aim.blow(parts, always),))
            prompts.add(play, Prompt((aim.id,), title=damage.in_words(parts), text=question, yes=hit))
    if has_landed and leader.action.is_quoted:
        play.emit(events.Noted(text=leader.action.text))


def roll_inputs(
    play: Play, attacker: Attacker, target: Combatant | None, typed: Mapping[str, object]
) -> tuple[dict[str, object], Scope]:
    """What the attack roll is told, and what its formulas could name.

    A formula that comes to nothing is never taken for 0, or for a default.
    """
    action, attack = attacker.action, play.setup.attack_of(attacker.action)
    roll, scope = play.game.rolls[attack.roll], _scope(play, attacker, target) | attack.answers(typed)
    given = play.game.inputs(attack.inputs, scope)
    given |= {name: as_input(value) for name, value in action.inputs.items() if name in roll.inputs}
    given |= {name: value for name, value in typed.items() if name not in attack.asked}
    for name in (name for name, value in given.items() if value is None):
        label, formula = roll.inputs[name].label, attack.inputs[name]
        if not ("target" in parse(formula).uses or attacker.unit.is_hero):
            raise EngineError(f"{action.name} has no {label}: `{formula}` comes out empty. Type one in.")
        if name in roll.needed:
            raise EngineError(f"The tracker does not have the {label} that {action.name} needs. Type it in.")
    roll.scope(given := roll.with_unknowns(given))
    return given, scope


def _scope(play: Play, attacker: Attacker, target: Combatant | None) -> Scope:
    names = (*play.setup.attack_options, *play.setup.hit_options)
    return {
        **scope_of(play, attacker.unit, attacker.action),
        **{name: attacker.options.get(name, name in attacker.action.options) for name in names},
        "target": own_scope(play, target) if target else None,
    }


def _roll(
    play: Play, attacker: Attacker, target: Combatant | None, typed: Mapping[str, object]
) -> events.Rolled:
    attack = play.setup.attack_of(attacker.action)
    roll, (given, scope) = play.game.rolls[attack.roll], roll_inputs(play, attacker, target, typed)
    sums = []
    for name, formula in attack.inputs.items():
        label, is_overruled = roll.inputs[name].label, name in {**typed, **attacker.action.inputs}
        if (told := given[name]) is None:
            sums.append(f"{label} is not known")
        elif type(told) is int and not is_overruled:
            if attack.working:
                sums.append(play.words(attack.working, scope))
            elif (working := play.game.working(formula, scope)) != number(told):
                sums.append(f"{label}: {working}")
    play.roller.roll_the_rest()
    result = roll.roll(play.roller, given)
    against = target.id if target and not attack.one_roll else ""
    play.announce(
        rolled := events.Rolled(
            result.total, result.outcome, against, working=(*dict.fromkeys(sums), *result.steps)
        )
    )
    return rolled


def _roll_damage(play: Play, attacker: Attacker, scope: Scope, change: str, is_joint: bool) -> list[Part]:
    parts = []
    for each in attacker.way.damage:
        dice: Amount | int = dice_from(each.dice)
        for formula in filter(None, (play.setup.attack_of(attacker.action).dice, change)):
            is_double = formula == DOUBLE_DICE
            changed = _doubled(dice) if is_double else play.game.amount(formula, scope | {"damage": dice})
            dice = dice if changed is None else changed
        total, steps = thrown(dice, play.roller)
        if is_joint:
            steps = (f"{attacker.unit.name}: {'; '.join(steps) or total}",)
        play.emit(events.Noted(working=steps))
        parts.append(Part(bounded(total), each.type))
    return parts


def _doubled(dice: Amount | int) -> Amount | int:
    return dice if isinstance(dice, int) else dice_from(str(with_dice(dice, _twice)))


def _twice(dice: Dice) -> Amount:
    if dice.uniform and dice.keep == dice.count:
        return replace(dice, count=2 * dice.count, keep=2 * dice.count)
    return Sum(((1, dice), (1, dice)))

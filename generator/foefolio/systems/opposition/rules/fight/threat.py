"""What foes spend to act: a monster's Threat and attack table, and an NPC's AP."""

from collections.abc import Sequence
from dataclasses import dataclass

from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.text import counted
from foefolio.systems.opposition.rules.fight.situations import Situation

ATTACKS_PER_COST = 2
MAX_DEFAULT_COST = 3
BASIC_ACTION_COST = 1
BASIC_ACTIONS = {"defend": "Defend", "move": "Move", "reroll": "Force a re-roll"}


@dataclass(frozen=True)
class Attack:
    name: str
    cost: int | None = None
    damage: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class Pool:
    """The Threat or AP that is left after a change, and how much the change spent."""

    left: int
    spent: int
    steps: tuple[str, ...]


@dataclass(frozen=True)
class AttackMade:
    """A row of the attack table. `left` is None when nobody is counting Threat."""

    position: int
    attack: Attack
    cost: int
    affordable: bool
    left: int | None
    steps: tuple[str, ...]


def default_cost(position: int) -> int:
    """The Threat that the attack at a position from 1 costs, unless its entry says otherwise."""
    return min((position - 1) // ATTACKS_PER_COST + 1, MAX_DEFAULT_COST)


def refill(threat: int, situations: Sequence[Situation] = ()) -> Pool:
    """The pool at the start of a round. Ruling: nothing carries over."""
    extras = [each for each in situations if each.extra_threat]
    pool = threat + sum(each.extra_threat for each in extras)
    terms = "".join(f" + {each.extra_threat} ({each.when})" for each in extras)
    return Pool(pool, 0, (f"Threat this round: {threat}{terms}" + (f" = {pool}" if extras else ""),))


def spend(left: int, cost: int, purpose: str) -> Pool:
    return _pay(left, cost, purpose, "Threat", rule="threat")


def spend_ap(left: int, cost: int, purpose: str) -> Pool:
    return _pay(left, cost, purpose, "AP", rule="action points")


def basic_action(left: int, action: str) -> Pool:
    return spend(left, BASIC_ACTION_COST, BASIC_ACTIONS[action])


def chosen_attack(attacks: Sequence[Attack], position: int, left: int | None = None) -> AttackMade:
    if not 1 <= position <= len(attacks):
        raise EngineError(f"There is no attack {position}: the table has {counted(len(attacks), 'row')}.")
    attack, cost = _row(attacks, position)
    if left is None:
        return AttackMade(position, attack, cost, True, None, (f"{attack.name} costs {cost} Threat",))
    pool = spend(left, cost, attack.name)
    return AttackMade(position, attack, cost, True, pool.left, pool.steps)


def rolled_attack(attacks: Sequence[Attack], face: int, left: int | None = None) -> AttackMade:
    attack, cost = _row(attacks, face)
    rolled = f"d{len(attacks)}: {face}, {attack.name}"
    if left is not None and cost > left:
        # Ruling: the die is not the GM's mistake, so this is reported rather than refused.
        too_costly = f"It costs {cost} Threat, with only {left} left: nothing is spent"
        return AttackMade(face, attack, cost, False, left, (rolled, too_costly))
    made = chosen_attack(attacks, face, left)
    return AttackMade(face, attack, cost, True, made.left, (rolled, *made.steps))


def _row(attacks: Sequence[Attack], position: int) -> tuple[Attack, int]:
    attack = attacks[position - 1]
    return attack, default_cost(position) if attack.cost is None else attack.cost


def _pay(left: int, cost: int, purpose: str, resource: str, rule: str) -> Pool:
    if cost > left:
        raise RuleError(f"{purpose} costs {cost} {resource}, with only {left} left.", rule)
    return Pool(left - cost, cost, (f"{purpose}: {left} − {cost} = {left - cost} {resource} left",))

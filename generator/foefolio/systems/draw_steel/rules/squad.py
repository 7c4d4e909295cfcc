"""Minion squads: one pool of Stamina, and several minions on one target."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from foefolio.game.rules import EngineError, RuleError, counted, frozen
from foefolio.systems.draw_steel.rules.damage import Defenses

MAX_SQUAD_SIZE = 8
MAX_ATTACKERS_PER_TARGET = 3
NO_HEALING = "Minions cannot regain Stamina or gain temporary Stamina."
SQUAD_RULE = "minion squads"
SQUAD_ATTACK_RULE = "squad attacks"


@frozen
class SquadChange:
    squad: Squad
    killed: int
    steps: tuple[str, ...]
    damage: int = 0
    reminders: tuple[str, ...] = ()


@frozen
class Squad:
    """`stamina` is one minion's, as printed. `bonus` is what an attached captain adds to it."""

    stamina: int
    pool: int
    bonus: int = 0

    def __post_init__(self) -> None:
        if self.stamina < 1 or self.pool < 0 or self.bonus < 0:
            raise EngineError("A minion has at least 1 Stamina, and a pool or a bonus is never negative.")
        if self.alive > MAX_SQUAD_SIZE:
            raise RuleError(f"A squad has {MAX_SQUAD_SIZE} minions at most, not {self.alive}.", SQUAD_RULE)

    @classmethod
    def fresh(cls, stamina: int, size: int, bonus: int = 0) -> Squad:
        return cls(stamina, (stamina + bonus) * size, bonus)

    @property
    def per_minion(self) -> int:
        return self.stamina + self.bonus

    @property
    def alive(self) -> int:
        return ceil(self.pool / self.per_minion)

    @property
    def thresholds(self) -> tuple[int, ...]:
        """The pool values, still ahead, at which a minion drops."""
        return tuple(self.per_minion * left for left in reversed(range(self.alive)))

    def reached_by(self, amount: int, minions: int, is_area: bool) -> tuple[int, list[str]]:
        """What damage to each of `minions` comes to. Only if it is not from an area does it spill over."""
        if minions > self.alive:
            message = f"The squad has {counted(self.alive, 'minion')} left, so {minions} cannot be hit."
            raise RuleError(message, SQUAD_RULE)
        if not is_area:
            step = f"{amount} damage × {minions} minions = {amount * minions}"
            return amount * minions, [step] if minions > 1 else []
        each = min(amount, self.per_minion)
        cap = f"An area deals a minion no more than its Stamina: {amount} becomes {each}"
        step = f"{each} damage × {counted(minions, 'minion')} in the area = {each * minions}"
        return each * minions, [cap, step] if each < amount else [step]

    def take_damage(
        self, amount: int, minions: int, is_area: bool, damage_type: str | None, defenses: Defenses
    ) -> SquadChange:
        amount, steps = self.reached_by(amount, minions, is_area)
        adjusted = defenses.adjust(amount, damage_type)
        net = self.pool - adjusted.amount
        after = replace(self, pool=max(net, 0))
        pool = f"Pool: {self.pool} − {adjusted.amount} " + (f"= {net}" if net >= 0 else "leaves 0")
        explained = (*steps, *adjusted.steps, pool, after.head_count(self.alive))
        return SquadChange(after, self.alive - after.alive, explained, adjusted.amount, adjusted.reminders)

    def with_bonus(self, bonus: int) -> SquadChange:
        """Gain a captain's Stamina bonus, or lose it with a bonus of 0."""
        # Ruling: the pool moves once for each living minion, and damage already taken stays.
        change = bonus - self.bonus
        if change == 0:
            return SquadChange(self, 0, (f"The pool stays at {self.pool}",))
        net = self.pool + change * self.alive
        after = replace(self, pool=max(net, 0), bonus=bonus)
        terms = f"{self.pool} {'+' if change > 0 else '−'} {abs(change)} × {counted(self.alive, 'minion')}"
        steps = (
            f"Stamina per minion: {self.per_minion} becomes {after.per_minion}",
            f"Pool: {terms} = {net}" if net >= 0 else f"Pool: {terms} leaves 0",
            after.head_count(self.alive),
        )
        return SquadChange(after, self.alive - after.alive, steps)

    def head_count(self, before: int) -> str:
        killed = before - self.alive
        fallen = f"{killed} {'dies' if killed == 1 else 'die'}" if killed else "none die"
        if not self.alive:
            return f"No minions are left: {fallen}"
        rounded = ", rounded up," if self.pool % self.per_minion else ""
        return f"{self.pool} ÷ {self.per_minion}{rounded} leaves {counted(self.alive, 'minion')}: {fallen}"


@frozen
class JointDamage:
    amount: int
    step: str


def check_attackers(attackers: Sequence[int], alive: int = MAX_SQUAD_SIZE) -> None:
    """Refuse a squad attack with too many minions on one target, or in all."""
    most = max(attackers, default=0)
    if most > MAX_ATTACKERS_PER_TARGET:
        message = f"No more than {MAX_ATTACKERS_PER_TARGET} minions can attack one target, not {most}."
        raise RuleError(message, SQUAD_ATTACK_RULE)
    _require_minions(sum(attackers), alive)


def attack_damage(damage: int, free_strike: int, attackers: int, captain_bonus: int = 0) -> JointDamage:
    """What one target of a squad attack takes."""
    further = attackers - 1
    terms = f" + {free_strike} free strike × {counted(further, 'more minion')}" if further else ""
    return _joint(damage + free_strike * further, str(damage), terms, captain_bonus)


def joint_free_strike(
    free_strike: int, attackers: int, captain_bonus: int = 0, alive: int = MAX_SQUAD_SIZE
) -> JointDamage:
    """Free strikes that land together are one strike, so a captain's damage bonus counts once."""
    # Ruling: the limit of three on a target belongs to the squad attack, not to free strikes.
    _require_minions(attackers, alive)
    terms = f" × {counted(attackers, 'minion')}"
    return _joint(free_strike * attackers, f"{free_strike} free strike", terms, captain_bonus)


def _joint(amount: int, first: str, terms: str, captain_bonus: int) -> JointDamage:
    # Ruling: a captain's damage bonus is added once for each target, not for each minion.
    amount += captain_bonus
    terms += f" + {captain_bonus} captain" if captain_bonus else ""
    return JointDamage(amount, f"{first}{terms} = {amount} damage" if terms else f"{amount} damage")


def _require_minions(attackers: int, alive: int) -> None:
    if attackers > alive:
        message = f"That takes {counted(attackers, 'minion')}, but the squad has no more than {alive}."
        raise RuleError(message, SQUAD_ATTACK_RULE)

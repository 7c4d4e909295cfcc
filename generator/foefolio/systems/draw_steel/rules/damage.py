"""Weakness and immunity, and the Stamina of a creature that is not a minion."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from foefolio.game.rules import ALWAYS, EngineError

DAMAGE_TYPES = ("acid", "cold", "corruption", "fire", "holy", "lightning", "poison", "psychic", "sonic")
OBJECT_IMMUNITIES = ("poison", "psychic")


@dataclass(frozen=True)
class Modifier:
    """A weakness or an immunity. No type means all damage."""

    type: str | None = field(metadata=ALWAYS)
    amount: int | Literal["all"] | None = field(metadata=ALWAYS)
    """None where the entry gives no number, or leaves a choice of type."""


@dataclass(frozen=True)
class Adjusted:
    amount: int
    reminders: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()


@dataclass(frozen=True)
class Defenses:
    weaknesses: tuple[Modifier, ...] = ()
    immunities: tuple[Modifier, ...] = ()
    immunity_ignored: bool = False

    def of_object(self) -> Defenses:
        innate = (Modifier(type, "all") for type in OBJECT_IMMUNITIES)
        return replace(self, immunities=tuple(dict.fromkeys([*self.immunities, *innate])))

    def ignoring_immunity(self, ignoring: bool = True) -> Defenses:
        """As damage that says it ignores immunity meets them."""
        return replace(self, immunity_ignored=True) if ignoring else self

    def adjust(self, amount: int, damage_type: str | None = None) -> Adjusted:
        """Add the highest weakness that applies, then subtract the highest immunity."""
        # Ruling: no damage is no hit, so it does not set off a weakness.
        if amount == 0:
            return Adjusted(0)
        weaknesses = [each for each in self.weaknesses if each.type in (None, damage_type)]
        immunities = [each for each in self.immunities if each.type in (None, damage_type)]
        if immunities and self.immunity_ignored:
            bare = Defenses(self.weaknesses).adjust(amount, damage_type)
            return replace(bare, steps=("This damage ignores immunity", *bare.steps))
        if any(each.amount == "all" for each in immunities):
            return Adjusted(0, steps=(f"Immune: all {amount} damage is ignored",))
        reminders = tuple(
            f"Its {each.type or 'damage'} {kind} has no number: the Director decides what it does"
            for kind, modifiers in (("weakness", weaknesses), ("immunity", immunities))
            for each in modifiers
            if not isinstance(each.amount, int)
        )
        weakness, immunity = _highest(weaknesses), _highest(immunities)
        if not weakness and not immunity:
            return Adjusted(amount, reminders, reminders)
        net = amount + weakness - immunity
        terms = (f" + {weakness} weakness" if weakness else "") + (
            f" − {immunity} immunity" if immunity else ""
        )
        step = f"{amount}{terms} = {net}" if net >= 0 else f"{amount}{terms} leaves 0"
        return Adjusted(max(net, 0), reminders, (step, *reminders))


NO_DEFENSES = Defenses()


@dataclass(frozen=True)
class HealthChange:
    health: Health
    amount: int
    steps: tuple[str, ...]
    reminders: tuple[str, ...] = ()


@dataclass(frozen=True)
class Health:
    maximum: int
    stamina: int
    temporary: int = 0
    is_creature: bool = True
    """An object has Stamina too, but is never winded."""

    def __post_init__(self) -> None:
        if self.stamina > self.maximum:
            raise EngineError(f"Stamina {self.stamina} is above the maximum of {self.maximum}.")

    @property
    def winded_at(self) -> int:
        return self.maximum // 2

    @property
    def winded(self) -> bool:
        return self.is_creature and self.stamina <= self.winded_at

    @property
    def dead(self) -> bool:
        return self.stamina == 0

    def take_damage(
        self, amount: int, damage_type: str | None = None, defenses: Defenses = NO_DEFENSES
    ) -> HealthChange:
        adjusted = defenses.adjust(amount, damage_type)
        absorbed = min(self.temporary, adjusted.amount)
        steps = list(adjusted.steps)
        if absorbed:
            steps.append(f"Temporary Stamina: {self.temporary} − {absorbed} = {self.temporary - absorbed}")
        lost = replace(self, temporary=self.temporary - absorbed).lose(adjusted.amount - absorbed)
        return HealthChange(lost.health, adjusted.amount, (*steps, *lost.steps), adjusted.reminders)

    def lose(self, amount: int) -> HealthChange:
        """Lose Stamina that nothing can prevent, as when bleeding."""
        after = replace(self, stamina=max(self.stamina - amount, 0))
        if after.dead:
            return HealthChange(after, amount, (f"Stamina: {self.stamina} − {amount} leaves 0: dead",))
        steps = [f"Stamina: {self.stamina} − {amount} = {after.stamina}"]
        if after.winded and not self.winded:
            steps.append(f"Winded, at {self.winded_at} or less")
        return HealthChange(after, amount, tuple(steps))

    def heal(self, amount: int) -> HealthChange:
        after = replace(self, stamina=min(self.stamina + amount, self.maximum))
        result = "=" if after.stamina == self.stamina + amount else "stops at the maximum of"
        step = f"Stamina: {self.stamina} + {amount} {result} {after.stamina}"
        return HealthChange(after, after.stamina - self.stamina, (step,))

    def gain_temporary(self, amount: int) -> HealthChange:
        after = replace(self, temporary=max(self.temporary, amount))
        step = f"Temporary Stamina: {after.temporary}"
        if self.temporary:
            step += f", the larger of {self.temporary} and {amount}"
        return HealthChange(after, after.temporary - self.temporary, (step,))


def _highest(modifiers: Sequence[Modifier]) -> int:
    return max((each.amount for each in modifiers if isinstance(each.amount, int)), default=0)

"""Weakness and immunity, as the calculators show them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Literal

from foefolio.game.rules import ALL, ALWAYS, ANY_DAMAGE, frozen, highest_for

DAMAGE_TYPES = ("acid", "cold", "corruption", "fire", "holy", "lightning", "poison", "psychic", "sonic")
OBJECT_IMMUNITIES = ("poison", "psychic")


@frozen
class Modifier:
    """A weakness or an immunity. No type means all damage."""

    type: str | None = field(metadata=ALWAYS)
    amount: int | Literal["all"] | None = field(metadata=ALWAYS)
    """None where the entry gives no number, or leaves a choice of type."""


@frozen
class Adjusted:
    amount: int
    reminders: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()


@frozen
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
        if amount == 0 or not (self.weaknesses or self.immunities):
            return Adjusted(amount)
        weakness, unsure_weak = highest_for(damage_type or "", _pairs(self.weaknesses, may_be_all=False))
        immunity, unsure_immune = highest_for(damage_type or "", _pairs(self.immunities))
        if (immunity or unsure_immune) and self.immunity_ignored:
            bare = Defenses(self.weaknesses).adjust(amount, damage_type)
            return replace(bare, steps=("This damage ignores immunity", *bare.steps))
        if isinstance(immunity, str):
            return Adjusted(0, steps=(f"Immune: all {amount} damage is ignored",))
        reminders = tuple(
            f"Its {type} {kind} has no number: the Director decides what it does"
            for kind, types in (("weakness", unsure_weak), ("immunity", unsure_immune))
            for type in types
        )
        if not weakness and not immunity:
            return Adjusted(amount, reminders, reminders)
        net = amount + int(weakness) - immunity
        terms = (f" + {weakness} weakness" if weakness else "") + (
            f" − {immunity} immunity" if immunity else ""
        )
        step = f"{amount}{terms} = {net}" if net >= 0 else f"{amount}{terms} leaves 0"
        return Adjusted(max(net, 0), reminders, (step, *reminders))


NO_DEFENSES = Defenses()


def _pairs(modifiers: Sequence[Modifier], may_be_all: bool = True) -> list[tuple[str, int | str | None]]:
    return [(e.type or ANY_DAMAGE, e.amount if may_be_all or e.amount != ALL else None) for e in modifiers]

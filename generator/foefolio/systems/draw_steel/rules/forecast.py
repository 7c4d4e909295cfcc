"""What an ability is likely to do, before it is rolled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from foefolio.engine.text import listed
from foefolio.systems.draw_steel.rules.ability import Tier
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.potency import Potency, applies


@dataclass(frozen=True)
class GatedEffect:
    """Something that a potency guards in one tier or more."""

    name: str
    characteristic: str
    guards: tuple[tuple[int, Potency], ...]
    """Each potency that brings it, after the index of its tier."""
    sure: tuple[int, ...] = ()
    """The tiers that bring it with no potency."""

    @property
    def wordings(self) -> list[str]:
        return list(dict.fromkeys(potency.effect for _, potency in self.guards))

    @property
    def label(self) -> str:
        """The tiers' own words, where they agree."""
        return self.wordings[0] if len(self.wordings) == 1 and not self.sure else self.name

    def chance(self, tier_chances: Sequence[Fraction], score: int) -> Fraction:
        """The chance of rolling a tier that has this effect, at a potency that beats the score."""
        landing = {tier for tier, potency in self.guards if applies(potency.value, score)}
        return sum((tier_chances[tier] for tier in landing.union(self.sure)), Fraction(0))


def expected(values: Sequence[int], chances: Sequence[Fraction]) -> Fraction:
    return sum((value * chance for value, chance in zip(values, chances, strict=True)), Fraction(0))


def gated_effects(tiers: Sequence[Tier]) -> list[GatedEffect]:
    """What the potencies guard, in order of appearance: each condition, however the tiers word it.

    Conditions that always come together are one effect. Any other effect is known by its words.
    """
    guards: dict[tuple[str, str], list[tuple[int, Potency]]] = {}
    for index, tier in enumerate(tiers):
        for potency in tier.potencies:
            for name in _conditions_in(potency.effect) or [potency.effect]:
                guards.setdefault((potency.characteristic, name), []).append((index, potency))
    unguarded = [
        {name for part in tier.text.split(";") if "<" not in part for name in _conditions_in(part.strip())}
        for tier in tiers
    ]
    together: dict[GatedEffect, list[str]] = {}
    for (characteristic, name), found in guards.items():
        sure = tuple(index for index, names in enumerate(unguarded) if name in names)
        together.setdefault(GatedEffect("", characteristic, tuple(found), sure), []).append(name)
    return [replace(effect, name=listed(names)) for effect, names in together.items()]


def kill_chances(kills: Sequence[int], chances: Sequence[Fraction]) -> list[Fraction]:
    """The chance of each number of kills from 0 up, given the kills at each tier."""
    return [expected([each == count for each in kills], chances) for count in range(max(kills) + 1)]


def _conditions_in(effect: str) -> list[str]:
    """The conditions that an effect surely inflicts: none from a choice, nor one that hangs on an `if`."""
    # Its patterns are slow to compile, and the engine's start must not wait for them.
    from foefolio.systems.draw_steel.rules.lasting import read_conditions

    sure = () if " or " in effect else (each for each in read_conditions(effect) if not each.conditional)
    return list(dict.fromkeys(each.name for each in sure if each.name in CONDITIONS))

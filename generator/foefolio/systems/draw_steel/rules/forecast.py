"""What an ability is likely to do, before it is rolled."""

from collections.abc import Sequence
from fractions import Fraction

from foefolio.systems.draw_steel.rules.ability import Tier
from foefolio.systems.draw_steel.rules.potency import applies


def expected(values: Sequence[int], chances: Sequence[Fraction]) -> Fraction:
    return sum((value * chance for value, chance in zip(values, chances, strict=True)), Fraction(0))


def gated_effects(tiers: Sequence[Tier]) -> list[tuple[str, str]]:
    """Each different characteristic and effect that a potency guards, in order of appearance."""
    return list(
        dict.fromkeys((each.characteristic, each.effect) for tier in tiers for each in tier.potencies)
    )


def landing_chance(
    tiers: Sequence[Tier], chances: Sequence[Fraction], characteristic: str, effect: str, score: int
) -> Fraction:
    """The chance of rolling a tier that has this effect, at a potency that beats the score."""
    lands = [
        any(
            (each.characteristic, each.effect) == (characteristic, effect) and applies(each.value, score)
            for each in tier.potencies
        )
        for tier in tiers
    ]
    return expected(lands, chances)


def kill_chances(kills: Sequence[int], chances: Sequence[Fraction]) -> list[Fraction]:
    """The chance of each number of kills from 0 up, given the kills at each tier."""
    return [expected([each == count for each in kills], chances) for count in range(max(kills) + 1)]

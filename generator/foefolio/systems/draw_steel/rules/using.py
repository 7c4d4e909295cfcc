"""One roll of an ability against all of its targets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from foefolio.game.rules import Roller, listed
from foefolio.systems.draw_steel.rules import ability as ability_rules
from foefolio.systems.draw_steel.rules import captain, power
from foefolio.systems.draw_steel.rules.ability import Ability, Result, Target
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT, Benefit


class TargetRoll(NamedTuple):
    roll: power.PowerRoll
    result: Result
    roll_steps: tuple[str, ...]
    """Empty where all targets have the same roll."""


class AbilityRoll(NamedTuple):
    total: int
    """Where targets differ, the total before their own edges."""
    outcome: str
    shared_steps: tuple[str, ...]
    targets: tuple[TargetRoll, ...]


def roll_ability(
    roller: Roller,
    printed: Ability,
    potency_bonus: int,
    targets: Sequence[Target],
    free_strike: int = 0,
    benefit: Benefit = NO_BENEFIT,
) -> AbilityRoll:
    printed, boost = ability_rules.raise_potencies(printed, potency_bonus)
    ability = captain.ability_with(printed, benefit)
    faces = roller.roll(power.POWER_DICE, power.POWER_DIE)
    rolls = [ability_rules.roll_against(ability, target, faces) for target in targets]
    shared = rolls.count(rolls[0]) == len(rolls)
    steps = (f"With captain: {benefit}", *boost) if benefit.amount and ability != printed else boost
    results = []
    for target, roll in zip(targets, rolls, strict=True):
        # The printed damage goes in with the bonus beside it, so that the sum shows the captain's part.
        tier, shown = printed.tiers[roll.tier - 1], ability.tiers[roll.tier - 1]
        bonus = captain.strike_damage_bonus(printed, tier, benefit)
        edges = ability_rules.edges_against(ability, target)
        shown = replace(shown, damage=tier.damage) if bonus else shown
        result = ability_rules.apply_tier(shown, target, free_strike, bonus, edges)
        results.append(TargetRoll(roll, result, () if shared else roll.steps))
    if shared:
        return AbilityRoll(rolls[0].total, rolls[0].outcome, steps + rolls[0].steps, tuple(results))
    totals, tiers = {roll.total for roll in rolls}, sorted({roll.tier for roll in rolls})
    total = rolls[0].total if len(totals) == 1 else ability_rules.roll_against(ability, Target(), faces).total
    outcome = rolls[0].outcome if len(tiers) == 1 else f"Tiers {listed(tiers)}"
    return AbilityRoll(total, outcome, steps, tuple(results))

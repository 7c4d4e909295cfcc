"""Power rolls, potencies, and whole abilities against their targets."""

from dataclasses import asdict, replace
from typing import Any

from foefolio.game.rules import (
    COUNT,
    SIGNED,
    Answer,
    EngineError,
    Operations,
    Optional,
    Reader,
    Roller,
    integer,
    list_of,
    number,
    one_of,
    record,
    text,
)
from foefolio.systems.draw_steel.rules import ability as ability_rules
from foefolio.systems.draw_steel.rules import potency as potency_rules
from foefolio.systems.draw_steel.rules import power
from foefolio.systems.draw_steel.rules.ability import Ability, Target
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT, Benefit
from foefolio.systems.draw_steel.rules.operations.readers import (
    ABILITY,
    ALIVE,
    BENEFIT,
    DEFENSES,
    MAIN_ACTION,
    PREFIX,
    ROLL,
    SCORES,
    TIERS,
    read_defenses,
)
from foefolio.systems.draw_steel.rules.squad import check_attackers
from foefolio.systems.draw_steel.rules.tiers import Tier
from foefolio.systems.draw_steel.rules.using import roll_ability

OPERATIONS = Operations(PREFIX)


def _target(
    name: str, edges: int, banes: int, scores: dict[str, int], attackers: int = 1, **defenses: Any
) -> Target:
    return Target(name, attackers, edges, banes, scores, read_defenses(**defenses))


_USE: dict[str, Reader] = {**ABILITY, "main_action": MAIN_ACTION, "potency_bonus": COUNT}
_TARGET: dict[str, Reader] = {
    "name": Optional(text, ""),
    "edges": COUNT,
    "banes": COUNT,
    "scores": SCORES,
    **DEFENSES,
}


@OPERATIONS.add_summed_roll(
    lambda fields: True, ("tiers",), **ROLL, main_action=MAIN_ACTION, tiers=Optional(TIERS, ())
)
def power_roll(roller: Roller, tiers: tuple[Tier, ...], **fields: Any) -> Answer:
    roll = power.power_roll(roller.roll(power.POWER_DICE, power.POWER_DIE), **fields)
    if not tiers:
        return {**_roll_fields(roll), "steps": roll.steps}
    edges = power.net_edges(fields["edges"], fields["banes"])
    result = ability_rules.apply_tier(replace(tiers[roll.tier - 1], potencies=()), Target(), edges=edges)
    return {**_roll_fields(roll), "damage": result.damage, "steps": [*roll.steps, *result.steps]}


@OPERATIONS.add(
    score=SIGNED,
    value=Optional(SIGNED),
    strength=Optional(one_of(potency_rules.STRENGTHS)),
    highest=Optional(SIGNED),
)
def potency(score: int, value: int | None, strength: str | None, highest: int | None) -> Answer:
    steps = []
    if value is None and strength is not None and highest is not None:
        value = potency_rules.named_potency(strength, highest)
        steps.append(
            f"{strength.capitalize()} potency: {number(highest)} − {highest - value} = {number(value)}"
        )
    elif value is None or strength is not None or highest is not None:
        raise EngineError("Give either `value`, or both `strength` and `highest`.")
    steps.append(potency_rules.verdict(value, score))
    return {"value": value, "applies": potency_rules.applies(value, score), "steps": steps}


@OPERATIONS.add_roll(**_USE, targets=Optional(list_of(record(_target, **_TARGET), least=1), (Target(),)))
def ability_roll(roller: Roller, **fields: Any) -> Answer:
    return _use(roller, **fields)


@OPERATIONS.add_roll(
    **_USE,
    targets=list_of(record(_target, **_TARGET, attackers=Optional(integer(1), 1)), least=1),
    free_strike=integer(),
    alive=ALIVE,
    benefit=BENEFIT,
)
def squad_roll(roller: Roller, alive: int, **fields: Any) -> Answer:
    check_attackers([target.attackers for target in fields["targets"]], alive)
    return _use(roller, **fields)


def _use(
    roller: Roller,
    potency_bonus: int,
    targets: tuple[Target, ...],
    free_strike: int = 0,
    benefit: Benefit = NO_BENEFIT,
    **printed: Any,
) -> Answer:
    used = roll_ability(roller, Ability(**printed), potency_bonus, targets, free_strike, benefit)
    steps, results = [*used.shared_steps], []
    for position, (target, each) in enumerate(zip(targets, used.targets, strict=True), start=1):
        name, own = target.name or f"Target {position}", [*each.roll_steps, *each.result.steps]
        steps += [f"{name}: {step}" for step in own]
        results.append({"name": name, **_roll_fields(each.roll), **_result_fields(each.result), "steps": own})
    answer = _roll_fields(used.targets[0].roll) | {"total": used.total, "outcome": used.outcome}
    if len({each.roll.tier for each in used.targets}) > 1:
        answer.update(tier=None, row=None)
    return {**answer, "targets": results, "steps": steps}


def _roll_fields(roll: power.PowerRoll) -> Answer:
    return {
        "natural": roll.natural,
        "total": roll.total,
        "tier": roll.tier,
        "row": roll.tier,
        "critical": roll.critical,
        "outcome": roll.outcome,
    }


def _result_fields(result: ability_rules.Result) -> Answer:
    return {
        "text": result.tier.text,
        "damage": result.damage,
        "damage_type": None if result.tier.further else result.tier.damage_type,
        "first_type": result.tier.damage_type,
        "further": [asdict(each) for each in result.tier.further],
        "potencies": [
            {**asdict(each), "label": str(each), "applies": landed}
            for each, landed in zip(result.tier.potencies, result.landed, strict=True)
        ],
    }

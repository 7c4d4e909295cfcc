"""The odds of tiers, damage, potencies, kills and saves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from foefolio.game.rules import (
    SIGNED,
    Answer,
    EngineError,
    Operations,
    Optional,
    bars,
    chance_fields,
    counted,
    decimal,
    integer,
    list_of,
    listed,
    mean_fields,
    number,
    percent,
)
from foefolio.systems.draw_steel.rules import power
from foefolio.systems.draw_steel.rules.ability import Ability, Target, apply_tier, edges_against, uncounted
from foefolio.systems.draw_steel.rules.captain import Benefit, ability_with
from foefolio.systems.draw_steel.rules.chances import PossibleEffect, expected, possible_effects
from foefolio.systems.draw_steel.rules.operations.readers import (
    ABILITY,
    BENEFIT,
    DEFENSES,
    PREFIX,
    ROLL,
    SCORES,
    SQUAD_HIT,
    hit_squad,
    read_defenses,
)
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, MAX_CHARACTERISTIC

if TYPE_CHECKING:
    from foefolio.game.fights import Game

OPERATIONS = Operations(PREFIX)


@OPERATIONS.add(**ROLL)
def tier_odds(bonus: int, edges: int, banes: int) -> Answer:
    return _tier_answer(bonus, edges, banes)[1]


@OPERATIONS.add(**ABILITY, benefit=BENEFIT, score=Optional(SIGNED), scores=SCORES, **DEFENSES)
def ability_odds(benefit: Benefit, score: int | None, scores: dict[str, int], **fields: Any) -> Answer:
    ability = ability_with(Ability(**{name: fields.pop(name) for name in ABILITY}), benefit)
    if score is not None:
        scores = {**dict.fromkeys(CHARACTERISTICS, score), **scores}
    target = Target(scores=scores, defenses=read_defenses(**fields))
    chances, answer = _tier_answer(ability.bonus or 0, ability.edges, ability.banes)
    edges = edges_against(ability, target)
    damages = [apply_tier(tier, target, edges=edges).damage for tier in ability.tiers]
    for row, tier, damage in zip(answer["rows"], ability.tiers, damages, strict=True):
        row.update(text=tier.text, damage=damage)
    possible = possible_effects(ability.tiers)
    potencies = [_potency_odds(each, chances, scores) for each in possible if each.characteristics]
    others = [
        {"name": each.name, **chance_fields(each.chance(chances, scores))}
        for each in possible
        if not each.characteristics and (each.is_lasting or each.is_dice)
    ]
    steps = [*answer["steps"], *dict.fromkeys(_rider_steps(ability, edges))]
    steps.append(_expectation_step("damage", damages, chances))
    steps += [
        f"Against {each['against']}, {each['name'] or 'the potency'} lands {each['percent']} of the time"
        for each in potencies
        if each["score"] is not None
    ]
    reminders = uncounted(ability.tiers)
    reminders += [f"Not counted in the expected damage: {each.name}" for each in possible if each.is_dice]
    return {
        **answer,
        **mean_fields(expected(damages, chances), "expected_damage"),
        "potencies": potencies,
        "other_effects": others,
        "reminders": reminders,
        "steps": [*steps, *reminders],
    }


@OPERATIONS.add(**ROLL, damages=list_of(integer(), 3, 3), **SQUAD_HIT)
def kill_odds(bonus: int, edges: int, banes: int, damages: tuple[int, ...], **hit: Any) -> Answer:
    chances, answer = _tier_answer(bonus, edges, banes)
    changes = [hit_squad(amount, **hit) for amount in damages]
    steps = answer["steps"]
    for row, change in zip(answer["rows"], changes, strict=True):
        row.update(damage=change.damage, killed=change.killed, steps=list(change.steps))
        steps.append(f"Tier {row['tier']} takes {change.damage} from the pool and kills {change.killed}")
    kills = [change.killed for change in changes]
    by_count = [expected([each == count for each in kills], chances) for count in range(max(kills) + 1)]
    return {
        **answer,
        "kills": [
            {
                "killed": count,
                "label": counted(count, "kill"),
                **bar,
                "at_least": chance_fields(sum(by_count[count:], Fraction(0))),
            }
            for count, bar in enumerate(bars(by_count))
        ],
        **mean_fields(expected(kills, chances), "expected_kills"),
        "steps": [*steps, _expectation_step("kills", kills, chances)],
    }


@OPERATIONS.with_game
@OPERATIONS.add(turns=Optional(integer(1, 50), 6))
def save_odds(game: Game, turns: int) -> Answer:
    if not (each := Fraction(str(game.value("save_chance()", {})))):
        raise EngineError("No save can succeed, so the effect never ends.")
    chances = [1 - (1 - each) ** turn for turn in range(1, turns + 1)]
    return {
        "rows": [
            {"turn": turn, "label": f"Turn {turn}", **bar}
            for turn, bar in enumerate(bars(chances, Fraction(1)), start=1)
        ],
        **mean_fields(1 / each, "expected_turns"),
        "steps": [
            f"Each save succeeds {percent(each)} of the time",
            f"Ended by turn {turns}: 1 − {1 - chances[-1]} = {chances[-1]}, or {percent(chances[-1])}",
        ],
    }


def _tier_answer(bonus: int, edges: int, banes: int) -> tuple[Sequence[Fraction], Answer]:
    chances = power.tier_odds(bonus, edges, banes)
    rows = [
        {"tier": tier, "label": f"Tier {tier}", "range": power.TIER_RANGES[tier - 1], **bar}
        for tier, bar in enumerate(bars(chances), start=1)
    ]
    return chances, {
        "tiers": [str(chance) for chance in chances],
        "rows": rows,
        "critical": chance_fields(power.critical_chance()),
        "steps": [
            *power.edge_steps(edges, banes),
            *(f"Tier {tier}: {chance * 100} rolls in 100" for tier, chance in enumerate(chances, start=1)),
        ],
    }


def _rider_steps(ability: Ability, edges: int) -> list[str]:
    riders = (each for tier in ability.tiers for each in tier.riders if each.is_counted)
    return [f"{'Counted' if each.edges <= edges else 'Does not apply'}: {each.text}" for each in riders]


def _potency_odds(effect: PossibleEffect, chances: Sequence[Fraction], scores: Mapping[str, int]) -> Answer:
    def against(score: int) -> Answer:
        return chance_fields(effect.chance(chances, dict.fromkeys(tested, score)))

    tested = effect.characteristics
    every_score = range(-MAX_CHARACTERISTIC, MAX_CHARACTERISTIC + 1)
    answer: Answer = {
        "characteristic": tested[0],
        "name": effect.name,
        "effect": effect.label,
        "wordings": effect.wordings,
        "score": None,
        "by_score": [{"score": each, "label": number(each), **against(each)} for each in every_score],
    }
    if any(name not in scores for name in tested):
        return answer
    known = listed(f"{name.capitalize()} {number(scores[name])}" for name in tested)
    chance = chance_fields(effect.chance(chances, scores))
    return {**answer, "score": scores[tested[0]], "against": known, **chance}


def _expectation_step(noun: str, values: Sequence[int], chances: Sequence[Fraction]) -> str:
    terms = " + ".join(f"{value} × {percent(chance)}" for value, chance in zip(values, chances, strict=True))
    return f"Expected {noun}: {terms} = {decimal(expected(values, chances))}"

"""The Director's bookkeeping: Malice, who starts, encounters and new monsters."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from foefolio.game.rules import (
    COUNT,
    FLAG,
    Answer,
    EngineError,
    Operations,
    Optional,
    Roller,
    RuleError,
    integer,
    list_of,
    one_of,
    record,
    text,
    word,
)
from foefolio.systems.draw_steel.rules import encounter, formulas
from foefolio.systems.draw_steel.rules import malice as malice_rules
from foefolio.systems.draw_steel.rules.encounter import CreatureCount
from foefolio.systems.draw_steel.rules.operations.readers import LEVEL, PREFIX

if TYPE_CHECKING:
    from foefolio.game.fights import Game

OPERATIONS = Operations(PREFIX)

_SIDE_NAMES = {"heroes": "the heroes", "director": "the Director"}
_LINE = record(
    CreatureCount,
    name=text,
    count=Optional(integer(1, 1_000), 1),
    ev=integer(),
    level=LEVEL,
    organization=Optional(word),
)


@OPERATIONS.add(heroes=integer(), round=integer(1), victories=COUNT, malice=COUNT)
def malice(heroes: int, round: int, victories: int, malice: int) -> Answer:
    income = malice_rules.malice_gained(heroes, round, victories)
    pool = malice + income.gained
    carried = [f"{malice} unspent + {income.gained} = {pool} Malice"] if malice else []
    return {
        "gained": income.gained,
        "malice": pool,
        "features": [
            {**asdict(each), "affordable": each.cost <= pool} for each in malice_rules.BASIC_FEATURES
        ],
        "steps": [*income.steps, *carried],
    }


@OPERATIONS.add(malice=integer(), cost=integer(), name=Optional(text, "This"), feature_bought=FLAG)
def spend_malice(malice: int, cost: int, name: str, feature_bought: bool) -> Answer:
    if feature_bought:
        raise RuleError(malice_rules.ONE_FEATURE, malice_rules.MALICE_RULE)
    if cost > malice:
        raise RuleError(f"{name} costs {cost} Malice, with only {malice} left.", malice_rules.MALICE_RULE)
    left = malice - cost
    return {"malice": left, "spent": cost, "steps": [f"{name}: {malice} − {cost} = {left} Malice left"]}


@OPERATIONS.add(malice=integer(), highest=integer(), extra=COUNT, used_last_round=FLAG, feature_bought=FLAG)
def malicious_strike(highest: int, extra: int, used_last_round: bool, **pool: Any) -> Answer:
    if used_last_round:
        raise RuleError(malice_rules.MUST_WAIT, malice_rules.MALICE_RULE)
    feature, (damage, step) = malice_rules.MALICIOUS_STRIKE, malice_rules.malicious_strike(highest, extra)
    paid = spend_malice.function(**pool, cost=feature.cost + extra, name=feature.name)
    return {**paid, "damage": damage, "steps": [*paid["steps"], step]}


@OPERATIONS.with_game
@OPERATIONS.add_roll(surprised=Optional(one_of(_SIDE_NAMES)))
def initiative(game: Game, roller: Roller, surprised: str | None) -> Answer:
    if surprised is not None:
        first = "director" if surprised == "heroes" else "heroes"
        step = f"No roll, with {_SIDE_NAMES[surprised]} surprised"
        outcome = f"First turn: {_SIDE_NAMES[first]}"
        return {"total": 0, "first": first, "chooser": None, "outcome": outcome, "steps": [step, outcome]}
    if (opening := game.setup.opening) is None:
        raise EngineError("In this game, nobody rolls for who starts.")
    total, rolled = game.rolled(opening.dice, {}, roller)
    players_pick = (total or 0) >= opening.players_need
    step = f"{'; '.join(rolled) or total}, and the players need {opening.players_need} or more"
    chooser = "heroes" if players_pick else "director"
    outcome = "The players pick who starts" if players_pick else "The Director picks who starts"
    return {"total": total, "first": None, "chooser": chooser, "outcome": outcome, "steps": [step, outcome]}


@OPERATIONS.add(
    heroes=integer(1, 100),
    level=integer(1, 100),
    victories=COUNT,
    ev=Optional(integer()),
    creatures=Optional(list_of(_LINE)),
    groups=Optional(integer()),
)
def encounter_difficulty(
    heroes: int,
    level: int,
    victories: int,
    ev: int | None,
    creatures: tuple[CreatureCount, ...] | None,
    groups: int | None,
) -> Answer:
    if (ev is None) == (creatures is None):
        raise EngineError("Give either `ev`, or the `creatures` to add it up from.")
    rating = encounter.rate(heroes, level, victories, ev, creatures or (), groups=groups)
    return {
        "ev": rating.ev,
        "strength": rating.strength,
        "hero_strength": rating.hero_strength,
        "difficulty": rating.band.name,
        "bands": rating.ruler,
        "marker": (rating.ev + 0.5) / rating.bands[-1].end,
        "opening_malice": rating.opening.gained,
        "advice": list(rating.advice),
        "steps": rating.steps,
    }


@OPERATIONS.add(
    level=LEVEL, organization=one_of(formulas.ORGANIZATIONS), role=Optional(one_of(formulas.ROLES))
)
def monster_numbers(**fields: Any) -> Answer:
    numbers = asdict(formulas.blueprint(**fields))
    return {name: list(value) if isinstance(value, tuple) else value for name, value in numbers.items()}

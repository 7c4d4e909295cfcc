"""The Director's bookkeeping: Malice, encounters and new monsters."""

from dataclasses import asdict
from typing import Any

from foefolio.game.rules import (
    COUNT,
    Answer,
    EngineError,
    Operations,
    Optional,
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

OPERATIONS = Operations(PREFIX)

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

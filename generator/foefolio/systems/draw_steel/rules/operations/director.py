"""The Director's bookkeeping: Malice, the order of play, encounters and new monsters."""

from dataclasses import asdict
from typing import Any

from foefolio.game.rules import (
    COUNT,
    FLAG,
    Answer,
    EngineError,
    Operations,
    Optional,
    Roller,
    counted,
    integer,
    list_of,
    one_of,
    record,
    text,
    word,
)
from foefolio.systems.draw_steel.rules import encounter, formulas, rounds
from foefolio.systems.draw_steel.rules import malice as malice_rules
from foefolio.systems.draw_steel.rules.encounter import CreatureCount
from foefolio.systems.draw_steel.rules.operations.readers import LEVEL, PREFIX

OPERATIONS = Operations(PREFIX)

_SIDE = one_of(rounds.SIDES)
_SIDE_NAMES = {rounds.HEROES: "the heroes", rounds.DIRECTOR: "the Director"}
_VILLAIN_ACTION = integer(1, rounds.VILLAIN_ACTIONS)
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
    paid = malice_rules.spend(malice, cost, name, feature_bought)
    return {"malice": paid.left, "spent": paid.cost, "steps": paid.steps}


@OPERATIONS.add(malice=integer(), highest=integer(), extra=COUNT, used_last_round=FLAG, feature_bought=FLAG)
def malicious_strike(**fields: Any) -> Answer:
    paid = malice_rules.malicious_strike(**fields)
    return {"malice": paid.left, "spent": paid.cost, "damage": paid.damage, "steps": paid.steps}


@OPERATIONS.add_roll(surprised=Optional(_SIDE))
def initiative(roller: Roller, surprised: str | None) -> Answer:
    if surprised is not None:
        first = rounds.other_side(surprised)
        step = f"No roll, with {_SIDE_NAMES[surprised]} surprised"
        outcome = f"First turn: {_SIDE_NAMES[first]}"
        return {"total": 0, "first": first, "chooser": None, "outcome": outcome, "steps": [step, outcome]}
    face = roller.die(rounds.INITIATIVE_DIE)
    chooser = rounds.initiative_winner(face)
    outcome = "The players pick who starts" if chooser == rounds.HEROES else "The Director picks who starts"
    step = f"d{rounds.INITIATIVE_DIE}: {face}, and the players need {rounds.PLAYERS_CHOOSE_FROM} or more"
    return {"total": face, "first": None, "chooser": chooser, "outcome": outcome, "steps": [step, outcome]}


@OPERATIONS.add(first=_SIDE, last=Optional(_SIDE), heroes_left=integer(), groups_left=integer())
def next_side(first: str, last: str | None, heroes_left: int, groups_left: int) -> Answer:
    side = rounds.next_side(first, last, heroes_left, groups_left)
    waiting = f"Yet to act: {counted(heroes_left, 'hero', 'heroes')} and {counted(groups_left, 'group')}"
    step = "The round is over" if side is None else f"Next turn: {_SIDE_NAMES[side]}"
    return {"side": side, "round_over": side is None, "steps": [waiting, step]}


@OPERATIONS.add(taken=COUNT, acted_last=FLAG, turns=Optional(integer(1), rounds.SOLO_TURNS))
def solo_turn(taken: int, acted_last: bool, turns: int) -> Answer:
    left = rounds.take_solo_turn(taken, acted_last, turns)
    return {"taken": taken + 1, "left": left, "steps": [f"Turn {taken + 1} of {turns} this round"]}


@OPERATIONS.add(
    action=_VILLAIN_ACTION, used=Optional(list_of(_VILLAIN_ACTION), ()), used_this_round=FLAG, own_turn=FLAG
)
def villain_action(action: int, **fields: Any) -> Answer:
    used = rounds.use_villain_action(action, **fields)
    left = rounds.VILLAIN_ACTIONS - len(used)
    return {"used": list(used), "left": left, "steps": [f"Villain action {action} is spent, leaving {left}"]}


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
    lines = creatures or ()
    total = encounter.total_ev(lines) if ev is None else ev
    rating = encounter.rate(heroes, level, victories, total)
    # The last band has no end, so the ruler gives it the width of two heroes or reaches the EV.
    end = max(rating.bands[-1].low + 2 * rating.hero_strength, total + 1)
    return {
        "ev": total,
        "strength": rating.strength,
        "hero_strength": rating.hero_strength,
        "difficulty": rating.difficulty,
        "bands": [
            {**asdict(band), "label": band.label, "width": (_band_end(band, end) - band.low) / end}
            for band in rating.bands
        ],
        "marker": (total + 0.5) / end,
        "opening_malice": malice_rules.malice_gained(heroes, 1, victories).gained,
        "advice": list(
            encounter.advice(lines, heroes if groups is None else groups, heroes, level, victories)
        ),
        "steps": [*encounter.ev_steps(lines), *rating.steps],
    }


@OPERATIONS.add(
    level=LEVEL, organization=one_of(formulas.ORGANIZATIONS), role=Optional(one_of(formulas.ROLES))
)
def monster_numbers(**fields: Any) -> Answer:
    numbers = asdict(formulas.blueprint(**fields))
    return {name: list(value) if isinstance(value, tuple) else value for name, value in numbers.items()}


def _band_end(band: encounter.Band, ruler_end: int) -> int:
    return ruler_end if band.high is None else band.high + 1

"""The `opposition.*` operations: requests in, answers out. The rules themselves live beside this file."""

from dataclasses import dataclass
from typing import Any

from foefolio.engine.dice.charts import chance_fields
from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import (
    COUNT,
    FLAG,
    SIGNED,
    Optional,
    Reader,
    integer,
    list_of,
    mapping,
    one_of,
    record,
    text,
    word,
)
from foefolio.engine.operation import Answer, Operations
from foefolio.engine.text import number, percent
from foefolio.systems.opposition.rules import threat as threat_rules
from foefolio.systems.opposition.rules import tn as tn_rules
from foefolio.systems.opposition.rules.damage import Protection, take_hit
from foefolio.systems.opposition.rules.situations import Situation, difficulty_in
from foefolio.systems.opposition.rules.threat import BASIC_ACTIONS, Attack, AttackMade

OPERATIONS = Operations("opposition")

_WORDS = Optional(list_of(word), ())
_SITUATIONS = Optional(
    list_of(
        record(Situation, when=Optional(text, "situation"), difficulty=Optional(SIGNED), extra_threat=COUNT)
    ),
    (),
)
_ATTACKS = list_of(
    record(Attack, name=text, cost=Optional(integer()), damage=Optional(text), text=Optional(text)), least=1
)
_FOE: dict[str, Reader] = {
    "difficulty": Optional(SIGNED, 0),
    "attributes": Optional(mapping(tn_rules.ATTRIBUTES, SIGNED), {}),
    "attribute": Optional(one_of(tn_rules.ATTRIBUTES)),
    "skill": Optional(SIGNED, 0),
}
_AGAINST_FOE: dict[str, Reader] = {
    **_FOE,
    "situation_difficulty": Optional(SIGNED),
    "situations": _SITUATIONS,
}
_TEST: dict[str, Reader] = {
    "tn": Optional(SIGNED),
    "score": Optional(SIGNED),
    **_AGAINST_FOE,
    "mode": Optional(one_of(tn_rules.DICE_BY_MODE), "normal"),
    "advantage": FLAG,
    "disadvantage": FLAG,
    "gambit": FLAG,
    "gambit_waived": FLAG,
}


@dataclass(frozen=True)
class _Action:
    action: str
    choice: int | None


@OPERATIONS.add(**_FOE)
def ability_tn(**foe: Any) -> Answer:
    return _tn_answer(tn_rules.ability_tn(**foe))


@OPERATIONS.add(score=SIGNED, **_AGAINST_FOE)
def test_tn(**fields: Any) -> Answer:
    return _tn_answer(_character_tn(**fields))


@OPERATIONS.add(**_TEST)
def test_odds(**fields: Any) -> Answer:
    answer = _set_up_test(**fields)
    manner = "" if answer["mode"] == "normal" else f" with {answer['mode']}"
    chance = f"Chance of {number(answer['tn'])} or under{manner}: {answer['chance']}, or {answer['percent']}"
    return {**answer, "steps": [*answer["steps"], chance]}


@OPERATIONS.add_roll(**_TEST)
def test(roller: Roller, **fields: Any) -> Answer:
    answer = _set_up_test(**fields)
    faces = roller.roll(tn_rules.DICE_BY_MODE[answer["mode"]], tn_rules.TEST_DIE)
    result = tn_rules.attempt(answer["tn"], faces, answer["mode"])
    return {
        **answer,
        "total": result.face,
        "success": result.success,
        "outcome": "Success" if result.success else "Failure",
        "steps": [*answer["steps"], *result.steps],
    }


@OPERATIONS.add(
    hp=integer(),
    amount=integer(),
    damage_type=Optional(word),
    armor=COUNT,
    defense=Optional(integer()),
    immunities=_WORDS,
    vulnerabilities=_WORDS,
    threat_spent=COUNT,
    threat=Optional(integer()),
)
def damage(
    hp: int, amount: int, damage_type: str | None, threat_spent: int, threat: int | None, **protection: Any
) -> Answer:
    paid: tuple[str, ...] = ()
    if threat is not None and threat_spent:
        pool = threat_rules.spend(threat, threat_spent, BASIC_ACTIONS["defend"])
        threat, paid = pool.left, pool.steps
    hit = take_hit(hp, amount, Protection(**protection), damage_type, threat_spent)
    return {
        "hp": hit.hp,
        "taken": hit.taken,
        "defeated": hit.defeated,
        "threat": threat,
        "reminders": list(hit.reminders),
        "steps": paid + hit.steps,
    }


@OPERATIONS.add(threat=integer(), situations=_SITUATIONS, spent=COUNT, left=Optional(integer()))
def threat_pool(threat: int, situations: tuple[Situation, ...], spent: int, left: int | None) -> Answer:
    full = threat_rules.refill(threat, situations)
    if left is not None:
        spent = max(full.left - left, 0)
    # A situation that ends mid-round can leave more spent than the pool now holds.
    return {"pool": full.left, "threat": max(full.left - spent, 0), "spent": spent, "steps": full.steps}


@OPERATIONS.add(threat=integer(), action=Optional(one_of(BASIC_ACTIONS)), cost=Optional(integer()))
def spend_threat(threat: int, action: str | None, cost: int | None) -> Answer:
    if action is not None and cost is None:
        pool = threat_rules.basic_action(threat, action)
    elif cost is not None and action is None:
        pool = threat_rules.spend(threat, cost, "The action")
    else:
        raise EngineError("Give either `action` or `cost`.")
    return {"threat": pool.left, "spent": pool.spent, "steps": pool.steps}


@OPERATIONS.add(ap=Optional(integer(), tn_rules.DEFAULT_AP), cost=Optional(integer(), 1))
def spend_ap(ap: int, cost: int) -> Answer:
    pool = threat_rules.spend_ap(ap, cost, "The action")
    return {"ap": pool.left, "spent": pool.spent, "steps": pool.steps}


@OPERATIONS.add_roll(attacks=_ATTACKS, threat=Optional(integer()), choice=Optional(integer(1)))
def monster_attack(
    roller: Roller, attacks: tuple[Attack, ...], threat: int | None, choice: int | None
) -> Answer:
    made = _attack(roller, attacks, choice, threat)
    return {
        "total": made.position,
        "row": made.position,
        "outcome": made.attack.name if made.affordable else f"{made.attack.name}, not enough Threat",
        "name": made.attack.name,
        "damage": made.attack.damage,
        "text": made.attack.text,
        "cost": made.cost,
        "affordable": made.affordable,
        "spent": made.cost if made.affordable else 0,
        "threat": made.left,
        "steps": made.steps,
    }


@OPERATIONS.add_roll(
    threat=integer(),
    situations=_SITUATIONS,
    attacks=_ATTACKS,
    actions=list_of(record(_Action, action=one_of(("attack", *BASIC_ACTIONS)), choice=Optional(integer(1)))),
)
def threat_round(
    roller: Roller,
    threat: int,
    situations: tuple[Situation, ...],
    attacks: tuple[Attack, ...],
    actions: tuple[_Action, ...],
) -> Answer:
    start = threat_rules.refill(threat, situations)
    left, steps = start.left, list(start.steps)
    for each in actions:
        if each.action == "attack":
            made = _attack(roller, attacks, each.choice, left)
            left -= made.cost if made.affordable else 0
            steps += made.steps
        elif each.choice is not None:
            raise EngineError(f'Only an attack takes a `choice`, not "{each.action}".')
        else:
            pool = threat_rules.basic_action(left, each.action)
            left = pool.left
            steps += pool.steps
    if left:
        steps.append(f"The {left} Threat left does not carry over to the next round")
    spent = start.left - left
    return {
        "pool": start.left,
        "threat": left,
        "total": spent,
        "outcome": f"{spent} of {start.left} Threat spent",
        "steps": steps,
    }


def _attack(roller: Roller, attacks: tuple[Attack, ...], choice: int | None, left: int | None) -> AttackMade:
    if choice is None:
        return threat_rules.rolled_attack(attacks, roller.die(len(attacks)), left)
    return threat_rules.chosen_attack(attacks, choice, left)


def _tn_answer(target: tn_rules.TargetNumber) -> Answer:
    chance = tn_rules.success_chance(target.tn)
    return {
        "tn": target.tn,
        "explanation": target.explanation,
        **chance_fields(chance),
        "steps": [target.explanation, f"A d{tn_rules.TEST_DIE} succeeds {percent(chance)} of the time"],
    }


def _character_tn(
    situation_difficulty: int | None, situations: tuple[Situation, ...], **fields: Any
) -> tn_rules.TargetNumber:
    if situation_difficulty is None:
        situation_difficulty = difficulty_in(situations)
    return tn_rules.character_tn(situation_difficulty=situation_difficulty, **fields)


def _set_up_test(
    tn: int | None,
    score: int | None,
    mode: str,
    advantage: bool,
    disadvantage: bool,
    gambit: bool,
    gambit_waived: bool,
    **foe: Any,
) -> Answer:
    if score is not None and tn is None:
        target = _character_tn(score=score, **foe)
        tn, derivation = target.tn, [target.explanation]
    elif tn is None or score is not None:
        raise EngineError("Give either `tn`, or a `score` to work it out from.")
    elif any(foe.values()) or foe["situation_difficulty"] is not None:
        raise EngineError("`tn` is final. To apply a skill, a foe or a situation, give `score` instead.")
    else:
        derivation = []
    mode, reasons = tn_rules.roll_mode(
        advantage or mode == "advantage", disadvantage or mode == "disadvantage", gambit, gambit_waived
    )
    return {
        "tn": tn,
        "mode": mode,
        "dice_needed": tn_rules.DICE_BY_MODE[mode],
        **chance_fields(tn_rules.success_chance(tn, mode)),
        "steps": [*derivation, *reasons],
    }

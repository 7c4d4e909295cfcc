"""Minion squads and their captains."""

from typing import Any

from foefolio.game.rules import (
    COUNT,
    FLAG,
    SIGNED,
    Answer,
    EngineError,
    Operations,
    Optional,
    RuleError,
    boolean,
    counted,
    integer,
    list_of,
    record,
    signed,
    text,
    word,
)
from foefolio.systems.draw_steel.rules import captain
from foefolio.systems.draw_steel.rules import squad as squad_rules
from foefolio.systems.draw_steel.rules.ability import Ability
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT, Benefit
from foefolio.systems.draw_steel.rules.operations.readers import (
    ALIVE,
    BENEFIT,
    DEFENSES,
    PREFIX,
    SQUAD,
    SQUAD_HIT,
    TIERS,
    WORDS,
    hit_squad,
    read_defenses,
    read_squad,
)
from foefolio.systems.draw_steel.rules.squad import Squad, SquadChange

OPERATIONS = Operations(PREFIX)

_LANGUAGES = Optional(list_of(text), ())
_PRINTED_ABILITY = record(
    Ability,
    name=Optional(text, ""),
    keywords=WORDS,
    distance=Optional(text, ""),
    bonus=Optional(SIGNED),
    tiers=Optional(TIERS, ()),
)


@OPERATIONS.add(**SQUAD, benefit=BENEFIT)
def squad_status(stamina: int, size: int | None, pool: int | None, benefit: Benefit) -> Answer:
    squad = read_squad(stamina, size, pool, benefit.to("stamina"))
    status = status_of(squad, size)
    each = f"({stamina} + {squad.bonus} captain)" if squad.bonus else str(stamina)
    steps = [f"Full pool: {each} Stamina × {counted(status['size'], 'minion')} = {status['maximum']}"]
    if squad.alive:
        steps.append(
            f"At {squad.pool}, with {counted(squad.alive, 'minion')} alive, the next dies at "
            f"{status['next_threshold']}: {status['to_next_kill']} more damage"
        )
    return {**status, "steps": steps}


@OPERATIONS.add(amount=integer(), **SQUAD_HIT)
def squad_damage(amount: int, **hit: Any) -> Answer:
    return _change(hit_squad(amount, **hit), hit["size"])


@OPERATIONS.add(**SQUAD, benefit=BENEFIT, amount=COUNT, temporary=FLAG)
def squad_heal(stamina: int, size: int | None, pool: int | None, benefit: Benefit, **_: Any) -> Answer:
    read_squad(stamina, size, pool, benefit.to("stamina"))
    raise RuleError(squad_rules.NO_HEALING, squad_rules.SQUAD_RULE)


@OPERATIONS.add(
    damage=integer(),
    free_strike=integer(),
    attackers=list_of(integer(1), least=1),
    captain_bonus=COUNT,
    alive=ALIVE,
)
def squad_attack(
    damage: int, free_strike: int, attackers: tuple[int, ...], captain_bonus: int, alive: int
) -> Answer:
    squad_rules.check_attackers(attackers, alive)
    hits = [squad_rules.attack_damage(damage, free_strike, each, captain_bonus) for each in attackers]
    return {
        "damage": [hit.amount for hit in hits],
        "steps": [f"Target {position}: {hit.step}" for position, hit in enumerate(hits, start=1)],
    }


@OPERATIONS.add(
    free_strike=integer(),
    attackers=Optional(integer(1), 1),
    alive=ALIVE,
    benefit=BENEFIT,
    damage_type=Optional(word),
    **DEFENSES,
)
def free_strikes(
    free_strike: int, attackers: int, alive: int, benefit: Benefit, damage_type: str | None, **defenses: Any
) -> Answer:
    strike = squad_rules.joint_free_strike(free_strike, attackers, benefit.to("strike_damage"), alive)
    adjusted = read_defenses(**defenses).adjust(strike.amount, damage_type)
    return {"damage": adjusted.amount, "damage_type": damage_type, "steps": [strike.step, *adjusted.steps]}


@OPERATIONS.add(**SQUAD, attach=boolean, benefit=BENEFIT, bonus=Optional(integer()))
def captain_change(
    stamina: int, size: int | None, pool: int | None, attach: bool, benefit: Benefit, bonus: int | None
) -> Answer:
    if bonus is not None:
        if benefit != NO_BENEFIT:
            raise EngineError("Give either `bonus` or `benefit`, not both.")
        benefit = Benefit("stamina", bonus)
    before, after = (0, benefit.to("stamina")) if attach else (benefit.to("stamina"), 0)
    answer = _change(read_squad(stamina, size, pool, before).with_bonus(after), size)
    event = f"With a captain, the squad has {benefit}" if attach else f"Without a captain, it loses {benefit}"
    return {**answer, "captain": attach, "steps": [event, *answer["steps"]]}


@OPERATIONS.add(
    organization=Optional(word),
    role=Optional(word),
    keywords=WORDS,
    languages=_LANGUAGES,
    squad_languages=_LANGUAGES,
)
def captain_check(**fields: Any) -> Answer:
    objection = captain.captain_objection(**fields)
    steps = [objection or "It is no minion or mount, and the squad understands it"]
    return {"eligible": objection is None, "objection": objection, "steps": steps}


@OPERATIONS.add(
    benefit=BENEFIT,
    speed=integer(),
    stamina=integer(1),
    free_strike=integer(),
    abilities=Optional(list_of(_PRINTED_ABILITY), ()),
)
def with_captain(
    benefit: Benefit, speed: int, stamina: int, free_strike: int, abilities: tuple[Ability, ...]
) -> Answer:
    printed = {"speed": speed, "stamina": stamina, "free_strike": free_strike}
    numbers = {
        "speed": speed + benefit.to("speed"),
        "stamina": stamina + benefit.to("stamina"),
        "free_strike": captain.free_strike_with(free_strike, benefit),
    }
    changed = [name for name in numbers if numbers[name] != printed[name]]
    steps = [f"With captain: {benefit}"]
    steps += [
        f"{name.replace('_', ' ').capitalize()}: {printed[name]} + {benefit.amount} = {numbers[name]}"
        for name in changed
    ]
    answers = []
    for before in abilities:
        after = captain.ability_with(before, benefit)
        changes = _ability_changes(before, after)
        steps += [f"{before.name or 'Ability'}: {step}" for step in changes.values()]
        answers.append(
            {
                "name": after.name,
                "distance": after.distance,
                "bonus": after.bonus,
                "bonus_text": None if after.bonus is None else signed(after.bonus),
                "edges": after.edges,
                "tiers": [tier.as_request() for tier in after.tiers],
                "changed": list(changes),
            }
        )
    return {**numbers, "changed": changed, "abilities": answers, "steps": steps}


def _ability_changes(before: Ability, after: Ability) -> dict[str, str]:
    steps = {
        "distance": f"{before.distance} becomes {after.distance}",
        "bonus": f"{signed(before.bonus or 0)} becomes {signed(after.bonus or 0)}",
        "edges": f"rolls with {counted(after.edges, 'edge')}",
        "tiers": " / ".join(tier.text or f"{tier.damage or 0} damage" for tier in after.tiers),
    }
    return {name: step for name, step in steps.items() if getattr(before, name) != getattr(after, name)}


def status_of(squad: Squad, size: int | None, killed: int = 0) -> Answer:
    size = size or squad.alive + killed
    each = squad.per_minion
    shares = [min(max(squad.pool - each * index, 0), each) for index in range(size)]
    return {
        "pool": squad.pool,
        "maximum": each * size,
        "fill": squad.pool / (each * size) if size else 0.0,
        "per_minion": each,
        "size": size,
        "alive": squad.alive,
        "dead": size - squad.alive,
        "thresholds": list(squad.thresholds),
        "next_threshold": squad.thresholds[0] if squad.alive else None,
        "to_next_kill": squad.pool - squad.thresholds[0] if squad.alive else None,
        "pips": [{"alive": share > 0, "stamina": share, "fill": share / each} for share in shares],
    }


def _change(change: SquadChange, size: int | None) -> Answer:
    return {
        **status_of(change.squad, size, change.killed),
        "damage": change.damage,
        "killed": change.killed,
        "reminders": list(change.reminders),
        "steps": change.steps,
    }

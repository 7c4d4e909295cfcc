"""One creature's Stamina, conditions and lasting effects."""

from dataclasses import replace
from typing import Any

from foefolio.game.rules import (
    COUNT,
    FLAG,
    Answer,
    Operations,
    Optional,
    Reader,
    Roller,
    boolean,
    integer,
    list_of,
    one_of,
    record,
    text,
    word,
)
from foefolio.systems.draw_steel.rules import conditions as condition_rules
from foefolio.systems.draw_steel.rules import effects as effect_rules
from foefolio.systems.draw_steel.rules.conditions import BLEEDING_DIE, CONDITIONS, Circumstances
from foefolio.systems.draw_steel.rules.damage import Health, HealthChange
from foefolio.systems.draw_steel.rules.effects import DURATIONS, EffectsChange, LastingEffect
from foefolio.systems.draw_steel.rules.operations.readers import (
    CHARACTERISTIC,
    DEFENSES,
    LEVEL,
    PREFIX,
    WORDS,
    read_defenses,
)

OPERATIONS = Operations(PREFIX)

_HEALTH: dict[str, Reader] = {
    "maximum": integer(1),
    "stamina": Optional(integer()),
    "temporary": COUNT,
    "amount": integer(),
}
_CONDITIONS = Optional(list_of(one_of(CONDITIONS)), ())
_EFFECT = record(LastingEffect, name=word, duration=Optional(one_of(DURATIONS)), source=Optional(text))


@OPERATIONS.add(**_HEALTH, damage_type=Optional(word), **DEFENSES)
def damage(
    maximum: int, stamina: int | None, temporary: int, amount: int, damage_type: str | None, **defenses: Any
) -> Answer:
    health = replace(_health(maximum, stamina, temporary), is_creature=not defenses["object"])
    return _health_answer(health.take_damage(amount, damage_type, read_defenses(**defenses)))


@OPERATIONS.add(**_HEALTH)
def heal(amount: int, **health: Any) -> Answer:
    return _health_answer(_health(**health).heal(amount))


@OPERATIONS.add(**_HEALTH)
def temporary_stamina(amount: int, **health: Any) -> Answer:
    return _health_answer(_health(**health).gain_temporary(amount))


@OPERATIONS.add(
    conditions=_CONDITIONS,
    target_conditions=_CONDITIONS,
    keywords=WORDS,
    test=FLAG,
    characteristic=Optional(CHARACTERISTIC),
    fears_target=FLAG,
    feared_by_target=FLAG,
    targets_grabber=FLAG,
    targets_taunter=FLAG,
    taunter_in_line=Optional(boolean, True),
    action=Optional(word),
    speed=Optional(integer()),
)
def conditions(action: str | None, speed: int | None, **fields: Any) -> Answer:
    roll = Circumstances(**fields)
    modifiers = condition_rules.roll_modifiers(roll)
    steps = list(modifiers.steps) or ["No condition changes this roll"]
    limited = None if speed is None else condition_rules.limited_speed(speed, roll.conditions)
    if limited != speed:
        steps.append(f"Speed {speed} becomes {limited}")
    bleeds = "bleeding" in roll.conditions and condition_rules.triggers_bleeding(action, roll.characteristic)
    if bleeds:
        steps.append("Bleeding costs it Stamina afterward")
    return {
        "edges": modifiers.edges,
        "banes": modifiers.banes,
        "speed": limited,
        "bleeds": bleeds,
        "reminders": [f"{name.capitalize()}: {CONDITIONS[name]}" for name in dict.fromkeys(roll.conditions)],
        "steps": steps,
    }


@OPERATIONS.add_roll(level=LEVEL)
def bleeding(roller: Roller, level: int) -> Answer:
    face = roller.die(BLEEDING_DIE)
    loss = condition_rules.bleeding_loss(face, level)
    step = f"d{BLEEDING_DIE}: {face} + level {level} = {loss} Stamina lost, which nothing prevents"
    return {"total": loss, "outcome": f"Loses {loss} Stamina", "steps": [step]}


@OPERATIONS.add(effects=Optional(list_of(_EFFECT), ()), effect=_EFFECT)
def add_effect(effects: tuple[LastingEffect, ...], effect: LastingEffect) -> Answer:
    return _effects_answer(effect_rules.add_effect(effects, effect))


@OPERATIONS.add(effects=list_of(_EFFECT))
def end_turn(effects: tuple[LastingEffect, ...]) -> Answer:
    after = effect_rules.end_turn(effects)
    return {**_effects_answer(after), "saves": [*map(_effect_json, after.saves)]}


def _health(maximum: int, stamina: int | None, temporary: int) -> Health:
    return Health(maximum, maximum if stamina is None else stamina, temporary)


def _health_answer(change: HealthChange) -> Answer:
    health = change.health
    return {
        "maximum": health.maximum,
        "stamina": health.stamina,
        "temporary": health.temporary,
        "fill": health.stamina / health.maximum,
        "amount": change.amount,
        "winded": health.winded,
        "winded_at": health.winded_at,
        "dead": health.dead,
        "reminders": list(change.reminders),
        "steps": change.steps,
    }


def _effects_answer(result: EffectsChange) -> Answer:
    return {"effects": [*map(_effect_json, result.effects)], "steps": result.steps}


def _effect_json(effect: LastingEffect) -> dict[str, object]:
    return {"name": effect.name, "duration": effect.duration, "source": effect.source}

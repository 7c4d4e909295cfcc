"""Reads `attack` and `save`, which say how an action is rolled and what follows from each outcome."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import asdict, replace

from foefolio.content.problems import quoted
from foefolio.content.schemas.shapes import fold
from foefolio.engine.errors import EngineError
from foefolio.engine.fights.setup import DOUBLE_DICE, NO_DAMAGE, Attack, Effect, Outcome
from foefolio.engine.formulas.values import dice_from
from foefolio.game_file.fight.context import Context, known
from foefolio.game_file.fight.prompts import read_effect
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import read_input


def read_attack(at: Place, context: Context, own: Collection[str], by_target: bool = False) -> Attack:
    """`own` are the names of the actions' parts, and of the options."""
    asks = {each.name: asdict(read_input(each)) for each in at["ask"]}
    context.facts += [*own, *asks]
    names = [*context.names, *own, *asks, "target", *(f"target.{name}" for name in context.own_names)]
    roll_name, roll = context.roll(at["roll"])
    results = [name for name, _ in roll.outcomes] if roll else []
    outcomes = {
        known(each.key, results, "outcome"): _outcome(each, context, names, [*own, *asks], by_target)
        for each in (at["outcomes"] if roll else ())
    }
    at.needs("with outcomes one_roll", "roll" in at, "a `roll`")
    at.needs("working", "with" in at, "formulas under `with` that use it")
    at.needs("read_after", "read" in at, "`read`")
    return Attack(
        roll_name,
        by_target=by_target,
        name=context.formula(at["name"], names, is_text=True),
        type=context.formula(at["type"], names),
        inputs=context.inputs(at["with"], roll, names) if roll else {},
        asks=asks,
        outcomes=outcomes,
        dice=context.amount(at["dice"], [*names, "damage"]),
        several_targets=context.formula(at["several_targets"], names),
        hero_dice=tuple(_dice(each, context) for each in at["hero_dice"]),
        working=context.formula(at["working"], names, is_text=True),
        **at.written("one_roll each_target keep_highest"),
    )


def _outcome(
    at: Place, context: Context, names: Collection[str], facts: Collection[str], by_target: bool
) -> Outcome:
    """What it does to the GM's counters happens once for each roll, as its `self` does."""
    is_short = isinstance(at.value, str)
    damage = _damage(at if is_short else at["damage"], context, names, by_target)
    effect, own = (
        Effect() if is_short else read_effect(each, context, [*context.names, *facts])
        for each in (at, at["self"])
    )
    for key in ("gain", "lose"):
        changes = getattr(effect, key)
        shared = {name: changes.pop(name) for name in context.shared if name in changes}
        own = replace(own, **{key: shared | getattr(own, key)})
    return Outcome(damage, at.get("lands", damage != NO_DAMAGE), effect, own)


def _damage(at: Place, context: Context, names: Collection[str], by_target: bool) -> str:
    """A save's damage has been rolled before its outcome is known, so its dice cannot be doubled."""
    words = (NO_DAMAGE,) if by_target else (DOUBLE_DICE, NO_DAMAGE)
    if at.value and at.value.replace(" ", "").isalpha() and at.value not in (*names, "damage"):
        return known(at, words, "effect", "It may also be a formula, such as `damage * 2`.")
    return next((w for w in words if fold(w) == fold(at.value or "")), "") or context.amount(
        at, [*names, "damage"]
    )


def _dice(at: Place, context: Context) -> str:
    try:
        return str(dice_from(context.rules.dice(at.value)))
    except EngineError as error:
        at.error(f"{quoted(at.value)} is not dice. {error}", "Write it like `d8`.", "bad-dice")
        return ""

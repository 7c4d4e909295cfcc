"""Reads `actions`, which says where a creature's actions are and what limits them, and `attack`."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from foefolio.content.problems import quoted
from foefolio.content.schemas.shapes import fold
from foefolio.engine.errors import EngineError
from foefolio.engine.fights.game import Game, bounded
from foefolio.engine.fights.setup import DOUBLE_DICE, NO_DAMAGE, Attack, CommonAction, PromptRule, Setup
from foefolio.engine.fights.sheets import Action, Way
from foefolio.engine.formulas import Scope
from foefolio.engine.formulas.values import dice_from
from foefolio.game_file.field_reading import read_pattern
from foefolio.game_file.fight.context import Context, known
from foefolio.game_file.fight.prompts import read_prompt
from foefolio.game_file.patterns import Pattern
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import read_input

_TIMING = "refill off_turn any_time"


@dataclass(frozen=True)
class ActionRule:
    """Its formulas are worked out for each item as the creature is copied."""

    fields: tuple[str, ...]
    when: str
    damage: str
    type: str
    uses: str
    spend: Mapping[str, str]
    recharge: str
    recharges_if: str
    is_table: bool
    attack: str
    timing: Mapping[str, Any]
    """Those of `_TIMING` that it has, which each of its actions takes."""


@dataclass
class Actions:
    rules: list[ActionRule] = field(default_factory=list)
    common: list[CommonAction] = field(default_factory=list)
    attacks: dict[str, Attack] = field(default_factory=dict)
    recharges: dict[str, PromptRule] = field(default_factory=dict)


def read_actions(fight: Place, context: Context, options: Collection[str]) -> Actions:
    """Without `actions`, they are the lists that have a part called `damage`."""
    usual = [{"from": [name]} for name, each in context.fields.items() if "damage" in each.parts]
    read, every_part = Actions(), list[str]()
    for number, at in enumerate(fight["actions"].by_default(usual), 1):
        found = [known(each, context.fields, "field") for each in at["from"]]
        if not all(found):
            continue
        if bool(found) == ("name" in at):
            mend = "Write `from` for a creature's own list, or `name` for an action that no stat block lists."
            at.error("An item of `actions` has either `from` or `name`.", mend)
            continue
        at.needs("damage type recharge table", found, "`from`")
        at.needs("for text says", not found, "`name`")
        at.needs("refill", at.written("uses recharge"), "`uses`")
        parts = [name for each in found for name in context.part_names(each)]
        every_part += parts
        # Saved fights hold these keys.
        attack = (at.get("name") or found[0]) if "attack" in at else ""
        recharge = f"recharge {number}" if "recharge" in at else ""
        if attack:
            attack += f" {number}" * (attack in read.attacks)
            read.attacks[attack] = _attack(at["attack"], context, [*parts, *options])
        if not found:
            read.common.append(_common_action(at, attack, context))
            continue
        if recharge:
            read.recharges[recharge] = _recharge(at["recharge"], context, parts)
        prompt = read.recharges.get(recharge, PromptRule(""))
        # What is worked out as the site is built need not be copied into a fight.
        apart, names = replace(context, used=set()), [*context.field_names, *parts]
        when, damage, type, uses = (apart.formula(at[k], names) for k in ("when", "damage", "type", "uses"))
        rule = ActionRule(
            tuple(found),
            when,
            damage,
            type,
            uses,
            spend=_costs(at["spend"], names, apart),
            recharge=recharge,
            recharges_if=prompt.when or " and ".join(f"({each})" for each in prompt.inputs.values() if each),
            is_table=at.get("table", False),
            attack=attack,
            timing=at.written(_TIMING),
        )
        read.rules.append(rule)
    read.attacks[""] = _attack(fight["attack"], context, [*every_part, *options])
    return read


def _recharge(at: Place, context: Context, parts: Collection[str]) -> PromptRule:
    rule = read_prompt(at, "Recharge", context, parts)
    if rule.roll and all(rule.outcomes) and not any(each.refill for each in rule.outcomes.values()):
        at.error("No outcome brings the action back.", "Write `refill` after one, as in `Success: refill`.")
    return rule


def _costs(at: Place, names: Collection[str], context: Context) -> dict[str, str]:
    return {context.counter(each.key): context.formula(each, names) for each in at}


def _common_action(at: Place, attack: str, context: Context) -> CommonAction:
    """Its uses and costs are the same for all, so they are worked out here."""

    def whole(formula: str) -> int | None:
        try:
            return whole_number(Game(Setup(), at.lookups, {}), formula, {})
        except EngineError as error:
            at.error(str(error), "Write a whole number.", "bad-formula")
            return None

    action = Action(
        at.get("name"),
        attack=attack,
        says=context.formula(at["says"], ["targets", *at["attack"]["ask"].names], is_text=True),
        ways=(Way(rolls=True),) * bool(attack),
        uses=whole(context.formula(at["uses"], ())),
        spend={name: whole(cost) or 0 for name, cost in _costs(at["spend"], (), context).items()},
        **at.written(f"text {_TIMING}"),
    )
    return CommonAction(action, at.get("for", "foes"), context.formula(at["when"], context.names))


def whole_number(game: Game, formula: str, scope: Scope) -> int | None:
    amount = game.amount(formula, scope)
    if not isinstance(amount, int | None):
        raise EngineError(f"Uses and costs are numbers, but `{formula}` comes to the dice {amount}.")
    return None if amount is None else bounded(amount)


def _attack(at: Place, context: Context, own: Collection[str]) -> Attack:
    """`own` are the names of the actions' parts, and of the options."""
    asks = {each.name: asdict(read_input(each)) for each in at["ask"]}
    names = [*context.names, *own, "target", *(f"target.{name}" for name in context.own_names)]
    roll_name, roll = context.roll(at["roll"])
    outcomes, results = {}, [name for name, _ in roll.outcomes] if roll else []
    for each in at["outcomes"] if roll else ():
        if each.value.replace(" ", "").isalpha() and each.value not in (*names, "damage"):
            mend = "It may also be a formula, such as `damage * 2`."
            effect = known(each, (DOUBLE_DICE, NO_DAMAGE), "effect", mend)
        else:
            words = {fold(word): word for word in (DOUBLE_DICE, NO_DAMAGE)}
            effect = words.get(fold(each.value)) or context.amount(each, [*names, "damage"])
        outcomes[known(each.key, results, "outcome")] = effect
    at.needs("with outcomes one_roll", "roll" in at, "a `roll`")
    at.needs("ask working", "with" in at, "formulas under `with` that use it")
    at.needs("read_after", "read" in at, "`read`")
    return Attack(
        roll_name,
        context.inputs(at["with"], roll, [*names, *asks]) if roll else {},
        asks,
        outcomes,
        dice=context.amount(at["dice"], [*names, "damage"]),
        several_targets=context.formula(at["several_targets"], names),
        hero_dice=tuple(_dice(each, context) for each in at["hero_dice"]),
        working=context.formula(at["working"], [*names, *asks], is_text=True),
        **at.written("one_roll each_target keep_highest"),
    )


def read_damage_pattern(at: Place) -> Pattern | None:
    types = {"dice": "amount", "type": "word", "mean": "number"}
    if (pattern := read_pattern(at, types, types)) and all(slot.name != "dice" for slot in pattern.slots):
        at.error("The pattern has no `{dice}`.", "Write it like `{dice} {type} damage`.", "bad-pattern")
    return pattern


def _dice(at: Place, context: Context) -> str:
    try:
        return str(dice_from(context.rules.dice(at.value)))
    except EngineError as error:
        at.error(f"{quoted(at.value)} is not dice. {error}", "Write it like `d8`.", "bad-dice")
        return ""

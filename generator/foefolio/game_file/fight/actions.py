"""Reads `actions`, which says where a creature's actions are and what limits them, and `attack`."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from foefolio.content.problems import FieldPath, quoted
from foefolio.content.schemas.shapes import fold
from foefolio.engine.errors import EngineError
from foefolio.engine.fights.game import Game, bounded
from foefolio.engine.fights.setup import DOUBLE_DICE, NO_DAMAGE, Attack, CommonAction, PromptRule, Setup
from foefolio.engine.fights.sheets import Action, Way
from foefolio.engine.formulas import Scope
from foefolio.engine.formulas.values import dice_from
from foefolio.game_file.field_reading import read_pattern
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.prompts import read_prompt
from foefolio.game_file.patterns import Pattern
from foefolio.game_file.roll_inputs import read_input


@dataclass(frozen=True)
class ActionRule:
    """Its formulas are worked out for each item as the creature is copied."""

    fields: tuple[str, ...]
    when: str = ""
    damage: str = ""
    type: str = ""
    uses: str = ""
    refill: str = ""
    recharge: str = ""
    recharges_if: str = ""
    spend: Mapping[str, str] = field(default_factory=dict)
    off_turn: bool = False
    any_time: bool = False
    is_table: bool = False
    attack: str = ""


def part_names(each: Field) -> list[str]:
    """What formulas call the parts of one of a field's items. One with no parts is `value`."""
    return names_in(each.parts) or ["value"]


@dataclass
class Actions:
    rules: list[ActionRule] = field(default_factory=list)
    common: list[CommonAction] = field(default_factory=list)
    attacks: dict[str, Attack] = field(default_factory=dict)
    recharges: dict[str, PromptRule] = field(default_factory=dict)


def read_actions(about: Mapping[str, Any], context: Context, options: Collection[str]) -> Actions:
    """Without `actions`, they are the lists that have a part called `damage`."""
    usual = [{"from": [name]} for name, each in context.fields.items() if "damage" in each.parts]
    read, every_part = Actions(), list[str]()
    for index, written in enumerate(about.get("actions", usual)):
        place = ("fight", "actions", index)
        found = [
            context.known(word, context.fields, "field", (*place, "from", at))
            for at, word in enumerate(written.get("from", ()))
        ]
        if not all(found):
            continue
        if bool(found) == ("name" in written):
            mend = "Write `from` for a creature's own list, or `name` for an action that no stat block lists."
            context.fault(place, "An item of `actions` has either `from` or `name`.", mend)
            continue
        context.needs(written, place, "damage type recharge table", found, "`from`")
        context.needs(written, place, "for text", not found, "`name`")
        context.needs(written, place, "refill", written.keys() & {"uses", "recharge"}, "`uses`")
        parts = [name for each in found for name in context.part_names(each)]
        every_part += parts
        # Saved fights hold this key.
        key = (found[0] if found else written["name"]) if "attack" in written else ""
        if key:
            key += f" {index + 1}" * (key in read.attacks)
            read.attacks[key] = read_attack(
                written["attack"], (*place, "attack"), context, [*parts, *options]
            )
        if found:
            read.rules.append(replace(_rule(written, index, found, context, read.recharges), attack=key))
        else:
            read.common.append(_common_action(written, place, key, context))
    read.attacks[""] = read_attack(
        about.get("attack", {}), ("fight", "attack"), context, [*every_part, *options]
    )
    return read


def _rule(
    written: Mapping[str, Any],
    index: int,
    fields: list[str],
    context: Context,
    recharges: dict[str, PromptRule],
) -> ActionRule:
    place, key, recharges_if = ("fight", "actions", index), "", ""
    parts = [name for each in fields for name in context.part_names(each)]
    if "recharge" in written:
        key, at = f"recharge {index + 1}", (*place, "recharge")
        recharges[key] = rule = read_prompt(written["recharge"], "Recharge", at, context, parts)
        recharges_if = rule.when or " and ".join(f"({each})" for each in rule.inputs.values() if each)
        if rule.roll and all(rule.outcomes) and not any(each.refill for each in rule.outcomes.values()):
            mend = "Write `refill` after one, as in `Success: refill`."
            context.fault(at, "No outcome brings the action back.", mend)
    # What is worked out as the site is built need not be copied into a fight.
    used, names = set(context.used), [*context.field_names, *parts]
    when, damage, type, uses = (
        context.formula(written.get(k), (*place, k), names) for k in ("when", "damage", "type", "uses")
    )
    spend = _costs(written, place, names, context)
    context.used = used
    return ActionRule(
        tuple(fields),
        when=when,
        damage=damage,
        type=type,
        uses=uses,
        refill=written.get("refill", ""),
        recharge=key,
        recharges_if=recharges_if,
        spend=spend,
        off_turn=written.get("off_turn", False),
        any_time=written.get("any_time", False),
        is_table=written.get("table", False),
    )


def _costs(
    written: Mapping[str, Any], place: FieldPath, names: Collection[str], context: Context
) -> dict[str, str]:
    return {
        context.counter((*place, "spend", name)): context.formula(cost, (*place, "spend", name), names)
        for name, cost in written.get("spend", {}).items()
    }


def _common_action(
    written: Mapping[str, Any], place: FieldPath, attack: str, context: Context
) -> CommonAction:
    """Its uses and costs are the same for all, so they are worked out here."""

    def whole(formula: str) -> int | None:
        try:
            return whole_number(Game(Setup(), context.rules.lookups, {}), formula, {})
        except EngineError as error:
            context.source.error(place, "bad-formula", str(error), "Write a whole number.")
            return None

    action = Action(
        written["name"],
        text=written.get("text", ""),
        attack=attack,
        ways=(Way(rolls=True),) * bool(attack),
        uses=whole(context.formula(written.get("uses"), (*place, "uses"), ())),
        refill=written.get("refill", ""),
        spend={name: whole(cost) or 0 for name, cost in _costs(written, place, (), context).items()},
        off_turn=written.get("off_turn", False),
        any_time=written.get("any_time", False),
    )
    when = context.formula(written.get("when"), (*place, "when"), context.names)
    return CommonAction(action, written.get("for", "foes"), when)


def whole_number(game: Game, formula: str, scope: Scope) -> int | None:
    amount = game.amount(formula, scope)
    if not isinstance(amount, int | None):
        raise EngineError(f"Uses and costs are numbers, but `{formula}` comes to the dice {amount}.")
    return None if amount is None else bounded(amount)


def read_attack(about: Mapping[str, Any], place: FieldPath, context: Context, own: Collection[str]) -> Attack:
    """`own` are the names of the actions' parts, and of the options."""
    written = about.get("ask", {}).items()
    asks = {name: read_input(name, each, (*place, "ask", name), context.source) for name, each in written}
    names = [*context.names, *own, "target", *(f"target.{name}" for name in context.own_names)]
    roll_name, roll = context.roll(about["roll"], (*place, "roll")) if "roll" in about else ("", None)
    outcomes = {}
    for key, text in about.get("outcomes", {}).items() if roll else ():
        at, known = (*place, "outcomes", key), [name for name, _ in roll.outcomes] if roll else []
        word = next((each for each in (DOUBLE_DICE, NO_DAMAGE) if fold(each) == fold(text)), "")
        if not word and text.replace(" ", "").isalpha() and text not in (*names, "damage"):
            context.known(
                text,
                (DOUBLE_DICE, NO_DAMAGE),
                "effect",
                at,
                "It may also be a formula, such as `damage * 2`.",
            )
            continue
        outcomes[context.known_key(at, known, "outcome")] = word or context.amount(
            text, at, [*names, "damage"]
        )
    context.needs(about, place, "with outcomes one_roll", "roll" in about, "a `roll`")
    context.needs(about, place, "ask", "with" in about, "formulas under `with` that use it")
    context.needs(about, place, "read_after", "read" in about, "`read`")
    return Attack(
        roll_name,
        context.inputs(about.get("with"), roll, (*place, "with"), [*names, *asks]) if roll else {},
        {name: asdict(each) for name, each in asks.items()},
        outcomes,
        about.get("one_roll", False),
        context.amount(about.get("dice"), (*place, "dice"), [*names, "damage"]),
        context.formula(about.get("several_targets"), (*place, "several_targets"), names),
        about.get("each_target", False),
        about.get("keep_highest", False),
        tuple(
            _dice(each, (*place, "hero_dice", at), context)
            for at, each in enumerate(about.get("hero_dice", ()))
        ),
    )


def read_damage_patterns(about: Mapping[str, Any], context: Context) -> list[Pattern]:
    patterns = []
    for index, text in enumerate(about.get("read", ())):
        place = ("fight", "attack", "read", index)
        types = {"dice": "amount", "type": "word", "mean": "number"}
        if pattern := read_pattern(text, place, context.source, types, types):
            if all(slot.name != "dice" for slot in pattern.slots):
                context.source.error(
                    place,
                    "bad-pattern",
                    "The pattern has no `{dice}`.",
                    "Write it like `{dice} {type} damage`.",
                )
            patterns.append(pattern)
    return patterns


def _dice(text: str, place: FieldPath, context: Context) -> str:
    try:
        return str(dice_from(context.rules.dice(text)))
    except EngineError as error:
        context.source.error(place, "bad-dice", f"{quoted(text)} is not dice. {error}", "Write it like `d8`.")
        return ""

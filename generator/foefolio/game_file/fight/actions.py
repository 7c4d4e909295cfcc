"""Reads `actions`, which says where a creature's actions are and what limits them, and `attack`."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.problems import FieldPath, quoted
from foefolio.content.schemas.shapes import fold
from foefolio.engine.declared.fight.setup import DOUBLE_DICE, NO_DAMAGE, Attack, PromptRule
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas.values import dice_from
from foefolio.game_file.field_reading import read_pattern
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.prompts import read_prompt
from foefolio.game_file.patterns import Pattern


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


def part_names(each: Field) -> list[str]:
    """What formulas call the parts of one of a field's items. One with no parts is `value`."""
    return names_in(each.parts) or ["value"]


def read_actions(
    about: Mapping[str, Any], context: Context
) -> tuple[list[ActionRule], dict[str, PromptRule]]:
    """Without `actions`, they are the fields that have a part called `damage`."""
    usual = [{"from": [name]} for name, each in context.fields.items() if "damage" in each.parts]
    rules, prompts = [], {}
    for index, written in enumerate(about.get("actions", usual)):
        place = ("fight", "actions", index)
        found = [
            context.known(word, context.fields, "field", (*place, "from", at))
            for at, word in enumerate(written["from"])
        ]
        if not all(found):
            continue
        parts = [name for each in found for name in part_names(context.fields[each])]
        key, recharges_if = "", ""
        if "recharge" in written:
            key = f"recharge {index + 1}"
            prompts[key] = rule = read_prompt(
                written["recharge"], "Recharge", (*place, "recharge"), context, parts
            )
            recharges_if = rule.when or " and ".join(f"({each})" for each in rule.inputs.values() if each)
            if rule.roll and all(rule.outcomes) and not any(each.refill for each in rule.outcomes.values()):
                context.fault(
                    (*place, "recharge"),
                    "No outcome brings the action back.",
                    "Write `refill` after one, as in `Success: refill`.",
                )
        # What is worked out as the site is built need not be copied into a fight.
        used, names = set(context.used), [*context.field_names, *parts]
        when, damage, type, uses = (
            context.formula(written.get(k), (*place, k), names) for k in ("when", "damage", "type", "uses")
        )
        spend = {
            context.counter((*place, "spend", name)): context.formula(cost, (*place, "spend", name), names)
            for name, cost in written.get("spend", {}).items()
        }
        context.used = used
        refill, off_turn = written.get("refill", ""), written.get("off_turn", False)
        rules.append(
            ActionRule(tuple(found), when, damage, type, uses, refill, key, recharges_if, spend, off_turn)
        )
    return rules, prompts


def read_attack(about: Mapping[str, Any], context: Context, own: Collection[str]) -> Attack:
    """`own` are the names of the actions' parts, and of the options."""
    place: FieldPath = ("fight", "attack")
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
    for key in (key for key in ("with", "outcomes") if key in about and "roll" not in about):
        context.key_fault(
            (*place, key), f"`{key}` needs a roll.", "Name one of the game's rolls, as in `roll: attack`."
        )
    return Attack(
        roll_name,
        context.inputs(about.get("with"), roll, (*place, "with"), names) if roll else {},
        outcomes,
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

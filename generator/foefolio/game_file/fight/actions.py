"""Reads `actions`, which says where a creature's actions are and what limits them, and `attack`."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from foefolio.content.schemas.shapes import fold
from foefolio.engine.errors import EngineError
from foefolio.engine.fights.game import Game, bounded
from foefolio.engine.fights.setup import Attack, CommonAction, PromptRule, Setup
from foefolio.engine.fights.sheets import Action, Damage, Way
from foefolio.engine.formulas import Scope
from foefolio.engine.frozen import frozen
from foefolio.game_file.fight.attacks import read_attack
from foefolio.game_file.fight.context import Context, known, rounds_in
from foefolio.game_file.fight.prompts import read_effect, read_prompt
from foefolio.game_file.places import Place

_TIMING = "refill off_turn one_at_a_time any_time"
SAVE = "save"
"""The key of the game's usual save."""


@frozen
class SaveRule:
    """Which items call for a save, and how."""

    attack: str
    when: str
    after_hit: str
    damage: str


@frozen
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
    save: SaveRule | None
    inflicts: str
    lasts: str
    makes: str
    heals: str
    timing: Mapping[str, Any]
    """Those of `_TIMING` that it has, and `after`, which each of its actions takes."""


@dataclass
class Actions:
    rules: list[ActionRule] = field(default_factory=list)
    common: list[CommonAction] = field(default_factory=list)
    attacks: dict[str, Attack] = field(default_factory=dict)
    prompts: dict[str, PromptRule] = field(default_factory=dict)
    """Their recharges, and what they do to their users."""


def read_actions(fight: Place, context: Context, options: Collection[str]) -> Actions:
    """Without `actions`, they are the lists that have a part called `damage`."""
    usual = [{"from": [name]} for name, each in context.fields.items() if "damage" in each.parts]
    read, every_part = Actions(), list[str]()
    lists = [
        name
        for at in fight["actions"].by_default(usual)
        for name in at.get("from", ())
        if name in context.fields
    ]
    all_parts = [part for name in lists for part in context.part_names(name)]
    usual_save = _save(fight["save"], SAVE, read, context, [*all_parts, *options], "no")
    for number, at in enumerate(fight["actions"].by_default(usual), 1):
        found = [known(each, context.fields, "field") for each in at["from"]]
        if not all(found):
            continue
        if bool(found) == ("name" in at):
            mend = "Write `from` for a creature's own list, or `name` for an action that no stat block lists."
            at.error("An item of `actions` has either `from` or `name`.", mend)
            continue
        at.needs("damage type recharge table inflicts lasts makes heals", found, "`from`")
        at.needs("for text says", not found, "`name`")
        at.needs("refill", at.written("uses recharge"), "`uses`")
        at.needs("lasts", "inflicts" in at, "`inflicts`")
        at.needs("one_at_a_time", at.get("off_turn"), "`off_turn`")
        parts = [name for each in found for name in context.part_names(each)]
        every_part += parts
        # Saved fights hold these keys.
        attack = (at.get("name") or found[0]) if "attack" in at else ""
        recharge = f"recharge {number}" if "recharge" in at else ""
        after = f"after {number}" if "self" in at else ""
        if after:
            effect = read_effect(at["self"], context, [*context.names, *parts])
            read.prompts[after] = PromptRule(after, effect=effect)
        if attack:
            attack += f" {number}" * (attack in read.attacks)
            read.attacks[attack] = read_attack(at["attack"], context, [*parts, *options])
        save = _save(at["save"], f"{SAVE} {number}", read, context, [*parts, *options], "yes")
        if not found:
            at["save"].needs("when after_hit damage", found, "`from`")
            if save and attack:
                at["save"].key.error(
                    "An action with a `name` has `attack` or `save`, not both.", "Remove one."
                )
            key = save.attack if save else attack
            read.common.append(_common_action(at, key, after, bool(key and read.attacks[key].dice), context))
            continue
        if recharge:
            read.prompts[recharge] = _recharge(at["recharge"], context, parts)
        prompt = read.prompts.get(recharge, PromptRule(""))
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
            save=save or usual_save,
            inflicts=_word_or_formula(at["inflicts"], context.conditions, apart, names),
            lasts=_word_or_formula(at["lasts"], context.durations, apart, names),
            makes=apart.formula(at["makes"], names),
            heals=apart.formula(at["heals"], names),
            timing={**at.written(_TIMING), "after": after},
        )
        read.rules.append(rule)
    read.attacks[""] = read_attack(fight["attack"], context, [*every_part, *options])
    return read


def _save(
    at: Place, key: str, read: Actions, context: Context, own: Collection[str], when: str
) -> SaveRule | None:
    """`when` is the condition for its items, unless it has its own."""
    if at.value is None:
        return None
    read.attacks[key] = read_attack(at, context, own, by_target=True)
    apart, names = replace(context, used=set()), [*context.field_names, *own]
    keys = ("when", "after_hit", "damage")
    written, after_hit, damage = (apart.formula(at[each], names) for each in keys)
    return SaveRule(key, written or when, after_hit or "no", damage)


def _word_or_formula(at: Place, words: Collection[str], context: Context, names: Collection[str]) -> str:
    is_word = (
        at.value and (fold(at.value) in map(fold, words) or rounds_in(at.value)) and at.value not in names
    )
    return f'"{at.value}"' if is_word else context.formula(at, names)


def _recharge(at: Place, context: Context, parts: Collection[str]) -> PromptRule:
    rule = read_prompt(at, "Recharge", context, parts)
    if rule.roll and all(rule.outcomes) and not any(each.refill for each in rule.outcomes.values()):
        at.error("No outcome brings the action back.", "Write `refill` after one, as in `Success: refill`.")
    return rule


def _costs(at: Place, names: Collection[str], context: Context) -> dict[str, str]:
    for each in (each for each in at if re.fullmatch(r"[-−]\s*\d+", str(each.value))):
        mend = f"For a counter that goes up, write `self: {{gain: {{{each.name}: 1}}}}`."
        each.error("A cost cannot be below 0.", mend)
    return {context.counter(each.key): context.formula(each, names) for each in at}


def _common_action(at: Place, attack: str, after: str, has_dice: bool, context: Context) -> CommonAction:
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
        after=after,
        says=context.formula(
            at["says"], ["targets", *at["attack"]["ask"].names, *at["save"]["ask"].names], is_text=True
        ),
        ways=(Way((Damage(),) * has_dice, rolls=True),) * bool(attack),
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

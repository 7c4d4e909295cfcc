"""Reads `fight`, with `encounters`, into what the engine needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from keyword import iskeyword

from foefolio.content.problems import quoted
from foefolio.content.schemas.shapes import fold
from foefolio.engine.fights.setup import (
    Attack,
    ConditionRule,
    Counter,
    DamageStep,
    Initiative,
    Opening,
    PromptRule,
    Setup,
)
from foefolio.engine.formulas import parse
from foefolio.engine.text import capitalised
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fight import actions, health
from foefolio.game_file.fight.context import Context, known
from foefolio.game_file.fight.prompts import read_duration, read_prompt
from foefolio.game_file.fight.weighing import read_weighing
from foefolio.game_file.patterns import Pattern
from foefolio.game_file.places import Place

MAX_HERO_NUMBERS = 10
_ANY_TYPE = "any"


@dataclass(frozen=True)
class Fighting:
    setup: Setup
    actions: Sequence[actions.ActionRule]
    damage_patterns: Sequence[Pattern]
    damage_after: str
    used: frozenset[str]
    """The fields and parts that the fight's formulas name."""
    loot: str


def read_fighting(game: Place, context: Context) -> Fighting:
    at = game["fight"]
    context.conditions = [*dict.fromkeys(at.get("conditions", ()))]
    has_hp = context.is_amount("hp") or "hp" in at["counters"]
    damage = at["damage"].by_default([{"take_from": "hp"}] * has_hp)
    counters, direct = health.read_counters(at, damage, context)
    options, types = _options(at["options"], context), [each.lower() for each in at.get("damage_types", ())]
    steps, prompts = [], {}
    for each in damage:
        each.needs("if_type_in add_listed reduce_listed", types, "`damage_types` under `fight`")
        steps.append(step := health.read_step(each, context, options))
        if step.then:
            prompts[step.then] = read_prompt(each["then"], "", context)
    for_hits = {name: label for name, label in options.items() if name in context.used}
    acts = actions.read_actions(at, context, options)
    kinds = [name.replace("_", " ") for rule in acts.rules for name in rule.fields]
    prompts |= {each.name: read_prompt(each, each.name, context) for each in at["prompts"]}
    prompts |= {each.name.lower(): read_duration(each, context) for each in at["durations"]}
    for each in at["options"]:
        if name_for(each.value) not in context.used and not at.source.failed:
            mend = f"Use it in a step of `damage`, as in `when: {name_for(each.value)}`, or in `attack`."
            each.error(f"Nothing uses the option {quoted(each.value)}.", mend)
    setup = replace(
        _order(at, context),
        turns=context.formula(at["turns"], context.names),
        condition_immunities=context.formula(at["immune_to_conditions"], context.names),
        conditions={
            name: _condition(at["conditions"][name], at, context, kinds) for name in context.conditions
        },
        shown=_shown(at["show"], context, steps, counters),
        weighing=read_weighing(game["encounters"], context),
    )
    parts = [*steps, *prompts.values(), *acts.attacks.values(), setup.initiative]
    heroes = _hero_numbers(at["heroes"], context, counters, parts, direct)
    used = frozenset(
        name.removeprefix("target.").removeprefix("foes.").partition(".")[0] for name in context.used
    )
    setup = replace(
        setup,
        turns_apart=at.get("turns_apart", False),
        counters=counters,
        steps=tuple(steps),
        direct=tuple(direct),
        damage_types=tuple(each for each in types if each != _ANY_TYPE),
        any_type=_ANY_TYPE in types,
        hit_options=for_hits,
        attack_options={name: label for name, label in options.items() if name not in for_hits},
        attacks=acts.attacks,
        actions=tuple(acts.common),
        prompts=prompts | acts.recharges,
        hero_numbers={
            name.replace(".", "-"): counters[name].label if name in counters else context.label(name)
            for name in heroes
        },
        fields={name: context.label(name) for name in context.field_names if name in used},
        switched=tuple(name for name, each in context.fields.items() if each.switched_by),
    )
    patterns = [pattern for each in at["attack"]["read"] if (pattern := actions.read_damage_pattern(each))]
    loot = known(at["loot"], context.fields, "field")
    return Fighting(setup, acts.rules, patterns, at["attack"].get("read_after", ""), used, loot)


def _condition(at: Place, fight: Place, context: Context, kinds: Sequence[str]) -> ConditionRule:
    """A counter's `at_zero` is one more reason for a condition to hold.

    Without `kinds`, the game's Python makes its actions, and only that knows their kinds.
    """
    holds = context.formula(at["while"], context.own_names)
    emptied = [each.name for each in fight["counters"] if fold(each.get("at_zero", "")) == fold(at.name)]
    return ConditionRule(
        context.rules.fill_in(at.value if isinstance(at.value, str) else at.get("text", "")),
        " or ".join(f"({each})" for each in (holds, *(f"full.{n} and {n} = 0" for n in emptied)) if each),
        tuple(known(each, kinds, "list of actions") if kinds else each.value.lower() for each in at["bars"]),
        at.get("source", ""),
        at.get("offered", not holds),
    )


def _shown(
    at: Place, context: Context, steps: Sequence[DamageStep], counters: Mapping[str, Counter]
) -> dict[str, str]:
    """Without `show`, the fields that reduce damage."""
    if at.names:
        return {each.name: context.formula(each, context.names) for each in at}
    usual = [step.reduce_by for step in steps if step.reduce_by in context.fields.keys() - counters.keys()]
    names = _fields(at.by_default(usual), context.field_names)
    context.used.update(names)
    return {context.label(name): name for name in names}


def _options(written: Place, context: Context) -> dict[str, str]:
    options = {}
    for at in written:
        name = name_for(at.value)
        if name in (*context.names, "damage", "target") or not name.isidentifier() or iskeyword(name):
            cause = f"Formulas could not use {quoted(name)} for this option, as it means something else."
            at.error(cause, "Choose other words, which start with a letter.")
        options[name] = capitalised(at.value)
    return options


def _order(fight: Place, context: Context) -> Setup:
    """A setup that says only who acts when."""
    at, first = fight["initiative"], fight["first"].by_default("heroes")
    setup = Setup(order=fight.get("order", "initiative" if at.value else "free"))
    fight.needs("first", setup.has_sides and not at.value, "sides that roll no initiative")
    fight.needs("surprise", "dice" in first, "dice under `first`")
    fight.needs("turns_apart", "turns" in fight, "`turns`")
    if "dice" in first:
        opening = Opening(context.amount(first["dice"], context.fight_names), first.get("players_need"))
        setup = replace(setup, opening=opening, surprise=context.condition(fight["surprise"]))
    else:
        setup = replace(setup, first=known(first, ("heroes", "foes"), "side"))
    if at.value is None:
        if setup.order == "initiative":
            mend = "Give its dice, as in `initiative: d20 + dex`."
            fight["order"].error("This does not say how initiative is rolled.", mend)
        return setup
    if setup.order in ("free", "alternate"):
        at.key.error(f"The order `{setup.order}` has no initiative.", "Remove it, or change `order`.")
    at.needs("shared", not setup.has_sides, "a roll for each creature")
    names = [*context.fight_names, *context.foe_lists] if setup.has_sides else context.names
    dice = context.amount(at["dice"].by_default(at.value), names)
    return replace(setup, initiative=Initiative(dice, **at.written("each_round shared lowest_first")))


def _fields(at: Place, among: Sequence[str]) -> list[str]:
    return [name for each in at if (name := known(each, among, "field"))]


def _hero_numbers(
    at: Place,
    context: Context,
    counters: Mapping[str, Counter],
    parts: Sequence[object],
    direct: Sequence[str],
) -> list[str]:
    """Without `heroes`, they are those that the rules would look for in a hero."""
    own = [name for name, counter in counters.items() if not counter.shared and counter.has_top]
    numbers = [name for name in context.field_names if context.is_amount(name)]
    if at.value is not None:
        return _fields(at, [*dict.fromkeys([*own, *numbers])])
    wanted = [*(each.take_from for each in parts if isinstance(each, DamageStep)), *direct]
    for part in parts:
        formulas, prefix = _formulas_about_heroes(part), "target." * isinstance(part, Attack)
        names = (
            name.removeprefix("foes.")
            for formula in filter(None, formulas)
            for name, _ in parse(formula).names
        )
        wanted += [
            name.removeprefix(prefix) for name in names if name.startswith(prefix) and name != "damage"
        ]
    return [name for name in dict.fromkeys(wanted) if name in own or name in numbers][:MAX_HERO_NUMBERS]


def _formulas_about_heroes(part: object) -> list[str]:
    match part:
        case DamageStep():
            return [part.when, part.reduce_by, part.becomes, *part.thresholds]
        case PromptRule() if not part.at or part.who in ("heroes", "everyone"):
            return [part.when, *part.inputs.values()]
        case Attack():
            return [part.dice, *part.inputs.values()]
        case Initiative():
            return [part.dice]
    return []

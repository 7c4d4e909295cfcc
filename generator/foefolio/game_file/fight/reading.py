"""Reads `fight`, with `encounters`, into what the engine needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from keyword import iskeyword

from foefolio.content.problems import quoted
from foefolio.content.schemas.shapes import fold
from foefolio.engine.fights.prompts import REST
from foefolio.engine.fights.setup import (
    HIT_NAMES,
    OUTCOME,
    Attack,
    ConditionRule,
    Counter,
    DamageStep,
    Effect,
    Initiative,
    Opening,
    Overturn,
    PromptRule,
    Setup,
)
from foefolio.engine.formulas import parse
from foefolio.engine.frozen import frozen
from foefolio.engine.text import capitalised
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fight import actions, health
from foefolio.game_file.fight.context import Context, known
from foefolio.game_file.fight.prompts import read_duration, read_prompt
from foefolio.game_file.fight.prose.words import Wording, read_words
from foefolio.game_file.fight.weighing import read_weighing
from foefolio.game_file.places import Place

MAX_HERO_NUMBERS = 10
_ANY_TYPE = "any"


@frozen
class Fighting:
    setup: Setup
    actions: Sequence[actions.ActionRule]
    wording: Wording
    used: frozenset[str]
    """The fields and parts that the fight's formulas name."""
    loot: str
    parts: Sequence[str]
    """Those of every list of actions."""
    ticked: Mapping[str, str]
    """For an option, the condition for the actions that start with it ticked."""
    area: str
    """The condition for the actions that cover an area."""


def read_fighting(game: Place, context: Context) -> Fighting:
    at = game["fight"]
    context.conditions = [*dict.fromkeys(at.get("conditions", ()))]
    context.durations = [*at["durations"].names]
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
    has_heroes = any(kind.at.get("role") == "hero" for kind in context.kinds.values())
    if has_heroes and not any(REST in rule.at for rule in prompts.values()):
        kept = tuple(name for name, each in counters.items() if each.is_kept and not each.shared)
        prompts["Rest"] = PromptRule(
            "Rest", (REST,), who="heroes", effect=Effect(restore=kept, restores_uses=True)
        )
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
    for each in _named(at["options"]):
        if name_for(each.value) not in context.used and not at.source.failed:
            mend = f"Use it in a step of `damage`, as in `when: {name_for(each.value)}`, or in `attack`."
            each.error(f"Nothing uses the option {quoted(each.value)}.", mend)
    apart, names = replace(context, used=set()), [*context.field_names, *context.facts]
    ticked = {
        name_for(each.name): apart.formula(each, names) for each in at["options"] if at["options"].names
    }
    parts = [*steps, *prompts.values(), *acts.attacks.values(), setup.initiative]
    heroes = _hero_numbers(at["heroes"], context, counters, parts, direct)
    used = frozenset(
        name.removeprefix("target.").removeprefix("foes.").partition(".")[0] for name in context.used
    )
    setup = replace(
        setup,
        turns_apart=at.get("turns_apart", False),
        each_turn=tuple(tuple(_part_of_turn(one, at, kinds) for one in each) for each in at["each_turn"]),
        counters=counters,
        steps=tuple(steps),
        direct=tuple(direct),
        damage_types=tuple(each for each in types if each != _ANY_TYPE),
        any_type=_ANY_TYPE in types,
        hit_options=for_hits,
        attack_options={name: label for name, label in options.items() if name not in for_hits},
        attacks=acts.attacks,
        actions=tuple(acts.common),
        prompts=prompts | acts.prompts,
        moment_names=tuple(name for name in dict.fromkeys([*HIT_NAMES, *context.facts]) if name in used),
        overturns=tuple(_overturn(each, context) for each in at["overturn"]),
        hero_numbers={
            name.replace(".", "-"): counters[name].label if name in counters else context.label(name)
            for name in heroes
        },
        fields={name: context.label(name) for name in context.field_names if name in used},
        switched=tuple(name for name, each in context.fields.items() if each.switched_by),
    )
    loot = known(at["loot"], context.fields, "field")
    wording, area = read_words(at, context, setup), apart.formula(at["area"], names)
    return Fighting(setup, acts.rules, wording, used, loot, context.facts, ticked, area)


def _part_of_turn(at: Place, fight: Place, kinds: Sequence[str]) -> str:
    named = [*fight["prompts"].names, *(each.get("name") for each in fight["actions"] if "name" in each)]
    return str(known(at, [*kinds, *named], "list of actions") if kinds else at.value)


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
        known(at["lasts"], context.durations, "duration").lower(),
        *(_changes(at[key], context) for key in ("rolls", "rolls_against")),
    )


def _changes(rolls: Place, context: Context) -> dict[str, dict[str, str]]:
    """What a condition does to each roll."""
    changes = {}
    for at in rolls:
        name, roll = context.roll(at.key)
        if roll is None:
            continue
        names, results = [*context.names, *context.facts, OUTCOME], [outcome for outcome, _ in roll.outcomes]
        inputs = at.holding({key: each for key, each in at.value.items() if key != OUTCOME})
        changes[name] = context.inputs(inputs, roll, names)
        if (forced := at[OUTCOME]).value:
            changes[name][OUTCOME] = context.formula(
                forced.holding(f'"{forced.value}"') if forced.value in results else forced, names
            )
    return changes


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


def _named(at: Place) -> list[Place]:
    """The items of a list, or the keys of a map."""
    return [each.key if at.names else each for each in at]


def _overturn(at: Place, context: Context) -> Overturn:
    name, roll = context.roll(at["roll"])
    results = [outcome for outcome, _ in roll.outcomes] if roll else []
    outcome, becomes = (known(at[key], results, "outcome") if roll else "" for key in ("outcome", "becomes"))
    return Overturn(name, outcome, becomes, context.counter(at["spend"]))


def _options(written: Place, context: Context) -> dict[str, str]:
    options = {}
    for at in _named(written):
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

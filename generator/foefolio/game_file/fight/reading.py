"""Reads `fight`, with `encounters`, into what the engine needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from keyword import iskeyword
from typing import Any

from foefolio.content.problems import quoted
from foefolio.engine.declared.fight.setup import (
    FIGHT_NAMES,
    Attack,
    Counter,
    Initiative,
    PromptRule,
    Setup,
    Step,
)
from foefolio.engine.formulas import parse
from foefolio.engine.text import capitalised
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fight import actions, health
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.prompts import read_prompt
from foefolio.game_file.fight.weighing import read_weighing
from foefolio.game_file.patterns import Pattern

MAX_HERO_NUMBERS = 10


@dataclass(frozen=True)
class Fighting:
    setup: Setup
    actions: Sequence[actions.ActionRule]
    damage_patterns: Sequence[Pattern]
    damage_after: str
    used: frozenset[str]
    """The fields and parts that the fight's formulas name."""


def read_fighting(game: Mapping[str, Any], context: Context) -> Fighting:
    about = game.get("fight", {})
    context.conditions = [*dict.fromkeys(about.get("conditions", ()))]
    written = health.written_steps(about, context)
    counters, direct = health.read_counters(about, written, context)
    options, types = _options(about, context), tuple(each.lower() for each in about.get("damage_types", ()))
    read = [health.read_step(each, at, context, options, bool(types)) for at, each in enumerate(written)]
    steps, prompts = [step for step, _ in read], {key: rule for _, then in read for key, rule in then.items()}
    for_hits = {name: label for name, label in options.items() if name in context.used}
    rules, recharges = actions.read_actions(about, context)
    parts = [
        name for rule in rules for each in rule.fields for name in actions.part_names(context.fields[each])
    ]
    attack = actions.read_attack(about.get("attack", {}), context, [*parts, *options])
    for name, each in about.get("prompts", {}).items():
        prompts[name] = read_prompt(each, name, ("fight", "prompts", name), context)
    _check_options(about, context)
    order, initiative = _order(about, context)
    immunities = context.formula(
        about.get("immune_to_conditions"), ("fight", "immune_to_conditions"), context.names
    )
    usual = [
        step.reduce_by
        for step in steps
        if step.reduce_by in context.fields and step.reduce_by not in counters
    ]
    shown = _fields(about, "show", context, context.field_names) if "show" in about else usual
    weighing = read_weighing(game.get("encounters", {}), context)
    heroes = _hero_numbers(
        about,
        context,
        counters,
        [*steps, *prompts.values(), attack, initiative if order != "sides" else None],
        direct,
    )
    used = frozenset(
        name.removeprefix("target.").removeprefix("foes.").partition(".")[0]
        for name in (*context.used, *shown)
    )
    setup = Setup(
        order=order,
        first=about.get("first", "heroes"),
        initiative=initiative,
        counters=counters,
        steps=tuple(steps),
        direct=tuple(direct),
        damage_types=types,
        hit_options=for_hits,
        attack_options={name: label for name, label in options.items() if name not in for_hits},
        conditions=tuple(context.conditions),
        condition_immunities=immunities,
        attack=attack,
        prompts=prompts | recharges,
        hero_numbers={
            name.replace(".", "-"): counters[name].label if name in counters else context.label(name)
            for name in heroes
        },
        shown={name: context.label(name) for name in shown},
        fields={name: context.label(name) for name in context.field_names if name in used},
        weighing=weighing,
    )
    words = about.get("attack", {})
    return Fighting(
        setup, rules, actions.read_damage_patterns(words, context), words.get("read_after", ""), used
    )


def _options(about: Mapping[str, Any], context: Context) -> dict[str, str]:
    options = {}
    for index, words in enumerate(about.get("options", ())):
        place, name = ("fight", "options", index), name_for(words)
        if name in (*context.names, "damage", "target") or not name.isidentifier() or iskeyword(name):
            cause = f"Formulas could not use {quoted(name)} for this option, as it means something else."
            context.fault(place, cause, "Choose other words, which start with a letter.")
        options[name] = capitalised(words)
    return options


def _check_options(about: Mapping[str, Any], context: Context) -> None:
    for index, words in enumerate(about.get("options", ())):
        if name_for(words) not in context.used and not context.source.failed:
            mend = f"Use it in a step of `damage`, as in `when: {name_for(words)}`, or in `attack`."
            context.fault(("fight", "options", index), f"Nothing uses the option {quoted(words)}.", mend)


def _order(about: Mapping[str, Any], context: Context) -> tuple[str, Initiative | None]:
    order, place = (
        about.get("order", "initiative" if "initiative" in about else "free"),
        ("fight", "initiative"),
    )
    if (written := about.get("initiative")) is None:
        if order == "initiative":
            mend = "Give its dice, as in `initiative: d20 + dex`."
            context.fault(("fight", "order"), "This does not say how initiative is rolled.", mend)
        return order, None
    if order == "free":
        context.key_fault(
            place, "A free order has no initiative.", "Remove it, or write `order: initiative`."
        )
    keys, at = (written, (*place, "dice")) if isinstance(written, Mapping) else ({"dice": written}, place)
    dice = context.amount(keys["dice"], at, FIGHT_NAMES if order == "sides" else context.names)
    return order, Initiative(**{**keys, "dice": dice})


def _fields(about: Mapping[str, Any], key: str, context: Context, among: Sequence[str]) -> list[str]:
    found = (context.known(word, among, "field", ("fight", key, at)) for at, word in enumerate(about[key]))
    return [*filter(None, found)]


def _hero_numbers(
    about: Mapping[str, Any],
    context: Context,
    counters: Mapping[str, Counter],
    parts: Sequence[object],
    direct: Sequence[str],
) -> list[str]:
    """Without `heroes`, they are those that the rules would look for in a hero."""
    own = [name for name, counter in counters.items() if not counter.shared and counter.has_top]
    numbers = [name for name in context.field_names if context.is_amount(name)]
    if "heroes" in about:
        return _fields(about, "heroes", context, [*dict.fromkeys([*own, *numbers])])
    wanted = [*(each.take_from for each in parts if isinstance(each, Step)), *direct]
    for part in parts:
        formulas, prefix = _formulas_about_heroes(part), "target." * isinstance(part, Attack)
        names = (name for formula in filter(None, formulas) for name, _ in parse(formula).names)
        wanted += [
            name.removeprefix(prefix) for name in names if name.startswith(prefix) and name != "damage"
        ]
    return [name for name in dict.fromkeys(wanted) if name in own or name in numbers][:MAX_HERO_NUMBERS]


def _formulas_about_heroes(part: object) -> list[str]:
    match part:
        case Step():
            return [part.when, part.reduce_by, part.becomes, *part.thresholds]
        case PromptRule() if not part.at or part.who in ("heroes", "everyone"):
            return [part.when, *part.inputs.values()]
        case Attack():
            return [part.dice, *part.inputs.values()]
        case Initiative():
            return [part.dice]
    return []

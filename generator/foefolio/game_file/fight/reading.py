"""Reads `fight`, with `encounters`, into what the engine needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from keyword import iskeyword
from typing import Any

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
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.prompts import read_duration, read_prompt
from foefolio.game_file.fight.weighing import read_weighing
from foefolio.game_file.patterns import Pattern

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


def read_fighting(game: Mapping[str, Any], context: Context) -> Fighting:
    about = game.get("fight", {})
    context.conditions = [*dict.fromkeys(about.get("conditions", ()))]
    written = health.written_steps(about, context)
    counters, direct = health.read_counters(about, written, context)
    options, types = _options(about, context), tuple(each.lower() for each in about.get("damage_types", ()))
    read = [health.read_step(each, at, context, options, bool(types)) for at, each in enumerate(written)]
    steps, prompts = [step for step, _ in read], {key: rule for _, then in read for key, rule in then.items()}
    for_hits = {name: label for name, label in options.items() if name in context.used}
    acts = actions.read_actions(about, context, options)
    for name, each in about.get("prompts", {}).items():
        prompts[name] = read_prompt(each, name, ("fight", "prompts", name), context)
    for name, each in about.get("durations", {}).items():
        prompts[name.lower()] = read_duration(each, name, context)
    _check_options(about, context)
    setup = _order(about, context)
    turns, immunities = (
        context.formula(about.get(key), ("fight", key), context.names)
        for key in ("turns", "immune_to_conditions")
    )
    conditions, shown = _conditions(about, context), _shown(about, context, steps, counters)
    weighing = read_weighing(game.get("encounters", {}), context)
    parts = [*steps, *prompts.values(), *acts.attacks.values(), setup.initiative]
    heroes = _hero_numbers(about, context, counters, parts, direct)
    used = frozenset(
        name.removeprefix("target.").removeprefix("foes.").partition(".")[0] for name in context.used
    )
    setup = replace(
        setup,
        turns=turns,
        turns_apart=about.get("turns_apart", False),
        counters=counters,
        steps=tuple(steps),
        direct=tuple(direct),
        damage_types=tuple(each for each in types if each != _ANY_TYPE),
        any_type=_ANY_TYPE in types,
        hit_options=for_hits,
        attack_options={name: label for name, label in options.items() if name not in for_hits},
        conditions=conditions,
        condition_immunities=immunities,
        attacks=acts.attacks,
        actions=tuple(acts.common),
        prompts=prompts | acts.recharges,
        hero_numbers={
            name.replace(".", "-"): counters[name].label if name in counters else context.label(name)
            for name in heroes
        },
        shown=shown,
        fields={name: context.label(name) for name in context.field_names if name in used},
        switched=tuple(name for name, each in context.fields.items() if each.switched_by),
        weighing=weighing,
    )
    words = about.get("attack", {})
    loot = context.known(about["loot"], context.fields, "field", ("fight", "loot")) if "loot" in about else ""
    patterns = actions.read_damage_patterns(words, context)
    return Fighting(setup, acts.rules, patterns, words.get("read_after", ""), used, loot)


def _conditions(about: Mapping[str, Any], context: Context) -> dict[str, ConditionRule]:
    """A counter's `at_zero` is one more reason for a condition to hold."""
    written, rules = about.get("conditions", ()), {}
    for name in context.conditions:
        own = written[name] if isinstance(written, Mapping) else {}
        own = {"text": own} if isinstance(own, str) else own
        holds = context.formula(own.get("while"), ("fight", "conditions", name, "while"), context.own_names)
        empty = [
            f"full.{key} and {key} = 0"
            for key, each in about.get("counters", {}).items()
            if isinstance(each, Mapping) and fold(each.get("at_zero", "")) == fold(name)
        ]
        rules[name] = ConditionRule(
            own.get("text", ""),
            " or ".join(f"({each})" for each in (holds, *empty) if each),
            tuple(each.lower() for each in own.get("bars", ())),
            own.get("source", ""),
            own.get("offered", not holds),
        )
    return rules


def _shown(
    about: Mapping[str, Any], context: Context, steps: Sequence[DamageStep], counters: Mapping[str, Counter]
) -> dict[str, str]:
    """Without `show`, the fields that reduce damage."""
    if isinstance(written := about.get("show"), Mapping):
        return {
            key: context.formula(each, ("fight", "show", key), context.names) for key, each in written.items()
        }
    usual = [step.reduce_by for step in steps if step.reduce_by in context.fields.keys() - counters.keys()]
    names = usual if written is None else _fields(about, "show", context, context.field_names)
    context.used.update(names)
    return {context.label(name): name for name in names}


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


def _order(about: Mapping[str, Any], context: Context) -> Setup:
    """A setup that says only who acts when."""
    written, first, place = about.get("initiative"), about.get("first", "heroes"), ("fight", "initiative")
    setup = Setup(order=about.get("order", "initiative" if written else "free"))
    context.needs(
        about, ("fight",), "first", setup.has_sides and not written, "sides that roll no initiative"
    )
    context.needs(about, ("fight",), "surprise", isinstance(first, Mapping), "dice under `first`")
    context.needs(about, ("fight",), "turns_apart", "turns" in about, "`turns`")
    if isinstance(first, Mapping):
        dice = context.amount(first["dice"], ("fight", "first", "dice"), context.fight_names)
        surprise = context.condition(about["surprise"], ("fight", "surprise")) if "surprise" in about else ""
        setup = replace(setup, opening=Opening(dice, first["players_need"]), surprise=surprise)
    else:
        setup = replace(setup, first=context.known(first, ("heroes", "foes"), "side", ("fight", "first")))
    if written is None:
        if setup.order == "initiative":
            mend = "Give its dice, as in `initiative: d20 + dex`."
            context.fault(("fight", "order"), "This does not say how initiative is rolled.", mend)
        return setup
    if setup.order in ("free", "alternate"):
        context.key_fault(
            place, f"The order `{setup.order}` has no initiative.", "Remove it, or change `order`."
        )
    keys, at = (written, (*place, "dice")) if isinstance(written, Mapping) else ({"dice": written}, place)
    context.needs(keys, place, "shared", not setup.has_sides, "a roll for each creature")
    for_a_side = [*context.fight_names, *(f"foes.{name}" for name in context.field_names)]
    dice = context.amount(keys["dice"], at, for_a_side if setup.has_sides else context.names)
    return replace(setup, initiative=Initiative(**{**keys, "dice": dice}))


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

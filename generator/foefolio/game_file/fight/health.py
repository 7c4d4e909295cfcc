"""Reads a fight's counters and its steps of damage."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from foefolio.content.problems import FieldPath, either
from foefolio.engine.fights.setup import FIGHT_NAMES, OUT, OWN_NAMES, Counter, DamageStep, PromptRule
from foefolio.engine.formulas import parse
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.prompts import read_prompt
from foefolio.game_file.formulas import is_usable_name

_VERBS = ("reduce_by", "becomes", "thresholds", "take_from", "add_listed", "reduce_listed", "say")
_NO_TOP = "none"
_NOTHING = "nothing"


def written_steps(about: Mapping[str, Any], context: Context) -> list[dict[str, Any]]:
    """Without `damage`, it all comes off `hp`."""
    has_hp = context.is_amount("hp") or "hp" in about.get("counters", {})
    return [dict(step) for step in about.get("damage", [{"take_from": "hp"}] * has_hp)]


def read_counters(
    about: Mapping[str, Any], steps: list[dict[str, Any]], context: Context
) -> tuple[dict[str, Counter], list[str]]:
    """The counters, and those that take damage directly. A field that damage comes off is a counter."""
    written = {
        name: each if isinstance(each, Mapping) else {"start": each}
        for name, each in about.get("counters", {}).items()
        if is_usable_name(name, ("fight", "counters", name), context.source)
    }
    able = [*dict.fromkeys([*written, *filter(context.is_amount, context.fields)])]

    def counter(word: str, place: FieldPath) -> str:
        return context.known(word, able, "counter or number field", place, "A new one goes under `counters`.")

    for index, step in enumerate(steps):
        if "take_from" in step:
            step["take_from"] = counter(step["take_from"], ("fight", "damage", index, "take_from"))
    direct = [counter(word, ("fight", "direct", index)) for index, word in enumerate(about.get("direct", ()))]
    health = [step["take_from"] for step in steps if step.get("take_from")]
    context.counters = [*filter(None, dict.fromkeys([*health, *direct, *written]))]
    counters = {name: _counter(name, written.get(name, {}), context) for name in context.counters}
    if health and "at_zero" not in written.get(health[-1], {}):
        counters[health[-1]] = replace(counters[health[-1]], takes_out=True)
    for name, read in counters.items():
        place, own = ("fight", "counters", name), written.get(name, {})
        context.needs(own, place, "fate", read.takes_out, "`at_zero: out`")
        context.needs(own, place, "show", name not in health, "a counter that is not health")
        if name in direct and "show" not in own:
            counters[name] = replace(read, show="changed")
    for name in (name for name in (*health, *direct) if name and counters[name].shared):
        mend = "Remove `shared`, or write `then: {lose: …}` on a step."
        context.key_fault(
            ("fight", "counters", name), f"Damage cannot come off `{name}`, which is the GM's.", mend
        )
    return counters, [*filter(None, dict.fromkeys(direct))]


def _counter(name: str, about: Mapping[str, Any], context: Context) -> Counter:
    place, shared = ("fight", "counters", name), about.get("shared", False)
    names = [*context.fight_names, *(() if shared else context.field_names)]
    if name in (*FIGHT_NAMES, *OWN_NAMES, "damage", "target"):
        context.key_fault(
            place,
            f"A fight's formulas have a `{name}` already.",
            "Choose another name, and give it a `label`.",
        )
    elif "start" not in about and not shared and not context.is_amount(name):
        mend = "Give it a `start`, such as `3` or a field's name."
        context.key_fault(
            place, f"No creature has a number field `{name}` for this counter to start from.", mend
        )
    has_top = (
        about["max"] != _NO_TOP if "max" in about else about.get("start", "0" if shared else name) != "0"
    )
    context.needs(about, place, "refill_by", "refill" in about, "`refill: turn` or `refill: round`")
    context.needs(about, place, "refill", has_top or "refill_by" in about, "a `max` or a `refill_by`")
    context.needs(about, place, "at_zero roll for", not shared, "a counter that is not `shared`")
    if "start" not in about and not shared:
        context.used.add(name)
    at_zero = context.condition(about.get("at_zero", _NOTHING), (*place, "at_zero"), (OUT, _NOTHING))
    later = [*context.fight_names, *context.counters, "full"] if shared else context.names
    return Counter(
        label=about.get("label") or context.label(name),
        start=context.amount(about.get("start"), (*place, "start"), names) or ("0" if shared else name),
        when=context.formula(about.get("when"), (*place, "when"), names),
        most=context.amount(about.get("max") if has_top else None, (*place, "max"), names),
        has_top=has_top,
        least=context.amount(about.get("min"), (*place, "min"), later),
        roll=context.amount(about.get("roll"), (*place, "roll"), names),
        refill=about.get("refill", ""),
        refill_by=context.amount(about.get("refill_by"), (*place, "refill_by"), later),
        takes_out=at_zero == OUT,
        fate=context.formula(about.get("fate"), (*place, "fate"), later),
        shared=shared,
        public=about.get("public", False),
        for_heroes=about.get("for") == "everyone",
        show=about.get("show", "always"),
        adjustable=about.get("adjustable", False),
    )


def read_step(
    about: Mapping[str, Any], index: int, context: Context, options: Collection[str], has_types: bool
) -> tuple[DamageStep, dict[str, PromptRule]]:
    """The step, and the prompt that it raises, if any."""
    place = ("fight", "damage", index)
    names = [*context.names, *options, "damage", "damage_type"]
    if len(verbs := [verb for verb in _VERBS if verb in about]) != 1:
        cause = (
            f"A step does one thing, but this has {either(verbs, 'and')}."
            if verbs
            else "This step does nothing."
        )
        context.fault(
            place, cause, "Start a new step with `- ` for each." if verbs else f"Give it {either(_VERBS)}."
        )
    context.needs(
        about, place, "if_type_in add_listed reduce_listed", has_types, "`damage_types` under `fight`"
    )
    context.needs(about, place, "spend", "reduce_by" in about, "`reduce_by`")
    when, types, added, reduced = (
        context.formula(about.get(key), (*place, key), names)
        for key in ("when", "if_type_in", "add_listed", "reduce_listed")
    )
    reduce_by, becomes = (context.amount(about.get(key), (*place, key), names) for key in _VERBS[:2])
    thresholds = enumerate(about.get("thresholds", ()))
    subjects = (
        each for each in (types, added, reduced, reduce_by, when) if each in (*context.field_names, *options)
    )
    usual = "Thresholds" if "thresholds" in about else "Reduction" if reduce_by else "Damage"
    then = (
        {f"step {index + 1}": read_prompt(about["then"], "", (*place, "then"), context)}
        if "then" in about
        else {}
    )
    spend = (
        context.known(about["spend"], context.counters, "counter", (*place, "spend"))
        if "spend" in about
        else ""
    )
    step = DamageStep(
        label=about.get("label") or next(map(context.label, subjects), usual),
        when=when,
        if_type_in=types,
        reduce_by=reduce_by,
        spend=spend,
        add_listed=added,
        reduce_listed=reduced,
        becomes=becomes,
        thresholds=tuple(context.amount(each, (*place, "thresholds", at), names) for at, each in thresholds),
        take_from=about.get("take_from", ""),
        say=about.get("say", ""),
        then="".join(then),
        is_by_type=bool(types or added or reduced)
        or any("damage_type" in parse(each).uses for each in (when, reduce_by, becomes) if each),
    )
    return step, then

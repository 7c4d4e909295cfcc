"""Reads a fight's counters and its steps of damage."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from foefolio.content.problems import FieldPath, either
from foefolio.engine.declared.fight.setup import FIGHT_NAMES, OUT, OWN_NAMES, Counter, PromptRule, Step
from foefolio.engine.formulas import parse
from foefolio.game_file.fight.context import Context
from foefolio.game_file.fight.prompts import read_prompt
from foefolio.game_file.formulas import is_usable_name

_VERBS = ("reduce_by", "becomes", "thresholds", "take_from")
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
        counters[health[-1]] = replace(counters[health[-1]], at_zero=OUT)
    for name in (name for name in (*health, *direct) if name and counters[name].shared):
        mend = "Remove `shared`, or write `then: {lose: …}` on a step."
        context.key_fault(
            ("fight", "counters", name), f"Damage cannot come off `{name}`, which is the GM's.", mend
        )
    return counters, [*filter(None, dict.fromkeys(direct))]


def _counter(name: str, about: Mapping[str, Any], context: Context) -> Counter:
    place, shared = ("fight", "counters", name), about.get("shared", False)
    names = [*FIGHT_NAMES, *(() if shared else context.field_names)]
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
    if "refill_by" in about and "refill" not in about:
        context.key_fault(
            (*place, "refill_by"), "This does not say when.", "Add `refill: turn` or `refill: round`."
        )
    if "start" not in about and not shared:
        context.used.add(name)
    at_zero = context.condition(about.get("at_zero", _NOTHING), (*place, "at_zero"), (OUT, _NOTHING))
    later = [*FIGHT_NAMES, *context.counters] if shared else context.names
    return Counter(
        about.get("label") or context.label(name),
        context.amount(about.get("start"), (*place, "start"), names) or ("0" if shared else name),
        context.amount(about.get("max"), (*place, "max"), names),
        context.amount(about.get("roll"), (*place, "roll"), names),
        about.get("refill", ""),
        context.amount(about.get("refill_by"), (*place, "refill_by"), later),
        "" if at_zero == _NOTHING else at_zero,
        shared,
        about.get("public", False),
    )


def read_step(
    about: Mapping[str, Any], index: int, context: Context, options: Collection[str], has_types: bool
) -> tuple[Step, dict[str, PromptRule]]:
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
    if "if_type_in" in about and not has_types:
        mend = "List them under `fight`, as in `damage_types: fire, cold`."
        context.key_fault((*place, "if_type_in"), "The game has no types of damage.", mend)
    when, types = (context.formula(about.get(key), (*place, key), names) for key in ("when", "if_type_in"))
    reduce_by, becomes = (context.amount(about.get(key), (*place, key), names) for key in _VERBS[:2])
    thresholds = [
        context.amount(each, (*place, "thresholds", at), names)
        for at, each in enumerate(about.get("thresholds", ()))
    ]
    is_by_type = bool(types) or any(
        "damage_type" in parse(each).uses for each in (when, reduce_by, becomes) if each
    )
    subject = next(
        (each for each in (types, reduce_by, when) if each in (*context.field_names, *options)), ""
    )
    usual = "Thresholds" if thresholds else "Reduction" if reduce_by else "Damage"
    label = about.get("label") or (context.label(subject) if subject else usual)
    then = (
        {f"step {index + 1}": read_prompt(about["then"], "", (*place, "then"), context)}
        if "then" in about
        else {}
    )
    step = Step(
        label,
        when,
        types,
        reduce_by,
        becomes,
        tuple(thresholds),
        about.get("take_from", ""),
        "".join(then),
        is_by_type,
    )
    return step, then

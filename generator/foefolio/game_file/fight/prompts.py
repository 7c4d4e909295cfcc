"""Reads a prompt: `prompts`, the `then` of a step of damage, and the `recharge` of an action."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from foefolio.content.problems import FieldPath, either
from foefolio.engine.fights.setup import DEFEATED, OUT, Effect, PromptRule
from foefolio.game_file.fight.context import Context

_EFFECT_KEYS = ("out", "condition", "gain", "lose", "say")
_KEYS = ("name", "at", "when", "for", "once", "together", "roll", "with", "ask", *_EFFECT_KEYS)
_ENDING_MOMENTS = ("turn start", "turn end", "round start", "round end", "damage", "action")
_WORDS = {
    OUT: Effect(out=DEFEATED),
    "flees": Effect(flees=True),
    "loses turn": Effect(loses_turn=True),
    "nothing": Effect(),
}


def read_prompt(
    written: str | Mapping[str, Any],
    name: str,
    place: FieldPath,
    context: Context,
    parts: Collection[str] | None = None,
    is_duration: bool = False,
) -> PromptRule:
    """`parts` are those of the action that it may refill."""
    who = written.get("for", "foes") if isinstance(written, Mapping) else "foes"
    names = [*context.fight_names, *context.counters] if who == "gm" else [*context.names, *(parts or ())]
    words = _WORDS | ({} if parts is None else {"refill": Effect(refill=True)})
    words |= {"ends": Effect(ends=True)} if is_duration else {}
    if isinstance(written, str):
        return PromptRule(name, effect=_effect(written, place, context, names, words))
    others = [key for key in written if key not in _KEYS]
    context.needs(written, place, "together with", "roll" in written, "a `roll`")
    context.needs(written, place, "ask", "roll" not in written, "an effect that has no `roll`")
    roll_name, roll = context.roll(written["roll"], (*place, "roll")) if "roll" in written else ("", None)
    outcomes, inputs = {}, {}
    if roll:
        known = [outcome for outcome, _ in roll.outcomes]
        for key in others:
            outcome = context.known_key(
                (*place, key),
                known,
                f"outcome of {roll.label} called",
                f"The other keys are {either(_KEYS[1:8], 'and')}.",
            )
            outcomes[outcome] = _effect(written[key], (*place, key), context, names, words)
        inputs = context.inputs(written.get("with"), roll, (*place, "with"), names)
        for lacking in (n for n, each in roll.inputs.items() if each.default is None and n not in inputs):
            if (
                all(inputs.values())
                and (roll.unknown({}) or lacking in roll.needed)
                and len(inputs) == _count(written.get("with"))
            ):
                context.fault(
                    (*place, "roll"),
                    f"{roll.label} needs `{lacking}`.",
                    f"Give it a field, as in `with: {{{lacking}: FIELD}}`.",
                )
        for key in (key for key in _EFFECT_KEYS[:-1] if key in written):
            mend = f"Put it under an outcome, as in `{known[-1] if known else 'Failure'}: {{{key}: …}}`."
            context.key_fault((*place, key), f"Beside a roll, `{key}` would not say when it happens.", mend)
    elif "roll" not in written:
        for key in others:
            context.known_key((*place, key), _KEYS, "key", "An outcome needs a `roll`.")
        if not others and written.keys().isdisjoint(_EFFECT_KEYS):
            context.fault(
                place, "This would do nothing.", "Give it a `roll`, or something to `say`, `gain` or `lose`."
            )
    return PromptRule(
        written.get("name") or name or _usual_name(roll.label if roll else "Reminder", inputs, context),
        tuple(written.get("at", ())),
        context.formula(written.get("when"), (*place, "when"), [*names, "action"]),
        "everyone" if is_duration else who,
        written.get("once", False),
        written.get("together", False),
        written.get("ask", False),
        roll_name,
        inputs,
        outcomes,
        _effect(written, place, context, names, words),
        is_duration,
    )


def read_duration(written: str | Mapping[str, Any], name: str, context: Context) -> PromptRule:
    """A moment at which a condition ends, or a roll that may end it."""
    place = ("fight", "durations", name)
    if isinstance(written, str):
        at = context.known(written, _ENDING_MOMENTS, "moment", place)
        return PromptRule(name, (at,), who="everyone", effect=Effect(ends=True), is_duration=True)
    rule = read_prompt(written, name, place, context, is_duration=True)
    if rule.roll and all(rule.outcomes) and not any(each.ends for each in rule.outcomes.values()):
        context.fault(
            place, "No outcome ends the condition.", "Write `ends` after one, as in `Success: ends`."
        )
    return rule


def _count(given: object) -> int:
    return len(given) if isinstance(given, Mapping) else int(given is not None)


def _usual_name(roll: str, inputs: Mapping[str, str], context: Context) -> str:
    """`STR save`, for the roll `save` with `str`."""
    fields = [each for each in inputs.values() if each in context.fields]
    is_new = len(fields) == 1 and context.label(fields[0]).lower() not in roll.lower()
    return f"{context.label(fields[0])} {roll.lower()}" if is_new else roll


def _effect(
    written: str | Mapping[str, Any],
    place: FieldPath,
    context: Context,
    names: Collection[str],
    words: Mapping[str, Effect],
) -> Effect:
    if isinstance(written, str):
        word = context.condition(written, place, words)
        return words.get(word) or Effect(condition=word)
    gain, lose = (
        {
            context.counter((*place, key, name)): context.amount(by, (*place, key, name), names)
            for name, by in written.get(key, {}).items()
        }
        for key in ("gain", "lose")
    )
    condition = (
        context.condition(written["condition"], (*place, "condition")) if "condition" in written else ""
    )
    out = written.get("out", "")
    return Effect(
        {"yes": DEFEATED, "true": DEFEATED, "no": "", "false": ""}.get(out.lower(), out),
        condition=condition,
        gain=gain,
        lose=lose,
        say=written.get("say", ""),
    )

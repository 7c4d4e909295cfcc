"""Reads a prompt: `prompts`, the `then` of a step of damage, and the `recharge` of an action."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace

from foefolio.content.problems import either
from foefolio.engine.fights.setup import DEFEATED, HIT_NAMES, OUT, Effect, PromptRule
from foefolio.game_file.fight.context import Context, known
from foefolio.game_file.places import Place

_EFFECT_KEYS = ("out", "unless_mentioned", "condition", "lasts", "end", "restore", "gain", "lose", "say")
_KEYS = (
    "name",
    "at",
    "when",
    "for",
    "once",
    "together",
    "roll",
    "with",
    "ask",
    "count",
    "of",
    "next",
    *_EFFECT_KEYS,
)
_ALL, _USES = "all", "uses"
_ENDING_MOMENTS = ("turn start", "turn end", "round start", "round end", "damage", "action")
_WORDS = {
    OUT: Effect(out=DEFEATED),
    "flees": Effect(flees=True),
    "loses turn": Effect(loses_turn=True),
    "nothing": Effect(),
}


def read_prompt(
    at: Place, name: str, context: Context, parts: Collection[str] | None = None, is_duration: bool = False
) -> PromptRule:
    """`parts` are those of the action that it may refill."""
    who = at.get("for", "foes")
    names = [*context.fight_names, *context.counters] if who == "gm" else [*context.names, *(parts or ())]
    if "damage" in at.get("at", ()):
        names += [*HIT_NAMES, *(f"before.{name}" for name in context.counters)]
    names += context.facts if is_duration else ()
    words = _WORDS | ({} if parts is None else {"refill": Effect(refill=True)})
    words |= {"ends": Effect(ends=True)} if is_duration else {}
    if isinstance(at.value, str):
        return PromptRule(name, effect=read_effect(at, context, names, words))
    at.needs("count", "initiative" in at.get("at", ()), "`at: initiative`")
    if "initiative" in at.get("at", ()) and "count" not in at:
        at["at"].error("This does not say at which initiative.", "Add its `count`, as in `count: 20`.")
    others = [each for each in at if each.name not in _KEYS]
    at.needs("together with", "roll" in at, "a `roll`")
    at.needs("ask", "roll" not in at, "an effect that has no `roll`")
    roll_name, roll = context.roll(at["roll"])
    outcomes, inputs = {}, {}
    if roll:
        results = [outcome for outcome, _ in roll.outcomes]
        for each in others:
            mend = f"The other keys are {either(_KEYS[1:8], 'and')}."
            outcome = known(each.key, results, f"outcome of {roll.label} called", mend)
            outcomes[outcome] = read_effect(each, context, names, words)
        problems = len(at.source.problems)
        inputs = context.inputs(at["with"], roll, names)
        lacking = [n for n, each in roll.inputs.items() if each.default is None and n not in inputs]
        for key in lacking if len(at.source.problems) == problems else ():
            if roll.unknown({}) or key in roll.needed:
                mend = f"Give it a field, as in `with: {{{key}: FIELD}}`."
                at["roll"].error(f"{roll.label} needs `{key}`.", mend)
        for key in at.written("out condition end restore gain lose"):
            mend = f"Put it under an outcome, as in `{results[-1] if results else 'Failure'}: {{{key}: …}}`."
            at[key].key.error(f"Beside a roll, `{key}` would not say when it happens.", mend)
    elif "roll" not in at:
        for each in others:
            known(each.key, _KEYS, "key", "An outcome needs a `roll`.")
        if not others and not any(key in at for key in _EFFECT_KEYS):
            at.error("This would do nothing.", "Give it a `roll`, or something to `say`, `gain` or `lose`.")
    return PromptRule(
        at.get("name") or name or _usual_name(roll.label if roll else "Reminder", inputs, context),
        at=tuple(at.get("at", ())),
        when=context.formula(at["when"], [*names, "action"]),
        who="everyone" if is_duration else who,
        asks=at.get("ask", False),
        roll=roll_name,
        inputs=inputs,
        outcomes=outcomes,
        effect=read_effect(at, context, names, words),
        is_duration=is_duration,
        **at.written("once together count"),
    )


def read_duration(at: Place, context: Context) -> PromptRule:
    """A moment at which a condition ends, or a roll that may end it."""
    if "roll" in at:
        rule = read_prompt(at, at.name, context, is_duration=True)
    else:
        moments = [known(at, _ENDING_MOMENTS, "moment")] if isinstance(at.value, str) else at.get("at")
        rule = PromptRule(at.name, tuple(moments), who="everyone", effect=Effect(ends=True), is_duration=True)
        for each in (each for each in at if each.name not in ("at", "of", "next")):
            each.key.error(f"`{each.name}` does nothing without a `roll`.", "Add that, or remove this key.")
    at.needs("of", any(each.startswith("turn") for each in rule.at), "the start or end of a turn")
    at.needs("next", "turn end" in rule.at, "`at: turn end`")
    rule = replace(rule, of_source=at.get("of") == "source", is_next=at.get("next", False))
    if rule.roll and all(rule.outcomes) and not any(each.ends for each in rule.outcomes.values()):
        at.error("No outcome ends the condition.", "Write `ends` after one, as in `Success: ends`.")
    return rule


def _usual_name(roll: str, inputs: Mapping[str, str], context: Context) -> str:
    """`STR save`, for the roll `save` with `str`."""
    fields = [each for each in inputs.values() if each in context.fields]
    is_new = len(fields) == 1 and context.label(fields[0]).lower() not in roll.lower()
    return f"{context.label(fields[0])} {roll.lower()}" if is_new else roll


def read_effect(
    at: Place, context: Context, names: Collection[str], words: Mapping[str, Effect] = _WORDS
) -> Effect:
    if isinstance(at.value, str):
        word = context.condition(at, words)
        return words.get(word) or Effect(condition=word)
    at.needs("lasts", "condition" in at, "a `condition`")
    at.needs("unless_mentioned", "out" in at, "`out`")
    out, (duration, rounds) = at.get("out", ""), context.duration(at["lasts"])
    restored = [known(each, [_ALL, _USES, *context.counters], "counter") for each in at["restore"]]
    return Effect(
        {"yes": DEFEATED, "true": DEFEATED, "no": "", "false": ""}.get(out.lower(), out),
        condition=context.condition(at["condition"]),
        duration=duration,
        rounds=rounds,
        end=tuple(map(context.condition, at["end"])),
        restore=tuple(
            name
            for name in context.counters
            if name in restored or (_ALL in restored and name not in context.shared)
        ),
        restores_uses=_ALL in restored or _USES in restored,
        overruled_by=at.get("unless_mentioned", "").lower(),
        gain={context.counter(each.key): context.amount(each, names) for each in at["gain"]},
        lose={context.counter(each.key): context.amount(each, names) for each in at["lose"]},
        say=context.rules.fill_in(at.get("say", "")),
    )

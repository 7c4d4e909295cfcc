"""Reads a fight's counters and its steps of damage."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from foefolio.content.problems import either
from foefolio.content.schemas.shapes import fold
from foefolio.engine.fights.setup import FIGHT_NAMES, OUT, OWN_NAMES, Counter, DamageStep
from foefolio.engine.formulas import parse
from foefolio.game_file.fight.context import Context, known
from foefolio.game_file.formulas import is_usable_name
from foefolio.game_file.places import Place

_VERBS = ("reduce_by", "becomes", "thresholds", "take_from", "pass_on", "add_listed", "reduce_listed", "say")
_NO_TOP = "none"
_NOTHING = "nothing"


def read_counters(fight: Place, steps: Place, context: Context) -> tuple[dict[str, Counter], list[str]]:
    """The counters, and those that take damage directly. A field that damage comes off is a counter."""
    written = [each.name for each in fight["counters"] if is_usable_name(each.name, each)]
    able = [*dict.fromkeys([*written, *filter(context.is_amount, context.fields)])]

    def named(places: Iterable[Place]) -> list[str]:
        mend = "A new one goes under `counters`."
        return [name for at in places if (name := known(at, able, "counter or number field", mend))]

    health, direct = named(step["take_from"] for step in steps), named(fight["direct"])
    context.counters = [*dict.fromkeys([*health, *direct, *written])]
    context.shared = [each.name for each in fight["counters"] if each.get("shared")]
    counters = {}
    for name in context.counters:
        at = fight["counters"][name]
        counters[name] = counter = _counter(at, context, name in health[-1:], name in direct)
        at.needs("fate out_if", counter.takes_out, "`at_zero: out`")
        at.needs("show", name not in health, "a counter that is not health")
        if counter.shared and name in (*health, *direct):
            mend = "Remove `shared`, or write `then: {lose: …}` on a step."
            at.key.error(f"Damage cannot come off `{name}`, which is the GM's.", mend)
    return counters, [*dict.fromkeys(direct)]


def _counter(at: Place, context: Context, is_last_health: bool, is_direct: bool) -> Counter:
    name, shared, start = at.name, at.get("shared"), at if isinstance(at.value, str) else at["start"]
    names = [*context.fight_names, *(() if shared else context.field_names)]
    usual_start = "0" if shared else name
    if name in (*FIGHT_NAMES, *OWN_NAMES, "damage", "target"):
        mend = "Choose another name, and give it a `label`."
        at.key.error(f"A fight's formulas have a `{name}` already.", mend)
    elif start.value is None and not shared:
        context.used.add(name)
        if not context.is_amount(name):
            mend = "Give it a `start`, such as `3` or a field's name."
            at.key.error(f"No creature has a number field `{name}` for this counter to start from.", mend)
    has_top = at.get("max") != _NO_TOP if "max" in at else (start.value or usual_start) != "0"
    at.needs("refill_by", "refill" in at, "`refill: turn` or `refill: round`")
    at.needs("working", has_top, "a `max`")
    at.needs("at_zero roll for kept", not shared, "a counter that is not `shared`")
    later = [*context.fight_names, *context.counters, "full"] if shared else context.names
    return Counter(
        label=at.get("label") or context.label(name),
        start=context.amount(start, names) or usual_start,
        when=context.formula(at["when"], names),
        most=context.amount(at["max"], names) if has_top else "",
        has_top=has_top,
        least=context.amount(at["min"], later),
        roll=context.amount(at["roll"], names),
        refill_by=context.amount(at["refill_by"], later),
        takes_out=context.condition(at["at_zero"], (OUT, _NOTHING)) == OUT
        if "at_zero" in at
        else is_last_health,
        fate=context.formula(at["fate"], later),
        working=context.formula(at["working"], names, is_text=True),
        out_if=context.formula(at["out_if"], later),
        who=at.get("for", ""),
        is_kept=at.get("kept", "refill" not in at),
        show=at.get("show", "changed" if is_direct else "always"),
        **at.written("singular refill shared public adjustable"),
    )


def read_step(at: Place, context: Context, options: Collection[str]) -> DamageStep:
    names = [*context.names, *options, "damage", "damage_type"]
    if not (verbs := [verb for verb in _VERBS if verb in at]):
        at.error("This step does nothing.", f"Give it {either(_VERBS)}.")
    elif len(verbs) > 1:
        cause = f"A step does one thing, but this has {either(verbs, 'and')}."
        at.error(cause, "Start a new step with `- ` for each.")
    at.needs("spend", "reduce_by" in at, "`reduce_by`")
    at.needs("ask", "spend" in at, "`spend`")
    when, types, added, reduced = (
        context.formula(at[key], names) for key in ("when", "if_type_in", "add_listed", "reduce_listed")
    )
    reduce_by, becomes = context.amount(at["reduce_by"], names), context.amount(at["becomes"], names)
    subjects = (
        each for each in (types, added, reduced, reduce_by, when) if each in (*context.field_names, *options)
    )
    usual = "Thresholds" if "thresholds" in at else "Reduction" if reduce_by else "Damage"
    return DamageStep(
        label=at.get("label") or next(map(context.label, subjects), usual),
        when=when,
        if_type_in=types,
        reduce_by=reduce_by,
        spend=known(at["spend"], context.counters, "counter"),
        asks=at.get("ask", False),
        add_listed=added,
        reduce_listed=reduced,
        becomes=becomes,
        thresholds=tuple(context.amount(each, names) for each in at["thresholds"]),
        take_from=next((n for n in context.counters if fold(n) == fold(at.get("take_from", ""))), ""),
        pass_on=context.amount(at["pass_on"], names),
        say=at.get("say", ""),
        then=f"step {int(at.name) + 1}" if "then" in at else "",
        is_by_type=bool(types or added or reduced)
        or any("damage_type" in parse(each).uses for each in (when, reduce_by, becomes) if each),
    )

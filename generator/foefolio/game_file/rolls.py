"""Reads a game's `rolls`, and tries each, so that a mistake in it is found there and not at the table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from foefolio.content.problems import either, quoted, suggest
from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Formula, FormulaError
from foefolio.engine.formulas.lookups import OTHERWISE, span_of
from foefolio.engine.formulas.nodes import LIST, Call, Chain, Constant, Name, walk
from foefolio.engine.formulas.values import MAX_RESULT, folded
from foefolio.engine.rolls.inputs import Input
from foefolio.engine.rolls.named import FACES, NATURAL, TOTAL, NamedRoll
from foefolio.game_file.formulas import check_ranges, in_order, read_formula, report_fault
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import declare, label_for, read_input, sample

# A calculator in a page is filled in with `tool` and `creature`, beside its inputs.
_TAKEN = (NATURAL, FACES, TOTAL, "tool", "creature")
_ROLL_NAME = re.compile(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*")
_VALUE = "value"
# The trial's own numbers may be to blame for these, which are refused if they come up in play.
_DEPENDS_ON_NUMBERS = re.compile("divides by 0|has no row")


def as_data(roll: NamedRoll) -> dict[str, Any]:
    """What `NamedRoll.read` takes."""
    return {
        "label": roll.label,
        "inputs": [asdict(each) | {"choices": list(each.choices)} for each in roll.inputs.values()],
        "dice": [[name, formula.text] for name, formula in roll.dice.items()],
        "values": [[name, formula.text] for name, formula in roll.values.items()],
        "outcomes": [[name, formula.text] for name, formula in roll.outcomes],
        "labels": dict(roll.labels),
    }


def read_roll(at: Place) -> NamedRoll | None:
    """None once its faults are reported. A name written with capitals, such as `HP`, is its own label."""
    problems = len(at.source.problems)
    if not _ROLL_NAME.fullmatch(at.name):
        mend = "Use small letters, digits and hyphens. `name:` gives it the name that readers see."
        at.key.error(f"{quoted(at.name)} cannot be a roll's key.", mend)
    names: list[str] = []
    for each in (*at["inputs"], *at["dice"], *at["values"]):
        declare(each, each.name.lower(), names, _TAKEN, "roll")
    inputs = {each.name.lower(): read_input(each, each.name.lower()) for each in at["inputs"]}
    dice = {each.name.lower(): each for each in at["dice"]} or {NATURAL: at["dice"]}
    values = {each.name.lower(): each for each in at["values"]} | {TOTAL: at[TOTAL].by_default(NATURAL)}
    outcomes = _outcomes(at["outcomes"])
    known = [*names, NATURAL, FACES, TOTAL, *(f"{name}.{FACES}" for name in dice), _VALUE]
    places = (*dice.values(), *values.values(), *(when for _, when in outcomes))
    formulas = {each: formula for each in places if (formula := read_formula(each, known))}
    for name, when in outcomes[:-1]:
        if when in formulas and isinstance(root := formulas[when].root, Constant) and root.value is True:
            cause = f"{quoted(name)} always holds, so the outcomes after it can never come up."
            when.key.error(cause, "Move it to the end: the first outcome that holds is the result.")
    if len(at.source.problems) > problems or len(formulas) < len(places):
        return None
    if _VALUE not in names and any(_VALUE in formula.uses for formula in formulas.values()):
        inputs = {_VALUE: Input(_VALUE, label_for(_VALUE)), **inputs}
    uses = {name: formulas[each].uses for name, each in values.items()}
    order = in_order(uses, values, "Take one out. The dice alone are `natural`.")
    roll = NamedRoll(
        at.get("name", label_for(at.name)),
        inputs,
        {name: formulas[each] for name, each in dice.items()},
        {name: formulas[values[name]] for name in order},
        tuple((name, formulas[when]) for name, when in outcomes),
        at.lookups,
        {name: each.name for name, each in (dice | values).items() if not each.name.islower()},
    )
    for each, formula in formulas.items() if order else ():
        for offset, cause, mend in _mistakes(roll, formula, is_dice=each in dice.values()):
            each.error(cause, mend, "bad-formula", offset)
    if order and len(at.source.problems) == problems:
        _try_out(roll, at, formulas)
    return roll if order and len(at.source.problems) == problems else None


def _outcomes(at: Place) -> list[tuple[str, Place]]:
    """Each is a condition or a range of totals. A table of ranges may also have them on the left."""
    is_table = all(span_of(key) or folded(key) == OTHERWISE for key in at.names) and not any(
        span_of(each.value) or re.search("[<>=≥≤]", each.value) for each in at
    )
    rows = [(each.value, each.holding(each.name)) if is_table else (each.name, each) for each in at]
    check_ranges({when.value: when for _, when in rows})
    return [(name, when.holding(_as_condition(when.value))) for name, when in rows]


def _as_condition(text: str) -> str:
    if (span := span_of(text)) is None:
        return text
    if span.low == span.high:
        return f"{TOTAL} = {span.low}"
    if span.low == -MAX_RESULT:
        return f"{TOTAL} <= {span.high}"
    return f"{TOTAL} >= {span.low}" if span.high == MAX_RESULT else f"{span.low} <= {TOTAL} <= {span.high}"


def _try_out(roll: NamedRoll, at: Place, formulas: Mapping[Place, Formula]) -> None:
    given = {name: sample(each) for name, each in roll.inputs.items() if each.default is None}
    try:
        scope = roll.roll(Roller(seed=0), given).values
        for _, when in roll.outcomes:
            when.value(scope, roll.lookups)
    except FormulaError as error:
        if not _DEPENDS_ON_NUMBERS.search(str(error)):
            place = next(each for each, formula in formulas.items() if error.node in walk(formula.root))
            mend = "To roll them, name them under `dice`, like `{attack: d20, extra: d4}`."
            report_fault(error, place, mend if "not the dice" in str(error) else "")
    except EngineError as error:
        at.error(f"{roll.label} cannot be rolled. {error}", "Change its `dice`.", "bad-formula")


def _mistakes(roll: NamedRoll, formula: Formula, is_dice: bool) -> Iterator[tuple[int, str, str]]:
    for name, offset in formula.names if is_dice else ():
        if name.partition(".")[0] in roll.rolled_names:
            cause = f"{quoted(name)} is not known until the dice have been rolled."
            yield offset, cause, "Use it in `total` or in an outcome."
    for node in walk(formula.root):
        if isinstance(node, Chain) and node.operators[0] in ("=", "!=", "in", "not in"):
            yield from _unknown_choices(roll, node)


def _unknown_choices(roll: NamedRoll, comparison: Chain) -> Iterator[tuple[int, str, str]]:
    name, other = comparison.parts[:2]
    if isinstance(name, Name) and name.name in roll.inputs and (choices := roll.inputs[name.name].choices):
        for word in other.parts if isinstance(other, Call) and other.name == LIST else [other]:
            if not isinstance(word, Constant) or not isinstance(word.value, str):
                continue
            if folded(word.value) not in map(folded, choices):
                cause = f"`{name.name}` is never {quoted(word.value)}."
                yield word.position, cause, suggest(word.value, choices, f"It is {either(choices)}.")

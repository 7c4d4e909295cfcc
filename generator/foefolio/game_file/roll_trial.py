"""Tries a named roll as the game is read, so that a mistake in it is found there and not at the table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from foefolio.content.problems import FieldPath, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Formula, FormulaError
from foefolio.engine.formulas.nodes import LIST, Call, Chain, Constant, Name, walk
from foefolio.engine.formulas.values import folded
from foefolio.engine.rolls.inputs import Input
from foefolio.engine.rolls.named import NamedRoll
from foefolio.game_file.formulas import position_in, report_fault

# The trial's own numbers may be to blame for these, which are refused if they come up in play.
_DEPENDS_ON_NUMBERS = re.compile("divides by 0|has no row")


def sample(each: Input) -> int | str:
    """Something that an input with no default takes."""
    return "d6" if each.type == "dice" else min(max(each.min, 1), each.max)


def try_out(roll: NamedRoll, places: Mapping[int, FieldPath], place: FieldPath, source: Source) -> bool:
    """`places` says where each formula is written, by its identity."""
    problems = len(source.problems)
    formulas = [*roll.dice.values(), *roll.values.values(), *(when for _, when in roll.outcomes)]
    for formula in formulas:
        for offset, cause, mend in _mistakes(roll, formula):
            source.error(
                position_in(formula.text, offset, places[id(formula)], source), "bad-formula", cause, mend
            )
    if len(source.problems) > problems:
        return False
    given = {name: sample(each) for name, each in roll.inputs.items() if each.default is None}
    try:
        scope = roll.roll(Roller(seed=0), given).values
        for _, when in roll.outcomes:
            when.value(scope, roll.lookups)
    except FormulaError as error:
        at = next(each for each in formulas if error.node in walk(each.root))
        if _DEPENDS_ON_NUMBERS.search(str(error)):
            return True
        mend = "To roll them, name them under `dice`, like `{attack: d20, extra: d4}`."
        report_fault(error, at.text, places[id(at)], source, mend if "not the dice" in str(error) else "")
    except EngineError as error:
        source.error(place, "bad-formula", f"{roll.label} cannot be rolled. {error}", "Change its `dice`.")
    return len(source.problems) == problems


def _mistakes(roll: NamedRoll, formula: Formula) -> Iterator[tuple[int, str, str]]:
    is_dice = any(formula is each for each in roll.dice.values())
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

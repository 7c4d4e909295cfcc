"""Reads the formulas and lookups of a game.yaml, and reports each fault at its line and column."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from foefolio.content.problems import either, quoted, suggest
from foefolio.engine.errors import DiceError
from foefolio.engine.formulas import FUNCTIONS, Formula, Lookup, Lookups, parse, parse_text
from foefolio.engine.formulas.lookups import span_of
from foefolio.engine.formulas.naming import NamedFormula
from foefolio.engine.formulas.nodes import Call, Name, walk
from foefolio.engine.text import counted
from foefolio.game_file.places import Place

MAX_LOOKUP_ROWS = 200
_OTHER_SPELLINGS = {"floor": "round_down", "ceil": "round_up", "ceiling": "round_up", "average": "mean"}


def read_formula(at: Place, names: Collection[str], is_text: bool = False) -> Formula | None:
    """The formula at a place. None if there is none, or once its faults are reported.

    `names` are those that it may use. If they hold `scores.dex`, then `scores.dx` is unknown; if they hold
    only `scores`, any part of it may be named.
    """
    if at.value is None:
        return None
    try:
        formula = parse_text(str(at.value)) if is_text else parse(str(at.value))
    except DiceError as error:
        report_fault(error, at)
        return None
    faults = list(_faults(formula, names, at.lookups, is_text))
    for fault in faults:
        at.error(*fault)
    return None if faults else formula


def _faults(
    formula: Formula, names: Collection[str], lookups: Lookups, is_text: bool
) -> Iterator[tuple[str, str, str, int]]:
    for name, offset in formula.names:
        if not _is_known(name, names):
            cause = f"The formula uses {quoted(name)}, which is not known here."
            cause = f"There is no field {quoted(name)} for this text." if is_text else cause
            yield cause, _name_mend(name, names, lookups), "unknown-name", offset
    for name, offset in formula.lookups:
        if name not in lookups:
            mend = f"To multiply, write `{name} × (…)`." if name in names else _call_mend(name, lookups)
            yield f"There is no function or lookup called {quoted(name)}.", mend, "unknown-name", offset
    for call in (node for node in walk(formula.root) if isinstance(node, Call)):
        called = lookups.get(call.name)
        if isinstance(called, NamedFormula) and len(called.inputs) != len(call.parts):
            cause = f"`{call.name}` takes {counted(len(called.inputs), 'value')}."
            mend = f"Write it like `{call.name}({', '.join(called.inputs)})`."
            yield cause, mend, "bad-formula", call.position


def in_order(uses: Mapping[str, Iterable[str]], places: Mapping[str, Place], mend: str) -> list[str]:
    """The names, each after those that it uses. There are none, once reported, if they form a circle."""
    try:
        return list(TopologicalSorter({n: sorted(uses.keys() & uses[n]) for n in uses}).static_order())
    except CycleError as error:
        circle = error.args[1][:0:-1]
        start = circle.index(min(circle, key=list(uses).index))
        first, *rest = (f"`{name}`" for name in (*circle[start:], *circle[: start + 1]))
        cause = f"The formulas go round in a circle: {first} needs {', which needs '.join(rest)}."
        places[circle[start]].error(cause, mend, "formula-cycle")
        return []


def report_fault(error: DiceError, at: Place, mend: str = "") -> None:
    """Reports a fault in a formula, whether found in reading it or in working it out."""
    at.error(str(error), mend or _usual_mend(error, str(at.value)), "bad-formula", error.position)


def _usual_mend(error: DiceError, text: str) -> str:
    if "The limit" in str(error):
        return "Make it smaller, or move a part of it into a field or a lookup."
    if text.count("(") > text.count(")") and error.position == len(text):
        return "Close the bracket. Inside `{ }` or `[ ]`, put a formula that has a comma in quotes."
    if str(error).startswith("Expected"):
        return 'Write it like `10 - level + bonus`, `max(1, level / 2)` or `size = "large"`.'
    return "Change this part of the formula."


def is_usable_name(name: str, at: Place) -> bool:
    """Whether a formula could use the name that is declared at a place. If not, that is reported."""
    with suppress(DiceError):
        if isinstance(root := parse(name).root, Name) and root.name == name and "." not in name:
            return True
    mend = "Use small letters and `_`, like `hit_bonus`. Avoid `and`, `or`, `no` and what reads as dice."
    at.key.error(f"A formula could not use the name {quoted(name)}.", mend)
    return False


def _is_known(name: str, names: Collection[str]) -> bool:
    if name in names:
        return True
    holder = name.rpartition(".")[0]
    return (
        bool(holder) and not any(each.startswith(f"{holder}.") for each in names) and _is_known(holder, names)
    )


def _name_mend(name: str, names: Collection[str], lookups: Lookups) -> str:
    if name in lookups or name in FUNCTIONS:
        return f"Give it a value in brackets: `{name}(…)`."
    if whole := [each for each in names if each.endswith(f".{name}")]:
        return f"Write {either(sorted(whole))}."
    plain = sorted(each for each in names if "." not in each)
    choices = f"The names here are {either(plain[:20], 'and')}. " if plain else ""
    return suggest(name, names, f'{choices}A word goes in quotes: `"{name}"`.')


def _call_mend(name: str, lookups: Lookups) -> str:
    otherwise = f"Add it under `lookups` or, above this, under `formulas`, or use {either(FUNCTIONS)}."
    return suggest(_OTHER_SPELLINGS.get(name, name), [*FUNCTIONS, *lookups], otherwise)


def read_lookup(at: Place) -> Lookup:
    """One with a fault has no rows, but is still there, so that its users are not reported too."""
    if at.name in FUNCTIONS:
        at.key.error(f"{quoted(at.name)} is the name of a function.", "Give the lookup another name.")
    is_usable_name(at.name, at)
    return Lookup.read(at.name, at.value if _check_rows(at) else {})


def _check_rows(at: Place) -> bool:
    if not isinstance(at.value, dict | list) or not at.value:
        at.error("A lookup needs rows.", "Write them like `{1-4: 2, 5+: 3}`.")
        return False
    if len(at.value) > MAX_LOOKUP_ROWS:
        at.error(f"The limit is {MAX_LOOKUP_ROWS} rows in a lookup.", "Join rows into ranges, such as `5-8`.")
        return False
    check_ranges({key: at[key] for key in at.names})
    inner = [_check_rows(row) for row in at if isinstance(row.value, dict | list)]
    return all(inner)


def check_ranges(rows: Mapping[str, Place]) -> None:
    """Reports the ranges that run backwards, or that share a number with an earlier one."""
    spans = {key: span for key in rows if (span := span_of(key))}
    for key, span in spans.items():
        if span.low > span.high:
            rows[key].key.error(f"The range {quoted(key)} runs backwards.", "Put the lower number first.")
    # `1-1` is a word in some games, beside `1`. It is found by its spelling.
    ranges = {key: span for key, span in spans.items() if span.low < span.high or "-" not in key[1:]}
    for (first, one), (second, other) in combinations(ranges.items(), 2):
        if max(one.low, other.low) <= min(one.high, other.high):
            rows[second].key.error(f"{quoted(second)} overlaps {quoted(first)}.", "Give each number one row.")

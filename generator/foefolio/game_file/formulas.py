"""Reads the formulas and lookups of a game.yaml, and reports each fault at its line and column."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import Any

from foefolio.content.problems import FieldPath, Position, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.engine.errors import DiceError
from foefolio.engine.formulas import FUNCTIONS, Formula, Lookup, Lookups, parse, parse_text
from foefolio.engine.formulas.lookups import span_of
from foefolio.engine.formulas.naming import NamedFormula
from foefolio.engine.formulas.nodes import Call, Name, walk
from foefolio.engine.text import counted

MAX_LOOKUP_ROWS = 200
_OTHER_SPELLINGS = {"floor": "round_down", "ceil": "round_up", "ceiling": "round_up", "average": "mean"}
_TEXT_STARTS = re.compile(r"""[|>][-+0-9]*[^\n]*\n|["']|""")


def read_formula(
    text: object,
    place: FieldPath,
    names: Collection[str],
    lookups: Lookups,
    source: Source,
    is_text: bool = False,
) -> Formula | None:
    """The formula written at `place`, or None once its faults are reported.

    `names` are those that it may use. If they hold `scores.dex`, then `scores.dx` is unknown; if they hold
    only `scores`, any part of it may be named.
    """
    text = str(text)
    try:
        formula = parse_text(text) if is_text else parse(text)
    except DiceError as error:
        report_fault(error, text, place, source)
        return None
    known = True
    for name, offset in formula.names:
        if not _is_known(name, names):
            known = False
            cause = f"The formula uses {quoted(name)}, which is not known here."
            cause = f"There is no field {quoted(name)} for this text." if is_text else cause
            mend = _name_mend(name, names, lookups)
            source.error(position_in(text, offset, place, source), "unknown-name", cause, mend)
    for name, offset in formula.lookups:
        if name not in lookups:
            known = False
            cause = f"There is no function or lookup called {quoted(name)}."
            mend = f"To multiply, write `{name} × (…)`." if name in names else _call_mend(name, lookups)
            source.error(position_in(text, offset, place, source), "unknown-name", cause, mend)
    for call in (node for node in walk(formula.root) if isinstance(node, Call)):
        if isinstance(called := lookups.get(call.name), NamedFormula) and len(called.inputs) != len(
            call.parts
        ):
            known, cause = False, f"`{call.name}` takes {counted(len(called.inputs), 'value')}."
            mend = f"Write it like `{call.name}({', '.join(called.inputs)})`."
            source.error(position_in(text, call.position, place, source), "bad-formula", cause, mend)
    return formula if known else None


def in_order(
    values: Mapping[str, Formula], place_of: Callable[[str], FieldPath], source: Source
) -> list[str] | None:
    """Their names, each after those that it uses. None, once reported, if they go round in a circle."""
    uses = {name: sorted(formula.uses & values.keys()) for name, formula in values.items()}
    try:
        return list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        cause = f"These are worked out from one another: {' → '.join(f'`{name}`' for name in circle)}."
        mend = "Take one out." + " The dice alone are `natural`." * (place_of(circle[0])[0] == "rolls")
        source.error(key_position(place_of(circle[0]), source), "bad-game", cause, mend)
        return None


def report_fault(error: DiceError, text: str, place: FieldPath, source: Source, mend: str = "") -> None:
    """Reports a fault in the formula written at `place`, whether found in reading it or in working it out."""
    position = position_in(text, error.position, place, source)
    source.error(position, "bad-formula", str(error), mend or _usual_mend(error, text))


def _usual_mend(error: DiceError, text: str) -> str:
    if "The limit" in str(error):
        return "Make it smaller, or move a part of it into a field or a lookup."
    if text.count("(") > text.count(")") and error.position == len(text):
        return "Close the bracket. Inside `{ }` or `[ ]`, put a formula that has a comma in quotes."
    if str(error).startswith("Expected"):
        return 'Write it like `10 - level + bonus`, `max(1, level / 2)` or `size = "large"`.'
    return "Change this part of the formula."


def position_in(text: str, offset: int, place: FieldPath, source: Source) -> Position:
    """Where in the file a character of the text at `place` is, even if the text is quoted or folded."""
    start = source.locate(place)
    at = sum(len(line) + 1 for line in source.lines[: start.line - 1]) + start.column - 1
    opening = _TEXT_STARTS.match(source.text, at)
    at = opening.end() if opening else at
    letters = "".join(text[: offset + 1].split())
    # YAML adds only spaces, line ends and the marks that escape a quote.
    for letter in letters:
        found = source.text.find(letter, at)
        if found < 0 or source.text[at:found].strip() not in ("", "\\", "'"):
            return start
        at = found + 1
    return Position.at(source.text, at - 1 if letters and offset < len(text) else at)


def is_usable_name(name: str, place: FieldPath, source: Source) -> bool:
    """Whether a formula could use the name that is declared at `place`. If not, that is reported."""
    try:
        root = parse(name).root
    except DiceError:
        root = None
    if isinstance(root, Name) and root.name == name and "." not in name:
        return True
    mend = "Use small letters and `_`, like `hit_bonus`. Avoid `and`, `or`, `no` and what reads as dice."
    source.error(
        key_position(place, source), "bad-game", f"A formula could not use the name {quoted(name)}.", mend
    )
    return False


def key_position(place: FieldPath, source: Source) -> Position:
    """Where the last key of `place` is written, which is before its value."""
    value = source.locate(place)
    end = sum(len(line) + 1 for line in source.lines[: value.line - 1]) + value.column - 1
    found = source.text.rfind(str(place[-1]), max(0, end - 1_000), end)
    return Position.at(source.text, found) if found >= 0 else value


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


def read_lookups(about: Mapping[str, Any], source: Source) -> dict[str, Lookup]:
    """The game's `lookups`. One with a fault is still there, so that its users are not reported too."""
    lookups = {}
    for name, rows in about.get("lookups", {}).items():
        place = ("lookups", name)
        if name in FUNCTIONS:
            cause = f"{quoted(name)} is the name of a function."
            source.error(key_position(place, source), "bad-game", cause, "Give the lookup another name.")
        is_usable_name(name, place, source)
        lookups[name] = Lookup.read(name, rows if _check_rows(rows, place, source) else {})
    return lookups


def _check_rows(rows: object, place: FieldPath, source: Source) -> bool:
    if not isinstance(rows, dict | list) or not rows:
        source.error(place, "bad-game", "A lookup needs rows.", "Write them like `{1-4: 2, 5+: 3}`.")
        return False
    if len(rows) > MAX_LOOKUP_ROWS:
        cause = f"The limit is {MAX_LOOKUP_ROWS} rows in a lookup."
        source.error(place, "bad-game", cause, "Join rows into ranges, such as `5-8`.")
        return False
    pairs = list(rows.items() if isinstance(rows, dict) else enumerate(rows))
    if isinstance(rows, dict):
        check_ranges({key: (*place, key) for key in rows}, source)
    inner = [_check_rows(row, (*place, key), source) for key, row in pairs if isinstance(row, dict | list)]
    return all(inner)


def check_ranges(keys: Mapping[str, FieldPath], source: Source) -> None:
    """Reports the keys that run backwards, or that share a number with an earlier one."""
    spans = {key: span for key in keys if (span := span_of(key))}
    for key, span in spans.items():
        if span.low > span.high:
            cause, mend = f"The range {quoted(key)} runs backwards.", "Put the lower number first."
            source.error(key_position(keys[key], source), "bad-game", cause, mend)
    # `1-1` is a word in some games, beside `1`. It is found by its spelling.
    ranges = {key: span for key, span in spans.items() if span.low < span.high or "-" not in key[1:]}
    for (first, one), (second, other) in combinations(ranges.items(), 2):
        if max(one.low, other.low) <= min(one.high, other.high):
            cause = f"{quoted(second)} overlaps {quoted(first)}."
            source.error(key_position(keys[second], source), "bad-game", cause, "Give each number one row.")

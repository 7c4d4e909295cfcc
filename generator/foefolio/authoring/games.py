"""What a game brings to `new`, `fmt`, `show` and `diff`.

`System.authoring` names a module whose attribute `AUTHORING` is an `Authoring`. Every part of it is optional.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.problems import FieldPath
from foefolio.content.system import TABLE, System
from foefolio.content.tables.model import RandomTable, odds_of
from foefolio.engine.errors import DiceError
from foefolio.engine.tables.ranges import Range

_FIRST_RESULTS = ("Nothing happens.", "Tracks, a day old.", "1d4 travellers, with news.")


@dataclass(frozen=True)
class Start:
    """The fields of a new entry. Required ones that are left out are filled in from the schema."""

    fields: Mapping[str, Any] = field(default_factory=dict)
    remarks: Mapping[str, str] = field(default_factory=dict)
    """Where a field's value comes from, for its comment."""


@dataclass(frozen=True)
class Derived:
    """Something that matters in play, and that the rules work out from what the author wrote."""

    label: str
    """Empty for the one value that sums an entry up."""
    value: str
    odds: str = ""
    causes: Sequence[FieldPath] = ()
    """The entry's own fields that it depends on."""


@dataclass(frozen=True)
class Authoring:
    start: Callable[[str, Mapping[str, Any]], Start] = lambda kind, given: Start()
    """Takes a kind and the valid fields that the author gave, which win over those that it returns."""
    derived: Callable[[Entry], Iterable[Derived]] = lambda entry: ()
    """What `diff` compares besides the written fields."""
    workings: Callable[[Entry], Iterable[str]] = lambda entry: ()
    """The sums that `show` prints, a line each."""
    respell: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """By field, what `fmt` does to text that the compiler shows as written. It must keep the meaning."""


def authoring_of(system: System, kind: str = "") -> Authoring:
    if kind == TABLE and system.has_random_tables:
        return Authoring(_start_table, _chances)
    if system.kind(kind).role == "party":
        return Authoring()
    return importlib.import_module(system.authoring).AUTHORING if system.authoring else Authoring()


def _start_table(kind: str, given: Mapping[str, Any]) -> Start:
    """Rows that share out the totals of the dice."""
    dice = given.get("dice", "d6")
    try:
        totals = odds_of(dice).totals
    except DiceError:
        # The new entry's check says what is wrong with them.
        totals = (1,)
    count = min(len(totals), len(_FIRST_RESULTS))
    shares = [totals[len(totals) * at // count : len(totals) * (at + 1) // count] for at in range(count)]
    keys = (str(Range(((share[0], share[-1]),))).replace("–", "-") for share in shares)
    return Start({"dice": dice, "rows": dict(zip(keys, _FIRST_RESULTS, strict=False))})


def _chances(entry: Entry) -> Iterator[Derived]:
    for row in entry.model.table if isinstance(entry.model, RandomTable) else ():
        result = row.result if len(row.result) < 40 else f"{row.result[:39]}…"
        yield Derived(f"the chance of “{result}”", row.percent, causes=[("dice",)])

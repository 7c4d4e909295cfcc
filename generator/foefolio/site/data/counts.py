"""Counts of entries, worded for what they count."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from foefolio.content.entries.entry import Entry
from foefolio.content.system import System
from foefolio.engine.text import counted, listed


@dataclass(frozen=True)
class Count:
    words: str
    query: str
    """The bestiary's query for these kinds of this game."""


def counts_of(system: System, entries: Iterable[Entry]) -> list[Count]:
    """A game's creatures together, and then each of its other kinds."""
    kinds = Counter(entry.kind for entry in entries if entry.system is system)
    creatures = sorted(
        kind for kind in kinds if (own := system.kind(kind)).role == "creature" and not own.noun
    )
    groups = [(counted(sum(kinds[kind] for kind in creatures), "creature"), creatures)] if creatures else []
    groups += [(system.count(kind, n), [kind]) for kind, n in kinds.most_common() if kind not in creatures]
    counts = []
    for words, group in groups:
        labels = [system.label(kind) for kind in group] if len(groups) > 1 else []
        counts.append(Count(words, urlencode({"game": system.name, "kind": labels}, doseq=True)))
    return counts


def count_in_words(entries: Sequence[Entry]) -> str:
    """`3 creatures and 1 spell list`."""
    systems = dict.fromkeys(entry.system for entry in entries)
    return listed(count.words for system in systems for count in counts_of(system, entries))

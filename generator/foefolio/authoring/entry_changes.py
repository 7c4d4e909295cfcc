"""Says what differs between two versions of an entry, and what follows from it in play."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from foefolio.authoring.games import Derived, authoring_of
from foefolio.content.entries.entry import Entry
from foefolio.content.problems import FieldPath
from foefolio.convert.formats import formats_of
from foefolio.convert.plain_outlines import SHARED_FIELDS, in_words
from foefolio.engine.text import capitalised, listed, number, shared_ends, signed

_NOT_SHOWN = frozenset({"system", "former_ids", "silence", "format"})
_NOT_IN_PLAY = SHARED_FIELDS - _NOT_SHOWN - {"kind", "name"}
_SHORT_TEXT = 70
_LONGEST_VALUE = 3 * _SHORT_TEXT
_CONTEXT_WORDS = 3


@dataclass(frozen=True)
class Differences:
    headline: str
    """The change in the value that sums the entry up, if there is one."""
    lines: list[str]


def compare(old: Entry, new: Entry) -> Differences:
    before, after = (
        {key: value for key, value in entry.data.items() if key not in _NOT_SHOWN | _NOT_IN_PLAY}
        for entry in (old, new)
    )
    written = dict(_Walk(formats_of(new.system).signed).fields(before, after, (), "", False))

    headline = ""
    effects: dict[tuple[FieldPath, ...], list[str]] = defaultdict(list)
    for was, now in _derived_pairs(old, new):
        change = f"{now.label} {was.value} → {now.value}".strip()
        change += f" ({was.odds} → {now.odds})" if was.odds != now.odds else ""
        if now.label:
            effects[tuple(cause for cause in now.causes if cause in written)].append(change)
        else:
            headline = change

    explained = {cause for causes in effects for cause in causes}
    lines = [capitalised(text) for path, text in written.items() if path not in explained]
    for causes, changes in effects.items():
        reasons = listed(capitalised(written[cause]) for cause in causes)
        lines += [f"{reasons}, so {listed(changes)}"] if causes else map(capitalised, changes)
    if rest := [key for key in sorted(_NOT_IN_PLAY) if old.data.get(key) != new.data.get(key)]:
        lines.append(f"Changed outside play: {listed(map(_label, rest))}")
    return Differences(headline, lines)


def _derived_pairs(old: Entry, new: Entry) -> Iterator[tuple[Derived, Derived]]:
    def by_label(entry: Entry) -> Iterator[tuple[tuple[str, int], Derived]]:
        seen: Counter[str] = Counter()
        for each in authoring_of(entry.system, entry.kind).derived(entry):
            seen[each.label] += 1
            yield (each.label, seen[each.label]), each

    before = dict(by_label(old))
    for key, now in by_label(new):
        if (was := before.get(key)) and (was.value, was.odds) != (now.value, now.odds):
            yield was, now


_Change = tuple[FieldPath, str]


@dataclass(frozen=True)
class _Walk:
    signed: Collection[str]

    def fields(self, old: Any, new: Any, path: FieldPath, owner: str, sign: bool) -> Iterator[_Change]:
        for key in dict.fromkeys([*new, *old]):
            was, now, at = old.get(key), new.get(key), (*path, key)
            plus = sign or key in self.signed
            if was == now:
                continue
            if key == "name" and owner and was and now:
                yield at, f"{was} is now called {now}"
            elif isinstance(was or now, dict) and isinstance(now or was, dict):
                yield from self.fields(was or {}, now or {}, at, owner, plus)
            elif isinstance(was or [], list) and isinstance(now or [], list) and (was or now):
                yield from self._items(was or [], now or [], at, owner)
            else:
                yield at, f"{owner} {_label(key)} {_from_to(was, now, plus)}".strip()

    def _items(self, old: list[Any], new: list[Any], path: FieldPath, owner: str) -> Iterator[_Change]:
        field = _label(str(path[-1]))
        keys = [[_name(item) or repr(item) for item in items] for items in (old, new)]
        if keys[0] != keys[1] and sorted(keys[0]) == sorted(keys[1]):
            order = [", ".join(_name(item) or _shown(item) for item in items) for items in (old, new)]
            yield path, f"{owner} order of {field}: {order[0]} → {order[1]}".strip()
        elif len(old) == len(new) and not any(map(_name, [*old, *new])):
            # Items with no names are known by their places.
            keys = [list(map(str, range(len(new))))] * 2
        for count, (index, was, now) in enumerate(_aligned(old, new, *keys)):
            place = f"{field.removesuffix('s')} {index + 1}" if max(len(old), len(new)) > 1 else ""
            if was is None or now is None:
                item = now if was is None else was
                verb = "added to" if was is None else "removed from"
                where = f"{field} of {owner}" if owner else field
                yield (*path, f"{verb} {count}"), f"{verb} {where}: {_name(item) or _shown(item)}"
            elif isinstance(was, dict) and isinstance(now, dict):
                yield from self.fields(
                    was, now, (*path, index), f"{owner} {_name(now) or place}".strip(), False
                )
            elif was != now:
                yield (*path, index), f"{owner} {place or field} {_from_to(was, now, False)}".strip()


def _aligned(
    old: list[Any], new: list[Any], old_keys: list[str], new_keys: list[str]
) -> Iterator[tuple[int, Any, Any]]:
    """Each item's new index, and its two versions. One that only moved is paired with itself."""
    gone: list[int] = []
    fresh: dict[int, int | None] = {}
    for verb, start, end, new_start, new_end in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        for was, now in zip_longest(range(start, end), range(new_start, new_end)):
            if verb == "equal" and was is not None and now is not None:
                yield now, old[was], new[now]
                continue
            if was is not None:
                gone.append(was)
            if now is not None:
                fresh[now] = was

    by_key: dict[str, list[int]] = defaultdict(list)
    for was in reversed(gone):
        by_key[old_keys[was]].append(was)
    moved = {now: by_key[new_keys[now]].pop() for now in fresh if by_key[new_keys[now]]}
    left = set(gone) - set(moved.values())
    for now, beside in fresh.items():
        if now in moved:
            yield now, old[moved[now]], new[now]
        elif beside in left and beside is not None and _may_be_same(old[beside], new[now]):
            left.remove(beside)
            yield now, old[beside], new[now]
        else:
            yield now, None, new[now]
    yield from ((was, old[was], None) for was in sorted(left))


def _may_be_same(old: Any, new: Any) -> bool:
    """For two items in one place. Under another name, half of the other fields must have stayed."""
    if not (_name(old) and _name(new)):
        return not _name(new)
    others = (old.keys() | new.keys()) - {"name"}
    return 0 < len(others) <= 2 * sum(old.get(key) == new.get(key) for key in others)


def _name(item: Any) -> str:
    return str(item.get("name", "")) if isinstance(item, dict) else ""


def _label(key: str) -> str:
    return key.upper() if len(key) <= 2 else key.replace("_", " ")


def _from_to(was: Any, now: Any, sign: bool) -> str:
    if isinstance(was, str) and isinstance(now, str) and max(len(was), len(now)) > _SHORT_TEXT:
        was, now = _around_the_change(was.split(), now.split())
    quote = any(isinstance(value, str) and " " in value for value in (was, now))
    return f"{_shown(was, sign, quote)} → {_shown(now, sign, quote)}"


def _around_the_change(old: list[str], new: list[str]) -> tuple[str, str]:
    start, end = (max(0, same - _CONTEXT_WORDS) for same in shared_ends(old, new))
    was, now = (
        ("…" if start else "") + " ".join(words[start : len(words) - end]) + ("…" if end else "")
        for words in (old, new)
    )
    return was, now


def _shown(value: Any, sign: bool = False, quote: bool = False) -> str:
    if value is None:
        return "not given"
    if isinstance(value, int) and not isinstance(value, bool):
        return signed(value) if sign else number(value)
    text = " ".join(in_words(value).split())
    text = text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
    return f"“{text}”" if isinstance(value, str) and (quote or " " in text) else text

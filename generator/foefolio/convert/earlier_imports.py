"""Tells a new version of an earlier import from another entry of the same name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from itertools import chain, count, takewhile
from pathlib import Path, PurePosixPath
from statistics import mean
from typing import Any

from foefolio.content.problems import UnreadableError, quoted
from foefolio.content.reading.yaml_tree import parse_documents
from foefolio.convert.placing import Candidate, distinct_paths
from foefolio.convert.plain_outlines import in_words
from foefolio.convert.records import as_data
from foefolio.convert.target import Target, existing_text

MIN_LIKENESS = 0.7
"""How much of what two entries both state must agree, for one to pass as a correction of the other."""

_NOT_COMPARED = ("system", "kind", "name", "family")


def origin_of(candidate: Candidate, target: Target) -> str | None:
    """The way from the target folder to the source file. Pasted text has none."""
    if candidate.found.text is not None:
        return None
    try:
        return Path(os.path.relpath(candidate.found.path, target.root)).as_posix()
    except ValueError:
        # Windows has no way from one drive to another.
        return candidate.found.path.as_posix()


def beside_earlier(placed: Mapping[str, Candidate], target: Target) -> dict[str, Candidate]:
    """Each entry at the path of its earlier version or else, if a namesake has its path, at a free one."""
    settled: dict[str, Candidate] = {}
    waiting = dict(placed)
    for is_same in (_has_same_source, _is_unchanged, _is_corrected):
        for path, candidate in list(waiting.items()):
            earlier = (each for each in _used_paths(path, candidate, target) if each not in settled)
            if own_path := next((each for each in earlier if is_same(candidate, each, target)), None):
                settled[own_path] = waiting.pop(path)
    for path, candidate in waiting.items():
        if path not in settled and not target.has_written(path):
            settled[path] = candidate
            continue
        paths = chain(next(distinct_paths([candidate])), _numbered(candidate))
        free = next(
            each
            for each in paths
            if each not in settled and each not in waiting and not os.path.lexists(target.root / each)
        )
        settled[free] = candidate
        cause = f"{path} holds another {quoted(candidate.data['name'])}, so this one is written to {free}."
        mend = "If it is a new version of that one, delete the older file."
        candidate.draft.notes.warn(candidate.draft.fields.position, "namesake-kept", cause, mend)
    return dict(sorted(settled.items()))


def _numbered(candidate: Candidate) -> Iterator[str]:
    return (f"{candidate.folder}{candidate.stem}-{number}.yaml" for number in count(2))


def _used_paths(path: str, candidate: Candidate, target: Target) -> Iterator[str]:
    """Where an earlier import may have put it."""
    numbered = takewhile(
        lambda each: each in target.written or os.path.lexists(target.root / each), _numbered(candidate)
    )
    distinct = (paths[0] for paths in distinct_paths([candidate]))
    paths = dict.fromkeys((path, f"{candidate.folder}{candidate.stem}.yaml", *distinct, *numbered))
    return (each for each in paths if target.has_written(each))


def _has_same_source(candidate: Candidate, path: str, target: Target) -> bool:
    if origin_of(candidate, target) not in target.origins.get(path, ()):
        return False
    # One source may hold both a Bandit and a Bandit 2.
    is_own_path = path == f"{candidate.folder}{candidate.stem}.yaml"
    return is_own_path or _is_namesake(candidate, _stored(path, target))


def _is_unchanged(candidate: Candidate, path: str, target: Target) -> bool:
    stored = _stored(path, target)
    return _is_namesake(candidate, stored) and all(
        _plain(value) == _plain(stored.get(key)) for key, value in candidate.data.items() if key != "family"
    )


def _is_corrected(candidate: Candidate, path: str, target: Target) -> bool:
    """Where the sources cannot say, as when one was pasted or has moved, likeness decides."""
    origin, origins = origin_of(candidate, target), target.origins.get(path)
    if origin and origins and not any(_has_moved(old, origin, target) for old in origins):
        return False
    stored = _stored(path, target)
    if not stored:
        # It was edited past reading, which the attempt to write it reports.
        return True
    shared = [key for key in candidate.data if key in stored and key not in _NOT_COMPARED]
    scores = [_likeness(_plain(candidate.data[key]), _plain(stored[key])) for key in shared]
    return _is_namesake(candidate, stored) and mean(scores or [0]) >= MIN_LIKENESS


def _has_moved(old: str, new: str, target: Target) -> bool:
    """Whether it is the same file in a new place, or in a new copy of its folder."""
    was, now = PurePosixPath(old), PurePosixPath(new)
    return was.name == now.name and (was.parent.name == now.parent.name or not (target.root / old).exists())


def _stored(path: str, target: Target) -> dict[str, Any]:
    try:
        trees = parse_documents(existing_text(target.root / path) or "")
    except UnreadableError:
        return {}
    data = as_data(trees[0]) if trees else None
    return data if isinstance(data, dict) else {}


def _is_namesake(candidate: Candidate, stored: Mapping[str, Any]) -> bool:
    return all(_plain(stored.get(key)) == _plain(candidate.data[key]) for key in ("system", "name"))


def _plain(value: Any) -> list[str]:
    """Its words and numbers, the same whether it is data or was read back as text."""
    return ["yes" if word == "true" else word for word in re.findall(r"-?\w+", in_words(value).lower())]


def _likeness(one: list[str], other: list[str]) -> float:
    ones, others = set(one), set(other)
    return len(ones & others) / max(len(ones), len(others)) if ones or others else 1

"""Finds what a reference means: an id, a last segment or a name, of which the nearest wins."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from foefolio.content.problems import closest, either, quoted
from foefolio.content.routes import folder_route, slug

T = TypeVar("T")

_SUFFIX = re.compile(r"\.(?:ya?ml|md)$", re.IGNORECASE)


class UnresolvedError(Exception):
    def __init__(self, code: str, cause: str, mend: str) -> None:
        super().__init__(f"{cause} {mend}")
        self.code = code
        self.cause = cause
        self.mend = mend


@dataclass(frozen=True)
class Named(Generic[T]):
    id: str
    name: str
    value: T


class NameIndex(Generic[T]):
    def __init__(self, items: Iterable[Named[T]]) -> None:
        self._items = list(items)
        self._by_key: dict[str, list[Named[T]]] = defaultdict(list)
        for item in self._items:
            parts = folder_route(item.id).split("/")
            for key in {slug(item.name), *("/".join(parts[start:]) for start in range(len(parts)))}:
                self._by_key[key].append(item)

    def find(
        self, reference: str, folder: str, accepts: Callable[[T], bool] = lambda value: True
    ) -> T | None:
        """The match nearest to `folder`, if there is one. Raises `UnresolvedError` for a tie."""
        wanted = _SUFFIX.sub("", reference.strip())
        if wanted.startswith(("./", "../")):
            wanted = "/" + posixpath.normpath(posixpath.join(folder, wanted))
        key = folder_route(wanted)
        matches = self._by_key.get(key) or self._by_key.get(slug(wanted), [])
        if wanted.startswith("/"):
            matches = [item for item in matches if folder_route(item.id) == key]
        ranked = [(_rank(item, wanted, folder), item) for item in matches if accepts(item.value)]
        if not ranked:
            return None
        best = min(rank for rank, _ in ranked)
        nearest = [item for rank, item in ranked if rank == best]
        if len(nearest) > 1:
            cause = f"{quoted(reference)} could mean {either(item.id for item in nearest[:6])}."
            raise UnresolvedError(
                "ambiguous-reference", cause, "Write the whole id of the one that you mean."
            )
        return nearest[0].value

    def closest(self, reference: str, accepts: Callable[[T], bool] = lambda value: True) -> str | None:
        """The likeliest spelling that was meant, in the style that the author used."""
        items = [item for item in self._items if accepts(item.value)]
        if "/" in reference:
            return closest(reference, (item.id for item in items))
        if reference != slug(reference):
            spellings = [item.name for item in items]
        else:
            spellings = [posixpath.basename(item.id) for item in items]
        return closest(reference, spellings) or _only_one_with(reference, spellings)


def _only_one_with(words: str, names: Iterable[str]) -> str | None:
    """People call a Bog Imp Chieftain the chieftain."""
    wanted = f"-{slug(words)}-"
    longer = {name for name in names if wanted in f"-{slug(name)}-"}
    return longer.pop() if len(longer) == 1 else None


def _rank(item: Named[T], wanted: str, folder: str) -> tuple[int, bool]:
    """Steps through the folders, and then whether the match depends on ignoring punctuation."""
    here, there = (path.split("/") if path else [] for path in (folder, posixpath.dirname(item.id)))
    shared = len(posixpath.commonprefix([here, there]))
    literal = wanted.casefold() == item.name.casefold() or f"/{item.id}".endswith(f"/{wanted.lstrip('/')}")
    return len(here) + len(there) - 2 * shared, not literal

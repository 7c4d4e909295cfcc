"""Finds what a reference means: an id, a last segment or a name, of which the nearest wins."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Generic, TypeVar

from foefolio.content.linking.spellings import Spellings
from foefolio.content.problems import either, quoted
from foefolio.content.routes import folder_route, slug
from foefolio.engine.frozen import frozen

T = TypeVar("T")

_MOST_NAMED = 6
_SUFFIX = re.compile(r"\.(?:ya?ml|md)$", re.IGNORECASE)


class UnresolvedError(Exception):
    def __init__(self, code: str, cause: str, mend: str | Callable[[], str]) -> None:
        """A mend that takes a search can wait, since most dead links in a book are never listed."""
        super().__init__(cause)
        self.code = code
        self.cause = cause
        self._mend = mend

    @property
    def mend(self) -> str:
        return self._mend if isinstance(self._mend, str) else self._mend()

    def __str__(self) -> str:
        return f"{self.cause} {self.mend}"


@frozen
class Named(Generic[T]):
    id: str
    name: str
    value: T


class NameIndex(Generic[T]):
    def __init__(self, items: Iterable[Named[T]]) -> None:
        self._items = list(items)
        self._by_key: dict[str, list[Named[T]]] = defaultdict(list)
        for item in self._items:
            route = folder_route(item.id)
            parts = route.split("/")
            ends = ("/".join(parts[start:]) for start in range(len(parts)))
            for key in {slug(item.name), f"/{route}", *ends}:
                self._by_key[key].append(item)
        self.asked: set[str] = set()
        """The references that have been looked for."""
        self._under = cache(self._shallowest)
        self._best = cache(self._best_under)
        self._spellings = cache(self._spelt)

    def find(self, reference: str, folder: str) -> T | None:
        """The match nearest to `folder`, if there is one. Raises `UnresolvedError` for a tie."""
        wanted, key = self._key(reference, folder)
        matches = self._by_key.get(key, [])
        if len(matches) < 2:
            return matches[0].value if matches else None
        # The nearest is among the shallowest under one of the folders around this one.
        places = sorted({at for above in _folders_to(folder) for at in self._best(key, wanted, above)})
        ranked = [(_rank(matches[at], wanted, folder), matches[at]) for at in places]
        best = min(rank for rank, _ in ranked)
        nearest = [item for rank, item in ranked if rank == best]
        if len(nearest) > 1:
            cause = f"{quoted(reference)} could mean {either(item.id for item in nearest[:_MOST_NAMED])}."
            raise UnresolvedError(
                "ambiguous-reference", cause, "Write the whole id of the one that you mean."
            )
        return nearest[0].value

    def find_other(self, reference: str, folder: str, own: T) -> T | None:
        """The same, among all but `own`."""
        matches = self._by_key.get(self._key(reference, folder)[1], [])
        others = [item for item in matches if item.value is not own]
        return (self if len(others) == len(matches) else NameIndex(others)).find(reference, folder)

    def _key(self, reference: str, folder: str) -> tuple[str, str]:
        wanted = _SUFFIX.sub("", reference.strip())
        self.asked.add(wanted)
        if wanted.startswith(("./", "../")):
            wanted = "/" + posixpath.normpath(posixpath.join(folder, wanted))
        key = folder_route(wanted)
        return wanted, f"/{key}" if wanted.startswith("/") else key if key in self._by_key else slug(wanted)

    def _shallowest(self, key: str) -> dict[str, list[int]]:
        """For each folder, which of a key's matches are the fewest steps under it."""
        matches = self._by_key[key]
        depths = [item.id.count("/") for item in matches]
        under: dict[str, list[int]] = defaultdict(list)
        for at in sorted(range(len(matches)), key=depths.__getitem__):
            for above in _folders_to(posixpath.dirname(matches[at].id)):
                if not under[above] or depths[under[above][0]] == depths[at]:
                    under[above].append(at)
        return under

    def _best_under(self, key: str, wanted: str, folder: str) -> list[int]:
        matches, places = self._by_key[key], self._under(key).get(folder, [])
        return sorted(places, key=lambda at: _rank(matches[at], wanted, folder))[:_MOST_NAMED]

    def closest(self, reference: str) -> str | None:
        """The likeliest spelling that was meant, in the style that the author used."""
        if "/" in reference:
            return self._spellings("id").closest(reference)
        spellings = self._spellings("file" if reference == slug(reference) else "name")
        return spellings.closest(reference) or spellings.only_one_with(reference)

    def _spelt(self, style: str) -> Spellings:
        if style == "name":
            return Spellings(item.name for item in self._items)
        return Spellings(item.id if style == "id" else posixpath.basename(item.id) for item in self._items)


def _folders_to(folder: str) -> list[str]:
    """`a/b` as the root, `a` and `a/b`."""
    parts = folder.split("/") if folder else []
    return ["/".join(parts[:depth]) for depth in range(len(parts) + 1)]


def _rank(item: Named[T], wanted: str, folder: str) -> tuple[int, bool]:
    """Steps through the folders, and then whether the match depends on ignoring punctuation."""
    here, there = (path.split("/") if path else [] for path in (folder, posixpath.dirname(item.id)))
    shared = len(posixpath.commonprefix([here, there]))
    literal = wanted.casefold() == item.name.casefold() or f"/{item.id}".endswith(f"/{wanted.lstrip('/')}")
    return len(here) + len(there) - 2 * shared, not literal

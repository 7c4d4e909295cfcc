"""Takes entries' and families' files from the last build, where all that went into them is still the same.

Nothing says what a file depends on. Each entry and page notes that it was looked at while a batch of files
was made, and the batch is kept under a digest of those, and of the outline: what the catalog's indexes know
without looking at any.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import astuple, fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.addresses import former_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.prose.pages import Page
from foefolio.site.writing.memory import Memory
from foefolio.site.writing.ownership import Written, digest, make_room, read, write

Files = dict[str, bytes]
_PART = "written"


class Batch(NamedTuple):
    """How some files were made."""

    looked_at: list[str]
    key: str
    files: dict[str, Written]


class Reuse:
    """As a context, it watches the catalog, and at the end remembers the batches that were `made`."""

    def __init__(self, catalog: Catalog, around: object, memory: Memory | None) -> None:
        """`around` is what else the files may show."""
        self.made: dict[str, Batch] = {}
        self._memory = memory
        self._last: dict[str, Batch] = memory.recall(_PART) if memory else {}
        self._parts: dict[str, Entry | Page] = {**catalog.by_path, **catalog.adjustments} if memory else {}
        self._digests = {name: _digest(_contents(part, catalog)) for name, part in self._parts.items()}
        self._outline = _digest([around, *_outline(catalog)]) if memory else ""
        # Otherwise the first batch to need an index would look at every entry.
        catalog.make_indexes()

    def __enter__(self) -> None:
        self._watch = _Watch(self._parts)

    def __exit__(self, error: object, *_: object) -> None:
        self._watch.end()
        if self._memory and not error:
            self._memory.keep(_PART, self.made)

    def write(self, site: Path, name: str, make: Callable[[], Files]) -> Batch:
        """Writes what `make` gives. That must not use what was worked out from a part that it passes by."""
        if self._memory and (batch := self._last.get(name)) and batch.key == self._key(batch.looked_at):
            with suppress(OSError):
                return batch._replace(files=_carried(batch.files, self._memory.site, site))
        self._watch.take()
        files = make()
        looked_at = sorted(self._watch.take())
        return Batch(
            looked_at, self._key(looked_at), {path: write(site, path, files[path]) for path in files}
        )

    def _key(self, names: list[str]) -> str:
        return _digest([self._outline, *map(self._digests.get, names)])


class _Watch:
    """Until a part is first looked at, it is of a subclass that notices. After that it costs nothing."""

    def __init__(self, parts: Mapping[str, Entry | Page]) -> None:
        self._parts = parts
        self._seen = set(parts)
        names = {id(part): name for name, part in parts.items()}

        def watched(plain: type) -> type:
            def look(part: Any) -> Any:
                part.__class__ = plain
                self._seen.add(names[id(part)])
                return part

            # What is worked out from a part may be remembered by it, and found again by its hash alone.
            methods = {
                "__getattribute__": lambda part, name: getattr(look(part), name),
                "__hash__": lambda part: hash(look(part)),
            }
            return type(plain.__name__, (plain,), methods)

        self._watched = {plain: watched(plain) for plain in (Entry, Page)}

    def take(self) -> set[str]:
        """The names of those that were looked at since the last call."""
        seen, self._seen = self._seen, set()
        for part in map(self._parts.__getitem__, seen):
            part.__class__ = self._watched[type(part)]
        return seen

    def end(self) -> None:
        for part in self._parts.values():
            hash(part)


def _outline(catalog: Catalog) -> Iterator[object]:
    yield sorted(catalog.files), sorted(catalog.for_gm), catalog.pictures, list(catalog.adjustments)
    for entry in catalog.entries:
        named = [target.id for target in entry.targets.values()]
        yield entry.path, entry.name, entry.system.id, entry.kind, named, list(former_routes(entry))
    for page in catalog.pages:
        yield page.path, page.meta, [astuple(heading) for heading in page.headings], sorted(page.anchors)
    for family in catalog.families:
        yield family.name, family.route, family.folder, [entry.id for entry in family.entries]
    yield [(entry.id, entry.source.text) for entry in dict.fromkeys(term.entry for term in catalog.terms)]


def _contents(part: Entry | Page, catalog: Catalog) -> Iterable[object]:
    """Its text, and what it has from others: its bases, those that it names, and whatever linking added."""
    if isinstance(part, Page) or part.model is None:
        return [part.source.text]
    reached = [part]
    for entry in reached:
        reached += (each for each in (*entry.lineage, *entry.targets.values()) if each not in reached)
    texts = [entry.source.text for entry in reached]
    return [texts, catalog.distinct_summary(part), part.hooks.link and _added_by_linking(part, catalog)]


def _added_by_linking(entry: Entry, catalog: Catalog) -> object:
    if not is_dataclass(entry.model):
        return entry.model
    loaded = getattr(catalog.as_loaded.get(entry.path, (None, None))[1], "model", None)
    values = ((each.name, getattr(entry.model, each.name)) for each in fields(entry.model) if each.compare)
    return {name: value for name, value in values if value is not getattr(loaded, name, None)}


def _digest(values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()


def _carried(files: Mapping[str, Written], last: Path, site: Path) -> dict[str, Written]:
    """Puts the last site's files into the new one. Raises `FileNotFoundError` if one has changed."""
    found = dict(read(last, files))
    if any(name not in found or digest(found[name]) != file.digest for name, file in files.items()):
        raise FileNotFoundError
    carried = {}
    for name, data in found.items():
        # A second name for a file costs far less than to write a new one and delete the old.
        try:
            os.link(f"{last}/{name}", make_room(site, name))
            carried[name] = files[name]._replace(is_shared=True)
        except OSError:
            carried[name] = write(site, name, data)
    return carried

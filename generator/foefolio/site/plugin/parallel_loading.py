"""Compiles a project, with the files that its last build did not read spread over the cores."""

from __future__ import annotations

import io
import marshal
import pickle
from collections import UserDict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from foefolio.content.compiler import Loaded, compile_content
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import FieldPath, Position, UnreadableError
from foefolio.content.project import Project
from foefolio.content.prose.pages import Page
from foefolio.content.reading.files import Folder
from foefolio.content.system import ANY_GAME, System
from foefolio.content.tables.model import RandomTable
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.records import Record
from foefolio.site.cores import shared_out
from foefolio.site.workshop.forms import note_values
from foefolio.site.writing.memory import Memory

_PART = "loaded"


def compile_on_all_cores(project: Project, memory: Memory | None = None) -> Catalog:
    return compile_content(project, load_all=partial(_load_all, project, memory))


def _load_all(
    project: Project, memory: Memory | None, load: Callable[[str], Loaded], paths: list[str]
) -> list[Loaded]:
    packed: dict[str, bytes] = memory.recall(_PART) if memory else {}
    loaded = _unchanged(project, paths, packed)
    packed = {path: packed[path] for path in loaded}
    load = partial(_with_facts, project, load) if memory else load

    def load_here(path: str) -> None:
        loaded[path] = load(path)
        packed.update(_packed(loaded.__getitem__, [path]) if memory else {})

    # The first file loads its game, which the other processes then have too.
    new = [path for path in paths if path not in loaded]
    for path in new[:1]:
        load_here(path)
    with shared_out(partial(_packed, load), new[1:]) as batches:
        for batch, found in batches:
            packed.update(found if found and memory else {})
            for path in batch:
                if found and path in found:
                    loaded[path] = _Unpacker(found[path], project).load()
                else:
                    load_here(path)
    if memory:
        memory.keep(_PART, packed)
    return [loaded[path] for path in paths]


def _with_facts(project: Project, load: Callable[[str], Loaded], path: str) -> Loaded:
    """Every build needs these of every entry. Unless linking changes its model, they can be kept with it."""
    source, part = load(path)
    if isinstance(part, Entry) and _is_plain(part.model) and not source.failed:
        note_values(part, project.games)
        if not part.hooks.link:
            _ = part.facts, part.summary
    return source, part


def _unchanged(project: Project, paths: list[str], packed: Mapping[str, bytes]) -> dict[str, Loaded]:
    found = {}
    for path in filter(packed.__contains__, paths):
        source, part = _Unpacker(packed[path], project).load()
        with suppress(UnreadableError):
            if source.text == Folder(project).read(path):
                found[path] = source, part
    return found


def _packed(load: Callable[[str], Loaded], paths: Sequence[str]) -> dict[str, bytes]:
    found = {}
    for path in paths:
        source, part = load(path)
        if isinstance(part, Page) or (isinstance(part, Entry) and _is_plain(part.model)):
            source.positions = _PackedPositions(source.positions)
            game = part.system.id if isinstance(part, Entry) else ""
            packer = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
            packer.dispatch_table = {
                System: lambda system: (System, (system.id,)),
                DeclaredKind: partial(lambda game, kind: (DeclaredKind, (game, kind.name)), game),
            }
            packer.dump((source, part))
            found[path] = buffer.getvalue()
    return found


def _is_plain(model: object) -> bool:
    """Only these models are known to be plain data, which copies safely."""
    return type(model) in (Record, RandomTable) or type(model).__module__.startswith("foefolio.systems.")


class _PackedPositions(UserDict[FieldPath, Position]):
    """They are a third of an entry's memory, and are seldom needed unless it has a problem."""

    def __init__(self, positions: Mapping[FieldPath, Position]) -> None:
        self._packed = marshal.dumps([list(positions), list(map(tuple, positions.values()))])

    @cached_property
    def data(self) -> dict[FieldPath, Position]:  # type: ignore[override]
        return {path: Position(*place) for path, place in zip(*marshal.loads(self._packed), strict=True)}


class _Unpacker(pickle.Unpickler):
    """An entry's game and kind are this process's own, and no copies."""

    def __init__(self, packed: bytes, project: Project) -> None:
        super().__init__(io.BytesIO(packed))
        self._games = project.games

    def find_class(self, module: str, name: str) -> Any:
        found, games = super().find_class(module, name), self._games
        if found is System:
            return lambda game: games[game] if game else ANY_GAME
        return (lambda game, kind: games[game].declared_kinds[kind]) if found is DeclaredKind else found

"""Compiles a project with the reading of its files spread over the cores."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from foefolio.content.compiler import Loaded, compile_content
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.project import Project
from foefolio.content.system import System
from foefolio.site.cores import shared_out


def compile_on_all_cores(project: Project) -> Catalog:
    return compile_content(project, load_all=partial(_load_all, project))


def _load_all(project: Project, load: Callable[[str], Loaded], paths: list[str]) -> list[Loaded]:
    # The first file loads its game, which the other processes then have too.
    loaded = [load(path) for path in paths[:1]]
    with shared_out(partial(_packed, load), paths[1:]) as batches:
        for batch, packed in batches:
            found = _Unpacker(packed, project).load() if packed else {}
            loaded += (found.get(path) or load(path) for path in batch)
    return loaded


def _packed(load: Callable[[str], Loaded], paths: Sequence[str]) -> bytes:
    packer = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    packer.dispatch_table = {System: lambda system: (System, (system.id,))}
    packer.dump(dict(_plain_entries(load, paths)))
    return buffer.getvalue()


def _plain_entries(load: Callable[[str], Loaded], paths: Sequence[str]) -> Iterator[tuple[str, Loaded]]:
    """Only the models that are written in this package are known to be plain data, which copies safely."""
    for path in paths:
        source, part = load(path)
        if isinstance(part, Entry) and type(part.model).__module__.startswith("foefolio.systems."):
            yield path, (source, part)


class _Unpacker(pickle.Unpickler):
    """An entry's game is this process's own, and no copy."""

    def __init__(self, packed: bytes, project: Project) -> None:
        super().__init__(io.BytesIO(packed))
        self._games = project.games

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._games.__getitem__ if found is System else found

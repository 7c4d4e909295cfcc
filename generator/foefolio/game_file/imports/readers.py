"""The formats that a declared game can import."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from foefolio.content.routes import slug
from foefolio.content.system import System
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Draft, Shelf
from foefolio.convert.formats import Formats, Reader
from foefolio.convert.text.labels import Labels
from foefolio.game_file.imports.from_data import read_data, read_sheet, read_translated
from foefolio.game_file.imports.from_text import read_text
from foefolio.game_file.imports.plans import Plan, labels_of, read_plan
from foefolio.game_file.kinds import DeclaredKind

_TEXT, _SHEET, _DATA = (".md", ".markdown"), (".csv", ".tsv"), (".json", ".yaml", ".yml")


def with_imports(system: System, kinds: Mapping[str, DeclaredKind]) -> System:
    """Heroes look much like foes, so they are imported only where their kind says how."""
    wanted = (
        k for name, k in kinds.items() if name not in system.hero_kinds or k.at.written("read rest import")
    )
    if not (plans := [read_plan(kind) for kind in wanted]):
        return system

    def reader(read: Callable[[Sequence[Plan], Document], list[Draft]], suffixes: tuple[str, ...]) -> Reader:
        others = tuple({*_TEXT, *_SHEET, *_DATA} - set(suffixes))
        return Reader(
            system.name,
            suffixes,
            lambda document: [] if document.name.lower().endswith(others) else read(plans, document),
        )

    def labels(*names: str) -> Labels:
        return labels_of(plan for plan in plans if plan.kind in names)

    def shelve(path: Path, folders: tuple[str, ...]) -> Shelf:
        """A folder that only names the kind is no family."""
        kind_folders = {slug(system.plural(kind)) for kind in kinds}
        return Shelf.mirroring(tuple(folder for folder in folders if slug(folder) not in kind_folders))

    readers = [reader(read_text, (*_TEXT, ".txt")), reader(read_sheet, _SHEET), reader(read_data, _DATA)]
    signed = frozenset(name for kind in kinds.values() for name, own in kind.fields.items() if own.signed)
    formats = Formats(
        readers, shelve=shelve, signed=signed, labels=labels, read_translated=partial(read_translated, plans)
    )
    return replace(system, declared_formats=formats)

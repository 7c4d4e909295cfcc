"""The formats that a game can import by its fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from foefolio.content.routes import slug
from foefolio.content.system import System
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Draft, Shelf
from foefolio.convert.formats import Formats, Reader
from foefolio.game_file.imports.from_data import read_data, read_sheet, read_translated
from foefolio.game_file.imports.from_text import read_text
from foefolio.game_file.imports.plans import read_plan, text_plans
from foefolio.game_file.kinds import DeclaredKind

_TEXT, _SHEET, _DATA = (".md", ".markdown"), (".csv", ".tsv"), (".json", ".yaml", ".yml")


def with_imports(system: System, kinds: Mapping[str, DeclaredKind]) -> System:
    """Heroes look much like foes, so they are imported only where their kind says how."""
    wanted = [
        k for name, k in kinds.items() if name not in system.hero_kinds or k.at.written("read rest import")
    ]
    plans = [read_plan(kind) for kind in wanted]

    def reader(read: Callable[[Document], Sequence[Draft]], suffixes: tuple[str, ...]) -> Reader:
        others = tuple({*_TEXT, *_SHEET, *_DATA} - set(suffixes))
        return Reader(
            system.name,
            suffixes,
            lambda document: [] if document.name.lower().endswith(others) else read(document),
        )

    def shelve(path: Path, folders: tuple[str, ...]) -> Shelf:
        """A folder that only names the kind is no family."""
        kind_folders = {slug(system.plural(kind)) for kind in kinds}
        return Shelf.mirroring(tuple(folder for folder in folders if slug(folder) not in kind_folders))

    def added_to(own: Formats) -> Formats:
        """A reader of the game's own replaces the one for the same suffixes."""
        of_text = cache(lambda: text_plans(plans, own.text))
        text = reader(lambda document: read_text(of_text(), document), (*_TEXT, ".txt"))
        data = [reader(partial(read_sheet, plans), _SHEET), reader(partial(read_data, plans), _DATA)]
        declared = [text, *data] if plans else [text] if own.text.printed else []
        taken = {suffix for each in own.readers for suffix in each.suffixes}
        readers = [
            *own.readers,
            *(
                Reader(each.name, each.suffixes, partial(read_translated, plans, each), is_conclusive=True)
                for each in own.translators
            ),
            *(each for each in declared if not taken.issuperset(each.suffixes)),
        ]
        if own.readers or own.text.readers or not plans:
            return replace(own, readers=readers)
        signed = {name for kind in kinds.values() for name, each in kind.fields.items() if each.signed}
        return replace(own, readers=readers, shelve=shelve, signed=own.signed | signed)

    return replace(system, declared_formats=added_to)

"""What a game brings to import and export.

`System.formats` names a module whose attribute `FORMATS` is a `Formats`. Every part of it is optional.
"""

from __future__ import annotations

import importlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from foefolio.content.entries.entry import Entry
from foefolio.content.outline import Outline
from foefolio.content.reading.yaml_tree import Mapping as MappingNode
from foefolio.content.system import System
from foefolio.content.tables.model import RandomTable
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Converted, Draft, Notes, Shelf, Shelved
from foefolio.convert.plain_outlines import plain_outline, table_outline
from foefolio.convert.surroundings import Surroundings
from foefolio.convert.text.hooks import TextHooks

Link = Callable[[Sequence[Converted], Sequence[Converted]], Mapping[str, Mapping[str, object]]]
"""Takes a folder's new entries and those that it has already. Gives further fields for new ones, by path."""


@dataclass(frozen=True)
class Reader:
    """One format that can be imported."""

    name: str
    suffixes: tuple[str, ...]
    """Files in a folder are read only if their names end in one of these."""
    read: Callable[[Document], Sequence[Draft]]
    """Gives nothing for a file in another format. Raises `UnreadableError` for one that cannot be read."""
    is_conclusive: bool = False
    """Whether its files cannot be mistaken, so that no other reader need try one that it has read."""


@dataclass(frozen=True)
class Translated:
    """Another tool's record, with a kind's fields for keys. Any other key is kept and reported."""

    record: MappingNode | None
    """None for what makes no entry. `notes` may say why."""
    notes: Notes


@dataclass(frozen=True)
class Translator:
    """A format that cannot be mistaken, and whose records game.yaml can read once they are reworded."""

    name: str
    suffixes: tuple[str, ...]
    kind: str
    translate: Callable[[Document], Iterable[Translated]]
    """Gives nothing for a file in another format."""


@dataclass(frozen=True)
class Unread:
    """A format that is known and not read."""

    name: str
    """Such as `a file from Beastmaker`."""
    sign: str
    """A regular expression that is found in its files."""
    mend: str
    is_certain: bool = True
    """Whether the sign keeps the shipped games from guessing at the file."""

    def is_of(self, text: str) -> bool:
        return bool(re.search(self.sign, text))


@dataclass(frozen=True)
class Writer:
    """One format that can be exported, a file for each entry."""

    suffix: str
    write: Callable[[Entry, str | None], str | None]
    """Takes an entry and its family's name. Gives None if the format has no place for such an entry."""


@dataclass(frozen=True)
class LinkedWriter:
    """A format whose file for an entry also draws on the site around it."""

    suffix: str
    kinds: tuple[str, ...]
    """The kinds of entry that it has a place for."""
    write: Callable[[Entry, Surroundings], str]


@dataclass(frozen=True)
class Formats:
    readers: Sequence[Reader] = ()
    writers: Mapping[str, Writer | LinkedWriter] = field(default_factory=dict)
    """By the name that `foefolio export` takes."""
    shelve: Callable[[Path, tuple[str, ...]], Shelf] = lambda path, folders: Shelf.mirroring(folders)
    """Where a file's entries go, given its whole path and its folders under the one that was imported."""
    link: Link | None = None
    signed: frozenset[str] = frozenset()
    """Fields whose numbers are written with a plus sign."""
    outline: Callable[[Entry], Outline | None] = lambda entry: None
    """Lays an entry out for Markdown and CSV. Without this, its fields are listed as they are."""
    gather: Callable[[Sequence[Shelved]], Iterable[Shelved]] = lambda drafts: drafts
    """Takes all of an import's drafts for the game, and may join what several files repeat."""
    text: TextHooks = field(default_factory=TextHooks)
    translators: Sequence[Translator] = ()
    unread: Sequence[Unread] = ()


def formats_of(system: System) -> Formats:
    """`FORMATS` may be a function of game.yaml's formulas. `declared_formats` adds what that file reads."""
    own = importlib.import_module(system.formats).FORMATS if system.formats else Formats()
    formats: Formats = own if isinstance(own, Formats) else own(system.views)
    return system.declared_formats(formats) if system.declared_formats else formats


def outline_of(entry: Entry) -> Outline:
    if isinstance(entry.model, RandomTable):
        return table_outline(entry.model)
    if found := formats_of(entry.system).outline(entry):
        return found
    outline = entry.system.kind(entry.kind).outline
    return outline(entry.model) if outline else plain_outline(entry.data)

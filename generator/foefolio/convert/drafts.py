"""An entry on its way in: first as a reader drafts it, then once it is known to be valid."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.problems import FieldPath, Mistake, Position, UnreadableError
from foefolio.content.reading.source import Source
from foefolio.content.routes import folder_title


@dataclass
class Notes:
    """One entry's problems. They are held back, because a duplicate's are never shown."""

    origin: Position = field(default_factory=Position)
    """Where line 1, column 1 is in the file, for an entry that is embedded in other text."""
    items: list[Mistake] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return any(note.severity == "error" for note in self.items)

    def error(self, position: Position, code: str, cause: str, mend: str) -> None:
        self.items.append(Mistake("error", code, self.in_file(position), cause, mend))

    def warn(self, position: Position, code: str, cause: str, mend: str) -> None:
        self.items.append(Mistake("warning", code, self.in_file(position), cause, mend))

    def refuse(self, error: UnreadableError) -> None:
        self.error(error.position, error.code, error.cause, error.mend)

    def in_file(self, position: Position) -> Position:
        return Position(position.line + self.origin.line - 1, position.column + self.origin.column - 1)

    def report_to(self, source: Source) -> None:
        """Passes on the errors or, if there are none, the warnings about what will be written."""
        failed = self.failed
        for note in self.items:
            # A warning about a whole column is among the notes of each row.
            told = (note.position.line, note.position.column, note.cause)
            if note.severity == "error":
                source.error(note.position, note.code, note.cause, note.mend)
            elif not failed and all(told != (p.line, p.column, p.cause) for p in source.problems):
                source.warn(note.position, note.code, note.cause, note.mend)


class Fields(dict[str, Any]):
    """Native fields that remember where the source has them. Those that hold nothing are left out.

    Values may be spelled in any way that an entry's author may spell them, so a number can be text.
    """

    def __init__(self, position: Position, places: Mapping[str, Position], /, **values: Any) -> None:
        super().__init__({key: value for key, value in values.items() if _holds_something(value)})
        self.position = position
        self.places = places

    def locate(self, path: FieldPath) -> Position:
        """Where the source has a field or, failing that, the nearest field that holds it."""
        position = self.position
        value: Any = self
        for step in path:
            if isinstance(value, Fields):
                position = value.places.get(str(step), value.position)
            try:
                value = value[step]
            except (LookupError, TypeError):
                break
        return value.position if isinstance(value, Fields) else position


def _holds_something(value: Any) -> bool:
    return value is not None and value is not False and value not in ("", [], {})


@dataclass(frozen=True)
class Shelf:
    """Where entries go under the target folder, and the family that this puts them in."""

    folders: tuple[str, ...] = ()
    family: str | None = None

    @classmethod
    def mirroring(cls, folders: tuple[str, ...]) -> Shelf:
        return cls(folders, proper_name(folders[-1]) if folders else None)


def proper_name(folder: str) -> str:
    """`war-dogs` as `War Dogs`. A name that has capitals of its own is left alone."""
    return folder_title(folder) if folder.islower() else folder


@dataclass(frozen=True)
class Draft:
    fields: Fields
    """The entry without `system`. It may be incomplete if `notes` holds an error."""
    notes: Notes
    stem: str = ""
    """Words for its file's name. Without this, its name."""
    qualifier: str = ""
    """Words that tell it from a namesake, such as `level 2`."""
    group: str = ""
    """A family that the file itself names, which gets a folder."""
    aggregated: bool = False
    """Whether it is from a list that may repeat entries which have files of their own."""
    fit: float | None = None
    """From a reader that may mistake another game's file: the share of it that was understood, up to 1."""
    is_entry: bool = True

    @classmethod
    def left_out(cls, notes: Notes) -> Draft:
        """For what is in the reader's format but makes no entry. `notes` may say why."""
        return cls(Fields(Position(), {}), notes, is_entry=False)

    @classmethod
    def unreadable(cls, error: UnreadableError, notes: Notes) -> Draft:
        notes.refuse(error)
        return cls(Fields(error.position, {}), notes)


@dataclass(frozen=True)
class Shelved:
    """A draft and where it goes."""

    draft: Draft
    shelf: Shelf
    file: int
    """Which of the import's files it is from. Its problems are shown there."""


@dataclass(frozen=True)
class Converted:
    """A valid entry and its place."""

    path: str
    """Under the target folder."""
    data: Mapping[str, Any]

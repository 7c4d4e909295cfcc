"""What a game's hooks are given: an entry, and the site around it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from foefolio.content.problems import FieldPath

M = TypeVar("M")


class Entry(Hashable, Protocol):
    """One YAML file."""

    id: str
    """Its path under the content folder, without the suffix."""
    folder: str
    route: str
    kind: str
    data: dict[str, Any]
    """The author's fields in their canonical spelling."""
    model: object
    """What its kind's `derive` made of them. None if a field is invalid."""

    adjustment: str
    """For what `Site.adjusted` gives, its changes as a page's address has them, such as `level=4`."""

    @property
    def name(self) -> str: ...

    @property
    def summary(self) -> str: ...

    @property
    def home(self) -> Entry:
        """The entry whose family it has: itself or, for a variant that names no family, its base's home."""

    @property
    def targets(self) -> Mapping[FieldPath, Entry]:
        """The entries that its references name."""

    @property
    def references_are_valid(self) -> bool:
        """Whether every reference names an entry that has a model."""

    def model_as(self, model: type[M]) -> M:
        """The model of an entry that is known to have one of this class."""

    def build(self, model: type[M], **derived: object) -> M:
        """A frozen dataclass, filled with the fields that it shares with the entry and with `derived`."""

    def formula(self, name: str, *values: object) -> Any:
        """What one of the `formulas` of its game.yaml gives. A model stands for its fields."""

    def records(self, *path: str | int) -> Iterator[tuple[FieldPath, dict[str, Any]]]:
        """The sets of fields in a list, with their paths, even if other fields are invalid."""

    def is_valid(self, *path: str | int) -> bool:
        """Whether a field, all that it holds and all that holds it are free of reported mistakes."""

    def mentions(self, words: str) -> bool:
        """Whether any of its prose has these words."""

    def error(self, path: FieldPath, code: str, cause: str, mend: str) -> None: ...

    def warn(self, path: FieldPath, code: str, cause: str, mend: str) -> None: ...


class Site(Hashable, Protocol):
    """The other entries, and the site's settings."""

    def entry(self, entry_id: str) -> Entry: ...

    def find(self, name: str, kind: str, near: Entry) -> Entry | None:
        """The valid entry that a reference in `near` would mean, if there is just one."""

    def adjusted(self, entry: Entry, **fields: object) -> Entry | None:
        """A valid entry with other fields, as a variant would have them, or None if that is invalid.

        It has the entry's name and page. `entry` finds it by its id, and the site lists it nowhere.
        """

    def relatives(self, entry: Entry, kind: str) -> Sequence[Entry]:
        """The entries of a kind in the same game and family. Those with no family count as one."""

    def plain(self, text: str) -> str:
        """Prose as a reader sees it, without formatting."""

    def posted(self, text: str) -> str:
        """The same as Markdown for a forum, with its emphasis and its links to the web."""

"""An entry: one YAML file, read and understood."""

from __future__ import annotations

import copy
import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import unquote

from foefolio.content.entries.export import to_json
from foefolio.content.problems import FieldPath
from foefolio.content.reading.source import Source
from foefolio.content.routes import route_of
from foefolio.content.schemas.normalise import Marked
from foefolio.content.system import TABLE, Fact, Kind, Role, System
from foefolio.engine.moves import Move, Unmoved

T = TypeVar("T")


@dataclass(frozen=True)
class Variation:
    """How a variant comes from its base."""

    base: Entry
    written: dict[str, Any]
    """The fields of its own file, in their canonical spelling."""
    moves: tuple[Move, ...] = ()
    unmoved: tuple[Unmoved, ...] = ()


@dataclass(eq=False)
class Entry:
    """What a game may use of it is described in `content/interface.py`."""

    path: str
    """The file's path under the content folder."""
    system: System
    kind: str
    data: dict[str, Any]
    """The author's fields in their canonical spelling. A variant's include those that it inherits."""
    source: Source
    prose: list[Marked] = field(default_factory=list)
    references: list[Marked] = field(default_factory=list)
    files: list[Marked] = field(default_factory=list)
    invalid: set[FieldPath] = field(default_factory=set)
    """Fields that are missing or wrong, and have been reported."""
    model: object = field(init=False, default=None)
    """The game's frozen view of the entry. For a kind with no `derive`, it is `data`. None if invalid."""
    targets: dict[FieldPath, Entry] = field(default_factory=dict)
    """The entries that its references name."""
    attachments: dict[FieldPath, str] = field(default_factory=dict)
    """The files that it names, as paths under the content folder."""
    variation: Variation | None = None
    adjustment: str = ""
    as_typed: str = ""
    """Its file's values as a form shows them, in JSON, if they were noted when it was read."""
    id: str = field(init=False)
    route: str = field(init=False)
    folder: str = field(init=False)

    def __post_init__(self) -> None:
        self.id = posixpath.splitext(self.path)[0]
        self.route = route_of(self.id)
        self.folder = posixpath.dirname(self.path)

    def unlinked(self, source: Source) -> Entry:
        """A copy of an entry that is not yet linked, which reports to `source`."""
        entry = copy.copy(self)
        entry.source, entry.targets, entry.attachments = source, {}, {}
        return entry

    @property
    def name(self) -> str:
        return str(self.data.get("name") or posixpath.basename(self.id))

    @property
    def address(self) -> str:
        """Its route, with any adjustment."""
        return f"{self.route}?{self.adjustment}" if self.adjustment else self.route

    @property
    def base(self) -> Entry | None:
        return self.variation.base if self.variation else None

    @property
    def lineage(self) -> list[Entry]:
        """Itself, its base, that one's base, and so on."""
        return [self, *self.base.lineage] if self.base else [self]

    @property
    def home(self) -> Entry:
        variation = self.variation
        return variation.base.home if variation and "family" not in variation.written else self

    def as_base(self) -> Entry:
        """The entry with all that a variant needs of it. It need not be linked."""
        return self

    def writer_of(self, link: str) -> Entry:
        """The entry from whose folder a link in its prose starts: a base, if the link is inherited."""
        own = (each.text for each in self.prose if each.writer is None)
        # The parser gives an address with its spaces and accents encoded.
        if self.base is None or any(unquote(link) in unquote(text) for text in own):
            return self
        return self.base.writer_of(link)

    @property
    def hooks(self) -> Kind[Any]:
        return self.system.kind(self.kind)

    @property
    def parts(self) -> Sequence[str]:
        """The names of its abilities."""
        return self.hooks.parts(self.model) if self.hooks.parts else ()

    @property
    def role(self) -> Role:
        return self.hooks.role

    @property
    def can_fight(self) -> bool:
        """Whether it is a creature whose game has a tracker."""
        tracker = f"{self.system.id}-fight"
        return self.role == "creature" and any(tool.id == tracker for tool in self.system.tools)

    @property
    def is_table(self) -> bool:
        """Whether it is a random table, and not of a game's own kind by that name."""
        return self.kind == TABLE and self.system.has_random_tables

    @property
    def image(self) -> str | None:
        return self.attachments.get(("image",))

    @cached_property
    def summary(self) -> str:
        return self.hooks.summary(self.model) if self.hooks.summary else self.system.label(self.kind)

    @cached_property
    def facts(self) -> Mapping[str, Fact]:
        return {key: _worked_out(fact) for key, fact in self._given_facts().items()}

    @property
    def columns(self) -> Mapping[str, Fact]:
        """Only the facts that its game lists as columns."""
        given = self._given_facts()
        return {it.key: _worked_out(given.get(it.key)) for it in self.system.facets if it.column}

    def _given_facts(self) -> Mapping[str, Fact | Callable[[], Fact]]:
        if self.hooks.facts:
            return self.hooks.facts(self.model)
        return {facet.key: self.data.get(facet.key) for facet in self.system.facets}

    @property
    def references_are_valid(self) -> bool:
        targets = self.targets.values()
        return len(targets) == len(self.references) and all(target.model is not None for target in targets)

    def model_as(self, model: type[T]) -> T:
        assert isinstance(self.model, model), f"{self.id} is no {model.__name__}"
        return self.model

    def mentions(self, words: str) -> bool:
        return any(words in field.text for field in self.prose)

    def error(self, path: FieldPath, code: str, cause: str, mend: str) -> None:
        self.source.error(path, code, cause, mend)

    def warn(self, path: FieldPath, code: str, cause: str, mend: str) -> None:
        self.source.warn(path, code, cause, mend)

    def build(self, model: type[T], **derived: object) -> T:
        names = getattr(model, "__dataclass_fields__", ())
        written = {key: value for key, value in self.data.items() if key in names}
        return model(**{key: tuple(v) if isinstance(v, list) else v for key, v in written.items()} | derived)

    def formula(self, name: str, *values: object) -> Any:
        return getattr(self.system.views, name)(*values)

    def is_valid(self, *path: str | int) -> bool:
        return not any(bad[: len(path)] == path[: len(bad)] for bad in self.invalid)

    def records(self, *path: str | int) -> Iterator[tuple[FieldPath, dict[str, Any]]]:
        value: Any = self.data
        for step in path:
            value = value.get(step, ()) if isinstance(value, dict) else value[step]
        for index, item in enumerate(value if isinstance(value, list) else ()):
            if isinstance(item, dict):
                yield (*path, index), item

    def compiled(self, url: str) -> dict[str, Any]:
        """The entry as `export json` prints it and the site publishes it."""
        place = {"id": self.id, "url": url} | ({"extends": self.base.id} if self.base else {})
        return {**place, **self.data, **to_json(self.model), **place}


def _worked_out(fact: Fact | Callable[[], Fact]) -> Fact:
    return fact() if callable(fact) else fact

"""A place in game.yaml: what is written there, and the way to report a fault in it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from foefolio.content.problems import FieldPath, Position, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.engine.formulas.lookups import Called

_TEXT_STARTS = re.compile(r"""[|>][-+0-9]*[^\n]*\n|["']|""")


@dataclass(frozen=True, eq=False, repr=False)
class Place:
    """`at["dice"]` is a place inside `at`, whether or not it is written. A loop gives those that are."""

    source: Source
    value: Any = None
    path: FieldPath = ()
    lookups: dict[str, Called] = field(default_factory=dict)
    """What a formula here may call. The whole file shares them, and they are added as they are read."""
    is_key: bool = False

    def __getitem__(self, step: str | int) -> Place:
        value = self.value[step] if isinstance(step, int) else self.get(step)
        return Place(self.source, value, (*self.path, step), self.lookups)

    def __iter__(self) -> Iterator[Place]:
        steps = range(len(self.value)) if isinstance(self.value, list) else self.names
        return (self[step] for step in steps)

    def __contains__(self, key: str) -> bool:
        return key in self.names

    @property
    def names(self) -> Collection[str]:
        return self.value if isinstance(self.value, Mapping) else ()

    def get(self, key: str, default: Any = None) -> Any:
        return self.value[key] if key in self else default

    def written(self, keys: str) -> dict[str, Any]:
        """Those of the keys that it has, with their values."""
        return {key: self.value[key] for key in keys.split() if key in self}

    def holding(self, value: Any) -> Place:
        return replace(self, value=value)

    def by_default(self, value: Any) -> Place:
        return self.holding(value) if self.value is None else self

    @property
    def name(self) -> str:
        return str(self.path[-1])

    @property
    def key(self) -> Place:
        """The place of its name, which is written before its value."""
        return replace(self, value=self.name, is_key=True)

    def error(self, cause: str, mend: str, code: str = "bad-game", offset: int | None = None) -> None:
        """With `offset`, the fault is at that character of its text."""
        where = _key_position(self.path, self.source) if self.is_key else self.path
        if offset is not None:
            where = position_in(str(self.value), offset, where, self.source)
        self.source.error(where, code, cause, mend)

    def is_among(self, names: Collection[str], what: str, mend: str, code: str = "unknown-name") -> bool:
        """If it is not, that is reported."""
        if self.value not in names:
            self.error(f"There is no {what} {quoted(self.value)}.", suggest(self.value, names, mend), code)
        return self.value in names

    def needs(self, keys: str, is_met: object, what: str) -> None:
        """Reports each of the keys that would have no effect."""
        for key in () if is_met else self.written(keys):
            self[key].key.error(f"`{key}` does nothing without {what}.", "Add that, or remove this key.")

    def refuse(self, keys: str, why: str, mend: str = "Remove it.") -> None:
        """Reports each of the keys that it has."""
        for key in self.written(keys):
            self[key].error(f"`{key}` does nothing {why}.", mend)


def position_in(text: str, offset: int, place: FieldPath | Position, source: Source) -> Position:
    """Where in the file a character of the text at `place` is, even if the text is quoted or folded."""
    start = place if isinstance(place, Position) else source.locate(place)
    at = _offset_of(start, source)
    opening = _TEXT_STARTS.match(source.text, at)
    at = opening.end() if opening else at
    letters = "".join(text[: offset + 1].split())
    # YAML adds only spaces, line ends and the marks that escape a quote.
    for letter in letters:
        found = source.text.find(letter, at)
        if found < 0 or source.text[at:found].strip() not in ("", "\\", "'"):
            return start
        at = found + 1
    return Position.at(source.text, at - 1 if letters and offset < len(text) else at)


def _key_position(place: FieldPath, source: Source) -> Position:
    value = source.locate(place)
    end = _offset_of(value, source)
    found = source.text.rfind(str(place[-1]), max(0, end - 1_000), end)
    return Position.at(source.text, found) if found >= 0 else value


def _offset_of(position: Position, source: Source) -> int:
    return sum(len(line) + 1 for line in source.lines[: position.line - 1]) + position.column - 1

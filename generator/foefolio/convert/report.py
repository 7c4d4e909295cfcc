"""What an import or export did, and the step that both end with."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from foefolio.content.problems import Problem
from foefolio.content.reading.source import Source
from foefolio.convert.target import LEDGER, Outcome, Target, WriteError

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]: ...


def no_progress(items: Sequence[T], label: str, /) -> Iterable[T]:
    return items


@dataclass
class Report:
    folder: Path
    paths: dict[Outcome, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The files under `folder`, by what became of them."""
    skipped: int = 0
    """Entries left out on purpose: duplicates in an import, or kinds that an export has no place for."""
    refused: int = 0
    """Stat blocks that an import left out for their errors."""
    sources: list[Source] = field(default_factory=list)
    rivals: set[tuple[str, str]] = field(default_factory=set)
    """The game that some file was imported for, if any, and another that it fits as well."""

    @property
    def problems(self) -> list[Problem]:
        return sorted({problem for source in self.sources for problem in source.problems})

    def write_all(
        self,
        target: Target,
        files: Iterable[tuple[str, str]],
        origins: Mapping[str, str | None] | None = None,
    ) -> None:
        """Writes each path's text. A file that cannot be written is reported, and the rest go through."""
        try:
            for path, text in files:
                try:
                    outcome = target.write(path, text, origins[path] if origins else None)
                    self.paths[outcome].append(path)
                except WriteError as error:
                    self._refuse(path, error)
        finally:
            try:
                target.save_ledger()
            except WriteError as error:
                self._refuse(LEDGER, error)

    def _refuse(self, path: str, error: WriteError) -> None:
        self.sources.append(Source(str(self.folder / path)))
        self.sources[-1].error((), error.code, error.cause, error.mend)

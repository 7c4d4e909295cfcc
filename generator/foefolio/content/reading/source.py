"""A file's text, the places of its values, and the problems found in it."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import MutableMapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from foefolio.content.problems import FieldPath, Position, Problem, Severity, UnreadableError

MAX_FILE_BYTES = 1_000_000
MAX_PROBLEMS = 100
"""For one file. More would only bury the first, and take long to explain."""
ANY_WARNING = "*"
_USUAL_BYTES = 32_768

Readers = Literal["", "players", "gm", "nobody"]


def read_text(path: Path | str, max_bytes: int = MAX_FILE_BYTES) -> str:
    """A file's text with `\\n` line ends, however an editor saved it."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            # Asking for the limit at once would set that much memory aside for every small file.
            raw = file.read(_USUAL_BYTES)
            if len(raw) == _USUAL_BYTES:
                raw += file.read(max_bytes)
    except OSError as error:
        raise UnreadableError(
            "unreadable",
            Position(),
            f"The file cannot be read: {error.strerror}.",
            "Check that it exists and that you may read it.",
        ) from error
    return text_within_limit(raw, max_bytes)


def text_within_limit(raw: bytes, max_bytes: int = MAX_FILE_BYTES) -> str:
    if len(raw) > max_bytes:
        raise UnreadableError(
            "too-large",
            Position(),
            f"The file is over the limit of {max_bytes / 1e6:g} MB.",
            "Split it into smaller files, and keep pictures in files of their own.",
        )
    return decode(raw)


def decode(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        # Many legacy encodings would decode without complaint, each to different letters, so none is guessed.
        before = error.object[: error.start].decode(encoding, errors="replace")
        before = _with_plain_line_ends(before)
        looks_like = (
            "Windows-1252 or a similar encoding" if "8" in encoding else f"damaged {encoding.upper()}"
        )
        raise UnreadableError(
            "encoding",
            Position.at(before, len(before)),
            f"The file is not UTF-8: it looks like {looks_like}.",
            "Save it again with the encoding set to UTF-8.",
        ) from error
    return _with_plain_line_ends(text)


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


@dataclass
class Source:
    """One file, to which problems are reported by the path of the field at fault."""

    file: str
    text: str = ""
    positions: MutableMapping[FieldPath, Position] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    silenced: frozenset[str] = frozenset()
    excused: frozenset[tuple[str, FieldPath]] = frozenset()
    """The codes and paths of problems that are not this file's, such as those that a variant inherits."""
    found: set[tuple[str, FieldPath]] = field(default_factory=set)
    """The codes and paths of all its problems, silenced and excused ones included."""
    readers: Readers = ""
    """Who may read it, if it says. A draft is for nobody."""
    is_for_gm: bool = False
    """Whether it says so, even if it is a draft too."""
    cuts: list[tuple[Position, Position]] = field(default_factory=list)
    """Where it goes on after each comment: in the text that is read, and in the file."""

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    @property
    def is_full(self) -> bool:
        """Whether the file has so many problems that no more are listed."""
        return len(self.problems) > MAX_PROBLEMS

    def copy(self) -> Source:
        return replace(self, problems=list(self.problems), found=set(self.found))

    def error(self, where: FieldPath | Position, code: str, cause: str, mend: str) -> None:
        if self._is_own(where, code):
            self._report("error", where, code, cause, mend)

    def warn(self, where: FieldPath | Position, code: str, cause: str, mend: str) -> None:
        is_wanted = code not in self.silenced and (ANY_WARNING, where) not in self.excused
        if self._is_own(where, code) and is_wanted:
            self._report("warning", where, code, cause, mend)

    def refuse(self, error: UnreadableError) -> None:
        self.error(error.position, error.code, error.cause, error.mend)

    def locate(self, path: FieldPath) -> Position:
        """Where a field is written or, if it is not, the nearest field that holds it."""
        while path and path not in self.positions:
            path = path[:-1]
        return self.positions.get(path, Position())

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def in_file(self, position: Position) -> Position:
        if not (count := bisect_right(self.cuts, position, key=lambda cut: cut[0])):
            return position
        read, written = self.cuts[count - 1]
        shift = written.column - read.column if position.line == read.line else 0
        return Position(position.line + written.line - read.line, position.column + shift)

    def _is_own(self, where: FieldPath | Position, code: str) -> bool:
        self.found.add((code, where))
        return (code, where) not in self.excused

    def _report(
        self, severity: Severity, where: FieldPath | Position, code: str, cause: str, mend: str
    ) -> None:
        line, column = self.in_file(where if isinstance(where, Position) else self.locate(where))
        if self.is_full and (severity == "warning" or self.problems[-1].severity == "error"):
            return
        if len(self.problems) == MAX_PROBLEMS:
            code, cause = "too-many-problems", f"The file passes the limit of {MAX_PROBLEMS} problems here."
            mend = "Mend those that are listed, and check again."
        source_line = self.lines[line - 1] if line <= len(self.lines) else ""
        path = None if isinstance(where, Position) else where
        self.problems.append(Problem(self.file, line, column, severity, code, cause, mend, source_line, path))

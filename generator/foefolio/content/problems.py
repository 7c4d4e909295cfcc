"""What is wrong with the content: where, why, and how to mend it."""

from __future__ import annotations

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from foefolio.engine.text import counted, listed

Severity = Literal["error", "warning"]
FieldPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value, such as `("attacks", 0, "name")`."""
MOST_OF_A_KIND = 101
LISTED_OF_MANY = 10


class Position(NamedTuple):
    """A place in a file. Lines and columns count from 1."""

    line: int = 1
    column: int = 1

    @classmethod
    def at(cls, text: str, offset: int) -> Position:
        return cls(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


@dataclass(frozen=True, order=True)
class Problem:
    """One mistake, or one doubt, in one file."""

    file: str
    line: int
    column: int
    severity: Severity
    code: str
    cause: str
    mend: str
    source_line: str = ""
    path: FieldPath | None = field(default=None, compare=False)
    """The field at fault, where that is known. It may be one that is missing."""
    count: int = field(default=1, compare=False)
    """How many it stands for, if it sums up others."""

    @property
    def message(self) -> str:
        return f"{self.cause} {self.mend}"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def __str__(self) -> str:
        return f"{self.place} {self.severity}[{self.code}] {self.cause}\n  {self.mend}"


@dataclass(frozen=True)
class Mistake:
    """A problem that has not been reported to its file yet."""

    severity: Severity
    code: str
    position: Position
    cause: str
    mend: str


class SetupError(Exception):
    """Something other than the content stops the work. The message says what, and how to mend it."""


class ProblemsError(SetupError):
    """The site's settings or one of its games cannot be used, for reasons that have a place in a file."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)


class BrokenSystemError(SetupError):
    """An installed package registers a game that cannot be used."""

    @classmethod
    def failing(cls, game: str, error: Exception) -> BrokenSystemError:
        mend = "Update or uninstall the package that registers it."
        return cls(f"The game `{game}` failed to load: {error!r}. {mend}")


class MendableError(Exception):
    """Becomes a problem, once whatever catches it has given it a place."""

    def __init__(self, code: str, cause: str, mend: str) -> None:
        super().__init__(f"{cause} {mend}")
        self.code = code
        self.cause = cause
        self.mend = mend


class UnreadableError(MendableError):
    """A file cannot be read any further."""

    def __init__(self, code: str, position: Position, cause: str, mend: str) -> None:
        super().__init__(code, cause, mend)
        self.position = position


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.count for problem in problems if problem.severity == "error")
    warnings = sum(problem.count for problem in problems) - errors
    return f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"


def summed_up(problems: Sequence[Problem]) -> Iterator[Problem]:
    """For a person to read: of a kind that fills pages, the first few and one that stands for the rest."""
    kinds: dict[tuple[Severity, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        kinds[problem.severity, problem.code].append(problem)
    seen: Counter[tuple[Severity, str]] = Counter()
    for problem in problems:
        alike = kinds[kind := (problem.severity, problem.code)]
        seen[kind] += 1
        if len(alike) <= MOST_OF_A_KIND or seen[kind] <= LISTED_OF_MANY:
            yield problem
        elif seen[kind] == LISTED_OF_MANY + 1:
            rest = alike[LISTED_OF_MANY:]
            count, files = (
                sum(each.count for each in rest),
                counted(len({each.file for each in rest}), "file"),
            )
            cause = f"From here on there are {count:,} more of this kind, in {files}."
            mend = "To list them, name a file or folder to `foefolio check`, or add `--format json`."
            yield replace(problem, cause=cause, mend=mend, source_line="", count=count)


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=0.7)
    if not matches and len(word) > 2:
        started = [choice for choice in by_folded if choice.startswith(f"{word.casefold()} ")]
        matches = started if len(started) == 1 else []
    return by_folded[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str], otherwise: str) -> str:
    """A mend that asks "did you mean", if any choice is close."""
    match = closest(word, choices)
    return f"Did you mean `{match}`?" if match else otherwise


def quoted(value: object, most: int = 60) -> str:
    """A value as a message shows it: on one line, and short."""
    text = " ".join(str(value).split())
    return f"`{text if len(text) <= most else text[: most - 1] + '…'}`"


def either(choices: Iterable[str], word: str = "or") -> str:
    return listed((f"`{choice}`" for choice in choices), word)

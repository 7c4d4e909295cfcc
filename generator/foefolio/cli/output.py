"""What the commands print. Markup is off, so that what users wrote stays text."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from foefolio.content.problems import MendableError, Problem, has_errors, quoted, suggest, summed_up, tally

_EXCERPT_WIDTH = 100
_MAX_WIDTH = 100
_INDENT = "  "
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text without the characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


class _Console(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(printable(text), **options)


out = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


@contextmanager
def as_usage_error(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        raise click.UsageError(printable(str(error))) from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Stops the command with the reason, if that file or folder cannot be written."""
    try:
        yield
    except (MendableError, OSError) as error:
        raise click.ClickException(printable(f"{path}: {error}")) from error


def unknown(what: str, word: str, choices: Iterable[str], mend: str) -> click.UsageError:
    return click.UsageError(printable(f"There is no {what} {quoted(word)}. {suggest(word, choices, mend)}"))


def print_wrapped(text: Text, indent: int = 0) -> None:
    """What is indented has its further rows indented once more."""
    width = min(shutil.get_terminal_size().columns, _MAX_WIDTH) - 2 * len(_INDENT)
    for index, row in enumerate(text.wrap(out, max(width, 20))):
        row.rstrip()
        out.print(Text.assemble(_INDENT * (indent + bool(index and indent)), row))


def print_problems(problems: Iterable[Problem], console: Console = err) -> None:
    """As segments, since Rich is slow to lay text out and there is nothing to wrap."""
    shown = summed_up(list(problems))
    console.print(Segments(segment for problem in shown for segment in _segments(problem)), end="")


def print_with_tally(problems: list[Problem]) -> None:
    print_problems(problems)
    if problems:
        err.print(tally(problems))


def print_errors_only(problems: list[Problem]) -> None:
    """For a command that leaves warnings to `check`, unless it has to stop."""
    if has_errors(problems):
        print_with_tally(problems)


def _segments(problem: Problem) -> Iterator[Segment]:
    colour = "red" if problem.severity == "error" else "yellow"
    yield Segment(printable(problem.place), Style.parse("bold"))
    yield Segment(" ")
    yield Segment(f"{problem.severity}[{problem.code}]", Style.parse(f"bold {colour}"))
    yield Segment(f" {printable(problem.cause)}\n")
    if problem.source_line.strip():
        start = max(0, problem.column - _EXCERPT_WIDTH + 20)
        line = printable(problem.source_line.replace("\t", "→"))
        gutter = f"{problem.line:>5} | "
        yield Segment(gutter, Style.parse("dim"))
        yield Segment(f"{line[start : start + _EXCERPT_WIDTH]}\n")
        yield Segment(f"{'| ':>{len(gutter)}}", Style.parse("dim"))
        yield Segment(" " * cell_len(line[start : problem.column - 1]))
        yield Segment("^", Style.parse(colour))
        yield Segment("\n")
    yield Segment(f"  {printable(problem.mend)}\n\n")

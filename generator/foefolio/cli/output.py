"""What the commands print. Markup is off, so that what users wrote stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from foefolio.content.problems import Problem

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

_EXCERPT_WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text without the characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def print_problems(problems: Iterable[Problem], console: Console = err) -> None:
    for problem in problems:
        colour = "red" if problem.severity == "error" else "yellow"
        label = f"{problem.severity}[{problem.code}]"
        console.print(
            Text.assemble(
                (printable(problem.place), "bold"),
                " ",
                (label, f"bold {colour}"),
                " ",
                printable(problem.cause),
            )
        )
        if problem.source_line.strip():
            start = max(0, problem.column - _EXCERPT_WIDTH + 20)
            line = printable(problem.source_line.replace("\t", "→"))
            gutter = f"{problem.line:>5} | "
            indent = cell_len(line[start : problem.column - 1])
            console.print(Text.assemble((gutter, "dim"), line[start : start + _EXCERPT_WIDTH]))
            console.print(Text.assemble((f"{'| ':>{len(gutter)}}", "dim"), " " * indent, ("^", colour)))
        console.print(f"  {printable(problem.mend)}\n")

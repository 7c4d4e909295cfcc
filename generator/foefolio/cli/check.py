"""`foefolio check`."""

from __future__ import annotations

import contextlib
import json
import os
import posixpath
import sys
from pathlib import Path

import click

from foefolio.authoring.editor import SCHEMA_FILE, refresh_schema
from foefolio.authoring.revisions import RevisionError, changed_since
from foefolio.cli.output import as_usage_error, err, out, print_problems
from foefolio.cli.project import config_file, site_around
from foefolio.content.problems import Problem, ProblemsError, has_errors, tally
from foefolio.engine.text import counted
from foefolio.site.plugin import commands


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="Text to read, JSON for programs, or annotations for GitHub Actions.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--changed-first", metavar="REF", help="Start with the files that differ from a git revision.")
def check(paths: tuple[Path, ...], style: str, strict: bool, changed_first: str | None) -> None:
    """Report every problem in the content, or only those in the files and folders that are named."""
    for path in paths:
        if not os.path.lexists(path):
            err.print(f"There is no {path}, so it has no problems.")
    wanted = {Path(os.path.realpath(path)) for path in paths}
    with contextlib.chdir(site_around([Path(), *paths]) or Path()):
        try:
            catalog, found = commands.check(config_file())
            problems = _within(found, wanted) if wanted else found
            entries = counted(len(catalog.loaded), "entry", "entries")
            checked = f"{entries} and {counted(len(catalog.pages), 'page')}"
        except ProblemsError as error:
            problems = found = error.problems
            catalog = None
            checked = "the settings"
        if changed_first:
            # GitHub marks only a step's first ten errors and first ten warnings.
            with as_usage_error(RevisionError):
                changed = changed_since(changed_first)
            problems = sorted(problems, key=lambda problem: posixpath.normpath(problem.file) not in changed)

        if style == "json":
            click.echo(json.dumps([_as_json(problem) for problem in problems], indent=2, ensure_ascii=False))
        elif style == "github":
            for problem in problems:
                click.echo(_as_annotation(problem))
        else:
            print_problems(problems, out)
            others = len(found) - len(problems)
            rest = f" in what you named, and {counted(others, 'problem')} elsewhere" if others else ""
            out.print(f"Checked {checked}: {tally(problems) if problems else 'no problems'}{rest}.")
            if catalog and refresh_schema(Path(), catalog.project.games):
                err.print(f"Refreshed {SCHEMA_FILE}, which gives editors their help.")
    sys.exit(1 if has_errors(problems) or (strict and problems) else 0)


def _within(problems: list[Problem], wanted: set[Path]) -> list[Problem]:
    def is_wanted(file: Path) -> bool:
        return not wanted.isdisjoint(
            Path(os.path.realpath(each)) for each in (file, *file.absolute().parents)
        )

    files = {file for file in {problem.file for problem in problems} if is_wanted(Path(file))}
    return [problem for problem in problems if problem.file in files]


def _as_json(problem: Problem) -> dict[str, object]:
    return {
        name: getattr(problem, name) for name in ("file", "line", "column", "severity", "code", "message")
    }


def _as_annotation(problem: Problem) -> str:
    # GitHub wants paths from the repository's root, which need not be the site's folder.
    workspace, file = os.environ.get("GITHUB_WORKSPACE"), Path(problem.file)
    if workspace and file.absolute().is_relative_to(workspace):
        file = file.absolute().relative_to(workspace)
    path = _escape(file.as_posix()).replace(":", "%3A").replace(",", "%2C")
    place = f"file={path},line={problem.line},col={problem.column},title={problem.code}"
    return f"::{problem.severity} {place}::{_escape(problem.message)}"


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

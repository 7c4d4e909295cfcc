"""`foefolio check`."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path

import click

from foefolio.authoring.editor import SCHEMA_FILE, refresh_schema
from foefolio.cli.output import err, out, print_problems
from foefolio.cli.project import current_project
from foefolio.content.compile import compile_content
from foefolio.content.problems import Problem, has_errors, tally
from foefolio.engine.text import counted
from foefolio.site.settings import SettingsError


@click.command()
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="Text to read, JSON for programs, or annotations for GitHub Actions.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(style: str, strict: bool) -> None:
    """Report every problem in the content."""
    try:
        catalog = compile_content(current_project())
        problems = catalog.problems
        checked = (
            f"{counted(len(catalog.loaded), 'entry', 'entries')} and {counted(len(catalog.pages), 'page')}"
        )
    except SettingsError as error:
        problems, checked = [error.problem], "the settings"

    if style == "json":
        click.echo(json.dumps([_as_json(problem) for problem in problems], indent=2, ensure_ascii=False))
    elif style == "github":
        for problem in problems:
            click.echo(_as_annotation(problem))
    else:
        print_problems(problems, out)
        out.print(f"Checked {checked}: {tally(problems) if problems else 'no problems'}.")
        if refresh_schema(Path()):
            err.print(f"Refreshed {SCHEMA_FILE}, which gives editors their help.")
    sys.exit(1 if has_errors(problems) or (strict and problems) else 0)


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

"""`foefolio diff`."""

from __future__ import annotations

import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from foefolio.authoring.revisions import RevisionError, project_at
from foefolio.authoring.site_changes import to_markdown
from foefolio.cli.output import as_usage_error, err, printable
from foefolio.cli.project import audience_option, config_file, current_project
from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.problems import SetupError, has_errors
from foefolio.content.project import Audience
from foefolio.game_file.registry import OWN_GAMES, Games


@click.command()
@click.argument("revision", metavar="[REF]", default="HEAD")
@audience_option
def diff(revision: str, audience: Audience) -> None:
    """Say, as Markdown, what changed in play since a git revision: the last commit, unless REF names one."""
    project = current_project()
    with tempfile.TemporaryDirectory() as scratch:
        with as_usage_error(RevisionError):
            then = project_at(revision, project, config_file(), Path(scratch), OWN_GAMES)
        # If its games had errors then, today's read its entries.
        with suppress(SetupError):
            then = replace(then, games=Games(Path(scratch)))
        old = edition_of(compile_content(then), audience or "gm").catalog
    new = edition_of(compile_content(project), audience or "gm").catalog
    click.echo(printable(to_markdown(old, new, revision)), nl=False)
    if has_errors(new.problems):
        err.print("The content has errors. Run `foefolio check` to see them.")
        sys.exit(1)

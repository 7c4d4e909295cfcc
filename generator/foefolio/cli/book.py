"""`foefolio book`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

import click
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from foefolio.book.options import BLEED_MM, PAPERS, require_libraries
from foefolio.cli.build import logging_from
from foefolio.cli.output import err, print_errors_only, print_with_tally, printable, writing
from foefolio.cli.project import audience_option, config_file
from foefolio.content.problems import SetupError
from foefolio.content.project import Audience
from foefolio.convert.target import Target, write_file
from foefolio.engine.text import counted
from foefolio.site.plugin import commands


@click.command()
@click.argument("parts", nargs=-1, metavar="[PART]...")
@click.option(
    "-o", "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The PDF to write."
)
@click.option("--only", multiple=True, metavar="PART", help="The same as naming a PART. May be repeated.")
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="The page size. [default: letter]"
)
@click.option("--columns", type=click.IntRange(1, 2), help="Columns on a page. [default: 2, and 1 on A5]")
@click.option("--mirror/--no-mirror", default=None, help="Mirrored margins, for binding.")
@click.option("--bleed/--no-bleed", default=None, help=f"Print colour {BLEED_MM} mm past each edge.")
@click.option("--ink-saving/--no-ink-saving", default=None, help="Black on white, with no fills.")
@click.option("--cover", type=click.Path(exists=True, dir_okay=False), help="A picture for the cover.")
@click.option("--title", help="The title, if not the name of the site or of the part.")
@click.option("--fonts", type=click.Path(exists=True, file_okay=False), help="A folder of further fonts.")
@click.option("--strict", is_flag=True, help="Fail if a character or a picture cannot be printed.")
@click.option("--force", is_flag=True, help="Replace the file even if it was edited.")
@audience_option
def book(
    parts: tuple[str, ...],
    out: Path,
    only: tuple[str, ...],
    strict: bool,
    force: bool,
    audience: Audience,
    **settings: Any,
) -> None:
    """Typeset the site as a PDF, or only the games, folders, families, pages and entries that are named."""
    require_libraries()
    config = config_file()
    if not out.absolute().parent.is_dir():
        raise click.BadParameter(f"There is no folder {out.parent}. Make it first.", param_hint="--out")
    with writing(out):
        real = Path(os.path.realpath(out))
        Target(real.parent, force).check(real.name)
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
    # Refreshing by itself would take a thread, and a build that has one cannot fork.
    bar = Progress(*columns, console=err, transient=True, auto_refresh=False, disable=not err.is_terminal)
    task = bar.add_task("Reading the site", total=None)

    def advance(stage: str, done: int, total: int) -> None:
        if not err.is_terminal and stage != bar.tasks[0].description:
            err.print(f"{stage}…")
        bar.update(task, description=stage, completed=done, total=total, refresh=True)

    with logging_from(), bar:
        try:
            made = commands.book(
                config, print_errors_only, advance, audience, only=parts + only or None, **settings
            )
        except SetupError as error:
            raise click.ClickException(printable(str(error))) from error
    if made is None:
        sys.exit(1)
    print_with_tally(list(made.problems))
    if strict and made.problems:
        raise click.ClickException("The book was not written, because of the warnings above.")
    with writing(out):
        write_file(out, made.pdf, force)
    err.print(f"Wrote {out}: {counted(made.pages, 'page')}.")

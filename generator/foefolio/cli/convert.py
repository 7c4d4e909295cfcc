"""The commands that move entries in and out: `import` and `export`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import click
from rich.progress import track

from foefolio.cli.output import err, out, print_problems, printable, unknown, writing
from foefolio.cli.project import audience_option, compile_project, config_file, site_around
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import UnreadableError, either, has_errors
from foefolio.content.project import Audience
from foefolio.content.reading.source import decode
from foefolio.convert.documents import MAX_IMPORT_BYTES
from foefolio.convert.exporting import (
    SINGLE_FILE_FORMATS,
    content_files,
    export_files,
    exported_text,
    folder_formats,
)
from foefolio.convert.importing import import_files
from foefolio.convert.report import Report
from foefolio.convert.target import write_file
from foefolio.engine.text import counted
from foefolio.game_file.registry import Games

T = TypeVar("T")

MAX_LISTED_FILES = 10

_force_option = click.option("--force", is_flag=True, help="Replace files even if they were edited.")


@click.command("import")
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, readable=False, allow_dash=True),
)
@click.option(
    "--into",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the new entries, such as content/bestiary.",
)
@click.option(
    "--from", "game", metavar="GAME", help="The game that the files are for, if it is not detected."
)
@_force_option
def import_command(paths: tuple[str, ...], into: Path, force: bool, game: str | None = None) -> None:
    """Convert other tools' files to entries.

    Each PATH is a file or a folder, and its format is detected. Give - to paste a stat block.
    """
    games = Games(site_around([into, Path()]))
    if game is not None and game not in games:
        raise unknown("game", game, games, f"Name {either(games)}.")
    pasted = _pasted_text() if "-" in paths else None
    files = [Path(path) for path in paths if path != "-"]
    report = import_files(files, into, games, pasted=pasted, force=force, game=game, progress=_progress)
    for chosen, rival in sorted(report.rivals):
        if chosen:
            err.print(
                f"Read as {chosen}. To read the files as {rival}, which fits too, add `--from {rival}`."
            )
    if not report.paths and not has_errors(report.problems):
        print_problems(report.problems)
        raise click.ClickException("No stat block was found. Name a file to be told why it cannot be read.")
    _finish(report, "Imported", f"{counted(report.skipped, 'duplicate')} skipped")


@click.command("export")
@click.argument("name", type=click.Choice([*SINGLE_FILE_FORMATS, *folder_formats(Games().values())]))
@click.option(
    "--out",
    "destination",
    metavar="PATH",
    type=click.Path(path_type=Path),
    help="A file for json and csv, which are printed without it. A folder for the other formats.",
)
@_force_option
@audience_option
def export_command(name: str, destination: Path | None, force: bool, audience: Audience) -> None:
    """Write the site's entries in another format."""
    if name not in SINGLE_FILE_FORMATS:
        if destination is None or destination.is_file():
            raise click.UsageError(f"`{name}` writes a file for each entry. Name a folder with `--out`.")
        report = export_files(_to_export(audience), name, destination, force=force, progress=_progress)
        _finish(report, "Exported", f"{report.skipped} skipped that the format has no place for")
        return

    if destination and destination.is_dir():
        raise click.UsageError(f"`{name}` writes one file, but {destination} is a folder.")
    catalog = _to_export(audience)
    if destination is None:
        click.echo(exported_text(catalog, name).encode(errors="replace"), nl=False)
        return
    shown = printable(str(destination))
    if Path(os.path.realpath(destination)) in {*content_files(catalog), config_file().resolve()}:
        raise click.UsageError(f"{shown} is part of the site's content or settings. Name another file.")
    with writing(destination):
        # Excel takes a file without the mark to be in a legacy encoding.
        write_file(destination, ("\ufeff" if name == "csv" else "") + exported_text(catalog, name), force)
    out.print(f"Exported to {shown}.")


def _to_export(audience: Audience) -> Catalog:
    catalog = compile_project(audience)
    if not audience and (count := sum(entry.path in catalog.for_gm for entry in catalog.entries)):
        secret = counted(count, "entry", "entries")
        err.print(f"This has {secret} for the GM. For an export to share, add `--audience players`.")
    return catalog


def _pasted_text() -> str:
    if sys.stdin.isatty():
        err.print("Paste the stat block, then press Ctrl+D on a new line (on Windows, Ctrl+Z and Enter).")
    raw = sys.stdin.buffer.read(MAX_IMPORT_BYTES + 1)
    if len(raw) > MAX_IMPORT_BYTES:
        raise click.ClickException(f"The pasted text is over the limit of {MAX_IMPORT_BYTES / 1e6:g} MB.")
    try:
        return decode(raw)
    except UnreadableError as error:
        raise click.ClickException(str(error)) from error


def _progress(items: Sequence[T], label: str, /) -> Iterable[T]:
    return track(items, label, console=err, transient=True) if err.is_terminal else items


def _finish(report: Report, verb: str, skipped: str) -> None:
    """Prints the problems and a summary, and exits with an error if anything was left undone."""
    print_problems(report.problems)
    refreshed = report.paths.get("refreshed", [])
    if len(refreshed) <= MAX_LISTED_FILES:
        for path in refreshed:
            out.print(f"Refreshed {report.folder / path}")
    counts = [f"{len(paths)} {outcome}" for outcome, paths in sorted(report.paths.items())]
    counts += [skipped] * bool(report.skipped) + [f"{report.refused} left out"] * bool(report.refused)
    details = ", ".join(counts)
    total = counted(sum(map(len, report.paths.values())), "entry", "entries")
    out.print(f"{verb} {total} to {report.folder}{': ' if details else ''}{details}.")
    if errors := sum(problem.severity == "error" for problem in report.problems):
        err.print(f"What has an error was left out: {counted(errors, 'error')}.")
        sys.exit(1)

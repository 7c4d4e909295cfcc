"""`foefolio fmt`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

import click

from foefolio.authoring.editor import MODELINE, modeline
from foefolio.authoring.respelling import respelled
from foefolio.cli.output import err, out, print_problems
from foefolio.cli.project import current_project
from foefolio.content.compiler import compile_content
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.load import ENTRY_SUFFIXES, VariantFile, read_entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import UnreadableError
from foefolio.content.project import Project
from foefolio.content.reading.files import Folder
from foefolio.content.reading.source import Source, read_text
from foefolio.convert.target import WriteError, write_atomically
from foefolio.engine.text import counted

# Rewriting such text would make YAML's reading of it final.
_MISREAD_TEXT_CODES = ("dropped-text", "joined-lines")
_OWN_MODELINE = re.compile(rf"\A{re.escape(MODELINE)}[./]*\.foefolio/\S+")


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing, and fail if any file would change.")
def fmt(paths: tuple[Path, ...], check: bool) -> None:
    """Rewrite entries in their canonical spelling, keeping comments and layout."""
    project = current_project()
    files = [
        Path(project.label, path)
        for path in Folder(project).list()[0]
        if path.lower().endswith(ENTRY_SUFFIXES)
    ]
    if paths:
        wanted = {path.resolve() for path in paths}
        files = [file for file in files if wanted & {file.resolve(), *file.resolve().parents}]
        if not files:
            raise click.UsageError(f"No entry of this site is there. Entries are under {project.label}.")

    changed = skipped = 0
    whole_site = cache(lambda: compile_content(project))
    for file in files:
        source = Source(file.as_posix())
        if _format(file, source, project, whole_site, write=not check):
            changed += 1
            out.print(f"{'Would rewrite' if check else 'Rewrote'} {source.file}")
        elif source.problems:
            skipped += 1
            print_problems(sorted(source.problems))
    if skipped:
        err.print(f"Left {counted(skipped, 'file')} untouched because of the problems above.")
    fine = len(files) - changed - skipped
    out.print(
        f"{counted(changed, 'file')} {'to rewrite' if check else 'rewritten'}, {fine} already canonical."
    )
    sys.exit(1 if skipped or (check and changed) else 0)


def _format(
    file: Path, source: Source, project: Project, whole_site: Callable[[], Catalog], write: bool
) -> bool:
    """Says whether the file changes. Afterwards `source` has only the problems that stopped it."""
    try:
        source.text = read_text(file)
        before = file.read_bytes()
        entry = read_entry(source, file.name, project.games)
        if isinstance(entry, VariantFile):
            entry = _variant(file.relative_to(project.label).as_posix(), source, whole_site())
        source.problems = [
            each for each in source.problems if each.severity == "error" or each.code in _MISREAD_TEXT_CODES
        ]
        if entry is None or source.problems:
            return False
        text = _OWN_MODELINE.sub(lambda old: modeline(Path(), file) or old[0], respelled(entry))
        # Git gives Windows its own line ends, which would otherwise fail every check there.
        after = (text.replace("\n", "\r\n") if b"\r\n" in before else text).encode()
        if write and after != before:
            if read_text(file) != source.text:
                raise WriteError("edited", "This file was saved while `fmt` ran.", "Run the command again.")
            write_atomically(Path(os.path.realpath(file)), after, durable=True)
        return after != before
    except UnreadableError as error:
        source.refuse(error)
    except WriteError as error:
        source.error((), error.code, error.cause, error.mend)
    return False


def _variant(path: str, source: Source, catalog: Catalog) -> Entry | None:
    """Only the whole site says what a variant's fields are. One whose base has errors waits for that."""
    label = f"{catalog.project.label}/{path}"
    source.problems = [problem for problem in catalog.problems if problem.file == label]
    entry = catalog.by_path.get(path)
    return entry if isinstance(entry, Entry) and entry.model is not None else None

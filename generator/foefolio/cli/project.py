"""Finds and compiles the site in the current folder, for the commands that need one."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from foefolio.cli.output import err, print_problems, print_with_tally
from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.problems import has_errors
from foefolio.content.project import Audience, Project
from foefolio.content.system import System
from foefolio.convert.control_characters import without_controls
from foefolio.game_file.registry import Games

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")

audience_option = click.option(
    "--audience",
    type=click.Choice(["gm", "players"]),
    help="With what is marked for the GM, or without that and without notes.",
)


def config_file() -> Path:
    for name in CONFIG_NAMES:
        if Path(name).is_file():
            return Path(name)
    raise click.UsageError(
        "There is no mkdocs.yml here. Go to your site's folder, or start one with `foefolio init`."
    )


def site_around(paths: Iterable[Path]) -> Path | None:
    """The folder of the first site that holds one of the paths."""
    starts = (Path(os.path.realpath(path)) for path in paths)
    around = (folder for start in starts for folder in (start, *start.parents))
    return next(filter(_is_site, around), None)


def _is_site(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in CONFIG_NAMES)  # noqa: PTH113 (never raises)


def current_games() -> Games:
    """For a command that also works outside a site."""
    return Games(Path() if _is_site(Path()) else None)


def current_project() -> Project:
    # This brings in MkDocs, which `roll` and `import` would wait for in vain.
    from foefolio.site.settings import read_project

    return read_project(config_file())


def compile_project(audience: Audience = None) -> Catalog:
    """An edition, by default the GM's. If it has errors, prints its problems and exits."""
    catalog = edition_of(compile_content(current_project()), audience or "gm").catalog
    if has_errors(catalog.problems):
        print_with_tally(catalog.problems)
        sys.exit(1)
    return catalog


def valid_entry(
    catalog: Catalog, reference: str, kinds: Sequence[str] = (), game: System | None = None
) -> Entry:
    """The entry with that id, name or file. If it or one that it needs has errors, prints them and exits."""
    path, content = Path(os.path.abspath(reference)), os.path.abspath(catalog.project.content)  # noqa: PTH100
    if os.path.isfile(path) and path.is_relative_to(content):  # noqa: PTH113 (never raises)
        reference = f"/{path.relative_to(content).as_posix()}"
    reference = reference.replace("\\", "/").removeprefix(f"{catalog.project.label}/")
    try:
        entry = catalog.find_entry(reference, "", game, kinds)
    except UnresolvedError as error:
        if error.code:
            raise click.UsageError(without_controls(str(error))) from error
        print_problems(problem for problem in catalog.problems if problem.severity == "error")
        sys.exit(1)
    problems = sorted(
        {each for part in (*entry.lineage, *entry.targets.values()) for each in part.source.problems}
    )
    if entry.model is None or has_errors(problems):
        print_problems(problems if has_errors(problems) else catalog.problems)
        err.print(f"{without_controls(entry.name)} cannot be used until that is mended.")
        sys.exit(1)
    return entry

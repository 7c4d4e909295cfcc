"""Finds and compiles the site in the current folder, for the commands that need one."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from foefolio.cli.output import print_with_tally
from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import has_errors
from foefolio.content.project import Audience, Project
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

"""Finds and compiles the site in the current folder, for the commands that need one."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from foefolio.cli.output import err, print_problems
from foefolio.content.catalog import Catalog
from foefolio.content.compile import compile_content
from foefolio.content.problems import has_errors, tally
from foefolio.content.project import Project
from foefolio.site.settings import read_project

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


def config_file() -> Path:
    for name in CONFIG_NAMES:
        if Path(name).is_file():
            return Path(name)
    raise click.UsageError(
        "There is no mkdocs.yml here. Go to your site's folder, or start one with `foefolio init`."
    )


def current_project() -> Project:
    return read_project(config_file())


def compile_project() -> Catalog:
    """The compiled site. If it has errors, prints its problems and exits."""
    catalog = compile_content(current_project())
    if has_errors(catalog.problems):
        print_problems(catalog.problems)
        err.print(tally(catalog.problems))
        sys.exit(1)
    return catalog

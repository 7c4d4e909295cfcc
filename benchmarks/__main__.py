"""Prints every ratio as a row of a Markdown table."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from benchmarks import (
    books,
    builds,
    filtering,
    first_roll,
    forecast,
    importing,
    odds,
    tracker,
    workshop,
    workshop_start,
)
from benchmarks.measure import Ratio
from benchmarks.sets import make_set

GROUPS = (
    "builds",
    "release",
    "rules",
    "book",
    "first-roll",
    "odds",
    "tracker",
    "forecast",
    "filtering",
    "workshop",
    "workshop-start",
    "import",
)


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option(
    "--corpus", envvar="FOEFOLIO_CORPUS", required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--keep", type=click.Path(path_type=Path), help="A folder that keeps the sets for the next run."
)
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1), help="Runs behind each median.")
def main(groups: tuple[str, ...], corpus: Path, keep: Path | None, runs: int) -> None:
    """Measure GROUPS, or all of them."""
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        (sets := keep or Path(work)).mkdir(parents=True, exist_ok=True)
        made = cache(partial(make_set, sets.resolve(), corpus.resolve()))

        def site(size: int) -> Path:
            if not (made(size) / "ours/site").exists():
                builds.cold_build(made(size) / "ours")
            return made(size) / "ours/site"

        measures: dict[str, Callable[[], Iterator[Ratio]]] = {
            "builds": lambda: builds.measure(made(400), made(4000), runs),
            "release": lambda: builds.against_the_release(Path(work), corpus.resolve(), runs),
            "rules": lambda: builds.many_rules_pages(Path(work)),
            "book": lambda: books.measure(Path(work), corpus.resolve(), made(400), made(4000), runs),
            "first-roll": lambda: first_roll.measure(playwright, site(400), Path(work), runs),
            "import": lambda: importing.measure(Path(work), corpus.resolve(), runs),
            "odds": lambda: odds.measure(runs),
            "tracker": lambda: tracker.measure(playwright, Path(work), runs),
            "forecast": lambda: forecast.measure(playwright, Path(work), runs),
            "filtering": lambda: filtering.measure(playwright, site(400), site(4000), runs),
            "workshop-start": lambda: workshop_start.measure(playwright, Path(work), corpus.resolve(), runs),
            "workshop": lambda: workshop.measure(playwright, {400: site(400), 4000: site(4000)}, runs),
        }
        print("| Measure | Foefolio | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|", flush=True)
        for group in groups or GROUPS:
            for ratio in measures[group]():
                print(ratio, flush=True)


main(prog_name="python -m benchmarks")

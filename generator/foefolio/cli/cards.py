"""`foefolio cards`."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import click
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from foefolio.browser import find_chromium
from foefolio.cli.output import err, print_errors_only, printable, unknown, writing
from foefolio.cli.project import audience_option, config_file
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.project import Audience
from foefolio.content.routes import slug
from foefolio.convert.target import Target, write_file
from foefolio.site.data.card_options import BLEED, CHOICES, EVERY_CREATURE, MAX_COPIES, SWITCHES
from foefolio.site.plugin import commands
from foefolio.site.writing import pdf


def _choice(name: str, description: str) -> Callable[[Any], Any]:
    values = list(CHOICES[name])
    kind = click.Choice(values, case_sensitive=False)
    return click.option(f"--{name}", type=kind, default=values[0], show_default=True, help=description)


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "-o", "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The PDF to write."
)
@_choice("size", "The size of a card.")
@_choice("paper", "The size of a sheet.")
@_choice("layout", "Where a card's back goes.")
@_choice("flip", "The edge on which the printer turns a duplex sheet.")
@click.option("--marks/--no-marks", default=SWITCHES["marks"], show_default=True, help="Crop marks.")
@click.option("--bleed", is_flag=True, help=f"Print colour {BLEED} mm past each cut.")
@click.option("--ink-saving", is_flag=True, help="Black on white, with no fills.")
@click.option("--player", is_flag=True, help="Only each creature's name, image and description.")
@click.option("--copies", type=click.IntRange(1, MAX_COPIES), default=1, help="How many of every card.")
@click.option(
    "--count",
    "counts",
    type=(str, click.IntRange(0, MAX_COPIES)),
    multiple=True,
    metavar="ID N",
    help="How many of one card, named or not; 0 leaves it out. May be repeated.",
)
@click.option("--browser", metavar="PATH", help="The Chromium or Chrome to use.")
@click.option("--force", is_flag=True, help="Replace the file even if it was edited.")
@audience_option
def cards(
    ids: tuple[str, ...],
    out: Path,
    counts: tuple[tuple[str, int], ...],
    browser: str | None,
    force: bool,
    audience: Audience,
    **settings: Any,
) -> None:
    """Print cards to a PDF: all creatures, or the entries, families, encounters and terms that are named."""
    config = config_file()
    if not out.absolute().parent.is_dir():
        raise click.BadParameter(f"There is no folder {out.parent}. Make it first.", param_hint="--out")
    chromium = browser or find_chromium()
    chromium = chromium and (shutil.which(chromium) or chromium)
    pdf.require_browser(chromium)

    # The site is one level down, because a build stages its files in a folder beside it.
    with tempfile.TemporaryDirectory(prefix="foefolio-", ignore_cleanup_errors=True) as folder:
        site = Path(folder, "site")
        with err.status("Building the site"):
            built = commands.build(
                config, print_errors_only, site_dir=site, audience=audience, otherwise="gm", temporary=True
            )
        if built is None:
            sys.exit(1)
        chosen = [
            (key.replace("_", "-"), int(v) if isinstance(v, bool) else v) for key, v in settings.items()
        ]
        query = urlencode([*_wanted(ids, counts, built.catalog), *chosen])
        with writing(out):
            real = Path(os.path.realpath(out))
            Target(real.parent, force).check(real.name)
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
        with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
            task = bar.add_task("Starting the browser", total=None)

            def advance(done: int, total: int) -> None:
                stage = "Writing the PDF" if done == total else "Laying out cards"
                bar.update(task, completed=done, total=total, description=stage)

            printed = pdf.print_cards(site, built.file_of("print"), query, chromium, advance)
    with writing(out):
        write_file(out, printed.pdf, force)
    err.print(f"Wrote {out}: {printed.summary}")


def _wanted(
    ids: tuple[str, ...], counts: tuple[tuple[str, int], ...], catalog: Catalog
) -> Iterator[tuple[str, str]]:
    if not ids:
        if not any(entry.role == "creature" for entry in catalog.entries):
            raise click.UsageError("This site has no creatures. Add one, or name what to print.")
        yield "of", EVERY_CREATURE
    yield from (("of", route) for name in ids for route in routes_named(name, catalog))
    for name, count in counts:
        for route in routes_named(name, catalog):
            # The page ignores a count for a card that was not chosen.
            if count:
                yield "of", route
            yield "count", f"{route}:{count}"


def routes_named(name: str, catalog: Catalog) -> list[str]:
    """An entry comes before a family of the same name, and a family before a term or a group of terms."""
    name = name.rstrip("/")
    if name in catalog.family_at:
        return [name]
    try:
        return [catalog.find_entry(name, "").route]
    except UnresolvedError as error:
        if error.code != "unknown-reference":
            raise click.UsageError(printable(str(error))) from error
    families: dict[str, list[str]] = {}
    terms: dict[str, list[str]] = {}
    for family in catalog.families:
        for spelling in {slug(family.name), slug(family.route.rpartition("/")[2])}:
            families.setdefault(spelling, []).append(family.route)
    for term in catalog.terms:
        groups = (term.group, f"{term.group}s") if term.group else ()
        for spelling in {slug(each) for each in (term.name, term.id, *groups)}:
            terms.setdefault(spelling, []).append(term.route)
    known = terms | families
    if slug(name) in known:
        return known[slug(name)]
    spellings = [*known, *(entry.id.rpartition("/")[2] for entry in catalog.entries)]
    raise unknown("entry, family or term", name, spellings, "Write an id, a file name or a name.")

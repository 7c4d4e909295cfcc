"""`foefolio build` and `foefolio serve`."""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.live import Live

from foefolio.cli.output import err, print_with_tally
from foefolio.cli.project import audience_option, config_file
from foefolio.content.project import Audience
from foefolio.engine.text import counted
from foefolio.site.plugin import commands


@click.command()
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "-d", "--site-dir", type=click.Path(file_okay=False, path_type=Path), help="Build here, not in site/."
)
@audience_option
def build(strict: bool, site_dir: Path | None, audience: Audience) -> None:
    """Build the site. With errors, the last good site stays as it is."""
    started = time.monotonic()
    # A spinner would take a thread, and a build that has one cannot fork.
    waiting = Live("Building the site…", console=err, auto_refresh=False, transient=True)
    with logging_from(), waiting:
        built = commands.build(
            config_file(), print_with_tally, strict=strict, site_dir=site_dir, audience=audience
        )
    if built is None:
        sys.exit(1)
    entries = counted(len(built.catalog.entries), "entry", "entries")
    err.print(f"Built {entries} into {built.config.site_dir} in {time.monotonic() - started:.1f} s.")


@click.command()
@click.option("-p", "--port", type=click.IntRange(1, 65535), help="The port to serve on. [default: 8000]")
@click.option("-a", "--dev-addr", metavar="HOST:PORT", help="The address to serve on, in place of loopback.")
@click.option("-o", "--open", "open_browser", is_flag=True, help="Open the site in a browser.")
def serve(port: int | None, dev_addr: str | None, open_browser: bool) -> None:
    """Serve the site on this computer, and rebuild it whenever a file is saved."""
    address = dev_addr or (f"127.0.0.1:{port}" if port else None)
    with logging_from(logging.INFO):
        if not commands.serve(config_file(), print_with_tally, address=address, open_browser=open_browser):
            sys.exit(1)


class _Printer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        colour = "red" if record.levelno >= logging.ERROR else "yellow"
        style = colour if record.levelno >= logging.WARNING else None
        err.print(record.getMessage(), style=style)


@contextmanager
def logging_from(level: int = logging.WARNING) -> Iterator[None]:
    """Shows Foefolio's own messages, and MkDocs's from `level` up."""
    logger, printer = logging.getLogger("mkdocs"), _Printer()
    logger.setLevel(logging.INFO)
    printer.addFilter(lambda record: record.levelno >= level or record.name.endswith(".foefolio"))
    logger.addHandler(printer)
    try:
        yield
    finally:
        logger.removeHandler(printer)

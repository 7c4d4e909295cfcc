"""Runs MkDocs's build and server for the command line."""

from __future__ import annotations

import errno
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from mkdocs.commands.build import build as build_site
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from foefolio.content.editions.edition import edition_of
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import Problem, SetupError
from foefolio.content.project import Audience
from foefolio.content.samples import missing_samples
from foefolio.site.plugin.hooks import FoefolioPlugin
from foefolio.site.plugin.named_files import missing_from_sources
from foefolio.site.plugin.parallel_loading import compile_on_all_cores
from foefolio.site.settings import PLUGIN, project_of, read_config
from foefolio.site.writing.book import book_of, book_options
from foefolio.site.writing.publisher import Publisher

if TYPE_CHECKING:
    from foefolio.book.making import Book

Report = Callable[[list[Problem]], None]


def check(file: Path) -> tuple[Catalog, list[Problem]]:
    """The content, and the problems in it and in the settings. Raises `SettingsError`."""
    config = read_config(file)
    catalog = compile_on_all_cores(project_of(config, config.plugins[PLUGIN].config))
    edition = edition_of(catalog, config.plugins[PLUGIN].config.audience)
    samples = missing_samples(edition.catalog, Path(config.config_file_path).parent)
    return catalog, [*missing_from_sources(config, catalog), *samples, *edition.catalog.problems]


def build(
    file: Path,
    report: Report,
    *,
    strict: bool = False,
    site_dir: Path | None = None,
    audience: Audience = None,
    otherwise: Audience = None,
    temporary: bool = False,
) -> Publisher | None:
    """Builds the site, or logs why not and returns None. `otherwise` is for a site that names no audience.

    A `temporary` site has no book, and is not remembered for another build.
    """
    config = read_config(file, strict=strict or None, site_dir=site_dir and str(site_dir.absolute()))
    options = config.plugins[PLUGIN].config
    options.book.download &= not temporary
    return _run(config, report, audience or options.audience or otherwise, temporary=temporary)


def book(
    file: Path, report: Report, progress: Callable[[str, int, int], None], audience: Audience, **given: object
) -> Book | None:
    """Makes the book, or logs why the site cannot be built and returns None. `given` are its options."""
    # The site is one level down, because a build stages its files in a folder beside it.
    with TemporaryDirectory(prefix="foefolio-", ignore_cleanup_errors=True) as folder:
        config = read_config(file, site_dir=str(Path(folder, "site")))
        options = config.plugins[PLUGIN].config
        publisher = _run(config, report, audience or options.audience, on_demand=True)
    return book_of(publisher, options, book_options(options, **given), progress) if publisher else None


def _run(
    config: MkDocsConfig, report: Report, audience: Audience, on_demand: bool = False, temporary: bool = False
) -> Publisher | None:
    plugin = config.plugins[PLUGIN]
    assert isinstance(plugin, FoefolioPlugin)
    plugin.report, plugin.on_demand, plugin.temporary = report, on_demand, temporary
    plugin.config["audience"] = audience
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build_site(config)
    except Abort:
        return None
    finally:
        config.plugins.on_shutdown()
    return plugin.publisher


def serve(file: Path, report: Report, *, address: str | None = None, open_browser: bool = False) -> bool:
    """Serves until interrupted. Returns False if the first build failed, which is then logged."""
    from mkdocs.commands.serve import serve as serve_site

    # MkDocs keeps one instance of the plugin for every build of a process.
    plugin = read_config(file).plugins[PLUGIN]
    assert isinstance(plugin, FoefolioPlugin)
    plugin.report = report
    plugin.on_demand = True
    try:
        serve_site(str(file), livereload=True, dev_addr=address, open_in_browser=open_browser)
    except Abort:
        return False
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                "Something else is serving on that port. Choose another with `--port`."
            ) from error
        raise SetupError(f"The site cannot be served: {error}.") from error
    return True

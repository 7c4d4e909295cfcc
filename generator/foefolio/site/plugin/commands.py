"""Runs MkDocs's build and server for the command line."""

from __future__ import annotations

import errno
from collections.abc import Callable
from pathlib import Path

from mkdocs.commands.build import build as build_site
from mkdocs.exceptions import Abort

from foefolio.content.editions.edition import edition_of
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import Problem, SetupError
from foefolio.content.project import Audience
from foefolio.site.plugin.hooks import FoefolioPlugin
from foefolio.site.plugin.named_files import missing_from_sources
from foefolio.site.plugin.parallel_loading import compile_on_all_cores
from foefolio.site.settings import PLUGIN, project_of, read_config
from foefolio.site.writing.publisher import Publisher

Report = Callable[[list[Problem]], None]


def check(file: Path) -> tuple[Catalog, list[Problem]]:
    """The content, and the problems in it and in the settings. Raises `SettingsError`."""
    config = read_config(file)
    catalog = compile_on_all_cores(project_of(config, config.plugins[PLUGIN].config))
    edition = edition_of(catalog, config.plugins[PLUGIN].config.audience)
    return catalog, missing_from_sources(config, catalog) + edition.catalog.problems


def build(
    file: Path,
    report: Report,
    *,
    strict: bool = False,
    site_dir: Path | None = None,
    audience: Audience = None,
    otherwise: Audience = None,
) -> Publisher | None:
    """Builds the site, or logs why not and returns None. `otherwise` is for a site that names no audience."""
    config = read_config(file, strict=strict or None, site_dir=site_dir and str(site_dir.absolute()))
    plugin = config.plugins[PLUGIN]
    assert isinstance(plugin, FoefolioPlugin)
    plugin.report = report
    plugin.config["audience"] = audience or plugin.config.audience or otherwise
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

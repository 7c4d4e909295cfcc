"""The files that mkdocs.yml names for every page: a logo, an icon, style sheets and scripts."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import unquote

from mkdocs.config.defaults import MkDocsConfig

from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import Position, Problem, quoted, suggest
from foefolio.content.reading.source import read_text


def named_files(config: MkDocsConfig) -> Iterator[tuple[str, str, str]]:
    """Each one's setting, how it is written there, and its path in the site."""
    for setting in ("logo", "favicon"):
        if written := str(config.theme.get(setting) or ""):
            yield setting, written, posixpath.normpath(written.lstrip("/"))
    for setting in ("extra_css", "extra_javascript"):
        for written in map(str, config[setting]):
            if "//" not in written:
                path = unquote(re.sub("[?#].*", "", written))
                yield setting, written, posixpath.normpath(path.lstrip("/"))


def missing_from_sources(config: MkDocsConfig, catalog: Catalog) -> list[Problem]:
    """What can be told without a build."""
    folders = [Path(config.theme.custom_dir)] if config.theme.custom_dir else []
    return _missing(
        config,
        catalog,
        lambda path: path in catalog.files or any((each / path).is_file() for each in folders),
    )


def missing_from_site(config: MkDocsConfig, catalog: Catalog) -> list[Problem]:
    """Once the site is written, since another plugin may make such a file."""
    return _missing(config, catalog, lambda path: Path(config.site_dir, path).is_file())


def _missing(config: MkDocsConfig, catalog: Catalog, exists: Callable[[str], bool]) -> list[Problem]:
    problems = []
    # Another theme knows best what its settings name.
    for setting, written, path in () if catalog.project.host else named_files(config):
        if not path.startswith("../") and exists(path):
            continue
        file = Path(config.config_file_path or "mkdocs.yml")
        text = read_text(file) if file.is_file() else ""
        line, column = Position.at(text, max(0, text.find(written, max(0, text.find(setting)))))
        cause = f"`{setting}` names {quoted(written)}, which the site does not have."
        otherwise = f"Put the file in {catalog.project.label}, and write its path from there."
        mend = suggest(path, catalog.file_names.like(path), otherwise)
        source_line = text.split("\n")[line - 1]
        problems.append(Problem(file.name, line, column, "warning", "missing-file", cause, mend, source_line))
    return problems

"""What a site's last build worked out, for its next build to reuse.

It is kept under a digest of all that a build reads apart from the content: Python, Foefolio and the other
installed packages, the settings, and the site's games and templates. If any of that changes, it is forgotten.
"""

from __future__ import annotations

import hashlib
import os
import pickle
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

import foefolio
from foefolio.data import SCHEMAS, THEME
from foefolio.game_file.registry import ENTRY_POINT, OWN_GAMES
from foefolio.site import cache
from foefolio.site.settings import PLUGIN, has_own_theme, root_of, source_folders
from foefolio.site.writing.ownership import RECORD

FOLDER = "sites"
MOST_FILES = 16
"""A site has two. Those that were written longest ago make way."""

_NOT_SETTINGS = (
    "plugins",
    "theme",
    "markdown_extensions",
    "mdx_configs",
    "exclude_docs",
    "draft_docs",
    "not_in_nav",
)
"""These have no steady spelling. The first two are spelt apart, and the others only say which files there are
and how MkDocs renders its own pages, which every build does afresh."""


class Memory:
    def __init__(self, config: MkDocsConfig) -> None:
        self.site = Path(os.path.realpath(config.site_dir))
        """Where the last build's files are."""
        self._own = [root_of(config) / OWN_GAMES]
        self._own += [Path(config.theme.custom_dir)] if config.theme.custom_dir else []
        self._own_files = _digest_of(self._own)
        settings = {key: value for key, value in config.items() if key not in _NOT_SETTINGS}
        spelt = repr([settings, dict(config.theme), config.theme.dirs, config.plugins[PLUGIN].config])
        self._sources = ascii([spelt, self._own_files, _software()]).encode()

    def recall(self, part: str) -> dict[str, Any]:
        """Nothing, if the site's folder has been deleted: that asks for a build from scratch."""
        data = (self.site / RECORD).is_file() and cache.read_sealed(self._file(part), self._sources)
        return pickle.loads(data) if data else {}

    def keep(self, part: str, values: dict[str, Any]) -> None:
        """Nothing is kept if a game or a template was saved during the build, which may have read either."""
        if _digest_of(self._own) != self._own_files:
            return
        with suppress(OSError):
            # It holds the content, with what is for the GM.
            (folder := self._file(part).parent).mkdir(0o700, parents=True, exist_ok=True)
            cache.write_sealed(self._file(part), self._sources, pickle.dumps(values))
            for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-MOST_FILES]:
                old.unlink()

    def _file(self, part: str) -> Path:
        name = hashlib.sha256(os.fsencode(self.site)).hexdigest()[:24]
        return cache.cache_folder() / FOLDER / f"{name}.{part}"


def memory_for(config: MkDocsConfig) -> Memory | None:
    """None where Python other than Foefolio's takes part, since nothing tells what that depends on."""
    has_others = set(config.plugins) != {PLUGIN} or has_own_theme(config) or entry_points(group=ENTRY_POINT)
    return None if has_others or _is_shared(cache.cache_folder(), config) else Memory(config)


def _is_shared(folder: Path, config: MkDocsConfig) -> bool:
    """Whether the cache could be published or committed, and so give away secrets or bring someone's code."""
    folder = Path(os.path.realpath(folder))
    ours = [root_of(config), Path(config.site_dir), *source_folders(config).values()]
    return any(folder.is_relative_to(os.path.realpath(each)) for each in ours) or any(
        os.path.lexists(each / ".git") for each in (folder, *folder.parents)
    )


def _software() -> list[object]:
    """An installed package has a folder that is named for its version."""
    packages = sorted(each.name for folder in sys.path for each in Path(folder).glob("*.dist-info"))
    return [sys.version, packages, _digest_of([Path(foefolio.__file__).parent, THEME, SCHEMAS])]


def _digest_of(folders: Iterable[Path]) -> bytes:
    digest, walked = hashlib.sha256(), set()
    for folder, inner, names in (each for top in folders for each in os.walk(top, followlinks=True)):
        digest.update(os.fsencode(f"{folder} {(real := os.path.realpath(folder))}"))
        # A link may lead in a circle, or to a device.
        inner[:] = [] if real in walked else sorted(set(inner) - {"__pycache__", ".git"})
        walked.add(real)
        for path in filter(os.path.isfile, (f"{folder}/{name}" for name in sorted(names))):
            with suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123 (it is quicker)
                digest.update(os.fsencode(path) + hashlib.sha256(file.readall()).digest())
    return digest.digest()

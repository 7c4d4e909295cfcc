"""Builds beside the site's folder and swaps it in at the end, so a failed build leaves the last good site."""

from __future__ import annotations

import os
import shutil
from pathlib import Path


class Staging:
    def __init__(self, site: Path) -> None:
        self.site = site.resolve()
        # A mounted folder cannot be renamed, and the folder around a site may not be ours to write in.
        self._in_place = self.site.is_mount() or (
            self.site.is_dir() and not os.access(self.site.parent, os.W_OK)
        )
        home = self.site if self._in_place else self.site.parent
        self.folder = home / f".{self.site.name}-building"
        self._old = home / f".{self.site.name}-replaced"

    def begin(self) -> None:
        if self._old.is_dir() and not self.site.exists():
            # An earlier build was killed between the two renames.
            self._old.rename(self.site)
        self.discard()
        shutil.rmtree(self._old, ignore_errors=True)
        self.folder.mkdir(parents=True)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def publish(self) -> None:
        """Like MkDocs, this keeps the site folder's hidden files, such as `.git`."""
        if self._in_place:
            self._old.mkdir()
            _move(self.site, self._old, hidden=False)
            _move(self.folder, self.site, hidden=False)
            self.discard()
        else:
            if self.site.exists():
                self.site.rename(self._old)
            self.folder.rename(self.site)
            if self._old.is_dir():
                _move(self._old, self.site, hidden=True)
        shutil.rmtree(self._old, ignore_errors=True)


def _move(source: Path, target: Path, *, hidden: bool) -> None:
    for path in list(source.iterdir()):
        if path.name.startswith(".") == hidden and not (target / path.name).exists():
            path.rename(target / path.name)

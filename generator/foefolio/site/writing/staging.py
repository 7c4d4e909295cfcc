"""Builds beside the site's folder and swaps it in at the end, so a failed build leaves the last good site.

Only built files are ever moved. Others, such as `.git` or `CNAME`, stay where they are throughout.
"""

from __future__ import annotations

import filecmp
import hashlib
import logging
import os
import secrets
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from foefolio.site.writing import ownership

log = logging.getLogger("mkdocs.plugins.foefolio")

_MARK = "foefolio-staging"
"""The file that shows a working folder to be Foefolio's. It holds the name of the site's folder."""
_NEW, _OUTGOING, _REPLACED = "new", "outgoing", "replaced"


class Staging:
    def __init__(self, site: Path, sources: Mapping[str, Path], *, temporary: bool = False) -> None:
        """`temporary` is for the folder that a server makes for itself, which holds nobody's files."""
        self.site = Path(os.path.realpath(site))
        self._sources = sources
        self._temporary = temporary
        # A mounted folder is on another disk, and the folder around a site may not be ours to write in.
        in_place = os.path.ismount(self.site) or (
            self.site.is_dir() and not os.access(self.site.parent, os.W_OK)
        )
        home = self.site if in_place else self.site.parent
        self._work = home / f".{self.site.name}-{secrets.token_hex(4)}"
        self.folder = self._work / _NEW
        self._locked = ExitStack()

    def lock(self) -> None:
        """Waits for any other build of this folder, and keeps the next waiting until `end`."""
        if self._temporary:
            return
        # It is slow to import, and only a build needs it.
        from filelock import FileLock

        lock = FileLock(_lock_file(self.site), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except TimeoutError:
            log.info("Waiting for another build of %s to finish.", self.site)
            lock.acquire()
        self._locked.callback(lock.release)

    def begin(self, source_files: Iterable[Path]) -> None:
        """Raises `SetupError` if the site's folder is not one to build in."""
        ownership.refuse_sources(self.site, self._sources, source_files)
        for left in list(self._work.parent.glob(f".*-*/{_MARK}")):
            if left.read_bytes() == os.fsencode(self.site.name):
                self._clear_away(left.parent)
        if not self._temporary:
            ownership.survey(self.site, self._sources.values())
        self._work.mkdir(parents=True)
        (self._work / _MARK).write_bytes(os.fsencode(self.site.name))
        self.folder.mkdir()

    def publish(self, written: Mapping[str, ownership.Written]) -> None:
        """`written` has the new files, as far as they are known."""
        # This fails if the folder was removed meanwhile, and so has only the later part of the site.
        (self._work / _MARK).stat()
        kept = set() if self._temporary else self._others_files(written)
        if self._work.parent == self.site:
            kept.add(self._work)
        outgoing = self._work / _OUTGOING
        if self.site.exists():
            _move(self.site, outgoing, kept, {folder for path in kept for folder in path.parents})
        outgoing.mkdir(exist_ok=True)
        outgoing.rename(self._work / _REPLACED)
        _move(self.folder, self.site)

    def end(self) -> None:
        try:
            # What cannot be cleared away now is left to the next build.
            with suppress(OSError):
                self._clear_away(self._work)
        finally:
            self._locked.close()

    def _others_files(self, written: Mapping[str, ownership.Written]) -> set[Path]:
        """What stays in the site's folder. Raises `SetupError` if the swap would lose anyone's work."""
        new = ownership.write_record(self.folder, written)
        old = ownership.survey(self.site, self._sources.values())
        clashes = {name for name in old.kept & new.keys() if not name.endswith("/")}
        lost = [name for name in clashes if not filecmp.cmp(self.site / name, self.folder / name)]
        if lost and old.recorded:
            raise ownership.in_the_way(self.site, lost)
        shared = {name for name, file in written.items() if file.is_shared}
        ownership.refuse_edited(self.site, {n: old.digests[n] for n in old.digests.keys() - shared}, new)
        return {self.site / name for name in old.kept - clashes}

    def _clear_away(self, work: Path) -> None:
        """Removes a working folder, once any swap that it stopped in is undone or finished."""
        if (work / _OUTGOING).exists():
            _move(work / _OUTGOING, self.site)
        elif (work / _REPLACED).exists() and (work / _NEW).exists():
            _move(work / _NEW, self.site)
        for name in (_NEW, _OUTGOING, _REPLACED):
            shutil.rmtree(work / name, ignore_errors=True)
        if [path.name for path in work.iterdir()] in ([_MARK], []):
            shutil.rmtree(work, ignore_errors=True)


def _lock_file(site: Path) -> Path:
    """It outlasts the build, so it is kept out of the project. Each user has their own."""
    key = os.path.normcase(f"{os.path.expanduser('~')}\n{site}").casefold()  # noqa: PTH111 (never raises)
    return Path(tempfile.gettempdir(), f"foefolio-{hashlib.sha256(os.fsencode(key)).hexdigest()[:16]}.lock")


def _move(source: Path, target: Path, kept: Collection[Path] = (), holders: Collection[Path] = ()) -> None:
    """Moves a folder whole if it can, and otherwise piece by piece. It replaces nothing.

    What is `kept` stays, and so do the `holders`, which are the folders around it.
    """
    if source in kept:
        return
    if source.is_symlink() or not source.is_dir():
        if not os.path.lexists(target):
            shutil.move(source, target)
        return
    if source not in holders and not target.exists():
        # Windows cannot rename a folder that a program has open.
        with suppress(OSError):
            source.rename(target)
            return
    target.mkdir(exist_ok=True)
    for path in list(source.iterdir()):
        _move(path, target / path.name, kept, holders)

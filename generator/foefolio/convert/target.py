"""Writes files under one folder: whole or not at all, and never over someone's work."""

from __future__ import annotations

import codecs
import contextlib
import errno
import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from foefolio.content.problems import MendableError, UnreadableError
from foefolio.content.reading.source import read_text

LEDGER = ".foefolio-checksums"
"""Lists what was last written, which is how an edited file is told from one that is only out of date.

A line is a digest and a path, as `sha256sum` writes them. One that opens `# from` names a source.
"""
_ORIGIN = "# from "

_MAX_READ_BYTES = 1_000_000_000

Outcome = Literal["new", "refreshed", "unchanged"]
_ByPath = dict[str, set[str]]


class WriteError(MendableError):
    """A file cannot be written, or must not be."""


class Target:
    def __init__(self, folder: Path, force: bool = False, sources: Collection[Path] = ()) -> None:
        self.root = Path(os.path.realpath(folder))
        self._force = force
        self._sources = sources
        self._folded_sources = {str(path).casefold(): path for path in sources}
        self.written, self.origins = _read_ledger(self.root)
        """By path: the digests that Foefolio gave each file, and the sources that it was imported from."""
        self._handled: set[str] = set()
        self._has_begun = False

    def has_written(self, relative: str) -> bool:
        return relative in self.written and os.path.lexists(self.root / relative)

    def check(self, relative: str, new_digest: str = "") -> Outcome:
        """What writing there would do. Raises `WriteError` if it would lose something."""
        path = self.root / relative
        if not self.holds(path) or os.path.islink(path):  # noqa: PTH114 (never raises)
            cause = "This path is a symbolic link, or leads out of the target folder through one."
            raise WriteError("outside-target", cause, "Remove the link, or choose another folder.")
        if self._is_source(Path(os.path.realpath(path))):
            cause = "The new file would replace one that it is made from."
            raise WriteError("overwrites-source", cause, "Choose a target folder apart from the sources.")
        if not os.path.lexists(path):
            return "new"
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise WriteError("unwritable", "This is not an ordinary file.", "Choose another name.")
        digest = None
        with contextlib.suppress(OSError):
            digest = _digest(path.read_bytes()) if path.stat().st_size <= _MAX_READ_BYTES else None
        if digest == new_digest:
            return "unchanged"
        if not (self._force or digest in (_digest(b""), *self.written.get(relative, ()))):
            what = (
                "was edited after Foefolio wrote it"
                if relative in self.written
                else "is not known as Foefolio's"
            )
            cause = f"This file {what}, so it is left as it is."
            raise WriteError("edited", cause, "To replace it, run the command again with `--force`.")
        return "refreshed"

    def write(self, relative: str, content: str | bytes, origin: str | None = None) -> Outcome:
        """Raises `WriteError`."""
        data = content if isinstance(content, bytes) else content.encode(errors="replace")
        outcome = self.check(relative, digest := _digest(data))
        origins = {origin} if origin else set()
        if outcome != "unchanged":
            self._announce(_lines({relative: {digest}}, {relative: origins}))
            write_atomically(self.root / relative, data)
        self._handled.add(relative)
        self.written[relative] = {digest}
        # What a new source gives word for word, the old one may still correct.
        known = self.origins.get(relative, set()) if outcome == "unchanged" or not origin else set()
        self.origins[relative] = known | origins
        return outcome

    def _announce(self, lines: str) -> None:
        """The ledger learns of a file before it is written, so a run that is killed leaves none unknown."""
        if not self._has_begun:
            write_atomically(self.root / LEDGER, _lines(*_read_ledger(self.root)))
            self._has_begun = True
        try:
            with (self.root / LEDGER).open("ab") as ledger:
                ledger.write(lines.encode(errors="replace"))
        except OSError as error:
            raise _unwritable(error) from error

    def _is_source(self, path: Path) -> bool:
        """On Windows and macOS, two paths that differ in case are one file."""
        twin = self._folded_sources.get(str(path).casefold())
        return path in self._sources or bool(twin and path.exists() and path.samefile(twin))

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def save_ledger(self) -> None:
        """Leaves one digest for each file of this run, and what other runs added. Raises `WriteError`."""
        written, origins = _read_ledger(self.root)
        before = _lines(written, origins)
        for path in self._handled:
            written[path], origins[path] = self.written[path], self.origins[path]
        if (after := _lines(written, origins)) != before or self._has_begun:
            write_atomically(self.root / LEDGER, after)


def write_file(destination: Path, content: str | bytes, force: bool = False) -> Outcome:
    """Writes one file where a link leads, with the ledger beside it. Raises `WriteError`."""
    path = Path(os.path.realpath(destination))
    target = Target(path.parent, force)
    outcome = target.write(path.name, content)
    target.save_ledger()
    return outcome


def _read_ledger(folder: Path) -> tuple[_ByPath, _ByPath]:
    written: _ByPath = {}
    origins: _ByPath = {}
    for line in (existing_text(folder / LEDGER) or "").split("\n"):
        digest, _, path = line.partition("  ")
        if line.startswith(_ORIGIN):
            with contextlib.suppress(ValueError, TypeError):
                path, origin = map(str, json.loads(line.removeprefix(_ORIGIN)))
                origins.setdefault(path, set()).add(origin)
        elif path:
            written.setdefault(path, set()).add(digest)
    return written, origins


def _lines(written: _ByPath, origins: _ByPath) -> str:
    digests, sources = (
        sorted((path, item) for path, items in each.items() for item in items) for each in (written, origins)
    )
    lines = [f"{digest}  {path}\n" for path, digest in digests]
    return "".join(lines + [f"{_ORIGIN}{json.dumps(pair)}\n" for pair in sources])


def write_atomically(path: Path, content: str | bytes, durable: bool = False) -> None:
    """A file that is replaced keeps its permissions. Raises `WriteError`.

    `durable` waits for the disk first, for a file that could not be made again after a power cut.
    """
    # The leading dot hides it from a build that runs meanwhile.
    temporary = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if os.path.isfile(path) and not os.access(path, os.W_OK):  # noqa: PTH113 (never raises)
            raise PermissionError(errno.EACCES, "It is read-only")
        path.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            file.write(content if isinstance(content, bytes) else content.encode(errors="replace"))
            if durable:
                file.flush()
                os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        raise _unwritable(error) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _unwritable(error: OSError) -> WriteError:
    mend = "Check that the disk has room, that you may write there, and that no program has the file open."
    return WriteError("unwritable", f"The file cannot be written: {error.strerror}.", mend)


def existing_text(path: Path) -> str | None:
    try:
        return read_text(path, _MAX_READ_BYTES) if os.path.isfile(path) else None  # noqa: PTH113 (never raises)
    except UnreadableError:
        return None


def _digest(data: bytes) -> str:
    """Line ends are evened out, because git may change them in a file that nobody has edited."""
    return hashlib.sha256(data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")).hexdigest()

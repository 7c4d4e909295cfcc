"""Writes files under one folder: whole or not at all, and never over someone's work."""

from __future__ import annotations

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

_MAX_READ_BYTES = 100_000_000

Outcome = Literal["new", "refreshed", "unchanged"]


class WriteError(MendableError):
    """A file cannot be written, or must not be."""


class Target:
    def __init__(self, folder: Path, force: bool = False, sources: Collection[Path] = ()) -> None:
        self.root = Path(os.path.realpath(folder))
        self._force = force
        self._sources = sources
        self._folded_sources = {str(path).casefold(): path for path in sources}
        lines = (existing_text(self.root / LEDGER) or "").split("\n")
        pairs = (line.partition("  ") for line in lines if not line.startswith(_ORIGIN))
        self.written = {path: digest for digest, _, path in pairs if path}
        """The digest of each file that an earlier run wrote."""
        self.origins = _origins(lines)
        """The sources that each file was imported from, where that is known."""
        self._digests = dict(self.written)
        self._saved = self._ledger()

    def has_written(self, relative: str) -> bool:
        return relative in self.written and os.path.lexists(self.root / relative)

    def write(self, relative: str, text: str, origin: str | None = None) -> Outcome:
        """Raises `WriteError`."""
        path = self.root / relative
        if not self.holds(path) or os.path.islink(path):  # noqa: PTH114 (never raises)
            cause = "This path is a symbolic link, or leads out of the target folder through one."
            raise WriteError("outside-target", cause, "Remove the link, or choose another folder.")
        if self._is_source(Path(os.path.realpath(path))):
            cause = "The new file would replace one that it is made from."
            raise WriteError("overwrites-source", cause, "Choose a target folder apart from the sources.")

        outcome: Outcome = "new"
        if os.path.lexists(path):
            existing = existing_text(path)
            outcome = "unchanged" if existing == text else "refreshed"
            untouched = existing is not None and _digest(existing) == self.written.get(relative)
            if outcome == "refreshed" and not (untouched or self._force):
                cause = "This file was edited, or Foefolio did not write it, so it is left as it is."
                raise WriteError("edited", cause, "To replace it, run the command again with `--force`.")
        if outcome != "unchanged":
            write_atomically(path, text)
        self._digests[relative] = _digest(text)
        # What a new source gives word for word, the old one may still correct.
        known = self.origins.get(relative, set()) if outcome == "unchanged" or not origin else set()
        self.origins[relative] = known | {origin} if origin else known
        return outcome

    def _is_source(self, path: Path) -> bool:
        """On Windows and macOS, two paths that differ in case are one file."""
        twin = self._folded_sources.get(str(path).casefold())
        return path in self._sources or bool(twin and path.exists() and path.samefile(twin))

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def save_ledger(self) -> None:
        """Raises `WriteError`. A ledger that is lost or behind only makes more files count as edited."""
        if (ledger := self._ledger()) != self._saved:
            write_atomically(self.root / LEDGER, ledger)

    def _ledger(self) -> str:
        digests = (f"{digest}  {path}\n" for path, digest in sorted(self._digests.items()))
        pairs = sorted((path, origin) for path, origins in self.origins.items() for origin in origins)
        return "".join([*digests, *(f"{_ORIGIN}{json.dumps(pair)}\n" for pair in pairs)])


def _origins(lines: list[str]) -> dict[str, set[str]]:
    origins: dict[str, set[str]] = {}
    for line in (line for line in lines if line.startswith(_ORIGIN)):
        with contextlib.suppress(ValueError, TypeError):
            path, origin = map(str, json.loads(line.removeprefix(_ORIGIN)))
            origins.setdefault(path, set()).add(origin)
    return origins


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
        mend = "Check that the disk has room, that you may write there, and that nothing else has that name."
        raise WriteError("unwritable", f"The file cannot be written: {error.strerror}.", mend) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def existing_text(path: Path) -> str | None:
    """Line ends are evened out, because git may change them in a file that nobody has edited."""
    try:
        return read_text(path, _MAX_READ_BYTES) if os.path.isfile(path) else None  # noqa: PTH113 (never raises)
    except UnreadableError:
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()

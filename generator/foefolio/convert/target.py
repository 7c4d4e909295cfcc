"""Writes files under one folder: whole or not at all, and never over someone's work."""

from __future__ import annotations

import contextlib
import hashlib
import os
import secrets
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from foefolio.content.problems import UnreadableError
from foefolio.content.source import read_text

LEDGER = ".foefolio-checksums"
"""Lists what was last written, which is how an edited file is told from one that is only out of date."""

_MAX_READ_BYTES = 100_000_000

Outcome = Literal["new", "refreshed", "unchanged"]


class WriteError(Exception):
    def __init__(self, code: str, cause: str, mend: str) -> None:
        super().__init__(f"{cause} {mend}")
        self.code = code
        self.cause = cause
        self.mend = mend


class Target:
    def __init__(self, folder: Path, force: bool = False, sources: Collection[Path] = ()) -> None:
        self.root = Path(os.path.realpath(folder))
        self._force = force
        self._sources = sources
        lines = (_existing_text(self.root / LEDGER) or "").split("\n")
        self._recorded = {
            path: digest for digest, _, path in (line.partition("  ") for line in lines) if path
        }
        self._digests = dict(self._recorded)

    def write(self, relative: str, text: str) -> Outcome:
        """Raises `WriteError`."""
        path = self.root / relative
        if not self.holds(path) or os.path.islink(path):  # noqa: PTH114 (never raises)
            cause = "This path is a symbolic link, or leads out of the target folder through one."
            raise WriteError("outside-target", cause, "Remove the link, or choose another folder.")
        if Path(os.path.realpath(path)) in self._sources:
            cause = "The new file would replace one that it is made from."
            raise WriteError("overwrites-source", cause, "Choose a target folder apart from the sources.")

        outcome: Outcome = "new"
        if os.path.lexists(path):
            existing = _existing_text(path)
            outcome = "unchanged" if existing == text else "refreshed"
            untouched = existing is not None and _digest(existing) == self._recorded.get(relative)
            if outcome == "refreshed" and not (untouched or self._force):
                cause = "This file was edited, or Foefolio did not write it, so it is left as it is."
                raise WriteError("edited", cause, "To replace it, run the command again with `--force`.")
        if outcome != "unchanged":
            write_atomically(path, text)
        self._digests[relative] = _digest(text)
        return outcome

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def save_ledger(self) -> None:
        """Raises `WriteError`. A ledger that is lost or behind only makes more files count as edited."""
        if self._digests != self._recorded:
            lines = (f"{digest}  {path}\n" for path, digest in sorted(self._digests.items()))
            write_atomically(self.root / LEDGER, "".join(lines))


def write_atomically(path: Path, content: str | bytes, durable: bool = False) -> None:
    """A file that is replaced keeps its permissions. Raises `WriteError`.

    `durable` waits for the disk first, for a file that could not be made again after a power cut.
    """
    # The leading dot hides it from a build that runs meanwhile.
    temporary = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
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


def _existing_text(path: Path) -> str | None:
    """Line ends are evened out, because git may change them in a file that nobody has edited."""
    try:
        return read_text(path, _MAX_READ_BYTES) if os.path.isfile(path) else None  # noqa: PTH113 (never raises)
    except UnreadableError:
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()

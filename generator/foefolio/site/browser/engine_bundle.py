"""Packs the engine's own Python files for the browser."""

from __future__ import annotations

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path

import foefolio
from foefolio.site.cache import kept


def engine_files(rules: Iterable[str]) -> dict[str, bytes]:
    """The engine and each game's rules, by their paths on Python's import path."""
    files = {"foefolio/__init__.py": Path(foefolio.__file__).read_bytes()}
    for name in ("foefolio.engine", "foefolio.game.rules", "foefolio.game.fights", *rules):
        origin = Path(str(import_module(name).__file__))
        parts = name.split(".")
        for depth in range(1, len(parts)):
            # The packages above these may import the compiler, which the browser does not have.
            files.setdefault("/".join([*parts[:depth], "__init__.py"]), b"")
        if origin.name != "__init__.py":
            files["/".join(parts) + ".py"] = origin.read_bytes()
            continue
        for path in origin.parent.rglob("*.py"):
            files["/".join([*parts, path.relative_to(origin.parent).as_posix()])] = path.read_bytes()
    return files


def zipped(files: Mapping[str, bytes], *, inside: str = "") -> bytes:
    """An archive that is the same for the same files, whenever and wherever it is made.

    With `inside`, they are in an archive of that name within it. Compressed as one, they are a fifth smaller.
    """
    paths = sorted(files)
    digests = b"".join(hashlib.sha256(files[path]).digest() for path in paths)
    return kept(
        "\0".join([inside, *paths]),
        zlib.ZLIB_RUNTIME_VERSION.encode() + digests,
        lambda: _zip({inside: _zip(files, zipfile.ZIP_STORED)} if inside else files),
    )


def _zip(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            info = zipfile.ZipInfo(path)
            info.create_system = 3
            archive.writestr(info, files[path], method)
    return buffer.getvalue()

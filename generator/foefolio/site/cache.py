"""What is kept in the user's cache folder from one build to the next.

Each file starts with a digest of what it was made from and of what it holds, so one that is stale or damaged
is made again.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import jinja2
import platformdirs
from jinja2.bccache import Bucket

from foefolio import __version__
from foefolio.convert.target import WriteError, write_atomically

_SEAL_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("FOEFOLIO_CACHE_DIR") or platformdirs.user_cache_dir("foefolio"))


def store(path: Path, data: bytes) -> None:
    """A cache that cannot be written only costs the work again."""
    with suppress(WriteError):
        write_atomically(path, data)


def kept(name: str, sources: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which must depend only on `sources`. There is one file for each `name`."""
    if (data := read_sealed(_path(name), sources)) is None:
        write_sealed(_path(name), sources, data := make())
    return data


class CompiledTemplates(jinja2.BytecodeCache):
    """Jinja checks a template's text and Python's version itself."""

    _VERSIONS = f"{__version__} {jinja2.__version__}".encode()

    def load_bytecode(self, bucket: Bucket) -> None:
        if data := read_sealed(_path(bucket.key), self._VERSIONS):
            bucket.bytecode_from_string(data)

    def dump_bytecode(self, bucket: Bucket) -> None:
        write_sealed(_path(bucket.key), self._VERSIONS, bucket.bytecode_to_string())


def read_sealed(path: Path, sources: bytes) -> bytes | None:
    with suppress(OSError):
        whole = path.read_bytes()
        if whole[:_SEAL_BYTES] == _seal(sources, data := whole[_SEAL_BYTES:]):
            return data
    return None


def write_sealed(path: Path, sources: bytes, data: bytes) -> None:
    store(path, _seal(sources, data) + data)


def _path(name: str) -> Path:
    return cache_folder() / "built" / hashlib.sha256(os.fsencode(name)).hexdigest()[:24]


def _seal(sources: bytes, data: bytes) -> bytes:
    return hashlib.sha256(hashlib.sha256(sources).digest() + data).digest()

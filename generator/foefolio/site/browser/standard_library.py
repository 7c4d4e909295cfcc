"""Trims Python's standard library to what the browser imports, which saves a reader about 2 MB."""

from __future__ import annotations

import io
import re
import sys
import zipfile
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from foefolio.data import THEME
from foefolio.site.browser.engine_bundle import zipped

COVERED = frozenset(
    "__future__ abc base64 bisect collections contextlib copy dataclasses enum fractions functools heapq "  # noqa: SIM905
    "importlib itertools json marshal math numbers operator random re reprlib string sys textwrap types "
    "typing weakref zlib".split()
)
"""What works with the trimmed library. Rules that import anything else get the whole one."""

COVERED_IN_GAMES = COVERED | frozenset(
    "csv decimal difflib graphlib hashlib html io os pathlib posixpath statistics struct "  # noqa: SIM905
    "tomllib unicodedata".split()
)
"""The same for the rest of a game's Python, which only the workshop runs.

`datetime` is not among them, since its `strptime` needs three large modules.
"""

_START_UP = THEME / "workers" / "sitecustomize.py"
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


def library_for(engine: Mapping[str, bytes], whole: bytes) -> bytes:
    """The standard library's archive for these engine files."""
    return _trimmed(whole) if _imported(engine.values()) <= COVERED else whole


def added_for_compiler(engine: Mapping[str, bytes], games: Iterable[bytes], whole: bytes) -> dict[str, bytes]:
    """What the workshop needs that the engine's library lacks. `games` is the Python of installed games."""
    if library_for(engine, whole) is whole:
        return {}
    if _imported(games) <= COVERED_IN_GAMES:
        return _parts(whole, "compiler_library.txt")
    shared = _parts(whole, "standard_library.txt")
    return {path: data for path, data in _parts(whole).items() if path not in shared}


def _imported(sources: Iterable[bytes]) -> set[str]:
    imports = (b" ".join(names).decode() for source in sources for names in _IMPORT.findall(source))
    imported = {name.partition(".")[0] for names in imports for name in names.replace(",", " ").split()}
    return imported & sys.stdlib_module_names


@lru_cache(maxsize=1)
def _trimmed(whole: bytes) -> bytes:
    return zipped(_parts(whole, "standard_library.txt") | {_START_UP.name: _START_UP.read_bytes()})


def _parts(whole: bytes, listing: str = "") -> dict[str, bytes]:
    """The modules that a list beside this file names, or all of them."""
    lines = Path(__file__).with_name(listing).read_text(encoding="utf-8").splitlines() if listing else []
    names = [name for line in lines if not line.startswith("#") for name in line.split()]
    starts = tuple(name + end for name in names for end in (".py", "/")) or ""
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        paths = (path for path in archive.namelist() if path.endswith(".py") and path.startswith(starts))
        return {path: archive.read(path) for path in paths}

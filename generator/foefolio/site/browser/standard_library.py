"""Trims Python's standard library to what the browser imports, which saves a reader about 2 MB."""

from __future__ import annotations

import io
import re
import sys
import zipfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from foefolio.data import THEME
from foefolio.site.browser.engine_bundle import zipped

COVERED = frozenset(
    "__future__ abc base64 bisect collections contextlib copy dataclasses enum fractions functools heapq "  # noqa: SIM905
    "importlib itertools json marshal math numbers operator random re string sys textwrap types typing "
    "weakref zlib".split()
)
"""What works with the trimmed library. Rules that import anything else get the whole one."""

_START_UP = THEME / "workers" / "sitecustomize.py"
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


def library_for(engine: Mapping[str, bytes], whole: bytes) -> bytes:
    """The standard library's archive for these engine files."""
    imports = (b" ".join(names).decode() for source in engine.values() for names in _IMPORT.findall(source))
    imported = {name.partition(".")[0] for names in imports for name in names.replace(",", " ").split()}
    return _trimmed(whole) if imported & sys.stdlib_module_names <= COVERED else whole


@lru_cache(maxsize=1)
def _trimmed(whole: bytes) -> bytes:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    kept = {name for line in lines if not line.startswith("#") for name in line.split()}
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        paths = (path for path in archive.namelist() if path.endswith(".py"))
        wanted = (path for path in paths if {path.removesuffix(".py"), path.partition("/")[0]} & kept)
        files = {path: archive.read(path) for path in wanted}
    return zipped(files | {_START_UP.name: _START_UP.read_bytes()})

"""The marks that cover a whole folder, or are written in another tool's settings."""

from __future__ import annotations

import glob
import posixpath
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import UnreadableError
from foefolio.content.prose.marks import is_index, mark_page
from foefolio.content.reading.files import JEKYLL_SETTINGS
from foefolio.content.reading.source import Readers, Source, read_text
from foefolio.content.reading.yaml_tree import only_mapping
from foefolio.content.schemas.normalise import Normaliser

_LIST = {"type": "array"}
_SCHEMA = {"properties": {"exclude": _LIST, "defaults": _LIST}}


def marked_places(catalog: Catalog) -> Iterator[tuple[str, Readers]]:
    """Each is a pattern for a file or a folder."""
    indexes = {page.folder or "." for page in catalog.pages if page.source.is_for_gm and is_index(page.path)}
    inner = {posixpath.dirname(path) for path in catalog.files}
    for folder in {str(folder) for each in inner for folder in PurePosixPath(each, "file").parents}:
        found: list[tuple[str, Readers]] = [("", "gm")] if folder in indexes else []
        found += [("_drafts", "nobody")] if (catalog.project.content / folder / "_drafts").is_dir() else []
        # Material's meta plugin gives these fields to each page of the folder.
        found.append(("", _readers(_fields(catalog.project.content / folder / ".meta.yml"))))
        jekyll = _fields(catalog.project.content / folder / JEKYLL_SETTINGS)
        found += ((str(path), "gm") for path in jekyll.get("exclude", ()))
        for default in jekyll.get("defaults", ()):
            if isinstance(default, dict) and isinstance(scope := default.get("scope", {}), dict):
                found.append((str(scope.get("path", "")), _readers(default)))
        for path, readers in found:
            if readers in ("gm", "nobody"):
                place = posixpath.normpath(f"{glob.escape(folder)}/{path}")
                yield "*" if place == "." else place, readers


def _fields(file: Path) -> dict[str, Any]:
    try:
        return dict(Normaliser(Source("")).read(only_mapping(read_text(file), "", ""), _SCHEMA))
    except UnreadableError:
        return {}


def _readers(fields: dict[str, Any]) -> Readers:
    mark_page(fields, marked := Source(""))
    return marked.readers

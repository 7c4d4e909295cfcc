"""What a Jekyll site keeps from its readers by its settings, and not in the files themselves."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from foefolio.content.problems import UnreadableError
from foefolio.content.project import Project
from foefolio.content.prose.marks import mark_page
from foefolio.content.reading.files import JEKYLL_SETTINGS
from foefolio.content.reading.source import Readers, Source, read_text
from foefolio.content.reading.yaml_tree import only_mapping
from foefolio.content.schemas.normalise import Normaliser

_LIST = {"type": "array"}
_SCHEMA = {"properties": {"exclude": _LIST, "defaults": _LIST}}


def marked_by_jekyll(project: Project, paths: Iterable[str]) -> Iterator[tuple[str, Readers]]:
    """A pattern for each file or folder that is in `exclude`, or is marked in `defaults`."""
    inner = {posixpath.dirname(path) for path in paths}
    folders = {str(folder) for each in inner for folder in PurePosixPath(each, "file").parents}
    for folder in sorted(folders):
        with suppress(UnreadableError):
            root = only_mapping(read_text(project.content / folder / JEKYLL_SETTINGS), "", "")
            for path, readers in _marked(Normaliser(Source("")).read(root, _SCHEMA)):
                yield posixpath.normpath(f"{folder}/{path.strip('/') or '*'}"), readers


def _marked(settings: dict[str, Any]) -> Iterator[tuple[str, Readers]]:
    yield from ((str(path), "gm") for path in settings.get("exclude", ()))
    for default in settings.get("defaults", ()):
        if isinstance(default, dict) and isinstance(scope := default.get("scope", {}), dict):
            mark_page({"values": default.get("values")}, marked := Source(""))
            yield str(scope.get("path", "")), marked.readers

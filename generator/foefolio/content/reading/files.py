"""Where the compiler gets a site's files: from the content folder, or from texts that it is handed."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Set
from pathlib import Path
from typing import Protocol

from foefolio.content.project import Project
from foefolio.content.reading.pictures import Picture, measure
from foefolio.content.reading.source import MAX_FILE_BYTES, Source, read_text, text_within_limit
from foefolio.engine.frozen import frozen

PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
"""Those that MkDocs renders."""
MAX_PAGE_BYTES = 10_000_000
JEKYLL_SETTINGS = "_config.yml"
_JEKYLL_OWN = frozenset(
    f"{JEKYLL_SETTINGS} _data _drafts _includes _layouts _plugins _sass _site Gemfile Gemfile.lock vendor "
    "node_modules compose.yaml compose.yml docker-compose.yaml docker-compose.yml".split()
)


class Files(Protocol):
    def list(self) -> tuple[list[str], list[Source]]:
        """The paths of the files in order, and a failed source for each that must not be read."""

    def read(self, path: str) -> str:
        """Raises `UnreadableError`."""

    def picture(self, path: str) -> Picture | None:
        """None if its size cannot be known here. Raises `UnreadableError`."""


@frozen
class Texts:
    by_path: Mapping[str, str]

    def list(self) -> tuple[list[str], list[Source]]:
        return sorted(self.by_path), []

    def read(self, path: str) -> str:
        return text_within_limit(self.by_path[path].encode(errors="replace"), _limit(path))

    def picture(self, path: str) -> None:
        return None


@frozen
class Folder:
    project: Project

    def list(self) -> tuple[list[str], list[Source]]:
        return _discover(self.project)

    def read(self, path: str) -> str:
        return read_text(f"{self.project.content}/{path}", _limit(path))

    def picture(self, path: str) -> Picture:
        return measure(self.project.content / path)


def _limit(path: str) -> int:
    return MAX_PAGE_BYTES if path.lower().endswith(PAGE_SUFFIXES) else MAX_FILE_BYTES


def _not_content(names: set[str]) -> Set[str]:
    """The files of a folder that are for Jekyll, and a README that MkDocs would pass over for the index."""
    passed_over = {"README.md"} if "index.md" in names else set()
    return passed_over | (_JEKYLL_OWN if JEKYLL_SETTINGS in names else set())


def _discover(project: Project) -> tuple[list[str], list[Source]]:
    refused: list[Source] = []
    root = project.content.resolve()

    def refuse(path: str, code: str, cause: str, mend: str) -> None:
        refused.append(Source(f"{project.label}/{path}"))
        refused[-1].error((), code, cause, mend)

    def walk(folder: Path, prefix: str, above: frozenset[Path]) -> Iterator[str]:
        try:
            items = list(os.scandir(folder))
        except OSError as error:
            refuse(
                prefix,
                "unreadable",
                f"The folder cannot be read: {error.strerror}.",
                "Check its permissions.",
            )
            return
        others = set() if project.host else _not_content({item.name for item in items})
        for item in items:
            path = prefix + item.name
            if item.name.startswith(".") or item.name in others or project.excludes(path):
                continue
            if item.is_file(follow_symlinks=False):
                yield path
                continue
            # Windows has junctions, which lead elsewhere without being symbolic links.
            real = Path(os.path.realpath(item))
            # In another theme MkDocs publishes what is there, so its secrets must be found.
            if not (real.is_relative_to(root) or project.host):
                cause = "This symbolic link leaves the content folder."
                refuse(path, "outside-content", cause, "Replace it with a copy of what it points to.")
            elif real in above or not os.path.exists(real):  # noqa: PTH110 (Path.exists can raise)
                refuse(path, "unreadable", "This symbolic link leads nowhere, or in a circle.", "Remove it.")
            elif real.is_dir():
                yield from walk(real, f"{path}/", above | {real})
            elif real.is_file():
                yield path

    return sorted(walk(root, "", frozenset({root}))), refused

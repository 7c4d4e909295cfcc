"""Packs the compiler for Pyodide: this package, its libraries as they are installed, and the site's games."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution, entry_points
from importlib.util import find_spec
from pathlib import Path

import foefolio
from foefolio.content.editions.edition import published
from foefolio.content.linking.catalog import Catalog
from foefolio.content.reading.source import read_text
from foefolio.content.system import System
from foefolio.data import SCHEMAS, THEME
from foefolio.game_file.registry import ENTRY_POINT, OWN_GAMES
from foefolio.site.browser.engine_bundle import engine_files, zipped
from foefolio.site.browser.standard_library import added_for_compiler

LIBRARIES = {
    "attrs": ("attr", "attrs"),
    "jinja2": ("jinja2",),
    "jsonschema": ("jsonschema",),
    "jsonschema-specifications": ("jsonschema_specifications",),
    "markdown-it-py": ("markdown_it",),
    "markupsafe": ("markupsafe",),
    "mdurl": ("mdurl",),
    "referencing": ("referencing",),
    "ruamel.yaml": ("ruamel.yaml",),
}
"""The packages of each distribution that the compiler imports."""

_DATA = (".py", ".json", ".yaml", ".html")
_NAMED_ONLY = ".js"
"""A game's tools are checked by the names of their scripts."""
_LEFT_OUT = frozenset({"__pycache__", "tests", "benchmarks"})
_NOT_OF_THE_COMPILER = (
    *(
        f"foefolio/{name}"
        for name in ("__main__", "book/", "browser", "cli/", "starter", "site/", "site_overrides/")
    ),
    *(f"foefolio/authoring/{name}" for name in ("editor", "forecasts", "new_game", "new_site")),
    *(f"foefolio/authoring/{name}" for name in ("requirement", "respelling", "revisions", "site_changes")),
)
_NOT_OF_ITS_LIBRARIES = (
    *(f"jinja2/{name}" for name in ("constants", "ext", "meta", "nativetypes", "sandbox")),
    "jsonschema/__main__",
    "jsonschema/cli",
    "markdown_it/cli/",
    "markdown_it/tree",
    "referencing/retrieval",
)
_PARTS_OF_A_GAME = ("schemas/", "templates/", "assets/")
_OUR_SITE_MODULES = ("__init__.py", "data/", "workshop/")
_OF_THE_BUILD = tuple(f"foefolio/site/workshop/{name}.py" for name in ("bundle", "files", "first_looks"))


def compiler_archive(catalog: Catalog, site: Path, overrides: Sequence[Path], library: bytes) -> bytes:
    """`python/` goes on the import path, and `site/` stands for the folder of mkdocs.yml.

    It is unpacked over the engine's files, and adds to the engine's part of `library`, which is Python's own.
    """
    engine = engine_files(system.rules for system in catalog.systems if system.rules)
    installed = dict(_installed(catalog.systems))
    code = (data for name, data in installed.items() if name.endswith(".py"))
    python = added_for_compiler(engine, code, library) | dict((*_ours(), *_libraries())) | installed
    files = {
        f"python/{name}": data
        for name, data in python.items()
        if engine.get(name) != data and not name.startswith(_NOT_OF_ITS_LIBRARIES + _OF_THE_BUILD)
    }
    for game in sorted(site.glob(f"{OWN_GAMES}/*/game.yaml")):
        prefix = f"site/{OWN_GAMES}/{game.parent.name}"
        parts = tuple(f"{prefix}/{part}" for part in _PARTS_OF_A_GAME)
        files.update((name, data) for name, data in _under(game.parent, prefix) if name.startswith(parts))
        # The edition has not read the glossary of a game that the site does not use.
        texts = {"game.yaml": read_text(game), "glossary.yaml": catalog.glossaries.get(game.parent.name, "")}
        files |= {
            f"{prefix}/{name}": published(text, catalog.audience).encode()
            for name, text in texts.items()
            if text
        }
    for folder in filter(Path.is_dir, overrides):
        files.update(_under(folder, "site/overrides", (".html",)))
    return zipped(files, inside="files.zip")


def _ours() -> Iterator[tuple[str, bytes]]:
    package = Path(foefolio.__file__).parent
    for name, data in _under(package, "foefolio"):
        if not name.startswith(_NOT_OF_THE_COMPILER) or name.removeprefix("foefolio/site/").startswith(
            _OUR_SITE_MODULES
        ):
            yield name, data
    yield from _under(SCHEMAS, "foefolio/schemas")
    yield from _under(THEME, "foefolio/site_overrides", (".html",))
    yield "rpds.py", (THEME / "workers" / "rpds.py").read_bytes()


def _libraries() -> Iterator[tuple[str, bytes]]:
    for name, packages in LIBRARIES.items():
        for package in packages:
            # The files of the specifications have no suffix.
            yield from _package(package, ("",) if "specifications" in name else (".py",))
        installed = distribution(name)
        for licence in installed.metadata.get_all("License-File", []):
            text = installed.read_text(f"licenses/{licence}") or installed.read_text(licence) or ""
            yield f"licences/{name}/{licence}", text.encode()


def _installed(systems: Sequence[System]) -> Iterator[tuple[str, bytes]]:
    """The packages of the installed games that the site uses, registered as they are here."""
    used = {system.id for system in systems}
    points = [
        point
        for point in sorted(entry_points(group=ENTRY_POINT), key=lambda point: point.name)
        if (point.load().id if point.attr else point.name) in used
    ]
    for point in points:
        yield from _package(point.module.partition(".")[0], _DATA)
    lines = "".join(f"{point.name} = {point.value}\n" for point in points)
    yield "games-0.dist-info/entry_points.txt", f"[{ENTRY_POINT}]\n{lines}".encode()
    yield "games-0.dist-info/METADATA", b"Name: games\nVersion: 0\n"


def _package(name: str, suffixes: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(name)
    assert spec, f"{name} is not installed"
    if spec.submodule_search_locations is None:
        yield f"{name}.py", Path(str(spec.origin)).read_bytes()
    for folder in spec.submodule_search_locations or ():
        yield from _under(Path(folder), name.replace(".", "/"), suffixes)


def _under(folder: Path | str, prefix: str, suffixes: tuple[str, ...] = _DATA) -> Iterator[tuple[str, bytes]]:
    for item in list(os.scandir(folder)):
        if item.name.startswith(".") or item.name in _LEFT_OUT:
            continue
        if item.is_dir():
            yield from _under(item.path, f"{prefix}/{item.name}", suffixes)
        elif item.name.endswith(suffixes):
            yield f"{prefix}/{item.name}", Path(item).read_bytes()
        elif suffixes is _DATA and item.name.endswith(_NAMED_ONLY):
            yield f"{prefix}/{item.name}", b""

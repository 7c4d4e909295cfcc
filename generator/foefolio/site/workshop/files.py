"""All that a build publishes for the workshop. No other page asks for any of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.published import SOURCES_FILE, published_by
from foefolio.content.system import System
from foefolio.render.view import Renderer
from foefolio.site.data.indexes import JSON
from foefolio.site.workshop import first_looks, originals
from foefolio.site.workshop.bundle import compiler_archive
from foefolio.site.workshop.starts import offer_of

FOLDER = "data/workshop"
PLACEHOLDER = "FILE.yaml"
"""Stands for an entry's path in the address of its edit page."""

_GITHUB_PAGE = re.compile(
    rf"(https://(?:www\.)?github\.com/[^/]+/[^/]+?)(?:\.git)?/(?:edit|blob|tree)/(.+)/{PLACEHOLDER}"
)


def workshop_files(
    renderer: Renderer, site: Path, overrides: Sequence[Path], library: bytes
) -> dict[str, Callable[[], bytes]]:
    """What makes each file, by its path. `site` has mkdocs.yml, and `library` is Python's own."""
    catalog = renderer.catalog
    looks = {look_file(entry): partial(first_looks.of_entry, entry, catalog) for entry in catalog.entries}
    looks |= {forms_file(game): partial(first_looks.of_game, game, renderer) for game in catalog.systems}
    return {name: partial(_as_json, make) for name, make in looks.items()} | {
        SOURCES_FILE: lambda: JSON.encode(published_by(catalog)).encode(),
        f"{FOLDER}/originals.json": lambda: JSON.encode(_originals(catalog)).encode(),
        f"{FOLDER}/compiler.zip": partial(compiler_archive, catalog, site, overrides, library),
    }


def look_file(entry: Entry) -> str:
    return f"{FOLDER}/entries/{entry.route}.json"


def forms_file(game: System) -> str:
    return f"{FOLDER}/forms/{game.id}.json"


def _as_json(make: Callable[[], object]) -> bytes:
    return JSON.encode(make()).encode()


def _originals(catalog: Catalog) -> dict[str, originals.Stored]:
    """Each entry's file, or what the edition has of it."""
    content = catalog.project.content
    return {
        entry.path: originals.store((content / entry.path).read_bytes(), catalog.published[entry.path])
        for entry in catalog.entries
    }


def page_settings(catalog: Catalog, edit_url: str | None) -> dict[str, Any]:
    """What the page knows before the compiler has started. `edit_url` is that of `PLACEHOLDER`."""
    label = catalog.project.label
    return {
        "games": [offer_of(system, is_used=True) for system in catalog.systems],
        "content": label,
        "github": _github(edit_url or "", label),
    }


def _github(edit_url: str, label: str) -> dict[str, str] | None:
    """The two pages' addresses, and the content folder's path from where those start."""
    if not (match := _GITHUB_PAGE.fullmatch(edit_url)):
        return None
    repository, place = match.groups()
    # A branch's name may have slashes too, so the content folder is taken off the end if it is there.
    is_known = place.endswith(f"/{label}")
    start, _, folder = (place.removesuffix(f"/{label}"), "", label) if is_known else place.partition("/")
    return {"new": f"{repository}/new/{start}", "edit": f"{repository}/edit/{start}", "folder": folder}

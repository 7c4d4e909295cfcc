"""Compiles one entry's text among the entries that a site has published, with none of the site's files."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, astuple
from functools import cached_property
from pathlib import Path
from typing import Any

from foefolio.content import compiler
from foefolio.content.entries.entry import Entry, Variation
from foefolio.content.entries.glossary import Term, terms_in
from foefolio.content.entries.load import VariantFile, read_entry
from foefolio.content.entries.variants import load_variant
from foefolio.content.linking import references
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import SetupError
from foefolio.content.project import Project
from foefolio.content.prose.front_matter import aliases_in
from foefolio.content.prose.headings import Heading
from foefolio.content.prose.pages import Page
from foefolio.content.reading.files import Texts
from foefolio.content.reading.pictures import Picture
from foefolio.content.reading.source import Source
from foefolio.content.schemas.loading import GLOSSARY, schemas_of
from foefolio.content.system import ANY_GAME, Role, System

SOURCES_FILE = "data/sources.json"
_VERSION = 1

Published = Mapping[str, Any]
"""What `SOURCES_FILE` holds."""
Loaded = dict[str, Entry | None]
"""Published entries as they are before linking, by path."""


def published_by(catalog: Catalog) -> Published:
    """All that an entry can refer to. Entries are as the compiler read them, so without their comments."""
    project = catalog.project
    return {
        "version": _VERSION,
        "settings": {
            "label": project.label,
            "name": project.name,
            "terms": project.terms,
            "directory_urls": project.directory_urls,
        }
        | ({"taken": sorted(project.taken)} if project.taken else {}),
        "games": {game.id: _outline(game, catalog) for game in catalog.systems},
        "files": sorted(catalog.files),
        "pictures": {path: astuple(picture) for path, picture in catalog.pictures.items()},
        "entries": {entry.path: entry.data for entry in catalog.entries},
        "variants": {
            entry.path: {"base": entry.variation.base.path, "written": entry.variation.written}
            for entry in catalog.entries
            if entry.variation
        },
        "pages": {
            page.path: {
                "meta": {"title": page.title, "system": page.meta.get("system")}
                | ({"aliases": aliases} if (aliases := aliases_in(page.meta)) else {}),
                "headings": [astuple(heading) for heading in page.headings],
                "anchors": sorted(page.anchors),
            }
            | ({} if page.host_url is None else {"url": page.host_url})
            for page in catalog.pages
        },
    }


def _outline(game: System, catalog: Catalog) -> dict[str, Any]:
    """All that another game's entry needs to know of it, so that it need not be read for that."""
    terms = compiler.own_terms(game, catalog)
    return {
        "system": {
            name: getattr(game, name) for name in ("id", "name", "is_first", "has_random_tables", "rules")
        },
        "facets": [asdict(facet) for facet in game.facets],
        "tools": [asdict(tool) for tool in game.tools],
        "roles": {kind: game.kind(kind).role for kind in schemas_of(game)},
        "terms": terms[0].entry.data["terms"] if terms else [],
    }


def published_with(
    texts: Mapping[str, str], games: Mapping[str, System], site: Published, loaded: Loaded
) -> Catalog:
    """The site with these texts at their paths. Of the other entries, only those that they need are derived.

    `loaded` may be kept for as long as the site is.
    """
    if site.get("version") != _VERSION:
        raise SetupError(f"{SOURCES_FILE} is from another version of Foefolio. Build the site again.")
    project = Project(Path(), **site["settings"], games=games)
    catalog = Catalog(project, frozenset([*site["files"], *texts]))
    outlines = {game: outline for game, outline in site.get("games", {}).items() if game in games}
    catalog.known_terms = {game: _terms(games[game], outline) for game, outline in outlines.items()}
    neighbours = {
        other: _Neighbour(other, data, catalog, loaded, outlines) for other, data in site["entries"].items()
    }
    for other, variant in site.get("variants", {}).items():
        neighbours[other].variation = Variation(neighbours[variant["base"]], variant["written"])
    catalog.loaded = [entry for other, entry in neighbours.items() if other not in texts]
    for other, page in site["pages"].items():
        headings = [Heading(*heading) for heading in page["headings"]]
        source = Source(f"{project.label}/{other}")
        catalog.pages.append(
            Page(other, source, page["meta"], headings, set(page["anchors"]), host_url=page.get("url"))
        )
    catalog.entries = list(catalog.loaded)
    # They were valid, so a problem in one of them, such as a shared address, is the new text's doing.
    catalog.sources = [entry.source for entry in catalog.loaded]
    catalog.pictures = {path: Picture(*size) for path, size in site.get("pictures", {}).items()}
    return compiler.compile_into(catalog, Texts(texts))


def _terms(game: System, outline: Published) -> list[Term]:
    return terms_in(
        Entry("glossary.yaml", game, GLOSSARY, {"terms": outline["terms"]}, Source("glossary.yaml"))
    )


class _Neighbour(Entry):
    """A published entry, which is derived and linked when its model is first needed."""

    def __init__(
        self, path: str, data: dict[str, Any], catalog: Catalog, loaded: Loaded, outlines: Published
    ) -> None:
        project = catalog.project
        if "system" in data and data["system"] not in project.games:
            raise SetupError(f"The site has the game `{data['system']}`, which is not available here.")
        source = Source(f"{project.label}/{path}")
        system = project.games[data["system"]] if "system" in data else ANY_GAME
        super().__init__(path, system, data["kind"], data, source)
        self._catalog = catalog
        self._memo = loaded
        self._roles: Mapping[str, Role] = outlines.get(system.id, {}).get("roles", {})

    @property
    def role(self) -> Role:
        return self._roles.get(self.kind) or super().role

    def as_base(self) -> Entry:
        return self._loaded or self

    @property
    def _loaded(self) -> Entry | None:
        if self.path not in self._memo:
            self._memo[self.path] = self._load()
        return self._memo[self.path]

    def _load(self) -> Entry | None:
        source = Source(self.source.file, json.dumps(self.variation.written if self.variation else self.data))
        read = read_entry(source, self.path, self._catalog.project.games)
        if isinstance(read, VariantFile):
            return load_variant(read, self.base.as_base()) if self.base else None
        return read

    @cached_property
    def model(self) -> object:  # type: ignore[override]
        if loaded := self._loaded:
            self.prose, self.references, self.files = loaded.prose, loaded.references, loaded.files
            self.model = loaded.model
            references.resolve_references(self, self._catalog)
            compiler.link_model(self, self._catalog)
        return vars(self).get("model")

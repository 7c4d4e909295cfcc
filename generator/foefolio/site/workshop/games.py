"""A site's games, each of which is read only when more is asked of it than the site's outline of it says."""

from __future__ import annotations

from dataclasses import fields
from pathlib import Path
from typing import Any

from foefolio.content.problems import Problem
from foefolio.content.published import Published
from foefolio.content.system import Facet, System, Tool
from foefolio.game_file.folders import GameFolder
from foefolio.game_file.registry import Games

_FIELDS = frozenset(each.name for each in fields(System))


class OutlinedGames(Games):
    def __init__(self, site: Path, published: Published) -> None:
        self._outlines = published.get("games", {})
        super().__init__(site)

    def _load(self, folder: GameFolder) -> tuple[System, list[Problem]]:
        if folder.id in self._outlines:
            return _Unread(self._outlines[folder.id], folder), []
        return folder.load()


class _Unread(System):
    """It becomes the whole game in place, since entries and caches know a game by its identity."""

    def __init__(self, outline: Published, folder: GameFolder) -> None:
        facets = [Facet(**facet | {"order": tuple(facet["order"])}) for facet in outline["facets"]]
        tools = [Tool(**tool | {"fight": tuple(tool["fight"])}) for tool in outline["tools"]]
        vars(self).update(outline["system"], facets=facets, tools=tools, _folder=folder)

    def __getattribute__(self, name: str) -> Any:
        if name in _FIELDS and name not in (known := vars(self)):
            known.update(vars(known["_folder"].load()[0]))
            object.__setattr__(self, "__class__", System)
        return object.__getattribute__(self, name)

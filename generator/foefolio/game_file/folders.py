"""Makes a game from its folder: `game.yaml`, the files beside it and, in a package, its Python."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from foefolio.content.problems import BrokenSystemError, Problem, ProblemsError, quoted, suggest
from foefolio.content.schemas.loading import check_schemas, schemas_of
from foefolio.content.system import Hooks, Kind, System, Tool
from foefolio.engine.frozen import frozen
from foefolio.game_file.fight.hooks import with_fights
from foefolio.game_file.filters import facet_of
from foefolio.game_file.hooks import with_kinds
from foefolio.game_file.imports.readers import with_imports
from foefolio.game_file.kinds import read_kinds
from foefolio.game_file.places import Place
from foefolio.game_file.reading import GameFile
from foefolio.game_file.rules import read_rules, with_rules
from foefolio.game_file.sheets import with_first_questions

GAME_FILE = "game.yaml"
_GLOSSARY_FILE = "glossary.yaml"
_MODULES = ("hooks", "rules", "formats", "authoring")


@frozen
class GameFolder:
    id: str
    path: Path
    label: str
    """How messages spell the folder."""
    package: str | None = None
    """The Python package that the folder is. A site's own games have none, so no code of theirs runs."""
    models: tuple[GameFolder, ...] = field(default=(), repr=False)
    """For a site's own game, those that it may be `based_on`."""

    def load(self) -> tuple[System, list[Problem]]:
        """The game and its warnings. It is the same object for as long as its files say the same."""
        files = [self.path / GAME_FILE, self.path / _GLOSSARY_FILE, *sorted(self.path.glob("schemas/*.json"))]
        contents = tuple((file, file.read_bytes()) for file in files if file.is_file())
        return _load(self, (contents, tuple(_tool_files(self))))

    def module(self, name: str) -> str | None:
        is_there = (self.path / f"{name}.py").is_file() or (self.path / name / "__init__.py").is_file()
        return f"{self.package}.{name}" if self.package and is_there else None

    @property
    def has_code(self) -> bool:
        return any(map(self.module, _MODULES))

    @property
    def watched(self) -> list[Path]:
        """What a server can follow without a restart."""
        return [self.path / name for name in (GAME_FILE, _GLOSSARY_FILE, "schemas", "templates", "assets")]


@lru_cache(maxsize=64)
def _load(folder: GameFolder, contents: object) -> tuple[System, list[Problem]]:
    file = GameFile.read(folder.path / GAME_FILE, f"{folder.label}/{GAME_FILE}")
    if folder.package is None:
        check_schemas(folder.path / "schemas")
    game = Place(file.source, file.about)
    system = _system(folder, file.about, _with_code(folder, game["based_on"]))
    # Each step reads its own keys, reports their faults, and adds to the game.
    rules = read_rules(system.id, game)
    system = with_rules(system, rules, file.about)
    kinds = read_kinds(game, lru_cache(maxsize=512)(rules.dice))
    system = with_imports(system, kinds)
    system = with_kinds(system, kinds, rules, game)
    system = with_first_questions(system, game["tools"], kinds, rules.calculations)
    system = with_fights(system, kinds, rules, game)
    _check_parts(folder, game, system)
    if file.source.failed:
        raise ProblemsError(file.problems())
    return system, file.problems()


def _with_code(folder: GameFolder, based_on: Place) -> GameFolder:
    """The folder whose Python the game has: its own, or that of the game which it is a copy of."""
    models = {each.id: each for each in folder.models if each.has_code}
    if (name := based_on.value) is not None and name not in models:
        mend = suggest(name, models, "Remove `based_on`, or install that game.")
        based_on.error(f"There is no game {quoted(name)} with Python to take.", mend)
    return models.get(name or "", folder)


def _hooks(folder: GameFolder) -> Hooks:
    if (name := folder.module("hooks")) is None:
        return Hooks()
    try:
        hooks: Hooks = import_module(name).HOOKS
    except Exception as error:
        raise BrokenSystemError.failing(folder.id, error) from error
    return hooks


def _system(folder: GameFolder, about: Mapping[str, Any], code: GameFolder) -> System:
    hooks = _hooks(code)
    kinds = dict(hooks.kinds)
    for name, kind in about.get("kinds", {}).items():
        words = {key: kind[key] for key in ("label", "plural", "noun", "role") if key in kind}
        kinds[name] = replace(kinds.get(name) or Kind(), **words)
    glossary = folder.path / _GLOSSARY_FILE
    return System(
        folder.id,
        about["name"],
        schemas=folder.path / "schemas",
        templates=folder.path / "templates",
        summary=about.get("summary", ""),
        assets=folder.path / "assets",
        kinds=kinds,
        forms=hooks.forms,
        facets=[facet_of(key, facet) for key, facet in about.get("filters", {}).items()],
        tools=[_tool(key, dict(tool)) for key, tool in about.get("tools", {}).items()],
        views=hooks.views,
        first_questions=hooks.first_questions,
        package=code.package if code.package and code.has_code else "",
        rules=code.module("rules"),
        formats=code.module("formats"),
        authoring=code.module("authoring"),
        glossary=glossary if glossary.is_file() else None,
        # Only `{name}` is filled in.
        notice="{name}".join(
            part.replace("{", "{{").replace("}", "}}") for part in about.get("notice", "").split("{name}")
        ),
        marks=hooks.marks,
        fight_fields=hooks.fight_fields,
        accent=about.get("accent", ""),
        is_brief=about.get("brief", False),
        is_first=about.get("first", False),
        sample_party=about.get("sample_party", ""),
    )


def _tool(key: str, about: dict[str, Any]) -> Tool:
    about.pop("asks", None)
    about["inputs"] = " ".join(about.get("inputs", ()))
    return Tool(key, **about)


def _tool_files(folder: GameFolder) -> list[Path]:
    return sorted([*folder.path.glob("assets/*.js"), *folder.path.glob("templates/tools/*.html")])


def _check_parts(folder: GameFolder, game: Place, system: System) -> None:
    """Whether the folder has the files that game.yaml speaks of."""
    schemas = schemas_of(system)
    for kind in (name for name in game["kinds"].names if name not in schemas):
        mend = suggest(kind, schemas, f"Give it `fields:`, or add schemas/{kind}.json to the game's folder.")
        game["kinds"][kind].error(f"The kind {quoted(kind)} has no schema.", mend)
    for facet in game["filters"]:
        sort = facet.get("type", "choice")
        idle = "order glossary" if sort == "range" else "signed"
        facet.refuse(idle, f"for a {sort} filter", "Remove it, or change the filter's `type`.")
    has_page = [file.stem for file in _tool_files(folder)] + [each.id for each in system.tools if each.fight]
    for tool in (name for name in game["tools"].names if name not in has_page):
        mend = f"Add assets/{tool}.js or templates/tools/{tool}.html to the game's folder."
        game["tools"][tool].error(f"The tool {quoted(tool)} has nothing to show.", mend)

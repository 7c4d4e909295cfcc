"""The games that a project can use: those that ship, those that are installed, and its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from foefolio.content.problems import BrokenSystemError, Problem, ProblemsError, quoted
from foefolio.content.routes import slug
from foefolio.content.system import System
from foefolio.data import SHIPPED_GAMES
from foefolio.engine.requests.dispatch import Dispatcher
from foefolio.game_file.folders import GAME_FILE, GameFolder

ENTRY_POINT = "foefolio.systems"
OWN_GAMES = "games"
"""The folder beside mkdocs.yml that holds a site's own."""

_ID = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


class Games(Mapping[str, System]):
    """Games by id, in the order above. One that ships or is installed is read when it is first asked for."""

    def __init__(self, site: Path | None = None) -> None:
        """Raises `SetupError` if two games clash, or one of the site's own cannot be used."""
        self._found: dict[str, GameFolder | System] = {}
        self._loaded: dict[str, System] = {}
        self.warnings: list[Problem] = []
        """About the site's own."""
        for game in (*_shipped(), *_installed()):
            self._add(game)
        models = tuple(game for game in self._found.values() if isinstance(game, GameFolder))
        for folder in _own(site, models) if site else ():
            self._add(folder)
            self._loaded[folder.id], warnings = self._load(folder)
            self.warnings += warnings

    def __getitem__(self, game: str) -> System:
        if game not in self._loaded:
            found = self._found[game]
            self._loaded[game] = self._load(found)[0] if isinstance(found, GameFolder) else found
        return self._loaded[game]

    def __contains__(self, game: object) -> bool:
        return game in self._found

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def rules(self) -> list[str]:
        """The packages that answer engine requests."""
        games = {**self._found, **self._loaded}.values()
        found = (game.module("rules") if isinstance(game, GameFolder) else game.rules for game in games)
        return [name for name in found if name]

    def engine(self) -> Dispatcher:
        """Answers requests for any of them."""
        dispatcher = Dispatcher.for_rules(self.rules())
        return dispatcher.with_games(lambda game: self[game].declared if game in self else None)

    def examples(self, game: str | None = None) -> Path | None:
        """What a new site starts with: the game's, or those of the one that is listed first."""
        found = self._found.get(game or next((each for each in self if self[each].is_first), ""))
        folder = found.path / "examples" if isinstance(found, GameFolder) else None
        return folder if folder and folder.is_dir() else None

    def folders(self) -> dict[str, GameFolder]:
        """Those that a site could hold a copy of."""
        return {game.id: game for game in self._found.values() if isinstance(game, GameFolder)}

    def watched(self) -> list[Path]:
        """The files and folders of the games that are not the site's own, where a server can follow them."""
        packages = (game for game in self._found.values() if isinstance(game, GameFolder) and game.package)
        return [path for game in packages for path in game.watched]

    def _load(self, folder: GameFolder) -> tuple[System, list[Problem]]:
        return folder.load()

    def _add(self, game: GameFolder | System) -> None:
        """A site's own game takes the place of any other that has a folder.

        A shipped game with no rules in Python also gives way to a package, so that more can be shipped.
        """
        held = self._found.get(game.id)
        if isinstance(held, GameFolder) and held in _shipped() and not held.module("rules"):
            del self._found[game.id]
        elif held and not (isinstance(game, GameFolder) and held in game.models):
            cause = f"There are two games called {quoted(game.id)}: {_where(held)} and {_where(game)}."
            if isinstance(game, GameFolder) and not game.package:
                raise _bad_folder(game.label, cause, "Give the folder another name.")
            raise BrokenSystemError(f"{cause} Uninstall one of their packages.")
        self._found[game.id] = game


def game_id_for(name: str) -> str:
    """The name itself if it is fit to be a game's id, and otherwise one that is."""
    like = slug(name).replace("_", "-")
    return like if _ID.fullmatch(like) else "my-game"


@cache
def _shipped() -> list[GameFolder]:
    folders = (file.parent for file in sorted(SHIPPED_GAMES.glob(f"*/{GAME_FILE}")))
    # A Python package's name cannot hold a hyphen.
    games = [
        GameFolder(f.name.replace("_", "-"), f, str(f), f"foefolio.{f.parent.name}.{f.name}") for f in folders
    ]
    # Those with rules in Python came first, and keep the names of their filters and tools.
    return sorted(games, key=lambda game: not game.module("rules"))


@cache
def _installed() -> list[GameFolder | System]:
    return [_registered(point) for point in sorted(entry_points(group=ENTRY_POINT), key=lambda p: p.name)]


def _registered(point: EntryPoint) -> GameFolder | System:
    """An entry point names a package that holds game.yaml, or else a `System`."""
    try:
        found = point.load() if point.attr else find_spec(point.module)
    except Exception as error:
        raise BrokenSystemError.failing(point.name, error) from error
    if isinstance(found, System):
        return found
    for folder in map(Path, (found and not point.attr and found.submodule_search_locations) or ()):
        if (folder / GAME_FILE).is_file():
            return GameFolder(point.name, folder, str(folder), point.module)
    raise BrokenSystemError(
        f"The game `{point.name}` ({point.value}) is neither a package that holds {GAME_FILE} nor a System. "
        "Install it again with its data files, or uninstall it."
    )


def _own(site: Path, models: tuple[GameFolder, ...]) -> Iterator[GameFolder]:
    for file in sorted(site.glob(f"{OWN_GAMES}/*/[gG]ame.[yY]*[mM][lL]")):
        folder, label = file.parent, f"{OWN_GAMES}/{file.parent.name}"
        if not (folder / GAME_FILE).is_file():
            cause = f"A game's file must be called {GAME_FILE}."
            raise _bad_folder(label, cause, "Rename it.", file.name)
        if not _ID.fullmatch(folder.name):
            cause = "The folder's name is the game's id: small letters, digits and hyphens, after a letter."
            raise _bad_folder(label, cause, f"Rename it `{game_id_for(folder.name)}`.")
        if file.name == GAME_FILE:
            yield GameFolder(folder.name, folder, label, models=models)


def _where(game: GameFolder | System) -> str:
    if isinstance(game, System):
        return f"the one in {game.schemas.parent}"
    return "the one that ships with Foefolio" if game in _shipped() else f"the one in {game.label}"


def _bad_folder(label: str, cause: str, mend: str, file: str = GAME_FILE) -> ProblemsError:
    return ProblemsError([Problem(f"{label}/{file}", 1, 1, "error", "bad-game", cause, mend)])

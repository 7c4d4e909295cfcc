"""`foefolio new`."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from foefolio.authoring.editor import modeline, refresh_schema
from foefolio.authoring.new_entry import DraftError, draft
from foefolio.cli.new_game import new_game, write_files
from foefolio.cli.output import as_usage_error, err, unknown
from foefolio.cli.project import current_games, current_project
from foefolio.content.compiler import compile_content
from foefolio.content.entries.load import load_entry
from foefolio.content.file_names import portable_path
from foefolio.content.linking.addresses import former_routes, generated_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import either
from foefolio.content.reading.source import Source
from foefolio.content.routes import route_of, slug
from foefolio.content.schemas.loading import schemas_of
from foefolio.content.schemas.shapes import fold
from foefolio.content.system import ANY_GAME, TABLE, System
from foefolio.data import SHIPPED_GAMES


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="KIND NAME [--FIELD VALUE]...", nargs=-1, type=click.UNPROCESSED)
@click.option("--system", help="The game, if several have this kind of entry.")
@click.option("--in", "folder", default="", metavar="FOLDER", help="A folder under the content folder.")
def new(words: tuple[str, ...], system: str | None, folder: str) -> None:
    """Start an entry, with a comment on each field.

    Any field that is a word or a number can be an option. The game fills in what follows from it:

    \b
        foefolio new creature "Bog Lurker" --level 3 --speed 7

    Or start a game of the site's own, from a small one with comments or from a copy of another:

    \b
        foefolio new game ID [--from GAME]
    """
    named, written = _split(words)
    if named[:1] == ["game"] and system is None and not _is_kind("game", games := current_games()):
        if len(named) != 2 or folder or written.keys() - {"from"}:
            raise click.UsageError("Give the game an id, as in `foefolio new game my-game [--from GAME]`.")
        new_game(current_project(), games, named[1], written.get("from"))
        return
    if len(named) != 2 or not slug(named[1]):
        kinds = _kinds(current_games())
        raise click.UsageError(f'Give a kind and a name, as in `foefolio new creature "Bog Lurker"`. {kinds}')
    catalog = compile_content(current_project())
    game, kind = _choose(named[0], system, catalog)
    plan = _Plan(catalog, game, _folder(folder, catalog))
    with as_usage_error(DraftError):
        plan.add(kind, {**written, "name": named[1]})

    refresh_schema(Path(), catalog.project.games)
    write_files(plan.texts)
    if len(plan.texts) > 1:
        err.print(f"The site had nothing for the {kind} to refer to, so it got a first entry for that too.")


@dataclass
class _Plan:
    """The files to write. Nothing is written until all of them are known to be valid."""

    catalog: Catalog
    system: System
    folder: str
    texts: dict[Path, str] = field(default_factory=dict)

    def add(self, kind: str, written: dict[str, str]) -> str:
        entry_id = posixpath.join(self.folder, portable_path(slug(written["name"])))
        path = f"{entry_id}.yaml"
        self._check_free(entry_id, path)
        text = draft(self.system, kind, written, lambda kinds: self._refer(kinds, written["name"]))
        source = Source(path, text)
        load_entry(source, path, self.catalog.project.games)
        if source.failed:
            raise DraftError("\n".join(each.message for each in source.problems if each.severity == "error"))
        file = Path(self.catalog.project.label, path)
        self.texts[file] = "\n".join(filter(None, [modeline(Path(), file), text]))
        return entry_id

    def _refer(self, kinds: Sequence[str], name: str) -> str:
        fitting = [each for each in self.catalog.entries if each.system is self.system and each.kind in kinds]
        if fitting:
            return min(fitting, key=lambda entry: entry.folder != self.folder).id
        return self.add(kinds[0], {"name": f"{name} {self.system.label(kinds[0])}"})

    def _check_free(self, entry_id: str, path: str) -> None:
        catalog, route = self.catalog, route_of(entry_id)
        redirected = {former for entry in catalog.loaded for former in former_routes(entry)}
        if os.path.lexists(catalog.project.content / path):
            raise DraftError(f"{catalog.project.label}/{path} exists already. Choose another name.")
        if route in catalog.by_route or route in redirected or route in generated_routes(catalog):
            raise DraftError(f"The site already has a page at /{route}. Choose another name, or use --in.")


def _split(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The plain words, and the value of each `--field`."""
    named, written = [], {}
    remaining = iter(words)
    for word in remaining:
        if not word.startswith("--"):
            named.append(word)
            continue
        name, equals, value = word[2:].partition("=")
        written[name] = value if equals else next(remaining, "")
        if not written[name]:
            raise click.UsageError(f"--{name} needs a value.")
    return named, written


def _is_kind(kind: str, games: Mapping[str, System]) -> bool:
    return any(kind in schemas_of(game) for game in games.values())


def _choose(kind: str, system: str | None, catalog: Catalog) -> tuple[System, str]:
    systems = catalog.project.games
    if fold(kind) == TABLE and system is None and all(game.has_random_tables for game in catalog.systems):
        return ANY_GAME, TABLE
    games = [game for game in systems.values() if system is None or fold(game.id) == fold(system)]
    if not games:
        raise unknown("system", system or "", systems, f"Choose {either(systems)}.")
    matches = [(game, name) for game in games for name in schemas_of(game) if fold(name) == fold(kind)]
    if not matches:
        raise unknown("kind", kind, [name for game in games for name in schemas_of(game)], _kinds(systems))
    nearest = min(_distance(game, name, catalog) for game, name in matches)
    matches = [(game, name) for game, name in matches if _distance(game, name, catalog) == nearest]
    if len(matches) > 1:
        raise click.UsageError(f"Say which game: {either(f'--system {game.id}' for game, _ in matches)}.")
    return matches[0]


def _distance(game: System, kind: str, catalog: Catalog) -> int:
    """A game in use is meant first, then one that the site declares. Shipping another changes no command."""
    if game in catalog.systems:
        return 0
    if kind not in game.kind_schemas:
        return 2
    if game.schemas.is_relative_to(SHIPPED_GAMES):
        return 2 if game.rules else 3
    return 1


def _kinds(games: Mapping[str, System]) -> str:
    return " ".join(f"{game.name} has {either(schemas_of(game), 'and')}." for game in games.values())


def _folder(folder: str, catalog: Catalog) -> str:
    """The folder's path under the content folder, whether or not it was written from there."""
    content = catalog.project.content.resolve()
    for path in (Path(folder).resolve(), (content / folder).resolve()):
        if folder and path.is_relative_to(content):
            inside = "/".join(path.relative_to(content).parts)
            return inside if path.is_dir() else portable_path(inside)
    if folder:
        raise click.UsageError(f"{folder} is outside {catalog.project.label}. Name a folder inside it.")
    return ""

"""`foefolio init`."""

from __future__ import annotations

from pathlib import Path

import click

from foefolio.authoring.new_site import (
    copy_starter,
    enclosing_repository,
    first_entry,
    pin_version,
    update_workflows,
)
from foefolio.cli.output import err, unknown, writing
from foefolio.cli.project import CONFIG_NAMES
from foefolio.content.problems import either
from foefolio.content.reading.source import read_text
from foefolio.content.routes import folder_title
from foefolio.game_file.registry import Games, game_id_for


@click.command()
@click.argument("folder", metavar="DIR", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help="The site's name. [default: from the folder's]")
@click.option("--game", metavar="ID", help="The game that the site's example is in.")
@click.option("--update", is_flag=True, help="Make a site's workflows and editor help use this Foefolio.")
def init(folder: Path | None, name: str | None, update: bool, game: str | None = None) -> None:
    """Start a site in DIR, with a small example and workflows for GitHub."""
    if folder is None and not update:
        raise click.UsageError("Name the folder to start the site in, as in `foefolio init bestiary`.")
    folder = folder or Path()
    is_site = any((folder / config).exists() for config in CONFIG_NAMES)
    if update and not is_site:
        raise click.UsageError("There is no mkdocs.yml there, so there is no site to update.")
    if is_site and not update:
        raise click.UsageError(f"{folder} already has a mkdocs.yml. Choose another folder, or add --update.")
    games = Games(folder)
    examples = {} if update else _examples(games, game)
    with writing(folder):
        source = pin_version(folder, games)
        name = name or folder_title(folder.resolve().name)
        kept = update_workflows(folder) if update else copy_starter(folder, name, examples)

    for path in kept:
        err.print(f"Kept your {path}.")
    err.print(f"The workflows will install {source}, as requirements.txt says.")
    if update:
        err.print("Commit requirements.txt, the .foefolio folder and the workflows.")
        return
    if root := enclosing_repository(folder):
        inside = folder.resolve().relative_to(root).as_posix()
        err.print(
            f"This folder is inside the git repository {root}. If the site is to be part of it, move "
            f"{folder / '.github'} to its root, and write `SITE: {inside}` in both workflows."
        )
    err.print(f"Started a site in {folder}. Go there and run `foefolio serve`.")


def _examples(games: Games, game: str | None) -> dict[str, str]:
    """By file name. A game that brings none gets a new entry of its first kind."""
    if game is not None and game not in games:
        command = f"foefolio new game {game_id_for(game)}"
        start = f"To describe a game of your own, leave `--game` out, and then run `{command}`."
        raise unknown("game", game, games, f"Choose {either(games)}. {start}")
    if folder := games.examples(game):
        return {file.name: read_text(file) for file in sorted(folder.glob("*.y*ml"))}
    return first_entry(games[game]) if game else {}

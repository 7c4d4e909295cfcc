"""`foefolio new game`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

import click

from foefolio.authoring.editor import refresh_schema
from foefolio.authoring.new_game import STARTER_GAME, example_files, game_files
from foefolio.cli.output import err, out, unknown, writing
from foefolio.content.problems import either
from foefolio.content.project import Project
from foefolio.convert.target import write_atomically
from foefolio.game_file.registry import OWN_GAMES, Games, game_id_for


def new_game(project: Project, games: Games, game: str, model: str | None) -> None:
    """Writes games/<game>/, and an entry or two, so that the site shows the game at once."""
    folder = Path(OWN_GAMES, game)
    if (better := game_id_for(game)) != game:
        raise click.UsageError(f"A game's id has small letters, digits and hyphens. Try `{better}`.")
    if os.path.lexists(folder):
        raise click.UsageError(f"{folder.as_posix()} exists already. Choose another id.")
    if game in games and model != game:
        mend = "Choose another id."
        if game in games.folders():
            mend = f"To change it for this site, add `--from {game}`. Or choose another id."
        raise click.UsageError(f"There is a game called `{game}` already. {mend}")
    source = _folder_of(model, games) if model else STARTER_GAME
    refresh_schema(Path(), games, with_game_schema=True)
    texts = game_files(source, game, folder, games[model] if model else None)
    if model != game:
        examples = example_files(source, game, Path(project.label, game))
        texts |= {path: text for path, text in examples.items() if not os.path.lexists(path)}
    write_files(texts)
    refresh_schema(Path(), Games(Path()))
    err.print(f"Run `foefolio serve`, and change {(folder / 'game.yaml').as_posix()} to suit your game.")


def write_files(texts: Mapping[Path, str]) -> None:
    for path, text in texts.items():
        with writing(path):
            write_atomically(path, text)
        out.print(f"Wrote {path.as_posix()}.")


def _folder_of(model: str, games: Games) -> Path:
    folders = games.folders()
    if model in folders:
        return folders[model].path
    choose = f"Choose {either(folders)}, or leave `--from` out."
    if model in games:
        raise click.UsageError(f"{games[model].name} has no game.yaml to copy. {choose}")
    raise unknown("game", model, folders, choose)

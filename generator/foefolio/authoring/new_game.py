"""The files of a site's new game: the starter game's, or another game's, under a new id."""

from __future__ import annotations

import re
from pathlib import Path

from foefolio.authoring.editor import GAME_SCHEMA_FILE, MODELINE, SCHEMA_FILE, modeline
from foefolio.content.reading.source import read_text
from foefolio.content.routes import folder_title
from foefolio.content.system import System
from foefolio.engine.yaml_text import dump

STARTER_GAME = Path(__file__).parent.parent / "starter_game"


def game_files(model: Path, game: str, folder: Path, original: System | None) -> dict[Path, str]:
    """The texts of a copy of the game at `model`, to be written to `folder`, from the site's own."""
    about, keeps_name = read_text(model / "game.yaml"), original is not None and original.id == game
    name = original.name if original and keeps_name else folder_title(game)
    if original and not keeps_name:
        about = re.sub(rf"(?m)^(  ){original.id}(?=-\w+:)", rf"\g<1>{game}", about)
        about = re.sub(rf"(?m)^(    name: ){re.escape(original.name)}\b", rf"\g<1>{name}", about)
    about = about if keeps_name else _with_line(about, "name", name)
    if original and original.package and not re.search("(?m)^based_on:", about):
        about = re.sub(
            "(?m)^(?=name *:)", f"based_on: {original.id} # For its importers and other Python.\n", about
        )
    texts = {folder / "game.yaml": _headed(folder / "game.yaml", about, GAME_SCHEMA_FILE)}
    for file in sorted(
        path for part in ("templates", "assets", "schemas") for path in (model / part).rglob("*")
    ):
        if file.suffix in (".html", ".css", ".js", ".json"):
            path, text = file.relative_to(model).as_posix(), read_text(file)
            if original and not keeps_name:
                path, text = (_renamed(each, original, game, name) for each in (path, text))
            texts[folder / path] = text
    if (glossary := model / "glossary.yaml").is_file():
        terms = _entry(glossary, game, folder / glossary.name)
        texts[folder / glossary.name] = terms if keeps_name else _with_line(terms, "name", "Terms")
    return texts


def _renamed(text: str, original: System, game: str, name: str) -> str:
    """Its elements, paths, styles and requests follow its id."""
    own = rf"""(?:(?<![\w.-])|(?<=--accent-)){original.id}(?=[-/"'`,):\]]|\.\w)"""
    return re.sub(own, game, text).replace(f'"{original.name}"', f'"{name}"')


def example_files(model: Path, game: str, folder: Path) -> dict[Path, str]:
    return {
        folder / file.name: _entry(file, game, folder / file.name)
        for file in sorted(model.glob("examples/*.yaml"))
    }


def _entry(file: Path, game: str, target: Path) -> str:
    return _headed(target, _with_line(read_text(file), "system", game), SCHEMA_FILE)


def _with_line(text: str, key: str, value: str) -> str:
    line = dump({key: value})
    return re.sub(rf"(?im)^{key} *:.*\n(?:[ \t]+\S.*\n)*", lambda _: line, text, count=1)


def _headed(target: Path, text: str, schema: Path) -> str:
    head = modeline(Path(), target, schema)
    body = text.partition("\n")[2] if text.startswith(MODELINE) else text
    return f"{head}\n{body}" if head else body

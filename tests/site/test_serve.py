"""`serve` shows problems and keeps running."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

import pytest

from support import games, sites
from support.html import Document

WARRIOR = sites.example("goblin-warrior")
TERMS = "system: burrows\nkind: glossary\nname: Words\nterms: [{name: Bolt, definition: Run for the hedge.}]"


def page_text(get, path):
    return Document(get(path)).text


def style_sheet(get, path):
    return get(re.search(r"assets/\w+/site.css", get(path))[0])


@contextmanager
def serving(folder, module="foefolio", **environment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    log = folder / "log.txt"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        with opener.open(f"http://{address}/{path}") as response:
            return response.read().decode()

    def wait_for(path, words, read=page_text):
        for _ in range(600):
            with suppress(OSError):
                if words in (text := read(get, path)):
                    return text
            time.sleep(0.1)
        pytest.fail(f"{path} never said {words!r}:\n{log.read_text('utf-8')[:2000]}")

    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", module, "serve", "-a", address],
            cwd=folder,
            env=os.environ | environment,
            stdout=output,
            stderr=output,
        )
        try:
            yield wait_for
        finally:
            server.terminate()
            server.wait()


@pytest.mark.slow
@pytest.mark.parametrize("module", ["foefolio", "mkdocs"])
def test_serve_shows_problems_and_recovers_when_they_are_mended(tmp_path, module):
    sites.make_site(tmp_path, {"warrior.yaml": WARRIOR.replace("stamina: 15", "stamnia: 15")})
    with serving(tmp_path, module) as wait_for:
        assert "Did you mean `stamina`?" in wait_for("warrior/", "content/warrior.yaml:13:1")
        assert "error[unknown-field]" in (tmp_path / "log.txt").read_text("utf-8")
        sites.write(tmp_path / "content", {"warrior.yaml": WARRIOR.replace("stamina: 15", "stamina: 16")})
        assert "error[" not in wait_for("warrior/", "Stamina 16")
        sites.write(tmp_path / "content", {"warrior.yaml": "name: [oops"})
        wait_for("warrior/", "never closed")
        sites.write(tmp_path, {"mkdocs.yml": sites.CONFIG + "nav: ["})
        wait_for("warrior/", "The site cannot be built")
        sites.write(tmp_path, {"mkdocs.yml": sites.CONFIG, "content/warrior.yaml": WARRIOR})
        wait_for("warrior/", "Stamina 15")
        sites.write(tmp_path, {"content/new/folder/sniper.yaml": sites.example("goblin-sniper")})
        wait_for("new/folder/sniper/", "Goblin Sniper")
        (tmp_path / "content/new/folder/sniper.yaml").rename(tmp_path / "content/new/archer.yaml")
        wait_for("new/archer/", "Goblin Sniper")
    assert "Traceback" not in (tmp_path / "log.txt").read_text("utf-8")
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_serve_follows_every_file_of_a_game_that_is_made_after_it_has_started(tmp_path):
    sites.make_site(tmp_path, {"mouse.yaml": games.MOUSE})
    game = tmp_path / "games/burrows"
    with serving(tmp_path) as wait_for:
        wait_for("mouse/", "error[unknown-system]")
        sites.write(tmp_path, games.files())
        assert "error[" not in wait_for("mouse/", "Hearts 2")
        sites.write(game, {"templates/critter.html": games.TEMPLATE.replace("Hearts", "Pluck")})
        wait_for("mouse/", "Pluck 2")
        sites.write(game, {"glossary.yaml": TERMS})
        wait_for("glossary/", "Run for the hedge.")
        sites.write(game, {"assets/style.css": ".burrow { color: teal }"})
        wait_for("mouse/", "teal", read=style_sheet)
        sites.write(game, {"game.yaml": games.GAME.replace("summary", "sumary")})
        assert "Did you mean `summary`?" in wait_for("mouse/", "games/burrows/game.yaml:2:1")
        sites.write(game, {"game.yaml": games.GAME.replace("Beastie", "Creeper")})
        wait_for("mouse/", "Creeper")
        schema = game / "schemas/critter.json"
        schema.write_text(schema.read_text().replace('"minimum": 1', '"minimum": 3'))
        wait_for("mouse/", "error[out-of-range]")
    assert "Traceback" not in (tmp_path / "log.txt").read_text("utf-8")


@pytest.mark.slow
def test_serve_starts_with_a_broken_game_and_follows_an_installed_one(tmp_path):
    installed = games.files("lib/burrows", **{"__init__.py": ""})
    sites.write(tmp_path, installed | {"games/moors/game.yaml": "name: [oops"})
    sites.write(tmp_path / "lib", games.package("burrows", "burrows = burrows"))
    sites.make_site(tmp_path, {"mouse.yaml": games.MOUSE})
    with serving(tmp_path, PYTHONPATH=str(tmp_path / "lib")) as wait_for:
        assert "never closed" in wait_for("mouse/", "games/moors/game.yaml:1:")
        sites.write(tmp_path, {"games/moors/game.yaml": "name: Moors"})
        wait_for("mouse/", "Beastie")
        sites.write(tmp_path, {"lib/burrows/game.yaml": games.GAME.replace("Beastie", "Creeper")})
        wait_for("mouse/", "Creeper")


def test_serve_shows_the_gms_pages_marked_as_such_but_no_draft(tmp_path):
    files = {"plot.md": "---\naudience: gm\n---\n# Plot\n", "rough.md": "---\ndraft: true\n---\n# Rough\n"}
    with serving(sites.make_site(tmp_path, files)) as wait_for:
        assert "For the GM." in wait_for("plot/", "Plot")
        assert "Rough" not in wait_for("rules/", "Plot")
        sites.write(tmp_path / "content", {"plot.md": "# Open\n"})
        assert "For the GM." not in wait_for("plot/", "Open")

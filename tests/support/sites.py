"""Making, checking and building sites for tests."""

import base64
import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from foefolio.cli.main import main
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.published import published_with
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "tests" / "fixtures" / "examples"
CASES = [json.loads(line) for line in (ROOT / "tests/fixtures/engine.jsonl").read_text("utf-8").splitlines()]
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
CONFIG = """\
site_name: Test Site
docs_dir: content
theme:
  name: foefolio
plugins:
  - foefolio:
      terms: {coins: copper marks}
"""


def example(name, *edits):
    """An example entry's text, with pairs of old and new text replaced."""
    text = (EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, f"{name} has no {old!r}"
        text = text.replace(old, new, 1)
    return text


def examples():
    return {path.name: path.read_text(encoding="utf-8") for path in EXAMPLES.iterdir()}


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def make_site(folder, files, config=CONFIG):
    write(folder, {"mkdocs.yml": config})
    (folder / "content").mkdir(exist_ok=True)
    write(folder / "content", files)
    return folder


NAMES_ONLY = {
    "encounters/brazier-chamber": "{heroes: 6, level: 1, victories: 1}",
    "encounters/the-drowned-mill": "{heroes: 4}",
    "cairn/the-last-hedge": "{heroes: 3}",
    "fifth-edition/the-casting-pit": "{heroes: 4}",
}


def copy_shipped_site(folder):
    """Most fights in tests need heroes who are only names, so some encounters lose their parties."""
    shutil.copytree(ROOT / "content", folder / "content")
    for name, party in NAMES_ONLY.items():
        path = folder / f"content/{name}.yaml"
        path.write_text(re.sub("(?m)^party: .*", f"party: {party}", path.read_text("utf-8")), "utf-8")
    shutil.copy(ROOT / "mkdocs.yml", folder)
    return folder


def compile_files(folder, files):
    write(folder / "content", files)
    return compile_content(Project(folder / "content", terms={"coins": "copper marks"}, games=Games()))


def compile_text(text, path="entry.yaml"):
    return compile_content(Project(Path(), games=Games()), Texts({path: text}))


def compile_among(text, path, games, site):
    return published_with({path: text}, games, site, {})


def stat_block(text):
    """That of an entry which stands alone."""
    catalog = compile_text(text)
    assert catalog.entries, catalog.problems
    return Renderer(catalog).view().stat_block(catalog.entries[0])


def foefolio(folder, *arguments, stdin=None):
    """Runs the command in this process."""
    with contextlib.chdir(folder):
        return CliRunner().invoke(
            main, [str(each) for each in arguments], input=stdin, catch_exceptions=False
        )


def run(folder, *arguments, module="foefolio", env=None):
    """Runs a command in a process of its own."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    environment = os.environ | (env or {})
    return subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", env=environment, check=False
    )


def build(folder):
    done = run(folder, "build")
    assert done.returncode == 0, done.stderr
    return folder / "site"


def problems(folder):
    return json.loads(foefolio(folder, "check", "--format", "json").stdout)

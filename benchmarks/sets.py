"""The sites that are measured: the corpus at a given size, and the same entries for MkDocs with Material."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

PROJECT = Path(__file__).parent.parent
OURS = "site_name: Benchmark\ndocs_dir: content\ntheme: {name: foefolio}\nplugins: [foefolio]\n"
BASELINE = "site_name: Benchmark\ndocs_dir: ../markdown\ntheme: {name: material}\nplugins: [search]\n"
NO_NAV = "nav: [index.md]\nnot_in_nav: '*'\n"


def foefolio(folder: Path, *arguments: object) -> None:
    command = [sys.executable, "-m", "foefolio", *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def unpack(commit: str, work: Path) -> Path:
    """The project as it was at an earlier commit."""
    (folder := work / commit).mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def make_set(work: Path, corpus: Path, size: int) -> Path:
    """A folder with `ours/`, and the baselines `all-in-nav/` and `none-in-nav/`."""
    book, folder = work / "book", work / str(size)
    if (folder / "none-in-nav").exists():
        shutil.rmtree(folder / "ours/site", ignore_errors=True)
        return folder
    if not book.exists():
        foefolio(work, "import", corpus / "steel-compendium", "--into", book)
    # Blocks come before creatures, so a copy that is cut short has what its creatures refer to.
    texts = {
        path.relative_to(book): path.read_text(encoding="utf-8") for path in sorted(book.rglob("*.yaml"))
    }
    order = sorted(texts, key=lambda path: (path.parts[0], "kind: creature" in texts[path]))

    shutil.rmtree(folder, ignore_errors=True)
    for copy, path in islice(((copy, path) for copy in count(1) for path in order), size):
        text = re.sub(r"(?m)^(name|family): (\w.*)$", rf"\1: \2 {copy}", texts[path])
        write(folder / "ours/content" / f"volume-{copy}" / path, text)
    write(folder / "ours/mkdocs.yml", OURS)

    foefolio(folder / "ours", "export", "markdown", "--out", folder / "markdown")
    write(folder / "markdown/index.md", "# Benchmark\n")
    write(folder / "all-in-nav/mkdocs.yml", BASELINE)
    write(folder / "none-in-nav/mkdocs.yml", BASELINE + NO_NAV)
    return folder


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")

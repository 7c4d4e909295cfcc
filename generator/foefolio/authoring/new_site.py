"""Starts a site, and keeps the files in it that depend on the version of Foefolio."""

from __future__ import annotations

import hashlib
import json
import os
import re
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from foefolio.authoring import requirement
from foefolio.authoring.editor import SCHEMA_FILE, editor_schema, refresh_schema
from foefolio.authoring.new_entry import DraftError, draft
from foefolio.content.schemas.loading import schemas_of
from foefolio.content.system import System
from foefolio.convert.target import WriteError, write_atomically, write_file

STARTER = Path(__file__).parent.parent / "starter"

_REQUIREMENTS_HEAD = "# What the workflows install. After you upgrade Foefolio, run `foefolio init --update`."
_EARLIER_WORKFLOWS = ("d7358736888c2953", "689e0f1a6cbf0554")
"""The start of the SHA-256 of each workflow that a release has handed out."""
_OWN_REQUIREMENT = re.compile(r"foefolio(?![\w.-])|\./\.foefolio/foefolio-")
_EXTRAS = re.compile(r"(?:^foefolio|\.whl) *(\[[\w, -]+\])")


def copy_starter(site: Path, name: str, examples: Mapping[str, str]) -> list[Path]:
    """Returns the files that were there already, and are kept. Raises `WriteError`."""
    texts = {f"content/examples/{file}": text for file, text in examples.items()}
    for source in filter(Path.is_file, STARTER.rglob("*")):
        # Packaging tools drop hidden files, so the starter spells `.name` as `dot-name`.
        path = source.relative_to(STARTER).as_posix().replace("dot-", ".")
        texts[path] = source.read_text("utf-8").replace("SITE_NAME", json.dumps(name, ensure_ascii=False))
    kept = []
    # mkdocs.yml marks a folder as a site, so it comes last and a start that fails can be tried again.
    for path in sorted(texts, key=lambda path: (path == "mkdocs.yml", path)):
        if os.path.lexists(site / path):
            kept.append(site / path)
        else:
            write_atomically(site / path, texts[path])
    return kept


def first_entry(game: System) -> dict[str, str]:
    """A file that holds the game's first kind of entry that refers to no other."""

    def refuse(kinds: Sequence[str]) -> str:
        raise DraftError

    for kind in sorted(schemas_of(game), key=lambda kind: game.kind(kind).role != "creature"):
        with suppress(DraftError):
            return {"example.yaml": draft(game, kind, {"name": f"Example {game.label(kind)}"}, refuse)}
    return {}


def update_workflows(site: Path) -> list[Path]:
    """Renews those that are as an earlier Foefolio wrote them. Returns those that differ, and are kept."""
    kept = []
    for source in sorted((STARTER / "dot-github/workflows").iterdir()):
        target = site / ".github/workflows" / source.name
        if not target.is_file():
            continue
        text, latest = (path.read_text(encoding="utf-8", errors="replace") for path in (target, source))
        if hashlib.sha256(text.encode()).hexdigest()[:16] in _EARLIER_WORKFLOWS and not target.is_symlink():
            write_atomically(target, latest)
        elif text != latest:
            kept.append(target)
    return kept


def pin_version(site: Path, games: Mapping[str, System]) -> str:
    """Writes the editors' schema and says what CI installs. Returns that line. Raises `WriteError`."""
    folder = site / SCHEMA_FILE.parent
    line = requirement.public_requirement(requirement.installed_from())
    if line is None:
        wheel = folder / requirement.WHEEL_NAME
        if os.path.lexists(wheel) and not _is_own_wheel(wheel):
            cause = f"Foefolio did not write {wheel}, so it is left as it is."
            raise WriteError("edited", cause, "Move it elsewhere, and try again.")
        write_atomically(wheel, requirement.own_wheel())
        line = f"./{folder.name}/{wheel.name}"
    if not refresh_schema(site, games) and not os.path.lexists(site / SCHEMA_FILE):
        write_file(site / SCHEMA_FILE, editor_schema(games))
        refresh_schema(site, games)

    _require(Path(os.path.realpath(site / "requirements.txt")), line)
    for wheel in folder.glob("foefolio-*.whl"):
        if not line.endswith(f"/{folder.name}/{wheel.name}") and _is_own_wheel(wheel):
            wheel.unlink()
    return line


def _is_own_wheel(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as wheel:
        about = (wheel.read(name) for name in wheel.namelist() if name.endswith(".dist-info/WHEEL"))
        return any(b"Generator: foefolio" in each for each in about)
    return False


def _require(path: Path, line: str) -> None:
    """Its extras and the other lines stay, in their encoding: PowerShell writes this file as UTF-16."""
    raw = path.read_bytes() if path.is_file() else _REQUIREMENTS_HEAD.encode()
    encoding = json.detect_encoding(raw)
    text = raw.decode(encoding, "surrogateescape")
    others = [each for each in text.splitlines() if not _OWN_REQUIREMENT.match(each)]
    own = "".join(each for each in text.splitlines() if _OWN_REQUIREMENT.match(each))
    if extras := _EXTRAS.search(own):
        name, at, address = line.partition(" @ ")
        line = f"{name}{extras[1]}{at}{address}"
    end = "\r\n" if "\r\n" in text else "\n"
    write_atomically(path, end.join([*others, line, ""]).encode(encoding, "surrogateescape"))


def enclosing_repository(site: Path) -> Path | None:
    """The root of the git repository that has the site in a sub-folder."""
    site = site.resolve()
    root = next((folder for folder in (site, *site.parents) if (folder / ".git").exists()), site)
    return None if root == site else root

"""Starts a site, and keeps the files in it that depend on the version of Foefolio."""

from __future__ import annotations

import json
import re
from pathlib import Path

from foefolio.authoring import requirement
from foefolio.authoring.editor import SCHEMA_FILE, editor_schema
from foefolio.convert.target import write_atomically

STARTER = Path(__file__).parent.parent / "starter"

_REQUIREMENTS_HEAD = "# What the workflows install. After you upgrade Foefolio, run `foefolio init --update`."
_OWN_REQUIREMENT = re.compile(r"foefolio(?![\w-])|\./\.foefolio/foefolio-")


def copy_starter(site: Path, name: str) -> list[Path]:
    """Returns the files that were there already, and are kept. Raises `WriteError`."""
    kept = []
    # mkdocs.yml marks a folder as a site, so it comes last and a start that fails can be tried again.
    for source in sorted(STARTER.rglob("*"), key=lambda path: (path.name == "mkdocs.yml", path)):
        # Packaging tools drop hidden files, so the starter spells `.name` as `dot-name`.
        target = site / source.relative_to(STARTER).as_posix().replace("dot-", ".")
        if source.is_file() and target.exists():
            kept.append(target)
        elif source.is_file():
            text = source.read_text(encoding="utf-8")
            write_atomically(target, text.replace("SITE_NAME", json.dumps(name, ensure_ascii=False)))
    return kept


def pin_version(site: Path) -> str:
    """Writes the editors' schema and says what CI installs. Returns that line. Raises `WriteError`."""
    write_atomically(site / SCHEMA_FILE, editor_schema())
    folder = site / SCHEMA_FILE.parent
    line = requirement.public_requirement(requirement.installed_from())
    if line is None:
        write_atomically(folder / requirement.WHEEL_NAME, requirement.own_wheel())
        line = f"./{folder.name}/{requirement.WHEEL_NAME}"

    path = site / "requirements.txt"
    lines = path.read_bytes().splitlines() if path.is_file() else [_REQUIREMENTS_HEAD.encode()]
    others = [each for each in lines if not _OWN_REQUIREMENT.match(each.decode(errors="replace"))]
    write_atomically(path, b"\n".join([*others, line.encode(), b""]))
    for wheel in folder.glob("foefolio-*.whl"):
        if not line.endswith(f"/{folder.name}/{wheel.name}"):
            wheel.unlink()
    return line


def enclosing_repository(site: Path) -> Path | None:
    """The root of the git repository that has the site in a sub-folder."""
    site = site.resolve()
    root = next((folder for folder in (site, *site.parents) if (folder / ".git").exists()), site)
    return None if root == site else root

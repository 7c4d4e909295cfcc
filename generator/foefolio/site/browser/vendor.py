"""Gets the third-party browser files that `vendor.json` pins, and verifies each one.

They come from a folder that the user names, else the cache, else `npm pack`, else the jsDelivr CDN.
"""

from __future__ import annotations

import hashlib
import http.client
import json
import logging
import os
import posixpath
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from foefolio.content.problems import SetupError
from foefolio.site.cache import cache_folder, store

MANIFEST = Path(__file__).with_name("vendor.json")
CDN = "https://cdn.jsdelivr.net/npm"
_SECONDS = 300

log = logging.getLogger("mkdocs.plugins.foefolio")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    source: str
    files: Mapping[str, str]
    """The SHA-256 of each file, by its path in the package."""
    folder: str = ""
    """Where the site has its `dist/`, if its files import one another. Otherwise they lie loose."""
    optional: bool = False
    """Whether a `runtime_dir` may lack it."""

    def published_name(self, path: str) -> str:
        return f"{self.folder}/{path.removeprefix('dist/')}" if self.folder else posixpath.basename(path)

    @property
    def spec(self) -> str:
        return f"{self.name}@{self.version}"

    def verified(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        return {
            path: data for path, data in files.items() if hashlib.sha256(data).hexdigest() == self.files[path]
        }


def pinned(manifest: Path = MANIFEST) -> list[Package]:
    return [Package(**package) for package in json.loads(manifest.read_text(encoding="utf-8"))]


def obtain_all(folder: Path | None) -> dict[str, tuple[Package, dict[str, bytes]]]:
    """A folder that was filled for an earlier release must still do for a build with no connection."""
    packages = {}
    for package in pinned():
        try:
            packages[package.name] = package, obtain(package, folder)
        except SetupError as error:
            if not (folder and package.optional):
                raise
            log.info("The site is built without %s. %s", package.spec, error)
    return packages


def obtain(package: Package, folder: Path | None = None) -> dict[str, bytes]:
    """Every pinned file of a package. Raises `SetupError`."""
    if folder and (named := _read(package, folder / package.name, folder, flat=True)):
        return _complete(package, named, str(folder), f"Put {package.spec} there, or remove `runtime_dir`.")
    cache = cache_folder() / "vendor" / package.spec
    cached = package.verified(_read(package, cache))
    if len(cached) == len(package.files):
        return cached

    log.info("Downloading %s, which is then kept in %s", package.spec, cache_folder())
    npm = shutil.which("npm")
    origin = "npm" if npm else os.environ.get("FOEFOLIO_CDN", CDN)
    mend = (
        "Check the connection and build again, or name a folder that has it with the plugin's `runtime_dir`."
    )
    try:
        fetched = _pack(package, npm) if npm else _download(package, origin)
    except (
        OSError,
        EOFError,
        subprocess.SubprocessError,
        tarfile.TarError,
        http.client.HTTPException,
    ) as error:
        raise SetupError(f"{package.spec} could not be downloaded from {origin}: {error}. {mend}") from error
    files = _complete(package, fetched, origin, mend)
    for path, data in files.items():
        store(cache / path, data)
    return files


def notices(packages: Mapping[str, tuple[Package, Mapping[str, bytes]]]) -> str:
    parts = ["This site includes the following software and fonts."]
    for package, files in packages.values():
        heading = f"{package.name} {package.version}\nLicence: {package.licence}\nSource: {package.source}"
        parts.append(f"{heading}\n\n{files.get('LICENSE', b'').decode()}".strip())
    parts.append("The Python libraries in data/workshop/compiler.zip have their licences in that archive.")
    parts.append("pagefind\nLicence: MIT\nSource: https://github.com/Pagefind/pagefind")
    return f"\n\n{'-' * 72}\n\n".join(parts) + "\n"


def _complete(package: Package, files: Mapping[str, bytes], origin: str, mend: str) -> dict[str, bytes]:
    good = package.verified(files)
    for path in package.files:
        if path not in good:
            fault = (
                "is damaged or of another version: its SHA-256 is not the pinned one"
                if path in files
                else "is missing"
            )
            raise SetupError(f"{path} of {package.spec} from {origin} {fault}. {mend}")
    return good


def _read(package: Package, *folders: Path, flat: bool = False) -> dict[str, bytes]:
    """The package's files in the first of the folders that has any. `flat` also takes them loose."""
    for folder in folders:
        places = {path: folder / path for path in package.files}
        if flat:
            places = {
                path: at if at.is_file() else folder / posixpath.basename(path) for path, at in places.items()
            }
        with suppress(OSError):
            files = {path: at.read_bytes() for path, at in places.items() if at.is_file()}
            if files.keys() - {"LICENSE"}:
                return files
    return {}


def _pack(package: Package, npm: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", package.spec]
        done = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
        archives = list(Path(folder).glob("*.tgz"))
        if done.returncode or not archives:
            raise OSError(" ".join(done.stderr.split())[:300] or "npm gave no file")
        files = {}
        with tarfile.open(archives[0]) as archive:
            for member in archive:
                path = member.name.partition("/")[2]
                if path in package.files and (content := archive.extractfile(member)):
                    files[path] = content.read()
        return files


def _download(package: Package, cdn: str) -> dict[str, bytes]:
    files = {}
    for path in package.files:
        with urllib.request.urlopen(f"{cdn}/{package.spec}/{path}", timeout=_SECONDS) as response:
            files[path] = response.read()
    return files

"""Tells the files that a build made in a site's folder from those that someone put there or edited."""

from __future__ import annotations

import filecmp
import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from foefolio.content.problems import SetupError, either

RECORD = "data/.built.json"
"""A build's files and their digests. It is in a folder, so that whatever empties the site takes it too."""

_LEFT_BY_OTHERS = re.compile(
    r"(?:^|/)(?:\.|thumbs\.db$|desktop\.ini$)|^(?:cname|_headers|_redirects|lost\+found)$|/$", re.IGNORECASE
)
"""What hosts, git and file managers leave in a site, and empty folders."""
OFFLINE_LIST = "data/files.json"
_NOT_IN_OFFLINE_LIST = (OFFLINE_LIST, "data/build.json", "sw.js", "entries.json", "sitemap.xml", "404.html")

_MKDOCS_PAGE = re.compile(rb'content="mkdocs-|www\.mkdocs\.org|http-equiv="refresh"')
_MKDOCS_INDEXES = {"sitemap.xml", "sitemap.xml.gz", "search/search_index.json"}
_MKDOCS_THEME_FILE = re.compile(
    r"(?:assets|css|js)/.*\.min\.(?:css|js)(?:\.map)?|(?:css/fonts|webfonts|assets/javascripts/lunr)/.*"
    r"|(?:css|js|search)/(?:base|darkmode|lunr.*|theme|theme_extra)\.(?:css|js)|search/(?:main|worker)\.js"
    r"|img/(?:favicon\.ico|grid\.png)|assets/images/(?:favicon\.png|social/.*)|objects\.inv|feed_\w+\.\w+"
)
_LONGEST_BUILD_SECONDS = 600
_MOST_NAMED = 5
_DIGEST_LENGTH = 16


@dataclass(frozen=True)
class Contents:
    kept: set[str]
    """The paths in a site's folder that a build leaves alone. It replaces the rest."""
    recorded: bool
    """Whether the last build listed all its files. If not, a `CNAME` or a hidden file may be its own."""
    digests: Mapping[str, str]
    """Those of the built files, as far as they are known, from when they were built."""


class Written(NamedTuple):
    digest: str
    size: int
    is_shared: bool = False
    """Whether it is the last build's own file under a second name, so that no edit to that can be lost."""

    @classmethod
    def of(cls, data: bytes) -> Written:
        return cls(digest(data), len(data))


def refuse_sources(site: Path, folders: Mapping[str, Path], files: Iterable[Path]) -> None:
    """`folders` are those that a build reads, by what they hold. Raises `SetupError`."""
    mend = "Nothing was changed. Choose a folder of its own with `--site-dir`, or `site_dir` in mkdocs.yml."
    if ".git" in (part.casefold() for part in site.parts):
        raise SetupError(f"The site cannot be built in {site}, where git keeps its history. {mend}")
    for role, folder in folders.items():
        if _is_within(site, folder):
            raise SetupError(f"The site cannot be built in {site}, which is part of the {role}. {mend}")
    for source in (*folders.values(), *files):
        if _is_within(source, site):
            raise SetupError(f"The site cannot be built in {site}, which holds its source {source}. {mend}")


def _is_within(path: Path, folder: Path) -> bool:
    """The disk is asked, since it may not tell `Content` from `content`."""
    path = Path(os.path.realpath(path))
    return folder.exists() and any(each.exists() and each.samefile(folder) for each in (path, *path.parents))


def survey(site: Path, sources: Collection[Path]) -> Contents:
    """Raises `SetupError` if the folder has files that are neither a build's nor usual beside one."""
    names = set(names_in(site))
    recorded = digests = _listed(site / RECORD)
    built = set(recorded)
    if not (recorded and isinstance(recorded, dict)):
        # Format 1 has only names, but the list for offline use has the digest and size of most files.
        offline = _listed(site / OFFLINE_LIST)
        digests = {name: offline[name][0] for name in offline} if isinstance(offline, dict) else {}
        built = built or ({*digests, *_NOT_IN_OFFLINE_LIST} if digests else set())
    usual = {name for name in names - built if _LEFT_BY_OTHERS.search(name)}
    built = built or _built_by_mkdocs(site, names - usual, sources)
    if others := names - built - usual:
        raise in_the_way(site, others)
    return Contents(usual, bool(recorded), digests)


def in_the_way(site: Path, names: Collection[str]) -> SetupError:
    return SetupError(
        f"{site} holds what Foefolio did not build: {_some_of(names)}. Nothing was changed.\n"
        "  Move that elsewhere, or into the content folder to publish it, "
        "or build in another folder with `--site-dir`."
    )


def refuse_edited(site: Path, old: Mapping[str, str], new: Mapping[str, str]) -> None:
    """Raises `SetupError` if a built file has neither its old digest nor the one that it is about to have."""
    edited = [
        name
        for name, data in read(site, filter(old.get, names_in(site)))
        if digest(data) not in (old[name], new.get(name))
        # git may have checked the site out with other line ends.
        if digest(data.replace(b"\r\n", b"\n")) != old[name]
    ]
    if edited:
        raise SetupError(
            f"{site} holds what was edited after it was built: {_some_of(edited)}. Nothing was changed.\n"
            "  Make the change in the content or the theme's `custom_dir` if it is to last. "
            "Then delete what was edited, or the whole folder, and build again."
        )


def _some_of(names: Collection[str]) -> str:
    shown = either(sorted(names)[:_MOST_NAMED], "and")
    return f"{len(names):,} files, such as {shown}" if len(names) > _MOST_NAMED else shown


def write_record(site: Path, known: Mapping[str, Written]) -> dict[str, str]:
    """Notes that all of a folder was built. Returns each path with its digest, where it has one.

    The files that are `known` are not read again.
    """
    (site / RECORD).parent.mkdir(exist_ok=True)
    files = {name: known[name].digest if name in known else "" for name in names_in(site)}
    files |= {name: digest(data) for name, data in read(site, files.keys() - known.keys())}
    files[RECORD] = ""
    (site / RECORD).write_bytes(json.dumps({"version": 2, "files": files}, sort_keys=True).encode())
    return files


def write(site: Path, name: str, data: bytes) -> Written:
    with open(make_room(site, name), "wb") as file:  # noqa: PTH123
        file.write(data)
    return Written.of(data)


def make_room(site: Path, name: str) -> str:
    """A file's path, once its folder is there. `Path` would cost more than the writing does."""
    path = f"{site}/{name}"
    try:
        os.mkdir(folder := path.rpartition("/")[0])  # noqa: PTH102
    except FileExistsError:
        pass
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)  # noqa: PTH103
    return path


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def names_in(folder: Path | str, prefix: str = "") -> Iterator[str]:
    """Each file and link, and with a closing slash each empty folder. A `.git` counts as one file."""
    try:
        items = list(os.scandir(folder))
    except FileNotFoundError:
        return
    if prefix and not items:
        yield prefix
    for item in items:
        if item.is_dir(follow_symlinks=False) and item.name not in (".git", "lost+found"):
            yield from names_in(item.path, f"{prefix}{item.name}/")
        else:
            yield prefix + item.name


def files_in(site: Path, suffix: str = "") -> Iterator[tuple[str, bytes]]:
    return read(site, (name for name in names_in(site) if name.endswith(suffix)))


def read(site: Path, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """With plain strings, since `Path` would cost more than the reading does."""
    for name in names:
        if os.path.isfile(path := f"{site}/{name}"):  # noqa: PTH113
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                yield name, file.readall()


def _listed(file: Path) -> Any:
    with suppress(OSError, ValueError, KeyError, TypeError):
        listing = json.loads(file.read_bytes())
        if ("version" in listing or "build" in listing) and isinstance(listing["files"], list | dict):
            return listing["files"]
    return {}


def _built_by_mkdocs(site: Path, names: set[str], sources: Collection[Path]) -> set[str]:
    """MkDocs keeps no list. But it empties the folder, copies files into it, and then writes its indexes."""
    files = {name: site / name for name in names if not (site / name).is_symlink()}
    if "sitemap.xml" not in files:
        return set()
    pages = {
        name for name in files if name.endswith(".html") and _MKDOCS_PAGE.search(files[name].read_bytes())
    }
    indexes = _MKDOCS_INDEXES & files.keys()
    if indexes != _MKDOCS_INDEXES and not ("sitemap.xml.gz" in indexes and pages):
        return set()
    ended = max((files[name].stat() for name in indexes), key=_time_added)

    def is_built(name: str) -> bool:
        about = files[name].stat()
        # A plugin writes after the indexes, and a copy of the site is made in any order.
        in_time = _time_added(about) <= _time_added(ended) or _MKDOCS_THEME_FILE.fullmatch(name)
        if in_time and abs(about.st_mtime - ended.st_mtime) < _LONGEST_BUILD_SECONDS:
            return True
        return any((each / name).is_file() and filecmp.cmp(each / name, files[name]) for each in sources)

    edited = {name for name in pages if files[name].stat().st_mtime > ended.st_mtime + _LONGEST_BUILD_SECONDS}
    return (pages - edited) | indexes | set(filter(is_built, files))


def _time_added(about: os.stat_result) -> int:
    """A file that is moved in keeps the time of its last edit."""
    return max(about.st_mtime_ns, about.st_ctime_ns)

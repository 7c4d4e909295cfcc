"""Writes the service worker, and the list of files that saving the whole site needs."""

from __future__ import annotations

import json
import re
from collections.abc import Container
from pathlib import Path

from foefolio.content.reading.pictures import COPIES
from foefolio.data import THEME
from foefolio.site.browser.assets import Assets
from foefolio.site.writing.ownership import OFFLINE_LIST, Written, digest, names_in, read, write

WORKER = "sw.js"
BUILD_ID = "data/build.json"
# These are saved when they are used, or along with the engine.
_NOT_FOR_READING = re.compile(r"\.(zip|woff2)$|/(js/workshop|vendor/editor)/")
# Nothing in the browser loads these.
_NOT_SAVED = ("entries.json", "sitemap.xml", "404.html")
# Hosts read these and do not serve them. The service worker copes with any others, but has to report them.
_HOST_SETTINGS = (
    "CNAME",
    "_headers",
    "_redirects",
    "_routes.json",
    "_worker.js",
    "netlify.toml",
    "staticwebapp.config.json",
    "vercel.json",
    "web.config",
)


def write_service_worker(
    site: Path, assets: Assets, shell: list[str], unsaved: Container[str], written: dict[str, Written]
) -> None:
    """`shell` names the pages and data that are saved on the first visit, with the assets for reading.

    The files that `written` lacks are read, and added to it.
    """
    unknown = (name for name in names_in(site) if name not in written)
    written |= {name: Written.of(data) for name, data in read(site, unknown)}
    files = {name: written[name][:2] for name in sorted(written) if _is_saved(name) and name not in unsaved}
    # With no connection, a picture's widest copy stands in for it.
    files = {name: file for name, file in files.items() if f"{COPIES}/{name}.webp" not in files}
    build = digest(json.dumps(files).encode())
    pinned = {name: files[name][0] for name in files if name in shell or name in assets.files}
    later = {
        name for name in pinned if name.startswith(assets.runtime_folder) or _NOT_FOR_READING.search(name)
    }
    settings = {
        "build": build,
        "shell": {name: pinned[name] for name in pinned if name not in later},
        "runtime": {name: pinned[name] for name in pinned if name in later},
    }
    totals = {"build": build, "files": len(files), "bytes": sum(size for _, size in files.values())}
    source = (THEME / "workers" / "offline.js").read_text(encoding="utf-8")
    texts = {
        OFFLINE_LIST: json.dumps({"build": build, "files": files}, separators=(",", ":")),
        BUILD_ID: json.dumps(totals),
        WORKER: f"const SITE = {json.dumps(settings)};\n{source}",
    }
    written |= {name: write(site, name, text.encode()) for name, text in texts.items()}


def _is_saved(name: str) -> bool:
    return "/." not in f"/{name}" and name not in _NOT_SAVED and name not in _HOST_SETTINGS


def write_retiring_worker(site: Path) -> None:
    """A preview must never come from a cache, even if a built site was once served at its address."""
    (site / WORKER).write_bytes((THEME / "workers" / "retire.js").read_bytes())

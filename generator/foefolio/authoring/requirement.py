"""Names a source from which another computer can install this very Foefolio.

Foefolio is on no package index. If it came from an address on the web, that address is pinned. A folder or
a file on this computer is no use to a CI runner, so the site then carries a wheel of its own.
"""

from __future__ import annotations

import ipaddress
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

import foefolio
from foefolio.data import SCHEMAS, THEME, sample_folders

WHEEL_NAME = f"foefolio-{foefolio.__version__}-py3-none-any.whl"

_FIXED_DATE = {"SOURCE_DATE_EPOCH": "315532800"}
_WHEEL = "Wheel-Version: 1.0\nGenerator: foefolio\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed_from() -> str | None:
    """The record that the installer left, as PEP 610 defines it."""
    return distribution("foefolio").read_text("direct_url.json")


def public_requirement(record: str | None) -> str | None:
    """A line for requirements.txt, if the record names an HTTPS address that needs no password."""
    try:
        origin = json.loads(record or "")
        address = urlsplit(origin["url"])
        if address.scheme != "https" or "@" in address.netloc or address.query:
            return None
        if not _is_public(address.hostname or ""):
            return None
        url, fragment = address.geturl(), {}
        if vcs := origin.get("vcs_info"):
            url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
        elif digest := origin["archive_info"].get("hashes", {}).get("sha256"):
            fragment["sha256"] = digest
        if "subdirectory" in origin:
            fragment["subdirectory"] = origin["subdirectory"]
    except (ValueError, KeyError, TypeError):
        return None
    return f"foefolio @ {url}#{urlencode(fragment, safe='/')}".rstrip("#")


def own_wheel() -> bytes:
    """The running Foefolio, packed again. The same code gives the same bytes, so git sees no change."""
    about = distribution("foefolio")
    info = f"foefolio-{foefolio.__version__}.dist-info"
    files = dict(_package_files())
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := about.read_text(name):
            files[f"{info}/{name}"] = text.encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            path = Path(folder, "unpacked", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(0o644)
        pack = [sys.executable, "-m", "wheel", "pack", "unpacked"]
        subprocess.run(pack, cwd=folder, env=os.environ | _FIXED_DATE, capture_output=True, check=True)
        return Path(folder, WHEEL_NAME).read_bytes()


def _is_public(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".localhost", ".internal", ".lan"))


def _package_files() -> Iterator[tuple[str, bytes]]:
    folders = {
        "foefolio": Path(foefolio.__file__).parent,
        f"foefolio/{SCHEMAS.name}": SCHEMAS,
        f"foefolio/{THEME.name}": THEME,
        **{f"foefolio/samples/{each.parent.name}/{each.name}": each for each in sample_folders()},
    }
    for prefix, folder in folders.items():
        for path in folder.rglob("*"):
            inside = path.relative_to(folder)
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in inside.parts):
                yield f"{prefix}/{inside.as_posix()}", path.read_bytes()

"""Cold builds, `check` and a save under `serve`, against MkDocs with Material."""

from __future__ import annotations

import compileall
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import foefolio
from benchmarks.measure import Ratio, Usage, run_module

MEMORY_TARGET_MB = 500
PATIENCE_SECONDS = 300


def cold_build(folder: Path) -> Usage:
    shutil.rmtree(folder / "site", ignore_errors=True)
    return run_module(folder, "foefolio" if folder.name == "ours" else "mkdocs", "build")


def measure(small: Path, large: Path, runs: int) -> Iterator[Ratio]:
    # pip compiles what it installs, but not a checkout. The first build fills the download cache.
    compileall.compile_dir(Path(foefolio.__file__).parent, quiet=1)
    cold_build(small / "ours")
    folders = [
        small / "ours",
        small / "all-in-nav",
        small / "none-in-nav",
        large / "ours",
        large / "none-in-nav",
    ]
    rounds = [
        [*map(cold_build, folders), run_module(large / "ours", "foefolio", "check")] for _ in range(runs)
    ]
    ours, all_in_nav, none_in_nav, ours_large, baseline, check = (
        Usage(*(median(getattr(each, name) for each in column) for name in ("cpu", "wall", "megabytes")))
        for column in zip(*rounds, strict=True)
    )
    yield Ratio("Cold build of 400, against every page in the nav", ours.cpu, all_in_nav.cpu, "s", 0.25)
    yield Ratio("Cold build of 400, against none in the nav", ours.cpu, none_in_nav.cpu, "s", 0.6)
    yield Ratio("Cold build of 4,000, against none in the nav", ours_large.cpu, baseline.cpu, "s", 0.6)
    yield Ratio("Cold build of 4,000, against our 400", ours_large.cpu, ours.cpu, "s", 11)
    yield Ratio("Peak memory at 4,000, against the limit", ours_large.megabytes, MEMORY_TARGET_MB, "MB", 1)
    yield Ratio("`check` of 4,000, against that cold build", check.cpu, baseline.cpu, "s", 0.2)
    save = median(_saves(large / "ours", 2 * runs + 1))
    yield Ratio("A save under `serve` at 4,000, against that cold build", save, baseline.wall, "s", 0.05)


def _saves(folder: Path, runs: int) -> Iterator[float]:
    """Seconds from writing an entry until its page shows the change."""
    entry = next((folder / "content").rglob("goblin-warrior.yaml"))
    original = entry.read_text(encoding="utf-8")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/{entry.relative_to(folder / 'content').with_suffix('').as_posix()}/"
    command = [sys.executable, "-m", "foefolio", "serve", "--port", str(port)]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        _wait_for(url, "Goblin Warrior")
        for run in range(runs):
            # An author does not save twice in one beat of the watcher.
            time.sleep(1.3)
            started = time.perf_counter()
            entry.write_text(f"{original}notes: Saved {run} times.\n", encoding="utf-8")
            _wait_for(url, f"Saved {run} times.")
            yield time.perf_counter() - started
    finally:
        server.terminate()
        server.wait()
        entry.write_text(original, encoding="utf-8")


def _wait_for(url: str, words: str) -> None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError), opener.open(url) as response:
            if words in response.read().decode():
                return
        time.sleep(0.05)
    raise RuntimeError(f"{url} never showed {words!r}")

"""Cold and repeated builds, `check` and a save under `serve`, against MkDocs with Material."""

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
from functools import cache
from pathlib import Path
from statistics import median

import foefolio
from benchmarks.measure import Ratio, Usage, peak_megabytes, run_module
from benchmarks.sets import OURS, unpack, write

MEMORY_TARGET_MB = 700
RELEASE = "7223d70"
BOOKS = ("steel-compendium", "fifth-edition", "cairn/monsters", "other-layouts/improved-initiative.json")
PATIENCE_SECONDS = 300


def cold_build(folder: Path) -> Usage:
    shutil.rmtree(folder / "site", ignore_errors=True)
    return run_module(folder, "foefolio" if folder.name == "ours" else "mkdocs", "build")


def build_after_an_edit(folder: Path) -> Usage:
    """The folder has just been built."""
    entry = next((folder / "content").rglob("goblin-warrior.yaml"))
    original = entry.read_text(encoding="utf-8")
    entry.write_text(f"{original}notes: It has been edited.\n", encoding="utf-8")
    try:
        return run_module(folder, "foefolio", "build")
    finally:
        entry.write_text(original, encoding="utf-8")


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
        [
            *map(cold_build, folders),
            *map(build_after_an_edit, (small / "ours", large / "ours")),
            run_module(large / "ours", "foefolio", "check"),
        ]
        for _ in range(runs)
    ]
    ours, all_in_nav, none_in_nav, ours_large, baseline, again, again_large, check = medians(rounds)
    yield wall_ratio("Cold build of 400, against every page in the nav", ours, all_in_nav, 0.25)
    yield wall_ratio("Cold build of 400, against none in the nav", ours, none_in_nav, 0.7)
    yield wall_ratio("A build of 400 after one edit, against a cold one", again, ours, 0.3)
    yield wall_ratio("A build of 4,000 after one edit, against a cold one", again_large, ours_large, 0.3)
    yield wall_ratio("Cold build of 4,000, against none in the nav", ours_large, baseline, 0.45)
    yield wall_ratio("Cold build of 4,000, against our 400", ours_large, ours, 11)
    memory = peak_megabytes(large / "ours", "foefolio", "build")
    yield Ratio(
        "Peak memory at 4,000 over all processes, against the limit", memory, MEMORY_TARGET_MB, "MB", 1
    )
    yield wall_ratio("`check` of 4,000, against that cold build", check, baseline, 0.2)
    save = median(_saves(large / "ours", 2 * runs + 1))
    yield Ratio("A save under `serve` at 4,000, against that cold build", save, baseline.wall, "s", 0.05)


@cache
def corpus_twice(work: Path, corpus: Path) -> dict[Path, Path]:
    """The release's own content and the corpus, built in `now` and in `then`. Gives the Python of each."""
    release = unpack(RELEASE, work)
    run_module(release, "pip", "install", "--no-deps", "--target", "installed", ".")
    sources = {work / "now": Path(foefolio.__file__).parent.parent, work / "then": release / "installed"}
    shutil.copytree(release / "content", work / "now/content")
    write(work / "now/mkdocs.yml", OURS)
    for number, book in enumerate(BOOKS):
        run_module(work / "now", "foefolio", "import", str(corpus / book), "--into", f"content/book-{number}")
    shutil.copytree(work / "now", work / "then")
    for folder, source in sources.items():
        compileall.compile_dir(source, quiet=1)
        run_module(folder, "foefolio", "build", source=source)
    return sources


def against_the_release(work: Path, corpus: Path, runs: int) -> Iterator[Ratio]:
    sources = corpus_twice(work, corpus)

    def build(folder: Path) -> Usage:
        shutil.rmtree(folder / "site", ignore_errors=True)
        return run_module(folder, "foefolio", "build", source=sources[folder])

    now, then, again = medians(
        [[*map(build, sources), build_after_an_edit(work / "now")] for _ in range(runs)]
    )
    entries = len([*work.glob("now/content/**/*.yaml")])
    yield wall_ratio(
        f"Cold build of the corpus, {entries} entries, against release {RELEASE}", now, then, 0.6
    )
    yield wall_ratio("A build of the corpus after one edit, against a cold one", again, now, 0.3)


def many_rules_pages(work: Path) -> Iterator[Ratio]:
    sizes = []
    for count in (500, 50):
        folder = work / f"rules-{count}"
        write(folder / "mkdocs.yml", OURS)
        for number in range(count):
            write(folder / f"content/book/rule-{number:03}.md", f"# Rule {number}\n\n{'It holds. ' * 100}\n")
        run_module(folder, "foefolio", "build")
        sizes.append(sum(path.stat().st_size for path in folder.glob("site/book/*/index.html")) / 1e6)
    yield Ratio("HTML of 500 rules pages, against 50", sizes[0], sizes[1], "MB", 11)


def medians(rounds: list[list[Usage]]) -> list[Usage]:
    return [
        Usage(median(each.cpu for each in column), median(each.wall for each in column))
        for column in zip(*rounds, strict=True)
    ]


def wall_ratio(name: str, ours: Usage, baseline: Usage, target: float) -> Ratio:
    return Ratio(name, ours.wall, baseline.wall, "s", target, (ours.cpu, baseline.cpu))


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

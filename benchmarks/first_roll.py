"""From navigation to the first roll, against a stock Pyodide worker that runs the same engine."""

from __future__ import annotations

import gzip
import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright

from benchmarks.hosting import SlowLine, chromium, hosted
from benchmarks.measure import Ratio
from benchmarks.sets import PROJECT, foefolio
from foefolio.site.browser import vendor

SIZE_TARGET_MB = 5.3
READING_TARGET_MB = 0.4
READING_MS = 6000
TRACKER = "tools/draw-steel-fight/?start=encounters/brazier-chamber"
PAGES = ("volume-1/goblins/goblin-warrior/", "volume-1/goblins/goblin-assassin/")

# Clicks the first roll as soon as the page can take a click, and notes when the result appears.
ROLL_AT_ONCE = """
addEventListener("DOMContentLoaded", () => {
  window.rolled = new Promise((resolve) => new MutationObserver(
    () => document.querySelector("[data-total]") && resolve(performance.now())
  ).observe(document.body, { childList: true, subtree: true }));
  document.querySelector("[data-roll]").click();
});
"""


TRACKER_READY = """
window.rolled = new Promise((resolve) => new MutationObserver(
  () => document.querySelector(".helm") && !document.querySelector(".queued") && resolve(performance.now())
).observe(document, { childList: true, subtree: true }));
"""

WITHIN_A_MINUTE = """Promise.race([
  window.rolled,
  new Promise((_, reject) => setTimeout(reject, 60000, new Error("No result came in a minute."))),
])"""


def measure(playwright: Playwright, site: Path, work: Path, runs: int) -> Iterator[Ratio]:
    yield from _on_a_slow_line(playwright, site, runs)
    yield from _over_loopback(playwright, site, runs)
    yield _tracker(playwright, work / "four-games/site", runs)


def _on_a_slow_line(playwright: Playwright, site: Path, runs: int) -> Iterator[Ratio]:
    rounds = []
    for _ in range(runs):
        with hosted(site, line=SlowLine()) as url, chromium(playwright) as context:
            context.add_init_script(ROLL_AT_ONCE)
            page = context.pages[0]
            rolled = _time_to_roll(page, url + PAGES[0], 0)
            page.wait_for_load_state()
            rounds.append(
                (rolled, page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart"))
            )
    rolled, loaded = (median(column) / 1000 for column in zip(*rounds, strict=True))
    yield Ratio("First roll on a slow line, against that page's load", rolled, loaded, "s", 1.5)
    with hosted(site, line=(line := SlowLine())) as url, chromium(playwright) as context:
        for route in (PAGES[0], "glossary/"):
            context.pages[0].goto(url + route)
            context.pages[0].wait_for_timeout(2 * READING_MS)
    yield Ratio(
        "A first visit that only reads, gzipped, against the limit",
        line.sent / 1e6,
        READING_TARGET_MB,
        "MB",
        1,
    )


def _tracker(playwright: Playwright, site: Path, runs: int) -> Ratio:
    foefolio(PROJECT, "build", "--site-dir", site)
    sheet = json.loads((site / "data/sheets/encounters/brazier-chamber.json").read_bytes())
    request = {"op": "draw-steel.fight", "plan": sheet["plan"], "cast": sheet["cast"]}
    with hosted(site) as ours_url, hosted(stock_site(site, request)) as stock_url:
        sides = (ours_url + TRACKER, TRACKER_READY), (stock_url, ROLL_AT_ONCE)
        rounds = [[_visits(playwright, url, url, script)[2] for url, script in sides] for _ in range(runs)]
    ours, theirs = (median(column) / 1000 for column in zip(*rounds, strict=True))
    return Ratio("Tracker ready on a return visit, with four games", ours, theirs, "s", 0.45)


def _over_loopback(playwright: Playwright, site: Path, runs: int) -> Iterator[Ratio]:
    stock = stock_site(site, {"op": "draw-steel.power_roll", "bonus": 2})
    served: set[Path] = set()
    with hosted(site, served) as ours_url, hosted(stock) as stock_url:
        sites = [ours_url + page for page in PAGES], [stock_url, f"{stock_url}?next"]
        rounds = [[_visits(playwright, *pages) for pages in sites] for _ in range(runs)]
    for index, (name, target) in enumerate(
        {"first visit": 1.0, "next page": 0.1, "return visit": 0.35}.items()
    ):
        ours, theirs = (median(each[side][index] for each in rounds) for side in (0, 1))
        yield Ratio(f"Navigation to first roll, {name}", ours / 1000, theirs / 1000, "s", target)
    size = sum(len(gzip.compress(path.read_bytes())) for path in served if path.is_file())
    yield Ratio(
        "All that those visits download, gzipped, against the limit", size / 1e6, SIZE_TARGET_MB, "MB", 1
    )


def _visits(
    playwright: Playwright, first: str, second: str, script: str = ROLL_AT_ONCE
) -> tuple[float, float, float]:
    """A first visit, the next page, and a return after the browser has been closed."""
    with tempfile.TemporaryDirectory() as profile:
        with chromium(playwright, profile) as context:
            context.add_init_script(script)
            times = (
                _time_to_roll(context.pages[0], first, READING_MS),
                _time_to_roll(context.pages[0], second, 0),
            )
        with chromium(playwright, profile) as context:
            context.add_init_script(script)
            return *times, _time_to_roll(context.pages[0], first, 0)


def _time_to_roll(page: Page, url: str, then_read_ms: int) -> float:
    # A browser that has just started is still busy with itself.
    page.wait_for_timeout(1500)
    page.goto(url, wait_until="domcontentloaded")
    milliseconds: float = page.evaluate(WITHIN_A_MINUTE)
    page.wait_for_timeout(then_read_ms)
    return milliseconds


def stock_site(site: Path, request: dict[str, object]) -> Path:
    stock = Path(
        shutil.copytree(Path(__file__).with_name("stock"), site.with_name("stock"), dirs_exist_ok=True)
    )
    [pyodide] = (package for package in vendor.pinned() if package.name == "pyodide")
    for name, data in vendor.obtain(pyodide).items():
        (stock / name).write_bytes(data)
    shutil.copy(next(site.glob("assets/*/engine.zip")), stock)
    settings = json.loads(next(site.glob("assets/*/engine.json")).read_bytes())
    task = {"rules": settings["rules"], "declared": settings["declared"], "request": request}
    (stock / "task.json").write_text(json.dumps(task))
    return stock

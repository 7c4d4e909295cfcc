"""How long the workshop keeps a reader waiting: on a first visit over a slow line, and on a return."""

from __future__ import annotations

import gzip
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright

from benchmarks.builds import RELEASE, corpus_twice
from benchmarks.hosting import SlowLine, chromium, hosted
from benchmarks.measure import Ratio, interleaved

SIZE_TARGET_MB = 7
SETTLING_MS = 10_000
"""Time to keep the bytecode, and all that works offline."""
CREATURES = ("draw-steel/goblins/goblin-warrior", "opposition/monsters/gorewolf")

WATCH = """
const when = (selector) => new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector(selector)) resolve(performance.now() / 1000);
}).observe(document, { childList: true, attributes: true, subtree: true }));
window.typable = when(`.bench:has(.live-block .name) [data-path='["name"]']`);
window.checked = when(".bench:not([aria-busy]) .live-block .name");
"""

# A return visit is quick only once the first has kept the compiler's bytecode.
KEPT = """async () => {
  for (let tries = 0; tries < 600; tries++) {
    if ((await (await caches.open("foefolio-workshop:/assets/")).keys()).length) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error("The bytecode was never kept.");
}"""


def measure(playwright: Playwright, work: Path, corpus: Path, runs: int) -> Iterator[Ratio]:
    now, then = (folder / "site" for folder in corpus_twice(work, corpus))
    yield from first_visit(playwright, now, runs)
    yield from return_visit(playwright, now, then, runs)


def first_visit(playwright: Playwright, site: Path, runs: int) -> Iterator[Ratio]:
    rounds = []
    for _ in range(runs):
        with hosted(site, line=SlowLine()) as url, chromium(playwright) as context:
            typable = _open(context.pages[0], url, CREATURES[0], "typable")
            context.pages[0].wait_for_load_state()
            loaded = context.pages[0].evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
            rounds.append((typable, loaded / 1000))
    typable, loaded = map(median, zip(*rounds, strict=True))
    yield Ratio("Typing in the workshop on a slow line, against that page's load", typable, loaded, "s", 2)

    served: set[Path] = set()
    with hosted(site, served) as url, chromium(playwright) as context:
        _open(context.pages[0], url, CREATURES[0], "checked")
        context.pages[0].wait_for_timeout(SETTLING_MS)
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in served if path.is_file()) / 1e6
    yield Ratio("A first visit to the workshop, gzipped, against the limit", size, SIZE_TARGET_MB, "MB", 1)


def return_visit(playwright: Playwright, now: Path, then: Path, runs: int) -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as profiles, hosted(now) as ours, hosted(then) as theirs:
        urls = {"now": ours, "then": theirs}

        def visit(side: str, creature: str, rest_ms: int = 0) -> float:
            with chromium(playwright, f"{profiles}/{side}") as context:
                seconds = _open(context.pages[0], urls[side], creature, "checked")
                context.pages[0].wait_for_timeout(rest_ms)
                if side == "now":
                    context.pages[0].evaluate(KEPT)
                return seconds

        for creature in CREATURES:
            for side in urls:
                visit(side, creature, SETTLING_MS)
            times = interleaved(runs, {side: partial(visit, side, creature) for side in urls})
            name = f"Workshop's return visit until `{creature}` is checked, against release {RELEASE}"
            yield Ratio(name, times["now"], times["then"], "s", 0.5)


def _open(page: Page, url: str, creature: str, until: str) -> float:
    page.add_init_script(WATCH)
    # A browser that has just started is still busy with itself.
    page.wait_for_timeout(1500)
    page.goto(f"{url}workshop/?from={creature}", wait_until="commit")
    return float(page.evaluate(f"window.{until}"))

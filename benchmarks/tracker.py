"""The tracker's first screen on a slow line, and a step after 500 logged steps."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Playwright

from benchmarks.hosting import SlowLine, chromium, hosted
from benchmarks.measure import Ratio
from benchmarks.sets import PROJECT, foefolio

LOGGED_STEPS = 500
STEPS_IN_A_RUN = 15
TUTORIAL = "tools/draw-steel-fight/?start=encounters/brazier-chamber"

# Notes when a foe's health is in the roster, with the abilities of the one in hand beside it.
READABLE = """
window.readable = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector(".lineup [data-figure=Pool]") && document.querySelector(".hand .ability")) {
    document.body.offsetHeight;
    resolve(performance.now());
  }
}).observe(document, { childList: true, subtree: true }));
"""

# One tracker takes turns between a new fight and the long one. A step is asked, saved, drawn and laid out.
PLAY = """async ([logged, samples]) => {
  const tracker = document.querySelector("ff-tracker");
  const long = tracker.fight;
  const { game, name, cast, entries } = long;
  const opening = structuredClone({ game, name, cast, entries, at: 0 });
  const action = { do: "heal", counter: "temporary", amount: 1, targets: [{ id: "f9" }] };
  const step = () => tracker.run("top", () => tracker.perform(action));
  async function time(fight) {
    tracker.fight = fight;
    tracker.draw();
    document.body.offsetHeight;
    const started = performance.now();
    await step();
    document.body.offsetHeight;
    return performance.now() - started;
  }
  while (long.at < logged) {
    const before = long.at;
    await step();
    if (long.at === before) throw new Error("The step was refused.");
  }
  const times = [];
  for (let sample = 0; sample < samples; sample++) {
    const fresh = await long.constructor.from(structuredClone(opening));
    await fresh.save();
    times.push([await time(fresh), await time(long)]);
  }
  return times;
}"""


def measure(playwright: Playwright, work: Path, runs: int) -> Iterator[Ratio]:
    foefolio(PROJECT, "build", "--site-dir", work / "shipped")
    yield _first_screen(playwright, work / "shipped", runs)
    with hosted(work / "shipped") as url, chromium(playwright) as context:
        page = context.pages[0]
        page.goto(url + TUTORIAL)
        page.wait_for_selector(".arena:not(:has(.queued))")
        first, late = map(
            median, zip(*page.evaluate(PLAY, [LOGGED_STEPS, runs * STEPS_IN_A_RUN]), strict=True)
        )
    yield Ratio(f"A tracker step after {LOGGED_STEPS}, against the first", late, first, "ms", 1.5)


def _first_screen(playwright: Playwright, site: Path, runs: int) -> Ratio:
    rounds = []
    for _ in range(runs):
        with hosted(site, line=SlowLine()) as url, chromium(playwright) as context:
            context.add_init_script(READABLE)
            page = context.pages[0]
            # A browser that has just started is still busy with itself.
            page.wait_for_timeout(1500)
            page.goto(url + TUTORIAL)
            loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
            rounds.append((page.evaluate("window.readable"), loaded))
    readable, loaded = (median(column) / 1000 for column in zip(*rounds, strict=True))
    return Ratio("Tracker readable on a slow line, against that page's load", readable, loaded, "s", 2)

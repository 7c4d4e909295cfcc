"""A tracker step after 500 logged steps, against a fight's first step."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Playwright

from benchmarks.hosting import chromium, hosted
from benchmarks.measure import Ratio
from benchmarks.sets import PROJECT, foefolio

LOGGED_STEPS = 500
STEPS_IN_A_RUN = 15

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
    with hosted(work / "shipped") as url, chromium(playwright) as context:
        page = context.pages[0]
        page.goto(f"{url}tools/draw-steel-fight/?start=encounters/brazier-chamber")
        page.wait_for_selector(".helm")
        first, late = map(
            median, zip(*page.evaluate(PLAY, [LOGGED_STEPS, runs * STEPS_IN_A_RUN]), strict=True)
        )
    yield Ratio(f"A tracker step after {LOGGED_STEPS}, against the first", late, first, "ms", 1.5)

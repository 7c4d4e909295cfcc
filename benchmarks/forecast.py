"""A forecast: its steps against the release's, its first estimate in Chromium, and how it grows."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Playwright

from benchmarks.hosting import chromium, hosted
from benchmarks.measure import Ratio
from benchmarks.sets import PROJECT, foefolio, unpack

RELEASE = "7223d70"
TUTORIAL = "encounters/brazier-chamber"
FIGHTS = {
    TUTORIAL: ("the tutorial fight", "draw-steel/heroes/the-late-watch"),
    "fifth-edition/the-casting-pit": ("a fifth edition fight", "fifth-edition/heroes/the-night-shift"),
}
"""By the encounter's route: what the table calls it, and its party."""
FIRST_ESTIMATE = 100
"""So many fights bring the margin within 10 points, whatever the chance."""
PRESSES = {
    "A first estimate": (f"{TUTORIAL}/", 2_000),
    "One asked for at once": (f"{TUTORIAL}/", 0),
    "One asked for at once in the builder": (f"tools/draw-steel-builder/?from={TUTORIAL}", 0),
}
"""The page, and the milliseconds from the engine's start until the GM presses the button."""

NOTE_THE_START = """SharedWorker = class extends SharedWorker {
  constructor(...given) { window.startedAt ??= performance.now(); super(...given); }
}"""

PRESS_FORECAST = """async ([pause, many]) => {
  const engine = await import(new URL("engine.js", document.querySelector('script[src$="main.js"]').src));
  await engine.engineStarted;
  const start = performance.now() - startedAt;
  await new Promise((resolve) => setTimeout(resolve, pause));
  const button = () => document.querySelector("[data-forecast], ff-forecast .running button");
  while (!button()) await new Promise((resolve) => setTimeout(resolve));
  const pressed = performance.now();
  button().click();
  const until = (holds) => new Promise((resolve) => new MutationObserver(() => {
    const said = /(\\d+) of .* ±(\\d+)/.exec(document.querySelector("ff-forecast .running")?.textContent);
    if (said && holds(Number(said[1]), Number(said[2]))) resolve(performance.now() - pressed);
  }).observe(document.body, { subtree: true, childList: true, characterData: true }));
  const estimate = await until((_, margin) => margin <= 10);
  const all = await until((fights) => fights >= many);
  return { start, estimate, all };
}"""

# A return visit is quick only once the first has kept the engine's bytecode.
BYTECODE_KEPT = """async () => {
  for (let tries = 0; tries < 600; tries++) {
    const name = (await caches.keys()).find((each) => each.startsWith("foefolio-bytecode"));
    if (name && (await (await caches.open(name)).keys()).length) return;
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  throw new Error("The bytecode was never kept.");
}"""


def measure(playwright: Playwright, work: Path, runs: int) -> Iterator[Ratio]:
    foefolio(PROJECT, "build", "--site-dir", site := work / "shipped")
    release = unpack(RELEASE, work)
    for route, (name, _) in FIGHTS.items():
        rounds = [
            (_played(_request(site, route))["step"], _run("release_steps.py", release, route))
            for _ in range(runs)
        ]
        now, then = (median(column) * 1000 for column in zip(*rounds, strict=True))
        yield Ratio(f"A step in a forecast of {name}, against release {RELEASE}", now, then, "ms", 0.3)
    yield from _in_chromium(playwright, site, runs)
    yield from _ten_times(_request(site, TUTORIAL), runs)


def _request(site: Path, route: str) -> dict[str, Any]:
    encounter, party = (
        json.loads((site / f"data/sheets/{each}.json").read_bytes()) for each in (route, FIGHTS[route][1])
    )
    return {
        "op": f"{encounter['system']}.forecast",
        "cast": [*{each["route"]: each for each in encounter["cast"] + party["cast"]}.values()],
        "plan": encounter["plan"] | {"heroes": [hero["route"] for hero in party["cast"]]},
        "fights": FIRST_ESTIMATE,
    }


def _played(request: dict[str, Any]) -> Any:
    return _run("forecast_steps.py", PROJECT, request)


def _run(script: str, checkout: Path, given: object) -> Any:
    """With the checkout's own Foefolio. JSON goes in, and comes out."""
    command = [sys.executable, "-P", str(Path(__file__).with_name(script))]
    environment = os.environ | {"PYTHONPATH": str(checkout / "generator")}
    sent = json.dumps(given).encode()
    return json.loads(subprocess.check_output(command, input=sent, cwd=checkout, env=environment))


def _in_chromium(playwright: Playwright, site: Path, runs: int) -> Iterator[Ratio]:
    def visit(profile: str, route: str, pause: int) -> dict[str, float]:
        with chromium(playwright, profile) as context:
            page = context.pages[0]
            page.add_init_script(NOTE_THE_START)
            page.goto(url + route)
            milliseconds: dict[str, float] = page.evaluate(PRESS_FORECAST, [pause, FIRST_ESTIMATE])
            page.evaluate(BYTECODE_KEPT)
            return milliseconds

    def two_visits(route: str, pause: int) -> dict[str, dict[str, float]]:
        with tempfile.TemporaryDirectory() as profile:
            return {which: visit(profile, route, pause) for which in ("first", "return")}

    def ratio(name: str, press: str, which: str, key: str) -> Ratio:
        ours, start = (median(each[press][which][side] for each in rounds) / 1000 for side in (key, "start"))
        return Ratio(f"{name} on a {which} visit, against the engine's start", ours, start, "s", 1)

    with hosted(site) as url:
        rounds = [{name: two_visits(*press) for name, press in PRESSES.items()} for _ in range(runs)]
    for name in PRESSES:
        yield from (ratio(name, name, which, "estimate") for which in ("first", "return"))
    yield from (ratio(f"{FIRST_ESTIMATE} fights", next(iter(PRESSES)), w, "all") for w in ("first", "return"))


def _ten_times(request: dict[str, Any], runs: int) -> Iterator[Ratio]:
    few, many = FIRST_ESTIMATE, 10 * FIRST_ESTIMATE
    rounds = [[_played(request | {"fights": count}) for count in (many, few)] for _ in range(runs)]
    for name, key, unit, target in (
        ("Time for", "seconds", "s", 11),
        ("Peak memory of", "megabytes", "MB", 1.05),
    ):
        ours, baseline = (median(each[side][key] for each in rounds) for side in (0, 1))
        yield Ratio(f"{name} a forecast of {many:,} fights, against {few}", ours, baseline, unit, target)

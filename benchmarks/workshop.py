"""From a key in the workshop to the redrawn stat block, against a bare compile in stock Pyodide."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from playwright.sync_api import Page, Playwright

from benchmarks.first_roll import stock_site
from benchmarks.hosting import chromium, hosted
from benchmarks.measure import Ratio, interleaved

EDITS_A_RUN = 7
PATIENCE_MS = 120_000

BARE = """async () => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const pyodide = await loadPyodide();
  const unpack = async (name, extractDir) =>
    pyodide.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip", { extractDir });
  await unpack("engine.zip", "/compiler/python");
  await unpack("files.zip", "/compiler");
  const render = pyodide.runPython(`
import sys
sys.path.insert(0, "/compiler/python")
from pathlib import Path
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
def render(text):
    catalog = compile_content(Project(Path(), games=Games()), Texts({"entry.yaml": text}))
    return sum(len(Renderer(catalog).view().stat_block(entry)) for entry in catalog.entries)
render`);
  let edits = 0;
  window.edit = (text) => {
    const started = performance.now();
    if (!render(`${text}notes: Edit ${++edits}.\\n`)) throw new Error("It did not compile.");
    return performance.now() - started;
  };
}"""

OURS = """() => new Promise((resolve) => {
  const field = document.querySelector(`[data-path='["name"]']`);
  const started = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    document.body.offsetHeight;
    resolve(performance.now() - started);
  });
  watcher.observe(document.querySelector(".live-block"), { childList: true });
  field.value += "x";
  field.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def measure(playwright: Playwright, sites: Mapping[int, Path], runs: int) -> Iterator[Ratio]:
    for size, site in sites.items():
        content, stock = site.with_name("content"), stock_site(site, {})
        entry = min(content.rglob("thorn-dragon.yaml"))
        route = entry.relative_to(content).with_suffix("").as_posix()
        shutil.unpack_archive(site / "data/workshop/compiler.zip", stock)
        with hosted(site) as url, hosted(stock) as stock_url, chromium(playwright) as context:
            bare, ours = context.pages[0], context.new_page()
            bare.goto(stock_url)
            bare.evaluate(BARE)
            ours.goto(f"{url}workshop/?from={route}")
            ours.wait_for_selector(".bench:not([aria-busy]) .name", timeout=PATIENCE_MS)
            times = _edits(ours, bare, entry.read_text("utf-8"), runs)
        name = f"An edit to the Thorn Dragon at {size:,}, against a bare compile"
        yield Ratio(name, times["ours"], times["bare"], "ms", 1.5)


def _edits(ours: Page, bare: Page, text: str, runs: int) -> dict[str, float]:
    def after_rest(page: Page, script: str) -> float:
        """The workshop saves in the pause after an edit, and the other must not pay for that."""
        page.bring_to_front()
        page.wait_for_timeout(900)
        return float(page.evaluate(script, text))

    measures = {
        "ours": lambda: after_rest(ours, OURS),
        "bare": lambda: after_rest(bare, "(text) => edit(text)"),
    }
    interleaved(2, measures)
    return interleaved(EDITS_A_RUN * runs, measures)

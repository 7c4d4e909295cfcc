"""Rolls and first answers that the build has worked out, while the engine is held back."""

import json
import threading

import pytest
from playwright.sync_api import expect

from support.pages import PATIENCE_MS, until, wait_for_engine
from support.server import Host

pytestmark = pytest.mark.slow

WARRIOR = "draw-steel/goblins/goblin-warrior/"
ENGINE_FILES = ("pyodide", "engine.zip", "python_stdlib.zip")


@pytest.fixture
def held(shipped_project):
    """A host that sends none of the engine until `release` is set."""
    with Host({"/site/": shipped_project / "site"}) as host:
        host.release = threading.Event()
        host.intercept = lambda request: (
            "pyodide" in request.path and not host.release.wait(PATIENCE_MS / 1000)
        )
        yield host
        host.release.set()


def engine_requests(host):
    return [path for path in host.requests if any(name in path for name in ENGINE_FILES)]


def test_a_roll_is_shown_at_once_and_gains_its_working_from_the_same_faces(first_visit, held):
    page = first_visit(service_workers="block")
    page.goto(held.url + WARRIOR)
    power = page.locator(".power").first
    for _ in range(2):
        power.get_by_role("button", name="edge").click()
    expect(power.locator(".tiers small")).to_have_text(["0%", "36%", "64%"])
    assert engine_requests(held) == []

    power.locator("[data-roll]").click()
    result = page.get_by_role("log").locator("[data-total]")
    expect(result).to_contain_text("Dice: ")
    first, second = map(int, result.locator("small").inner_text().removeprefix("Dice: ").split(", "))
    total = first + second + 2
    assert result.get_attribute("data-total") == str(total)
    expect(power.locator("[aria-current]")).to_have_attribute("data-row", "2" if total <= 11 else "3")

    held.release.set()
    wait_for_engine(page)
    expect(result.locator("small")).to_contain_text(f"{first} + {second}")
    expect(result).to_have_attribute("data-total", str(total))
    power.locator("[data-roll]").click()
    expect(result).to_have_count(2)
    expect(result.last).not_to_contain_text("Dice: ")


def test_a_visited_stat_block_rolls_offline_though_the_engine_was_never_fetched(first_visit, held):
    page = first_visit()
    page.goto(held.url + WARRIOR)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    kept = "async () => (await caches.match(location.href + 'index.html')) !== undefined"
    until(page, lambda: page.evaluate(kept), "the page to be saved")
    page.goto(held.url + "glossary/", wait_until="networkidle")
    assert engine_requests(held) == []
    held.stop()
    page.goto(held.url + WARRIOR)
    for rolls in (1, 2):
        page.locator(".power [data-roll]").first.click()
        expect(page.locator("[data-total]")).to_have_count(rolls)
        page.wait_for_timeout(500)
    expect(page.get_by_text("could not load")).to_have_count(0)


def test_every_calculator_shows_its_first_answer_and_fetches_the_engine(first_visit, held, shipped_project):
    site = shipped_project / "site"
    page = first_visit(service_workers="block")
    routes = [
        path.parent.relative_to(site).as_posix()
        for path in sorted(site.rglob("index.html"))
        if '"answers":[[' in path.read_text(encoding="utf-8")
    ]
    tools = {path.name for path in (site / "tools").iterdir() if path.is_dir()} - {"player-view"}
    assert {f"tools/{name}" for name in tools if not name.endswith(("-fight", "-builder"))} < set(routes)
    for route in routes:
        page.goto(f"{held.url}{route}/")
        expect(page.locator(".widget .waiting, .widget[aria-busy]"), route).to_have_count(0)
        expect(page.get_by_role("alert"), route).to_have_count(0)
    assert engine_requests(held)
    assert page.evaluate("document.documentElement.dataset.engine") is None


def test_the_page_looks_up_what_the_engine_answers_and_its_dice_are_fair(page, shipped):
    page.goto(shipped + WARRIOR)
    request = json.loads(page.locator(".power [data-roll]").first.get_attribute("data-roll"))
    wrong, counts = page.evaluate(
        """async (printed) => {
            const main = document.querySelector('script[src$="main.js"]').src;
            const [{ knownRoll }, { ask }] = await Promise.all(["known.js", "engine.js"].map((name) => import(new URL(name, main))));
            const wrong = [];
            for (let at = 0; at < 900; at++) {
                const [first, second, edges, banes] = [at % 10, (at / 10) % 10, (at / 100) % 3, at / 300].map(Math.floor);
                const request = { banes, edges, ...printed };
                const faces = [first, second];
                const known = knownRoll(request, () => faces.shift());
                const whole = await ask({ ...request, dice: [first + 1, second + 1] });
                if (Object.keys(known).some((key) => String(known[key]) !== String(whole[key]))) wrong.push(known);
            }
            const counts = Array(10).fill(0);
            for (let at = 0; at < 20000; at++) for (const face of knownRoll(printed).dice) counts[face - 1]++;
            return [wrong, counts];
        }""",
        request,
    )
    assert wrong == []
    # Seven standard deviations.
    assert all(abs(count - 4000) < 420 for count in counts)

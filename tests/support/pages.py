"""Looking at pages in the browser."""

import time
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from foefolio.site.browser import vendor

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1366, "height": 900}
# Every host but loopback is blocked. Playwright's `route()` would do that too, but turns the HTTP cache off.
CHROMIUM_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
# No test is timed, and a busy machine can take most of a minute to start the workshop's compiler.
PATIENCE_MS = 120_000

expect.set_options(timeout=PATIENCE_MS)


def figure(within, label):
    """A large number in a calculator's strip."""
    return within.locator(f'[data-figure="{label}"]')


def results(within):
    return within.locator('[role="log"] [data-total]')


def wait_for_engine(page):
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")


def wait_for_modules(page):
    """Waits for the scripts that elements name, which load after the page has."""
    page.evaluate(
        """async () => {
            const main = document.querySelector('script[src$="main.js"]').src;
            const named = [...document.querySelectorAll("[data-module]")];
            await Promise.all(named.map((each) => import(new URL(`../${each.dataset.module}`, main))));
        }"""
    )


def until(page, found, what):
    """Asks until there is an answer. Playwright's `wait_for_function` would take a promise for one."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (result := found()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {what}")
        page.wait_for_timeout(100)
    return result


def copied(page, label):
    """Clicks a button, and gives what that puts on the clipboard."""
    page.evaluate("navigator.clipboard.writeText('')")
    page.get_by_role("button", name=label, exact=True).click()
    return until(page, lambda: page.evaluate("navigator.clipboard.readText()"), f"{label} to copy something")


def ask(page, requests):
    """The answers of the page's own engine."""
    return page.evaluate(
        """async (requests) => {
            const main = document.querySelector('script[src$="main.js"]').src;
            const { ask } = await import(new URL("engine.js", main));
            return JSON.stringify(await Promise.all(requests.map((request) => ask(request))));
        }""",
        requests,
    )


def covered_by_dice(page):
    """The links and buttons on which a touch would roll some other die."""
    return page.evaluate(
        """async () => {
            await document.fonts.ready;
            const covered = (control) => {
                control.scrollIntoView({ block: "center", behavior: "instant" });
                return [...control.getClientRects()].some((box) =>
                    [box.top + 3, box.bottom - 3].some((y) =>
                        [box.left + 3, box.left + box.width / 2, box.right - 3].some((x) => {
                            const hit = document.elementFromPoint(x, y)?.closest("[data-roll]");
                            return hit && hit !== control;
                        })));
            };
            const controls = [...document.querySelectorAll("main :is(a, button, summary)")];
            return controls.filter((each) => each.checkVisibility() && covered(each)).map((each) => each.textContent);
        }"""
    )


def sideways_overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


@cache
def _axe():
    [package] = vendor.pinned(Path(__file__).with_name("axe.json"))
    return vendor.obtain(package)["axe.min.js"].decode()


def violations(page):
    """What axe-core finds, as `rule: element` lines."""
    if not page.evaluate("Boolean(window.axe?.run)"):
        page.evaluate(_axe())
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((result) => result.violations)")
    return [f"{each['id']}: {node['html'][:160]}" for each in found for node in each["nodes"]]


def wait_until_cached(page, *endings):
    def has_all():
        urls = cached(page)
        return all(any(url.endswith(ending) for url in urls) for ending in endings)

    until(page, has_all, f"{endings} to be cached")


def cached(page):
    return page.evaluate(
        """async () => (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
            .flat().map((request) => request.url)"""
    )

"""Looking at pages in the browser."""

from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from foefolio.site import vendor

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1366, "height": 900}
# Every host but loopback is blocked. Playwright's `route()` would do that too, but turns the HTTP cache off.
CHROMIUM_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
# A test is over before optimising Python's WebAssembly could pay for itself.
CHROMIUM_FLAGS += ["--js-flags=--liftoff-only"]

expect.set_options(timeout=40_000)


def figure(within, label):
    """A large number in a calculator's strip."""
    return within.locator(f'[data-figure="{label}"]')


def results(within):
    return within.locator('[role="log"] [data-total]')


def wait_for_engine(page):
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")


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
    for _ in range(400):
        urls = cached(page)
        if all(any(url.endswith(ending) for url in urls) for ending in endings):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{endings} were never cached")


def cached(page):
    return page.evaluate(
        """async () => (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
            .flat().map((request) => request.url)"""
    )

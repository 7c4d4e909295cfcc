import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from foefolio.browser import SETTING, find_chromium
from support.pages import CHROMIUM_FLAGS, DESKTOP, PATIENCE_MS, ask
from support.server import Host
from support.workshop import button, go

# A page may still be waiting for the engine, and would then save its fight again, for the next test to find.
CLEAR_FOR_GOOD = "Storage.prototype.setItem = () => {}; localStorage.clear()"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The headless shell is Chromium without its windows and menus, and opens a page in half the time.
        path = os.environ.get(SETTING) or shutil.which("chromium-headless-shell") or find_chromium()
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shipped(shipped_project):
    """The URL of the shipped site, under a sub-path."""
    with Host({"/table/foes/": shipped_project / "site"}, unchanging=True) as host:
        yield host.url


@pytest.fixture(scope="session")
def book(corpus_project):
    """The URL of the imported corpus."""
    with Host({"/book/": corpus_project / "site"}, unchanging=True) as host:
        yield host.url


def _watched(context):
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on(
        "console",
        lambda message: "Content Security Policy" in message.text and page.faults.append(message.text),
    )
    return page


@pytest.fixture(scope="session")
def warm_context(browser):
    """One context for most tests, so that they share a started engine as a reader's pages do."""
    context = browser.new_context(
        viewport=DESKTOP, service_workers="block", permissions=["clipboard-read", "clipboard-write"]
    )
    yield context
    context.close()


@pytest.fixture(scope="session")
def running_engine(warm_context, shipped):
    """Holds the shipped site's engine open, since it would stop half a minute after its last page."""
    page = warm_context.new_page()
    page.goto(shipped + "tools/")
    ask(page, [{"op": "dice.roll", "expression": "d6"}])


@pytest.fixture
def page(warm_context, request):
    """A page with empty storage. An uncaught error or a breach of the CSP fails the test."""
    if "shipped" in request.fixturenames:
        request.getfixturevalue("running_engine")
    others = warm_context.pages
    page = _watched(warm_context)
    yield page
    for tab in (each for each in warm_context.pages if each not in others):
        if tab.url.startswith("http"):
            tab.evaluate(CLEAR_FOR_GOOD)
        tab.close()
    assert page.faults == []


@pytest.fixture(scope="module")
def context(browser):
    """A module's own context, for pages that outlast a test. An uncaught error fails the module."""
    context = browser.new_context(
        viewport=DESKTOP, service_workers="block", permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(PATIENCE_MS)
    faults = []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    yield context
    context.close()
    assert faults == []


@pytest.fixture
def shop(started):
    """The workshop's home, with no creations. `started` is the module's page, whose compiler starts once."""
    go(started, "")
    expect(button(started, "Start blank")).to_be_visible()
    started.evaluate("localStorage.clear()")
    return started


@pytest.fixture
def first_visit(browser):
    """Opens a page in a browser that has never seen the site. Options are those of `new_context`."""
    pages = []

    def open_page(**options):
        pages.append(_watched(browser.new_context(**({"viewport": DESKTOP} | options))))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []

"""Pages that Back restores from the browser's memory, which the headless shell never does."""

import pytest
from playwright.sync_api import expect

from foefolio.browser import find_chromium
from support.fights import card, hit, latest, settled, start
from support.pages import CHROMIUM_FLAGS, DESKTOP, PATIENCE_MS, until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def context(browser):
    keeping = browser.browser_type.launch(
        executable_path=find_chromium(),
        channel="chromium",
        args=CHROMIUM_FLAGS,
        ignore_default_args=["--disable-back-forward-cache"],
    )
    context = keeping.new_context(viewport=DESKTOP, service_workers="block")
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script("addEventListener('pageshow', (event) => { window.restored = event.persisted })")
    yield context
    keeping.close()


def go_back(page):
    page.go_back(wait_until="commit")
    until(page, lambda: page.evaluate("window.restored !== undefined"), "the page")
    assert page.evaluate("window.restored")


def test_a_restored_tracker_takes_a_creature_from_another_tab(context, shipped):
    tracker, other = context.new_page(), context.new_page()
    tracker.goto(f"{shipped}tools/draw-steel-fight/?add=draw-steel/goblins/goblin-warrior")
    expect(card(tracker, "Goblin Warrior")).to_be_visible()
    settled(tracker)
    tracker.goto(f"{shipped}tools/")
    other.goto(f"{shipped}draw-steel/goblins/goblin-sniper/")
    go_back(tracker)
    other.get_by_role("button", name="Add to fight").first.click()
    expect(tracker.locator(".card", has_text="Goblin Sniper").first).to_be_visible()


def test_a_restored_tracker_catches_up_with_the_steps_that_were_taken_elsewhere(context, shipped):
    with context.new_page() as tracker, context.new_page() as other:
        start(tracker, shipped)
        other.goto(tracker.url)
        tracker.goto(f"{shipped}tools/")
        hit(other, "Goblin Warrior 5", 4)
        go_back(tracker)
        expect(card(tracker, "Goblin Warrior 5")).to_contain_text("11/15")
        settled(tracker)
        hit(tracker, "Goblin Warrior 5", 1)
        assert latest(tracker)[1].endswith("11 − 1 = 10")
        expect(tracker.get_by_role("alert")).to_have_count(0)

"""A creature at another level: on its page, on a card, and in the builder and the tracker."""

import pytest
from playwright.sync_api import expect

from support.fights import settled
from support.pages import PHONE, figure, results, sideways_overflow, violations

WARRIOR, SNIPER = "draw-steel/goblins/goblin-warrior", "draw-steel/goblins/goblin-sniper"


@pytest.mark.slow
def test_a_page_at_another_level_keeps_it_rolls_at_it_and_prints_it(page, shipped):
    page.set_viewport_size(PHONE)
    page.goto(f"{shipped}{WARRIOR}/")
    block = page.locator(".subject > .block")
    expect(block.get_by_role("button", name="Edge")).to_have_count(2)
    written = block.inner_text()
    page.get_by_label("Level").select_option("4")
    expect(page).to_have_url(f"{shipped}{WARRIOR}/?level=4")
    page.reload()
    expect(block.locator(".rank")).to_contain_text("Level 4")
    expect(block.locator('[data-stat="stamina"]')).to_have_text("30")
    expect(block.locator(".tiers").last.locator("div").first).to_have_text(
        "7 damage; M<1 bleeding (save ends)"
    )
    block.get_by_role("button", name="Edge").first.click()
    block.get_by_role("button", name="Power roll + 3").first.click()
    expect(results(page)).to_contain_text("+ 3")
    block.get_by_text("numbers moved").click()
    expect(block.locator(".moves")).to_contain_text("Stamina 15 → 30")
    assert (violations(page), sideways_overflow(page)) == ([], 0)

    page.get_by_label("Level").select_option("1")
    expect(page).to_have_url(f"{shipped}{WARRIOR}/")
    expect(block).to_have_text(written, use_inner_text=True)
    page.get_by_label("Level").select_option("4")
    expect(block.locator(".rank")).to_contain_text("Level 4")
    page.get_by_role("link", name="Print", exact=True).click()
    expect(page.locator(".counts label")).to_have_text(["Goblin Warrior (level 4)"])
    expect(page.locator('main [data-stat="stamina"]').first).to_have_text("30")


def test_a_squad_follows_its_pages_level_and_a_bad_level_is_refused(page, shipped):
    page.goto(f"{shipped}{SNIPER}/?level=5")
    expect(figure(page, "Pool")).to_have_text("64")
    page.get_by_role("button", name="Attach captain").click()
    expect(page.locator('.subject [data-stat="distance"]')).to_have_text("Ranged 15")
    expect(page.locator('.subject [data-stat="stamina"]')).to_have_text("8")
    page.goto(f"{shipped}{SNIPER}/?level=lots")
    expect(page.get_by_text("must give a level from 0 to 20")).to_be_visible()
    expect(figure(page, "Pool")).to_have_text("24")


def test_a_level_from_the_builder_reaches_the_tracker(page, shipped):
    page.goto(f"{shipped}tools/draw-steel-builder/?from=encounters/brazier-chamber")
    before = int(figure(page, "EV").inner_text())
    warrior = page.locator(".card", has=page.get_by_role("link", name="Goblin Warrior")).last
    level = warrior.get_by_label("At level")
    level.press("Control+a")
    level.press_sequentially("4")
    level.press("Tab")
    settled(page)
    expect(figure(page, "EV")).to_have_text(str(before + 3))
    assert "goblin-warrior%3Flevel%3D4" in page.get_by_role("link", name="Print cards").get_attribute("href")
    page.get_by_role("button", name="Start the fight").click()
    expect(page.get_by_text("30/30")).to_be_visible()

"""A stat block's buttons roll with a choice, or with doubled dice, in two taps."""

import re

import pytest
from playwright.sync_api import expect

from support.pages import PHONE, results, sideways_overflow, violations

pytestmark = pytest.mark.slow


def test_a_stat_block_rolls_with_advantage_disadvantage_and_critical_dice(page, shipped):
    page.set_viewport_size(PHONE)
    page.goto(shipped + "fifth-edition/the-unrung-bell/")
    others, latest = page.get_by_role("group", name="Roll it another way"), results(page).last
    expect(page.get_by_text("Lair actions", exact=True)).to_be_visible()
    for button, other, dice in (
        ("+8 to hit", "Advantage", "2d20kh1"),
        ("STR", "Disadvantage", "2d20kl1"),
        ("2d10 + 5", "Critical hit", "4d10"),
    ):
        page.locator("main [data-roll]", has_text=re.compile(re.escape(button))).first.click()
        others.get_by_role("button", name=other, exact=True).click()
        expect(latest).to_contain_text(f"({other})")
        expect(latest).to_contain_text(dice)
    assert (violations(page), sideways_overflow(page)) == ([], 0)

    page.get_by_role("button", name="6d8").click()
    expect(others.get_by_role("button")).to_have_count(0)
    page.get_by_role("button", name="DC 15 Constitution save").click()
    expect(page.locator(".roll-question input").first).to_be_focused()
    page.keyboard.type("3")
    page.locator(".roll-question").get_by_role("button", name="Advantage", exact=True).click()
    expect(latest).to_contain_text("2d20kh1")

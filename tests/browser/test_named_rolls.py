"""A declared game's calculators and wordings, in a site's own game."""

import re

import pytest
from playwright.sync_api import expect

from support import rolling_game, sites, wyrm
from support.pages import figure, results, violations
from support.server import Host

pytestmark = pytest.mark.slow

RULES = """\
---
system: lanterns
---
# Rules

Make a 12 save, or take [[d8+d8]]. Then face a test of 30.

```calculator
tool: action
pool: 3
```
"""
ASKS = '  "test of {difficulty}": duality\n'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    sites.write(folder, {rolling_game.FILE: rolling_game.GAME + ASKS, "games/own/game.yaml": wyrm.GAME})
    sites.make_site(folder, {"rules/lanterns.md": RULES, "wyvern.yaml": wyrm.BEAST})
    with Host({"/": sites.build(folder)}, unchanging=True) as host:
        yield host.url


def test_a_sites_own_rolls_work_on_their_pages_and_in_prose(page, site):
    page.goto(f"{site}tools/test/?difficulty=3")
    success = page.get_by_role("row", name="Success")
    expect(success).to_contain_text("35%")
    page.get_by_label("Skill").press("ArrowUp")
    page.get_by_text("Advantage").click()
    expect(figure(page, "TN")).to_have_text("8")
    expect(success).to_contain_text("64%")
    page.get_by_label("Real dice").press_sequentially("15 8\n")
    expect(results(page)).to_have_attribute("data-total", "8")
    expect(success).to_have_attribute("aria-current", "true")
    assert page.url.endswith("?difficulty=3&skill=1&advantage=1")
    assert violations(page) == []

    page.goto(f"{site}rules/lanterns/")
    expect(page.get_by_role("row", name="Critical")).to_contain_text("7.4%")
    page.get_by_role("button", name="12 save").click()
    expect(results(page).last).to_contain_text(re.compile("(Success|Failure) · 12 save"))
    page.get_by_role("button", name="d8+d8").click()
    expect(results(page).last).to_contain_text("max(")

    page.get_by_role("button", name="test of 30").click()
    expect(page.get_by_label("Bonus")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Bonus")).to_be_focused()
    assert violations(page) == []
    expect(results(page)).to_have_count(2)
    for typed, lowest in (("100", 102), ("-50", -48)):
        count = results(page).count()
        page.keyboard.type(typed + "\n")
        expect(results(page)).to_have_count(count + 1)
        assert lowest <= int(results(page).last.get_attribute("data-total")) <= lowest + 22
    page.keyboard.press("Escape")
    expect(page.get_by_label("Bonus")).to_have_count(0)
    expect(page.get_by_role("button", name="test of 30")).to_be_focused()


def test_a_sites_own_calculations_numbered_list_and_facts_work(page, site):
    page.goto(f"{site}tools/fall/?meters=9")
    expect(figure(page, "Damage")).to_have_text("4")
    page.get_by_text("Padded").click()
    expect(figure(page, "Damage")).to_have_text("2")
    page.get_by_label("Meters").press_sequentially("00")
    expect(page.get_by_text("Nobody survives")).to_be_visible()

    page.goto(f"{site}tools/dodge/?level=3")
    page.get_by_label("Real dice").press_sequentially("11\n")
    expect(results(page)).to_contain_text("Made")
    expect(figure(page, "Chance")).to_have_text("50%")

    page.goto(f"{site}wyvern/")
    page.get_by_role("button", name="Roll d2").click()
    expect(page.locator("[data-row][aria-current]")).to_have_count(1)
    page.get_by_text("Facts revealed: 0 of 1").click()
    page.get_by_text("It gains 2 levels.").click()
    assert violations(page) == []
    page.goto(page.get_by_role("link", name="Open player view").evaluate("link => link.href"))
    expect(page.get_by_role("listitem")).to_have_text("Angry: It gains 2 levels.")

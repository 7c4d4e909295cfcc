"""A declared game's calculators and wordings, in a site's own game."""

import re

from playwright.sync_api import expect

from support import rolling_game, sites
from support.pages import figure, results, violations
from support.server import Host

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


def test_a_sites_own_rolls_work_on_their_pages_and_in_prose(tmp_path, page):
    sites.write(tmp_path, {rolling_game.FILE: rolling_game.GAME + ASKS})
    with Host({"/": sites.build(sites.make_site(tmp_path, {"rules/lanterns.md": RULES}))}) as host:
        page.goto(f"{host.url}tools/test/?difficulty=3")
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

        page.goto(f"{host.url}rules/lanterns/")
        expect(page.get_by_role("row", name="Critical")).to_contain_text("7.4%")
        page.get_by_role("button", name="12 save").click()
        expect(results(page).last).to_contain_text(re.compile("(Success|Failure) · 12 save"))
        page.get_by_role("button", name="d8+d8").click()
        expect(results(page).last).to_contain_text("max(")

        page.get_by_role("button", name="test of 30").click()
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

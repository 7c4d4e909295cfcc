"""Random tables roll, light their rows and start fights."""

import pytest
from playwright.sync_api import expect

from support import sites
from support.pages import results, violations
from support.server import Host

pytestmark = pytest.mark.slow

FILES = {
    "goblin-spinecleaver.yaml": sites.example("goblin-spinecleaver"),
    "ambush.yaml": "kind: table\nname: Ambush\nrows:\n  - d1 + 10 [[Goblin Spinecleaver]] in [[Fog]]",
    "fog.yaml": "kind: table\nname: Fog\nrows: [<b>fog</b>]",
    "sky.md": "# Sky\n\nRoll 2d6.\n\n| 2-6 | 7+ |\n|-|-|\n| Rain | Sun |\n\n| Level | Days |\n|-|-|\n| 1 | 2 |\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    built = sites.build(sites.make_site(tmp_path_factory.mktemp("tables"), FILES))
    with Host({"/foes/": built}, unchanging=True) as host:
        yield host.url


def test_a_markdown_table_lights_the_cells_of_its_total(page, site):
    page.goto(f"{site}sky/")
    expect(page.locator("table")).to_have_count(2)
    page.locator("button[data-table]").click()
    total = int(results(page).get_attribute("data-total"))
    expect(page.locator("table [aria-current]")).to_have_text(["2-6", "Rain"] if total < 7 else ["7+", "Sun"])
    assert violations(page) == []


def test_a_row_that_names_creatures_starts_a_fight_with_the_rolled_number(page, site):
    page.goto(f"{site}tables/")
    page.get_by_role("link", name="Ambush").click()
    page.wait_for_url(f"{site}ambush/")
    page.get_by_role("button", name="Roll d1").click()
    expect(page.locator(".drawn > span")).to_have_text("11 Goblin Spinecleaver in <b>fog</b>")
    expect(page.locator(".rows [aria-current]")).to_contain_text("100%")
    assert violations(page) == []
    page.get_by_role("link", name="Start the fight").click()
    expect(page.locator(".helm")).to_be_visible()
    squads = page.locator(".card").filter(has_text="Goblin Spinecleaver")
    expect(squads).to_contain_text(["6", "5"])

"""What the pages make of a tier's words."""

import pytest
from playwright.sync_api import expect

from support import sites
from support.pages import figure
from support.server import Host
from support.strikers import striker_text

pytestmark = pytest.mark.slow

TIERS = ["3 cold or fire damage; M<1 prone", "4 cold damage; prone", "5 fire damage; this ignores immunity"]
RIDER = "With an edge, this strike deals an extra 2 damage."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("striker")
    sites.make_site(folder, {"striker.yaml": striker_text(TIERS, RIDER, organization="minion")})
    sites.build(folder)
    with Host({"/": folder / "site"}, unchanging=True) as host:
        yield host.url


def test_outcome_odds_show_the_tiers_and_follow_their_words(page, site):
    page.goto(site + "tools/outcomes/?creature=striker&might=2")
    expect(page.get_by_role("list", name="The tiers").locator("div")).to_have_text(TIERS)
    expect(page.locator("[data-potency]")).to_have_text("43% prone against Might 2")
    page.get_by_label("Its immunity").press_sequentially("9")
    expect(figure(page, "Expected damage")).to_have_text("1.05")


def test_a_stat_blocks_roll_counts_a_rider_when_it_has_an_edge(page, site):
    page.goto(site + "striker/")
    page.get_by_role("button", name="Edge", exact=True).click()
    page.get_by_role("button", name="Power roll").click()
    expect(page.get_by_role("log", name="Rolls")).to_contain_text("+ 2 for the edge")


def test_the_squad_calculator_offers_each_type_for_free_strikes(page, site):
    page.goto(site + "tools/squad/?creature=striker")
    page.get_by_text("Joint free strikes").click()
    page.get_by_label("Damage type").select_option(label="Fire")
    page.get_by_role("button", name="Strike", exact=True).click()
    expect(page.get_by_text("fire damage, as one strike")).to_be_visible()

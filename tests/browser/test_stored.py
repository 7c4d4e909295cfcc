"""What readers stored or shared in format 1 still opens. The fixtures are never edited."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support import sites
from support.fights import card, latest, press
from support.pages import figure

STORED = sites.ROOT / "tests/fixtures/stored"


@pytest.mark.parametrize(("link", "words"), json.loads((STORED / "links-1.json").read_text("utf-8")).items())
def test_a_shared_link_opens(page, shipped, link, words):
    page.goto(shipped + link)
    expect(page.locator("main")).to_contain_text(words, use_inner_text=True)


@pytest.mark.slow
def test_a_browser_keeps_its_fights_party_draft_and_revealed_facts(first_visit, shipped):
    stored = json.loads((STORED / "table-1.json").read_text("utf-8"))
    state = {"cookies": [], "origins": [{"origin": f"http://{urlsplit(shipped).netloc}", **stored}]}
    page = first_visit(storage_state=state, service_workers="block")

    page.goto(f"{shipped}tools/draw-steel-fight/?fight=2aaveas8blghm")
    expect(card(page, "Korva")).to_contain_text("bleeding (save ends)")
    expect(figure(card(page, "Goblin Spinecleaver squad 1"), "Pool")).to_have_text("9")
    assert latest(page)[0] == "Goblin Warrior 1 uses Bury the Point: tier 2"
    press(page, "Undo")
    expect(figure(page, "Malice")).to_have_text("5")

    page.goto(f"{shipped}tools/opposition-fight/?fight=1v1zcvwv4f328")
    expect(figure(page, "HP")).to_have_text("33/35")
    page.goto(f"{shipped}tools/draw-steel-builder/")
    expect(figure(page, "EV")).to_have_text("6")
    expect(page.get_by_label("Heroes", exact=True)).to_have_value("3")
    page.goto(f"{shipped}opposition/npcs/skurling-fire-belcher/")
    expect(page.get_by_text("Facts revealed: 1")).to_be_visible()

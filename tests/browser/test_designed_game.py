"""A game that is only a game.yaml, played with its party from the encounter's page to the end."""

import shutil

import pytest
from playwright.sync_api import expect

from support.fights import card, fill, latest, panel, press, settled, turn_to, use
from support.pages import figure
from support.server import Host
from support.sites import ROOT, build, make_site


def has(page, name, hp, *tags):
    expect(card(page, name).locator('[data-figure="HP"]')).to_have_text(hp)
    for tag in tags:
        expect(card(page, name)).to_contain_text(tag)


@pytest.fixture
def site(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/duskward", tmp_path / "dusk")
    with Host({"/dusk/": build(make_site(tmp_path / "dusk", {}))}, unchanging=True) as host:
        yield host.url


@pytest.mark.slow
def test_a_party_plays_a_whole_fight_with_real_dice_and_takes_its_wounds_to_its_sheets(page, site):
    page.goto(site + "sunken-mill/")
    page.get_by_role("link", name="Start the fight").click()
    expect(page.locator(".helm")).to_be_visible()
    settled(page)

    # Seven damage fells a wisp, and one more for each three.
    use(page, "Isaude", "Boar Spear", "Wisp 1", dice="9 4 4")
    assert [line for line in latest(page) if "defeated" in line] == [
        f"Wisp {n} is defeated" for n in (1, 2, 3)
    ]
    has(page, "Isaude", "6/6", "Hope 3/6")
    use(page, "Perrick", "Sling", "Bog Reeve", dice="1 3")
    assert {"Fear: 2 + 1 = 3", "Collapse: 3 − 1 = 2"} <= {*latest(page)}

    use(page, "Bog Reeve", "Drag Under", "Isaude", dice="15 6 6")
    assert "Fear: 3 − 1 = 2" in latest(page)
    press(panel(page, "Isaude: 12 damage"), "Yes")
    has(page, "Isaude", "4/6", "Armor slots 2/3", "vulnerable")
    use(page, "Wisp 4", "Sting", "Isaude", dice="2 12")
    assert "Advantage, as Isaude is vulnerable" in latest(page)
    press(panel(page, "Isaude: 2 damage"), "No")
    has(page, "Isaude", "3/6", "Armor slots 2/3")

    use(page, "Bog Reeve", "Peat Spade", "Perrick", dice="11 7")
    has(page, "Perrick", "0/3")
    stand = panel(page, "Perrick: Last stand")
    press(stand, "Real dice")
    fill(stand, dice="8 3")
    press(stand, "Use these")
    has(page, "Perrick", "2/3")

    use(page, "Perrick", "Sling", "Wisp 4", dice="4 9 1")
    use(page, "Isaude", "Boar Spear", "Bog Reeve", dice="5 8 4")
    has(page, "Bog Reeve", "3/5")
    assert {"Fear: 3 + 1 = 4", "Collapse: 1 − 1 = 0"} <= {*latest(page)}
    expect(page.get_by_role("region", name="The roof falls")).to_contain_text("The roof comes down.")
    use(page, "Isaude", "Boar Spear", "Bog Reeve", dice="2 2 1")
    assert {"1 + 3 + 11 = 15", "Bog Reeve is defeated"} <= {*latest(page)}

    press(turn_to(page, "More"), "End the fight")
    press(page, "End it")
    page.goto(site + "isaude/")
    expect(figure(page, "HP")).to_have_text("3/6")
    sheet = page.locator("ff-hero-sheet")
    expect(sheet).to_contain_text("Hope 4/6")
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_label("Amount").fill("6")
    sheet.get_by_role("button", name="Damage", exact=True).click()
    expect(sheet).to_contain_text("spend 1 of 2")
    sheet.get_by_role("button", name="Yes", exact=True).click()
    expect(figure(page, "HP")).to_have_text("2/6")
    expect(sheet).to_contain_text("Armor slots 1/3")

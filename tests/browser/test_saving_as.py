"""The button that saves an entry in one of its game's formats."""

import json

import pytest
from playwright.sync_api import expect

from support.workshop import WARRIOR, button, downloaded, workshop_of

pytestmark = pytest.mark.slow


def test_a_creatures_page_saves_the_actor_that_it_shows_after_a_failed_start(page, shipped):
    page.goto(f"{shipped}{WARRIOR}/?level=4")
    page.route("**/compiler-worker.js", lambda route: route.abort(), times=1)
    button(page, "Save for Foundry VTT").click()
    expect(page.get_by_role("alert")).to_contain_text("The file could not be made.")
    page.set_default_timeout(90_000)
    name, data = downloaded(page, "Try again")
    assert (name, json.loads(data)["system"]["monster"]["level"]) == ("goblin-warrior-level-4.json", 4)
    expect(page.locator(".notice")).to_have_count(0)


def test_the_workshop_offers_a_format_only_for_the_kinds_that_it_has_a_place_for(shipped_project):
    ask = workshop_of(shipped_project)
    start = "system: draw-steel\nname: Eel\nfeatures: [{name: Slip}]\n"
    creature = {
        "id": "a",
        "text": f"{start}kind: creature\nlevel: 1\nsize: 1S\nspeed: 5\nstamina: 9\nfree_strike: 1\n",
    }
    block = {"id": "b", "text": f"{start}kind: malice\n"}
    assert ["foundry" in ask("finish", creation=each)["value"]["formats"] for each in (creature, block)] == [
        True,
        False,
    ]
    saved = ask("export", creation=creature, format="foundry")["value"]
    assert (saved["name"], json.loads(saved["text"])["items"][0]["name"]) == ("eel.json", "Slip")
    published = ask("export_published", route=WARRIOR, format="foundry", fields={})["value"]
    assert "Goblin Mode" in [item["name"] for item in json.loads(published["text"])["items"]]

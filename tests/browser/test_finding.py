"""Search, rules terms in place, and the player view."""

import json

import pytest
from playwright.sync_api import expect

from support import sites
from support.fights import in_module
from support.pages import PHONE
from support.server import Host

WARRIOR = "draw-steel/goblins/goblin-warrior/"
SKURLING = "opposition/npcs/skurling-fire-belcher/"


def search(page, text, key="/"):
    page.keyboard.press(key)
    page.get_by_role("combobox", name="Search").fill(text)
    return page.get_by_role("option")


def test_names_come_first_and_forgive_a_typo_accents_and_case(page, shipped):
    page.goto(shipped + "tools/")
    hits = search(page, "")
    # No two neighbours have one answer, which could be left over from the search before.
    for typed, first in [
        ("goblin sniper", "Goblin Sniper"),
        ("quiglng", "Tentacled Quigling"),
        ("GÓBLIN SNIPER", "Goblin Sniper"),
        ("skurlling", "Skurling Fire-Belcher"),
        ("goblin snipre", "Goblin Sniper"),
        ("bury the point", "Bury the Point"),
        ("bleding", "Bleeding"),
        ("area damage", "Area damage"),
        ("saving throw", "Save ends"),
    ]:
        page.get_by_role("combobox", name="Search").fill(typed)
        expect(hits.first.locator("b"), typed).to_have_text(first)


def test_ctrl_k_arrows_and_enter_reach_an_ability(page, shipped):
    page.goto(shipped + "rules/")
    hits = search(page, "crafty", "Control+k")
    expect(hits.nth(2)).to_contain_text("Goblin Warrior")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(shipped + WARRIOR + "#crafty")
    expect(page.locator(":target")).to_contain_text("opportunity attacks")


def test_full_text_follows_the_names_and_an_empty_search_says_so(page, shipped):
    page.goto(shipped + WARRIOR)
    search(page, "stinkroot")
    hit = (
        page.get_by_role("group", name="In the text")
        .get_by_role("option", name="Skurling Fire-Belcher")
        .first
    )
    expect(hit.locator("mark")).to_contain_text("stinkroot")
    expect(hit).to_have_attribute("href", shipped + SKURLING)
    page.get_by_role("combobox", name="Search").fill('"zzqqxx"')
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Nothing matches")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "query", "count"),
    [
        ("Level 1 minions that climb", "level=1&organization=minion&movement=climb", 2),
        ("inflicts bleeding horde", "condition=bleeding&organization=horde", 1),
        ("npcs with difficulty 0 and fire damage", "kind=NPC&difficulty=0&damage=fire", 2),
        ("fifth edition constructs", "game=Fifth+Edition&type=construct", 2),
        ("construct cr 2", "type=construct&cr=2", 1),
        ("CR 1/4", "cr=1%2F4", 1),
        ("cr2+ immune to poison", "cr=2..&immunity=poison", 2),
    ],
)
def test_a_search_made_of_filters_leads_to_the_filtered_bestiary(page, shipped, typed, query, count):
    page.goto(shipped + "tools/")
    expect(search(page, typed).first).to_contain_text(f"{count} in the bestiary")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{shipped}bestiary/?{query}")
    expect(page.locator(".foes tbody th")).to_have_count(count)


def test_keys_pressed_while_search_loads_are_kept_and_enter_too(first_visit, shipped):
    page, held = first_visit(service_workers="block"), []
    page.route("**/js/search.js", lambda route: held.append(route))
    page.goto(shipped + "tools/")
    with page.expect_request("**/js/search.js"):
        page.keyboard.press("/")
    for key in (*"cr 1/42", "Backspace", "Enter"):
        page.keyboard.press(key)
    held[0].continue_()
    expect(page).to_have_url(f"{shipped}bestiary/?cr=1%2F4")


def test_every_corpus_creatures_exact_name_ranks_it_first(page, book, corpus_project):
    entries = json.loads((corpus_project / "site/entries.json").read_text("utf-8"))
    creatures = {entry["id"]: entry["name"] for entry in entries if entry["kind"] == "creature"}
    page.goto(book)
    firsts = page.evaluate(
        """async (wanted) => {
            const main = document.querySelector('script[src$="main.js"]').src;
            const { findNames, readNames } = await import(new URL("name-search.js", main));
            const names = readNames(await (await fetch("data/names.json")).json());
            return wanted.map((name) => findNames(names, name, 1)[0]).map((hit) => hit.route + hit.anchor);
        }""",
        list(creatures.values()),
    )
    assert [creatures.get(route) for route in firsts] == list(creatures.values())
    details = search(page, "Rival Fury").locator("small")
    expect(details).to_have_text([f"Level {level} elite brute · Rivals" for level in (2, 5, 8, 10)])


def test_a_definition_opens_in_place_on_hover_and_on_focus(page, shipped):
    page.goto(shipped + WARRIOR)
    card = page.locator(".definition")
    page.locator("#bury-the-point").get_by_role("link", name="bleeding").first.hover()
    expect(card).to_contain_text("1d6")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    page.mouse.move(0, 0)
    page.get_by_role("link", name="M<1").focus()
    expect(card).to_contain_text("An equal score resists")


def test_a_tap_opens_a_definition_whose_page_lists_who_inflicts_it(first_visit, shipped):
    page = first_visit(viewport=PHONE, has_touch=True, is_mobile=True, service_workers="block")
    page.goto(shipped + WARRIOR)
    page.get_by_role("link", name="bleeding").first.tap()
    page.locator(".definition").get_by_role("link", name="Bleeding").tap()
    expect(page.locator("h1")).to_have_text("Bleeding")
    expect(page.locator(".index")).to_contain_text("Goblin Warrior")
    expect(page.locator(".index")).not_to_contain_text("Goblin Sniper")


def test_the_player_view_shows_only_what_the_gm_has_revealed(page, shipped):
    page.goto(shipped + SKURLING)
    link = page.get_by_role("link", name="Open player view")
    secret = link.get_attribute("href")
    page.get_by_text("Facts revealed: 0").click()
    page.get_by_label("Weakness:").check()
    page.reload()
    expect(page.get_by_text("Facts revealed: 1")).to_be_visible()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")

    page.goto(secret)
    expect(page.locator("main h1, main p, main li")).to_have_count(2)
    expect(page.locator("h1")).to_have_text("Skurling Fire-Belcher")
    page.goto(shared)
    expect(page.locator("main li")).to_have_text(["Weakness: A soaking leaves it sluggish."])


def test_enter_waits_for_the_full_text_and_a_word_that_is_nowhere_finds_nothing(page, book):
    page.goto(book)
    search(page, "xylophone")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Nothing matches")
    page.get_by_role("combobox", name="Search").fill("dragonsealed nettles")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Thorn Dragon")


@pytest.mark.slow
def test_pins_and_links_follow_a_renamed_entry(page, tmp_path):
    npc = sites.example("skurling-fire-belcher", "Skurling Fire-Belcher", "Þórunn") + "former_ids: [old]\n"
    with Host({"/": sites.build(sites.make_site(tmp_path, {"new.yaml": npc}))}) as host:
        page.goto(host.url + "tools/player-view/?creature=old")
        expect(page.get_by_role("heading", level=1)).to_have_text("Þórunn")
        in_module(page, "../pins", "(pins) => pins.setPins(['old'])")
        page.goto(host.url + "bestiary/?q=thorunn")
        expect(page.get_by_role("button", name="Pin Þórunn")).to_have_attribute("aria-pressed", "true")
        plan = {"groups": [{"members": [{"creature": "old"}]}]}
        moved = in_module(page, "links", "(links, plan) => links.withCast('opposition', plan)", plan)
        assert moved["plan"] == {"groups": [{"members": [{"creature": "new"}]}]}
        page.goto(host.url + "print/?of=old")
        expect(page.locator(".flow .name").first).to_have_text("Þórunn")

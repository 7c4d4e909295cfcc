"""Filtering, sorting, pinning and comparing."""

import gzip
import json
import re

from playwright.sync_api import expect

from support import sites
from support.pages import PHONE, results, wait_for_modules
from support.server import Host


def names(page):
    expect(page.locator(".foes")).to_be_visible()
    return page.locator(".foes tbody a").evaluate_all(
        "(links) => links.map((link) => link.innerText.split('\\n')[0])"
    )


def facet(page, key):
    panel = page.locator(f'[data-facet="{key}"]')
    if panel.get_attribute("open") is None:
        panel.locator("summary").click()
    return panel


def tally(page):
    return page.locator(".tally [role=status]")


def test_level_1_minions_that_climb_are_exactly_twelve(page, book, corpus_project):
    page.goto(book + "bestiary/")
    facet(page, "level").get_by_label("Level to").fill("1")
    facet(page, "level").get_by_label("Level from").fill("1")
    facet(page, "organization").get_by_role("button", name="Minion").first.click()
    facet(page, "movement").get_by_role("button", name="Climb 12").click()
    expect(tally(page)).to_have_text("12 of 373 entries")
    entries = json.loads((corpus_project / "site/entries.json").read_text("utf-8"))
    minions = [entry for entry in entries if (entry.get("level"), entry.get("organization")) == (1, "minion")]
    assert names(page) == sorted(entry["name"] for entry in minions if "climb" in entry.get("movement", ()))


def test_filters_include_and_exclude_with_live_counts_and_a_working_back_button(page, shipped):
    page.goto(shipped + "bestiary/")
    facet(page, "family").get_by_role("button", name="Goblins 4").click()
    facet(page, "organization").get_by_role("button", name="Minion 2").click()
    assert names(page) == ["Goblin Sniper", "Goblin Spinecleaver"]
    expect(facet(page, "organization").get_by_role("button", name="Horde 1")).to_be_visible()
    facet(page, "role").get_by_role("button", name="Exclude brute").click()
    assert names(page) == ["Goblin Sniper"]
    expect(page).to_have_url(re.compile(r"\?family=Goblins&organization=minion&not-role=brute$"))
    page.reload()
    expect(tally(page)).to_contain_text("1 of")
    page.go_back()
    expect(tally(page)).to_contain_text("2 of")


def test_typing_filters_by_name_as_one_step_of_history(page, shipped):
    page.goto(shipped + "bestiary/")
    everything = tally(page).inner_text()
    page.get_by_label("Filter by name").press_sequentially("QUÍG")
    assert names(page) == ["Tentacled Quigling"]
    page.get_by_label("Filter by name").press_sequentially("zz")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.go_back()
    expect(tally(page)).to_have_text(everything)
    expect(page.get_by_label("Filter by name")).to_have_value("")


def test_each_game_brings_its_filters_and_sortable_columns(page, shipped):
    page.goto(shipped + "bestiary/?game=Opposition&kind=Monster")
    expect(tally(page)).to_contain_text("9 of")
    labels = page.locator("[data-facet]:visible summary").evaluate_all(
        "(all) => all.map((each) => each.parentNode.dataset.facet)"
    )
    assert {"kind", "difficulty", "threat", "hp", "armor", "damage", "tag"} <= set(labels)
    assert "level" not in labels
    for reverse in (False, True):
        page.get_by_role("columnheader").get_by_role("button", name="HP").click()
        hp = [int(text) for text in page.locator(".foes tbody td:nth-of-type(3)").all_inner_texts()]
        assert len(hp) == 9
        assert hp == sorted(hp, reverse=reverse)


def test_what_is_not_a_creature_is_listed_only_on_request(page, shipped):
    page.goto(shipped + "bestiary/?q=goblin")
    assert names(page) == ["Goblin Sniper", "Goblin Spinecleaver", "Goblin Warrior"]
    facet(page, "kind").get_by_role("button", name="Malice").first.click()
    expect(page.locator(".foes tbody a")).to_contain_text(["Goblin Malice"])
    page.goto(shipped + "bestiary/?q=goblin+malice")
    assert names(page) == ["Goblin Malice"]


def test_j_and_k_move_the_stat_block_beside_the_list_and_it_rolls(page, shipped):
    page.goto(shipped + "bestiary/?family=Goblins&kind=Creature")
    shown = page.locator(".preview .name")
    expect(shown).to_have_text("Goblin Sniper")
    for key, name in (("j", "Spinecleaver"), ("j", "Warrior"), ("j", "Warrior"), ("k", "Spinecleaver")):
        page.keyboard.press(key)
        expect(shown).to_have_text(f"Goblin {name}")
    page.locator(".preview .roll").click()
    expect(results(page)).to_contain_text("Goblin Spinecleaver: Axe")
    shown.click()
    expect(page.locator("h1")).to_have_text("Goblin Spinecleaver")


def test_on_a_phone_a_row_opens_its_page(page, shipped):
    page.set_viewport_size(PHONE)
    page.goto(shipped + "bestiary/")
    page.get_by_role("button", name="Filters").click()
    facet(page, "game").get_by_role("button", name="Opposition").first.click()
    page.get_by_role("link", name="Gorewolf").click()
    expect(page.locator("h1")).to_have_text("Gorewolf")


def test_pins_persist_and_compare_side_by_side(page, shipped):
    page.goto(shipped + "bestiary/")
    page.get_by_role("button", name="Pin Goblin Sniper").click()
    page.goto(shipped + "draw-steel/goblins/goblin-warrior/")
    wait_for_modules(page)
    page.get_by_role("button", name="Pin", exact=True).click()
    page.get_by_role("link", name="Compare 2").click()
    expect(page.locator(".block .name")).to_have_text(["Goblin Sniper", "Goblin Warrior"])
    first, second = (block.bounding_box() for block in page.locator(".block").all())
    assert first["y"] == second["y"]
    page.get_by_role("button", name="Unpin all").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".block")).to_have_count(2)


def test_pins_stored_in_format_1_open(page, shipped):
    page.goto(shipped)
    stored = json.loads((sites.ROOT / "tests/fixtures/stored/browser-1.json").read_text("utf-8"))
    page.evaluate(
        "(all) => { for (const [k, v] of Object.entries(all)) localStorage[`foefolio:/table/foes/:${k}`] = JSON.stringify(v) }",
        stored,
    )
    page.goto(shipped + "compare/")
    expect(page.locator(".block .name")).to_have_text(["Goblin Sniper"])
    expect(page.get_by_text("“since/removed” could not load")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_four_thousand_entries_stay_under_2000_elements_and_150_kb(page, corpus_project):
    """The index is the book's, eleven times over under other names, which compress no better than real ones."""
    index = json.loads((corpus_project / "site/data/bestiary.json").read_text("utf-8"))
    copies = [
        f"{word} "
        for word in ("Ash", "Bog", "Cave", "Dune", "Elm", "Fen", "Gale", "Hill", "Ice", "Jade", "Kelp")
    ]
    index["names"] = [copy + name for copy in copies for name in index["names"]]
    index["routes"] = [copy.lower().replace(" ", "-") + route for copy in copies for route in index["routes"]]
    index["summaries"] *= len(copies)
    for each in index["facets"]:
        each["cells"] *= len(copies)
    body = json.dumps(index, separators=(",", ":")).encode()
    assert len(gzip.compress(body)) < 150_000

    def serve_index(handler):
        if handler.path.endswith("bestiary.json"):
            handler.send_response(200)
            handler.end_headers()
            handler.wfile.write(body)
            return True
        handler.path = re.sub(r"^/ash-", "/", handler.path)
        return False

    with Host({"/": corpus_project / "site"}) as host:
        host.intercept = serve_index
        page.goto(host.url + "bestiary/?show=ash-ajax-the-invincible/ajax-the-invincible")
        expect(tally(page)).to_have_text("3212 entries")
        expect(page.locator(".preview .name")).to_have_text("Ajax the Invincible")
        for panel in page.locator("[data-facet]:visible").all():
            facet(page, panel.get_attribute("data-facet"))
            assert page.evaluate("document.querySelectorAll('*').length") < 2000
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        expect(page.get_by_role("link", name="Kelp Wyvern Predator")).to_be_in_viewport()
        assert page.evaluate("document.querySelectorAll('*').length") < 2000


def test_a_filter_says_which_games_it_covers_and_a_phone_shows_the_main_number(page, shipped):
    page.set_viewport_size(PHONE)
    page.goto(shipped + "bestiary/?immunity=poison&q=hound")
    expect(page.get_by_text("The Immunity filter covers only Draw Steel and Fifth Edition.")).to_be_visible()
    expect(page.get_by_role("link", name="Bellows Hound")).to_contain_text("CR 2")
    expect(page.get_by_role("columnheader", name="CR")).to_be_visible()

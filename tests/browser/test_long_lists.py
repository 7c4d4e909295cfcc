"""The bestiary, search and counts, on a site with more than fits a screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from support import sites
from support.server import Host

pytestmark = pytest.mark.slow

LONG = "Whispering Cellar Evolutionist"
LONGEST = "The Exceedingly Venerable Keeper of the Ninth Gate Beneath the Mountain of Salt"
FEATURE = {"name": "Cave In", "cost": "3 Malice", "text": "The roof falls."}


def entry(kind, name, **fields):
    return json.dumps({"system": "draw-steel", "kind": kind, "name": name} | fields)


def creature(name, **fields):
    numbers = {"level": 1, "size": "1M", "speed": 5, "stamina": 15, "free_strike": 1, "ev": 3}
    return entry("creature", name, organization="horde", role="artillery", **(numbers | fields))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        f"moles/mole-{n}.yaml": creature(f"Mole {n:02}", description="It digs up turnips.") for n in range(70)
    }
    files |= {
        "deep/long.yaml": creature(LONG, keywords=["beast", "undead"], features=[FEATURE]),
        "deep/longest.yaml": creature(LONGEST, keywords=["beast"]),
        "deep/repeated.yaml": entry("malice", "Cellar Malice", features=[FEATURE]),
        "deep/own.yaml": entry("malice", "Gate Malice", features=[FEATURE | {"text": "The gate falls."}]),
        "pit.yaml": entry("terrain", "Pit", stamina=9, features=[{"name": "Fall", "text": "It is deep."}]),
        "wall.yaml": entry("terrain", "Wall", stamina=30, features=[{"name": "Loom", "text": "It is tall."}]),
    }
    built = sites.build(sites.make_site(tmp_path_factory.mktemp("long"), files))
    with Host({"/": built}, unchanging=True) as host:
        yield host.url


def compared(page, site, names):
    page.goto(site + "bestiary/")
    for name in names:
        page.get_by_label("Filter by name").fill(name)
        page.get_by_role("button", name=f"Pin {name}", exact=True).click()
    page.goto(site + "compare/")
    expect(page.locator(".compared thead th")).to_have_count(len(names))
    return [row.split("\t") for row in page.locator(".compared tbody tr").all_inner_texts()]


def test_names_are_whole_at_every_width_and_columns_give_way(page, site):
    page.goto(site + "bestiary/?family=Deep&sort=role")
    for width, columns in ((360, 1), (700, 4), (1200, 3), (1280, 3), (1920, 4)):
        page.set_viewport_size({"width": width, "height": 800})
        expect(page.locator(".foes thead :is(.range, .choice)")).to_have_count(columns)
        expect(page.locator("th[aria-sort]")).to_have_text("Role")
        cut = page.locator(".foes tbody a").evaluate_all(
            "(links) => links.map((link) => link.scrollWidth > link.clientWidth)"
        )
        assert cut == [False] * 4


def test_a_reload_and_back_keep_the_place_the_open_filters_and_the_chosen_row(page, site):
    page.goto(site + "bestiary/?sort=-name&kind=Creature")
    page.locator('[data-facet="family"] summary').click()
    page.mouse.wheel(0, 2600)
    page.get_by_role("link", name="Mole 20").click()
    top = page.locator("tr[aria-current] a").bounding_box()["y"]

    def is_kept():
        row = page.locator("tr[aria-current] a")
        expect(row).to_contain_text("Mole 20")
        expect(row).to_be_in_viewport()
        assert row.bounding_box()["y"] == pytest.approx(top, abs=5)
        expect(page.locator('[data-facet="family"]')).to_have_attribute("open", "")

    page.reload()
    is_kept()
    page.locator(".preview .name a").click()
    expect(page.locator("h1")).to_have_text("Mole 20")
    page.go_back()
    is_kept()


def test_a_link_to_a_chosen_row_opens_at_that_row(page, site):
    page.goto(site + "bestiary/?show=moles/mole-65")
    expect(page.locator("tr[aria-current]")).to_be_in_viewport()


def test_the_name_filter_forgives_a_typo_only_when_nothing_matches(page, site):
    page.goto(site + "bestiary/")
    page.get_by_label("Filter by name").press_sequentially("wispering celar")
    expect(page.locator(".foes tbody a")).to_contain_text([LONG])
    expect(page.get_by_text("These are close")).to_be_visible()
    page.get_by_label("Filter by name").fill("mole 12")
    expect(page.locator(".foes tbody a")).to_have_text([re.compile("^Mole 12")])
    expect(page.get_by_text("These are close")).to_have_count(0)


def test_a_range_takes_real_keys(page, shipped):
    page.goto(shipped + "bestiary/?difficulty=0..3")
    field = page.get_by_label("Difficulty from")
    for keys in ("-2", "12", "-1"):
        field.select_text()
        page.keyboard.type(keys)
        expect(field).to_have_value(keys)
        expect(page).to_have_url(f"{shipped}bestiary/?difficulty={keys}..3")
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    expect(page).to_have_url(f"{shipped}bestiary/?difficulty=..3")
    page.go_back()
    expect(field).to_have_value("0")


def test_search_gives_the_total_of_pages_and_the_rest_by_keyboard(page, site):
    page.goto(site + "tools/")
    page.keyboard.press("/")
    page.get_by_role("combobox", name="Search").fill("turnips")
    pages = page.get_by_role("group", name="In the text")
    expect(pages).to_contain_text("8 of 70 pages")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_role("option", selected=True)).to_have_text("Show 62 more pages")
    page.keyboard.press("Enter")
    expect(pages.locator("a")).to_have_count(70)
    ninth = pages.locator("a").nth(8).get_attribute("href")
    page.keyboard.press("Enter")
    expect(page).to_have_url(ninth)


def test_search_gives_the_total_of_names_and_the_rest(page, site):
    page.goto(site + "tools/")
    page.keyboard.press("/")
    page.get_by_role("combobox", name="Search").fill("mole")
    names = page.get_by_role("group", name="Names")
    expect(names).to_contain_text("12 of 71 names")
    page.get_by_role("option", name="Show 59 more names").click()
    expect(names.get_by_role("option")).to_have_count(71)
    expect(names.get_by_role("option", name="Family of")).to_have_text("Moles Family of 70 creatures")


def test_each_count_on_the_home_page_opens_that_many(page, site):
    page.goto(site)
    links = page.locator(".games a[href*=bestiary]")
    expect(links).to_have_text(["72 creatures", "2 Malice blocks", "2 terrain objects"])
    for at, count in enumerate((72, 2, 2)):
        links.nth(at).click()
        expect(page.locator(".foes")).to_have_attribute("aria-rowcount", str(count + 1))
        page.go_back()


def test_a_choices_count_allows_for_what_is_excluded(page, site):
    page.goto(site + "bestiary/?not-keyword=undead")
    page.get_by_role("button", name="Beast 1").click()
    expect(page.locator(".foes tbody a")).to_have_count(1)


def test_a_comparison_starts_with_the_games_main_numbers_even_where_they_agree(page, shipped):
    rows = compared(page, shipped, ["Goblin Sniper", "Goblin Spinecleaver", "Wickling"])
    assert [row[0] for row in rows[:4]] == ["Stamina", "Speed", "Stability", "Free strike"]
    assert rows[:2] == [["Stamina", "3", "5", "7"], ["Speed", "5", "5", "5"]]
    assert ["Immunity", "–", "–", "Poison 2"] in rows


def test_foes_of_another_game_compare_by_its_numbers(page, shipped):
    rows = compared(page, shipped, ["Gorewolf", "Tentacled Quigling"])
    assert rows[:3] == [["HP", "20", "35"], ["Armor", "1", "3"], ["Defense", "2", "3"]]


def test_a_comparison_sets_two_numbers_apart_and_keeps_its_headings_over_their_columns(page, shipped):
    page.set_viewport_size({"width": 390, "height": 700})
    rows = compared(page, shipped, ["Slag Imp", "Bellows Hound", "The Unrung Bell"])
    [strength] = [row[1:] for row in rows if row[0] == "STR"]
    assert strength == ["−2 (7)", "+3 (16)", "+5 (20)"]
    page.locator(".compared .scroll").evaluate("(box) => box.scrollTo(999, 200)")
    cells = ("thead td", "tbody th >> nth=-1", ".scroll")
    corner, label, box = (page.locator(f".compared {each}").bounding_box() for each in cells)
    assert (corner["x"], corner["y"], corner["width"]) == (label["x"], box["y"], label["width"])


def test_terrain_compares_by_its_lines(page, site):
    assert compared(page, site, ["Pit", "Wall"])[0] == ["Stamina", "9", "30"]


def test_a_familys_cards_leave_out_a_block_that_a_creature_repeats_in_full(page, site):
    decks = page.request.get(site + "data/cards.json").json()["decks"]
    assert sorted(decks["deep"]) == ["deep/long", "deep/longest", "deep/own"]

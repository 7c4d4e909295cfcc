"""Creations in two tabs, on the site's other pages and in a builder's link. The tests share started workshops."""

import base64
import json

import pytest
from playwright.sync_api import expect

from support import sites
from support.fights import card, panel, press, turn_to
from support.pages import copied, figure, until
from support.workshop import WARRIOR, button, compiled, downloaded, field, go, retype, yaml_of

pytestmark = pytest.mark.slow

STORED = json.loads((sites.ROOT / "tests/fixtures/stored/own-link-1.json").read_text("utf-8"))
OGRE = "extends: goblin-warrior\nname: Ogre\nstamina: 77\n"
COUNT_OTHERS_SAVES = """window.othersSaves = 0;
    addEventListener("storage", ({ key }) => (window.othersSaves += key?.includes(":creation:")))"""
INKED = """async (code) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(code), (each) => each.charCodeAt(0))]));
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const { data } = context.getImageData(0, 0, picture.width, picture.height);
    return data.filter((red, at) => at % 4 === 0 && red < 90 && data[at + 3]).length;
}"""


@pytest.fixture(scope="module")
def started(context, shipped):
    page = context.new_page()
    page.goto(f"{shipped}workshop/")
    return page


def home(page):
    page.locator(".title-row").get_by_role("link", name="Workshop").click()


def paste(page, text):
    page.get_by_label("A stat block from").fill(text)
    button(page, "Read it").click()
    compiled(page)


def kept(page, text):
    paste(page, text)
    button(page, "Keep it").click()
    page.wait_for_url("**/?own=*")
    return page.url


def stored(page):
    keys = "Object.keys(localStorage).filter((key) => key.includes(':creation:'))"
    return page.evaluate(f"{keys}.map((key) => JSON.parse(localStorage[key]).value)")


def test_the_first_picture_has_its_text(shop):
    paste(shop, OGRE)
    first, second = (base64.b64encode(downloaded(shop, "Save as PNG")[1]).decode() for _ in range(2))
    assert shop.evaluate(INKED, first) == shop.evaluate(INKED, second) > 20_000


def test_an_edit_to_what_was_only_offered_outlasts_the_workshop_link(shop):
    paste(shop, OGRE)
    assert stored(shop) == []
    field(shop, "stamina").fill("78")
    home(shop)
    expect(shop.locator(".shelf li")).to_have_count(1)
    assert [each["text"] for each in stored(shop)] == [OGRE.replace("77", "78")]


def test_leaving_what_could_not_be_saved_asks_first(shop):
    kept(shop, OGRE)
    shop.evaluate("() => { window.set = Storage.prototype.setItem; Storage.prototype.setItem = null }")
    retype(shop, ["stamina"], "78")
    asked = []
    shop.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    home(shop)
    expect(field(shop, "stamina")).to_have_value("78")
    shop.evaluate("() => { Storage.prototype.setItem = window.set }")
    retype(shop, ["stamina"], "79")
    assert asked == ["This creation could not be saved. Leave it, and lose your changes?"]


def test_a_double_click_starts_adds_removes_and_deletes_one(shop):
    shop.get_by_label("Game").select_option("draw-steel")
    for _ in range(2):
        button(shop, "Start from the formulas").dblclick()
        compiled(shop)
        button(shop, "Remove Strike").dblclick(delay=100)
        compiled(shop)
        assert "name: Trait" in yaml_of(shop) and "name: Strike" not in yaml_of(shop)
        button(shop, "Add to features").dblclick()
        compiled(shop)
        expect(field(shop, "features").locator("> .item")).to_have_count(2)
        home(shop)
    expect(shop.locator(".shelf li")).to_have_count(2)
    shop.get_by_role("button", name="Delete").first.dblclick(delay=100)
    assert len(stored(shop)) == 1


def test_the_start_form_uses_what_it_shows_after_the_kind_is_changed(shop):
    shop.get_by_label("Game").select_option("opposition")
    shop.get_by_label("Kind").select_option("npc")
    shop.get_by_label("Difficulty").fill("7")
    shop.get_by_label("Kind").select_option("monster")
    expect(shop.get_by_label("Difficulty")).to_have_value("7")
    button(shop, "Start from the formulas").click()
    expect(field(shop, "difficulty")).to_have_value("+7")


def test_a_form_shows_its_games_example_of_an_attack(shop):
    shop.get_by_label("Game").select_option("fifth-edition")
    button(shop, "Start blank").click()
    expect(shop.locator(".form input").first).to_have_attribute("data-path", '["name"]')
    button(shop, "Add to actions").click()
    assert "+2 to hit" in field(shop, "actions", 0, "text").get_attribute("placeholder")


def test_a_variant_has_the_pages_level_and_renames_an_inherited_ability(shop, context, shipped):
    with context.new_page() as entry:
        entry.goto(f"{shipped}{WARRIOR}/?level=4")
        expect(entry.locator(".subject .rank")).to_contain_text("Level 4")
        address = entry.get_by_role("link", name="Make a variant").first.get_attribute("href")
    go(shop, address[address.index("?") :])
    button(shop, "Change Spear Charge").click()
    compiled(shop)
    retype(shop, ["features", 0, "name"], "Pike Rush")
    field(shop, "name").click()
    expect(field(shop, "features", 0, "name")).to_have_value("Pike Rush")
    assert yaml_of(shop).endswith("level: 4\nfeatures:\n  - name: Spear Charge\n    rename: Pike Rush\n")


def test_two_tabs_follow_each_other_and_lose_no_key(shop, context):
    address, name = kept(shop, OGRE), "The Old Ogre of the Marsh"
    with context.new_page() as other:
        other.goto(address)
        field(other, "name").click()
        shop.evaluate(COUNT_OTHERS_SAVES)
        retype(shop, ["name"], name[:12])
        shop.get_by_label("YAML").press("ControlOrMeta+Home")
        shop.keyboard.press("ArrowDown")
        shop.keyboard.press("End")
        shop.keyboard.type(name[12:], delay=60)
        compiled(shop)
        expect(other.locator(".title-row h1")).to_have_text(name)
        expect(field(other, "name")).to_have_value(name)
        assert (yaml_of(shop), stored(shop)[0]["name"]) == (OGRE.replace("Ogre", name), name)
        assert shop.evaluate("window.othersSaves") == 0

        home(other)
        other.get_by_role("button", name="Delete").click()
        expect(shop.locator(".title-row")).to_contain_text("deleted in another tab")
        button(shop, "Keep it").click()
        expect(other.locator(".shelf li")).to_contain_text(name)


def test_a_late_save_from_a_page_that_was_behind_does_not_undo_an_edit(shop, context, shipped):
    kept(shop, OGRE)
    earlier = shop.evaluate("Object.entries(localStorage).find(([key]) => key.includes(':creation:'))")
    retype(shop, ["stamina"], "78")
    with context.new_page() as other:
        other.goto(f"{shipped}tools/")
        other.evaluate("([key, value]) => localStorage.setItem(key, value)", earlier)
        until(other, lambda: "stamina: 78" in stored(other)[0]["text"], "the edit to be saved again")
    assert yaml_of(shop) == OGRE.replace("77", "78")


def test_a_builder_follows_its_creations_and_its_link_carries_them(shop, context, shipped, first_visit):
    with context.new_page() as builder:
        builder.goto(f"{shipped}tools/draw-steel-builder/")
        builder.get_by_role("searchbox").fill("ogre")
        base = kept(shop, OGRE)
        go(shop, f"{base[base.index('?') :]}&as=variant")
        expect(shop.locator(".title-row h1")).to_have_text("Ogre Variant")
        retype(shop, ["name"], "Old Ogre")
        press(builder, "Add Old Ogre")
        expect(figure(builder, "EV")).to_have_text("3")

        go(shop, base[base.index("?") :])
        expect(shop.locator(".title-row h1")).to_have_text("Ogre")
        retype(shop, ["name"], "Troll")
        retype(shop, ["ev"], "5")
        expect(figure(builder, "EV")).to_have_text("5")
        link = copied(builder, "Copy link")

    friend = first_visit(service_workers="block", permissions=["clipboard-read", "clipboard-write"])
    friend.goto(f"{shipped}{STORED['link']}")
    expect(card(friend, "Old Ogre")).to_be_visible()
    expect(figure(friend, "EV")).to_have_text("9")
    friend.goto(link)
    expect(figure(friend, "EV")).to_have_text("5")
    assert "&creation=1." in copied(friend, "Copy link")
    button(friend, "Start the fight").click()
    expect(card(friend, "Old Ogre")).to_contain_text("77")
    assert stored(friend) == []


@pytest.mark.slow
def test_a_fights_link_brings_the_page_of_the_senders_own_creature(shop, context, shipped, first_visit):
    own = kept(shop, OGRE).partition("?own=")[2]
    with context.new_page() as tracker:
        tracker.goto(f"{shipped}tools/draw-steel-fight/?add=~/{own}")
        turn_to(tracker, "More")
        link = copied(tracker, "Copy a link to this fight")
    friend = first_visit(service_workers="block")
    friend.goto(link)
    expect(card(friend, "Ogre")).to_contain_text("77/77")
    panel(friend, "In hand").get_by_role("link", name="Ogre").click()
    expect(friend.locator(".block").first).to_contain_text("77")
    assert stored(friend) == []


@pytest.mark.slow
def test_a_calculator_lists_a_new_creation_and_only_its_own_games_creatures(shop, context, shipped):
    with context.new_page() as threat:
        threat.goto(f"{shipped}tools/threat/")
        options = threat.locator("[name=creature] option")
        expect(options.filter(has_text="Gorewolf")).to_have_count(1)
        expect(options.filter(has_text="Peat Stoat")).to_have_count(0)
        kept(shop, "extends: gorewolf\nname: Old Wolf\n")
        expect(options.filter(has_text="Old Wolf")).to_have_count(1)


def test_an_import_never_joins_a_variant_to_a_different_base_of_the_same_id(shop):
    def keep(stamina):
        made = [
            {"id": "ogre01", "text": OGRE.replace("77", stamina)},
            {"id": "ogre02", "text": "extends: ogre\nname: Old Ogre\n", "uses": {"ogre": "ogre01"}},
        ]
        text = json.dumps({"format": "foefolio-creations", "version": 1, "creations": made})
        shop.get_by_label("A stat block from").fill(text)
        button(shop, "Read it").click()
        button(shop, "Keep them all").click()
        return {each["id"]: each for each in stored(shop)}

    *_, all_kept = map(keep, ["77", "88", "77"])
    bases = [all_kept[each["uses"]["ogre"]]["text"] for each in all_kept.values() if "uses" in each]
    assert (len(all_kept), sorted(bases)) == (4, [OGRE, OGRE.replace("77", "88")])


def test_a_page_compiles_what_the_workshop_was_left_too_soon_to_finish(page, shipped):
    page.goto(f"{shipped}workshop/")
    made = [{"id": "unseen01", "text": OGRE}]
    page.get_by_label("A stat block from").fill(
        json.dumps({"format": "foefolio-creations", "version": 1, "creations": made})
    )
    button(page, "Read it").click()
    button(page, "Keep it").click()
    page.goto(f"{shipped}bestiary/?q=ogre")
    expect(page.get_by_role("row", name="Ogre")).to_contain_text("Your own")
    expect(page.locator(".preview [data-stat=stamina]")).to_have_text("77")


def test_another_tools_file_opens_and_is_saved_for_a_third(shop):
    shop.get_by_label("Import files").set_input_files(
        sites.ROOT / "tests/systems/fifth_edition/samples/5etools.json"
    )
    expect(shop.locator(".live-block .name")).to_have_text("Peat Drake")
    name, data = downloaded(shop, "Save for Homebrewery")
    assert name == "peat-drake.md"
    assert "***Ember Breath (Recharge 5–6).*** Dexterity Saving Throw: DC 14" in data.decode()


def test_files_that_are_imported_together_still_name_each_other_by_their_file_names(shop):
    files = [sites.ROOT / f"tests/fixtures/heroes/{name}.yaml" for name in ("george-alone", "george")]
    shop.get_by_label("Import files").set_input_files(files)
    button(shop, "Open George Alone").click()
    compiled(shop)
    expect(shop.locator(".live-block")).to_contain_text("George the Barbarian")
    expect(shop.locator(".message.error")).to_have_count(0)

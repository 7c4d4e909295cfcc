"""What a page keeps through reloads, Back and other tabs, and what it clears when an input changes."""

import pytest
from playwright.sync_api import expect

from support import sites
from support.fights import BRAZIER, card, press, rename, settled, start
from support.pages import PHONE, copied, figure, results, until
from support.server import Host

pytestmark = pytest.mark.slow

BUILDER = "tools/draw-steel-builder/"
QUIGLING = "opposition/monsters/tentacled-quigling"


def field(within, label):
    return within.get_by_label(label, exact=True)


def change(page, label, value):
    field(page, label).fill(value)
    page.keyboard.press("Tab")
    settled(page)


def test_a_links_party_outlasts_edits_and_reloads_and_leaves_the_saved_one(page, shipped):
    page.goto(f"{shipped}{BUILDER}?from={BRAZIER}")
    change(page, "Heroes", "5")
    change(page, "Level", "3")
    link = copied(page, "Copy link")
    change(page, "Heroes", "2")
    change(page, "Level", "7")
    press(page, "Undo")
    page.reload()
    expect(field(page, "Level")).to_have_value("3")

    page.goto(shipped)
    page.goto(link)
    press(page, "Remove")
    change(page, "Victories", "1")
    page.reload()
    expect(field(page, "Heroes")).to_have_value("5")
    expect(field(page, "Victories")).to_have_value("1")
    press(page, "Use my party")
    expect(field(page, "Heroes")).to_have_value("2")
    press(page, "Undo")
    press(page, "Save as my party")
    page.goto(f"{shipped}{BRAZIER}/")
    expect(field(page, "Heroes")).to_have_value("5")


def test_a_damage_roll_goes_with_its_attack_and_a_type_with_its_amount(page, shipped):
    page.goto(f"{shipped}{QUIGLING}/")
    threat = page.locator("opposition-threat")
    attacks = threat.locator(".attack-choices button")
    for index in (0, 2):
        attacks.nth(index).click()
        expect(threat.locator("[data-name]")).to_contain_text(attacks.nth(index).inner_text().split()[0])
        expect(threat.locator(".rolled")).to_have_count(0)
        threat.locator(".die").click()
        expect(threat.locator(".rolled")).to_have_count(1)
    press(threat, "Undo")
    expect(page.locator(".block [data-row][aria-current]")).to_have_count(0)

    for route, label, left in (
        (QUIGLING, "HP", "30 of 35"),
        ("draw-steel/goblins/goblin-spinecleaver", "Pool", "32"),
    ):
        page.goto(f"{shipped}{route}/")
        field(page, "Type").select_option("fire")
        field(page, "Damage").press_sequentially("8\n")
        expect(figure(page, label)).to_have_text(left)
        expect(field(page, "Type")).to_have_value("")


def test_a_result_goes_when_what_it_came_from_changes(page, shipped):
    page.goto(shipped + "tools/power-roll/")
    press(page, "Roll")
    expect(page.locator(".bars [aria-current]")).to_have_count(1)
    field(page, "Bonus").press("ArrowUp")
    expect(page.locator(".bars [aria-current]")).to_have_count(0)
    expect(results(page)).to_have_count(1)

    page.goto(shipped + "draw-steel/goblins/goblin-spinecleaver/")
    page.get_by_text("Joint free strikes").click()
    page.get_by_role("button", name="Strike", exact=True).click()
    expect(page.locator(".verdict")).to_have_count(1)
    field(page, "Minions striking").press("ArrowUp")
    expect(page.locator(".verdict")).to_have_count(0)

    page.locator("#axe .power [data-roll]").first.click()
    expect(page.locator("#axe .rolled")).to_have_count(1)
    press(page.locator("#axe"), "Edge")
    expect(page.locator("#axe :is(.rolled, [aria-current])")).to_have_count(0)


def facts(page):
    page.get_by_text("Facts revealed").click()
    return page.locator("ff-reveal").get_by_role("checkbox")


def test_revealed_facts_are_those_last_chosen_in_any_tab(page, shipped):
    url = f"{shipped}{QUIGLING}/"
    page.goto(url)
    facts(page).first.check()
    page.goto(shipped)
    page.goto(url)
    facts(page).first.uncheck()
    page.go_back()
    page.go_back()
    expect(page.get_by_text("Facts revealed")).to_contain_text(": 0 of")

    with page.context.new_page() as other:
        other.goto(url)
        theirs = facts(other)
        facts(page).nth(1).check()
        stored = "Object.entries(localStorage).sort()"
        until(other, lambda: other.evaluate(stored) == page.evaluate(stored), "the other tab's storage")
        theirs.nth(2).check()
    page.reload()
    expect(page.get_by_text("Facts revealed")).to_contain_text(": 2 of")


def test_heroes_named_in_two_fights_are_both_remembered(page, shipped):
    start(page, shipped)
    with page.context.new_page() as other:
        start(other, shipped)
        rename(other, "Hero 1", "Korva")
    rename(page, "Hero 2", "Pell")
    start(page, shipped)
    expect(card(page, "Korva").or_(card(page, "Pell"))).to_have_count(2)


def test_the_player_view_leads_nowhere(page, shipped):
    page.goto(f"{shipped}tools/player-view/?creature={QUIGLING}")
    expect(page.locator("h1")).to_have_text("Tentacled Quigling")
    page.evaluate("addEventListener('keydown', (event) => { window.taken ||= event.defaultPrevented; })")
    page.keyboard.press("/")
    page.keyboard.press("Control+k")
    assert page.evaluate("window.taken") is False
    expect(page.locator("a[href]")).to_have_text(["Skip to the content"])


def test_two_expressions_each_have_their_totals(page, shipped):
    page.goto(shipped + "tools/dice/?versus=d12&total=1")
    for label, both in {"Lowest": ["2", "1"], "Average": ["7", "6.5"], "Exactly": ["0%", "8.3%"]}.items():
        expect(figure(page, label).or_(figure(page, f"Second: {label}"))).to_have_text(both)
    expect(page.locator(".bars tbody tr:last-child td:nth-of-type(3)")).to_have_text(["2.8%", "8.3%"])


def scroll(page, distance):
    """Turns the wheel, and waits until the page has come to rest."""
    resting = """async () => {
        const before = scrollY;
        for (let frames = 0; frames < 10; frames++) await new Promise(requestAnimationFrame);
        return scrollY === before;
    }"""
    page.mouse.wheel(0, distance)
    until(page, lambda: page.evaluate(resting), "the scrolling to end")


def test_a_reload_after_a_contents_link_keeps_the_state_and_the_place_and_namesakes_differ(page, tmp_path):
    prose = "Some words.\n\n" * 40
    text = (
        f"# Try\n\n## One\n\n```calculator\ntool: threat\n```\n\n{prose}## Two\n\n{prose}## Three\n\n{prose}"
    )
    files = {"try.md": text} | {f"{family}/warrior.yaml": sites.example("goblin-warrior") for family in "ab"}
    files["quigling.yaml"] = sites.example("tentacled-quigling")
    with Host({"/": sites.build(sites.make_site(tmp_path, files))}, unchanging=True) as host:
        page.goto(host.url + "try/")
        press(page, "Next round")
        expect(figure(page, "Round")).to_have_text("2")
        for viewport in (page.viewport_size, PHONE):
            page.get_by_role("link", name="Two", exact=True).first.dispatch_event("click")
            page.set_viewport_size(viewport)
            scroll(page, 200)
            top = page.locator("#two").bounding_box()["y"]
            page.reload()
            expect(figure(page, "Round")).to_have_text("2")
            settled(page)
            assert abs(page.locator("#two").bounding_box()["y"] - top) < 10

        for tool, choices in (
            ("outcomes", "[name=creature] option:not([value=''])"),
            ("draw-steel-builder", ".choices small"),
        ):
            page.goto(f"{host.url}tools/{tool}/")
            expect(page.locator(choices)).to_have_count(2)
            assert len(set(page.locator(choices).all_text_contents())) == 2


def test_ignoring_immunity_lasts_for_one_hit(page, shipped):
    page.goto(shipped + "tools/squad/?immunity=2")
    field(page, "Ignores immunity").check()
    for pool in ("37", "36"):
        field(page, "Damage").press_sequentially("3\n")
        expect(figure(page, "Pool")).to_have_text(pool)

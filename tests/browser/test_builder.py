"""An encounter's page, and the builder."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.fights import BRAZIER, card, panel, press, settled
from support.pages import SMALL_PHONE, copied, figure, sideways_overflow, violations, wait_for_modules

BUILDER = "tools/draw-steel-builder/"


def change(field, value):
    field.fill(value)
    field.press("Tab")
    settled(field.page)


def passes_axe_on_a_phone(page):
    page.set_viewport_size(SMALL_PHONE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert (violations(page), sideways_overflow(page)) == ([], 0)


@pytest.mark.slow
def test_an_encounters_numbers_follow_the_readers_party_into_the_fight(page, shipped):
    page.goto(f"{shipped}{BRAZIER}/")
    change(page.get_by_label("Heroes", exact=True), "3")
    page.reload()
    expect(figure(page, "Difficulty")).to_have_text("Hard")
    expect(page.locator("ff-encounter .reminder")).to_have_text(
        "The fight has 6 groups for 3 heroes. Aim for 1 to 5."
    )
    names = ["Goblin Spinecleaver", "Goblin Warrior", "Goblin Sniper", "Goblin Malice"]
    expect(page.locator(".beside .name")).to_have_text(names)
    passes_axe_on_a_phone(page)
    page.get_by_role("link", name="Start the fight").click()
    expect(figure(page, "Malice")).to_have_text("5")
    expect(page.locator(".masthead [aria-current]")).to_have_text("Encounters")
    assert (
        page.locator(".who b", has_text="Spinecleaver")
        .first.text_content()
        .endswith("squad\N{NO-BREAK SPACE}1")
    )

    page.goto(f"{shipped}{BUILDER}?from={BRAZIER}")
    expect(figure(page, "Difficulty")).to_have_text("Hard")
    expect(page.get_by_text("This copy of")).to_contain_text("leaves out its notes and credit")
    page.get_by_role("link", name="Print cards").click()
    expect(page.locator(".counts label")).to_have_text(names[:3])


def test_an_encounter_is_built_saved_shared_and_started(page, shipped):
    page.goto(shipped + BUILDER)
    page.get_by_label("Find by name").fill("goblin")
    press(page, "Add Goblin Spinecleaver")
    press(page, "Add Goblin Warrior")
    expect(page.locator(".tally")).to_have_text(["4 added", "1 added"])
    squad = card(page, "Goblin Spinecleaver")
    change(squad.get_by_label("Count"), "9")
    expect(squad.get_by_role("alert")).to_have_text("A squad has 8 minions at most, not 9.")
    change(squad.get_by_label("Count"), "8")
    squad.get_by_label("Captain").select_option(label="Goblin Warrior")
    change(page.get_by_label("Name", exact=True), "<b>Stair</b> {{ 7*7 }}")
    page.reload()
    expect(figure(page, "EV")).to_have_text("9")
    passes_axe_on_a_phone(page)

    with page.expect_download() as download:
        press(page, "Download YAML")
    assert Path(download.value.path()).read_text(encoding="utf-8").splitlines()[2:] == [
        "name: <b>Stair</b> {{ 7*7 }}",
        "party: {heroes: 4, level: 1, victories: 0}",
        "groups:",
        "  - members:",
        "      - {creature: draw-steel/goblins/goblin-spinecleaver, count: 8, "
        "captain: draw-steel/goblins/goblin-warrior}",
    ]

    link = copied(page, "Copy link")
    press(page, "Clear")
    page.goto(link)
    page.get_by_role("button", name="Start the fight").click()
    expect(page.locator("ff-tracker h1")).to_have_text("<b>Stair</b> {{ 7*7 }}")
    expect(figure(page, "Pool")).to_have_text("40")


def test_a_saved_draft_follows_a_change_to_the_sites_creatures(page, shipped):
    page.goto(shipped + BUILDER)
    page.get_by_role("searchbox").fill("goblin warrior")
    press(page, "Add Goblin Warrior")
    page.evaluate(
        """() => {
            const key = Object.keys(localStorage).find((each) => each.endsWith("draft:draw-steel"));
            const stored = JSON.parse(localStorage[key]);
            stored.value.cast[0].name = "An earlier name";
            localStorage[key] = JSON.stringify(stored);
        }"""
    )
    page.reload()
    expect(card(page, "Goblin Warrior")).to_be_visible()


def test_a_bad_link_is_explained_and_leaves_the_draft_alone(page, shipped):
    page.goto(f"{shipped}{BUILDER}?from={BRAZIER}")
    press(page, "Arrange for me")
    for code, reason in (
        ("1.eyJncm91", "The link is damaged or cut short. Ask for it again."),
        ("2.e30", "The link is from another version of this site."),
        ("1." + "A" * 16_000, "The limit is 16,000 characters in a link."),
    ):
        page.goto(f"{shipped}{BUILDER}#plan={code}")
        expect(page.get_by_role("alert")).to_have_text(f"This encounter could not be opened. {reason}")
        expect(figure(page, "EV")).to_have_text("30")


def test_pinned_foes_come_first_and_can_start_in_a_situation(page, shipped):
    page.goto(shipped + "opposition/monsters/tentacled-quigling/")
    wait_for_modules(page)
    press(page, "Pin")
    page.goto(shipped + "tools/opposition-builder/")
    expect(panel(page, "Add creatures").get_by_role("link").first).to_have_text("Tentacled Quigling")
    press(page, "Add Tentacled Quigling")
    page.get_by_label("At the start: in the water").check()
    expect(figure(page, "Threat")).to_have_text("5")

"""Whole fights, played as a GM would."""

import pytest
from playwright.sync_api import expect

from support.fights import BRAZIER, aim, card, fill, hit, latest, panel, press, rename, settled, start, unfold
from support.pages import (
    PHONE,
    SMALL_PHONE,
    figure,
    sideways_overflow,
    violations,
    wait_for_engine,
    wait_until_cached,
)
from support.server import Host

CLEAVERS, SNIPERS = "Goblin Spinecleaver squad", "Goblin Sniper squad"


def shows(within, **figures):
    for label, value in figures.items():
        expect(figure(within, label)).to_have_text(str(value))


def finish_round(page):
    while page.get_by_role("button", name="Take turn").count():
        due = page.locator("button.primary", has_text="Take turn")
        if due.count():
            due.first.click()
            settled(page)
        press(page, "End turn")


def test_two_rounds_of_the_tutorial_fight_on_a_phone_with_no_connection(first_visit, shipped_project):
    page = first_visit(viewport=PHONE)
    with Host({"/table/": shipped_project / "site"}) as host:
        page.goto(f"{host.url}{BRAZIER}/")
        wait_for_engine(page)
        runtime = [path.name for path in (shipped_project / "site").glob("assets/pyodide-*/*")]
        wait_until_cached(page, "draw-steel-fight/index.html", "brazier-chamber.json", *runtime)
    page.context.set_offline(True)

    page.get_by_role("link", name="Start the fight").click()
    shows(page, Round=1, Malice=8)
    rename(page, "Hero 1", "Korva")
    rename(page, "Hero 2", "Pell", might=0)
    press(page, "The heroes start")

    press(card(page, "Korva"), "Take turn")
    hit(page, f"{CLEAVERS} 1", 11)
    shows(card(page, f"{CLEAVERS} 1"), Pool=9, Alive=2)

    squad = card(page, f"{CLEAVERS} 2")
    press(panel(page, "Group 2"), "Take turn")
    press(squad, "Axe")
    aim(squad, "Korva", minions=3)
    aim(squad, "Pell")
    fill(squad, dice="6 5")
    press(squad, "Roll")
    assert latest(page)[:7] == [
        f"{CLEAVERS} 2 uses Axe: tier 2",
        "With captain: +1 damage on strikes",
        "6 + 5 + 2 bonus = 13: tier 2",
        "Korva: 4 + 2 free strike × 2 more minions + 1 captain = 9 damage",
        "Korva: Tier 2 reads: 5 damage; push 3",
        "Korva takes 9 damage",
        "Pell: 4 + 1 captain = 5 damage",
    ]

    press(card(page, "Hero 3"), "Take turn")
    snipers = card(page, f"{SNIPERS} 1")
    snipers.locator("button.face").click()
    fill(snipers, amount=6, minions=3)
    snipers.get_by_label("Area").check()
    press(snipers, "Damage")
    shows(snipers, Pool=3, Alive=1)
    hit(page, "Goblin Warrior 2", 15)
    expect(squad).to_contain_text("No captain")

    warrior = card(page, "Goblin Warrior 5")
    press(panel(page, "Group 5"), "Take turn")
    press(warrior, "Bury the Point")
    aim(warrior, "Pell")
    fill(warrior, dice="4 8")
    press(warrior, "Roll")
    shows(page, Malice=6)
    expect(card(page, "Pell").locator(".marks")).to_have_text("bleeding (save ends)")
    press(card(page, "Pell"), "Take turn")
    press(page, "End turn")
    save = panel(page, "Pell saves against bleeding")
    press(save, "Real die")
    fill(save, dice=7)
    press(save, "Apply")
    assert latest(page) == ["Pell saves against bleeding", "d10: 7, and a save needs 6 or more"]
    expect(card(page, "Pell").locator(".marks")).to_have_count(0)
    finish_round(page)

    press(page, "Start round 2")
    shows(page, Round=2, Malice=14)
    assert latest(page)[1:] == ["6 heroes + 2 for the round = 8 Malice", "6 unspent + 8 = 14 Malice"]
    press(panel(page, f"A new captain for {CLEAVERS} 2?"), "Goblin Warrior 6")
    expect(squad).to_contain_text("With captain: +1 damage bonus to strikes")
    hit(page, f"{CLEAVERS} 2", 5)

    page.reload()
    shows(squad, Pool=15, Alive=3)
    press(page, "Undo")
    shows(squad, Pool=20, Alive=4)
    finish_round(page)
    expect(page.get_by_role("button", name="Start round 3")).to_be_visible()
    assert sideways_overflow(page) == 0


def test_a_round_against_the_quigling_in_water(page, shipped):
    start(page, shipped, "encounters/the-drowned-mill", "opposition")
    quigling = card(page, "Tentacled Quigling")
    shows(quigling, HP="35/35", Threat=5)

    press(quigling, "Roll an attack")
    aim(quigling, "Hero 1")
    fill(quigling, dice="3 4 5")
    press(quigling.locator("form"), "Roll")
    assert latest(page)[:5] == [
        "Tentacled Quigling uses Crushing Tentacles",
        "d6: 3, Crushing Tentacles",
        "Crushing Tentacles: 5 − 2 = 3 Threat left",
        "2d6: 4 + 5 = 9",
        "9 crushing damage to Hero 1",
    ]

    press(card(page, "Hero 1"), "Take turn")
    quigling.locator("button.face").click()
    fill(quigling, amount=10, defend=1)
    press(quigling, "Damage")
    shows(quigling, HP="31/35", Threat=2)
    press(quigling, "Force a re-roll")
    press(page, "End turn")
    finish_round(page)
    shows(quigling, Threat=1)

    press(page, "Start round 2")
    shows(quigling, Threat=5)
    press(quigling, "In the water")
    shows(quigling, Threat=4)
    hit(page, "Tentacled Quigling", 34)
    press(quigling, "Roll the loot")
    expect(quigling.locator(".marks li")).to_have_count(2)


def test_one_hit_goes_to_several_targets_and_keeps_what_was_typed(page, shipped):
    start(page, shipped)
    card(page, f"{CLEAVERS} 1").locator("button.face").click()
    page.keyboard.type("8")
    fill(page, minions=2)
    page.get_by_label("Area").check()
    card(page, "Goblin Warrior 1").locator("button.face").click()
    page.keyboard.press("Enter")
    shows(card(page, f"{CLEAVERS} 1"), Pool=10)
    shows(card(page, "Goblin Warrior 1"), Stamina="7/15")
    expect(card(page, "Goblin Warrior 1").locator(".marks")).to_have_text("winded")


def test_a_prompt_appears_beside_the_roll_that_raised_it(page, shipped):
    start(page, shipped)
    press(page, "The monsters start")
    warrior = unfold(card(page, "Goblin Warrior 5"))
    press(warrior, "Bury the Point")
    aim(warrior, "Hero 1")
    fill(warrior, dice="4 8")
    press(warrior, "Roll")
    expect(warrior.locator(".latest")).to_contain_text("Hero 1 takes 6 damage")
    press(warrior, "It lands")
    expect(card(page, "Hero 1").locator(".marks")).to_have_text("bleeding (save ends)")


def test_heroes_and_the_log_stay_in_reach_of_the_last_group(page, shipped):
    start(page, shipped)
    press(page, "The monsters start")
    press(panel(page, "Group 6"), "Take turn")
    expect(card(page, "Hero 1")).to_be_in_viewport()
    expect(panel(page, "Log")).to_be_in_viewport()

    page.set_viewport_size(PHONE)
    for label, part in {"Heroes": "Heroes", "Foes": "Group 6", "Malice": "Malice", "Log": "Log"}.items():
        press(page.get_by_role("navigation", name="Parts of this page"), label)
        expect(panel(page, part).get_by_role("heading").first).to_be_in_viewport()


def test_reinforcements_join_from_the_bestiary(page, shipped):
    start(page, shipped)
    page.get_by_text("Reinforcements").click()
    page.get_by_label("Find by name").fill("vigil")
    press(page, "Add Old Vigil")
    expect(panel(page, "Group 7")).to_contain_text("2 of 2 turns left")


SUMMARIES = {
    "Markdown": "**The Brazier Chamber**\n\n- Round: 1\n- Heroes still to act: \\[b\\]\\*Ash\\*, Hero 2,",
    "BBCode": "[b]The Brazier Chamber[/b]\n\n[list]\n[*]Round: 1\n[*]Heroes still to act: ［b］*Ash*,",
    "Plain text": "The Brazier Chamber\n\n- Round: 1\n- Heroes still to act: [b]*Ash*,",
}


def test_the_turn_summary_has_three_formats_and_no_hidden_numbers(page, shipped):
    start(page, shipped)
    rename(page, "Hero 1", "[b]*Ash*")
    hit(page, "Goblin Warrior 1", 8)
    for name, opening in SUMMARIES.items():
        page.get_by_label("For play by post").select_option(label=name)
        press(page, "Copy turn summary")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.startswith(opening)
    assert copied.endswith(
        "- Malice: 8\n\nLatest\n\n- Round 1 begins.\n"
        "- 8 damage to Goblin Warrior 1. Goblin Warrior 1 is winded."
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_tracker_fits_a_small_phone_and_passes_axe(page, shipped, scheme):
    page.set_viewport_size(SMALL_PHONE)
    page.emulate_media(color_scheme=scheme)
    start(page, shipped)
    hit(page, f"{CLEAVERS} 1", 11)
    squad = unfold(card(page, f"{CLEAVERS} 1"))
    press(squad, "Axe")
    aim(squad, "Hero 1")
    card(page, "Goblin Warrior 1").locator("button.face").click()
    page.evaluate("scrollTo(0, 0)")
    assert (violations(page), sideways_overflow(page)) == ([], 0)


def test_a_condition_in_the_tracker_opens_its_definition(page, shipped):
    start(page, shipped)
    hit(page, "Goblin Warrior 5", 8)
    card(page, "Goblin Warrior 5").get_by_role("link", name="winded").click()
    expect(page.get_by_role("complementary", name="Definition")).to_contain_text("half")

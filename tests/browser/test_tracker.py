"""Whole fights, played as a GM would."""

import pytest
from playwright.sync_api import expect

from support.fights import (
    BRAZIER,
    aim,
    back,
    card,
    fill,
    hit,
    latest,
    panel,
    press,
    rename,
    settled,
    start,
    turn_to,
    unfold,
    use,
)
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

LAPTOP = {"width": 1366, "height": 768}
CLEAVERS, SNIPERS = "Goblin Spinecleaver squad", "Goblin Sniper squad"


def shows(within, **figures):
    for label, value in figures.items():
        expect(figure(within, label)).to_have_text(str(value))


def finish_round(page):
    while page.get_by_role("button", name="Take turn").count():
        due = page.locator("button.go.primary")
        if due.count():
            due.first.click()
            settled(page)
        press(page, "End turn")


@pytest.mark.slow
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

    press(panel(page, "Group 2"), "Take turn")
    squad = unfold(card(page, f"{CLEAVERS} 2"))
    press(squad, "Axe")
    aim(squad, "Korva", minions=3)
    aim(squad, "Pell")
    fill(squad, dice="6 5")
    press(squad, "Roll", exact=True)
    squad = card(page, f"{CLEAVERS} 2")
    assert latest(page)[:8] == [
        f"{CLEAVERS} 2 uses Axe on Korva and Pell: tier 2",
        "With captain: +1 damage on strikes",
        "6 + 5 + 2 bonus = 13: tier 2",
        "Korva: 4 + 2 free strike × 2 more minions + 1 captain = 9 damage",
        "Korva: Tier 2 reads: 5 damage; push 3",
        "Korva takes 9 damage",
        "Korva: push 3",
        "Pell: 4 + 1 captain = 5 damage",
    ]

    press(card(page, "Hero 3"), "Take turn")
    snipers = card(page, f"{SNIPERS} 1")
    snipers.locator("button.face").click()
    fill(page, amount=6, minions=3)
    page.get_by_label("Area").check()
    press(page, "Damage", exact=True)
    shows(snipers, Pool=3, Alive=1)
    hit(page, "Goblin Warrior 2", 15)
    expect(squad).to_contain_text("No captain")

    press(panel(page, "Group 5"), "Take turn")
    use(page, "Goblin Warrior 5", "Bury the Point", "Pell", dice="4 8")
    shows(page, Malice=6)
    expect(card(page, "Pell").locator(".marks")).to_have_text("bleeding (save ends)")
    press(card(page, "Pell"), "Take turn")
    press(page, "End turn")
    save = panel(page, "Pell: Save against bleeding")
    press(save, "Real dice")
    fill(save, dice=7)
    press(save, "Use these")
    assert latest(page)[::2] == ["Pell: Save against bleeding, it ends", "It ends, as total 7 ≥ 6"]
    expect(card(page, "Pell").locator(".marks")).to_have_count(0)
    finish_round(page)

    press(page, "Start round 2")
    shows(page, Round=2, Malice=14)
    assert latest(page)[1:] == ["6 heroes + 2 for the round = 8 Malice", "Malice: 6 + 8 = 14"]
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

    use(page, "Tentacled Quigling", "Roll on its attacks", "Hero 1", dice="3 4 5")
    assert latest(page)[:5] == [
        "Tentacled Quigling uses Crushing Tentacles on Hero 1",
        "d6: 3, Crushing Tentacles",
        "Tentacled Quigling: Threat: 5 − 2 = 3",
        "2d6: 4 + 5 = 9",
        "Hero 1 takes 9 crushing damage",
    ]

    press(card(page, "Hero 1"), "Take turn")
    quigling.locator("button.face").click()
    fill(page, amount=10, **{"spend.threat": 1})
    press(page, "Damage", exact=True)
    shows(quigling, HP="31/35", Threat=2)
    press(unfold(quigling), "Force a re-roll")
    press(page, "End turn")
    finish_round(page)
    shows(quigling, Threat=1)

    press(page, "Start round 2")
    shows(quigling, Threat=5)
    press(unfold(quigling), "In the water")
    shows(quigling, Threat=4)
    hit(page, "Tentacled Quigling", 34)
    press(unfold(quigling), "Roll the loot")
    expect(unfold(quigling).locator(".marks li")).to_have_count(2)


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


def boxes(page):
    return page.locator(".lineup button, .hand button, .tabs button").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x, y])"
    )


def assert_wholly_in_view(parts, count):
    expect(parts).to_have_count(count)
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_laptop_shows_the_whole_tutorial_fight_beside_the_one_in_hand(page, shipped):
    page.set_viewport_size(LAPTOP)
    start(page, shipped)
    press(panel(page, "Group 6"), "Take turn")
    assert_wholly_in_view(page.locator(".lineup .card"), 16)
    hand = panel(page, "In hand")
    expect(hand.get_by_role("heading")).to_have_text("Goblin Warrior 6")
    assert_wholly_in_view(hand.get_by_text("7 damage; M<2 bleeding"), 1)
    assert page.evaluate("document.documentElement.scrollHeight") == LAPTOP["height"]


def test_a_phone_shows_all_ten_foes_the_round_and_malice_with_full_size_targets(page, shipped):
    page.set_viewport_size(PHONE)
    start(page, shipped)
    rename(page, "Hero 1", "Korva", health=30)
    press(page, "The heroes start")
    assert_wholly_in_view(page.locator(".lineup .card"), 16)
    assert_wholly_in_view(page.locator(".helm [data-figure]"), 2)
    sizes = [each.bounding_box() for each in page.locator(".arena button:visible").all()]
    assert len(sizes) > 40 and all(min(box["width"], box["height"]) >= 44 for box in sizes)

    card(page, "Goblin Warrior 5").locator(".who").click()
    page.get_by_role("button", name="Spear Charge").click()
    press(panel(page, "In hand"), "Korva")
    assert latest(page)[0].startswith("Goblin Warrior 5 uses Spear Charge")
    expect(figure(card(page, "Korva"), "Stamina")).not_to_have_text("30/30")
    assert_wholly_in_view(page.locator(".lineup .card"), 16)


def test_the_opening_prompt_shows_all_of_its_answers_at_any_width(page, shipped):
    start(page, shipped)
    for size in (SMALL_PHONE, PHONE, {"width": 768, "height": 1024}, LAPTOP):
        page.set_viewport_size(size)
        assert_wholly_in_view(panel(page, "Roll for who starts").get_by_role("button"), 5)


@pytest.mark.slow
@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_prompt_comes_and_goes_and_moves_nothing(page, shipped, size):
    page.set_viewport_size(size)
    start(page, shipped)
    press(panel(page, "Group 5"), "Take turn")
    before = boxes(page)
    use(page, "Goblin Warrior 5", "Bury the Point", "Hero 1", dice="4 8")
    assert_wholly_in_view(page.get_by_role("button", name="Yes", exact=True), 1)
    assert boxes(page) == before
    press(page, "Yes", exact=True)
    expect(card(page, "Hero 1").locator(".marks")).to_have_text("bleeding (save ends)")
    assert boxes(page) == before


def test_a_turn_can_be_played_from_the_keyboard_whose_keys_are_listed(page, shipped):
    start(page, shipped)
    for key in ("t", "d", "4", "Enter"):
        page.keyboard.press(key)
        settled(page)
    shows(card(page, f"{CLEAVERS} 1"), Pool=16)
    page.keyboard.press("n")
    settled(page)
    assert latest(page) == ["Group 1's turn ends"]
    page.keyboard.press("?")
    expect(panel(page, "More").get_by_text("One of its abilities")).to_be_in_viewport()


@pytest.mark.slow
def test_creatures_join_from_the_bestiary_or_from_a_name_and_health(page, shipped):
    start(page, shipped)
    more = turn_to(page, "More")
    more.get_by_text("Reinforcements").click()
    page.get_by_label("Find by name").fill("vigil")
    press(page, "Add Old Vigil")
    expect(unfold(card(page, "Old Vigil"))).to_contain_text("2 of 2 turns left")
    fill(more, name="Cart horse", health=22)
    press(more, "Add a quick creature")
    hit(page, "Cart horse", 5)
    page.reload()
    shows(card(page, "Cart horse"), Stamina="17/22")


def test_a_stat_block_or_a_link_adds_its_creature_to_the_fight_in_play(page, shipped):
    page.goto(f"{shipped}draw-steel/goblins/goblin-warrior/?level=4")
    expect(page.locator(".subject .rank")).to_contain_text("Level 4")
    page.get_by_role("button", name="Add to fight").click()
    shows(card(page, "Goblin Warrior"), Stamina="30/30")
    other = page.context.new_page()
    other.goto(f"{shipped}draw-steel/goblins/")
    other.get_by_role("button", name="Add Goblin Sniper to the fight").first.dblclick()
    other.get_by_role("button", name="Add Goblin Warrior to the fight").first.click()
    expect(card(page, "Goblin Warrior 2")).to_be_visible()
    expect(page.locator(".card .who b", has_text="Goblin Sniper")).to_have_count(1)
    other.close()


def test_ending_a_fight_carries_its_victories_into_the_next(page, shipped):
    start(page, shipped)
    press(turn_to(page, "More"), "End the fight")
    press(page, "End it")
    assert latest(page)[::2] == ["The heroes win", "Victories: each hero gains 1, and now has 2"]
    start(page, shipped)
    shows(page, Malice=9)


@pytest.mark.slow
def test_the_tracker_fits_a_small_phone_and_passes_axe_in_either_theme(page, shipped):
    def check():
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            assert (violations(page), sideways_overflow(page)) == ([], 0), scheme

    page.set_viewport_size(SMALL_PHONE)
    start(page, shipped)
    hit(page, f"{CLEAVERS} 1", 11)
    squad = unfold(card(page, f"{CLEAVERS} 1"))
    press(squad, "Axe")
    aim(squad, "Hero 1")
    check()
    back(page)
    card(page, "Goblin Warrior 1").locator("button.face").click()
    check()


def test_a_condition_in_the_tracker_opens_its_definition(page, shipped):
    start(page, shipped)
    hit(page, "Goblin Warrior 5", 8)
    unfold(card(page, "Goblin Warrior 5")).get_by_role("link", name="winded").click()
    expect(page.get_by_role("complementary", name="Definition")).to_contain_text("half")

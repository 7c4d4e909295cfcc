"""Each calculator, worked once by keyboard alone. The other tests use the mouse."""

import re

import pytest
from playwright.sync_api import expect

from support import sites
from support.pages import figure, results
from support.server import Host

GOBLINS = "draw-steel/goblins/"
QUIGLING = "opposition/monsters/tentacled-quigling"


class Keyboard:
    """Reaches every control with the Tab key alone."""

    def __init__(self, page):
        self.page = page

    def reach(self, locator):
        expect(locator).to_be_visible()
        element = locator.element_handle()
        where = "(target) => target === document.activeElement ? 0 : target.compareDocumentPosition(document.activeElement)"
        for _ in range(120):
            if not (position := element.evaluate(where)):
                return
            self.page.keyboard.press("Shift+Tab" if position & 4 else "Tab")
        pytest.fail(f"Tab never reaches {locator}")

    def press(self, locator):
        self.reach(locator)
        self.page.keyboard.press("Space")

    def type(self, locator, text):
        self.reach(locator)
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.type(str(text))

    def pick(self, locator, label):
        self.reach(locator)
        self.page.keyboard.press("Home")
        for _ in range([text.strip() for text in locator.locator("option").all_text_contents()].index(label)):
            self.page.keyboard.press("ArrowDown")


@pytest.fixture
def user(page):
    return Keyboard(page)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def test_dice_roll_keep_history_and_give_exact_odds(page, shipped, user):
    page.goto(shipped + "tools/dice/")
    expect(figure(page, "Average")).to_have_text("7")
    user.type(field(page, "Dice"), "4d6kh3+2")
    expect(figure(page, "Average")).to_have_text("14.24")
    for faces in ("6 1 4 3", "1, 1, 1, 2"):
        user.type(field(page, "Real dice, if rolled"), faces)
        user.press(button(page, "Roll"))
        expect(field(page, "Real dice, if rolled")).to_have_value("")
    expect(results(page)).to_have_count(2)
    assert [each.get_attribute("data-total") for each in results(page).all()] == ["6", "15"]

    user.type(field(page, "Dice"), "2d6")
    user.type(field(page, "Chance of a total"), 8)
    user.type(field(page, "Compare with"), "d12")
    page.reload()
    for label, chance in {
        "Exactly": "13.9%",
        "At least": "41.7%",
        "At most": "72.2%",
        "First is higher": "50%",
        "Tie": "8.3%",
    }.items():
        expect(figure(page, label)).to_have_text(chance)
    expect(page.locator(".chart > div")).to_have_count(12)


def test_bad_dice_are_refused_with_a_caret_under_the_fault(page, shipped):
    page.goto(shipped + "tools/dice/?dice=2d6+%2B+5000d6")
    expect(page.get_by_role("alert")).to_contain_text("1,000")
    assert page.locator("ff-dice pre").text_content() == "2d6 + 5000d6\n      ^"


def test_a_power_roll_takes_edges_and_real_dice(page, shipped, user):
    page.goto(shipped + "tools/power-roll/")
    user.pick(field(page, "Edges"), "One")
    expect(page.locator(".bars tbody td:nth-of-type(2)")).to_have_text(["21%", "43%", "36%"])
    user.type(field(page, "Real dice, if rolled"), "4 5")
    user.press(button(page, "Roll"))
    expect(results(page)).to_have_attribute("data-total", "13")
    expect(page.locator(".bars [aria-current] th")).to_have_text("Tier 2")
    expect(page).to_have_url(re.compile(r"\?edges=1$"))


def test_a_squad_takes_spill_over_and_capped_area_damage_and_undoes_it(page, shipped, user):
    page.goto(shipped + "tools/squad/")
    user.pick(field(page, "Minion"), "Goblin Spinecleaver")
    expect(page.locator(".block .name")).to_have_text("Goblin Spinecleaver")
    user.type(field(page, "Damage"), 12)
    user.press(button(page, "Apply"))
    expect(figure(page, "Pool")).to_have_text("28")
    expect(figure(page, "Next dies at")).to_have_text("25")
    expect(page.locator(".pips .spent")).to_have_count(2)
    expect(page.locator("draw-steel-squad")).to_contain_text("Pool: 40 − 12 = 28")

    user.type(field(page, "Damage"), 6)
    user.type(field(page, "Minions hit"), 3)
    user.press(field(page, "Area"))
    user.press(button(page, "Apply"))
    expect(figure(page, "Pool")).to_have_text("13")
    expect(field(page, "Area")).not_to_be_checked()

    user.press(button(page, "Heal"))
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("cannot regain Stamina.*Rule: minion squads", re.DOTALL)
    )
    user.press(button(page, "Undo"))
    expect(figure(page, "Alive")).to_have_text("6 of 8")
    page.reload()
    expect(figure(page, "Pool")).to_have_text("28")


@pytest.mark.slow
def test_a_squad_attacks_several_targets_and_refuses_a_fourth_attacker(page, shipped, user):
    page.goto(shipped + f"tools/squad/?creature={GOBLINS}goblin-spinecleaver&captain=1")
    user.press(page.get_by_text("Squad attack: Axe"))
    user.press(button(page, "Add a target"))
    first, second = (page.get_by_role("group", name=f"Target {number}") for number in (1, 2))
    user.type(field(first, "Minions"), 4)
    user.press(button(page, "Roll the attack"))
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("No more than 3.*Rule: squad attacks", re.DOTALL)
    )

    user.type(field(first, "Minions"), 3)
    user.pick(field(second, "Banes"), "One")
    user.type(field(page, "Real dice, if rolled"), "5 5")
    user.press(button(page, "Roll the attack"))
    expect(page.locator("[data-target] .verdict b")).to_have_text(["9", "3"])

    user.press(page.get_by_text("Joint free strikes"))
    user.type(field(page, "Minions striking"), 3)
    user.press(button(page, "Strike"))
    expect(page.get_by_text("as one strike").locator("b")).to_have_text("7")


def test_a_squads_potencies_are_checked_against_each_targets_score(page, book):
    page.goto(book + "trolls/troll-limbjumble/")
    page.get_by_text("Squad attack:").click()
    button(page, "Add a target").click()
    for number, score in ((1, "2"), (2, "3")):
        field(page.get_by_role("group", name=f"Target {number}"), "Agility").fill(score)
    field(page, "Real dice, if rolled").fill("5 5")
    button(page, "Roll the attack").click()
    expect(page.locator("[data-target] p:last-child")).to_have_text(
        ["A<3 prone: lands", "A<3 prone: resisted"]
    )


@pytest.mark.slow
def test_a_captain_changes_the_numbers_in_the_minions_own_stat_block(page, shipped):
    page.goto(shipped + GOBLINS + "goblin-spinecleaver/")
    tiers = page.locator("#axe .tiers > li > div")
    button(page, "Attach captain").click()
    expect(tiers).to_have_text(["3 damage; push 1", "5 damage; push 3", "6 damage; push 4"])
    button(page, "Lose captain").click()
    expect(tiers).to_have_text(["2 damage; push 1", "4 damage; push 3", "5 damage; push 4"])

    page.goto(shipped + GOBLINS + "goblin-sniper/")
    button(page, "Attach captain").click()
    expect(page.locator('#bow [data-stat="distance"]')).to_have_text("Ranged 15")


def test_losing_a_captains_stamina_bonus_keeps_the_damage_taken(page, shipped):
    page.goto(shipped + "tools/squad/?stamina=6&size=4&benefit=stamina&boost=2")
    button(page, "Attach captain").click()
    expect(figure(page, "Pool")).to_have_text("32")
    field(page, "Damage").fill("7")
    button(page, "Apply").click()
    button(page, "Lose captain").click()
    expect(figure(page, "Pool")).to_have_text("17")
    expect(figure(page, "Alive")).to_have_text("3 of 4")


def test_outcome_odds_cover_an_ability_a_squad_and_a_save(page, shipped, user):
    page.goto(shipped + "tools/outcomes/")
    user.pick(field(page, "Creature"), "Goblin Warrior")
    user.pick(field(page, "Ability"), "Bury the Point")
    user.type(field(page, "Target's Might"), 1)
    expect(figure(page, "Expected damage")).to_have_text("5.85")
    expect(page.locator("[data-potency] b")).to_have_text("21%")
    user.type(field(page, "Real dice, if rolled"), "9 6")
    user.press(button(page, "Roll it"))
    expect(results(page)).to_contain_text(re.compile("17.*Tier 3.*lands"))

    hero = page.get_by_role("region", name="A hero against a squad")
    user.type(field(hero, "Tier 2 damage"), 10)
    expect(figure(hero, "Expected kills")).to_have_text("1.64")
    expect(hero.locator("tbody td:nth-of-type(2)")).to_have_text(["0%", "36%", "64%"])
    user.type(field(page, "Turns to show"), 3)
    expect(page.get_by_role("region", name="A save").locator("tbody td:first-of-type")).to_have_text(
        ["50%", "75%", "87.5%"]
    )


def test_an_opposition_test_follows_the_foe_its_situation_and_a_gambit(page, shipped, user):
    page.goto(shipped + "tools/test/")
    test = page.get_by_role("form", name="A character's test")
    user.type(field(test, "Skill"), 3)
    user.pick(field(test, "Foe"), "Skurling Fire-Belcher")
    expect(figure(test, "TN")).to_have_text("17")
    user.pick(field(test, "Attribute"), "Quick")
    expect(figure(test, "TN")).to_have_text("13")
    user.press(field(test, "Gambit"))
    expect(figure(test, "Chance")).to_have_text("42.3%")
    user.type(field(test, "Real dice, if rolled"), "4 14")
    user.press(button(test, "Roll"))
    expect(results(page)).to_contain_text("14 Failure")
    user.press(field(test, "When doused with water"))
    expect(figure(test, "TN")).to_have_text("17")

    npc = page.get_by_role("region", name="An NPC's own TN")
    user.type(field(npc, "Attribute's difficulty"), -2)
    user.type(field(npc, "NPC's skill"), 1)
    expect(npc).to_contain_text("TN 13 = 10 + 2 (Quick −2, inverted) + 1 skill")


def test_a_monster_spends_a_round_of_threat(page, shipped, user):
    page.goto(shipped + f"tools/threat/?creature={QUIGLING}")
    user.press(field(page, "When in the water"))
    expect(figure(page, "Threat")).to_have_text("5 of 5")
    user.press(button(page, "Crushing Tentacles 2"))
    user.press(button(page, "Defend"))
    expect(figure(page, "Threat")).to_have_text("2 of 5")
    user.type(field(page, "Damage"), 10)
    user.press(button(page, "Apply"))
    expect(figure(page, "HP")).to_have_text("31 of 35")

    user.type(field(page, "Real dice, if rolled"), 5)
    user.press(button(page, "Roll an attack"))
    expect(results(page)).to_contain_text("Swallow Whole, not enough Threat")
    user.press(button(page, "Move"))
    user.press(button(page, "Force a re-roll"))
    expect(figure(page, "Threat")).to_have_text("0 of 5")
    user.press(button(page, "Next round"))
    expect(figure(page, "Threat")).to_have_text("5 of 5")
    page.reload()
    expect(figure(page, "Round")).to_have_text("2")
    expect(figure(page, "HP")).to_have_text("31 of 35")


def test_a_monsters_page_runs_its_threat_and_reminds_of_a_vulnerability(page, shipped):
    page.goto(shipped + QUIGLING + "/")
    field(page, "Damage").fill("8")
    field(page, "Type").select_option("fire")
    button(page, "Apply").click()
    expect(figure(page, "HP")).to_have_text("30 of 35")
    expect(page.locator("opposition-threat .reminder")).to_contain_text("fire")


def test_a_rules_page_embeds_a_filled_in_calculator_and_leaves_its_url_alone(page, shipped):
    page.goto(shipped + "rules/opposition/running-monsters/")
    button(page, "Move").click()
    expect(figure(page, "Threat")).to_have_text("3 of 4")
    assert page.url.endswith("/running-monsters/")


@pytest.mark.parametrize(
    ("tool", "creature"),
    [
        ("squad", GOBLINS + "goblin-warrior"),
        ("outcomes", QUIGLING),
        ("test", GOBLINS + "goblin-warrior"),
        ("threat", GOBLINS + "goblin-warrior"),
    ],
)
def test_a_link_to_a_creature_that_a_calculator_cannot_take_says_so(page, shipped, tool, creature):
    page.goto(shipped + f"tools/{tool}/?creature={creature}")
    expect(page.locator("main > .widget:not([aria-busy]) .panel").first).to_be_visible()
    expect(page.get_by_text("could not be loaded")).to_have_count(1)


def test_a_squad_on_a_minions_page_survives_back_and_a_change_of_size(page, shipped):
    page.goto(shipped + GOBLINS + "goblin-spinecleaver/")
    field(page, "Damage").fill("12")
    button(page, "Apply").click()
    expect(figure(page, "Pool")).to_have_text("28")
    page.goto(shipped + "rules/")
    page.go_back()
    expect(figure(page, "Pool")).to_have_text("28")
    field(page, "Squad size").fill("7")
    expect(figure(page, "Pool")).to_have_text("35")
    button(page, "Undo").click()
    expect(figure(page, "Alive")).to_have_text("6 of 8")


def test_picking_a_creature_drops_what_was_typed_for_another(page, shipped):
    page.goto(shipped + "tools/squad/?weakness=3")
    field(page, "Minion").select_option(label="Goblin Spinecleaver")
    expect(field(page, "Weakness")).to_have_count(0)
    field(page, "Damage").fill("3")
    button(page, "Apply").click()
    expect(figure(page, "Pool")).to_have_text("37")

    page.goto(shipped + "tools/threat/")
    field(page, "Damage").fill("99")
    button(page, "Apply").click()
    expect(button(page, "Roll an attack")).to_have_count(0)
    field(page, "Monster").select_option(label="Tentacled Quigling")
    expect(figure(page, "HP")).to_have_text("35 of 35")
    expect(button(page, "Undo")).to_be_disabled()


def test_a_double_click_rolls_real_dice_once_and_a_refusal_names_the_field(page, shipped):
    page.goto(shipped + "tools/power-roll/?faces=10+10")
    button(page, "Roll").dblclick()
    field(page, "Bonus").fill("2.5")
    expect(page.get_by_role("alert")).to_contain_text("Bonus must be a whole number")
    expect(results(page)).to_have_attribute("data-total", "22")


EMBEDDED = {
    "power-roll": "bonus: lots\nedges: 3\nbanes: 0\nmain: maybe",
    "threat": "hp: many\nfull: -5",
    "squad": "area: true\nhit: 3\namount: 6",
    "outcomes": "creature: goblin-warrior\nability: Bury the Point\nmight: +1",
}


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    files = {
        f"{tool}.md": f"# Try\n\n```calculator\ntool: {tool}\n{text}\n```\n"
        for tool, text in EMBEDDED.items()
    }
    files |= {f"{name}.yaml": sites.example(name) for name in ("goblin-warrior", "tentacled-quigling")}
    built = sites.build(sites.make_site(tmp_path_factory.mktemp("embedded"), files))
    with Host({"/": built}, unchanging=True) as host:
        yield host.url


@pytest.mark.slow
def test_a_calculator_names_each_starting_value_that_it_cannot_take_and_works_without_it(page, embedded):
    page.goto(embedded + "power-roll/")
    expect(page.get_by_role("alert")).to_have_text(
        [
            "Bonus must be a whole number, so the starting value “lots” is not used.",
            "Edges must be None, One or Double, so the starting value “3” is not used.",
            "Main action must be yes or no, so the starting value “maybe” is not used.",
        ]
    )
    expect(field(page, "Bonus")).to_have_value("2")
    expect(page.locator(".bars tbody td:nth-of-type(2)")).to_have_text(["36%", "43%", "21%"])
    field(page, "Bonus").fill("3")
    expect(page.get_by_role("alert")).to_have_count(0)

    page.goto(embedded + "threat/")
    expect(page.get_by_role("alert")).to_have_text(
        [
            "Full HP must be a whole number of 1 or more, so the starting value “-5” is not used.",
            "HP must be a whole number of 0 or more, so the starting value “many” is not used.",
        ]
    )
    expect(figure(page, "HP")).to_have_text("30 of 30")


@pytest.mark.slow
def test_a_starting_value_may_be_spelled_as_in_an_entry(page, embedded):
    page.goto(embedded + "outcomes/")
    expect(page.locator("[data-potency] b")).to_have_text("21%")
    expect(field(page, "Target's Might")).to_have_value("1")

    page.goto(embedded + "squad/")
    button(page, "Apply").click()
    expect(figure(page, "Pool")).to_have_text("25")


def test_giving_up_on_a_creature_that_did_not_load_clears_the_refusal(page, shipped):
    page.goto(shipped + "tools/threat/?creature=gone/away")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    field(page, "Monster").select_option(label="My own numbers")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_power_roll_shows_no_stale_chances_when_the_engine_refuses_it(page, shipped):
    page.goto(shipped + GOBLINS + "goblin-spinecleaver/")
    edge = button(page.locator("#axe"), "Edge")
    expect(edge).to_be_visible()
    page.locator("#axe draw-steel-edges").evaluate(
        "(edges) => { edges.printed.bonus = 5000; delete edges.dataset.chances; }"
    )
    edge.click()
    expect(page.locator("#axe .tiers > li > small")).to_have_text(["", "", ""])


def test_outcome_odds_cover_an_ability_that_its_targets_test_against(page, book):
    page.goto(book + "tools/outcomes/?creature=dragons/thorn-dragon")
    field(page, "Ability").select_option(label="Virulent Breath")
    field(page, "Target's test bonus").fill("0")
    expect(figure(page, "Expected damage")).to_have_text("10.25")


def test_a_long_chart_labels_round_totals_under_their_own_bars(page, shipped):
    page.goto(shipped + "tools/dice/?dice=3d6!")
    labels = page.locator(".axis .marked")
    expect(labels).to_have_text([str(total) for total in range(5, 45, 5)])
    label, bar = labels.nth(1).bounding_box(), page.locator('.chart [title^="10:"]').bounding_box()
    assert abs(label["x"] + label["width"] / 2 - bar["x"] - bar["width"] / 2) < 1

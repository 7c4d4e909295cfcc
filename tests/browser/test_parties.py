"""Whole fights with a party in each game, and what the party carries from one to the next."""

import pytest
from playwright.sync_api import expect

from support import sites
from support.fights import (
    BRAZIER,
    aim,
    card,
    fill,
    hit,
    latest,
    panel,
    press,
    settled,
    start,
    turn_to,
    unfold,
    use,
)
from support.pages import PHONE, copied, figure, sideways_overflow, violations
from support.server import Host
from support.workshop import button, compiled

slow = pytest.mark.slow
WATCH = "draw-steel/heroes/the-late-watch"


def pick(within, party):
    within.get_by_label("Party", exact=True).select_option(label=party)
    settled(getattr(within, "page", within))


def begin(page, site, route, party=None):
    """From the encounter's page."""
    page.goto(f"{site}{route}/")
    expect(page.get_by_label("Party", exact=True)).to_be_visible()
    if party:
        pick(page, party)
    page.get_by_role("link", name="Start the fight").click()
    expect(page.locator(".arena")).to_be_visible()
    settled(page)


def shows(page, name, **figures):
    within = card(page, name) if name else page.locator(".helm")
    assert {label: figure(within, label).inner_text() for label in figures} == figures


def roll(page, title, dice):
    prompt = page.locator(".prompts").get_by_role("region", name=title)
    press(prompt, "Real dice")
    fill(prompt, dice=dice)
    press(prompt, "Use these")


def end(page):
    press(turn_to(page, "More"), "End the fight")
    press(page, "End it")


def finish_off(page):
    while (foes := page.locator(".band:not([aria-label=Heroes]) .card:not(.out)")).count():
        hit(page, foes.first.get_attribute("aria-label"), 99)


def heroes_now(page):
    return page.get_by_role("list", name="The heroes now")


def test_a_cairn_party_fights_carries_its_wounds_and_rests(page, shipped):
    begin(page, shipped, "cairn/the-last-hedge", "The Gleaners")
    roll(page, "DEX save to act", "5 5 5")
    press(card(page, "Bettany Sloe"), "Take turn")
    use(page, "Bettany Sloe", "billhook", "Bramble Knight", dice="8")
    shows(page, "Bramble Knight", HP="0/6", STR="11/12")
    roll(page, "STR save", "12")
    roll(page, "Morale", "1 1 1")
    press(panel(page, "In the ditch"), "Take turn")
    use(page, "Peat Stoat 1", "teeth and claws", "Wick Tansy", dice="5 2")
    roll(page, "Wick Tansy: STR save", "6")
    shows(page, "Wick Tansy", HP="0/3", STR="6/8")
    use(page, "Corm", "eel spear", "Peat Stoat 1", dice="6")
    roll(page, "STR save", "5")
    roll(page, "Morale", "20 20")
    expect(page.locator(".card.out")).to_have_count(4)
    end(page)

    page.goto(f"{shipped}cairn/the-last-hedge/")
    expect(heroes_now(page)).to_contain_text("Wick Tansy HP 0/3 · STR 6/8")
    press(page, "A week's rest")
    expect(heroes_now(page)).to_contain_text("Wick Tansy HP 3/3 · STR 8/8")
    press(page, "Undo the rest")
    press(page, "Short rest")
    begin(page, shipped, "cairn/the-last-hedge")
    shows(page, "Wick Tansy", HP="3/3", STR="6/8")


@slow
def test_an_opposition_party_fights_and_carries_its_wounds(page, shipped):
    begin(page, shipped, "encounters/the-drowned-mill", "The Toll Dodgers")
    use(page, "Tentacled Quigling", "Crushing Tentacles", "Odo Bellwether", dice="3 4")
    shows(page, "Odo Bellwether", HP="9/14")
    left = 35
    for hero, weapon, times in (
        ("Hesper Mudlark", "Boathook", 2),
        ("Odo Bellwether", "Iron crook", 2),
        ("Pim Quickthorn", "Longbow", 2),
        ("Sister Vey", "Beacon flare", 1),
    ):
        press(card(page, hero), "Take turn")
        for _ in range(times):
            use(page, hero, weapon, "Tentacled Quigling", dice="3 8")
            shows(page, "Tentacled Quigling", HP=f"{(left := left - 5)}/35")
        shows(page, hero, AP=str(2 - times))
    end(page)
    begin(page, shipped, "encounters/the-drowned-mill")
    shows(page, "Odo Bellwether", HP="9/14", AP="2")


@slow
def test_a_fifth_edition_party_fights_in_order_falls_and_carries_its_xp(page, shipped):
    begin(page, shipped, "fifth-edition/the-casting-pit", "The Night Shift")
    press(page, "Enter rolls")
    order = {"h1": 12, "h2": 15, "h3": 3, "h4": 17, "f1": 20, "f2": 9, "f3": 14, "f4": 14}
    fill(page, **{f"given.{unit}": total for unit, total in order.items()})
    press(page, "Set the order")
    assert [name.split()[0] for name in page.locator(".who > b").all_inner_texts()] == [
        *("The", "Tobit", "Ferrin", "Slag", "Slag", "Dagna", "Bellows", "Ilse")
    ]
    press(page, "Next: The Unrung Bell")
    use(page, "The Unrung Bell", "Rim", "Tobit Quill", dice="20 10 10 10 10")
    shows(page, "Tobit Quill", HP="0/38")
    press(page, "End turn")
    press(page, "Next: Tobit Quill")
    roll(page, "Tobit Quill: Death save", "20")
    shows(page, "Tobit Quill", HP="1/38")
    use(page, "Tobit Quill", "Ray of Frost", "Bellows Hound", dice="7 3 4")
    shows(page, "Bellows Hound", HP="32/39")
    use(page, "Dagna Holt", "Multiattack", "Slag Imp 1", dice="6 8 5")
    shows(page, "Slag Imp 1", HP="1/13")
    for foe in ("Slag Imp 1", "Slag Imp 2", "Bellows Hound", "The Unrung Bell"):
        hit(page, foe, 105)
    end(page)
    assert latest(page)[-1] == "XP earned: each hero gains 862, and now has 862"
    page.goto(f"{shipped}fifth-edition/the-casting-pit/")
    expect(page.get_by_label("XP earned")).to_have_value("862")
    begin(page, shipped, "fifth-edition/the-casting-pit")
    shows(page, "Tobit Quill", HP="1/38")


@slow
def test_a_fight_exported_in_version_2_opens_with_its_party_and_its_waiting_save(first_visit, shipped):
    page = first_visit()
    page.goto(f"{shipped}encounters/")
    page.get_by_label("Import a fight").set_input_files(sites.ROOT / "tests/fixtures/stored/fight-2.json")
    panel(page, "Your fights").get_by_role("link", name="The Casting Pit").click()
    shows(page, "Tobit Quill", HP="33/38")
    press(page, "Failure", exact=True)
    shows(page, "Tobit Quill", HP="20/38")


@slow
def test_a_draw_steel_party_carries_into_a_fight_that_was_set_up_before(page, shipped):
    begin(page, shipped, BRAZIER, "The Late Watch")
    press(page, "The heroes start")
    hit(page, "Goblin Warrior 6", 1)
    second = page.url
    begin(page, shipped, BRAZIER)
    first = page.url
    shows(page, "", Malice="7")
    press(card(page, "Brannoch"), "Take turn")
    use(page, "Brannoch", "Gate Bar", "Goblin Warrior 5", dice="9 8")
    shows(page, "Goblin Warrior 5", Stamina="2/15")
    press(panel(page, "Group 6"), "Take turn")
    use(page, "Goblin Warrior 6", "Spear Charge", "Pell", dice="6 5")
    shows(page, "Pell", Stamina="17/21")
    finish_off(page)
    end(page)

    page.goto(second)
    expect(figure(card(page, "Pell"), "Stamina")).to_have_text("17/21")
    shows(page, "", Malice="8")
    shows(page, "Goblin Warrior 6", Stamina="14/15")
    press(card(page, "Pell"), "Take turn")

    page.goto(first)
    press(page, "Undo")
    expect(page.get_by_role("alert")).to_contain_text("Your party has moved on since this fight")
    press(page, "Leave my party as it is")
    page.goto(f"{shipped}{BRAZIER}/")
    expect(page.get_by_label("Victories")).to_have_value("2")
    page.get_by_label("Victories").fill("5")
    page.keyboard.press("Tab")
    settled(page)
    page.reload()
    expect(page.get_by_label("Victories")).to_have_value("5")
    expect(heroes_now(page)).to_contain_text("Recoveries 8/8")
    pick(page, "Names only")
    expect(page.get_by_label("Victories")).to_have_value("1")


@slow
@pytest.mark.parametrize(("name", "damage"), [("Corm", 2), ("Bramble Knight", 9)])
def test_a_rest_in_another_tab_leaves_a_fight_whose_first_blow_has_fallen(page, shipped, name, damage):
    begin(page, shipped, "cairn/the-last-hedge", "The Gleaners")
    hit(page, name, damage)
    fight, before = page.url, (latest(page), page.locator(".prompts").all_inner_texts())
    other = page.context.new_page()
    other.goto(f"{shipped}cairn/the-last-hedge/")
    press(other, "Short rest")
    expect(other.get_by_role("button", name="Undo the rest")).to_be_visible()
    for tab in (page, other):
        tab.goto(fight)
        expect(tab.get_by_role("button", name="Undo", exact=True)).to_be_enabled()
        settled(tab)
        assert (latest(tab), tab.locator(".prompts").all_inner_texts()) == before


@slow
def test_a_fight_from_a_link_leaves_the_saved_party_until_the_gm_says(page, shipped):
    start(page, shipped, party=WATCH)
    hit(page, "Pell", 3)
    hit(page, "Wren", 2)
    turn_to(page, "More")
    link = copied(page, "Copy a link to this fight")
    page.goto(f"{shipped}tools/")
    page.goto(link)
    hit(page, "Pell", 10)
    end(page)
    linked = page.url
    news = turn_to(page, "Post").get_by_label("Preview of").input_value()
    assert "\n- 3 damage to Pell. Pell: Stamina is now 18.\n- 2 damage to Wren." in news
    start(page, shipped, party=WATCH)
    shows(page, "Pell", Stamina="18/21")
    shows(page, "", Malice="7")
    page.goto(linked)
    press(turn_to(page, "Party"), "Save as my party")
    start(page, shipped, party=WATCH)
    shows(page, "Pell", Stamina="8/21")


@slow
def test_the_builder_takes_a_party_and_the_tracker_changes_it_until_play_begins(page, shipped):
    page.goto(f"{shipped}tools/draw-steel-builder/")
    page.get_by_label("Find by name").fill("goblin warrior")
    expect(page.locator("ff-picker small").first).to_have_text("Level 1 horde harrier · EV 3")
    press(page, "Add Goblin Warrior")
    pick(page, "The Late Watch")
    page.reload()
    expect(heroes_now(page).get_by_role("listitem")).to_have_count(5)
    expect(page.get_by_label("Heroes", exact=True)).to_have_count(0)
    card(page, "Goblin Warrior").get_by_label("At level").fill("4")
    page.keyboard.press("Tab")
    expect(card(page, "Goblin Warrior").locator("small")).to_have_text("Level 4 horde harrier · EV 6")
    page.get_by_role("button", name="Start the fight").click()
    hit(page, "Pell", 4)
    party = turn_to(page, "Party")
    pick(party, "Names only")
    party.get_by_label("One more hero").select_option(label="Pell")
    press(party, "Add to the fight")
    shows(page, "Pell", Stamina="17/21")
    expect(card(page, "Hero 4")).to_be_visible()
    press(card(page, "Pell"), "Take turn")
    expect(party.get_by_label("Party", exact=True)).to_have_count(0)


@slow
def test_back_closes_what_is_open_and_then_leaves(page, shipped):
    page.set_viewport_size(PHONE)
    page.goto(f"{shipped}tools/")
    start(page, shipped)
    for opened in (lambda: unfold(card(page, "Hero 1")), lambda: turn_to(page, "Post")):
        part = opened()
        page.evaluate("history.back()")
        expect(part).to_be_hidden()
    expect(page.locator(".lineup")).to_be_visible()
    hit(page, "Goblin Warrior 1", 1)
    page.evaluate("history.back()")
    page.wait_for_url("**/tools/")


@slow
def test_the_players_screen_goes_on_with_a_copy(page, shipped):
    start(page, shipped)
    with page.context.new_page() as other, page.context.new_page() as players:
        other.goto(page.url)
        players.goto(page.url.replace("?fight=", "?players="))
        hit(other, "Goblin Warrior 1", 1)
        hit(page, "Goblin Warrior 1", 2)
        press(page, "Keep this as a copy")
        hit(page, "Goblin Warrior 1", 3)
        expect(panel(players, "Latest")).to_contain_text("3 damage to Goblin Warrior 1")
        players.reload()
        expect(panel(players, "Latest")).to_contain_text("3 damage to Goblin Warrior 1")


SCORES = "scores: {str: 16, dex: 14, con: 14, int: 10, wis: 10, cha: 10}"
HERO = f"system: fifth-edition\nkind: hero\nlevel: 3\nac: 15\nhp: 40\nhit_die: d10\n{SCORES}\n"
NAMES = ["Ada", "Bartholomew", "Cyra", "Dun", "Eli", "Fenn", "Gwil", "Hes", "Ivo", "Jo", "Kit", "Lu"]
DRAKE = f"""\
system: fifth-edition
kind: monster
name: Drake
size: large
type: dragon
ac: 14
hp: 90
{SCORES}
cr: 5
traits: ["Legendary Resistance (2/Day). If it fails a saving throw, it can choose to succeed."]
lair_actions: ["Tremor. The ground shakes."]
"""
LAIR = """\
system: fifth-edition
kind: encounter
name: Lair
description: A *cold* wind, **as on [the map](https://example.com/a_b)**. 2 * 3 [b].
party: twelve
groups: [{members: [{creature: drake}]}]
"""


@pytest.fixture(scope="module")
def lair(tmp_path_factory):
    files = {f"{name.lower()}.yaml": f"{HERO}name: {name}\n" for name in (*NAMES, "Stray")}
    party = f"system: fifth-edition\nkind: party\nname: Twelve\nheroes: [{', '.join(NAMES)}]\n"
    files |= {"twelve.yaml": party, "drake.yaml": DRAKE, "lair.yaml": LAIR}
    sites.build(folder := sites.make_site(tmp_path_factory.mktemp("lair"), files))
    with Host({"/lair/": folder / "site"}, unchanging=True) as host:
        yield host.url


def call_for_a_save(page, user, targets, dice):
    hand = unfold(card(page, user))
    press(hand, "Call for a save")
    for target in targets:
        aim(hand, target)
    fill(hand, **{"inputs.dice": "2d6"}, dice=dice)
    hand.get_by_label("Half on a success").check()
    press(hand.locator("form"), "Roll", exact=True)


def is_cut_off(marks):
    return marks.evaluate(
        "(each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight"
    )


@slow
def test_twelve_heroes_save_concentrate_and_meet_a_legend_on_a_phone(page, lair):
    page.set_viewport_size(PHONE)
    begin(page, lair, "lair")
    press(page, "Enter rolls")
    fill(page, **{"given.f1": 19} | {f"given.h{n}": 13 - n for n in range(1, 13)})
    press(page, "Set the order")
    press(panel(page, "Drake: Lair action"), "Done")
    for condition in ("Concentrating", "Frightened", "Poisoned"):
        hand = unfold(card(page, "Ada"))
        press(hand, "Add a condition")
        hand.get_by_label("Condition", exact=True).select_option(label=condition)
        press(hand, "Add", exact=True)
    assert not is_cut_off(card(page, "Ada").locator(".marks"))
    call_for_a_save(page, "Drake", NAMES[:3], "6 5")
    for part in (page.locator(".latest > b"), page.get_by_role("button", name="Enter results")):
        expect(part).to_be_in_viewport(ratio=0.99)
    press(page, "Enter results")
    page.locator(".prompts").get_by_label("Ada", exact=True).select_option("Failure")
    press(page, "Apply")
    assert [figure(card(page, name), "HP").inner_text() for name in NAMES[:3]] == ["29/40", "35/40", "35/40"]
    press(panel(page, "Ada: Concentration"), "Failure")
    call_for_a_save(page, "Ada", ["Drake"], "6 6 1")
    press(page, "Success, for 1 Legendary Resistance")
    shows(page, "Drake", HP="84/90")
    hit(page, "Cyra", 35)
    press(card(page, "Cyra"), "Take turn")
    press(panel(page, "Cyra: Death save"), "Failure", exact=True)
    expect(card(page, "Cyra")).to_contain_text("Death saves failed 1/3")
    assert (violations(page), sideways_overflow(page)) == ([], 0)

    party = turn_to(page, "Party")
    party.get_by_label("One more hero").select_option(label="Stray")
    press(party, "Add to the fight")
    shows(page, "Stray", HP="40/40")
    scenes = {}
    for format in ("Markdown", "BBCode", "Plain text"):
        turn_to(page, "Post").get_by_label("Format").select_option(label=format)
        scenes[format] = page.get_by_label("Preview of").input_value().split("\n")[2]
    assert scenes == {
        "Markdown": r"A *cold* wind, **as on [the map](https://example.com/a_b)**. 2 \* 3 \[b\].",
        "BBCode": "A [i]cold[/i] wind, [b]as on [url=https://example.com/a_b]the map[/url][/b]. 2 * 3 ［b］.",
        "Plain text": "A cold wind, as on the map (https://example.com/a_b). 2 * 3 [b].",
    }


@slow
def test_damage_is_halved_for_a_hero_who_is_only_a_name(page, lair):
    page.set_viewport_size(PHONE)
    begin(page, lair, "lair", "Names only")
    press(unfold(card(page, "Hero 1")), "Enter damage")
    page.keyboard.type("71")
    page.get_by_label("Saved for half").check()
    press(page.get_by_role("form", name="Hit"), "Damage")
    post = turn_to(page, "Post").get_by_label("Preview of").input_value()
    assert "- Hero 1 takes 35 damage." in post and "71" not in post


@slow
def test_names_that_an_earlier_release_saved_play_an_encounter_that_names_a_party(page, lair):
    page.goto(lair)
    stored = '{"version": 1, "value": [{"name": "Korva"}]}'
    page.evaluate("(text) => localStorage.setItem('foefolio:/lair/:roster:fifth-edition', text)", stored)
    begin(page, lair, "lair")
    assert page.locator(".who > b").all_inner_texts()[0] == "Korva"


@slow
def test_a_party_from_the_workshop_can_be_picked(page, shipped):
    page.goto(f"{shipped}workshop/")
    page.get_by_label("A stat block from").fill(
        "system: cairn\nkind: party\nname: Pair\nheroes: [corm, wick-tansy]\n"
    )
    button(page, "Read it").click()
    compiled(page)
    button(page, "Keep it").click()
    page.wait_for_url("**/?own=*")
    compiled(page)
    begin(page, shipped, "cairn/the-last-hedge", "Pair (your own)")
    assert panel(page, "Heroes").locator(".who > b").all_inner_texts() == ["Corm", "Wick Tansy"]


@slow
def test_a_squads_turn_and_its_result_fit_a_phone(page, shipped):
    page.set_viewport_size(PHONE)
    start(page, shipped, party=WATCH)
    press(panel(page, "Group 1"), "Take turn")
    squad = unfold(card(page, "Goblin Spinecleaver squad 1"))
    press(squad, "Axe")
    aim(squad, "Pell")
    assert sideways_overflow(page) == 0 and squad.evaluate("(each) => each.scrollWidth") <= PHONE["width"]
    fill(squad, dice="6 5")
    press(squad.locator("form"), "Roll", exact=True)
    expect(page.locator(".latest > b")).to_be_in_viewport(ratio=0.99)
    use(page, "Goblin Warrior 1", "Bury the Point", "Isaude", dice="9 9")
    expect(card(page, "Goblin Warrior 6")).to_be_in_viewport(ratio=0.99)

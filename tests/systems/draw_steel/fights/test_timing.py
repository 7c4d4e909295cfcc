"""When things may be done in a fight, and what follows when creatures fall, leave or return."""

import pytest

from support import sites
from support.playing import Playing, Shelf
from support.spitter import SPITTER, field, join_spitter


def test_a_feature_bought_before_a_monsters_turn_is_that_turns(brazier):
    brazier.do("take_turn", actor="h1")
    brazier.buy("f9", "Brutal Effectiveness")
    brazier.do("take_turn", actor="g5")
    assert brazier.screen["status"] == "Group 5 (Goblin Warrior 5) is acting"
    assert brazier.refused("buy", unit="f9", name="Goblin Mode").startswith("Only one Malice feature")
    brazier.do("take_turn", actor="g6")
    brazier.do("buy", unit="f10", name="Goblin Mode")


def test_during_a_monsters_turn_no_other_monster_buys_a_feature(brazier):
    brazier.do("take_turn", actor="g5")
    refusal = "A Malice feature is for the monster whose turn it is, not Goblin Warrior 6."
    assert brazier.refused("buy", unit="f10", name="Goblin Mode") == refusal
    assert brazier.refused("buy", unit="f10", name="Malicious Strike") == refusal
    offers = {each["label"]: each for each in brazier.panels[1]["controls"]}
    for name in ("Goblin Mode", "Brutal Effectiveness"):
        assert field(offers[name], "unit")["choices"] == [["f9", "Goblin Warrior 5"]]


def test_a_solo_that_ends_a_round_does_not_open_the_next(shelf):
    fight = shelf.against("old-vigil", heroes=1)
    for actor in ("g1", "h1", "g1"):
        fight.do("take_turn", actor=actor)
    fight.do("next_round")
    assert (fight.screen["status"], fight.panels[2].get("turn")) == ("The heroes are next", None)
    assert fight.refused("take_turn", actor="g1") == "Someone else must act before Group 1 does."
    fight.do("take_turn", actor="h1")
    fight.do("take_turn", actor="g1")


def test_a_solos_second_turn_gives_its_companions_no_second_save(shelf):
    fight = shelf.against("old-vigil")
    fight.cast.append(shelf.sheet("guttering-hulk")["fight"])
    fight.do("join", creature=fight.cast[1]["route"], group="g1")
    fight.do("take_turn", actor="g1")
    fight.do("take_turn", actor="h1")
    for unit in ("f1", "f2"):
        fight.do("add_condition", unit=unit, condition="slowed", duration="save ends")
    fight.do("take_turn", actor="g1")
    fight.do("end_turn")
    assert fight.prompts == ["Old Vigil: Save against slowed"]
    assert fight.screen["prompts"][0]["text"].startswith("Slough: As its turn ends")


def test_a_full_squad_can_leave_while_its_captain_gives_it_stamina(shelf):
    squad, captain = (shelf.sheet(name)["fight"] for name in ("wickling", "tallow-snuffer"))
    members = [{"creature": squad["route"], "count": 8, "captain": captain["route"]}]
    fight = Playing("draw-steel", [squad, captain], {"groups": [{"members": members}]})
    fight.do("withdraw", unit="f1")
    assert fight.figures("f1") == {"Pool": "56", "Alive": "8"}
    assert field(fight.control("f1", "Back in the fight"), "health")["value"] == 56


def test_a_fallen_creature_can_stand_again_even_at_0_stamina(chandlery):
    chandlery.hit("f5", 99)
    error = chandlery.refused("rejoin", unit="f5", health=51)
    assert error == "Guttering Hulk can return with 0 to 50 Stamina, not 51."
    chandlery.do("rejoin", unit="f5", health=0)
    chandlery.hit("f5", 7, do="heal")
    assert chandlery.figures("f5") == {"Stamina": "7/50"}
    assert chandlery.refused("rejoin", unit="f5", health=9) == "Guttering Hulk is still in the fight."


def test_temporary_stamina_does_not_kill_a_creature_that_stands_at_0(chandlery):
    chandlery.hit("f5", 99)
    chandlery.do("rejoin", unit="f5", health=0)
    chandlery.hit("f5", 5, do="heal", counter="temporary")
    assert chandlery.entry["told"] == ["Healing for Guttering Hulk (Temporary)"]
    assert chandlery.figures("f5") == {"Stamina": "0/50", "Temporary": "5"}


def test_terrain_is_never_winded(chandlery):
    steps = chandlery.hit("f7", 15)
    assert [line for line in (*steps, *chandlery.entry["told"]) if "winded" in line.lower()] == []
    assert chandlery.figures("f7") == {"Stamina": "5/20"}


@pytest.mark.parametrize("action", ["triggered action", "free triggered action", "free maneuver"])
def test_a_dazed_monster_is_reminded_of_the_actions_that_it_does_not_get(shelf, action):
    fight = shelf.against("goblin-warrior")
    fight.cast[0]["features"].append({"name": "Duck", "action": action})
    fight.do("add_condition", unit="f1", condition="dazed")
    assert fight.control("f1", "Duck")["disabled"]
    assert fight.use("f1", "Duck")[0] == f"A creature that is dazed gets no {action}s"


def test_traits_are_quoted_when_their_moment_comes(chandlery):
    assert chandlery.hit("f5", 25)[-1].startswith("Running Hot: While winded")
    assert chandlery.hit("f7", 20)[-1].startswith("Burst: At 0 Stamina")
    assert chandlery.card("f7")["note"] == "Destroyed"


def test_a_grab_ends_when_the_grabber_falls(chandlery):
    chandlery.do("edit_hero", hero="h1", scores={"might": 0})
    chandlery.use("f5", "Molten Fist", "h1", dice=[6, 6])
    assert chandlery.tags("h1") == ["grabbed by Guttering Hulk"]
    assert chandlery.hit("f5", 99)[-1] == "Hero 1: grabbed ends"
    assert chandlery.tags("h1") == []


def test_a_condition_is_taken_to_come_from_whoever_is_acting(brazier):
    brazier.do("take_turn", actor="h2")
    assert field(brazier.control("f9", "Add a condition"), "source")["value"] == "h2"
    brazier.do("take_turn", actor="g5")
    assert field(brazier.control("h1", "Add a condition"), "source")["value"] == "f9"


def test_a_taunt_does_nothing_once_its_hero_is_out(brazier):
    brazier.do("add_condition", unit="f9", condition="taunted", source="h1")
    brazier.do("withdraw", unit="h1")
    assert brazier.use("f9", "Spear Charge", "h2", dice=[4, 4])[0] == "4 + 4 + 2 bonus = 10: tier 1"


def test_a_heros_turn_starts_with_the_rules_of_their_conditions(brazier):
    brazier.do("add_condition", unit="h1", condition="weakened")
    assert brazier.do("take_turn", actor="h1") == ["Weakened: It takes a bane on every power roll."]


def test_a_free_strike_makes_a_bleeding_monster_bleed(brazier):
    brazier.do("add_condition", unit="f9", condition="bleeding")
    brazier.use("f9", "Free strike", {"id": "h1"})
    assert brazier.prompts == ["Goblin Warrior 5: Bleed"]


def test_an_area_ability_counts_each_minion_that_it_catches(chandlery):
    tip = chandlery.control("f7", "Tip the Vat")
    assert (tip["note"], field(field(tip, "targets"), "caught")["only"]) == ("Maneuver", ["f1", "f3"])
    chandlery.hit("f2", 14)
    chandlery.use("f7", "Tip the Vat", "f2", {"id": "f1", "caught": 3}, dice=[1, 1])
    # 36 − (3 × 3 + 3 weakness) leaves three minions, who then each lose their captain's 2.
    assert chandlery.figures("f1") == {"Pool": "18", "Alive": "3"}


@pytest.fixture(scope="module")
def spitter(tmp_path_factory):
    folder = sites.copy_shipped_site(tmp_path_factory.mktemp("spitter"))
    return Shelf(sites.compile_files(folder, {"spitter.yaml": SPITTER})).sheet("spitter")["fight"]


@pytest.mark.parametrize(
    ("dice", "told"),
    [([1, 1, 4], ["Hero 1 takes 5 fire damage"]), ([6, 6], ["Hero 1 takes 2 damage"]), ([9, 9], [])],
)
def test_a_tiers_dice_are_rolled_where_they_are_its_damage(brazier, spitter, dice, told):
    brazier.cast.append(spitter)
    brazier.do("join", creature=spitter["route"])
    brazier.use("f11", "Spit", "h1", dice=dice)
    assert brazier.entry["told"][1:] == told


@pytest.mark.parametrize(
    ("tier", "might", "tags", "asked"),
    [
        ("M<2 slowed if it is adjacent", 0, [], ["slowed, from “slowed if it is adjacent”"]),
        ("M<2 slowed if it is adjacent", 2, [], []),
        ("M<2 slowed if it is adjacent", None, [], ["slowed, from “M<2 slowed if it is adjacent”"]),
        (
            "prone, and if it hits a wall, dazed",
            0,
            ["prone"],
            ["dazed, from “prone, and if it hits a wall, dazed”"],
        ),
        (
            "M<2 prone, and if wet, dazed",
            None,
            [],
            ["M<2 prone, and if wet, dazed", "dazed, from “M<2 prone, and if wet, dazed”"],
        ),
        ("if one target has M<2 they are slowed", 0, [], ["slowed, from “they are slowed”"]),
        ("slowed; M<2 dazed instead", 0, ["dazed"], []),
        ("slowed; or if M<2 restrained", 0, ["restrained"], []),
        ("slowed or M<2 restrained", 2, ["slowed"], []),
    ],
)
def test_a_condition_that_hangs_on_an_if_is_asked_about(brazier, tmp_path, tier, might, tags, asked):
    join_spitter(brazier, tmp_path, tier)
    brazier.do("edit_hero", hero="h1", scores={} if might is None else {"might": might})
    brazier.use("f11", "Spit", "h1")
    assert (brazier.tags("h1"), [each["title"] for each in brazier.state.get("prompts", ())]) == (
        tags,
        asked,
    )


@pytest.mark.parametrize(
    ("tier", "taken"),
    [
        ("4 damage, 3 psychic damage", ["4 damage", "3 psychic damage"]),
        ("4 damage; 3 damage", ["7 damage"]),
        ("slowed or M<2 3 damage and restrained", ["3 damage"]),
        ("5 damage or M<2 8 damage", ["8 damage"]),
        ("8 damage; M<2 takes 4 damage at the start of each turn", ["8 damage"]),
    ],
)
def test_a_hero_is_told_each_type_of_damage_that_they_take_now(brazier, tmp_path, tier, taken):
    join_spitter(brazier, tmp_path, tier)
    brazier.do("edit_hero", hero="h1", scores={"might": 0})
    brazier.use("f11", "Spit", "h1")
    told = [line for line in brazier.entry["told"] if line.startswith("Hero 1 takes")]
    assert told == [f"Hero 1 takes {each}" for each in taken]


@pytest.mark.parametrize(("lands", "tag"), [(True, "restrained"), (False, "slowed")])
def test_one_of_two_conditions_waits_for_an_unknown_score(brazier, tmp_path, lands, tag):
    join_spitter(brazier, tmp_path, "slowed, or if the target has M<2 they are restrained")
    brazier.use("f11", "Spit", "h1")
    assert brazier.tags("h1") == []
    brazier.answer("Yes" if lands else "No")
    assert brazier.tags("h1") == [tag]


def test_damage_behind_a_potency_is_dealt_when_it_is_said_to_land(brazier, tmp_path):
    join_spitter(brazier, tmp_path, "11 damage; M<3 4 damage, weakened (save ends)")
    brazier.use("f11", "Spit", "h1")
    assert brazier.answer("Yes")[0] == "Hero 1 takes 4 damage"


def test_terrain_with_stamina_for_each_square_loses_one_and_quotes_its_immunity(brazier, tmp_path):
    more = "\nstamina: 3\nstamina_per: square\nstats: [{name: Immunity, text: 20 to all but cold}]"
    join_spitter(brazier, tmp_path, "1 damage", more)
    assert brazier.hit("f11", 9)[0] == "Immunity: 20 to all but cold"
    assert brazier.entry["told"][-1] == "One square of Spitter is destroyed"
    assert brazier.figures("f11") == {"Per square": "3/3"}


def test_an_extra_turn_does_not_count_against_the_round(brazier):
    brazier.do("take_turn", actor="g5")
    brazier.do("end_turn")
    assert brazier.refused("take_turn", actor="g5") == "Group 5 has no turn left in this round."
    action = brazier.control("f9", "Take an extra turn")["action"]
    brazier.do(action.pop("do"), **action)
    assert brazier.entry["told"] == ["Group 5 (Goblin Warrior 5) takes an extra turn"]


def test_further_malice_must_buy_something_which_is_then_quoted(brazier, tmp_path):
    join_spitter(brazier, tmp_path, "1 damage", "\n      - {cost: 2 Malice, text: It sticks.}")
    refusal = brazier.refused("use", unit="f11", action=0, targets=[{"id": "h1"}], extra=1)
    assert refusal == "1 further Malice buys nothing. Spit takes 2 Malice."
    assert brazier.use("f11", "Spit", "h1", extra=2)[-1] == "2 Malice: It sticks."


def test_a_malice_option_names_the_one_kind_of_creature_that_has_it(brazier):
    notes = {each["label"]: each.get("note") for each in brazier.panels[1]["controls"]}
    assert (notes["Bury the Point"], notes["Goblin Mode"]) == ("2 Malice · Goblin Warrior", "3 Malice")


def test_until_the_end_of_their_next_turn_expires_as_eot_does(brazier, tmp_path):
    join_spitter(brazier, tmp_path, "dazed until the end of their next turn")
    brazier.use("f11", "Spit", "h1")
    assert brazier.tags("h1") == ["dazed (EoT)"]


def test_the_players_are_told_who_is_in_a_numbered_group(shelf, chandlery):
    fight = shelf.against("old-vigil")
    fight.do("take_turn", actor="g1")
    assert fight.entry["told"] == ["Group 1 (Old Vigil) takes a turn"]
    assert dict(fight.screen["to_act"])["Foes still to act"] == "Group 1 (Old Vigil)"
    chandlery.do("take_turn", actor="g3")
    assert dict(chandlery.screen["summary"])["Acting now"] == "The porter"

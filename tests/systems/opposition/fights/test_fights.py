"""Opposition's fight, which is all said in its game.yaml."""

import json

import pytest

from support import sites
from support.playing import Shelf


@pytest.fixture
def skurling(shelf):
    return shelf.against("skurling-fire-belcher")


@pytest.fixture
def quigling(shelf):
    """It is in the water, so it has 5 Threat."""
    return shelf.start("the-drowned-mill")


def test_an_npc_pays_ap_tests_once_for_all_targets_and_then_rolls_damage(skurling):
    assert skurling.control("f1", "Fiery seed-pod")["note"] == "TN 13 · 1 AP"
    assert skurling.use("f1", "Fiery seed-pod", "h1", "h2", dice=[13, 6]) == [
        "Skurling Fire-Belcher: AP: 2 − 1 = 1",
        "d20: 13",
        "Success, as total 13 ≤ TN 13",
        "d8: 6",
        "Hero 1 takes 6 fire damage",
        "Hero 2 takes 6 fire damage",
    ]
    refusal = skurling.refused("use", **skurling.ability("f1", "Any other test"), costs={"ap": 2})
    assert refusal == "Any other test costs 2 AP, with only 1 left."
    skurling.do("next_round")
    assert skurling.figures("f1")["AP"] == "2"


def test_damage_is_rolled_when_only_the_d20_was_real(skurling):
    steps = skurling.use("f1", "Fiery seed-pod", "h1", dice=[13])
    assert steps[-1] in {f"Hero 1 takes {face} fire damage" for face in range(1, 9)}
    assert skurling.refused("use", unit="f1", action=0, dice=[13, 6, 6]).startswith("Too many dice")


def test_an_unlisted_test_is_at_the_default_tn_and_a_gambit_brings_disadvantage(skurling):
    skurling.use("f1", "Any other test", inputs={"gambit": True}, dice=[2, 8])
    assert skurling.entry["steps"][-1] == "Failure, as total 8 > TN 7"


def test_a_situation_sets_the_difficulty_of_a_heros_test(skurling):
    skurling.do("edit_hero", hero="h1", scores={"quick": 12})
    test = {"inputs": {"attribute": "quick"}, "dice": [11]}
    assert skurling.use("h1", "Test against a foe", "f1", **test)[-1] == "Failure, as total 11 > TN 10"
    skurling.do("toggle_situation", unit="f1", situation=0)
    assert skurling.use("h1", "Test against a foe", "f1", **test)[-1] == "Success, as total 11 ≤ TN 14"
    assert skurling.card("f1")["note"].split() == ["Difficulty", "+2", "·", "Armor", "1"]


def test_a_heros_test_shows_its_sum_to_the_gm_and_only_its_outcome_to_the_players(skurling):
    skurling.do("edit_hero", hero="h1", name="George", scores={"grit": 12})
    steps = skurling.use("h1", "Test against a foe", "f1", inputs={"skill": 3}, dice=[9])
    assert steps[0] == "TN 17 = 12 Grit + 3 skill + 2 (the foe's Grit difficulty)"
    assert skurling.entry["told"] == ["George tests Grit against Skurling Fire-Belcher: success"]
    assert skurling.use("h2", "Test against a foe", "f1", dice=[9]) == ["TN is not known", "d20: 9"]


def test_a_card_has_each_difficulty_of_a_foe_and_only_the_typed_numbers_of_a_hero(skurling):
    skurling.do("edit_hero", hero="h1", scores={"grit": 12, "armor": 2})
    notes = [" ".join(skurling.card(unit)["note"].split()) for unit in ("f1", "h1", "h2")]
    assert notes == [
        "Difficulty 0 · Grit +2 · Quick −2 · Armor 1",
        "Yet to act · Armor 2 · Grit 12",
        "Yet to act",
    ]


def test_an_action_says_each_thing_once_and_a_list_of_facts_is_one_line(skurling, quigling):
    details = "TN 13 = 10 + 2 (Quick −2, inverted) + 1 skill · d8 fire · range 15 m · burst 1 m"
    assert skurling.control("f1", "Fiery seed-pod")["text"] == [["", details]]
    assert quigling.control("f1", "Sticky Tongue")["text"] == [
        ["", "d4 crushing · range 10 m"],
        ["", "Reels the target in to the Quigling's mouth."],
    ]
    assert dict(skurling.card("f1")["facts"])["Carrying"] == "d6 fire-seeds · Charred stinkroot"


def test_a_plain_action_takes_one_tap_and_a_condition_can_be_named(skurling):
    assert skurling.control("f1", "Another action").keys().isdisjoint(["fields", "text"])
    skurling.use("f1", "Another action")
    assert skurling.entry["title"] == "Skurling Fire-Belcher takes another action"
    assert "disabled" not in skurling.control("f1", "Add a condition")


def test_threat_starts_afresh_each_round_and_the_players_know_only_its_total(quigling):
    pool = "Tentacled Quigling: Threat this round: 4 + 1 (in the water) = 5"
    assert quigling.entry["steps"] == [pool]
    quigling.use("f1", "Move")
    assert quigling.entry["told"] == ["Tentacled Quigling moves"]
    assert dict(quigling.screen["summary"])["Threat"] == "4" and quigling.card("f1")["may_act"]
    assert quigling.do("next_round") == [pool]
    assert quigling.do("toggle_situation", unit="f1", situation=0) == [
        "Tentacled Quigling: Threat this round: 4"
    ]


def test_immunity_and_armor_reduce_a_hit_and_loot_is_rolled(skurling):
    skurling.hit("f1", 50, type="fire")
    skurling.hit("f1", 10)
    assert skurling.figures("f1")["HP"] == "1/10"
    skurling.hit("f1", 2)
    assert skurling.card("f1")["note"] == "Defeated"
    skurling.do("loot", unit="f1", dice=[4])
    assert skurling.tags("f1") == ["4 fire-seeds", "Charred stinkroot"]


def test_loot_rolls_whole_expressions_and_leaves_the_others_as_they_are(tmp_path):
    pedlar = sites.example("skurling-fire-belcher", "d6 fire-seeds", "2d4 x 1,000 shells\n  - 1d6/2 pins")
    fight = Shelf(sites.compile_files(tmp_path, {"pedlar.yaml": pedlar})).against("pedlar")
    fight.hit("f1", 50)
    fight.do("loot", unit="f1", dice=[1, 2])
    assert fight.tags("f1") == ["3000 shells", "1d6/2 pins", "Charred stinkroot"]


def test_only_a_foe_with_a_limit_has_a_counter(shelf, skurling):
    assert skurling.refused("count", unit="f1", counter="drawn", by=1).startswith("This game has no counter")
    duelist = shelf.against("gilded-duelist")
    duelist.do("count", unit="f1", counter="drawn", by=2)
    assert duelist.tags("f1") == ["Drawn 2"]


def test_a_rolled_attack_that_costs_too_much_spends_nothing(quigling):
    quigling.use("f1", "Swallow Whole", seed=1)
    quigling.do("roll_action", unit="f1", table="attacks", dice=[6])
    assert quigling.entry["title"] == "Tentacled Quigling cannot use Tentacle Rampage"
    assert quigling.figures()["Threat"] == "2"


def test_a_monster_is_still_to_act_while_it_has_threat_and_each_threat_subtracts_its_defense(quigling):
    assert dict(quigling.screen["to_act"])["Foes still to act"] == "The millpond"
    quigling.hit("f1", 20, spend={"threat": 5})
    assert dict(quigling.screen["to_act"])["Foes still to act"] == "none"
    assert quigling.figures("f1") == {"HP": "33/35", "Threat": "0"}


def test_a_situation_moves_the_threat_that_is_left_and_the_next_rounds(quigling):
    quigling.use("f1", "Move")
    quigling.do("toggle_situation", unit="f1", situation=0)
    assert quigling.figures("f1")["Threat"] == "3"
    quigling.do("next_round")
    assert quigling.figures("f1")["Threat"] == "4"


def test_a_vulnerability_is_a_reminder_and_changes_no_number(quigling):
    steps = quigling.hit("f1", 5, type="fire")
    assert steps[0] == "Tentacled Quigling: It is vulnerable to this. The GM decides what more it does"
    assert quigling.figures("f1")["HP"] == "33/35"


def test_a_foe_that_has_left_takes_its_loot_and_can_return(quigling):
    quigling.do("withdraw", unit="f1")
    assert all(each["do"] != "loot" for each in quigling.choices())
    assert quigling.refused("rejoin", unit="f1", health=36).endswith("with 0 to 35 HP, not 36.")
    quigling.do("rejoin", unit="f1", health=20)
    assert quigling.figures("f1") == {"HP": "20/35", "Threat": "5"}
    quigling.hit("f1", 99)
    assert {"do": "loot", "unit": "f1"} in quigling.choices()


def test_a_won_fight_gives_the_loot_and_a_hero_with_hp_has_armor(quigling):
    quigling.do("edit_hero", hero="h1", health=10, scores={"armor": 2})
    quigling.use("f1", "Crushing Tentacles", "h1", dice=[4, 5])
    assert quigling.figures("h1") == {"HP": "3/10"}
    quigling.hit("f1", 99)
    quigling.do("end_fight")
    assert quigling.entry["told"][0] == "The heroes win" and "carried: " in quigling.entry["told"][1]


def test_a_foe_with_more_prose_than_a_request_takes_can_still_fight(tmp_path):
    prose = "It talks. " * 1_100
    foe = {"system": "opposition", "kind": "npc", "name": "Bore", "difficulty": 0, "hp": 5}
    foe |= {"personality": prose, "carrying": [prose], "weapons": [{"name": "Anecdote", "text": prose}]}
    foe |= {"situations": [{"when": "asked", "text": prose}]}
    fight = Shelf(sites.compile_files(tmp_path, {"bore.yaml": json.dumps(foe)})).against("bore")
    assert dict(fight.card("f1")["facts"])["Personality"] == prose[:10_000]


def test_a_changed_copy_tells_its_calculators_its_own_cost_and_skill(tmp_path):
    sites.make_site(tmp_path, {"quigling.yaml": sites.example("tentacled-quigling")})
    assert sites.foefolio(tmp_path, "new", "game", "opposition", "--from", "opposition").exit_code == 0
    file = tmp_path / "games/opposition/game.yaml"
    text = file.read_text("utf-8").replace("most_skill(): 2", "most_skill(): 3")
    file.write_text(text.replace("basic_action_cost(): 1", "basic_action_cost(): 2"), "utf-8")
    site = sites.build(tmp_path)
    for tool in ("test", "threat"):
        assert '"most_skill":3,"action_cost":2' in (site / f"tools/{tool}/index.html").read_text("utf-8")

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


def test_a_foe_that_has_left_can_return(quigling):
    quigling.do("withdraw", unit="f1")
    assert quigling.refused("rejoin", unit="f1", health=36).endswith("with 0 to 35 HP, not 36.")
    quigling.do("rejoin", unit="f1", health=20)
    assert quigling.figures("f1") == {"HP": "20/35", "Threat": "5"}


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

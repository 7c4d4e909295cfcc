"""Tiers that offer a choice of damage types, or a potency in place of their damage."""

import pytest

from support import sites
from support.playing import Shelf
from support.spitter import field, join_spitter

SALAMANDER = """\
system: draw-steel
kind: creature
name: Salamander
level: 1
size: 1M
speed: 5
stamina: 30
free_strike: 2
immunities: [fire 5]
weaknesses: [cold 2]
"""


def taken(fight):
    return [line.removeprefix("Hero 1 takes ") for line in fight.entry["told"] if "Hero 1 takes" in line]


def test_an_ability_asks_for_a_type_only_where_a_tier_offers_several(brazier, tmp_path):
    join_spitter(brazier, tmp_path, "6 cold, fire, or sonic damage")
    choices = field(brazier.control("f11", "Spit"), "type")["choices"]
    assert choices == [["cold", "Cold"], ["fire", "Fire"], ["sonic", "Sonic"]]
    names = [each["name"] for each in brazier.control("f9", "Spear Charge")["fields"]]
    assert names == ["targets", "dice", "ignore_conditions"]


@pytest.mark.parametrize(("type", "stamina"), [("fire", 29), ("cold", 22), ("sonic", 24)])
def test_the_chosen_type_meets_weakness_and_immunity(brazier, tmp_path, type, stamina):
    join_spitter(brazier, tmp_path, "6 cold, fire, or sonic damage")
    catalog = sites.compile_files(tmp_path / "other", {"salamander.yaml": SALAMANDER})
    brazier.cast.append(Shelf(catalog).sheet("salamander")["fight"])
    brazier.do("join", creature="salamander")
    brazier.use("f11", "Spit", "f12", type=type)
    assert brazier.state["foes"][-1]["now"]["stamina"] == stamina


@pytest.mark.parametrize(
    ("tier", "damage"),
    [
        ("4 damage, 3 cold or fire damage", ["4 damage", "3 fire damage"]),
        ("M<2 4 cold or fire damage", ["4 fire damage"]),
        ("3d1 cold or fire damage", ["3 fire damage"]),
    ],
)
def test_the_chosen_type_reaches_further_amounts_potencies_and_dice(brazier, tmp_path, tier, damage):
    join_spitter(brazier, tmp_path, tier)
    brazier.do("edit_hero", hero="h1", scores={"might": 0})
    brazier.use("f11", "Spit", "h1", type="fire")
    assert taken(brazier) == damage


def test_with_no_choice_made_the_first_type_is_dealt_and_the_log_says_so(brazier, tmp_path):
    join_spitter(brazier, tmp_path, "6 cold or fire damage")
    brazier.use("f11", "Spit", "h1")
    assert taken(brazier) == ["6 cold damage"]
    assert "Damage type: cold, from cold or fire" in brazier.entry["steps"]
    refusal = brazier.refused("use", unit="f11", action=0, targets=[{"id": "h1"}], type="holy")
    assert refusal == 'Spit offers no choice of "holy" damage.'


@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize(
    ("tier", "lands", "damage", "tags"),
    [
        ("5 damage or M<2 prone", True, [], ["prone"]),
        ("5 damage or M<2 prone", False, ["5 damage"], []),
        ("3d1 fire damage or M<2 prone", True, [], ["prone"]),
        ("3d1 fire damage or M<2 prone", False, ["3 fire damage"], []),
        ("8 damage; M<2 3 damage and prone instead", True, ["3 damage"], ["prone"]),
        ("5 fire damage or M<2 8 cold damage", True, ["8 cold damage"], []),
    ],
)
def test_a_potency_after_or_takes_the_place_of_damage(brazier, tmp_path, is_known, tier, lands, damage, tags):
    join_spitter(brazier, tmp_path, tier)
    brazier.do("edit_hero", hero="h1", scores={"might": 0 if lands else 2} if is_known else {})
    brazier.use("f11", "Spit", "h1")
    if not is_known:
        assert (taken(brazier), len(brazier.state["prompts"])) == ([], 1)
        brazier.answer("Yes" if lands else "No")
    assert (taken(brazier), brazier.tags("h1")) == (damage, tags)


@pytest.mark.parametrize("tier", ["5 damage and slowed or M<2 dazed", "5 damage; slowed or M<2 dazed"])
def test_a_potency_in_place_of_a_condition_leaves_the_damage(brazier, tmp_path, tier):
    join_spitter(brazier, tmp_path, tier)
    brazier.do("edit_hero", hero="h1", scores={"might": 0})
    brazier.use("f11", "Spit", "h1")
    assert (taken(brazier), brazier.tags("h1")) == (["5 damage"], ["dazed"])


@pytest.mark.parametrize(("score", "damage"), [(0, 0), (2, 5)])
def test_the_odds_leave_out_damage_that_a_potency_replaces(ask, score, damage):
    potency = {"characteristic": "might", "value": 2, "effect": "prone"}
    tier = {"text": "5 damage or M<2 prone", "damage": 5, "potencies": [potency]}
    answer = ask("draw-steel.ability_odds", tiers=[tier] * 3, score=score)
    assert [row["damage"] for row in answer["rows"]] == [damage] * 3

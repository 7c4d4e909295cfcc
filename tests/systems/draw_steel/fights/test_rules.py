"""Grabs, objects, the type of a free strike, and who may buy a Malice feature."""

import pytest

from support.playing import send
from support.strikers import striker_shelf


@pytest.mark.parametrize(("condition", "without"), [("grabbed", 10), ("taunted", 12)])
def test_an_ability_that_includes_the_grabber_or_taunter_has_no_bane_on_any_target(
    tmp_path, condition, without
):
    fight = striker_shelf(tmp_path, ["1 damage", "2 damage", "3 damage"]).against("striker")
    fight.do("add_condition", unit="f1", condition=condition, source="h1")
    fight.use("f1", "Jab", "h2", "h1", dice=[5, 5])
    assert fight.entry["told"][1:] == ["Hero 2 takes 2 damage", "Hero 1 takes 2 damage"]
    fight.use("f1", "Jab", "h2", dice=[5, 5])
    assert (fight.entry["total"], fight.entry["told"][1:]) == (without, ["Hero 2 takes 1 damage"])


def test_fear_is_a_bane_only_against_its_source(tmp_path):
    fight = striker_shelf(tmp_path, ["1 damage", "2 damage", "3 damage"]).against("striker")
    fight.do("add_condition", unit="f1", condition="frightened", source="h1")
    fight.use("f1", "Jab", "h1", "h2", dice=[5, 5])
    assert fight.entry["told"][1:] == ["Hero 1 takes 1 damage", "Hero 2 takes 2 damage"]


@pytest.mark.parametrize(
    ("hit", "lost"),
    [
        ({"type": "poison"}, 0),
        ({"type": "psychic"}, 0),
        ({"type": "cold"}, 2),
        ({"type": "poison", "options": {"ignores_immunity": True}}, 2),
    ],
)
def test_an_object_is_immune_to_poison_and_psychic_damage(chandlery, hit, lost):
    before = chandlery.state["foes"][6]["now"]["stamina"]
    chandlery.hit("f7", 2, **hit)
    assert before - chandlery.state["foes"][6]["now"]["stamina"] == lost
    fields = {"damage_type": hit["type"], "ignores_immunity": "options" in hit}
    assert (
        send({"op": "draw-steel.free_strikes", "free_strike": 2, "object": True, **fields})["damage"] == lost
    )


@pytest.mark.parametrize(
    "tiers", ["3 cold or fire damage", ["3 cold damage", "4 cold damage", "5 cold damage, 1 fire damage"]]
)
def test_the_director_picks_a_free_strikes_type_where_the_signature_has_several(tmp_path, tiers):
    fight = striker_shelf(tmp_path, tiers).against("striker")
    [strike] = [each for each in fight.card("f1")["controls"] if each["label"] == "Free strike"]
    assert strike["fields"][1]["choices"] == [["cold", "Cold"], ["fire", "Fire"]]
    assert "Hero 1 takes 2 fire damage" in fight.use("f1", "Free strike", {"id": "h1"}, type="fire")
    assert "deals no" in fight.refused(
        "use", **fight.ability("f1", "Free strike"), targets=[{"id": "h1"}], type="acid"
    )


def test_each_member_of_a_group_buys_one_malice_feature_and_a_squad_is_one_member(brazier):
    brazier.set_malice(20)
    brazier.do("take_turn", actor="g1")
    for member in ("f1", "f2"):
        brazier.buy(member, "Brutal Effectiveness")
        assert brazier.refused("buy", unit=member, name="Goblin Mode").startswith("Only one Malice feature")
    assert brazier.figures()["Malice"] == "14"
    brazier.do("next_round")
    brazier.do("buy", unit="f1", name="Goblin Mode")


def test_a_feature_bought_after_a_monsters_turn_is_its_next_rounds(brazier):
    brazier.do("take_turn", actor="g5")
    brazier.do("end_turn")
    brazier.buy("f9", "Brutal Effectiveness")
    brazier.do("next_round")
    assert brazier.refused("buy", unit="f9", name="Goblin Mode").startswith("Only one Malice feature")

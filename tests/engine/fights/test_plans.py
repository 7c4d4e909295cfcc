"""The builder's engine, and what the compiler derives for an encounter's page."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from support import sites
from support.playing import send

GOBLINS = "draw-steel/goblins/goblin-"


def edited(sheet, *actions):
    answer = {"plan": sheet["plan"]}
    for action in actions or [None]:
        answer = send(
            {"op": f"{sheet['system']}.plan", "cast": sheet["cast"], "plan": answer["plan"], "action": action}
        )
    return answer


def test_the_budget_follows_the_party(shelf):
    answer = edited(shelf.sheet("brazier-chamber"), {"do": "set_party", "party": {"heroes": 3}})
    assert dict(answer["budget"]["figures"]) == {"EV": "30", "Difficulty": "Hard", "Opening Malice": "5"}
    assert answer["budget"]["advice"] == ["The fight has 6 groups for 3 heroes. Aim for 1 to 5."]
    assert 3 / 5 < answer["budget"]["marker"] < 4 / 5


def test_opposition_weighs_each_sides_actions(shelf):
    budget = edited(shelf.sheet("the-drowned-mill"))["budget"]
    assert dict(budget["figures"]) == {"Foes": "1", "Party AP": "8", "Foe AP": "0", "Threat": "5"}


@pytest.mark.parametrize("heroes", range(3, 9))
def test_arranging_keeps_the_creatures_and_fits_the_advice(shelf, heroes):
    party = {"do": "set_party", "party": {"heroes": heroes}}
    budget = edited(shelf.sheet("brazier-chamber"), party, {"do": "arrange"})["budget"]
    assert (budget["figures"][0], budget.get("advice")) == (["EV", "30"], None)


def test_a_captain_comes_from_the_fight_and_goes_back_to_it(shelf):
    edit = {"do": "edit", "group": 0, "member": 0, "count": 4, "to": "0"}
    sheet = shelf.sheet("brazier-chamber")
    assert edited(sheet, edit)["plan"]["groups"][0]["members"][1] == {"creature": f"{GOBLINS}warrior"}
    assert edited(sheet, edit, edit | {"captain": f"{GOBLINS}warrior"})["budget"]["figures"][0] == [
        "EV",
        "30",
    ]
    assert edited(sheet, edit | {"count": 9})["error"] == "A squad has 8 minions at most, not 9."
    assert edited(sheet, edit | {"captain": f"{GOBLINS}sniper"})["error"].endswith(
        "A minion cannot be a captain."
    )


def test_the_yaml_compiles_to_the_same_encounter(shelf, tmp_path):
    sheets = [shelf.sheet(name) for name in ("brazier-chamber", "the-chandlery", "the-drowned-mill")]
    renamed = [edited(sheet, {"do": "describe", "name": f"Copy: {at}"}) for at, sheet in enumerate(sheets)]
    files = {f"encounters/copy-{at}.yaml": answer["yaml"] for at, answer in enumerate(renamed)}
    catalog = sites.compile_files(sites.copy_shipped_site(tmp_path), files)
    assert catalog.problems == []
    for at, answer in enumerate(renamed):
        assert edited(type(shelf)(catalog).sheet(f"copy-{at}"))["plan"] == answer["plan"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.text(min_size=1).map(str.strip).filter(bool) | st.sampled_from(["null", "True", "1", "a: b", "a #b"])
)
def test_any_scene_survives_as_yaml(shelf, scene):
    answer = edited(shelf.sheet("the-drowned-mill"), {"do": "describe", "description": scene})
    assert YAML(typ="safe", pure=True).load(answer["yaml"])["description"] == scene


def test_an_encounter_names_just_the_rules_that_it_uses(shelf):
    def rules(name):
        return shelf.catalog.find_entry(name, "").model.rules

    squads = ("Squad", "Shared Stamina", "Squad attacks", "Captain")
    assert rules("brazier-chamber") == (*squads, "Potency", "Save ends", "Bleeding")
    assert rules("the-drowned-mill") == ("Difficulty", "Threat", "Defense", "Armor", "Vulnerable")


def test_terrain_brings_its_own_rules(tmp_path):
    fight = (
        "system: draw-steel\nkind: encounter\nname: Vat\nparty: {heroes: 1, level: 2}\n"
        "groups: [{members: [{creature: guttering-hulk}]}]\nterrain: [{terrain: rendering-vat}]\n"
    )
    catalog = sites.compile_files(sites.copy_shipped_site(tmp_path), {"vat.yaml": fight})
    assert catalog.find_entry("vat", "").model.rules[-3:] == ("Save ends", "Grabbed", "Slowed")


def test_a_copied_groups_tactics_can_be_seen_and_changed(shelf):
    rename = {"do": "name_group", "group": 0, "name": "Till", "text": "They hide."}
    fields = edited(shelf.sheet("the-chandlery"), rename)["panels"][0]["inputs"]["fields"]
    assert [each["value"] for each in fields] == ["Till", "They hide."]

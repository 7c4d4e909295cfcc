"""What the tracker keeps, so that the Director need not."""

import json

import pytest

from support import sites
from support.playing import Shelf, send

TYRANT = {
    "system": "draw-steel",
    "kind": "creature",
    "name": "Tyrant",
    "level": 1,
    "organization": "elite",
    "role": "brute",
    "ev": 12,
    "size": "1M",
    "speed": 5,
    "stamina": 80,
    "free_strike": 4,
    "characteristics": {"might": 2},
    "features": [
        {
            "name": "Maul",
            "action": "main action",
            "keywords": ["melee", "strike"],
            "signature": True,
            "effects": [
                {"roll": 2, "tiers": ["7 damage", "10 damage; push 2; M<1 slide 3", "13 damage"]},
                {"text": "This ability gains an edge against a lone target. It roars."},
            ],
        },
        {"name": "Glare", "action": "maneuver", "text": "It glares. Each enemy makes a Presence test."},
        {"name": "Snap", "action": "triggered action", "trigger": "It is hit.", "text": "It bites."},
        {"name": "Bully", "text": "Its strikes deal an extra 3 damage to smaller creatures."},
        {"name": "Slow", "text": "Strikes against the tyrant gain an edge."},
        {
            "name": "End Effect",
            "text": "It can take 5 damage to end one effect on it that a saving throw ends.",
        },
    ],
}


@pytest.fixture(scope="module")
def lair(tmp_path_factory):
    return Shelf(sites.compile_files(tmp_path_factory.mktemp("lair"), {"tyrant.yaml": json.dumps(TYRANT)}))


@pytest.fixture
def tyrant(lair):
    return lair.against("tyrant", heroes=2)


def test_a_hero_with_stamina_is_immune_winded_dying_and_dead(tyrant):
    assert tyrant.refused("heal", amount=1, targets=[{"id": "h1"}]).startswith("The tracker does not have")
    tyrant.do(
        "edit_hero", hero="h1", health=21, traits={"immunities": "Fire 5, cold 2", "weaknesses": "holy 3"}
    )
    tyrant.hit("h1", 4, do="heal", counter="temporary")
    tyrant.hit("h1", 20, type="fire")
    assert (tyrant.figures("h1"), tyrant.tags("h1")) == ({"Stamina": "10/21"}, ["winded"])
    tyrant.hit("h1", 9, type="holy")
    assert (tyrant.figures("h1"), tyrant.tags("h1")) == ({"Stamina": "−2/21"}, ["dying", "bleeding"])
    assert tyrant.entry["told"][:2] == ["Hero 1 takes 12 holy damage", "Hero 1: Stamina is now −2"]
    tyrant.hit("h1", 1, do="heal")
    tyrant.do("bring_up", rule="Bleed", unit="h1", dice=[6])
    assert not tyrant.card("h1").get("out")
    tyrant.hit("h1", 2)
    assert tyrant.card("h1")["out"] and tyrant.entry["told"][-1] == "Hero 1 is dead"


def test_a_heros_immunity_without_a_number_is_refused_when_typed(tyrant):
    assert "such as “fire 5”" in tyrant.refused("edit_hero", hero="h1", traits={"immunities": "fire"})


def test_end_effect_takes_the_damage_and_answers_the_save(tyrant):
    tyrant.do("add_condition", unit="f1", condition="dazed", duration="save ends")
    tyrant.do("take_turn", actor="g1")
    tyrant.do("end_turn")
    (prompt,) = tyrant.screen["prompts"]
    assert "text" not in prompt and prompt["controls"][-1]["note"] == "5 damage"
    assert tyrant.attempt(prompt["controls"][-1]["action"])["entry"]["told"] == [
        "Tyrant takes 5 damage to end dazed",
        "Tyrant: dazed ends",
    ]
    assert (tyrant.figures("f1"), tyrant.tags("f1"), tyrant.prompts) == ({"Stamina": "75/80"}, [], [])


def test_an_unanswered_save_is_asked_again_and_each_turn_gives_a_roll(tyrant):
    tyrant.do("add_condition", unit="h1", condition="slowed", duration="save ends")
    for _ in range(2):
        tyrant.do("take_turn", actor="h1")
        tyrant.do("next_round")
    assert tyrant.screen["prompts"][0]["note"] == "Asked again: 2 rolls are owed · It ends 50%, It stays 50%"
    tyrant.answer("Roll", dice=[2])
    assert tyrant.screen["due"] == ["Hero 1: Save against slowed"]
    tyrant.answer("Roll", dice=[2])
    assert tyrant.prompts == []


def test_surprise_gives_an_edge_and_the_first_turn_until_the_round_ends(tyrant):
    tyrant.do("surprise", side="heroes")
    assert tyrant.screen["status"] == "The foes are next"
    assert "Hero 1: The target is surprised: 1 edge" in tyrant.use("f1", "Maul", "h1", dice=[5, 4])
    tyrant.do("next_round")
    assert tyrant.tags("h1") == []


def test_one_triggered_action_a_round_is_counted(tyrant):
    tyrant.use("f1", "Snap")
    assert tyrant.tags("f1") == ["Triggered action used"] and tyrant.control("f1", "Snap")["disabled"]
    assert tyrant.refused("use", **tyrant.ability("f1", "Snap")).endswith("with only 0 left.")
    tyrant.use("f1", "Snap", costs={"triggered": 0})
    tyrant.do("next_round")
    assert not tyrant.control("f1", "Snap").get("disabled")


def test_a_condition_on_one_minion_is_not_the_squads_and_can_last_a_round(brazier):
    brazier.do("add_condition", unit="f1", condition="weakened", member=2, duration="this round")
    assert brazier.tags("f1") == ["weakened on minion 2 (this round)"]
    assert not [line for line in brazier.use("f1", "Axe", "h1", dice=[5, 5]) if "bane" in line]
    assert brazier.refused("add_condition", unit="f9", condition="prone", member=2).endswith(
        "has no minion 2."
    )
    brazier.do("next_round")
    assert brazier.entry["told"][0] == "Goblin Spinecleaver squad 1: weakened on minion 2 ends"


def test_prose_that_bears_on_a_roll_is_quoted_with_a_switch(tyrant):
    maul = tyrant.control("f1", "Maul")
    switches = [each["label"] for each in maul["fields"][0]["fields"] if each.get("type") == "switch"]
    assert switches == ["Maul: an edge", "Bully: +3 damage"]
    assert ["Bully", "Its strikes deal an extra 3 damage to smaller creatures."] in maul["text"]
    tyrant.use("f1", "Maul", {"id": "h1", "applies": {"0": True, "1": True}}, "h2", dice=[4, 4])
    assert tyrant.entry["told"][1:] == ["Hero 1 takes 13 damage", "Hero 1: push 2", "Hero 2 takes 7 damage"]


def test_the_players_hear_of_movement_that_lands_and_of_tests(tyrant):
    tyrant.do("edit_hero", hero="h1", scores={"might": 0})
    tyrant.use("f1", "Maul", "h1", dice=[5, 5])
    assert tyrant.entry["told"][2:] == ["Hero 1: push 2 and slide 3"]
    tyrant.use("f1", "Glare")
    assert tyrant.entry["told"] == ["Tyrant uses Glare", "Each enemy makes a Presence test"]


@pytest.mark.parametrize(("heroes", "outcome", "victories"), [(1, "won", 1), (4, "won", 0), (1, "lost", 0)])
def test_victories_follow_the_difficulty_and_the_outcome(lair, heroes, outcome, victories):
    fight = lair.against("tyrant", heroes=heroes)
    fight.do("set_note", unit="f1", note="Secretly a duke")
    assert (fight.card("f1")["memo"], fight.entry["told"]) == ("Secretly a duke", [])
    fight.do("end_fight", outcome=outcome)
    assert fight.screen["party"] == {"heroes": heroes, "level": 1, "victories": victories}


def test_every_end_effect_in_the_book_is_found(corpus_project):
    found = {}
    for path in (corpus_project / "site/data/sheets").rglob("*.json"):
        fight = json.loads(path.read_text(encoding="utf-8")).get("fight")
        if fight and "End Effect" in json.dumps(fight):
            found[fight["name"]] = fight["read"].get("end_effect_damage")
    assert [name for name, cost in found.items() if cost is None] == []
    assert len(found) == 35


def test_only_a_target_that_has_immunities_offers_to_ignore_them(brazier):
    brazier.do("edit_hero", hero="h1", health=20, traits={"immunities": "fire 5"})
    assert [each["label"] for each in brazier.card("h1")["aim"]] == ["Ignores immunity"]
    assert brazier.card("f2")["aim"] == []
    [targets] = brazier.control("f2", "Free strike")["fields"]
    assert [(each["label"], each["only"]) for each in targets["fields"]] == [("Ignores immunity", ["h1"])]


def test_a_heros_triggered_action_is_one_switch(brazier):
    for tags in (["Triggered action used"], []):
        brazier.attempt(brazier.control("h1", "Triggered action used")["action"])
        assert brazier.tags("h1") == tags


def test_the_players_are_told_what_is_in_doubt_as_a_question(brazier):
    brazier.use("f2", "Bury the Point", "h1", dice=[9, 9])
    assert brazier.screen["due"] == ["Hero 1: M<2 bleeding (save ends). Does it land?"]


def test_an_area_is_named_in_the_log_and_the_end_leaves_no_malice_and_no_question(brazier):
    brazier.hit("f2", 15, type="fire", area=True)
    assert brazier.entry["title"] == "15 fire area damage to Goblin Warrior 1"
    assert brazier.prompts == ["A new captain for Goblin Spinecleaver squad 1?"]
    brazier.do("end_fight")
    assert (brazier.figures()["Malice"], brazier.prompts) == ("0", [])


def test_end_effect_is_taken_once_in_a_turn(tyrant):
    for name in ("dazed", "slowed"):
        tyrant.do("add_condition", unit="f1", condition=name, duration="save ends")
    tyrant.do("take_turn", actor="g1")
    tyrant.do("shake_off", unit="f1", condition=0)
    tyrant.do("end_turn")
    assert "End Effect: " not in json.dumps(tyrant.screen)
    assert "already" in tyrant.refused("shake_off", unit="f1", condition=0)
    tyrant.do("next_round")
    tyrant.do("take_turn", actor="g1")
    tyrant.do("shake_off", unit="f1", condition=0)
    assert tyrant.figures("f1") == {"Stamina": "70/80"}


def test_a_solo_that_is_made_by_scaling_has_its_extra_action_while_dazed(tmp_path):
    solo = "extends: tyrant\nname: Despot\norganization: solo\n"
    files = {"tyrant.yaml": json.dumps(TYRANT), "despot.yaml": solo}
    fight = Shelf(sites.compile_files(tmp_path, files)).against("despot")
    fight.do("add_condition", unit="f1", condition="dazed")
    assert not fight.control("f1", "Solo Action").get("disabled")
    assert fight.use("f1", "Solo Action")[-1].endswith("even while it is dazed.")


def test_the_builder_gives_each_creatures_ev_at_its_level(lair):
    plan = {"groups": [{"members": [{"creature": "tyrant"}, {"creature": "tyrant", "level": 2}]}]}
    panels = send({"op": "draw-steel.plan", "cast": [lair.sheet("tyrant")["fight"]], "plan": plan})["panels"]
    assert [card["note"] for card in panels[0]["cards"]] == [
        "Level 1 elite brute · EV 12",
        "Level 2 elite brute · EV 16",
    ]

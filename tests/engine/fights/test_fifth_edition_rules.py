"""Conditions, dying, concentration and legendary creatures, as fifth edition's game.yaml says them."""

import pytest

from support.playing import shelf_of

SCORES = "scores: {str: 16, dex: 14, con: 14, int: 10, wis: 10, cha: 10}"
HERO = f"""\
system: fifth-edition
kind: hero
name: Ada
level: 3
ac: 15
hp: 20
hit_die: d10
{SCORES}
saves: {{con: 4}}
actions: ["Sword. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1d8 + 3 slashing damage."]
"""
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
actions:
  - "Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage."
  - "Spit. Ranged Weapon Attack: +6 to hit, range 30 ft., one target. Hit: 3 (1d6) acid damage."
legendary_actions: ["Peer. It looks about.", "Shift. It moves."]
lair_actions: ["Tremor. The ground shakes."]
"""


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    shelf = shelf_of(tmp_path_factory.mktemp("fifth"), {"ada.yaml": HERO, "drake.yaml": DRAKE})
    assert shelf.catalog.problems == []
    return shelf


@pytest.fixture
def fight(shelf):
    return shelf.between(["Ada"], "Drake")


def having(fight, **conditions):
    for unit, names in conditions.items():
        for name in names.split():
            fight.do("add_condition", unit=unit, condition=name)
    return fight


def call_for(fight, user, target, score, dice, **inputs):
    inputs = {"dc": 13, "score": score, "dice": "2d6", **inputs}
    return fight.use(user, "Call for a save", {"id": target}, inputs=inputs, dice=dice)


@pytest.mark.parametrize(
    ("attack", "own", "others", "typed", "dice"),
    [
        ("Bite", "", "", "", "d20"),
        ("Bite", "poisoned", "", "", "2d20kl1"),
        ("Bite", "", "prone", "", "2d20kh1"),
        ("Spit", "", "prone", "", "2d20kl1"),
        ("Bite", "poisoned blinded", "restrained", "", "d20"),
        ("Bite", "poisoned", "", "advantage", "d20"),
        ("Bite", "frightened", "", "normal", "d20"),
        ("Bite", "invisible", "", "", "2d20kh1"),
    ],
)
def test_conditions_give_advantage_and_any_of_one_cancels_the_other(fight, attack, own, others, typed, dice):
    steps = having(fight, f1=own, h1=others).use("f1", attack, {"id": "h1"}, inputs={"mode": typed}, seed=1)
    assert next(step for step in steps if "d20" in step).startswith(f"{dice}:")
    assert ("Disadvantage, as Drake is poisoned" in steps) == ("poisoned" in own)


@pytest.mark.parametrize(("attack", "dice", "left"), [("Bite", [2, 10, 1, 1], 15), ("Spit", [2, 10, 1], 19)])
def test_a_close_hit_on_the_paralyzed_is_critical(fight, attack, dice, left):
    having(fight, h1="paralyzed").use("f1", attack, {"id": "h1"}, dice=dice)
    assert fight.figures("h1")["HP"] == f"{left}/20" and "incapacitated" in fight.tags("h1")
    assert fight.control("h1", "Sword")["disabled"]


def test_the_stunned_fail_a_dex_save_with_no_roll_and_still_make_others(fight):
    call_for(having(fight, h1="stunned"), "f1", "h1", "DEX", [3, 4], half=True)
    assert (fight.figures("h1")["HP"], fight.prompts) == ("13/20", [])
    call_for(fight, "f1", "h1", "CON", [3, 4], half=True)
    assert fight.prompts == ["Ada: DC 13 CON save"]
    fight.answer("Roll", dice=[9])
    assert fight.figures("h1")["HP"] == "10/20"


def test_poison_hinders_no_save_and_restraint_only_dex(fight):
    having(fight, h1="poisoned restrained")
    for score, is_hindered in (("CON", False), ("DEX", True)):
        call_for(fight, "f1", "h1", score, [1, 1])
        assert ("Disadvantage" in fight.screen["prompts"][-1]["note"]) == is_hindered


def test_a_success_takes_nothing_unless_it_is_for_half(fight):
    call_for(fight, "f1", "h1", "DEX", [3, 4])
    fight.answer("Success")
    assert fight.figures("h1")["HP"] == "20/20"


def test_legendary_resistance_turns_a_failure_while_it_lasts(fight):
    for left in (1, 0):
        call_for(fight, "h1", "f1", "WIS", [6, 6, 2])
        fight.answer("Success, for 1 Legendary Resistance")
        assert f"Legendary Resistance {left}/2" in fight.tags("f1")
    call_for(fight, "h1", "f1", "WIS", [6, 6, 2])
    assert (fight.figures("f1")["HP"], fight.prompts) == ("78/90", [])


def test_legendary_actions_come_one_at_a_time(fight):
    fight.do("take_turn", actor="h1")
    fight.use("f1", "Peer")
    assert "must wait" in fight.refused("use", **fight.ability("f1", "Shift"))
    fight.do("take_turn", actor="h1", extra=True)
    fight.use("f1", "Shift")
    assert "Legendary actions 1/3" in fight.tags("f1")


def test_its_lair_gives_one_more_legendary_action_once_the_others_are_spent(tmp_path):
    drake = f"{DRAKE}legendary_uses: 1\nlair_legendary_uses: 2\n"
    fight = shelf_of(tmp_path, {"ada.yaml": HERO, "drake.yaml": drake}).between(["Ada"], "Drake")
    label = "Take its lair's legendary action"
    fight.do("take_turn", actor="h1")
    assert label not in str(fight.card("f1"))
    fight.use("f1", "Peer")
    fight.do("take_turn", actor="h1", extra=True)
    fight.do("bring_up", **fight.ability("f1", label))
    fight.use("f1", "Shift")
    assert {"Legendary actions 0/1", "More in its lair 0/1"} <= {*fight.tags("f1")}


def test_the_lair_acts_at_20_and_loses_ties(fight):
    fight.do("roll_initiative", given={"h1": 20, "f1": 19})
    fight.do("take_turn", actor="h1")
    assert fight.prompts == []
    fight.do("end_turn")
    assert fight.prompts == ["Drake: Lair action"]
    fight.answer("Done")
    fight.do("take_turn", actor="f1")
    assert fight.prompts == []


@pytest.mark.parametrize(
    ("damage", "face", "holds"), [(4, 8, True), (4, 7, False), (25, 9, False), (25, 10, True)]
)
def test_damage_calls_for_a_save_to_keep_concentrating(fight, damage, face, holds):
    fight.do("set_counters", unit="f1", now={"resistance": 0})
    having(fight, f1="concentrating").hit("f1", damage)
    fight.answer("Roll", dice=[face])
    assert ("concentrating" in fight.tags("f1")) == holds


def test_a_prompt_gives_the_numbers_that_real_dice_need(shelf, fight):
    having(fight, h1="concentrating restrained").hit("h1", 3)
    assert fight.screen["prompts"][-1]["note"] == "Bonus 4, DC 10 · Success 75%, Failure 25%"
    fight = having(shelf.against("Drake", heroes=1), h1="concentrating")
    fight.hit("h1", 31)
    assert fight.screen["prompts"][-1]["note"] == "DC 15"


def test_poison_does_not_hinder_the_save_to_keep_concentrating(fight):
    having(fight, h1="concentrating poisoned").hit("h1", 4)
    assert any(step.startswith("d20:") for step in fight.answer("Roll", dice=[9]))


def test_a_condition_that_the_gm_adds_lasts_until_it_is_removed(fight):
    fields = fight.control("h1", "Add a condition")["fields"]
    assert next(each for each in fields if each["name"] == "duration")["choices"][0] == ["", "Until removed"]


def test_being_incapacitated_ends_concentration(fight):
    assert "concentrating" not in having(fight, h1="concentrating stunned").tags("h1")


def death_saves(fight, *faces):
    for face in faces:
        fight.do("take_turn", actor="h1", extra=True)
        fight.answer("Roll", dice=[face])
    return fight.state["heroes"][0]


@pytest.mark.parametrize(
    ("faces", "fate", "hp", "tag"),
    [
        ((10, 9, 15, 19), "", 0, "stable"),
        ((9, 1), "Dead", 0, None),
        ((9, 9, 20), "", 1, "Hit dice 3/3"),
        ((10, 2), "", 0, "Death saves failed 1/3"),
    ],
)
def test_a_hero_at_0_keeps_their_turn_and_makes_death_saves(fight, faces, fate, hp, tag):
    fight.hit("h1", 25)
    hero = death_saves(fight, *faces)
    assert (hero.get("fate", ""), hero["now"]["hp"]) == (fate, hp)
    assert tag is None or tag in fight.tags("h1")
    assert (hero["now"]["failures"] == 0) == (tag in ("stable", "Hit dice 3/3"))


def test_damage_at_0_is_a_failure_and_a_critical_hit_is_two(fight):
    fight.hit("h1", 20)
    fight.hit("h1", 1)
    assert "Death saves failed 1/3" in fight.tags("h1")
    fight.use("f1", "Bite", {"id": "h1"}, dice=[15, 2, 1, 1])
    assert fight.state["heroes"][0]["fate"] == "Dead"
    assert "out of the fight" in fight.refused("heal", amount=5, targets=[{"id": "h1"}])


@pytest.mark.parametrize(("damage", "fate"), [(39, None), (40, "Dead")])
def test_damage_that_leaves_over_the_most_hp_kills(fight, damage, fate):
    fight.hit("h1", damage)
    assert fight.state["heroes"][0].get("fate") == fate


def test_healing_wakes_a_hero_and_clears_the_counts(fight):
    fight.hit("h1", 20)
    death_saves(fight, 3, 12)
    fight.hit("h1", 4, do="heal")
    assert (fight.figures("h1")["HP"], fight.tags("h1")) == ("4/20", ["Hit dice 3/3"])


def test_rests_spend_hit_dice_and_bring_half_back(fight):
    fight.hit("h1", 19)
    fight.do("end_fight", outcome="parted")
    for face in (1, 2, 3):
        fight.do("bring_up", rule="Spend a hit die", unit="h1", dice=[face])
    assert (fight.figures("h1")["HP"], fight.tags("h1")) == ("13/20", ["Hit dice 0/3"])
    fight.do("bring_up", rule="Long rest", unit="h1")
    assert (fight.figures("h1")["HP"], fight.tags("h1")) == ("20/20", ["Hit dice 1/3"])


@pytest.mark.parametrize(("level", "difficulty"), [(3, "Beyond high"), (4, "High"), (5, "Low")])
def test_an_encounter_has_the_lowest_difficulty_whose_budget_it_does_not_pass(tmp_path, level, difficulty):
    text = f"system: fifth-edition\nkind: encounter\nname: Den\nparty: {{heroes: 4, level: {level}}}\n"
    text += "groups: [{members: [{creature: drake}]}]\n"
    catalog = shelf_of(tmp_path, {"drake.yaml": DRAKE, "den.yaml": text}).catalog
    assert catalog.find_entry("Den", "").model.figures["Difficulty"] == difficulty

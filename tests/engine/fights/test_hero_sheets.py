"""A player's own sheet, and a hero's rolls against a foe."""

import json
from pathlib import Path

import pytest

from support.heroes import TEXTS
from support.playing import send, shelf_of

STORED = Path(__file__).parents[2] / "fixtures/stored/hero-1.json"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    shelf = shelf_of(tmp_path_factory.mktemp("heroes"), TEXTS)
    assert shelf.catalog.problems == []
    return shelf


class Own:
    def __init__(self, shelf, name, **known):
        self.shelf, self.sheet, self.known = shelf, shelf.sheet(name), known
        self.send()

    def attempt(self, request="hero_sheet", **fields):
        return send(
            {"op": f"{self.sheet['system']}.{request}", "hero": self.sheet["fight"], **self.known, **fields}
        )

    def send(self, action=None):
        answer = self.attempt(action=action)
        assert answer["ok"], answer
        self.screen, self.known = answer["screen"], {key: answer[key] for key in ("kept", "saved")}
        return answer["steps"]

    @property
    def controls(self):
        panels = (*self.screen["prompts"], *self.screen["sections"])
        every = [*self.screen["hits"], *self.screen["turns"], *(c for p in panels for c in p["controls"])]
        return {each["label"]: each for each in every}

    def press(self, label, **fields):
        return self.send({**self.controls[label]["action"], **fields})

    def hit(self, amount, label="Damage", **fields):
        return self.press(label, amount=amount, targets=[{"id": "h1"}], **fields)

    @property
    def figures(self):
        return {each["label"]: (each["now"], each.get("full")) for each in self.screen["figures"]}

    @property
    def prompts(self):
        return [each["title"] for each in self.screen["prompts"]]

    def rolls(self, foe, **fields):
        answer = self.attempt("hero_rolls", foe=self.shelf.sheet(foe)["fight"], **fields)
        assert answer["ok"], answer
        return {each["name"]: each for each in answer["rows"]} if "rows" in answer else answer


def test_damage_takes_the_games_steps(shelf):
    ada = Own(shelf, "Ada")
    ada.hit(3, "Temporary HP")
    assert ada.figures == {"HP": (20, 20), "Temporary HP": (3, None)}
    ada.hit(11, type="fire")
    assert ada.figures == {"HP": (18, 20)}
    assert ada.known["kept"]["now"]["hp"] == 18


def test_a_turn_at_0_hp_calls_for_a_death_save(shelf):
    ada = Own(shelf, "Ada")
    ada.hit(20)
    ada.press("Start my turn")
    assert (ada.screen["status"], ada.prompts) == ("Round 1", ["Ada: Death save"])
    ada.press("Roll", dice=[4])
    ada.press("End my turn")
    ada.press("Start my turn")
    assert (ada.screen["status"], ada.prompts) == ("Round 2", ["Ada: Death save"])
    assert "Death saves failed 1/3" in ada.screen["tags"]


def test_a_rest_takes_one_press_unless_it_rolls_dice(shelf):
    ada = Own(shelf, "Ada")
    ada.hit(15)
    assert ["fields" in ada.controls[each] for each in ("Spend a hit die", "Long rest")] == [True, False]
    ada.press("Spend a hit die", dice=[6])
    assert ada.figures["HP"] == (13, 20)
    ada.press("Long rest")
    assert ada.figures["HP"] == (20, 20)


def test_a_condition_changes_a_roll_that_has_no_target(shelf):
    ada = Own(shelf, "Ada")
    ada.press("Add a condition", condition="poisoned")
    steps = ada.press("Sword", dice=[18, 7, 4])
    assert steps[0] == "Ada uses Sword: a total of 12"
    assert "Disadvantage, as Ada is poisoned" in steps


def test_a_save_that_is_called_for_is_the_heros_own(shelf):
    ada = Own(shelf, "Ada")
    ada.press("Call for a save", inputs={"dc": 13, "score": "DEX", "dice": "2d6", "half": True}, dice=[5, 4])
    ada.press("Roll", dice=[11])
    assert ada.figures["HP"] == (16, 20)


def test_action_points_are_spent_and_come_back_with_a_round(shelf):
    george = Own(shelf, "George")
    assert george.press("Test against a foe", dice=[12])[0] == "George tests Grit: success"
    george.press("Start my turn")
    george.press("Axe")
    assert george.figures["AP"] == (1, 2)
    george.press("New round")
    assert george.figures["AP"] == (2, 2)


def test_a_heroic_resource_grows_with_turns_and_ends_with_the_fight(shelf):
    ketta = Own(shelf, "Ketta")
    ketta.press("Set counters", now={"victories": 2})
    assert not any("Malice" in step for step in ketta.press("Start a fight"))
    assert "Heroic resource 2" in ketta.screen["tags"]
    ketta.press("Start my turn", dice=[3])
    assert "Heroic resource 5" in ketta.screen["tags"]
    assert ketta.press("Fell the Oak", dice=[5, 5])[0] == "Ketta uses Fell the Oak: tier 2"
    ketta.hit(12)
    ketta.press("Catch Breath")
    ketta.press("End the fight")
    assert ketta.figures == {"Stamina": (24, 27)}
    assert ketta.screen["tags"] == ["Heroic resource 0", "Recoveries 9/10", "Victories 2"]


def test_damage_past_hp_calls_for_a_str_save(shelf):
    wren = Own(shelf, "Wren")
    wren.hit(8)
    assert wren.figures == {"HP": (0, 4), "STR": (8, 11)}
    wren.press("Roll", dice=[9])
    assert wren.screen["status"] == "Critical damage"


def test_the_end_of_a_fight_keeps_only_what_is_carried(shelf):
    ada = Own(shelf, "Ada")
    ada.press("Start a fight")
    ada.hit(5)
    ada.press("Add a condition", condition="poisoned")
    ada.press("Add a condition", condition="prone", rounds=2)
    ada.press("End the fight")
    assert (ada.figures["HP"], ada.screen["status"], ada.screen["tags"][0]) == ((15, 20), "", "poisoned")
    assert not any("prone" in tag for tag in ada.screen["tags"])


def test_a_sheet_opens_after_the_site_has_changed_its_hero(shelf):
    ada = Own(shelf, "Ada")
    ada.press("Start my turn")
    ada.hit(5)
    ada.press("Spend a hit die", dice=[1])
    ada.press("Add a condition", condition="prone", rounds=2)
    ada.sheet["fight"]["values"] |= {"hp": 30, "hit_die": None}
    ada.send()
    assert (ada.figures, ada.screen["tags"]) == ({"HP": (18, 30)}, ["prone (2 rounds)", "AC 15"])
    assert "End my turn" in ada.controls


def test_what_a_tracker_has_kept_overrules_the_sheet(shelf):
    ada = Own(shelf, "Ada")
    ada.hit(20)
    ada.press("Start my turn")
    ada.known["kept"]["now"]["hp"] = 7
    ada.send()
    assert (ada.figures["HP"], ada.prompts) == ((7, 20), [])


def test_a_stored_sheet_of_version_1_opens(shelf):
    history = json.loads(STORED.read_text("utf-8"))["storage"]["hero:ada:steps"]["value"]
    step = history["all"][history["at"]]
    ada = Own(shelf, "Ada", kept=step["kept"], saved=step["saved"])
    assert (ada.figures["HP"], ada.screen["status"]) == ((13, 20), "Round 1")
    assert ada.screen["tags"][0] == "prone (save ends, 2 rounds)"


def test_an_attack_has_its_sum_and_its_chance(shelf):
    ada = Own(shelf, "Ada")
    sword = ada.rolls("Drake")["Sword"]
    assert (sword["sum"], sword["chance"]) == ("+5 against AC 14", "60% to succeed")
    assert sword["outcomes"] == [["Critical hit", "5%"], ["Hit", "55%"], ["Miss", "40%"]]
    ada.press("Add a condition", condition="poisoned", rounds=1)
    sword = ada.rolls("Drake")["Sword"]
    assert sword["chance"] == "36% to succeed"
    assert ada.rolls("Drake", action={**sword["action"], "dice": [20, 9, 4]})["total"] == 14


def test_a_target_number_has_the_foes_difficulty_and_its_roll_costs_nothing(shelf):
    george = Own(shelf, "George")
    george.press("Set counters", now={"ap": 0})
    rolls = george.rolls("Skurling")
    assert [each["sum"] for each in rolls.values()] == ["TN 17", "TN 14", "TN 7", "TN 6"]
    assert rolls["Axe"]["chance"] == "85% to succeed"
    assert (
        george.rolls("Skurling", action={**rolls["Axe"]["action"], "dice": [17, 1]})["outcome"] == "Success"
    )


def test_a_save_has_the_foes_chance_to_fail(shelf):
    flare = Own(shelf, "Ada").rolls("Drake")["Flare"]
    assert (flare["sum"], flare["chance"]) == (
        "DC 13 DEX save, at +2",
        "50% that it fails",
    )


def test_damage_with_no_roll_is_less_armor(shelf):
    wren = Own(shelf, "Wren")
    axe = wren.rolls("Boar")["Axe"]
    assert (axe["sum"], axe["chance"]) == ("d8 − Armor 2", "75% to deal damage")
    assert wren.rolls("Boar", action={**axe["action"], "dice": [7]})["total"] == 5

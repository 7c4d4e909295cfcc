import pytest

from support.playing import shelf_of

HEAD = "system: cairn\nhp: 4\nstr: 10\ndex: 10\nwil: 10\nattacks: claws (d8)\n"
ENTRIES = {
    "ada.yaml": f"{HEAD}kind: hero\nname: Ada\narmor: 1\n",
    "mire-troll.yaml": f"{HEAD}kind: monster\nname: Troll\nabilities: [Only fire makes its **critical damage** last.]",
    "boar.yaml": f"{HEAD}kind: monster\nname: Boar\nabilities: ['**Critical Damage**: its tusks gore.']",
}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return shelf_of(tmp_path_factory.mktemp("cairn"), ENTRIES)


def settled(fight):
    fight.answer("Success")
    return fight


@pytest.mark.parametrize(("damage", "prompts"), [(4, []), (5, ["Ada: Scar"]), (6, ["Ada: STR save"])])
def test_a_hit_that_takes_a_hero_to_exactly_0_is_a_scar(shelf, damage, prompts):
    fight = settled(shelf.between(["Ada"], "Boar", "Troll"))
    fight.hit("h1", damage)
    assert fight.prompts == prompts
    assert ("Read entry 4 of the Scars table." in str(fight.screen["prompts"])) == (damage == 5)


@pytest.mark.parametrize(("unit", "is_asked"), [("f1", False), ("f2", True)])
def test_a_monsters_own_text_makes_critical_damage_a_question(shelf, unit, is_asked):
    fight = settled(shelf.between(["Ada"], "Boar", "Troll"))
    fight.hit(unit, 6)
    fight.answer("Failure")
    assert fight.card(unit).get("out", False) != is_asked
    if is_asked:
        assert fight.screen["prompts"][0]["text"].startswith("Only fire makes its critical damage last.")
        fight.answer("Yes")
        assert fight.card(unit)["note"] == "Critical damage"


def test_damage_past_the_hp_of_a_hero_with_no_str_is_told_and_calls_for_the_save(shelf):
    fight = shelf.against("Boar", heroes=1)
    fight.answer("Success")
    fight.do("edit_hero", hero="h1", health=3)
    fight.hit("h1", 7)
    assert "Hero 1 loses 4 STR" in fight.entry["told"] and fight.prompts == ["Hero 1: STR save"]


def test_the_deprived_regain_nothing(shelf):
    fight = settled(shelf.between(["Ada"], "Boar"))
    fight.hit("h1", 3)
    fight.do("end_fight", outcome="parted")
    fight.do("add_condition", unit="h1", condition="deprived")
    assert "not open" in fight.refused("bring_up", rule="Short rest", unit="h1")
    fight.do("end_condition", unit="h1", condition=0)
    fight.do("bring_up", rule="Short rest", unit="h1")
    assert fight.figures("h1")["HP"] == "4/4"

import pytest

from support import sites
from support.playing import shelf_of

HEROES = {
    path.name: path.read_text("utf-8") for path in (sites.ROOT / "tests/fixtures/heroes").glob("*.yaml")
}


@pytest.fixture
def glade(tmp_path):
    return shelf_of(tmp_path, sites.examples() | HEROES).start("the-burnt-glade")


@pytest.mark.parametrize(("dice", "hp"), [([17, 5], "6/10"), ([18], "10/10")])
def test_a_heros_weapon_adds_score_skill_and_difficulty_and_costs_1_ap(glade, dice, hp):
    steps = glade.use("h1", "Axe", "f1", dice=dice)
    assert "TN 17 = 12 Grit + 3 skill + 2 (the foe's Grit difficulty)" in steps
    assert (glade.figures("f1")["HP"], glade.figures("h1")["AP"]) == (hp, "1")


def test_any_test_takes_the_score_from_the_sheet_and_costs_1_ap(glade):
    for _ in range(2):
        steps = glade.use("h1", "Test against a foe", "f1", inputs={"attribute": "wits", "skill": 1})
        assert "TN 9 = 8 Wits + 1 skill + 0 (the foe's difficulty)" in steps
    assert (
        glade.refused("use", **glade.ability("h1", "Axe"), targets=[{"id": "f1"}])
        == "Axe costs 1 AP, with only 0 left."
    )


def test_a_hit_on_a_hero_says_what_is_left_to_the_table_and_0_hp_is_out(glade):
    assert "George the Barbarian: Defending and wounds are left to the table" in glade.hit("h1", 5)
    assert glade.figures("h1")["HP"] == "10/14"
    glade.hit("h1", 11)
    assert glade.card("h1")["out"]


@pytest.mark.parametrize(
    ("old", "new", "code", "mend"),
    [
        (
            "skill: axes and clubs",
            "skill: swords",
            "unknown-skill",
            "Add it under `skills`, as in `swords: 1`",
        ),
        ("attribute: grit", "attribute: grid", "unknown-value", "Did you mean `grit`?"),
        ("wits: 8", "wit: 8", "unknown-field", "Did you mean `wits`?"),
    ],
)
def test_an_unknown_skill_or_attribute_is_an_error_with_a_mend(old, new, code, mend):
    [problem] = sites.compile_text(HEROES["george.yaml"].replace(old, new)).problems
    assert (problem.severity, problem.code) == ("error", code)
    assert mend in problem.mend


def test_a_skill_may_be_spelt_with_capitals():
    catalog = sites.compile_text(HEROES["george.yaml"].replace("{axes and clubs", "{Axes and Clubs"))
    assert catalog.entries[0].model["weapons"][0]["tn"] == 15


def test_the_partys_actions_are_the_sum_of_each_heros_ap(tmp_path):
    quick = "extends: george\nname: Quick George\nap: 3"
    party = HEROES["george-alone.yaml"].replace("[george]", "[george, quick]")
    site = sites.make_site(
        tmp_path, sites.examples() | HEROES | {"quick.yaml": quick, "george-alone.yaml": party}
    )
    assert "The party's actions a round: 5\n" in sites.foefolio(site, "show", "the-burnt-glade").stdout

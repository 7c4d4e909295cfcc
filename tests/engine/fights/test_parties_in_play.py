"""A party that is changed before play, joined and rested, and what the table sees of it."""

import pytest

from support.playing import send, shelf_of

SCORES = "scores: {str: 16, dex: 14, con: 14, int: 10, wis: 10, cha: 10}"
HERO = f"system: fifth-edition\nkind: hero\nac: 15\nhp: 20\nhit_die: d10\n{SCORES}\n"
OGRE = f"system: fifth-edition\nkind: monster\nname: Ogre\nsize: large\ntype: giant\nac: 11\nhp: 90\n{SCORES}\ncr: 2\n"
FILES = {
    "ada.yaml": HERO + "name: Ada\nlevel: 3\n",
    "bo.yaml": HERO + "name: Bo\nlevel: 5\n",
    "ogre.yaml": OGRE,
    "duelist.yaml": """\
system: opposition
kind: npc
name: Duelist
difficulty: 0
hp: 8
weapons: [{name: Rapier, tn: 12, damage: d6, text: The target drops what it holds.}]
""",
    "ford.yaml": """\
system: fifth-edition
kind: encounter
name: Ford
description: |
  The *cold* **river** of [[Ogre|the ogre]] is on [the map](https://example.com/a_(b)). It is 2 \\* 3 [deep].

  > [!gm] A secret

  Go on.
groups: [{members: [{creature: ogre, count: 2}]}]
""",
}
HURT = {"creature": "ada", "now": {"hp": 4}}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    shelf = shelf_of(tmp_path_factory.mktemp("parties"), FILES)
    assert shelf.catalog.problems == []
    return shelf


@pytest.fixture
def fight(shelf):
    fight = shelf.between(["Ada"], "Ogre")
    fight.cast.append(shelf.sheet("Bo")["fight"])
    return fight


def told(fight, name, /, **fields):
    return fight.attempt({"do": name, **fields})["entry"]["told"]


def test_a_fight_that_is_set_up_takes_its_party_as_it_now_is_and_keeps_the_rest(fight):
    fight.do("add_hero", creature="bo")
    fight.do("roll_initiative", given={"h1": 3, "h2": 20, "f1": 9})
    fight.hit("f1", 5)
    fight.do("set_party", plan={"heroes": ["ada"], "party": {"earned": 70}}, roster=[HURT])
    assert [fight.figures(each) for each in fight.screen["order"]] == [
        {"Initiative": "20", "HP": "20/20"},
        {"Initiative": "9", "HP": "85/90"},
        {"Initiative": "3", "HP": "4/20"},
    ]
    assert (fight.screen["party"], fight.state["round"]) == ({"heroes": 2, "level": 3, "earned": 70}, 1)
    fight.do("set_party", plan={"party": {"heroes": 2}})
    assert [hero["name"] for hero in fight.state["heroes"]] == ["Hero 1", "Hero 2", "Bo"]


def test_the_party_stays_once_a_turn_is_taken(fight):
    fight.do("take_turn", actor="h1")
    assert fight.refused("set_party", plan={"heroes": ["bo"]}).startswith("The fight has begun")


def test_a_hero_joins_as_they_were_kept_and_all_rest_once_it_is_over(fight):
    fight.do("add_hero", creature="bo", roster=[HURT, {"creature": "bo", "now": {"hp": 7}}])
    fight.hit("h1", 2)
    assert [fight.figures(each)["HP"] for each in ("h1", "h2")] == ["18/20", "7/20"]
    assert fight.refused("rest", rule="Long rest") == "Nobody can take that rest now."
    fight.do("end_fight")
    assert fight.attempt(next(e["action"] for e in fight.screen["rests"] if e["label"] == "Long rest"))["ok"]
    assert [fight.figures(each)["HP"] for each in ("h1", "h2")] == ["20/20", "20/20"]


def test_the_fallen_keep_their_places_and_a_hero_at_0_hp_has_a_turn(fight):
    fight.do("join", creature="ogre")
    fight.do("roll_initiative", given={"h1": 10, "f1": 15, "f2": 2})
    fight.hit("f1", 90)
    fight.hit("h1", 20)
    assert (fight.screen["order"], fight.screen["advance"]["label"]) == (["f1", "h1", "f2"], "Next: Ada")
    fight.do("take_turn", actor="h1")
    assert fight.prompts == ["Ada: Death save"]


def test_the_players_hear_what_a_hero_with_no_health_really_takes(shelf):
    targets = [{"id": "h1", "options": {"saved_for_half": True}}, {"id": "h2"}]
    assert told(shelf.against("Ogre"), "damage", amount=71, type="fire", targets=targets) == [
        "71 fire damage to Hero 2",
        "Hero 1 takes 35 fire damage",
    ]


def test_the_players_hear_the_dc_of_a_heros_save_and_not_of_a_foes(fight):
    for unit in ("h1", "f1"):
        fight.do("add_condition", unit=unit, condition="concentrating")
    fight.hit("h1", 4)
    fight.hit("f1", 30)
    assert fight.screen["due"] == ["Ada: Concentration (Bonus 2, DC 10)"]
    assert [told(fight, "give_outcome", prompt=each, outcome="Success") for each in ("p1", "p2")] == [
        ["Ada: Concentration, success (Bonus 2, DC 10)"],
        ["Ogre: Concentration, success"],
    ]


@pytest.mark.parametrize(
    ("dice", "more"),
    [([1, 2, 3], ["Hero 1 takes 3 damage", "The target drops what it holds."]), ([1, 19], [])],
)
def test_the_players_hear_of_a_gambit_and_of_an_effect_that_lands(shelf, dice, more):
    use = {"unit": "f1", "action": 0, "targets": [{"id": "h1"}], "inputs": {"gambit": True}, "dice": dice}
    assert told(shelf.against("Duelist"), "use", **use) == [
        f"Duelist uses Rapier on Hero 1: {'success' if more else 'failure'} (gambit)",
        *more,
    ]


def test_a_scene_keeps_its_emphasis_and_web_links_for_a_post(shelf):
    assert shelf.sheet("Ford")["plan"]["description"] == (
        "The *cold* **river** of the ogre is on [the map](https://example.com/a_%28b%29). "
        "It is 2 \\* 3 \\[deep\\].\n\nGo on."
    )


def test_the_builder_gives_what_each_creature_costs(shelf):
    ford = shelf.sheet("Ford")
    (panel,) = send({"op": "fifth-edition.plan", "plan": ford["plan"], "cast": ford["cast"]})["panels"]
    assert panel["cards"][0]["note"] == "CR 2 · Large giant · Total XP 900"

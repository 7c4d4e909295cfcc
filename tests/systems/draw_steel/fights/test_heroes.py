"""Heroes who have sheets."""

import json
from pathlib import Path

import pytest

from support import sites
from support.playing import send, shelf_of
from support.strikers import striker_text

KETTA = (Path(__file__).parents[3] / "fixtures/heroes/ketta.yaml").read_text("utf-8")
BURST = """
  - name: Whirl
    action: main action
    keywords: [area, melee]
    effects:
      - {roll: 2, tiers: [6 damage, 6 damage, 6 damage]}
      - {cost: Spend 1 Ferocity, text: Each target who has M < 1 is slowed (save ends).}
"""
STINK = {"name": "Stink", "action": "maneuver"} | {
    "effects": [{"text": "Each enemy makes a Might test.", "tiers": ["5 damage", "2 damage", "No effect"]}]
}


@pytest.fixture(scope="module")
def camp(tmp_path_factory):
    texts = {
        "ketta.yaml": KETTA + BURST.lstrip("\n"),
        "striker.yaml": striker_text("4 damage; R<0 slowed (EoT); M<2 prone", characteristics={"might": 1}),
        "skunk.yaml": striker_text("", name="Skunk", features=[STINK]),
        "cleaver.yaml": sites.example("goblin-spinecleaver"),
    }
    return shelf_of(tmp_path_factory.mktemp("camp"), texts)


@pytest.fixture
def duel(camp):
    return camp.between(["ketta"], "striker")


def now(fight, *names):
    return tuple(fight.state["heroes"][0]["now"][name] for name in names)


def test_a_hero_has_a_recovery_value_and_is_winded_and_dead_by_her_stamina():
    catalog = sites.compile_text(KETTA)
    [ketta] = catalog.entries
    assert not catalog.problems
    assert ketta.model.thresholds == {"Recovery value": 9, "Winded at": 13, "Dead at": -13}


@pytest.mark.parametrize(
    ("was", "written", "cause"),
    [
        ("3 ferocity", "3 focus", "Ketta spends ferocity"),
        ("3 ferocity", "3", "Ketta spends ferocity"),
        ("resource: {name: ferocity, gain: 1d3}", "", "no `resource`"),
        ("gain: 1d3", "gain: lots", "not a number or dice"),
        ("action: main action\n    cost", "action: villain action\n    cost", "no villain actions"),
    ],
)
def test_what_a_fight_could_not_play_is_reported(was, written, cause):
    [problem] = sites.compile_text(KETTA.replace(was, written)).problems
    assert cause in problem.cause


def test_her_resource_grows_as_each_turn_starts_and_pays_for_abilities(duel):
    fell = duel.ability("h1", "Fell the Oak")
    assert "costs 3" in duel.refused("use", **fell, targets=[{"id": "f1"}])
    duel.do("take_turn", actor="h1", dice=[3])
    assert duel.tags("h1") == ["Ferocity 3"]
    assert duel.card("h1")["facts"][0] == ["", "Recoveries 10/10 · Victories 0"]
    assert duel.control("h1", "Fell the Oak")["note"] == "3 ferocity"
    malice = duel.figures()["Malice"]
    duel.use("h1", "Fell the Oak", "f1", dice=[8, 8])
    assert (duel.figures("f1"), duel.tags("f1")) == ({"Stamina": "11/30"}, ["prone", "winded"])
    assert (now(duel, "resource"), duel.figures()["Malice"]) == ((0,), malice)


def test_the_log_says_where_each_edge_and_bane_comes_from(duel):
    duel.do("add_condition", unit="f1", condition="prone")
    duel.do("add_condition", unit="h1", condition="weakened")
    steps = duel.use("h1", "Hew", {"id": "f1", "edges": 1}, dice=[4, 4])
    for reason in ("The target is prone: 1 edge", "Weakened: 1 bane", "Given at the table: 1 edge"):
        assert any(line.endswith(reason) for line in steps)
    assert duel.entry["total"] == 12


def test_a_foes_potencies_meet_her_own_scores(duel):
    duel.use("f1", "Jab", "h1")
    assert (duel.card("h1")["conditions"], duel.prompts) == (["slowed (EoT)"], [])


def test_she_rolls_a_test_unless_its_tier_is_typed(camp):
    fight = camp.between(["ketta"], "skunk")
    fight.use("f1", "Stink", "h1", dice=[5, 5])
    assert now(fight, "stamina") == (25,)
    fight.use("f1", "Stink", {"id": "h1", "tier": 1})
    assert now(fight, "stamina") == (20,)


def test_her_area_is_capped_for_each_minion_and_her_strike_spills_over(camp):
    fight = camp.between(["ketta"], "striker")
    fight.cast.append(camp.sheet("cleaver")["fight"])
    fight.do("join", creature="cleaver", count=8)
    fight.do("count", unit="h1", counter="resource", by=1)
    fight.use("h1", "Whirl", {"id": "f2", "caught": 3}, "f1", extra=1)
    assert (fight.figures("f2"), now(fight, "resource")) == ({"Pool": "25", "Alive": "5"}, (0,))
    fight.use("h1", "Hew", "f2", dice=[8, 8])
    assert fight.figures("f2") == {"Pool": "10", "Alive": "2"}


def test_she_catches_her_breath_unless_dying_and_dies_at_minus_winded(duel):
    duel.hit("h1", 14)
    assert duel.card("h1")["conditions"] == ["winded"]
    duel.do("bring_up", rule="Catch Breath", unit="h1")
    assert now(duel, "stamina", "recoveries") == (22, 9)
    duel.hit("h1", 34)
    assert duel.card("h1")["conditions"] == ["dying", "bleeding"]
    assert "not open" in duel.refused("bring_up", rule="Catch Breath", unit="h1")
    duel.use("h1", "Hew", "f1", dice=[1, 1])
    assert duel.prompts == ["Ketta: Bleed"]
    duel.hit("h1", 1)
    assert duel.card("h1")["note"] == "Dead"


def test_wounds_and_victories_carry_until_a_respite_and_temporary_stamina_does_not(camp, duel):
    duel.hit("h1", 20)
    duel.do("bring_up", rule="Catch Breath", unit="h1")
    duel.hit("h1", 5, do="heal", counter="temporary")
    assert "not open" in duel.refused("bring_up", rule="Respite", unit="h1")
    duel.do("end_fight", earned=2)
    assert now(duel, "temporary") == (0,)
    second = camp.between(["ketta"], "striker", roster=duel.roster)
    counters = ("stamina", "recoveries", "victories", "resource", "temporary")
    assert now(second, *counters) == (16, 9, 2, 2, 0)
    assert second.figures()["Malice"] == "4"
    second.do("end_fight", earned=1)
    assert second.screen["party"]["victories"] == 3
    second.do("bring_up", rule="Respite", unit="h1")
    assert (now(second, *counters), second.screen["party"]["victories"]) == ((27, 10, 0, 0, 0), 0)


def test_with_no_target_she_pays_rolls_and_is_told_the_tier(duel):
    duel.do("count", unit="h1", counter="resource", by=3)
    duel.use("h1", "Fell the Oak", edges=1, dice=[4, 4])
    assert (duel.entry["told"][-1], now(duel, "resource")) == ("Tier 2: 11 damage; M<1 prone", (0,))
    assert json.dumps(duel.state["foes"]).count('"stamina": 30') == 2


def test_her_own_sheet_starts_a_fight_at_her_victories(camp):
    known = {"hero": camp.sheet("ketta")["fight"]}

    def press(**action):
        answer = send({"op": "draw-steel.hero_sheet", **known, "action": action})
        known.update(kept=answer["kept"], saved=answer["saved"])
        return answer

    press(do="count", unit="h1", counter="victories", by=2)
    press(do="next_round")
    press(do="take_turn", actor="h1", dice=[2])
    answer = press(do="use", unit="h1", action=1, dice=[9, 8])
    assert "Tier 3: 19 damage; M<2 prone" in answer["steps"]
    assert answer["screen"]["tags"] == ["Heroic resource 1", "Recoveries 10/10", "Victories 2"]


def test_a_foes_page_has_the_chance_of_each_tier_and_which_potencies_land(camp):
    sheets = {"hero": camp.sheet("ketta")["fight"], "foe": camp.sheet("striker")["fight"]}
    fell = send({"op": "draw-steel.hero_rolls", **sheets})["rows"][1]
    assert fell["sum"] == "Power roll +2"
    assert fell["outcomes"] == [
        ["≤11: 7 damage; M<0 prone (M<0 is resisted)", "36%"],
        ["12–16: 11 damage; M<1 prone (M<1 is resisted)", "43%"],
        ["17+: 19 damage; M<2 prone (M<2 lands)", "21%"],
    ]
    rolled = send({"op": "draw-steel.hero_rolls", **sheets, "action": fell["action"] | {"dice": [9, 8]}})
    assert (rolled["total"], rolled["outcome"]) == (19, "Tier 3")

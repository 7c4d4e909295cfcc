import pytest

SKURLING = {"difficulty": 0, "attributes": {"quick": -2, "grit": 2}}
ATTACKS = [{"name": name} for name in ("Tongue", "Croak", "Crush", "Leap", "Swallow", "Rampage")]


@pytest.mark.parametrize(
    ("attribute", "skill", "explanation"),
    [
        ("quick", 1, "TN 13 = 10 + 2 (Quick −2, inverted) + 1 skill"),
        ("grit", -2, "TN 6 = 10 − 2 (Grit +2, inverted) − 2 skill"),
        ("wits", 0, "TN 10 = 10 + 0 (difficulty 0)"),
    ],
)
def test_a_derived_tn_shows_its_sum(ask, attribute, skill, explanation):
    assert (
        ask("opposition.ability_tn", **SKURLING, attribute=attribute, skill=skill)["explanation"]
        == explanation
    )


def test_one_request_gives_the_tn_the_chance_and_the_roll(ask):
    answer = ask("opposition.test", score=12, skill=3, attribute="grit", **SKURLING, dice=[17])
    assert (answer["tn"], answer["percent"], answer["total"], answer["outcome"]) == (17, "85%", 17, "Success")


@pytest.mark.parametrize(
    ("switches", "mode"),
    [
        ({"gambit": True}, "disadvantage"),
        ({"gambit": True, "gambit_waived": True}, "normal"),
        ({"gambit": True, "gambit_waived": True, "disadvantage": True}, "disadvantage"),
        ({"gambit": True, "advantage": True}, "normal"),
        ({"mode": "advantage", "disadvantage": True}, "normal"),
    ],
)
def test_a_gambit_is_disadvantage_unless_waived_and_advantage_cancels_it(ask, switches, mode):
    assert ask("opposition.test_odds", tn=13, **switches)["mode"] == mode


def test_advantage_keeps_the_lower_die(ask):
    assert ask("opposition.test", tn=5, advantage=True, dice=[19, 5])["total"] == 5


def test_no_face_succeeds_or_fails_by_itself(ask):
    assert ask("opposition.test", tn=20, dice=[20])["success"]
    assert not ask("opposition.test", tn=0, dice=[1])["success"]


def test_the_last_situation_with_a_difficulty_stands(ask):
    situations = [{"difficulty": 4}, {"difficulty": 0}, {"extra_threat": 1}]
    assert (
        ask("opposition.test_tn", score=12, attribute="quick", **SKURLING, situations=situations)["tn"] == 12
    )


def test_a_skill_beside_a_final_tn_is_refused_rather_than_ignored(refusal):
    assert "`tn` is final" in refusal("opposition.test", tn=13, skill=1)["error"]


def test_default_costs_rise_in_pairs_to_three(ask):
    costs = [ask("opposition.monster_attack", attacks=ATTACKS * 2, choice=n)["cost"] for n in range(1, 9)]
    assert costs == [1, 1, 2, 2, 3, 3, 3, 3]


def test_a_rolled_attack_that_costs_too_much_spends_nothing(ask):
    answer = ask("opposition.monster_attack", attacks=ATTACKS, threat=2, dice=[5])
    assert (answer["row"], answer["affordable"], answer["spent"], answer["threat"]) == (5, False, 0, 2)


def test_a_chosen_attack_that_costs_too_much_is_refused(refusal):
    assert refusal("opposition.monster_attack", attacks=ATTACKS, threat=2, choice=5)["rule"] == "threat"


def test_an_entry_may_set_an_attacks_cost(ask):
    answer = ask("opposition.monster_attack", attacks=[{"name": "Roar", "cost": 0}], threat=0, choice=1)
    assert (answer["outcome"], answer["threat"], answer["dice"]) == ("Roar", 0, [])


def test_a_situation_adds_to_the_rounds_threat(ask):
    water = [{"when": "in the water", "extra_threat": 1}, {"when": "dry", "difficulty": 2}]
    answer = ask("opposition.threat_pool", threat=4, situations=water, spent=2)
    assert (answer["threat"], answer["steps"]) == (3, ["Threat this round: 4 + 1 (in the water) = 5"])


@pytest.mark.parametrize("action", ["defend", "move", "reroll"])
def test_a_basic_action_costs_one_threat(ask, refusal, action):
    assert ask("opposition.spend_threat", threat=1, action=action)["threat"] == 0
    assert refusal("opposition.spend_threat", threat=0, action=action)["rule"] == "threat"


def test_an_npc_has_two_ap(ask, refusal):
    assert ask("opposition.spend_ap")["ap"] == 1
    assert refusal("opposition.spend_ap", cost=3)["rule"] == "action points"


def test_defending_spends_threat(ask, refusal):
    answer = ask("opposition.damage", hp=35, armor=3, amount=10, threat_spent=2, threat=4)
    assert (answer["hp"], answer["threat"]) == (34, 2)
    assert refusal("opposition.damage", hp=35, amount=10, threat_spent=2, threat=1)["rule"] == "threat"


def test_armor_never_heals(ask):
    assert ask("opposition.damage", hp=10, armor=3, amount=1)["hp"] == 10


def test_an_immunity_stops_all_damage_of_its_type(ask):
    assert ask("opposition.damage", hp=10, amount=9, damage_type="Fire", immunities=["fire"])["hp"] == 10


def test_a_vulnerability_reminds_and_changes_nothing(ask):
    answer = ask("opposition.damage", hp=10, amount=4, damage_type="fire", vulnerabilities=["fire"])
    assert (answer["hp"], answer["reminders"]) == (
        6,
        ["Vulnerable to fire: the GM decides what more it does"],
    )

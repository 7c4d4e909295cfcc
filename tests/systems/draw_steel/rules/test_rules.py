from fractions import Fraction

import pytest

from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.encounter import CreatureCount, advice, rate, total_ev
from foefolio.systems.draw_steel.rules.malice import malice_gained
from foefolio.systems.draw_steel.rules.potency import named_potency
from foefolio.systems.draw_steel.rules.power import tier_odds

BURY_THE_POINT = [
    {"damage": 5 + value, "potencies": [{"characteristic": "might", "value": value, "effect": "bleeding"}]}
    for value in range(3)
]


def test_only_a_main_action_can_be_a_critical_hit(ask):
    assert ask("draw-steel.power_roll", dice=[10, 9])["outcome"] == "Tier 3, critical hit"
    assert ask("draw-steel.power_roll", dice=[10, 9], main_action=False)["outcome"] == "Tier 3"


def test_a_double_bane_lowers_the_tier_but_not_the_total(ask):
    answer = ask("draw-steel.power_roll", dice=[9, 9], banes=2)
    assert (answer["total"], answer["row"]) == (18, 2)
    assert ask("draw-steel.power_roll", dice=[1, 1], banes=2)["row"] == 1


def test_a_double_edge_never_gives_tier_1():
    assert tier_odds(2, edges=2) == (0, Fraction(9, 25), Fraction(16, 25))


def test_named_potencies_count_down_from_the_highest_characteristic(ask):
    assert [named_potency(each, 2) for each in ("weak", "average", "strong")] == [0, 1, 2]
    assert ask("draw-steel.potency", strength="weak", highest=2, score=-1)["applies"]


def test_potencies_are_checked_for_each_target_and_left_open_without_a_score(ask):
    targets = [{"scores": {"might": 0}}, {"scores": {"might": 1}}, {}]
    answer = ask("draw-steel.ability_roll", bonus=2, tiers=BURY_THE_POINT, targets=targets, dice=[6, 6])
    assert [each["potencies"][0]["applies"] for each in answer["targets"]] == [True, False, None]


def test_a_potency_bonus_can_beat_a_score_that_would_resist(ask):
    targets = [{"scores": {"might": 0}}]
    answer = ask(
        "draw-steel.ability_roll", tiers=BURY_THE_POINT, targets=targets, potency_bonus=1, dice=[1, 1]
    )
    assert answer["targets"][0]["potencies"][0]["applies"]


def test_damage_behind_a_potency_is_dealt_only_when_it_lands(ask):
    tiers = [{"damage": 3, "potencies": [{"characteristic": "agility", "value": 1, "damage": 4}]}] * 3
    targets = [{"scores": {"agility": 0}, "immunity": 1}, {"scores": {"agility": 1}}]
    answer = ask("draw-steel.ability_roll", tiers=tiers, targets=targets)
    assert [each["damage"] for each in answer["targets"]] == [6, 3]


@pytest.mark.parametrize(
    ("defenses", "damage"),
    [
        ({}, 7),
        ({"immunities": [{"type": "psychic", "amount": 5}]}, 4),
        ({"weaknesses": [{"type": "damage", "amount": 1}]}, 9),
    ],
)
def test_each_type_in_a_tier_meets_weakness_and_immunity_by_itself(ask, defenses, damage):
    tiers = [{"damage": 4, "further": [{"amount": 3, "type": "psychic"}]}] * 3
    assert ask("draw-steel.ability_odds", tiers=tiers, **defenses)["expected_damage"] == str(damage)


def test_a_tier_that_needs_no_potency_counts_towards_the_conditions_chance(ask):
    gated = {
        "text": "A<3 grabbed",
        "potencies": [{"characteristic": "agility", "value": 3, "effect": "grabbed"}],
    }
    answer = ask(
        "draw-steel.ability_odds", bonus=2, tiers=[gated, gated, {"text": "6 damage; grabbed"}], score=5
    )
    assert answer["potencies"][0]["percent"] == "21%"


def test_ability_odds_give_expected_damage_and_each_potencys_chance(ask):
    answer = ask("draw-steel.ability_odds", bonus=2, tiers=BURY_THE_POINT, score=0)
    (bleeding,) = answer["potencies"]
    assert (answer["expected_damage"], answer["expected_damage_text"]) == ("117/20", "5.85")
    assert bleeding["chance"] == "16/25"
    assert [each["percent"] for each in bleeding["by_score"][4:8]] == ["100%", "64%", "21%", "0%"]


@pytest.mark.parametrize(
    ("effects", "rows"),
    [
        (["slowed (EoT)", "slowed (save ends)", "the target is slowed (save ends)"], {"slowed": "100%"}),
        (["slowed and weakened (EoT)"] * 3, {"slowed and weakened (EoT)": "100%"}),
        (
            ["push 1", "prone", "3 damage, prone and dazed (EoT)"],
            {"push 1": "36%", "prone": "64%", "3 damage, prone and dazed (EoT)": "21%"},
        ),
        (
            ["prone", "push 5 or prone", "if it is slowed, prone"],
            {
                "prone, if chosen at tier 2": "79%",
                "push 5, if chosen at tier 2": "43%",
                "if it is slowed, prone": "21%",
            },
        ),
    ],
)
def test_a_condition_has_one_chance_however_the_tiers_word_it(ask, effects, rows):
    tiers = [{"potencies": [{"characteristic": "might", "value": 1, "effect": each}]} for each in effects]
    answer = ask("draw-steel.ability_odds", bonus=2, tiers=tiers, score=0)
    assert {each["effect"]: each["percent"] for each in answer["potencies"]} == rows


@pytest.mark.parametrize(
    ("hit", "percents"),
    [({}, ["36%", "43%", "21%"]), ({"area": True, "targets": 3}, ["0%", "36%", "0%", "64%"])],
)
def test_kill_odds_follow_spill_over_and_the_area_cap(ask, hit, percents):
    answer = ask("draw-steel.kill_odds", bonus=2, damages=[3, 6, 12], stamina=5, **hit)
    assert [row["percent"] for row in answer["kills"]] == percents


def test_each_save_halves_the_chance_that_an_effect_remains(ask):
    assert [row["chance"] for row in ask("draw-steel.save_odds", turns=3)["rows"]] == ["1/2", "3/4", "7/8"]


@pytest.mark.parametrize(
    ("roll", "edges", "banes"),
    [
        ({"conditions": ["weakened", "weakened"], "test": True}, 0, 1),
        ({"conditions": ["prone"], "keywords": ["strike"]}, 0, 1),
        ({"conditions": ["prone"], "keywords": ["area"]}, 0, 0),
        ({"target_conditions": ["prone", "restrained"], "keywords": ["melee"]}, 2, 0),
        ({"target_conditions": ["prone"], "keywords": ["ranged"]}, 0, 0),
        ({"conditions": ["restrained"], "test": True, "characteristic": "might"}, 0, 1),
        ({"conditions": ["restrained"], "test": True, "characteristic": "reason"}, 0, 0),
        ({"conditions": ["grabbed"]}, 0, 1),
        ({"conditions": ["grabbed"], "targets_grabber": True}, 0, 0),
        ({"conditions": ["frightened"]}, 0, 0),
        ({"conditions": ["frightened"], "fears_target": True}, 0, 1),
        ({"target_conditions": ["frightened"], "feared_by_target": True}, 1, 0),
        ({"conditions": ["taunted"]}, 0, 2),
        ({"conditions": ["taunted"], "targets_taunter": True}, 0, 0),
        ({"conditions": ["taunted"], "taunter_in_line": False}, 0, 0),
    ],
)
def test_conditions_put_edges_and_banes_on_a_roll(ask, roll, edges, banes):
    answer = ask("draw-steel.conditions", **roll)
    assert (answer["edges"], answer["banes"]) == (edges, banes)


@pytest.mark.parametrize(
    ("condition", "speed", "limited"),
    [("slowed", 6, 2), ("slowed", 1, 1), ("grabbed", 6, 0), ("prone", 6, 6)],
)
def test_conditions_limit_speed(ask, condition, speed, limited):
    assert ask("draw-steel.conditions", conditions=[condition], speed=speed)["speed"] == limited


@pytest.mark.parametrize(
    ("deed", "bleeds"),
    [
        ({"action": "main action"}, True),
        ({"action": "free triggered action"}, True),
        ({"action": "maneuver", "characteristic": "might"}, True),
        ({"action": "maneuver"}, False),
        ({}, False),
    ],
)
def test_bleeding_follows_a_main_action_a_triggered_action_or_a_physical_roll(ask, deed, bleeds):
    assert ask("draw-steel.conditions", conditions=["bleeding"], **deed)["bleeds"] is bleeds


def test_victories_add_malice_in_the_first_round_only():
    assert [malice_gained(5, round_number, 3).gained for round_number in (1, 2, 3)] == [9, 7, 8]


def test_temporary_stamina_goes_first_and_half_rounded_down_is_winded(ask):
    answer = ask("draw-steel.damage", maximum=15, temporary=3, amount=10)
    assert (answer["stamina"], answer["temporary"], answer["winded"]) == (8, 0, False)
    assert ask("draw-steel.damage", maximum=15, stamina=8, amount=1)["winded"]
    assert ask("draw-steel.damage", maximum=15, amount=99)["dead"]


def test_temporary_stamina_does_not_stack(ask):
    assert ask("draw-steel.temporary_stamina", maximum=15, temporary=5, amount=3)["temporary"] == 5


def test_healing_stops_at_the_maximum(ask):
    assert ask("draw-steel.heal", maximum=15, stamina=12, amount=9)["stamina"] == 15


def test_malice_cannot_go_below_zero_or_buy_two_features_in_a_turn(ask, refusal):
    assert ask("draw-steel.spend_malice", malice=3, cost=3)["malice"] == 0
    assert refusal("draw-steel.spend_malice", malice=2, cost=3)["rule"] == "malice"
    assert refusal("draw-steel.spend_malice", malice=9, cost=3, feature_bought=True)["rule"] == "malice"


def test_malicious_strike_stops_at_three_times_the_score_and_skips_a_round(ask, refusal):
    answer = ask("draw-steel.malicious_strike", malice=10, highest=2, extra=4)
    assert (answer["damage"], answer["malice"]) == (6, 1)
    assert refusal("draw-steel.malicious_strike", malice=10, highest=2, extra=5)["rule"] == "malice"
    assert (
        refusal("draw-steel.malicious_strike", malice=10, highest=2, used_last_round=True)["rule"] == "malice"
    )


def test_the_players_pick_who_starts_on_a_six_unless_a_side_is_surprised(ask):
    assert [ask("draw-steel.initiative", dice=[face])["chooser"] for face in (5, 6)] == ["director", "heroes"]
    assert ask("draw-steel.initiative", surprised="heroes")["first"] == "director"


def test_minions_round_up_to_whole_fours_across_the_encounter():
    sniper, cleaver = (CreatureCount(name, 2, 3, 1, "minion") for name in ("Sniper", "Spinecleaver"))
    assert [total_ev(lines) for lines in ([sniper] * 2, [sniper] * 3, [sniper, cleaver])] == [3, 6, 6]


def test_the_tutorial_fight_is_easy_and_draws_no_advice(ask):
    creatures = [
        {"name": name, "count": count, "ev": 3, "level": 1, "organization": organization}
        for name, count, organization in (
            ("Cleaver", 8, "minion"),
            ("Sniper", 8, "minion"),
            ("Warrior", 6, "horde"),
        )
    ]
    answer = ask(
        "draw-steel.encounter_difficulty", heroes=6, level=1, victories=1, creatures=creatures, groups=6
    )
    assert (answer["ev"], answer["difficulty"], answer["opening_malice"], answer["advice"]) == (
        30,
        "easy",
        8,
        [],
    )
    assert [band["label"] for band in answer["bands"]] == ["0–29", "30–35", "36–42", "43–54", "55+"]


def test_nothing_is_trivial_for_a_lone_hero():
    assert rate(heroes=1, level=1, victories=0, ev=0).band.name == "easy"


@pytest.mark.parametrize(
    ("lines", "groups", "victories", "warning"),
    [
        (
            [CreatureCount("Ogre", 1, 9, 4, "elite")],
            2,
            0,
            "Ogre is 3 levels above the heroes. Stay within 2.",
        ),
        (
            [CreatureCount("Ogre", 1, 9, 5, "elite")],
            2,
            6,
            "Ogre is 4 levels above the heroes. Stay within 3.",
        ),
        (
            [CreatureCount("Wyrm", 1, 60, 3, "solo")],
            9,
            6,
            "Wyrm is 2 levels above the heroes. Stay within 1.",
        ),
        ([CreatureCount("Rat", 17, 3, 1, "minion")], 2, 0, "17 creatures are too many for 2 heroes."),
        ([CreatureCount("Imp", 7, 3, 1, "horde")], 2, 0, "With over 3 creatures for each hero"),
        ([CreatureCount(name, 1, 3, 1, "minion") for name in "ABCDEFG"], 2, 0, "7 stat blocks"),
        (
            [CreatureCount("Imp", 6, 3, 1, "horde")],
            5,
            0,
            "The fight has 5 groups for 2 heroes. Aim for 1 to 4.",
        ),
    ],
)
def test_each_piece_of_advice_warns_by_itself(lines, groups, victories, warning):
    (given,) = advice(lines, groups, heroes=2, level=1, victories=victories)
    assert given.startswith(warning)


def test_the_formulas_give_the_goblin_spinecleaver():
    made = formulas.blueprint(1, "minion", "brute")
    assert (made.ev, made.stamina, made.highest_characteristic) == (3, 5, 2)
    assert (made.strike_damage, made.free_strike, made.potencies) == ((2, 4, 5), 2, (0, 1, 2))


def test_a_solos_characteristic_stops_at_five_but_its_potency_does_not():
    made = formulas.blueprint(10, "solo")
    assert (made.ev, made.stamina, made.highest_characteristic, made.potencies) == (144, 650, 5, (4, 5, 6))
    assert (made.damage, made.strike_damage) == ((10, 18, 23), (15, 23, 28))


def test_echelons_are_three_levels_each():
    assert [formulas.echelon(level) for level in range(1, 11)] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4]

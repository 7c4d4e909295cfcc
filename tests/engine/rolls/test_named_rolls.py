"""`<game>.roll` and `<game>.odds`."""

import itertools
import json
from collections import Counter
from fractions import Fraction

import pytest

import foefolio
from support import rolling_game, sites


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return rolling_game.games_of(tmp_path_factory.mktemp("lanterns")).engine()


def roll(engine, name, dice, **inputs):
    return engine.answer({"op": "lanterns.roll", "roll": name, "inputs": inputs, "dice": list(dice)})


def odds(engine, name, **inputs):
    return engine.answer({"op": "lanterns.odds", "roll": name, "inputs": inputs})


@pytest.mark.parametrize(
    ("name", "inputs", "sides"),
    [
        ("save", {"value": 0}, [20]),
        ("save", {"value": 25}, [20]),
        ("test", {"difficulty": 3, "advantage": True}, [20, 20]),
        ("action", {"pool": 0}, [6, 6]),
        ("action", {"pool": 3}, [6, 6, 6]),
        ("pool", {"size": 2, "target": 7}, [10, 10]),
        ("hits", {"size": 3}, [6, 6, 6]),
        ("doubles", {}, [6, 6, 8]),
        ("duality", {"bonus": 2}, [12, 12]),
        ("move", {"stat": 5}, [6, 10, 10]),
    ],
)
def test_the_odds_are_those_of_every_roll_of_the_dice(engine, name, inputs, sides):
    every = itertools.product(*(range(1, each + 1) for each in sides))
    rolled = [roll(engine, name, dice, **inputs) for dice in every]
    answer = odds(engine, name, **inputs)
    for key, field in (("outcomes", "outcome"), ("totals", "total")):
        counts = Counter(str(each[field]) for each in rolled if each[field] != "")
        chances = {label: chance for label, chance in answer[key].items() if chance != "0"}
        assert chances == {label: str(Fraction(ways, len(rolled))) for label, ways in counts.items()}


def test_a_rerolled_face_is_not_among_the_faces(engine):
    assert roll(engine, "mood", [5, 1, 4], rank=1)["total"] == 9 - 4 + 1
    totals = Counter(max(a, b) + (a in (2, 4)) + (b in (2, 4)) for a in range(1, 11) for b in (2, 3, 4))
    assert odds(engine, "mood", rank=3)["totals"] == {str(t): str(Fraction(n, 30)) for t, n in totals.items()}


def test_a_table_of_outcomes_may_have_its_ranges_on_the_left(engine):
    assert [roll(engine, "mood", [face, 3])["outcome"] for face in (3, 5)] == ["Sour", "Wary"]


def test_a_large_pool_of_successes_has_exact_odds(engine):
    botch = Fraction(7, 10) ** 6 - Fraction(6, 10) ** 6
    assert odds(engine, "pool", size=6)["outcomes"]["Botch"] == str(botch)
    assert odds(engine, "hits", size=30)["totals"]["30"] == str(Fraction(1, 3) ** 30)
    assert odds(engine, "pool", size=30)["outcomes"]["Botch"] == str(Fraction(7**30 - 6**30, 10**30))


def test_odds_past_the_limit_are_refused_and_the_dice_still_roll(engine):
    assert "The limit for exact odds is" in odds(engine, "doubles", other="12d20")["error"]
    assert roll(engine, "doubles", [1, 2, *range(3, 15)], other="12d20")["outcome"] == "Plain"


def test_the_steps_show_each_sum_and_why_the_outcome_came(engine):
    assert roll(engine, "test", [10], difficulty=3, skill=2)["steps"] == [
        "TN: 10 − difficulty 3 + skill 2 = 9",
        "d20: 10",
        "Failure, as total 10 > TN 9",
    ]
    assert roll(engine, "duality", [9, 4], bonus=1)["steps"] == [
        "Hope: d12: 9",
        "Fear: d12: 4",
        "Total: natural 13 + bonus 1 = 14",
        "Success with hope, as total 14 ≥ difficulty 12 and hope 9 > fear 4",
    ]


def test_with_an_unknown_input_only_what_is_certain_is_said():
    request = {"op": "fifth-edition.roll", "roll": "attack", "inputs": {"bonus": 9, "ac": None}}
    answers = [foefolio.resolve({**request, "dice": [face]}) for face in (1, 12, 20)]
    assert [(a["total"], a["outcome"]) for a in answers] == [(10, "Miss"), (21, ""), (29, "Critical hit")]
    rows = foefolio.resolve({**request, "op": "fifth-edition.odds"})["outcome_rows"]
    assert [(row["label"], row["percent"]) for row in rows] == [
        ("Critical hit", "5%"),
        ("Miss", "5%"),
        ("Depends on AC", "90%"),
    ]


@pytest.mark.parametrize(
    ("game", "name", "inputs", "outcome", "chance"),
    [
        ("cairn", "save", {"value": 9}, "Success", "9/20"),
        ("cairn", "save", {"value": 0}, "Success", "1/20"),
        ("cairn", "save", {"value": 20}, "Success", "19/20"),
        ("cairn", "reaction", {}, "Curious", "4/9"),
        ("fifth-edition", "attack", {"bonus": 4, "ac": 15}, "Hit", "9/20"),
        ("fifth-edition", "attack", {"bonus": 30, "ac": 5}, "Miss", "1/20"),
        ("fifth-edition", "attack", {"mode": "Advantage"}, "Critical hit", "39/400"),
        ("fifth-edition", "check", {"bonus": 4, "dc": 15, "mode": "disadvantage"}, "Success", "1/4"),
        ("fifth-edition", "recharge", {}, "Recharged", "1/3"),
    ],
)
def test_the_shipped_rolls_follow_their_rules(game, name, inputs, outcome, chance):
    answer = foefolio.resolve({"op": f"{game}.odds", "roll": name, "inputs": inputs})
    assert answer["outcomes"][outcome] == chance


def test_of_two_weapons_the_higher_die_counts():
    inputs = {"weapon": "d8", "second": "d8"}
    answer = foefolio.resolve({"op": "cairn.odds", "roll": "damage", "inputs": inputs})
    assert answer["mean"] == "93/16"


@pytest.mark.parametrize(
    ("name", "inputs", "error"),
    [
        ("action", {"pool": 11}, "`pool` must be a whole number from 0 to 10, not 11."),
        ("action", {"pol": 1}, 'Action has no input "pol". Did you mean "pool"?'),
        ("test", {"advantage": 2}, "`advantage` must be true or false, not 2."),
        ("doubles", {"other": []}, '`other` must be dice such as "2d6 + 1", not a list of 0.'),
        ("doubles", {"other": "d"}, "`other` must be dice. "),
        ("dance", {}, '`roll` must be "save", "test", '),
    ],
)
def test_a_bad_input_is_refused_by_name(engine, name, inputs, error):
    assert odds(engine, name, **inputs)["error"].startswith(error)


def test_the_command_answers_for_a_sites_own_game(tmp_path):
    sites.write(sites.make_site(tmp_path, {}), {rolling_game.FILE: rolling_game.GAME})
    request = {"op": "lanterns.roll", "roll": "save", "inputs": {"value": 12}, "dice": [12]}
    answer = json.loads(sites.foefolio(tmp_path, "resolve", stdin=json.dumps(request)).stdout)
    assert (answer["total"], answer["outcome"]) == (12, "Success")

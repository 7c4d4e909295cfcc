"""A forecast's requests: its tally, its words, and what it refuses."""

import pytest

from support.forecasting import ask, played, report
from support.heroes import TEXTS
from support.playing import send, shelf_of

BITER = TEXTS["drake.yaml"].replace("Drake", "Biter").replace("90", "12") + (
    'actions: ["Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 slashing damage."]\n'
)
MORE = {
    "biter.yaml": BITER,
    "ghost.yaml": BITER.replace("Biter", "Ghost") + "immunities: [slashing, fire]\n",
    "stone.yaml": TEXTS["drake.yaml"].replace("Drake", "Stone") + "immunities: [slashing, fire]\n",
    "gnat.yaml": BITER.replace("Biter", "Gnat").replace("+5", "-9").replace("hp: 12", "hp: 900"),
}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return shelf_of(tmp_path_factory.mktemp("site"), TEXTS | MORE)


@pytest.fixture(scope="module")
def duel(shelf):
    return shelf.between(["Ada"], "Biter")


def worded(duel, wins, losses=0, unfinished=0, fell=0, **fields):
    outcomes = {"won": wins, "lost": losses, "unfinished": unfinished}
    tally = {"fights": wins + losses + unfinished, "outcomes": outcomes, "rounds": {"3": wins + losses}}
    return report(duel, fights=0, tally=tally | {"fell": {"h1": fell}}, **fields)


@pytest.mark.parametrize(
    ("counts", "sentence"),
    [
        ((88, 12, 0, 26), "wins about 9 fights in 10, usually in round 3. Ada falls in a quarter of them."),
        ((100, 0, 0, 0), "wins every fight, usually in round 3. No hero falls."),
        ((99, 1, 0, 1), "wins nearly every fight, usually in round 3. A hero hardly ever falls."),
        (
            (0, 9, 0, 9),
            "wins none of its fights, and it is usually over in round 3. Ada falls in all of them.",
        ),
        (
            (10, 40, 50, 40),
            "wins about 1 fight in 10, and it is usually over in round 3. Ada falls in 4 in 10 of them. "
            "Half of them are not over after 20 rounds.",
        ),
    ],
)
def test_a_forecast_reads_as_a_sentence(duel, counts, sentence):
    assert worded(duel, *counts)["sentence"] == f"The party {sentence}"


@pytest.mark.parametrize(
    ("rounds", "words"),
    [
        ({"2": 5, "3": 3, "4": 2}, "round 2"),
        ({"1": 1, "2": 4, "3": 3, "4": 2}, "round 2 or 3"),
        ({"1": 2, "3": 3, "4": 1, "5": 2, "9999999": 2}, "rounds 3 to 5"),
    ],
)
def test_the_usual_rounds_hold_half_of_the_fights(duel, rounds, words):
    tally = {"fights": 10, "outcomes": {"won": 10}, "rounds": rounds}
    assert f"usually in {words}." in report(duel, fights=0, tally=tally)["sentence"]


@pytest.mark.parametrize(("wins", "losses", "margin"), [(50, 50, 10), (500, 500, 4), (20, 0, 9), (1, 0, 40)])
def test_the_margin_narrows_with_more_fights_and_is_never_nothing(duel, wins, losses, margin):
    assert worded(duel, wins, losses)["margin"] == margin


def test_a_change_says_how_far_it_moved_the_result_and_whether_that_may_be_luck(duel):
    before = {"fights": 200, "outcomes": {"won": 160, "lost": 40}}
    assert (
        worded(duel, 50, 50, before=before)["moved"]
        == "The chance to win is down 30 points, from 80% to 50%."
    )
    slight = worded(duel, 83, 17, before=before)
    assert slight["moved"] == "The chance to win is up 3 points, from 80% to 83%, which may be only luck."
    assert slight["glance"] == "Wins 83% (+3)"


def test_batches_in_any_order_add_up_to_the_same_forecast(shelf, duel):
    whole = ask(duel, fights=12, seed=5)
    late = ask(duel, fights=5, first=7, seed=5)["tally"]
    report(shelf.between(["Wren"], "Boar"), fights=1)
    report(shelf.between(["Ada"], "Gnat"), fights=1)
    early = ask(duel, fights=4, tally=ask(duel, fights=3, seed=5)["tally"], seed=5)["tally"]
    assert ask(duel, fights=0, tally=[late, early], seed=5) == whole
    assert ask(duel, fights=12, seed=6)["tally"] != whole["tally"]


def test_the_fights_that_can_be_read_are_those_that_were_counted(duel):
    found, fights = report(duel, fights=12), [played(duel, number) for number in range(1, 13)]
    outcomes = [each["outcome"] for each in fights]
    assert 0 < found["wins"] == outcomes.count("won") < 12
    assert sum(found["rounds"].values()) == 12
    typical, worst = (fights[each["number"] - 1] for each in found["examples"])
    assert (typical["outcome"], worst["outcome"]) == (max(outcomes, key=outcomes.count), "lost")
    assert worst["title"].endswith("Ada fell.")


def test_with_no_heroes_there_is_only_the_foes_damage(shelf):
    found = report(shelf.against("Biter", 2), fights=20)
    # A natural 1 misses, and a critical hit has no dice to double.
    assert found["mean_damage"] == pytest.approx(2 * 10 * 19 / 20, abs=1)
    assert (found["wins"], found["losses"], found["unfinished"], found["heroes"]) == (0, 0, 0, [])
    assert [each["id"] for each in found["charts"]] == ["damage"]


def test_the_sample_party_is_labelled_with_its_level(duel):
    assert (
        report(duel, fights=0, sample=True)["assumptions"][0]
        == "The heroes are the game's sample party (Level 3): Ada."
    )
    assert "sample" not in report(duel, fights=0)["assumptions"][0]


def test_a_fight_that_drags_on_is_unfinished_and_a_rare_hit_is_still_harm(shelf):
    found = report(shelf.between(["Ada"], "Gnat"), fights=3)
    assert found["unfinished"] and not found["caution"]


@pytest.mark.parametrize(
    ("foe", "start"),
    [
        (
            "Drake",
            "The foes can do no harm, so there is nothing to forecast. For Drake, no action that can be played deals",
        ),
        (
            "Ghost",
            "The heroes can do no harm, so there is nothing to forecast. For Ada, Immunity stops all the damage.",
        ),
        ("Stone", "Neither side can do any harm"),
    ],
)
def test_a_side_that_can_do_no_harm_is_named_before_any_fight_is_played(shelf, foe, start):
    found = report(shelf.between(["Ada"], foe), fights=0)
    assert found["caution"].startswith(start) and found["sentence"] == found["caution"]


@pytest.mark.parametrize(
    ("hero", "foe"), [("Wren", "Biter"), ("Ketta", "Biter"), ("Ada", "Boar"), ("George", "Boar")]
)
def test_a_party_of_another_game_is_refused(shelf, hero, foe):
    own, other = shelf.sheet(hero), shelf.sheet(foe)
    plan = {"heroes": [own["route"]], "groups": [{"members": [{"creature": other["route"]}]}]}
    answer = send({"op": f"{other['system']}.forecast", "cast": [own["fight"], other["fight"]], "plan": plan})
    assert answer["error"] == f"{hero} is a hero of another game. Pick a party of this one."


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"fights": 100_001}, "A forecast plays 100,000 fights at most, not 100,001."),
        ({"fights": 2, "first": 99_999}, "A forecast plays 100,000 fights at most, not 100,001."),
        ({"area": 0}, "`area` must be a whole number from 1 to 20, not 0."),
        (
            {"tactics": {"foes": "sly"}},
            '`tactics.foes` must be "best", "focus", "spread" or "random", not "sly".',
        ),
        ({"tally": {"fights": 1, "rounds": {"x": 1}}}, "`tally[0]` is not a tally that a forecast gave."),
    ],
)
def test_what_is_past_a_limit_is_refused(duel, fields, error):
    assert ask(duel, **fields)["error"] == error


def test_a_fight_that_is_over_has_no_forecast(shelf):
    fight = shelf.between(["Ada"], "Biter")
    fight.hit("f1", 12)
    assert ask(fight)["error"] == "No foe is left in the fight, so there is nothing to forecast."
    fight.do("end_fight")
    assert ask(fight)["error"] == "The fight has ended, so there is nothing to forecast."


def test_a_count_that_is_dice_is_rolled_for_each_fight_from_its_seed(shelf, duel):
    ada, biter = (shelf.sheet(name)["route"] for name in ("Ada", "Biter"))
    plan = {"heroes": [ada], "groups": [{"members": [{"creature": biter, "count_dice": "d4 - 1"}]}]}

    def counts():
        return [len(played(duel, at, state=None, plan=plan)["start"]["foes"]) for at in range(1, 13)]

    assert set(first := counts()) == {1, 2, 3} and first == counts()

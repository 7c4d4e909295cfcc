"""Forecasts, checked by other means. `FOEFOLIO_DUELS=20000` makes the duels a finer check."""

import os
from math import sqrt
from statistics import mean

import pytest

from foefolio.authoring.forecasts import matchup
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.samples import sample_party
from foefolio.engine.forecast import profiles, tactics, trials
from foefolio.game_file.registry import Games
from support import duels, sites
from support.matchups import against, without_a_hero
from support.playing import send

ENCOUNTERS = ["brazier-chamber", "the-chandlery", "the-drowned-mill", "the-last-hedge", "the-casting-pit"]
# Each is a close fight for its game's sample party.
CLOSE = {"guttering-hulk": 5, "skurling-fire-belcher": 5, "lantern-heron": 3, "bellows-hound": 7}


def is_within_sampling_error(count, fights, chance):
    return abs(count - fights * chance) <= 3.5 * sqrt(fights * chance * (1 - chance)) + 1


@pytest.mark.parametrize(
    "fights", [100, pytest.param(int(os.environ.get("FOEFOLIO_DUELS", 600)), marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("game", duels.DUELS)
def test_a_duel_ends_as_often_and_as_soon_as_its_exact_solution_says(tmp_path, game, fights):
    catalog = sites.compile_files(tmp_path, duels.files_of(game))
    report = matchup(catalog.by_id["duel"], catalog).forecast(fights=fights, seed=1)["report"]
    exact = duels.DUELS[game][1]()
    winning = sum(chance for (result, _), chance in exact.items() if result == duels.WON)
    assert 0.25 < winning < 0.75
    assert (report["wins"] + report["losses"], report["unfinished"]) == (fights, 0)
    assert is_within_sampling_error(report["wins"], fights, winning), (report["wins"], winning)
    for number in range(1, 21):
        chance = exact[duels.WON, number] + exact[duels.LOST, number]
        assert is_within_sampling_error(report["rounds"].get(str(number), 0), fights, chance), (
            number,
            chance,
        )


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_a_simulated_fights_actions_take_step_to_the_same_end(shelf, name):
    entry = shelf.catalog.find_entry(name, "")
    fight = matchup(entry, shelf.catalog, sample_party(shelf.catalog, entry.system))
    played = fight.ask("forecast_fight", seed=5, number=1)
    request = {"op": f"{entry.system.id}.step", "cast": fight.cast}
    state = send(request | {"plan": fight.plan})["state"]
    assert state == played["start"]
    for action in played["actions"]:
        answer = send(request | {"state": state, "action": action})
        assert answer["ok"], (action, answer)
        state = answer["state"]
    assert state == played["state"] != played["start"]

    counted = fight.forecast(seed=5, fights=1)["report"]
    beaten = all(foe.get("fate") for foe in state["foes"] if foe.get("group"))
    assert counted["wins"] == (played["outcome"] == "won") == beaten
    assert counted["rounds"] == {str(state["round"]): 1}


def wins(fight, **by_side):
    """In points, and the margin of a difference between two such forecasts."""
    report = fight.forecast(fights=40, tactics=by_side)["report"]
    return 100 * report["wins"] / 40, sqrt(2) * report["margin"]


@pytest.fixture(scope="module")
def close(shelf):
    """By the creature's name: the fight, its chance, and the margin."""
    fights = {
        name: against(shelf.catalog.find_entry(name, ""), shelf.catalog, n) for name, n in CLOSE.items()
    }
    return {name: (fight, *wins(fight)) for name, fight in fights.items()}


@pytest.mark.slow
@pytest.mark.parametrize("name", CLOSE)
def test_more_foes_or_fewer_heroes_never_raise_the_chance_of_winning(close, name):
    fight, usual, margin = close[name]
    more, fewer = against(fight.encounter, fight.catalog, CLOSE[name] + 1), without_a_hero(fight)
    chances = [wins(more)[0], wins(fewer)[0]]
    assert max(chances) <= usual + margin
    assert min(chances) < usual


@pytest.mark.slow
def test_the_default_tactics_beat_random_choices(close):
    """In some games there is little to choose, so each must be no worse, and all together clearly better."""
    gains = {"heroes": [], "foes": []}
    for name, (fight, usual, margin) in close.items():
        gains["heroes"].append(usual - wins(fight, heroes="random")[0])
        gains["foes"].append(wins(fight, foes="random")[0] - usual)
        assert min(gains["heroes"][-1], gains["foes"][-1]) >= -margin, (name, gains)
    assert min(map(mean, gains.values())) > 10, gains


@pytest.mark.slow
@pytest.mark.parametrize("name", ["brazier-chamber", "the-drowned-mill", "the-last-hedge", "the-casting-pit"])
def test_the_sample_party_usually_wins_its_games_tutorial_at_some_cost(shelf, name):
    entry = shelf.catalog.find_entry(name, "")
    report = matchup(entry, shelf.catalog, sample_party(shelf.catalog, entry.system)).forecast(fights=30)[
        "report"
    ]
    assert report["wins"] > 15 and any(hero["fell"] > 5 for hero in report["heroes"])


@pytest.mark.parametrize(
    ("source", "least"), [("steel-compendium", 290), ("cairn/monsters", 104), ("fifth-edition", 234)]
)
def test_every_real_creature_finishes_a_forecast_against_the_sample_party(
    corpus, tmp_path, monkeypatch, source, least
):
    """Each action is still tried on each enemy, but with fewer dice, since only the tactics gain by more."""
    for module in (trials, profiles, tactics):
        monkeypatch.setattr(module, "TRIALS", 1)
    sites.make_site(tmp_path, {})
    assert sites.foefolio(tmp_path, "import", corpus / source, "--into", "content").exit_code == 0
    catalog = compile_content(Project(tmp_path / "content", games=Games()))
    creatures = [entry for entry in catalog.entries if entry.role == "creature"]
    party = sample_party(catalog, creatures[0].system)
    assert len(creatures) >= least
    for creature in creatures:
        report = against(creature, catalog, party=party).forecast(fights=1)["report"]
        assert report["wins"] + report["losses"] + report["unfinished"] == 1, creature.id

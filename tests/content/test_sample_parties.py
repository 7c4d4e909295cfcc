import json

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.project import Project
from foefolio.content.samples import sample_party
from foefolio.game_file.registry import Games
from support.heroes import TEXTS
from support.sites import foefolio, make_site, write

OWN = "system: cairn\nkind: party\nname: Our Lot\nheroes: [wren]\n"


def sample_of(site, game):
    games = Games(site)
    whole = compile_content(Project(site / "content", games=games))
    return sample_party(edition_of(whole, None).catalog, games[game])


@pytest.mark.parametrize(
    ("game", "name", "size"),
    [
        ("cairn", "The Gleaners", 3),
        ("draw-steel", "The Late Watch", 5),
        ("fifth-edition", "The Night Shift", 4),
        ("opposition", "The Toll Dodgers", 5),
    ],
)
def test_a_shipped_game_has_its_sample_party_on_a_site_with_no_heroes(tmp_path, game, name, size):
    sample = sample_of(make_site(tmp_path, {}), game)
    assert (sample["name"], sample["route"], sample["party"]["heroes"]) == (name, "", size)
    assert [hero["route"] for hero in sample["cast"]] == sample["heroes"]


def test_a_copy_of_a_game_keeps_the_sample_party_while_its_heroes_fit(tmp_path):
    assert foefolio(make_site(tmp_path, {}), "new", "game", "mine", "--from", "cairn").exit_code == 0
    assert sample_of(tmp_path, "mine")["name"] == "The Gleaners"
    game = tmp_path / "games/mine/game.yaml"
    game.write_text(game.read_text("utf-8").replace("background", "calling"), "utf-8")
    assert sample_of(tmp_path, "mine") is None


def test_a_game_may_name_a_party_of_the_site_unless_that_is_the_gms(tmp_path):
    site = make_site(tmp_path, {"wren.yaml": TEXTS["wren.yaml"], "our-lot.yaml": OWN})
    assert foefolio(site, "new", "game", "cairn", "--from", "cairn").exit_code == 0
    game = site / "games/cairn/game.yaml"
    game.write_text(game.read_text("utf-8").replace("the-gleaners", "our-lot"), "utf-8")
    sample = sample_of(site, "cairn")
    assert (sample["route"], sample["heroes"]) == ("our-lot", ["wren"])
    write(site, {"content/our-lot.yaml": f"{OWN}audience: gm\n"})
    assert sample_of(site, "cairn") is None


def test_check_reports_a_sample_party_that_is_no_party(tmp_path):
    site = make_site(tmp_path, {"wren.yaml": TEXTS["wren.yaml"], "our-lot.yaml": OWN})
    assert foefolio(site, "new", "game", "cairn", "--from", "cairn").exit_code == 0
    assert "no problems" in foefolio(site, "check").output
    game = site / "games/cairn/game.yaml"
    game.write_text(text := game.read_text("utf-8").replace("the-gleaners", "our-lots"), "utf-8")
    [found] = json.loads(foefolio(site, "check", "--format", "json").output)
    assert (found["file"], found["code"]) == ("games/cairn/game.yaml", "no-sample-party")
    assert text.split("\n")[found["line"] - 1] == "sample_party: our-lots"
    assert found["message"].endswith("Did you mean `our-lot`?")

"""Games on one site that use the same names."""

import json
from pathlib import Path

import pytest

from foefolio.content.linking.shared_names import share_filters, share_tools
from foefolio.content.problems import SetupError
from foefolio.content.system import Facet, System, Tool
from support import games, html, sites

GAME = """\
name: Burrows
filters:
  level: {label: Level, order: [shallow, deep]}
tools:
  squad: {name: Litter, summary: Count the young., inputs: young}
"""
PAGE = "---\nsystem: {}\n---\n# Sums\n\n```calculator\ntool: squad\n```\n"


def game(name, **parts):
    return System(name, name.title(), Path(), Path(), **parts)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared-names")
    aside = '<a id="own" href="{{ view.url("tools/squad") }}">Litter</a>'
    sites.write(
        folder, games.files(game=GAME, **{"assets/squad.js": "", "templates/critter-aside.html": aside})
    )
    content = {
        "mouse.yaml": games.MOUSE + "level: deep\n",
        "goblin.yaml": sites.example("goblin-sniper"),
        "ours.md": PAGE.format("burrows"),
        "theirs.md": PAGE.format("draw-steel"),
    }
    return sites.build(sites.make_site(folder, content))


def test_a_second_level_filter_stands_beside_the_first(site):
    facets = json.loads((site / "data/bestiary.json").read_text("utf-8"))["facets"]
    first, second = (
        next(each for each in facets if each["key"] == key) for key in ("level", "burrows-level")
    )
    assert (first["label"], first["type"], first["cells"]) == ("Level", "range", [1, None])
    assert (second["label"], second["values"], second["cells"]) == ("Level (Burrows)", ["deep"], [[], [0]])


def test_a_second_squad_tool_gets_an_address_of_its_own_to_which_its_game_links(site):
    def source(route):
        return (site / route / "index.html").read_text("utf-8")

    assert "<draw-steel-squad" in source("tools/squad") and "<draw-steel-squad" in source("theirs")
    assert "<burrows-squad" in source("tools/burrows-squad") and "<burrows-squad" in source("ours")
    assert 'id="own" href="../tools/burrows-squad/"' in source("mouse")
    assert "tools/squad/" in source("tools") and "tools/burrows-squad/" in source("tools")
    assert html.broken_links(site) == []


def test_filters_that_are_declared_alike_are_one_filter_with_both_orders():
    first, second = (game(name, facets=[Facet("size", "Size", order=[name])]) for name in ("ant", "bee"))
    shared = share_filters([first, second])["size"]
    assert (shared.facet.order, shared.keys) == (("ant", "bee"), {first: "size", second: "size"})


def test_a_game_does_not_take_over_the_sites_own_filters_or_the_dice():
    ant = game(
        "ant", facets=[Facet("family", "Clan"), Facet("sort", "Sort")], tools=[Tool("dice", "Bones", "")]
    )
    assert list(share_filters([ant])) == ["game", "kind", "family", "ant-family", "ant-sort"]
    assert list(share_tools([ant])) == ["dice", "ant-dice"]


def test_two_tools_that_need_one_address_are_an_error():
    ant, bee = (game(name, tools=[Tool("bee-fight", "Fight", "")]) for name in ("ant", "bee"))
    with pytest.raises(SetupError, match="Ant and Bee both have a tool `bee-fight`"):
        share_tools([ant, bee])


def installed(folder, files):
    sites.write(folder / "packages", files)
    return {"PYTHONPATH": str(folder / "packages")}


def test_two_packages_that_register_one_game_are_an_error(tmp_path):
    files = games.files("one") | games.files("two") | games.package("one", "burrows = one")
    env = installed(tmp_path, files | games.package("two", "burrows = two"))
    done = sites.run(sites.make_site(tmp_path, {}), "check", env=env)
    assert done.returncode == 1 and "There are two games called `burrows`" in done.stderr


def test_two_games_that_answer_one_request_are_an_error(tmp_path):
    rules = {"rules.py": "OPERATIONS = {'draw-steel.potency': print}\n"}
    env = installed(tmp_path, games.files("one", **rules) | games.package("one", "burrows = one"))
    sites.make_site(tmp_path, {"mouse.yaml": games.MOUSE, "foe.yaml": sites.example("goblin-warrior")})
    done = sites.run(tmp_path, "check", env=env)
    assert done.returncode == 1 and "one.rules answers `draw-steel.potency`" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_package_that_lost_its_data_files_says_so(tmp_path):
    env = installed(tmp_path, {"one/__init__.py": ""} | games.package("one", "burrows = one"))
    done = sites.run(sites.make_site(tmp_path, {}), "check", env=env)
    assert done.returncode == 1 and "Install it again with its data files" in done.stderr

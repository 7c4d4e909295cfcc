"""`foefolio new game --from` with the shipped games that have Python."""

import json

import pytest

from convert.samples import BOG_IMP
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from support import html, sites
from support.playing import Shelf

SUMS = "# Sums\n\nIt starts at {own_tn(0, 0)}, not {max(1, 2)}.\n"


def copy(site, game, model):
    sites.make_site(site, {})
    assert sites.foefolio(site, "new", "game", game, "--from", model).exit_code == 0
    return site / f"games/{game}/game.yaml"


def entries(site):
    return {entry["name"]: entry for entry in json.loads(sites.foefolio(site, "export", "json").stdout)}


@pytest.mark.parametrize("game", ["opposition", "mine"])
@pytest.mark.slow
def test_one_change_to_the_tn_formula_changes_pages_requests_terms_and_imports(tmp_path, game):
    file = copy(tmp_path, game, "opposition")
    text = file.read_text("utf-8")
    assert text.count("10 - ") == 1
    file.write_text(text.replace("10 - ", "12 - "), "utf-8")
    sites.write(tmp_path, {"imp.txt": BOG_IMP, "content/sums.md": f"---\nsystem: {game}\n---\n{SUMS}"})
    assert sites.foefolio(tmp_path, "import", "imp.txt", "--into", "content").exit_code == 0

    imp = entries(tmp_path)["Bog Imp"]
    assert (imp["system"], imp["weapons"][0]["derivation"]) == (
        game,
        "TN 13 = 12 + 1 (difficulty −1, inverted)",
    )
    assert Games(tmp_path).engine().answer({"op": f"{game}.ability_tn", "skill": 1})["tn"] == 13

    site = sites.build(tmp_path)
    page = (site / "bog-imp/index.html").read_text("utf-8")
    assert "TN 13 = 12 + 1" in page and f'"op":"{game}.test"' in page and f"<{game}-threat" in page
    assert "It starts at 12, not {max(1, 2)}." in html.read(site / "sums").text
    assert "knowledge test that succeeds" in page
    assert "own is 12 − its difficulty" in html.read(site / f"glossary/{game}/tn").text
    assert (site / f"tools/{game}-fight").is_dir() and html.broken_links(site) == []


def test_a_copy_of_opposition_reads_its_own_fields_and_labels_from_pasted_text(tmp_path):
    file = copy(tmp_path, "mine", "opposition")
    fields = "      morale: {optional: yes, min: 0}\n      habitat: {type: text, optional: yes}\n      ap: {"
    text = file.read_text("utf-8").replace("      ap: {", fields, 1)
    file.write_text(text.replace("carrying: carries,", "carrying: pockets,"), "utf-8")
    pasted = BOG_IMP.replace("Speed 10", "Morale 7").replace("Carrying", "Habitat: Fens\nPockets")
    sites.write(tmp_path, {"imp.txt": pasted})
    assert sites.foefolio(tmp_path, "import", "imp.txt", "--into", "content").exit_code == 0
    imp = entries(tmp_path)["Bog Imp"]
    assert (imp["morale"], imp["habitat"], imp["carrying"]) == (7, "Fens", ["d6 ((coins))"])


@pytest.mark.slow
@pytest.mark.parametrize("game", ["draw-steel", "mine"])
def test_a_copy_of_draw_steel_keeps_its_importers_look_and_fight(tmp_path, game):
    copy(tmp_path, game, "draw-steel")
    goblin = sites.example("goblin-warrior").replace("system: draw-steel", f"system: {game}")
    sites.write(tmp_path, {"content/goblin.yaml": goblin})
    assert sites.foefolio(tmp_path, "export", "steel-compendium", "--out", "out").exit_code == 0
    (tmp_path / "content/goblin.yaml").unlink()
    assert sites.foefolio(tmp_path, "import", "out", "--into", "content/new").exit_code == 0
    assert entries(tmp_path)["Goblin Warrior"]["system"] == game

    site = sites.build(tmp_path)
    styles = next(site.glob("assets/*/site.css")).read_text("utf-8")
    assert f'[data-system="{game}"]' in styles and f"{game}-edges button" in styles
    assert html.broken_links(site) == []
    catalog = compile_content(Project(tmp_path / "content", games=Games(tmp_path)))
    assert Shelf(catalog, catalog.engine).against("Goblin Warrior").state["foes"]

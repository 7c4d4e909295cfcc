"""Companions, summons and townsfolk, which have no CR."""

import json

import pytest

from foefolio.convert.exporting import export_files
from support.importing import imported, imported_from
from support.playing import shelf_of

EEL = """\
system: fifth-edition
kind: monster
name: Eel
size: medium
type: beast
ac: 11 + the level of the spell
hp: 20
scores: {str: 16, dex: 14, con: 14, int: 10, wis: 10, cha: 10}
cr: none
"""
POND = """\
system: fifth-edition
kind: encounter
name: Pond
party: {heroes: 4, level: 1}
groups: [{members: [{creature: eel, count: 2}, {creature: pike}]}]
"""


def test_an_encounter_says_that_it_is_not_counted(tmp_path):
    pike = EEL.replace("Eel", "Pike").replace("none", "1")
    shelf = shelf_of(tmp_path, {"eel.yaml": EEL, "pike.yaml": pike, "pond.yaml": POND})
    assert shelf.catalog.problems == []
    pond = shelf.catalog.find_entry("Pond", "").model
    assert pond.figures["Total XP"] == "200"
    assert pond.advice == ("Eel is not counted in Total XP, so the fight may be harder than it says.",)
    cards = [card for panel in shelf.start("Pond").panels for card in panel.get("cards", ())]
    assert [card["name"] for card in cards if "Eel" in card["name"]] == ["Eel 1", "Eel 2"]


def test_a_file_that_forgot_it_is_told_so(tmp_path):
    shelf = shelf_of(tmp_path, {"eel.yaml": EEL.replace("cr: none\n", "")})
    assert [problem.code for problem in shelf.catalog.problems] == ["missing-field"]


@pytest.mark.parametrize("name", ["homebrewery", "fantasy-statblocks"])
def test_an_export_reads_back_without_one(tmp_path, name):
    export_files(shelf_of(tmp_path, {"eel.yaml": EEL}).catalog, name, tmp_path / "out")
    eel = imported_from([tmp_path / "out"], tmp_path / "back").entries["Eel"]
    assert (eel["cr"], eel.get("xp"), eel.get("notes")) == ("none", None, None)


def test_another_tools_summons_has_its_base_hp(tmp_path):
    eel = {"name": "Eel", "size": ["M"], "type": "beast", "ac": [11], "hp": {"special": "20 + 5 a level"}}
    eel |= dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10) | {"source": "Fen"}
    done = imported(tmp_path, {"a.json": json.dumps({"monster": [eel]})}, {})
    assert [done.entries["Eel"][key] for key in ("cr", "hp", "notes")] == ["none", 20, "HP: 20 + 5 a level"]
    assert [code for _, _, code in done.problems] == ["assumed"] * 2

import json

import pytest

from support.importing import imported

RAT = {
    "id": 7,
    "title": "Ash Rat",
    "armor": {"down": 7, "up": 12},
    "stats": {"dice": "1-1", "sv": [12, 13, 16]},
    "weapons": [
        {"use": "attack", "name": "bite", "times": 2, "roll": {"formula": "1d3"}},
        {"use": "loot", "name": "tail"},
    ],
    "Morale": "5",
    "side": "C",
    "abilities": [{"name": "Soot", "text": "Blinds.\nIt washes off."}],
}


def test_paths_pick_from_nested_data_and_the_rest_is_kept(tmp_path):
    done = imported(tmp_path, {"a.json": json.dumps({"data": {"beasts": [RAT]}}, indent=1)})
    assert done.entries["Ash Rat"] == {
        "system": "old-ways",
        "ac": "7 [12]",
        "hd": "1-1",
        "morale": 5,
        "alignment": "chaotic",
        "attacks": [{"count": 2, "name": "bite", "damage": "1d3"}],
        "saves": {"death": 12, "wands": 13, "spells": 16},
        "abilities": [{"name": "Soot", "text": "Blinds.\n\nIt washes off."}],
        "notes": "Weapons use: loot\n\nWeapons name: tail",
    }
    assert done.problems == [(29, 14, "kept-as-text"), (30, 15, "kept-as-text")]


@pytest.mark.parametrize(
    "text",
    [
        "name: Ant\nac: 5\nHit Dice: 2\nml: 6\n",
        "- {name: Ant, ac: 5, hd: 2, morale: 6}\n",
        "version: 2\nmonsters:\n  - {name: Ant, ac: {value: 5}, hitDice: 2, morale: 6, hp: null}\n",
        "Ant: {ac: 5, hd: 2, morale: 6}\n",
    ],
)
def test_fields_with_the_games_own_names_need_no_mapping(tmp_path, text):
    done = imported(tmp_path, {"ant.yaml": text})
    assert (done.entries, done.problems) == (
        {"Ant": {"system": "old-ways", "ac": 5, "hd": 2, "morale": 6}},
        [],
    )


def test_a_faulty_record_is_reported_and_the_others_go_through(tmp_path):
    text = "- {name: Ant, ac: 5, hd: 2, ml: 6}\n- {name: Bee, ac: 5, hd: 2, ml: 13}\n- {name: Cow}\n- moo\n"
    done = imported(tmp_path, {"all.yaml": text})
    assert list(done.entries) == ["Ant"]
    assert {(line, code) for line, _, code in done.problems} == {
        (2, "out-of-range"),
        (3, "missing-field"),
        (4, "no-match"),
    }


SHEET = """\
Adversary,Tier,Type,Difficulty,Thresholds,HP,Stress,ATK,Hit,Feature 1 Name,Feature 1 Text,Feature 2 Name,Feature 2 Text
Mire Hulk,2,Bruiser,14,8/15,7,3,+1,1d12+2 phy,Slow,It acts late.,Engulf,"Holds, and drowns."
Gnat,1,Minion,8,None,1,1,-2,1 mag,,,,
"""


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        "sep=;\n" + SHEET.replace(",", ";").replace("; and", ", and"),
        SHEET.replace(",", "\t").replace("\t and", ", and").encode("utf-16"),
        "My foes,,,\n,,,\n"
        + SHEET.replace("\nGnat", "\n,,,,\nGnat").replace(",+1", ",'+1").replace(",7,", ", 7.0 ,"),
    ],
)
def test_a_sheet_is_read_as_spreadsheets_save_it(tmp_path, text):
    done = imported(tmp_path, {"foes.csv": text})
    assert done.problems == []
    assert done.entries["Mire Hulk"] == {
        "system": "thresholds",
        "tier": 2,
        "type": "bruiser",
        "difficulty": 14,
        "hp": 7,
        "stress": 3,
        "thresholds": {"major": 8, "severe": 15},
        "attack": 1,
        "damage": "1d12+2",
        "damage_type": "phy",
        "features": [
            {"name": "Slow", "text": "It acts late."},
            {"name": "Engulf", "text": "Holds, and drowns."},
        ],
    }
    assert (done.entries["Gnat"]["damage"], done.entries["Gnat"]["attack"]) == ("1", -2)


def test_an_unknown_column_is_kept_in_every_row_and_reported_once(tmp_path):
    rows = "".join(f"Ant {number},5,2,6,hill {number}\n" for number in range(3))
    done = imported(tmp_path, {"ants.csv": f"Name,AC,HD,ML,Lair\n{rows}"})
    assert [entry["notes"] for entry in done.entries.values()] == [f"Lair: hill {n}" for n in range(3)]
    assert done.problems == [(2, 13, "kept-as-text")]


@pytest.mark.parametrize(
    ("row", "problem", "words"),
    [
        ("Ant,5,1-Jan,6", (2, 7, "wrong-type"), "made into a date"),
        ('"Ant,5,2,6', (2, 1, "csv-syntax"), "quotation mark"),
        ("Ant,5,2,6,7", (2, 11, "csv-syntax"), "more cells"),
    ],
)
def test_a_damaged_row_is_an_error_that_names_the_cause(tmp_path, row, problem, words):
    done = imported(tmp_path, {"ants.csv": f"Name,AC,HD,ML\n{row}\n"})
    assert (done.entries, done.problems) == ({}, [problem])
    assert words in done.messages


def test_a_markdown_table_with_a_row_for_each_is_read_as_a_sheet(tmp_path):
    text = "# Bugs\n\n| Name | AC | HD | ML |\n|-|-|-|-|\n| **Ant** | 5 | 2* | 6 |\n| Bee | 7 | 1 | 9 |\n"
    done = imported(tmp_path, {"bugs.md": text})
    assert done.problems == []
    assert {name: entry["hd"] for name, entry in done.entries.items()} == {"Ant": "2*", "Bee": 1}


WEIGHED = {"own": "name: G\nkinds: {beast: {fields: {hp: number, weight: fraction}}}"}


@pytest.mark.parametrize(
    ("hp", "weight"),
    [
        ("1.25E+03", "1.2345E+03"),
        ("1\u00a0250", "1 234,5"),
        ("1.250", "1.234,5"),
        ("1,250", "1,234.5"),
        ("１２５０", "1234.50"),
    ],
)
def test_a_number_is_the_same_however_a_spreadsheet_formats_it(tmp_path, hp, weight):
    found = imported(tmp_path, {"a.csv": f"name;hp;weight\nOx;{hp};{weight}"}, WEIGHED)
    assert (found.problems, found.entries) == ([], {"Ox": {"system": "own", "hp": 1250, "weight": "1234.5"}})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "name,hp,weight\nOx,2,3\nTotal,2,3"),
        ("a.csv", "```csv\nname,hp,weight\nOx,2,3\n```\n"),
        ("a.json", '// Beasts\n[{"name": "Ox", "hp": 2, "weight": 3}]'),
    ],
)
def test_what_stands_around_the_records_is_passed_over(tmp_path, name, text):
    found = imported(tmp_path, {name: text}, WEIGHED)
    assert (found.problems, list(found.entries)) == ([], ["Ox"])


def test_an_accent_is_one_letter_however_it_was_saved(tmp_path):
    found = imported(tmp_path, {"a.csv": "name,hp,weight\nZoe\u0308,2,3"}, WEIGHED)
    assert list(found.entries) == ["Zo\u00eb"]

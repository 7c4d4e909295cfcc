"""Entries of the kinds that game.yaml declares."""

import csv
import io
import json

import pytest

from foefolio.convert.csv_export import to_csv
from support import sites
from support.declared import BEAR, GHOUL, OLD_SCHOOL, THRESHOLDS, compiled, edited
from support.sites import compile_text

WOLF = """\
system: fifth-edition
kind: monster
name: Fen Wolf
size: Large
type: beast
Armor Class: 14 (matted fur)
hit_dice: 3d10 + 6
speed: 40 ft., swim 20 ft.
scores: {STR: 17, DEX: 15, CON: 15, INT: 3, WIS: 12, CHA: 9}
skills: Perception +3, Sleight of Hand −1
resistances: cold, fire; bludgeoning, piercing, and slashing from plain weapons
cr: 1/2
actions:
  - "Bite. +5 to hit. Hit: 10 (2d6 + 3) piercing damage."
  - Howl (Recharge 5–6). Save: DC 11.
"""
RAT = "system: cairn\nkind: monster\nname: Rat\nhp: 2\nstr: 6\ndex: 12\nwil: 3\n"


def only(catalog):
    assert catalog.problems == []
    (entry,) = catalog.entries
    return json.loads(json.dumps(entry.compiled("")))


def said(catalog):
    return [(p.line, p.column, p.severity, p.code, p.message) for p in sorted(catalog.problems)]


def test_a_fifth_edition_monster_compiles_with_numbers_as_numbers():
    wolf = only(compile_text(WOLF))
    numbers = {key: wolf[key] for key in ("ac", "ac_note", "hp", "cr", "xp", "proficiency")}
    assert numbers == {"ac": 14, "ac_note": "(matted fur)", "hp": 22, "cr": 0.5, "xp": 100, "proficiency": 2}
    assert wolf["modifiers"] == {"str": 3, "dex": 2, "con": 2, "int": -4, "wis": 1, "cha": -1}
    assert (wolf["speed"], wolf["skills"]) == (
        {"walk": 40, "swim": 20},
        {"Perception": 3, "Sleight of Hand": -1},
    )
    assert wolf["resistances"] == ["cold", "fire", "bludgeoning, piercing, and slashing from plain weapons"]
    assert wolf["actions"][1] == {"name": "Howl", "recharge": 5, "text": "Save: DC 11."}


@pytest.mark.parametrize("cr", ["0.5", "½", "'1 / 2'", ".5", "2/4"])
def test_a_fraction_is_the_same_however_it_is_spelt(cr):
    assert only(compile_text(edited(WOLF, "1/2", cr))) == only(compile_text(WOLF))


@pytest.mark.parametrize(
    "attacks",
    [
        "bite (d6), claws (d4+d4, blast)",
        "\n  - Bite (d6)\n  - claws (d4+d4, Blast)".replace("Bite", "bite"),
        "[{name: bite, damage: d6}, {name: claws, damage: d4+d4, tags: blast}]",
    ],
)
def test_items_may_be_one_line_a_line_each_or_fields(attacks):
    rat = only(compile_text(f"{RAT}attacks: {attacks}\n"))
    found = [(each["name"], each["damage"], each["tags"]) for each in rat["attacks"]]
    assert (rat["armor"], found) == (0, [("bite", "d6", []), ("claws", "d4+d4", ["blast"])])


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        (
            "cr: 1/2",
            "cr: 1/2\nxp: 25",
            (13, 5, "warning", "derived-mismatch"),
            "XP is 25, but the rules give",
        ),
        (
            "cr: 1/2",
            "cr: 1/2\nhp: 23",
            (13, 5, "warning", "derived-mismatch"),
            "rounded down to 22. Write 22",
        ),
        (
            "cr: 1/2",
            "cr: 1/2\nmodifiers: {dex: 3}",
            (13, 18, "error", "derived-mismatch"),
            "(15 − 10) / 2 = 2",
        ),
        ("cr: 1/2", "cr: 1/3", (12, 5, "error", "bad-formula"), "`xp_by_cr` has no row for 1/3."),
        ("cr: 1/2", "cr: 1/0", (12, 5, "error", "wrong-type"), "must be a number or a fraction"),
        ("cr: 1/2", "cr: 61/2", (12, 5, "error", "out-of-range"), "must be at most 30"),
        ("14 (matted", "tough (matted", (6, 14, "error", "wrong-type"), "must start with a whole number"),
        (
            "hit_dice: 3d10 + 6\n",
            "",
            (1, 1, "error", "missing-field"),
            "or add `hit_dice` to have it derived",
        ),
        ("3d10 + 6", "3d", (7, 11, "error", "bad-dice"), "`hit_dice` must be dice"),
        ("swim 20", "swin 20", (8, 8, "error", "unknown-field"), "Did you mean `swim`?"),
        ("Howl (Recharge 5–6). Save: DC 11.", "Howl", (15, 5, "error", "wrong-type"), "`{name}. {text}`"),
    ],
)
def test_a_mistake_is_one_problem_at_its_place(old, new, place, words):
    (problem,) = said(compile_text(edited(WOLF, old, new)))
    assert problem[:4] == place
    assert words in problem[4]


def test_a_written_value_wins_where_it_is_accepted_or_its_warning_is_silenced():
    assert only(compile_text(edited(WOLF, "cr: 1/2", "cr: 0\nxp: 0")))["xp"] == 0
    assert only(compile_text(f"{WOLF}xp: 25\nsilence: derived-mismatch\n"))["xp"] == 25


def test_a_faulty_field_does_not_hide_a_mismatch_in_another():
    problems = said(compile_text(edited(WOLF, "3d10 + 6", "lots") + "xp: 25\n"))
    assert [problem[3] for problem in problems] == ["bad-dice", "derived-mismatch"]


def test_a_list_is_refused_past_its_limit():
    assert only(compile_text(RAT + "abilities:\n" + "- Bites.\n" * 200))
    (problem,) = said(compile_text(RAT + "abilities:\n" + "- Bites.\n" * 201))
    assert problem[4] == "`abilities` lists 201, and the limit is 200. Remove some."


@pytest.mark.parametrize(
    ("hd", "values"), [("2*", (2, "*", 9)), ("1-1", (1, "-1", 4)), ("3+1**", (3, "+1**", 13))]
)
def test_a_number_keeps_its_note(tmp_path, hd, values):
    ghoul = only(compiled(tmp_path, OLD_SCHOOL, edited(GHOUL, "2*", hd)))
    assert (ghoul["hd"], ghoul["hd_note"], ghoul["hp"]) == values
    assert (ghoul["ac"], ghoul["ac_note"], ghoul["alignment"]) == (6, "[13]", "Chaotic")
    assert ghoul["attacks"] == [
        {"count": 2, "name": "claw", "damage": "1d3", "damage_note": "+ paralysis"},
        {"count": 1, "name": "bite", "damage": "1d6", "or": True},
    ]


def test_formulas_are_worked_out_in_any_order_and_an_item_sees_its_entry(tmp_path):
    bear = only(compiled(tmp_path, THRESHOLDS, BEAR))
    assert (bear["points"], bear["thresholds"]) == (5, {"major": 8, "severe": 15})
    assert [feature["target"] for feature in bear["features"]] == [6, 8]
    assert bear["weapon"] == {"name": "Claws", "range": "Melee", "damage": "1d12+2", "damage_note": "phy"}


def test_checks_speak_in_the_designers_words(tmp_path):
    assert said(compiled(tmp_path, THRESHOLDS, edited(BEAR, "8/15", "8/8", "hp: 7", "hp: 10"))) == [
        (
            9,
            13,
            "error",
            "game-check",
            "Cave Bear would never take major damage. Raise the second threshold.",
        ),
        (10, 5, "warning", "game-check", "10 HP is a lot for tier 1. Change `hp` or `tier`."),
    ]


def test_a_formula_of_another_type_than_its_field_names_the_type(tmp_path):
    (problem,) = said(compiled(tmp_path, edited(OLD_SCHOOL, "hd * 4.5", "appearing + 1"), GHOUL))
    assert problem[4].endswith("In game.yaml, give the field `type: dice`.")


@pytest.mark.parametrize(("type", "cell"), [("text", "Smells of tar"), ("prose", "Details\nSmells of tar")])
def test_a_field_called_details_is_in_the_csv_once(tmp_path, type, cell):
    game = f"name: Own\nkinds: {{foe: {{fields: {{hp: number, details: {type}}}}}}}\n"
    entry = "system: own\nkind: foe\nname: A\nhp: 2\ndetails: Smells of tar\n"
    catalog = compiled(tmp_path, game, entry)
    assert [row["details"] for row in csv.DictReader(io.StringIO(to_csv(catalog)))] == [cell]


@pytest.mark.parametrize(
    ("written", "shown"), [("6", "6"), ("Recharge 6", "6"), ("5", "5–6"), ("Recharge 5-6", "5–6")]
)
def test_a_range_of_one_number_is_written_as_that_number(tmp_path, written, shown):
    bell = (sites.ROOT / "content/fifth-edition/the-unrung-bell.yaml").read_text("utf-8")
    sites.make_site(tmp_path, {"bell.yaml": bell.replace("recharge: 6", f"recharge: {written}")})
    assert f"The Note: (Recharge {shown}) Everyone" in sites.foefolio(tmp_path, "show", "bell").output

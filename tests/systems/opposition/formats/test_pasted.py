import pytest

from convert.samples import BOG_IMP, MOSS_OX

BOG_IMP_ENTRY = """\
system: opposition
kind: npc
name: Bog Imp
difficulty: -1
attributes: {grit: +2, quick: -2}
hp: 6
armor: 0
speed: 10
strengths:
  - Hides in reeds.
weapons:
  - name: Mud dart
    attribute: quick
    skill: +1
    damage: d6 stabbing
    range: 10
  - name: Bite
    damage: d4 stabbing
carrying:
  - d6 ((coins))
"""


def paste(desk, text):
    return desk.one(text, "pasted.txt")


@pytest.mark.parametrize(
    "text",
    [
        BOG_IMP,
        BOG_IMP.replace("-", "−").replace("\n", "\r\n"),
        BOG_IMP.replace("\n", " "),
        BOG_IMP.replace("\n", "\n\n"),
        BOG_IMP.replace(" ", "\u00a0"),
        "    " + BOG_IMP.replace("\n", "\n    "),
        BOG_IMP.replace("D6 stabbing, ", "D6\nstabbing damage,\n").replace("). Quick", ")\nQuick"),
        BOG_IMP.replace("Bog Imp", "## **Bog Imp**").replace("Weapons:", "**Weapons:**"),
        BOG_IMP.replace("Weapons: ", "WEAPONS\n• ").replace(", bite", "\n• bite"),
        BOG_IMP.replace("), bite", ") and bite").replace("Armor", "Armour:"),
        BOG_IMP.replace("Bog Imp (Difficulty -1)", "BOG IMP, difficulty -1"),
        BOG_IMP.replace(" (Difficulty -1).", "\nDifficulty: -1,"),
        BOG_IMP.replace(" HP 6, Armor 0, Speed 10.", "\n|HP|Armor|Speed|\n|-|-|-|\n|6|0|10|"),
        "> [!note]\n> " + BOG_IMP.replace("stabbing", "stab-\nbing").replace("\n", "<br>\n> "),
        BOG_IMP.replace("Weapons:", "--- Page 3 ---\n--- Weapons ---\n"),
        BOG_IMP.replace("HP 6, Armor 0", "6 HP, 0 Armor"),
        BOG_IMP.replace("\n", "\n- ").removesuffix("- "),
        BOG_IMP.replace("Weapons:", "Spells: none\nImmunities: -\nAttacks:").replace("Carrying", "Loot"),
        BOG_IMP.replace("), bite", ")\nBite").replace("10 meter range", "10 m"),
        BOG_IMP.replace("dart (", "dart: ")
        .replace("range), bite (", "range; bite ")
        .replace("ing).", "ing."),
    ],
)
def test_an_npc_is_the_same_however_it_was_pasted(desk, text):
    desk.run({"imp.txt": text})
    assert desk.texts() == {"bog-imp.yaml": BOG_IMP_ENTRY}


def test_each_recovered_skill_is_stated_with_the_other_readings(desk):
    paste(desk, BOG_IMP)
    assert desk.problems == [("warning", "assumed", 3, 10), ("warning", "assumed", 3, 57)]
    assert desk.report.problems[0].message == (
        "Mud dart is taken to use Quick with skill +1: TN 13 = 10 + 2 (Quick −2, inverted) + 1 skill. "
        "It could also be the general difficulty with skill +2."
    )


@pytest.mark.parametrize(
    ("details", "reading"),
    [
        ("TN 11", {"skill": 1}),
        ("TN 11, 5 m range", {"attribute": "quick", "skill": -1, "range": 5}),
        ("TN 7", {"attribute": "grit", "skill": -1}),
        ("TN 12, Wits", {"attribute": "wits", "skill": 2}),
    ],
)
def test_the_reading_with_least_skill_wins_and_a_tie_goes_to_quick_only_at_range(desk, details, reading):
    entry = paste(desk, f"Eel (Difficulty 0). Quick -2, Grit +2. HP 3.\nSpells: Jolt ({details}).")
    assert entry["spells"] == [{"name": "Jolt", **reading}]


def test_a_monster_has_its_table_and_only_the_costs_that_are_not_the_default(desk):
    assert paste(desk, MOSS_OX) == {
        "system": "opposition",
        "kind": "monster",
        "name": "Moss Ox",
        "description": "An ox that a meadow has grown over.",
        "difficulty": -2,
        "attributes": {"wits": 4},
        "threat": 4,
        "hp": 35,
        "armor": 3,
        "speed": 10,
        "strengths": ["Breathes water.", "Sleeps standing."],
        "weaknesses": ["Always hungry."],
        "attacks": [
            {"name": "Sticky Horn"},
            {"name": "Loud Low", "text": "Everyone takes d6 damage."},
            {"name": "Trample", "damage": "2d8 crushing", "burst": 3, "text": "Knocks prone."},
            {"name": "Swallow", "cost": 3},
        ],
        "personality": "Slow to anger.",
    }
    assert desk.problems == []


def test_a_closing_line_with_no_gap_is_said_to_be_taken_as_the_description(desk):
    assert paste(desk, MOSS_OX.replace("\n\n", "\n"))["description"] == "An ox that a meadow has grown over."
    assert desk.problems == [("warning", "assumed", 12, 1)]


def test_a_file_may_hold_several_blocks(desk):
    desk.run({"foes.md": f"# Foes\n\nWading (Difficulty -2) is slow.\n\n{BOG_IMP}\n{MOSS_OX}"})
    assert list(desk.texts()) == ["bog-imp.yaml", "moss-ox.yaml"]


def test_what_is_not_understood_is_reported_and_kept_in_the_notes(desk):
    entry = paste(desk, "Eel (0). HP 3, Speed 4 (8 in water).\nStrenghts: Slippery.")
    assert entry["notes"] == "Speed 4 (8 in water).\n\nStrenghts: Slippery."
    assert desk.report.problems[1].mend == "Did you mean `strengths`?"


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (BOG_IMP.replace("TN 11", "TN 19"), "tn-mismatch", 3),
        (BOG_IMP.replace("D4", "99999D4"), "bad-dice", 3),
        (BOG_IMP.replace("HP 6", "HP 2.5"), "wrong-type", 1),
        (BOG_IMP.replace("HP 6", "HP 2D6"), "wrong-type", 1),
        (BOG_IMP.replace("HP 6, ", ""), "missing-field", 1),
        (BOG_IMP + "HP 7", "duplicate-key", 5),
        (MOSS_OX.replace("3 - ", "5 - "), "wrong-count", 7),
        ("Ox (-2). Threat: 4. HP 9.", "missing-field", 1),
    ],
)
def test_a_mistake_is_one_error_on_its_line(desk, text, code, line):
    desk.run({"pasted.txt": text})
    assert [problem[:3] for problem in desk.problems] == [("error", code, line)]
    assert desk.texts() == {}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2 Threat\n", "2 Threats\n"),
        ("2 Threat\n", "2-Threat attacks:\n"),
        ("2 Threat\n", "2 Threat each\n"),
        ("2 - Loud", "2 Loud"),
        ("2 - Loud", "* 2 - Loud"),
        ("1 Threat\n", "Attacks (D4):\n1 Threat\n"),
        ("(-2)", "(Hard)"),
        ("(-2)", "(Difficulty: Hard -2)"),
        ("Breathes water. Sleeps standing.", "\nBreathes water.\nSleeps standing."),
    ],
)
def test_a_monster_is_the_same_however_its_headings_are_worded(desk, old, new):
    assert paste(desk, MOSS_OX.replace(old, new)) == paste(desk, MOSS_OX)
    assert desk.problems == []


@pytest.mark.parametrize(
    "table",
    [
        "1. Tongue (1 Threat)\n2. Flop (2 Threat): 2D6 crushing.\n3. Croak (costs 1 Threat)",
        "1 Threat: 1 - Tongue, 2 - Flop (2 Threat, 2D6 crushing); 3 - Croak",
    ],
)
def test_an_attack_may_state_its_own_cost_and_share_a_line(desk, table):
    entry = paste(desk, f"Toad (-1). Threat: 3. HP 22.\n{table}")
    flop = {"name": "Flop", "cost": 2, "damage": "2d6 crushing"}
    assert entry["attacks"] == [{"name": "Tongue"}, flop, {"name": "Croak", "cost": 1}]


def test_an_attack_on_several_faces_has_a_row_for_each(desk):
    entry = paste(desk, "Ox (-2). Threat: 4. HP 9.\n1 Threat\n1-3 - Butt\n2 Threat\n4 - Kick")
    assert entry["attacks"] == [
        {"name": "Butt"},
        {"name": "Butt"},
        {"name": "Butt", "cost": 1},
        {"name": "Kick"},
    ]


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("Speed 1,200.", "speed", 1200),
        ("Strengths: St. Orla guards it. It swims.", "strengths", ["St. Orla guards it.", "It swims."]),
        ("Weaknesses:\nFears fire\nHates bells", "weaknesses", ["Fears fire", "Hates bells"]),
        ("Weaknesses: Fears the\nLower World.", "weaknesses", ["Fears the Lower World."]),
        ("Immunities: Fire damage, and cold.", "immunities", ["fire", "cold"]),
        (
            "Carrying: 9 ft. of rope, a note from Mr. Ash.",
            "carrying",
            ["9 ft. of rope", "a note from Mr. Ash"],
        ),
        ("Weaknesses: Difficulty +2 when dry.", "situations", [{"when": "dry", "difficulty": 2}]),
        ("Weaknesses\nDifficulty +2 when dry.", "situations", [{"when": "dry", "difficulty": 2}]),
        ("Carrying:\nBrass key\nA map", "carrying", ["Brass key", "A map"]),
        ("*Long and cold.*\nArmor 1.", "description", "Long and cold."),
        (
            "Weapons: Net, D4 crushing, hook.",
            "weapons",
            [{"name": "Net", "damage": "d4 crushing"}, {"name": "Hook"}],
        ),
        (
            "Weapons: Net (D4)\nHook (D6)",
            "weapons",
            [{"name": "Net", "damage": "d4"}, {"name": "Hook", "damage": "d6"}],
        ),
        (
            "Threat 1.\n1 - Coil: D6 crushing, 2 meter range.\n2 - Jolt. It stuns for\n1 Round.",
            "attacks",
            [
                {"name": "Coil", "damage": "d6 crushing", "range": 2},
                {"name": "Jolt", "text": "It stuns for 1 Round."},
            ],
        ),
        ("Weapons: Net (free gambit).", "weapons", [{"name": "Net", "free_gambit": True}]),
        (
            "Spells: Fog (5 m burst): it spreads, blinds, and chills. Jolt.",
            "spells",
            [{"name": "Fog", "burst": 5, "text": "It spreads, blinds, and chills."}, {"name": "Jolt"}],
        ),
    ],
)
def test_punctuation_neither_splits_one_thing_nor_joins_two(desk, line, field, value):
    assert paste(desk, f"Eel (0). HP 3.\n{line}")[field] == value
    assert desk.problems == []


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("Eel (0). HP 3.\n\nOld Witch, a hard one. HP 12.", "assumed", 3),
        ("Eel (0). HP 3.\nWeapons: Sling (D4), rusty old iron hook.", "assumed", 2),
        ("Ox (-2). Threat: 4. HP 9.\nAbilities: Smells fear.\n1 Threat\n1 - Butt", "kept-as-text", 2),
    ],
)
def test_text_that_may_have_gone_to_the_wrong_place_is_pointed_out(desk, text, code, line):
    paste(desk, text)
    assert [problem[:3] for problem in desk.problems] == [("warning", code, line)]

"""Stat blocks with the slips and gaps that homebrew has. The creature is invented."""

import pytest

from support.importing import imported
from support.playing import shelf_of

BITE = "***Bite.*** *Melee Weapon Attack:* +7 to hit, reach 5 ft., one target. *Hit:* 13 (2d8 + 4) piercing damage."
BLOCK = f"""\
## Bog Tyrant
*Large monstrosity, chaotic evil*
___
- **Armor Class** 15
- **Hit Points** 85
- **Speed** 30 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|18 (+4)|10 (+0)|16 (+3)|6 (-2)|12 (+1)|7 (-2)|
___
- **Senses** darkvision 60 ft.
- **Challenge** 5 (1,800 XP)
___
***Amphibious.*** It breathes air and water.
### Actions
{BITE}
"""
STYLES = {
    "bullets": lambda text: text,
    "paragraphs": lambda text: text.replace("- **", "\n**"),
    "colons": lambda text: (
        text.replace("- **", "**").replace("___\n", "").replace("*** ", "***\t").replace("** ", ":** ")
    ),
    "plain": lambda text: text.replace("- **", "").replace("*", "").replace("___\n", ""),
}
SENSES, CHALLENGE = "- **Senses**", "- **Challenge** 5 (1,800 XP)\n"


def read(folder, text):
    done = imported(folder, {"a.md": text}, {})
    return done.entries["Bog Tyrant"], [code for _, _, code in done.problems]


def names(items):
    return [item["name"] for item in items]


@pytest.mark.parametrize("style", STYLES)
def test_a_near_miss_is_read_as_its_label_with_a_warning(tmp_path, style):
    above = "- **Saves** Str +7\n- **Damage Resistence** cold\n- **Damage Immunity** acid\n"
    below = "- **Condition Imunities** poisoned\n- **Langauges** Bog\n"
    text = BLOCK.replace(SENSES, above + SENSES).replace(CHALLENGE, CHALLENGE + below)
    entry, codes = read(tmp_path, STYLES[style](text.replace("Points", "Pionts")))
    assert (entry["resistances"], entry["immunities"]) == (["cold"], ["acid"])
    assert (entry["condition_immunities"], entry["languages"]) == (["poisoned"], "Bog")
    assert (entry["hp"], entry["saves"], names(entry["traits"])) == (85, {"str": 7}, ["Amphibious"])
    assert codes == ["assumed"] * 4


@pytest.mark.parametrize("style", STYLES)
def test_an_unknown_label_is_kept_and_reported(tmp_path, style):
    text = BLOCK.replace(SENSES, f"- **Damage Reduction** 5\n{SENSES}")
    entry, codes = read(tmp_path, STYLES[style](text))
    assert entry["notes"].replace("*", "").replace(":", "") == "Damage Reduction 5"
    assert (names(entry["traits"]), codes) == (["Amphibious"], ["kept-as-text"])


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Magic Resistance", "**Magic Resistance** The tyrant shrugs off spells."),
        ("Damage Resistence", "***Damage Resistence.*** Half from cold"),
        ("Immunity", "**Immunity:** Mud never slows it."),
        ("Skilled", "Skilled. It has a knack."),
        ("Slippery", "Slippery: It cannot be held."),
    ],
)
def test_a_trait_under_the_stats_is_no_label(tmp_path, name, line):
    entry, codes = read(tmp_path, BLOCK.replace("___\n***Amphibious.*** It breathes air and water.", line))
    assert (names(entry["traits"]), codes) == ([name], [])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("- **Challenge** —", []),
        ("Challenge —", []),
        ("**Challenge** :: - (0 XP)", []),
        ("**CR** None (XP 0; PB equals your own)", []),
        ("Challenge — Proficiency Bonus +2", []),
        ("", ["assumed"]),
    ],
)
def test_a_creature_may_have_no_cr(tmp_path, line, expected):
    entry, codes = read(tmp_path, BLOCK.replace(CHALLENGE, f"{line}\n"))
    assert (entry["cr"], names(entry["traits"]), codes) == ("none", ["Amphibious"], expected)


def test_a_summons_has_its_base_numbers_and_its_words(tmp_path):
    text = BLOCK.replace("** 15", "** 11 + the spell's level").replace("85", "20 + 5 for each level above 2")
    entry, codes = read(tmp_path, text.replace("Large", "Medium (or Small)"))
    assert (entry["ac"], entry["hp"]) == ("11 + the spell's level", 20)
    assert entry["notes"].replace("*", "") == "Hit Points 20 + 5 for each level above 2"
    assert (entry["size"], entry["other_sizes"], entry["type"]) == ("medium", ["small"], "monstrosity")
    assert sorted(codes) == ["assumed", "kept-as-text"]


def test_an_attack_with_a_slip_keeps_its_words_and_plays_as_a_clean_one(tmp_path):
    slips = [
        *(("*Hit:*", new) for new in ("*Hit:*", "*Hit*", "Hit :", "_Hit._")),
        *(
            ("13 (2d8 + 4)", new)
            for new in ("13 (2 d8 + 4)", "(2d8 + 4)", "2d8 + 4 (13)", "13 [2d8 + 4]", "13 (2d8 + 4")
        ),
        *(
            ("piercing damage", new)
            for new in ("piercing", "piercing dmg", "peircing damage", "points of piercing damage")
        ),
        ("*Hit:* ", ""),
        ("piercing", "magical piercing"),
        ("2d8 + 4", "2d8 + 1 + PB"),
        ("+7", "7"),
        ("5 ft.", "5ft."),
    ]
    actions = "\n\n".join(
        BITE.replace(*slip).replace("Bite", f"Bite {chr(65 + at)}") for at, slip in enumerate(slips)
    )
    entry, codes = read(tmp_path, BLOCK.replace(BITE, actions))
    assert [each["text"] for each in entry["actions"]] == [
        BITE.replace(*slip).removeprefix("***Bite.*** ") for slip in slips
    ]
    assert codes == []
    shelf = shelf_of(tmp_path, {"a.yaml": (tmp_path / "content/bog-tyrant.yaml").read_text("utf-8")})
    played = [(each["inputs"], each["ways"]) for each in shelf.sheet("Bog Tyrant")["fight"]["actions"]]
    clean = {"bonus": 7}, [{"damage": [{"dice": "2d8 + 4", "type": "piercing"}], "rolls": True}]
    with_bonus = clean[0], [{"damage": [{"dice": "2d8 + 1 + 3", "type": "piercing"}], "rolls": True}]
    assert played == [with_bonus if "PB" in new else clean for _, new in slips]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("+ 4", "+ the level", ["kept-as-text"]),
        ("*Hit:* 13 (2d8 + 4) piercing damage.", "It hurts.", ["kept-as-text"]),
        ("+7 to", "your spell attack modifier to", ["kept-as-text"]),
        ("13 (2d8 + 4) piercing damage", "The target is restrained", []),
    ],
)
def test_an_attack_that_will_not_roll_is_reported(tmp_path, old, new, expected):
    assert read(tmp_path, BLOCK.replace(BITE, BITE.replace(old, new)))[1] == expected


def test_a_bonus_that_the_monster_lacks_is_reported_and_not_rolled(tmp_path):
    text = BLOCK.replace("5 (1,800 XP)", "—").replace("13 (2d8 + 4)", "2d8 + PB")
    read(tmp_path, text)
    shelf = shelf_of(tmp_path, {"a.yaml": (tmp_path / "content/bog-tyrant.yaml").read_text("utf-8")})
    assert [each.code for each in shelf.catalog.problems] == ["no-proficiency"]
    assert shelf.sheet("Bog Tyrant")["fight"]["actions"][0]["ways"] == [{"rolls": True}]


@pytest.mark.parametrize("style", ["bullets", "plain"])
def test_a_section_on_one_line_is_cut_at_its_names(tmp_path, style):
    line = f"***Multiattack.*** It bites twice. {BITE} ***Mud Breath (Recharge 6).*** It spits. Mud flies."
    entry, codes = read(tmp_path, STYLES[style](BLOCK.replace(BITE, line)))
    assert (names(entry["actions"]), codes) == (["Multiattack", "Bite", "Mud Breath"], [])
    assert entry["actions"][2] == {"name": "Mud Breath", "recharge": 6, "text": "It spits. Mud flies."}


def test_a_copied_page_has_its_alignment_and_no_buttons(tmp_path):
    text = STYLES["plain"](BLOCK).replace(", chaotic evil", "\nChaotic evil, hovers")
    entry, codes = read(tmp_path, text + "Edit\n\nAdd to Encounter\n")
    assert (entry["alignment"], entry["hover"]) == ("chaotic evil", True)
    assert entry["actions"][0]["text"].endswith("piercing damage.")
    assert (entry["notes"], codes) == ("Edit\n\nAdd to Encounter", ["kept-as-text"])


def test_what_our_own_page_has_under_a_block_joins_no_action(tmp_path):
    text = STYLES["plain"](BLOCK).replace("Armor Class 15", "AC\n11\n+ the spell's level")
    entry, _ = read(tmp_path, text + "\nAdd to fight\nFOR THE GM\n\nIt lies.\n\nIN ENCOUNTERS\n4 foes\n")
    assert (entry["ac"], names(entry["traits"])) == ("11 + the spell's level", ["Amphibious"])
    assert entry["actions"][0]["text"].endswith("piercing damage.")
    assert "It lies." in entry["notes"]

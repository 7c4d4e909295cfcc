"""Stat blocks with the slips and gaps that homebrew has. The creature is invented."""

import pytest

from support.importing import imported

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

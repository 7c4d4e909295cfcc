"""Lore between and after stat blocks that have no frame, as in text copied from a PDF."""

import pytest

from support.importing import imported

UNTITLED = """\
Nobody has seen where these creatures go in winter. Some say
that they sleep under the ice, and others that they attack the
sea itself in a long line by night.
"""
TITLED = (
    f"Life in the Reeds\n{UNTITLED}Fen Tongues\nMost of them speak a little of everything that they hear.\n"
)
BLOCKS = {
    "draw-steel": """\
{} Level 1 Horde Brute
Undead EV 3
1M 4 20 1 2
Size Speed Stamina Stability Free Strike
Might +2 Agility 0 Reason −3 Intuition −1 Presence 0
Sodden Fist 2d10 + 2 Signature Ability
Melee, Strike, Weapon Main action
Melee 1 One creature
≤11 4 damage
12-16 6 damage; push 1
17+ 7 damage; push 2
""",
    "fifth-edition": """\
{}
Small fey, neutral
Armor Class 12
Hit Points 9 (2d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
10 10 10 10 10 10
Challenge 1 (200 XP)
Actions
Bite. Melee Weapon Attack: +2 to hit, reach 5 ft., one target.
Hit: 3 (1d6) piercing damage.
""",
    "cairn": "{}\n4 HP, 8 STR, 11 DEX, 9 WIL, oar (d6)\n• Rows very fast.\n",
    "old-ways": "{}\nAC 7, HD 2, Att 1 × oar (1d6), ML 8, AL neutral\nAbilities\nRower: It moves 30 feet.\n",
}


def read(folder, text):
    return imported(folder, {"a.txt": text})


@pytest.mark.parametrize("game", BLOCKS)
@pytest.mark.parametrize("gap", ["", "\n"], ids=["no gaps", "gaps"])
def test_lore_after_a_stat_block_is_its_description_and_is_reported(tmp_path, game, gap):
    blocks = [BLOCKS[game].format(name) for name in ("Drudge", "Dredge", "Sludge")]
    done = read(tmp_path, gap.join([blocks[0], TITLED, blocks[1], blocks[2], UNTITLED]))
    first, bare, last = (done.entries[name] for name in ("Drudge", "Dredge", "Sludge"))
    lore = " ".join(UNTITLED.split())
    assert first.pop("description").startswith(f"**Life in the Reeds**\n\n{lore}\n\n**Fen Tongues**")
    assert (last.pop("description"), bare["system"]) == (lore, game)
    assert first == bare == last
    assert [code for *_, code in done.problems] == ["assumed"] * 2


@pytest.mark.parametrize(
    "text", ["The drudge floats, and is never seen to sink.", "Any enemy who touches it can't shift."]
)
def test_a_trait_without_numbers_stays_a_trait(tmp_path, text):
    done = read(tmp_path, f"{BLOCKS['draw-steel'].format('Mire Drudge')}Slick Skin\n{text}\n{TITLED}")
    assert done.entries["Mire Drudge"]["features"][1:] == [{"name": "Slick Skin", "text": text}]


@pytest.mark.parametrize("head", ["t Rattling", "Rattling (Maneuver)\nSelf"])
def test_the_text_under_a_plainly_marked_feature_is_never_lore(tmp_path, head):
    text = "Nothing that has ears is ever surprised by this heap of old bones."
    done = read(tmp_path, f"{BLOCKS['draw-steel'].format('Drudge')}{head}\n{text}\n{TITLED}")
    drudge = done.entries["Drudge"]
    assert (text in str(drudge["features"][1]), drudge["description"][:6]) == (True, "**Life")


def test_a_last_action_that_may_be_lore_is_reported(tmp_path):
    done = read(tmp_path, BLOCKS["fifth-edition"].format("Drudge") + "Fey Nature. It needs no sleep.\n")
    assert (len(done.entries["Drudge"]["actions"]), done.problems) == (2, [(12, 1, "assumed")])

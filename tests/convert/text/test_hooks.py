"""Games with `TextHooks` get the one reader's layouts. The creatures are invented."""

import pytest

from foefolio.convert.documents import Document
from foefolio.game.formats import Formats, TextHooks
from foefolio.game_file.registry import Games
from support.importing import imported
from support.sites import write

HEAD = "Stamina 15\nSpeed 5 Size 1S / Stability 0\nFree Strike 2\n"
IMP = f"Mud Imp Level 2 Horde Hexer\nFey, Swamp EV 4\n{HEAD}"
FLING = "Keywords Ranged\nDistance Ranged 5 Target One foe\n≤11 2 damage\n12-16 3 damage\n17+ 4 damage\n"
CRITTERS = """
name: Tiny
kinds:
  critter:
    fields:
      hearts: number
      wits: number
      gear: {each: prose}
      tricks: {each: {name: text, cost: number}}
    import: {passages: yes, commas: gear, signs: hearts}
"""


def read(folder, text):
    return imported(folder, {"a.md": text}, {})


@pytest.mark.parametrize(
    "text",
    [
        IMP.replace("Mud Imp Level 2 Horde Hexer", "M UD IMP L EVEL 2 HORDE H EXER"),
        IMP.replace("Mud Imp Level", "MUD IMPLEVEL").replace(" EV", "EV"),
        f"Mud Imp\nFey, Swamp\nLevel 2 Horde Hexer\nEV 4\n{HEAD}",
        f"Mud Imp\nLevel 2 horde hexer · Fey, swamp\nEV 4\n{HEAD}",
        "## Mud Imp\n#foe #fen\n\n**Level:** 2\n**Role:** Horde Hexer\n**Keywords:** Fey, Swamp\n**EV:** 4\n\n"
        "| Size | Speed | Stamina | Stability | Free Strike |\n|-|-|-|-|-|\n|1S|5|15|0|2|\n",
    ],
)
def test_a_draw_steel_head_is_the_same_in_any_layout(tmp_path, text):
    done = read(tmp_path, text)
    numbers = {"level": 2, "ev": 4, "size": "1S", "speed": 5, "stamina": 15, "stability": 0, "free_strike": 2}
    words = {"system": "draw-steel", "organization": "horde", "role": "hexer", "keywords": ["fey", "swamp"]}
    assert (done.entries, done.problems) == ({"Mud Imp": numbers | words}, [])


@pytest.mark.parametrize(
    "line", ["Immunity acid 1, Cold 2 / Weakness fire 3", "Immunity: Acid 1, Cold 2 Weakness: Fire 3"]
)
def test_a_weakness_is_no_part_of_the_immunities_before_it(tmp_path, line):
    imp = read(tmp_path, f"{IMP}{line}\n").entries["Mud Imp"]
    assert (imp["immunities"], imp["weaknesses"]) == (["acid 1", "cold 2"], ["fire 3"])


@pytest.mark.parametrize(
    "text",
    [
        "Fling (Action)\n" + FLING.replace("≤", "Power Roll + 2\n≤") + "Slick\nIt regains 1\nStamina.\n",
        f"**Fling (Action)**\nPower Roll + 2\n{FLING}\n**Slick.** It regains 1 Stamina.\n",
        f"\n### Abilities\n#### Fling (Action) 2d10 + 2\n{FLING}\n### Traits\n#### Slick\nIt regains 1 Stamina.\n",
    ],
)
def test_draw_steel_features_end_where_the_next_creature_starts(tmp_path, text):
    mark = "## " * ("###" in text)
    done = read(tmp_path, f"{mark}{IMP}{text}{mark}{IMP.replace('Imp', 'Elf')}")
    fling, slick = done.entries["Mud Imp"]["features"]
    assert fling["effects"] == [{"roll": 2, "tiers": ["2 damage", "3 damage", "4 damage"]}]
    assert (slick, done.problems) == ({"name": "Slick", "text": "It regains 1 Stamina."}, [])
    assert done.entries["Mud Elf"]["level"] == 2


def test_a_trait_may_follow_a_label_on_its_line(tmp_path):
    imp = read(tmp_path, f"{IMP}Traits: Slick. It slides.\n").entries["Mud Imp"]
    assert imp["features"] == [{"name": "Slick", "text": "It slides."}]


def test_stats_among_the_features_are_pointed_out(tmp_path):
    assert read(tmp_path, f"{IMP}Slick\nIt slides.\nMud Elf\nStamina 20\n").problems == [(9, 1, "assumed")]


@pytest.mark.parametrize(
    "text",
    [
        "## Toad\n**Difficulty:** Hard\n\n| HP | Threat | Speed |\n|-|-|-|\n| 9 | 2 | 5 m |\n\n"
        "| Roll | Attack | Damage | Cost |\n|-|-|-|-|\n| 1 | Lick! | d4 acid | 1 |\n| 2 | Hop | - | 2 |\n",
        "Toad\nMonster\nDifficulty−2\n9\nHP\n2\nThreat\n5\nSpeed\nAttacks\nRoll an attack d2 · 50% each\n"
        "1 Lick! · d4 acid 1 Threat\nMonsters Bestiary · Opposition\n22 Fen Foes\nToad continued\n2 Hop 2 Threat\n",
    ],
    ids=["tables", "book"],
)
def test_an_opposition_monster_is_read_from_tables_and_from_our_book(tmp_path, text):
    done = read(tmp_path, text.replace("\n", "  \n"))
    attacks = [{"name": "Lick!", "damage": "d4 acid"}, {"name": "Hop", "cost": 2}]
    toad = {"system": "opposition", "difficulty": -2, "hp": 9, "threat": 2, "speed": 5, "attacks": attacks}
    assert (done.entries, done.problems) == ({"Toad": toad}, [])


@pytest.mark.parametrize(
    "text",
    [
        "Eel\nNPC\nDifficulty−1\n9\nHP\nDifficulty by attribute Grit −3\n"
        "When dry Difficulty +2 for every test. It has 18 ways\nto beg for Armor ›18\n.\n"
        "Sniff Ability\nTN 13 65% · Range 20 m\nTN 13 = 10 + 1 (difficulty −1, inverted) + 2 skill\n",
        "Eel\nNPC\n\nDifficulty\n−1\n\nHP\n9\nDifficulty by attribute Grit −3\n"
        "When dry Difficulty +2 for every test. It has 18 ways to beg for Armor.\n"
        "Sniff\nAbility\nTN\n13\n 65%\nRange 20 m\nTN 13 = 10 + 1 (difficulty −1, inverted) + 2 skill\n",
    ],
    ids=["book", "page"],
)
def test_our_own_copy_gives_back_an_ability_and_all_of_a_situation(tmp_path, text):
    eel = read(tmp_path, text).entries["Eel"]
    assert eel["situations"] == [{"when": "dry", "difficulty": 2, "text": "It has 18 ways to beg for Armor."}]
    assert (eel["abilities"], eel.get("weapons")) == ([{"name": "Sniff", "skill": 2, "range": 20}], None)


def test_a_bullet_is_one_thing_carried_whatever_commas_it_has(tmp_path):
    eel = read(tmp_path, "Eel (0). HP 3\nCarrying\n• A net, torn\n• A hook\n").entries["Eel"]
    assert eel["carrying"] == ["A net, torn", "A hook"]


def test_a_numbered_list_under_a_label_is_no_table_of_attacks(tmp_path):
    eel = read(tmp_path, "Eel (0). HP 3, Weapons:\n1. Net (D4)\n2. Hook (D6)\n").entries["Eel"]
    assert eel["weapons"] == [{"name": "Net", "damage": "d4"}, {"name": "Hook", "damage": "d6"}]


def test_any_game_may_have_passages_and_read_a_list_in_its_own_way(tmp_path):
    def put_tricks(passage, draft):
        for line in passage.lines:
            _, cost, name = line.text.split()
            draft.extend("tricks", [{"name": name, "cost": cost}], line.position)

    write(tmp_path, {"games/tiny/game.yaml": CRITTERS})
    hooks = TextHooks(opens=lambda line: "tricks" * line.text.startswith("◆"), readers={"tricks": put_tricks})
    reader = Games(tmp_path)["tiny"].declared_formats(Formats(text=hooks)).readers[0]
    (draft,) = reader.read(
        Document("Fox\nHearts 3, Wits 2. Gear: a rope, a\nlamp.\n◆ 3 Howl\n\nIt is red.\n")
    )
    assert draft.fields == {
        "kind": "critter",
        "name": "Fox",
        "hearts": "3",
        "wits": "2",
        "gear": ["a rope", "a lamp"],
        "tricks": [{"name": "Howl", "cost": "3"}],
        "description": "It is red.",
    }

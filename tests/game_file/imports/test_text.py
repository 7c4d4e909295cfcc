import pytest

from support.importing import imported

STATS = "4 HP, 1 Armor, 8 STR, 11 DEX, 14 WIL"
NUMBERS = {"system": "cairn", "hp": 4, "armor": 1, "str": 8, "dex": 11, "wil": 14}
HERON = NUMBERS | {
    "attacks": [{"name": "long beak", "damage": "d6", "tags": ["blast"]}],
    "abilities": ["Stands very _still_.", "**Spear**: Takes an eye."],
}
LINES = "- Stands very _still_.\n- **Spear**: Takes an eye.\n"


@pytest.mark.parametrize(
    "text",
    [
        f"---\nlayout: default\nparent: Birds\n---\n\n# Reed Heron\n\n{STATS}, long beak (d6, _blast_)\n\n{LINES}",
        f"---\ntitle: Reed Heron\n---\n{STATS}, long beak (d6, blast).\n{LINES}",
        f"{STATS}, long beak (d6, blast)\n{LINES}",
        f"REED HERON\n{STATS.lower()}, long\nbeak (d6,\nBlast)\n{LINES.replace('- ', '• ')}",
        f"Reed Heron\n===\n**{STATS}**, long beak, (d6, blast)  \n\n{LINES.replace('- ', '* ')}",
        f"> **Reed Heron**\n>\n> {STATS}, long beak (d6, blast)\n> - Stands very _still_.\n"
        + "> - **Spear**: Takes an eye.",
        f"\ufeff## Reed Heron {{#heron}}\r\n### Stats\r\n{STATS.replace(' ', chr(160))}, long beak (d6, blast)\r\n{LINES}",
    ],
)
def test_a_stat_line_is_read_however_its_page_is_laid_out(tmp_path, text):
    done = imported(tmp_path, {"reed-heron.md": text})
    assert (done.entries, done.problems) == ({"Reed Heron": HERON}, [])


def test_attacks_keep_their_alternatives_and_a_word_sets_a_yes_no_field(tmp_path):
    line = f"{STATS}, bite or kick (d6) or tusks (d8+d8, _blast_, ignores armor) and tail (d4), _detachment_, a map"
    done = imported(tmp_path, {"boar.md": line})
    assert done.entries["Boar"] == NUMBERS | {
        "attacks": [
            {"name": "bite or kick", "damage": "d6"},
            {"name": "tusks", "damage": "d8+d8", "tags": ["blast", "ignores armor"], "alternative": True},
            {"name": "tail", "damage": "d4"},
        ],
        "detachment": True,
        "abilities": ["A map."],
    }
    assert done.problems == [(1, line.index("a map") + 1, "assumed")]


@pytest.mark.parametrize("title", ["## {}", "**{}**", "{}"])
def test_a_file_may_hold_many_and_other_text_is_reported(tmp_path, title):
    blocks = (
        f"{title.format(name)}\n\n{STATS}\n\n- **Armor**: Only {name} has it.\n" for name in ("Ant", "Bee")
    )
    done = imported(tmp_path, {"all.md": "# Beasts\n\nAll of them.\n\n" + "\n".join(blocks)})
    assert done.entries == {
        n: NUMBERS | {"abilities": [f"**Armor**: Only {n} has it."]} for n in ("Ant", "Bee")
    }
    assert done.problems == [(3, 1, "left-out")]


def test_a_mistyped_stat_line_is_an_error_where_it_stops_fitting(tmp_path):
    done = imported(tmp_path, {"all.md": f"# Ant\n{STATS}\n\n# Bee\n4 HP, 8 STR, 11 DEZ, 14 WIL\n"})
    assert (list(done.entries), done.problems) == (["Ant"], [(5, 17, "no-match")])


def test_a_number_out_of_range_is_reported_at_its_column(tmp_path):
    done = imported(tmp_path, {"ant.md": "# Ant\n" + STATS.replace("1 Armor", "**7** Armor")})
    assert (done.entries, done.problems) == ({}, [(2, 9, "out-of-range")])


def test_local_links_become_words_and_lower_headings_stay_with_their_entry(tmp_path):
    text = f"# Ant\n{STATS}\n\n![](ant.png)\n- Fears [fire](../fire.md) and [[Bee|bees]].\n## Lair\nA hill.\n"
    done = imported(tmp_path, {"ant.md": text})
    assert done.entries["Ant"]["abilities"] == ["Fears fire and bees.", "**Lair**\n\nA hill."]
    assert done.problems == [(4, 1, "picture-left-out")]


def test_front_matter_may_hold_the_numbers(tmp_path):
    text = "---\nHP: 4\narmour: 1\nstr: 8\ndex: 11\nwil: 14\nhome: fens\n---\nWades.\n"
    done = imported(tmp_path, {"Reed Heron.md": text})
    assert done.entries == {"Reed Heron": NUMBERS | {"abilities": ["Wades."], "notes": "Home: fens"}}
    assert done.problems == [(7, 7, "kept-as-text")]


TOAD = {
    "system": "old-ways",
    "ac": "6 [13]",
    "hd": "3*",
    "hp": 13,
    "attacks": [
        {"count": 2, "name": "claw", "damage": "1d4"},
        {"count": 1, "name": "bite", "damage": "1d8 + poison", "alternative": True},
    ],
    "saves": {"death": 12, "wands": 13, "spells": 16},
    "morale": 8,
    "alignment": "neutral",
    "appearing": "1d4 (2d6)",
    "abilities": [{"name": "Sticky tongue", "text": "Drags its prey. Then bites."}],
    "description": "A toad as big as a cart.",
}


@pytest.mark.parametrize(
    "stats",
    [
        "**AC** 6 [13], **HD** 3* (13hp), **Att** 2 × claw (1d4) or 1 × bite (1d8 + poison), **SV** D12 W13 S16,\n"
        "**ML** 8, **AL** Neutral, **NA** 1d4 (2d6)",
        "AC 6 [13], HD 3* (13hp), Att 2 x claw (1d4) or 1 x bite (1d8 + poison), SV D12 W13 S16, ML 8, AL Neutral, "
        "NA 1d4 (2d6).",
        "- **Armor Class:** 6 \\[13\\]\n- **Hit Dice:** 3\\*\n- **HP:** 13\n"
        "- **Attacks:** 2 × claw (1d4) or 1 × bite (1d8 + poison)\n- **Saves:** Death 12, Wands 13, Spells 16\n"
        "- **Morale:** 8\n- **Alignment:** Neutral\n- **Appearing:** 1d4 (2d6)",
        "| | |\n|--|--|\n| **AC** | 6 [13] |\n| HD | 3* (13hp) |\n| Att | 2 × claw (1d4) or 1 × bite (1d8 + poison) |\n"
        "| SV | D12 W13 S16 |\n\n| ML | AL | NA |\n|:-:|:-:|:-:|\n| 8 | Neutral | 1d4 (2d6) |",
    ],
)
@pytest.mark.parametrize(
    "ability",
    ["- **Sticky tongue:** Drags its prey. Then bites.", "#### Sticky tongue\nDrags its prey. Then bites."],
)
def test_labels_are_read_in_a_line_a_list_or_a_table(tmp_path, stats, ability):
    text = f"## Cart Toad\n\nA toad as big as a cart.\n\n{stats}\n\n### Abilities\n\n{ability}\n"
    done = imported(tmp_path, {"toad.md": text})
    assert (done.entries, done.problems) == ({"Cart Toad": TOAD}, [])


def test_a_label_that_no_field_has_is_kept_and_reported(tmp_path):
    done = imported(
        tmp_path, {"rat.md": "# Rat\n**AC** 9 [10], **HD** 1-1, **TT** None, **ML** 5\nSmell: bad\n"}
    )
    assert done.entries["Rat"] == {
        "system": "old-ways",
        "ac": "9 [10]",
        "hd": "1-1",
        "morale": 5,
        "notes": "**TT** None\n\nSmell: bad",
    }
    assert done.problems == [(2, 30, "kept-as-text"), (3, 1, "kept-as-text")]


def test_labelled_markdown_is_read_by_several_patterns_and_its_sections(tmp_path):
    text = """\
# MIRE HULK

***Tier 2 Bruiser***
*Mud that walks.*
**Motives & Tactics:** Drag under, smother

> **Difficulty:** 14 | **Thresholds:** 8/15 | **HP:** 7 | **Stress:** 3
> **ATK:** −1 | **Fist:** 1d12+2 phy
> **Experience:** Lying in Wait +2, Swimming +1

## FEATURES

***Slow (2) - Passive:*** It acts late.

HP 0 ends this.

***Engulf - Action:*** Choose one:
- Hold - Action: a foe.
- Let go.

# GNAT

Tier 1 Minion
Difficulty: 8 | Thresholds: None | HP: 1 | Stress: 1 | ATK: +0
"""
    done = imported(tmp_path, {"foes.md": text})
    assert done.problems == []
    assert done.entries["Gnat"] == {
        "system": "thresholds",
        "tier": 1,
        "type": "minion",
        "difficulty": 8,
        "hp": 1,
        "stress": 1,
        "attack": 0,
    }
    assert done.entries["Mire Hulk"] == {
        "system": "thresholds",
        "tier": 2,
        "type": "bruiser",
        "motives": ["drag under", "smother"],
        "difficulty": 14,
        "thresholds": {"major": 8, "severe": 15},
        "hp": 7,
        "stress": 3,
        "attack": -1,
        "weapon": "Fist",
        "damage": "1d12+2",
        "damage_type": "phy",
        "experience": {"lying in wait": 2, "swimming": 1},
        "features": [
            {"name": "Slow (2)", "type": "passive", "text": "It acts late.\n\nHP 0 ends this."},
            {"name": "Engulf", "type": "action", "text": "Choose one:\n\n- Hold - Action: a foe.\n- Let go."},
        ],
        "description": "*Mud that walks.*",
    }


def test_a_fifth_edition_block_in_markdown_is_read_whole(tmp_path):
    text = """\
___
> ## Kiln Wisp
>*Small elemental (fire), chaotic neutral*
> ___
> - **Armor Class** 13 (natural armor)
> - **Hit Points** 9 (2d6 + 2)
> - **Speed** 10 ft., fly 40 ft. (hover)
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|6 (−2)|16 (+3)|12 (+1)|8 (-1)|10 (+0)|11 (+0)|
>___
> - **Saving Throws** Wisdom +2, Dex +5
> - **Damage Resistances** cold; piercing and slashing from nonmagical attacks
> - **Senses** darkvision 60 ft., passive Perception 10
> - **Languages** —
> - **Challenge** 1/2 (100 XP)
> ___
> ***Glow.*** It sheds light.
>
> Small sparks follow it, and go out.
> ### Actions
> ***Flare (Recharge 5–6).*** *Hit:* 3 (1d6) fire damage.
"""
    done = imported(tmp_path, {"wisp.md": text})
    assert done.problems == []
    assert done.entries["Kiln Wisp"] == {
        "system": "fifth-edition",
        "size": "small",
        "type": "elemental",
        "subtype": "fire",
        "alignment": "chaotic neutral",
        "ac": "13 (natural armor)",
        "hp": 9,
        "hit_dice": "2d6 + 2",
        "speed": {"walk": 10, "fly": 40},
        "hover": True,
        "scores": {"str": 6, "dex": 16, "con": 12, "int": 8, "wis": 10, "cha": 11},
        "saves": {"dex": 5, "wis": 2},
        "resistances": ["cold", "piercing and slashing from nonmagical attacks"],
        "senses": {"darkvision": 60},
        "passive_perception": 10,
        "cr": "1/2",
        "xp": 100,
        "traits": [{"name": "Glow", "text": "It sheds light.\n\nSmall sparks follow it, and go out."}],
        "actions": [{"name": "Flare", "recharge": 5, "text": "*Hit:* 3 (1d6) fire damage."}],
    }


def test_a_game_with_one_pattern_and_no_other_help_loses_nothing(tmp_path):
    game = """
name: Bare
kinds:
  foe:
    fields: {grit: number, attacks: {each: {name: text, damage: dice, tags: words}}}
    read: "{name}: {grit} Grit, {luck} Luck, {attacks}"
"""
    text = "Imp: 3 Grit, 2 Luck, pin (d4, tiny) or jab (d6)\nIt giggles.\nMoth: 1 Grit, 9 Luck\n"
    done = imported(tmp_path, {"foes.txt": text}, {"bare": game})
    assert done.entries["Moth"] == {"system": "bare", "grit": 1, "notes": "luck: 9"}
    assert done.entries["Imp"]["attacks"] == [
        {"name": "pin", "damage": "d4", "tags": ["tiny"]},
        {"name": "jab", "damage": "d6"},
    ]
    assert done.entries["Imp"]["notes"] == "luck: 2\n\npin (d4, tiny) or jab (d6)\n\nIt giggles."
    assert [line for line, _, code in done.problems if code == "kept-as-text"] == [1, 1, 2, 3]


def test_a_game_may_give_a_field_further_labels_for_text(tmp_path):
    game = """
name: Bare
kinds:
  foe:
    fields: {grit: number, luck: number, gear: words}
    import: {labels: {grit: "pluck, true grit", gear: [carries]}}
"""
    done = imported(tmp_path, {"imp.md": "True Grit 3, Luck 2\nCarries: pin, cork"}, {"bare": game})
    assert done.entries == {"Imp": {"system": "bare", "grit": 3, "luck": 2, "gear": ["pin", "cork"]}}
    assert done.problems == []


def test_the_traces_of_a_pdf_are_mended_in_every_game(tmp_path):
    text = (
        f"Reed Heron\n{STATS}\n- A \ufb01sh-\neater, stand-\ning on one-\nor two-toed feet.\n--- Page 4 ---\n"
    )
    done = imported(tmp_path, {"heron.txt": text})
    abilities = ["A fish-eater, standing on one- or two-toed feet."]
    assert (done.entries, done.problems) == ({"Reed Heron": NUMBERS | {"abilities": abilities}}, [])


def test_a_number_may_stand_under_its_label(tmp_path):
    scores = {"str": 6, "dex": 16, "con": 12, "int": 8, "wis": 10, "cha": 11}
    column = "".join(f"{name.upper()}\n{score} ({(score - 10) // 2:+})\n" for name, score in scores.items())
    head = "Kiln Wisp\nSmall elemental, unaligned\nArmor Class\n13\nHit Points 7 (2d6)\nSpeed 10 ft.\n"
    done = imported(tmp_path, {"wisp.txt": f"{head}{column}Challenge 1/2 (100 XP)\n"})
    assert (done.entries["Kiln Wisp"]["ac"], done.entries["Kiln Wisp"]["scores"]) == (13, scores)
    assert done.problems == []

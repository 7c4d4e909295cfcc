"""The habits of people's own files, each on an invented creature."""

from pathlib import Path

import pytest

from support.importing import imported, imported_from

CASES = Path(__file__).parent / "cases"
STATS = """\
Armor Class 12
Hit Points 9 (2d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
10 10 10 10 10 10
"""
KIND, CR = "Small fey, neutral\n", "Challenge 1 (200 XP)\n"
WISP = f"{KIND}{STATS}{CR}"
NUMBERS = "4 HP, 8 STR, 11 DEX, 9 WIL"


def read(folder, text):
    return imported(folder, {"a.md": text}, {})


def codes(done):
    return [code for _, _, code in done.problems]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (f"# Wisp\n## Lore\nIt glows.\n## Stat Block\n{WISP}", {"description": "**Lore**\n\nIt glows."}),
        (f"# Wisp\n## Combat\n{WISP}", {"description": None}),
        (f"#### Wisp\n\nWisp\n{WISP}", {"description": None}),
        (
            f"# Wisp\n```ad-statblock\ntitle: Wisp\n{WISP}Skills ⏤\n```".replace("2d8", "`2d8`"),
            {"hit_dice": "2d8"},
        ),
        (f"# Wisp\n{WISP}".replace("STR", "## Stat Block\nSTR"), {"description": None}),
        (
            f"# Wisp\n{WISP}".replace(
                "STR DEX CON INT WIS CHA\n10 10 10 10 10 10",
                "**Abilities:** STR 8 (-1), DEX 14 (+2), CON 10 (+0), INT 9 (-1), WIS 7 (-2), CHA 6 (-2)",
            ),
            {"scores": {"str": 8, "dex": 14, "con": 10, "int": 9, "wis": 7, "cha": 6}},
        ),
        (
            f"# Wisp\n{WISP}\nactions:\n- Hop. It hops 5 feet.",
            {"actions": [{"name": "Hop", "text": "It hops 5 feet."}]},
        ),
        (f"Wisp\nWisp\n{WISP}", {"description": None}),
        (f"# Wisp (CR 1/2)\n{KIND}{STATS}", {"cr": "1/2"}),
        (f"# Wisp\nSmall, Fey, Neutral\n{STATS}{CR}", {"type": "fey", "other_sizes": None}),
        (f"# Wisp\n{KIND}\nIt glows in the dark.\n\n{STATS}{CR}", {"description": "It glows in the dark."}),
        (
            f"# Wisp\n\n| Stat | Value |\n|-|-|\n| Size | Small |\n| Type | Fey |\n\n{STATS}{CR}",
            {"description": None},
        ),
        (f"# Wisp\n{WISP}".replace("30 ft.", "5 ft., 30 ft. fly"), {"speed": {"walk": 5, "fly": 30}}),
        (f"# Wisp\n{WISP}".replace("9 (2d8)", "1 (1d4 - 2)"), {"hp": 1}),
        (
            f"# Wisp\n{WISP}Condition Immunity: paralysed, blind",
            {"condition_immunities": ["paralyzed", "blinded"]},
        ),
        (f"---\nsize: Small\nac: 12\n---\n# Wisp\n{WISP}", {"notes": None}),
        (f"# Wisp\n{WISP}## Legendary Actions (2/Round)\n**Hop.** It hops.", {"legendary_uses": 2}),
        (
            f"# Wisp\n{WISP}Legendary Actions\nCan take 2 legendary actions.\n\nHop. It hops 5 feet.",
            {"legendary_uses": 2},
        ),
    ],
)
def test_a_habit_is_read_with_nothing_left_over(tmp_path, text, fields):
    done = read(tmp_path, text)
    assert ({key: done.entries["Wisp"].get(key) for key in fields}, done.problems) == (fields, [])


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("Zap — Melee Attack Roll: +2", {"Zap": "Melee Attack Roll: +2"}),
        ("Zap.(Lit Only). It zaps.", {"Zap (Lit Only)": "It zaps."}),
        ("- **Zap**. It zaps.\n- **Hop**: It hops.", {"Zap": "It zaps.", "Hop": "It hops."}),
        ("Zap. Fail-\nure: It is ad-\nrift and a-\nglow.", {"Zap": "Failure: It is adrift and a-glow."}),
        (
            "Zap. Bludg-\neoning, with a two-\nhanded club in a 20-\nfoot-\nradius, or claw-\nlike hands.",
            {"Zap": "Bludgeoning, with a two-handed club in a 20-foot-radius, or claw-like hands."},
        ),
        (
            "- **Zap.** It casts:\n    - At will: glow\n    - 1/day: fog",
            {"Zap": "It casts:\n\n- At will: glow\n- 1/day: fog"},
        ),
        ("Zap. A lantern or a lan-\ntern-fly.", {"Zap": "A lantern or a lantern-fly."}),
        (
            "Zap. Melee Attack Roll: +2, reach 5 ft. 3 (1d6) Fire damage.",
            {"Zap": "Melee Attack Roll: +2, reach 5 ft. 3 (1d6) Fire damage."},
        ),
    ],
)
def test_an_action_gets_its_name_and_its_words(tmp_path, text, actions):
    done = read(tmp_path, f"# Wisp\n{WISP}## Actions\n{text}")
    assert {each["name"]: each["text"] for each in done.entries["Wisp"]["actions"]} == actions


@pytest.mark.parametrize(
    "text",
    [
        f"Wisp\n{WISP}".replace(" ", "\t"),
        f"**Wisp** _{KIND.strip()}_\n\n{STATS}{CR}",
    ],
)
def test_tabs_may_part_words_and_a_name_may_share_its_line(tmp_path, text):
    done = read(tmp_path / "a", text)
    assert (done.entries, done.problems) == (read(tmp_path / "b", f"# Wisp\n{WISP}").entries, [])


def test_a_heading_that_ends_as_a_sections_does_stands_for_it_once(tmp_path):
    done = read(
        tmp_path, f"# Wisp\n{WISP}## Epic Actions\n***Zap.*** It deals 1d6.\n## Past Actions\nIt hid 1d4."
    )
    wisp = done.entries["Wisp"]
    assert wisp["actions"] == [{"name": "Zap", "text": "It deals 1d6."}]
    assert (wisp["description"], done.problems) == (
        "**Past Actions**\n\nIt hid 1d4.",
        [(9, 4, "assumed"), (11, 4, "assumed")],
    )


def test_lore_between_two_frames_goes_to_the_creature_that_it_names_in_bold(tmp_path):
    wisp, imp = (f"> ## {name}\n> " + WISP.strip().replace("\n", "\n> ") for name in ("Wisp", "Imp"))
    done = read(tmp_path, f"{wisp}\n\nA **wisp** glows.\n\nAll **imps** lie.\n\nThey grin.\n\n{imp}")
    assert {name: entry["description"] for name, entry in done.entries.items()} == {
        "Wisp": "A **wisp** glows.",
        "Imp": "All **imps** lie.\n\nThey grin.",
    }


ZAP = "Zap. Melee Weapon Attack: +2 to hit. Hit: 3 (1d6) fire damage."
ZAPS = [{"name": name, "text": ZAP[5:]} for name in ("Zap", "Big Zap")]
SAVES = "|Score|10|10|10|10|10|10|\n|Modifier|+0|+0|+0|+0|+0|+0|\n|Saving Throw|+0|+2|+0|+0|+0|+0|"


@pytest.mark.parametrize(
    ("old", "new", "fields"),
    [
        ("1 (200 XP)", "5\nXP 1,800 Proficiency Bonus +3", {"xp": 1800, "proficiency": 3}),
        (
            f"Wisp\n{KIND}",
            "**Wisp** _Small fey_ _It glows._\n",
            {"type": "fey", "description": "_It glows._"},
        ),
        (
            "Weapon Attack: +2 to hit. Hit: 3 (1d6) fire dam",
            "Wea- pon Attack: +2 to hit. Hit: 3 (1d6) fire dam- ",
            {"actions": ZAPS[:1]},
        ),
        (
            ZAP,
            "Zap. One- or two- handed, it deals 2 dam- age.",
            {"actions": [{"name": "Zap", "text": "One- or two-handed, it deals 2 damage."}]},
        ),
        (
            ZAP,
            "Zap. Its claw- sharp as ice- deals 2.",
            {"actions": [{"name": "Zap", "text": "Its claw- sharp as ice- deals 2."}]},
        ),
        (
            "Speed",
            "Resistances nonmagical bludgeoning, piercing, and slashing\nSpeed",
            {"resistances": ["nonmagical bludgeoning", "nonmagical piercing", "nonmagical slashing"]},
        ),
        ("Wisp", "=== Wisp ===", {"description": None}),
        ("Actions", "--ACTIONS--", {"actions": ZAPS[:1]}),
        ("Actions", "Kin. It adds its bonus\nACTIONS", {"actions": ZAPS[:1]}),
        (
            ZAP,
            f"{ZAP} Big {ZAP}\nHop. It hops 5 feet.",
            {"actions": [*ZAPS, {"name": "Hop", "text": "It hops 5 feet."}]},
        ),
        ("30 ft.", "30 ft.. swim 20 ft. fly 5 ft.", {"speed": {"walk": 30, "swim": 20, "fly": 5}}),
        ("Speed", "Initiative --1 (9)\nSpeed", {"initiative": -1}),
        ("Zap.", "Zap (Recharge 5--6).", {"actions": [ZAPS[0] | {"recharge": 5}]}),
        ("neutral", "neutral | Initiative +4", {"alignment": "neutral", "initiative": 4}),
        (KIND, "Size: Small (2 ft. tall)\nType: fey\n", {"size": "small", "notes": "2 ft. tall"}),
        (
            "STR DEX CON INT WIS CHA\n10 10 10 10 10 10",
            f"\n||STR|DEX|CON|INT|WIS|CHA|\n{'|--' * 7}|\n{SAVES}\n",
            {"saves": {"dex": 2}},
        ),
    ],
)
def test_another_way_to_type_a_line_gives_its_values(tmp_path, old, new, fields):
    done = read(tmp_path, f"Wisp\n{WISP}Actions\n{ZAP}".replace(old, new))
    assert ({key: done.entries["Wisp"].get(key) for key in fields}, done.problems) == (fields, [])


@pytest.mark.parametrize("name", ["Gear Guardian", "Speed Demon", "Treasure Mimic"])
def test_a_name_may_start_with_a_label(tmp_path, name):
    done = read(tmp_path / "a", f"{name}\n{WISP}")
    assert (done.entries, done.problems) == (
        {name: read(tmp_path / "b", f"Wisp\n{WISP}").entries["Wisp"]},
        [],
    )


def test_a_footer_that_is_a_web_site_is_no_action(tmp_path):
    done = read(tmp_path, f"Wisp\n{WISP}Actions\n{ZAP}\n\nexample.com")
    assert (done.entries["Wisp"]["actions"], codes(done)) == (ZAPS[:1], ["left-out"])


def test_an_attack_may_have_two_uses_and_a_word_about_its_creature(tmp_path):
    wisp = read(tmp_path, f"# Wisp\n{NUMBERS}, cold fire (d8) or (d6 _blast_) _detachment_").entries["Wisp"]
    assert wisp["detachment"] is True
    assert wisp["attacks"] == [
        {"name": "cold fire", "damage": "d8"},
        {"name": "cold fire", "damage": "d6", "tags": ["blast"], "alternative": True},
    ]


def test_words_may_follow_an_attacks_dice_or_its_brackets(tmp_path):
    wisp = read(tmp_path, f"# Wisp\n{NUMBERS}, sting (d8+d6 to both), sling (d6) (rarely)").entries["Wisp"]
    assert [(each["damage"], each["tags"]) for each in wisp["attacks"]] == [
        ("d8+d6", ["to both"]),
        ("d6", ["rarely"]),
    ]


def test_a_row_of_encounters_may_start_with_how_many_come(tmp_path):
    done = read(tmp_path, f"1. **Boar** - {NUMBERS}\n2. d4 **Wolves** - {NUMBERS}")
    assert done.entries["Wolves"] == done.entries["Boar"] | {"notes": "d4"}


def test_what_is_kept_in_the_notes_has_no_link_that_would_stop_a_build(tmp_path):
    done = read(tmp_path, f"# Wisp\n{WISP}".replace("Speed", "**Home:** [The Fen](../fen.md)\nSpeed"))
    assert (done.entries["Wisp"]["notes"], codes(done)) == ("**Home:** The Fen", ["kept-as-text"])


def test_end_effect_below_an_ability_is_a_trait(tmp_path):
    more = (
        "Duck ( Triggered Action)\nTrigger It is hit.\nEffect It ducks.\nEnd Effect\nIt can end one effect.\n"
    )
    done = read(tmp_path, (CASES / "draw-steel-paste.txt").read_text("utf-8") + more)
    _, duck, ending = done.entries["Mire Drudge"]["features"]
    assert (duck["name"], ending) == ("Duck", {"name": "End Effect", "text": "It can end one effect."})


def test_a_bracket_that_is_never_closed_takes_in_no_bullet(tmp_path):
    done = read(tmp_path, f"# Wisp\n{NUMBERS}, staff ((d6)\n- Glows, and hums.")
    assert done.entries["Wisp"]["abilities"] == ["Glows, and hums."]


def test_a_stat_block_that_was_run_into_a_heading_is_reported(tmp_path):
    done = read(tmp_path, f"# Wisp\n{WISP}\n# Imp {' '.join(WISP.split())}\n")
    assert (list(done.entries), done.problems) == (["Wisp"], [(10, 3, "left-out")])


def test_rules_under_a_heading_that_is_no_field_are_reported(tmp_path):
    done = read(tmp_path, f"# Wisp\n{WISP}## Villain Actions\n**Flare.** It flares.")
    assert ("Flare" in done.entries["Wisp"]["description"], done.problems) == (True, [(9, 4, "assumed")])


@pytest.mark.parametrize(
    ("tail", "attack", "abilities"),
    [
        ("oar (d6) when wet", {"name": "oar", "damage": "d6", "tags": ["when wet"]}, []),
        ("long oar d6.", {"name": "long oar", "damage": "d6"}, []),
        ("oar, hook or boot (d6)", {"name": "oar, hook or boot", "damage": "d6"}, []),
        ("oar (d6), stare (save or flee)", {"name": "oar", "damage": "d6"}, ["Stare (save or flee)"]),
        ("oar (d6). Wants a boat.", {"name": "oar", "damage": "d6"}, ["Wants a boat."]),
    ],
)
def test_what_follows_a_stat_line_is_an_attack_or_else_an_ability(tmp_path, tail, attack, abilities):
    done = read(tmp_path, f"# Rower\n{NUMBERS}, {tail}\n- Abilities fade by day.")
    rower = done.entries["Rower"]
    assert (rower["attacks"], rower["abilities"]) == ([attack], [*abilities, "Abilities fade by day."])
    assert codes(done) == ["assumed"] * len(abilities)


def test_creatures_are_found_in_an_adventures_sentences_and_tables(tmp_path):
    sentence = f"Two **Weir Rats** ({NUMBERS}, bite (d4)) chase a newt [{NUMBERS}, tail (d6)] all day."
    done = read(
        tmp_path,
        f"## Weir\n{sentence}\n\n| d2 | Meeting |\n|-|-|\n| 1 | **Eel** {NUMBERS}, nip (d8) |\n"
        f"| 2 | 1d4 Rowers: {NUMBERS}, oar (d10) |\n\n"
        "| Foe | HP | STR | DEX | WIL | Attack |\n|-|-|-|-|-|-|\n| Pike | 4 | 8 | 11 | 9 | Jaws d12 |\n"
        "| Carp | 4 | 8 | 11 | 9 | Fin d4 |\n",
    )
    assert {name: (each["wil"], each["attacks"][0]["damage"]) for name, each in done.entries.items()} == {
        "Weir Rats": (9, "d4"),
        "Newt": (9, "d6"),
        "Eel": (9, "d8"),
        "Rowers": (9, "d10"),
        "Pike": (9, "d12"),
        "Carp": (9, "d4"),
    }
    assert (done.entries["Newt"]["description"], done.problems) == (sentence, [(4, 1, "left-out")])


def test_a_copy_of_a_web_pages_table_has_each_value_over_its_label(tmp_path):
    done = imported_from([CASES / "draw-steel-table-copy.txt"], tmp_path)
    warden = done.entries["Bog Warden"]
    wanted = {"level": 1, "role": "brute", "stamina": 15, "movement": ["swim"], "weaknesses": ["fire 3"]}
    assert ({key: warden[key] for key in wanted}, len(warden["features"]), done.problems) == (wanted, 3, [])


def test_a_copy_of_our_own_page_names_its_actions(tmp_path):
    bell = imported_from([CASES / "page-the-unrung-bell.txt"], tmp_path).entries["The Unrung Bell"]
    named = [(each["name"], each.get("recharge")) for each in bell["actions"]]
    assert named == [("Two Swings", None), ("Rim", None), ("The Note", 6)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"Wisp\n{WISP}Actions\nOn a whim, the floor of the\nhall shakes and\nrattles.\n", "Lines 10 to 12"),
        ("It was a dark and\nwet night.\n\nImp (Difficulty -1). HP 6, Armor 0, Speed 10.\n", "Lines 1 to 2"),
    ],
)
def test_a_wrapped_paragraph_with_no_place_is_reported_to_its_last_line(tmp_path, text, lines):
    assert read(tmp_path, text).messages.startswith(lines)

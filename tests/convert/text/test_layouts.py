"""Stat blocks as people hold them: in Markdown, in HTML, and copied from a PDF or a web page."""

import random
import re
import textwrap
from collections import Counter
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from foefolio.convert.documents import Document
from foefolio.convert.formats import formats_of
from foefolio.convert.importing import canonical
from foefolio.game_file.registry import Games
from support.importing import imported, imported_from
from support.sites import ROOT

CASES = Path(__file__).parent / "cases"


def case(name):
    return (CASES / name).read_text(encoding="utf-8")


def scores(*numbers):
    return dict(zip(("str", "dex", "con", "int", "wis", "cha"), numbers, strict=True))


def names(items):
    return [item["name"] for item in items]


HERON = {"system": "fifth-edition", "ac": 14, "hp": 45, "saves": {"dex": 5}, "initiative": 5, "cr": 2}
HERON["scores"] = scores(14, 16, 14, 6, 12, 8)
STALKER = {"scores": scores(12, 15, 13, 8, 11, 7), "traits": ["Stillness"], "actions": ["Rake"]}
HEAVE = {"name": "Heave", "recharge": 5, "text": "One creature within 5 feet is pushed 10 feet."}
HALBERD = {"name": "halberd", "damage": "d10", "tags": ["bulky"]}
LORE = "**Toll keepers** live beside their bridges. They know every carter by name."


@pytest.mark.parametrize(
    ("file", "name", "fields"),
    [
        (
            "layout-2024.md",
            "Cinder Heron",
            HERON | {"immunities": ["fire", "poison"], "condition_immunities": ["poisoned"]},
        ),
        ("paste-2024.txt", "Cinder Heron", HERON),
        ("comment-in-heading.md", "Lock Keeper", {"actions": ["Staff", HEAVE]}),
        ("gmbinder-lore.md", "Toll Keeper", {"actions": ["Staff"], "description": LORE}),
        (
            "gmbinder-legendary.md",
            "Bell Warden",
            {"legendary_uses": 2, "legendary_actions": ["Swing", "Toll"]},
        ),
        ("two-sizes.md", "Gate Sneak", {"size": "medium", "other_sizes": ["small"], "type": "humanoid"}),
        (
            "several-sizes.md",
            "Gate Brute",
            {"size": "medium", "other_sizes": ["large", "huge"], "type": "humanoid"},
        ),
        ("paste-wrapped-lines.txt", "Reed Stalker", STALKER | {"actions": ["Rake", "Mud Spit"]}),
        ("paste-scores-row.txt", "Reed Stalker", STALKER),
        ("paste-scores-column.txt", "Reed Stalker", STALKER),
        (
            "homebrewery-v3.md",
            "Tallow Hound",
            {
                "ac": "14 (natural armor)",
                "hp": 26,
                "cr": 1,
                "traits": ["Wick", "Soft Paws"],
                "actions": ["Bite"],
            },
        ),
        ("label-full-stop.md", "Weir Keeper", {"hp": 11, "hit_dice": "2d8 + 2", "cr": "1/8"}),
        ("table-without-edge-pipes.md", "Dyke Keeper", {"scores": scores(12, 10, 12, 10, 12, 10)}),
        ("cr-zero.md", "Gate Newt", {"cr": 0}),
        ("skill-note.md", "Gate Shade", {"skills": {"stealth": "4 (+6 in fog)"}}),
        ("no-alignment.md", "Gate Guard", {"size": "medium", "type": "humanoid", "subtype": "orc"}),
        (
            "markup.html",
            "Fen Bat",
            {"hp": 1, "scores": scores(2, 15, 8, 2, 12, 4), "traits": ["Echo"], "actions": ["Bite"]},
        ),
        ("cairn-tail.md", "Eel Guard", {"armor": 1, "attacks": ["knife"]}),
        (
            "cairn-tail.md",
            "Sedge Captain",
            {"attacks": [HALBERD, HALBERD | {"name": "bow", "damage": "d6", "alternative": True}]},
        ),
        ("cairn-label-first.md", "Bog Reeve", {"wil": 13, "attacks": [{"name": "crook", "damage": "d8"}]}),
        (
            "draw-steel-paste.txt",
            "Mire Drudge",
            {"level": 1, "organization": "horde", "role": "brute", "stamina": 20},
        ),
    ],
)
def test_a_layout_is_read_with_nothing_left_over(tmp_path, file, name, fields):
    done = imported_from([CASES / file], tmp_path)
    assert done.problems == []
    for key, wanted in fields.items():
        value = done.entries[name][key]
        if isinstance(value, list) and isinstance(value[0], dict):
            value = [
                item["name"] if isinstance(w, str) else item for item, w in zip(value, wanted, strict=True)
            ]
        assert value == wanted, key


def test_a_wrapped_action_keeps_all_its_sentences(tmp_path):
    spit = imported_from([CASES / "paste-wrapped-lines.txt"], tmp_path).entries["Reed Stalker"]["actions"][1]
    assert spit["recharge"] == 5
    assert spit["text"].endswith("Dexterity saving throw. On a failure it takes 7 (2d6) acid damage.")


def test_a_score_that_a_stat_line_leaves_out_is_assumed_and_said_to_be(tmp_path):
    done = imported_from([CASES / "cairn-omitted-scores.md"], tmp_path)
    assert [done.entries["Moss Tinker"][key] for key in ("str", "dex", "wil")] == [10, 14, 10]
    assert (done.problems, "STR 10, WIL 10" in done.messages) == ([(1, 6, "assumed")], True)


def test_no_score_is_assumed_beside_the_numbers_of_another_game(tmp_path):
    done = imported(tmp_path, {"odd.md": "## Odd\nSTR 14, DEX 10, CHA 8, 6 HP, club (d6)\n"}, {})
    assert (done.entries, len(done.problems)) == ({}, 1)


def test_stat_lines_are_read_as_they_are_typed_and_a_bad_one_stops_no_other(tmp_path):
    done = imported_from([CASES / "cairn-typed.md"], tmp_path)
    assert {
        name: (entry["hp"], entry["wil"], names(entry["attacks"])) for name, entry in done.entries.items()
    } == {
        "Goblin": (4, 8, ["spear"]),
        "Rat King": (6, 7, ["bite"]),
        "Piped": (5, 12, ["claw x2", "tail"]),
        "Spaced": (3, 8, ["Sword"]),
        "Two Lines": (5, 9, ["Sword", "bow"]),
    }
    assert [(line, code) for line, _, code in done.problems] == [(7, "missing-field"), (23, "missing-field")]


def test_a_brew_keeps_its_lore_apart_and_loses_its_page_marks(tmp_path):
    done = imported_from([CASES / "brew.md"], tmp_path)
    cat, druid = done.entries["Mire Cat"], done.entries["Hedge Druid"]
    assert cat["description"] == "They hunt at dusk. Nobody likes them.\n\n**Habits**\n\nThey purr."
    assert (cat["scores"], cat["saves"], cat["proficiency"]) == (scores(8, 16, 12, 3, 12, 6), {"dex": 5}, 2)
    assert names(cat["traits"] + cat["actions"]) == ["Speed Burst", "Spellcasting", "Claw", "Yowl"]
    assert names(druid["traits"] + druid["actions"]) == ["Shifting", "Spellcasting", "Step", "Staff"]
    assert druid["traits"][1]["text"].endswith("2nd level (3 slots): *moonbeam*")
    assert druid["description"] == "**Variant: Nets**\n\n***Net.*** It throws one.\n\nDruids keep hedges."
    assert [line for line, _, _ in done.problems] == [8, 58, 105, 106, 107]


def test_a_picture_within_a_line_is_left_out_and_lore_stays_with_its_creature(tmp_path):
    picture = "![hound](https://example.com/a-b.jpg) {width:325px,mix-blend-mode:multiply}"
    lore = "## Tallow Hound\nIt drips.\n\n### Habitat & Ecology\nIt haunts chapels.\n\n"
    text = lore + case("homebrewery-v3.md").replace("40 ft.", f"40 ft.{picture}")
    done = imported(tmp_path, {"a.md": text})
    hound = done.entries["Tallow Hound"]
    assert hound["speed"] == {"walk": 40}
    assert hound["description"] == "It drips.\n\n**Habitat & Ecology**\n\nIt haunts chapels."
    assert done.problems == [(13, 26, "picture-left-out")]


@pytest.mark.parametrize(
    ("bonus", "damage", "words"),
    [
        ("`dice: d20+4` (+4)", "`dice: 1d8 + 2|avg|noform` (`1d8 + 2`)", "1d8 + 2"),
        ("`dice: d20+4` (`+4`)", "6 (`dice: 1d8 + 2`)", "6 (1d8 + 2)"),
        ("`+4`", "`dice:1d8+2|text(6)` (`1d8 + 2`)", "6 (1d8 + 2)"),
        ("dice:1d20+4|noform|noparens|text(+4)", "dice:1d8+2|noform|avg|text(6) (1d8 + 2)", "6 (1d8 + 2)"),
    ],
)
def test_dice_of_obsidians_roller_are_read_as_a_stat_block_prints_them(tmp_path, bonus, damage, words):
    text = case("homebrewery-v3.md").replace("+4 to", f"{bonus} to").replace("6 (1d8 + 2)", damage)
    done = imported(tmp_path, {"a.md": text.replace("on stone.", "on stone. Hit dice: 2d6 (2d6).")})
    hound = done.entries["Tallow Hound"]
    assert hound["actions"][0]["text"] == (
        f"*Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* {words} piercing damage."
    )
    assert (hound["traits"][1]["text"], done.problems) == (
        "It makes no sound on stone. Hit dice: 2d6 (2d6).",
        [],
    )


def test_creatures_that_follow_one_another_in_plain_text_all_come_through(tmp_path):
    done = imported_from([CASES / "web-page.txt"], tmp_path)
    assert {name: entry["scores"]["dex"] for name, entry in done.entries.items()} == {
        "Ash Drake": 10,
        "Soot Mite": 14,
        "Loose Knight": 11,
    }
    drake = done.entries["Ash Drake"]
    assert (drake["legendary_uses"], drake["legendary_actions"]) == (
        3,
        [{"name": "Detect", "text": "The drake looks."}],
    )
    assert drake["description"].startswith("Ash drakes nest")
    assert done.problems == [(38, 1, "assumed")]


@pytest.mark.parametrize(
    "grid",
    [
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n12 (+1) 15 (+2) 13 (+1) 8 (−1) 11 (+0) 7 (−2)",
        "STR\tDEX\tCON\n12\t15\t13\nINT\tWIS\tCHA\n8\t11\t7",
        "S tr 12 +1 +1 De x 15 +2 +2 Con 13 +1 +1\nInt 8 −1 −1 W is 11 +0 +0 Cha 7 −2 −2",
        "STR\n12\n(+1)\nDEX\n15\n(+2)\nCON\n13\n(+1)\nINT\n8\n(-1)\nWIS\n11\n(0)\nCHA\n7\n(-2)",
        "| |STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|-|\n|Score|12|15|13|8|11|7|\n|Mod|+1|+2|+1|-1|+0|-2|",
        "12 15 13 8 11 7\nSTR DEX CON INT WIS CHA",
    ],
)
def test_scores_are_read_in_any_arrangement(tmp_path, grid):
    done = imported(tmp_path, {"a.txt": re.sub("STR.*\n.*", grid, case("paste-scores-row.txt"))}, {})
    entry = done.entries["Reed Stalker"]
    assert (entry["scores"], "saves" in entry, done.problems) == (STALKER["scores"], False, [])


def test_page_numbers_and_running_heads_reach_no_text_and_are_reported(tmp_path):
    text = case("paste-wrapped-lines.txt")
    paged = text.replace("looks like", "41\nBeasts of the Fen\nlooks like").replace(
        "throw. On", "Beasts of the Fen\n42\nthrow. On"
    )
    done = imported(tmp_path / "a", {"a.txt": paged}, {})
    assert done.entries == imported(tmp_path / "b", {"a.txt": text}, {}).entries
    assert done.problems == [(line, 1, "left-out") for line in (14, 15, 22, 23)]


def test_wrapped_text_that_is_left_out_is_reported_to_its_last_line(tmp_path):
    done = imported(tmp_path, {"a.md": "Hello there\nand good day.\n\n" + case("cairn-tail.md")}, {})
    assert (done.problems, done.messages[:12]) == ([(1, 1, "left-out")], "Lines 1 to 2")


def test_many_saves_are_no_stat_line_of_another_creature(tmp_path):
    text = case("cr-zero.md") + "**Saving Throws** Dex +5, Con +4, Wis +6, Cha +8\n"
    saves = imported(tmp_path, {"a.md": text}, {}).entries["Gate Newt"]["saves"]
    assert saves == {"dex": 5, "con": 4, "wis": 6, "cha": 8}


def test_a_sites_own_game_needs_only_its_fields(tmp_path):
    game = """
name: Lanterns
kinds:
  haunt:
    fields:
      dread: number
      wick: {type: number, also: life}
      knacks: {keys: [body, mind, soul], type: number}
      fears: words
      blows: {each: {name: text, damage: dice}}
      tricks: {each: {name: text, text: prose}}
"""
    text = "Gloam\n3 Dread, Life 7, chill (d6)\nBODY MIND SOUL\n1 2 3\nFears salt, bells\nTricks\nFade. It is not\nthere.\n"
    done = imported(tmp_path, {"a.txt": text}, {"lanterns": game})
    assert done.entries["Gloam"] == {
        "system": "lanterns",
        "dread": 3,
        "wick": 7,
        "knacks": {"body": 1, "mind": 2, "soul": 3},
        "fears": ["salt", "bells"],
        "blows": [{"name": "chill", "damage": "d6"}],
        "tricks": [{"name": "Fade", "text": "It is not there."}],
    }
    assert done.problems == []


def test_a_pasted_ability_has_its_head_and_tiers(tmp_path):
    assert imported_from([CASES / "draw-steel-paste.txt"], tmp_path).entries["Mire Drudge"]["features"] == [
        {
            "name": "Sodden Fist",
            "action": "main action",
            "signature": True,
            "keywords": ["melee", "strike", "weapon"],
            "distance": "Melee 1",
            "target": "One creature",
            "effects": [{"roll": 2, "tiers": ["4 damage", "6 damage; push 1", "7 damage; push 2"]}],
        }
    ]


def test_features_may_stand_under_headings_with_their_rolls(tmp_path):
    done = imported_from([CASES / "draw-steel-headings.md"], tmp_path / "a")
    pasted = imported_from([CASES / "draw-steel-paste.txt"], tmp_path / "b").entries["Mire Drudge"]
    drudge = done.entries["Mire Drudge"]
    fist, trait, flood = drudge["features"]
    assert (list(drudge["characteristics"].values()), drudge["movement"]) == ([2, 0, -1, 1, -2], ["swim"])
    assert ([fist], trait) == (
        pasted["features"],
        {"name": "Waterlogged", "text": "The drudge can't catch fire."},
    )
    assert (flood["name"], flood["villain_action"], flood["effects"][0]["roll"]) == ("Flood", 1, 2)
    assert done.problems == []


def test_the_letters_of_a_glyph_font_are_read_as_their_symbols(tmp_path):
    done = imported_from([CASES / "draw-steel-glyphs.txt"], tmp_path)
    cleaver, chief = done.entries["Reed Cleaver"], done.entries["Reed Chief"]
    assert [(each["size"], each["stamina"], each["free_strike"]) for each in (cleaver, chief)] == [
        ("1S", 4, 2),
        ("1S", 80, 4),
    ]
    assert names(cleaver["features"]) == ["Spring Cut", "Duck Under", "Slick Skin"]
    assert cleaver["features"][0]["target"] == "One creature or object per minion"
    assert cleaver["features"][0]["effects"][0]["tiers"] == [
        "2 damage",
        "4 damage; A<1 slowed (save ends)",
        "5 damage; M<2 prone",
    ]
    assert chief["features"][0]["effects"] == [
        {"roll": 3, "tiers": ["2 damage", "4 damage", "5 damage; P<WEAK frightened"]}
    ]
    assert [each["cost"] for each in done.entries["Frog Malice"]["features"]] == ["3 Malice", "5 Malice"]
    assert done.problems == [(26, 1, "left-out")]


@pytest.mark.parametrize(
    ("file", "stem", "lists"),
    [
        ("page-old-vigil.txt", "old-vigil", ["features"]),
        ("page-shoveltusk.txt", "shoveltusk", ["attacks"]),
        ("page-mirewater-hexwife.txt", "mirewater-hexwife", ["weapons", "spells"]),
        ("cards-opposition.txt", "skurling-fire-belcher", ["weapons"]),
        ("cards-opposition.txt", "tentacled-quigling", ["attacks"]),
    ],
)
def test_a_copy_of_our_own_page_or_card_gives_its_entry_back(tmp_path, file, stem, lists):
    folder = ROOT / ("content" if file.startswith("page") else "tests/fixtures/examples")
    written = YAML(typ="safe").load(next(folder.rglob(f"{stem}.yaml")))
    entry = imported_from([CASES / file], tmp_path).entries[written["name"]]
    for key in ("hp", "armor", "attributes", "stamina", "characteristics", "speed", "immunities"):
        assert (entry.get(key) or None) == (written.get(key) or None), key
    assert ", ".join(entry.get("carrying", ())) == ", ".join(written.get("carrying", ())).replace(
        "((coins))", "silver pieces"
    )
    assert entry["description"] == written["description"].strip()
    for key in lists:
        told = [
            [(each["name"], each.get("damage"), each.get("trigger")) for each in one[key]]
            for one in (entry, written)
        ]
        assert told[0] == told[1]


PIECES = [
    *"\n\n|*_>#():, 0",
    "\n\n",
    "<br>",
    "<td>",
    "<table>",
    "</table>",
    "{{monster\n",
    "\n}}\n",
    "&#42;",
    "STR ",
    "9 HP",
    "\nActions\n",
    "Level 1",
    "≤11 ",
    "²",
    "\u00ad",
]


def test_any_damage_gives_entries_or_placed_problems():
    dice, outcomes = random.Random(1), Counter()
    games = [Games()[name] for name in ("cairn", "fifth-edition", "draw-steel", "opposition")]
    readers = [(game, each) for game in games for each in formats_of(game).readers if ".txt" in each.suffixes]
    for path in sorted(CASES.iterdir()) * 2:
        text = case(path.name)
        for _ in range(dice.randint(1, 5)):
            at = dice.randrange(len(text))
            text = text[:at] + dice.choice(PIECES) + text[at + dice.randrange(12) :]
        for game, draft in (
            (game, draft) for game, reader in readers for draft in reader.read(Document(text))
        ):
            outcomes[canonical(draft, game, None) is None, draft.notes.failed] += 1
            assert all(0 < note.position.line <= text.count("\n") + 1 for note in draft.notes.items), text
    assert set(outcomes) == {(True, True), (False, False)}
    assert outcomes[False, False] > 25


def test_the_current_srd_imports_with_its_numbers_and_the_same_from_a_pdf(corpus, tmp_path):
    text = (corpus / "other-layouts/srd-5.2.md").read_text(encoding="utf-8")
    done = imported(tmp_path / "a", {"a.md": text}, {})
    blocks = re.findall(r"(?ms)^### ([^\n]+)\n(.*?)(?=^##[#]? |\Z)", text.replace("−", "-"))
    assert (done.problems, len(done.entries), len(blocks)) == ([], 164, 164)
    for name, block in blocks:
        entry = done.entries[name]
        for key in ("AC", "Initiative", "HP", "CR"):
            assert str(entry[key.lower()]) == re.search(rf"\*\*{key}\*\* \+?(\S+)", block)[1]
        for key, *cells in re.findall(r"<strong>(\w+)</strong></td>" + r"\s*<td>(.*?)</td>" * 3, block):
            assert entry["scores"][key.lower()] == int(cells[0])
            assert entry.get("saves", {}).get(key.lower(), int(cells[1])) == int(cells[2]), (name, key)
        lists = ("traits", "actions", "bonus_actions", "reactions", "legendary_actions")
        assert sum(len(entry.get(key, ())) for key in lists) == len(re.findall(r"(?m)^\*\*_", block)), name

    def words(entries):
        return re.sub(r"\\n(?:- )?|[*_\s]|- ", "", str(entries).replace("'", '"')).replace("\\", "")

    rows = re.sub(r"(?s)<tr>.*?</tr>", lambda row: " ".join(re.sub("<.*?>", " ", row[0]).split()), text)
    lines = re.sub(r"(?m)<.*?>|[*_]|^#+ |&emsp;", "", rows).split("\n")
    pdf = "\n".join(
        each for line in lines for each in textwrap.wrap(line.strip(), 48, break_on_hyphens=False)
    )
    assert words(imported(tmp_path / "b", {"a.txt": pdf}, {}).entries) == words(done.entries)


def test_every_stat_line_of_the_conversions_imports_with_its_numbers(corpus, tmp_path):
    for path in corpus.glob("other-layouts/cairn-conversions/*.md"):
        lines = re.findall(r"(?m)^[- ]*\d+ ?HP.*", path.read_text(encoding="utf-8"))
        entries = imported_from([path], tmp_path / path.stem).entries.values()
        keys = {"hp": None, "armor": 0, "str": 10, "dex": 10, "wil": 10}

        def shown(line, key, usual):
            found = re.search(rf"(?i)(\d+) ?{key}\b|\b{key} (\d+)", line)
            return int(found[1] or found[2]) if found else usual

        assert sorted([entry.get(key, 0) for key in keys] for entry in entries) == sorted(
            [shown(line, *pair) for pair in keys.items()] for line in lines
        ), path.name

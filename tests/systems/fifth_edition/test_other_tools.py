"""Other tools' data. `samples/` has one invented creature as each tool holds it, and as an author writes it."""

import json
import random
from pathlib import Path

import pytest

from foefolio.content.problems import UnreadableError
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Shelf, Shelved
from foefolio.convert.formats import formats_of
from foefolio.convert.importing import canonical
from foefolio.game_file.registry import Games
from support.importing import imported, imported_from
from support.playing import shelf_of
from support.sites import foefolio, make_site, write

HERE = Path(__file__).parent
SAMPLES = {path.name: path.read_text(encoding="utf-8") for path in sorted(HERE.glob("samples/*"))}
WRITTEN = SAMPLES.pop("written.yaml")
SCORES = ("str", "dex", "con", "int", "wis", "cha")


def read(folder, text, name="a.json"):
    return imported(folder, {name: text if isinstance(text, str) else json.dumps(text, indent=1)}, {})


def drake(sample):
    data = json.loads(SAMPLES[sample])
    inner = data if isinstance(data, list) else data.get("monster") or data.get("results")
    return inner[0] if inner else data.get("Creatures.x1", data)


def codes(done):
    return [code for _, _, code in done.problems]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return shelf_of(tmp_path_factory.mktemp("written"), {"peat-drake.yaml": WRITTEN})


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_tools_creature_is_the_written_one_and_plays_as_it_does(tmp_path, written, sample):
    assert read(tmp_path, SAMPLES[sample], sample).problems == []
    shelf = shelf_of(tmp_path, {"peat-drake.yaml": (tmp_path / "content/peat-drake.yaml").read_text("utf-8")})
    assert shelf.catalog.problems == []
    (ours,), (theirs,) = written.catalog.compiled(), shelf.catalog.compiled()
    assert {key: value for key, value in theirs.items() if key != "credit"} == ours
    assert shelf.sheet("Peat Drake")["fight"] == written.sheet("Peat Drake")["fight"]


CASES = {
    "open5e-v1.json": {"saves": {"str": 6, "con": 4}, "ac": "13 (natural armor)", "legendary_uses": 1},
    "fantasy-statblocks.md": {
        "scores": dict(zip(SCORES, (14, 12, 13, 6, 10, 5), strict=True)),
        "saves": {"con": 3},
        "cr": "1/2",
        "description": "A note about the thing under the mill.",
    },
    "5etools.json": {"ac": "13 (natural armor)", "hp": 13, "subtype": "devil", "credit": "Fen Notes"},
    "improved-initiative.json": {
        "size": "medium",
        "type": "undead",
        "ac": "12 (hides)",
        "hp": 22,
        "saves": {"wis": 2},
    },
}


@pytest.mark.parametrize("case", CASES)
def test_a_small_file_of_each_tool_has_the_numbers_that_it_shows(tmp_path, case):
    done = imported_from([HERE / "cases" / case], tmp_path)
    (entry,) = done.entries.values()
    assert (done.problems, {key: entry[key] for key in CASES[case]}) == ([], CASES[case])


def test_limits_are_taken_from_names_and_tags_become_words(tmp_path):
    entries = imported_from([HERE / "cases"], tmp_path).entries
    assert entries["Weir Ox"]["actions"][0]["per_day"] == 3
    gush = entries["Sluice Imp"]["actions"][1]
    assert (gush["name"], gush["recharge"]) == ("Gush", 5)
    assert gush["text"].endswith("DC 11 Strength saving throw or be knocked prone.")


LIMITS = {
    "Bite (Wolf Form Only; Recharge 6)": {"name": "Bite (Wolf Form Only)", "recharge": 6},
    "Luck (3/Day, or 4/Day in Lair)": {"name": "Luck", "per_day": 3, "in_lair": 4},
    "Gust (Costs 2 Actions, Recharge 4—6).": {"name": "Gust", "cost": 2, "recharge": 4},
    "Rally (1/Short Rest)": {"name": "Rally", "rest": "Short Rest"},
    "Stab (1/Turn)": {"name": "Stab (1/Turn)"},
}


def test_a_name_keeps_only_what_no_field_plays(tmp_path):
    actions = [{"name": name, "desc": "x"} for name in LIMITS]
    entry = read(tmp_path, drake("open5e-v1.json") | {"actions": actions}).entries["Peat Drake"]
    assert entry["actions"] == [each | {"text": "x"} for each in LIMITS.values()]


def test_numbers_may_be_written_as_a_stat_block_prints_them(tmp_path):
    more = "initiative: +4 (14)\nsubtype: (sprite)\n"
    note = block("Ant", more).replace("hp: 2", "hp: 7 (2d4 + 2)").replace("cr: 0", "cr: 5 (1,800 XP)")
    entry = read(tmp_path, note, "a.md").entries["Ant"]
    expected = {"hp": 7, "hit_dice": "2d4 + 2", "cr": 5, "xp": 1800, "initiative": 4, "subtype": "sprite"}
    assert {key: entry[key] for key in expected} == expected


def test_the_count_of_legendary_actions_is_read_from_its_own_sentence_and_no_other(tmp_path):
    record = drake("open5e-v1.json") | {"legendary_desc": "It takes 10 damage for each."}
    record["legendary_actions"].insert(0, {"name": "The drake can take two legendary actions", "desc": ""})
    entry = read(tmp_path / "a", record).entries["Peat Drake"]
    assert (entry["legendary_uses"], len(entry["legendary_actions"])) == (2, 1)
    del record["legendary_actions"][0]
    assert "legendary_uses" not in read(tmp_path / "b", record).entries["Peat Drake"]


TAGS = {
    "{@atk mw,rw} {@hit -1} to hit": "Melee or Ranged Weapon Attack: -1 to hit",
    "{@atkr m,r} {@hit 5}, reach 5 ft. {@h}3": "Melee or Ranged Attack Roll: +5, reach 5 ft. Hit: 3",
    "{@actSave dex} {@dc 12}. {@actSaveFail 1} x {@actSaveSuccess} y": "Dexterity Saving Throw: DC 12. First Failure: x Success: y",
    "{@b {@spell mud bolt|Fen}} and {@creature rat||two rats}": "**mud bolt** and two rats",
    "{@dice 1d4|a d4}, {@chance 25}, {@quickref Cover||3||half cover}": "a d4, 25 percent, half cover",
    "{@filter beasts|bestiary|type=beast} {@newTag thing|Fen}": "beasts thing",
}


def test_5etools_tags_are_the_words_that_it_shows(tmp_path):
    traits = [{"name": "T", "entries": [text]} for text in TAGS]
    entry = read(tmp_path, drake("5etools.json") | {"trait": traits}).entries["Peat Drake"]
    assert [each["text"] for each in entry["traits"]] == list(TAGS.values())


def test_5etools_lists_tables_spells_lairs_and_lore_arrive(tmp_path):
    rays = {"type": "list", "items": [{"type": "item", "name": "Red", "entry": "Burns."}, "Nothing."]}
    table = {"type": "table", "colLabels": ["d2", "Mood"], "rows": [["1", "Calm"], ["2", "Cross"]]}
    spells = {
        "name": "Spellcasting",
        "headerEntries": ["It casts:"],
        "will": ["{@spell glow}"],
        "daily": {"1e": ["{@spell mire}", "{@spell fog}"]},
        "spells": {"1": {"slots": 2, "spells": ["{@spell sleep}"]}},
        "displayAs": "action",
    }
    own = {
        "size": ["S", "M"],
        "type": {"type": "monstrosity", "swarmSize": "T"},
        "alignment": ["L", "NX", "C", "E"],
        "ac": [12, {"ac": 15, "condition": "with {@spell mage armor}", "braces": True}],
        "initiative": {"proficiency": 2},
        "cr": {"cr": "5", "xpLair": 2300},
        "gear": ["spear|xphb", {"item": "dagger|xphb", "quantity": 2}],
        "legendaryActions": 2,
        "legendaryActionsLair": 3,
        "legendaryGroup": {"name": "Drakes", "source": "Fen"},
        "action": [{"name": "Rays", "entries": ["Pick one:", rays, table]}],
        "spellcasting": [spells],
    }
    lair = {"name": "Drakes", "lairActions": ["On 20:", {"type": "list", "items": ["Mud boils."]}]}
    book = {
        "monster": [drake("5etools.json") | own],
        "legendaryGroup": [lair | {"regionalEffects": ["It reeks."]}],
        "monsterFluff": [{"name": "Peat Drake", "entries": [{"name": "Shy", "entries": ["It hides."]}]}],
    }
    done = read(tmp_path, book)
    expected = {
        "size": "small",
        "other_sizes": ["medium"],
        "type": "swarm of tiny monstrosities",
        "alignment": "any evil alignment",
        "ac": "12 (15 with mage armor)",
        "initiative": 7,
        "lair_xp": 2300,
        "gear": "spear, dagger (2)",
        "legendary_uses": 2,
        "lair_legendary_uses": 3,
        "description": "**Shy.** It hides.",
        "regional_effects": "It reeks.",
        "lair_actions": [
            {"name": "Lair Actions", "text": "On 20:"},
            {"name": "Lair Action 1", "text": "Mud boils."},
        ],
    }
    entry = done.entries["Peat Drake"]
    assert (done.problems, {key: entry[key] for key in expected}) == ([], expected)
    assert [each["text"] for each in entry["actions"]] == [
        "Pick one:\n\n- **Red.** Burns.\n- Nothing.\n\n| d2 | Mood |\n| --- | --- |\n| 1 | Calm |\n| 2 | Cross |",
        "It casts:\n\n- At will: glow\n- 1/day each: mire, fog\n- 1st level (2 slots): sleep",
    ]


def copied(folder, changes, **own):
    original = drake("5etools.json") | {
        "action": [{"name": name, "entries": [f"The drake {name}s a {{@item drake cake}}."]} for name in "AB"]
    }
    copy = {"name": "Copy", "_copy": {"name": "peat drake", "source": original["source"], "_mod": changes}}
    return read(folder, {"monster": [copy | own, original]})


NEW = {"name": "C", "entries": ["New."]}


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ({"mode": "appendArr", "items": NEW}, "ABC"),
        ({"mode": "prependArr", "items": [NEW]}, "CAB"),
        ({"mode": "insertArr", "index": 1, "items": NEW}, "ACB"),
        ({"mode": "replaceArr", "replace": "A", "items": NEW}, "CB"),
        ({"mode": "replaceOrAppendArr", "replace": "Z", "items": NEW}, "ABC"),
        (
            [
                {"mode": "removeArr", "names": "A"},
                {"mode": "renameArr", "renames": {"rename": "B", "with": "D"}},
            ],
            "D",
        ),
        ("remove", ""),
    ],
)
def test_a_5etools_copy_of_a_creature_in_its_file_is_worked_out(tmp_path, change, names):
    done = copied(tmp_path, {"action": change}, int=19)
    copy, original = done.entries["Copy"], done.entries["Peat Drake"]
    assert "".join(each["name"] for each in copy.get("actions", ())) == names
    assert (copy["scores"], copy["hp"]) == (original["scores"] | {"int": 19}, original["hp"])


def test_a_5etools_copy_is_reworded_outside_its_tags(tmp_path):
    done = copied(
        tmp_path, {"*": {"mode": "replaceTxt", "replace": "the drake|drake", "with": "Mo", "flags": "i"}}
    )
    assert done.entries["Copy"]["actions"][0]["text"] == "Mo As a drake cake."


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "scalarAddHit"},
        {"mode": "replaceTxt", "replace": "(a+)+b"},
        {"mode": "replaceArr", "replace": "Z"},
    ],
)
def test_a_5etools_copy_with_a_change_that_is_not_followed_is_refused(tmp_path, change):
    done = copied(tmp_path, {"action": change})
    assert (list(done.entries), codes(done), change["mode"] in done.messages) == (
        ["Peat Drake"],
        ["unresolved-copy"],
        True,
    )


def test_a_stat_block_with_no_name_takes_its_files_and_loses_its_html(tmp_path):
    block = drake("improved-initiative.json") | {
        "Name": "",
        "Description": '<span class="a">A <b>wet</b> one.</span>',
    }
    assert read(tmp_path, block, "Wet Drake.json").entries["Wet Drake"]["description"] == "A **wet** one."


def test_what_5etools_holds_elsewhere_is_reported_and_the_summary_counts_both(tmp_path):
    copy = {"name": "Old Drake", "source": "Fen", "_copy": {"name": "Wyvern", "source": "MM"}}
    varied = drake("5etools.json") | {
        "_versions": [{"name": "Pale Drake"}],
        "legendaryGroup": {"name": "Far"},
    }
    book = {"monster": [copy, varied, varied | {"name": "Weak", "str": 0}], "spell": [{"name": "Mire"}]}
    write(tmp_path, {"a.json": json.dumps(book, indent=1)})
    done = foefolio(tmp_path, "import", "a.json", "--into", "out")
    assert (done.exit_code, done.stdout) == (1, "Imported 1 entry to out: 1 new, 2 left out.\n")
    for words in (
        "how it differs from `Wyvern`",
        "other versions",
        "`spell` is left out",
        "legendaryGroup.name",
    ):
        assert words in " ".join(done.stderr.split())


@pytest.mark.parametrize("sample", [name for name in SAMPLES if name.endswith(".json")])
def test_a_key_that_no_field_takes_is_kept_and_reported_at_any_depth(tmp_path, sample):
    record = drake(sample) | {"smell": "smoke"}
    (record.get("action") or record.get("Actions") or record["actions"])[0]["sound"] = "snap"
    done = read(tmp_path, [record])
    assert codes(done) == ["kept-as-text"] * 2
    assert all(words in done.entries["Peat Drake"]["notes"] for words in ("Smell: smoke", "sound: snap"))


def test_a_page_of_a_longer_list_says_so(tmp_path):
    done = read(
        tmp_path, {"count": 60, "next": "https://example.org/?page=2", "results": [drake("open5e-v1.json")]}
    )
    assert (list(done.entries), codes(done)) == (["Peat Drake"], ["left-out"])
    assert "one page of a list of 60" in done.messages


def test_improved_initiative_adds_its_modifier_to_dex_and_may_save_json_as_text(tmp_path):
    own = drake("improved-initiative.json") | {"InitiativeModifier": 3}
    hero = own | {"Name": "Ada", "Player": "player"}
    done = read(
        tmp_path, {f"ImprovedInitiative.Creatures.{each['Name']}": json.dumps(each) for each in (own, hero)}
    )
    assert (list(done.entries), codes(done)) == (["Peat Drake"], ["left-out"])
    assert done.entries["Peat Drake"]["initiative"] == 4


def test_5e_databases_2024_files_keep_their_spells_and_their_numbers_for_a_lair(tmp_path):
    spells = [
        {"name": "Glow", "usage": {"type": "at will"}},
        {"name": "Mire", "usage": {"type": "per day", "times": 2}},
    ]
    record = drake("5e-database.json") | {"size": "Medium or Small", "xp_in_lair": 2300, "gear": "Spear"}
    record["special_abilities"][0]["usage"]["times_in_lair"] = 3
    record["actions"] = [{"name": "Spellcasting", "desc": "It casts:", "spellcasting": {"spells": spells}}]
    done = read(tmp_path, [record])
    entry = done.entries["Peat Drake"]
    assert (done.problems, entry["other_sizes"], entry["lair_xp"], entry["gear"]) == (
        [],
        ["small"],
        2300,
        "Spear",
    )
    assert entry["traits"][0]["in_lair"] == 3
    assert entry["actions"][0]["text"] == "It casts:\n\n- At will: Glow\n- 2/day each: Mire"


def test_each_line_of_spells_is_a_paragraph(tmp_path):
    traits = [{"name": "Spells", "desc": "It casts:\nAt will: glow\n3/day each: mire, fog"}]
    entry = read(tmp_path, drake("open5e-v1.json") | {"special_abilities": traits}).entries["Peat Drake"]
    assert entry["traits"][0]["text"] == "It casts:\n\nAt will: glow\n\n3/day each: mire, fog"


def test_the_star_of_a_footnote_is_no_bullet(tmp_path):
    traits = [
        {"name": "Spells", "desc": "It casts:\n\n- At will: glow*\n- 1/day: fog\n* It casts this first."}
    ]
    entry = read(tmp_path, drake("open5e-v1.json") | {"special_abilities": traits}).entries["Peat Drake"]
    assert entry["traits"][0]["text"].endswith("- 1/day: fog\n\n\\* It casts this first.")


def test_a_row_of_open5es_own_data_is_the_creature_that_its_api_gives(tmp_path):
    answer = drake("open5e-v1.json")
    fields = {
        **{key: value for key, value in answer.items() if not isinstance(value, list | dict)},
        **{
            f"{key}_json": json.dumps(value)
            for key, value in answer.items()
            if isinstance(value, list | dict)
        },
    }
    row = {
        "model": "api.monster",
        "pk": "peat-drake",
        "fields": fields | {"document": 3, "lair_json": "null"},
    }
    done = read(tmp_path / "a", [row])
    assert (done.entries, done.problems) == (read(tmp_path / "b", answer).entries, [])


def block(name, more=""):
    return f"```statblock\nname: {name}\nsize: tiny\ntype: fey\nac: 9\nhp: 2\nstats: [1, 2, 3, 4, 5, 6]\ncr: 0\n{more}```\n"


def test_each_block_of_a_note_has_the_text_under_its_heading_and_a_bad_one_stops_no_other(tmp_path):
    more = 'legendary_description: "Legendary Action Uses: 2 (3 in Lair). It sings."\nspells:\n  - It casts:\n  - At will: glow\n'
    note = (
        f"## Ant\nSmall.\n\n{block('Ant', more)}After.\n## Bee\n{block('[Bee')}## Cat\nSly.\n{block('Cat')}"
    )
    done = read(tmp_path, note + "```statblock\nmonster: Wyvern\n```\n", "a.md")
    ant, cat = done.entries.values()
    assert (ant["description"], cat["description"]) == ("Small.\n\nAfter.", "Sly.")
    assert (ant["legendary_uses"], ant["lair_legendary_uses"], ant["notes"]) == (
        2,
        3,
        "Legendary actions: It sings.",
    )
    assert ant["traits"] == [{"name": "Spellcasting", "text": "It casts:\n\n- At will: glow"}]
    assert codes(done) == ["kept-as-text", "yaml-syntax", "left-out"]
    assert done.problems[0][0] == note[: note.index("legendary_d")].count("\n") + 1


def test_a_note_loses_its_pictures_and_the_codes_of_its_dice(tmp_path):
    more = (
        'passive: 14\nactions:\n- name: Bite\n  desc: "Melee Weapon Attack: dice:1d20+2|noform|text(+2) to hit.\\\n'
        '    \\ Hit: dice:1d4|noform|avg|text(2)\\\n    \\ (1d4) piercing damage."\n'
    )
    lore = "Small.\n\n  ![](ant.png)\n\nIt comes in `dice: 2d6|avg|noform` (`2d6`) waves.\n"
    done = read(tmp_path, f"---\ntags: [fey]\n---\n{lore}{block('Ant', more)}", "a.md")
    ant = done.entries["Ant"]
    assert (ant["description"], ant["passive_perception"]) == ("Small.\n\nIt comes in 2d6 waves.", 14)
    assert ant["actions"][0]["text"] == "Melee Weapon Attack: +2 to hit. Hit: 2 (1d4) piercing damage."
    assert done.problems == [(6, 3, "picture-left-out")]


def test_broken_front_matter_is_reported_at_its_line(tmp_path):
    text = SAMPLES["front-matter.md"].replace("size: Large", "size: Large: very")
    assert [(line, code) for line, _, code in read(tmp_path, text, "a.md").problems] == [(4, "yaml-syntax")]


def test_a_whole_number_may_have_a_point(tmp_path):
    entry = read(tmp_path, drake("open5e-v2.json") | {"armor_class": 16.0}).entries["Peat Drake"]
    assert entry["ac"] == "16 (natural armor)"


def test_each_of_several_sizes_is_shown_and_found(tmp_path):
    shelf = shelf_of(tmp_path, {"a.yaml": WRITTEN + "other_sizes: [huge, gargantuan]\n"})
    (entry,) = shelf.catalog.entries
    assert entry.summary == "CR 5 · Large or huge or gargantuan dragon"
    assert entry.facts["size"] == ["large", "huge", "gargantuan"]


def test_a_secret_note_stays_secret_and_a_block_in_a_comment_is_not_imported(tmp_path):
    done = read(tmp_path, f"> [!gm]\n> It lies.\n\n{block('Ant')}\n%%\n{block('Bee')}%%\n", "a.md")
    assert {name: entry["audience"] for name, entry in done.entries.items()} == {"Ant": "gm"}


UNREAD = {
    "moth.json": (
        (HERE / "cases/foundry-dnd5e.json").read_text(encoding="utf-8"),
        "only Draw Steel's are read",
    ),
    "a.json": ('{"name": "Ant", "attribs": [{"name": "npc_ac", "current": 12}]}', "Roll20"),
    "a.xml": ("<compendium>\n<monster><name>Ant</name><ac>12</ac></monster></compendium>", "Fight Club"),
    "b.json": ('[{"model": "api_v2.creature", "fields": {"name": "Ant"}}]', "Open5e's second database"),
    "a.pdf": ("%PDF-1.7", "a PDF"),
    "a.DOCX": ("PK", "word processor"),
    "a.txt": (
        "Ant CR 1\nAC 15, touch 11, flat-footed 14\nhp 9 (2d8)\nStr 9, Dex 12, Con 10, Int 2, Wis 9, Cha 3",
        "Pathfinder",
    ),
    "b.txt": ("Ant Creature 1\nAC 16; Fort +5, Ref +7, Will +3\nHP 20\nSpeed 25 feet", "Pathfinder"),
    "a.md": (block("Ant", "layout: Pathfinder 2e Creature Layout\n"), "layout for another game"),
    "b.md": ("```statblock\nmonster: Wyvern\n```\n", "only names a creature"),
}


@pytest.mark.parametrize("name", UNREAD)
def test_a_format_that_is_not_read_is_named(tmp_path, name):
    done = read(tmp_path, UNREAD[name][0], name)
    assert (done.entries, codes(done)) == ({}, ["unknown-format"])
    assert UNREAD[name][1] in done.messages


def test_a_copy_of_the_game_keeps_its_importers_and_exporters(tmp_path):
    write(make_site(tmp_path, {}), {"a.json": SAMPLES["5etools.json"]})
    assert foefolio(tmp_path, "new", "game", "mine", "--from", "fifth-edition").exit_code == 0
    assert "--from fifth-edition" in foefolio(tmp_path, "import", "a.json", "--into", "content").stderr
    assert (tmp_path / "content/peat-drake.yaml").read_text(encoding="utf-8").startswith("system: mine\n")
    assert foefolio(tmp_path, "export", "homebrewery", "--out", "out").exit_code == 0
    assert "## Peat Drake" in (tmp_path / "out/peat-drake.md").read_text(encoding="utf-8")


ODD = [
    None,
    True,
    0,
    -3,
    2.5,
    "",
    "x",
    "{@b {@h}",
    "(",
    [],
    {},
    [[]],
    ["a", {"b": 1}],
    {"name": {"x": [1]}},
    "9" * 5000,
]


def mangled(value, dice):
    if dice.random() < 0.04:
        return dice.choice(ODD)
    if isinstance(value, dict):
        return {key: mangled(item, dice) for key, item in value.items() if dice.random() > 0.02}
    return [mangled(item, dice) for item in value] if isinstance(value, list) else value


def mangled_note(text, dice):
    lines = text.split("\n")
    for at in dice.sample(range(len(lines)), dice.randrange(3)):
        lines[at] = f"{lines[at].partition(':')[0]}: {json.dumps(dice.choice(ODD))}"
    return "\n".join(lines)


@pytest.mark.parametrize("sample", SAMPLES)
def test_damaged_data_gives_an_entry_or_a_placed_problem(sample):
    game, dice, outcomes = Games()["fifth-edition"], random.Random(24), set()
    formats = formats_of(game)
    for _ in range(25):
        if sample.endswith(".md"):
            text = mangled_note(SAMPLES[sample], dice)
        else:
            text = json.dumps(mangled(json.loads(SAMPLES[sample]), dice), indent=1)
        for reader in (each for each in formats.readers if each.is_conclusive):
            try:
                drafts = [
                    Shelved(each, Shelf(), 0) for each in reader.read(Document(text, sample)) if each.is_entry
                ]
            except UnreadableError:
                continue
            for draft in (each.draft for each in formats.gather(drafts)):
                outcomes.add((canonical(draft, game, None) is None, draft.notes.failed))
                assert all(0 < note.position.line <= text.count("\n") + 1 for note in draft.notes.items)
    assert outcomes == {(True, True), (False, False)}

"""The exports for the Homebrewery and for Fantasy Statblocks."""

import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from foefolio.content.editions.edition import edition_of
from foefolio.convert.exporting import export_files, exported_file
from support.importing import imported_from
from support.sites import compile_files

FORMATS = ["homebrewery", "fantasy-statblocks"]
DRAKE = (Path(__file__).parent / "samples/written.yaml").read_text(encoding="utf-8")
RICH = DRAKE.replace("sleight of hand: +4", "stealth: +4 (+6 in fog)") + (
    "other_sizes: [huge]\nsubtype: bog\ninitiative: +4\ngear: a bell\nhabitat: Swamp\nlair_xp: 2300\n"
    "legendary_uses: 2\nlair_legendary_uses: 3\nmythic_actions: ['Rise. It rises.']\n"
    'lair_actions: [{name: Boil, text: "Pick one:\\n\\n- Mud.\\n- Steam.\\n\\nThen it rests."}]\n'
    'regional_effects: It reeks.\ndescription: "It is *old*.\\n\\nIt sleeps."\nnotes: Go gently.\ncredit: Fen Notes\n'
)
MARKS = "<b>x</b> {{wide y}} $[z] a::b `$= run()` ^up^ :df_d12: x==1 #tag \\page -: w"


def exported(folder, text, name):
    catalog = compile_files(folder, {"a.yaml": text})
    return exported_file(catalog.entries[0], catalog, name)[1]


def there_and_back(catalog, name, folder):
    export_files(catalog, name, folder / "out")
    assert imported_from([folder / "out"], folder / "back").problems == []
    return compile_files(folder / "back", {})


def by_name(catalog):
    return {
        each["name"]: {k: v for k, v in each.items() if k not in ("id", "url")} for each in catalog.compiled()
    }


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "text",
    [
        DRAKE,
        RICH,
        DRAKE.replace("into the mud", json.dumps(MARKS)[1:-1]) + f"description: {json.dumps(MARKS)}\n",
    ],
    ids=["plain", "rich", "marks"],
)
def test_an_export_reads_back_the_same(tmp_path, name, text):
    catalog = compile_files(tmp_path, {"a.yaml": text})
    assert by_name(there_and_back(catalog, name, tmp_path)) == by_name(catalog)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("secret", ["audience: gm\n", 'description: "> [!gm]\\n> It lies."\n'])
def test_what_is_the_gms_is_still_so_when_it_is_read_back(tmp_path, name, secret):
    export_files(
        edition_of(compile_files(tmp_path, {"a.yaml": DRAKE + secret}), "gm").catalog, name, tmp_path / "out"
    )
    assert imported_from([tmp_path / "out"], tmp_path / "back").entries["Peat Drake"]["audience"] == "gm"


@pytest.mark.parametrize("name", FORMATS)
def test_users_text_stays_text(tmp_path, name):
    hostile = json.dumps(f"{MARKS}\n\n}}}}\n\n:\n\n\\page\n\n```\n\n---")
    text = DRAKE.replace("Common, Draconic", json.dumps(MARKS)).replace(
        "name: Peat Drake", f"name: {json.dumps(MARKS)}"
    )
    ours = exported(
        tmp_path, f"{text}description: {hostile}\nlair_actions: [{{name: A, text: {hostile}}}]\n", name
    )
    plain = exported(tmp_path, DRAKE, name)
    for mark in ("<b", "{{", "}}", "$", "[z", "a::", "`", "^", ":df_d12:", "==", "-: ", " #tag", "\\page"):
        assert ours.count(mark) == plain.count(mark), mark
    shown = MarkdownIt().render(re.search("(?m)^&lt;b.*", ours)[0])
    assert shown == f"<p>{MARKS.replace('<', '&lt;').replace('>', '&gt;')}</p>\n"


def test_the_homebrewery_gets_its_own_form_of_stat_block(tmp_path):
    assert exported(tmp_path, DRAKE, "homebrewery").startswith(
        "{{monster,frame\n## Peat Drake\n*Large dragon, neutral evil*\n___\n"
        "**Armor Class** :: 16 (natural armor)\n**Hit Points** :: 85 (10d10+30)\n"
        "**Speed** :: 30 ft., fly 60 ft. (hover)\n___\n| STR | DEX | CON | INT | WIS | CHA |\n"
    )


def test_fantasy_statblocks_gets_its_own_keys(tmp_path):
    text = exported(tmp_path, DRAKE, "fantasy-statblocks")
    assert text.startswith(
        "---\nstatblock: inline\n---\n\n```statblock\nlayout: Basic 5e Layout\nname: Peat Drake\n"
    )
    assert all(
        line in text for line in ("stats:\n  - 18\n  - 12\n", "saves:\n  - dexterity: 4", "skillsaves:")
    )


def as_shown(fields):
    """Neither a space at the end of a line nor the mark of a bullet shows."""
    return (
        re.sub(r" +(?=\\n)", "", json.dumps(fields, sort_keys=True)).replace("\\n* ", "\\n- ").split('", "')
    )


@pytest.fixture(scope="module")
def real(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    imported_from([corpus / "fifth-edition"], folder)
    return compile_files(folder, {})


@pytest.mark.parametrize("name", FORMATS)
def test_every_real_monster_reads_back_the_same(tmp_path, real, name):
    before, after = by_name(real), by_name(there_and_back(real, name, tmp_path))
    assert before.keys() == after.keys()
    for monster, fields in before.items():
        assert as_shown(after[monster]) == as_shown(fields), monster

import csv
import io
import json
import re
from pathlib import Path

import markdown
import pytest
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

from convert.samples import BOG_IMP, HAZARD, MOSS_OX, SLINGER, SLINGER_ENTRY, malice, statblock
from foefolio.content.outline import Outline, OutlineLine, Section
from foefolio.convert.markdown_text import from_plain, from_prose
from foefolio.convert.plain_outlines import plain_outline

EXAMPLES = Path(__file__).parents[1] / "fixtures" / "examples"
HOSTILE = [
    "<script>alert(1)</script>",
    "</title>",
    "{{ 7*7 }} {% raw %}",
    "[x](javascript:y)",
    "![x](https://example.org/x.png)",
    "[x]: https://example.org",
    "<https://example.org>",
    "# x",
    "x\n===",
    "~~~\nx",
    "&lt;",
    "a | b\n--|--",
]


def test_json_is_the_compiled_list_and_nothing_else(desk):
    desk.put({"é.yaml": SLINGER_ENTRY.replace("Marsh", "Märsh")}, desk.content)
    result = desk.export("json")
    assert [(entry["id"], entry["name"]) for entry in json.loads(result.stdout_bytes)] == [
        ("é", "Märsh Slinger")
    ]
    assert result.stderr == ""


def test_markdown_is_a_page_for_each_entry(desk):
    desk.run({"Eels/a.yaml": SLINGER})
    assert desk.export("markdown", "--out", "pages").exit_code == 0
    page = desk.texts("pages")["eels/marsh-slinger.md"]
    assert page.startswith("# Marsh Slinger\n\nLevel 1 minion artillery\n\n- **Family:** Eels\n")
    assert "- **EV:** 3 for four minions\n" in page
    assert (
        "**Power roll:** 2d10 + 2\n\n- **11 or lower:** 2 damage\n- **12-16:** 4 damage; M<1 prone\n" in page
    )
    assert "Fen is an independent product" in page


def test_markdown_shows_derived_numbers_and_the_names_of_references(desk):
    desk.run({"a.txt": BOG_IMP + MOSS_OX})
    desk.put(desk.texts(EXAMPLES), desk.content)
    desk.export("markdown", "--out", "pages")
    pages = desk.texts("pages")
    assert "- **Mud dart:** TN 13, d6 stabbing, 10 meter range.\n" in pages["bog-imp.md"]
    assert "- d6 coins\n" in pages["bog-imp.md"]
    assert "- **3 – Trample:** 2 Threat, 2d8 crushing, 3 meter burst. Knocks prone.\n" in pages["moss-ox.md"]
    assert "- 4 × Goblin Sniper, led by Goblin Warrior\n" in pages["brazier-chamber.md"]


@pytest.mark.parametrize("text", HOSTILE)
@pytest.mark.parametrize("escape", [from_plain, from_prose])
def test_markup_in_text_stays_text_in_any_markdown_renderer(text, escape):
    escaped = escape(text)
    assert "{" not in escaped
    for page in (
        MarkdownIt("commonmark").enable("table").render(escaped),
        markdown.markdown(escaped, extensions=["extra"]),
    ):
        assert set(re.findall(r"<(\w+)", page)) == {"p"}


def test_prose_keeps_its_emphasis_lists_and_web_links():
    text = "**Bold** M<2 and a [map](https://example.org/a?b=1&c=2)\n\n- one\n- two"
    assert from_prose(text) == text


def test_plain_text_has_no_emphasis():
    assert MarkdownIt().render(from_plain("1. *Eel* _a_ `b`")) == "<p>1. *Eel* _a_ `b`</p>\n"


def test_csv_has_a_row_for_each_entry_and_no_formula(desk):
    desk.run({"a.yaml": statblock("=1+1"), "b.txt": BOG_IMP})
    slinger, imp = csv.DictReader(io.StringIO(desk.export("csv").stdout))
    assert (slinger["name"], slinger["with_captain"], slinger["might"]) == (
        "'=1+1",
        "'+2 bonus to speed",
        "-1",
    )
    assert slinger["details"].endswith("The clod leaves a stain.\n\nReedwise\nReeds never slow the slinger.")
    assert (imp["id"], imp["hp"], imp["quick"], imp["stamina"]) == ("bog-imp", "6", "-2", "")


def test_a_csv_file_is_marked_as_utf_8_for_spreadsheets(desk):
    desk.run({"a.yaml": SLINGER})
    desk.export("csv", "--out", "foes.csv")
    assert Path("foes.csv").read_bytes().startswith(b"\xef\xbb\xbfid,system,kind,name,family,level,")


def test_the_compendium_export_is_what_the_compendium_would_write(desk):
    desk.run({"a.yaml": SLINGER})
    desk.export("steel-compendium", "--out", "out")
    expected = re.sub(r" +icon: .*\n", "", SLINGER).replace("M < ", "M<")
    assert YAML(typ="safe").load(Path("out/marsh-slinger.yaml")) == YAML(typ="safe").load(expected)


@pytest.mark.parametrize("name", ["steel-compendium", "obsidian"])
def test_exporting_and_importing_again_changes_nothing(desk, name):
    extras = "languages: [Croak]\ndescription: |\n  Damp.\n  ~~~\n  ```\nsmell: Peat\n"
    eels = {"a.yaml": statblock("Mud Eel") + extras, "b.yaml": malice("Mud Eel Malice", 1), "c.yaml": HAZARD}
    desk.run(
        {
            f"Eels of the Fen/{path}": text
            for path, text in (eels | {"d.yaml": malice("Glass Eel Malice")}).items()
        }
    )
    desk.export(name, "--out", "out")
    assert desk.command("import", "out", "--into", "again").stderr == ""
    assert desk.texts("again") == desk.texts()


def test_entries_that_a_format_has_no_place_for_are_counted(desk):
    desk.put(desk.texts(EXAMPLES), desk.content)
    summary = "Exported 3 entries to out: 3 new, 3 skipped that the format has no place for.\n"
    assert desk.export("steel-compendium", "--out", "out").stdout == summary


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["steel-compendium", "--out", "content", "--force"], 1),
        (["json", "--out", "content/a.yaml"], 2),
        (["csv", "--out", "content"], 2),
        (["markdown"], 2),
        (["pdf"], 2),
    ],
)
def test_a_wrong_export_fails_and_leaves_the_content_alone(desk, arguments, status):
    desk.put({"a.yaml": SLINGER_ENTRY}, desk.content)
    assert desk.export(*arguments).exit_code == status
    assert desk.texts() == {"a.yaml": SLINGER_ENTRY}


def test_a_game_without_an_outline_has_its_fields_listed():
    data = {"name": "Eel", "hit_dice": 3, "tricks": [{"name": "Coil", "reach": 2}, {"name": "Hide"}]}
    assert plain_outline(data) == Outline(
        [OutlineLine("Hit dice", "3")],
        [Section("Tricks", [OutlineLine("Coil", "reach 2"), OutlineLine("", "Hide")])],
    )


def test_an_obsidian_note_has_the_keys_of_both_older_and_newer_plugins(desk):
    desk.run({"a.yaml": SLINGER})
    desk.export("obsidian", "--out", "out")
    block = YAML(typ="safe").load(desk.texts("out")["marsh-slinger.md"].split("~~~")[1].partition("\n")[2])
    assert (block["roles"], block["organization"], block["role"]) == (
        ["Minion Artillery"],
        "Minion",
        "Artillery",
    )
    assert block["keywords"] == block["ancestry"] == ["Marshling", "Humanoid"]

"""The site that ships compiles cleanly, and its entries and worked examples give the games' numbers."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.linking.directives import Calculator, Example, read_directive
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from foefolio.site.settings import read_config, read_project

ROOT = Path(__file__).parent.parent
CONFIG = ROOT / "mkdocs.yml"
NAMED_MONSTERS = [
    "Giant Banana Slug",
    "Gorewolf",
    "Shoveltusk",
    "Inkbat Flock",
    "Timber Snake",
    "Feral Thornback",
    "Khorsine Mauler",
    "Rocklug",
]
TALLOWKIN = ["Wickling", "Tallow Snuffer", "Guttering Hulk", "Mother Chandler", "Old Vigil"]


@pytest.fixture(scope="module")
def catalog():
    return compile_content(read_project(CONFIG))


@pytest.fixture(scope="module")
def entries(catalog):
    return {entry["name"]: entry for entry in catalog.compiled()}


@pytest.fixture(scope="module")
def directives(catalog):
    return [read_directive(fence, page, catalog)[0] for page in catalog.pages for fence in page.directives]


def pick(entry, *fields):
    return tuple(entry.get(field) for field in fields)


def tiers(feature):
    return feature["effects"][0]["tiers"]


def test_the_content_has_no_problems(catalog):
    assert catalog.problems == []


@pytest.mark.parametrize("folder", ["goblins", "book/goblins", "book/draw-steel/goblins"])
def test_importing_the_books_goblins_changes_no_reference(entries, tmp_path, folder):
    shutil.copytree(ROOT / "content", tmp_path, dirs_exist_ok=True)
    shutil.copytree(tmp_path / "draw-steel/goblins", tmp_path / folder, ignore=shutil.ignore_patterns("*.md"))
    both = compile_content(replace(read_project(CONFIG), content=tmp_path))
    assert both.problems == []
    assert list(both.find_entry("brazier-chamber", "").model.block_ids[:3]) == [
        entries[name]["id"] for name in ("Goblin Spinecleaver", "Goblin Warrior", "Goblin Sniper")
    ]


def test_the_nav_lists_every_rules_page(catalog):
    nav = read_config(CONFIG).nav
    sections = [pages for section in nav for pages in section.values()]
    listed = [page for pages in sections for page in (pages if isinstance(pages, list) else [pages])]
    assert sorted(listed) == sorted(page.path for page in catalog.pages if page.path.startswith("rules/"))


def test_every_page_has_a_description_and_one_title(catalog):
    assert "index.md" in [page.path for page in catalog.pages]
    for page in catalog.pages:
        assert page.meta.get("description"), page.path
        titles = [heading for heading in page.headings if heading.level == 1]
        assert len(titles) == (0 if page.path == "index.md" else 1), page.path


def test_the_entries_to_copy_in_the_guides_are_valid(catalog, tmp_path):
    samples = [
        sample
        for page in catalog.pages
        for sample in re.findall(r"```yaml\n(.*?) *```", page.source.text, re.DOTALL)
    ]
    for number, sample in enumerate(samples):
        (tmp_path / f"sample-{number}.yaml").write_text(sample, encoding="utf-8")
    copied = compile_content(Project(tmp_path, games=Games()))
    assert copied.problems == []
    assert sorted(entry.kind for entry in copied.entries) == ["creature", "monster", "npc"]


def test_the_skurling(entries):
    skurling = entries["Skurling Fire-Belcher"]
    assert pick(skurling, "difficulty", "hp", "armor", "speed") == (0, 10, 1, 15)
    assert skurling["attributes"] == {"quick": -2, "grit": 2}
    assert [pick(weapon, "tn", "damage") for weapon in skurling["weapons"]] == [
        (13, "d8 fire"),
        (11, "d6 stabbing"),
    ]


def test_the_quigling(entries):
    quigling = entries["Tentacled Quigling"]
    assert pick(quigling, "difficulty", "threat", "hp", "armor", "speed") == (-2, 4, 35, 3, 10)
    assert quigling["attributes"] == {"quick": 2, "wits": 4, "grit": -4}
    assert [attack["cost"] for attack in quigling["attacks"]] == [1, 1, 2, 2, 3, 3]
    assert all(attack["text"] for attack in quigling["attacks"])
    assert quigling["credit"]


@pytest.mark.parametrize("name", NAMED_MONSTERS)
def test_a_named_monster_is_complete_and_marked_original(entries, name):
    monster = entries[name]
    assert all(pick(monster, "original", "tags", "strengths", "weaknesses", "situations", "carrying"))
    most_threat = monster["threat"] + sum(each.get("extra_threat", 0) for each in monster["situations"])
    for attack in monster["attacks"]:
        assert any(pick(attack, "damage", "text"))
        assert attack["cost"] <= most_threat


def test_the_original_npcs_show_spells_a_limit_and_a_free_gambit(entries):
    npcs = [entry for entry in entries.values() if entry["kind"] == "npc" and entry.get("original")]
    assert len(npcs) >= 4
    assert any(npc.get("spells") for npc in npcs)
    assert any(npc.get("limit") for npc in npcs)
    assert any(weapon.get("free_gambit") for npc in npcs for weapon in npc["weapons"])


@pytest.mark.parametrize(
    ("name", "numbers", "damage"),
    [
        ("Goblin Spinecleaver", (3, 5, 5, 2), [2, 4, 5]),
        ("Goblin Sniper", (3, 3, 5, 2), [2, 4, 5]),
        ("Goblin Warrior", (3, 15, 6, 1), [3, 4, 5]),
    ],
)
def test_a_goblin(entries, name, numbers, damage):
    goblin = entries[name]
    assert pick(goblin, "ev", "stamina", "speed", "free_strike") == numbers
    assert [tier["damage"] for tier in tiers(goblin["features"][0])] == damage
    assert goblin["malice_ids"] == [entries["Goblin Malice"]["id"]]


def test_goblin_malice(entries):
    assert [pick(feature, "name", "cost") for feature in entries["Goblin Malice"]["features"]] == [
        ("Goblin Mode", "3 Malice"),
        ("Tiny Stabs", "5 Malice"),
        ("Swamp Stink", "7 Malice"),
    ]


@pytest.mark.parametrize("name", TALLOWKIN)
def test_a_tallowkin_fits_the_formulas(catalog, entries, name):
    creature = entries[name]
    inputs = {field: creature.get(field) for field in ("level", "organization", "role")}
    expected = catalog.engine.answer({"op": "draw-steel.monster_numbers", **inputs})
    assert pick(creature, "ev", "stamina", "free_strike") == pick(expected, "ev", "stamina", "free_strike")
    assert [tier["damage"] for tier in tiers(creature["features"][0])] == list(expected["strike_damage"])


def test_the_tallowkin_have_a_stamina_captain_a_leader_and_a_solo(entries):
    assert entries["Wickling"]["captain_benefit"] == {"kind": "stamina", "amount": 2}
    assert {entries[name]["organization"] for name in TALLOWKIN} >= {"minion", "leader", "solo"}


def test_the_encounters(entries):
    assert pick(entries["The Brazier Chamber"], "ev", "difficulty", "opening_malice") == (30, "standard", 7)
    assert pick(entries["The Chandlery"], "ev", "difficulty", "opening_malice") == (50, "standard", 8)
    assert entries["The Drowned Mill"]["foe_threat"] == 5


@pytest.mark.parametrize(
    ("title", "results"),
    [
        ("Wrestling a skurling", ["TN 17 = 12 Grit + 3 skill + 2", "success"]),
        ("The skurling's seed-pod", ["TN 13 = 10 + 2 (Quick −2, inverted) + 1 skill", "success"]),
        ("A squad wears down", ["= 40", "40 − 4 = 36", "none die", "36 − 12 = 24", "3 die"]),
        ("The area cap", ["6 becomes 5", "40 − 15 = 25", "3 die"]),
        ("Six bows, three heroes", ["13: tier 2", "= 8 damage", "= 6 damage", "Isaude: 4 damage"]),
        ("One spear, two heroes", ["0 is below 1, so it lands", "1 is not below 1, so it is resisted"]),
        ("The captain falls", ["= 36", "36 − 8 = 28", "none die", "= 20", "1 dies"]),
        ("Three rounds of saving up", ["= 9 Malice", "= 7 Malice", "= 8 Malice"]),
        ("A round of Threat", ["= 5", "5 − 1 = 4", "35 − 4 = 31", "3 − 2 = 1", "Swallow Whole", "1 − 1 = 0"]),
    ],
)
def test_a_worked_example_gives_its_results_in_order(directives, title, results):
    [example] = [each for each in directives if isinstance(each, Example) and each.title == title]
    working = "\n".join(line for step in example.steps for line in step.working)
    assert re.search(".*".join(rf"{re.escape(result)}\b" for result in results), working, re.DOTALL), working


def test_the_rulebook_embeds_each_calculator(directives):
    tools = {each.tool.id for each in directives if isinstance(each, Calculator)}
    assert tools >= {"dice", "power-roll", "squad", "outcomes", "test", "threat"}

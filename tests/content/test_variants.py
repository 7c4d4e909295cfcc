"""`extends`, for any game."""

import json
import random
from collections.abc import Mapping
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from foefolio.authoring.editor import editor_schema
from foefolio.authoring.site_changes import to_markdown
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.published import published_by
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
from support import sites
from support.declared import GHOUL, OLD_SCHOOL, compiled
from support.sites import ROOT, example, foefolio, make_site

WARRIOR = example("goblin-warrior")
PIKEMAN = (ROOT / "tests/fixtures/stored/variant-1.yaml").read_text("utf-8")
MALICE = "system: draw-steel\nkind: malice\nname: Spite\nfeatures: [{name: Hiss, cost: 3}]\n"
GOBLINS = {"goblins/goblin-warrior.yaml": WARRIOR, "goblins/spite.yaml": MALICE}
HEAD = "extends: goblin-warrior\nname: Other\n"


def site(files, memo=None):
    return compile_content(Project(Path(), games=Games()), Texts(files), memo)


def found(catalog):
    return [(each.file.removeprefix("content/"), each.line, each.code) for each in catalog.problems]


def test_a_stored_variant_replaces_fields_and_changes_features_by_name():
    catalog = site(GOBLINS | {"mine/pikeman.yaml": PIKEMAN})
    assert found(catalog) == []
    entry = catalog.by_id["mine/pikeman"]
    pikeman = entry.model
    assert (pikeman.name, pikeman.speed, pikeman.stamina, pikeman.movement) == ("Goblin Pikeman", 7, 15, ())
    assert list(pikeman.characteristics.values()) == [0, 2, 0, 0, -1]
    assert [each.name for each in pikeman.features] == ["Pike Charge", "Bury the Point", "Old Scars"]
    assert (pikeman.features[0].distance, pikeman.features[0].effects[0].tiers[0].damage) == ("Melee 2", 3)
    assert entry.compiled("")["extends"] == "goblins/goblin-warrior"
    assert 'A variant of <a href="goblins/goblin-warrior/">' in Renderer(catalog).view().stat_block(entry)


def test_a_variant_keeps_its_bases_family_and_malice_in_any_folder():
    orcs = {"orcs/rage.yaml": MALICE, "orcs/other.yaml": HEAD, "orcs/own.yaml": HEAD + "family: Orcs"}
    catalog = site(GOBLINS | orcs)
    family = catalog.family_of(catalog.by_id["orcs/other"])
    assert (family.name, family.route) == ("Goblins", "goblins")
    assert catalog.by_id["orcs/other"].model.malice_ids == ("goblins/spite",)
    assert catalog.by_id["orcs/own"].model.malice_ids == ("orcs/rage",)


def test_inherited_pictures_links_and_references_lead_where_they_did():
    base = WARRIOR + "image: face.png\nmalice: [spite]\nnotes: See [[spite]] and [this](spite.yaml).\n"
    files = {"goblins/goblin-warrior.yaml": base, "goblins/face.png": sites.PNG, "a/b/spite.yaml": MALICE}
    catalog = site(
        GOBLINS | files | {"a/b/other.yaml": HEAD, "a/b/third.yaml": "extends: other\nname: Third"}
    )
    third = catalog.by_id["a/b/third"]
    assert (found(catalog), third.image, third.model.malice_ids) == (
        [],
        "goblins/face.png",
        ("goblins/spite",),
    )
    assert Renderer(catalog).view().of(third).prose(third.data["notes"]).count('href="goblins/spite/"') == 2


def test_every_shipped_entry_has_a_variant_that_is_the_same_but_for_its_name():
    folder = ROOT / "content"
    files = {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in folder.rglob("*.*")}
    files["table.yaml"] = "kind: table\nname: Weather\nrows: [Rain, Sun]"
    files["terms.yaml"] = "system: cairn\nkind: glossary\nname: Words\nterms: [{name: Mud, definition: Wet.}]"
    before = site(files)
    variants = {f"z/{at}.yaml": f"extends: /{e.id}\nname: {e.name}" for at, e in enumerate(before.entries)}
    after = site(files | variants)
    assert [each for each in found(after) if each[0].endswith(".yaml")] == [
        each for each in found(before) if each[0].endswith(".yaml")
    ]
    for at, entry in enumerate(before.entries):
        models = [after.by_id[f"z/{at}"].model, after.by_id[entry.id].model]
        if isinstance(entry.model, Mapping):
            # A picture's path starts from the variant's own folder.
            models = [{**model, "image": None} for model in models]
        assert models[0] == models[1]


def test_a_variants_file_may_have_its_bases_file_name():
    catalog = site(GOBLINS | {"mine/goblin-warrior.yaml": HEAD})
    assert catalog.by_id["mine/goblin-warrior"].base.id == "goblins/goblin-warrior"


@pytest.mark.parametrize(
    ("text", "line", "code", "words"),
    [
        ("extends: goblin-warior\nname: X", 1, "unknown-reference", "`goblin-warrior`"),
        ("extend: goblin-warrior\nname: X", 1, "unknown-field", "`extends`"),
        ("extends: [a, b]\nname: X", 1, "wrong-type", "one entry"),
        ("extends: goblin-warrior", 1, "missing-field", "`name`"),
        ("extends: other\nname: X", 1, "extends-cycle", "other → other"),
        (HEAD + "kind: malice", 3, "wrong-reference", "`creature`"),
        (HEAD + "speed: fast", 3, "wrong-type", "whole number"),
        (HEAD + "level: four", 3, "wrong-type", "whole number"),
        (HEAD + "speed: null", 3, "missing-field", "`speed`"),
        (HEAD + "sped: 3", 3, "unknown-field", "`speed`"),
        (HEAD + "ev: 9", 3, "ev-formula", "gives 3"),
        (HEAD + "features:\n- {name: Crafti, remove: yes}", 4, "not-in-base", "`Crafty`"),
        (HEAD + "features:\n- {name: Crafty, remove: maybe}", 4, "wrong-type", "`remove`"),
        (HEAD + "features:\n- {name: Spear Charg, distance: Melee 2}", 4, "added-item", "`Spear Charge`"),
        (HEAD + "features:\n- name: New\n- name: crafty\n  action: nap", 6, "unknown-value", "`nap`"),
        (HEAD + "features:\n- name: Crafty\n- name: Crafty", 5, "duplicate-key", "twice"),
        (HEAD + "features:\n- text: Nameless", 4, "missing-field", "`name`"),
        (HEAD + "notes: See [[nobody]].", 3, "unknown-reference", "`nobody`"),
    ],
)
def test_a_variants_own_mistake_is_one_problem_at_its_own_line(text, line, code, words):
    catalog = site(GOBLINS | {"other.yaml": text})
    assert found(catalog) == [("other.yaml", line, code)]
    assert words in catalog.problems[0].message


@pytest.mark.parametrize(
    "edit",
    [("ev: 3", "ev: 9"), ("speed: 6", "speed: x"), ("ev: 3", "ev: ["), ("ev: 3", "ev: 3\nimage: no.png")],
)
def test_a_bases_mistake_is_not_repeated_in_its_variants(edit):
    files = {"goblin-warrior.yaml": example("goblin-warrior", *edit)}
    assert found(site(files | {"a.yaml": HEAD, "b.yaml": "extends: a\nname: B"})) == found(site(files)) != []


def test_a_cycle_is_one_error_and_a_chain_has_a_limit():
    cycle = {f"{a}.yaml": f"extends: {b}\nname: X" for a, b in ("ab", "bc", "ca", "da")}
    assert [each.cause for each in site(cycle).problems] == [
        "The entry is a variant of itself: a → b → c → a."
    ]
    chain = {f"v{at}.yaml": f"extends: v{at - 1}\nname: X" for at in range(1, 2000)}
    assert found(site(chain | {"v0.yaml": WARRIOR})) == [("v21.yaml", 1, "too-deep")]


def test_a_rebuild_and_a_diff_carry_a_bases_change_to_its_variants():
    memo, files = {}, GOBLINS | {"a.yaml": HEAD, "b.yaml": "extends: a\nname: Fast\nspeed: 9"}
    old = site(files, memo)
    new = site(files | {"goblins/goblin-warrior.yaml": WARRIOR.replace("speed: 6", "speed: 7")}, memo)
    assert (new.by_id["a"].model.speed, new.by_id["b"].model.speed) == (7, 9)
    report = to_markdown(old, new, "main")
    assert "- Other\n  - Follows from a change to its base, Goblin Warrior\n  - Speed 6 → 7" in report
    assert "Fast" not in report


def test_one_text_extends_the_entries_and_variants_of_a_published_site():
    files = GOBLINS | {"mine/pikeman.yaml": PIKEMAN}
    published = json.loads(json.dumps(published_by(site(files))))
    text = "extends: Goblin Pikeman\nname: Third\nstability: 1"
    among = sites.compile_among(text, "new/third.yaml", Games(), published)
    whole = site(files | {"new/third.yaml": text})
    assert (among.problems, among.by_id["new/third"].compiled("")) == (
        [],
        whole.by_id["new/third"].compiled(""),
    )
    looped = sites.compile_among(
        "extends: pikeman\nname: X", "goblins/goblin-warrior.yaml", Games(), published
    )
    assert [each.code for each in looped.problems] == ["extends-cycle"]


def test_fmt_respells_only_what_a_variant_writes_and_show_names_its_base(tmp_path):
    text = "Extends: goblin-warrior # Ours.\nname: X\nSpeed: '7'\nrole: null\nfeatures:\n- {Name: Crafty, remove: yes}\n"
    folder = make_site(tmp_path, GOBLINS | {"x.yaml": text})
    assert foefolio(folder, "fmt", "content/x.yaml").exit_code == 0
    assert (folder / "content/x.yaml").read_text("utf-8") == (
        "extends: goblin-warrior # Ours.\nname: X\nspeed: 7\nrole: null\nfeatures:\n- {name: Crafty, remove: true}\n"
    )
    assert "A variant of Goblin Warrior" in foefolio(folder, "show", "x").stdout


def test_the_editors_schema_takes_a_variant_and_finds_its_mistakes():
    validator, pikeman = Draft7Validator(json.loads(editor_schema(Games()))), YAML(typ="safe").load(PIKEMAN)
    assert validator.is_valid(pikeman)
    assert not validator.is_valid(pikeman | {"stability": "high"})
    assert not validator.is_valid({"extends": "goblin-warrior"})


def test_a_table_with_other_rows_has_only_those():
    table = "kind: table\nname: Weather\ndice: d4\nrows: {1-3: Rain, 4: Sun}"
    ranges, listed = (
        "extends: t\nname: A\nrows: {1-2: Fog, 3-4: Hail}",
        "extends: t\nname: B\nrows: [X, Y, Z]",
    )
    catalog = site({"t.yaml": table, "a.yaml": ranges, "b.yaml": listed})
    assert [row.result for row in catalog.by_id["a"].model.table] == ["Fog", "Hail"]
    assert (found(catalog), catalog.by_id["b"].model.dice) == ([], "d3")


def test_a_sites_own_game_follows_its_formulas_and_keeps_hand_tuning(tmp_path):
    variant = "extends: Ghoul\nname: Ghast\nhd: 4\nattacks: bite (2d6)\nsaves: {D: 10}"
    catalog = compiled(tmp_path, OLD_SCHOOL, GHOUL + "hp: 11\nattack: 1\n", variant)
    ghast = catalog.by_id["1"]
    assert (found(catalog), ghast.model["hp"], ghast.model["attack"]) == ([], 20, 3)
    assert [(each["name"], each["damage"]) for each in ghast.model["attacks"]] == [
        ("claw", "1d3"),
        ("bite", "2d6"),
    ]
    assert list(ghast.model["saves"].values()) == [10, 13, 14, 15, 16]
    assert [(move.label, move.was, move.now) for move in ghast.variation.moves] == [
        ("HP", "11", "20"),
        ("Attack", "1", "3"),
    ]


def test_an_opposition_variants_tns_follow_its_difficulty():
    npc = "system: opposition\nkind: npc\nname: A\ndifficulty: 0\nhp: 3\nweapons:\n"
    npc += (
        "- {name: Club, tn: 11, damage: d6}\n- {name: Sling, damage: d4}\n- {name: Fist, tn: 10, damage: d4}"
    )
    variant = "extends: a\nname: B\ndifficulty: -2\nweapons: [{name: Fist, tn: 11}]"
    catalog = site({"a.yaml": npc, "b.yaml": variant})
    assert (found(catalog), [each["tn"] for each in catalog.by_id["b"].model["weapons"]]) == (
        [],
        [13, 12, 11],
    )
    assert str(catalog.by_id["b"].variation.moves[0]) == (
        "Club: TN 11 → 13: TN 13 = 10 + 2 (difficulty −2, inverted) + 1 skill"
    )


def test_any_variant_gives_an_entry_or_an_error():
    chance = random.Random(14)
    values = [
        "null",
        "",
        "[]",
        "{}",
        "3",
        "x",
        "[x]",
        "[[x]]",
        "{name: Crafty}",
        "[{name: 3}]",
        "{might: null}",
        "solo",
    ]
    values += [
        "[{name: [a]}]",
        "[{remove: true}]",
        "[{name: Crafty, rename: [a]}]",
        "[{name: Crafty, effects: x}]",
    ]
    keys = [
        "features",
        "characteristics",
        "level",
        "organization",
        "role",
        "name",
        "stats",
        "malice",
        "image",
        "family",
    ]
    keys += ["silence", "system", "keywords", "ev", "former_ids"]
    refused = 0
    for _ in range(300):
        fields = {"name": "X"} | {key: chance.choice(values) for key in chance.sample(keys, 2)}
        text = "extends: goblin-warrior\n" + "".join(f"{key}: {value}\n" for key, value in fields.items())
        catalog = site(GOBLINS | {"x.yaml": text})
        if blamed := {each.file for each in catalog.problems if each.severity == "error"}:
            assert blamed == {"content/x.yaml"}, text
            refused += 1
        else:
            assert catalog.by_id["x"].base.id == "goblins/goblin-warrior", text
    assert 30 < refused < 290


def test_a_variants_own_link_starts_from_its_folder_however_the_address_is_spelt(tmp_path):
    imp = "system: opposition\nkind: npc\nname: Imp\ndifficulty: 0\nhp: 1\n"
    variant = "extends: imp\nname: Fen imp\ndescription: See [the map](étang.png).\n"
    catalog = sites.compile_files(
        tmp_path, {"imp.yaml": imp, "fen/wet.yaml": variant, "fen/étang.png": sites.PNG}
    )
    assert catalog.problems == []
    assert 'href="fen/%C3%A9tang.png"' in Renderer(catalog).view().stat_block(catalog.by_id["fen/wet"])

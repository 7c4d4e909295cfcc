"""The examples load as they are, and compile to the published shape."""

import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from foefolio.content.schemas.loading import schemas_of
from foefolio.game_file.registry import Games
from support import sites
from support.sites import compile_text

SCHEMAS = {
    (system.id, kind): schema for system in Games().values() for kind, schema in schemas_of(system).items()
}


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = sites.make_site(tmp_path_factory.mktemp("examples"), sites.examples())
    assert sites.problems(folder) == []
    return {entry["id"]: entry for entry in json.loads(sites.foefolio(folder, "export", "json").stdout)}


def test_each_entry_keeps_its_native_fields_and_gains_an_id_and_a_url(compiled):
    for name, text in sites.examples().items():
        native, entry = YAML(typ="safe").load(text), compiled[name.removesuffix(".yaml")]
        assert entry["url"] == entry["id"] + "/"
        plain = {
            key: value
            for key, value in native.items()
            if not isinstance(value, list) or isinstance(value[0], str)
        }
        assert {key: entry[key] for key in plain} == plain


def test_a_weapon_gains_its_tn(compiled):
    assert [weapon["tn"] for weapon in compiled["skurling-fire-belcher"]["weapons"]] == [13, 11]


def test_monster_attacks_cost_1_1_2_2_3_3_and_defense_is_armor(compiled):
    quigling = compiled["tentacled-quigling"]
    assert [attack["cost"] for attack in quigling["attacks"]] == [1, 1, 2, 2, 3, 3]
    assert quigling["defense"] == 3


def test_a_tier_becomes_its_text_damage_and_potencies(compiled):
    tier = compiled["goblin-warrior"]["features"][1]["effects"][0]["tiers"][2]
    potencies = [{"characteristic": "might", "value": 2}]
    assert tier == {"text": "7 damage; M<2 bleeding (save ends)", "damage": 7, "potencies": potencies}


def test_an_encounter_gains_its_ev_difficulty_and_opening_malice(compiled):
    fight = compiled["brazier-chamber"]
    assert (fight["ev"], fight["difficulty"], fight["opening_malice"]) == (30, "easy", 8)


@pytest.mark.parametrize(
    ("written", "tn", "skill", "codes"),
    [
        ("tn: 13", 13, 1, []),
        ("tn: 10", 10, -2, []),
        ("tn: 15", 15, 2, ["tn-mismatch"]),
        ("skill: +1\n    tn: 13", 13, 1, []),
        ("skill: +1\n    tn: 12", 12, 1, ["tn-mismatch"]),
    ],
)
def test_a_written_tn_is_checked_against_the_derived_one(written, tn, skill, codes):
    catalog = compile_text(sites.example("skurling-fire-belcher", "skill: +1", written))
    pod = catalog.entries[0].model["weapons"][0]
    assert (pod["tn"], pod["skill"], [problem.code for problem in catalog.problems]) == (tn, skill, codes)


def fields_of(schema, path=""):
    for name, field in schema.get("properties", {}).items():
        yield f"{path}.{name}", field
        yield from fields_of(field, f"{path}.{name}")
    if "items" in schema:
        yield from fields_of(schema["items"], f"{path}[]")


@pytest.mark.parametrize("key", SCHEMAS)
def test_every_schema_is_valid_and_describes_every_field(key):
    Draft202012Validator.check_schema(SCHEMAS[key])
    assert [path for path, field in fields_of(SCHEMAS[key]) if not field.get("description")] == []


def test_the_examples_match_the_strict_schemas_without_normalising():
    for text in sites.examples().values():
        entry = YAML(typ="safe").load(text)
        assert list(Draft202012Validator(SCHEMAS[entry["system"], entry["kind"]]).iter_errors(entry)) == []


def test_one_entry_renders_from_a_string_without_mkdocs():
    program = """
import pathlib, sys
from foefolio.content import compiler, project, reading
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
files = reading.files.Texts({"entry.yaml": sys.stdin.read()})
catalog = compiler.compile_content(project.Project(pathlib.Path(), games=Games()), files)
print("TN 13 = 10 + 2" in Renderer(catalog).view().stat_block(catalog.entries[0]), "mkdocs" in sys.modules)
"""
    text = sites.example("skurling-fire-belcher")
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program],
        input=text,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert done.stdout.split() == ["True", "False"]

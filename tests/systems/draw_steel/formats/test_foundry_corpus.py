"""Real actors against the Steel Compendium's transcription, which are read from FOEFOLIO_CORPUS."""

import json
import re

import pytest
from ruamel.yaml import YAML

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.convert.exporting import export_files
from foefolio.convert.importing import import_files
from foefolio.game_file.registry import Games

NUMBERS = "level organization role ev size speed movement stamina stability free_strike with_captain characteristics"
# Where the two transcriptions themselves differ.
DIFFERENCES = {
    ("Chimera", "bite", "distance"),
    ("Chimera", "lion s toss", "tiers"),
    ("Chimera", "ram s defiance", "target"),
    ("Omen Dragon", "", "immunities"),
    ("Worg", "shared crafty", "name"),
}
# The system's data models have these, and none of the 15 actors happens to.
ONLY_IN_MODELS = re.compile(r"\.system\.(ev|monster\.withCaptainEffect)|.*\.effects\.\*\.other\b.*")


def entries_in(folder):
    return {entry["name"]: entry for entry in map(YAML(typ="safe").load, folder.rglob("*.yaml"))}


def words(value):
    return " ".join(re.findall(r"-?\w+", str(value).lower()))


def facts(entry):
    found = {("", key): entry.get(key) for key in (*NUMBERS.split(), "immunities", "weaknesses")}
    for feature in entry["features"]:
        tables = [effect for effect in feature.get("effects", ()) if "tiers" in effect]
        stated = {
            key: feature.get(key)
            for key in ("name", "action", "villain_action", "signature", "cost", "distance", "target")
        }
        stated |= {key: [table.get(key) for table in tables] for key in ("roll", "tiers")}
        found |= {(words(feature["name"]), key): words(value) for key, value in stated.items()}
    return found


def shapes(value, path=""):
    """Each field's path and type. Ids and conditions, which are keys, are `*`."""
    if isinstance(value, dict):
        is_by_id = path.endswith(".effects")
        pairs = [
            (f"{path}.{'*' if is_by_id else key}", each) for key, each in value.items() if key != "flags"
        ]
    else:
        pairs = [(f"{path}[]", each) for each in value] if isinstance(value, list) else []
    return {(path, type(value))}.union(*(shapes(each, at) for at, each in pairs))


@pytest.fixture(scope="module")
def compendium(corpus, tmp_path_factory):
    folders = [corpus / "steel-compendium/Monsters" / name for name in ("Goblins", "Chimera", "Dragons")]
    return import_files(folders, tmp_path_factory.mktemp("compendium"), Games()).folder


def test_real_actors_agree_with_the_compendium(corpus, compendium, tmp_path):
    report = import_files([corpus / "dialects/foundry"], tmp_path, Games())
    assert sorted(problem.code for problem in report.problems) == ["assumed", "assumed", "repaired"]
    actors, book = entries_in(tmp_path), entries_in(compendium)
    assert sorted(name for name, entry in actors.items() if entry["kind"] == "malice") == [
        f"{name} Malice" for name in ("Chimera", "Goblin", "Omen Dragon", "Thorn Dragon")
    ]
    differences = {
        (name, *key)
        for name, entry in actors.items()
        for printed in [facts(book[name])]
        for key, value in facts(entry).items()
        if printed.get(key, None if key[1] == "name" else value) != value
    }
    assert (len(actors), differences) == (19, DIFFERENCES)


def test_an_export_has_the_shape_of_real_actors_and_comes_back_the_same(corpus, compendium, tmp_path):
    export_files(compile_content(Project(compendium, games=Games())), "foundry", tmp_path / "out")
    real, ours = (
        set().union(*(shapes(json.loads(path.read_text("utf-8"))) for path in folder.rglob("*.json")))
        for folder in (corpus / "dialects/foundry", tmp_path / "out")
    )
    assert len(ours) > 150
    assert sorted(str(each) for each in ours - real if not ONLY_IN_MODELS.fullmatch(each[0])) == []
    import_files([tmp_path / "out"], tmp_path / "back", Games())
    book = entries_in(compendium)
    assert entries_in(tmp_path / "back") == {
        name: each for name, each in book.items() if each["kind"] != "features"
    }

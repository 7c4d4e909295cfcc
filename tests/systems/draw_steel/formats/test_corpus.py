"""The real book, which is read from FOEFOLIO_CORPUS."""

import re
import shutil
from collections import Counter

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.problems import has_errors
from foefolio.content.project import Project
from foefolio.content.reading.source import read_text
from foefolio.content.reading.yaml_tree import parse_documents
from foefolio.convert.exporting import export_files
from foefolio.convert.importing import import_files
from foefolio.convert.records import as_data
from foefolio.game_file.registry import Games

DIALECTS = ("sdk", "unified", "forge-steel")
PROSE_KEYS = {"effect", "flavor", "trigger", "tier1", "tier2", "tier3", "with_captain", "description", "text"}


@pytest.fixture(scope="module")
def book(corpus, tmp_path_factory):
    return import_files([corpus / "steel-compendium"], tmp_path_factory.mktemp("book"), Games())


@pytest.fixture(scope="module")
def catalog(book):
    return compile_content(Project(book.folder, games=Games()))


@pytest.fixture(scope="module")
def dialects(corpus, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in DIALECTS:
        shutil.copytree(corpus / "dialects" / name, source / name)
    return import_files([source], tmp_path_factory.mktemp("dialects"), Games())


def texts(value, key=""):
    if isinstance(value, str):
        yield key, value
    else:
        for inner, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from texts(item, inner)


def load(path):
    return as_data(parse_documents(read_text(path))[0])


def letters(text):
    return re.sub(r"\W", "", re.sub(r"\]\(scc[^)]*\)", "", text))


def test_the_whole_corpus_imports_and_compiles_without_an_error(book, catalog):
    assert [problem.code for problem in book.problems] == ["repaired"] * 3
    assert not has_errors(catalog.problems)
    kinds = Counter(entry.kind for entry in catalog.entries)
    assert kinds == {"creature": 292, "malice": 48, "terrain": 32, "features": 1}


def test_no_sentence_is_lost_from_any_entry(corpus, catalog):
    kept = {}
    for entry in catalog.entries:
        key = entry.name, str(entry.data.get("level", ""))
        kept[key] = letters(
            " ".join(str(text) for _, text in texts(load(catalog.project.content / entry.path)))
        )
    paths = list((corpus / "steel-compendium").rglob("*.yaml"))
    assert len(paths) > 300
    for path in paths:
        block = load(path)
        lines = (line for key, text in texts(block) if key in PROSE_KEYS for line in text.split("\n"))
        for line in (line for line in lines if not line.startswith("|")):
            assert letters(line) in kept[block["name"], block.get("level", "")], path


def test_each_creature_has_its_own_malice(catalog):
    def malice(entry_id):
        return [block.rpartition("/")[2] for block in catalog.by_id[entry_id].model.malice_ids]

    assert malice("dragons/thorn-dragon") == ["thorn-dragon-malice"]
    assert malice("goblins/worg") == ["goblin-malice"]
    assert malice("rivals/3rd-echelon/rival-fury") == ["rival-malice-level-1"]
    assert malice("demons/fangling") == ["demon-malice-level-1", "demon-malice-level-4"]


def test_importing_exporting_and_importing_again_changes_nothing(book, catalog, tmp_path):
    export_files(catalog, "steel-compendium", tmp_path)
    again = import_files([tmp_path], book.folder, Games())
    assert (again.problems, again.paths) == ([], {"unchanged": book.paths["new"]})


def test_every_dialect_imports_without_a_problem_or_a_lost_sentence(corpus, dialects):
    assert (dialects.problems, len(dialects.paths["new"])) == ([], 42)
    kept = letters(
        " ".join(text for path in dialects.folder.rglob("*.yaml") for _, text in texts(load(path)))
    )
    for path in (path for name in DIALECTS for path in (corpus / "dialects" / name).iterdir()):
        assert [
            text for key, text in texts(load(path)) if key in PROSE_KEYS and letters(text) not in kept
        ] == []


def test_the_spinecleaver_is_the_same_from_every_format(book, dialects):
    folders = (
        book.folder / "goblins",
        dialects.folder / "unified",
        dialects.folder / "forge-steel" / "goblin",
    )
    entries = [read_text(folder / "goblin-spinecleaver.yaml").replace("’", "'") for folder in folders]
    assert len({re.sub("family: .*", "", entry) for entry in entries}) == 1

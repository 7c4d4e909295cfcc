import pytest

from convert.samples import HAZARD, SLINGER, SLINGER_ENTRY, aggregate, malice, statblock
from foefolio.convert.documents import MAX_IMPORT_BYTES

BOOK = {
    "Monsters/Fen Folk/Statblocks/Slinger.yaml": statblock(),
    "Monsters/Fen Folk/Features/Malice 4.yaml": malice("Fen Folk Malice", 4),
    "Monsters/Poachers/1st Echelon/Statblocks/Poacher.yaml": statblock("Poacher", 2),
    "Monsters/Poachers/2nd Echelon/Statblocks/Poacher.yaml": statblock("Poacher", 5),
    "Dynamic Terrain/Farm Engines/Lobber.yaml": HAZARD,
}
FAMILIES = {
    "dynamic-terrain/farm-engines/turnip-lobber.yaml": "Farm Engines",
    "fen-folk/fen-folk-malice-level-4.yaml": "Fen Folk",
    "fen-folk/marsh-slinger.yaml": "Fen Folk",
    "poachers/1st-echelon/poacher.yaml": "Poachers",
    "poachers/2nd-echelon/poacher.yaml": "Poachers",
}
EELS = {
    "Eels/Statblocks/a.yaml": statblock("Mud Eel"),
    "Eels/Statblocks/b.yaml": statblock("Glass Eel"),
    "Eels/Features/a.yaml": malice("Mud Eel Malice"),
    "Eels/Features/b.yaml": malice("Glass Eel's Malice"),
}


@pytest.mark.parametrize("paths", [[""], ["Monsters", "Dynamic Terrain"], list(BOOK), ["", *BOOK]])
def test_the_books_files_get_the_same_paths_and_families_however_they_are_named(desk, paths):
    desk.run(BOOK, *paths)
    assert {path: desk.entry(path)["family"] for path in desk.texts()} == FAMILIES
    assert desk.problems == []


def test_an_aggregates_duplicates_are_skipped_and_its_other_entries_kept(desk):
    everything = aggregate(statblock(), statblock("Poacher", 2), statblock("Heron"))
    report = desk.run(BOOK | {"Monsters/statblocks.yaml": everything})
    assert set(desk.texts()) == {*FAMILIES, "heron.yaml"}
    assert (report.skipped, desk.problems) == (2, [])


def test_an_aggregates_duplicate_that_differs_is_reported(desk):
    desk.run(BOOK | {"all.yaml": aggregate(SLINGER.replace("speed: 5", "speed: 6"))})
    assert desk.problems == [("warning", "skipped-duplicate", 2, 5)]
    assert desk.entry("fen-folk/marsh-slinger.yaml")["speed"] == 5


def test_an_aggregate_alone_gives_its_entries_with_namesakes_told_apart_by_level(desk):
    desk.run({"all.yaml": aggregate(statblock("Poacher", 5), statblock("Poacher", 2), statblock())})
    assert list(desk.texts()) == ["marsh-slinger.yaml", "poacher-level-2.yaml", "poacher-level-5.yaml"]


def test_an_aggregate_may_be_larger_than_an_entry(desk):
    desk.run({"all.yaml": f"{aggregate(SLINGER)}index: [{'0, ' * 110_000}]\n#{'.' * 1_000_000}"})
    assert desk.texts() == {"marsh-slinger.yaml": SLINGER_ENTRY}


def test_a_file_past_the_import_limit_is_refused(desk):
    desk.run({"all.yaml": "#" * (MAX_IMPORT_BYTES + 1)})
    assert desk.report.problems[0].cause == "The file is over the limit of 8 MB."


@pytest.mark.parametrize("order", [1, -1])
def test_namesakes_get_the_same_ids_in_any_order_of_arguments(desk, order):
    files = {f"{folder}/slinger.yaml": SLINGER.replace("speed: 5", f"speed: {folder}") for folder in "67"}
    desk.run(files, *list(files)[::order])
    speeds = {path: desk.entry(path)["speed"] for path in desk.texts()}
    assert speeds == {"marsh-slinger.yaml": 6, "marsh-slinger-2.yaml": 7}


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("../../Élan's Eel", "elans-eel.yaml"),
        ("Index", "index-creature.yaml"),
        ("Con", "con-creature.yaml"),
        ("'???'", "creature.yaml"),
        ("鰻" * 150, "鰻" * 33 + ".yaml"),
    ],
)
def test_any_name_gives_a_safe_file_in_the_target_folder(desk, name, path):
    desk.run({"a.yaml": statblock(name)})
    assert list(desk.texts()) == [path]


def test_a_family_with_one_malice_block_needs_no_references(desk):
    desk.run({"Eels/a.yaml": statblock("Otter"), "Eels/b.yaml": malice("Eel Malice")})
    assert "malice" not in desk.entry("eels/otter.yaml")


def test_creatures_with_a_malice_block_each_name_their_own(desk):
    desk.run(EELS)
    assert desk.entry("eels/mud-eel.yaml")["malice"] == ["mud-eel-malice"]
    assert desk.entry("eels/glass-eel.yaml")["malice"] == ["glass-eels-malice"]


def test_a_creature_imported_again_alone_keeps_its_malice(desk):
    desk.run(EELS)
    assert desk.run({}, "Eels/Statblocks/a.yaml").paths == {"unchanged": ["eels/mud-eel.yaml"]}


def test_outside_a_family_a_creature_gets_no_strangers_malice(desk):
    desk.run({"a.yaml": statblock("Otter"), "b.yaml": malice("Eel Malice")})
    assert desk.entry("otter.yaml")["malice"] == []

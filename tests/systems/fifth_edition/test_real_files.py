"""The real files of other tools, against the numbers that they show and against each other."""

import json
import re

import pytest

from support.importing import imported_from
from support.sites import compile_files

LISTS = {
    "traits": "Traits",
    "actions": "Actions",
    "reactions": "Reactions",
    "legendary_actions": "LegendaryActions",
}


@pytest.fixture(scope="module")
def tracked(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tracked")
    others = corpus / "other-layouts"
    done = imported_from([others / "improved-initiative.json", others / "fantasy-statblocks"], folder)
    assert done.problems == []
    catalog = compile_files(folder, {})
    assert [problem for problem in catalog.problems if problem.severity == "error"] == []
    return {entry["name"]: entry for entry in catalog.compiled()}


def test_improved_initiatives_creatures_have_the_numbers_that_they_show(corpus, tracked):
    for theirs in json.loads((corpus / "other-layouts/improved-initiative.json").read_text(encoding="utf-8")):
        ours = tracked[theirs["Name"]]
        assert (ours["ac"], ours["hp"]) == (theirs["AC"]["Value"], theirs["HP"]["Value"])
        assert ours["scores"] == {key.lower(): score for key, score in theirs["Abilities"].items()}
        assert sorted(ours["speed"].values()) == sorted(
            int(re.search(r"\d+", each)[0]) for each in theirs["Speed"]
        )
        for name in ("Saves", "Skills"):
            assert (ours.get(name.lower()) or {}) == {
                each["Name"].lower(): each["Modifier"] for each in theirs[name]
            }
        for name, key in LISTS.items():
            assert [each["text"].split() for each in ours.get(name, ())] == [
                each["Content"].split() for each in theirs[key]
            ]


def test_the_notes_for_fantasy_statblocks_have_the_numbers_that_they_show(corpus, tracked):
    for path in corpus.glob("other-layouts/fantasy-statblocks/*.md"):
        shown = dict(re.findall(r'(?m)^(\w+): "?([^"\n]+)', path.read_text(encoding="utf-8")))
        ours = tracked[shown["name"]]
        assert (ours["ac"], ours["hp"]) == (int(shown["ac"].split()[0]), int(shown["hp"]))
        assert list(ours["scores"].values()) == json.loads(shown["stats"])
        assert [ours["size"], *ours["other_sizes"]] == re.findall(r"\w{3,}", shown["size"].lower())


# In each of these, the two sources print different numbers.
DISAGREEING = {
    "Black Pudding": {"condition_immunities"},
    "Bone Devil": {"cr"},
    "Chain Devil": {"cr"},
    "Cult Fanatic": {"hit_dice"},
    "Giant Boar": {"hit_dice"},
    "Giant Elk": {"ac"},
    "Half-Red Dragon Veteran": {"saves", "skills"},
}
COMPARED = "size type alignment ac hp hit_dice speed hover scores saves skills senses cr condition_immunities"


def test_creatures_that_two_sources_have_agree_unless_the_sources_do_not(corpus, tracked, tmp_path):
    imported_from([corpus / "fifth-edition"], tmp_path)
    both = [each for each in compile_files(tmp_path, {}).compiled() if each["name"] in tracked]
    assert len(both) > 50
    for theirs in both:
        ours = tracked[theirs["name"]]
        for each in (ours, theirs):
            each["condition_immunities"] = sorted(each.get("condition_immunities", ()))
        differing = {key for key in COMPARED.split() if ours.get(key) != theirs.get(key)}
        assert (ours["name"], differing) == (ours["name"], DISAGREEING.get(ours["name"], set()))


def test_the_two_editions_creatures_agree_where_the_rules_were_not_revised(corpus, tmp_path):
    old = imported_from([corpus / "fifth-edition"], tmp_path / "old").entries
    new = imported_from([corpus / "other-layouts/srd-5.2.md"], tmp_path / "new").entries
    both = old.keys() & new.keys()
    assert len(both) > 130
    assert {name for name in both if old[name]["cr"] != new[name]["cr"]} == set()
    assert {name for name in both if old[name]["size"] != new[name]["size"]} == {"Invisible Stalker"}

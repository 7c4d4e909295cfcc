"""Faults in a game.yaml's kinds."""

import json
import random
from collections import Counter

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from foefolio.authoring.editor import editor_schema
from foefolio.content.schemas.loading import schemas_of
from foefolio.convert.formats import outline_of
from foefolio.engine.yaml_text import dump
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
from support.declared import BEAR, GHOUL, OLD_SCHOOL, THRESHOLDS, compiled, edited, faults

GAME = "name: Tiny\nkinds:\n  critter:\n    fields:\n      hp: number\n"


@pytest.mark.parametrize(
    ("more", "place", "words"),
    [
        ("      a: numbr", (6, 10, "bad-game"), "Did you mean `number`?"),
        ("      a: {type: integer, min: 1}", (6, 17, "bad-game"), "Did you mean `number`?"),
        ("      a: {tpye: dice}", (6, 11, "unknown-field"), "Did you mean `type`?"),
        ("      a: [x, y]", (6, 10, "wrong-type"), "but it is a list"),
        ("      a:", (6, 7, "bad-game"), "`a` has no type."),
        ("      Hit Points: number", (6, 7, "bad-game"), "Call it `hit_points`"),
        ("      description: prose", (6, 7, "bad-game"), "Every entry has a field `description` already."),
        ("      h_p: text", (6, 7, "bad-game"), "could not tell `h_p` from `hp`"),
        ("      a: {also: HP}", (6, 17, "bad-game"), "is a name of `hp` already"),
        ("      a: {formula: 1 + hq}", (6, 24, "unknown-name"), "uses `hq`"),
        (
            "      a: {formula: b}\n      b: {formula: a + hp}",
            (6, 20, "formula-cycle"),
            "`a` needs `b`, which needs",
        ),
        ("      a: {default: 9, max: 3}", (6, 20, "out-of-range"), "`default` is 9, but must be at most 3."),
        (
            "      a: {type: text, min: 1}",
            (6, 28, "bad-game"),
            "`min` does nothing for a field of type `text`.",
        ),
        ("      a: {type: number, accept: a = 1}", (6, 25, "bad-game"), "without `formula`"),
        ("      a: {type: entry, of: criter}", (6, 28, "bad-game"), "Did you mean `critter`?"),
        ("      a: {for_each: hp, formula: value}", (6, 21, "bad-game"), "`hp` is not a map."),
        ("      a: {type: number, roll: save}", (6, 31, "unknown-name"), "There is no roll `save`."),
        (
            "      a: {each: {b: text}, read: '{c}'}\n      d: {same_as: a}",
            (6, 36, "unknown-name"),
            "uses `c`",
        ),
        ("    summary: '{hp HP'", (6, 15, "bad-pattern"), "not closed"),
        ("    checks: [{when: hp > 1}]", (6, 14, "bad-game"), "needs either `error` or `warn`"),
        ("  glossary: {fields: {a: text}}", (6, 3, "bad-game"), "Every game has the kind `glossary`"),
        ("accent: red", (6, 9, "bad-game"), "`red` is not a colour's code."),
        ("format: 2\nlater: key", (6, 9, "out-of-range"), "Upgrade Foefolio."),
        ("".join(f"      a{n}: text\n" for n in range(100)), (5, 7, "wrong-count"), "the limit is 100"),
    ],
)
def test_a_fault_is_one_problem_with_its_place_cause_and_mend(tmp_path, more, place, words):
    (problem,) = faults(tmp_path, f"{GAME}{more}\n")
    assert (problem.line, problem.column, problem.code) == place
    assert words in problem.message


def test_every_fault_is_found_in_one_run_and_none_follows_from_another(tmp_path):
    game = edited(
        THRESHOLDS,
        *("{minion: 1, standard: 2, bruiser: 4, solo: 5}", "7"),
        *("max: 4, column: yes", "max: four, column: yes"),
        *("10 - difficulty", "10 - dificulty"),
        *("hp: {label: HP, type: number}", "hp: numbre"),
    )
    assert [problem.line for problem in faults(tmp_path, game)] == [4, 10, 18, 34]


KEYS = "type each parts keys formula for_each same_as default example read as show choices note min of filter"
VALUES = [
    *[
        "number",
        "fraction",
        "dice",
        "words",
        "prose",
        "entry",
        "yes-no",
        "any",
        "ac",
        "hp",
        "tier",
        "saves",
        "features",
        "corner",
        "scores",
        "strip",
    ],
    *("section", "keywords", "line", "{value} x", "{name}", "value + 1", "1 / 0", "2d6", "{major}[", True),
    *(3, -1, [], ["a", "b"], {}, {"name": "text"}, {"a": {"each": "text"}}, {"a": {"formula": "hp"}}),
]


def maps_in(value):
    if isinstance(value, dict):
        yield value
        for inner in value.values():
            yield from maps_in(inner)


def outcome_of(folder, about, entry_text):
    text = dump(about)
    if problems := faults(folder, text):
        assert all(1 <= problem.line <= text.count("\n") and problem.mend for problem in problems)
        return "game refused"
    catalog = compiled(folder, text, entry_text)
    assert all(f'"{kind}"' in editor_schema({"own": catalog.project.games["own"]}) for kind in about["kinds"])
    if errors := [problem for problem in catalog.problems if problem.severity == "error"]:
        assert all(problem.mend and problem.file.endswith("0.yaml") for problem in errors)
        return "entry refused"
    [entry] = catalog.entries
    assert entry.name in Renderer(catalog).view().stat_block(entry)
    figures = {cell.label for cell in Renderer(catalog).view().layout(entry).strip}
    assert figures <= {line.label for line in outline_of(entry).head}
    assert entry.facts.keys() <= {facet.key for facet in entry.system.facets}
    return "works"


@pytest.mark.slow
def test_a_changed_game_is_refused_at_a_place_or_works(tmp_path):
    source, outcomes = random.Random(1), Counter()
    for attempt in range(120):
        game, entry = source.choice([(OLD_SCHOOL, GHOUL), (THRESHOLDS, BEAR)])
        about = YAML(typ="base").load(game)
        place = source.choice(list(maps_in(about["kinds"])))
        place[source.choice(KEYS.split())] = source.choice(VALUES)
        outcomes[outcome_of(tmp_path / str(attempt), about, entry)] += 1
    assert min(outcomes[each] for each in ("game refused", "entry refused", "works")) >= 3, outcomes


def test_a_form_s_labels_are_those_of_the_stat_block():
    fields = schemas_of(Games()["fifth-edition"])["monster"]["properties"]
    scores = [each["title"] for each in fields["scores"]["properties"].values()]
    assert scores == ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
    assert fields["saves"]["title"] == "Saving throws"


@pytest.mark.parametrize(
    "entry",
    [
        {"system": "cairn", "kind": "monster", "name": "Rat", "hp": 1, "str": 3, "dex": 9, "wil": 3},
        {"kind": "table", "name": "Weather", "rows": ["Rain", "Sun"]},
        {"extends": "rat", "name": "Big Rat"},
    ],
)
def test_an_editor_knows_the_marks_of_a_draft(entry):
    validator = Draft7Validator(json.loads(editor_schema(Games())))
    for mark in ({"draft": True}, {"draft": "yes"}, {"publish": False}, {"published": False}):
        assert validator.is_valid(entry | mark)
    assert not validator.is_valid(entry | {"draft": "soon"})


def test_a_limit_on_names_is_stated(tmp_path):
    kinds = "".join(f"  k{n}: {{fields: {{hp: number}}}}\n" for n in range(30))
    (problem,) = faults(tmp_path, GAME + kinds)
    assert problem.message == "`kinds` has 31, and the limit is 30. Remove 1."

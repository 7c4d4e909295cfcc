"""The quick check never passes what `jsonschema` would refuse."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from foefolio.content.schemas.loading import schemas_of
from foefolio.content.schemas.quick_check import surely_valid
from foefolio.game_file.registry import Games
from support import sites

ENTRIES = [YAML(typ="safe").load(text) for _, text in sorted(sites.examples().items())]
REMOVED = object()
VALUES = [
    REMOVED,
    None,
    True,
    0,
    -1,
    3,
    99999999,
    1.5,
    "",
    "x",
    "minion",
    "x" * 300,
    [],
    ["x"],
    [1],
    {},
    {"name": "x"},
    {"roll": 1},
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@settings(derandomize=True, max_examples=400, database=None, deadline=None)
@given(st.sampled_from(ENTRIES), st.integers(0, 200), st.sampled_from(VALUES))
def test_it_agrees_with_jsonschema_on_changed_examples(entry, at, value):
    schema = schemas_of(Games()[entry["system"]])[entry["kind"]]
    assert surely_valid(schema)(entry)
    entry = copy.deepcopy(entry)
    everywhere = list(places(entry))
    holder, key = everywhere[at % len(everywhere)]
    if value is REMOVED:
        del holder[key]
    else:
        holder[key] = value
    assert surely_valid(schema)(entry) == Draft202012Validator(schema).is_valid(entry)


@pytest.mark.parametrize(
    "schema", [{"type": "string", "not": {}}, {"type": ["string"], "not": {}}, {"anyOf": []}, True]
)
def test_a_keyword_that_it_does_not_know_is_left_to_jsonschema(schema):
    assert not surely_valid(schema)("a")


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "string", "pattern": "^x$"},
        {"type": ["string", "integer"], "pattern": "in"},
        {"type": ["array", "object"]},
        {"type": "object", "additionalProperties": False},
        {"description": "Anything."},
    ],
)
def test_it_agrees_on_patterns_and_on_what_is_left_open(schema):
    judge = Draft202012Validator(schema)
    assert [*map(surely_valid(schema), VALUES[1:])] == [*map(judge.is_valid, VALUES[1:])]

"""Any input gives valid entries or a reported problem."""

import copy
import json
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from convert.samples import BOG_IMP, HAZARD, MOSS_OX, OLDER_SLINGER, SLINGER, forge_group
from foefolio.content.entries.load import load_entry
from foefolio.content.reading.source import Source, read_text
from foefolio.convert.importing import import_files
from foefolio.game_file.registry import Games

EXAMPLES = int(os.environ.get("FOEFOLIO_FUZZ_EXAMPLES", "80"))
quick = settings(derandomize=True, max_examples=EXAMPLES, deadline=None, database=None)

WORDS = st.sampled_from(
    [
        *"-|()*:,.#>'\"\n\t ",
        *(
            "\n\n",
            "**",
            "- ",
            "²",
            "٣",
            "\x00",
            "\x85",
            "\u2028",
            "9" * 30,
            "0",
            "-1",
            "null",
            "../",
            " per ",
        ),
        *("Power Roll + ", "Villain Action 1", "Malice", "Solo", "or ", "\n|a|b|\n|-|-|\n|c|d|", "[[", "]]"),
        *(
            "TN 9",
            "D6",
            "1 Threat",
            "1 - ",
            "Attacks:",
            "Weapons:",
            "HP 3",
            "Eel (0). ",
            "Notes:",
            "~~~ds-sb\n",
        ),
    ]
)
TEXT = st.lists(WORDS | st.text(max_size=4), max_size=6).map("".join)
KEYS = st.sampled_from(
    ["name", "type", "roll", "tier1", "effects", "features", "data", "cost", "value", "stats"]
)
VALUES = st.recursive(
    TEXT | st.none() | st.booleans() | st.integers(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS | TEXT, inner, max_size=2),
    max_leaves=4,
)
TREES = [*(YAML(typ="safe").load(text) for text in (SLINGER, OLDER_SLINGER, HAZARD)), forge_group()]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def assert_handled(text):
    with tempfile.TemporaryDirectory() as folder:
        report = import_files([], Path(folder, "content"), Games(), pasted=text)
        written = sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*.yaml"))
        assert written == sorted(f"content/{path}" for path in report.paths.get("new", []))
        if not written:
            assert "error" in [problem.severity for problem in report.problems]
        assert [path.name for path in Path(folder).iterdir()] in ([], ["content"])
        for path in Path(folder).rglob("*.yaml"):
            source = Source(path.name, read_text(path))
            assert load_entry(source, path.name, Games()).model is not None, source.problems


@pytest.mark.slow
@pytest.mark.parametrize("tree", TREES, ids=["statblock", "older", "terrain", "forge-steel"])
@quick
@given(data=st.data())
def test_any_value_in_any_field_is_handled(tree, data):
    tree = copy.deepcopy(tree)
    for _ in range(data.draw(st.integers(1, 3))):
        holder, key = data.draw(st.sampled_from(list(slots(tree))))
        holder[key] = data.draw(TEXT | VALUES)
    assert_handled(json.dumps(tree))


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", [BOG_IMP, MOSS_OX, f"~~~ds-sb\n{SLINGER}~~~"], ids=["npc", "monster", "note"]
)
@quick
@given(edits=st.lists(st.tuples(st.integers(0, 900), st.integers(0, 20), TEXT), min_size=1, max_size=4))
def test_any_damage_to_pasted_text_is_handled(text, edits):
    for place, length, insert in edits:
        place %= len(text) + 1
        text = text[:place] + insert + text[place + length :]
    assert_handled(text)

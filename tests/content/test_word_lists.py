"""A list that is written as a sentence would have it."""

import pytest

from foefolio.authoring.respelling import respelled
from foefolio.content.entries.load import load_entry
from foefolio.content.reading.source import Source
from foefolio.game_file.registry import Games

NPC = "system: opposition\nkind: npc\nname: Eel\ndifficulty: 0\nhp: 3\n"
CREATURE = "system: draw-steel\nkind: creature\nname: Eel\nlevel: 1\nsize: 1M\nspeed: 5\nstamina: 9\nfree_strike: 1\n"
FEATURE = f"{CREATURE}features:\n  - name: Jab\n    action: maneuver\n    "


@pytest.mark.parametrize("written", ["{}, {} and {}", "{}, {}, and {}", "[{}, {} & {}]", "{}; {}; {}"])
@pytest.mark.parametrize(
    ("head", "words"),
    [
        (f"{FEATURE}keywords", ["ranged", "strike", "weapon"]),
        (f"{CREATURE}keywords", ["beast", "fey", "plant"]),
        (f"{CREATURE}movement", ["climb", "fly", "swim"]),
        (f"{NPC}tags", ["cave", "forest", "swamp"]),
        (f"{NPC}immunities", ["acid", "cold", "fire"]),
    ],
)
def test_each_word_is_an_item_and_fmt_writes_it_so(head, words, written):
    entry = load_entry(Source("", f"{head}: {written.format(*words)}\n"), "eel.yaml", Games())
    assert respelled(entry) == f"{head}: [{', '.join(words)}]\n"


@pytest.mark.parametrize(
    "written", ["[cat and mouse]", '[cave, "cat and mouse"]', "\n- cave\n- cat and mouse"]
)
def test_a_tag_that_is_set_apart_stays_whole(written):
    assert (
        load_entry(Source("", f"{NPC}tags: {written}\n"), "eel.yaml", Games()).data["tags"][-1]
        == "cat and mouse"
    )

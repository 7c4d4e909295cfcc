"""What the build asks the engine for a fight's first screen."""

import pytest

from foefolio.site.data.first_answers import for_encounter
from support.playing import shelf_of


def starts(tmp_path, count):
    texts = {
        "rat.yaml": "system: cairn\nkind: monster\nname: Rat\nhp: 3\nstr: 3\ndex: 9\nwil: 3\n",
        "cellar.yaml": "system: cairn\nkind: encounter\nname: Cellar\n"
        f"groups: [{{members: [{{creature: rat, count: {count}}}]}}]\n",
    }
    shelf = shelf_of(tmp_path, texts)
    answers = for_encounter(shelf.sheet("cellar"), shelf.engine)["answers"]
    assert answers[0][0]["op"] == "cairn.plan"
    return [answer for request, answer in answers if request["op"] == "cairn.fight"]


def test_a_start_that_needs_no_dice_is_known(tmp_path):
    [start] = starts(tmp_path, 2)
    assert [foe["name"] for foe in start["state"]["foes"]] == ["Rat 1", "Rat 2"]


@pytest.mark.parametrize("count", ["2d4", "1d2 - 1"])
def test_a_start_that_is_rolled_is_left_to_the_table(tmp_path, count):
    assert starts(tmp_path, count) == []

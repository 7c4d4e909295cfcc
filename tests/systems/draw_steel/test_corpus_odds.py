"""Every tier table in the book: its odds against all 100 rolls, as the tracker applies them."""

import json
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS
from support.playing import Playing, send

DOUBT = re.compile(r"\b(?:or|if|one target)\b")
TARGETS = [
    dict(zip(CHARACTERISTICS, scores, strict=True))
    for scores in ([-1] * 5, [0, 2, 1, 3, 4], [2, 0, 4, 1, 3], [3, 4, 2, 0, 1], [5] * 5)
]


@pytest.fixture(scope="module")
def tables(corpus_project):
    """Each distinct table of the creatures, their families and the terrain, with its ability's name."""
    found = {}
    for path in sorted((corpus_project / "site" / "data" / "sheets").rglob("*.json")):
        for feature in json.loads(path.read_text(encoding="utf-8"))["fight"].get("features", ()):
            found |= {json.dumps(roll): (feature["name"], roll) for roll in feature.get("rolls", ())}
    return list(found.values())


@cache
def faces_by_tier(bonus):
    tiers = {}
    for faces in product(range(1, 11), repeat=2):
        tier = send({"op": "draw-steel.power_roll", "bonus": bonus, "dice": faces})["tier"]
        tiers.setdefault(tier, []).append(faces)
    return tiers


def odds(roll, scores):
    request = {"bonus": roll["bonus"] or 0, "tiers": roll["tiers"], "scores": scores}
    return send({"op": "draw-steel.ability_odds", **request})


def tracked(roll):
    """For each target, how many of the 100 rolls leave each condition on it, and the damage of them all."""
    sheet = {"id": "x", "name": "X", "stamina": 9999}
    cast = [{**sheet, "route": "user", "features": [{"name": "It", "rolls": [roll]}]}]
    cast += [{**sheet, "route": f"target-{at}", "scores": scores} for at, scores in enumerate(TARGETS)]
    members = [{"creature": each["route"]} for each in cast]
    fight = Playing("draw-steel", cast, {"party": {"heroes": 1}, "groups": [{"members": members}]})
    start, counts = fight.state, [Counter() for _ in TARGETS]
    for tier, faces in faces_by_tier(roll["bonus"] or 0).items():
        fight.state = start
        aims = [{"id": foe["id"], "tier": tier} for foe in start["foes"][1:]]
        fight.use("f1", "It", *aims, **({"seed": 1} if roll["bonus"] is None else {"dice": faces[0]}))
        for foe, count in zip(fight.state["foes"][1:], counts, strict=True):
            held = {effect["name"] for effect in foe.get("conditions", ())}
            asked = (each for each in fight.state.get("prompts", ()) if foe["id"] in each["units"])
            # Where all that it asks is which target is meant, it is this one.
            meant = (each for each in asked if not DOUBT.search(each.get("title", "")))
            held |= {effect["name"] for each in meant for effect in each.get("yes", {}).get("conditions", ())}
            count.update(dict.fromkeys(held & set(CONDITIONS), len(faces)))
            count["damage"] += (9999 - foe["now"]["stamina"]) * len(faces)
    return counts


def from_odds(answer):
    """The same from the odds. A row that holds a choice or an `if` is a question in the tracker."""
    count = Counter(damage=Fraction(answer["expected_damage"]) * 100)
    for row in (*answer["potencies"], *answer["other_effects"]):
        for name in re.split(", and |, | and ", re.sub(r" \([^)]*\)|^they are ", "", row["name"])):
            if name in CONDITIONS and not DOUBT.search(row["name"]):
                count[name] += Fraction(row["chance"]) * 100
    return count


def test_the_odds_of_every_table_are_what_the_tracker_applies_over_all_100_rolls(tables):
    assert len(tables) > 500
    for name, roll in tables:
        for scores, applied in zip(TARGETS, tracked(roll), strict=True):
            expected = from_odds(odds(roll, scores))
            if "dice" in roll:
                del expected["damage"], applied["damage"]
            assert +expected == +applied, (name, scores)


@pytest.mark.parametrize(
    ("ability", "scores", "word", "percent"),
    [
        ("Blade of the Gol King", {"might": 2}, "Recoveries", "100%"),
        ("Blade of the Gol King", {"might": 4}, "Recoveries", "85%"),
        ("Portal to the Void", {"agility": 5}, "pull", "45%"),
        ("Trumpeting Howl", {"intuition": 0}, "frightened", "64%"),
        ("Trumpeting Howl", {"intuition": 4}, "frightened", "100%"),
    ],
)
def test_the_books_awkward_tables_have_the_odds_that_their_words_give(tables, ability, scores, word, percent):
    [roll] = [roll for name, roll in tables if name == ability]
    assert [row["percent"] for row in odds(roll, scores)["potencies"] if word in row["name"]] == [percent]

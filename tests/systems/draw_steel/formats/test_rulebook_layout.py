"""Stat blocks as the rulebook lays them out, with its prose around them."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from convert.test_fuzz import TEXT, assert_handled, quick

CHAPTER = """\
Foes of the Fen
The fen keeps what it catches, and these are the things that do the catching.

Cinder Wisp (Difficulty 0). Quick: -2, Grit: +2. HP 8, Armor 1, Speed 15.
Strengths: Immune to fire and poison. Drifts over any ground.
Weaknesses: Difficulty becomes +2 when doused with a bucket of water.
Weapons: Ember pod (TN 13, D8 fire in 2 meter burst, 12 meter range), thorn (TN 11, D6 stabbing).
Carrying: D6 ember-seeds, a map of the Lower World.
A spark that got away from a forge. It has been looking for another ever since.

Larger Foes
Monsters make no tests. Most have a Speed of 10, and Armor 2 is usual.

Peat Bellower (-2). Threat: 3. Quick: +2, Grit: -4. HP 30, Armor 2, Speed 10.
Strengths: Can hold its breath for a day. +1 Threat in deep mud.
Weaknesses: Short-sighted, vulnerable to lightning.
Personality: Sulks when ignored. Eats the loudest first.
Carrying: A keg of bog oil, D100 ((coins)) lodged in its gullet
A newt as big as a hay cart, with a throat like a sail.
Monster Attacks
1 Threat
1 - Mud Spit (D6 acid in a 3 meter burst at 10 meter range)
2 - Belly Flop
2 Threat
3 - Gulp: the nearest foe is swallowed whole and takes D4 damage in each round.

Making Your Own
Foes are easy to invent. Start with an idea, and give it a difficulty.
Weapons: give it one or two.
"""
WISP = {
    "system": "opposition",
    "kind": "npc",
    "name": "Cinder Wisp",
    "description": "A spark that got away from a forge. It has been looking for another ever since.",
    "difficulty": 0,
    "attributes": {"grit": 2, "quick": -2},
    "hp": 8,
    "armor": 1,
    "speed": 15,
    "immunities": ["fire", "poison"],
    "strengths": ["Drifts over any ground."],
    "situations": [{"when": "doused with a bucket of water", "difficulty": 2}],
    "weapons": [
        {"name": "Ember pod", "attribute": "quick", "skill": 1, "damage": "d8 fire", "range": 12, "burst": 2},
        {"name": "Thorn", "skill": 1, "damage": "d6 stabbing"},
    ],
    "carrying": ["d6 ember-seeds", "a map of the Lower World"],
}
BELLOWER = {
    "system": "opposition",
    "kind": "monster",
    "name": "Peat Bellower",
    "description": "A newt as big as a hay cart, with a throat like a sail.",
    "difficulty": -2,
    "attributes": {"grit": -4, "quick": 2},
    "threat": 3,
    "hp": 30,
    "armor": 2,
    "speed": 10,
    "vulnerabilities": ["lightning"],
    "strengths": ["Can hold its breath for a day."],
    "weaknesses": ["Short-sighted, vulnerable to lightning."],
    "situations": [{"when": "in deep mud", "extra_threat": 1}],
    "attacks": [
        {"name": "Mud Spit", "damage": "d6 acid", "range": 10, "burst": 3},
        {"name": "Belly Flop"},
        {"name": "Gulp", "text": "The nearest foe is swallowed whole and takes d4 damage in each round."},
    ],
    "personality": "Sulks when ignored. Eats the loudest first.",
    "carrying": ["A keg of bog oil", "d100 ((coins)) lodged in its gullet"],
}


def wrapped(width, gap="\n\n"):
    lines = (textwrap.fill(line, width) for line in CHAPTER.split("\n"))
    return "\n".join(lines).replace("\n\n", gap)


def assert_both_are_read(desk, text):
    desk.run({"fen.txt": text})
    assert {path: desk.entry(path) for path in desk.texts()} == {
        "cinder-wisp.yaml": WISP,
        "peat-bellower.yaml": BELLOWER,
    }


def test_the_prose_around_the_blocks_is_reported_and_left_out(desk):
    assert_both_are_read(desk, CHAPTER)
    assert [line for _, code, line, _ in desk.problems if code == "left-out"] == [1, 11, 27]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("width", range(28, 100, 7))
def test_a_chapter_is_the_same_wherever_its_lines_wrap(desk, width, gap):
    assert_both_are_read(desk, wrapped(width, gap))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Difficulty", "Diﬃculty"),
        ("stabbing", "stab-\nbing"),
        ("lightning", "light\u00ad\nning"),
        ("Wisp (Difficulty 0)", "Wisp\n(Difficulty\n0)"),
        ("Monster Attacks", "\n41\n\fFoes Of The Fen\nMonster Attacks"),
        ("Weapons: Ember", "41\nWeapons: Ember"),
        ("big as a hay", "big as\n\na hay"),
        ("Larger Foes", "## Larger foes"),
        ("Larger Foes", "Weapons"),
        ("Larger Foes\n", ""),
        ("Making Your Own\n", ""),
        ("D8 fire in 2 meter burst, 12 meter range", "D8 fire damage in a 2-meter radius, range of 12 m"),
        ("13, D8 fire in 2 meter burst, 12", "13 D8 fire with a 2m burst up to 12"),
        ("Immune to fire and poison.", "Takes no damage from fire. Poison cannot hurt it."),
        (
            "Difficulty becomes +2 when doused with a bucket of water",
            "If doused with a bucket of water, its difficulty is +2",
        ),
        ("+1 Threat in deep mud", "In deep mud, it gains 1 Threat"),
        ("+1 Threat in deep mud", "Has 1 extra Threat while in deep mud"),
    ],
)
def test_a_chapter_is_the_same_in_other_words_and_with_the_traces_of_a_pdf(desk, old, new):
    assert old in CHAPTER
    assert_both_are_read(desk, CHAPTER.replace(old, new))


@pytest.mark.parametrize(
    ("statement", "fields"),
    [
        ("Immune to cold, fast.", {"immunities": ["cold"]}),
        ("Immune to cold, fire, and acid damage, but slow.", {"immunities": ["cold", "fire", "acid"]}),
        (
            "Immune to cold and vulnerable to fire, alas.",
            {"immunities": ["cold"], "vulnerabilities": ["fire"]},
        ),
        (
            "Slow, difficulty +2 when wet, cold, or fed.",
            {"situations": [{"when": "wet, cold, or fed", "difficulty": 2}]},
        ),
        (
            "Hates sun (difficulty +1 in daylight).",
            {"situations": [{"when": "in daylight", "difficulty": 1}]},
        ),
        ("Not immune to cold.", {}),
        ("Immune to cold while asleep.", {}),
        ("Immune to cold, but only at night.", {}),
        ("While asleep, immune to cold.", {}),
        ("Immune to being tripped.", {}),
        ("Quick difficulty becomes +2 when wet.", {}),
    ],
)
def test_a_statement_gives_only_the_fields_that_it_surely_means_and_keeps_its_other_words(
    desk, statement, fields
):
    entry = desk.one(f"Eel (0). HP 3.\nStrengths: {statement}", "eel.txt")
    assert entry["strengths"] == [statement]
    assert {
        key: entry[key] for key in ("immunities", "vulnerabilities", "situations") if key in entry
    } == fields


def test_dice_that_are_not_understood_as_damage_are_pointed_out(desk):
    entry = desk.one("Eel (0). HP 3.\nWeapons: Jolt (D6 rounds of sleep).", "eel.txt")
    assert entry["weapons"] == [{"name": "Jolt", "text": "d6 rounds of sleep."}]
    assert desk.problems == [("warning", "kept-as-text", 2, 10)]


@pytest.mark.slow
@quick
@given(st.integers(20, 90), st.lists(st.tuples(st.integers(0, 1300), st.integers(0, 30), TEXT), max_size=4))
def test_any_damage_to_a_chapter_is_handled(width, edits):
    text = wrapped(width)
    for place, length, insert in edits:
        text = text[:place] + insert + text[place + length :]
    assert_handled(text)


def test_a_paragraph_straight_after_a_table_of_names_is_no_attacks_text(desk):
    text = "Ox (-2). Threat: 2. HP 9.\nCarrying: Hay\nA big ox.\n1 - Butt\n2 - Kick\nFoes are easy to make."
    assert desk.one(text, "ox.txt")["attacks"] == [{"name": "Butt"}, {"name": "Kick"}]
    assert desk.problems[-1] == ("warning", "left-out", 6, 1)

"""Filters that a game draws `from` its fields, and what its lists and pages say of its main numbers."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.game_file.filters import Finder
from foefolio.site.data.indexes import bestiary_index
from support import rolling_game, sites
from support.kinds import KINDS

HERON = {
    "system": "fifth-edition",
    "kind": "monster",
    "name": "Cinder Heron",
    "size": "medium",
    "type": "undead",
    "ac": 12,
    "hit_dice": "3d8+3",
    "scores": dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 12),
    "cr": 4,
}


def heron(**fields):
    [entry] = sites.compile_text(json.dumps(HERON | fields)).entries
    return entry


def test_fifth_edition_fills_the_filters_for_movement_and_defences():
    facts = heron(
        speed={"walk": 30, "fly": 40, "swim": 0},
        hover=True,
        immunities=["Fire", "bludgeoning, piercing, and slashing from nonmagical attacks"],
        vulnerabilities=["cold"],
    ).facts
    assert facts["movement"] == ["fly", "hover"]
    assert facts["immunity"] == ["fire", "bludgeoning", "piercing", "slashing"]
    assert (facts["weakness"], facts["resistance"]) == (["cold"], [])


@pytest.mark.parametrize(
    ("text", "conditions", "damage"),
    [
        ("Hit: 5 (2d4) fire damage, and the target is knocked prone.", ["prone"], ["fire"]),
        ("Whoever can't see it must save or be *blinded* and deafened.", ["blinded", "deafened"], []),
        ("_Failure:_ The target has the Charmed and Poisoned conditions.", ["charmed", "poisoned"], []),
        ("If the target is prone, it takes 3 cold or acid damage.", [], ["cold", "acid"]),
        ("It can't be grappled, petrified, knocked prone, or stunned.", [], []),
        ("It has advantage on saves against being charmed and frightened.", [], []),
        ("The heron falls prone.", [], []),
        ("A creature held by the heron is restrained.", ["restrained"], []),
        ("When it takes fire damage, it gains resistance to cold and acid damage.", [], []),
    ],
)
def test_an_ability_counts_for_what_it_does_to_others(text, conditions, damage):
    facts = heron(actions=[{"name": "Stunned Silence", "text": text}]).facts
    assert (facts["condition"], facts["damage"]) == (conditions, damage)


def test_a_filter_is_shared_by_the_games_that_have_it_and_names_them(tmp_path):
    files = {f"{name}.yaml": KINDS[name] for name in ("creature", "cairn-monster", "fifth-edition-monster")}
    facets = {each["key"]: each for each in bestiary_index(sites.compile_files(tmp_path, files))["facets"]}
    assert facets["immunity"]["games"] == facets["movement"]["games"] == ["draw-steel", "fifth-edition"]
    assert sorted(facets["condition"]["games"]) == ["cairn", "draw-steel", "fifth-edition"]
    assert facets["immunity"]["values"] == ["fire", "poison"]


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [
        ("from: txt", "unknown-name", "`text`?"),
        ("from: text, after: is", "bad-game", "without `find`"),
        ("from: text, type: range", "bad-game", "not a range"),
    ],
)
def test_a_filter_that_cannot_work_is_refused(tmp_path, keys, code, said):
    game = f"kinds: {{moth: {{fields: {{text: prose}}}}}}\nfilters: {{glow: {{label: Glow, {keys}}}}}\n"
    [(found, _, message)] = rolling_game.faults(tmp_path, game)
    assert found == code and said in message


WORDS = st.sampled_from(["is", "*wet*", "WET", "İ", "c++", "or", ",", "(", "not", "毒"]) | st.text(max_size=3)


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.lists(WORDS, max_size=10).map(" ".join))
def test_any_text_gives_only_the_filters_own_choices(text):
    finder = Finder.read({"find": ["Wet", "c++", "毒", "İ"], "after": ["is"], "unless": ["not"]})
    found = list(finder.find(f"{text}. It is wet.", "Moth"))
    assert found[-1] == "Wet" and set(found) <= {"Wet", "c++", "毒", "İ"}


def test_a_list_says_the_number_in_the_corner_of_the_stat_block():
    assert heron(cr="1/4").summary == "CR 1/4 · Medium undead"


def test_a_page_groups_thousands_and_counts_legendary_actions():
    def page(**fields):
        return sites.stat_block(json.dumps(HERON | fields))

    legendary = [{"name": "Peck", "text": "It pecks."}]
    assert "1,100" in page() and "a round" not in page()
    assert "3 a round" in page(legendary_actions=legendary)
    assert "2 a round" in page(legendary_actions=legendary, legendary_uses=2)

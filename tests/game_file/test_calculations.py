"""Named formulas, texts, calculations and rows, in a game that is not the one they were made for."""

import json
import random
from collections import Counter

import pytest

from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import parse_text
from foefolio.site.data.indexes import sheet_of
from support.declared import compiled, faults
from support.wyrm import BEAST, GAME


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("wyrm"), GAME, BEAST)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{a:signed} {a:term} {zero:signed} {third:percent} {third:exact}", "−2 − 2 0 33.3% 1/3"),
        ("{tags}; {tags:or}; {word:capital}", "x, y; x or y; Big"),
        ("a[ {gone}][ {zero}][ {zero:number}][ {a} m]", "a 0 −2 m"),
        ("4[ + {items.n} ({items.name})]", "4 + 1 (one) + 3 (three)"),
        ("[plain] {if(a < 0, 'low {a}', 'high')}]", "[plain] low −2]"),
        ("{last(items.n)} {given(zero)} {given(gone)} {where(items.name, items.n > 1)}", "3 yes no three"),
    ],
)
def test_a_text_writes_its_formulas_and_leaves_out_empty_parts(text, words):
    items = [{"n": 1, "name": "one"}, {"n": None, "name": "two"}, {"n": 3, "name": "three"}]
    scope = {
        "a": -2,
        "zero": 0,
        "gone": None,
        "third": 1 / 3,
        "tags": ["x", "y"],
        "word": "big",
        "items": items,
    }
    assert parse_text(text).value(scope) == words


def test_any_text_is_written_or_refused_within_it():
    source, outcomes = random.Random(1), Counter()
    pieces = [*"{}[]:'\"(), a1", "{a}", "{a}", "{b:term}", ":or", "[{b}", "if(a,"]
    for _ in range(2_000):
        text = "".join(source.choices(pieces, k=source.randint(1, 8)))
        try:
            words = parse_text(text).value({"a": "x", "b": [1, None]})
        except EngineError as error:
            assert 0 <= error.position <= len(text), text
            outcomes["refused"] += 1
            continue
        # Brackets round a formula are not written, and the test above has the other formulas.
        if "{" not in text or not set("{[") & set(text.replace("{a}", "")):
            assert words == text.replace("{a}", "x")
            outcomes["filled in" if "{a}" in text else "as it was"] += 1
    assert min(outcomes[each] for each in ("refused", "filled in", "as it was")) > 100


def test_a_calculation_is_a_request_that_shows_its_sums_or_refuses(catalog):
    ask = catalog.engine.answer
    assert ask({"op": "own.fall", "meters": 9}) == {
        "ok": True,
        "damage": 4,
        "steps": ["Damage: meters 9 / 2 = 4"],
    }
    refusal = {"ok": False, "error": "Nobody survives 101 meters.", "rule": "falling"}
    assert ask({"op": "own.fall", "meters": 101}) == refusal


def test_a_calculation_makes_a_named_roll_and_knows_its_chances(catalog):
    answer = catalog.engine.answer({"op": "own.dodge", "level": 3, "dice": [11]})
    assert (answer["total"], answer["outcome"], answer["chance"], answer["percent"]) == (
        11,
        "Made",
        "1/2",
        "50%",
    )


def test_a_calculation_rolls_on_the_list_in_a_creatures_sheet(catalog):
    tricks = json.loads(json.dumps(sheet_of(catalog.entries[0], catalog)))["tricks"]
    answer = catalog.engine.answer({"op": "own.lash_out", "tricks": tricks, "dice": [2]})
    assert (answer["outcome"], answer["steps"]) == ("Sting", ["d2: 2, Sting"])


def test_only_a_calculation_whose_inputs_can_be_typed_has_a_calculator(catalog):
    assert {"fall", "dodge", "lash-out"} & catalog.tools.keys() == {"fall", "dodge"}


def test_an_item_knows_its_place_and_takes_a_difference_as_its_knack(catalog):
    bite, sting = catalog.entries[0].compiled("")["tricks"]
    assert (bite["knack"], bite["price"], sting["goal"], sting["price"]) == (1, 2, 12, 4)
    assert (bite["harm"], bite["harm_dice"], bite["harm_type"]) == ("d6 acid", "d6", "acid")


def test_a_check_of_each_item_is_reported_at_that_item_with_its_own_code(tmp_path):
    (problem,) = compiled(tmp_path, GAME, BEAST.replace("level: 4", "level: 3").replace("13", "12")).problems
    assert (problem.code, problem.cause, problem.line, problem.column) == (
        "too-dear",
        "Wyvern cannot pay for Sting.",
        6,
        57,
    )


def test_a_fact_with_no_text_is_left_out_and_an_item_hides_the_entrys_field(catalog):
    facts = sheet_of(catalog.entries[0], catalog)["facts"]
    assert [(fact["label"], fact["text"]) for fact in facts] == [("Angry", "It gains 2 levels.")]
    assert "player-view" in catalog.tools


def test_an_encounter_counts_only_the_switches_that_are_on(tmp_path):
    members = "[{creature: Wyvern, moods: [angry]}, {creature: Wyvern, count: 2}]"
    lair = f"system: own\nkind: encounter\nname: Lair\ngroups: [{{members: {members}}}]\n"
    encounter = compiled(tmp_path, GAME, BEAST, lair).find_entry("Lair", "")
    assert encounter.model.figures == {"Foes": "3", "Cost": "14"}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("8 + level + knack", "target(level, knack)", "no function or lookup called `target`"),
        ("formulas:", "formulas:\n  bonus: 2", "`bonus` cannot name a formula"),
        ('"target(level, knack)"', "target(level) + knack", "`target` takes 2 values"),
        ("dice: d20", "dice: d20 + count(save(1))", "no function or lookup called `save`"),
        ("{meters} meters.", "{metres} meters.", "Did you mean `meters`?"),
        ("{meters} meters.", "{meters:bold}", "After the colon, write"),
        ("{meters} meters.", "[{meters}", "a closing ]"),
        ("meters / 2)", "damage)", "go round in a circle"),
        ("  fall:", "  step:", "cannot name a calculation"),
        ("difference: knack", "difference: name", "not a number beside this one"),
        ("switched_by: name", "switched_by: level", "no text that every item has"),
        ("numbered: yes", "numbered: yes\n        show: line", "shown as a section"),
        ("for_each: tricks", "for_each: trick", "Did you mean `tricks`?"),
        ("name: Wyrm", "name: Wyrm\nbased_on: oposition", "Did you mean `opposition`?"),
    ],
)
def test_a_fault_in_these_keys_is_one_problem(tmp_path, old, new, words):
    (problem,) = faults(tmp_path, GAME.replace(old, new, 1))
    assert words in problem.message


def test_formulas_that_multiply_their_calls_are_refused(tmp_path):
    chain = "".join(f"  f{n + 1}(a): {' + '.join([f'f{n}(a)'] * 20)}\n" for n in range(3))
    (problem,) = faults(tmp_path, f"name: Big\nformulas:\n  f0(a): a\n{chain}")
    assert "2,000 parts" in problem.cause

"""A key that game.yaml accepts has its effect, or it is an error."""

import json
import re

import pytest

from foefolio.authoring.new_entry import draft
from foefolio.content.schemas.loading import game_schema
from foefolio.game_file.authoring import outline_of
from foefolio.game_file.layout import lay_out
from foefolio.site.data.counts import count_in_words
from support.declared import compiled, faults, games_with
from support.importing import imported
from support.sites import ROOT, write

GAME = "name: G\nkinds:\n  foe:\n    fields:\n      hp: {default: 30}\n"
NEWT = "system: own\nkind: foe\nname: Newt\n"
ATTACKS = """\
      attacks:
        each: {name: text, damage: dice, other: {label: LABEL, type: yes-no}}
        read: "{name} ({damage})"
        show: line
"""
FRENCH = "words: {or: ou, and: et, yes: oui, no: non}\n"
ROLL = "rolls: {r: {dice: d20, total: natural + a + b, inputs: {a: 0, b: INPUT}}}\n"


def newt(folder, more, fields=""):
    catalog = compiled(folder, GAME + more, NEWT + fields)
    assert catalog.problems == []
    return catalog.entries[0]


def lines_of(entry):
    return {line.label: line.text for line in outline_of(entry.model).head}


def said(folder, more, fields):
    return [(each.code, each.message) for each in compiled(folder, GAME + more, NEWT + fields).problems]


@pytest.mark.parametrize(
    ("word", "words"), [("ou", ""), ("oder", ""), ("or", ""), ("neu", "words: {or: neu}")]
)
def test_the_games_word_for_or_parts_two_attacks(tmp_path, word, words):
    line = f"dent {word} croc (1d6) {word} griffe (1d4)"
    entry = newt(tmp_path, ATTACKS.replace("LABEL", word) + words, f"attacks: {line}")
    assert entry.model["attacks"] == [
        {"name": f"dent {word} croc", "damage": "1d6"},
        {"name": "griffe", "damage": "1d4", "other": True},
    ]
    assert lines_of(entry)["Attacks"] == line


def test_a_game_reads_and_writes_its_own_and_yes_and_no(tmp_path):
    more = "      vole: {type: yes-no, show: line, filter: yes}\n      nage: {type: yes-no, filter: yes}\n"
    more += "      craint: words\n      lieux: {each: word}\n" + ATTACKS.replace("LABEL", "ou") + FRENCH
    fields = (
        "vole: Oui\nnage: non\ncraint: feu, sel et fer\nlieux: lac et mer\nattacks: bec (d6) et serre (d4)"
    )
    entry = newt(tmp_path, more, fields)
    assert (entry.model["craint"], entry.model["lieux"]) == (["feu", "sel", "fer"], ["lac", "mer"])
    assert [each["name"] for each in entry.model["attacks"]] == ["bec", "serre"]
    assert (entry.model["vole"], entry.model["nage"], lines_of(entry)["Vole"]) == (True, False, "oui")
    assert entry.facts == {"vole": "oui", "nage": "non"}


def test_an_import_reads_the_games_own_words(tmp_path):
    game = GAME + "      vole: yes-no\n" + ATTACKS.replace("LABEL", "ou") + FRENCH
    sheet = "name,hp,vole,attacks\nNewt,3,oui,bec (d6) ou serre (d4) et cri (d8)"
    entry = imported(tmp_path, {"a.csv": sheet}, {"own": game}).entries["Newt"]
    assert entry["vole"] is True
    assert [(each["name"], "other" in each) for each in entry["attacks"]] == [
        ("bec", False),
        ("serre", True),
        ("cri", False),
    ]


def test_dice_left_in_a_name_warn(tmp_path):
    ((code, message),) = said(tmp_path, ATTACKS.replace("LABEL", "or"), "attacks: bec (d6) puis serre (d4)")
    assert (code, "`bec (d6) puis serre`" in message) == ("dice-in-name", True)


def test_a_yes_no_part_in_a_line_may_be_no(tmp_path):
    more = "      a: {each: {name: text, blast: yes-no}, read: '{name} ({blast})'}"
    assert [each["blast"] for each in newt(tmp_path, more, "a: x (blast), y (no)").model["a"]] == [
        True,
        False,
    ]


@pytest.mark.parametrize("show", ["section", "line"])
def test_what_is_not_shown_has_neither_its_value_nor_its_sum_shown(tmp_path, show):
    more = f"""\
      secret: {{formula: hp + 47, show: no}}
      moves: {{show: {show}, each: {{name: text, price: {{formula: hp + 47, show: no}}, cost: {{formula: hp + 1}}}}}}
"""
    layout = repr(lay_out(newt(tmp_path, more, "moves: [{name: Hop}]").model))
    assert ("hp 30 + 1 = 31" in layout, "77" in layout) == (True, False)


def test_as_is_followed_for_a_yes_and_for_a_part_of_a_line(tmp_path):
    more = """\
      flies: {type: yes-no, as: On the wing}
      a: {each: {name: text, reach: {type: number, as: "{value} ft."}}, read: "{name} ({reach})", show: line}
"""
    entry = newt(tmp_path, more, "flies: yes\na: bite (5)")
    assert (lay_out(entry.model).keywords, lines_of(entry)["A"]) == (["On the wing"], "bite (5 ft.)")


def test_a_summary_without_fields_a_noun_and_a_parts_example_are_used(tmp_path):
    more = "      a: {each: {name: {example: Bite}}}\n    summary: Vermin\n    noun: pest\n"
    entry = newt(tmp_path, more)
    assert (lay_out(entry.model).summary, count_in_words([entry])) == ("Vermin", "1 pest")
    assert "- name: Bite" in draft(games_with(tmp_path, GAME + more)["own"], "foe", {"name": "Eft"}, str)


def test_a_check_may_name_a_part_and_a_formula_keeps_to_its_choices(tmp_path):
    more = "      t: {parts: {low: number}}\n    checks: [{when: hp > 1, warn: 'Low is {t.low}.', mend: Go.}]"
    assert said(tmp_path, more, "t: {low: 4}") == [("game-check", "Low is 4. Go.")]
    ((code, message),) = said(tmp_path, """      a: {choices: [big, small], formula: '"vast"'}""", "")
    assert (code, "must be `big` or `small`" in message) == ("bad-formula", True)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("      a: {default: 1, optional: no}", "`optional` does nothing"),
        ("      a: {formula: hp, if_different: allow, accept: a = 1}", "`accept` does nothing"),
        ("      a: {type: word, column: yes, filter: no}", "`filter` does nothing"),
        ("      a: {type: prose, filter: yes}", "`filter` does nothing"),
        ("      a: {each: {name: {as: 'The {value}'}}}", "`as` does nothing"),
        ("      a: {type: number, show: corner}\n      b: {type: number, show: corner}", "`a` has it"),
        ("      a: {each: number, show: corner}", "`a` has several"),
        ("      a: {each: {b: {type: number, show: corner}}}", "cannot go in the corner"),
        ("      a: {show: line, each: {b: {show: keywords}}}", "written as one line"),
        ("      a: {roll: r, show: no}\n" + ROLL.replace("INPUT", "0"), "has no button"),
        ("      a: {roll: r, type: dice}\n" + ROLL.replace("INPUT", "0"), "which is a number input"),
        (ROLL.replace("INPUT", "{default: no, min: 1}"), "`min` does nothing"),
        (ROLL.replace("INPUT", "{choices: [1, 2], type: dice}"), "`type` does nothing"),
        (ROLL.replace("INPUT", "{assume: yes}"), "without `default`"),
        ("    checks: [{when: hp > 1, warn: '{hq} is high'}]", "There is no field `hq`"),
        ("    import: {hp: [{same_as: name}]}", "`same_as` does nothing"),
        ("      a: {each: {b: text}}\n    import: {a: {each: x, b: y}}", "beside `each`"),
        ("filters: {hq: {label: HP, type: range}}", "No field fills the range filter `hq`"),
        ("filters: {hp: {label: HP}}", "No field fills the choice filter `hp`"),
        ("filters: {hp: {label: HP, type: range, order: [1]}}", "`order` does nothing"),
        ("tools: {t: {name: T, summary: S, icon: swrod}}", "Did you mean `sword`?"),
    ],
)
def test_a_key_that_could_do_nothing_is_an_error(tmp_path, more, words):
    (fault,) = faults(tmp_path, GAME + more)
    assert (fault.severity, words in fault.message) == ("error", True), fault.message


def test_a_kind_with_a_schema_cannot_have_what_needs_fields(tmp_path):
    games_with(tmp_path, GAME)
    (tmp_path / "games/own/schemas").mkdir()
    (tmp_path / "games/own/schemas/spell.json").write_text('{"type": "object", "properties": {}}')
    (fault,) = faults(tmp_path, GAME + "  spell: {summary: '{name}'}")
    assert fault.cause == "`summary` does nothing without `fields`."


def test_the_theme_has_every_icon_that_a_tool_may_name():
    drawn = re.findall(
        r'^  "(\w+)": ', next(ROOT.glob("site_overrides/parts/icon*")).read_text(), re.MULTILINE
    )
    tool = game_schema()["properties"]["tools"]["additionalProperties"]
    assert set(tool["properties"]["icon"]["enum"]) <= set(drawn)


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("2-8", "2d4"),
        ("1–6", "1d6"),
        ("3 to 18", "3d6"),
        ("2-7", "1d6+1"),
        ("0-3", "1d4-1"),
        ("2-8 fire", "2d4"),
    ],
)
def test_a_range_is_not_dice_and_the_mend_gives_its_dice(tmp_path, written, dice):
    ((code, message),) = said(tmp_path, "      a: {type: dice, note: yes}", f"a: {written}")
    assert (code, f"Write `{dice}`" in message) == ("bad-dice", True), message


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2/3 * hp", 20),
        ("2 / 3 * hp", 20),
        ("3/2 * hp", 45),
        ("hp * (3 / 2)", 45),
        ("1.5 * hp", 45),
        ("7/2", 3),
    ],
)
def test_a_fraction_multiplies_the_same_however_it_is_spaced(tmp_path, formula, value):
    assert newt(tmp_path, f"      a: {{formula: {formula}}}").model["a"] == value


@pytest.mark.parametrize("sort", ["{choices: [passive, action]}", "word"])
def test_a_hyphen_in_a_name_is_not_the_patterns_dash(tmp_path, sort):
    game = GAME + f"      moves: {{each: {{name: text, sort: {sort}}}}}\n"
    game += "    import: {moves: {read: {name: '{name} - {sort}'}}}"
    moves = [{"name": "Tail-Flick - Action"}, {"name": "Side-Step—Passive"}, {"name": "Hop-Action"}]
    data = json.dumps([{"name": "Newt", "hp": 5, "moves": moves}, {"name": "Eft", "hp": "+1d4"}])
    found = imported(tmp_path, {"in.json": data}, {"own": game})
    assert [(each["name"], each["sort"]) for each in found.entries["Newt"]["moves"]] == [
        ("Tail-Flick", "action"),
        ("Side-Step", "passive"),
        ("Hop", "action"),
    ]
    assert found.messages.endswith("For dice, give the field `type: dice` or `or: dice` in game.yaml.")


def test_a_decimal_comma_is_read_and_a_mark_that_could_be_either_is_refused(tmp_path):
    game = GAME + "      weight: fraction\n"
    sheet = "name;hp;weight\nA;2;1,5\nB;2;1,250\nC;1.000;0,125\nD;1,250;0,125"
    found = imported(tmp_path, {"a.csv": sheet, "b.csv": 'name,hp,weight\nE,2,"1,250"'}, {"own": game})
    assert {name: (each["hp"], each["weight"]) for name, each in found.entries.items()} == {
        "A": (2, "1.5"),
        "D": (1250, "1/8"),
        "E": (2, 1250),
    }
    assert found.messages.splitlines() == [
        "The comma in `1,250` may mark thousands or decimals. Write `1250` or `1.25`.",
        "The full stop in `1.000` may mark thousands or decimals. Write `1000` or `1`.",
    ]


@pytest.mark.parametrize("written", ["1½", "1 1/2", "1,5", "3/2"])
def test_a_number_and_a_half_is_one_number_and_is_shown_as_a_decimal(tmp_path, written):
    entry = newt(tmp_path, "      a: {type: fraction, note: yes}", f"a: {written} kg")
    assert (entry.model["a"], entry.model["a_note"], lines_of(entry)["A"]) == (1.5, "kg", "1.5 kg")


def test_a_games_file_in_capitals_is_not_passed_over(tmp_path):
    write(tmp_path, {"games/other/game.YAML": GAME})
    assert [fault.cause for fault in faults(tmp_path, GAME)] == ["A game's file must be called game.yaml."]

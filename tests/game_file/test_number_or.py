"""A number that may be dice or a word."""

import pytest

from foefolio.game_file.authoring import outline_of
from foefolio.render.view import Renderer
from support.declared import compiled, faults, games_with
from support.playing import Shelf

GAME = """\
name: G
kinds:
  foe:
    fields:
      hp: {type: number, default: 5, or: Special}
      bonus: {signed: yes, min: -5, or: [dice, Special, —], column: yes}
      hit: {formula: bonus + 1, or: dice, optional: yes}
      attacks:
        each: {name: text, damage: {type: damage, or: Varies}, reach: {or: dice, optional: yes}}
        read: "{name} ({damage})"
fight: {damage: [{take_from: hp}]}
"""
NEWT = "system: own\nkind: foe\nname: Newt\n"


@pytest.mark.parametrize(
    ("written", "value", "shown", "hit", "fact"),
    [
        ("3", 3, "+3", 4, 3),
        ("+2d4", "+2d4", "+2d4", "2d4 + 1", None),
        ("d6", "d6", "+d6", "d6 + 1", None),
        ("special", "Special", "Special", None, None),
        ('"-"', "—", "—", None, None),
    ],
)
def test_it_is_compiled_shown_worked_with_and_filtered_by(tmp_path, written, value, shown, hit, fact):
    catalog = compiled(tmp_path, GAME, f"{NEWT}bonus: {written}")
    assert catalog.problems == []
    [newt] = catalog.entries
    assert (newt.model["bonus"], newt.model.get("hit"), newt.facts["bonus"]) == (value, hit, fact)
    assert {line.label: line.text for line in outline_of(newt.model).head}["Bonus"] == shown
    assert ("dice.roll" in Renderer(catalog).view().stat_block(newt)) == ("d" in written)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("bonus: lots", "`bonus` must be a whole number or dice or `Special` or `—`, but it is `lots`."),
        ("bonus: -6", "`bonus` is -6, but must be at least -5."),
        ("bonus: 1\nhp: d6", "`hp` must be a whole number, but `d6` is dice."),
    ],
)
def test_anything_else_is_refused(tmp_path, fields, cause):
    assert [each.cause for each in compiled(tmp_path, GAME, NEWT + fields).problems] == [cause]


def test_a_fight_has_no_number_where_there_is_a_word(tmp_path):
    catalog = compiled(tmp_path, GAME, f"{NEWT}bonus: 1\nhp: Special\nattacks: bite (varies), claw (d6 cold)")
    assert catalog.problems == []
    assert [each["damage_type"] for each in catalog.entries[0].model["attacks"]] == ["", "cold"]
    fight = Shelf(catalog, games_with(tmp_path, GAME).engine()).against("Newt")
    assert "hp" not in fight.state["foes"][0].get("now", {})
    assert fight.cast[0]["actions"][0]["details"] == "Varies"


def test_it_is_only_for_amounts(tmp_path):
    [fault] = faults(tmp_path, "name: G\nkinds: {foe: {fields: {size: {type: text, or: Special}}}}")
    assert "`or`" in fault.cause

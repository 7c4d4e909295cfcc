"""A game's `lookups`, `rolls` and `wording`: their faults, and what they put in a site."""

import json
import re
import zipfile

import pytest

from foefolio.game_file.registry import Games
from support import rolling_game, sites

ROLL = "rolls:\n  hit:\n    inputs: {bonus: 0, mode: [near, far]}\n"


@pytest.mark.parametrize(
    ("text", "code", "at", "said"),
    [
        (ROLL + "    dice: d20 + bonsu", "unknown-name", "bonsu", "Did you mean `bonus`?"),
        (ROLL + '    dice: "d20 + + * 2"', "bad-formula", "* 2", "Expected a number"),
        (ROLL + "    dice: >\n      d20 +\n      floor(2)", "unknown-name", "floor", "`round_down`"),
        (ROLL + "    dice: d20 + total", "bad-formula", "total", "not known until the dice"),
        (ROLL + '    dice: if(mode = "nera", d4, d6)', "bad-formula", '"nera"', "Did you mean `near`?"),
        (ROLL + "    dice: if(mode = near, d4, d6)", "unknown-name", "near,", 'in quotes: `"near"`'),
        (ROLL + "    dice: d20\n    total: 1 + mode * 2", "bad-formula", "mode * 2", "not the word"),
        (ROLL + "    dice: d20\n    total: natural + d4", "bad-formula", "natural", "under `dice`"),
        (ROLL + "    dice: d20\n    total: total + 1", "formula-cycle", "total + 1", "`total` needs `total`"),
        (ROLL + "    dice: d6\n    values: {a: b, b: a}", "formula-cycle", "b, b", "`b`, which needs `a`"),
        (ROLL + "    dice: d6\n    outcomes: {A: otherwise, B: 2}", "bad-game", "A:", "never come up"),
        (ROLL + "    dice: d6\n    outcomes: {A: 1-3, B: 3+}", "bad-game", "B:", "`3+` overlaps `1-3`"),
        (ROLL + "    dice: d6\n    outcomes: {A: 1+, B: total > d6}", "bad-formula", "total", "under `dice`"),
        (ROLL + "    dice: {bonus: d6}", "bad-game", "bonus: d6", "already means something"),
        (ROLL + "    dice: d6\n    outcome: {}", "unknown-field", "outcome", "`outcomes`"),
        ("rolls: {a: {dice: d6, inputs: {hit bonus: 0}}}", "bad-game", "hit bonus", "`hit_bonus`"),
        ("rolls: {a: {dice: d6, inputs: {n: lots}}}", "bad-game", "lots", "a range such as"),
        ("rolls: {a: {dice: d6, inputs: {n: 5-1}}}", "bad-game", "5-1", "backwards"),
        ("rolls: {a: {dice: d6, inputs: {n: {default: 9, max: 3}}}}", "bad-game", "9,", "does not fit"),
        ("rolls: {Big Hit: {dice: d6}}", "bad-game", "Big Hit", "`name:`"),
        ("lookups: {a: {1-4: 1, 4: 2}}", "bad-game", "4: 2", "overlaps"),
        ("lookups: {a: 3}", "bad-game", "3", "needs rows"),
        ("lookups: {max: [1]}", "bad-game", "max", "a function"),
        ('wording:\n  "{a:die}!": max(a, b)', "unknown-name", "b)", "`b`"),
        ('wording: {"x {a:dye}": a}', "bad-pattern", "dye", "no type `dye`"),
        ('wording: {"DC {n:number}": n + 1}', "bad-formula", "n + 1", "no dice"),
        (ROLL + '    dice: d6\nwording: {"{bonus}": {roll: hitt}}', "unknown-name", "hitt", "`hit`?"),
        (ROLL + '    dice: d6\nwording: {"at {bons}": hit}', "unknown-name", "bons", "`bonus`?"),
    ],
)
def test_a_fault_is_reported_once_where_it_is_written(tmp_path, text, code, at, said):
    [(found, rest_of_line, message)] = rolling_game.faults(tmp_path, text + "\n")
    assert (found, rest_of_line[: len(at)]) == (code, at) and said in message


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("d8+d8", "max(d8, d8)"),
        ("D6 + 1d8", "max(d6, d8)"),
        ("d6+d6+d6", "max(d6, d6, d6)"),
        ("d8+d8+2", "max(d8, d8)+2"),
        ("2d8+1", "2d8+1"),
    ],
)
def test_written_dice_mean_what_the_wording_says(written, meant):
    assert Games()["cairn"].wording.dice(written) == meant


def test_phrases_roll_whole_with_the_numbers_that_they_hold(tmp_path):
    text = "A 12 save, a 5-dice pool at 7, a 99-dice pool, 1d12+2 phy, ATK −1, and d8+d8 + level."
    found = rolling_game.games_of(tmp_path)["lanterns"].wording.rolls_in(text)
    assert [
        (text[start:end], request.get("inputs") or request["expression"]) for start, end, request in found
    ] == [
        ("12 save", {"value": 12}),
        ("5-dice pool at 7", {"size": 5, "target": 7}),
        ("1d12+2 phy", "d12 + 2"),
        ("ATK −1", "d20 − 1"),
    ]


def test_a_fields_button_knows_only_its_own_number_and_what_may_be_assumed(tmp_path):
    rules = rolling_game.games_of(tmp_path)["lanterns"].wording
    assert rules.button("test", 3) == {"op": "lanterns.roll", "roll": "test", "inputs": {"difficulty": 3}}
    assert rules.button("duality", 3)["inputs"] == {"bonus": 3, "difficulty": None}
    assert rules.button("action", 11) is None


def test_a_button_asks_for_what_its_total_needs_and_its_text_does_not_give(tmp_path):
    game = """name: Lanterns
rolls:
  hit:
    inputs: {dc: 10, bonus: 0, luck: {default: 1, assume: yes}, size: 1-9, weapon: dice, edge: no}
    dice: if(edge, 2d20kh1, d20) + weapon
    total: natural + bonus + luck + size
    outcomes: {Success: total >= dc}
wording: {"DC {dc}[ size {size}]": hit}
"""
    rules = rolling_game.games_of(tmp_path, game)["lanterns"].wording
    [(_, _, worded)] = rules.rolls_in("DC 15")
    assert worded["inputs"] == {"dc": 15}
    assert [each["name"] for each in worded["ask"]] == ["bonus", "weapon"]
    assert [each["name"] for each in rules.button("hit", 15)["ask"]] == ["bonus", "size", "weapon"]


@pytest.mark.parametrize(
    ("text", "label", "known", "asked"),
    [
        ("Melee Weapon Attack: +4 to hit, reach 5 ft.", "+4 to hit", {"bonus": 4}, []),
        ("Melee Weapon Attack: **+4** to hit", "+4", {"bonus": 4}, []),
        ("Melee Attack Roll: +4, reach 5 ft.", "Attack Roll: +4", {"bonus": 4}, []),
        ("_Melee or Ranged Attack Roll:_ +11 (with Advantage)", "+11", {"bonus": 11}, []),
        ("*Ranged Attack Roll*: −1 to hit", "−1 to hit", {"bonus": -1}, []),
        ("a DC 15 CON", "DC 15 CON", {"dc": 15}, ["bonus"]),
        ("a DC 11 Wisdom saving throw", "DC 11 Wisdom saving throw", {"dc": 11}, ["bonus"]),
        ("a DC 13 Strength (Athletics) check", "DC 13 Strength", {"dc": 13}, ["bonus"]),
        ("_Dexterity Saving Throw:_ DC 12, each creature", "DC 12", {"dc": 12}, ["bonus"]),
        ("It is held (escape DC 14).", "escape DC 14", {"dc": 14}, ["bonus"]),
        ("spell save DC 17", "spell save DC 17", {"dc": 17}, ["bonus"]),
    ],
)
def test_fifth_editions_attacks_and_saves_roll_in_both_wordings(text, label, known, asked):
    block = sites.stat_block(
        "system: fifth-edition\nkind: item\nname: Rod\n"
        f"effect: {json.dumps(text + ' Then DC 5 plus the damage, and +1 to attack rolls.')}\n"
    )
    [(request, shown)] = re.findall(r"data-roll='([^']*)'>([^<]*)", block)
    request = json.loads(request)
    assert shown == label
    assert {name: value for name, value in request["inputs"].items() if value is not None} == known
    assert [each["name"] for each in request.get("ask", [])] == asked


def test_a_stat_block_rolls_its_attacks_and_prose_by_the_wording():
    block = sites.stat_block(
        "system: cairn\nkind: monster\nname: Crab\nhp: 1\nstr: 1\ndex: 1\nwil: 1\n"
        "attacks: [claws (d8+d8)]\nabilities: [It *nips* for d4+d4 or d6.]\n"
    )
    assert all(f'"{dice}"' in block for dice in ("max(d8, d8)", "max(d4, d4)", "d6"))


def test_a_site_ships_only_the_games_that_it_uses(tmp_path):
    sites.write(tmp_path, {rolling_game.FILE: rolling_game.GAME})
    site = sites.build(sites.make_site(tmp_path, {"rules.md": "---\nsystem: cairn\n---\n# Rules\n"}))
    [settings] = site.glob("assets/*/engine.json")
    assert json.loads(settings.read_bytes())["rules"] == []
    assert list(json.loads(json.loads(settings.read_bytes())["declared"])) == ["cairn"]
    with zipfile.ZipFile(settings.with_name("engine.zip")) as archive:
        assert {path.split("/")[1] for path in archive.namelist()} == {"__init__.py", "engine", "game"}
    assert sorted(path.parent.name for path in site.glob("tools/*/index.html")) == [
        "cairn-builder",
        "cairn-fight",
        "damage",
        "dice",
        "reaction",
        "save",
    ]

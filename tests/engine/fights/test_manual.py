"""The examples in the docs on fights do what the docs say."""

import json
import os
import re
import subprocess
import sys
import textwrap

import pytest

from support import sites
from support.playing import shelf_of

GAME = """\
format: 1
name: Tiny
kinds:
  beast:
    fields:
      hp: {label: HP, default: 10}
      rank: {default: 2}
      ac: {default: 12}
      str: {default: 8}
      wil: {default: 8}
      armor: {default: 1}
      resistances: {each: text}
      attacks: {each: {name: text, text: prose, cost: {default: 1}, <<: &save {aim: &maybe {type: number, optional: yes}, dc: *maybe, venom: {type: dice, optional: yes}}}}
      breath: {each: {name: text, text: prose, recharge: number}}
rolls:
  save: {inputs: {score: 10}, dice: d20, outcomes: {Success: total <= score, Failure: otherwise}}
  recharge: {inputs: {lowest: 5}, dice: d6, outcomes: {Recharged: total >= lowest, Spent: otherwise}}
  attack:
    inputs: {ac: 10}
    dice: d20
    outcomes: {Critical: natural = 20, Hit: total >= ac, Miss: otherwise}
fight:
"""
WOLF = "system: tiny\nkind: beast\nname: Wolf\nresistances: fire\nattacks: [{name: Bite, text: 4 (1d8) cold damage}, {name: Sting, text: Ow, aim: 1, dc: 2, venom: d6}]\n"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (sites.ROOT / "docs" / page).read_text("utf-8"), re.S)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    fight = textwrap.indent("".join(blocks("game-fights.md", "yaml")), "  ")
    sites.write(folder, {"games/tiny/game.yaml": GAME + fight})
    shelf = shelf_of(folder, {"wolf.yaml": WOLF})
    assert shelf.catalog.problems == []
    return shelf


def test_the_pieces_of_a_fight_make_one_game(shelf):
    fight = shelf.against("Wolf", 2)
    fight.hit("f1", 12, type="fire")
    assert (fight.figures("f1"), fight.tags("f1")[0]) == (
        {"HP": "5/10", "Str": "8/8", "Focus": "4"},
        "bloodied",
    )
    fight.use("f1", "Bite", {"id": "f2"}, dice=[20, 3, 4])
    assert (fight.figures("f1")["Focus"], fight.figures("f2")["HP"]) == ("4", "4/10")
    assert "stunned (this round)" in fight.tags("f2")
    fight.use("f1", "Sting", "f2", dice=[12, 3])
    assert (fight.figures("f2")["HP"], fight.prompts[-1]) == ("4/10", "Wolf 2: WIL save against 2")
    fight.answer("Failure stands")
    assert fight.figures("f2")["HP"] == "2/10"
    fight.do("next_round")
    assert (fight.figures("f1")["Focus"], fight.figures()["Doom"]) == ("4", "5/6")


def test_a_program_plays_a_shipped_fight_at_random(tmp_path):
    texts = {path.name: path.read_text("utf-8") for path in sites.ROOT.glob("content/cairn/**/*.yaml")}
    sheet, program = shelf_of(tmp_path, texts).sheet("The Last Hedge"), {}
    exec(blocks("fight-engine.md", "python")[0], program)
    program["random"].seed(1)
    start, end = (program["play"]("cairn", sheet["cast"], sheet["plan"], steps) for steps in (0, 100))
    assert start["foes"] != end["foes"] and start["heroes"] != end["heroes"]


def test_a_package_adds_an_action_and_its_button(tmp_path):
    (extension,) = blocks("fight-engine.md", 'python title="tiny_game/rules/fight.py"')
    package = {
        "tiny_game/__init__.py": "",
        "tiny_game/game.yaml": "format: 1\nname: Tiny\nkinds: {beast: {fields: {hp: number}}}\nfight: {order: free}\n",
        "tiny_game/rules/__init__.py": "OPERATIONS = {}\n",
        "tiny_game/rules/fight.py": extension,
        "tiny-1.dist-info/METADATA": "Name: tiny\nVersion: 1\n",
        "tiny-1.dist-info/entry_points.txt": "[foefolio.systems]\ntiny = tiny_game\n",
    }
    sites.write(tmp_path / "lib", package)
    cast = [{"version": 2, "route": "wolf", "id": "wolf", "name": "Wolf", "values": {"hp": 5}}]
    plan = {"groups": [{"members": [{"creature": "wolf"}]}]}
    fight = {"cast": cast, "plan": plan}
    roar = {"do": "roar", "unit": "f1"}
    asked = [{"op": "tiny.choices", **fight}, {"op": "tiny.fight", **fight, "action": roar}]
    done = subprocess.run(
        [sys.executable, "-m", "foefolio", "resolve"],
        input="\n".join(map(json.dumps, asked)),
        env=os.environ | {"PYTHONPATH": str(tmp_path / "lib")},
        capture_output=True,
        text=True,
        check=True,
    )
    choices, after = map(json.loads, done.stdout.splitlines())
    assert roar in choices["choices"] and "Wolf roars" in after["entry"]["told"]

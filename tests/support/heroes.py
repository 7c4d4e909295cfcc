"""A hero and a foe of each game."""

from pathlib import Path

_SCORES = "scores: {str: 16, dex: 14, con: 14, int: 10, wis: 10, cha: 10}"
TEXTS = {
    "ada.yaml": f"""\
system: fifth-edition
kind: hero
name: Ada
level: 3
ac: 15
hp: 20
hit_die: d10
{_SCORES}
resistances: [fire]
actions:
  - "Sword. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1d8 + 3 slashing damage."
  - "Flare (1/Day). Dexterity Saving Throw: DC 13, one creature. Failure: 7 (2d6) fire damage."
""",
    "drake.yaml": f"""\
system: fifth-edition
kind: monster
name: Drake
size: large
type: dragon
ac: 14
hp: 90
{_SCORES}
cr: 5
""",
    "george.yaml": """\
system: opposition
kind: hero
name: George
scores: {grit: 12, quick: 9, wits: 8}
skills: {axes: 3}
hp: 14
weapons: [{name: Axe, attribute: grit, skill: axes, damage: d8 slashing}]
""",
    "skurling.yaml": """\
system: opposition
kind: npc
name: Skurling
difficulty: -2
attributes: {grit: 2}
hp: 8
""",
    "ketta.yaml": (Path(__file__).parents[1] / "fixtures/heroes/ketta.yaml").read_text("utf-8"),
    "wren.yaml": """\
system: cairn
kind: hero
name: Wren
hp: 4
armor: 1
str: 11
dex: 12
wil: 9
attacks: [Axe (d8)]
""",
    "boar.yaml": """\
system: cairn
kind: monster
name: Boar
hp: 3
armor: 2
str: 12
dex: 9
wil: 6
attacks: [tusks (d6)]
""",
}

"""A valid entry of every kind, and ways to read one that has been tampered with."""

import re

from support.sites import compile_files, compile_text, example, examples

_FEATURES = """\
features:
  - name: Flare
    cost: 3 Malice
    signature: true
    keywords: [area, magic]
    text: Wicks leap.
"""
KINDS = {
    "creature": example("goblin-spinecleaver", "Goblin Spinecleaver", "Subject"),
    "npc": example("skurling-fire-belcher", "Skurling Fire-Belcher", "Subject"),
    "monster": example("tentacled-quigling", "Tentacled Quigling", "Subject"),
    "draw-steel-encounter": example("brazier-chamber", "The Brazier Chamber", "Subject"),
    "malice": f"system: draw-steel\nkind: malice\nname: Subject\nlevel: 2\n{_FEATURES}",
    "features": f"system: draw-steel\nkind: features\nname: Subject\nlevel: 2\n{_FEATURES}",
    "terrain": f"system: draw-steel\nkind: terrain\nname: Subject\nrole: hexer\nev: 2\n{_FEATURES}",
    "opposition-encounter": """\
system: opposition
kind: encounter
name: Subject
party: {heroes: 3}
groups:
  - members:
      - creature: tentacled-quigling
        count: 2
""",
    "cairn-monster": """\
system: cairn
kind: monster
name: Subject
hp: 5
armor: 1
str: 13
dex: 9
wil: 7
detachment: true
attacks:
  - name: fists
    damage: d6+d6
    tags: [blast, slow]
""",
    "fifth-edition-monster": """\
system: fifth-edition
kind: monster
name: Subject
size: medium
type: construct
ac: 12
hit_dice: 3d8+3
speed: {walk: 40}
scores: {str: 13, dex: 14, con: 12, int: 3, wis: 12, cha: 5}
saves: {int: -2}
immunities: [fire, poison]
cr: 1/4
actions:
  - name: Bite
    recharge: 5
    text: Has +3 to hit.
""",
    "spell": "system: fifth-edition\nkind: spell\nname: Subject\nlevel: 2\nritual: true\neffect: Glows.\n",
    "item": "system: cairn\nkind: item\nname: Subject\ncost: 10\ntags: [petty]\neffect: Glows.\n",
    "table": """\
system: opposition
kind: table
name: Subject
dice: 2d6
rows:
  2-6: Rain for 1d4 hours.
  7+: Sun.
""",
    "glossary": """\
system: opposition
kind: glossary
name: Subject
terms:
  - name: Soaked
    match: exact-case
    aliases: [soaking, soak]
    definition: Wet through.
""",
    "hero": """\
system: cairn
kind: hero
name: Subject
hp: 4
str: 12
dex: 9
wil: 11
inventory:
  - rope
  - lantern
""",
}

_KEY = re.compile(r"(?m)(^ *(?:- )?|[{,] ?)([a-z_]+)(?=:\s)")
_NUMBER = re.compile(r"(?m)(?<=[a-z]: )([+-]?\d+)(?=$|[,}])")


def with_keys(text, change):
    return _KEY.sub(lambda match: match[1] + change(match[2]), text)


def with_numbers(text, change):
    return _NUMBER.sub(lambda match: change(match[1]), text)


def read(folder, content, name="subject.yaml"):
    """The compiled subject, or None, and every problem of a site that has it beside the examples."""
    neighbours = examples() if b"group" in _as_bytes(content).replace(b"\0", b"").lower() else {}
    catalog = compile_files(folder, neighbours | {name: content})
    compiled = [entry for entry in catalog.compiled() if f"{entry['id']}.yaml" not in neighbours]
    return next(iter(compiled), None), catalog.problems


def only_problem(text):
    (problem,) = (each for each in compile_text(text).problems if each.code != "unknown-term")
    return problem


def compiled(text):
    catalog = compile_text(text)
    assert [each for each in catalog.problems if each.code != "unknown-term"] == []
    return catalog.compiled()[0]


def _as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()

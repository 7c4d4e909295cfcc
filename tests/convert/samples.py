"""Invented files in other tools' formats."""

import json

SLINGER = """\
type: statblock
name: Marsh Slinger
level: 1
roles:
  - Minion Artillery
ancestry:
  - Marshling
  - Humanoid
ev: 3 for four minions
stamina: "3"
speed: 5
movement: Climb, swim
size: 1S
stability: 0
free_strike: 2
with_captain: +2 bonus to speed
might: -1
agility: 2
reason: 0
intuition: 1
presence: 0
features:
  - type: feature
    feature_type: ability
    name: Clod
    icon: 🏹
    ability_type: Signature Ability
    keywords:
      - Ranged
      - Strike
    usage: Main action
    distance: Ranged 10
    target: One wader per minion
    effects:
      - roll: Power Roll + 2
        tier1: 2 damage
        tier2: 4 damage; M < 1 prone
        tier3: 5 damage; M < 2 prone
      - name: Effect
        effect: The clod leaves a stain.
  - type: feature
    feature_type: trait
    name: Reedwise
    icon: ⭐️
    effects:
      - effect: Reeds never slow the slinger.
"""

SLINGER_ENTRY = """\
system: draw-steel
kind: creature
name: Marsh Slinger
level: 1
organization: minion
role: artillery
keywords: [marshling, humanoid]
ev: 3
size: 1S
speed: 5
movement: [climb, swim]
stamina: 3
stability: 0
free_strike: 2
with_captain: +2 bonus to speed
characteristics: {might: -1, agility: 2, reason: 0, intuition: 1, presence: 0}
features:
  - name: Clod
    action: main action
    signature: true
    keywords: [ranged, strike]
    distance: Ranged 10
    target: One wader per minion
    effects:
      - roll: +2
        tiers:
          - 2 damage
          - 4 damage; M<1 prone
          - 5 damage; M<2 prone
      - text: The clod leaves a stain.
  - name: Reedwise
    text: Reeds never slow the slinger.
"""

OLDER_SLINGER = """\
name: MARSH SLINGER
level: 1
roles: [MINION, ARTILLERY]
ancestry: [Marshling, Humanoid]
ev: 3 for 4 minions
stamina: 3
speed: 5 (climb, swim)
size: 1 S
stability: 0
free_strike: 2
with_captain: +2 bonus to speed
might: −1
agility: +2
reason: 0
intuition: 1
presence: 0
features:
  - name: Clod
    cost: Signature
    keywords: Ranged, Strike
    type: Action
    distance: Ranged 10
    target: One wader per minion
    effects:
      - roll: 2d10 + 2
        11 or lower: 2 damage
        12-16: 4 damage; M<1 prone
        t3: 5 damage; M<2 [prone](scc.v1:some.book.v1/condition/prone)
      - Effect text
traits:
  - name: Reedwise
    effect: "[[Plants|Reeds]] never slow the slinger."
""".replace("Effect text", "The clod leaves a stain.")

HAZARD = """\
type: featureblock
featureblock_type: Siege Engine Artillery
name: Turnip Lobber
level: 2
ev: 4 per pair
flavor: It throws the harvest.
stamina: 6 per square
size: "2"
stats:
  - name: Direction
    value: It faces downhill.
features:
  - name: Wind Up
    keywords: ["-"]
    usage: Main action (Nearby farmer)
    distance: "-"
    target: —
    effects: []
"""

BOG_IMP = """\
Bog Imp (Difficulty -1). Quick: -2, Grit: +2. HP 6, Armor 0, Speed 10.
Strengths: Hides in reeds.
Weapons: Mud dart (TN 13, D6 stabbing, 10 meter range), bite (TN 11, D4 stabbing).
Carrying: D6 ((coins)).
"""

MOSS_OX = """\
Moss Ox (-2). Threat: 4. Wits: +4. HP 35, Armor 3, Speed 10.
Strengths: Breathes water. Sleeps standing.
1 Threat
1 - Sticky Horn
2 - Loud Low: everyone takes D6 damage.
2 Threat
3 - Trample (2D8 crushing, 3 meter burst, knocks prone)
3 Threat
4 - Swallow
Weaknesses: Always hungry.
Personality: Slow to anger.

An ox that a meadow has grown over.
"""


def statblock(name="Marsh Slinger", level=1):
    return SLINGER.replace("Marsh Slinger", name).replace("level: 1", f"level: {level}")


def with_features(features):
    return f"{SLINGER.partition('features:')[0]}features:\n{features}"


def malice(name, level=None):
    block = {"type": "featureblock", "featureblock_type": "Malice Features", "name": name, "level": level}
    return json.dumps(block | {"features": [{"name": "Fog", "cost": "3 Malice", "effects": ["Fog rises."]}]})


def aggregate(*blocks):
    return "monsters:\n" + "".join("  - " + block.replace("\n", "\n    ").rstrip() + "\n" for block in blocks)


def forge_ability(name, sections, **fields):
    usage = {"usage": "Main Action", "free": False, "trigger": "", "time": "", "qualifiers": []}
    ability = {"id": "a", "name": name, "description": "", "type": usage, "cost": 0, "sections": sections}
    return {
        "id": "a",
        "name": name,
        "description": "",
        "type": "Ability",
        "data": {"ability": ability | fields},
    }


def forge_monster(**fields):
    scores = {"Might": -1, "Agility": 2, "Reason": 0, "Intuition": 1, "Presence": 0}
    tiers = {"tier1": "2 damage", "tier2": "4 damage; M<1 prone", "tier3": "5 damage; M<2 prone"}
    clod = forge_ability(
        "Clod",
        [
            {"type": "roll", "roll": {"characteristic": [], "bonus": 2, **tiers}},
            {"type": "text", "text": "The clod leaves a stain."},
        ],
        cost="signature",
        keywords=["Ranged", "Strike"],
        distance=[{"type": "Ranged", "value": 10, "value2": 0, "within": 0, "special": "", "qualifier": ""}],
        target="One wader per minion",
    )
    trait = {"name": "Reedwise", "description": "Reeds never slow the slinger.", "type": "Text", "data": None}
    return {
        "id": "marsh-1",
        "name": "Marsh Slinger",
        "description": "",
        "picture": None,
        "level": 1,
        "role": {"type": "Artillery", "organization": "Minion"},
        "keywords": ["Marshling", "Humanoid"],
        "encounterValue": 3,
        "size": {"value": 1, "mod": "S"},
        "speed": {"value": 5, "modes": ["climb", "swim"]},
        "stamina": 3,
        "stability": 0,
        "freeStrikeDamage": 2,
        "freeStrikeType": "Damage",
        "characteristics": [{"characteristic": name, "value": value} for name, value in scores.items()],
        "features": [clod, trait],
        "withCaptain": "+2 bonus to speed",
        "retainer": None,
        "state": {"staminaDamage": 0},
    } | fields


def forge_group(**fields):
    test = {"characteristic": ["Might"], "bonus": 0, "tier1": "Sunk.", "tier2": "Stuck.", "tier3": "Free."}
    data = {"cost": 3, "repeatable": True, "sections": ["Each wader makes a Might test.", test], "echelon": 1}
    return {
        "id": "marsh",
        "name": "Marshling",
        "description": "Small and damp.",
        "information": [{"id": "i", "name": "Diet", "description": "Eels."}],
        "malice": [{"id": "m", "name": "Mire", "description": "", "type": "Malice", "data": data}],
        "monsters": [forge_monster()],
        "addOns": [],
    } | fields

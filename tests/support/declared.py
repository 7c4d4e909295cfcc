"""Games that are only a game.yaml, of other shapes than those that ship."""

from foefolio.content.compiler import compile_content
from foefolio.content.problems import ProblemsError
from foefolio.content.project import Project
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from support.sites import write

OLD_SCHOOL = """\
name: Torchlight
accent: "#ffcc00"
lookups:
  bonus_by_hd: {0-1: 0, 2: 1, 3: 2, 4+: 3}
kinds:
  monster:
    fields:
      ac: {label: AC, type: number, note: yes, filter: yes}
      hd: {label: HD, type: fraction, note: yes, also: hit dice, column: yes}
      hp: {label: HP, formula: hd * 4.5, if_different: allow}
      attack: {formula: bonus_by_hd(hd), signed: yes}
      attacks:
        each: {count: {default: 1}, name: text, damage: {type: dice, note: yes}, or: yes-no}
        read: "[{count} × ]{name} ({damage})"
        show: line
      saves: {keys: [D, W, P, B, S], type: number}
      morale: {type: number, min: 2, max: 12}
      appearing: {label: Number appearing, type: dice, note: yes, show: line}
      alignment: {choices: [Lawful, Neutral, Chaotic], filter: yes}
      spells: {each: entry, of: spell}
      habits: {each: prose}
  spell:
    role: other
    fields:
      level: {type: number, filter: yes}
      effect: prose
"""
GHOUL = """\
system: own
kind: monster
name: Ghoul
AC: 6 [13]
Hit Dice: 2*
attacks: 2 x claw (1d3 + paralysis) or bite (1d6)
saves: D 12, W 13, P 14, B 15, S 16
morale: 9
appearing: 1d6 (2d8)
alignment: chaotic
habits:
  - "**Paralysis:** Lasts 2d4 turns."
"""
THRESHOLDS = """\
name: Hearthfall
accent: "#336"
lookups:
  points_by_type: {minion: 1, standard: 2, bruiser: 4, solo: 5}
kinds:
  adversary:
    plural: Adversaries
    fields:
      points: {formula: points_by_type(type) + sum(features.weight), show: corner}
      tier: {type: number, min: 1, max: 4, column: yes}
      type: {choices: [minion, standard, bruiser, solo], optional: no, column: yes}
      motives: words
      difficulty: number
      thresholds:
        parts: {major: number, severe: number}
        read: "{major}/{severe}"
        example: 7/12
      hp: {label: HP, type: number}
      stress: {default: 3}
      atk: {label: ATK, signed: yes}
      weapon:
        parts:
          name: text
          range: {choices: [Melee, Close, Far]}
          damage: {type: dice, note: yes}
        read: "{name}: {range} | {damage}"
      experience: {keys: any, type: number, signed: yes}
      features:
        each:
          name: text
          type: {choices: [Passive, Action, Reaction], filter: yes, label: Feature}
          skill: {default: 0, show: no}
          weight: {default: 0, show: no}
          target: {formula: 10 - difficulty + skill}
          text: prose
        read: "{name} - {type}: {text}"
    summary: "Tier {tier} {type}"
    checks:
      - when: thresholds.severe <= thresholds.major
        error: "{name} would never take major damage."
        mend: Raise the second threshold.
      - {when: hp > 3 * tier + 6, warn: "{hp} HP is a lot for tier {tier}."}
"""
BEAR = """\
system: own
kind: adversary
name: Cave Bear
description: As wide as the tunnel that it sleeps in.
tier: 1
type: Bruiser
motives: sleep, guard the cubs and eat
difficulty: 4
thresholds: 8/15
hp: 7
atk: +1
weapon: "Claws: melee | 1d12+2 phy"
experience: Keen nose +2, Ambusher +3
features:
  - Thick Hide - Passive: Arrows deal 1d4 less.
  - {name: Maul, type: action, skill: 2, weight: 1, text: Deals 3d4+10.}
"""


def games_with(folder, game):
    write(folder, {"games/own/game.yaml": game})
    return Games(folder)


def compiled(folder, game, *entries):
    texts = Texts({f"{index}.yaml": text for index, text in enumerate(entries)})
    return compile_content(Project(folder, games=games_with(folder, game)), texts)


def faults(folder, game):
    try:
        return games_with(folder, game).warnings
    except ProblemsError as error:
        return error.problems


def edited(text, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text

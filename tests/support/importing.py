"""Two made-up games of other shapes than those that ship, and a way to import files for them."""

from dataclasses import dataclass

from ruamel.yaml import YAML

from foefolio.convert.importing import import_files
from foefolio.game_file.registry import Games
from support.sites import write

OLD_SCHOOL = r"""
name: Old Ways
kinds:
  monster:
    fields:
      ac: {label: AC, type: number, note: yes, also: armor class}
      hd: {label: HD, type: number, note: yes, also: hit dice}
      hp: {type: number, optional: yes}
      attacks:
        also: att
        each: {count: number, name: text, damage: {type: dice, note: yes}, alternative: {label: or, type: yes-no}}
        read: "{count} × {name} ({damage})"
      saves: {keys: [death, wands, spells], type: number, optional: yes}
      morale: {type: number, max: 12, also: ML}
      alignment: {choices: [lawful, neutral, chaotic], also: AL}
      appearing: {type: dice, note: yes, optional: yes, also: NA}
      abilities: {each: {name: text, text: prose}}
    read:
      - "HD {hd} ({hp}hp)"
      - "SV D{saves.death} W{saves.wands} S{saves.spells}"
    rest: description
    import:
      from: data.beasts
      name: title
      ac: "{armor.down}[ \\[{armor.up}\\]]"
      hd: stats.dice
      attacks: {from: weapons, where: {use: attack}, count: times, damage: roll.formula}
      saves: {death: stats.sv.0, wands: stats.sv.1, spells: stats.sv.2}
      alignment: {from: side, rename: {L: lawful, N: neutral, C: chaotic}}
      ignore: id
"""
THRESHOLDS = """
name: Thresholds
kinds:
  adversary:
    fields:
      tier: number
      type: {choices: [bruiser, minion, solo]}
      motives: {type: words, label: Motives & Tactics}
      difficulty: number
      thresholds: {parts: {major: number, severe: number}, optional: yes}
      hp: {label: HP, type: number}
      stress: number
      attack: {type: number, signed: yes, label: ATK}
      weapon: text
      damage: {type: dice, optional: yes}
      damage_type: {choices: [phy, mag]}
      experience: {keys: any, type: number}
      features:
        each: {name: text, type: {choices: [action, reaction, passive]}, text: prose}
        read: "{name} - {type}: {text}"
    read:
      - "Tier {tier} {type}"
      - "ATK {attack} | {weapon}: {damage} {damage_type}"
    rest: description
    import:
      name: Adversary
      read: {Hit: "{damage:amount} {damage_type}"}
"""


@dataclass
class Imported:
    entries: dict
    """By name, without `kind` and `name`."""
    problems: list
    """Each as its line, column and code."""
    messages: str


def imported(folder, files, games=None, **options):
    games = {"old-ways": OLD_SCHOOL, "thresholds": THRESHOLDS} if games is None else games
    write(folder, {f"games/{game}/game.yaml": text for game, text in games.items()})
    write(folder / "source", files)
    return imported_from([folder / "source" / name for name in files], folder, **options)


def imported_from(paths, folder, **options):
    report = import_files(paths, folder / "content", Games(folder), **options)
    entries = [YAML(typ="safe").load(path) for path in sorted(folder.glob("content/**/*.yaml"))]
    return Imported(
        {entry["name"]: {k: v for k, v in entry.items() if k not in ("kind", "name")} for entry in entries},
        [(problem.line, problem.column, problem.code) for problem in report.problems],
        "\n".join(f"{problem.cause} {problem.mend}" for problem in report.problems),
    )

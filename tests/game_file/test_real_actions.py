"""The share of the real monsters' actions that a fight plays whole. Run it with `-s` for the figures.

An action is whole if it has a way, and all its words are played, asked about, or the table's. The table's are
those that the reader passes before a roll (how it looks, range, area and who may be a target), and those that
`TABLES` matches: movement, the DC to escape a grapple, and how many the creature can hold. An action that makes
others is judged by its own words, and each of those by theirs.
"""

import json
import re
from collections import Counter

import pytest

from foefolio.game_file.fight.prose.reader import Reader
from support.importing import imported_from
from support.playing import shelf_of

TABLES = re.compile(
    r"\b(escape DC|push|pull|flung|thrown|moves?|fly|speed|teleports|jump|another target|other targets|can grapple|flammable|to wake|it awake)",
    re.IGNORECASE,
)
RULES = re.compile(
    r"damage|hit point|advantage|\bAC\b|saving|\bsave|attack roll|condition|\dd\d|prone|restrained|grappled\.|blinded"
    r"|swallow|reaction|bonus|automatically|cast",
    re.IGNORECASE,
)


def imported(path, folder, game):
    entries = imported_from([path], folder).entries
    return [{"system": game, "kind": "monster", "name": name, **each} for name, each in entries.items()]


def of_2024(corpus, folder):
    return imported(corpus / "other-layouts/srd-5.2.md", folder, "fifth-edition")


def of_2014(corpus, folder):
    return imported(corpus / "fifth-edition/monsters.json", folder, "fifth-edition")


def readings_of(entries, folder, monkeypatch):
    shelf = shelf_of(folder, {f"m{at}.yaml": json.dumps(each) for at, each in enumerate(entries)})
    found, read = [], Reader.read
    monkeypatch.setattr(Reader, "read", lambda *given: found.append(read(*given)) or found[-1])
    for entry in entries:
        shelf.sheet(entry["name"])
        yield entry["name"], found[-1]


def sort_of(action):
    if action.kind == "legendary actions":
        return "legendary actions"
    if action.name.startswith("Multiattack"):
        return "Multiattacks"
    if action.kind != "traits" and re.search(r"Attack( Roll)?: \+", action.text):
        return "attacks"
    if action.kind != "traits" and re.search(r"DC \d+ [\w ]+ saving throw|Saving Throw: DC", action.text):
        return "saves"
    return "others"


def is_tables(words):
    return TABLES.search(words) and not RULES.search(words)


def has_nothing_to_play(action):
    """It only moves, or looks about."""
    return not action.ways and bool(
        is_tables(action.text) or re.fullmatch(r"[^.]*\(Perception\) check\.", action.text)
    )


def is_whole(reading):
    is_played = any(way.rolls or way.makes for way in reading.action.ways)
    return is_played and all(map(is_tables, reading.left))


@pytest.mark.parametrize(
    ("source", "floors"),
    [
        (of_2014, {"attacks": 88, "saves": 68, "Multiattacks": 88, "legendary actions": 58}),
        (of_2024, {"attacks": 86, "saves": 63, "Multiattacks": 84, "legendary actions": 45}),
    ],
)
def test_most_fifth_edition_actions_are_played_whole(corpus, tmp_path, monkeypatch, source, floors):
    entries, counts = [*source(corpus, tmp_path)], Counter()
    for _, readings in readings_of(entries, tmp_path, monkeypatch):
        for each in readings:
            assert each.action.is_quoted == bool(each.left)
            sort = sort_of(each.action)
            counts.update(
                [(sort, "all"), (sort, is_whole(each)), (sort, "bare" * has_nothing_to_play(each.action))]
            )
    for sort, floor in floors.items():
        print(f"{source.__name__}, {sort}: {counts[sort, True]} of {counts[sort, 'all']} are whole")
        print(f"  and {counts[sort, 'bare']} more have nothing to play")
        assert 100 * counts[sort, True] >= floor * counts[sort, "all"] > 0


def test_cairns_attacks_are_played_whole_and_its_abilities_are_only_shown(corpus, tmp_path):
    entries = imported(corpus / "cairn/monsters", tmp_path, "cairn")
    shelf = shelf_of(tmp_path, {f"m{at}.yaml": json.dumps(each) for at, each in enumerate(entries)})
    whole = attacks = 0
    for entry in entries:
        actions = shelf.sheet(entry["name"])["fight"].get("actions", ())
        for attack, action in zip(entry.get("attacks", ()), actions, strict=True):
            attacks += 1
            has_tags = len(action.get("options", ())) == len(attack.get("tags", ()))
            whole += has_tags and bool(action["ways"][0]["damage"])
    abilities = [line for entry in entries for line in entry["abilities"]]
    riders = [line for line in abilities if re.match(r"\W*critical damage\W*:", line, re.IGNORECASE)]
    print(
        f"Cairn: {whole} of {attacks} attacks. Of {len(abilities)} abilities, {len(riders)} follow critical damage"
    )
    assert 100 * whole >= 90 * attacks > 0

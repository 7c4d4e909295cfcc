"""Counts the Draw Steel abilities of a site that a fight plays whole.

    python scripts/draw_steel_played.py CONTENT_FOLDER [HOW_MANY_TO_PRINT]

An ability is a creature's own feature that takes an action. It is played whole if it has tiers, they hold
only damage, potencies, forced movement and the game's conditions with durations that a fight ends, and it has
no other paragraph than paid effects that are played whole. The fight has no map, so it only tells a target
how far it is moved, and leaves triggers, distances and the choice of targets to the table.
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from foefolio.site.data.indexes import sheet_of
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS, DURATIONS, THIS_ROUND
from foefolio.systems.draw_steel.rules.creature import Effect
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.fight.sheets import Move, read_monster

_MOVED = r"(?:vertical )?(?:push|pull|slide) \d+"
_DAMAGE = rf"(?:\d*d\d+(?: \+ \d+)?|\d+) (?:(?:{'|'.join(DAMAGE_TYPES)})(?:,? or |, | ))*damage"
_PLAYED = rf"(?i){_DAMAGE}|{_MOVED}|[MARIP] ?< ?[-−]?\d|\b(?:{'|'.join(CONDITIONS)}|and|no effect)\b"
_PLAYED += r"|\((?:save ends|EoT)\)|[;,. ]"


def is_table_whole(table: Effect) -> bool:
    ends = all(each.duration in (None, THIS_ROUND, *DURATIONS) and not each.ask for each in table.inflicts)
    return ends and not any(re.sub(_PLAYED, "", tier.text) for tier in table.tiers)


def is_whole(move: Move) -> bool:
    played = {"Target", "Trigger", *(each.label for each in move.reading.paid if each.is_whole)}
    tables = move.feature.rolls
    return bool(tables) and all(map(is_table_whole, tables)) and {e[0] for e in move.feature.lines} <= played


def abilities(folder: Path) -> Iterator[tuple[str, Move]]:
    catalog = compile_content(Project(folder, games=Games()))
    for entry in catalog.entries:
        if (entry.system.id, entry.kind) == ("draw-steel", "creature"):
            for move in read_monster(sheet_of(entry, catalog)["fight"], "").moves:
                if move.kind == "feature" and move.feature.action and not move.feature.family:
                    yield entry.name, move


def main(folder: str, sample: str = "0") -> None:
    found = [*abilities(Path(folder))]
    whole = [each for each in found if is_whole(each[1])]
    rolled = [move for _, move in found if move.feature.rolls]
    paid = [each for move in rolled for each in move.reading.paid]
    for name, move in random.Random(1).sample(whole, min(int(sample), len(whole))):
        print(name, move.feature.name, *move.feature.words, sep=" | ")
        for table in move.feature.rolls:
            for at, tier in enumerate(table.tiers, start=1):
                held = [(e.name, e.duration, e.potency) for e in table.inflicts if e.tier == at]
                print(f"  {tier.text} → {tier.damage} {tier.damage_type or ''}", *held)
    unmoved = [
        move
        for _, move in whole
        if not any(re.search(_MOVED, tier.text) for table in move.feature.rolls for tier in table.tiers)
    ]
    print(f"{len(found)} abilities, of which {len(rolled)} have tiers")
    print(f"{len(whole)} are played whole, and {len(unmoved)} of those move nobody")
    print(f"{sum(all(map(is_table_whole, move.feature.rolls)) for move in rolled)} have whole tiers")
    print(f"{sum(each.is_whole for each in paid)} of their {len(paid)} paid effects are played whole")


if __name__ == "__main__":
    main(*sys.argv[1:])

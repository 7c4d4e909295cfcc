# mypy: ignore-errors
"""Prints the CPU seconds of a step in an encounter of release 7223d70, whose modules these are.

Its heroes have no sheets, so the GM types their numbers, and their damage. A foe uses its first attack.
"""

import json
import sys
import time
from pathlib import Path
from random import Random

from foefolio.engine.declared.game import DeclaredGame
from foefolio.game.registry import Games
from foefolio.site.indexes import sheet_of

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.engine.fights import steps
from foefolio.systems.draw_steel.rules.fight import GAME

ROUNDS, DAMAGE, REPEATS = 3, 5, 20
NUMBERS = {
    "draw-steel": {
        "health": 30,
        "scores": dict.fromkeys(("might", "agility", "reason", "intuition", "presence"), 1),
    },
    "fifth-edition": {"scores": {"hp": 30, "ac": 15, "modifiers-dex": 1}},
}
DRAW = Random(0)


def next_turn(screen):
    holders = [each for panel in screen.panels for each in (panel, *panel.cards)]
    turns = [c for each in holders for c in each.buttons if c.action["do"] == "take_turn"]
    yield next((c.action for c in turns if c.primary), turns[0].action if turns else {"do": "next_round"})


def attacks(screen):
    hero, foe = (DRAW.choice([id for id, _, own in screen.targets if own == side]) for side in (True, False))
    for card in (card for panel in screen.panels for card in panel.cards if card.acting):
        aimed = [c for c in card.controls if not c.disabled and any(f.type == "targets" for f in c.fields)]
        if card.id.startswith("h"):
            yield {"do": "damage", "amount": DAMAGE, "targets": [{"id": foe}]}
        elif aimed:
            yield {**aimed[0].action, "targets": [{"id": hero}]}


def main(encounter):
    games = Games()
    catalog = compile_content(Project(Path("content"), games=games))
    sheet = json.loads(json.dumps(sheet_of(catalog.find_entry(encounter, ""), catalog)))
    game = sheet["system"]
    tracker = GAME if game == "draw-steel" else DeclaredGame(games[game].declared)._tracker
    play, taken = tracker._play(sheet["cast"], None, sheet["plan"], None), []
    for hero in play.state.heroes:
        action = {"do": "edit_hero", "hero": hero.id, **NUMBERS[game]}
        play.state, _ = steps.step(tracker.rules, play.cast, play.state, action)
    while play.state.round <= ROUNDS:
        for choose in (next_turn, attacks):
            for action in choose(tracker.screen(play)):
                taken.append((play.state, action := {**action, "seed": len(taken)}))
                play.state, _ = steps.step(tracker.rules, play.cast, play.state, action)
    started = time.process_time()
    for state, action in taken * REPEATS:
        steps.step(tracker.rules, play.cast, state, action)
    print((time.process_time() - started) / len(taken) / REPEATS)


main(json.load(sys.stdin))

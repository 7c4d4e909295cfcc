"""Puts a declared game's tracker together."""

from collections.abc import Mapping

from foefolio.engine.declared.fight.building import DeclaredBuilder
from foefolio.engine.declared.fight.rules import DeclaredRules
from foefolio.engine.declared.fight.scopes import Game
from foefolio.engine.declared.fight.screen import screen
from foefolio.engine.declared.fight.setup import Setup
from foefolio.engine.declared.fight.words import words
from foefolio.engine.fights.records import reader_of
from foefolio.engine.fights.tracker import Tracker
from foefolio.engine.formulas import Lookups
from foefolio.engine.rolls.named import NamedRoll


def tracker_of(game_id: str, data: object, lookups: Lookups, rolls: Mapping[str, NamedRoll]) -> Tracker:
    game = Game(reader_of(Setup)(data, "fight"), lookups, rolls)
    return Tracker(game_id, DeclaredRules(game), words, screen, DeclaredBuilder(game))

"""A whole Opposition fight, from its plan to its loot."""

from foefolio.engine.fights.tracker import Tracker
from foefolio.systems.opposition.rules.fight import building, screen, turns, wording

GAME = Tracker(
    "opposition", turns.OppositionRules(), wording.words, screen.screen, building.OppositionBuilder()
)

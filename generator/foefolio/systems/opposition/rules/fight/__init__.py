"""A whole Opposition fight, from its plan to its loot."""

from foefolio.engine.fights.game import Game
from foefolio.systems.opposition.rules.fight import acting, building, screen, turns
from foefolio.systems.opposition.rules.fight.state import Creature, Fight
from foefolio.systems.opposition.rules.operations import OPERATIONS

GAME = Game(
    id=OPERATIONS.prefix,
    sheet=Creature,
    state=Fight,
    party=building.PARTY,
    start=turns.start,
    actions={**turns.ACTIONS, **acting.ACTIONS},
    screen=screen.screen,
    edits=building.EDITS,
    check=building.check,
    budget=building.budget,
    plan_panels=building.panels,
)

"""A whole Draw Steel fight, from its plan to its last round."""

from foefolio.engine.fights.game import Game
from foefolio.systems.draw_steel.rules.fight import abilities, building, harm, mustering, screen, turns
from foefolio.systems.draw_steel.rules.fight.state import Creature, Fight
from foefolio.systems.draw_steel.rules.operations.readers import PREFIX

GAME = Game(
    id=PREFIX,
    sheet=Creature,
    state=Fight,
    party=building.PARTY,
    start=mustering.start,
    actions={**turns.ACTIONS, **mustering.ACTIONS, **harm.ACTIONS, **abilities.ACTIONS},
    screen=screen.screen,
    edits=building.EDITS,
    check=building.check,
    budget=building.budget,
    plan_panels=building.panels,
)

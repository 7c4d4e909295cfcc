"""A fight as pure functions, with no screen and no words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import answers, hits, joining, parties, prompts, rosters, turns, using
from foefolio.engine.fights.actions import read_action
from foefolio.engine.fights.events import CounterChanged
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.plans import Plan
from foefolio.engine.fights.play import Extension, Play
from foefolio.engine.fights.sheets import VERSION, Cast
from foefolio.engine.fights.state import State
from foefolio.engine.operation import ROLL_FIELDS

ACTIONS = turns.ACTIONS | joining.ACTIONS | hits.ACTIONS | using.ACTIONS | answers.ACTIONS | parties.ACTIONS


def start(
    game: Game, extension: Extension, cast: Cast, plan: Plan[Any], roster: Sequence[rosters.Carried] = ()
) -> Play:
    """A fight as its first round begins. `roster` has what is known of the first heroes."""
    if not plan.groups:
        raise EngineError("A fight needs at least one creature.")
    party = {name: plan.party[name] for name in game.setup.weighing.party}
    play = Play(game, extension, cast, State(version=VERSION, party=party))
    rosters.enter_heroes(play, plan, roster)
    for planned in plan.groups:
        group = joining.add_group(play, planned.name, planned.text)
        for member in planned.members:
            joining.enter(play, member, group)
    for member in plan.ungrouped():
        joining.enter(play, member, "")
    # How the foes were arranged is no part of the fight, but the sums of their counters are.
    play.events[:] = [event for event in play.events if isinstance(event, CounterChanged)]
    turns.next_round(play)
    return play


def step(before: Play, action: object) -> Play:
    """The fight after an action, with the events of that step. The one that is passed in stays as it was."""
    function, values = read_action({**ACTIONS, **before.extension.actions}, action, **ROLL_FIELDS)
    roller = Roller(values.pop("dice"), values.pop("seed"))
    play = replace(before, state=before.state.copy(), roller=roller, events=[])
    function(play, **values)
    answers.settle_at_once(play, before.state.prompts_made)
    prompts.finish_step(play)
    roller.finish()
    return play

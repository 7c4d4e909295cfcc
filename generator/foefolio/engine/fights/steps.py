"""A fight as pure functions, with no screen and no words."""

from collections.abc import Sequence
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
    play = before.copy()
    take(play, action)
    return play


def take(play: Play, action: object) -> None:
    """A step in place, after which `events` are its own. A refusal may leave the state half changed."""
    function, values = read_action({**ACTIONS, **play.extension.actions}, action, **ROLL_FIELDS)
    play.roller, play.events = Roller(values.pop("dice"), values.pop("seed")), []
    earlier = play.state.prompts_made
    function(play, **values)
    answers.settle_at_once(play, earlier)
    prompts.finish_step(play)
    play.roller.finish()

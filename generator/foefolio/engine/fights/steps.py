"""A fight as pure functions, with no screen and no words."""

from collections.abc import Mapping, Sequence
from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import answers, hits, joining, parties, prompts, rosters, turns, using
from foefolio.engine.fights.actions import Function, read_action
from foefolio.engine.fights.events import CounterChanged
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.plans import Plan
from foefolio.engine.fights.play import Extension, Play
from foefolio.engine.fights.sheets import VERSION, Cast
from foefolio.engine.fights.state import State
from foefolio.engine.frozen import frozen
from foefolio.engine.operation import ROLL_FIELDS

ACTIONS = turns.ACTIONS | joining.ACTIONS | hits.ACTIONS | using.ACTIONS | answers.ACTIONS | parties.ACTIONS


def start(
    game: Game,
    extension: Extension,
    cast: Cast,
    plan: Plan[Any],
    roster: Sequence[rosters.Carried] = (),
    roller: Roller | None = None,
) -> Play:
    """A fight as its first round begins. `roster` has what is known of the first heroes."""
    if not plan.groups:
        raise EngineError("A fight needs at least one creature.")
    party = {name: plan.party[name] for name in game.setup.weighing.party}
    play = Play(game, extension, cast, State(version=VERSION, party=party), roller or Roller())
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


@frozen
class Prepared:
    """An action that has been read, and can be taken any number of times."""

    function: Function
    values: Mapping[str, Any]
    dice: Sequence[int] | None
    seed: int | None


def prepared(extension: Extension, action: object) -> Prepared:
    function, values = read_action({**ACTIONS, **extension.actions}, action, **ROLL_FIELDS)
    dice, seed = values.pop("dice"), values.pop("seed")
    return Prepared(function, values, dice, seed)


def step(before: Play, action: object) -> Play:
    """The fight after an action, with the events of that step. The one that is passed in stays as it was."""
    play, ready = before.copy(), prepared(before.extension, action)
    advance(play, ready, Roller(ready.dice, ready.seed))
    return play


def advance(play: Play, action: Prepared, roller: Roller) -> None:
    """A step in place, after which `events` are its own. A refusal may leave the state half changed."""
    play.roller, play.events, earlier = roller, [], play.state.prompts_made
    action.function(play, **action.values)
    answers.settle_at_once(play, earlier)
    prompts.finish_step(play)
    roller.finish()

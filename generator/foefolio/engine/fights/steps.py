"""A fight as pure functions, with no screen and no words."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import turns
from foefolio.engine.fights.actions import read_action
from foefolio.engine.fights.events import Event
from foefolio.engine.fights.planning import M, Plan
from foefolio.engine.fights.rules import Play, Rules, S
from foefolio.engine.fights.state import C, Cast
from foefolio.engine.operation import ROLL_FIELDS

Roster = Sequence[Mapping[str, Any]]
"""What is known of the first heroes: each one's `name`, `scores` and `health`."""


def start(rules: Rules[S, C, M], cast: Cast[C], plan: Plan[M], roster: Roster = ()) -> tuple[S, list[Event]]:
    """A fight as its first round begins."""
    play = Play(with_heroes(rules.state(), plan, roster), cast, rules=rules)
    rules.set_up(play, plan)
    # How the foes were arranged is no part of the fight.
    play.events.clear()
    turns.next_round(play)
    return play.state, play.events


def step(rules: Rules[S, C, M], cast: Cast[C], state: S, action: object) -> tuple[S, list[Event]]:
    """The state after an action, and what happened. The state that is passed in stays as it was."""
    function, values = read_action(rules.actions, action, **ROLL_FIELDS)
    play = Play(deepcopy(state), cast, Roller(values.pop("dice"), values.pop("seed")), rules=rules)
    function(play, **values)
    play.roller.finish()
    return play.state, play.events


def with_heroes(state: S, plan: Plan[M], roster: Roster) -> S:
    if not plan.groups:
        raise EngineError("A fight needs at least one creature.")
    for index in range(plan.party["heroes"]):
        state.add_hero(**(deepcopy(roster[index]) if index < len(roster) else {}))
    return state

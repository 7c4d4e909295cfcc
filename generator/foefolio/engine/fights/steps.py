"""A fight as pure functions, with no screen and no words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER, integer
from foefolio.engine.fights import answers, counters, hits, joining, prompts, turns, using
from foefolio.engine.fights.actions import read_action
from foefolio.engine.fights.events import CounterChanged
from foefolio.engine.fights.game import Game, bounded
from foefolio.engine.fights.plans import Plan
from foefolio.engine.fights.play import Extension, Play
from foefolio.engine.fights.sheets import VERSION, Cast
from foefolio.engine.fights.state import Combatant, State
from foefolio.engine.operation import ROLL_FIELDS

ACTIONS = turns.ACTIONS | joining.ACTIONS | hits.ACTIONS | using.ACTIONS | answers.ACTIONS


@dataclass(frozen=True)
class Health:
    """A hero's, as a roster has it."""

    current: Annotated[int, integer(-MAX_INTEGER)]
    maximum: int
    temporary: int = 0


def start(
    game: Game, extension: Extension, cast: Cast, plan: Plan[Any], roster: Sequence[Mapping[str, Any]] = ()
) -> Play:
    """A fight as its first round begins. `roster` has what is known of the first heroes."""
    if not plan.groups:
        raise EngineError("A fight needs at least one creature.")
    party = {name: plan.party[name] for name in game.setup.weighing.party}
    play = Play(game, extension, cast, State(version=VERSION, party=party))
    for index in range(plan.party["heroes"]):
        known = roster[index] if index < len(roster) else {}
        hero, health = joining.enter_hero(play, known.get("name", "")), known.get("health")
        joining.describe_hero(
            play, hero, known.get("scores", {}), known.get("traits", {}), health and health.maximum
        )
        if health:
            set_health(play, hero, health)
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
    prompts.finish_step(play)
    roller.finish()
    return play


def set_health(play: Play, hero: Combatant, health: Health) -> None:
    for name in hero.now.keys() & set(play.setup.health):
        if name == play.setup.main_health:
            hero.now[name] = bounded(min(health.current, health.maximum), counters.least_of(play, hero, name))
        elif name not in hero.full:
            hero.now[name] = health.temporary

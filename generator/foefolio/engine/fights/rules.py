"""The base that a game's fight extends, and the fight as its rules see it during one step."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fights.actions import ActionTable
from foefolio.engine.fights.events import Event
from foefolio.engine.fights.planning import M, Plan
from foefolio.engine.fights.records import reader_of
from foefolio.engine.fights.state import Actor, C, Cast, Hero, State, Unit, find

S = TypeVar("S", bound=State[Any])


@dataclass
class Play(Generic[S, C]):
    """An action changes `state`, which is the step's own copy, and emits what happened."""

    state: S
    cast: Cast[C]
    roller: Roller = field(default_factory=Roller)
    _: KW_ONLY
    rules: Rules[S, C, Any]
    events: list[Event] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def sheet(self, unit: Unit) -> C:
        return self.rules.sheet_of(self.cast, unit)

    def actor(self, actor: str) -> Actor:
        return find(self.rules.actors(self), actor)

    def turns_left(self, actor: Actor) -> int:
        return max(self.rules.turns_of(self, actor) - actor.turns_taken, 0)

    def waiting(self) -> list[Actor]:
        """Those who have a turn left in this round."""
        return [actor for actor in self.rules.actors(self) if self.turns_left(actor)]


@dataclass(frozen=True)
class Reward:
    name: str
    amount: int
    working: tuple[str, ...] = ()


class Rules(Generic[S, C, M]):
    """A game sets the four attributes, writes `enter` and `leave`, and replaces what else it must."""

    state: type[S]
    sheet: type[C]
    member: type[M]
    actions: ActionTable
    """Those of `turns.ACTIONS`, and its own."""

    def read_sheet(self, value: object, path: str) -> C:
        """A game replaces this where a sheet's JSON is not laid out as its class is."""
        sheet: C = reader_of(self.sheet)(value, path)
        return sheet

    def set_up(self, play: Play[S, C], plan: Plan[M]) -> None:
        """Bring in the plan's creatures, before the first round."""
        for planned in plan.groups:
            group = play.state.add_group(planned.name, planned.text)
            for member in planned.members:
                self.enter(play, member, group.id)
        for member in plan.ungrouped():
            self.enter(play, member, "")

    def enter(self, play: Play[S, C], member: M, group: str) -> None:
        """Add a member's units to the state's foes."""
        raise NotImplementedError

    def leave(self, play: Play[S, C], unit: str) -> None:
        """Take a foe out of the fight, unhurt."""
        raise NotImplementedError

    def sheet_of(self, cast: Cast[C], unit: Unit) -> C:
        return cast[unit.creature]

    def quick_sheet(self, known: dict[str, str], health: int) -> dict[str, object]:
        """The JSON of a creature that has only its health, and what is `known`: its route, id and name."""
        raise EngineError("This game has no quick creatures.")

    def party(self, play: Play[S, C]) -> dict[str, int]:
        """The party's numbers, as its next encounter should have them."""
        return {"heroes": len(play.state.heroes)}

    def reward(self, play: Play[S, C]) -> Reward | None:
        """What winning now would usually earn, in a game that keeps count."""
        return None

    def on_fight_end(self, play: Play[S, C], earned: int) -> None:
        """The game adds what was `earned` to its party, and gathers any loot."""

    def needs_group(self, sheet: C) -> bool:
        return True

    def actors(self, play: Play[S, C]) -> list[Actor]:
        """Who takes turns. Where each creature has its own, the foes stand in place of the groups."""
        return [*play.state.heroes, *play.state.groups]

    def turns_of(self, play: Play[S, C], actor: Actor) -> int:
        """How many turns it has in a round."""
        return int(not actor.out if isinstance(actor, Hero | Unit) else bool(play.state.members(actor)))

    def must_wait(self, play: Play[S, C], actor: Actor) -> bool:
        """Whether someone else must act before its next turn."""
        return False

    def due(self, play: Play[S, C]) -> list[Actor]:
        """Who should act next: the highest initiative, or anyone if there is none. Nobody ends the round."""
        ready = [actor for actor in play.waiting() if not self.must_wait(play, actor)]
        highest = max((actor.initiative for actor in ready if actor.initiative is not None), default=None)
        return [actor for actor in ready if actor.initiative == highest]

    def check_turn(self, play: Play[S, C], actor: Actor, extra: bool) -> None:
        """Refuse a turn that the actor does not have."""
        if not (self.turns_of(play, actor) if extra else play.turns_left(actor)):
            raise RuleError(f"{actor.name} has no turn left in this round.", "rounds")
        if not extra and self.must_wait(play, actor):
            raise RuleError(f"Someone else must act before {actor.name} does.", "rounds")

    def on_round_start(self, play: Play[S, C]) -> None:
        pass

    def on_turn_start(self, play: Play[S, C], actor: Actor) -> None:
        pass

    def on_turn_end(self, play: Play[S, C], actor: Actor) -> None:
        """The actor is still the one that is acting."""

    def on_round_end(self, play: Play[S, C]) -> None:
        """It also comes before the first round, when the state's `round` is 0."""


AnyPlay = Play[Any, Any]

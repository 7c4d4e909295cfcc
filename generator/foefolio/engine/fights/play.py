"""A fight as its rules see it during one step, and the places where a game's Python can join in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.fights.actions import ActionTable
from foefolio.engine.fights.builder import Builder
from foefolio.engine.fights.events import Event, Noted
from foefolio.engine.fights.forms import Card, Control, Field, Panel
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.plans import PlannedMember
from foefolio.engine.fights.records import reader_of
from foefolio.engine.fights.setup import Setup
from foefolio.engine.fights.sheets import VERSION, Action, Cast, Sheet
from foefolio.engine.fights.state import Combatant, State
from foefolio.engine.fights.usage import Aimed, Usage
from foefolio.engine.formulas import Scope, Value, parse_text, written
from foefolio.engine.frozen import frozen

FirstRoll = Callable[[Roller], object]
_NO_SHEET = Sheet(route="", id="", name="")


@dataclass(eq=False, repr=False)
class Play:
    """An action changes `state`, which is the step's own copy, and emits what happened."""

    game: Game
    extension: Extension
    cast: Cast
    state: State = field(default_factory=State)
    roller: Roller = field(default_factory=Roller)
    events: list[Event] = field(default_factory=list)
    explains: bool = True
    """Whether anyone will read the log. If not, the rules may leave out what is only there to be read."""
    scopes: dict[str, tuple[object, dict[str, Value]]] = field(default_factory=dict)
    """Each combatant's latest scope, after all that it was made from."""
    targets: dict[tuple[str, ...], list[Field]] | None = None
    """Only while nothing can change the state: the fields that a target has, by the options that are on."""
    setup: Setup = field(init=False)

    def __post_init__(self) -> None:
        self.setup = self.game.setup

    def copy(self) -> Play:
        """With a state of its own, and no events."""
        state, scopes = self.state.copy(), self.scopes.copy()
        return Play(self.game, self.extension, self.cast, state, self.roller, [], self.explains, scopes)

    def emit(self, event: Event) -> None:
        """For the GM alone."""
        self.events.append(event)

    def announce(self, event: Event) -> None:
        """For the players too."""
        self.events.append(replace(event, public=True) if self.explains else event)

    def remind(self, unit: Combatant, moment: str) -> None:
        """Quotes what its stat block says about this moment, for the GM to apply."""
        if self.explains and (quotes := self.sheet(unit).reminders.get(moment)):
            self.emit(Noted(working=quotes))

    def words(self, text: str, scope: Scope) -> str:
        """One of the game's texts, with the formulas in its braces worked out."""
        return written(parse_text(text).value(scope, self.game.lookups))

    def sheet(self, unit: Combatant) -> Sheet:
        return self.extension.sheet_of(self, unit) if unit.creature else _NO_SHEET

    def actions(self, unit: Combatant) -> tuple[Action, ...]:
        """Those of its sheet, and then the game's common ones, which may not be for it."""
        return self.sheet(unit).actions + self.setup.common_actions


@frozen
class Reward:
    amount: int
    working: tuple[str, ...] = ()


class Extension:
    """What game.yaml cannot say. A package's `rules.fight` exports one as `FIGHT`."""

    builder: type[Builder[Any, Any]] = Builder
    actions: ClassVar[ActionTable] = {}
    """Further ones, or ones that take the place of the fight's own."""
    member_noun = "creature"
    """What one of several creatures that are tracked as one is called."""

    def read_sheet(self, value: object, path: str) -> Sheet:
        """Of any version."""
        sheet: Sheet = reader_of(Sheet)(value, path)
        return sheet

    def upgrade(self, game: Game, cast: Cast, state: dict[str, Any]) -> None:
        """Moves what only this game had in a state of version 1 to where `stored` expects it."""

    def quick_sheet(self, known: Mapping[str, str], values: dict[str, int]) -> dict[str, object]:
        """The JSON of a creature that has only its health, and what is `known`: its route, id and name."""
        return {"version": VERSION, **known, "values": values}

    def sheet_of(self, play: Play, unit: Combatant) -> Sheet:
        return play.cast[unit.creature]

    def newcomers(self, sheet: Sheet, member: PlannedMember) -> list[Combatant]:
        """The combatants that a plan's member makes, with no ids yet."""
        return [Combatant(id="", name=sheet.name) for _ in range(member.count)]

    def on_entered(self, play: Play, member: PlannedMember, units: Sequence[Combatant]) -> None:
        pass

    def on_health_changed(self, play: Play, unit: Combatant, before: int) -> None:
        """It comes before one that has run out falls."""

    def on_out(self, play: Play, unit: Combatant) -> None:
        pass

    def on_round_start(self, play: Play) -> None:
        pass

    def on_round_end(self, play: Play) -> None:
        pass

    def on_fight_end(self, play: Play) -> None:
        pass

    def action_objection(self, play: Play, unit: Combatant, index: int) -> str:
        """Why an action cannot be used now, besides its uses and costs."""
        return ""

    def healing_objection(self, play: Play, unit: Combatant) -> str:
        return ""

    def reward(self, play: Play) -> Reward | None:
        """What winning now would usually earn, where no formula can say."""
        return None

    def action_controls(self, play: Play, unit: Combatant, index: int, usual: Control) -> Iterable[Control]:
        return [usual]

    def is_offered_elsewhere(self, play: Play, unit: Combatant, index: int) -> bool:
        """Whether the first of an action's controls stays off the card, since `controls` has one for it."""
        return False

    def odds_against(
        self, play: Play, hero: Combatant, index: int, foe: Combatant
    ) -> tuple[str, Sequence[str], Mapping[str, Fraction]] | None:
        """For a hero's action that the game rolls itself: its sum, its working, and each outcome's chance.

        An empty sum is for one that is not aimed at a foe.
        """
        return None

    def usages(self, play: Play, unit: Combatant, index: int, usual: Usage) -> Iterable[Usage]:
        """For a forecast: when one of its sheet's actions is used, once for each way to pay for it."""
        return [usual]

    def aims(
        self,
        play: Play,
        unit: Combatant,
        index: int,
        ranked: Sequence[Combatant],
        most: int,
        is_focused: bool,
    ) -> Sequence[Aimed]:
        """For a forecast: the targets of an action that reaches `most`, from enemies in order of choice."""
        return [Aimed(each.id) for each in ranked[:most]]

    def outcome_of(self, play: Play, action: Mapping[str, Any], target: Combatant) -> FirstRoll | None:
        """For a forecast: what throws the dice with which a `use` starts, and gives all that they decide.

        Of the trials that have the same outcome and no further dice, only one is then made.
        """
        return None

    def has_one_action(self, play: Play, unit: Combatant) -> bool:
        """For a forecast: whether its turn now has room for only one of the things under `each_turn`."""
        return False

    def upkeep(self, play: Play) -> Mapping[str, object] | None:
        """For a forecast: the next action that any GM would take as a round starts."""
        return None

    def after_turn(self, play: Play, unit: Combatant) -> Mapping[str, object] | None:
        """For a forecast: what any GM would have it do about its conditions as its turn ends."""
        return None

    def assumptions(self, play: Play) -> Iterable[str]:
        """For a forecast: sentences that say what these methods take for granted."""
        return ()

    def controls(self, play: Play) -> Iterable[tuple[str, Control]]:
        """Further ones, each with the id of the card or the panel that it belongs to."""
        return ()

    def hit_fields(self, play: Play) -> Sequence[Field]:
        return ()

    def questions(self, play: Play) -> Iterable[Panel]:
        """Panels for the tray, whose answers are among its `controls`."""
        return ()

    def card(self, play: Play, unit: Combatant, usual: Card) -> Card:
        return usual

    def terms(self, play: Play) -> Sequence[str]:
        """The glossary's names for rules that are in play, though no event may mention them."""
        return ()

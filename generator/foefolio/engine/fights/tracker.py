"""A game's four parts together, which answer its `step`, `fight` and `plan` requests."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import Optional, list_of, record
from foefolio.engine.fights import ranges, steps
from foefolio.engine.fights.actions import NAME, FieldError, read_action, short_name
from foefolio.engine.fights.builder import (
    AnyDraft,
    Builder,
    Draft,
    party_fields,
    roll_counts,
    size_of,
    take_mean_counts,
)
from foefolio.engine.fights.events import Event, as_json
from foefolio.engine.fights.planning import as_yaml
from foefolio.engine.fights.records import plain, reader_of
from foefolio.engine.fights.rules import AnyPlay, Play, Rules
from foefolio.engine.fights.screen import Control, Field, FightScreen
from foefolio.engine.fights.state import MAX_FOES, MAX_HEROES, Cast, Health, Hero, too_many_foes
from foefolio.engine.fights.turns import SCORES, TRAITS
from foefolio.engine.fights.wording import Words, entry_of
from foefolio.engine.operation import Answer

_HERO = record(dict, name=NAME, scores=SCORES, traits=TRAITS, health=Optional(reader_of(Health)))
_ROSTER = Optional(list_of(_HERO, most=MAX_HEROES), ())


@dataclass(frozen=True)
class Tracker:
    id: str
    rules: Rules[Any, Any, Any]
    words: Callable[[AnyPlay, Event], Words]
    screen: Callable[[AnyPlay], FightScreen]
    builder: Builder[Any, Any, Any]

    def step(self, cast: object, state: object, plan: object, roster: object, action: object) -> Answer:
        play = self._play(cast, state, plan, roster)
        self._take(play, action)
        return self._answer(play, self._entry(play))

    def fight(self, cast: object, state: object, plan: object, roster: object, action: object) -> Answer:
        play = self._play(cast, state, plan, roster)
        with _explained_by_forms(action, lambda: [*ranges.fight_controls(self.screen(play))]):
            self._take(play, action)
        entry = self._entry(play)
        return {
            **self._answer(play, entry),
            "screen": plain(self.screen(play)),
            "entry": {
                "title": entry.title,
                "steps": entry.for_gm,
                "told": entry.for_players,
                "total": entry.total,
            },
            "roster": [_carried_over(hero) for hero in play.state.heroes],
        }

    def plan(self, cast: object, plan: object, action: object) -> Answer:
        draft, party = self._draft(cast, plan)
        if action is not None:
            self._edit(draft, party, action)
            draft, party = self._draft(cast, plain(draft.plan))
        budget = self.builder.budget(draft, party)
        return {
            "plan": plain(draft.plan),
            "budget": plain(budget),
            "panels": plain(self.builder.panels(draft)),
            "yaml": as_yaml(draft.plan, draft.cast, self.id) if draft.plan.groups else None,
            "steps": budget.steps,
        }

    def quick_creature(self, route: str, name: str, health: int) -> Answer:
        if not (name := short_name(name, "name")):
            raise EngineError("Give it a name.")
        sheet = self.rules.quick_sheet({"route": route, "id": route, "name": name}, health)
        return {"creature": sheet, "steps": [f"{name} has {health} health"]}

    def start(self, draft: AnyDraft, roster: steps.Roster) -> tuple[Any, list[Event]]:
        return steps.start(self.rules, draft.cast, draft.plan, roster)

    def _play(self, cast: object, state: object, plan: object, roster: object) -> AnyPlay:
        if (state is None) == (plan is None):
            raise EngineError("Give either the `state` of a fight, or a `plan` to start one from.")
        if plan is None:
            return Play(reader_of(self.rules.state)(state, "state"), self._cast(cast), rules=self.rules)
        draft = self._read_draft(cast, plan)
        rolled = roll_counts(draft, Roller())
        self._checked(draft)
        opening, events = self.start(draft, _ROSTER(roster, "roster"))
        return Play(opening, draft.cast, rules=self.rules, events=[*rolled, *events])

    def _take(self, play: AnyPlay, action: object) -> None:
        if action is not None:
            play.state, events = steps.step(self.rules, play.cast, play.state, action)
            play.events += events

    def _entry(self, play: AnyPlay) -> Words:
        return entry_of([self.words(play, event) for event in play.events])

    def _answer(self, play: AnyPlay, entry: Words) -> Answer:
        state = plain(play.state)
        # A state that is past a limit is refused now, so that it is never saved and then found unreadable.
        reader_of(self.rules.state)(state, "state")
        return {
            "state": state,
            "events": [as_json(event) for event in play.events],
            "steps": [entry.title or f"Round {play.state.round}", *entry.for_gm],
        }

    def _cast(self, cast: object) -> Cast[Any]:
        return Cast(list_of(self.rules.read_sheet)(cast, "cast"))

    def _draft(self, cast: object, plan: object) -> tuple[AnyDraft, list[Field]]:
        draft = self._read_draft(cast, plan)
        return draft, self._checked(draft)

    def _read_draft(self, cast: object, plan: object) -> AnyDraft:
        draft = Draft(self.builder, plan=reader_of(self.builder.plan)(plan, "plan"), cast=self._cast(cast))
        take_mean_counts(draft.plan)
        draft.plan.tidy()
        return draft

    def _checked(self, draft: AnyDraft) -> list[Field]:
        """The party's fields, for a plan that the game allows."""
        party = party_fields(draft.plan, self.builder.party)
        self.builder.check(draft)
        return party

    def _edit(self, draft: AnyDraft, party: Sequence[Field], action: object) -> None:
        set_party = Control("", {"do": "set_party"}, fields=party)
        with _explained_by_forms(
            action, lambda: [set_party, *ranges.panel_controls(self.builder.panels(draft))]
        ):
            function, values = read_action(self.builder.edits, action)
        # A plan that is already past the limit can still be opened and cut down.
        most = max(size_of(draft), MAX_FOES)
        function(draft, **values)
        draft.plan.tidy()
        if (size := size_of(draft)) > most:
            raise EngineError(too_many_foes(size, self.rules.sheet.counted_as))


def _carried_over(hero: Hero) -> dict[str, object]:
    """A hero starts the next fight unhurt."""
    most = hero.health.maximum if isinstance(hero.health, Health) else 0
    health = {"health": plain(Health(most, most))} if most else {}
    traits = {"traits": hero.traits} if isinstance(hero, Hero) and hero.traits else {}
    return {"name": hero.name, "scores": hero.scores, **health, **traits}


@contextmanager
def _explained_by_forms(action: object, controls: Callable[[], Sequence[Control]]) -> Iterator[None]:
    """A reader knows only a number's widest range. The forms know better, but are slow to make."""
    try:
        yield
    except FieldError:
        ranges.check_action(action, controls())
        raise

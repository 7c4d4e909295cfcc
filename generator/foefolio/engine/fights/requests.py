"""Answers a game's `step`, `fight`, `choices`, `plan` and `quick_creature`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import field, replace
from importlib import import_module
from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_ITEMS, Optional, list_of
from foefolio.engine.fights import ranges, rosters, steps
from foefolio.engine.fights.actions import FieldError, read_action, short_name
from foefolio.engine.fights.builder import AnyBuilder
from foefolio.engine.fights.choices import choices
from foefolio.engine.fights.events import as_json
from foefolio.engine.fights.forms import Control, Field
from foefolio.engine.fights.game import Game, key_of
from foefolio.engine.fights.plans import as_yaml
from foefolio.engine.fights.play import Extension, Play
from foefolio.engine.fights.records import plain, reader_of
from foefolio.engine.fights.screen import screen_of
from foefolio.engine.fights.sheets import Cast, Sheet
from foefolio.engine.fights.state import MAX_FOES, MAX_HEROES, State, too_many_foes
from foefolio.engine.fights.stored import read_play
from foefolio.engine.fights.wording import Entry, entry_of
from foefolio.engine.frozen import frozen
from foefolio.engine.operation import Answer

_ROSTER = Optional(list_of(reader_of(rosters.Carried), most=MAX_HEROES), ())


@frozen
class Tracker:
    id: str
    game: Game
    extension: Extension
    sheets: dict[object, Sheet] = field(default_factory=dict)
    """Every step sends the same sheets, so each is read once."""

    def step(self, action: object, **fight: Any) -> Answer:
        play = _after(self.play(**fight), action)
        return answer_of(play, entry_of(play))

    def fight(self, action: object, **fight: Any) -> Answer:
        play = self.play(**fight)
        with explained_by_forms(action, lambda: ranges.fight_controls(screen_of(play))):
            play = _after(play, action)
        entry = entry_of(play)
        return {
            **answer_of(play, entry),
            "screen": plain(screen_of(play)),
            "entry": vars(entry),
            "roster": [plain(rosters.carried(play, hero)) for hero in play.state.heroes],
            "has_rolled": bool(play.roller.faces),
        }

    def choices(self, **fight: Any) -> Answer:
        found = choices(self.play(**fight))
        return {"choices": found, "steps": [f"{len(found):,} actions can be taken now"]}

    def plan(self, cast: object, plan: object, action: object) -> Answer:
        draft = self._draft(cast, plan)
        party = _checked(draft)
        if action is not None:
            _edit(draft, party, action)
            party = _checked(draft := self._draft(cast, plain(draft.plan)))
        budget = draft.budget(party)
        return {
            "plan": plain(draft.plan),
            "budget": plain(budget),
            "panels": plain(draft.panels()),
            "yaml": as_yaml(draft.plan, draft.cast, self.id) if draft.plan.groups else None,
            "steps": budget.steps,
        }

    def quick_creature(self, route: str, name: str, health: int) -> Answer:
        """Of the counters that damage comes off, it has only the main one."""
        if not (name := short_name(name, "name")):
            raise EngineError("Give it a name.")
        values = dict.fromkeys(self.game.setup.health, 0) | {self.game.setup.main_health: health}
        sheet = self.extension.quick_sheet({"route": route, "id": route, "name": name}, values)
        return {"creature": sheet, "steps": [f"{name} has {health} health"]}

    def play(
        self,
        cast: object,
        state: object,
        plan: object,
        roster: object,
        roller: Roller | None = None,
        has_mean_counts: bool = False,
    ) -> Play:
        if (state is None) == (plan is None):
            raise EngineError("Give either the `state` of a fight, or a `plan` to start one from.")
        if plan is None:
            return read_play(self.game, self.extension, self.read_cast(cast), state)
        draft = self._draft(cast, plan)
        roller = roller or Roller()
        rolled = [] if has_mean_counts else draft.roll_counts(roller)
        _checked(draft)
        play = steps.start(
            self.game, self.extension, draft.cast, draft.plan, _ROSTER(roster, "roster"), roller
        )
        return replace(play, events=[*rolled, *play.events])

    def read_cast(self, cast: object) -> Cast:
        def read(value: object, path: str) -> Sheet:
            if (key := key_of(value)) not in self.sheets:
                if len(self.sheets) > 2 * MAX_ITEMS:
                    self.sheets.clear()
                self.sheets[key] = self.extension.read_sheet(value, path)
            return self.sheets[key]

        return Cast(list_of(read)(cast, "cast"))

    def _draft(self, cast: object, plan: object) -> AnyBuilder:
        builder = self.extension.builder
        draft = builder(self.game, plan=reader_of(builder.plan_type)(plan, "plan"), cast=self.read_cast(cast))
        draft.take_mean_counts()
        return draft


def tracker_of(id: str, data: Mapping[str, Any], game: Game) -> Tracker:
    """`data` is what the engine has of a game.yaml."""
    extension = import_module(data["fight_module"]).FIGHT if "fight_module" in data else Extension()
    return Tracker(id, game, extension)


def _after(play: Play, action: object) -> Play:
    if action is None:
        return play
    after = steps.step(play, action)
    return replace(after, events=[*play.events, *after.events])


def answer_of(play: Play, entry: Entry) -> Answer:
    state = plain(play.state)
    # A state that is past a limit is refused now, so that it is never saved and then found unreadable.
    reader_of(State)(state, "state")
    return {
        "state": state,
        "events": [as_json(event) for event in play.events],
        "steps": [entry.title or f"Round {play.state.round}", *entry.steps],
    }


def _checked(draft: AnyBuilder) -> list[Field]:
    """The party's fields, for a plan that the game allows."""
    party = draft.party_fields()
    draft.check()
    return party


def _edit(draft: AnyBuilder, party: list[Field], action: object) -> None:
    set_party = Control("", {"do": "set_party"}, fields=party)
    with explained_by_forms(action, lambda: [set_party, *ranges.panel_controls(draft.panels())]):
        function, values = read_action(draft.edits, action)
    # A plan that is already past the limit can still be opened and cut down.
    most = max(draft.size(), MAX_FOES)
    function(draft, **values)
    draft.plan.tidy()
    if (size := draft.size()) > most:
        raise EngineError(too_many_foes(size))


@contextmanager
def explained_by_forms(action: object, controls: Callable[[], Iterable[Control]]) -> Iterator[None]:
    """A reader knows only a number's widest range. The forms know better, but are slow to make."""
    try:
        yield
    except FieldError:
        ranges.check_action(action, controls())
        raise

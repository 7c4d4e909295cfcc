"""Answers a game's `hero_sheet` and `hero_rolls`."""

from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.fields import Optional, integer
from foefolio.engine.fights import against, alone, joining, ranges, rosters
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import keyed, plain, reader_of
from foefolio.engine.fights.requests import Tracker, answer_of, explained_by_forms
from foefolio.engine.fights.screen import screen_of
from foefolio.engine.fights.wording import entry_of
from foefolio.engine.frozen import frozen
from foefolio.engine.operation import Answer

_KEPT, _SAVED = Optional(reader_of(rosters.Carried)), Optional(reader_of(alone.Saved))
_ADJUST = Optional(keyed(integer(), 10), {})


@frozen
class HeroRequests:
    tracker: Tracker

    def hero_sheet(self, action: object, **known: Any) -> Answer:
        play = self._alone(**known)
        if action is not None:
            with explained_by_forms(action, lambda: ranges.fight_controls(screen_of(play))):
                play = alone.step(play, action)
        entry, hero = entry_of(play), play.state.heroes[0]
        return {
            "steps": answer_of(play, entry)["steps"],
            "entry": vars(entry),
            "screen": plain(alone.screen(play)),
            "kept": plain(rosters.carried(play, hero)),
            "saved": plain(alone.saved_as(play, hero.creature)),
        }

    def hero_rolls(self, action: object, foe: object, adjust: object, **known: Any) -> Answer:
        play = self._alone(**known, foe=foe)
        joining.join(play, [*play.cast.by_route][-1], 1, "", _ADJUST(adjust, "adjust"))
        if action is None:
            rows = [*against.rows(play)]
            return {
                "rows": plain(rows),
                "steps": [f"{each.name}: {each.sum}" for each in rows] or ["No rolls"],
            }
        return against.tried(play, action)

    def _alone(self, hero: object, kept: object, saved: object, seed: int | None, foe: object = None) -> Play:
        cast = self.tracker.read_cast([hero] if foe is None else [hero, foe])
        play = Play(self.tracker.game, self.tracker.extension, cast, roller=Roller(seed=seed))
        alone.resume(play, next(iter(cast.by_route)), _KEPT(kept, "kept"), _SAVED(saved, "saved"))
        return play

"""Reads a fight's state, and brings one of version 1 up to date.

Version 1 kept a game.yaml's counters and conditions in `tracks`, beside the combatants. A game that had its
own Python moves its fields there in `Extension.upgrade`.
"""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from foefolio.engine.errors import EngineError
from foefolio.engine.fights import counters, joining, rosters, turns
from foefolio.engine.fights.damage import in_words
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.play import Extension, Play
from foefolio.engine.fights.records import reader_of
from foefolio.engine.fights.setup import DEFEATED
from foefolio.engine.fights.sheets import VERSION, Cast
from foefolio.engine.fights.state import Blow, State


def read_play(game: Game, extension: Extension, cast: Cast, state: object) -> Play:
    if not isinstance(state, Mapping) or "version" in state:
        read: State = reader_of(State)(state, "state")
        if read.version != VERSION:
            raise EngineError("This fight was saved by another version of this site.")
        return Play(game, extension, cast, read)
    try:
        return _upgraded(game, extension, cast, deepcopy({**state}))
    except (AttributeError, KeyError, TypeError, ValueError):
        raise EngineError("This fight is damaged: its state cannot be read.") from None


def _upgraded(game: Game, extension: Extension, cast: Cast, old: dict[str, Any]) -> Play:
    extension.upgrade(game, cast, old)
    tracks, notes = old.pop("tracks", {}), old.pop("notes", {})
    healths = {hero["id"]: hero.pop("health", None) for hero in old.get("heroes", ())}
    for hero in old.get("heroes", ()):
        hero |= {"is_hero": True, "fate": DEFEATED if hero.pop("out", False) else ""}
    old["gm"] = {"id": "", "name": "The GM"}
    for unit in (old["gm"], *old.get("heroes", ()), *old.get("foes", ())):
        track = tracks.get(unit["id"], {})
        timed = [{"name": name, "rounds": rounds} for name, rounds in track.pop("conditions", {}).items()]
        unit |= track | {"conditions": unit.get("conditions", timed), "note": notes.get(unit["id"], "")}
        unit["fate"] = joining.LEFT if unit.get("fate") == "Left" else unit.get("fate", "")
        unit["got_away"] = unit["fate"] in (joining.LEFT, "Fled")
    for group in old.get("groups", ()):
        group["is_named"] = group["name"] != f"Group {group['id'][1:]}"
    old["prompts"] = [*map(_prompt, old.get("prompts", ()))]
    play = Play(game, extension, cast, reader_of(State)(old | {"version": VERSION}, "state"))
    for unit in (play.state.gm, *play.state.everyone()):
        # It gains the counters that it lacks, and keeps those that it has.
        now, full = {**unit.now}, {**unit.full}
        counters.fill(play, unit)
        unit.now, unit.full = unit.now | now, unit.full | full
        if unit.id:
            turns.count_turns(play, unit)
        if healths.get(unit.id):
            health = reader_of(rosters.Health)(healths[unit.id], "health")
            joining.describe_hero(play, unit, unit.scores, unit.traits, health.maximum)
            rosters.set_health(play, unit, health)
    play.events.clear()
    return play


def _prompt(old: dict[str, Any]) -> dict[str, Any]:
    """A question held one blow, and the `words` of the defence that was in doubt, if one was."""
    blow, words = old.pop("blow", None), old.pop("words", "")
    if blow is None:
        return old

    def result(applies: bool) -> dict[str, Any]:
        return {"blows": [blow | {"answers": blow.get("answers", {}) | {words: applies}, "is_told": True}]}

    results = {"yes": result(True), "no": result(False)} if words else {"yes": {"blows": [blow]}}
    return old | results | {"title": in_words(reader_of(Blow)(blow, "blow").parts)}

"""What the tracker, the builder and an encounter's page ask the engine first, with its answers.

A page takes an answer only for the very request that it was given to. So a reader whose party is not the one
that is written gets none, and never a wrong one.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from foefolio.engine.fights.sheets import VERSION
from foefolio.engine.requests.dispatch import Dispatcher

_OF_THE_PARTY = ("heroes", "party_route", "party_id")


def for_encounter(sheet: Mapping[str, Any], engine: Dispatcher) -> dict[str, Any]:
    """For the party that it names, and for heroes who are only names."""
    known, plan, cast = _Answers(engine, sheet["system"]), sheet["plan"], sheet["cast"]
    names_only = {key: value for key, value in plan.items() if key not in _OF_THE_PARTY}
    foes, heroes = ([each for each in cast if each.get("is_hero", False) is side] for side in (False, True))
    known.ask("plan", foes, plan=names_only)
    known.ask("fight", foes, plan=names_only, roster=[])
    if heroes:
        known.ask("plan", cast, plan=plan)
        action = {"do": "set_party", "plan": {key: plan[key] for key in ("party", "heroes")}, "roster": []}
        if at_rest := known.ask("fight", heroes, state={"version": VERSION}, action=action):
            known.ask("fight", cast, plan=plan, roster=at_rest["roster"])
    return {"cast": cast, "answers": known.found}


def for_builder(game: str, engine: Dispatcher) -> dict[str, Any]:
    known = _Answers(engine, game)
    known.ask("plan", [], plan={})
    return {"cast": [], "answers": known.found}


class _Answers:
    def __init__(self, engine: Dispatcher, game: str) -> None:
        self._engine, self._game = engine, game
        self.found: list[tuple[dict[str, Any], Mapping[str, Any]]] = []
        """A request names its cast by route, so that each sheet is published once."""

    def ask(self, name: str, cast: Sequence[Mapping[str, Any]], **fields: object) -> Mapping[str, Any]:
        """Nothing, if it is refused or the dice had a say."""
        request = {"op": f"{self._game}.{name}", "cast": [each["route"] for each in cast], **fields}
        answer = self._engine.answer(request | {"cast": cast})
        if not answer["ok"] or answer.get("has_rolled"):
            return {}
        self.found.append((request, answer))
        return answer

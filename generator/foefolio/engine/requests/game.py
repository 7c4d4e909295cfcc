"""A declared game, and the operations that it answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from foefolio.engine.fields import Optional, Reader, integer, text
from foefolio.engine.formulas import Lookup, Lookups
from foefolio.engine.formulas.lookups import Called
from foefolio.engine.formulas.naming import NamedFormula
from foefolio.engine.frozen import frozen
from foefolio.engine.operation import ROLL_FIELDS, Handler, Operation
from foefolio.engine.requests.calculations import calculation
from foefolio.engine.rolls.named import NamedRoll
from foefolio.engine.rolls.odds import RollChances
from foefolio.engine.rolls.operations import roll_operations

if TYPE_CHECKING:
    from foefolio.engine.fights.game import Game
    from foefolio.engine.fights.hero_requests import HeroRequests
    from foefolio.engine.fights.requests import Tracker
    from foefolio.engine.forecast.requests import Forecaster


def _as_given(value: object, path: str) -> object:
    return value


_MAYBE = Optional(_as_given)
_FIGHT: dict[str, Reader] = {"cast": _as_given, "state": _MAYBE, "plan": _MAYBE, "roster": _MAYBE}
_HERO: dict[str, Reader] = {"hero": _as_given, "seed": ROLL_FIELDS["seed"]}
_HERO |= dict.fromkeys(("kept", "saved", "action"), _MAYBE)
_FORECAST = _FIGHT | dict.fromkeys(("seed", "tactics", "area"), _MAYBE)
_FORECAST_REQUESTS: dict[str, dict[str, Reader]] = {
    "forecast": _FORECAST | dict.fromkeys(("fights", "first", "tally", "before", "sample"), _MAYBE),
    "forecast_fight": _FORECAST | {"number": _as_given},
    "forecast_trials": _FORECAST,
}
_FIGHT_REQUESTS: dict[str, dict[str, Reader]] = {
    "step": _FIGHT | {"action": _MAYBE},
    "fight": _FIGHT | {"action": _MAYBE},
    "choices": _FIGHT,
    "plan": {"cast": _as_given, "plan": _as_given, "action": _MAYBE},
    "quick_creature": {"route": text, "name": text, "health": integer(1)},
}
_HERO_REQUESTS: dict[str, dict[str, Reader]] = {
    "hero_sheet": _HERO,
    "hero_rolls": _HERO | {"foe": _as_given, "adjust": _MAYBE},
}


@frozen
class DeclaredGame:
    data: Mapping[str, Any]
    """`System.declared`: the game's `id`, and a key for each part of game.yaml that the engine needs."""

    @property
    def id(self) -> str:
        return str(self.data["id"])

    @cached_property
    def lookups(self) -> Lookups:
        """With its named formulas and its rolls, which formulas call in the same way."""
        rolls: dict[str, NamedRoll] = {}
        called: dict[str, Called] = {name: RollChances(name, rolls) for name in self.data.get("rolls", {})}
        called |= {name: Lookup.read(name, rows) for name, rows in self.data.get("lookups", {}).items()}
        for name, (inputs, formula) in self.data.get("formulas", {}).items():
            called[name] = NamedFormula(name, inputs, formula, called)
        rolls |= {name: NamedRoll.read(roll, called) for name, roll in self.data.get("rolls", {}).items()}
        return called

    @cached_property
    def rolls(self) -> dict[str, NamedRoll]:
        return {name: NamedRoll.read(roll, self.lookups) for name, roll in self.data.get("rolls", {}).items()}

    def operations(self, written: Mapping[str, Handler]) -> dict[str, Handler]:
        """Each part of the data adds its own, named `<id>.<operation>`.

        Of those `written` in Python, it takes its own, or those of the game that it is a copy of.
        """
        calculations = self.data.get("calculations", {}).items()
        operations: dict[str, Handler] = {
            f"{self.id}.{n}": calculation(c, self.lookups) for n, c in calculations
        }
        if self.rolls:
            operations |= roll_operations(self.id, self.rolls)
        if "fight" in self.data:
            operations |= self._answered_by(lambda: self._tracker, _FIGHT_REQUESTS)
            operations |= self._answered_by(lambda: self._heroes, _HERO_REQUESTS)
            operations |= self._answered_by(lambda: self._forecaster, _FORECAST_REQUESTS)
        model = f"{self.data.get('based_on', self.id)}."
        for name in (name for name in written if name.startswith(model)):
            operations[f"{self.id}.{name.removeprefix(model)}"] = self._with_game(written[name])
        return operations

    def _with_game(self, handler: Handler) -> Handler:
        if not (isinstance(handler, Operation) and handler.takes_game):
            return handler
        return replace(
            handler, function=lambda *roller, **fields: handler.function(self._game, *roller, **fields)
        )

    def _answered_by(
        self, owner: Callable[[], object], requests: Mapping[str, dict[str, Reader]]
    ) -> dict[str, Handler]:
        """Each is the method of its name. Their owner is not imported until one is asked for."""

        def operation(name: str) -> Handler:
            return Operation(lambda **fields: getattr(owner(), name)(**fields), requests[name])

        return {f"{self.id}.{name}": operation(name) for name in requests}

    @cached_property
    def _heroes(self) -> HeroRequests:
        from foefolio.engine.fights.hero_requests import HeroRequests

        return HeroRequests(self._tracker)

    @cached_property
    def _forecaster(self) -> Forecaster:
        from foefolio.engine.forecast.requests import Forecaster

        return Forecaster(self._tracker)

    @cached_property
    def _game(self) -> Game:
        from foefolio.engine.fights.game import read_game

        return read_game(self.data.get("fight", {}), self.lookups, self.rolls)

    @cached_property
    def _tracker(self) -> Tracker:
        # A page's first roll does not wait for this package.
        from foefolio.engine.fights.requests import tracker_of

        return tracker_of(self.id, self.data, self._game)

"""A declared game, and the operations that it answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from foefolio.engine.calculations import calculation
from foefolio.engine.fights.operations import tracker_operations
from foefolio.engine.formulas import Lookup, Lookups
from foefolio.engine.formulas.lookups import Called
from foefolio.engine.formulas.naming import NamedFormula
from foefolio.engine.operation import Handler
from foefolio.engine.rolls.named import NamedRoll
from foefolio.engine.rolls.odds import RollChances
from foefolio.engine.rolls.operations import roll_operations

if TYPE_CHECKING:
    from foefolio.engine.fights.tracker import Tracker


@dataclass(frozen=True)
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
        for name, (inputs, text) in self.data.get("formulas", {}).items():
            called[name] = NamedFormula(name, inputs, text, called)
        rolls |= {name: NamedRoll.read(roll, called) for name, roll in self.data.get("rolls", {}).items()}
        return called

    @cached_property
    def rolls(self) -> dict[str, NamedRoll]:
        return {name: NamedRoll.read(roll, self.lookups) for name, roll in self.data.get("rolls", {}).items()}

    def operations(self) -> dict[str, Handler]:
        """Each part of the data adds its own, named `<id>.<operation>`."""
        calculations = self.data.get("calculations", {}).items()
        operations: dict[str, Handler] = {
            f"{self.id}.{n}": calculation(c, self.lookups) for n, c in calculations
        }
        if self.rolls:
            operations |= roll_operations(self.id, self.rolls)
        if "fight" in self.data:
            operations |= tracker_operations(self.id, lambda: self._tracker)
        return operations

    @cached_property
    def _tracker(self) -> Tracker:
        # A page's first roll does not wait for this package.
        from foefolio.engine.declared.fight.tracker import tracker_of

        return tracker_of(self.id, self.data["fight"], self.lookups, self.rolls)

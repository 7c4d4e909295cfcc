"""What the engine needs to forecast an encounter, and which encounters a change touches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from foefolio.authoring.site_changes import successors_of
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.samples import sample_party
from foefolio.engine.errors import EngineError
from foefolio.engine.operation import Answer

Sheet = Mapping[str, Any]


@dataclass(frozen=True)
class Matchup:
    """An encounter, and the heroes who face it."""

    encounter: Entry
    catalog: Catalog
    cast: list[Sheet]
    plan: Sheet
    is_sample: bool

    def ask(self, operation: str, **fields: object) -> Answer:
        """Raises `EngineError` if the engine refuses."""
        request = {"op": f"{self.encounter.system.id}.{operation}", "cast": self.cast, "plan": self.plan}
        answer = self.catalog.engine.answer(request | fields)
        if not answer["ok"]:
            raise EngineError(answer["error"])
        return answer

    def forecast(self, **fields: object) -> Answer:
        return self.ask("forecast", sample=self.is_sample, **fields)


def can_be_fought(entry: Entry) -> bool:
    return entry.role == "encounter" and entry.model is not None and "fight" in entry.system.declared


def names_heroes(encounter: Entry) -> bool:
    return any(each.role == "party" for each in encounter.targets.values())


def matchup(
    encounter: Entry, catalog: Catalog, party: Sheet | None = None, is_sample: bool = False
) -> Matchup:
    """The sheet of a `party` takes the place of the encounter's own."""
    assert encounter.hooks.sheet
    sheet: Sheet = encounter.hooks.sheet(encounter, catalog)
    cast = sheet["cast"]
    plan = {key: value for key, value in sheet["plan"].items() if key not in ("party_route", "party_id")}
    if party:
        cast = [each for each in cast if each["route"] not in plan.get("heroes", ())] + party["cast"]
        plan |= {"heroes": party["heroes"], "party": party["party"]}
    return Matchup(encounter, catalog, cast, plan, is_sample and party is not None)


def touched(old: Catalog, new: Catalog) -> Iterator[tuple[Matchup | None, Matchup]]:
    """Each encounter whose fight may go differently, as it was, unless it is new, and as it is.

    What the engine is sent is compared, so it does not matter by which way a change reaches the encounter.
    """
    sample = cache(sample_party)

    def usual(catalog: Catalog, entry: Entry) -> Matchup:
        return matchup(entry, catalog, None if names_heroes(entry) else sample(catalog, entry.system), True)

    former = {now: was for was, now in successors_of(old, new).items() if can_be_fought(was)}
    for entry in filter(can_be_fought, new.entries):
        was, now = usual(old, former[entry]) if entry in former else None, usual(new, entry)
        if was is None or _in_play(was) != _in_play(now):
            yield was, now


def _in_play(fight: Matchup) -> object:
    plan = {key: value for key, value in fight.plan.items() if key not in ("name", "description")}
    return fight.cast, plan, fight.encounter.system.declared

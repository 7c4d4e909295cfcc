"""Follows the links in random tables: makes their engine requests, and reports their cycles."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.links import Links
from foefolio.content.problems import Position
from foefolio.content.prose.pages import Page
from foefolio.content.prose.syntax import WikiLink
from foefolio.content.tables.entries import row_paths
from foefolio.content.tables.grids import Grid, grids_in
from foefolio.content.tables.markdown import Rollable, bare, rollables_in
from foefolio.content.tables.model import RandomTable
from foefolio.content.tables.results import Dice, Link, pieces_of
from foefolio.engine.frozen import frozen
from foefolio.engine.requests.tables import MAX_PARTS, MAX_TABLES
from foefolio.engine.tables.rolling import MAX_DEPTH

MAX_TABLE_CHARACTERS = 500_000
"""For a table and all that it leads to, which travel in one engine request."""

Part = str | dict[str, str]


@frozen
class Linked:
    """A table whose results are in the parts that `tables.roll` takes."""

    name: str
    dice: str
    rows: tuple[tuple[str, list[Part]], ...]

    def named(self, field: str, row: int | None = None) -> list[str]:
        """The tables or entries that its results name, or those of one row."""
        rows = self.rows if row is None else [self.rows[row]]
        parts = (part for _, result in rows for part in result if isinstance(part, dict))
        return list(dict.fromkeys(part[field] for part in parts if field in part))

    def fields(self) -> dict[str, object]:
        rows = [{"roll": roll, "result": result} for roll, result in self.rows]
        return {"name": self.name, "dice": self.dice, "rows": rows}


class Tables:
    def __init__(self, catalog: Catalog, links: Links) -> None:
        self._catalog, self._links = catalog, links
        self.of_entry = cache(self._of_entry)
        self._leads_to = cache(lambda table: self.of_entry(table).named("table"))
        self._size = cache(lambda table: len(json.dumps(self.of_entry(table).fields(), ensure_ascii=False)))

    def _of_entry(self, entry_id: str) -> Linked:
        entry = self._catalog.entry(entry_id)
        model = entry.model_as(RandomTable)
        rows = tuple((row.roll, list(self._parts(row.result, entry, every_die=True))) for row in model.table)
        return Linked(entry.name, model.dice, rows)

    def of_grid(self, grid: Grid, table: Rollable, origin: Entry | Page) -> Linked:
        rows = []
        for choice in table.choices:
            cells = [(title, grid.cells[row][column]) for title, (row, column) in choice.results]
            parts: list[Part] = []
            for title, cell in ((title, cell) for title, cell in cells if bare(cell)):
                parts += [" · "] if parts else []
                parts += [f"{title}: "] if title and len(cells) > 1 else []
                parts += self._parts(cell, origin, every_die=False)
            rows.append((str(choice.roll), parts[:MAX_PARTS]))
        return Linked("", table.dice, tuple(rows))

    def request(self, table: Linked) -> dict[str, object]:
        others = {name: self.of_entry(name).fields() for name in self.reached(table)}
        return {"op": "tables.roll", "table": table.fields()} | ({"tables": others} if others else {})

    def fighters(self, table: Linked) -> list[Entry]:
        """The creatures and encounters that a result may name, of the games that have a tracker."""
        tables = [table, *map(self.of_entry, self.reached(table))]
        routes = dict.fromkeys(route for each in tables for route in each.named("entry"))
        tools = {(system, tool.id) for system, tool in self._catalog.tools.values()}
        named = (self._catalog.by_route[route] for route in routes)
        return [e for e in named if isinstance(e, Entry) and (e.system, f"{e.system.id}-fight") in tools]

    def reached(self, table: Linked) -> dict[str, str]:
        """Each table that one leads to, and the table before it on the shortest way there."""
        found = dict.fromkeys(table.named("table"), "")
        waiting = deque(found)
        while waiting and len(found) <= MAX_TABLES:
            for name in self._leads_to(before := waiting.popleft()):
                if name not in found:
                    found[name] = before
                    waiting.append(name)
        return found

    def _parts(self, result: str, origin: Entry | Page, every_die: bool) -> Iterator[Part]:
        facets = (facet for system in self._catalog.systems for facet in system.facets)
        labels = {facet.label.lower() for facet in facets if facet.type == "range"}
        for piece in pieces_of(result, self._catalog.project, every_die, labels):
            if isinstance(piece, Link):
                yield from self._link(piece, origin)
            elif isinstance(piece, Dice):
                counted = self._target(piece.counts, origin)[1] if piece.counts else None
                yield {"dice": piece.expression} | _as_fighter(counted)
            else:
                yield piece

    def _target(self, link: WikiLink, origin: Entry | Page) -> tuple[dict[str, str], Entry | None]:
        """A link's words and address, and the valid entry that it names, if any."""
        label, found = self._links.shown(link, origin)
        entry = found.part if found and "#" not in link.target else None
        part = {"text": label} | ({"url": found.url} if found else {})
        return part, entry if isinstance(entry, Entry) and entry.model is not None else None

    def _link(self, piece: Link, origin: Entry | Page) -> Iterator[Part]:
        part, entry = self._target(piece.link, origin)
        count = {"dice": piece.count} if piece.count else {}
        if entry and entry.is_table:
            if count and not piece.times:
                yield from (count, " ")
            yield part | {"table": entry.id} | (count if piece.times else {})
        else:
            yield part | _as_fighter(None if piece.is_counted_apart else entry) | count

    def check_entry(self, entry: Entry) -> None:
        table, paths = self.of_entry(entry.id), row_paths(entry.data)
        for path, (_, result) in zip(paths, table.rows, strict=True):
            if len(result) > MAX_PARTS:
                cause = f"The result passes the limit of {MAX_PARTS} dice, links and runs of words."
                entry.error(path, "too-large", cause, "Shorten it.")
        reached = self.reached(table)
        if len(reached) > MAX_TABLES or sum(map(self._size, [entry.id, *reached])) > MAX_TABLE_CHARACTERS:
            limit = f"{MAX_TABLES} tables or {MAX_TABLE_CHARACTERS:,} characters"
            cause = f"With the tables that it leads to, this one passes the limit of {limit}."
            entry.error(
                ("rows",),
                "too-large",
                cause,
                "Make some of its `[[links]]` Markdown links, which do not roll.",
            )
        elif entry.id in reached:
            self._report_cycle(entry, reached)

    def _report_cycle(self, entry: Entry, reached: dict[str, str]) -> None:
        way = [entry.id]
        while reached[way[0]]:
            way.insert(0, reached[way[0]])
        # Each table of the circle would find it, and one mistake gives one problem.
        if entry.id != min(way):
            return
        table = self.of_entry(entry.id)
        path = next(at for row, at in enumerate(row_paths(entry.data)) if way[0] in table.named("table", row))
        circle = " → ".join(self.of_entry(name).name for name in [entry.id, *way])
        if entry.id in self._ending(reached):
            cause = f"This row leads back to its own table: {circle}. A roll stops {MAX_DEPTH} tables deep."
            mend = "Remove a link, or add `silence: [table-cycle]` if it is meant to roll again."
            entry.warn(path, "table-cycle", cause, mend)
        else:
            cause = f"A roll on this table can never end, since every row leads round a cycle: {circle}."
            entry.error(path, "endless-table", cause, "Remove a link, or add a row that names no table.")

    def _ending(self, names: Iterable[str]) -> set[str]:
        """The tables on which some roll comes to an end."""
        needs = {}
        for name in names:
            rows = self._catalog.entry(name).model_as(RandomTable).table
            needs[name] = {
                frozenset(self.of_entry(name).named("table", at)) for at, row in enumerate(rows) if row.chance
            }
        ending: set[str] = set()
        while more := {name for name in needs.keys() - ending if any(row <= ending for row in needs[name])}:
            ending |= more
        return ending


def _as_fighter(entry: Entry | None) -> dict[str, str]:
    return {"entry": entry.route} if entry and entry.role != "other" else {}


def check_page_tables(page: Page) -> None:
    """These are only warnings, since a page may copy a table that was printed so."""
    silenced = str(page.meta.get("silence", ""))
    for grid in grids_in(page.parsed):
        for table in rollables_in(grid):
            for row, code, cause, mend in table.coverage.faults():
                at, column = table.choices[row].number
                line = grid.lines[at]
                if code not in silenced:
                    place = Position(line, page.parsed.lines[line].find(grid.cells[at][column]) + 1)
                    page.source.warn(place, code, cause, mend)

"""Gives each random table of a Markdown page its button, and marks the cells that a roll lights."""

from __future__ import annotations

from collections import defaultdict, deque
from itertools import chain
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from foefolio.content.prose.pages import Page
from foefolio.content.tables.grids import Grid, grids_in, signature
from foefolio.content.tables.markdown import Rollable, bare, rollables_in
from foefolio.render.view import View

_Found = list[tuple[Element, Grid, list[Rollable]]]


def add_random_tables(md: Markdown, view: View, page: Page) -> None:
    """Tables are recognised while their cells are still Markdown, and marked once they are HTML."""
    found: _Found = []
    md.treeprocessors.register(_Recognise(md, page, found), "foefolio_find_tables", 25)
    md.treeprocessors.register(_Mark(md, view, page, found), "foefolio_mark_tables", 4)


class _Recognise(Treeprocessor):
    def __init__(self, md: Markdown, page: Page, found: _Found) -> None:
        super().__init__(md)
        self.page, self.found = page, found

    def run(self, root: Element) -> None:
        if root.find(".//table") is None:
            return
        grids: dict[str, deque[Grid]] = defaultdict(deque)
        for grid in grids_in(self.page.parsed):
            grids[signature(chain(*grid.cells))].append(grid)
        for table in root.iter("table"):
            alike = grids[signature(cell.text or "" for row in table.iter("tr") for cell in row)]
            if alike and (rollables := rollables_in(grid := alike.popleft())):
                self.found.append((table, grid, rollables))


class _Mark(Treeprocessor):
    def __init__(self, md: Markdown, view: View, page: Page, found: _Found) -> None:
        super().__init__(md)
        self.view, self.page, self.found = view, page, found

    def run(self, root: Element) -> None:
        for table, grid, rollables in self.found:
            rows = list(table.iter("tr"))
            for index, rollable in enumerate(rollables):
                _mark_rows(rows, rollable, _prefix(index))
            if not any(grid.cells[0]):
                rows[0].set("hidden", "")
            inner = Element(table.tag, table.attrib)
            inner.extend(table)
            table[:] = []
            name = bare(grid.headings[0]) if grid.headings else self.page.title
            table.tag, table.attrib = "div", {"class": "random", "data-rolls": "", "data-name": name}
            SubElement(table, "div").text = self.md.htmlStash.store(self._buttons(grid, rollables))
            table.append(inner)

    def _buttons(self, grid: Grid, rollables: list[Rollable]) -> str:
        renderer = self.view.renderer
        rolls = [
            {
                "table": renderer.tables.of_grid(grid, rollable, self.page),
                "prefix": _prefix(index),
                "title": rollable.choices[0].results[0][0] if len(rollables) > 1 else "",
            }
            for index, rollable in enumerate(rollables)
        ]
        return renderer.environment.get_template("parts/table-roll.html").render(view=self.view, rolls=rolls)


def _prefix(index: int) -> str:
    return f"{index}-" if index else ""


def _mark_rows(rows: list[Element], table: Rollable, prefix: str) -> None:
    for number, choice in enumerate(table.choices, 1):
        places = {choice.number, *(place for _, place in choice.results)}
        row = rows[choice.number[0]]
        is_whole_row = places == {(choice.number[0], column) for column in range(len(row))}
        for element in [row] if is_whole_row else [rows[at][column] for at, column in places]:
            element.set("data-row", f"{prefix}{number}")

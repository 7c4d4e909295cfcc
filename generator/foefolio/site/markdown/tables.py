"""Lets a Markdown page's tables scroll, and gives each random one its button and the cells that light up."""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import chain
from xml.etree.ElementTree import Element

from markdown import Markdown

from foefolio.content.prose.pages import Page
from foefolio.content.tables.grids import Grid, grids_in, signature
from foefolio.content.tables.markdown import Rollable, bare, rollables_in
from foefolio.render.view import View


@dataclass
class RandomTables:
    """Tables are recognised while their cells are still Markdown, and marked once they are HTML."""

    md: Markdown
    view: View
    page: Page
    _found: list[tuple[Element, Grid, list[Rollable]]] = field(default_factory=list)

    def recognise(self, root: Element) -> None:
        if root.find(".//table") is None:
            return
        grids: dict[str, deque[Grid]] = defaultdict(deque)
        for grid in grids_in(self.page.parsed):
            grids[signature(chain(*grid.cells))].append(grid)
        for table in root.iter("table"):
            alike = grids[signature(cell.text or "" for row in table.iter("tr") for cell in row)]
            if alike and (rollables := rollables_in(grid := alike.popleft())):
                self._found.append((table, grid, rollables))

    def mark(self, root: Element) -> None:
        for table, grid, rollables in self._found:
            rows = list(table.iter("tr"))
            for index, rollable in enumerate(rollables):
                _mark_rows(rows, rollable, _prefix(index))
            if not any(grid.cells[0]):
                rows[0].set("hidden", "")
            name = bare(grid.headings[0]) if grid.headings else self.page.title
            _wrap(table, {"class": "random", "data-rolls": "", "data-name": name})
            table.insert(0, buttons := Element("div"))
            buttons.text = self.md.htmlStash.store(self._buttons(grid, rollables))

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


def let_tables_scroll(root: Element) -> None:
    for table in list(root.iter("table")):
        _wrap(table, {"class": "scroll", "tabindex": "0"})


def _wrap(element: Element, attributes: dict[str, str]) -> None:
    """An element does not know its parent, so it becomes the `div`, around a copy of itself."""
    inner = Element(element.tag, element.attrib)
    inner.extend(element)
    element[:] = [inner]
    element.tag, element.attrib = "div", attributes


def _prefix(index: int) -> str:
    return f"{index}-" if index else ""


def _mark_rows(rows: list[Element], table: Rollable, prefix: str) -> None:
    for number, choice in enumerate(table.choices, 1):
        places = {choice.number, *(place for _, place in choice.results)}
        row = rows[choice.number[0]]
        is_whole_row = places == {(choice.number[0], column) for column in range(len(row))}
        for element in [row] if is_whole_row else [rows[at][column] for at, column in places]:
            element.set("data-row", f"{prefix}{number}")

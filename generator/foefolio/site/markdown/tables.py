"""Lets a Markdown page's tables scroll, and gives each random table or list its button and what lights up."""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from markdown import Markdown

from foefolio.content.prose.pages import Page
from foefolio.content.tables.grids import Grid, grids_in, signature
from foefolio.content.tables.markdown import rollables_in
from foefolio.render.tables import buttons, frame_of, marks_of
from foefolio.render.view import View


@dataclass
class RandomTables:
    """Tables are recognised while their cells are still Markdown, and marked once they are HTML."""

    md: Markdown
    view: View
    page: Page
    lines: range
    """Those of the page that are being rendered."""
    _found: list[tuple[Element, Grid]] = field(default_factory=list)

    def recognise(self, root: Element) -> None:
        elements = [each for each in root.iter() if each.tag in ("table", "ol", "ul")]
        grids: dict[tuple[str, str], deque[Grid]] = defaultdict(deque)
        for grid in grids_in(self.page.parsed) if elements else ():
            if grid.lines[0] in self.lines:
                grids[grid.kind, grid.signature].append(grid)
        for element in elements if grids else ():
            alike = grids[str(element.tag), signature(_texts_of(element))]
            if alike and rollables_in(grid := alike.popleft()):
                self._found.append((element, grid))

    def mark(self, root: Element) -> None:
        for element, grid in self._found:
            # A list has no header, so it stands in for one.
            rows = list(element.iter("tr")) if grid.kind == "table" else [element, *element]
            for row, column, attributes in marks_of(grid):
                (rows[row] if column is None else rows[row][column]).attrib.update(attributes)
            if grid.kind == "table" and not any(grid.cells[0]):
                rows[0].set("hidden", "")
            _wrap(element, frame_of(grid, self.page.title))
            element.insert(0, held := Element("div"))
            held.text = self.md.htmlStash.store(buttons(grid, self.view))


def _texts_of(element: Element) -> list[str]:
    if element.tag == "table":
        return [cell.text or "" for row in element.iter("tr") for cell in row]
    return ["".join(item.itertext()).strip() for item in element]


def let_tables_scroll(root: Element) -> None:
    for table in list(root.iter("table")):
        _wrap(table, {"class": "scroll", "tabindex": "0"})


def _wrap(element: Element, attributes: dict[str, str]) -> None:
    """An element does not know its parent, so it becomes the `div`, around a copy of itself."""
    inner = Element(element.tag, element.attrib)
    inner.extend(element)
    element[:] = [inner]
    element.tag, element.attrib = "div", attributes

"""Reads the site's HTML into nodes. An element that it does not know gives its text, so nothing is lost."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl

from lxml.etree import _Element as Element

from foefolio.book import tables
from foefolio.book.elements import (
    HEADINGS,
    classes_of,
    contents,
    holds_only,
    is_block,
    is_figure,
    is_printed,
    is_score,
    is_table,
    label_tabs,
    run_in,
    whole_number,
)
from foefolio.book.inline import InlineReader
from foefolio.book.nodes import Node, Run, group, plain, text, words
from foefolio.content.entries.entry import Entry
from foefolio.engine.text import capitalised

_SMALL_PRINT = frozenset({"derivation", "provenance", "credit", "variation", "footnote", "for-gm"})
_BOXES = frozenset({"admonition", "example", "note", "tip", "important", "warning", "caution", "danger"})
_LONGEST_FIGURE = 24
_WIDEST_MARGIN = 10
"""In ems. Longer words beside a result are set above it or under it."""
_DEEPEST = 6
"""Typst limits how deeply its functions call each other, so deeper boxes and lists are not drawn."""


@dataclass
class Reader:
    line: InlineReader
    ems: tuple[float, float]
    """The width of a column and of the page, in the type of a table."""
    lifts_tables: bool = False
    """Whether a table may span the page even from inside something, since it will be lifted out."""
    _depth: int = 0

    def blocks(self, parts: Iterable[Element | str], role: str = "prose") -> list[Node]:
        """`role` is that of the paragraphs among them."""
        nodes: list[Node] = []
        line: list[Element | str] = []
        for part in parts:
            if isinstance(part, str):
                if line or part.strip(" \n"):
                    line.append(part)
            elif not is_block(part):
                line.append(part)
            elif is_printed(part):
                if line or self.line.pictures:
                    nodes += self._paragraph(line, role)
                    line = []
                nodes += self._block(part, role)
        return nodes + self._paragraph(line, role)

    def _inside(self, element: Element, role: str) -> list[Node]:
        return self.blocks(contents(element), role)

    def _paragraph(self, parts: list[Element | str], role: str) -> list[Node]:
        runs = self.line.runs(parts, refs=role != "rank") if parts else []
        return self._with_passed([text(role, runs)] if runs else [])

    def _with_passed(self, nodes: list[Node]) -> list[Node]:
        """Adds the pictures and the anchors that were passed while these were read."""
        pictures, self.line.pictures = self.line.pictures, []
        nodes += (node for each in pictures for node in self.line.picture(each))
        if nodes and self.line.anchors:
            nodes[0]["anchors"], self.line.anchors = nodes[0].get("anchors", []) + self.line.anchors, []
            nodes[0]["offsets"], self.line.offsets = self.line.offsets, {}
        return nodes

    def _nested(self, read: Callable[[], list[Node]], wrap: Callable[[list[Node]], list[Node]]) -> list[Node]:
        self._depth += 1
        nodes = read()
        self._depth -= 1
        return wrap(nodes) if nodes and self._depth < _DEEPEST else nodes

    def _group(self, name: str, element: Element, role: str) -> list[Node]:
        return self._nested(lambda: self._inside(element, role), lambda nodes: [group(name, nodes)])

    def _block(self, element: Element, role: str) -> list[Node]:
        self.line.note_anchor(element)
        tag, classes = element.tag, classes_of(element)
        role = "small" if _SMALL_PRINT.intersection(classes) and "admonition" not in classes else role
        if tag in HEADINGS:
            return self._heading(element, role)
        if tag == "article" and "block" in classes:
            return self._stat_block(element)
        if "strip" in classes and holds_only(element, "div") and all(map(is_figure, element)):
            return self._strip(element, "figures")
        if "scores" in classes and holds_only(element, "button", "span") and all(map(is_score, element)):
            return self._strip(element, "scores")
        if tag in ("ul", "ol") and holds_only(element, "li"):
            return self._list(element, role)
        if tag == "dl":
            return self._definitions(element, role)
        if tag == "table" and role != "cell" and is_table(element):
            return self._table(element)
        if tag == "pre":
            code = "".join(element.itertext()).expandtabs(4).rstrip()
            return self._with_passed([text("code", words(code))])
        if tag == "hr":
            return [{"kind": "rule", "role": "rule", "sticky": True}]
        if tag in ("summary", "figcaption", "caption") or "admonition-title" in classes:
            return self._caption(element, role)
        if "title" in classes and len(element) and element[0].tag in HEADINGS:
            return self._title(element)
        if "reach" in classes or "particulars" in classes or "throw" in classes:
            return self._particulars(element, "reach" if "reach" in classes else "line")
        if "text" in classes:
            return self.blocks(run_in(contents(element)), role)
        return self._container(element, classes, role)

    def _container(self, element: Element, classes: list[str], role: str) -> list[Node]:
        tag = element.tag
        if "calculator" in classes:
            return self._calculator(element)
        if tag == "figure" and element.find(".//img") is not None and "excerpt" not in classes:
            return self._figure(element)
        if "tabbed-set" in classes:
            label_tabs(element)
        if "flavour" in classes:
            return self._inside(element, "flavour")
        if {"feature", "variation", "provenance"}.intersection(classes):
            return self._group("feature", element, role)
        if "notes" in classes:
            return self._group("notes", element, "text")
        if _BOXES.intersection(classes) or (tag == "details" and role == "prose"):
            return self._group("secret" if "for-gm" in classes else "box", element, "text")
        if tag == "blockquote" or "excerpt" in classes:
            return self._group("quote", element, "flavour" if tag == "blockquote" else role)
        return self._inside(element, role)

    def _heading(self, element: Element, role: str) -> list[Node]:
        if not (runs := self.line.inside(element, refs=False)):
            return self._with_passed([])
        if "label" in classes_of(element):
            return self._with_passed([text("label", runs, sticky=True)])
        if role != "prose" or self._depth:
            return self._with_passed([text("title", runs, sticky=True)])
        level = int(element.tag[1])
        node: Node = {"kind": "heading", "role": f"h{level}", "runs": runs, "level": level, "sticky": True}
        return self._with_passed([node])

    def _stat_block(self, element: Element) -> list[Node]:
        head: list[Node] = []
        parts = contents(element)
        if (header := element.find("header")) is not None:
            parts.remove(header)
            head = self._header(header)
        block = self._nested(
            lambda: self.blocks(parts, "text") or [text("text", [])],
            lambda nodes: [group("block", nodes, head=head)],
        )
        if block[0].get("head") is not head:
            return head + block
        block[0]["accent"] = self.line.site.accent(element.get("data-system", ""))
        return block

    def _header(self, header: Element) -> list[Node]:
        """Its name, with its corner as a note and its other lines inside it."""
        name, corner = next(header.iter(*HEADINGS), None), header.find("p[@class='corner']")
        title: Node = {"kind": "heading", "role": "name", "runs": self.line.inside(name, refs=False)}
        title["note"] = [
            run | {"styles": ("large",)} if "strong" in run.get("styles", ()) else run
            for run in self.line.inside(corner, refs=False)
        ]
        for element in (name, corner):
            if element is not None:
                element.set("hidden", "")
        for keywords in header.iterfind(".//p[@class='rank']/span"):
            keywords.tag, keywords.text = "small", f"· {keywords.text or ''}"
        title["width"] = min(0.7 + 0.42 * len(plain(title["note"])), _WIDEST_MARGIN)
        return [title | {"children": self._inside(header, "rank")}]

    def _strip(self, element: Element, role: str) -> list[Node]:
        cells: list[Node] = []
        for cell in filter(is_printed, element):
            label, value = cell.find("dt"), cell.find("dd" if role == "figures" else "b")
            notes = value.findall("small")
            name = contents(label) if label is not None else [it for it in contents(cell) if it is not value]
            runs = self.line.runs((it for it in contents(value) if it not in notes), refs=False)
            note = (
                self.line.runs([part for each in notes for part in contents(each)], refs=False)
                if notes
                else []
            )
            cells.append(text("figure", runs, marker=self.line.runs(name, refs=False), note=note))
        long = [cell for cell in cells if tables.longest_part(cell) > _LONGEST_FIGURE]
        # A number stays in its row even if its note cannot.
        bare = (cell | {"note": []} if cell in long else cell for cell in cells)
        rows = tables.in_rows([it for it in bare if tables.longest_part(it) <= _LONGEST_FIGURE], self.ems[0])
        strips: list[Node] = [{"kind": "strip", "role": role, "children": row} for row in rows]
        lines = (
            text("line", _led(cell["marker"], cell["runs"] + words(" ") + cell["note"])) for cell in long
        )
        return self._with_passed([*strips, *lines])

    def _list(self, element: Element, role: str) -> list[Node]:
        classes = classes_of(element)
        items = [each for each in element if is_printed(each)]
        if "steps" in classes:
            return self._group("steps", element, "line")

        def read() -> list[Node]:
            if "rows" in classes:
                return [self._row(item, role) for item in items]
            nodes, number = [], whole_number(element, "start", 1) - 1
            for item in items:
                number = whole_number(item, "value", number + 1)
                nodes.append(self._item(item, f"{number}." if element.tag == "ol" else "•", role))
            return nodes

        def wrap(nodes: list[Node]) -> list[Node]:
            marker, note = (max(tables.width_of(node[it]) for node in nodes) for it in ("marker", "note"))
            left = 1.15 + 0.78 * marker if "rows" in classes else 0.4 + 0.9 * max(marker, 0.5)
            for node in nodes:
                node["widths"] = [round(left, 2), round(0.5 + 0.76 * note, 2) if node["note"] else 0]
                node["children"] = node["children"] or [text(role, words("\u00a0"))]
                if node["note"] and len(node["children"]) > 1:
                    _note_first_paragraph_only(node)
            return [group("list", nodes)]

        return self._nested(read, wrap) if self._depth < _DEEPEST else self._inside(element, role)

    def _item(self, element: Element, mark: str, role: str) -> Node:
        self.line.note_anchor(element)
        children = self._inside(element, role)
        marker = [] if "task" in " ".join(classes_of(element)) else words(mark)
        return {"kind": "item", "role": "point", "marker": marker, "note": [], "children": children}

    def _row(self, element: Element, role: str) -> Node:
        """A result, between the rolls that give it and their chance."""
        self.line.note_anchor(element)
        marker, note = element.find("b"), element.find("small")
        rest = [part for part in contents(element) if part is not marker and part is not note]
        rolls, children = self.line.inside(marker), self.blocks(rest, role)
        chance = self.line.inside(note, refs=False)
        if not _fits_margin(rolls):
            rolls, children = [], [text("label", rolls, sticky=True), *children]
        if not _fits_margin(chance):
            chance, children = [], [*children, text("small", chance)]
        role = "long-result" if len(children) > 1 else "result"
        return {"kind": "item", "role": role, "marker": rolls, "note": chance, "children": children}

    def _definitions(self, element: Element, role: str) -> list[Node]:
        """Each name runs into its first paragraph."""
        for name in element.iter("dt"):
            name.tag, name.tail = "b", f" {name.tail or ''}"
            name.set("class", "lead")
        role = "line" if "lines" in classes_of(element) else role
        nodes: list[Node] = []
        for pair in element if holds_only(element, "div") else [element]:
            parts: list[Element | str] = []
            for part in contents(pair):
                if isinstance(part, str) or part.tag != "dd":
                    parts.append(part)
                else:
                    nodes += self.blocks(run_in(parts + contents(part)), role)
                    parts = []
            nodes += self.blocks(parts, role)
        return nodes

    def _table(self, element: Element) -> list[Node]:
        caption = self.blocks(element.findall("caption"))
        column = self.ems[0] - 2 * self._depth
        width = column if self._depth and not self.lifts_tables else self.ems[1]
        rows = [row for row in element.xpath("tr|*/tr") if is_printed(row)]
        return caption + self._nested(
            lambda: tables.read_rows(rows, lambda cell: self._inside(cell, "cell")),
            lambda read: tables.fitted(read, column, width),
        )

    def _caption(self, element: Element, role: str) -> list[Node]:
        if len(element) and element[0].tag == "span":
            element[0].set("class", "lead")
        runs = self.line.inside(element)
        return self._with_passed([text("small" if role == "small" else "caption", runs, sticky=True)])

    def _title(self, element: Element) -> list[Node]:
        """An ability's name and tags, with its action as a note."""
        action = element.find("span[@class='action']")
        runs = self.line.runs((part for part in contents(element) if part is not action), refs=False)
        return self._with_passed(
            [text("title", runs, note=self.line.inside(action, refs=False), sticky=True)]
        )

    def _particulars(self, element: Element, role: str) -> list[Node]:
        """The page parts these with space or a dot."""
        shown = [each for each in element if is_printed(each) and "".join(each.itertext()).strip()]
        for each in shown[:-1]:
            each.tail = each.tail if (each.tail or "").strip() else " · "
        for each in element.iterfind("i"):
            each.tag = "span"
        nodes = self._paragraph(contents(element), role)
        for node in nodes[:1]:
            node["sticky"] = element.getnext() is not None
        return nodes

    def _figure(self, element: Element) -> list[Node]:
        caption = element.find("figcaption")
        nodes = self.blocks((part for part in contents(element) if part is not caption), "small")
        if runs := self.line.inside(caption):
            if nodes and nodes[-1]["kind"] == "picture":
                nodes[-1]["note"] = runs
            else:
                nodes.append(text("small", runs))
        return nodes

    def _calculator(self, element: Element) -> list[Node]:
        """Paper gets the sums that it starts with."""
        title = self.line.inside(element.find("figcaption/a"))
        widget = next(element.iterfind("*[@data-module]"), element)
        module, inputs, about = (widget.get(f"data-{name}", "") for name in ("module", "inputs", "about"))
        steps = [text("line", words(step)) for step in self.line.site.workings(module, inputs, about)]
        lines = [text("caption", _led(words("Worked out" if steps else "On the site"), title), sticky=True)]
        query = "".join(element.xpath("figcaption/a/@href")).partition("?")[2]
        if given := [self._given(name, value) for name, value in parse_qsl(query)]:
            lines.append(text("reach", words(" · ".join(given))))
        return [group("box", lines + [group("steps", steps)] * bool(steps))]

    def _given(self, name: str, value: str) -> str:
        entry = self.line.site.catalog.by_route.get(value) if name == "creature" else None
        label = name.upper() if len(name) < 3 else capitalised(name.replace("_", " "))
        return entry.name if isinstance(entry, Entry) else f"{label} {value}"


def _note_first_paragraph_only(item: Node) -> None:
    """The others keep the whole width."""
    (left, right), (first, *rest) = item["widths"], item["children"]
    noted = item | {"role": "result", "marker": [], "widths": [0, right], "children": [first]}
    noted["sticky"] = first.get("sticky", False)
    item |= {"note": [], "widths": [left, 0], "children": [noted, *rest]}


def _fits_margin(runs: list[Run]) -> bool:
    return tables.width_of(runs) <= _WIDEST_MARGIN and "\n" not in plain(runs)


def _led(lead: list[Run], rest: list[Run]) -> list[Run]:
    return [*(run | {"styles": ("lead",)} for run in lead), *words(" "), *rest]

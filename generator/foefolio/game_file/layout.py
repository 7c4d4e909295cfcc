"""Where each field of a declared kind goes on its stat block, in no particular markup."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from foefolio.content.problems import FieldPath
from foefolio.engine.frozen import frozen
from foefolio.engine.text import capitalised
from foefolio.game_file import spans
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.records import Record, Working
from foefolio.game_file.spans import Span, Spans, text_of

_FIGURES = ("corner", "strip", "scores")


@frozen
class Cell:
    label: str
    spans: Spans
    note: Spans = ()
    """Set smaller, after or under it."""


@frozen
class Item:
    name: str = ""
    line: Spans = ()
    """What follows its name, or all of it."""
    tags: list[Spans] = field(default_factory=list)
    texts: list[Cell] = field(default_factory=list)
    workings: list[Working] = field(default_factory=list)


@frozen
class Section:
    label: str
    items: list[Item]
    is_points: bool = False
    """Whether its items are bare lines."""
    is_numbered: bool = False

    @property
    def request(self) -> dict[str, object]:
        """Rolls a die with a face for each item."""
        rows = [
            {"roll": str(n), "result": item.name or text_of(item.line)}
            for n, item in enumerate(self.items, 1)
        ]
        return {"op": "tables.roll", "table": {"dice": f"d{len(rows)}", "rows": rows}}


@dataclass
class Layout:
    summary: str = ""
    """Empty if the figures say it all."""
    corner: Cell | None = None
    keywords: list[str] = field(default_factory=list)
    strip: list[Cell] = field(default_factory=list)
    scores: list[list[Cell]] = field(default_factory=list)
    lines: list[Cell] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    workings: list[Working] = field(default_factory=list)


def summary_of(record: Record) -> str:
    """By the kind's pattern. Empty if it has none."""
    if (pattern := record.declared.summary) is None:
        return "".join(each.texts["say"] for each in record.said("summary"))
    values: dict[str, Spans] = {"name": (Span(str(record.written.get("name", ""))),)}
    for slot in pattern.slots:
        name, _, key = slot.name.partition(".")
        declared, value = record.declared.fields.get(name), record.written.get(name)
        if declared and value is not None and not key:
            values[name] = spans.part_of(declared, value, ())
        elif declared and value is not None and key in value:
            inner = declared.parts[key] if declared.is_single else declared.for_one
            values[slot.name] = spans.part_of(inner, value[key], ())
    words = " ".join(text_of(spans.through(pattern, values)).split()).strip(",;· ")
    return capitalised(words)


def line_in_a_list(label: str, record: Record) -> str:
    """Its summary, after the figure in the corner of its stat block if the summary does not give that."""
    kind, summary = record.declared, summary_of(record) or label
    corner = next((each for each in kind.fields.values() if each.show == "corner" and each.is_single), None)
    said = {slot.name for slot in kind.summary.slots} if kind.summary else set()
    if corner is None or corner.name in said or record.written.get(corner.name) is None:
        return summary
    figures = (
        f"{cell.label} {text_of(cell.spans)}" for cell in _figures(corner, record.written[corner.name])
    )
    return " · ".join([*figures, summary])


_latest: tuple[Record, Layout] | None = None


def lay_out(record: Record) -> Layout:
    """An entry's page and its sheet ask one after the other, and share the answer."""
    global _latest
    if (latest := _latest) is None or latest[0] is not record:
        latest = _latest = record, _lay_out(record)
    return latest[1]


def _lay_out(record: Record) -> Layout:
    kind, layout = record.declared, Layout()
    in_summary = {slot.name.partition(".")[0] for slot in kind.summary.slots} if kind.summary else set()
    places = {name: _place(each, kind, name in in_summary) for name, each in kind.fields.items()}
    if not in_summary or any(places.get(name) not in _FIGURES for name in in_summary):
        layout.summary = summary_of(record)
    loose_scores: list[Cell] = []
    rows: dict[str, list[Cell]] = {}
    for name, declared in kind.fields.items():
        if (value := record.written.get(name)) is None or places[name] == "no":
            continue
        if places[name] == "section":
            layout.sections += _sections(declared, value, record)
        elif places[name] == "keywords":
            layout.keywords += filter(None, [text_of(spans.part_of(declared, value, (name,)))])
        elif places[name] == "line":
            layout.lines += [Cell(declared.label, line)] if (line := _line(declared, value)) else []
        elif places[name] == "scores" and declared.is_map:
            _add_row(declared, list(_figures(declared, value)), rows, layout)
        elif places[name] == "scores":
            layout.scores += [] if loose_scores else [loose_scores]
            loose_scores += _figures(declared, value)
        elif places[name] == "corner" and layout.corner is None and declared.is_single:
            layout.corner = next(_figures(declared, value), None)
        else:
            layout.strip += _figures(declared, value)
    for name, declared in kind.fields.items():
        if places[name] != "section" and (places[name] != "no" or name in in_summary):
            layout.workings += _workings(declared, (name,), record)
    return layout


def _workings(declared: Field, path: FieldPath, record: Record) -> list[Working]:
    """Those at or under a path, but for parts that are not shown."""
    hidden = {name for name, part in declared.parts.items() if part.show == "no"}
    found = record.workings.items()
    return [each for at, each in found if at[: len(path)] == path and hidden.isdisjoint(at[1:])]


def check_places(kind: DeclaredKind) -> None:
    """Reports each `show` and `roll` that the stat block could not follow."""
    corner = None
    for name, each in kind.fields.items():
        idle = {}
        if each.show == "corner":
            if corner or not each.is_single:
                why = f"`{corner}` has it" if corner else f"`{name}` has several"
                idle[each.at["show"]] = f"The corner holds one figure, and {why}."
            elif each.is_required or each.default is not None:
                corner = name
        if each.roll and each.show in ("keywords", "no"):
            idle[each.at["roll"]] = f"A field with `show: {each.show}` has no button to roll."
        if each.numbered and _place(each, kind, False) != "section":
            idle[each.at["numbered"]] = "Only a list that is shown as a section has numbers."
        is_spread = bool(each.parts) and _place(each, kind, False) == "section" and not each.shown_as
        for part in each.parts.values():
            if part.show in ("corner", "scores"):
                idle[part.at["show"]] = f"A part stays with its item, so it cannot go in the {part.show}."
            elif part.show not in ("", "no") and not is_spread:
                idle[part.at["show"]] = f"`{name}` is written as one line, so its parts have no places."
            elif part.roll and part.show == "no":
                idle[part.at["roll"]] = "A part with `show: no` has no button to roll."
        for at, cause in idle.items():
            at.error(cause, f"Remove `{at.name}`, or choose another `show`.")


def _place(declared: Field, kind: DeclaredKind, is_in_summary: bool) -> str:
    if declared.show:
        return declared.show
    is_numbers = bool(declared.parts) and all(part.type in AMOUNTS for part in declared.parts.values())
    if declared.type == "prose" or any(part.type == "prose" for part in declared.parts.values()):
        return "section"
    if declared.is_list:
        return "section" if declared.type in ("parts", "text") else "line"
    if declared.for_each in kind.fields:
        return _place(kind.fields[declared.for_each], kind, False)
    if declared.is_map:
        is_whole = bool(declared.keys) and (declared.is_required or bool(declared.default))
        return "scores" if is_whole and declared.type in AMOUNTS else "line"
    if declared.type in AMOUNTS or (is_numbers and (declared.patterns or declared.shown_as)):
        return "scores" if declared.roll else "strip"
    return "no" if is_in_summary else "keywords" if declared.type == "yes-no" else "line"


def _line(declared: Field, value: Any) -> Spans:
    found = spans.whole(declared, value, (declared.name,))
    if found and declared.type in ("word", "words"):
        return (replace(found[0], text=capitalised(found[0].text)), *found[1:])
    return found


def _figures(declared: Field, value: Any) -> Iterator[Cell]:
    if declared.is_list:
        yield Cell(declared.label, _line(declared, value))
        return
    for path, item in declared.each(value, (declared.name,)):
        label = declared.key_label(str(path[-1])) if declared.is_map else declared.label
        if declared.type in AMOUNTS and not declared.shown_as:
            main, note = spans.amount(declared, item, path, label)
            # `3+1` and `2*` are read as one figure, where `15 (hide)` has words beside it.
            is_apart = bool(note) and note[0].text.startswith(" ")
            yield Cell(label, main, note) if is_apart else Cell(label, (*main, *note))
        elif found := spans.one(declared, item, path, label):
            yield Cell(label, found)


def _add_row(declared: Field, cells: list[Cell], rows: dict[str, list[Cell]], layout: Layout) -> None:
    """A map that is derived from a row of scores takes their place, with each score beside it."""
    if (row := rows.pop(declared.for_each, None)) and [c.label for c in row] == [c.label for c in cells]:
        is_rolled = any(span.roll for cell in row for span in cell.spans) and not declared.roll
        pairs = zip(row, cells, strict=True) if is_rolled else zip(cells, row, strict=True)
        row[:] = [Cell(main.label, main.spans, other.spans) for main, other in pairs]
    elif cells:
        rows[declared.name] = cells
        layout.scores.append(cells)


def _sections(declared: Field, value: Any, record: Record) -> list[Section]:
    items = []
    for path, each in declared.each(value, (declared.name,)):
        key = declared.key_label(str(path[-1])) if declared.is_map else ""
        workings = _workings(declared, path, record)
        if declared.parts and not declared.shown_as:
            items.append(_item(declared.parts, each, path, Item(key, workings=workings)))
        elif declared.type == "prose" and not declared.is_list:
            items.append(Item(key, texts=[Cell("", spans.one(declared, each, path, declared.label))]))
        else:
            items.append(Item(key, spans.one(declared, each, path, declared.label), workings=workings))
    is_points = declared.is_list and not declared.parts
    return [Section(declared.label, items, is_points, declared.numbered)] if items else []


def _item(parts: Mapping[str, Field], values: Mapping[str, Any], path: FieldPath, item: Item) -> Item:
    for name, part in parts.items():
        found = spans.part_of(part, values[name], (*path, name)) if name in values else ()
        if not found or part.show == "no":
            continue
        is_figure = part.type in AMOUNTS and not part.shown_as and part.show != "keywords"
        if found[0].style == "name" and not item.name:
            item = replace(item, name=found[0].text)
        elif part.type == "prose" or part.show in ("line", "section") or (name == "text" and not part.show):
            item.texts.append(Cell(part.label if item.texts or part.show == "line" else "", found))
        elif is_figure or part.type == "entry" or part.show in _FIGURES:
            is_bare = part.type in ("dice", "entry") or part.shown_as
            gap = " " if part.shown_as else " · "
            lead = Span((gap if item.line else "") + ("" if is_bare else f"{part.label} "))
            item = replace(item, line=(*item.line, lead, *found))
        else:
            item.tags.append(found)
    return item

"""What `show`, `diff` and the exports say of a declared kind's entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from foefolio.authoring.games import Authoring, Derived
from foefolio.content.interface import Entry
from foefolio.content.outline import Outline, OutlineLine, Section
from foefolio.game_file.layout import Cell, Item, lay_out
from foefolio.game_file.records import Record
from foefolio.game_file.rows import Said, Speaking
from foefolio.game_file.spans import text_of


def outline_of(record: Record) -> Outline:
    if "outline" in record.declared.rows:
        return written_outline(record.said("outline"))
    layout = lay_out(record)
    figures = [*filter(None, [layout.corner]), *layout.strip]
    head = [OutlineLine("", ", ".join(layout.keywords))]
    head += [OutlineLine(cell.label, text_of((*cell.spans, *cell.note))) for cell in figures]
    head += [OutlineLine("", ", ".join(map(_score, row))) for row in layout.scores]
    head += [OutlineLine(cell.label, text_of(cell.spans), _is_prose(cell)) for cell in layout.lines]
    sections = [Section(section.label, [*map(_item, section.items)]) for section in layout.sections]
    return Outline(head, sections)


def written_outline(lines: Sequence[Said]) -> Outline:
    """From the rows of `outline`. Those with no section come first."""
    sections: dict[str, list[OutlineLine]] = {"": []}
    for path, texts in lines:
        section, label, text = texts.get("section", ""), texts.get("label", ""), texts["say"]
        if text or (path and label):
            line = (
                OutlineLine(label, text, bool(section), bool(path or label))
                if text
                else OutlineLine("", label)
            )
            sections.setdefault(section, []).append(line)
    return Outline(sections.pop(""), [Section(title, own) for title, own in sections.items()])


def _score(cell: Cell) -> str:
    return f"{cell.label} {text_of(cell.spans)}" + (f" ({text_of(cell.note)})" if cell.note else "")


def _is_prose(cell: Cell) -> bool:
    return any(span.style == "prose" for span in cell.spans)


def _item(item: Item) -> OutlineLine:
    tags = f"({', '.join(map(text_of, item.tags))})" if item.tags else ""
    texts = (f"{cell.label}: {text_of(cell.spans)}".removeprefix(": ") for cell in item.texts)
    text = " ".join(filter(None, [text_of(item.line), tags, *texts]))
    is_prose = any(map(_is_prose, [Cell("", item.line), *item.texts]))
    return OutlineLine(item.name, text, is_prose) if text else OutlineLine("", item.name)


def _written_workings(entry: Entry) -> list[Said]:
    return entry.model.said("workings") if isinstance(entry.model, Speaking) else []


def _derived(entry: Entry) -> Iterator[Derived]:
    if written := _written_workings(entry):
        for path, texts in (each for each in written if "value" in each.texts):
            names = [tuple(name.split(".")) for name in texts.get("because", "").replace(",", " ").split()]
            causes = [*names, *((*path, *name) for name in names if path)]
            yield Derived(texts.get("label", ""), texts["value"], texts.get("odds", ""), causes)
        return
    for path, working in entry.model.workings.items() if isinstance(entry.model, Record) else ():
        if len(path) > 1 or path[0] not in entry.data:
            causes = [place for name in sorted(working.uses) for place in _places(entry, name, path)]
            yield Derived(working.label, working.result, causes=causes)


def _places(entry: Entry, name: str, derived: tuple[str | int, ...]) -> list[tuple[str | int, ...]]:
    """Where a name that a formula uses may be written: beside the derived value, or among the entry's own."""
    value = entry.data.get(name)
    keys = [(name, key) for key in value] if isinstance(value, dict) else []
    return [*dict.fromkeys([(*derived[:-1], name), (name,), *keys])]


def _workings(entry: Entry) -> list[str]:
    if written := _written_workings(entry):
        return [each.texts["say"] for each in written if each.texts.get("say")]
    workings = entry.model.workings.values() if isinstance(entry.model, Record) else ()
    return [f"{working.label} = {working.sum}" for working in workings]


AUTHORING = Authoring(derived=_derived, workings=_workings)

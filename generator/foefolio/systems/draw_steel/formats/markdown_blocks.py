"""Reads the Steel Compendium's Markdown, where a stat block is a heading, a table and block quotes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from foefolio.game.formats import (
    Document,
    Draft,
    Fields,
    Mapping,
    Notes,
    Position,
    Record,
    Sequence,
    TextLine,
    as_text,
    lines_of,
    split_before,
)
from foefolio.game.text import fold, quoted
from foefolio.systems.draw_steel.formats import compendium, obsidian
from foefolio.systems.draw_steel.formats.quoted_features import (
    bracketed,
    cells_of,
    opens_feature,
    put,
    read_features,
    value_of,
)
from foefolio.systems.draw_steel.formats.wording import phrase
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

_STAT_CELL = re.compile(r"(.*?)<br ?/?>(.*)", re.IGNORECASE)
_STAT_ITEM = re.compile(r"(?:[-*+] +)?\*\*([^*]{1,60}?)(?::\*\*|\*\*:) *(.+)")
_BLOCK_TYPE = re.compile(r"(?:level (\d+)\+? (?!.*advancement))(.+)|()(.*\bfeatures?)", re.IGNORECASE)
_MAIN_STATS = frozenset({"size", "speed", "stamina", "stability", "freestrike"})
_FROM_FRONT_MATTER = (
    *("level", "roles", "organization", "role", "ev", "size", "speed", "stamina", "stability", "free_strike"),
    *("immunities", "weaknesses", "movement", "with_captain", *CHARACTERISTICS),
)
_SAME_FIELD = {
    "immunity": "immunities",
    "weakness": "weaknesses",
    "withcaptain": "with_captain",
    "freestrike": "free_strike",
}


@dataclass
class _Section:
    position: Position
    title: str = ""
    depth: int = 0
    rows: list[TextLine] = field(default_factory=list)

    @property
    def head(self) -> list[TextLine]:
        """What stands before the first feature."""
        return self.rows[: next((at for at, row in enumerate(self.rows) if opens_feature(row)), None)]

    @property
    def has_features(self) -> bool:
        return any(map(opens_feature, self.rows))

    @property
    def block_type(self) -> str | None:
        labels = {fold(stat[0]) for row in self.head for stat in map(_stat, cells_of(row)) if stat}
        if len(labels & _MAIN_STATS) > 2:
            return "statblock"
        name, kind = bracketed(self.title)
        is_block = _BLOCK_TYPE.fullmatch(kind) or name.lower().endswith(" malice")
        return "featureblock" if is_block and self.has_features else None


def read(document: Document) -> list[Draft]:
    if obsidian.has_fence(document.text):
        return []
    front, body = Record(document.front_matter or Mapping(Position()), Notes()), document.body
    if not body.strip() or (body != document.text and _is_more_yaml(body)):
        return []
    sections = _blocks(list(_sections(body)))
    drafts = [_draft(each, front if each is sections[0] else None, len(sections) > 1) for each in sections]
    return drafts or _from_front_matter(front)


def _is_more_yaml(body: str) -> bool:
    first = next((line for line in body.split("\n") if line.strip() and not line.startswith("#")), "")
    return bool(re.match(r"[a-z_]+:", first))


def _from_front_matter(front: Record) -> list[Draft]:
    """Newer feature blocks are whole in their front matter. A creature there lacks its abilities."""
    if fold(as_text(front.peek("type"))) in ("featureblock", "dynamicterrain") and front.has("features"):
        return [compendium.read_block(front, "featureblock", aggregated=False)]
    if not front.has("free_strike"):
        return []
    cause = "This note has no table of statistics and no `ds-statblock` fence, so it is not imported."
    mend = "Import the Steel Compendium's YAML or JSON, or its Markdown as it is published."
    front.notes.error(Position(), "unknown-format", cause, mend)
    return [Draft(Fields(Position(), {}), front.notes)]


def _sections(text: str) -> Iterator[_Section]:
    def is_heading(line: TextLine) -> bool:
        # `#Goblin` is a tag.
        return bool(line.level) and not (line.is_quoted or line.opening.endswith("#"))

    for first, *more in split_before(lines_of(text), lambda _, line: is_heading(line)):
        rows = [row.as_written() for row in more]
        if is_heading(first):
            yield _Section(
                Position(first.position.line, 1), phrase(first.text.strip("#* ")), first.level, rows
            )
        else:
            yield _Section(Position(), "", 0, [first.as_written(), *rows])


def _blocks(sections: list[_Section]) -> list[_Section]:
    """Features under a heading of their own, such as a retainer's advancement, join the block above."""
    blocks: list[_Section] = []
    above = None
    for section in sections:
        if section.block_type:
            blocks.append(above := section)
        elif (
            above
            and section.has_features
            and (section.depth > above.depth or "advancement" in section.title.lower())
        ):
            if section.title.lower().startswith("level"):
                above.rows.append(TextLine(section.position, section.title))
            above.rows += section.rows
        else:
            above = None
    return blocks


def _draft(section: _Section, front: Record | None, aggregated: bool) -> Draft:
    block, head, notes = Mapping(section.position), section.head, Notes()
    block_type = section.block_type or ""
    prose = _creature(block, section, front) if block_type == "statblock" else _other(block, section)
    flavor = ("\n" * row.is_after_gap + f"{row.text}\n{row.rule}".strip() for row in prose)
    put(block, "flavor", "\n".join(flavor), section.position)
    rows = list(_within_block(section.rows[len(head) :], notes))
    put(block, "features", Sequence(section.position, read_features(rows)), section.position)
    return compendium.read_block(Record(block, notes), block_type, aggregated)


def _within_block(rows: list[TextLine], notes: Notes) -> Iterator[TextLine]:
    """Some paragraphs of a feature have lost their quote mark, but plain prose after one is the book's."""
    is_outside = has_quotes = False
    for row in rows:
        is_marked = (
            row.is_quoted or re.match(r"[-*|]|level \d+ .*advancement", row.text, re.I) or opens_feature(row)
        )
        has_quotes = row.is_quoted if opens_feature(row) else has_quotes
        if is_marked or not has_quotes or not (row.is_after_gap or is_outside):
            is_outside = False
            yield row
        elif not is_outside:
            is_outside = True
            cause = f"{quoted(row.text)} is not part of a feature, so it is left out."
            notes.warn(row.position, "left-out", cause, "To keep it, start its lines with `>`.")


def _stat(cell: str) -> tuple[str, str] | None:
    """The label and value of `**5**<br/> Speed`, in either order."""
    match = _STAT_CELL.fullmatch(cell)
    if not match:
        return None
    value, label = (part.strip("*: ") for part in match.groups())
    return (value, label) if fold(value) in _MAIN_STATS or fold(value) in CHARACTERISTICS else (label, value)


def _creature(block: Mapping, section: _Section, front: Record | None) -> list[TextLine]:
    """Fills in the name and the table's fields, and gives the lines that are left."""
    prose = []
    for row in section.head:
        cells = cells_of(row)
        is_below_first_row = bool(block.pairs)
        for column, cell in enumerate(cells):
            if is_below_first_row and not _stat(cell):
                prose.append(TextLine(row.position, phrase(cell), is_after_gap=False))
                continue
            name, value = _stat(cell) or _heading_cell(phrase(cell.replace("**", "")), column)
            if name and value:
                put(
                    block,
                    _SAME_FIELD.get(fold(name), fold(name) if fold(name) in _FROM_FRONT_MATTER else name),
                    value,
                    row.position,
                )
        prose += [] if cells else [row]
    named = front.text("name", "item_name") if front else ""
    put(block, "name", section.title or named, section.position)
    for name in _FROM_FRONT_MATTER if front and named in ("", section.title or named) else ():
        is_given = value_of(block, name) or (name in ("organization", "role") and value_of(block, "roles"))
        if front and not is_given and (node := front.peek(name)):
            put(block, name, node, node.position)
    return prose


def _heading_cell(text: str, column: int) -> tuple[str, str]:
    """The field that a cell of the table's first row holds."""
    if match := re.fullmatch(r"(level|ev):? (.+)", text, re.IGNORECASE):
        return match[1].lower(), match[2]
    if text[:1].isdigit():
        return "cost", text
    return ("keywords" if column < 2 else "roles"), text


def _other(block: Mapping, section: _Section) -> list[TextLine]:
    """Fills in the head of a Malice, feature or terrain block, and gives the lines that are left."""
    name, kind = bracketed(section.title)
    typed = _BLOCK_TYPE.fullmatch(kind)
    put(block, "name", name if typed else section.title, section.position)
    if typed:
        put(block, "level", typed[1] or "", section.position)
        put(block, "featureblock_type", typed[2] or typed[4], section.position)
    prose, stats = [], Sequence(section.position)
    for row in section.head:
        item = _STAT_ITEM.fullmatch(row.text)
        if item and fold(item[1]) in ("ev", "stamina", "size"):
            put(block, fold(item[1]), item[2], row.position)
        elif item:
            stats.items.append(stat := Mapping(row.position))
            put(stat, "name", item[1], row.position)
            put(stat, "value", item[2], row.position)
        else:
            prose.append(row)
    put(block, "stats", stats, section.position)
    return prose

"""Reads stat blocks in text: the Steel Compendium's Markdown, and what is copied from a PDF or a web page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from foefolio.game.formats import (
    Document,
    Draft,
    Fields,
    Label,
    Labels,
    Mapping,
    Notes,
    Position,
    Record,
    Scalar,
    Sequence,
    TextLine,
    as_text,
    lines_of,
    plain,
    report_left_out,
    rewritten,
    text_and_furniture,
)
from foefolio.game.text import fold, quoted
from foefolio.systems.draw_steel.formats import compendium, heads, obsidian
from foefolio.systems.draw_steel.formats.text_features import (
    bracketed,
    opens_feature,
    put,
    read_features,
    value_of,
)
from foefolio.systems.draw_steel.formats.wording import phrase, unlinked
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

_MAIN_STATS = ("size", "speed", "stamina", "stability", "free_strike")
_NUMBERS = ("level", "ev", "turns", *_MAIN_STATS, *CHARACTERISTICS)
_WORDS = ("immunities", "weaknesses", "movement", "with_captain", "languages")
_FROM_FRONT_MATTER = ("roles", "organization", "role", *_NUMBERS, *_WORDS[:4])
_LABELS = Labels(
    {name: Label(name, "number") for name in _NUMBERS}
    | {name: Label(name, "text") for name in _WORDS}
    | {"immunity": Label("immunities", "text"), "weakness": Label("weaknesses", "text")}
)
_STAT_ITEM = re.compile(r"(?:[-*+] +)?\*\*([^*]{1,60}?)(?::\*\*|\*\*:) *(.+)")
_BLOCK_TYPE = re.compile(r"(?:level (\d+)\+? (?!.*advancement))(.+)|()(.*\bfeatures?)", re.IGNORECASE)
_LEVEL = re.compile(r"(?P<name>[^.:|]{0,80}?) ?\b(?P<rest>(?:Level|LEVEL):? \d{1,2}\b[^.]{0,90})")
_MALICE = re.compile(r"(.{1,60} Malice) \(?((?:Level \d+\+? )?Malice Features)\)?", re.IGNORECASE)
_MOST_LINES_IN_HEAD = 45

# The book's symbols are letters of a font of its own, and are copied as those letters.
_WRAPPED = r"(.*(?:\n(?![23@#éí] |\n).*){0,3})\n"
_TIER_GLYPHS = re.compile(rf"^[1!á] {_WRAPPED}[2@é] {_WRAPPED}[3#í] ", re.MULTILINE)
_POTENCY_GLYPHS = re.compile(r"\b([marip]) ?< ?(-?\d+|[wvs]\b)\]?")
_POTENCIES = {"w": "WEAK", "v": "AVERAGE", "s": "STRONG"}
_SQUAD_BOXES = r"^Squad Pool .*\n(?:\d*\n)+"
# A browser copies a table with tabs between its cells, each of which has a value over its label.
_COPIED_ROW = re.compile(rf"^.{{1,99}}\n(?:{_LABELS.any.pattern}\t.*\n)+{_LABELS.any.pattern}$", re.MULTILINE)
_COPIED_HEAD = r"^(.+)\n+([^\t\n]+)\t[^\t\n]*\t(Level \d+)\t([^\t\n]*)\t(.*)$"


@dataclass
class _Section:
    position: Position
    title: str
    depth: int
    rows: list[TextLine]

    @cached_property
    def head(self) -> list[TextLine]:
        """What stands before the first feature."""
        end, seen = 0, set[str]()
        for at, row in enumerate(self.rows[:_MOST_LINES_IN_HEAD]):
            fields = _fields_in(row)
            is_prose = (
                fields
                and "might" in seen
                and (fields & seen or not next(_LABELS.pieces(_as_line(row))).label)
            )
            if opens_feature(row) or is_prose or (len(seen) > 2 and at > end + 3):
                break
            end, seen = at + 1 if fields else end, seen | fields
        is_marked = any(row.is_quoted and opens_feature(row) for row in self.rows)
        if is_marked or len(seen.intersection(_MAIN_STATS)) < 3:
            return list(takewhile(lambda row: not opens_feature(row), self.rows))
        return self.rows[:end]

    @property
    def has_features(self) -> bool:
        return any(map(opens_feature, self.rows))

    @property
    def block_type(self) -> str | None:
        name, kind = bracketed(self.title)
        stated = {field for row in self.head for field in _fields_in(row)}
        if len(stated.intersection(_MAIN_STATS)) > 2 and stated & {"free_strike", "stability"}:
            return "statblock"
        is_block = _BLOCK_TYPE.fullmatch(kind) or name.lower().endswith(" malice")
        return "featureblock" if is_block and self.has_features else None


def read(document: Document) -> list[Draft]:
    if obsidian.has_fence(document.text):
        return []
    front, body = Record(document.front_matter or Mapping(Position()), Notes()), document.body
    if not body.strip() or _is_data(body):
        return []
    if not re.search(r"(?i:stamina|malice|features?\)|^features:)|\(Level \d", document.text, re.MULTILINE):
        return []
    lines = lines_of(_without_glyphs(body))
    lines, furniture = text_and_furniture(
        lines, _LABELS, lambda row: _fields_in(row) or opens_feature(row) or _opening(row)
    )
    sections = _blocks(list(_sections(lines)))
    drafts = [_draft(each, front if each is sections[0] else None, len(sections) > 1) for each in sections]
    placed = {at.line for each in sections for at in (each.position, *(row.position for row in each.rows))}
    for draft in drafts[:1]:
        report_left_out(lines, placed, furniture, draft.notes)
    return drafts or _from_front_matter(front)


def _without_glyphs(text: str) -> str:
    text = rewritten(_TIER_GLYPHS.sub(r"≤11 \1\n12-16 \2\n17+ ", text), {_SQUAD_BOXES: ""})
    if "\t" in text:
        text = _COPIED_ROW.sub(_labelled_cells, rewritten(text, {_COPIED_HEAD: r"\1 \3 \4\n\2 \5"}))
    return _POTENCY_GLYPHS.sub(lambda found: f"{found[1].upper()}<{_POTENCIES.get(found[2], found[2])}", text)


def _labelled_cells(row: re.Match[str]) -> str:
    cells = (cell.partition("\n") for cell in row[0].split("\t"))
    return "\n".join(f"{label}: {value}" for value, _, label in cells if label) + "\n"


def _fields_in(row: TextLine) -> set[str]:
    """Those of a creature's head. A sentence may hold their labels too."""
    if len(row.text) > 300 or row.ends_sentence:
        return set()
    return {piece.label.field for piece in _LABELS.pieces(_as_line(row)) if piece.label}


def _as_line(row: TextLine) -> str:
    return unlinked(" | ".join(row.cells) or row.text)


def _is_data(body: str) -> bool:
    first = next(
        (line for line in body.split("\n") if line.strip() and not line.startswith(("#", "```"))), ""
    )
    return bool(re.match(r"(?:- )?[a-z_]+:|\s*\[?\s*\{(?!\{)|\[$", first))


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


def _opening(row: TextLine) -> re.Match[str] | None:
    """The line with a creature's level, or the title of a Malice block."""
    words = plain(row.text[:200])
    found = _LEVEL.fullmatch(words)
    return _MALICE.fullmatch(words) or (found if found and not (row.cells or words[0].islower()) else None)


def _sections(lines: list[TextLine]) -> Iterator[_Section]:
    """One starts at a heading or, in plain text, at the name that stands before a level."""
    section = _Section(Position(), "", 0, [])
    for at, row in enumerate(lines):
        # `#Goblin` is a tag.
        is_heading = row.level and not row.opening.endswith("#")
        is_heading = is_heading and (not row.is_quoted or not (section.title or opens_feature(row)))
        opening, position = _opening(row), Position(row.position.line, 1)
        has_stats = (
            opening
            and opening.re is _LEVEL
            and any("stamina" in _fields_in(each) for each in lines[at : at + 20])
        )
        if "under the DRAW STEEL Creator License" in row.text:
            following = _Section(position, "", 0, [row])
        elif opening and opening.re is _MALICE and not is_heading:
            following = _Section(position, f"{opening[1]} ({opening[2]})", 6, [])
        elif opening and has_stats and opening["name"] and (not is_heading or opening["name"][-1] != "("):
            following = _Section(
                position, opening["name"].strip(" ,-–—"), 6, [TextLine(position, opening["rest"])]
            )
        elif is_heading and not (has_stats and section.title and not section.rows):
            following = _Section(position, phrase(row.text.strip("#* ")), row.level, [])
        elif has_stats and section.rows and (len(section.rows) > 1 or not section.title):
            # Keywords may stand between a name and its level.
            count = 1 + (len(section.rows) > 1 and "," in section.rows[-1].text)
            title, *rows = section.rows[-count:]
            del section.rows[-count:]
            following = _Section(title.position, plain(title.text), 6, [*rows, row.as_written()])
        else:
            section.rows.append(row.as_written())
            continue
        yield section
        section = following
    yield section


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
    draft = compendium.read_block(Record(block, notes), block_type, aggregated)
    return replace(draft, fit=0.5 if notes.failed else 1)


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


def _creature(block: Mapping, section: _Section, front: Record | None) -> list[TextLine]:
    """Fills in the name and the head's fields, and gives the lines that are left."""
    prose: list[TextLine] = []
    for row in section.head:
        text = plain(_as_line(row))
        is_above_stats = not value_of(block, "stamina")
        if not _fields_in(row) and (row.ends_sentence or len(text) > 60 or prose or not is_above_stats):
            prose.append(row)
            continue
        for piece in _LABELS.pieces(text):
            name, words = piece.label.field if piece.label else "", text[slice(*piece.value)]
            if name == "level":
                level, _, words = words.partition(" ")
                put(block, name, level, row.position)
            if name and name != "level":
                put(
                    block,
                    name,
                    re.sub(r" (?:for four|each round)$", "", words).replace(
                        ";", ";" if name == "with_captain" else ","
                    ),
                    row.position,
                )
            elif (words := phrase(words if name else text[slice(*piece.whole)])) and is_above_stats:
                _put_unlabelled(block, words, row.position, bool(name))
            elif words:
                prose.append(TextLine(row.position, words, is_after_gap=False))
    named = front.text("name", "item_name") if front else ""
    put(block, "name", section.title or named, section.position)
    for name in _FROM_FRONT_MATTER if front and named in ("", section.title or named) else ():
        is_given = value_of(block, name) or (name in ("organization", "role") and value_of(block, "roles"))
        if front and not is_given and (node := front.peek(name)):
            put(block, name, node, node.position)
    return prose


def _put_unlabelled(block: Mapping, text: str, position: Position, follows_level: bool) -> None:
    """Words above the numbers are its organization and role, its keywords or its cost."""
    words = text.split()
    roles = list(takewhile(heads.is_role, words))
    rest = " ".join(words[len(roles) :])
    is_role = follows_level or value_of(block, "keywords")
    if rest.lower() in ("for four", "for four minions"):
        return
    if (
        rest
        and is_role
        and "," not in rest
        and not rest[0].isdigit()
        and (not roles or value_of(block, "keywords"))
    ):
        roles, rest = words, ""
    for name, value in (("roles", " ".join(roles)), ("cost" if rest[:1].isdigit() else "keywords", rest)):
        if isinstance(held := value_of(block, name), Scalar):
            held.text = f"{held.text} {value}".strip()
        elif value:
            put(block, name, value, position)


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

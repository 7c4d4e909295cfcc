"""Finds the stat blocks of one kind in Markdown or plain text."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from foefolio.content.schemas.shapes import fold
from foefolio.convert.text.lines import TextLine, is_title
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.imports.statements import LineReader, Statement
from foefolio.game_file.patterns import Pattern

LOWEST_LEVEL = 7
"""That of a title which is no heading."""

_BOLD = re.compile(r"(\*\*|__)[^*_]+\1")
_STATS_HEADINGS = frozenset({"stats", "statistics", "statblock"})


@dataclass(frozen=True)
class ReadLine:
    line: TextLine
    statements: list[Statement] = field(default_factory=list)
    section: Field | None = None
    miss: tuple[Pattern, int] | None = None
    """The pattern that it nearly fits, and where it stops fitting."""


@dataclass
class Block:
    title: TextLine | None = None
    lines: list[ReadLine] = field(default_factory=list)
    stated: set[tuple[str, str]] = field(default_factory=set)
    """Fields, each with its key or part."""
    is_in_section: bool = False

    @property
    def level(self) -> int:
        return (self.title and self.title.level) or LOWEST_LEVEL

    @property
    def first(self) -> TextLine:
        return self.title or self.lines[0].line


def blocks_in(lines: list[TextLine], reader: LineReader) -> list[Block]:
    """All the text, cut at each title. Some of the blocks may state nothing."""
    blocks = [Block()]
    for line in lines:
        block = blocks[-1]
        if line.level and fold(line.text) in _STATS_HEADINGS:
            continue
        read = _read(line, block, reader)
        targets = [target for each in read.statements for target in reader.targets(each)]
        stated = {(own.name, key) for own, key in targets}
        is_named = ("name", "") in stated
        is_heading = line.level or (_BOLD.fullmatch(line.text) and is_title(line.text))
        repeats = any(own.is_required and (own.name, key) in block.stated for own, key in targets)
        may_be_prose = (block.is_in_section and len(stated) < 2) or all(
            own.type not in AMOUNTS for own, _ in targets
        )
        if is_heading and not (read.section or stated):
            blocks.append(Block(line))
            continue
        if is_named and (line.level or len(stated) > 1 or repeats):
            blocks.append(block := Block(line))
        elif repeats and may_be_prose and not _may_be_title(block.lines[-1]):
            read, stated = ReadLine(line), set()
        elif repeats or (stated and not block.title and not block.stated) or (read.miss and block.stated):
            following = _from_last_title(block)
            if following.title and block.level < LOWEST_LEVEL:
                blocks += _below_heading(block)
            blocks.append(block := following)
        block.lines.append(read)
        block.stated |= stated
        block.is_in_section = block.is_in_section or read.section is not None
    return [block for block in blocks if block.title or block.lines]


def _read(line: TextLine, block: Block, reader: LineReader) -> ReadLine:
    if (section := reader.section(line)) and not line.marker:
        return ReadLine(line, section=section)
    is_among_stats = bool(block.lines and block.lines[-1].statements) and not line.is_after_gap
    statements = reader.read(line, is_among_stats)
    if any(each.match for each in statements):
        return ReadLine(line, statements)
    # Once a pattern has matched a field, a line that starts with the field's name is prose.
    patterns = {id(s.pattern): s.pattern for read in block.lines[:20] for s in read.statements if s.pattern}
    matched = [reader.names.find(slot.name) for pattern in patterns.values() for slot in pattern.slots]
    if statements and all(each.target in matched for each in statements) and len(statements) < 2:
        statements = []
    if statements:
        return ReadLine(line, statements)
    misses = ((pattern, pattern.nearly(line.text)) for pattern in reader.patterns if not line.cells)
    return ReadLine(line, miss=next(((pattern, at) for pattern, at in misses if at is not None), None))


def _may_be_title(read: ReadLine) -> bool:
    return not (read.statements or read.section or read.line.marker) and is_title(read.line.text)


def _from_last_title(block: Block) -> Block:
    """Starts a block that has no heading, at the last short line since the stats of the one before."""
    for index in reversed(range(len(block.lines))):
        if block.lines[index].statements:
            break
        if _may_be_title(block.lines[index]):
            title, *following = block.lines[index:]
            del block.lines[index:]
            return Block(replace(title.line, level=0), following)
    if block.title or block.stated:
        return Block()
    lines, block.lines = block.lines, []
    return Block(None, lines)


def _below_heading(block: Block) -> list[Block]:
    """Where plain titles follow a heading, the first stat block has one too. The heading is a chapter's."""
    first = next((index for index, read in enumerate(block.lines) if read.statements), 0)
    if not (first and _may_be_title(block.lines[first - 1])):
        return []
    below = Block(block.lines[first - 1].line, block.lines[first:], block.stated)
    block.lines, block.stated = block.lines[: first - 1], set()
    return [below]

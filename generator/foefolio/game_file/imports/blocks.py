"""Finds the stat blocks of one kind in Markdown or plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from foefolio.content.schemas.shapes import fold
from foefolio.convert.text.lines import TextLine, is_title
from foefolio.convert.text.plain import plain
from foefolio.game_file.fields import Field
from foefolio.game_file.imports.plans import Plan
from foefolio.game_file.imports.statements import Statement

LOWEST_LEVEL = 7
"""That of a title which is no heading."""

_BOLD = re.compile(r"(\*\*|__)[^*_]+\1")
_PART_OF_A_PAGE = re.compile(
    "bio(?:graphy)?|lore|overview|about|appearance|background|history|personality|behaviou?r|ecology|combat|tactics"
    "|ataglance|(?:source|original)text"
)
_MOST_LINES_BETWEEN_STATS = 3
_MOST_LINES_OF_STATS = 60

Stated = set[tuple[str, str]]
"""Fields, each with its key or part."""


@dataclass(frozen=True)
class ReadLine:
    line: TextLine
    statements: list[Statement] = field(default_factory=list)
    section: Field | None = None
    stated: Stated = field(default_factory=set)
    required: Stated = field(default_factory=set)

    @property
    def may_be_title(self) -> bool:
        return not (self.statements or self.section or self.line.marker) and is_title(self.line.text)


@dataclass
class Block:
    title: TextLine | None = None
    lines: list[ReadLine] = field(default_factory=list)
    stated: Stated = field(default_factory=set)
    passed: list[TextLine] = field(default_factory=list)
    """Lines that only say that it is a stat block."""
    section: Field | None = None
    """The one that its last line is in."""
    asides: list[Block] = field(default_factory=list)
    """The creatures that its sentences and tables give in passing."""

    @property
    def level(self) -> int:
        return (self.title and self.title.level) or LOWEST_LEVEL

    @property
    def first(self) -> TextLine:
        return self.title or self.lines[0].line

    @property
    def fields(self) -> set[str]:
        return {name for name, _ in self.stated}

    def as_prose(self) -> list[ReadLine]:
        """Its title and lines, to be a part of another block."""
        is_apart = self.title and not (self.lines and self.lines[0].line is self.title)
        title = [ReadLine(replace(self.title, level=self.level))] if self.title and is_apart else []
        return title + [ReadLine(read.line, section=read.section) for read in self.lines]


def blocks_in(lines: Sequence[TextLine], plan: Plan) -> list[Block]:
    """All the text, cut at each title. Some of the blocks may state nothing."""
    reads = [_read(line, plan) for line in lines]
    blocks = [Block()]
    for at, read in enumerate(reads):
        block, line = blocks[-1], read.line
        if _says_nothing(reads, at, block, plan):
            block.passed.append(line)
            continue
        is_named = ("name", "") in read.stated and not line.cells
        if not is_named and (asides := plan.lines.in_passing(line)):
            stated = (_stating(line, own, plan) for own in asides)
            block.asides += (Block(line, [each], each.stated) for each in stated)
            block.lines += [] if line.cells else [ReadLine(line)]
            continue
        is_below_name = block.title and not block.stated and line.level > block.level
        if is_below_name and _PART_OF_A_PAGE.fullmatch(fold(line.text[:40])):
            block.lines.append(ReadLine(line))
            continue
        is_heading = line.level or (_BOLD.fullmatch(line.text) and is_title(line.text))
        if is_heading and not (read.section or read.statements):
            blocks.append(Block(line))
            continue
        if ("name", "") in read.stated and (line.level or len(read.stated) > 1 or block.stated):
            is_new = line.level or _opens(reads, at, plan)
            blocks += [block := Block(line)] if is_new else []
            read = read if is_new else ReadLine(line)
        elif not read.statements or _goes_on(block, read):
            pass
        elif _opens(reads, at, plan):
            if not plan.is_enough(block.fields) and not plan.has_needed(block.fields):
                block.lines, block.stated = [ReadLine(each.line) for each in block.lines], set()
            if block.stated or not block.title:
                following = _from_last_title(block)
                if following.title and block.level < LOWEST_LEVEL:
                    blocks += _below_heading(block)
                blocks += _heading_above(block, following)
                blocks.append(block := following)
            block.section = None
        elif block.stated or not read.statements[0].is_clear:
            read = ReadLine(line)
        block.lines.append(read)
        block.stated |= read.stated
        block.section = read.section or block.section
    return [block for block in blocks if block.title or block.lines or block.asides]


def stat_blocks(blocks: list[Block], plan: Plan, is_game_named: bool, is_file_named: bool) -> Iterator[Block]:
    """Each takes in the lower headings that follow it, and the text under its name above it."""
    # Beside stat blocks that are plainly the game's, one with few numbers is the game's too.
    is_sure = is_game_named or any(plan.is_enough(block.fields) for block in blocks)
    if is_sure or is_file_named:
        yield from (each for block in blocks for each in block.asides if plan.is_enough(each.fields))
    last, above = None, None
    for block, following in pairwise([*blocks, Block()]):
        if plan.is_enough(block.fields) or (is_sure and block.title and plan.has_needed(block.fields)):
            if above and _is_named_for(above, block):
                block.lines[:0] = above.as_prose()[1:]
            yield from [last] if last else []
            last, above = block, None
        elif (
            last
            and _is_within(block, last)
            and (block.lines or block.level < LOWEST_LEVEL)
            and not _is_named_for(block, following)
        ):
            last.lines += block.as_prose()
        elif above and block.level > above.level and block.level > 2 and block.lines and above.lines:
            above.lines += block.as_prose()
        else:
            yield from [last] if last else []
            last, above = None, block
    yield from [last] if last else []


def _says_nothing(reads: list[ReadLine], at: int, block: Block, plan: Plan) -> bool:
    """A name over again, words such as `Stat Block` under it, or the head of a table of stats."""
    line, following = reads[at].line, reads[min(at + 1, len(reads) - 1)]
    if reads[at].statements or len(line.text) > 80:
        return False
    if line.rule:
        return bool(following.statements or plan.lines.in_passing(following.line))
    words, above = fold(plain(line.text)), reads[at - 1]
    if at and above.may_be_title and not line.level and words == fold(plain(above.line.text)):
        return True
    is_under_name = (
        block.title and not block.stated
        if line.level
        else at and above.may_be_title and not line.is_after_gap
    )
    pattern = rf"(?:game|combat)?(?:stat(?:s|istics|block))(?:(?:and)?combat)?|(?:{fold(plan.kind)}|npc)\d*"
    return bool(is_under_name and re.fullmatch(pattern, words))


def _is_within(block: Block, outer: Block) -> bool:
    return block.level > outer.level or not block.title or block.level == outer.level == LOWEST_LEVEL


def _is_named_for(above: Block, block: Block) -> bool:
    if not (above.title and block.title):
        return False
    words, name = (fold(plain(each.text)).removeprefix("the") for each in (above.title, block.title))
    return words in (name, f"{name}s", f"{name}es")


def _read(line: TextLine, plan: Plan) -> ReadLine:
    if section := plan.lines.section(line):
        return ReadLine(line, section=section)
    return _stating(line, plan.lines.read(line), plan)


def _stating(line: TextLine, statements: list[Statement], plan: Plan) -> ReadLine:
    targets = [target for each in statements for target in plan.lines.targets(each)]
    required = {(own.name, key) for own, key in targets if own.is_required and not own.is_list}
    return ReadLine(line, statements, None, {(own.name, key) for own, key in targets}, required)


def _goes_on(block: Block, read: ReadLine) -> bool:
    """Whether a line that reads as stats is more of this block's."""
    if not block.stated or read.required & block.stated:
        return False
    is_clear, is_new = read.statements[0].is_clear, not read.stated & block.stated
    if block.section and (block.section.parts or block.section.type == "prose"):
        is_tag = (
            is_new and ":" in read.line.text[:30] and read.line.is_after_gap and not read.line.ends_sentence
        )
        return is_clear and (bool(read.required) or is_tag)
    # Bullets under a stat line are about the creature, even if they start as a stat would.
    above = block.lines[-1]
    if read.line.marker not in ("", "|", above.line.marker) or (read.line.marker and not above.statements):
        return is_clear and is_new and all(each.target or each.match for each in read.statements)
    is_near = any(each.statements for each in block.lines[-_MOST_LINES_BETWEEN_STATS:])
    is_marked = read.line.text[0] in "*_" or ":" in read.line.text[:30] or bool(read.required)
    return (bool(above.statements) and (is_clear or is_new)) or (
        is_new and (is_near or (is_clear and is_marked))
    )


def _opens(reads: list[ReadLine], start: int, plan: Plan) -> bool:
    """Whether enough stats follow for a stat block, since prose may start as a stat would."""
    stated: Stated = set()
    between, has_required = 0, False
    for read in reads[start : start + _MOST_LINES_OF_STATS]:
        between = 0 if read.statements else between + 1
        is_other = read.required & stated or (read.may_be_title and (read.line.level or not has_required))
        if (
            is_other
            or between > _MOST_LINES_BETWEEN_STATS
            or (between and not reads[start].statements[0].is_clear)
        ):
            break
        stated, has_required = stated | read.stated, has_required or bool(read.required)
    return plan.is_enough({name for name, _ in stated})


def _from_last_title(block: Block) -> Block:
    """Starts a block that has no heading, at the last short line since the stats of the one before."""
    for index in reversed(range(len(block.lines))):
        if block.lines[index].statements or block.lines[index].section:
            break
        if block.lines[index].may_be_title:
            title, *following = block.lines[index:]
            del block.lines[index:]
            return Block(replace(title.line, level=0), following, passed=block.passed)
    if block.title or block.stated:
        return Block()
    lines, block.lines = block.lines, []
    return Block(None, lines)


def _heading_above(block: Block, following: Block) -> list[Block]:
    """Plain text may have a heading before a title: right above it, or over the lore of the same name."""
    for index in reversed(range(1, len(block.lines))):
        read = block.lines[index]
        if read.statements or read.section:
            break
        heading = Block(read.line, block.lines[index + 1 :])
        is_bare = not heading.lines and read.line.has_capitals
        if read.may_be_title and following.title and (is_bare or _is_named_for(heading, following)):
            del block.lines[index:]
            return [heading]
    return []


def _below_heading(block: Block) -> list[Block]:
    """Where plain titles follow a heading, the first stat block has one too. The heading is a chapter's."""
    first = next((index for index, read in enumerate(block.lines) if read.statements), 0)
    if not (first and block.lines[first - 1].may_be_title):
        return []
    below = Block(block.lines[first - 1].line, block.lines[first:], block.stated)
    block.lines, block.stated = block.lines[: first - 1], set()
    return [below]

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
_MOST_LINES_OF_LORE = 15
"""Among the stats, in a kind with signs."""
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
    is_item: bool = False
    """Whether it is a part of the section that it opens."""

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
        return title + [
            ReadLine(read.line, section=read.section, is_item=read.is_item) for read in self.lines
        ]


def blocks_in(lines: Sequence[TextLine], plan: Plan) -> list[Block]:
    """All the text, cut at each title. Some of the blocks may state nothing."""
    reads = [_read(line, plan) for line in lines]
    reads[:-1] = (
        ReadLine(read.line) if _is_name(read, below, plan) else read for read, below in pairwise(reads)
    )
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
        if plan.has_own_items and block.stated and not read.statements and (line.is_quoted or not line.level):
            # Bold or framed words name an item.
            read, is_heading = replace(read, line=replace(line, level=0)), False
        if is_heading and not (read.section or read.statements):
            blocks.append(Block(line))
            continue
        if plan.has_passages and block.stated and _is_plain_heading(reads, at, block):
            below = reads[min(at + 1, len(reads) - 1)]
            # A running head may stand in the middle of a block.
            if not below.section or any(below.line.text == each.line.text for each in block.lines):
                blocks.append(Block(replace(line, level=min(block.level, LOWEST_LEVEL - 1))))
            continue
        if ("name", "") in read.stated and (line.level or len(read.stated) > 1 or block.stated):
            is_new = line.level or _opens(reads, at, plan)
            blocks += [block := Block(line)] if is_new else []
            read = read if is_new else ReadLine(line)
        elif not read.statements:
            read = read if block.stated else replace(read, stated=set())
        elif _goes_on(block, read, plan) and not (plan.signs and block.section and _opens(reads, at, plan)):
            pass
        elif _opens(reads, at, plan):
            if not plan.is_enough(block.fields) and not plan.has_needed(block.fields):
                block.lines, block.stated = [ReadLine(each.line) for each in block.lines], set()
            if block.stated or not block.title or (plan.signs and _ends_in_title(block)):
                following = _from_last_title(block, plan)
                if following.title and block.level < LOWEST_LEVEL:
                    blocks += _below_heading(block)
                blocks += _heading_above(block, following)
                blocks.append(block := following)
            block.section = None
        elif plan.has_passages and block.stated and plan.lines.labels.is_all_stats(line.text):
            pass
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
            block.lines[:0] = _take_lore_of(block, last) if last else []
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
    """A name over again, tags or words such as `Stat Block` under it, or the head of a table of stats."""
    line, following = reads[at].line, reads[min(at + 1, len(reads) - 1)]
    if reads[at].statements or len(line.text) > 80:
        return False
    if line.rule:
        return bool(following.statements or following.is_item or plan.lines.in_passing(following.line))
    if block.title and not block.lines and re.fullmatch(r"(?:#[^\W\d][\w/-]* ?)+", line.written):
        return True
    words, above = fold(plain(line.text)), reads[at - 1]
    if at and above.may_be_title and not line.level and words == fold(plain(above.line.text)):
        return True
    is_under_name = (
        block.title and not plan.has_needed(block.fields)
        if line.level
        else at and above.may_be_title and not line.is_after_gap
    )
    pattern = rf"(?:game|combat)?(?:stat(?:s|istics|block))(?:(?:and)?combat)?|(?:{fold(plan.kind)}|npc)\d*"
    return bool(is_under_name and re.fullmatch(pattern, words))


def _is_plain_heading(reads: list[ReadLine], at: int, block: Block) -> bool:
    """By its looks, among passages."""
    line, above, below = reads[at].line, reads[at - 1], reads[at + 1 : at + 2]
    if not reads[at].may_be_title or re.search("[,(]", line.text) or (above.section and not above.is_item):
        return False
    if line.is_after_gap:
        return line.has_capitals or (len(line.text.split()) < 6 and bool(below))
    label = next((each for each in reversed(block.lines) if each.section), None)
    is_in_list = label and not label.is_item and not above.line.ends_sentence
    return line.has_capitals and not is_in_list and (above.line.ends_sentence or above.is_item)


def _is_within(block: Block, outer: Block) -> bool:
    return block.level > outer.level or not block.title or block.level == outer.level == LOWEST_LEVEL


def _is_named_for(above: Block, block: Block) -> bool:
    return bool(above.title) and _is_name_of(block, above.first.text)


def _is_name_of(block: Block, text: str) -> bool:
    words, name = (
        fold(plain(each)).removeprefix("the") for each in (text, block.title.text if block.title else "")
    )
    return bool(name) and words in (name, f"{name}s", f"{name}es")


def _take_lore_of(block: Block, last: Block) -> list[ReadLine]:
    """Between two frames, the lore of the second starts at a paragraph with its name in bold."""
    end = max((at for at, read in enumerate(last.lines) if read.line.is_quoted), default=len(last.lines))
    for at, read in enumerate(last.lines[end + 1 :], end + 1):
        if read.line.is_after_gap and any(_is_name_of(block, e[0]) for e in _BOLD.finditer(read.line.text)):
            last.lines, lore = last.lines[:at], last.lines[at:]
            return lore
    return []


def _read(line: TextLine, plan: Plan) -> ReadLine:
    if own := plan.lines.names.fields.get(plan.hooks.opens(line.parts[0] if line.parts else line)):
        return ReadLine(line, section=own, stated={(own.name, "")}, is_item=True)
    if section := plan.lines.section(line):
        return ReadLine(line, section=section)
    return _stating(line, plan.lines.read(line), plan)


def _is_name(read: ReadLine, below: ReadLine, plan: Plan) -> bool:
    """`Gear Guardian` starts with a label, but it stands over the line that opens a stat block."""
    if not (read.statements and below.statements) or read.statements[0].is_clear:
        return False
    first = next((own.name for own in plan.lines.names.fields.values() if own.name in plan.required), "")
    is_over_first = below.statements[0].match and (first, "") in below.required
    return bool(is_over_first) and read.line.has_capitals and is_title(read.line.text)


def _stating(line: TextLine, statements: list[Statement], plan: Plan) -> ReadLine:
    targets = [target for each in statements for target in plan.lines.targets(each)]
    required = {(own.name, key) for own, key in targets if own.is_required and not own.is_list}
    return ReadLine(line, statements, None, {(own.name, key) for own, key in targets}, required)


def _goes_on(block: Block, read: ReadLine, plan: Plan) -> bool:
    """Whether a line that reads as stats is more of this block's."""
    if not block.stated or read.required & block.stated:
        return False
    is_clear, is_new = read.statements[0].is_clear, not read.stated & block.stated
    if block.section and plan.has_passages:
        is_whole = all(each.target for each in read.statements)
        return is_clear and is_new and is_whole and (block.lines[-1].is_item or not block.lines[-1].section)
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
            or (stated and ("name", "") in read.stated and plan.signs)
            or between > (_MOST_LINES_OF_LORE if plan.signs else _MOST_LINES_BETWEEN_STATS)
            or (between and not reads[start].statements[0].is_clear)
        ):
            break
        stated, has_required = stated | read.stated, has_required or bool(read.required)
    return plan.is_enough({name for name, _ in stated})


def _ends_in_title(block: Block) -> bool:
    """Whether its heading is a chapter's, with a name of its own below the lore."""
    return len(block.lines) > 1 and block.lines[-1].may_be_title and block.lines[-2].line.ends_sentence


def _from_last_title(block: Block, plan: Plan) -> Block:
    """Starts a block that has no heading, at the last short line since the stats of the one before."""
    for index in reversed(range(len(block.lines))):
        if block.lines[index].statements or block.lines[index].section:
            break
        is_under_title = index and block.lines[index - 1].may_be_title and plan.lines.has_loose_words
        if block.lines[index].may_be_title and not (is_under_title and "," in block.lines[index].line.text):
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

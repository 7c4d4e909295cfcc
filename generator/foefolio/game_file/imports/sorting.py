"""Sorts a stat block's lines into its fields."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from foefolio.content.problems import quoted
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.text.items import as_sentence, cut, part_of
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.passages import Passage
from foefolio.convert.text.plain import plain
from foefolio.game_file.fields import Field
from foefolio.game_file.imports.blocks import LOWEST_LEVEL, Block
from foefolio.game_file.imports.endings import page_start, take_lore
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.passages import put_passages
from foefolio.game_file.imports.plans import Plan
from foefolio.game_file.imports.sections import holds_named_prose, put_section
from foefolio.game_file.imports.splitting import ItemReader, start_of
from foefolio.game_file.imports.statements import STAT, Statement
from foefolio.game_file.imports.strays import doubt_stats, has_unknown_label, respelt

_AFTER_ITEMS = re.compile(r"(?<=[a-z)]\.) (?=[A-Z])")
_HAS_DICE = re.compile(r"\b\d*d\d", re.IGNORECASE)
_RULES = re.compile(r"\dd\d|\bDC \d|Actions?\b")
_LONGEST_ITEM = 40
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b")


def put_lines(plan: Plan, block: Block, filling: Filling) -> None:
    stats = [index for index, read in enumerate(block.lines) if read.statements] or [0]
    is_framed = bool(block.stated) and block.lines[stats[0]].line.is_quoted
    lore, rest = "description", plan.rest.name if plan.rest else ""
    # A heading that names no field is more of a list of prose, but it is never the name of an action.
    other = lore if holds_named_prose(plan.rest) else rest
    sections, loose = (
        [Passage(lore if block.stated else rest, filling.position)],
        Passage("", filling.position),
    )
    level, is_outside, end, head_end = 0, False, stats[-1], _head_end(plan, block, stats[-1])
    for index, read in enumerate(block.lines):
        line, is_item = read.line, read.is_item and index > stats[0]
        for statement in read.statements:
            if statement.target and statement.target == plan.lines.tail:
                _put_tail(plan, statement.target[0], statement.text, filling)
            elif plan.lines.has_loose_words and not (statement.target or statement.match):
                loose.lines.append(TextLine(statement.text.position, statement.text.text))
            else:
                put_statement(statement, filling, plan.has_passages)
        leaves_frame = (
            is_framed and not line.is_quoted and (line.is_after_gap or is_outside) and index > stats[0]
        )
        is_aside = line.opens_quote or (
            any(not each.level for each in sections[-1].lines[:1]) and other == lore
        )
        if is_item and read.section:
            if not _holds_item(sections[-1], read.section.name, plan):
                sections.append(Passage(read.section.name, line.position))
            level = max(line.level - 1, 0)
        elif read.section and not read.is_item:
            sections.append(Passage(read.section.name, line.position, heading=line))
            level = line.level or LOWEST_LEVEL
            if plain(line.text).rstrip(": ").endswith(")") and not _put_opening(plan, filling, line):
                filling.keep(line.text, line.position, "No pattern reads its brackets")
        elif read.statements and index == stats[0]:
            sections.append(Passage(rest, line.position))
            level = 0
        elif (line.level and (line.level <= level or not level or (is_aside and not plan.has_own_items))) or (
            leaves_frame and not is_outside
        ):
            sections.append(Passage(lore if index < stats[0] else other, line.position))
            level = 0
        is_outside = leaves_frame
        if read.statements or (read.section and not read.is_item):
            continue
        is_by_stats = stats[0] < index < stats[-1] or (index == end + 1 and not line.is_after_gap)
        is_stray = not (level or is_item) and (is_by_stats or index == end + 1)
        if is_stray and (statements := respelt(plan, line, block.fields, filling)):
            for statement in statements:
                put_statement(statement, filling)
            end = max(end, index)
        elif plan.lines.has_loose_words and index < head_end and not is_item:
            (loose if _is_loose(line, sections[0].lines[-1:]) else sections[0]).lines.append(line)
        elif plan.has_passages or is_item:
            sections[-1].lines.append(line)
        elif is_stray and is_by_stats and has_unknown_label(plan, line):
            filling.keep(line.text, line.position, "No field has this label")
            end = max(end, index)
        elif is_by_stats and (tail := plan.lines.tail) and _is_all_items(filling.reader(tail[0]), line):
            filling.put(tail, line)
        elif other == lore and stats[0] < index < stats[-1] and not level and _is_lore(line):
            filling.put((filling.names.fields[lore], ""), line)
        else:
            sections[-1].lines.append(line)
    sections += [loose] if loose.lines else []
    if plan.has_passages:
        put_passages(plan, sections, filling)
    else:
        _put_sections(plan, sections, block, filling)


def _head_end(plan: Plan, block: Block, last_stat: int) -> int:
    """What stands before the first item is no item, if items are framed or the block has few stats."""
    first = next((at for at, read in enumerate(block.lines) if read.is_item and at > last_stat), last_stat)
    is_clear = first > last_stat and (block.lines[first].line.is_quoted or not plan.has_needed(block.fields))
    return first if is_clear else last_stat


def _holds_item(section: Passage, name: str, plan: Plan) -> bool:
    """Under its own heading, another list may be numbered just as the named one is."""
    is_alike = section.heading and all(map(plan.hooks.opens, section.lines[:1]))
    return section.label == name or bool(is_alike and section.label != "description" and plan.has_passages)


def _is_loose(line: TextLine, lore_above: list[TextLine]) -> bool:
    """A few words, or a label that the game lacks, and not a part of the lore."""
    if (start := start_of(line.text)) and start.marks and start.stop == ":":
        return True
    is_wrapped = not line.is_after_gap and any(not each.ends_sentence for each in lore_above)
    return not (line.ends_sentence or is_wrapped or line.level) and len(line.text.split()) < 7


def _put_sections(plan: Plan, sections: list[Passage], block: Block, filling: Filling) -> None:
    fields = filling.names.fields
    last_stat = next((read.line for read in reversed(block.lines) if read.statements), None)
    last = next((each for each in reversed(sections) if each.label not in ("description", "")), sections[0])
    own, has_reader = fields.get(last.label), last.label in plan.hooks.readers
    if (
        holds_named_prose(own)
        and not has_reader
        and (page := last.lines[(start := page_start(last.lines)) :])
    ):
        text = "\n\n".join(line.text for line in page)
        filling.keep(text, page[0].position, "It follows the stat block's last sentence", lines=page)
        del last.lines[start:]
    may_run_on = own and own.is_list and last.lines and not (has_reader and last.lines[0].is_quoted)
    if may_run_on and (
        lore := take_lore(last.lines, block.first.text[:80], holds_named_prose(own), plan.hooks, filling)
    ):
        sections.insert(1, Passage("description", lore[0].position, lore))
        filling.assume_description(lore[0].position)
    for section in (section for section in sections if section.lines):
        lines, is_lore = section.lines, section.label == "description"
        is_below = is_lore and last_stat and lines[0].position > last_stat.position
        if is_below and lines[0].level and any(_RULES.search(line.text) for line in lines):
            section = _under_unknown_heading(plan, section, filling)
            lines = section.lines
        if read := plan.hooks.readers.get(section.label):
            if section.label:
                doubt_stats(plan, section, filling)
            read(section.unjoined, filling)
        elif not (is_lore and all(line.level for line in lines)):
            put_section(filling, fields.get(section.label), lines, partial(_put_opening, plan, filling))


def _under_unknown_heading(plan: Plan, section: Passage, filling: Filling) -> Passage:
    """What has dice under `Epic Actions` is taken for the actions of a creature that has had none."""
    heading, *lines = section.lines
    words = plain(heading.text).partition("(")[0].split()
    own = plan.lines.section(replace(heading, text=words[-1])) if words and lines else None
    has_dice = any(_HAS_DICE.search(line.text) for line in lines)
    if not (own and holds_named_prose(own) and has_dice) or own.name in filling.values:
        filling.assume_description(heading.position)
        return section
    cause = f"No field is called {quoted(plain(heading.text))}, so what is under it is put in `{own.name}`."
    filling.notes.warn(heading.position, "assumed", cause, "Move it, if it belongs elsewhere.")
    return Passage(own.name, heading.position, lines, heading)


def _is_lore(line: TextLine) -> bool:
    """Whole sentences, with no name before them."""
    start = start_of(text := plain(line.text))
    return line.is_after_gap and text.endswith(".") and not (start and start.has_capitals)


def _put_tail(plan: Plan, own: Field, text: Scalar, filling: Filling) -> None:
    """What follows the numbers of a stat line. Words that are none of its items go with the lines below."""
    rest = plan.rest if plan.rest and plan.rest.type == "prose" else None
    first, *sentences = cut(text, _AFTER_ITEMS) or [text]
    others = [replace(sentences[0], text=" ".join(each.text for each in sentences))] if sentences else []
    for item in filling.reader(own).items(first):
        words = plain(item.text.text)
        if rest and not (item.match or filling.names.find(words.strip("().")) or _HAS_DICE.search(words)):
            others.insert(len(others) - bool(sentences), item.text)
        elif fields := filling.item(own, item, first):
            filling.add(own, [fields], item.text.position)
    for each in others:
        if rest:
            filling.put((rest, ""), replace(each, text=as_sentence(each.text)))
            cause = f"{quoted(plain(each.text))} is none of `{own.name}`, so it is put in `{rest.name}`."
            filling.notes.warn(each.position, "assumed", cause, "Move it, if it belongs elsewhere.")
        else:
            filling.keep(each.text, each.position, f"It fits no pattern of `{own.name}`")


def _is_all_items(reader: ItemReader, line: TextLine) -> bool:
    """Such as a line of attacks under the stat line."""
    matches = (item.match for item in reader.items(line))
    return ":" not in line.text and all(m and len(m.captures) > 1 and m.end < _LONGEST_ITEM for m in matches)


def _put_opening(plan: Plan, filling: Filling, text: Scalar) -> bool:
    """What introduces a list may hold a number, as `It can take two such actions` does."""
    digits = _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.index(word[0]) + 1), text.text)
    patterns = [pattern for pattern in plan.lines.patterns if "{_}" in pattern.text]
    for statement in (found := plan.lines.matched(Scalar(text.position, digits), patterns)):
        put_statement(statement, filling)
    return bool(found)


def put_statement(statement: Statement, filling: Filling, is_strict: bool = False) -> None:
    """If it `is_strict`, a second value for a required field is an error."""
    text, own = statement.text, statement.target[0] if statement.target else None
    if is_strict and own and own.is_required and not own.is_map and (first := filling.places.get(own.name)):
        cause = f"`{own.name}` is given twice, on lines {first.line} and {text.position.line}."
        filling.notes.error(text.position, "duplicate-key", cause, "Keep one of them.")
    elif statement.match:
        filling.put_match(statement.match, text)
    elif statement.target:
        filling.put(statement.target, text)
    elif (stat := STAT.fullmatch(plain(text.text))) and (meant := _meant(stat["after"] or "", filling)):
        cause = f"The game has no {quoted(stat['after'])}."
        at = part_of(text, "", stat.start("after")).position
        filling.notes.error(at, "no-match", cause, f"Did you mean `{meant}`?")
    else:
        filling.keep(text.text, text.position, "No pattern or field reads it")


def _meant(label: str, filling: Filling) -> str | None:
    """The missing field whose label differs from this one by a letter."""
    labels = (filling.names.fields[name].label for name in filling.missing)
    alike = (each for each in labels if len(each) == len(label))
    return next((each for each in alike if sum(a != b for a, b in zip(each, label, strict=True)) == 1), None)

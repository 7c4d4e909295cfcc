"""Drafts entries from Markdown or plain text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from foefolio.content.problems import Position, quoted
from foefolio.content.reading.yaml_tree import Mapping, Scalar
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Draft, proper_name
from foefolio.convert.records import as_text
from foefolio.convert.text.furniture import report_left_out, text_and_furniture
from foefolio.convert.text.items import as_sentence, cut, part_of
from foefolio.convert.text.labels import Labels
from foefolio.convert.text.lines import TextLine, joined, tables_and_lines, unjoined
from foefolio.convert.text.plain import plain
from foefolio.game_file.fields import Field
from foefolio.game_file.imports.blocks import LOWEST_LEVEL, Block, blocks_in, stat_blocks
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.from_data import draft_of, read_rows
from foefolio.game_file.imports.picking import pairs_of
from foefolio.game_file.imports.plans import Plan
from foefolio.game_file.imports.sections import holds_named_prose, lore_start, page_start, put_section
from foefolio.game_file.imports.sheets import record_of
from foefolio.game_file.imports.splitting import ItemReader, start_of
from foefolio.game_file.imports.statements import STAT, Statement
from foefolio.game_file.imports.strays import has_unknown_label, respelt
from foefolio.game_file.imports.tidying import without_local_links

_PAGE_SETTINGS = (
    *("title", "layout", "parent", "grand_parent", "has_children", "has_toc", "nav_order", "nav_exclude"),
    *("search_exclude", "permalink", "redirect_from", "slug", "date", "draft", "cssclasses", "statblock"),
)
_NATIVE = re.compile(r"^(?:system|kind):", re.MULTILINE)
_RUNS_ON = re.compile(r"\(|[a-z](?![\w ]{0,30}:|\w{0,30} [-+]?\d)")
_AFTER_ITEMS = re.compile(r"(?<=[a-z)]\.) (?=[A-Z])")
_HAS_DICE = re.compile(r"\b\d*d\d", re.IGNORECASE)
_RULES = re.compile(r"\dd\d|\bDC \d|Actions?\b")
_LONGEST_ITEM = 40
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b")


def read_text(plans: Sequence[Plan], document: Document) -> list[Draft]:
    if len(set(_NATIVE.findall(document.text))) == 2:
        return []
    front = document.front_matter
    lines: list[TextLine] = []
    dropped: list[TextLine] = []
    drafts: dict[Position, Draft] = {}
    covered: set[int] = set()
    plans = [plan for plan in plans if plan.is_read_from_text or document.is_game_named]
    for plan in plans:
        own, furniture = _lines(document, plan)
        blocks = blocks_in(own, plan)
        chosen = list(stat_blocks(blocks, plan, document.is_game_named, document.is_named))
        lines, dropped = (own, furniture) if chosen or not lines else (lines, dropped)
        if (
            not chosen
            and front
            and plan.is_enough(_put_front_matter(plan, front, plan.filling(front.position)))
        ):
            chosen = [_whole(blocks)]
        for block in chosen:
            draft = _draft(plan, block, front if len(chosen) == 1 else None, document)
            place = draft.fields.locate(("name",))
            if place not in drafts or (draft.fit or 0) > (drafts[place].fit or 0):
                drafts[place] = draft
            covered.update(
                each.position.line
                for each in (block.title, *block.passed, *(r.line for r in block.lines))
                if each
            )
    for head, *rows in tables_and_lines([each for each in lines if each.position.line not in covered]):
        headings = _headings(head, plans) if rows else []
        records = [record_of(headings, list(row.cells), row.position.line, "") for row in rows]
        if found := read_rows(plans, records, document):
            drafts |= {draft.fields.position: draft for draft in found}
            covered.update(row.position.line for row in (head, *rows))
    ordered = [drafts[place] for place in sorted(drafts)]
    if ordered:
        holder = next((each for each in ordered if not each.notes.failed), ordered[0])
        report_left_out(lines, covered, dropped, holder.notes)
    return ordered


def _headings(head: TextLine, plans: Sequence[Plan]) -> list[str]:
    """Those of a table with a row for each creature. Its first column names them, whatever heads that."""
    written = list(map(plain, head.cells))
    found = [next(filter(None, (plan.lines.labels.find(each) for plan in plans)), None) for each in written]
    headings = [own.field if own and not own.key else each for own, each in zip(found, written, strict=True)]
    return headings if "name" in headings or found[0] else ["name", *headings[1:]]


def _lines(document: Document, plan: Plan) -> tuple[list[TextLine], list[TextLine]]:
    """Those of the text, and those of its pages' furniture."""
    reader = plan.lines
    lines = unjoined(document.body)
    text, furniture = text_and_furniture(
        lines, reader.labels, lambda line: reader.section(line) or reader.read(line)
    )
    return joined(text, partial(_joint, reader.labels)), furniture


def _joint(labels: Labels, above: TextLine, line: TextLine) -> str:
    is_in_brackets = above.text.count("(") > above.text.count(")")
    if above.cells or line.level or line.cells:
        return ""
    if line.marker:
        # A sum or a sentence may wrap just before what looks like a list's mark.
        is_cut = is_in_brackets or (above.is_full and not above.marker and line.opening.strip() not in "-*•")
        is_cut = is_cut or (line.opening.strip() == "+" and not above.marker and above.text[-1].isdecimal())
        return " " if is_cut and not (line.is_after_gap or above.text.endswith((".", ":"))) else ""
    label = labels.find(plain(above.text)) if len(above.text) < 40 else None
    if label and not label.runs_on and not (above.level and label.holds != "number"):
        # A web page may put a value under its label.
        is_value = not labels.find(plain(line.text[:40])) and label.holds != "parts"
        return (" " if above.text.endswith(":") else ": ") * is_value
    runs_on = _RUNS_ON.match(line.text) and not above.text.endswith((".", ":"))
    if above.level or (line.is_after_gap and not (runs_on and above.is_full)):
        return ""
    if labels.find(f"{above.text.rpartition(' ')[2]} {line.text.partition(' ')[0]}"):
        return " "
    if labels.opens(line.text) and not above.is_unfinished:
        return ""
    if not above.is_unfinished and labels.opens(above.text) and labels.misspelt(plain(line.text[:60])):
        return ""
    if runs_on or ((above.is_unfinished or is_in_brackets) and line.text[0] not in "*_"):
        return " "
    start = start_of(line.text)
    is_new = (start and start.has_capitals) or line.text[0] in "*_" or above.text.endswith((".", ")"))
    return " " if above.is_full and not is_new and labels.opens(above.text) else labels.joint(above, line)


def _put_front_matter(plan: Plan, front: Mapping, filling: Filling) -> set[str]:
    filling.put_record(filling.picker.record(replace(plan.rule, where=()), front) or front)
    return set(filling.values)


def _whole(blocks: list[Block]) -> Block:
    first, *others = blocks or [Block()]
    for block in others:
        first.lines += block.as_prose()
    return first


def _draft(plan: Plan, block: Block, front: Mapping | None, document: Document) -> Draft:
    filling = plan.filling(block.first.position if block.title or block.lines else Position())
    _put_lines(plan, block, filling)
    if front:
        _put_front_matter(plan, front, filling)
        filling.picker.ignored.append((front, _PAGE_SETTINGS))
    title = block.title or (front and filling.picker.at(front, "title"))
    if "name" not in filling.values:
        stem = proper_name(PurePath(document.name).stem) if document.name else ""
        name = (
            plain(without_local_links(title, filling.notes)).rstrip(":")
            if isinstance(title, Scalar)
            else stem
        )
        name = _without_stat(plan, Scalar(filling.position, name), filling)
        filling.add(filling.names.fields["name"], name.title() if name.isupper() else name, filling.position)
    for key, written in pairs_of(front) if front else ():
        # Front matter may repeat what the stat block says.
        own, words = filling.names.find(key.text), as_text(written).lower()
        if own and words in (held := str(filling.values.get(own[0].name)).lower(), held.partition(" (")[0]):
            filling.picker.use(written)
    missing, guesses = len(filling.missing), sum(note.code == "assumed" for note in filling.notes.items)
    foreign = sum(
        not read.statements and bool(STAT.match(plain(read.line.text[:20]))) for read in block.lines
    )
    foreign += sum(bool(STAT.match(plain(text[:20]))) for text in filling.kept)
    if not foreign and block.stated:
        _assume(plan, filling)
    draft = draft_of(plan, filling, front, {})
    # What was assumed is no evidence for the game, and another game's numbers are evidence against it.
    understood = len(filling.values)
    doubt = foreign + guesses + (missing - len(filling.missing)) / 4
    return replace(draft, fit=(draft.fit or 0) * understood / max(1, understood + doubt))


def _without_stat(plan: Plan, title: Scalar, filling: Filling) -> str:
    """A title such as `Imp (CR 1)` may hold a number that is nowhere else."""
    found = re.fullmatch(
        rf"(.+?)[ ,:(-]+(({plan.lines.labels.of_numbers}):? [\d/]+)\)?( .+)?", title.text[:100]
    )
    if not found or plan.lines.labels[found[3]].field not in filling.missing:
        return title.text
    for statement in plan.lines.read(TextLine(title.position, found[2])):
        _put(statement, filling)
    if found[4]:
        filling.keep(found[4].strip(), title.position, "No field takes it")
    return found[1]


def _assume(plan: Plan, filling: Filling) -> None:
    values = {name: value for name, value in plan.assumed.items() if name not in filling.values}
    filling.values |= values
    if words := ", ".join(f"{filling.names.fields[name].label} {value}" for name, value in values.items()):
        cause = f"The stat block leaves some numbers out, so it is given {words}."
        filling.notes.warn(
            filling.position, "assumed", cause, "Change them in the new entry, if they differ."
        )


def _put_lines(plan: Plan, block: Block, filling: Filling) -> None:
    stats = [index for index, read in enumerate(block.lines) if read.statements] or [0]
    is_framed = bool(block.stated) and block.lines[stats[0]].line.is_quoted
    lore = filling.names.fields["description"]
    # A heading that names no field is more of a list of prose, but it is never the name of an action.
    other = lore if holds_named_prose(plan.rest) else plan.rest
    sections: list[tuple[Field | None, list[TextLine]]] = [(lore if block.stated else plan.rest, [])]
    level, is_outside, end = 0, False, stats[-1]
    for index, read in enumerate(block.lines):
        line = read.line
        for statement in read.statements:
            if statement.target and statement.target == plan.lines.tail:
                _put_tail(plan, statement.target[0], statement.text, filling)
            else:
                _put(statement, filling)
        leaves_frame = (
            is_framed and not line.is_quoted and (line.is_after_gap or is_outside) and index > stats[0]
        )
        is_aside = line.opens_quote or (any(not each.level for each in sections[-1][1][:1]) and other is lore)
        if read.section:
            sections.append((read.section, []))
            level = line.level or LOWEST_LEVEL
            if plain(line.text).rstrip(": ").endswith(")") and not _put_opening(plan, filling, line):
                filling.keep(line.text, line.position, "No pattern reads its brackets")
        elif read.statements and index == stats[0]:
            sections.append((plan.rest, []))
            level = 0
        elif (line.level and (line.level <= level or not level or is_aside)) or (
            leaves_frame and not is_outside
        ):
            sections.append((lore if index < stats[0] else other, []))
            level = 0
        is_outside = leaves_frame
        if read.statements or read.section:
            continue
        is_by_stats = stats[0] < index < stats[-1] or (index == end + 1 and not line.is_after_gap)
        is_stray = not level and (is_by_stats or index == end + 1)
        if is_stray and (statements := respelt(plan, line, block.fields, filling)):
            for statement in statements:
                _put(statement, filling)
            end = max(end, index)
        elif is_stray and is_by_stats and has_unknown_label(plan, line):
            filling.keep(line.text, line.position, "No field has this label")
            end = max(end, index)
        elif is_by_stats and (tail := plan.lines.tail) and _is_all_items(filling.reader(tail[0]), line):
            filling.put(tail, line)
        elif other is lore and stats[0] < index < stats[-1] and not level and _is_lore(line):
            filling.put((lore, ""), line)
        else:
            sections[-1][1].append(line)
    last, lines = next(((own, lines) for own, lines in reversed(sections) if own is not lore), (None, []))
    if holds_named_prose(last) and (page := lines[(start := page_start(lines)) :]):
        text = "\n\n".join(line.text for line in page)
        filling.keep(text, page[0].position, "It follows the stat block's last sentence", lines=page)
        del lines[start:]
    if holds_named_prose(last) and (prose := lines[(start := lore_start(lines)) :]):
        del lines[start:]
        sections.insert(1, (lore, prose))
        filling.assume_description(prose[0].position)
    for own, lines in sections:
        is_below = own is lore and lines and lines[0].position > block.lines[stats[-1]].line.position
        if is_below and lines[0].level and any(_RULES.search(line.text) for line in lines):
            filling.assume_description(lines[0].position)
        if own is not lore or not all(line.level for line in lines):
            put_section(filling, own, lines, partial(_put_opening, plan, filling))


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
        _put(statement, filling)
    return bool(found)


def _put(statement: Statement, filling: Filling) -> None:
    text = statement.text
    if statement.match:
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

"""Drafts entries from Markdown or plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from foefolio.content.problems import Position, quoted
from foefolio.content.reading.yaml_tree import Mapping, Scalar
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Draft, proper_name
from foefolio.convert.records import as_text
from foefolio.convert.text.items import part_of
from foefolio.convert.text.labels import Labels
from foefolio.convert.text.lines import TextLine, lines_of, tables_and_lines, with_small_tables_as_lines
from foefolio.convert.text.plain import plain
from foefolio.game_file.imports.blocks import LOWEST_LEVEL, Block, ReadLine, blocks_in
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.from_data import draft_of, read_rows
from foefolio.game_file.imports.plans import Plan, labels_of
from foefolio.game_file.imports.sections import put_section
from foefolio.game_file.imports.sheets import record_of
from foefolio.game_file.imports.tidying import without_local_links

_PAGE_SETTINGS = (
    *("title", "layout", "parent", "grand_parent", "has_children", "has_toc", "nav_order", "nav_exclude"),
    *("search_exclude", "permalink", "redirect_from", "slug", "date", "draft", "cssclasses", "statblock"),
)
_NATIVE = re.compile(r"^(?:system|kind):", re.MULTILINE)
_RUNS_ON = re.compile(r"\(|[a-z](?![\w ]{0,30}:|\w{0,30} [-+]?\d)")
_LABELLED = re.compile(r"[^\W\d][^:.]{0,30}: .{1,60}")


def read_text(plans: Sequence[Plan], document: Document) -> list[Draft]:
    if len(set(_NATIVE.findall(document.text))) == 2:
        return []
    joined = lines_of(document.body, partial(_joint, labels_of(plans)))
    lines, front = list(with_small_tables_as_lines(joined)), document.front_matter
    drafts: dict[int, Draft] = {}
    covered: set[int] = set()
    plans = [plan for plan in plans if plan.is_read_from_text or document.is_game_named]
    for plan in plans:
        blocks = blocks_in(lines, plan.lines)
        chosen = list(_stat_blocks(plan, blocks))
        if (
            not chosen
            and front
            and plan.is_enough(_put_front_matter(plan, front, plan.filling(front.position)))
        ):
            chosen = [_whole(blocks)]
        for block in chosen:
            draft = _draft(plan, block, front if len(chosen) == 1 else None, document)
            line = draft.fields.position.line
            if line not in drafts or (draft.fit or 0) > (drafts[line].fit or 0):
                drafts[line] = draft
            covered.update(
                each.position.line for each in (block.title, *(r.line for r in block.lines)) if each
            )
    for head, *rows in tables_and_lines([each for each in lines if each.position.line not in covered]):
        records = [
            record_of(list(map(plain, head.cells)), list(row.cells), row.position.line, "") for row in rows
        ]
        if found := read_rows(plans, records, document):
            drafts |= {draft.fields.position.line: draft for draft in found}
            covered.update(row.position.line for row in (head, *rows))
    ordered = [drafts[line] for line in sorted(drafts)]
    if ordered:
        _report_left_out(
            lines, covered, next((each for each in ordered if not each.notes.failed), ordered[0])
        )
    return ordered


def _joint(labels: Labels, above: TextLine, line: TextLine) -> str:
    if above.level or above.cells or line.level or line.marker or line.is_after_gap:
        return ""
    is_open = above.text.endswith(",") or above.text.count("(") > above.text.count(")")
    runs_on = _RUNS_ON.match(line.text) and not above.text.endswith((".", ":"))
    return " " if is_open or runs_on else labels.joint(above, line)


def _report_left_out(lines: Sequence[TextLine], covered: set[int], holder: Draft) -> None:
    is_reported = False
    for each in lines:
        is_left_out = not each.level and each.position.line not in covered
        if is_left_out and not is_reported:
            cause = f"The text from {quoted(plain(each.text))} on is in no stat block, so it is left out."
            holder.notes.warn(each.position, "left-out", cause, "Copy it to a page, if you want it.")
        is_reported = is_left_out


def _put_front_matter(plan: Plan, front: Mapping, filling: Filling) -> set[str]:
    filling.put_record(filling.picker.record(replace(plan.rule, where=()), front) or front)
    return set(filling.values)


def _whole(blocks: list[Block]) -> Block:
    first, *others = blocks or [Block()]
    for block in others:
        first.lines += _as_lines(block)
    return first


def _as_lines(block: Block) -> list[ReadLine]:
    is_own = block.title and not (block.lines and block.lines[0].line is block.title)
    return (
        [ReadLine(replace(block.title, level=block.level)), *block.lines]
        if block.title and is_own
        else block.lines
    )


def _stat_blocks(plan: Plan, blocks: list[Block]) -> Iterator[Block]:
    """Each takes in the lower headings that follow it."""
    last = None
    for block in blocks:
        stated = {name for name, _ in block.stated}
        if any(read.miss for read in block.lines) or plan.is_enough(stated):
            yield from [last] if last else []
            last = block
        elif last and (
            block.level > last.level or not block.title or block.level == last.level == LOWEST_LEVEL
        ):
            last.lines += _as_lines(block)
        elif last:
            yield last
            last = None
    yield from [last] if last else []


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
        filling.add(filling.names.fields["name"], name.title() if name.isupper() else name, filling.position)
    written = front and filling.picker.at(front, "name")
    if written and as_text(written) == filling.values.get("name"):
        filling.picker.use(written)
    return draft_of(plan, filling, front, {})


def _put_lines(plan: Plan, block: Block, filling: Filling) -> None:
    section, level = plan.rest, 0
    waiting: list[ReadLine] = []
    last_stat = max((index for index, read in enumerate(block.lines) if read.statements), default=0)
    for index, read in enumerate(block.lines):
        line = read.line
        if read.section or (line.level and line.level <= level):
            put_section(filling, section, waiting)
            section, level, waiting = read.section or plan.rest, (line.level or 6) if read.section else 0, []
        if read.miss:
            pattern, at = read.miss
            cause = (
                f"This looks like a stat line, but from here on it does not fit {quoted(pattern.text, 200)}."
            )
            mend = "Correct the line, or add a pattern for it to `read` in game.yaml."
            filling.notes.error(part_of(line, "", at).position, "no-match", cause, mend)
        for statement in read.statements:
            if statement.match:
                filling.put_match(statement.match, statement.text)
            elif statement.target:
                filling.put(statement.target, statement.text)
            else:
                filling.keep(statement.text.text, statement.text.position, "No pattern or field reads it")
        if read.statements or read.section or read.miss:
            continue
        is_by_stats = index < last_stat or (index == last_stat + 1 and not line.is_after_gap)
        if is_by_stats and not level and _LABELLED.fullmatch(plain(line.text)):
            filling.keep(line.text, line.position, "No field has this label")
        else:
            waiting.append(read)
    put_section(filling, section, waiting)

"""Drafts entries from Markdown or plain text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from foefolio.content.problems import Position
from foefolio.content.reading.yaml_tree import Mapping, Scalar
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Draft, Notes, proper_name
from foefolio.convert.records import as_text
from foefolio.convert.text.furniture import report_left_out, text_and_furniture
from foefolio.convert.text.lines import TextLine, joined, tables_and_lines, unjoined
from foefolio.convert.text.passages import with_labels_apart
from foefolio.convert.text.pictures import lines_without_pictures
from foefolio.convert.text.plain import plain
from foefolio.game_file.imports.blocks import Block, blocks_in, stat_blocks
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.from_data import draft_of, read_rows
from foefolio.game_file.imports.picking import pairs_of
from foefolio.game_file.imports.plans import Plan
from foefolio.game_file.imports.sheets import record_of
from foefolio.game_file.imports.sorting import put_lines, put_statement
from foefolio.game_file.imports.splitting import start_of
from foefolio.game_file.imports.statements import STAT
from foefolio.game_file.imports.tidying import without_local_links

_PAGE_SETTINGS = (
    *("title", "layout", "parent", "grand_parent", "has_children", "has_toc", "nav_order", "nav_exclude"),
    *("search_exclude", "permalink", "redirect_from", "slug", "date", "draft", "cssclasses", "statblock"),
)
_NATIVE = re.compile(r"^(?:system|kind):", re.MULTILINE)
_FOREIGN = re.compile(rf"{STAT.pattern}|[A-Z][a-z]+:? [-+]?\d+$|\d+$")
_TRAILING_SPACES = re.compile(r"(?<! ) +$", re.MULTILINE)
_RUNS_ON = re.compile(r"\(|[a-z](?![\w ]{0,30}:|\w{0,30} [-+]?\d)")


def read_text(plans: Sequence[Plan], document: Document) -> list[Draft]:
    if len(set(_NATIVE.findall(document.text))) == 2:
        return []
    front = document.front_matter
    lines: list[TextLine] = []
    dropped: list[TextLine] = []
    drafts: dict[Position, Draft] = {}
    covered: set[int] = set()
    plans = [plan for plan in plans if plan.is_read_from_text or document.is_game_named]
    if " \n" in document.text:
        document = replace(document, text=_TRAILING_SPACES.sub("", document.text))
    if not plans or (not (text := plans[0].hooks.reword(document)) and document.body):
        return []
    pictures = Notes()
    text = "\n".join(lines_without_pictures(text.split("\n"), 1, pictures))
    for plan in plans:
        own, furniture = _lines(text, plan)
        blocks = blocks_in(own, plan)
        chosen = list(stat_blocks(blocks, plan, document.is_game_named, document.is_named))
        lines, dropped = (own, furniture) if chosen or not lines else (lines, dropped)
        if (
            not chosen
            and front
            and not plan.has_own_items
            and plan.is_enough(_put_front_matter(plan, front, plan.filling(front.position)))
        ):
            chosen = [_whole(blocks)]
        for block in chosen:
            draft = _draft(plan, block, front if len(chosen) == 1 else None, document)
            draft = replace(draft, aggregated=len(chosen) > 1 and bool(plan.hooks.printed))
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
        if found := [plans[0].hooks.finish(each) for each in read_rows(plans, records, document)]:
            drafts |= {draft.fields.position: draft for draft in found}
            covered.update(row.position.line for row in (head, *rows))
    ordered = [drafts[place] for place in sorted(drafts)]
    if ordered:
        holder = next((each for each in ordered if not each.notes.failed), ordered[0])
        report_left_out(lines, covered, dropped, holder.notes)
        holder.notes.items += pictures.items
    return ordered


def _headings(head: TextLine, plans: Sequence[Plan]) -> list[str]:
    """Those of a table with a row for each creature. Its first column names them, whatever heads that."""
    written = list(map(plain, head.cells))
    found = [next(filter(None, (plan.lines.labels.find(each) for plan in plans)), None) for each in written]
    headings = [own.field if own and not own.key else each for own, each in zip(found, written, strict=True)]
    return headings if "name" in headings or found[0] else ["name", *headings[1:]]


def _lines(text: str, plan: Plan) -> tuple[list[TextLine], list[TextLine]]:
    """Those of the text, and those of its pages' furniture."""
    reader = plan.lines
    lines, furniture = text_and_furniture(
        unjoined(text), reader.labels, lambda e: plan.hooks.opens(e) or reader.section(e) or reader.read(e)
    )
    lines = joined(
        with_labels_apart(lines, reader.labels) if plan.has_passages else lines, partial(_joint, plan)
    )
    return [each for line in lines for each in reader.title_and_stats(line)], furniture


def _joint(plan: Plan, above: TextLine, line: TextLine) -> str:
    labels = plan.lines.labels
    is_in_brackets = above.text.count("(") > above.text.count(")")
    if above.cells or line.level or line.cells:
        return ""
    if plan.has_passages and re.fullmatch(f"{labels.of_passages} ?:", line.text):
        return ""
    if plan.hooks.opens(line) and not (above.is_unfinished or is_in_brackets or labels.lacks_number(above)):
        return ""
    if line.marker:
        # A sum or a sentence may wrap just before what looks like a list's mark.
        is_cut = is_in_brackets and line.text.count(")") > line.text.count("(")
        is_cut = is_cut or (above.is_full and not above.marker and line.opening.strip() not in "-*•")
        is_cut = is_cut or (line.opening.strip() == "+" and not above.marker and above.text[-1].isdecimal())
        return " " if is_cut and not (line.is_after_gap or above.text.endswith((".", ":"))) else ""
    label = labels.find(plain(above.text)) if len(above.text) < 40 and above.text[-1] != "." else None
    if label and not label.runs_on and not (above.level and label.holds != "number"):
        # A web page may put a value under its label.
        is_value = not labels.find(plain(line.text[:40])) and label.holds != "parts"
        return (" " if above.text.endswith(":") else ": ") * is_value
    runs_on = _RUNS_ON.match(line.text) and not above.text.endswith((".", ":"))
    if above.level or (line.is_after_gap and not (runs_on and above.is_full)):
        return ""
    last, first = above.text.rpartition(" ")[2], line.text.partition(" ")[0]
    if last[-1].isalpha() and labels.find(f"{last} {first}"):
        # "Its bonus" may end the line over a heading.
        return "" if last.islower() and labels.find(line.text) else " "
    if labels.opens(line.text) and not above.is_unfinished:
        return ""
    if not above.is_unfinished and labels.opens(above.text) and labels.misspelt(plain(line.text[:60])):
        return ""
    if runs_on or ((above.is_unfinished or is_in_brackets) and line.text[0] not in "*_"):
        return " "
    start = start_of(line.text)
    is_new = (start and start.has_capitals) or line.text[0] in "*_" or above.text.endswith((".", ")"))
    is_new = is_new or (plan.has_own_items and line.has_capitals)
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
    put_lines(plan, block, filling)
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
        filling.add(filling.names.fields["name"], name, filling.position)
    for key, written in pairs_of(front) if front else ():
        # Front matter may repeat what the stat block says.
        own, words = filling.names.find(key.text), as_text(written).lower()
        if own and words in (held := str(filling.values.get(own[0].name)).lower(), held.partition(" (")[0]):
            filling.picker.use(written)
    missing, guesses = len(filling.missing), sum(note.code == "assumed" for note in filling.notes.items)
    foreign = sum(
        not read.statements and bool(_FOREIGN.match(plain(read.line.text[:20]))) for read in block.lines
    )
    foreign += sum(bool(STAT.match(plain(text[:20]))) for text in filling.kept)
    if not foreign and block.stated:
        _assume(plan, filling)
    found = draft_of(plan, filling, front, {})
    draft = plan.hooks.finish(found)
    if (name := str(draft.fields.get("name", ""))).isupper():
        draft.fields["name"] = re.sub(r"(?<=['’])S\b", "s", name.title())
    # What was assumed is no evidence for the game, and another game's numbers are evidence against it.
    understood = len(filling.values)
    doubt = foreign + guesses + (missing - len(filling.missing)) / 4
    return replace(draft, fit=(found.fit or 0) * understood / max(1, understood + doubt))


def _without_stat(plan: Plan, title: Scalar, filling: Filling) -> str:
    """A title such as `Imp (CR 1)` may hold a number that is nowhere else."""
    found = re.fullmatch(
        rf"(.+?)[ ,:(-]+(({plan.lines.labels.of_numbers}):? [\d/]+)\)?( .+)?", title.text[:100]
    )
    if not found or plan.lines.labels[found[3]].field not in filling.missing:
        return title.text
    for statement in plan.lines.read(TextLine(title.position, found[2])):
        put_statement(statement, filling)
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

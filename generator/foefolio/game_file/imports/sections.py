"""Puts the lines under a heading, or those that nothing has read, into a field."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.drafts import Fields
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.plain import plain
from foefolio.game_file.fields import Field
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.splitting import Item, run_together, start_of
from foefolio.game_file.imports.tidying import is_blank, without_local_links
from foefolio.game_file.patterns import Match

_LABEL = re.compile(r"[^\W_][^.:,]{0,30}:(?= )")
OPENS_SENTENCE = re.compile(r"(?:An?|The|This|Its?|They|If|On|In|Each|He|She|Half|No|DC)\b")

PutOpening = Callable[[Scalar], bool]
"""Takes the line that opens a list of items, and says whether it has read it as a stat."""


def holds_named_prose(own: Field | None) -> bool:
    return bool(own and own.is_list and any(part.type == "prose" for part in own.parts.values()))


def put_section(
    filling: Filling, own: Field | None, section: Sequence[TextLine], put_opening: PutOpening
) -> None:
    lines = [replace(line, text=without_local_links(line, filling.notes)) for line in section]
    if not (lines := [line for line in lines if line.text]):
        return
    position = lines[0].position
    if own is None:
        mend = "Move it in the new entry, or name a field for such text with `rest` in game.yaml."
        filling.keep(_markdown(lines), position, "No pattern reads it", mend, lines)
    elif holds_named_prose(own):
        filling.add(own, _items(filling, own, lines, put_opening), position)
    elif own.type == "prose" and own.is_list:
        items = [_markdown([replace(first, marker=""), *more]) for first, *more in _grouped(lines)]
        filling.add(own, items, position)
    elif own.type == "prose":
        filling.add(own, paragraphs(lines), position)
    elif own.is_list or own.is_map or own.type == "words":
        for line in lines:
            filling.put((own, ""), line)
    else:
        filling.put((own, ""), Scalar(position, " ".join(line.text for line in lines)))


def _markdown(lines: Sequence[TextLine]) -> str:
    """As an entry's prose, which has no headings."""
    pieces = []
    # A list that was nested in another has lost that.
    margin = min((_indent(line) for line in lines if line.marker), default=0)
    for last, line in zip([None, *lines], lines, strict=False):
        text = f"**{plain(line.text)}**" if line.level else line.text
        if line.cells and not (last and last.cells and not line.is_after_gap):
            text += "\n" + "|---" * len(line.cells) + "|"
        is_alike = last and not last.level and bool(last.marker) >= bool(line.marker)
        gap = "\n" if is_alike and not (line.is_after_gap or line.level or _is_emphasised(line)) else "\n\n"
        is_listed = last and last.marker and line.marker and not line.is_after_gap
        pieces += ["\n" if is_listed else gap, "" if line.cells else line.marker.expandtabs(4)[margin:], text]
    return "".join(pieces[1:])


def _is_emphasised(line: TextLine) -> bool:
    return line.text.startswith(("*", "_"))


def _grouped(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """A paragraph or bullet, with its wrapped lines and the bullets under it."""
    groups: list[list[TextLine]] = []
    for line in lines:
        first = groups[-1][0] if groups else None
        is_next = first and not first.marker and groups[-1][-1].ends_sentence and not groups[-1][-1].is_full
        starts_anew = line.is_after_gap or line.level or _is_emphasised(line) or is_next
        is_wrapped = not starts_anew and line.marker in ("", "|")
        is_nested = first and first.marker and _indent(line) > _indent(first) + 1
        if first and (is_wrapped or is_nested or (first.level and len(groups[-1]) == 1 and not line.level)):
            groups[-1].append(replace(line, marker=line.marker.lstrip()))
        else:
            groups.append([line])
    return groups


def _indent(line: TextLine) -> int:
    marker = line.marker.expandtabs(4)
    return len(marker) - len(marker.lstrip())


def starts_paragraph(above: TextLine, line: TextLine) -> bool:
    """Text that is copied from a PDF has no gaps, but the last line of a paragraph is short."""
    if line.is_after_gap or line.marker or line.level or above.level:
        return True
    label = _LABEL.match(plain(line.text[:60]))
    if label and (above.text.endswith(":") or re.search(r"[\d(]|at will", label[0].lower())):
        return not above.is_unfinished
    return not above.is_full and (above.ends_sentence or _is_emphasised(line)) and not label


def paragraphs(lines: Sequence[TextLine]) -> str:
    unwrapped: list[TextLine] = []
    for above, line in zip([None, *lines], lines, strict=False):
        if above and not starts_paragraph(above, line):
            unwrapped[-1] = replace(unwrapped[-1], text=f"{unwrapped[-1].text} {line.text}")
        else:
            unwrapped.append(line if line.marker else replace(line, is_after_gap=True))
    return _markdown(unwrapped)


def _may_start_item(line: TextLine, item: Sequence[TextLine], is_named: bool) -> bool:
    """By its looks beside the item before. A line that starts none goes on with that."""
    first, above, start = item[0], item[-1], start_of(line.text)
    if line.level or not is_named:
        return bool(line.level or (start and (start.marks or start.has_capitals)) or line.marker)
    if first.level or (line.marker and line.marker != first.marker):
        return False
    usual = start_of(first.text)
    if not (start and usual):
        return not (usual and usual.marks) and (line.is_after_gap or bool(line.marker))
    if start.marks and line.marker:
        return True
    if start.marks:
        is_lesser = len(start.marks) < len(usual.marks)
        lists_options = first.text.endswith(":") or " following " in first.text
        is_alike = start.stop == usual.stop or (start.stop != ":" and len(start.marks) > 1)
        is_alike = is_alike and (bool(start.stop) or not start.rest[:1].islower())
        return (is_alike or len(start.marks) > 2) and not (
            is_lesser and (lists_options or len(start.marks) < 2)
        )
    if usual.marks:
        return False
    is_short = len(start.name.partition("(")[0].split()) < 4 and not OPENS_SENTENCE.match(start.name)
    is_name = start.has_capitals or (is_short and start.name[0].isupper() and starts_paragraph(above, line))
    is_in_list = any(_LABEL.match(each.text) and each.text[0].isdecimal() for each in item[-3:])
    is_after_end = above.ends_sentence or line.is_after_gap or not above.is_full or is_in_list
    is_alike = start.stop in (usual.stop, "") and (bool(start.rest) or above.ends_sentence)
    return is_name and is_alike and is_after_end and not above.is_unfinished


def _ends_opening(above: TextLine, line: TextLine) -> bool:
    return line.is_after_gap or (
        (above.ends_sentence or not above.is_full) and _may_start_item(line, [above], False)
    )


def _apart(line: TextLine, is_whole_section: bool) -> list[TextLine]:
    """The items on a line. Beside other lines, only if they all open alike, as attacks do."""
    items = run_together(line)
    if is_whole_section or (len(items) > 1 and _open_alike(items)):
        return [replace(line, text=each.text, is_after_gap=True) for each in items]
    return [line]


def _open_alike(items: Sequence[Scalar]) -> bool:
    starts = (start_of(each.text) for each in items)
    labels = (start and _LABEL.match(plain(start.rest[:60])) for start in starts)
    last_words = {label[0].split()[-1] if label else "" for label in labels}
    return len(last_words) == 1 and "" not in last_words


def _items(filling: Filling, own: Field, lines: Sequence[TextLine], put_opening: PutOpening) -> list[Fields]:
    reader = filling.reader(own)
    groups: list[tuple[Match | None, list[TextLine]]] = []
    if put_opening(lines[0]):
        rest = (at for at, line in enumerate(lines) if at and _ends_opening(lines[at - 1], line))
        lines = lines[next(rest, len(lines)) :]
    lines = [each for line in lines for each in _apart(line, len(lines) == 1)]
    for line in lines:
        match, before = groups[-1] if groups else (None, [line])
        may_start = _may_start_item(line, before, match is not None) or len(lines) == 1
        # A heading is read as a name with text still to come.
        found = reader.match(f"**{plain(line.text)}**" if line.level else line.text) if may_start else None
        start = start_of(line.text)
        if line.marker and not (start and (start.marks or start.has_capitals)):
            found = found if found and len(found.captures) > 2 else None
        if found or not groups or (line.marker and not match):
            groups.append((found, [line]))
        else:
            before.append(line)
    items, prose = [], reader.prose or ""
    for match, (first, *more) in groups:
        text = Scalar(first.position, paragraphs([replace(first, marker=""), *more]), plain=False)
        if match and (fields := filling.item(own, Item(first, match), first)):
            opening = replace(first, text=fields.get(prose, "").removeprefix("…"), marker="", level=0)
            fields[prose] = paragraphs([opening, *more]).strip()
            items.append(Fields(fields.position, fields.places, **fields))
        elif first.marker.strip() == "-" and "name" in own.parts:
            name = f"{own.label.removesuffix('s')} {len(items) + 1}"
            filling.notes.warn(
                first.position, "assumed", f"This has no name, so it is called {name}.", "Name it."
            )
            items.append(Fields(first.position, {}, name=name, **{prose: text.text}))
        elif not is_blank(own, text.text):
            filling.keep(text.text, text.position, f"Each of `{own.name}` needs a name", lines=[first, *more])
    return items

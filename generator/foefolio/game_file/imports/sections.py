"""Puts the lines under a heading, or those that nothing has read, into a field."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.drafts import Fields
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.plain import plain
from foefolio.game_file.fields import Field
from foefolio.game_file.imports.blocks import ReadLine
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.splitting import Item
from foefolio.game_file.imports.tidying import is_blank, without_local_links


def put_section(filling: Filling, own: Field | None, section: Sequence[ReadLine]) -> None:
    lines = [replace(read.line, text=without_local_links(read.line, filling.notes)) for read in section]
    if not (lines := [line for line in lines if line.text]):
        return
    position = lines[0].position
    if own is None:
        mend = "Move it in the new entry, or name a field for such text with `rest` in game.yaml."
        filling.keep(_markdown(lines), position, "No pattern reads it", mend)
    elif own.is_list and own.parts and filling.reader(own).prose:
        filling.add(own, _items(filling, own, lines), position)
    elif own.type == "prose" and own.is_list:
        items = [_markdown([replace(first, marker=""), *more]) for first, *more in _grouped(lines)]
        filling.add(own, items, position)
    elif own.type == "prose":
        filling.add(own, _markdown(lines), position)
    elif own.is_list or own.is_map or own.type == "words":
        for line in lines:
            filling.put((own, ""), line)
    else:
        filling.put((own, ""), Scalar(position, " ".join(line.text for line in lines)))


def _markdown(lines: Sequence[TextLine]) -> str:
    """As an entry's prose, which has no headings."""
    pieces = []
    for last, line in zip([None, *lines], lines, strict=False):
        text = f"**{plain(line.text)}**" if line.level else line.text
        if line.cells and not (last and last.cells and not line.is_after_gap):
            text += "\n" + "|---" * len(line.cells) + "|"
        is_alike = last and not last.level and bool(last.marker) >= bool(line.marker)
        gap = "\n" if is_alike and not (line.is_after_gap or line.level or _is_emphasised(line)) else "\n\n"
        is_listed = last and last.marker and line.marker and not line.is_after_gap
        pieces += ["\n" if is_listed else gap, "" if line.cells else line.marker, text]
    return "".join(pieces[1:])


def _is_emphasised(line: TextLine) -> bool:
    return line.text.startswith(("*", "_"))


def _grouped(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """A paragraph or bullet, with its wrapped lines and the bullets under it."""
    groups: list[list[TextLine]] = []
    for line in lines:
        first = groups[-1][0] if groups else None
        starts_anew = line.is_after_gap or line.level or _is_emphasised(line)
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


def _items(filling: Filling, own: Field, lines: Sequence[TextLine]) -> list[Fields]:
    """Where items start with a heading or emphasis, a line that does not goes on with the one before."""
    reader = filling.reader(own)
    has_headings = any(line.level for line in lines)
    has_emphasis = any(map(_is_emphasised, lines))
    groups: list[tuple[Item, list[TextLine]]] = []
    for line in lines:
        is_under_heading = bool(groups) and has_headings and groups[-1][1][0].level > 0
        is_inner = bool(groups) and bool(line.marker) and line.marker != groups[-1][1][0].marker
        may_start = line.level or not (is_under_heading or is_inner or has_emphasis > _is_emphasised(line))
        # A heading is read as a name with text still to come.
        texts = [f"{plain(line.text).rstrip(':.')}{stop} \u2026" for stop in ":."]
        matches = map(reader.match, texts if line.level else [line.text])
        match = next(filter(None, matches), None) if may_start else None
        if match or not groups:
            groups.append((Item(line, match), [line]))
        else:
            groups[-1][1].append(line)
    items = []
    for item, (first, *more) in groups:
        if item.match is None:
            item = Item(Scalar(first.position, _markdown([first, *more])), None)
        if not is_blank(own, item.text.text) and (fields := filling.item(own, item, item.text)):
            prose = reader.prose or ""
            start = [] if first.level else [TextLine(first.position, fields.get(prose, ""))]
            fields[prose] = _markdown([*start, *more]).strip()
            items.append(Fields(fields.position, fields.places, **fields))
    return items

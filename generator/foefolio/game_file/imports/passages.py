"""Finds where each labelled passage ends, in a kind whose only unlabelled text is its description."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from foefolio.content.problems import Position, suggest
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.text.lines import BULLET, TextLine, is_title
from foefolio.convert.text.passages import Passage
from foefolio.game_file.fields import Field
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.plans import Plan
from foefolio.game_file.imports.sections import put_section
from foefolio.game_file.imports.strays import doubt_stats

_LORE, _GUESSED_LORE = "description", "(guessed)"
_UNKNOWN_LABEL = re.compile(r"([A-Z][A-Za-z]*(?: [A-Za-z]+)?) ?:")
_ITALIC = re.compile(r"([*_])(?=\S)([^*_]+)\1")
_TO_KEEP = "To keep it, label it `Notes:` in its block."


def put_passages(plan: Plan, sections: Sequence[Passage], filling: Filling) -> None:
    """After a description that has no gap before it, the next paragraph is the book's own."""
    parts = [part for section in sections for part in _paragraphs(plan, section.unjoined) if part.lines]
    seen: set[str] = set()
    outside: list[TextLine] = []
    for passage in _with_lore_apart(plan, parts):
        first, is_lore = passage.heading or passage.lines[0], passage.label in (_LORE, _GUESSED_LORE)
        is_repeated = (
            passage.label in seen and first.is_after_gap and passage.heading and ":" not in first.text
        )
        is_awaited = plan.hooks.opens(passage.lines[0]) and passage.label not in seen
        is_after_all = is_lore and _GUESSED_LORE in seen and not passage.heading
        if (outside or is_repeated or is_after_all) and not is_awaited:
            outside += filter(None, (passage.heading, *passage.lines))
            continue
        seen.add(passage.label)
        if passage.label == _GUESSED_LORE:
            filling.assume_description(passage.position)
        doubt_stats(plan, passage, filling)
        _put(plan, passage, filling.names.fields.get(_LORE if is_lore else passage.label), filling)
    if outside:
        filling.leave_out(outside, _TO_KEEP)


def _paragraphs(plan: Plan, section: Passage) -> Iterator[Passage]:
    """A gap ends a passage, and so does a label that the game lacks."""
    current = replace(section, lines=[])
    for above, line in zip([None, *section.lines], section.lines, strict=False):
        is_item = plan.hooks.opens(line)
        is_cut = above and (above.is_unfinished or (line.text[0].islower() and not above.ends_sentence))
        is_open = not (is_cut or is_item) and bool(above or not section.heading)
        is_in_item = any(map(plan.hooks.opens, current.lines[:1])) and not line.is_after_gap
        italic = _ITALIC.fullmatch(line.text) if current.label == _LORE else None
        if is_item and current.label != section.label:
            label = section.label
        elif is_open and not is_in_item and _UNKNOWN_LABEL.match(line.text):
            label = ""
        elif is_open and line.is_after_gap and not BULLET.match(line.text):
            label = _LORE
        elif not (above or section.heading or italic or is_item) and line.position > section.position:
            label = _GUESSED_LORE
        else:
            current.lines.append(replace(line, text=italic[2] if italic else line.text, is_after_gap=False))
            continue
        yield current
        current = Passage(label, line.position, [replace(line, text=italic[2]) if italic else line])
    yield current


def _with_lore_apart(plan: Plan, passages: Sequence[Passage]) -> Iterator[Passage]:
    """A description may follow a list with no gap, or close the passages."""
    is_guessed = False
    for passage, following in pairwise([*passages, Passage(_LORE, Position())]):
        own, at = plan.lines.names.fields.get(passage.label), len(passage.lines)
        starts = [index for index, line in enumerate(passage.lines) if plan.hooks.opens(line)]
        is_last = following.label == _LORE or plan.hooks.opens(following.lines[0])
        if starts and is_last and len(starts) == starts[-1] + 1:
            # Where every item has one line, the last has one too. After a description, that must be a name.
            last = Passage("", passage.position, passage.lines[starts[-1] :])
            if not is_guessed or (
                len(starts) > 1 and is_title(last.lines[0].text.lstrip("0123456789-–—.) "))
            ):
                at = starts[-1] + last.new_thought(False, True)
        elif own and own.name != _LORE and not starts and (is_last or own.name in plan.commas):
            at = passage.new_thought(bool(own.parts) or own.name in plan.commas, False)
        yield replace(passage, lines=passage.lines[:at])
        if lore := passage.lines[at:]:
            yield Passage(_GUESSED_LORE, lore[0].position, lore)
        is_guessed = is_guessed or bool(lore) or passage.label == _GUESSED_LORE


def _put(plan: Plan, passage: Passage, own: Field | None, filling: Filling) -> None:
    if own is None:
        mend = suggest(passage.text.partition(":")[0], filling.names.fields, "")
        filling.keep(passage.text, passage.position, "No field takes it", mend, passage.lines)
    elif passage.is_nothing:
        return
    elif read := plan.hooks.readers.get(own.name):
        read(passage, filling)
    elif own.name in plan.commas and not (own.type == "prose" and BULLET.match(passage.text)):
        filling.add(own, [item.removeprefix("and ") for _, item in passage.items()], passage.position)
    elif own.type == "prose" and own.is_list:
        filling.add(own, passage.statements(), passage.position)
    elif own.type == "prose":
        filling.put((own, ""), Scalar(passage.position, passage.text))
    else:
        put_section(filling, own, passage.lines, lambda line: False)

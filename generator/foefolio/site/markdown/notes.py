"""Respells Obsidian's inline footnotes and its further kinds of task, for Python-Markdown's extensions."""

from __future__ import annotations

import re

from foefolio.content.prose.parsed import parse, replaced
from foefolio.content.prose.rules import INLINE_NOTE, TASK

_OTHER_TASK = re.compile(rf"^[ >]*(?:[-*+]|\d{{1,9}}[.)]) +{TASK.pattern}", re.M)


def respelled(lines: list[str]) -> list[str]:
    text = parse("\n".join(lines))
    changes = []
    notes: list[str] = []
    for note in INLINE_NOTE.finditer(text.masked) if "^[" in text.text else ():
        if text.position(note.start()).line in text.lines:
            label = f"[^inline-{len(notes) + 1}]"
            changes.append((*note.span(), label))
            notes.append(f"\n\n{label}: " + re.sub(r"\n[ >]*", " ", text.text[slice(*note.span("note"))]))
    for task in _OTHER_TASK.finditer(text.text):
        if task["state"] not in " xX" and text.position(task.start()).line in text.lines:
            changes.append((*task.span("state"), " "))
    return (replaced(text.text, changes) + "".join(notes)).split("\n")


def with_labelled_boxes(markup: str) -> str:
    return markup.replace(
        '<input type="checkbox" disabled', '<input type="checkbox" aria-label="Done" disabled'
    )

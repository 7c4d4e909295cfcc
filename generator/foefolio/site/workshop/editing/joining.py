"""Joins what was typed in the form and what was typed in the text before the compiler had started."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import NamedTuple

SET_ASIDE = "# From the form: "


class _Change(NamedTuple):
    start: int
    end: int
    lines: list[str]

    def meets(self, other: _Change) -> bool:
        return self.start < other.end and other.start < self.end


def joined(base: str, by_form: str, typed: str) -> str:
    """Both sets of changes to `base`. Where both changed a line, the form's becomes a last comment."""
    if base in (by_form, typed):
        return typed if base == by_form else by_form
    lines = base.split("\n")
    own = _changes(lines, typed)
    made = [change for change in _changes(lines, by_form) if change not in own]
    clashing = [change for change in made if any(map(change.meets, own))]
    changes = [change for change in made if change not in clashing] + own
    changes.sort(key=lambda change: change[:2])
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return with_set_aside("\n".join(lines), [line for change in clashing for line in change.lines])


def with_set_aside(text: str, lines: list[str]) -> str:
    comments = "".join(f"{SET_ASIDE}{line.strip()}\n" for line in lines)
    return text.removesuffix("\n") + f"\n{comments}" if lines else text


def _changes(lines: list[str], text: str) -> list[_Change]:
    """Lines that were changed one for one are taken singly, so that neighbours do not clash."""
    after, changes = text.split("\n"), []
    for tag, start, end, first, last in SequenceMatcher(None, lines, after, autojunk=False).get_opcodes():
        if tag != "equal" and end - start == last - first:
            changes += [_Change(at, at + 1, [line]) for at, line in enumerate(after[first:last], start)]
        elif tag != "equal":
            changes.append(_Change(start, end, after[first:last]))
    return changes

"""Pictures in another tool's text, which are reported and not imported."""

from __future__ import annotations

import re

from foefolio.content.problems import Position, quoted
from foefolio.convert.drafts import Notes

LINK = r"\[(?P<words>[^\[\]\n]{0,300})\]\((?P<address>(?:[^()\s]|\([^()\s]*\)){0,500})(?: \"[^\"\n]*\")?\)"
# Homebrewery puts a picture's styles after it.
_PICTURE = re.compile(
    rf"!(?:\[\[(?P<embed>[^\[\]|\n]{{1,300}})(?:\|[^\[\]\n]{{0,300}})?\]\]|{LINK})"
    r"(?: ?\{[^{}\n]{1,300}\})?"
)


def leave_out_picture(name: str, position: Position, notes: Notes) -> None:
    cause = f"The picture {quoted(name)} is not imported."
    notes.warn(position, "picture-left-out", cause, "Add it to the entry with `image`.")


def without_pictures(text: str, start: Position, notes: Notes) -> str:
    """A picture in a text of several lines is reported at the text's start."""
    for found in _PICTURE.finditer(text):
        position = start if "\n" in text else Position(start.line, start.column + found.start())
        leave_out_picture(found["embed"] or found["address"] or found["words"], position, notes)
    return _PICTURE.sub("", text)


def lines_without_pictures(lines: list[str], first: int, notes: Notes) -> list[str]:
    return [
        without_pictures(line, Position(number), notes).rstrip() if "![" in line else line
        for number, line in enumerate(lines, first)
    ]

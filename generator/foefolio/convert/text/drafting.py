"""Puts labelled values into an entry's fields, and keeps what has no place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.problems import Position, quoted
from foefolio.convert.drafts import Fields, Notes
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.plain import plain


@dataclass
class Drafting:
    """One entry on its way in."""

    position: Position
    notes: Notes = field(default_factory=Notes, kw_only=True)
    kept: list[str] = field(default_factory=list, kw_only=True)

    def __post_init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.places: dict[str, Position] = {}

    def extend(self, name: str, items: Iterable[Any], position: Position) -> None:
        """Adds to a list."""
        self.places.setdefault(name, position)
        self.values.setdefault(name, []).extend(items)

    def keep(
        self, text: str, position: Position, why: str, mend: str = "", lines: Sequence[TextLine] = ()
    ) -> None:
        """`lines` are those that the text was on, if it may have wrapped."""
        if text:
            self.kept.append(text)
            cause = f"{_span(lines)}{why}, so {quoted(plain(text))} is kept in `notes`."
            self.notes.warn(position, "kept-as-text", cause, mend or "Move it or remove it in the new entry.")

    def assume_description(self, position: Position) -> None:
        cause = "The text from here on is taken as the description."
        self.notes.warn(position, "assumed", cause, "If it belongs to the line before, move it.")

    def leave_out(self, lines: Sequence[TextLine], mend: str) -> None:
        text = " ".join(line.text for line in lines)
        cause = f"{_span(lines)}{quoted(text)} is not part of a stat block, so it is left out."
        self.notes.warn(lines[0].position, "left-out", cause, mend)

    def fields(self, kind: str) -> Fields:
        notes = "\n\n".join(filter(None, (self.values.get("notes"), *self.kept)))
        return Fields(self.position, self.places, **{"kind": kind, **self.values, "notes": notes})


def _span(lines: Sequence[TextLine]) -> str:
    """The paste box marks every line of a message that starts so."""
    numbers = [max(line.position.line, line.last_line) for line in lines]
    is_wrapped = numbers and numbers[-1] > lines[0].position.line
    return f"Lines {lines[0].position.line} to {numbers[-1]}: " if is_wrapped else ""

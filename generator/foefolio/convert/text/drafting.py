"""Puts labelled values into an entry's fields, and keeps what has no place."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.problems import Position, quoted
from foefolio.convert.drafts import Fields, Notes
from foefolio.convert.text.labels import Labels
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

    def put_numbers(self, lines: Iterable[TextLine], labels: Labels) -> None:
        """Words among the numbers qualify them, so such a line is kept as well."""
        for line in lines:
            for stat in labels.stat.finditer(line.text):
                own, _, key, _ = labels[stat["name"]]
                name, at = key or own, line.after(stat.start()).position
                held = self.values.setdefault(own, Fields(at, self.places)) if key else self.values
                if name in held:
                    first = self.places.get(name, self.position)
                    cause = f"`{name}` is given twice, on lines {first.line} and {at.line}."
                    self.notes.error(at, "duplicate-key", cause, "Keep one of them.")
                if dice := re.match(r"[dD]\d+", line.text[stat.end("value") :]):
                    cause = f"{quoted(stat[0] + dice[0])} is dice, but an entry takes a whole number there."
                    self.notes.error(at, "wrong-type", cause, "Roll them or take their average.")
                held[name], self.places[name] = stat["value"], at
            if not labels.is_all_stats(line.text):
                self.keep(line.text, line.position, "It is not wholly understood")

    def put_title(self, title: str) -> None:
        """A heading's capitals are no part of the name."""
        self.values["name"] = string.capwords(title) if title.isupper() else title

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

    def leave_out(self, lines: Sequence[TextLine]) -> None:
        text = " ".join(line.text for line in lines)
        cause = f"{_span(lines)}{quoted(text)} is not part of a stat block, so it is left out."
        self.notes.warn(lines[0].position, "left-out", cause, "To keep it, label it `Notes:` in its block.")

    def fields(self, kind: str) -> Fields:
        notes = "\n\n".join(filter(None, (self.values.get("notes"), *self.kept)))
        return Fields(self.position, self.places, **{"kind": kind, **self.values, "notes": notes})


def _span(lines: Sequence[TextLine]) -> str:
    """The paste box marks every line of a message that starts so."""
    numbers = [max(line.position.line, line.last_line) for line in lines]
    is_wrapped = numbers and numbers[-1] > lines[0].position.line
    return f"Lines {lines[0].position.line} to {numbers[-1]}: " if is_wrapped else ""

"""Changes the damage and the potencies in a tier's text, and leaves the rest of its words alone."""

from __future__ import annotations

import re
from collections.abc import Sequence

from foefolio.game.rules import frozen, number, plus
from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE
from foefolio.systems.draw_steel.rules.reading.clauses import MARKUP, POTENCY

_POTENCY = re.compile(POTENCY)
_DICE = re.compile(r"(?P<dice>(?P<count>\d*)d\d+) ?(?P<modifier>[+−-] ?\d+)?", re.IGNORECASE)


@frozen
class Edit:
    start: int
    was: str
    now: str

    @property
    def end(self) -> int:
        return self.start + len(self.was)


def moved_amount(amount: int, by: int) -> int:
    """No amount falls below 1, and none stays none."""
    return max(amount + by, 1) if amount else 0


def damage_edit(text: str, by: int) -> Edit | None:
    """For the first amount. With dice, what is added to them moves."""
    hidden = {at for match in MARKUP.finditer(text) for at in range(*match.span())}
    places = [at for at in range(len(text)) if at not in hidden]
    if not (match := DAMAGE.search("".join(text[at] for at in places).replace("\u00a0", " "))):
        return None
    start = places[match.start("amount")]
    was = text[start : places[match.end("amount") - 1] + 1]
    if len(was) != len(match["amount"]):
        # Formatting splits the amount, as in `[[2d6]] + 3`, and would be lost.
        return None
    if not by:
        return Edit(start, was, was)
    if dice := _DICE.fullmatch(match["amount"]):
        modifier = max(_whole(dice["modifier"] or "0") + by, 1 - int(dice["count"] or 1))
        return Edit(start, was, f"{dice['dice']} {plus(modifier)}" if modifier else dice["dice"])
    return Edit(start, was, str(moved_amount(_whole(was), by)))


def potency_edits(text: str, by: int) -> list[Edit]:
    """A potency such as `M<WEAK` needs none, since it follows the highest characteristic."""
    marks = (mark for mark in _POTENCY.finditer(text) if mark["value"][-1].isdecimal())
    return [
        Edit(mark.start("value"), mark["value"], number(_whole(mark["value"]) + by) if by else mark["value"])
        for mark in marks
    ]


def edited(text: str, edits: Sequence[Edit]) -> str:
    for edit in sorted(edits, key=lambda each: -each.start):
        text = text[: edit.start] + edit.now + text[edit.end :]
    return text


def _whole(written: str) -> int:
    return int(re.sub("[−–]", "-", re.sub("[, ]", "", written)))

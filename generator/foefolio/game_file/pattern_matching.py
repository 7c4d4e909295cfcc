"""Runs a pattern over text. No step is tried twice at one place, so the work grows only as the text does."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from foefolio.convert.text.plain import ALIKE, PlainText
from foefolio.engine.frozen import frozen
from foefolio.game_file.pattern_syntax import Optional, Part, Slot, Words
from foefolio.game_file.pattern_types import SPELLINGS

# Types that only code can give a slot.
TEXT_OR_NOTHING = "text or nothing"
NOTED = "noted"
"""A number or dice, and any text after it."""
OR_BLANK = "?"
"""After a type, as in `number?`: a dash or `none` will do in its place."""

_STEPS_IN_OPENING = 4
_LETTER = r"[^\W\d_]"
_BOUNDARY = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))(?:(?<!\d)|(?!\d))"
BOUNDARY = re.compile(_BOUNDARY)
_PIECE = re.compile(rf"\s*({_LETTER}+|\d+|\S)")
_AMOUNT_START = re.compile(r"\s*(?:[-+] ?|d)?[\d\u00bc-\u00be\u2150-\u215e]", re.IGNORECASE)
_SPACE = re.compile(r"\s*")
_LITERAL = re.compile(rf"({_LETTER}+)([:,]|(?=\s))?|\d+|\s+|.", re.DOTALL)


@frozen
class Take:
    """Takes one of some spellings or, with none, any text."""

    spellings: tuple[re.Pattern[str], ...]
    slot: Slot | None = None
    type: str = "text"


@frozen
class MaySkip:
    to: int


@frozen
class Skip:
    to: int


Step = Take | MaySkip | Skip
Taken = tuple[Take, int, int]
_Trail = tuple[Taken, "_Trail"] | None


def steps_of(parts: Sequence[Part], types: Mapping[str, str], first: int = 0) -> list[Step]:
    steps: list[Step] = []
    for part in parts:
        if isinstance(part, Optional):
            inner = steps_of(part.parts, types, first + len(steps) + 1)
            steps += [MaySkip(first + len(steps) + 1 + len(inner)), *inner]
        elif isinstance(part, Words):
            steps.append(Take((re.compile(_literal(part.plain), re.IGNORECASE),)))
        else:
            type = part.type or types.get(part.name, "text")
            if type == TEXT_OR_NOTHING:
                steps.append(MaySkip(first + len(steps) + 2))
            if part.type is None and type.endswith(OR_BLANK):
                inner = steps_of([part], {part.name: type.removesuffix(OR_BLANK)})
                blank = first + len(steps) + 3
                steps += [MaySkip(blank), *inner, Skip(blank + 1), Take(_choices("none|n/a|-"))]
            else:
                steps.append(Take(_choices(type) if "|" in type else SPELLINGS.get(type, ()), part, type))
    return steps


def opening_of(steps: Sequence[Step]) -> str:
    """A regular expression for the first few steps, which matches wherever the whole may."""
    opening, at = "", 0
    while at < min(len(steps), _STEPS_IN_OPENING):
        end = step.to if isinstance(step := steps[at], MaySkip) else at + 1
        taken = steps[at + isinstance(step, MaySkip) : end]
        if not all(spelt := [*map(_spelt, taken)]):
            break
        opening += f"(?:{''.join(spelt)}){'?' * isinstance(step, MaySkip)}"
        at = end
    return opening


def _spelt(step: Step) -> str:
    if not (isinstance(step, Take) and step.spellings):
        return ""
    return r"\s*+" * bool(step.slot) + f"(?:{'|'.join(each.pattern for each in step.spellings)})"


def _choices(type: str) -> tuple[re.Pattern[str], ...]:
    choices = sorted(filter(None, type.split("|")), key=len, reverse=True)
    return tuple(re.compile(_literal(choice) + _BOUNDARY, re.IGNORECASE) for choice in choices)


def _literal(words: str) -> str:
    """Spaces are free, except within a word. So is the colon or comma after a word of the pattern's own."""
    pieces = []
    for token in _LITERAL.finditer(words.translate(ALIKE)):
        if token[0].isspace():
            pieces.append(_BOUNDARY)
            continue
        text = token[1] or token[0]
        pieces.append(r"\s*+" + ("[x\u00d7]" if text in ("x", "\u00d7") else re.escape(text)))
        if token[2] is not None:
            pieces.append(_BOUNDARY + (r"(?:\s*+[,;.|])?+" if token[2] == "," else r"(?:\s*+:)?+"))
    return "".join(pieces)


class Search:
    """One pattern on one text. It remembers its dead ends from one start to the next."""

    def __init__(self, steps: Sequence[Step], plain: PlainText, end: int | None) -> None:
        """With `end`, a match must reach just that far."""
        self._steps, self._plain, self._end = steps, plain, end
        self._text = plain.text[:end]
        self._tried: set[tuple[int, int, int]] = set()
        self.furthest = (0, 0)
        """The last step that any try has reached, and the first place at which it did."""

    def run(self, start: int) -> tuple[int, list[Taken]] | None:
        """Where a match from `start` ends, and what its slots took."""
        # A step, a place, where the text that the step is taking began (or -1), and what is taken so far.
        waiting: list[tuple[int, int, int, _Trail]] = [(0, start, -1, None)]
        while waiting:
            index, at, began, trail = waiting.pop()
            state = (index, at, self._plain.depths[began] if began >= 0 else -1)
            if state in self._tried:
                continue
            self._tried.add(state)
            if index > self.furthest[0]:
                self.furthest = (index, at)
            if index < len(self._steps):
                waiting += reversed(list(self._onward(index, at, began, trail)))
            elif at == self._end or (self._end is None and at > start and BOUNDARY.match(self._text, at)):
                taken = []
                while trail:
                    taken.append(trail[0])
                    trail = trail[1]
                return at, taken[::-1]
        return None

    def _onward(
        self, index: int, at: int, began: int, trail: _Trail
    ) -> Iterator[tuple[int, int, int, _Trail]]:
        """The ways to go on, the best first."""
        step, text = self._steps[index], self._text
        if isinstance(step, MaySkip):
            yield index + 1, at, -1, trail
            yield step.to, at, -1, trail
        elif isinstance(step, Skip):
            yield step.to, at, -1, trail
        elif step.spellings:
            if step.slot and (space := _SPACE.match(text, at)):
                at = space.end()
            for found in filter(None, (spelling.match(text, at) for spelling in step.spellings)):
                yield index + 1, found.end(), -1, ((step, at, found.end()), trail) if step.slot else trail
        elif began >= 0 or step.type != NOTED or _AMOUNT_START.match(text, at):
            # Text is as short as it can be, and does not end inside brackets that it opened.
            depths = self._plain.depths
            if began >= 0 and depths[at] <= depths[began]:
                yield index + 1, at, -1, ((step, began, at), trail)
            if piece := _PIECE.match(text, at):
                is_last = self._end is not None and index == len(self._steps) - 1
                yield (
                    index,
                    len(text) if is_last else piece.end(),
                    piece.start(1) if began < 0 else began,
                    trail,
                )

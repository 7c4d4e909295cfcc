"""Splits a row's result into its words, dice and links."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from foefolio.content.project import Project
from foefolio.content.prose import syntax
from foefolio.engine.dice.prose import dice_in

_STAND_IN = "\ufffc"
"""Holds the place of a link while Markdown is read."""
_TIMES = re.compile(r"(?<=[\d)%\ufffc]) ?[×x] ?\Z|\Z")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = re.compile(rf"(?<![^\s(])(?:\d{{1,4}}|{'|'.join(_NUMBERS)})\Z", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Dice:
    expression: str


@dataclass(frozen=True)
class Link:
    link: syntax.WikiLink
    count: str = ""
    """The number or dice just before it."""
    times: str = ""
    """The `×` between the two, if there is one."""


Piece = str | Dice | Link


def pieces_of(result: str, project: Project, every_die: bool = True) -> list[Piece]:
    """Without `every_die`, dice roll only at the start, before a link, or as `[[2d4]]`."""
    result = result.replace(_STAND_IN, "")
    matches = [match for match in syntax.extras_in(result) if match["link"]]
    for match in reversed(matches):
        result = result[: match.start()] + _STAND_IN + result[match.end() :]
    runs = " ".join(syntax.plain_text(result, project).split()).split(_STAND_IN)
    pieces: list[Piece] = []
    # A link that stood in another's address has gone with it.
    for run, match in zip(runs[:-1], matches, strict=False):
        link = syntax.WikiLink.parse(match["link"])
        if link.is_dice:
            pieces += [*_with_dice(run, every_die, not pieces), Dice(link.target)]
        else:
            _add_link(pieces, run, link, every_die)
    return [*pieces, *_with_dice(runs[-1], every_die, not pieces)]


def _add_link(pieces: list[Piece], before: str, link: syntax.WikiLink, every_die: bool) -> None:
    times = _TIMES.search(_STAND_IN + before)
    sign = times[0] if times else ""
    words = before.removesuffix(sign).rstrip()
    last = next((found for found in dice_in(words) if found.end == len(words)), None)
    if last:
        count, before = last.expression, words[: last.start]
    elif number := _COUNT.search(words):
        written, before = number[0].lower(), words[: number.start()]
        count = str(_NUMBERS.index(written) + 2) if written in _NUMBERS else written
    elif not words and pieces and isinstance(earlier := pieces[-1], Dice):
        count, before = earlier.expression, ""
        pieces.pop()
    else:
        count = ""
    pieces += [*_with_dice(before, every_die, not pieces), Link(link, count, sign.strip() if count else "")]


def _with_dice(text: str, every_die: bool, at_start: bool) -> Iterator[Piece]:
    done = 0
    for start, end, expression in dice_in(text):
        # `a sword (d8)` says what the sword rolls later.
        is_wanted = not text.endswith("(", 0, start) if every_die else at_start and start == 0
        if is_wanted:
            yield from filter(None, [text[done:start], Dice(expression)])
            done = end
    if text[done:]:
        yield text[done:]

"""Splits a row's result into its words, dice and links."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from foefolio.content.project import Project
from foefolio.content.prose import syntax
from foefolio.content.schemas.written import RANGE, dice_between
from foefolio.engine.dice.prose import dice_in
from foefolio.engine.frozen import frozen

_STAND_IN = "\ufffc"
"""Holds the place of a link while Markdown is read."""
_TIMES = re.compile(r"(?<=[\d)%\ufffc]) ?[×x] ?\Z|\Z")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = re.compile(rf"(?<![^\s(])(?:{RANGE.pattern}|\d{{1,4}}|{'|'.join(_NUMBERS)})\Z", re.IGNORECASE)
_LABELS = frozenset({"level", "lvl", "lv", "rank", "grade", "cr", "hd", "dc", "room", "area", "page", "size"})
"""Words that a number belongs to, as in `Level 3`."""
# The small words, units and plurals that show a number to be about something else: `2d6 coins and a`.
_NO_ADJECTIVE = (
    r"an?|the|one|some|each|their|and|or|but|then|plus|of|with|in|on|at|by|to|from|for|per|near|under|over|if"
    r"|behind|inside|beside|around|ago|later|away|foot|feet|ft|inch|mile|yard|meter|metre|year|day|hour"
    r"|[csgphx]p|hd|gold|damage|men|women|people|children|\w*[^\Wsu]s"
)
_ADJECTIVE = rf"(?!(?:{_NO_ADJECTIVE})\b)[^\W\d][\w'’-]*(?: \d+)?"
_ADJECTIVES = re.compile(rf" {_ADJECTIVE}(?:(?:,| and)? {_ADJECTIVE}){{0,2}} ", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"( ?\(?[x×] ?| \((?=\d+\)))(\d*d\d+(?:[-+]\d+)?|\d{1,4})(?![\w/]|[.,]\d)")
_REACH = 80


@frozen
class Dice:
    expression: str
    counts: syntax.WikiLink | None = None
    """The link whose number it is, where words stand between the two."""


@frozen
class Link:
    link: syntax.WikiLink
    count: str = ""
    """The number or dice just before it."""
    times: str = ""
    """The `×` between the two, if there is one."""
    is_counted_apart: bool = False


Piece = str | Dice | Link


def pieces_of(result: str, project: Project, every_die: bool, labels: Set[str]) -> list[Piece]:
    """Without `every_die`, dice roll only at the start, before a link, or as `[[2d4]]`.

    `labels` are what the site's games call their numbers, in small letters.
    """
    result = result.replace(_STAND_IN, "")
    matches = [match for match in syntax.extras_in(result) if match["link"]]
    for match in reversed(matches):
        result = result[: match.start()] + _STAND_IN + result[match.end() :]
    runs = " ".join(syntax.plain_text(result, project).split()).split(_STAND_IN)
    pieces: list[Piece] = []
    # A link that stood in another's address has gone with it.
    for at, match in enumerate(matches[: len(runs) - 1]):
        link = syntax.WikiLink.parse(match["link"])
        if link.is_dice:
            pieces += [*_with_dice(runs[at], every_die, not pieces), Dice(link.target)]
            continue
        _add_link(pieces, runs[at], link, every_die, _LABELS | labels)
        after = _COUNT_AFTER.match(runs[at + 1])
        if after and pieces[-1] == Link(link):
            pieces[-1:] = [Link(link, is_counted_apart=True), after[1], Dice(after[2], link)]
            runs[at + 1] = runs[at + 1][after.end() :]
    return [*pieces, *_with_dice(runs[-1], every_die, not pieces)]


def _add_link(
    pieces: list[Piece], before: str, link: syntax.WikiLink, every_die: bool, labels: Set[str]
) -> None:
    times = _TIMES.search(_STAND_IN + before)
    sign = times[0] if times else ""
    words = before.removesuffix(sign).rstrip()
    # `2d4 hungry [[Goblin]]` has its count before the words that describe it.
    starts = range(max(0, len(words) - _REACH), len(words))
    for end in (len(words), *(at for at in reversed(starts) if _ADJECTIVES.fullmatch(before, at))):
        start, count = _count_ending(words[:end], labels)
        if not end and pieces and isinstance(earlier := pieces[-1], Dice) and not earlier.counts:
            count = earlier.expression
            pieces.pop()
        if count:
            pieces += _with_dice(words[:start], every_die, not pieces)
            is_next = end == len(words)
            apart: list[Piece] = [Dice(count, link), before[end:], Link(link, is_counted_apart=True)]
            pieces += [Link(link, count, sign.strip())] if is_next else apart
            return
    pieces += [*_with_dice(before, every_die, not pieces), Link(link)]


def _count_ending(words: str, labels: Set[str]) -> tuple[int, str]:
    """The number or dice that the words end in, and where that starts. `Level 3` is no count."""
    start, count = next(((at, dice) for at, end, dice in dice_in(words) if end == len(words)), (0, ""))
    if not count and (number := _COUNT.search(words)):
        start, written = number.start(), number[0].lower()
        count = str(_NUMBERS.index(written) + 2) if written in _NUMBERS else written
        count = dice_between(number) if number[1] else count
    word_before = words[:start].rstrip().rpartition(" ")[2].strip("(.:").lower()
    return start, "" if word_before in labels else count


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

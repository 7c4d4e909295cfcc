"""Finds the dice in a sentence. An expression is found whole or not at all, since a part rolls wrongly."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from foefolio.engine.dice import notation
from foefolio.engine.errors import DiceError
from foefolio.engine.text import HANGUL, UNSPACED

_LETTER = rf"[^\W{UNSPACED}{HANGUL}]"
"""One that makes a word of the dice beside it."""
_FULL_WIDTH = str.maketrans("０１２３４５６７８９ｄＤ＋－＊／％", "0123456789dD+-*/%")
_HAS_FULL_WIDTH = re.compile(f"[{''.join(map(chr, _FULL_WIDTH))}]")
_FACES = r"(?:[<>]=?|[=≥≤])?\d{1,5}"
_KEEP = r"(?:k[hl]|d[hl])\d{0,4}|k\d{1,4}"
# `!` may end the sentence, so dice explode only where more of the expression follows at once.
_EXPLODE = r"!(?:[>≥]=?\d{1,5}|(?=k[hl\d]|d[hl]\d|cs|[-+−×*]\d|\+d\d))"
_DIE = (
    rf"\d{{0,7}}(?:[dD](?:\d{{1,7}}|%)|dF)(?:ro?{_FACES})?(?:{_EXPLODE})?(?:{_KEEP}|adv|dis)?(?:cs{_FACES})?"
)
_NUMBER = r"[1-9]\d{0,2}(?:,\d{3}){1,3}(?!\d)|\d{1,9}"
_CHOICE = rf"(?:max|min)\([^()\n]{{1,60}}\)|\{{[^{{}}\n]{{1,60}}\}}(?:{_KEEP})"
_LABEL = r"\[[^\W\d][\w ]{0,30}\](?![(\[])"
_TERM = rf"\({{0,10}}(?:{_DIE}|{_NUMBER}|{_CHOICE})(?:{_LABEL})?\){{0,10}}"
# A slash may mean "per", as in `1d6/2 levels`, or separate one attack from the next.
_DIVIDED = r"""(?:\s?÷\s?\d{1,3} | (?<=\))\s?/\s?\d{1,3}(?!\s(?:level|round|turn|minute|hour|day|week)s\b)
    | \s?/\s?[2-5](?=[.,;:)]|\s*\Z|\s(?:damage|\(?round(?:ed|ing)?\sdown)\b))"""
_ARITHMETIC = re.compile(
    rf"(?<!{_LETTER})(?<!\#){_TERM}(?:\s{{0,3}}[-+−–×xX*]\s{{0,3}}{_TERM}|(?x:{_DIVIDED})\){{0,10}})*+"
    r"(?: (?:adv|dis)(?![\w-]))?"
)
_HAS_DIE = re.compile(r"[dD][\d%]|dF")
_ROUNDED_UP = re.compile(r"(?:,?\s[^\W\d]+){0,2},?\s\(?round(?:ed|ing)?\s(?:up|to)\b")
_CONTEXT = 60

_GOES_ON = re.compile(
    _LETTER
    + r"""| [%(] | [十百千万億] | の(?:半分|[\d二三]+倍)
    | [.,:'’]\d | (?<=\d)\s\d{3}\b            # 3d6e6, × 1.5, × 1 000
    | !(?:[!=<>]|[a-z\d]) | [^{}]{0,40}\}[kd]                # 3d6kh2!p, {d6, level}kh1
    | \s*[+−×*÷^·⋅✕] | \s+[-–](?:\s|\w) | \s+x\b        # + level
    | \s*/\s*(?:[\d(]|d\d|level) | \s*[<>=≤≥≠!]=?\s*\d   # /2, >= 4
    | \s+(?:plus|minus|(?:divided|multiplied)\sby|halved|doubled|squared|hundred|thousand|dozen)\b
    | \s+times\s(?:\d|your|its|their|his|her|the\s|level|two|three|four|five|ten)
    | ,?\s+\(?(?:(?:drop|keep|discard)(?:ping|ing)?\s(?:the\s)?(?:\w+\s)?(?:low|high|best|worst)
               |re-?roll(?:ing)?\s(?:\d|ones|any)|exploding|k[hl]?\d|d[hl]\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_STARTED_BEFORE = re.compile(
    r"""(?:[/)\]] | \d[.,] | \w\.                                     # 10/d6, (level)d6, 1.5 × d6
    | [\w)\]%](?:[+−]|\s*[+−]\s+|\s*[×*÷^·⋅✕]\s*|\s+x\s+)             # level + d6
    | \b(?:max|min)\([^)]*                                            # max(level, d6)
    | [\d)]\s*/\s* | \b(?:level|rank|score|bonus|modifier)\s*[-–]\s*
    | \b(?:plus|minus|(?:\d|two|three|four|five|ten|level)\stimes|(?:divided|multiplied)\sby
          |twice|double|triple|half(?:\sof)?)\s+)\Z""",
    re.IGNORECASE | re.VERBOSE,
)
# In `2d6 fire + d6 cold` each roll stands alone.
_AFTER_ANOTHER_ROLL = re.compile(r"[dD]\d+(?: ?[+−-] ?\d+)?(?: [^\W\d]+){1,3},? (?:\+|plus) \Z")
# `3 - d6 rats` is as likely a row of a table as a subtraction.
_NUMBERED = re.compile(r"\(*\d+\s*[-–]")


class Found(NamedTuple):
    start: int
    end: int
    expression: str
    """As the engine reads it."""


def dice_in(text: str) -> Iterator[Found]:
    text = text.translate(_FULL_WIDTH) if _HAS_FULL_WIDTH.search(text) else text
    return iter(_recent_dice(text) if _HAS_DIE.search(text) else ())


@lru_cache(maxsize=1024)
def _recent_dice(text: str) -> list[Found]:
    """A creature's page and its sheet have the same words, and so does the workshop at every key."""
    return list(_found_in(text))


def _found_in(text: str) -> Iterator[Found]:
    for match in _ARITHMETIC.finditer(text):
        if _HAS_DIE.search(match[0]) and _is_whole(match):
            start, end = _without_brackets_around(text, *match.span())
            written = text[start:end]
            expression = written if re.search(_CHOICE, written) else written.replace(",", "")
            try:
                notation.parse(expression)
            except DiceError:
                continue
            yield Found(start, end, expression)


def _is_whole(match: re.Match[str]) -> bool:
    text = match.string
    before = text[max(0, match.start() - _CONTEXT) : match.start()]
    explodes = text.startswith("!", match.end()) and re.search(rf"[dD]\d+(?:ro?{_FACES})?\Z", match[0])
    is_tail = _STARTED_BEFORE.search(before) and not _AFTER_ANOTHER_ROLL.search(before)
    # `1 000 + d6` and `2(d6)`.
    is_split = re.search(r"\d\s?\Z", before) and re.match(r"\d{3}\b", match[0])
    is_factor = before.endswith("(") and before[-2:-1].isdigit()
    rounds_up = re.search("[/÷]", match[0]) and _ROUNDED_UP.match(text, match.end())
    goes_on = rounds_up or _GOES_ON.match(text, match.end())
    return not (explodes or is_tail or is_split or is_factor or goes_on or _NUMBERED.match(match[0]))


def _without_brackets_around(text: str, start: int, end: int) -> tuple[int, int]:
    """Those of the sentence, as in `7 (2d6)`, are not part of the roll."""
    while text[start] == "(" and text.count("(", start, end) > text.count(")", start, end):
        start += 1
    while text[end - 1] == ")" and text.count(")", start, end) > text.count("(", start, end):
        end -= 1
    while text[start] == "(" and text.find(")", start, end) == end - 1:
        start, end = start + 1, end - 1
    return start, end

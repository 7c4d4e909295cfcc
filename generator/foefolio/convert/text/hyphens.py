"""Tells a typesetter's hyphen at the end of a line from one that is a part of its word."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence

_SYLLABLE = re.compile(
    r"[a-z]?(?:ing|ed|ers?|ly|ness|ties|ty|ous|ment|ance|ence|ors?|ons?|[ai]ble)|ages?|[st]ions?|t?ures?|\w{1,4}ity"
)
_GAP = re.compile(r"(?<=[A-Za-z]{2}-) (?!(?:and|or|to) )(?=[a-z]{2})")
_FIRST_HALVES = re.compile(
    r".|.*\d.*|half|self|non|one|two|three|four|five|six|many|well|ill|anti|semi|ever|all|long|low|high|mid"
    r"|blood|fire|iron|stone|bone|razor|sharp|black|red|white|blue|green|shape|pitch|ice|mind|life"
)
_SECOND_HALVES = re.compile(
    r"like|foot|feet|inch|mile|pound|hour|minute|round|level|radius|wide|long|high|tall|deep|thick|square|old"
    r"|(?:claw|head|ey|hand|legg|to|wing|horn|arm|tail|siz|shap|bas|skinn|hair|fac|mind|cover|fill|will|blood|blad|colou?r)ed"
    r"|(?:breath|eat|look|dwell|smell)(?:ing|ers?)|proof|free|made|born|sided|in|up|off|of|to|at|the"
)


def is_typesetters(above: str, below: str, words: Callable[[], Counter[str]]) -> bool:
    """Most are. `words` counts those of the whole text, where each half of a broken one is a word."""
    if _is_surely_broken(above, below, words):
        return True
    head, tail = _halves(above, below)
    is_in_chain = above[: -len(head) - 1].endswith("-") or below[len(tail) :].startswith("-")
    are_words = all(len(half) > 2 and words()[half] > 1 for half in (head, tail))
    return not (is_in_chain or are_words or _FIRST_HALVES.fullmatch(head) or _SECOND_HALVES.fullmatch(tail))


def without_gaps(texts: Sequence[str], words: Callable[[], Counter[str]]) -> Sequence[str]:
    """Lines that were run together have `Light- ning`. One sure case shows that the text has that habit."""

    def around(gap: re.Match[str]) -> tuple[str, str]:
        return gap.string[max(gap.start() - 40, 0) : gap.start()], gap.string[gap.end() : gap.end() + 40]

    def mended(text: str) -> str:
        pieces, start = [], 0
        for gap in _GAP.finditer(text):
            pieces.append(text[start : gap.start() - is_typesetters(*around(gap), words)])
            start = gap.end()
        return "".join(pieces) + text[start:]

    gaps = (gap for text in texts if "- " in text for gap in _GAP.finditer(text))
    return [*map(mended, texts)] if any(_is_surely_broken(*around(gap), words) for gap in gaps) else texts


def _halves(above: str, below: str) -> tuple[str, str]:
    return re.split(r"\W", above[-40:-1])[-1].lower(), re.split(r"\W", below[:40])[0]


def _is_surely_broken(above: str, below: str, words: Callable[[], Counter[str]]) -> bool:
    head, tail = _halves(above, below)
    return bool(above.endswith("\u00ad") or _SYLLABLE.fullmatch(tail) or head + tail in words())

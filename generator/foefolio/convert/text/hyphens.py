"""Tells a typesetter's hyphen at the end of a line from one that is a part of its word."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

_SYLLABLE = re.compile(r"[a-z]?(?:ing|ed|ers?|ly|ness|ties|ty|ous|ment|ance|ence|ors?|ons?|[ai]ble)")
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
    head, tail = re.split(r"\W", above[-40:-1])[-1].lower(), re.split(r"\W", below[:40])[0]
    if above.endswith("\u00ad") or _SYLLABLE.fullmatch(tail) or head + tail in words():
        return True
    is_in_chain = above[: -len(head) - 1].endswith("-") or below[len(tail) :].startswith("-")
    are_words = all(len(half) > 2 and words()[half] > 1 for half in (head, tail))
    return not (is_in_chain or are_words or _FIRST_HALVES.fullmatch(head) or _SECOND_HALVES.fullmatch(tail))

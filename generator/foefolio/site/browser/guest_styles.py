"""Our style sheet for someone else's theme. It reaches only our own markup, and overrules theirs there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import tinycss2
from tinycss2.ast import Node

SCOPE = ":is(.foefolio,#_)"
"""The id matches nothing. It gives each rule more weight than a theme's classes have."""
DARK = ':where([data-md-color-scheme="slate"],[data-bs-theme="dark"],[data-foefolio="dark"])'

_PIXELS_IN_A_REM = 16
_HOLD_STYLE_RULES = ("media", "supports", "container", "layer", "starting-style")
_NOT_FOR_A_GUEST = re.compile(r"@page|@media.*\(prefers-color-scheme: ?dark\)$|(?:html|body)$", re.I)
_STARTS = {
    ':root[data-theme="dark"]': f"{DARK} {SCOPE}",
    ':root[data-theme="light"]': f"{SCOPE}:not({DARK} *)",
    ":root:not(.js)": f":root:not([data-foefolio]) {SCOPE}",
    ".js ": f"[data-foefolio] {SCOPE} ",
    ":root": SCOPE,
}


def scoped(sheet: str) -> str:
    """The page decides whether it is dark, and the reader's system does not. A theme may resize the rem."""
    return "".join(_rewritten(sheet, is_outermost=True))


def _rewritten(block: str | list[Node], is_outermost: bool) -> Iterator[str]:
    for part in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if part.type == "declaration":
            _resize(part.value)
            yield f"{part.serialize()};"
        elif part.type == "at-rule" and part.content is None:
            yield part.serialize()
        elif part.type != "error":
            keyword = part.lower_at_keyword if part.type == "at-rule" else ""
            head = f"{keyword and '@'}{keyword}{tinycss2.serialize(part.prelude)}".strip()
            if _NOT_FOR_A_GUEST.match(head):
                continue
            if is_outermost and not keyword:
                head = ",".join(map(_within, _selectors(part.prelude)))
            inside = _rewritten(part.content, is_outermost and keyword in _HOLD_STYLE_RULES)
            yield f"{head}{{{''.join(inside)}}}"


def _resize(tokens: Iterable[Node]) -> None:
    for token in tokens:
        if token.type == "dimension" and token.lower_unit == "rem":
            token.representation, token.unit = f"{token.value * _PIXELS_IN_A_REM:g}", "px"
        elif token.type == "function":
            _resize(token.arguments)
        elif token.type.endswith(" block"):
            _resize(token.content)


def _selectors(prelude: list[Node]) -> Iterator[str]:
    runs = groupby(prelude, lambda token: token == ",")
    return (tinycss2.serialize(run).strip() for is_comma, run in runs if not is_comma)


def _within(selector: str) -> str:
    start = next((start for start in _STARTS if selector.startswith(start)), None)
    return _STARTS[start] + selector[len(start) :] if start else f"{SCOPE} {selector}"

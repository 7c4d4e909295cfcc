"""Our style sheet for someone else's theme. It reaches only our own markup, and overrules theirs there."""

from __future__ import annotations

import re
from collections.abc import Iterator

SCOPE = ":is(.foefolio,#_)"
"""The id matches nothing. It gives each rule more weight than a theme's classes have."""
DARK = ':where([data-md-color-scheme="slate"],[data-bs-theme="dark"],[data-foefolio="dark"])'

_TOKEN = re.compile(r"""((?:"[^"]*"|[^"{};])*)([{};])""")
_OUTER_COMMA = re.compile(r",(?![^()]*(?:\([^()]*\)[^()]*)*\))")
_REM = re.compile(r"(?<![\w.])(\d*\.?\d+)rem\b")
_PIXELS_IN_A_REM = 16
_NOT_FOR_A_GUEST = re.compile(r"@page|@media.*\(prefers-color-scheme: ?dark\)$|(?:html|body)$")
_STARTS = {
    ':root[data-theme="dark"]': f"{DARK} {SCOPE}",
    ':root[data-theme="light"]': f"{SCOPE}:not({DARK} *)",
    ":root:not(.js)": f":root:not([data-foefolio]) {SCOPE}",
    ".js ": f"[data-foefolio] {SCOPE} ",
    ":root": SCOPE,
}


def scoped(sheet: str) -> str:
    """The page decides whether it is dark, and the reader's system does not. A theme may resize the rem."""
    return "".join(_rewritten(sheet))


def _rewritten(sheet: str) -> Iterator[str]:
    open_rules: list[str] = []
    for text, sign in _TOKEN.findall(sheet):
        takes_selectors = all(rule.startswith(("@media", "@supports", "@container")) for rule in open_rules)
        if sign == "{":
            open_rules.append(text := text.strip())
            if takes_selectors and not text.startswith("@"):
                text = ",".join(map(_within, _OUTER_COMMA.split(text)))
        else:
            text = _REM.sub(lambda size: f"{float(size[1]) * _PIXELS_IN_A_REM:g}px", text)
        if not any(map(_NOT_FOR_A_GUEST.match, open_rules)):
            yield text + sign
        if sign == "}":
            del open_rules[-1:]


def _within(selector: str) -> str:
    selector = selector.strip()
    start = next((start for start in _STARTS if selector.startswith(start)), None)
    return _STARTS[start] + selector[len(start) :] if start else f"{SCOPE} {selector}"

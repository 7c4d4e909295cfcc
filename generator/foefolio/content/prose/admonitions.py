"""The fences of Obsidian's Admonition plugin, as the call-outs that they stand for."""

from __future__ import annotations

import re
from itertools import takewhile

_FENCE = re.compile(r"([\s>]*)(`{3,}|~{3,})\s*(?:ad-([\w-]+)|([^`]*))\s*")
_OPTION = re.compile(r"\s*(title|collapse|icon|color):\s*(.*)")
_FOLDS = {"open": "+", "close": "-", "closed": "-", "true": "-"}


def as_call_outs(lines: list[str]) -> list[str]:
    """Each line keeps its number. A fence that is code, or that never closes, stays as it is."""
    lines, at = list(lines), 0
    while at < len(lines):
        opening, at = _FENCE.fullmatch(lines[at]), at + 1
        if not opening:
            continue
        margin, mark, kind, _ = opening.groups()
        closing = re.compile(rf"[\s>]*{mark}+\s*")
        end = next((each for each in range(at, len(lines)) if closing.fullmatch(lines[each])), None)
        if end is None:
            break
        if kind:
            body = [line.removeprefix(margin) for line in lines[at:end]]
            options = list(takewhile(bool, map(_OPTION.fullmatch, body)))
            said = {each[1]: each[2] for each in options if each}
            head = f"[!{kind}]{_FOLDS.get(said.get('collapse', ''), '')} {said.get('title', '')}"
            quoted = [head, *[""] * len(options), *as_call_outs(body[len(options) :])]
            lines[at - 1 : end + 1] = [*(f"{margin}> {line}".rstrip() for line in quoted), margin.rstrip()]
        at = end + 1
    return lines

"""Reads the parts, the items or the map of a field that an entry writes as one line."""

from __future__ import annotations

import re
from contextlib import suppress

from foefolio.content.problems import either, quoted
from foefolio.content.system import FormError
from foefolio.game_file.fields import Field
from foefolio.game_file.patterns import Capture

_PIECE = re.compile(r"(?:\([^()]*\)|\[[^][]*\]|(?<=\d),(?=\d{3}(?!\d))|[^,;])+")
_ALTERNATIVE = re.compile(r"(?:^| )or (?![^(]*\))")
_VALUE = re.compile(r"(?<![^\s:])(?:[-+−–] ?)?[dD]?\d")


def parts_in(field: Field, line: str) -> dict[str, str]:
    """By the first of its patterns that fits."""
    if field.alternative and line.startswith("or ") and not (line := line[3:]).startswith("or "):
        return parts_in(field, line) | {field.alternative: "yes"}
    for pattern in field.patterns:
        if match := pattern.match(line):
            return {name: _part(field.parts[name], capture) for name, capture in match.captures.items()}
    patterns = either(pattern.text for pattern in field.patterns)
    mend = f"Write it like {patterns}, or as fields: {either(field.parts, 'and')}."
    raise FormError("wrong-type", f"{quoted(line)} is not written as a line of `{field.name}` is.", mend)


def items_in(field: Field, line: str) -> list[str | dict[str, str]]:
    """`bite (d8), claws (d6)` is two items. A line of prose is one, whatever its commas."""
    if any(part.type == "prose" for part in field.parts.values()):
        return [line]
    items: list[str | dict[str, str]] = []
    with suppress(FormError):
        for piece in _pieces(line):
            first, *others = _ALTERNATIVE.split(piece) if field.alternative else [piece]
            items += [parts_in(field, first)] if first else []
            items += [parts_in(field, other) | {field.alternative: "yes"} for other in others]
        return items
    return [line]


def map_in(field: Field, line: str) -> dict[str, str]:
    """`30, fly 60`, where a first value with no key has the first key."""
    found: dict[str, str] = {}
    for piece in _pieces(line):
        value = _VALUE.search(piece)
        key = piece[: value.start()].strip(" :") if value else ""
        key = key or ("" if found else next(iter(field.keys), ""))
        if not (value and key) or key in found:
            example = ", ".join(f"{name}: 2" for name in list(field.keys)[:2] or ["climbing"])
            cause = f"In `{field.name}`, {quoted(piece)} is not a new name with a value."
            raise FormError("wrong-type", cause, f"Write it like `{{{example}}}`.")
        found[key] = piece[value.start() :]
    return found


def _part(part: Field, capture: Capture) -> str:
    if part.type == "yes-no":
        return "yes"
    return capture.written if part.type == "prose" else capture.text


def _pieces(line: str) -> list[str]:
    return [piece for match in _PIECE.finditer(line) if (piece := match[0].strip())]

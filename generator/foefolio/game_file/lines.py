"""Reads the parts, the items or the map of a field that an entry writes as one line."""

from __future__ import annotations

import re
from contextlib import suppress

from foefolio.content.problems import either, quoted
from foefolio.content.system import FormError
from foefolio.game_file.fields import Field
from foefolio.game_file.patterns import Capture

_PIECE = re.compile(r"(?:\([^()]*\)|\[[^][]*\]|(?<=\d),(?=\d{3}(?!\d))|[^,;])+")
_MOST_JOINED = 20
_VALUE = re.compile(r"(?<![^\s:])(?:[-+−–] ?)?[dD]?\d")


def parts_in(field: Field, line: str) -> dict[str, str]:
    """By the first of its patterns that fits."""
    first, _, rest = line.partition(" ")
    is_other = bool(field.alternative) and first == field.word("or")
    for pattern in field.patterns:
        if match := pattern.match(rest if is_other else line):
            parts = {name: _part(field.parts[name], capture) for name, capture in match.captures.items()}
            return parts | ({field.alternative: "yes"} if is_other else {})
    patterns = either(pattern.text for pattern in field.patterns)
    mend = f"Write it like {patterns}, or as fields: {either(field.parts, 'and')}."
    raise FormError("wrong-type", f"{quoted(line)} is not written as a line of `{field.name}` is.", mend)


def items_in(field: Field, line: str) -> list[str | dict[str, str]]:
    """`bite (d8), claws (d6)` is two items. A line of prose is one, whatever its commas."""
    if any(part.type == "prose" for part in field.parts.values()):
        return [line]
    pieces, both = _pieces(line), field.word("and")
    if field.alternative:
        pieces = [item for piece in pieces for item in _cut(field, piece, field.word("or"), 1)]
    pieces = [item for piece in pieces for item in _cut(field, piece, both, 2)]
    with suppress(FormError):
        return [parts_in(field, piece.removeprefix(f"{both} ")) for piece in pieces]
    return [line]


def _cut(field: Field, text: str, word: str, least_parts: int) -> list[str]:
    """Cuts before the word wherever an item ends there: `bite or kick (d6)` stays whole."""
    items = [""]
    for piece in re.split(rf"(?= {re.escape(word)} (?![^(]*\)))", text, maxsplit=_MOST_JOINED):
        items[-1] += piece
        with suppress(FormError):
            if len(parts_in(field, items[-1].strip()).keys() - {field.alternative}) >= least_parts:
                items.append("")
    items[-2:] = ["".join(items[-2:])]
    return [item.strip() for item in items]


def map_in(field: Field, line: str) -> dict[str, str]:
    """`30, fly 60`, where a first value with no key has the first key."""
    found: dict[str, str] = {}
    for piece in _pieces(line):
        value = _VALUE.search(piece)
        key = piece[: value.start()].strip(" :") if value else ""
        key = key or ("" if found or field.signed else next(iter(field.keys), ""))
        if not (value and key) or key in found:
            example = ", ".join(f"{name}: 2" for name in list(field.keys)[:2] or ["climbing"])
            cause = f"In `{field.name}`, {quoted(piece)} is not a new name with a value."
            raise FormError("wrong-type", cause, f"Write it like `{{{example}}}`.")
        found[key] = piece[value.start() :]
    return found


def _part(part: Field, capture: Capture) -> str:
    if part.type == "yes-no":
        return "yes" if part.truths.get(capture.text.lower(), True) else "no"
    return capture.written if part.type == "prose" else capture.text


def _pieces(line: str) -> list[str]:
    return [piece for match in _PIECE.finditer(line) if (piece := match[0].strip())]

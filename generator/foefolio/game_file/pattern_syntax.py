"""Reads a pattern's text into its parts."""

from __future__ import annotations

import re

from foefolio.content.problems import quoted, suggest
from foefolio.convert.text.plain import emphasis_in
from foefolio.engine.frozen import frozen
from foefolio.game_file.pattern_types import TYPES

MAX_PATTERN_CHARACTERS = 500
MAX_OPTIONAL_DEPTH = 5

_TOKEN = re.compile(r"\\[\[\]{}\\]|\{[^{}]*\}|.", re.DOTALL)
_NAME = re.compile(r"[^\W\d][\w-]*(?:\.[\w-]+)*")


class PatternError(Exception):
    """A fault at `position` characters from the start of a pattern."""

    def __init__(self, cause: str, mend: str, position: int) -> None:
        super().__init__(f"{cause} {mend}")
        self.cause, self.mend, self.position = cause, mend, position


@frozen
class Words:
    text: str
    plain: str
    """Without emphasis."""


@frozen
class Slot:
    name: str
    type: str | None
    """One of `TYPES`, or choices as `melee|ranged`. None if the pattern does not say."""
    position: int
    """Of its name in the pattern."""


@frozen
class Optional:
    parts: tuple[Part, ...]


Part = Words | Slot | Optional


def parse_parts(text: str) -> tuple[Part, ...]:
    if len(text) > MAX_PATTERN_CHARACTERS:
        cause = f"The pattern is over the limit of {MAX_PATTERN_CHARACTERS} characters."
        raise PatternError(cause, "Split it into several patterns.", MAX_PATTERN_CHARACTERS)
    if not text.strip():
        raise PatternError("The pattern is empty.", "Write words and names, such as `{name}: {text}`.", 0)
    masked = _TOKEN.sub(lambda token: token[0] if len(token[0]) == 1 else "?" * len(token[0]), text)
    marks = {place for opening, closing in emphasis_in(masked) for place in (*opening, *closing)}
    levels: list[list[Part]] = [[]]
    opened: list[int] = []
    for token in _TOKEN.finditer(text):
        at, parts = token.start(), levels[-1]
        if token[0] == "[":
            if len(opened) == MAX_OPTIONAL_DEPTH:
                cause = f"Optional parts lie more than {MAX_OPTIONAL_DEPTH} deep."
                raise PatternError(cause, "Write them one after another.", at)
            levels.append([])
            opened.append(at)
        elif token[0] == "]" and opened:
            if not parts:
                raise PatternError("`[]` holds nothing.", _literally("[", "Remove it."), opened[-1])
            opened.pop()
            levels.pop()
            levels[-1].append(Optional(tuple(parts)))
        elif token[0] in ("]", "}"):
            raise PatternError(f"This `{token[0]}` closes nothing.", _literally(token[0], "Remove it."), at)
        elif token[0] == "{":
            raise PatternError("This `{` is not closed.", _literally("{", "Put `}` after the name."), at)
        elif token[0][0] == "{":
            parts.append(_slot(token[0][1:-1], at + 1))
        else:
            held = parts.pop() if parts and isinstance(parts[-1], Words) else None
            words, letter = held if isinstance(held, Words) else Words("", ""), token[0][-1]
            parts.append(Words(words.text + letter, words.plain + ("" if at in marks else letter)))
    if opened:
        mend = _literally("[", "Put `]` after the optional part.")
        raise PatternError("This `[` is not closed.", mend, opened[-1])
    return tuple(levels[0])


def _literally(bracket: str, mend: str) -> str:
    return f"{mend} For the bracket itself, write `\\{bracket}`, with the pattern in single quotes."


def _slot(inside: str, position: int) -> Slot:
    name, colon, type = inside.partition(":")
    if not _NAME.fullmatch(name.strip()):
        cause = f"{quoted(name.strip())} is not a name." if name.strip() else "A name is missing here."
        raise PatternError(cause, "Write letters, digits and `_`, as in `{hit_dice}`.", position)
    choices = [choice.strip() for choice in type.split("|")]
    if len(choices) > 1 and not all(choices):
        raise PatternError("One of the choices is empty.", "Remove a `|`.", position + len(name) + 1)
    if colon and len(choices) == 1 and choices[0].lower() not in TYPES:
        mend = suggest(choices[0], TYPES, f"Use one of {', '.join(TYPES)}, or choices such as `near|far`.")
        raise PatternError(f"There is no type {quoted(choices[0])}.", mend, position + len(name) + 1)
    type = "|".join(choices) if len(choices) > 1 else choices[0].lower()
    return Slot(name.strip(), type or None, position + len(name) - len(name.lstrip()))

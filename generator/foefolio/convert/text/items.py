"""Cuts text into the items of a list, or into sentences."""

from __future__ import annotations

import re

from foefolio.content.problems import Position
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.text.plain import MAX_MATCHED_CHARACTERS, plain_text
from foefolio.engine.text import capitalised

_COMMA = re.compile(r"(?:[;\n]|,(?!\d{3}\b))(?!\s*\()")
_NO_ABBREVIATION = r"(?<!\b\w\.\w\.)(?<!\b(?:Mr|Ms|Dr|St|Mt|vs)\.)(?<!\bMrs\.)"
SENTENCE_BREAK = re.compile(rf"(?<=[.!?]){_NO_ABBREVIATION} (?=[A-Z]|[+]\d)")
_COMMA_OR_STOP = re.compile(
    rf"[;\n]|(?<!\d),|,(?!\d{{3}})|\.(?!\S){_NO_ABBREVIATION}(?!(?<=ft\.|lb\.|bs\.|oz\.) [a-z])"
)


def part_of(whole: Scalar, text: str, offset: int) -> Scalar:
    """Some of a scalar's text, at its own column if the scalar is written as it reads."""
    line, column = whole.position
    is_on_line = whole.plain and "\n" not in whole.text[:offset]
    return Scalar(Position(line, column + offset * is_on_line), text, whole.plain)


def cut(whole: Scalar, separator: re.Pattern[str] = _COMMA) -> list[Scalar]:
    """The pieces between the separators that no brackets hold."""
    if len(whole.text) > MAX_MATCHED_CHARACTERS:
        return [whole]
    seen = plain_text(whole.text)
    pieces, start = [], 0
    cuts = [found.span() for found in separator.finditer(seen.text) if not seen.depths[found.start()]]
    for end, following in (*cuts, (len(seen.text), 0)):
        if words := seen.text[start:end].strip():
            first = seen.text.index(words, start)
            last = first + len(words)
            pieces.append(part_of(whole, seen.marked(first, last), seen.span(first, last)[0]))
        start = following
    return pieces


def split_items(text: str) -> list[Scalar]:
    """The items of a list that full stops may part too. Their columns count from 0."""
    # A bracket that is never closed holds all the rest.
    closers = ")" * text.count("(")
    pieces = cut(Scalar(Position(1, 0), f"{text} {closers}"), _COMMA_OR_STOP)
    for last in pieces[-1:]:
        last.text = last.text.removesuffix(closers).strip()
    return [piece for piece in pieces if piece.text]


def lower_dice(text: str) -> str:
    return re.sub(r"\b(\d*)D(?=\d)", r"\1d", text)


def as_sentence(text: str) -> str:
    text = lower_dice(capitalised(text.strip()))
    return f"{text}." if text[-1:].isalnum() else text

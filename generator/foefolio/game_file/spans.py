"""A field's value as the runs of text that a page or an export writes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal

from foefolio.content.problems import FieldPath
from foefolio.engine.frozen import frozen
from foefolio.engine.text import MINUS
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.pattern_syntax import Words
from foefolio.game_file.patterns import Pattern, Slot
from foefolio.game_file.records import exact
from foefolio.game_file.values import amount_and_note, is_dice, word_in

_IN_BRACKETS = re.compile(r"\([^()]*\)")


@frozen
class Span:
    text: str
    style: Literal["words", "number", "dice", "name", "text", "prose", "entry"] = "words"
    """Rules terms are linked in `words`. `text` also has its dice rolled, and `prose` is Markdown."""
    path: FieldPath = ()
    roll: str = ""
    """The roll that its button makes."""
    value: Any = None
    """What that roll is given."""
    label: str = ""
    """What the log calls that roll."""


Spans = tuple[Span, ...]


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans).strip()


def whole(field: Field, value: Any, path: FieldPath) -> Spans:
    """All of a field, on one line."""
    items = []
    for where, item in field.each(value, path):
        key = field.key_label(str(where[-1])) if field.is_map else ""
        if spans := one(field, item, where, key or field.label):
            items.append((Span(key if field.type == "yes-no" else f"{key} "), *spans) if key else spans)
            if field.alternative and item.get(field.alternative) and len(items) > 1:
                items[-2:] = [(*items[-2], Span(f" {field.word('or')} "), *items[-1])]
    return joined(items)


def one(field: Field, value: Any, path: FieldPath, label: str) -> Spans:
    """One of a field's values."""
    if field.parts:
        return _parts(field, value, path)
    main, note = (
        amount(field, value, path, label) if field.type in AMOUNTS else (_words(field, value, path), ())
    )
    if not (field.shown_as and main) or word_in(field, value):
        return (*main, *note)
    has_note = any(slot.name == "note" for slot in field.shown_as.slots)
    bare = tuple(replace(span, text=span.text.strip()) for span in note)
    shown = through(field.shown_as, {"value": main, field.name: main, "note": bare})
    shown = _without_empty_range(shown, main[0])
    if field.roll:
        shown = (replace(main[0], text=text_of(shown)),)
    return shown if has_note else shown + note


def amount(field: Field, value: Any, path: FieldPath, label: str) -> tuple[Spans, Spans]:
    """A number or dice, and its note."""
    if word := word_in(field, value):
        return (Span(word),), ()
    text, note = amount_and_note(field, value)
    if field.signed and not text.startswith(("-", "+")):
        text = f"+{text}"
    if is_dice(field, text):
        # A roll that takes a number could not take these.
        main = Span(text, "dice", path, field.roll * (field.type == "dice"), text, label)
    else:
        if field.type == "number" and len(text.lstrip("+-")) > 3:
            text = f"{int(text):{'+' if field.signed else ''},}"
        main = Span(text.replace("-", MINUS), "number", path, field.roll, exact(field, value), label)
    return (main,), (Span(note, "text"),) if note else ()


def through(pattern: Pattern, values: Mapping[str, Spans]) -> Spans:
    spans: list[Span] = []
    for piece in pattern.pieces(values):
        if isinstance(piece, str):
            spans.append(Span(piece))
            continue
        first, *rest = values[piece.name]
        needs_sign = piece.type == "signed" and first.text[:1].isdigit()
        spans += [replace(first, text=f"+{first.text}") if needs_sign else first, *rest]
    return tuple(spans)


def part_of(field: Field, value: Any, path: FieldPath) -> Spans:
    """A field within a pattern, where a yes is written as the field's label."""
    if field.type == "yes-no" and field.is_single and not field.shown_as:
        return (Span(field.label),) if value else ()
    if field.name == "name" and field.type == "text" and field.is_single:
        return (Span(value, "name", path),)
    return whole(field, value, path)


def fitting_pattern(field: Field, item: Mapping[str, Any]) -> Pattern | None:
    """Its `as`, or else the first `read` that has a place for all that an item says and needs no more."""
    said = {name for name in _shown_parts(field) if item.get(name, False) is not False and item[name] != []}
    for pattern in () if field.shown_as else field.patterns:
        written = {p.name for p in pattern.pieces(dict.fromkeys(said, True)) if not isinstance(p, str)}
        needed = {part.name for part in pattern.parts if isinstance(part, Slot)}
        if needed <= said == written:
            return pattern
    return field.shown_as


def joined(items: Sequence[Spans]) -> Spans:
    separator = Span("; " if any("," in _IN_BRACKETS.sub("", text_of(item)) for item in items) else ", ")
    return tuple(span for index, item in enumerate(items) for span in ((separator, *item) if index else item))


def _without_empty_range(spans: Spans, start: Span) -> Spans:
    """A range that ends where it starts is one number: `{value}–6` writes a 6 as `6`."""
    end = re.compile(rf"\A[–-]{re.escape(start.text)}(?!\w)")
    later = (
        replace(span, text=end.sub("", span.text)) if before == start else span
        for before, span in pairwise(spans)
    )
    return (*spans[:1], *(span for span in later if span.text))


def _shown_parts(field: Field) -> list[str]:
    return [name for name, part in field.parts.items() if part.show != "no" and name != field.alternative]


def _has_words_of(pattern: Pattern, part: Field) -> bool:
    """Whether a line's pattern says what the part's `as` would, such as its unit."""
    own = [piece for piece in part.shown_as.parts if isinstance(piece, Words)] if part.shown_as else []
    return any(piece.text.strip(" .") in pattern.text for piece in own if piece.text.strip(" ."))


def _parts(field: Field, item: Mapping[str, Any], path: FieldPath) -> Spans:
    given = {name: field.parts[name] for name in _shown_parts(field) if name in item}
    values = {name: part_of(part, item[name], (*path, name)) for name, part in given.items()}
    if pattern := fitting_pattern(field, item):
        bare = {n: replace(p, shown_as=None) for n, p in given.items() if _has_words_of(pattern, p)}
        return through(pattern, values | {n: part_of(p, item[n], (*path, n)) for n, p in bare.items()})
    spans: list[Span] = []
    for name, part in given.items():
        if values[name]:
            is_bare = part.shown_as or part.type not in ("number", "fraction")
            spans += [Span(" " if is_bare else f" {part.label} "), *values[name]]
    return tuple(spans[1:] if spans and spans[0].text == " " else spans)


def _words(field: Field, value: Any, path: FieldPath) -> Spans:
    match field.type:
        case "yes-no":
            return (Span("" if field.is_map else field.word("yes")),) if value else ()
        case "words":
            return joined([(Span(word),) for word in value])
        case "text" | "prose" | "entry":
            return (Span(value, field.type, path),)
    return (Span(value),)

"""Writes YAML as a careful author would: short lists on one line, and long text folded."""

from __future__ import annotations

import io
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.emitter import Emitter
from ruamel.yaml.tag import Tag

WIDTH = 100
MAX_FLOW_ITEM = 24

_INDENT = 2
# Never written, but the emitter asks an empty value for its tag.
_TEXT_TAG = Tag(suffix="tag:yaml.org,2002:str")
_FLOW_ITEM = re.compile(r"[\w +'-]+")
# Text that YAML 1.1 or 1.2 would read as a number, a date, a truth value or nothing.
NOT_TEXT = re.compile(
    r"[-+]?[\d._:]+(?:e[-+]?\d+)?|[-+]?0[xob][\da-f_]+|[-+]?\.(?:inf|nan)|\d{4}-\d\d?-\d\d?(?:[t ].*)?"
    r"|y|n|yes|no|on|off|true|false|null|~|=|<<|",
    re.IGNORECASE,
)
# Folding cannot keep spaces at the edge of a line.
_UNFOLDABLE = re.compile(r"^\s|\s$|[^\S\n]\n|\n[^\S\n]|  ")
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def dump(data: Mapping[str, Any], signed: Collection[str] = ()) -> str:
    """The fields in the order given. Numbers in or directly under a `signed` field get a plus sign."""
    yaml = YAML(pure=True)
    yaml.Emitter = _Emitter
    yaml.width = WIDTH
    yaml.indent(mapping=_INDENT, sequence=2 * _INDENT, offset=_INDENT)
    stream = io.StringIO()
    yaml.emit(
        [
            events.StreamStartEvent(),
            events.DocumentStartEvent(explicit=False),
            *_Layout(signed).value(data, "", -_INDENT),
            events.DocumentEndEvent(explicit=False),
            events.StreamEndEvent(),
        ],
        stream,
    )
    return stream.getvalue()


class _Emitter(Emitter):
    def write_double_quoted(self, text: Any, split: Any = True) -> None:
        # Wrapping beside an escape can add a space to the text.
        super().write_double_quoted(text, split=False)


@dataclass(frozen=True)
class _Layout:
    signed: Collection[str]

    def value(self, value: Any, key: str, indent: int, sign: bool = False) -> Iterator[Any]:
        room = WIDTH - indent - len(key) - len(": ")
        if isinstance(value, Mapping):
            flow = bool(key) and all(isinstance(item, int) for item in value.values())
            yield events.MappingStartEvent(None, None, True, flow_style=flow)
            for name, item in value.items():
                yield _text(name, WIDTH)
                yield from self.value(item, name, indent + _INDENT, name in self.signed or (sign and flow))
            yield events.MappingEndEvent()
        elif isinstance(value, list):
            yield events.SequenceStartEvent(None, None, True, flow_style=_fits_one_line(value, room))
            for item in value:
                yield from self.value(item, "", indent + _INDENT)
            yield events.SequenceEndEvent()
        elif isinstance(value, str):
            yield _text(value, room)
        elif isinstance(value, bool):
            yield _scalar(str(value).lower())
        else:
            yield _scalar(f"+{value}" if sign and value > 0 else str(value))


def _fits_one_line(items: list[Any], room: int) -> bool:
    short = all(isinstance(item, str) and len(item) <= MAX_FLOW_ITEM for item in items)
    return short and all(map(_FLOW_ITEM.fullmatch, items)) and sum(len(item) + 2 for item in items) <= room


def _text(text: str, room: int) -> Any:
    if _UNPRINTABLE.search(text) or NOT_TEXT.fullmatch(text):
        return _scalar(text, '"')
    if "\n" in text or len(text) > room - len('""'):
        return _scalar(text, "|" if _UNFOLDABLE.search(text) else ">")
    return _scalar(text)


def _scalar(text: str, style: str | None = None) -> Any:
    return events.ScalarEvent(None, _TEXT_TAG, (style is None, True, True), text, style=style)

"""Writes YAML as a careful author would: short lists on one line, and long text folded.

All the YAML that Foefolio writes comes from here. The browser writes some too, so no library does it.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping

from foefolio.engine.frozen import frozen

WIDTH = 100
MAX_FLOW_ITEM = 24

# Text that YAML 1.1 or 1.2 would read as a number, a date, a truth value or nothing.
NOT_TEXT = re.compile(
    r"[-+]?[\d._:]+(?:e[-+]?\d+)?|[-+]?0[xob][\da-f_]+|[-+]?\.(?:inf|nan)|\d{4}-\d\d?-\d\d?(?:[t ].*)?"
    r"|y|n|yes|no|on|off|true|false|null|~|=|<<|",
    re.IGNORECASE,
)

_INDENT = "  "
_FLOW_ITEM = re.compile(r"[\w +'-]+")
_SYNTAX = re.compile(r"""^(?:[ #,\[\]{}&*!|>'"%@`]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $|\n""")
_SYNTAX_IN_BRACKETS = re.compile(r"[,\[\]{}?:]")
# Folding cannot keep spaces at the edge of a line.
_UNFOLDABLE = re.compile(r"^\s|\s$|[^\S\n]\n|\n[^\S\n]|  ")
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class Bare(str):
    """A number or a truth value, which is written as it was typed."""


def dump(data: Mapping[str, object], signed: Collection[str] = (), compact: Collection[str] = ()) -> str:
    """The fields in the order given.

    Numbers in or just under a `signed` field get a plus sign. An item of a `compact` list takes one line.
    """
    return "".join(f"{line}\n" for line in _Layout(signed, compact).fields(data, ""))


def inline(value: object, *, in_brackets: bool = False) -> str:
    """Any value on one line. Text is in double quotes only if it would otherwise be misread."""
    if isinstance(value, Mapping):
        return _bracketed({name: inline(item, in_brackets=True) for name, item in value.items()})
    if isinstance(value, list):
        return f"[{', '.join(inline(item, in_brackets=True) for item in value)}]"
    if not isinstance(value, str):
        return json.dumps(value)
    if isinstance(value, Bare):
        return value
    if (
        _needs_double_quotes(value)
        or _SYNTAX.search(value)
        or (in_brackets and _SYNTAX_IN_BRACKETS.search(value))
    ):
        return _double_quoted(value)
    return value


@frozen
class _Layout:
    signed: Collection[str]
    compact: Collection[str]

    def fields(self, data: Mapping[str, object], indent: str) -> Iterator[str]:
        for name, value in data.items():
            yield from self._value(f"{indent}{_short_text(name)}:", value, indent, name)

    def _value(self, start: str, value: object, indent: str, name: str = "") -> Iterator[str]:
        """The lines of a value that follows `start`, which is a field's name or an item's dash."""
        room, inner = WIDTH - len(indent) - len(name) - len(": "), indent + _INDENT
        if isinstance(value, Mapping) and name and all(isinstance(item, int) for item in value.values()):
            numbers = {key: self._number(item, name, key) for key, item in value.items()}
            yield f"{start} {_bracketed(numbers)}"
        elif isinstance(value, Mapping) and value:
            lines = self.fields(value, inner)
            yield start if name else f"{start} {next(lines).lstrip()}"
            yield from lines
        elif isinstance(value, list) and not _fits_one_line(value, room):
            yield start
            for item in value:
                dash = f"{inner}-"
                yield from (
                    [f"{dash} {inline(item)}"] if name in self.compact else self._value(dash, item, inner)
                )
        elif isinstance(value, list):
            yield f"{start} [{', '.join(map(_short_text, value))}]"
        elif not isinstance(value, str):
            yield f"{start} {self._number(value, name)}"
        elif ("\n" in value or len(value) > room - len('""')) and not _needs_double_quotes(value):
            yield from _long_text(start, value, inner)
        else:
            yield f"{start} {_short_text(value)}"

    def _number(self, value: object, *names: str) -> str:
        is_positive = isinstance(value, int | float) and not isinstance(value, bool) and value > 0
        return f"+{value}" if is_positive and any(name in self.signed for name in names) else inline(value)


def _bracketed(written: Mapping[str, str]) -> str:
    return f"{{{', '.join(f'{inline(name, in_brackets=True)}: {text}' for name, text in written.items())}}}"


def _fits_one_line(items: list[object], room: int) -> bool:
    short = [i for i in items if isinstance(i, str) and len(i) <= MAX_FLOW_ITEM and _FLOW_ITEM.fullmatch(i)]
    return len(short) == len(items) and (not short or sum(len(item) + len(", ") for item in short) <= room)


def _needs_double_quotes(text: str) -> bool:
    return bool(_UNPRINTABLE.search(text) or NOT_TEXT.fullmatch(text))


def _short_text(text: str) -> str:
    """Single quotes where they will do, since nothing in them is escaped."""
    written = inline(text)
    if written == text or _needs_double_quotes(text) or "'" in text or "\n" in text:
        return written
    return f"'{text}'"


def _double_quoted(text: str) -> str:
    """JSON's strings are YAML's too, once the characters that YAML does not print are escaped."""
    quoted = json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _long_text(start: str, text: str, indent: str) -> Iterator[str]:
    if not _UNFOLDABLE.search(text):
        yield f"{start} >-"
        lines = [folded for line in text.split("\n") for folded in _folded(line, WIDTH - len(indent))][:-1]
    elif text.strip("\n") == text and not text.startswith(" "):
        yield f"{start} |-"
        lines = text.split("\n")
    else:
        yield f"{start} {_double_quoted(text)}"
        return
    yield from (line and indent + line for line in lines)


def _folded(line: str, room: int) -> Iterator[str]:
    """Breaks at the first space past `room`. The empty line at the end stands for the line's own break."""
    start = 0
    while (space := line.find(" ", start + max(room, 0) + 1)) > 0:
        yield line[start:space]
        start = space + 1
    yield from (line[start:], "") if line else ("",)

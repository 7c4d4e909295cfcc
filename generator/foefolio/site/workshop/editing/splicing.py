"""Changes to the text of one list or one set of fields, which leave every other character as it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property, partial

from foefolio.content.reading.yaml_spans import Span, Spans
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence
from foefolio.engine import yaml_text
from foefolio.engine.frozen import frozen
from foefolio.engine.text import shared_ends

_COMMENT = re.compile(r"[ \t]+#.*")
_COMMENT_LINES = re.compile(r"(?:^[ \t]*#.*\n)*\Z", re.MULTILINE)
_BLANK_VALUE = re.compile(r'(?<=:) ""$', re.MULTILINE)
_in_brackets = partial(yaml_text.inline, in_brackets=True)


@frozen
class Splicer:
    spans: Spans
    node: Mapping | Sequence

    @property
    def text(self) -> str:
        return self.spans.text

    @cached_property
    def _parts(self) -> list[Span]:
        return self.spans.of(self.node)

    def reworded(self, index: int, old: Node, value: object) -> Iterator[str]:
        """Only the letters that differ are replaced, so long text keeps its quotes and line breaks."""
        if not isinstance(old, Scalar) or type(value) is not str or not old.text or not value:
            return
        start, end = self.spans.offset(old.position), self._parts[index].end
        if old.plain and "\n" not in self.text[start:end]:
            return
        if not old.plain:
            start = self.spans.line_end(start) if self.text[start] in "|>" else start + 1
        was = old.text.rstrip("\n")
        head, tail = shared_ends(was, value)
        first, last = (self._within(was, count, start) for count in (head, len(was) - tail))
        yield self._splice(first, last, value[head : len(value) - tail])

    def _within(self, words: str, count: int, at: int) -> int:
        """Where the text has got to after the first `count` characters of the value that starts `at`."""
        for letter in "".join(words[:count].split()):
            at = self.text.find(letter, at) + 1
        starts_word = not count or words[count - 1].isspace()
        return len(self.text) - len(self.text[at:].lstrip()) if starts_word else at

    def replaced(self, index: int, old: Node, value: object) -> str:
        part = self._parts[index]
        if self.node.flow:
            gap = " " if isinstance(self.node, Mapping) else ""
            return self._splice(part.opened, part.end, gap + _in_brackets(value))
        if isinstance(old, Sequence) and old.flow and old.items and isinstance(value, list):
            written = f" {_in_brackets(value)}"
        else:
            written = self._after_opening(value, self.spans.column(part.start))
        end, comment = part.end, ""
        is_block = not isinstance(old, Scalar) or self.text[self.spans.offset(old.position) :].startswith(
            ("|", ">")
        )
        if is_block and end > self.spans.line_end(part.opened):
            found = _COMMENT.search(self.text, part.opened, self.spans.line_end(part.opened))
            comment = found[0] if found else ""
        elif found := _COMMENT.match(self.text, end):
            end, comment = found.end(), found[0]
        first, newline, rest = written.partition("\n")
        return self._splice(part.opened, end, first + comment + newline + rest)

    def inserted(self, index: int, key: str | None, value: object) -> str:
        """With a new field or item at `index`. There must be one already."""
        before = self._parts[index - 1] if index else None
        first = self._parts[0]
        opening = "-" if key is None else f"{_key(key)}:"
        if self.node.flow:
            written = _in_brackets(value) if key is None else f"{opening} {_in_brackets(value)}"
            at = before.end if before else first.start
            return self._splice(at, at, f", {written}" if before else f"{written}, ")
        column = self.spans.column(first.start)
        written, indent = opening + self._after_opening(value, column), " " * column
        if before:
            at = self.spans.line_end(before.end)
            return self._splice(at, at, f"\n{indent}{written}")
        return self._splice(first.start, first.start, f"{written}\n{indent}")

    def removed(self, index: int) -> str:
        """Without a field or an item. There must be another."""
        part, parts = self._parts[index], self._parts
        if self.node.flow:
            start, end = (parts[index - 1].end, part.end) if index else (part.start, parts[1].start)
            return self._splice(start, end, "")
        line, end = self.spans.line_start(part.start), self.spans.line_end(part.end)
        if comment := self.text[part.end : end].strip():
            return self._splice(part.start, end, comment)
        if self.text[line : part.start].strip():
            # It shares its line with a dash, which passes to what follows.
            return self._splice(part.start, len(self.text) - len(self.text[end:].lstrip()), "")
        return self._splice(line, end + 1, "") if end < len(self.text) else self._splice(line - 1, end, "")

    def renamed(self, index: int, key: str) -> str:
        return self._splice(self._parts[index].start, self._parts[index].opened, f"{_key(key)}:")

    def swapped(self, index: int) -> str:
        """With an item after the next one. Each takes the comments above it along."""
        (a, b), (c, d) = map(self._whole, self._parts[index : index + 2])
        return self._splice(a, d, self.text[c:d] + self.text[b:c] + self.text[a:b])

    def _whole(self, part: Span) -> tuple[int, int]:
        if self.node.flow:
            return part.start, part.end
        comments = _COMMENT_LINES.search(self.text, 0, self.spans.line_start(part.start))
        return comments.start() if comments else part.start, self.spans.line_end(part.end)

    def _after_opening(self, value: object, column: int) -> str:
        """What follows a colon or a dash."""
        if isinstance(self.node, Mapping):
            written = yaml_text.dump({"k": value}).removeprefix("k:")
        else:
            written = yaml_text.dump({"k": [value, {}]}).removeprefix("k:\n  -").removesuffix("  - {}\n")
            column -= 2
        lines = _BLANK_VALUE.sub("", written).removesuffix("\n").split("\n")
        indented = (line and (" " * column + line)[max(-column, 0) :] for line in lines[1:])
        return "\n".join([lines[0], *indented])

    def _splice(self, start: int, end: int, written: str) -> str:
        return self.text[:start] + written + self.text[end:]


def _key(key: str) -> str:
    return key if re.fullmatch(r"\d+(?:-\d+|\+)?", key) else _in_brackets(key)

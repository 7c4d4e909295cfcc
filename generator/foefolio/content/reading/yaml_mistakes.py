"""Finds text that is valid YAML, but that YAML reads otherwise than its author most likely meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from foefolio.content.problems import Mistake, Position, quoted
from foefolio.content.reading.yaml_errors import BULLET, MISALIGNED_ITEM, WRONG_BULLET, quote_mend
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar

# People put a space after the mark of a comment, and none in `room #3`.
_NUMBER_SIGN = re.compile(r" ?#[^\s#]")
_THOUSANDS = re.compile(r"\d,\d{3}\D")
_CONTINUES_SENTENCE = re.compile(r"(?:and|or|but|which|so|unless|except) ")


def may_be_misread(node: Scalar, lines: Sequence[str]) -> bool:
    """Most text is on one line that has no `#`, and need not be read."""
    line = node.position[0]
    if not node.plain or node.end is None or line > len(lines):
        return False
    return node.end[0] != line or node.unused_anchor is not None or "#" in lines[line - 1]


def in_text(node: Scalar, lines: Sequence[str], is_item: bool) -> Mistake | None:
    """A mistake in a value that is meant as text."""
    if not node.plain or node.end is None or node.end.line > len(lines):
        return None
    last = lines[node.end.line - 1]
    if sign := _NUMBER_SIGN.match(last, node.end.column - 1):
        at = sign.end() - 2
        cause = f"A `#` after a space starts a comment, so {quoted(last[at:])} is left out."
        mend = f"If it is a comment, put a space after the `#`. Otherwise: {quote_mend(last)}"
        return Mistake("warning", "dropped-text", Position(node.end.line, at + 1), cause, mend)
    if node.unused_anchor:
        cause = f"A `&` at the start names the text, so {quoted('&' + node.unused_anchor)} is left out."
        return Mistake(
            "warning", "dropped-text", node.position, cause, quote_mend(lines[node.position.line - 1])
        )
    for number in range(node.position.line + 1, node.end.line + 1):
        line = lines[number - 1]
        if line.lstrip().startswith("- "):
            position = Position(number, line.index("-") + 1)
            if is_item:
                return Mistake("error", "yaml-syntax", position, *MISALIGNED_ITEM)
            mend = "If it is a list item, align it. To keep lines apart, start the text with `|`."
            return Mistake(
                "warning", "joined-lines", position, "This line is joined to the text above.", mend
            )
    return None


def in_tree(node: Node, lines: Sequence[str], is_item: bool = False) -> Iterator[Mistake]:
    """The mistakes in a tree that has no schema, where whatever is not a number counts as text."""
    if isinstance(node, Mapping):
        for _, value in node.pairs:
            yield from in_tree(value, lines)
    elif not isinstance(node, Scalar):
        for item in node.items:
            yield from in_tree(item, lines, is_item=True)
    elif not node.text.lstrip("+-−").isdecimal() and (mistake := in_text(node, lines, is_item)):
        yield mistake


def in_list(node: Scalar, lines: Sequence[str], of_words: bool) -> Mistake | None:
    """A mistake in one piece of text that stands where a list belongs."""
    if not node.plain or node.end is None or node.end.line > len(lines):
        return None
    if BULLET.match(lines[node.position.line - 1]):
        return Mistake("error", "yaml-syntax", node.position, *WRONG_BULLET)
    written = [line.strip() for line in lines[node.position.line - 1 : node.end.line]]
    for number, (above, line) in enumerate(pairwise(written), start=node.position.line + 1):
        looks_like_new_item = not above.endswith(",") and (of_words or line[:1].isupper())
        if line and looks_like_new_item:
            position = Position(number, lines[number - 1].index(line[0]) + 1)
            mend = "Start each item with `- `. If the lines are one item, start only the first with it."
            return Mistake("warning", "joined-lines", position, "These lines are read as one item.", mend)
    return None


def in_brackets(items: Sequence[Node], lines: Sequence[str]) -> Mistake | None:
    """A mistake in a list of text that is written as `[a, b]`, where every comma starts an item."""
    for before, item in pairwise(items):
        if not (isinstance(before, Scalar) and isinstance(item, Scalar) and before.plain and item.plain):
            continue
        line, column = item.position
        around = "".join(lines[line - 1 : line])[max(column - 3, 0) : column + 3]
        if _THOUSANDS.fullmatch(around) or _CONTINUES_SENTENCE.match(item.text):
            cause = f"Inside `[…]` a comma starts a new item, so {quoted(item.text)} stands alone."
            mend = "Put the whole text in quotes, or give each item a line that starts with `- `."
            return Mistake("warning", "split-text", item.position, cause, mend)
    return None

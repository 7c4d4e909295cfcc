"""The parts of a parsed formula. Each knows where it starts in the text."""

from __future__ import annotations

from collections.abc import Iterator

from foefolio.engine.formulas.values import Value
from foefolio.engine.frozen import frozen


@frozen(eq=False)
class Constant:
    position: int
    value: Value


@frozen(eq=False)
class Name:
    position: int
    name: str
    """In lower case, with its dots: `scores.dex`."""


@frozen(eq=False)
class Call:
    """A function, a lookup, or one of the forms that are written otherwise, such as `not x`."""

    position: int
    name: str
    parts: tuple[Node, ...]


@frozen(eq=False)
class Chain:
    """Parts with an operator between each two, all of one precedence."""

    position: int
    parts: tuple[Node, ...]
    operators: tuple[str, ...]


@frozen(eq=False)
class OpenDice:
    """Dice with a formula in place of a number, as in `(level)d6`. `text` has a `{}` for each part."""

    position: int
    text: str
    parts: tuple[Node, ...]
    takes_dice: bool = False
    """Whether the parts may be dice, as in `{d6, weapon}kh1` and `weapon[fire]`."""


Node = Constant | Name | Call | Chain | OpenDice

NOT, NEGATIVE, BRACKETS, LIST = "not", "-", "()", "[]"
TEXT, OPTIONAL = '""', '"[]"'
"""A text, and a part of one in square brackets. What is in braces is a call such as `:` or `:signed`."""
FORMS = (NOT, NEGATIVE, BRACKETS, LIST)


def walk(node: Node) -> Iterator[Node]:
    """A node and all that it holds, in written order."""
    yield node
    if not isinstance(node, Constant | Name):
        for part in node.parts:
            yield from walk(part)

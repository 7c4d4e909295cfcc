"""Writes a text that has formulas in it, such as `{name} costs {cost}[, with {left} left]`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor

from foefolio.engine import text
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_TEXT
from foefolio.engine.formulas.nodes import OPTIONAL, Call, Constant, Node
from foefolio.engine.formulas.values import Value, as_number, items_of, written

MAX_CHARACTERS = 10 * MAX_TEXT

_FOR_ONE: dict[str, Callable[[Value], str]] = {
    "": written,
    "number": written,
    "signed": lambda value: text.signed(floor(as_number(value))),
    "term": lambda value: text.plus(floor(as_number(value))),
    "percent": lambda value: text.percent(Fraction(as_number(value))),
    "exact": lambda value: str(as_number(value)),
    "capital": lambda value: text.capitalised(written(value)),
}
_FOR_LISTS = ("list", "and", "or")
STYLES = (*filter(None, _FOR_ONE), *_FOR_LISTS)


def write(node: Call, value_of: Callable[[Node], Value]) -> str:
    """A part in square brackets is left out if a value in it is empty, and is repeated for a list's items."""
    rows = [[_value(part, value_of) for part in node.parts]]
    if node.name == OPTIONAL:
        columns = [[value] if (items := items_of(value)) is None else items for value in rows[0]]
        count = min((len(each) for each in map(items_of, rows[0]) if each is not None), default=1)
        rows = [[column[min(at, len(column) - 1)] for column in columns] for at in range(count)]
        rows = [row for row in rows if not any(map(_is_empty, node.parts, row))]
    whole = "".join(_styled(part, value) for row in rows for part, value in zip(node.parts, row, strict=True))
    if len(whole) > MAX_CHARACTERS:
        raise EngineError(f"The limit is {MAX_CHARACTERS:,} characters in a text.")
    return whole


def _style(part: Node) -> str | None:
    """None for what is not in braces."""
    return part.name[1:] if isinstance(part, Call) and part.name.startswith(":") else None


def _value(part: Node, value_of: Callable[[Node], Value]) -> Value:
    if (style := _style(part)) is None or not isinstance(part, Call):
        return part.value if isinstance(part, Constant) else value_of(part)
    value = value_of(part.parts[0])
    if style not in _FOR_LISTS:
        return value
    words = [written(each) for each in _filled(items_of(value) or [value])]
    return ", ".join(words) if style == "list" else text.listed(words, style)


def _filled(values: Sequence[Value]) -> list[Value]:
    return [value for value in values if value not in (None, "", [], ())]


def _is_empty(part: Node, value: Value) -> bool:
    style = _style(part)
    return style is not None and (value in (None, "") or (value == 0 and style not in ("number", "signed")))


def _styled(part: Node, value: Value) -> str:
    one = _FOR_ONE.get(_style(part) or "", written)
    items = items_of(value)
    return (
        written(value) if value is None else ", ".join(map(one, [value] if items is None else _filled(items)))
    )

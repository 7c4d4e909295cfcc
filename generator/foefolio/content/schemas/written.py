"""Numbers and lists of words, as people write them."""

from __future__ import annotations

import re
import unicodedata

from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar

_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,18}|[1-9][0-9]{0,2},[0-9]{3})(?:\.0{0,2})?")
_DECIMAL = re.compile(r"[+-]?[0-9]{0,18}\.[0-9]{1,18}")
_BETWEEN_WORDS = re.compile(r"[,;] ?(?:and |& )?|(?:^| )(?:and|&) ", re.IGNORECASE)
RANGE = re.compile(r"(\d{1,4})(?: ?[-−–—] ?| to )(\d{1,4})(?!\d|[dD]\d)")
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 100, 3, 2)


def dice_between(span: re.Match[str]) -> str:
    """`2d4`, for a match of `RANGE` on `2-8`. Empty if it does not rise."""
    low, high = int(span[1]), int(span[2])
    ways = [((high - low) // (sides - 1), sides) for sides in _USUAL_SIDES if (high - low) % (sides - 1) == 0]
    ways = [(1, high - low + 1), *ways] if low == 1 else ways
    count, sides = min(ways, key=lambda way: (way[0] != low, way[0]))
    return f"{count}d{sides}{f'{low - count:+}' if count != low else ''}" if low < high else ""


def whole_number(text: str) -> int | None:
    if len(text) < 10 and text.isascii() and text.isdigit():
        return int(text)
    match = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip().translate(_MINUS_SIGNS))
    return int(match[1] + match[2].replace(",", "")) if match else None


def decimal_number(text: str) -> float | None:
    text = text.translate(_MINUS_SIGNS)
    return float(text) if _DECIMAL.fullmatch(text) else None


def split_words(items: list[str]) -> list[str]:
    """`climb and swim` as two."""
    return [word for item in items for word in map(str.strip, _BETWEEN_WORDS.split(item)) if word]


def words_in(node: Node, separator: str, whole: bool) -> list[Node]:
    """The items that `climb, swim` or `{fire: 5}` stands for. An item of a written list stays whole."""
    if isinstance(node, Mapping):
        pairs = node.pairs + node.merged
        words = [
            Scalar(key.position, f"{key.text} {value.text}")
            for key, value in pairs
            if isinstance(value, Scalar)
        ]
        return [*words] if len(words) == len(pairs) else [node]
    if isinstance(node, Scalar) and not whole:
        return [Scalar(node.position, word, plain=False) for word in node.text.split(separator)]
    return [node]


def last_words(node: Node, in_brackets: bool) -> list[Node]:
    """The end of `cave, forest and swamp` as two. In brackets, quotes keep an item whole."""
    if not isinstance(node, Scalar) or not _BETWEEN_WORDS.search(node.text):
        return [node]
    if in_brackets and not node.plain:
        return [node]
    return [Scalar(node.position, word, plain=False) for word in split_words([node.text.strip()])]

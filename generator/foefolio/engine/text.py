"""Numbers and words as a rulebook prints them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

MINUS = "−"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
UNSPACED = f"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u309f{KATAKANA}\u3400-\u9fff"
"""For a class of characters: the letters of Thai, Lao, Burmese, Khmer, Japanese and Chinese."""
HANGUL = "\uac00-\ud7a3"
"""Korean has spaces, but none before a particle."""


def number(value: int) -> str:
    """`−2`, `0`, `2`."""
    return f"{MINUS}{-value}" if value < 0 else str(value)


def signed(value: int) -> str:
    """`−2`, `0`, `+2`."""
    return f"+{value}" if value > 0 else number(value)


def plus(value: int) -> str:
    """The next term of a written sum: `+ 2` or `− 2`."""
    return f"{MINUS} {-value}" if value < 0 else f"+ {value}"


def decimal(value: Fraction, places: int = 2) -> str:
    """Round half away from zero and drop trailing zeros: `12.24`, `10.5`, `7`."""
    scale = 10**places
    rounded = (2 * scale * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    whole, part = divmod(rounded, scale)
    digits = f"{whole}.{part:0{places}d}".rstrip("0").rstrip(".")
    return MINUS + digits if value < 0 and rounded else digits


def percent(chance: Fraction) -> str:
    """`36%` or `42.3%`. Only the impossible reads `0%`, and only the certain `100%`."""
    digits = decimal(chance * 100, 1)
    if digits == "0" and chance != 0:
        return "<0.1%"
    if digits == "100" and chance != 1:
        return ">99.9%"
    return f"{digits}%"


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 round`, `2 rounds`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def capitalised(text: str) -> str:
    """`STR save` stays, where `str.capitalize` would make it `Str save`."""
    return text[:1].upper() + text[1:]


def shared_ends(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    """How many letters or words they start with alike, and how many of the rest they end with alike."""
    most = min(len(one), len(other))
    head = next((at for at in range(most) if one[at] != other[at]), most)
    return head, next((at for at in range(most - head) if one[-1 - at] != other[-1 - at]), most - head)

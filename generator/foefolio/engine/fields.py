"""Readers that turn the loose JSON of a request into checked values.

A reader takes a value and the path that led to it, such as `targets[0].edges`, for its error message.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from foefolio.engine.errors import EngineError
from foefolio.engine.frozen import frozen
from foefolio.engine.text import listed, number

MAX_INTEGER = 1_000_000
MAX_SIGNED = 1_000
MAX_ITEMS = 100
MAX_TEXT = 10_000
_MAX_QUOTED = 40

ALWAYS = {"always": True}
"""Metadata for a model's field that is exported even when it is None or empty."""
UNPUBLISHED = {"unpublished": True}
"""The metadata of a model's field that entries.json leaves out."""

Reader = Callable[[object, str], Any]


@frozen
class Optional:
    """A field that may be left out or be null."""

    reader: Reader
    default: object = None

    def __call__(self, value: object, path: str) -> Any:
        return self.default if value is None else self.reader(value, path)


def integer(low: int = 0, high: int = MAX_INTEGER) -> Reader:
    def read(value: object, path: str) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            raise mismatch(path, f"a whole number from {number(low)} to {high:,}", value)
        return value

    return read


def boolean(value: object, path: str) -> bool:
    if not isinstance(value, bool):
        raise mismatch(path, "true or false", value)
    return value


def text(value: object, path: str) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT:
        raise mismatch(path, f"text of up to {MAX_TEXT:,} characters", value)
    return value


def word(value: object, path: str) -> str:
    """Text whose case does not matter, such as a keyword or a damage type."""
    return text(value, path).strip().lower()


def one_of(choices: Iterable[str]) -> Reader:
    allowed = tuple(choices)

    def read(value: object, path: str) -> str:
        if not isinstance(value, str) or value.lower() not in allowed:
            raise mismatch(path, listed((f'"{choice}"' for choice in allowed), "or"), value)
        return value.lower()

    return read


def list_of(item: Reader, least: int = 0, most: int = MAX_ITEMS) -> Reader:
    def read(value: object, path: str) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or not least <= len(value) <= most:
            length = least if least == most else f"{least} to {most:,}"
            raise mismatch(path, f"a list of {length} items", value)
        return tuple(item(each, f"{path}[{index}]") for index, each in enumerate(value))

    return read


def record(build: Callable[..., object], /, **fields: Reader) -> Reader:
    """An object with just these fields, which become the keyword arguments of `build`."""
    return lambda value, path: build(**read_fields(fields, value, path))


def mapping(keys: Iterable[str], item: Reader) -> Reader:
    """An object with any of these keys, as a dictionary of those that it has."""
    fields = dict.fromkeys(keys, Optional(item))
    return lambda value, path: {
        key: each for key, each in read_fields(fields, value, path).items() if each is not None
    }


def read_fields(fields: Mapping[str, Reader], value: object, path: str = "") -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise mismatch(path, "an object", value)
    for key in value:
        if key not in fields:
            place = f" in `{path}`" if path else ""
            hint = suggestion(key, fields) or f"The fields are {listed(fields)}."
            raise EngineError(f"Unknown field {describe(key)}{place}. {hint}")
    values = {}
    for name, reader in fields.items():
        if name in value:
            values[name] = reader(value[name], f"{path}.{name}" if path else name)
        elif isinstance(reader, Optional):
            values[name] = reader.default
        else:
            raise EngineError(f"`{f'{path}.' if path else ''}{name}` is missing.")
    return values


def mismatch(path: str, wanted: str, value: object) -> EngineError:
    return EngineError(f"`{path}` must be {wanted}, not {describe(value)}.")


def describe(value: object) -> str:
    """Name a value in a few words, however large or deep it is."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return number(value) if value.bit_length() <= 64 else "a number that large"
    if isinstance(value, float):
        return str(value)
    if isinstance(value, str):
        return f'"{value}"' if len(value) <= _MAX_QUOTED else f'"{value[:_MAX_QUOTED]}…"'
    if isinstance(value, list | tuple):
        return f"a list of {len(value):,}"
    return "an object"


def suggestion(typed: object, names: Iterable[str]) -> str:
    """Ask about the name that shares the most letter pairs with a typing mistake, if any is close."""
    if not isinstance(typed, str) or len(typed) > _MAX_QUOTED:
        return ""

    def pairs(name: str) -> set[str]:
        padded = f" {name.lower()} "
        return {padded[index : index + 2] for index in range(len(padded) - 1)}

    def likeness(name: str) -> float:
        return 2 * len(pairs(name) & pairs(typed)) / (len(pairs(name)) + len(pairs(typed)))

    best = max(names, key=likeness, default="")
    return f'Did you mean "{best}"?' if best and likeness(best) >= 0.5 else ""


FLAG = Optional(boolean, False)
COUNT = Optional(integer(), 0)
SIGNED = integer(-MAX_SIGNED, MAX_SIGNED)

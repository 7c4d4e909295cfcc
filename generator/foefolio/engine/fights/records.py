"""Reads dataclasses from JSON by their annotations, and writes them back without their defaults."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from foefolio.engine.fields import (
    MAX_ITEMS,
    SIGNED,
    Optional,
    Reader,
    boolean,
    integer,
    list_of,
    mismatch,
    read_fields,
    text,
)

Signed = Annotated[int, SIGNED]

_LEAVES = frozenset({str, int, bool, float, NoneType})
_SCALARS: dict[object, Reader] = {int: integer(), str: text, bool: boolean}


class Lenient:
    """A record that passes over a field that it lacks, such as another game's, if that is empty."""


def reader_of(model: Any) -> Reader:
    """A reader for a dataclass, which may be generic in one type, as a plan is.

    `Annotated[int, reader]` gives a field a reader of its own.
    """
    bases = (model, *getattr(model, "__orig_bases__", ()))
    item = next((get_args(base)[0] for base in bases if get_args(base)), None)
    return _record_reader(get_origin(model) or model, item)


@cache
def _record_reader(model: Any, item: Any) -> Reader:
    hints = get_type_hints(model, include_extras=True)
    readers = {
        spec.name: _reader(hints[spec.name], item)
        if _default(spec) is MISSING
        else Optional(_reader(hints[spec.name], item), MISSING)
        for spec in fields(model)
    }
    lenient = issubclass(model, Lenient)

    def read(value: object, path: str) -> Any:
        if lenient and isinstance(value, Mapping):
            value = {key: each for key, each in value.items() if key in readers or each not in (None, "", [])}
        found = read_fields(readers, value, path)
        return model(**{name: each for name, each in found.items() if each is not MISSING})

    return read


def keyed(item: Reader, most: int = 2 * MAX_ITEMS) -> Reader:
    """An object whose keys are free."""

    def read(value: object, path: str) -> dict[str, Any]:
        if not isinstance(value, Mapping) or len(value) > most:
            raise mismatch(path, f"an object of up to {most} items", value)
        return {text(key, path): item(each, f"{path}.{key}") for key, each in value.items()}

    return read


def plain(value: Any) -> Any:
    """A whole screen passes through here at every step, hence the tests of exact type."""
    kind = value.__class__
    if kind in _LEAVES:
        return value
    if kind is list or kind is tuple:
        return [each if each.__class__ in _LEAVES else plain(each) for each in value]
    if kind is dict:
        return {key: plain(each) for key, each in value.items()}
    own, written = value.__dict__, {}
    for name, default in _defaults(kind):
        each = own[name]
        if each is not default and each != default and (each, default) != ([], ()):
            written[name] = each if each.__class__ in _LEAVES else plain(each)
    return written


@cache
def _defaults(model: Any) -> tuple[tuple[str, object], ...]:
    return tuple((spec.name, _default(spec)) for spec in fields(model))


def _default(spec: Field[Any]) -> object:
    return spec.default if spec.default_factory is MISSING else spec.default_factory()


def _reader(hint: Any, item: Any) -> Reader:
    if isinstance(hint, TypeVar):
        return reader_of(item.__bound__ if isinstance(item, TypeVar) else item)
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        own: Reader = inner[1]
        return own
    if origin in (Union, UnionType):
        return Optional(_reader(next(each for each in inner if each is not NoneType), item))
    if origin is dict:
        return keyed(_reader(inner[1], item))
    if origin in (list, tuple):
        items = list_of(_reader(inner[0], item))
        return lambda value, path: origin(items(value, path))
    if origin:
        return _record_reader(origin, item)
    return reader_of(hint) if is_dataclass(hint) else _SCALARS[hint]

"""Reads the `inputs` of a named roll, each of which is a default, a range, choices, or all of its keys."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from foefolio.content.problems import FieldPath, quoted
from foefolio.content.reading.source import Source
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER
from foefolio.engine.formulas.lookups import span_of, value_in
from foefolio.engine.rolls.inputs import Input, InputType

_TYPES: tuple[InputType, ...] = ("number", "yes-no", "dice")
_FOR_NUMBERS = {"min", "max", "assume"}
_WAYS = "Write a default such as `0`, `no` or `d6`, a range such as `1-10`, or choices such as `[near, far]`."


def label_for(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def read_input(name: str, written: Any, place: FieldPath, source: Source) -> Input:
    """After a fault, which is reported, it is a plain number."""
    keys = dict(written) if isinstance(written, Mapping) else _spelled_out(written)
    plain = Input(name, keys.pop("label", label_for(name)))
    default = keys.pop("default", None)
    choices = tuple(map(str, keys.pop("choices", ())))
    kind = "choice" if choices else keys.get("type") or _type_of(default)
    if kind is None:
        source.error(place, "bad-game", f"{quoted(default)} is not a number, dice, yes or no.", _WAYS)
        return plain
    for key in keys.keys() & (
        {"type", *_FOR_NUMBERS} if choices else () if kind == "number" else _FOR_NUMBERS
    ):
        cause = f"`{key}` does nothing for a {kind} input."
        source.error((*place, key), "bad-game", cause, "Remove it.")
    if keys.get("assume") and default is None and kind == "number":
        cause = "`assume` does nothing without `default`."
        source.error((*place, "assume"), "bad-game", cause, "Add that, or remove this.")
    read = replace(plain, **{**keys, "type": kind, "choices": choices})
    if read.min > read.max:
        cause = f"The range of {quoted(name)} runs backwards, from {read.min} to {read.max}."
        source.error(place, "bad-game", cause, "Put the lower number first.")
        return plain
    if default is None:
        default = choices[0] if choices else False if kind == "yes-no" else None
    default = value_in(default) if isinstance(default, str) and kind in ("number", "yes-no") else default
    try:
        value = None if default is None else read.read(default)
    except EngineError as error:
        source.error((*place, "default"), "bad-game", f"The default does not fit: {error}", "Change it.")
        return plain
    return replace(read, default=value if isinstance(value, int | None) and not choices else str(default))


def _spelled_out(written: Any) -> dict[str, Any]:
    if isinstance(written, list):
        return {"choices": written}
    if written in _TYPES:
        return {"type": written}
    span = span_of(written) if isinstance(written, str) and value_in(written) == written else None
    if span is None:
        return {"default": written}
    low, high = max(int(span.low), -MAX_INTEGER), min(int(span.high), MAX_INTEGER)
    return {"min": low, "max": high, "default": min(max(low, 0), high)}


def _type_of(default: object) -> InputType | None:
    value = value_in(default) if isinstance(default, str) else default
    if isinstance(value, bool):
        return "yes-no"
    if isinstance(value, Amount):
        return "dice"
    return "number" if isinstance(value, int | None) else None

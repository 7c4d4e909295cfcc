"""Reads the `inputs` of a named roll, each of which is a default, a range, choices, or all of its keys."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from foefolio.content.problems import quoted
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER
from foefolio.engine.formulas.lookups import span_of, value_in
from foefolio.engine.rolls.inputs import Input, InputType
from foefolio.game_file.formulas import is_usable_name
from foefolio.game_file.places import Place

_TYPES: tuple[InputType, ...] = ("number", "yes-no", "dice")
_WAYS = "Write a default such as `0`, `no` or `d6`, a range such as `1-10`, or choices such as `[near, far]`."


def label_for(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def read_input(at: Place, name: str = "") -> Input:
    """After a fault, which is reported, it is a plain number."""
    name, keys = name or at.name, dict(at.value) if isinstance(at.value, Mapping) else _spelled_out(at.value)
    plain = Input(name, keys.pop("label", label_for(name) if name == at.name else at.name))
    default = keys.pop("default", None)
    choices = tuple(map(str, keys.pop("choices", ())))
    kind = "choice" if choices else keys.get("type") or _type_of(default)
    if kind is None:
        at.error(f"{quoted(default)} is not a number, dice, yes or no.", _WAYS)
        return plain
    if kind != "number":
        at.refuse("type min max assume" if choices else "min max assume", f"for a {kind} input")
    elif keys.get("assume"):
        at.needs("assume", default is not None, "`default`")
    read = replace(plain, **{**keys, "type": kind, "choices": choices})
    if read.min > read.max:
        cause = f"The range of {quoted(name)} runs backwards, from {read.min} to {read.max}."
        at.error(cause, "Put the lower number first.")
        return plain
    if default is None:
        default = choices[0] if choices else False if kind == "yes-no" else None
    default = value_in(default) if isinstance(default, str) and kind in ("number", "yes-no") else default
    try:
        value = None if default is None else read.read(default)
    except EngineError as error:
        at["default"].error(f"The default does not fit: {error}", "Change it.")
        return plain
    return replace(read, default=value if isinstance(value, int | None) and not choices else str(default))


def sample(each: Input) -> int | str:
    """Something that an input with no default takes."""
    return "d6" if each.type == "dice" else min(max(each.min, 1), each.max)


def declare(at: Place, name: str, names: list[str], taken: Collection[str], what: str) -> None:
    """Adds the name of an input or a value to those that the formulas of a roll or a calculation may use."""
    if name.lower() in names or name in taken:
        at.key.error(f"{quoted(name)} already means something in this {what}.", "Use another name.")
    is_usable_name(name, at)
    names.append(name.lower())


def choice_in_quotes(at: Place, each: Input, names: Collection[str]) -> Place:
    """Under `with`, a word that is one of an input's choices needs no quotes."""
    return at.holding(f'"{at.value}"') if at.value in each.choices and at.value not in names else at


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

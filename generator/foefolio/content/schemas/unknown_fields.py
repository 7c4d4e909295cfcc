"""Works out what was meant by fields that their schema does not know, so that one mistake is one problem."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from foefolio.content.problems import closest, either, quoted
from foefolio.content.reading.yaml_tree import Node, Scalar
from foefolio.content.schemas.loading import Schema
from foefolio.content.schemas.shapes import fold
from foefolio.engine.frozen import frozen

_UNSPACED = re.compile(r"([\w -]{1,40}):(\S.*)")
_NUMBERED = re.compile(r"([A-Za-z]+)[ _-]?\d")


@frozen
class UnknownField:
    key: Scalar
    meant: tuple[str, ...]
    """The fields that it may stand for, which are not also reported as missing."""
    cause: str
    mend: str


def explain_unknown_fields(
    pairs: list[tuple[Scalar, Node]], given: Collection[str], schema: Schema, flow: bool
) -> Iterator[UnknownField]:
    known: dict[str, Schema] = schema.get("properties", {})
    missing = [name for name in schema.get("required", ()) if name not in given]
    lacks_text = "text" in known and "text" not in given
    may_be_name_and_text = missing == ["name"] and len(pairs) == 1 and "text" in known
    parents: set[str] = set()
    for key, item in pairs:
        cause = f"There is no field {quoted(key.text)} here."
        has_no_value = flow and isinstance(item, Scalar) and item.is_null
        if has_no_value and (unspaced := _UNSPACED.fullmatch(key.text)):
            mend = f"Write {quoted(f'{unspaced[1]}: {unspaced[2]}')}."
            yield UnknownField(key, (unspaced[1].lower(),), "The colon needs a space after it.", mend)
        elif (numbered := _NUMBERED.fullmatch(key.text)) and (parent := _list_of(numbered[1], known)):
            if parent not in parents:
                parents.add(parent)
                mend = f"Put these in order under `{parent}:`, each on a line that starts with `- `."
                yield UnknownField(key, (parent,), cause, mend)
        elif parent := _parent_of(key.text.lower(), known):
            if parent not in parents:
                parents.add(parent)
                mend = f"It belongs under `{parent}`. Indent it there, with the fields that go with it."
                yield UnknownField(key, (parent,), cause, mend)
        elif meant := _mistaken_for(key.text, known) or closest(key.text, known):
            if lacks_text and isinstance(item, Scalar) and _fields_of(known[meant]):
                # `effect: Pushes.` would not be mended by a field that holds further fields.
                meant = "text"
            yield UnknownField(key, (meant,), cause, f"Did you mean `{meant}`?")
        elif has_no_value:
            yield UnknownField(
                key, (), cause, "Inside braces a comma ends the text, so put the text in quotes."
            )
        elif may_be_name_and_text and key.text[:1].isupper():
            mend = f"If that is its name, write {quoted(f'name: {key.text}')}, and the rest after `text:`."
            yield UnknownField(key, ("name",), cause, mend)
        elif len(missing) == len(pairs) == 1:
            yield UnknownField(key, (*missing,), cause, f"Did you mean `{missing[0]}`, which is missing?")
        else:
            mend = f"Remove it, or check its indentation. The fields here are {either(known, 'and')}."
            yield UnknownField(key, (), cause, mend)


def _mistaken_for(key: str, known: dict[str, Schema]) -> str | None:
    """The field that other games and tools call by this name."""
    for name, field in known.items():
        if isinstance(field, dict) and fold(key) in map(fold, field.get("x-mistaken", ())):
            return name
    return None


def _list_of(stem: str, known: dict[str, Schema]) -> str | None:
    """The list whose items `tier1` or `t1` would number."""
    lists = [name for name, field in known.items() if isinstance(field, dict) and "items" in field]
    return next((name for name in lists if name.startswith(stem.lower())), None)


def _parent_of(name: str, known: dict[str, Schema]) -> str | None:
    """The one field, a level down, that has a field of this name."""
    parents = [parent for parent, field in known.items() if name in _fields_of(field)]
    return parents[0] if len(parents) == 1 else None


def _fields_of(schema: Schema) -> Collection[str]:
    inner = schema.get("items", schema) if isinstance(schema, dict) else None
    fields: Collection[str] = inner.get("properties", ()) if isinstance(inner, dict) else ()
    return fields

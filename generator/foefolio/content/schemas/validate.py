"""Applies a schema to normalised data, and words each failure for someone who has never seen a schema."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from foefolio.content.problems import FieldPath, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.schemas.loading import Schema, types_of
from foefolio.content.schemas.shapes import shape_of
from foefolio.content.schemas.written import whole_number
from foefolio.engine.text import number

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPE_NAMES = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "`true` or `false`",
    "array": "a list",
    "object": "a set of fields",
}
_ANY_NUMBER = re.compile(r"[-+−]? ?[dD]?\d[\d.,]{0,20}(?<![.,])")
_Finding = tuple[FieldPath, str, str, str]


def validate(
    data: Any, schema: Schema, source: Source, reported: set[FieldPath], whole: str = "The entry"
) -> None:
    """Reports each field at fault once, and adds it to `reported`."""
    if shape_of(schema).is_surely_valid(data):
        return
    # The library takes longer to import than a small site takes to check.
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(schema).iter_errors(data):
        for path, code, cause, mend in _findings(error, schema, whole):
            if path not in reported:
                reported.add(path)
                source.error(path, code, cause, mend)


def is_valid(data: Any, schema: Schema) -> bool:
    faults: set[FieldPath] = set()
    validate(data, schema, Source(""), faults)
    return not faults


def _findings(error: ValidationError, root: Schema, whole: str) -> Iterator[_Finding]:
    path: FieldPath = tuple(error.absolute_path)
    schema: Any = error.schema
    rule: Any = error.validator_value
    value: Any = error.instance
    subject = _subject(path) if path else whole
    about = schema.get("description", "") if isinstance(schema, dict) else ""
    match error.validator:
        case "required":
            for name in (name for name in rule if name not in value):
                about = _explanation(schema.get("properties", {}).get(name, {}))
                yield (*path, name), "missing-field", f"{subject} needs `{name}`.", f"Add it. {about}".strip()
        case "dependentRequired":
            for name, needs in rule.items():
                for need in (need for need in needs if name in value and need not in value):
                    cause = f"{subject} has `{name}` but no `{need}`."
                    yield (*path, need), "missing-field", cause, f"Add `{need}`, or remove `{name}`."
        case "type":
            wanted = " or ".join(_TYPE_NAMES.get(name, name) for name in types_of(schema))
            yield (
                path,
                "wrong-type",
                f"{subject} must be {wanted}, but it is {_shown(value)}.",
                _retyped(value, schema) or _example(schema),
            )
        case "enum" | "const":
            choices = [str(choice) for choice in (rule if error.validator == "enum" else [rule])]
            mend = _choose(str(value), choices, root.get("properties", {}) if len(path) == 1 else {})
            yield path, "unknown-value", f"{subject} cannot be {_shown(value)}.", mend
        case "maximum" if path == ("format",):
            cause = f"The file is written in format {value}, and this Foefolio reads up to {rule}."
            yield path, "out-of-range", cause, "Upgrade Foefolio."
        case "minimum" | "maximum":
            bound = "at least" if error.validator == "minimum" else "at most"
            yield path, "out-of-range", f"{subject} is {value}, but must be {bound} {rule}.", _example(schema)
        case "minItems" | "maxItems":
            exact = schema.get("minItems") == schema.get("maxItems")
            bound = "exactly" if exact else "at least" if error.validator == "minItems" else "at most"
            cause = f"{subject} lists {len(value)}, but needs {bound} {rule}."
            mend = f"Add {rule - len(value)} more." if len(value) < rule else f"Remove {len(value) - rule}."
            if exact and len(value) > rule:
                about += " Inside `[…]` a comma starts another, so put text that has one in quotes."
            yield path, "wrong-count", cause, f"{mend} {about}".strip()
        case "maxProperties":
            cause = f"{subject} has {len(value):,}, and the limit is {rule}."
            yield path, "wrong-count", cause, f"Remove {len(value) - rule:,}."
        case "minLength" | "minProperties" if not value:
            yield path, "missing-field", f"{subject} is empty.", f"Fill it in. {about}".strip()
        case "maxLength":
            yield path, "out-of-range", f"{subject} is longer than {rule} characters.", "Shorten it."
        case _:
            mend = about or "Compare it with the game's field reference."
            yield path, "unknown-value", f"{subject} cannot be {_shown(value)}.", mend


def _choose(word: str, choices: list[str], neighbours: dict[str, Any]) -> str:
    for name, field in neighbours.items():
        if isinstance(field, dict) and word.lower() in field.get("enum", ()):
            return f"It is a choice for another field. Write `{name}: {word.lower()}`."
    # `action` is nearest in spelling to `no action`, which is the opposite of what was meant.
    is_shared = sum(choice.endswith(f" {word.lower()}") for choice in choices) > 1
    every = f"Write {either(choices)}."
    return every if is_shared else suggest(word, choices, every)


def _retyped(value: Any, schema: Schema) -> str | None:
    """The mend for text that holds what is wanted, or a word for it."""
    if not isinstance(value, str) or not value:
        return None
    if schema.get("type") == "integer" and not _ANY_NUMBER.fullmatch(value):
        numbers = _ANY_NUMBER.findall(value)
        alone = len(numbers) == 1 and whole_number(numbers[0]) is not None
        mend = f"Write only the number, `{numbers[0].replace(' ', '')}`." if alone else _example(schema)
        return f"{mend} {_explanation(schema)}".strip()
    fields = schema.get("required") or [name for name in ("text",) if name in schema.get("properties", ())]
    if len(fields) == 1:
        return f"Write it as fields, starting with {quoted(f'{fields[0]}: {value}')}."
    return None


def _subject(path: FieldPath) -> str:
    if not path:
        return "The entry"
    if isinstance(path[-1], int):
        return f"Item {path[-1] + 1} of {_subject(path[:-1])}"
    return f"`{path[-1]}`"


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return _TYPE_NAMES["array" if isinstance(value, list) else "object"]
    return quoted(value) if value != "" else "empty"


def _example(schema: Schema) -> str:
    if "minimum" in schema and "maximum" in schema:
        return f"Write a whole number from {number(schema['minimum'])} to {number(schema['maximum'])}."
    if "enum" in schema:
        return f"Write {either(map(str, schema['enum']))}."
    if fields := schema.get("required") or list(schema.get("properties", ()))[:3]:
        return f"Write it as fields, such as {either((f'{name}: …' for name in fields), 'and')}."
    if schema.get("type") == "string":
        return "Write one piece of text. Quote it if it starts with a bracket."
    if "minimum" in schema or "maximum" in schema:
        end = f"{number(schema['minimum'])} or more" if "minimum" in schema else f"up to {schema['maximum']}"
        return f"Write a whole number, {end}."
    if schema.get("type") == "integer":
        return "Write it in digits, like `3`."
    return f"Correct it. {_explanation(schema)}".strip()


def _explanation(schema: Schema) -> str:
    """The field's description, unless that only names it."""
    about: str = schema.get("description", "")
    return about if len(about.split()) > 2 else ""

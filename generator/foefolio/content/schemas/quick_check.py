"""Tells quickly that data is valid, so that `jsonschema` is only needed to explain failures.

It knows the few keywords that entry schemas mostly use. Any other keyword makes it answer "not sure".
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

Test = Callable[[Any], bool]

_TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}
_ANNOTATIONS = frozenset(
    {"$schema", "$comment", "title", "description", "contentMediaType", "default", "examples"}
)
_KEYWORDS: dict[type, frozenset[str]] = {
    dict: frozenset(
        {
            "properties",
            "required",
            "additionalProperties",
            "dependentRequired",
            "minProperties",
            "maxProperties",
        }
    ),
    list: frozenset({"items", "minItems", "maxItems"}),
    str: frozenset({"enum", "const", "minLength", "maxLength", "pattern"}),
    int: frozenset({"minimum", "maximum"}),
    bool: frozenset(),
}
_NO_LIMIT = float("inf")


def surely_valid(schema: Any) -> Test:
    if isinstance(schema, dict) and schema.keys() <= _ANNOTATIONS:
        return lambda value: True
    if isinstance(schema, dict) and isinstance(schema.get("type"), list):
        return _any_type(schema)
    kind = _TYPES.get(str(schema.get("type"))) if isinstance(schema, dict) else None
    if kind is None or any(not _is_known(keyword, kind) for keyword in schema):
        return lambda value: False
    if kind is dict:
        return _fields(schema)
    if kind is list:
        item, least, most = (
            surely_valid(schema.get("items", {})),
            schema.get("minItems", 0),
            schema.get("maxItems", _NO_LIMIT),
        )
        return lambda value: type(value) is list and least <= len(value) <= most and all(map(item, value))
    if kind is int:
        low, high = schema.get("minimum", -_NO_LIMIT), schema.get("maximum", _NO_LIMIT)
        return lambda value: type(value) is int and low <= value <= high
    if kind is bool:
        return lambda value: type(value) is bool
    least, most = schema.get("minLength", 0), schema.get("maxLength", _NO_LIMIT)
    return lambda value: (
        type(value) is str
        and least <= len(value) <= most
        and value in schema.get("enum", (value,))
        and value == schema.get("const", value)
        and ("pattern" not in schema or re.search(schema["pattern"], value) is not None)
    )


def _any_type(schema: dict[str, Any]) -> Test:
    """A keyword says nothing about values of another type, unless it lists the values."""
    tests = []
    for name in (name for name in schema["type"] if name in _TYPES):
        foreign = frozenset().union(*_KEYWORDS.values()) - _KEYWORDS[_TYPES[name]] - {"enum", "const"}
        rules = {keyword: rule for keyword, rule in schema.items() if keyword not in foreign}
        tests.append(surely_valid(rules | {"type": name}))
    return lambda value: any(test(value) for test in tests)


def _is_known(keyword: str, kind: type) -> bool:
    return (
        keyword == "type" or keyword in _KEYWORDS[kind] or keyword in _ANNOTATIONS or keyword.startswith("x-")
    )


def _fields(schema: dict[str, Any]) -> Test:
    tests = {name: surely_valid(field) for name, field in schema.get("properties", {}).items()}
    required, least = set(schema.get("required", ())), schema.get("minProperties", 0)
    needs, most = schema.get("dependentRequired", {}), schema.get("maxProperties", _NO_LIMIT)
    other = surely_valid(schema.get("additionalProperties", {}))
    return lambda value: (
        type(value) is dict
        and least <= len(value) <= most
        and required <= value.keys()
        and all(tests.get(name, other)(item) for name, item in value.items())
        and all(need in value for name in needs if name in value for need in needs[name])
    )

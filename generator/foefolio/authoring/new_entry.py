"""Writes a new entry: valid as it stands, with a comment on every field."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from foefolio.authoring.games import authoring_of
from foefolio.content.problems import either
from foefolio.content.reading.source import Source
from foefolio.content.reading.yaml_tree import parse_documents
from foefolio.content.schemas.loading import Schema, schemas_of, types_of
from foefolio.content.schemas.normalise import Normaliser
from foefolio.content.schemas.shapes import field_name
from foefolio.content.schemas.validate import validate
from foefolio.content.system import System
from foefolio.convert.formats import formats_of
from foefolio.engine.yaml_text import WIDTH, dump

Refer = Callable[[Sequence[str]], str]
"""Gives a reference to an entry of one of these kinds."""

_HEAD = ("system", "kind", "name")
_RARELY_NEEDED = ("audience", "format", "former_ids", "silence")


class DraftError(Exception):
    """What the author asked for cannot be written. The message says why."""


def draft(system: System, kind: str, written: Mapping[str, str], refer: Refer) -> str:
    """The text of an entry with the `written` fields, which are read as they would be in a file."""
    schema = schemas_of(system)[kind]
    given = _read(system, kind, _nested(written, schema))
    start = authoring_of(system, kind).start(kind, given)
    fields = {**_examples(schema), **start.fields, **given, "system": system.id, "kind": kind}
    for name in (name for name in given if isinstance(given[name], dict)):
        fields[name] = {**start.fields.get(name, {}), **given[name]}
    fields = _filled(fields, schema, refer)
    signed = formats_of(system).signed

    lines = [dump({name: fields[name] for name in _HEAD if fields[name]})]
    unused: list[str] = []
    for name, about in schema["properties"].items():
        if name in fields and name not in _HEAD:
            remark = "" if name in given else start.remarks.get(name, "")
            lines += [*_comment(f"{_help(about)} {remark}"), dump({name: fields[name]}, signed)]
        elif name not in (*_HEAD, *_RARELY_NEEDED):
            unused += _comment(f"{name}: {_help(about)}", indent="  ")
    if unused:
        lines += ["\n# Other fields that you can add:\n", *unused]
    return "".join(lines)


def _examples(schema: Schema) -> dict[str, Any]:
    """Each field's example, or else one made of its parts' examples."""
    found = {}
    for name, about in schema.get("properties", {}).items():
        if "x-example" in about:
            found[name] = about["x-example"]
        elif isinstance(item := about.get("items", about), dict) and (parts := _examples(item)):
            found[name] = parts if item is about else [parts]
    return found


def _nested(written: Mapping[str, str], schema: Schema) -> dict[str, Any]:
    """An option cannot be indented, so `--quick` is put under the one field that has a `quick`."""
    known = schema["properties"]
    inner = {home: about.get("properties", {}) for home, about in known.items() if home not in written}
    nested: dict[str, Any] = {}
    for key, value in written.items():
        homes = [home for home, fields in inner.items() if field_name(key, fields) in fields]
        if len(homes) == 1 and field_name(key, known) not in known:
            nested.setdefault(homes[0], {})[key] = value
        else:
            nested[key] = value
    return nested


def _read(system: System, kind: str, written: Mapping[str, Any]) -> dict[str, Any]:
    source = Source("", json.dumps(written))
    reader = Normaliser(source, system.forms)
    (root,) = parse_documents(source.text)
    given: dict[str, Any] = reader.read(root, schemas_of(system)[kind])
    if not source.failed:
        validate(given, schemas_of(system)[kind], source, reader.reported)
    if faults := [problem.message for problem in source.problems if problem.code != "missing-field"]:
        raise DraftError("\n".join(faults))
    return given


def _filled(value: Any, schema: Schema, refer: Refer) -> Any:
    """The value with whatever its schema requires and it lacks."""
    types = types_of(schema)
    if value is None:
        value = _stand_in(schema, types[0] if types else "string", refer)
    if isinstance(value, list) and isinstance(schema.get("items"), dict):
        items = [*value, *[None] * (schema.get("minItems", 0) - len(value))]
        return [_filled(item, schema["items"], refer) for item in items]
    if isinstance(value, Mapping):
        known = schema.get("properties", {})
        names = dict.fromkeys([*value, *schema.get("required", ())])
        return {name: _filled(value.get(name), known.get(name, {}), refer) for name in names}
    return value


def _stand_in(schema: Schema, type_name: str, refer: Refer) -> Any:
    for offered in ("const", "default"):
        if offered in schema:
            return schema[offered]
    if choices := schema.get("examples") or schema.get("enum"):
        return choices[0]
    if "x-reference" in schema:
        return refer(schema["x-reference"])
    if type_name in ("integer", "number"):
        least = schema.get("minimum", schema.get("exclusiveMinimum", 0) + 1)
        return min(max(1, least), schema.get("maximum", max(1, least)))
    return {"object": {}, "array": [], "boolean": False}.get(type_name, "To be written")


def _help(schema: Schema) -> str:
    parts = [schema.get("description", "")]
    if "enum" in schema:
        parts.append(f"One of {either(map(str, schema['enum']))}.")
    inner = schema.get("items", schema)
    if isinstance(inner, dict) and inner.get("properties"):
        parts.append(f"{'It' if inner is schema else 'Each'} may have {either(inner['properties'], 'and')}.")
    return " ".join(parts).strip()


def _comment(text: str, indent: str = "") -> Iterator[str]:
    for line in textwrap.wrap(text, WIDTH, initial_indent=f"# {indent}", subsequent_indent=f"# {indent * 2}"):
        yield f"{line}\n"

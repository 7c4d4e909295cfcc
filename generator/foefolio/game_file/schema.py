"""The JSON Schema of a declared kind, and the forms that it names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from foefolio.content.entries.merging import PICTURE_FIELDS
from foefolio.content.schemas.loading import Schema, read_definitions
from foefolio.content.schemas.shapes import fold
from foefolio.content.system import Form
from foefolio.data import SCHEMAS
from foefolio.engine.text import capitalised
from foefolio.game_file import lines, values
from foefolio.game_file.fields import AMOUNTS, Field

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_TEXT = {"type": "string", "minLength": 1}


@dataclass
class SchemaWriter:
    forms: dict[str, Form] = field(default_factory=dict)

    def kind(self, title: str, help: str, fields: Mapping[str, Field]) -> Schema:
        head = {"$schema": _DRAFT, "title": title, "description": help or f"A {title}."}
        return head | name_first(self.fields(fields))

    def fields(self, fields: Mapping[str, Field]) -> Schema:
        return {
            "type": "object",
            "additionalProperties": False,
            "required": [name for name, each in fields.items() if each.is_required and not each.formula],
            "properties": {name: self.field(each) for name, each in fields.items() if each.written},
        }

    def field(self, field: Field) -> Schema:
        schema = value = self._value(field)
        if field.is_list:
            schema = {"type": "array", "items": value} | ({"minItems": 1} if field.is_required else {})
            schema |= {"maxItems": field.max} if field.parts and field.max else {}
            schema |= {"x-line": self._named(field, partial(lines.items_in, field))} if field.patterns else {}
            schema |= {"x-split": ","} if field.type in ("number", "fraction", "word") else {}
            if field.type == "word" and "and" in field.words:
                schema |= {"x-form": self._named(field, partial(values.words, field))}
        elif field.is_map and field.keys:
            schema = {
                "type": "object",
                "additionalProperties": False,
                "required": list(field.keys) if field.is_required and not field.formula else [],
                "properties": {
                    key: {"title": label, "description": f"{label}."} | value
                    for key, label in field.keys.items()
                },
            }
        elif field.is_map:
            schema = {"type": "object", "additionalProperties": value}
        if field.is_map and field.type in AMOUNTS:
            schema |= {"x-line": self._named(field, partial(lines.map_in, field))}
        also = [name for name in (*field.also, field.label) if fold(name) != fold(field.name)]
        extras = {"x-also": also or None, "default": field.default, "x-example": field.example}
        extras["x-mistaken"] = list(field.mistaken) or None
        schema = {"title": capitalised(field.label), "description": _help(field)} | schema
        return schema | {key: each for key, each in extras.items() if each is not None}

    def _value(self, field: Field) -> Schema:
        word = _TEXT | (
            {"enum": list(field.choices)} if field.choices else {"x-form": "lower", "examples": ["unknown"]}
        )
        match field.type:
            case "parts":
                line = (
                    {"x-line": self._named(field, partial(lines.parts_in, field))} if field.patterns else {}
                )
                return self.fields(field.parts) | line
            case "entry":
                return _TEXT | {"x-reference": list(field.of)}
            case "word":
                return word
            case "words":
                form = self._named(field, partial(values.words, field))
                return {
                    "type": "array",
                    "items": word,
                    "x-split": "," if field.is_damage else ";",
                    "x-form": form,
                }
            case "text":
                return dict(_TEXT)
            case "prose":
                return _TEXT | {"contentMediaType": "text/markdown"}
            case "yes-no":
                form = self._named(field, lambda text: field.truths.get(text.lower(), text))
                return {"type": "boolean"} | ({"x-form": form} if field.words else {})
        return self._amount(field)

    def _amount(self, field: Field) -> Schema:
        ends = (("minimum", field.min), ("maximum", field.max))
        bounds = {key: end for key, end in ends if end is not None}
        if field.type == "number" and not (field.has_note or field.may_be_dice or field.shown_as):
            return {"type": "integer", "x-form": self._named(field, partial(values.no_dice, field))} | bounds
        form = {"x-form": self._named(field, partial(values.canonical, field))}
        if field.type == "dice":
            return _TEXT | form | {"examples": ["d6"]}
        return (
            {"type": ["integer", "string"]}
            | bounds
            | form
            | ({"x-as-written": True} if field.shown_as else {})
        )

    def _named(self, field: Field, form: Form) -> str:
        name = f"{field.name} {len(self.forms)}"
        self.forms[name] = form
        return name


def name_first(schema: Schema) -> Schema:
    """With what an entry is called and how it looks before its own fields, as files and forms have them."""
    first = {name: _common()[name] for name in ("name", "family", "description", *PICTURE_FIELDS)}
    return schema | {"properties": first | schema["properties"]}


@cache
def _common() -> dict[str, Schema]:
    return read_definitions(SCHEMAS / "common.json")


def _help(field: Field) -> str:
    """What an editor shows, and what `new` writes above the field."""
    sentences = [field.help or f"{field.label}."]
    if field.patterns and not field.help:
        sentences.append(f"{'Each' if field.is_list else 'It'} may be a line: `{field.patterns[-1].text}`.")
    if others := [*["dice"] * field.may_be_dice, *(f"`{word}`" for word in field.instead)]:
        sentences.append(f"It may also be {' or '.join(others)}.")
    if "without" in field.help.lower():
        return field.help
    if field.formula:
        sentences.append(f"Without this, it is `{field.formula}`.")
    elif field.default is not None and not isinstance(field.default, dict | list | bool):
        sentences.append(f"Without this, it is {field.default}.")
    return " ".join(sentences)

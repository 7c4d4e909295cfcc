"""Writes docs/fields.md from the schemas. Run it after changing one."""

import json
from collections.abc import Iterator
from pathlib import Path

from foefolio.content.problems import either
from foefolio.content.schemas.loading import GLOSSARY, Schema, schemas_of
from foefolio.content.system import ANY_GAME, TABLE
from foefolio.data import SCHEMAS
from foefolio.engine.text import number
from foefolio.game_file.registry import Games

PAGE = Path(__file__).resolve().parent.parent / "docs" / "fields.md"
INTRODUCTION = """\
# Field reference

`scripts/field_reference.py` writes this page from the games' schemas. A field in **bold** is needed.
Every entry starts with `system`, `kind` and `name`, and [other spellings](problems.md#what-is-not-a-problem)
are accepted too. The fields of Cairn and Fifth Edition are in their [game files](game-file.md)."""


class Reference:
    def __init__(self) -> None:
        self.common: Schema = json.loads((SCHEMAS / "common.json").read_text(encoding="utf-8"))["$defs"]
        self.titles: dict[str, str] = {}
        """The heading of each set of fields that has a table already."""

    def blocks(self) -> Iterator[str]:
        yield INTRODUCTION
        yield "## Every entry"
        yield from self.table({"properties": self.common, "required": ["name"]}, "Entry")
        for system in Games().values():
            for kind, schema in schemas_of(system).items():
                if kind not in (GLOSSARY, TABLE) and kind not in system.kind_schemas:
                    yield from self.kind(schema, f"`system: {system.id}`, `kind: {kind}`")
        yield from self.kind(schemas_of(system)[GLOSSARY], f"Any `system`, `kind: {GLOSSARY}`")
        yield from self.kind(schemas_of(ANY_GAME)[TABLE], f"Any `system` or none, `kind: {TABLE}`")

    def kind(self, schema: Schema, head: str) -> Iterator[str]:
        shared = {"system", "kind", *self.common}
        own = {name: field for name, field in schema["properties"].items() if name not in shared}
        yield f"## {schema['title']}"
        yield f"{head}. {schema['description']}"
        yield from self.table(schema | {"properties": own}, schema["title"])

    def table(self, schema: Schema, title: str) -> Iterator[str]:
        rows, parts = ["| Field | Holds | Meaning |", "|---|---|---|"], []
        for name, field in schema["properties"].items():
            item = field.get("items", field)
            if "properties" in item:
                key = json.dumps(item["properties"])
                if key not in self.titles:
                    self.titles[key] = f"{title}: {name}"
                    parts.append((self.titles[key], item))
                holds = f"[fields](#{self.titles[key].lower().replace(':', '').replace(' ', '-')})"
                meaning = field["description"]
            else:
                holds = _holds(item)
                meaning = field["description"] + (
                    f" Each: {item['description']}" if _says_more(item, field) else ""
                )
            holds = holds if item is field else f"{_count(field)}: {holds}"
            label = f"**`{name}`**" if name in schema.get("required", ()) else f"`{name}`"
            rows.append(f"| {label} | {holds[0].upper()}{holds[1:]} | {meaning} |")
        yield "\n".join(rows)
        for heading, item in parts:
            yield f"### {heading}"
            yield from self.table(item, heading)


def _says_more(item: Schema, field: Schema) -> bool:
    return item is not field and "`" in item["description"]


def _holds(schema: Schema) -> str:
    if "enum" in schema:
        return either(schema["enum"])
    if "x-reference" in schema:
        return f"the name of an entry of kind {either(schema['x-reference'])}"
    if "minimum" in schema and "maximum" in schema:
        least, most = number(schema["minimum"]), number(schema["maximum"])
        return least if least == most else f"{least} to {most}"
    if schema.get("contentMediaType") == "text/markdown":
        return "Markdown"
    return {"string": "text", "boolean": "`true` or `false`"}.get(schema["type"], "a number")


def _count(schema: Schema) -> str:
    least, most = schema.get("minItems", 0), schema.get("maxItems")
    if least == most:
        return f"list of {least}"
    return f"list of {least} to {most}" if most else f"list of {least} or more" if least else "list"


def page() -> str:
    return "\n\n".join(Reference().blocks()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")

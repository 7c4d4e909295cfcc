"""All entries as one table, a row each."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.export import to_json
from foefolio.content.linking.catalog import Catalog
from foefolio.content.prose.syntax import expanded
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.convert.control_characters import data_without_controls
from foefolio.convert.formats import outline_of
from foefolio.convert.markdown_text import in_common_markdown
from foefolio.convert.plain_outlines import SHARED_FIELDS, holds_records, in_words

_FIRST_COLUMNS = ("id", "system", "kind", "name", "family")
_LAST_COLUMNS = ("description", "details", "notes", "credit")
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(catalog: Catalog) -> str:
    rows = [_row(entry, catalog) for entry in catalog.entries if entry.kind != GLOSSARY]
    # The entry with the most fields is likeliest to have them all in their schema's order.
    fullest_first = sorted(rows, key=lambda row: (row["system"], -len(row)))
    middle = (key for row in fullest_first for key in row if key not in _LAST_COLUMNS)
    stream = io.StringIO()
    writer = csv.DictWriter(stream, list(dict.fromkeys((*_FIRST_COLUMNS, *middle, *_LAST_COLUMNS))))
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    return stream.getvalue()


def _row(entry: Entry, catalog: Catalog) -> dict[str, Any]:
    family = catalog.family_of(entry)
    row: dict[str, Any] = {}
    is_declared = entry.kind in entry.system.kind_schemas and isinstance(entry.model, Mapping)
    is_declared = is_declared and not entry.system.is_brief
    for key, value in (to_json(entry.model) if is_declared else entry.data).items():
        if entry.is_table and key == "rows":
            continue
        if isinstance(value, Mapping):
            row |= {
                f"{key}_{name}" if is_declared or name in entry.data else name: v for name, v in value.items()
            }
        elif value == [] and is_declared:
            continue
        elif not holds_records(value) and (
            key not in SHARED_FIELDS or key in (*_LAST_COLUMNS, "image_credit")
        ):
            row[key] = value
    if entry.path in catalog.for_gm:
        row["audience"] = "gm"
    details = []
    for section in outline_of(entry).sections:
        lines = (
            f"{line.label}: {line.text}" if line.label else line.text for line in section.lines if line.text
        )
        details.append("\n".join([section.title, *lines]))
    # A game's own field of this name shares the column, unless a section has it already.
    if (own := in_words(row.get("details", ""))) and not any(own in section for section in details):
        details.insert(0, own)
    row["details"] = "\n\n".join(details)
    row = {
        key: value if _is_number(value) else in_common_markdown(expanded(in_words(value), catalog.project))
        for key, value in row.items()
    }
    identity = (entry.id, entry.system.id, entry.kind, entry.name, family.name if family else "")
    return row | dict(zip(_FIRST_COLUMNS, identity, strict=True))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _cell(value: Any) -> Any:
    """A spreadsheet runs text that looks like a formula, unless an apostrophe comes first."""
    value = data_without_controls(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value

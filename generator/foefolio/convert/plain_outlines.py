"""The outline of an entry whose game has none of its own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from foefolio.content.outline import Outline, OutlineLine, Section
from foefolio.content.schemas.loading import shared_fields
from foefolio.content.tables.model import RandomTable
from foefolio.convert.records import label_of

SHARED_FIELDS = frozenset(shared_fields())
"""Fields that any entry may have. The exporters deal with them, so an outline leaves them out."""


def plain_outline(data: Mapping[str, Any]) -> Outline:
    """Any entry's fields as they are, with a section for each list of records."""
    own = {key: value for key, value in data.items() if key not in SHARED_FIELDS}
    return Outline(
        [
            OutlineLine(label_of(key), in_words(value))
            for key, value in own.items()
            if not holds_records(value)
        ],
        [Section(label_of(key), list(_lines(value))) for key, value in own.items() if holds_records(value)],
    )


def table_outline(model: RandomTable) -> Outline:
    rows = [OutlineLine(f"{row.roll} ({row.percent})", row.result, prose=True) for row in model.table]
    return Outline(sections=[Section(f"Roll {model.dice}", rows)])


def holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, Mapping) for item in value)


def in_words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key.replace('_', ' ')} {in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        items = [in_words(item) for item in value]
        return ("; " if any("," in item for item in items) else ", ").join(items)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _lines(items: list[Any]) -> Iterator[OutlineLine]:
    for item in items:
        rest = dict(item) if isinstance(item, Mapping) else item
        name = rest.pop("name", "") if isinstance(rest, dict) else ""
        yield OutlineLine(str(name), in_words(rest)) if rest else OutlineLine("", str(name))

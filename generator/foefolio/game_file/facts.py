"""What the bestiary and the search know of a declared kind's entries."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from foefolio.content.system import Facet, Fact
from foefolio.game_file.fields import Field
from foefolio.game_file.filters import DrawnFilter
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.records import Record

Route = tuple[Field, ...]
"""A field, or a field and one of its parts."""


def add_facets(kind: DeclaredKind, facets: dict[str, Facet], written: Sequence[Facet]) -> dict[str, Route]:
    """Adds the kind's filters to the game's, and gives what fills each. One in `filters` stays."""
    filled = {}
    # A narrow list keeps its first columns, and the figure in the corner matters most.
    for route in sorted(_routes(kind.fields), key=lambda route: route[0].show != "corner"):
        last, key = route[-1], "-".join(field.name for field in route)
        is_range = last.type in ("number", "fraction") and all(field.is_single for field in route)
        facet = Facet(key, last.label, "range" if is_range else "choice", last.column, last.signed)
        facet = replace(facet, order=(*last.keys.values(), *last.choices))
        if any((each.key, each.type) == (key, facet.type) for each in written):
            filled[key] = route
        elif last.filter or last.column:
            held = facets.get(key, facet)
            if (held.label, held.type) != (facet.label, facet.type):
                held = replace(facet, key=f"{kind.name}-{key}")
            order = (*dict.fromkeys([*held.order, *facet.order]),)
            facets[held.key] = replace(held, column=held.column or facet.column, order=order)
            filled[held.key] = route
    return filled


def facts_of(
    routes: Mapping[str, Route], drawn: Mapping[str, DrawnFilter], record: Record
) -> dict[str, Fact]:
    facts = {key: _fact(route, record) for key, route in routes.items()}
    return facts | {key: each.fact(record) for key, each in drawn.items()}


def part_names(record: Record) -> list[str]:
    """The names of the items in its lists, which search finds."""
    lists = (field for field in record.declared.fields.values() if field.parts and field.show != "no")
    items = (item for field in lists if field.name in record for _, item in field.each(record[field.name]))
    return [item["name"] for item in items if isinstance(item.get("name"), str)]


def _routes(fields: Mapping[str, Field]) -> Iterator[Route]:
    for field in fields.values():
        yield (field,)
        yield from ((field, part) for part in field.parts.values())


def _fact(route: Route, values: Mapping[str, Any]) -> Fact:
    field, *inner = route
    value = values.get(field.name)
    if field.type == "yes-no" and field.is_single:
        return field.word("yes" if value else "no")
    if value is None:
        return None
    if field.is_map and not inner:
        return [field.key_label(key) for key, item in value.items() if item]
    found = [item for _, item in field.each(value)]
    if field.parts:
        found = [_fact((*inner,) or (next(iter(field.parts.values())),), item) for item in found]
    if field.is_single and (inner or not field.parts):
        fact: Fact = found[0]
        return fact
    return [
        str(word) for item in found if item is not None for word in (item if type(item) is list else [item])
    ]

"""Finds the creatures in a JSON file, and tells by their keys which tool they are from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import PurePath

from foefolio.game.formats import (
    Document,
    Mapping,
    Notes,
    Scalar,
    Sequence,
    Translated,
    UnreadableError,
    as_data,
    from_data,
)
from foefolio.systems.fifth_edition.formats import database, five_etools, improved_initiative, open5e
from foefolio.systems.fifth_edition.formats.creatures import Creature, Value

Tool = Callable[[Creature], None]

# A record is a tool's if it has all the keys of one of that tool's rows.
_SIGNS: tuple[tuple[str, Tool], ...] = (
    ("Abilities HP Challenge", improved_initiative.translate),
    ("Abilities HP AC Type", improved_initiative.translate),
    ("ability_scores armor_class key", open5e.translate_second),
    ("ability_scores armor_class speed_all", open5e.translate_second),
    ("ability_scores armor_class challenge_rating_text", open5e.translate_second),
    ("ability_scores armor_class resistances_and_immunities", open5e.translate_second),
    ("strength armor_class index", database.translate),
    ("strength armor_class proficiencies", database.translate),
    ("strength armor_class challenge_rating", open5e.translate_first),
)
_BOOKKEEPING = ("document", "created_at", "route", "spells_json")


def read(document: Document) -> Iterator[Translated]:
    if document.name.lower().endswith((".md", ".markdown", ".csv", ".tsv")):
        return
    for root in map(Value, document.trees):
        if five_etools.is_book(root):
            yield from five_etools.read_book(root)
            continue
        records = list(_records(root))
        tools = list(map(_tool_of, records))
        # The others in a list are read as that tool's too, to say what they lack.
        if usual := next(filter(None, tools), None):
            for record, tool in zip(records, tools, strict=True):
                (tool or usual)(creature := Creature(record))
                # Improved Initiative's editor shows a stat block without its name.
                if len(records) == 1 and not (record["Name"] or record["name"]):
                    creature.put("name", PurePath(document.name).stem, record)
                yield creature.translated()
            if root["next"]:
                cause = f"This is one page of a list of {root['count'].peek() or 'more'} creatures."
                notes = Notes()
                notes.warn(
                    root["next"].node.position, "left-out", cause, "Save and import the other pages too."
                )
                yield Translated(None, notes)


def _tool_of(record: Value) -> Tool | None:
    if five_etools.is_creature(record):
        return five_etools.translate
    return next((tool for keys, tool in _SIGNS if record.has(*keys.split())), None)


def _records(root: Value) -> Iterator[Value]:
    """One, a list, a page of a list, or those in Improved Initiative's export of a user's data."""
    saved = [
        value for key, value in root.pairs if key.removeprefix("ImprovedInitiative.").startswith("Creatures.")
    ]
    if saved:
        yield from map(_unpacked, saved)
    elif isinstance(root.node, Sequence) or _tool_of(root):
        yield from (_stored_fields(each) if each["model"].peek() == "api.monster" else each for each in root)
    else:
        yield from (item for _, value in root.pairs if any(map(_tool_of, value)) for item in value)


def _stored_fields(row: Value) -> Value:
    """Open5e's own data files hold each list as JSON within a string."""
    fields = [(k, v) for k, v in row["fields"].pairs if k not in _BOOKKEEPING and v.peek() != "null"]
    unpacked = ((key, _unpacked(value) if key.endswith("_json") else value) for key, value in fields)
    pairs = [(Scalar(value.node.position, key.removesuffix("_json")), value.node) for key, value in unpacked]
    return Value(Mapping(row.node.position, pairs))


def _unpacked(value: Value) -> Value:
    """Older versions save each creature as JSON within a string."""
    if not isinstance(value.node, Scalar):
        return value
    try:
        trees = Document(value.node.text).trees
    except UnreadableError:
        return value
    return Value(from_data(as_data(trees[0]), value.node.position)) if trees else value

"""What an actor's formulas and text can refer to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from foefolio.game.formats import Mapping as MappingNode
from foefolio.game.formats import Node, Record, as_text, texts_in
from foefolio.game.rules import EngineError, parse_formula
from foefolio.game.text import quoted, whole_number
from foefolio.systems.draw_steel.formats import heads
from foefolio.systems.draw_steel.formats.foundry.vocabulary import OWN_FLAGS, words_in
from foefolio.systems.draw_steel.rules.formulas import echelon
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, STRENGTHS, named_potency

_REFERENCE = re.compile(r"@([\w.]*\w)")


@dataclass(frozen=True)
class Scope:
    values: Mapping[str, str]
    """By what follows the `@`."""
    names: Mapping[str, str]
    """Of its items and effects, by their ids."""
    words: frozenset[str]
    """Every word in its items' own fields."""
    scores: Mapping[str, int]

    def worked_out(self, formula: str, record: Record) -> str:
        """`2 + @chr` as a number, or dice. One that cannot be worked out is reported, and kept."""
        filled = _REFERENCE.sub(lambda match: self.values.get(match[1], match[0]), formula)
        if (number := whole_number(filled)) is not None:
            return str(number)
        try:
            value = parse_formula(filled).value({})
        except EngineError:
            cause = f"The formula {quoted(formula)} cannot be worked out, so it is kept as text."
            record.warn("kept-as-text", cause, "Write its value in the new entry.")
            return filled
        return str(value) if isinstance(value, int) else filled


def scope_of(actor: Record, level: str) -> Scope:
    values = dict(_leaves(actor.peek("system")))
    scores = heads.scores({name: values.get(f"characteristics.{name}.value", "") for name in CHARACTERISTICS})
    highest = max(scores.values())
    numbers = {
        **{name[0].upper(): score for name, score in scores.items()},
        **{f"potency.{strength}": named_potency(strength, max(highest, 0)) for strength in STRENGTHS},
        "chr": highest,
        "echelon": echelon(whole_number(level) or 0),
        # Foundry asks for this when it rolls, and the text says what it counts.
        "scaling": 1,
    }
    values |= {"name": actor.text("name"), "level": level} | {key: str(n) for key, n in numbers.items()}
    items = members(actor, "items")
    documents = [*items, *(effect for owner in (actor, *items) for effect in members(owner, "effects"))]
    text = " ".join(text for item in items for text in texts_in(item.peek("system")))
    names = {each.text("_id"): each.text("name") for each in documents}
    return Scope(values, names, frozenset(words_in(text)), scores)


def members(record: Record, name: str) -> list[Record]:
    """A list's items, or the values of a map by id."""
    if isinstance(record.peek(name), MappingNode):
        return list(map(record.child(name).child, keys_of(record, name)))
    return record.children(name)


def keys_of(record: Record, name: str) -> list[str]:
    return [key.text for key, _ in Record(record.peek(name)).node.pairs]


def in_order(records: list[Record]) -> list[Record]:
    return sorted(records, key=lambda record: whole_number(record.text("sort")) or 0)


def own_flags(document: Record) -> Record:
    return document.child(f"flags.{OWN_FLAGS}")


def is_exported(document: Record) -> bool:
    """Whether Foefolio wrote it, so that it means just what it says."""
    return own_flags(document).has("version")


def _leaves(node: Node | None, path: str = "") -> Iterator[tuple[str, str]]:
    if not isinstance(node, MappingNode):
        yield path.removesuffix("."), as_text(node)
        return
    for key, value in node.pairs:
        yield from _leaves(value, f"{path}{key.text}.")

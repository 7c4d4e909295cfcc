"""Puts another tool's values into a kind's fields, each as its type asks."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from foefolio.content.problems import Position, quoted
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence
from foefolio.convert.drafts import Fields
from foefolio.convert.text.drafting import Drafting
from foefolio.convert.text.items import cut, part_of
from foefolio.convert.text.labels import any_of
from foefolio.convert.text.plain import plain
from foefolio.game_file.fields import Field
from foefolio.game_file.imports.names import Names, Target, map_key, names_of
from foefolio.game_file.imports.picking import Picker, is_empty, pairs_of
from foefolio.game_file.imports.splitting import Item, ItemReader
from foefolio.game_file.imports.tidying import is_blank, paragraphs_of, single_value
from foefolio.game_file.patterns import Match

_KEY_AND_VALUE = re.compile(
    r"([^\d:]{1,60}?)(?::\s*|\s+)((?:[-+\u2212\u2013] ?|d)?\d.*)|([^:]{1,60}):\s*(.+)"
)


@dataclass
class Filling(Drafting):
    names: Names
    readers: dict[int, ItemReader]
    """By the identity of their field, and shared by a kind's entries."""
    picker: Picker = field(default_factory=Picker)

    def put(self, target: Target, node: Node) -> None:
        """Adds to a list, a map or prose. A second value for any other field is kept as text."""
        own, key = target
        if key:
            node = Mapping(node.position, [(Scalar(node.position, key), node)])
        value = self.value(own, node)
        if own.type == "words" and value and self.names.words:
            homes = dict(self.names.words)
            for home, words in groupby(value, lambda word: homes.get(word.split()[0].lower(), own)):
                self.add(home, list(words), node.position)
        else:
            self.add(own, value, node.position)

    def add(self, own: Field, value: Any, position: Position) -> None:
        held = self.values.get(own.name)
        if value in (None, "", [], {}) or held == value or f"+{held}" == value:
            return
        self.places.setdefault(own.name, position)
        if held is None:
            self.values[own.name] = value
        elif isinstance(held, list):
            held += value
        elif isinstance(held, Fields) and isinstance(value, Fields) and held.keys().isdisjoint(value):
            held.update(value)
            held.places = {**held.places, **value.places}
        elif own.type == "prose" and isinstance(held, str):
            self.values[own.name] = f"{held}\n\n{value}"
        else:
            words = ", ".join(f"{k} {v}" for k, v in value.items()) if isinstance(value, dict) else value
            self.keep(f"{own.label or own.name}: {words}", position, f"`{own.name}` is given twice")

    def put_record(self, record: Node) -> None:
        for own, node in self._found(self.names, record):
            if own.name not in self.values or own.is_map:
                self.put((own, ""), node)

    def put_match(self, match: Match, line: Scalar) -> None:
        for name, capture in match.captures.items():
            value = part_of(line, capture.written, capture.start)
            if target := self.names.find(name):
                self.put(target, value)
            elif name != "_":
                self.keep(f"{name}: {value.text}", value.position, f"There is no field {quoted(name)}")

    @property
    def missing(self) -> list[str]:
        return [
            name for name, own in self.names.fields.items() if own.is_required and name not in self.values
        ]

    def reader(self, own: Field) -> ItemReader:
        return self.readers.setdefault(id(own.parts), ItemReader(own))

    def value(self, own: Field, node: Node) -> Any:
        if isinstance(node, Scalar):
            self.picker.use(node)
            if is_blank(own, node.text):
                return next((word for word in own.instead if is_blank(own, word)), None)
        if own.is_map:
            return self._map(own, node)
        if own.is_list:
            return self._list(own, node)
        if own.parts:
            return self._parts(own, node)
        if isinstance(node, Mapping):
            inner = self.picker.at(node, "value") or self.picker.at(node, "name")
            return inner and self.value(own, inner)
        if isinstance(node, Scalar):
            return single_value(own, node, self.notes)
        values = [value for item in node.items if (value := self.value(own, item))]
        if own.type == "words":
            return [word for words in values for word in words]
        texts = list(map(str, values))
        return ("\n\n" if own.type == "prose" else "; " if "," in "".join(texts) else ", ").join(texts)

    def item(self, own: Field, item: Item, line: Scalar) -> Fields | None:
        """None if it fits no pattern. It is then a yes-no field's name, or else it is kept."""
        reader = self.reader(own)
        if self._set_flag(item.text.text, item.text.position):
            return None
        if item.match is None:
            example = quoted(reader.patterns[-1].text) if reader.patterns else "its parts"
            mend = f"To have it in `{own.name}`, write it as {example}."
            self.keep(item.text.text, item.text.position, f"It fits no pattern of `{own.name}`", mend)
            return None
        parts = replace(self, names=reader.names, position=item.text.position)
        parts.put_match(item.match, item.text)
        for name in (name for name in parts.values if own.parts[name].type == "words"):
            parts.values[name] = [e for e in parts.values[name] if not self._set_flag(e, parts.position)]
        if item.follows_or and own.alternative:
            parts.add(own.parts[own.alternative], "yes", item.text.position)
        elif item.follows_or and line.text not in self.kept:
            word = own.word("or")
            mend = f"In game.yaml, give each of `{own.name}` a yes-no part with `label: {word}`."
            self.keep(line.text, line.position, f"The word `{word}` has no place", mend)
        return Fields(parts.position, parts.places, **parts.values)

    def _set_flag(self, words: str, position: Position) -> bool:
        """Whether they name a yes-no field."""
        flag = self.names.find(plain(words).strip("()."))
        if flag and flag[0].type == "yes-no" and not flag[1]:
            self.add(flag[0], "yes", position)
            return True
        return False

    def _found(self, names: Names, record: Node) -> Iterable[tuple[Field, Node]]:
        """The fields that a record has under any of their names."""
        for own in names.fields.values():
            if node := self.picker.pick(tuple(names_of(own)), record):
                if own.is_list or own.is_map or own.type == "words" or not _is_numbered(node, record):
                    yield own, node
                continue
            keys = [(name, key) for name, (each, key) in names.spellings.items() if each is own and key]
            found = ((key, self.picker.at(record, name)) for name, key in keys)
            if pairs := [(Scalar(node.position, key), node) for key, node in found if node]:
                yield own, Mapping(pairs[0][1].position, pairs)

    def _parts(self, own: Field, node: Node) -> Any:
        reader = self.reader(own)
        if isinstance(node, Scalar):
            return self.item(own, Item(node, reader.match(node.text)), node)
        if isinstance(node, Sequence):
            keys = (Scalar(node.position, name) for name in own.parts)
            node = Mapping(node.position, list(zip(keys, node.items, strict=False)))
        parts = replace(self, names=reader.names, position=node.position)
        parts.put_record(node)
        return Fields(node.position, parts.places, **parts.values)

    def _list(self, own: Field, node: Node) -> list[Any]:
        one = own.for_one
        values: Iterable[Any]
        if not isinstance(node, Scalar):
            values = (
                self.value(one, item) for item in (node.items if isinstance(node, Sequence) else [node])
            )
        elif own.parts:
            lines = paragraphs_of(node)
            values = (self.item(own, item, line) for line in lines for item in self.reader(own).items(line))
        else:
            values = (self.value(one, each) for each in (paragraphs_of if own.type == "prose" else cut)(node))
        return [value for value in values if value]

    def _map(self, own: Field, node: Node) -> Fields:
        pairs = pairs_of(node)
        if isinstance(node, Sequence) and len(node.items) == len(own.keys) and own.is_required:
            pairs = [
                (Scalar(node.position, key), item) for key, item in zip(own.keys, node.items, strict=True)
            ]
        elif not isinstance(node, Mapping):
            lines = node.items if isinstance(node, Sequence) else [node]
            pairs = [pair for line in lines if isinstance(line, Scalar) for pair in self._pairs(own, line)]
        one, values, places = own.for_one, {}, {}
        for written, item in pairs:
            key = map_key(own, written.text)
            if key and key not in values and not is_empty(item):
                values[key], places[key] = self.value(one, item), item.position
        return Fields(node.position, places, **values)

    def _pairs(self, own: Field, line: Scalar) -> Iterable[tuple[Scalar, Node]]:
        """`30 ft., fly 60 ft.` gives the first key and `fly`, and so does `30 ft., 60 ft. fly`."""
        self.picker.use(line)
        seen = set()
        # A full stop may stand for a comma, or hide that one is missing.
        stop = re.compile(rf"(?<=\.)\.? (?={any_of(own.keys)} \d)")
        for index, piece in enumerate(each for part in cut(line) for each in cut(part, stop)):
            found = _KEY_AND_VALUE.fullmatch(text := plain(piece.text))
            name, words = (found[1] or found[3], found[2] or found[4]) if found else ("", text)
            is_first = index == 0 and bool(own.keys) and text[:1].isdecimal()
            amount, _, last = text.rpartition(" ")
            if text[:1].isdecimal() and last.lower() in own.keys:
                name, words, is_first = last, amount, False
            key = next(iter(own.keys)) if is_first else map_key(own, name)
            value = part_of(piece, words, len(text) - len(words))
            if key and key not in seen:
                seen.add(key)
                yield Scalar(piece.position, key), value
            elif (other := self.names.find(name)) and not other[0].is_map:
                self.put(other, value)
            else:
                self.keep(f"{own.label}: {piece.text}", piece.position, f"`{own.name}` has no place for it")


def _is_numbered(node: Node, record: Node) -> bool:
    """Whether a list was made of numbered columns, which a field with one value does not take."""
    return isinstance(node, Sequence) and all(node is not value for _, value in pairs_of(record))

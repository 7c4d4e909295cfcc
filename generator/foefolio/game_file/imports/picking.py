"""Follows a kind's `import` into another tool's data, and remembers what it has used."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence
from foefolio.content.schemas.shapes import fold
from foefolio.convert.records import as_text
from foefolio.game_file.patterns import Pattern, Slot

Tests = tuple[tuple[str, tuple[Pattern, ...]], ...]
"""Paths, each with the patterns that its text may fit."""

_NUMBERED = re.compile(r"(\d{1,4})\.?(.*)")


@dataclass(frozen=True)
class Rule:
    """The long form of a pick. docs/game-file.md describes each key."""

    start: Pick | None = None
    """Its `from`."""
    may_stay: bool = False
    """Whether it reads the record itself where `start` finds nothing."""
    where: Tests = ()
    read: Tests = ()
    each: Pick | None = None
    key: Pick | None = None
    rename: tuple[tuple[str, str], ...] = ()
    ignore: tuple[str, ...] = ()
    fields: tuple[tuple[str, Pick], ...] = ()


Pick = str | Pattern | Rule | tuple["Pick", ...]
"""A path, text with paths in it, a rule, or several of which the first with a value counts."""


def pairs_of(node: Node) -> list[tuple[Scalar, Node]]:
    return node.pairs + node.merged if isinstance(node, Mapping) else []


def is_empty(node: Node) -> bool:
    if isinstance(node, Scalar):
        return node.is_null or not node.text.strip()
    return all(map(is_empty, node.items if isinstance(node, Sequence) else (v for _, v in pairs_of(node))))


@dataclass
class Picker:
    used: dict[int, Node] = field(default_factory=dict)
    """By identity. Holding the node keeps its identity from being given to another."""
    ignored: list[tuple[Node, tuple[str, ...]]] = field(default_factory=list)
    _keys: dict[int, tuple[Node, dict[str, Node]]] = field(default_factory=dict)

    def use(self, node: Node) -> None:
        self.used[id(node)] = node

    def at(self, node: Node, path: str) -> Node | None:
        """What `a.b.0` leads to. Through a list it leads to a list, unless a number picks one item."""
        head, _, rest = path.partition(".")
        if isinstance(node, Sequence):
            if head.isdecimal() and len(head) < 7:
                item = node.items[int(head)] if int(head) < len(node.items) else None
                return self.at(item, rest) if item and rest else item
            items = [found for item in node.items if (found := self.at(item, path))]
            return Sequence(items[0].position, items) if items else None
        if whole := self._child(node, path):
            return whole
        return self.at(child, rest) if rest and (child := self._child(node, head)) else None

    def pick(self, pick: Pick, node: Node) -> Node | None:
        if isinstance(pick, str):
            return self.at(node, pick)
        if isinstance(pick, tuple):
            return next(filter(None, (self.pick(each, node) for each in pick)), None)
        return self._written(pick, node) if isinstance(pick, Pattern) else self._ruled(pick, node)

    def record(self, rule: Rule, node: Node) -> Node | None:
        """One record or item as the rule has it, or None if `where` turns it away."""
        tested = [self._tested(path, patterns, node) for path, patterns in rule.where]
        if None in tested:
            return None
        self.ignored.append((node, rule.ignore))
        tested += (self._tested(path, patterns, node) for path, patterns in rule.read)
        for source, pairs in filter(None, tested):
            self.use(source)
            node = Mapping(node.position, pairs + pairs_of(node)) if isinstance(node, Mapping) else node
        if rule.each and not isinstance(node, Scalar):
            return self._renamed(rule, self.pick(rule.each, node))
        if rule.fields and isinstance(node, Mapping):
            picked = ((name, self.pick(pick, node)) for name, pick in rule.fields)
            own = [(Scalar(value.position, name), value) for name, value in picked if value]
            return Mapping(node.position, own + pairs_of(node))
        return self._renamed(rule, node)

    def unused(self, node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Scalar]]:
        """Each value that was neither used nor ignored, with the keys that lead to it."""
        ignored: dict[int, list[str]] = {}
        for holder, paths in self.ignored:
            ignored.setdefault(id(holder), []).extend(f".{fold(path)}." for path in paths)

        def walk(
            node: Node, path: tuple[str, ...], skipped: list[str]
        ) -> Iterator[tuple[tuple[str, ...], Scalar]]:
            if id(node) in self.used or (skipped and any(map(f".{fold('.'.join(path))}.".endswith, skipped))):
                return
            skipped = skipped + ignored.get(id(node), [])
            if isinstance(node, Scalar) and not is_empty(node):
                yield path, node
            for item in node.items if isinstance(node, Sequence) else ():
                yield from walk(item, path, skipped)
            for key, value in pairs_of(node):
                yield from walk(value, (*path, key.text), skipped)

        return walk(node, path, [])

    def _child(self, node: Node, name: str) -> Node | None:
        if id(node) not in self._keys:
            filled = {fold(key.text): value for key, value in reversed(pairs_of(node)) if not is_empty(value)}
            self._keys[id(node)] = (node, filled)
        children = self._keys[id(node)][1]
        return children.get(fold(name)) or _numbered(children, fold(name))

    def _written(self, pattern: Pattern, node: Node) -> Node | None:
        found = {slot.name: value for slot in pattern.slots if (value := self.at(node, slot.name))}
        if any(isinstance(part, Slot) and part.name not in found for part in pattern.parts) or not found:
            return None
        values = {name: as_text(value) for name, value in found.items()}
        for piece in pattern.pieces(values):
            if isinstance(piece, Slot):
                self._use_all(found[piece.name])
        return Scalar(next(iter(found.values())).position, pattern.write(values), plain=False)

    def _ruled(self, rule: Rule, node: Node) -> Node | None:
        start = (self.pick(rule.start, node) if rule.start else node) or (node if rule.may_stay else None)
        if not isinstance(start, Sequence):
            return start and self.record(rule, start)
        items = [found for item in start.items if (found := self.record(rule, item))]
        if rule.key is None:
            return Sequence(start.position, items) if items else None
        pairs = []
        for item in items:
            key, value = self.pick(rule.key, item), self.at(item, "value")
            if isinstance(key, Scalar) and value:
                self.use(key)
                pairs.append((key, value))
        return Mapping(start.position, pairs) if pairs else None

    def _tested(
        self, path: str, patterns: tuple[Pattern, ...], node: Node
    ) -> tuple[Node, list[tuple[Scalar, Node]]] | None:
        source = self.at(node, path)
        matches = (pattern.match(as_text(source)) for pattern in patterns)
        if source is None or (match := next(filter(None, matches), None)) is None:
            return None
        at = source.position
        return source, [
            (Scalar(at, name), Scalar(at, c.written, False)) for name, c in match.captures.items()
        ]

    def _renamed(self, rule: Rule, node: Node | None) -> Node | None:
        if isinstance(node, Scalar) and (name := dict(rule.rename).get(fold(node.text))) is not None:
            self.use(node)
            return Scalar(node.position, name, plain=False)
        return node

    def _use_all(self, node: Node) -> None:
        self.use(node)
        for item in node.items if isinstance(node, Sequence) else ():
            self._use_all(item)


def _numbered(children: dict[str, Node], name: str) -> Node | None:
    """Columns such as `Feature 1 name` and `Feature 2 name`, as a list under `feature` or `features`."""
    items: dict[int, Node] = {}
    stem = name.removesuffix("s")
    for key, value in reversed(children.items()):
        if stem and key.startswith(stem) and (found := _NUMBERED.fullmatch(key[len(stem) :].lstrip("s."))):
            item = items.setdefault(int(found[1]), Mapping(value.position) if found[2] else value)
            if found[2] and isinstance(item, Mapping):
                item.pairs.append((Scalar(value.position, found[2]), value))
    ordered = [items[number] for number in sorted(items)]
    return Sequence(ordered[0].position, ordered) if ordered else None

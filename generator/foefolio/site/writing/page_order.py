"""Orders and nests the rules pages by their front matter, as Jekyll's Just the Docs theme does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from foefolio.content.routes import slug

_FIELDS = frozenset({"nav_order", "parent", "nav_exclude"})
_UNORDERED = (2, 0.0, "")
_DEEPEST = 20


@dataclass(frozen=True)
class NavItem:
    title: str
    route: str | None = None
    link: str | None = None
    """The address of a link that leaves the site."""
    description: str = ""
    children: tuple[NavItem, ...] = ()

    def pages(self) -> Iterator[NavItem]:
        if self.route is not None:
            yield self
        for child in self.children:
            yield from child.pages()


@dataclass(eq=False)
class _Node:
    item: NavItem
    meta: Mapping[str, Any]
    parent: _Node | None = None
    is_folder: bool = False
    children: list[_Node] = field(default_factory=list)

    def lineage(self) -> list[_Node]:
        return [self, *self.parent.lineage()] if self.parent else [self]

    def order(self) -> tuple[int, float, str]:
        """Numbers, then words, then the rest as they are. A folder goes where its first page does."""
        written = self.meta.get("nav_order")
        if written is None:
            return min(map(_Node.order, self.children), default=_UNORDERED) if self.is_folder else _UNORDERED
        try:
            return 0, float(written), ""
        except (TypeError, ValueError):
            return 1, 0.0, str(written).casefold()


def in_written_order(
    items: Sequence[NavItem], metas: Mapping[str | None, Mapping[str, Any]]
) -> list[NavItem]:
    """`metas` has each page's front matter, by its route."""
    if not any(_FIELDS & meta.keys() for meta in metas.values()):
        return list(items)
    nodes = list(_flattened(items, metas, None))
    titled: dict[str, list[_Node]] = {}
    for node in nodes:
        if not node.is_folder:
            titled.setdefault(slug(node.item.title), []).append(node)

    def find(title: str, above: str, child: _Node) -> _Node:
        """A parent that has no page is only a title."""
        named = [each for each in titled.setdefault(slug(title), []) if each is not child]
        if found := [each for each in named if slug(each.meta.get("parent", "")) == slug(above)] or named:
            return found[0]
        made = _Node(NavItem(title), {"parent": above}, is_folder=True)
        titled[slug(title)].append(made)
        nodes.append(made)
        return made

    for node in nodes:
        if title := node.meta.get("parent"):
            parent = find(title, node.meta.get("grand_parent", ""), node)
            if node not in (lineage := parent.lineage()) and len(lineage) < _DEEPEST:
                node.parent = parent
    for node in nodes:
        if node.parent:
            node.parent.children.append(node)
    return list(_items([node for node in nodes if node.parent is None]))


def _flattened(
    items: Sequence[NavItem], metas: Mapping[str | None, Mapping[str, Any]], parent: _Node | None
) -> Iterator[_Node]:
    for item in items:
        node = _Node(item, metas.get(item.route, {}), parent, is_folder=bool(item.children))
        yield node
        yield from _flattened(item.children, metas, node)


def _items(nodes: list[_Node]) -> Iterator[NavItem]:
    for node in sorted(nodes, key=_Node.order):
        if str(node.meta.get("nav_exclude")).lower() == "true":
            continue
        children = tuple(_items(node.children))
        if not node.is_folder:
            yield replace(node.item, children=children)
        elif len(children) == 1 and children[0].children and not node.meta:
            # The folder adds nothing to the one part that it holds.
            yield children[0]
        elif children:
            yield replace(node.item, children=children)

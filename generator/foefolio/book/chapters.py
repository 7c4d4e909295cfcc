"""Puts a book's pages and entries in order, in chapters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import pairwise

from foefolio.book.nodes import Node, all_nodes, group, heading, page_number, plain, text, words
from foefolio.book.parts import Parts, stat_block_name
from foefolio.book.selection import Part
from foefolio.book.site import NavItem
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.families import Family, is_in_bestiary
from foefolio.content.linking.addresses import HEROES, TABLES
from foefolio.content.prose.pages import Page
from foefolio.content.routes import slug
from foefolio.content.system import System

_TALLEST_ART = 0.45
_PANORAMA = 1.9
_LONGEST_LEAD_IN = 100
_LISTED_MEMBERS = range(5, 25)
"""A family of this many opens with a list of them."""


@dataclass
class Chapter:
    nodes: list[Node]
    """The first is its heading."""
    columns: int | None = None
    """If not as many as the book has."""
    is_outlined: bool = True
    """Whether the contents list its headings."""

    @property
    def title(self) -> str:
        return plain(self.nodes[0]["runs"])


def alphabetical(name: str) -> str:
    """Unicode has ё after the rest of its alphabet, and dictionaries have it with е."""
    return slug(name).replace("ё", "е")


def by_name(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (alphabetical(entry.name), entry.id))


@dataclass
class Arrangement:
    """Each page and entry is set once, in the first place that asks for it."""

    parts: Parts
    chosen: Set[Part]
    accent: str
    """For what belongs to no one game."""
    placed: set[Part] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.catalog = self.parts.site.catalog
        self._pages = {page.route: page for page in self.catalog.pages}

    def rules(self) -> list[Chapter]:
        """A chapter for each item at the top of the navigation."""
        items = self.parts.site.navigation
        # A title over everything is no chapter.
        while len(items) == 1 and items[0].route is None and any(it.children for it in items[0].children):
            items = items[0].children
        found = (self._item(item, 1) for item in items)
        return [self.chapter(nodes, "Rules") for nodes in found if nodes]

    def entries(self) -> Iterator[Chapter]:
        entries = self.catalog.entries
        games = [
            game for game in self.parts.site.games if self._left(it for it in entries if it.system is game)
        ]
        for game in games:
            if members := self._left(it for it in entries if it.system is game and is_in_bestiary(it)):
                title = game.name if len(games) > 1 else "Bestiary"
                opening = heading("chapter", title, 1, anchors=["bestiary"])
                nodes = [opening, *self.introduction("bestiary", 1), *self._families(members, opening)]
                yield self.chapter(nodes, "Bestiary" if len(games) > 1 else game.name, game)
        for route, title, members in (
            (HEROES, "Heroes", [it for it in entries if it.role in ("hero", "party")]),
            ("encounters", "Encounters", [it for it in entries if it.role == "encounter"]),
            (TABLES, "Random tables", list(self.catalog.tables)),
        ):
            if members := self._left(members):
                nodes = [heading("chapter", title, 1, anchors=[route]), *self.introduction(route, 1)]
                yield self.chapter(nodes + self._by_game(members))

    def other_pages(self) -> list[Chapter]:
        """Those that the navigation leaves out, and that introduce nothing in the book."""
        pages = [page for page in self.catalog.pages if page in self.chosen and page not in self.placed]
        if len(pages) < 2:
            return [self.chapter(self._page(page, page.title, 1)) for page in pages]
        nodes = [node for page in pages for node in self._page(page, page.title, 2)]
        return [self.chapter([heading("chapter", "Further pages", 1), *nodes])]

    def chapter(self, nodes: list[Node], kicker: str = "", game: System | None = None) -> Chapter:
        """Its accent is its game's, if all of it has the same one."""
        accents = {node["accent"] for node in nodes if "accent" in node}
        accent = accents.pop() if len(accents) == 1 else self._accent_of(game)
        nodes[0] |= {"role": "chapter", "span": True, "accent": nodes[0].get("accent", accent)}
        if kicker and slug(kicker) not in slug(plain(nodes[0]["runs"])):
            nodes[0]["marker"] = words(kicker)
        for node in nodes:
            node.setdefault("accent", nodes[0]["accent"])
        # A heading goes across the page with its table or its picture.
        for node, following in reversed(list(pairwise(nodes))):
            if node.get("sticky") and following.get("span"):
                node["span"] = True
        return Chapter(nodes)

    def introduction(self, route: str, level: int) -> list[Node]:
        """What an author wrote for one of the site's own pages, to go under a heading of that level."""
        page = self._pages.get(route)
        return self._page(page, "", level)[1:] if page and self._take(page) else []

    def _accent_of(self, game: System | None) -> str:
        return self.parts.site.accent(game.id) if game else self.accent

    def _take(self, part: Part) -> bool:
        is_due = part in self.chosen and part not in self.placed
        self.placed.add(part)
        return is_due

    def _left(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry in self.chosen and entry not in self.placed]

    def _item(self, item: NavItem, level: int) -> list[Node]:
        part = self.catalog.by_route.get(item.route) if item.route is not None else None
        nodes: list[Node] = []
        if isinstance(part, Page) and self._take(part):
            nodes = self._page(part, item.title, level)
        elif isinstance(part, Entry) and self._left([part]):
            nodes = [heading("chapter", item.title, 1)] * (level == 1) + self._entry(part, max(level, 2))
        below = [node for child in item.children for node in self._item(child, level + 1)]
        if below and not nodes:
            nodes = [heading("page", item.title, level, span=True)]
        return nodes + below

    def _page(self, page: Page, title: str, level: int) -> list[Node]:
        self.placed.add(page)
        nodes = self.parts.page(page)
        opening = heading("page", title, level)
        if nodes and nodes[0].get("role") == "h1":
            opening = nodes.pop(0) | {"role": "page", "level": level}
        opening |= {"span": True, "anchors": [page.route, *opening.get("anchors", ())]}
        # A bookmark may be only one level under the one before it.
        levels = sorted({node["level"] for node in nodes if node["kind"] == "heading"})
        for node in nodes:
            if node["kind"] == "heading":
                rank = levels.index(node["level"]) + 1
                node |= {"level": level + rank, "role": f"h{min(rank + 1, 4)}"}
        for node, following in pairwise(nodes):
            if _leads_in(node) and following["kind"] != "heading":
                node["sticky"] = True
        game = self.catalog.system_of(page)
        for node in (opening, *nodes):
            node.setdefault("accent", self._accent_of(game))
        return [opening, *nodes]

    def _families(self, members: list[Entry], opening: Node) -> Iterator[Node]:
        families: dict[Family | None, list[Entry]] = {None: []} | {it: [] for it in self.catalog.families}
        for entry in members:
            families[self.catalog.family_of(entry)].append(entry)
        families = {family: entries for family, entries in families.items() if entries}
        for family, entries in families.items():
            # A family that is a whole game needs no heading of its own.
            is_titled = family and (len(families) > 1 or slug(family.name) != slug(entries[0].system.name))
            if family and is_titled:
                yield heading("family", family.name, 2, anchors=[family.route])
            elif family:
                opening["anchors"].append(family.route)
            level = 2 if is_titled else 1
            yield from self.introduction(family.route, level) if family else ()
            if len(entries) in _LISTED_MEMBERS:
                yield group("members", [_member(entry) for entry in by_name(entries)])
            # The few blocks that a family shares come first. Where there are many, each is some creature's.
            are_shared = 3 * sum(entry.role != "creature" for entry in entries) <= len(entries)
            for entry in sorted(by_name(entries), key=lambda entry: are_shared and entry.role == "creature"):
                yield from self._entry(entry, level + 1)

    def _by_game(self, entries: Sequence[Entry]) -> list[Node]:
        games = list(dict.fromkeys([*self.parts.site.games, *(entry.system for entry in entries)]))
        games = [game for game in games if any(entry.system is game for entry in entries)]
        nodes = []
        for game in games:
            if len(games) > 1:
                nodes.append(heading("family", game.name, 2, accent=self.parts.site.accent(game.id)))
            own = by_name(entry for entry in entries if entry.system is game)
            for entry in sorted(own, key=lambda entry: entry.role != "party"):
                nodes += self._entry(entry, 2 + (len(games) > 1))
        return nodes

    def _entry(self, entry: Entry, level: int) -> list[Node]:
        """Only here, and not where a page shows it, is its name a bookmark."""
        self.placed.add(entry)
        node = self.parts.entry(entry)
        if name := stat_block_name(node):
            name["level"] = level
        else:
            # Its game's template does without the frame, and may have its name as a plain title.
            first = node["children"][:1]
            has_title = first and first[0].get("role") == "title" and plain(first[0]["runs"]) == entry.name
            node["children"][: bool(has_title)] = [heading("name", entry.name, level)]
        is_scene = entry.role not in ("creature", "hero")
        for child in node["children"]:
            # Across the page, a creature's picture would leave the column beside its block empty.
            if child["kind"] == "picture" and not (
                child["span"] and (is_scene or child["ratio"] >= _PANORAMA)
            ):
                child |= {"span": False, "scale": _TALLEST_ART}
        return [node, *_lift_wide(node, entry), *self.introduction(entry.route, level)]


def _leads_in(node: Node) -> bool:
    """A short paragraph that ends in a colon, or is all bold, does a heading's work."""
    if node["role"] != "prose" or len(said := plain(node["runs"])) > _LONGEST_LEAD_IN:
        return False
    return said.endswith(":") or all("strong" in run.get("styles", ()) for run in node["runs"])


def _lift_wide(node: Node, entry: Entry) -> list[Node]:
    """Takes out of an entry what spans the page, to follow it."""
    wide = [child for child in node["children"] if child["kind"] == "picture" and child["span"]]
    node["children"] = [child for child in node["children"] if child not in wide]
    tables: list[Node] = []
    for holder in all_nodes([node]):
        for at, child in enumerate(holder.get("children", ())):
            if child["kind"] == "table" and child["span"]:
                anchor = f"{entry.route}#/table/{len(tables)}"
                holder["children"][at] = text("small", words("See the table", to=anchor, ref="link"))
                tables += [text("caption", words(entry.name), sticky=True, anchors=[anchor]), child]
    return [each | {"accent": node["accent"]} for each in (*tables, *wide)]


def _member(entry: Entry) -> Node:
    title = words(entry.name, to=entry.route) + words(f"\u2002{entry.summary}", styles=("small",))
    return text("indexed", title, note=[page_number(entry.route)])


def headings_of(chapter: Chapter) -> Iterator[Node]:
    """Those that have a bookmark."""
    return (node for node in all_nodes(chapter.nodes) if node["kind"] == "heading" and "level" in node)

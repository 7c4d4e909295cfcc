"""Turns each page, entry and term into nodes, by way of the HTML that the site has for it."""

from __future__ import annotations

import base64
import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree
from lxml.etree import _Element as Element
from markupsafe import Markup

from foefolio.book.elements import contents, parse, whole_number
from foefolio.book.inline import InlineReader
from foefolio.book.nodes import Node, all_nodes, all_runs, group, plain, text, words
from foefolio.book.options import BookOptions
from foefolio.book.reading import Reader
from foefolio.book.site import Site
from foefolio.book.typesetter import Typesetter
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.glossary import Term
from foefolio.content.problems import Position, Problem, quoted
from foefolio.content.prose.pages import Page
from foefolio.content.prose.syntax import is_external
from foefolio.content.reading.source import Source
from foefolio.render.view import View

_TABLE_TYPE = 0.88
"""The size of a table's type, against the text's."""
_POINTS_IN_A_PIXEL = 0.75
_WIDE_RATIO = 1.3
_WIDE_PIXELS = 900
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class _PaperView(View):
    def stat_block(self, entry: Entry, level: int = 1) -> Markup:
        """Another entry's block has its own place in the book, unless an encounter has adjusted it."""
        if entry.route == self.here or entry.adjustment:
            return super().stat_block(entry, level)
        return Markup('<a class="needed" href="{}">{}</a>').format(self.url(entry.route), entry.name)


@dataclass
class Parts:
    site: Site
    options: BookOptions
    typesetter: Typesetter
    problems: list[Problem] = field(default_factory=list)
    characters: dict[str, list[Source]] = field(default_factory=dict)
    """The files that each character outside ASCII comes from."""
    _entries: dict[Entry, Node] = field(default_factory=dict)
    _pictures: dict[bytes, tuple[str, float] | str] = field(default_factory=dict)

    def page(self, page: Page) -> list[Node]:
        return self.read(parse(self.site.pages.get(page.path, "")), page.route, page.source)

    def term(self, term: Term) -> list[Node]:
        return self.read(
            parse(self._view(term.route).definition(term)), term.route, term.entry.source, "text"
        )

    def prose(self, entry: Entry, words: str, role: str = "small") -> list[Node]:
        html = self._view(entry.route).of(entry).prose(words)
        return self.read(parse(html), entry.route, entry.source, role)

    def entry(self, entry: Entry) -> Node:
        """Its stat block and all that its page has under it and beside it."""
        if entry not in self._entries:
            view = self._view(entry.route)
            html = view.renderer.environment.get_template("parts/subject.html").render(entry=entry, view=view)
            nodes = self.read(parse(html), entry.route, entry.source, "text", is_entry=True)
            nodes += self.beside(entry)
            self._entries[entry] = group("entry", nodes, anchors=[entry.route], marker=words(entry.name))
            self._entries[entry]["accent"] = self.site.accent(entry.system.id)
        return self._entries[entry]

    def beside(self, entry: Entry) -> list[Node]:
        aside = parse(self._view(entry.route).aside(entry))
        _list_needed(aside)
        return self.read(aside, entry.route, entry.source, "small")

    def read_ahead(self, entries: Sequence[Entry], advance: Callable[[int], None]) -> None:
        """Reads many entries on several cores."""
        with self.site.shared_out(
            _Helper(self.site, self.options, self.typesetter).entries, entries
        ) as batches:
            for some, read in batches:
                for at, (node, characters) in (read or {}).items():
                    self._entries.setdefault(some[at], node)
                    for character in characters:
                        self.characters.setdefault(character, []).append(some[at].source)
                for entry in some:
                    self.entry(entry)
                advance(len(self._entries))

    def _view(self, route: str) -> View:
        base = "../" * self.site.catalog.project.url(route).count("/")
        return _PaperView(self.site.renderer, base, here=route)

    def read(
        self, body: Element, route: str, source: Source, role: str = "prose", is_entry: bool = False
    ) -> list[Node]:
        line: InlineReader = InlineReader(self.site, route, lambda it: self._picture(it, line, source))
        em = self.options.sheet.type_size * _TABLE_TYPE
        # Only what stands straight on a page, or can be lifted out of an entry, can span the page.
        widest = self.options.text_width if role == "prose" or is_entry else self.options.column_width
        ems = self.options.column_width / em, widest / em
        reader = Reader(line, ems, is_entry and ems[1] > ems[0])
        nodes = reader.blocks(contents(body), role)
        if nodes and line.anchors:
            # Nothing follows these, so they go with the last thing that does not hold others.
            *_, last = all_nodes(nodes[-1:])
            last["anchors"] = last.get("anchors", []) + line.anchors
            last.setdefault("offsets", {}).update(
                dict.fromkeys(line.anchors, len(plain(last.get("runs", ()))))
            )
        self.note_characters(said := plain(all_runs(nodes)), source)
        if _RIGHT_TO_LEFT.search(said):
            _mark_direction(nodes)
        return nodes

    def note_characters(self, said: str, source: Source) -> None:
        for character in set(said):
            if not " " <= character <= "~" and character != "\n":
                self.characters.setdefault(character, []).append(source)

    def _picture(self, element: Element, line: InlineReader, source: Source) -> list[Node]:
        address, alt = element.get("src", ""), element.get("alt") or element.get("aria-label", "")
        path = line.path_of(address)[0]
        name = (
            "a drawing" if element.tag == "svg" or address.startswith("data:") else posixpath.basename(path)
        )
        data = self._picture_data(element, address, path)
        made = self.picture(data) if isinstance(data, bytes) else data
        if isinstance(made, str):
            cause = f"The book cannot show {quoted(name)}: {made}."
            mend = "Use a PNG, JPEG, GIF, WebP or SVG in the content folder. Its description is printed."
            self.warn(source, name, "book-picture", cause, mend)
            return [group("box", [text("small", words(f"Picture: {alt or name}"))])]
        if isinstance(data, bytes) and (element.tag == "svg" or "svg" in address.lower()):
            self.note_characters(_words_in_drawing(data), source)
        size = self.site.catalog.pictures.get(path)
        pixels = size.width if size else 0
        node: Node = {
            "kind": "picture",
            "role": "picture",
            "file": made[0],
            "ratio": made[1],
            "alt": alt or name,
        }
        # The theme gives every picture its own width, unless the author has asked for another.
        if (written := whole_number(element, "width", 0)) > 0 and not (size and written == size.width):
            pixels = written
        if pixels:
            node["width"] = pixels * _POINTS_IN_A_PIXEL
        is_wide = made[1] >= _WIDE_RATIO and pixels >= _WIDE_PIXELS
        return [node | {"span": is_wide}]

    def _picture_data(self, element: Element, address: str, path: str) -> bytes | str:
        """Its bytes, or why there are none."""
        if element.tag == "svg":
            element.set("xmlns", "http://www.w3.org/2000/svg")
            # An HTML parser has lowered the case of its names.
            return bytes(etree.tostring(element, with_tail=False)).replace(b" viewbox=", b" viewBox=")
        if address.startswith("data:"):
            kind, _, written = address.partition(",")
            with suppress(ValueError):
                return base64.b64decode(unquote(written)) if "base64" in kind else unquote_to_bytes(written)
        if is_external(address) or path not in self.site.catalog.files:
            return "it is not a file of the site"
        return read_picture(self.site.catalog.project.content / path)

    def picture(self, data: bytes) -> tuple[str, float] | str:
        if data not in self._pictures:
            self._pictures[data] = self.typesetter.add_picture(data)
        return self._pictures[data]

    def warn(self, source: Source, near: str, code: str, cause: str, mend: str) -> None:
        """It is placed where the file first has the words `near`."""
        report = Source(source.file, source.text, cuts=source.cuts)
        report.warn(Position.at(source.text, max(source.text.find(near), 0)), code, cause, mend)
        self.problems += report.problems


class _HasPictureError(Exception):
    pass


class _Helper(Parts):
    """Reads in a forked process. Typst's threads do not survive a fork, so it leaves out pictures."""

    def picture(self, data: bytes) -> tuple[str, float] | str:
        raise _HasPictureError

    def entries(self, some: Sequence[Entry]) -> dict[int, tuple[Node, list[str]]]:
        read: dict[int, tuple[Node, list[str]]] = {}
        for at, entry in enumerate(some):
            self.characters, self.problems, self._entries = {}, [], {}
            with suppress(_HasPictureError):
                node = self.entry(entry)
                if not self.problems:
                    read[at] = node, list(self.characters)
        return read


def read_picture(path: Path) -> bytes | str:
    try:
        return path.read_bytes()
    except OSError as error:
        return str(error.strerror).lower()


def _mark_direction(nodes: Iterable[Node]) -> None:
    """A paragraph or a heading runs the way that its first letter does."""
    for node in all_nodes(nodes):
        if _RIGHT_TO_LEFT.match(next(filter(str.isalpha, plain(node.get("runs", ()))), "")):
            node["rtl"] = True


def _words_in_drawing(data: bytes) -> str:
    """Typst sets the text of an SVG in the book's type."""
    if b"<text" not in data:
        return ""
    found = parse(data.decode(errors="replace")).xpath("//text//text()")
    return " ".join("".join(found).split())


def _list_needed(aside: Element) -> None:
    """Links to the blocks that stand beside an entry on its page become one line."""
    for link in aside.iterfind(".//a[@class='needed']"):
        before, after = (
            it is not None and it.get("class") == "needed" for it in (link.getprevious(), link.getnext())
        )
        link.tail = ", " if after else "."
        if not before and link.getparent() is aside:
            link.addprevious(opening := etree.Element("span"))
            opening.text = "See also "
    for note in aside.iterfind(".//details/summary"):
        note.tag, note.tail = "b", " "
        note.set("class", "called")
        note.getparent().set("class", "text")


def stat_block_name(entry: Node) -> Node | None:
    return next((node for node in all_nodes([entry]) if node.get("role") == "name"), None)

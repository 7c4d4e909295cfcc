"""Joins the PDFs of a book's pages, which are drawn a few at a time, into one with its tags and links."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from pikepdf import Array, Dictionary, Name, ObjectStreamMode, OutlineItem, Pdf, StreamDecodeLevel

from foefolio.book.options import BookOptions

WITHIN = "page:"
"""Begins the address of a link within the book, until it is bound. The page and the depth on it follow."""
_POINTS_ABOVE = 6


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int
    y: float


def bind(parts: Iterable[bytes], bookmarks: Sequence[Bookmark], options: BookOptions) -> bytes:
    """The first part gives the title and the language."""
    waiting = iter(parts)
    with Pdf.open(BytesIO(next(waiting))) as book:
        tags, places = _Tags(book), _Places(book, options)
        places.link(book.pages)
        for data in waiting:
            with Pdf.open(BytesIO(data)) as part:
                start = len(book.pages)
                book.pages.extend(part.pages)
                tags.add(book.copy_foreign(part.Root.StructTreeRoot), added := book.pages[start:])
                places.link(added)
        places.finish(bookmarks)
        with book.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as metadata:
            metadata["{http://ns.adobe.com/xap/1.0/t/pg/}NPages"] = str(len(book.pages))
        book.save(
            bound := BytesIO(),
            deterministic_id=True,
            stream_decode_level=StreamDecodeLevel.none,
            object_stream_mode=ObjectStreamMode.generate,
        )
    return bound.getvalue()


class _Tags:
    """Each part numbers what its tags describe from 0, and names its tables' headers alike."""

    def __init__(self, book: Pdf) -> None:
        self._root: Any = book.Root.StructTreeRoot
        self._count = len(self._root.ParentTree.Nums) // 2

    def add(self, root: Any, pages: Iterable[Any]) -> None:
        own, offset = self._root, self._count
        for page in pages:
            _renumber(page.obj, "/StructParents", offset)
            for link in page.obj.get("/Annots", ()):
                _renumber(link, "/StructParent", offset)
        numbered = list(root.ParentTree.Nums)
        numbered[::2] = [number + offset for number in numbered[::2]]
        own.ParentTree.Nums.extend(numbered)
        own.ParentTreeNextKey = self._count = offset + len(numbered) // 2
        for part in root.K:
            part.S, part.P = Name.Part, own.K[0]
            own.K[0].K.append(part)
        if "/RoleMap" in root:
            own.RoleMap = Dictionary({**own.get("/RoleMap", {}), **root.RoleMap})
        if "/IDTree" in root:
            self._add_headers(list(root.IDTree.Names)[1::2], f"z{offset:09}")

    def _add_headers(self, headers: list[Any], prefix: str) -> None:
        """The prefix keeps the names in order."""
        if "/IDTree" not in self._root:
            self._root.IDTree = Dictionary(Names=Array())
        tables = {}
        for header in headers:
            header.ID = prefix + str(header.ID)
            self._root.IDTree.Names.extend([header.ID, header])
            while header["/S"] != Name.Table and "/S" in header.P:
                header = header.P
            tables[header.objgen] = header
        waiting = list(tables.values())
        while waiting:
            if (tag := waiting.pop()).S not in (Name.TD, Name.TH):
                waiting += (it for it in _each(tag.get("/K")) if "/S" in it)
            for attributes in _each(tag.get("/A")):
                if "/Headers" in attributes:
                    attributes.Headers = [prefix + str(name) for name in attributes.Headers]


def _each(value: Any) -> list[Any]:
    """A PDF may give one dictionary in place of a list of them."""
    return [it for it in (value if isinstance(value, Array) else [value]) if isinstance(it, Dictionary)]


def _renumber(holder: Any, key: str, offset: int) -> None:
    if (number := holder.get(key)) is not None:
        holder[key] = number + offset


class _Places:
    def __init__(self, book: Pdf, options: BookOptions) -> None:
        self._book, paper = book, options.sheet
        self._top = paper.height + options.bleed_width - paper.top + _POINTS_ABOVE
        self._places: dict[tuple[int, int], Any] = {}

    def _at(self, page: int, y: float) -> Any:
        """It lacks its page until all are bound."""
        if (place := (page, round(self._top - y))) not in self._places:
            self._places[place] = self._book.make_indirect(Array([None, Name.XYZ, None, place[1], None]))
        return self._places[place]

    def link(self, pages: Iterable[Any]) -> None:
        for page in pages:
            for link in page.obj.get("/Annots", ()):
                if "/A" in link and (to := str(link["/A"]["/URI"])).startswith(WITHIN):
                    number, y = to.removeprefix(WITHIN).split(",")
                    link["/Dest"], link["/Contents"] = self._at(int(number), int(y)), f"Page {number}"
                    del link["/A"]

    def finish(self, bookmarks: Iterable[Bookmark]) -> None:
        with self._book.open_outline() as outline:
            lists = [outline.root]
            for title, level, page, y in bookmarks:
                del lists[level:]
                lists[-1].append(item := OutlineItem(title, self._at(page, y)))
                item.is_closed = True
                lists.append(item.children)
        pages = [page.obj for page in self._book.pages]
        for (number, _), place in self._places.items():
            place[0] = pages[number - 1]

"""Plans a book's pages, and then gives each link the page that it leads to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from urllib.parse import quote, urljoin

from foefolio.book.bands import Bands, Column
from foefolio.book.binding import WITHIN, Bookmark
from foefolio.book.chapters import Chapter
from foefolio.book.columns import SECTIONS, Filler
from foefolio.book.measuring import Ruler
from foefolio.book.nodes import Node, Run, all_nodes, all_runs, plain
from foefolio.book.parts import Parts
from foefolio.book.site import Site

Progress = Callable[[str, int, int], None]
"""Is told the stage, how much of it is done, and how much there is."""

_CHARACTERS_ON_A_FULL_PAGE = 1200
"""It is low, since a page number that is shorter than its room does no harm."""
_FEWEST_DIGITS = 2
_MOST_CHARACTERS_IN_A_BOOKLET = 30_000
_POINTS_BETWEEN_CHAPTERS = 18
_LOWEST_OPENING = 0.7


@dataclass(frozen=True)
class Page:
    columns: list[Column]
    head: dict[str, object]
    """What `pages.typ` needs for its running head."""


def plan_pages(chapters: Sequence[Chapter], parts: Parts, ruler: Ruler, progress: Progress) -> list[Page]:
    """Either every chapter opens a page or, in a booklet, they all run on under smaller headings."""
    links, characters = _prepare_links(chapters, parts.site)
    is_booklet = characters <= _MOST_CHARACTERS_IN_A_BOOKLET
    for chapter in chapters if is_booklet else ():
        chapter.nodes[0]["role"] = "booklet-chapter"
    paper = parts.options.sheet
    filler = Filler(ruler, paper.height - paper.top - paper.bottom)
    plans = [Bands(chapter, parts.options, filler) for chapter in chapters]
    expected = len(chapters) + characters // _CHARACTERS_ON_A_FULL_PAGE
    # Each link holds room for the last page's number. A book of pictures may be longer than its words say.
    digits = max(_FEWEST_DIGITS, len(str(expected)))
    while True:
        for run in links:
            run["page"] = "8" * digits
        nodes = ((node, plan.width_of(node)) for plan in plans for node in plan.chapter.nodes)
        ruler.measure_ahead(nodes, partial(progress, "Laying out pages"))
        pages = _pages(plans, is_booklet)
        if len(str(len(pages) + 1)) <= digits:
            break
        digits += 1
        ruler.forget_nodes()
    places = _places(pages)
    if _sort_contents(chapters[0], places):
        places = _places(pages := _pages(plans, is_booklet))
    _fill_in_links(pages, places)
    return pages


def _sort_contents(contents: Chapter, anchors: Iterable[str]) -> bool:
    """Entries that changed places to fill a gap do so in the contents too. Says whether any did."""
    lines = contents.nodes
    order = {anchor: at for at, anchor in enumerate(anchors)}
    contents.nodes = []
    for depth, same in groupby(lines, lambda line: 0 if line.get("sticky") else line.get("depth", 0)):
        some = list(same)
        contents.nodes += sorted(some, key=lambda line: order[line["note"][0]["to"]]) if depth > 1 else some
    return contents.nodes != lines


def _pages(plans: Sequence[Bands], is_booklet: bool) -> list[Page]:
    pages: list[Page] = []
    for plan in plans:
        top = max(it.bottom for it in pages[-1].columns) + _POINTS_BETWEEN_CHAPTERS if pages else 0
        top *= is_booklet and top < _LOWEST_OPENING * plan.filler.depth
        planned = list(plan.pages(top))
        if top:
            pages[-1].columns.extend(planned[0])
        pages += _with_running_heads(planned if top else [[], *planned], plan.chapter)
    return pages


def _prepare_links(chapters: Sequence[Chapter], site: Site) -> tuple[list[Run], int]:
    """A link out of the book leads to the site. Gives the others, and the number of characters."""
    nodes = [node for chapter in chapters for node in chapter.nodes]
    anchors = {anchor for node in all_nodes(nodes) for anchor in node.get("anchors", ())}
    runs = all_runs(nodes)
    links = []
    for run in runs:
        if (to := run.pop("to", None)) is None:
            continue
        route = to.partition("#")[0]
        if to in anchors or route in anchors:
            run["to"] = to if to in anchors else route
            links.append(run)
            continue
        run.pop("ref", None)
        if site.url:
            path = quote(route[1:]) if route.startswith("/") else site.catalog.project.url(route)
            run["url"] = urljoin(site.url, f"./{path}{to[len(route) :]}")
    return links, len(plain(runs))


def _with_running_heads(planned: Sequence[list[Column]], chapter: Chapter) -> Iterator[Page]:
    """Each page names its chapter, and the section that its first line is in.

    The first is the last page of the chapter before, and is not given again.
    """
    opening = chapter.nodes[0]
    head = {"chapter": chapter.title, "part": plain(opening.get("marker", ()))}
    section = {"section": "", "accent": opening["accent"]}
    for at, columns in enumerate(planned):
        nodes = [it.node for column in columns for it in column.nodes]
        titles = [
            {"section": plain(node["runs"]), "accent": node["accent"]}
            for node in nodes
            if node["role"] in SECTIONS
        ]
        if at:
            first = nodes[0]["role"]
            shown = titles[0] if first in SECTIONS else section
            is_titled = first in ("chapter", "booklet-chapter")
            yield Page(columns, {**head, **shown, "opens": first == "chapter", "is_titled": is_titled})
        section = titles[-1] if titles else section


def _items(pages: Sequence[Page]) -> Iterator[tuple[Node, int, float]]:
    """Each with its page, of which the cover is the first, and its height."""
    for number, page in enumerate(pages, 2):
        for column in page.columns:
            yield from ((it.node, number, it.y) for it in column.nodes)


def _places(pages: Sequence[Page]) -> dict[str, tuple[int, int]]:
    """The page and the height of each anchor, in reading order."""
    places: dict[str, tuple[int, int]] = {}
    for item, number, y in _items(pages):
        for node in all_nodes([item]):
            for anchor in node.get("anchors", ()):
                places.setdefault(anchor, (number, round(y)))
    return places


def _fill_in_links(pages: Sequence[Page], places: Mapping[str, tuple[int, int]]) -> None:
    for run in all_runs(item for item, _, _ in _items(pages)):
        if "to" in run:
            number, y = places[run.pop("to")]
            run |= {"page": str(number), "url": f"{WITHIN}{number},{y}"}


def bookmarks(pages: Sequence[Page]) -> list[Bookmark]:
    found = []
    for item, number, y in _items(pages):
        repeated: list[Node] = []
        for node in all_nodes([item]):
            repeated += node.get("head", ()) if "continued" in node else ()
            if "level" in node and node not in repeated:
                found.append(Bookmark(" ".join(plain(node["runs"]).split()), node["level"], number, y))
    return found

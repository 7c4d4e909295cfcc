"""Plans a book's pages, and then gives each link the page that it leads to."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import accumulate
from queue import SimpleQueue
from threading import Event
from typing import Any
from urllib.parse import quote, urljoin

from foefolio.book.binding import Bookmark
from foefolio.book.chapters import Chapter
from foefolio.book.nodes import Node, all_nodes, all_runs, plain
from foefolio.book.parts import Parts
from foefolio.book.site import Site
from foefolio.book.typesetter import Typesetter

Progress = Callable[[str, int, int], None]
"""Is told the stage, how much of it is done, and how much there is."""

_CHARACTERS_ON_A_FULL_PAGE = 1200
"""It is low, since a page number that is shorter than its room does no harm."""
_MOST_CHARACTERS_IN_A_BOOKLET = 30_000
_NODES_AT_ONCE = 4000
"""About 25 pages of stat blocks. Typst's memory grows with what it is given."""
_POINTS_BETWEEN_CHAPTERS = 18
_LOWEST_OPENING = 0.7
_SECTIONS = ("page", "family")


def plan_pages(chapters: Sequence[Chapter], parts: Parts, progress: Progress) -> list[dict[str, Any]]:
    """Each page has `columns`, each of those has `items`, and each item is a `node` at a height `y`.

    Either every chapter opens a page or, in a booklet, they all run on under smaller headings.
    """
    characters = _prepare_links(chapters, parts.site)
    pages: list[dict[str, Any]] = []
    if characters > _MOST_CHARACTERS_IN_A_BOOKLET:
        for chapter, planned in zip(chapters, _planned(chapters, parts, progress), strict=True):
            pages += _with_running_heads([[], *planned], chapter)
    else:
        progress("Laying out pages", 0, 1)
        paper = parts.options.sheet
        for chapter in chapters:
            chapter.nodes[0]["role"] = "booklet-chapter"
            top = _depth(pages[-1]["columns"]) + _POINTS_BETWEEN_CHAPTERS if pages else paper.height
            top *= top < _LOWEST_OPENING * (paper.height - paper.top - paper.bottom)
            planned = [page for some, _ in _plan(0, chapter, parts.typesetter, top) for page in some]
            if top:
                pages[-1]["columns"] += planned[0]
            pages += _with_running_heads(planned if top else [[], *planned], chapter)
    _fill_in_links(pages)
    return pages


@contextmanager
def threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """After a failure or Ctrl-C, nothing more is started."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _depth(columns: Sequence[Any]) -> float:
    return float(max(it["items"][-1]["y"] + it["items"][-1]["height"] for it in columns))


def _prepare_links(chapters: Sequence[Chapter], site: Site) -> int:
    """A link out of the book leads to the site, and any other holds room for a number. Counts characters."""
    nodes = [node for chapter in chapters for node in chapter.nodes]
    anchors = {anchor for node in all_nodes(nodes) for anchor in node.get("anchors", ())}
    runs = list(all_runs(nodes))
    characters = len(plain(runs))
    room = "8" * max(2, len(str(len(chapters) + characters // _CHARACTERS_ON_A_FULL_PAGE)))
    for run in runs:
        if (to := run.pop("to", None)) is None:
            continue
        route = to.partition("#")[0]
        if to in anchors or route in anchors:
            run |= {"to": to if to in anchors else route, "page": room}
            continue
        run.pop("ref", None)
        if site.url:
            path = quote(route[1:]) if route.startswith("/") else site.catalog.project.url(route)
            run["url"] = urljoin(site.url, f"./{path}{to[len(route) :]}")
    return characters


def _planned(chapters: Sequence[Chapter], parts: Parts, progress: Progress) -> list[list[Any]]:
    """Several are planned at once, the longest first."""
    sizes = [len(chapter.nodes) for chapter in chapters]
    steps: SimpleQueue[int | None] = SimpleQueue()
    stopped = Event()

    def plan(at: int) -> list[Any]:
        pages = []
        try:
            for some, taken in _plan(at, chapters[at], parts.typesetter):
                pages += some
                steps.put(taken)
                if stopped.is_set():
                    break
        finally:
            steps.put(None)
        return pages

    with threads(parts.site.cores) as pool:
        order = sorted(range(len(chapters)), key=lambda at: -sum(map(_weight, chapters[at].nodes)))
        plans = {at: pool.submit(plan, at) for at in order}
        try:
            progress("Laying out pages", done := 0, sum(sizes))
            for _ in chapters:
                for taken in iter(steps.get, None):
                    progress("Laying out pages", done := done + taken, sum(sizes))
        finally:
            stopped.set()
        return [plans[at].result() for at in range(len(chapters))]


def _weight(node: Node) -> int:
    return 1 + len(node.get("runs", ())) // 4 + sum(map(_weight, node.get("children", ())))


def _plan(
    number: int, chapter: Chapter, typesetter: Typesetter, top: float = 0
) -> Iterator[tuple[list[Any], int]]:
    """Some pages at a time, with how many more of the chapter's nodes have been taken."""
    weights = list(accumulate(map(_weight, chapter.nodes)))
    start, end = 0, 0
    held: list[Any] = []
    while end < len(weights):
        end = bisect(weights, weights[end] + _NODES_AT_ONCE)
        work = {"held": held, "nodes": chapter.nodes[start:end], "is_last": end == len(weights)}
        answer = typesetter.plan(number, work | {"columns": chapter.columns, "top": top})
        yield answer["pages"], answer["taken"]
        start, held = start + answer["taken"], answer["held"]
        top *= not answer["pages"]


def _with_running_heads(planned: Sequence[Any], chapter: Chapter) -> Iterator[dict[str, Any]]:
    """Each page names its chapter, and the section that its first line is in.

    The first is the last page of the chapter before, and is not given again.
    """
    opening = chapter.nodes[0]
    head = {"chapter": chapter.title, "part": plain(opening.get("marker", ()))}
    section = {"section": "", "accent": opening["accent"]}
    for at, columns in enumerate(planned):
        nodes = [item["node"] for column in columns for item in column["items"]]
        titles = [
            {"section": plain(node["runs"]), "accent": node["accent"]}
            for node in nodes
            if node["role"] in _SECTIONS
        ]
        if at:
            first = nodes[0]["role"]
            shown = titles[0] if first in _SECTIONS else section
            is_titled = first in ("chapter", "booklet-chapter")
            yield head | shown | {"columns": columns, "opens": first == "chapter", "is_titled": is_titled}
        section = titles[-1] if titles else section


def _items(pages: Sequence[dict[str, Any]]) -> Iterator[tuple[Node, int, float]]:
    """Each with its page, of which the cover is the first, and its height."""
    for number, page in enumerate(pages, 2):
        for column in page["columns"]:
            yield from ((item["node"], number, item["y"]) for item in column["items"])


def _fill_in_links(pages: Sequence[dict[str, Any]]) -> None:
    places: dict[str, tuple[int, int]] = {}
    for item, number, y in _items(pages):
        for node in all_nodes([item]):
            for anchor in node.get("anchors", ()):
                places.setdefault(anchor, (number, round(y)))
    for run in all_runs(item for item, _, _ in _items(pages)):
        if "to" in run:
            run["place"] = places[run.pop("to")]
            run["page"] = str(run["place"][0])


def bookmarks(pages: Sequence[dict[str, Any]]) -> list[Bookmark]:
    found = []
    for item, number, y in _items(pages):
        repeated: list[Node] = []
        for node in all_nodes([item]):
            repeated += node.get("head", ()) if "continued" in node else ()
            if "level" in node and node not in repeated:
                found.append(Bookmark(" ".join(plain(node["runs"]).split()), node["level"], number, y))
    return found

"""Plans a book's pages, and then gives each link the page that it leads to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any
from urllib.parse import quote, urljoin

from foefolio.book.chapters import Chapter
from foefolio.book.nodes import all_nodes, all_runs, plain
from foefolio.book.options import PAPERS
from foefolio.book.parts import Parts
from foefolio.book.site import Site
from foefolio.book.typesetter import Typesetter

Progress = Callable[[str, int, int], None]
"""Is told the stage, how much of it is done, and how much there is."""

_CHARACTERS_ON_A_FULL_PAGE = 1200
"""It is low, since a page number that is shorter than its room does no harm."""
_POINTS_BETWEEN_CHAPTERS = 18
_LOWEST_OPENING = 0.6
_SECTIONS = ("page", "family")


def plan_pages(chapters: Sequence[Chapter], parts: Parts, progress: Progress) -> list[dict[str, Any]]:
    """Each page has `columns`, each of those has `items`, and each item is a `node` at a height `y`."""
    _prepare_links(chapters, parts.site)
    paper = PAPERS[parts.options.paper]
    pages: list[dict[str, Any]] = []
    for at, planned in enumerate(_planned(chapters, parts.typesetter, parts.site.cores, progress)):
        chapter, shared = chapters[at], []
        top = _depth(pages[-1]["columns"]) + _POINTS_BETWEEN_CHAPTERS if chapter.runs_on else paper.height
        if top < _LOWEST_OPENING * (paper.height - paper.top - paper.bottom):
            shared, *planned = parts.typesetter.plan(at, chapter.nodes, chapter.columns, top)
            pages[-1]["columns"] += shared
        pages += _with_running_heads([shared, *planned], chapter)
    _fill_in_links(pages)
    return pages


def _depth(columns: Sequence[Any]) -> float:
    return float(max(it["items"][-1]["y"] + it["items"][-1]["height"] for it in columns))


def _prepare_links(chapters: Sequence[Chapter], site: Site) -> None:
    """A link out of the book leads to the site. Any other holds room for its page number."""
    nodes = [node for chapter in chapters for node in chapter.nodes]
    anchors = {anchor for node in all_nodes(nodes) for anchor in node.get("anchors", ())}
    runs = list(all_runs(nodes))
    room = "8" * max(2, len(str(len(chapters) + len(plain(runs)) // _CHARACTERS_ON_A_FULL_PAGE)))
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


def _planned(
    chapters: Sequence[Chapter], typesetter: Typesetter, cores: int, progress: Progress
) -> list[Sequence[Any]]:
    """Several are planned at once, the longest first."""
    sizes = [sum(1 for _ in all_nodes(chapter.nodes)) for chapter in chapters]
    pool = ThreadPoolExecutor(cores)
    try:
        plans = {
            at: pool.submit(typesetter.plan, at, chapters[at].nodes, chapters[at].columns)
            for at in sorted(range(len(chapters)), key=lambda at: -sizes[at])
        }
        progress("Laying out pages", 0, sum(sizes))
        for _ in as_completed(plans.values()):
            progress("Laying out pages", sum(sizes[at] for at in plans if plans[at].done()), sum(sizes))
    finally:
        pool.shutdown(cancel_futures=True)
    return [plans[at].result() for at in range(len(chapters))]


def _with_running_heads(planned: Sequence[Any], chapter: Chapter) -> Iterator[dict[str, Any]]:
    """Each page names its chapter, and the section that its first line is in.

    The first is the last page of the chapter before, and is not given again.
    """
    section, opening = "", chapter.nodes[0]
    head = {"chapter": chapter.title, "part": plain(opening.get("marker", ())), "accent": opening["accent"]}
    for at, columns in enumerate(planned):
        nodes = [item["node"] for column in columns for item in column["items"]]
        titles = [plain(node["runs"]) for node in nodes if node["role"] in _SECTIONS]
        if at:
            first = nodes[0]["role"]
            shown = titles[0] if first in _SECTIONS else section
            yield head | {"columns": columns, "opens": first == "chapter", "section": shown}
        section = titles[-1] if titles else section


def _fill_in_links(pages: Sequence[dict[str, Any]]) -> None:
    places: dict[str, tuple[int, float, float]] = {}
    nodes = []
    # The cover is the first page.
    for number, page in enumerate(pages, 2):
        for column in page["columns"]:
            for item in column["items"]:
                nodes.append(item["node"])
                for node in all_nodes([item["node"]]):
                    for anchor in node.get("anchors", ()):
                        places.setdefault(anchor, (number, column["x"], item["y"]))
    for run in all_runs(nodes):
        if "to" in run:
            run["place"] = places[run.pop("to")]
            run["page"] = str(run["place"][0])

"""Makes a book: HTML to nodes, nodes to planned pages, and those to a PDF.

The pages are planned before any is drawn, so each page reference is looked up and none is guessed.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from foefolio.book import finding
from foefolio.book.binding import bind
from foefolio.book.chapters import Arrangement, Chapter
from foefolio.book.measuring import Ruler
from foefolio.book.nodes import Node, all_runs, heading, plain
from foefolio.book.options import BookOptions
from foefolio.book.paging import Page, Progress, bookmarks, plan_pages
from foefolio.book.parts import Parts, read_picture
from foefolio.book.selection import select
from foefolio.book.site import Site
from foefolio.book.spacing import Spacing
from foefolio.book.typesetter import Typesetter
from foefolio.content.problems import Problem, SetupError
from foefolio.content.reading.source import Source
from foefolio.content.system import System
from foefolio.engine.text import listed

_LONGEST_FOREWORD = 600
"""A home page with more characters than this is a chapter, and a shorter one opens the contents."""
_MOST_NAMED = 8
_PAGES_AT_ONCE = 16
_MOST_LINES_IN_ONE_COLUMN = 24


@dataclass(frozen=True)
class Book:
    pdf: bytes
    pages: int
    problems: Sequence[Problem]


def make_book(site: Site, options: BookOptions, progress: Progress = lambda *_: None) -> Book:
    """Raises `SetupError`."""
    with TemporaryDirectory(prefix="foefolio-book-", ignore_cleanup_errors=True) as folder:
        typesetter = Typesetter(Path(folder), site, options)
        parts = Parts(site, options, typesetter)
        chosen, part_title = select(options.only, parts)
        games = [it for it in site.games if any(site.catalog.system_of(part) is it for part in chosen)]
        book = Arrangement(parts, chosen, site.accent(games[0].id if len(games) == 1 else ""))
        entries = [entry for entry in site.catalog.entries if entry in chosen]
        parts.read_ahead(entries, lambda done: progress("Reading entries", done, len(entries)))
        chapters = _chapters(book, games)
        typesetter.give("book", _cover(book, part_title, games))
        _report_missing_characters(parts, chapters)
        spacing = Spacing(**typesetter.style())
        pages = plan_pages(chapters, parts, Ruler(typesetter, spacing), progress)
        with closing(_drawn(pages, typesetter, spacing, progress)) as drawn:
            pdf = bind(drawn, bookmarks(pages), options)
        return Book(pdf, len(pages) + 1, sorted(set(parts.problems)))


def _drawn(
    pages: Sequence[Page], typesetter: Typesetter, spacing: Spacing, progress: Progress
) -> Generator[bytes]:
    """A PDF of each few pages, in order. The first has the cover too."""

    def draw(start: int) -> bytes:
        some = pages[start : start + _PAGES_AT_ONCE]
        return typesetter.draw(
            start + 2,
            [{"head": page.head, "columns": [it.drawn(spacing) for it in page.columns]} for page in some],
        )

    starts = range(0, len(pages), _PAGES_AT_ONCE)
    with typesetter.threads() as pool:
        drawn = pool.map(draw, starts)
        for at in starts:
            progress("Writing the PDF", at, len(pages))
            yield next(drawn)


def _chapters(book: Arrangement, games: Sequence[System]) -> list[Chapter]:
    home = book.introduction("", 1)
    is_short = len(plain(all_runs(home))) <= _LONGEST_FOREWORD and all(it["kind"] == "text" for it in home)
    chapters = (
        [] if is_short else [book.chapter([heading("chapter", "Introduction", 1, anchors=[""]), *home])]
    )
    about_rules = book.introduction("rules", 1)
    chapters += [book.chapter([heading("chapter", "Rules", 1), *about_rules])] if about_rules else []
    rules, entries = book.rules(), list(book.entries())
    if rules or about_rules:
        (chapters[-1] if about_rules else rules[0]).nodes[0].setdefault("anchors", []).append("rules")
    terms = finding.terms_used(book, [*chapters, *rules, *entries])
    glossary = list(finding.glossary(book, terms))
    chapters += [*rules, *book.other_pages(), *entries]
    chapters += [*glossary, *finding.indexes(book, terms), finding.credits_page(book, games)]
    opening, *lines = finding.contents(chapters, bool(terms))
    foreword: list[Node] = [node | {"role": "foreword", "span": True} for node in home if is_short]
    columns = 1 if len(lines) <= _MOST_LINES_IN_ONE_COLUMN else None
    return [replace(book.chapter([opening, *foreword, *lines]), columns=columns), *chapters]


def _cover(book: Arrangement, part_title: str, games: Sequence[System]) -> dict[str, object]:
    """What the templates know of the whole book."""
    parts, site, options = book.parts, book.parts.site, book.parts.options
    name = site.catalog.project.name
    title = options.title or part_title or name
    subtitle = site.description if title == name or not part_title else name
    edition = {"gm": "The GM’s edition", "players": "The players’ edition"}.get(
        site.catalog.audience or "", ""
    )
    parts.note_characters(title + subtitle + site.author, site.settings)
    picture = None
    if options.cover:
        data = read_picture(options.cover)
        if isinstance(picture := parts.picture(data) if isinstance(data, bytes) else data, str):
            raise SetupError(f"The cover {options.cover} cannot be used: {picture}.")
    language, _, region = site.language.replace("_", "-").partition("-")
    return {
        "title": title,
        "subtitle": subtitle,
        "author": site.author,
        "edition": edition,
        "picture": picture and {"file": picture[0], "ratio": picture[1]},
        "games": [{"name": game.name, "accent": site.accent(game.id)} for game in games],
        "language": language.lower() if language.isalpha() and len(language) in (2, 3) else "en",
        "region": region if len(region) == 2 else None,
        "colours": {**site.colours, "accent": book.accent},
        "fonts": parts.typesetter.own_fonts,
        "page": options.page(),
    }


def _report_missing_characters(parts: Parts, chapters: Sequence[Chapter]) -> None:
    """Once for each file."""
    # Titles and names that the book adds come from no one page, so their file is looked for.
    added = (
        set(plain(all_runs(node for chapter in chapters for node in chapter.nodes))) - parts.characters.keys()
    )
    for character in sorted(added):
        if not character.isascii():
            sources = (it for it in parts.site.catalog.sources if character in it.text)
            parts.characters[character] = [next(sources, parts.site.settings)]
    lacking: dict[str, tuple[Source, list[str]]] = {}
    for character in parts.typesetter.missing(parts.characters):
        for source in parts.characters[character]:
            lacking.setdefault(source.file, (source, []))[1].append(character)
    for source, found in lacking.values():
        found = sorted(set(found), key=lambda it: (it not in source.text, source.text.find(it), it))
        named = [f"U+{ord(it):04X}" + f" ({it})" * it.isprintable() for it in found[:_MOST_NAMED]]
        named += [f"{len(found) - _MOST_NAMED} more"] * (len(found) > _MOST_NAMED)
        cause = f"The book's type lacks {listed(named)}, so a box is printed instead."
        mend = (
            "Put a font that has it in a folder, and name that folder with `--fonts` or the book's `fonts`."
        )
        parts.warn(source, found[0], "book-character", cause, mend)

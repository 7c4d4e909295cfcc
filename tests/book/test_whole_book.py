"""The book of a whole site says all that the site does, and its numbers lead where they say."""

import re
import shutil

import pytest
from lxml import html

from foefolio.content.compiler import compile_content
from foefolio.content.prose.headings import MARK
from foefolio.render.view import Renderer
from foefolio.site.settings import read_project
from support import sites
from support.books import make_book, words_in


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = sites.copy_shipped_site(tmp_path_factory.mktemp("book"))
    return make_book(folder, "--audience", "gm"), compile_content(read_project(folder / "mkdocs.yml"))


def assert_has_every_word(book, catalog, entries):
    starts = [page for _, page, _ in book.bookmarks] + [len(book.pages)]
    spans = {}
    for at, (title, page, _) in enumerate(book.bookmarks):
        spans.setdefault(title, set()).update(range(page, starts[at + 1] + 2))
    view, lost = Renderer(catalog).view(), {}
    for entry in entries:
        block = html.fromstring(view.stat_block(entry, 2))
        for control in block.find_class("scripted") + block.find_class("sums"):
            control.drop_tree()
        said = [
            *block.itertext(),
            *(catalog.plain(entry.data.get(field, "")) for field in ("notes", "credit")),
        ]
        printed = " ".join(book.pages.get(page, "") for page in spans[entry.name])
        if missing := words_in(" ".join(said)) - words_in(printed):
            lost[entry.id] = missing
    assert entries and lost == {}


def assert_numbers_are_true(book):
    for title, page, _ in book.bookmarks:
        assert title.replace(" ", "") in book.pages[page].replace(" ", ""), (title, page)
    numbered = 0
    for number in book.pages:
        for words, page in book.links(number):
            if shown := re.fullmatch(r"(?:.*\(p\. )?(\d+)\)|(\d+)", words):
                numbered += 1
                assert int(shown[1] or shown[2]) == page, (number, words)
    assert numbered > 100


def test_every_word_of_every_entry_is_on_its_own_pages(shipped):
    book, catalog = shipped
    assert_has_every_word(book, catalog, catalog.entries)


def test_every_word_of_the_rules_and_the_glossary_is_printed(shipped):
    book, catalog = shipped
    prose = [
        re.sub(
            r"(?s)```.*?```|!?\[\[.*?\]\]|\]\(.*?\)|\(\(.*?\)\)|!!! \w+",
            " ",
            "\n".join(it.body).replace("*", ""),
        )
        for it in catalog.pages
    ]
    prose = [MARK.sub("", it) for it in prose]
    said = words_in(" ".join([*prose, *(catalog.plain(term.definition) for term in catalog.terms)]))
    assert len(said) > 1000
    assert said - words_in(book.text) == set()


def test_bookmarks_and_page_numbers_lead_to_the_pages_that_they_name(shipped):
    book, catalog = shipped
    assert_numbers_are_true(book)
    index = " ".join(
        book.pages[page] for page in range(book.page_of("Index"), book.page_of("Creature lists") + 1)
    )
    referred = 0
    for entry in catalog.entries:
        page = book.page_of(entry.name)
        assert f"{entry.name} {page}" in index
        for shown in re.findall(rf"{re.escape(entry.name)} \(p\. (\d+)\)", book.text):
            referred += 1
            assert int(shown) == page, entry.name
    assert referred > 40


def test_chapters_follow_the_navigation(shipped):
    book, _ = shipped
    chapters = [title for title, _, level in book.bookmarks if level == 0]
    assert chapters[:6] == ["Contents", "Opposition", "Draw Steel", "Cairn", "Fifth Edition", "Rulings"]
    assert chapters[6:10] == chapters[1:5]
    assert chapters[10:] == [
        "Heroes",
        "Encounters",
        "Random tables",
        "Glossary",
        "Index",
        "Creature lists",
        "Credits and licences",
    ]
    assert f"Power rolls {book.page_of('Power rolls')}" in book.pages[2]
    assert "published under the DRAW STEEL Creator License" in book.pages[len(book.pages)]


def test_creatures_are_listed_by_their_games_own_columns(shipped):
    book, _ = shipped
    lists = " ".join(book.pages[page] for page in range(book.page_of("Creature lists"), len(book.pages) + 1))
    assert f"By level Level 1 Goblin Sniper {book.page_of('Goblin Sniper')}," in lists
    assert f"Slag Imp {book.page_of('Slag Imp')}" in lists.partition("By CR")[2]


def test_a_calculator_is_replaced_by_its_working(shipped):
    book, _ = shipped
    assert "Bonus 3 · DC 13 With d20, the total runs from 4 to 23 and averages 13.5 Success: 55%" in book.text
    assert not re.search("Loading|needs JavaScript|Add to fight|Edit a copy", book.text)


def test_the_pdf_has_tags_a_language_and_alt_text(shipped):
    book, catalog = shipped
    assert book.pdf.is_tagged()
    assert re.search(rb"/Lang ?\(en\)", book.source)
    assert catalog.by_id["draw-steel/tallowkin/old-vigil"].data["image_alt"].encode() in book.source


def test_no_page_within_a_chapter_is_half_empty(shipped):
    book, _ = shipped
    last_pages = {page - 1 for _, page, level in book.bookmarks if level == 0} | {len(book.pages)}
    lowest = {
        page: min(box[1] for box in book.boxes(page) if box[1] > 45)
        for page in book.pages.keys() - last_pages
    }
    assert len(lowest) > 20
    assert {page for page, bottom in lowest.items() if bottom > 792 / 2} == set()


@pytest.mark.parametrize(("project", "paper"), [("corpus_project", "a4"), ("declared_project", "a5")])
def test_real_bestiaries_are_whole(corpus, request, tmp_path, project, paper):
    shutil.copytree(request.getfixturevalue(project), folder := tmp_path / "site", ignore=lambda *_: ["site"])
    catalog = compile_content(read_project(folder / "mkdocs.yml"))
    book = make_book(folder, "--audience", "gm", "--paper", paper)
    assert_has_every_word(book, catalog, catalog.entries)
    assert_numbers_are_true(book)

"""What happens inside a line of a book: where it breaks, which way it runs and what its links say."""

import re
from itertools import combinations

import pytest

from foefolio.book import paging
from foefolio.book.cutting import Cutter
from foefolio.book.nodes import plain, text, words
from foefolio.content.entries.entry import Entry
from support import sites
from support.books import make_book, monster, png

CONFIG = sites.CONFIG + "      allow_html: true\n"
SENTENCE = "The goblin counts his coins in the rain. "
UNBROKEN = ["-".join(map(str, range(10, 60))), "/".join(f"{it}d6" for it in range(1, 30)), "**ab**cd" * 30]
WIDE = "W" * 20
FILES = {
    "a.md": f"# {WIDE}\n\n"
    + "".join(f"{line}\n\n" for line in UNBROKEN)
    + f"```\n{'-' * 120}\n```\n\n| {WIDE} | b | c |\n|-|-|-|\n| x | {UNBROKEN[0]} | {SENTENCE * 3} |\n\n"
    "[Broken<br>](b.md) <a href='https://example.com'><span class='tag'>tagged</span></a>\n\n"
    "See [within](b.md#within) and [after](c.md#after).\n\nPay ![a coin](coin.svg) thrice ![a gem](gem.png) over.\n\n![Map](map.svg)\n",
    "b.md": f"# B\n\n{SENTENCE * 170}<span id='within'></span>Inmost. {SENTENCE * 5}\n",
    "c.md": f"# C\n\n{SENTENCE * 170}\n\nHindmost.\n\n<span id='after'></span>\n",
    "gem.png": png(32, 32),
    "coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><circle r="8"/></svg>',
    "map.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><text y="20">洞</text></svg>',
    "wide.yaml": monster("W" * 19),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    site = sites.make_site(tmp_path_factory.mktemp("lines"), FILES, CONFIG)
    return make_book(site, "--paper", "a5", "--columns", 2)


def assert_is_inside_and_apart(book, margin):
    width = book.pdf[0].get_width()
    for page in book.pages:
        boxes = book.boxes(page)
        assert [it for it in boxes if it[0] < margin - 2 or it[2] > width - margin + 2] == [], page
        for one, other in combinations(boxes, 2):
            across, down = (min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1))
            assert across < 3 or down < 3, (page, one, other)


def test_words_with_nowhere_to_break_stay_in_their_column(book):
    assert_is_inside_and_apart(book, 40)
    printed = book.text.replace(" ", "")
    assert all(line.replace("*", "") in printed for line in [*UNBROKEN, "-" * 120, WIDE])


def test_a_link_may_end_in_a_line_break_or_a_label(book):
    assert f"Broken (p. {book.page_of('B')}) tagged (example.com)" in book.text


def test_an_anchor_within_a_paragraph_or_after_the_last_has_its_own_page(book):
    (within,), (after,) = book.pages_with("Inmost"), book.pages_with("Hindmost")
    assert within > book.page_of("B") and after > book.page_of("C")
    assert f"within(p.{within})andafter(p.{after})" in book.text.replace(" ", "")


def test_a_very_small_picture_stays_among_its_words(book):
    assert dict(book.pictures())[32, 32] == (7, 7)
    assert book.place_of("thrice")[1] - book.place_of("Pay")[1] > 20


def test_a_character_that_a_drawing_needs_is_reported(book):
    assert re.search(r"a\.md.*book-character.*U\+6D1E", book.output)


def test_a_long_figure_and_its_label_stand_level_with_their_neighbours(tmp_path):
    bell = (sites.ROOT / "content/fifth-edition/the-unrung-bell.yaml").read_text("utf-8")
    book = make_book(sites.make_site(tmp_path, {"a.yaml": bell}))
    page, _, label = book.place_of("Hit dice")
    level = [it for it in book.boxes(page) if abs(it[1] - label) < 0.2]
    assert len(level) == 3 and "10d12+40" in book.pages[page]


def test_a_language_that_runs_from_the_right_stays_on_the_page(tmp_path):
    config = sites.CONFIG.replace("name: foefolio", "name: foefolio\n  locale: he")
    files = {"a.md": "# Rules\n\nשלום 12\n\n- Latin\n", "b.yaml": monster("Imp", "Bites.")}
    book = make_book(sites.make_site(tmp_path, files, config), "--columns", 1)
    assert_is_inside_and_apart(book, 96)
    assert book.place_of("Latin")[1] < 120 and book.place_of("12")[1] > 450


def test_links_get_more_room_if_the_book_is_longer_than_its_words_say(tmp_path, monkeypatch):
    monkeypatch.setattr(paging, "_FEWEST_DIGITS", 1)
    links = " ".join(f"[w{it}](z.md)" for it in range(420))
    files = {"a.md": f"# A\n\n{links}\n\n" + "![Tower](t.png)\n\n" * 8, "z.md": "# Z\n\nEnd."}
    book = make_book(sites.make_site(tmp_path, files | {"t.png": png(300, 900)}), "--paper", "a5")
    assert book.page_of("Z") > 9 and book.text.count(f"(p. {book.page_of('Z')})") == 420
    assert [box for page in book.pages for box in book.boxes(page) if 26 < box[1] < 38] == []


def test_the_index_asks_only_for_columns(tmp_path, monkeypatch):
    monkeypatch.setattr(Entry, "facts", None)
    assert "HP 3 Imp" in make_book(sites.make_site(tmp_path, {"b.yaml": monster("Imp")})).text


def test_a_divided_paragraph_of_code_keeps_its_indents():
    code = text("code", words("\n".join(f"    line{it}" for it in range(10))))
    _, rest = Cutter(1, lambda _: False).cut(code, lambda it: 4 - len(plain(it["runs"]).split()), 0)
    assert plain(rest["runs"]).startswith("    line4\n")


def test_japanese_is_divided_at_the_end_of_a_line_but_not_before_a_stop():
    def first_part(width):
        def left(part):
            return 3 + len(plain(part["runs"])) // -width

        return plain(
            Cutter(1, lambda _: False).cut(text("prose", words("雨が降る。" * 40)), left, 0)[0]["runs"]
        )

    assert [len(first_part(width)) for width in (14, 13)] == [42, 38]

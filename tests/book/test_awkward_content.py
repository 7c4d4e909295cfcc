"""Whatever its size or its characters, what was written is printed inside the margins."""

import re
from textwrap import indent

import pikepdf
import pytest

from foefolio.book import making, measuring
from support import sites
from support.books import make_book, monster, png, words_in

MARKUP = '#read("/etc/hostname") $x^2$ @label <label> #{1+1} // /* = ~ -- "q"'
WORD = "Llanfair" * 30
ADDRESS = "https://example.com/" + "a1b2c3" * 40
SCRIPTS = "Ωμέγα Дракон Łódź Şişli − ≤ ≥ ★ → ½ † ✓"


def numbered(stem, count):
    return " ".join(f"{stem}{number}" for number in range(count))


def table(columns, rows, stem):
    lines = [[f"{stem}head{at}" for at in range(columns)], ["---"] * columns]
    lines += [[f"{stem}{row}x{at}" for at in range(columns)] for row in range(rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


FILES = {
    "a-text.md": f"# Text\n\n`{MARKUP}`\n\n{MARKUP}\n\n{SCRIPTS} *{SCRIPTS}* ***both***\n\n{WORD} <{ADDRESS}>\n\n{numbered('para', 900)}\n\n"
    f"```\n{numbered('code', 40)}\n    {'x' * 200}\n```\n\nA note.[^1] ==Lit==\n\n[^1]: The footnote.\n\n- [x] Done\n- [ ] Due\n\n"
    + "".join(f"{'    ' * depth}- deep{depth}\n" for depth in range(12))
    + f"\n{'> ' * 12}quoted\n\nSee [the far table](b-tables.md#far).\n",
    "b-tables.md": f"# Tables\n\n## Wide\n\n{table(7, 70, 'wide')}\n## Widest\n\n{table(24, 2, 'most')}\n## Far\n\n| One | Two |\n|---|---|\n| short | {numbered('cell', 700)} |\n",
    "c-pictures.md": "# Pictures\n\n![A tower](tall.png)\n\nBetween.\n\n![A map](wide.png)\n\n![A stamp](small.png)\n",
    "tall.png": png(300, 6000),
    "wide.png": png(2000, 1000),
    "small.png": png(40, 40),
    "beasts/long.yaml": monster(
        "Long Worm", *(f"Coil{number} squeezes." for number in range(90)), numbered("run", 700)
    ),
    "beasts/marked.yaml": monster(f"'{MARKUP}'", f"'{MARKUP}'"),
    "beasts/art.yaml": monster(
        "Art Owl", more="image: owl.png\nimage_alt: An owl\nimage_credit: Drawn by the owl.\n"
    ),
    "beasts/tabled.yaml": monster("Tabled Toad", more="notes: |\n" + indent(table(12, 3, "toad"), "  ")),
    "beasts/owl.png": png(800, 800),
    **{
        f"beasts/m{size}.yaml": monster(f"Middling {size}", *(f"Trait{size}n{it}." for it in range(size)))
        for size in (9, 14, 19, 24)
    },
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return sites.make_site(tmp_path_factory.mktemp("awkward"), FILES)


@pytest.fixture(scope="module")
def book(site):
    return make_book(site)


def assert_is_whole_and_inside(book, margin):
    for stem, count in [("para", 900), ("code", 40), ("deep", 12), ("cell", 700), ("run", 700), ("Coil", 90)]:
        assert re.findall(rf"\b{stem}(\d+)", book.text) == [str(it) for it in range(count)], stem
    assert len(set(re.findall(r"wide\d+x\d+", book.text))) == 7 * 70
    assert len(set(re.findall(r"most\d+x\d+", book.text))) == 24 * 2
    assert book.text.replace(" ", "").count("Llanfair") >= 29
    assert ADDRESS[:60] in book.text.replace(" ", "")
    width, height = book.pdf[0].get_size()
    for page in book.pages:
        for left, bottom, right, top in book.boxes(page):
            assert margin - 2 < left and right < width - margin + 2 and 15 < bottom < top < height - 15, page


def test_nothing_is_dropped_or_runs_off_the_page(book):
    assert_is_whole_and_inside(book, 52)
    assert "warning" not in book.output


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "columns", "margin"), [("a5", 1, 40), ("a5", 2, 40)])
def test_nor_on_other_pages(site, paper, columns, margin):
    assert_is_whole_and_inside(
        make_book(site, "--paper", paper, "--columns", columns, name="other.pdf"), margin
    )


def test_typst_markup_prints_as_it_is(book):
    assert book.pages[book.page_of("Text")].count(MARKUP) == 2
    assert MARKUP in [title for title, _, _ in book.bookmarks]


def test_other_alphabets_and_signs_just_print(book):
    assert book.text.replace(" ", "").count(SCRIPTS.replace(" ", "")) == 2
    assert book.text.count(" squeezes.") == 90


def test_footnotes_tasks_and_highlights_are_set(book):
    assert words_in("A note Lit The footnote Done Due quoted") <= words_in(book.text)
    assert "☑ Done ☐ Due" in book.text


def test_a_link_to_a_heading_has_that_headings_page(book):
    assert book.page_of("Far") > book.page_of("Tables")
    assert f"the far table (p. {book.page_of('Far')})" in book.text


def test_a_wide_table_spans_the_page_and_repeats_its_header(book):
    assert book.place_of("wide0x0")[1] < 60 and book.place_of("wide0x6")[1] > 450
    assert (
        book.pages_with("widehead6") == book.pages_with("x6 wide") and len(book.pages_with("widehead6")) > 1
    )


def test_a_wide_table_in_an_entry_follows_it_across_the_page(book):
    first, last = book.place_of("toad0x0"), book.place_of("toad0x11")
    assert first[1] < 60 and last[1] > 480 and first[::2] == pytest.approx(last[::2], abs=1)
    assert f"See the table (p. {first[0]})" in book.pages[book.page_of("Tabled Toad")]


@pytest.mark.slow
def test_a_book_made_a_little_at_a_time_is_the_same_and_keeps_its_tags(site, book, monkeypatch):
    monkeypatch.setattr(measuring, "_CHARACTERS_AT_ONCE", 5000)
    monkeypatch.setattr(making, "_PAGES_AT_ONCE", 2)
    bound = make_book(site, name="bound.pdf")
    assert [it.replace(" ", "") for it in bound.pages.values()] == [
        it.replace(" ", "") for it in book.pages.values()
    ]
    assert bound.bookmarks == book.bookmarks
    assert all([to for _, to in bound.links(it)] == [to for _, to in book.links(it)] for it in book.pages)
    with pikepdf.open(site / "bound.pdf") as pdf:
        root = pdf.Root.StructTreeRoot
        parents, named = pikepdf.NumberTree(root.ParentTree), pikepdf.NameTree(root.IDTree)
        for page in pdf.pages:
            tags = [tag for tag in parents[page.StructParents] if tag.S == "/P" and "/Pg" in tag]
            assert tags and {tag.Pg.objgen for tag in tags} == {page.obj.objgen}
            for link in page.get("/Annots", ()):
                kids = (kid for kid in parents[link.StructParent].K if not isinstance(kid, int))
                assert link.objgen in [kid.Obj.objgen for kid in kids if "/Obj" in kid]
        cells = [tag for tag in pdf.objects if isinstance(tag, pikepdf.Dictionary) and tag.get("/S") == "/TD"]
        headed = [
            (cell, name) for cell in cells for it in cell.A.wrap_in_array() for name in it.get("/Headers", ())
        ]
        assert len(headed) > 7 * 70
        assert all(named[str(name)].P.P.P.objgen == cell.P.P.P.objgen for cell, name in headed)


def test_a_stat_block_that_fits_a_column_is_never_split(book):
    for size in (9, 14, 19, 24):
        first, last = (book.place_of(f"Trait{size}n{it}.") for it in (0, size - 1))
        assert first[:2] == pytest.approx(last[:2], abs=1)


def test_a_longer_one_continues_under_its_name(book):
    assert book.text.count("Long Worm continued") >= 2


def test_pictures_keep_their_shape_and_a_wide_one_spans_the_page(book):
    pictures = dict(book.pictures())
    width, height = pictures.pop((800, 800))
    assert 140 < width == height <= 244
    assert pictures == {(300, 6000): (24, 485), (2000, 1000): (508, 254), (40, 40): (30, 30)}
    assert (
        "Drawn by the owl." in book.pages[len(book.pages)] and len(book.pages_with("Drawn by the owl.")) == 2
    )

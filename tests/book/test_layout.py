"""Where a book's columns end."""

import re

import pytest

from foefolio.book.bands import Bands
from foefolio.book.chapters import Chapter
from foefolio.book.columns import Filler
from foefolio.book.measuring import Ruler
from foefolio.book.nodes import group, heading, plain, text, words
from foefolio.book.options import BookOptions
from foefolio.book.spacing import Spacing
from foefolio.book.tables import fitted
from support import sites
from support.books import make_book, monster

DEPTH = 100
SPACES = dict.fromkeys(("entry", "block", "text", "page", "table", "name", "continued", "edge"), (0, 0))


class Typewriter:
    """Stands in for Typst. Each # is a line, one point high."""

    def measure(self, questions):
        return [question.count("#") for question in questions]


def lines(count):
    return [text("text", words("#")) for _ in range(count)]


def entry(name, height):
    return group("entry", [group("block", lines(height))], marker=words(name))


def make_filler():
    return Filler(Ruler(Typewriter(), Spacing(10, 1, SPACES, {})), DEPTH)


def columns_of(*nodes):
    """Each is the name and the height of what it holds."""
    filler = make_filler()
    columns, rest = filler.spread([filler.item(node, 1) for node in nodes], 4, DEPTH, may_pass=True)
    assert rest == []
    return [[(plain(it.node.get("marker", ())), it.height) for it in each] for each in columns if each]


def test_a_later_block_fills_a_gap():
    assert columns_of(entry("A", 60), entry("B", 90), entry("C", 35)) == [[("A", 60), ("C", 35)], [("B", 90)]]


def test_two_blocks_share_a_column_in_smaller_type_rather_than_leave_two_hollow():
    assert columns_of(entry("A", 58), entry("B", 58)) == [[("A", 58), ("B", 58)]]
    assert columns_of(entry("A", 70), entry("B", 46)) == [[("A", 70)], [("B", 46)]]


def test_a_picture_shrinks_with_its_column():
    drawn = entry("A", 95)
    drawn["children"].append({"kind": "picture", "role": "picture", "alt": "#" * 10})
    ((column,),) = Bands(Chapter([drawn], columns=1), BookOptions(), make_filler()).pages()
    assert column.drawn(make_filler().spacing)["nodes"][-1]["share"] == column.scale < 1


def test_a_small_block_waits_rather_than_leave_half_a_column_empty():
    assert columns_of(entry("A", 40), entry("B", 90)) == [[("B", 90)], [("A", 40)]]


def test_a_long_block_is_divided_sooner_if_its_end_would_stand_alone():
    assert columns_of(entry("A", 130), entry("B", 95)) == [[("A", 69)], [("A", 61)], [("B", 95)]]


@pytest.mark.parametrize(("above", "counts"), [(75, [100, 6]), (85, [85, 31])])
def test_a_pages_title_does_not_open_at_the_foot_of_a_column(above, counts):
    found = columns_of(*lines(above), heading("page", "#", 2), *lines(30))
    assert list(map(len, found)) == counts


def test_a_long_run_of_headings_still_fills_its_columns():
    assert list(map(len, columns_of(*(heading("page", "#", 2) for _ in range(150))))) == [95, 55]


def test_a_number_stays_near_its_words_in_a_table_with_room_to_spare():
    cells = [
        group("cell", [text("cell", words(it))], columns=1) for it in ("1", "Birthmarked", "10", "Tattooed")
    ]
    (table,) = fitted([{"kind": "row", "role": "body", "children": cells}], 40, 40)
    assert table["widths"] == [4, 16, 4, 16]


@pytest.mark.slow
def test_a_creature_that_lacks_a_columns_value_is_listed_under_that_column(tmp_path):
    hound = next((sites.ROOT / "content").rglob("bellows-hound.yaml")).read_text()
    files = {
        "a.yaml": hound,
        "b.yaml": re.sub("(?m)^cr: .*", "cr: none", hound).replace("Bellows Hound", "Stray"),
    }
    book = make_book(sites.make_site(tmp_path, files))
    assert f"No CR Stray {book.page_of('Stray')} By" in book.text


@pytest.mark.slow
def test_no_column_ends_in_a_line_that_leads_in_and_a_bold_row_heads_a_table(tmp_path):
    rows = "".join(f"| row{at} | x |\n" for at in range(120))
    page = "# A\n\n" + "".join(f"Lead{at}:\n\n- Point{at}.\n\n" for at in range(150))
    table = f"# B\n\n| | |\n|---|---|\n| **Path** | **Odds** |\n{rows}"
    book = make_book(sites.make_site(tmp_path, {"a.md": page, "b.md": table}), "--paper", "a5")
    assert all(book.pages_with(f"Lead{at}:") == book.pages_with(f"Point{at}.") for at in range(150))
    assert book.pages_with("Path Odds") == book.pages_with(" x row") and len(book.pages_with("Path")) > 2


@pytest.mark.slow
def test_page_breaks_follow_a_sites_own_style(tmp_path):
    config = sites.CONFIG.replace("name: foefolio", "name: foefolio\n  custom_dir: overrides")
    files = {f"m{at}.yaml": monster(f"M{at}", *["Bites and holds on."] * at) for at in range(1, 25)}
    usual = make_book(sites.make_site(tmp_path, files))
    style = (
        '#import "/foefolio/style.typ": *\n#let size = 12pt\n#let leading = 0.6em\n'
        "#let insets = insets + (block: (3, 2, 3, 2))\n#let spaces = spaces + (point: (1, 1))"
    )
    sites.write(sites.make_site(tmp_path, files, config), {"overrides/book/style.typ": style})
    book = make_book(tmp_path)
    assert len(book.pages) > len(usual.pages) + 2
    assert book.text.count("holds on.") == sum(range(25))
    feet = [box[1] for page in range(2, len(book.pages) + 1) for box in book.boxes(page) if box[1] < 54]
    assert feet and all(bottom == pytest.approx(feet[0], abs=3) for bottom in feet)


def test_the_contents_follow_blocks_that_changed_places(tmp_path):
    sizes = {"Adder": 24, "Boar": 1, "Crow": 1}
    files = {f"{name}.yaml": monster(name, *["Bites."] * size) for name, size in sizes.items()}
    book = make_book(sites.make_site(tmp_path, files), "--paper", "a5")
    placed = [title for title, _, _ in book.bookmarks if title in sizes]
    assert placed != list(sizes)
    assert re.findall("|".join(sizes), book.pages[2])[:3] == placed

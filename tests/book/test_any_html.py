"""Whatever HTML a page has, and in whatever order, its words are all printed."""

import random
import re
from itertools import count

import pytest

from support import sites
from support.books import make_book, monster, png

TAGS = "div p span b em a ul ol li dl dt dd table tr td th h2 h4 pre blockquote details summary figure figcaption article header section small sup x-own"
CLASSES = "block strip scores rows lines text title reach feature notes admonition example tag mark corner rank flavour steps tabbed-set name"
NESTED = [
    "ul li",
    "ol li",
    "table tr td",
    "table tr th",
    "dl div dt",
    "dl dd",
    "details summary",
    "article header h2",
]


def fragment(rng, numbers, depth=0):
    if depth > 4 or rng.random() < 0.25:
        return " ".join(f"w{next(numbers)}z" for _ in range(rng.choice([0, 1, 1, 3, 30]))) + " "
    tags = rng.choice([*TAGS.split(), *NESTED]).split()
    inside = "".join(fragment(rng, numbers, depth + 1) for _ in range(rng.randint(0, 3)))
    for tag in reversed(tags):
        more = rng.choice(["", "", ' href="#x"', ' colspan="2"', ' rowspan="3"', ' id="x"', ' start="-4"'])
        inside = f'<{tag} class="{rng.choice(["", rng.choice(CLASSES.split())])}"{more}>{inside}</{tag}>'
    return inside


@pytest.mark.slow
def test_no_word_of_random_html_is_lost(tmp_path):
    rng, numbers = random.Random(1), count()
    page = "# Page\n\n" + "".join(f"<div>{fragment(rng, numbers)}</div>\n\n" for _ in range(400))
    book = make_book(sites.make_site(tmp_path, {"a.md": page}, sites.CONFIG + "      allow_html: true\n"))
    written = next(numbers)
    assert written > 3000
    assert sorted(set(range(written)) - set(map(int, re.findall(r"w(\d+)z", book.text)))) == []


def random_piece(rng, numbers):
    def words(most):
        return " ".join(f"w{next(numbers)}z" for _ in range(rng.randint(1, most)))

    def table(columns):
        rows = [f"| {' | '.join(words(2) for _ in range(columns))} |" for _ in range(rng.choice([2, 4, 40]))]
        return "\n".join([rows[0], "|---" * columns + "|", *rows[1:]])

    return rng.choice(
        [
            lambda: words(200),
            lambda: f"## {words(3)}",
            lambda: "---",
            lambda: table(rng.choice([2, 9])),
            lambda: f"![Art]({rng.choice(['tall', 'wide'])}.png)",
            lambda: f"> [!note]\n> {words(400)}",
            lambda: f"![[m{rng.choice([3, 30, 70])}]]",
        ]
    )()


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_pieces_in_any_order_are_all_set_inside_the_page(tmp_path, paper):
    rng, numbers = random.Random(paper), count()
    files = {f"m{size}.yaml": monster(f"M{size}", *["Bites."] * size) for size in (3, 30, 70)}
    files |= {"tall.png": png(500, 1500), "wide.png": png(1500, 900)}
    for at in range(24):
        pieces = (random_piece(rng, numbers) for _ in range(rng.randint(0, 7)))
        files[f"part{at % 6}/p{at}.md"] = "\n\n".join([f"# Page {at}", *pieces])
    book = make_book(sites.make_site(tmp_path, files), "--paper", paper)
    assert set(map(int, re.findall(r"w(\d+)z", book.text))) == set(range(next(numbers)))
    assert min(box[1] for page in book.pages for box in book.boxes(page)) > 15

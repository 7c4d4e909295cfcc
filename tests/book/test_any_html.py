"""An extension or a template may write any HTML, and its words are all printed."""

import random
import re
from itertools import count

import pytest

from support import sites
from support.books import make_book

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

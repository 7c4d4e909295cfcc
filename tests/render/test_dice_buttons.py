import html
import re

import pytest

from foefolio.render import text
from foefolio.render.view import Renderer
from support.sites import build, compile_files, examples, make_site


@pytest.fixture(scope="module")
def view(tmp_path_factory):
    return Renderer(compile_files(tmp_path_factory.mktemp("dice"), examples())).view()


@pytest.mark.parametrize(
    ("prose", "buttons"),
    [
        ("2d4 x 1,000 shells", [("2d4 x 1000", "2d4 x 1,000")]),
        ("1d6 + 2 × level pins, or d4", [("d4", "d4")]),
        ("**1d6** + 2 pins, or *d4* nails", [("d4", "d4")]),
        ("1d6\n+2 pins, `d6` or [[d8]]", [("d8", "d8")]),
        ("Roll d6! Or [[d6!]], [[4dF]] or [[d6/2]]", [("d6!", "d6!"), ("4dF", "4dF"), ("d6/2", "d6/2")]),
    ],
)
def test_a_button_rolls_a_whole_expression(view, prose, buttons):
    page = html.unescape(text.render(prose, view, paragraphs=False))
    assert re.findall(r'"expression": ?"(.*?)".*?>(.*?)</button>', page) == buttons


def test_a_rules_page_rolls_a_phrase_that_runs_over_emphasis(tmp_path):
    page = "---\nsystem: fifth-edition\n---\n# Traps\n\n*Ranged Attack Roll:* +6, range 30 ft.\n"
    built = (build(make_site(tmp_path, {"traps.md": page})) / "traps/index.html").read_text("utf-8")
    assert re.findall(r"""data-roll='[^']*"bonus":6[^']*'>([^<]*)""", built) == ["+6"]

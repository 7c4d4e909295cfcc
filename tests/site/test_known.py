"""The tables of outcomes in built pages, against the engine."""

import html
import json
import re
from itertools import product
from math import prod
from random import Random

import pytest

from foefolio.engine.requests.outcomes import outcome_table
from foefolio.site.plugin.commands import check
from support import sites
from support.playing import ENGINE

MOST_THROWS = 1300


def table_of(request):
    return outcome_table(ENGINE.operation(request["op"]), request)


def throws_of(table):
    """Every way that the dice can fall. Past MOST_THROWS, it is every sum, and a seeded sample."""
    dice = [range(lowest, highest + 1) for count, lowest, highest in table["dice"] for _ in range(count)]
    if prod(map(len, dice)) <= MOST_THROWS:
        yield from product(*dice)
        return
    random, faces = Random(1), [die[0] for die in dice]
    for place, die in reversed(list(enumerate(dice))):
        for faces[place] in die:
            yield tuple(faces)
    yield from ([random.choice(die) for die in dice] for _ in range(50))


def assert_agrees(engine, request, table):
    for faces in throws_of(table):
        place, left = 0, iter(faces)
        for count, lowest, highest in table["dice"]:
            place = place * (count * (highest - lowest) + 1) + sum(next(left) - lowest for _ in range(count))
        found = {"total": table["totals"][place], **table["outcomes"][table["picks"][place]]}
        answer = engine.answer({**request, "dice": list(faces)})
        assert found == {key: answer.get(key) for key in found}, (request, faces)
        assert all(key in found for key in ("outcome", "row", "critical") if key in answer)


def rolls_without_a_table(folder):
    """Checks those that have one."""
    engine, buttons, tabled = check(folder / "mkdocs.yml")[0].engine, set(), {}
    for path in (folder / "site").rglob("*.html"):
        page = path.read_text(encoding="utf-8")
        requests = [json.loads(html.unescape(each)) for each in re.findall(r"data-roll='([^']*)'", page)]
        own = {json.dumps({key: each[key] for key in each if key != "others"}) for each in requests}
        known = json.loads(re.search(r"data-known>(.*)</template>", page)[1])["rolls"] if own else []
        tabled |= {json.dumps(request): found for request, found in known}
        buttons |= own - {json.dumps(request) for request, _ in known}
    assert tabled
    for request, found in tabled.items():
        for table, changes in found:
            for change in changes:
                assert_agrees(engine, json.loads(request) | change, table)
    # No table can be made before the reader has answered.
    return [request for each in sorted(buttons) if "ask" not in (request := json.loads(each))]


def test_the_tables_of_all_four_shipped_games_agree_with_the_engine(shipped_project):
    assert {each["op"] for each in rolls_without_a_table(shipped_project)} <= {"tables.roll"}


def test_every_roll_of_the_book_has_a_table_that_agrees(corpus_project):
    assert rolls_without_a_table(corpus_project) == []


def test_every_roll_of_the_other_books_has_a_table_that_agrees(declared_project):
    assert rolls_without_a_table(declared_project) == []


@pytest.mark.parametrize(
    "expression",
    ["26d6 + 4", "2d6 - 1d8", "2d20kh1", "4dF", "d66", "3d6 >= 12", "3d6kl2", "d%", "(2d4 * 3) / 2"],
)
def test_dice_of_every_shape_agree(expression):
    request = {"op": "dice.roll", "expression": expression}
    assert_agrees(ENGINE, request, table_of(request))


@pytest.mark.parametrize("expression", ["d6!", "2d6r1", "4d6kh3", "100d100", "2d"])
def test_a_roll_that_is_open_ended_large_or_wrong_has_no_table(expression):
    assert table_of({"op": "dice.roll", "expression": expression}) is None


def test_quoted_markup_and_hostile_rows_leave_a_page_whole(tmp_path):
    page = "`<b data-roll='{ oops'>`\n\n| d2 | Find |\n|---|---|\n| 1 | `</template x>` |\n| 2 | `<!--` |\n"
    sites.make_site(tmp_path, {"odd.md": page})
    sites.build(tmp_path)
    data = re.search(
        "data-known>(.*?)</template>", (tmp_path / "site/odd/index.html").read_text(encoding="utf-8")
    )[1]
    assert "<" not in data
    [[_, [[table, _]]]] = json.loads(data)["rolls"]
    assert [each["outcome"] for each in table["outcomes"]] == ["</template x>", "<!--"]


def test_a_plugin_that_respells_a_pages_attributes_leaves_its_rolls_known(tmp_path):
    config = "site_name: Ours\ndocs_dir: content\ntheme: mkdocs\nplugins: [foefolio]\nhooks: [respell.py]\n"
    hook = "def on_page_content(html, **others):\n    return html.replace('data-roll=', 'data-roll = ')\n"
    sites.make_site(tmp_path, {"index.md": "Roll [[2d6]].\n"}, config)
    (tmp_path / "respell.py").write_text(hook)
    page = (sites.build(tmp_path) / "index.html").read_text("utf-8")
    assert "data-roll = " in page and '"2d6"' in page.partition("<template data-known>")[2]

import json

import pytest

import foefolio
from foefolio.content.linking.links import Links
from foefolio.content.linking.tables import Tables
from support import sites

HEAD = "kind: table\nname: Sky\n"


def rows_of(text):
    catalog = sites.compile_text(HEAD + text)
    assert catalog.problems == []
    (entry,) = catalog.compiled()
    return entry["dice"], [tuple(row.values()) for row in entry["table"]]


@pytest.mark.parametrize(
    "rows",
    [
        "rows:\n  1-3: Rain\n  4: 'Sun: hot'",
        "rows: {1–3: Rain, 4: 'Sun: hot'}",
        "rows:\n- 1-3: Rain\n- 4: 'Sun: hot'",
        "Dice: d4\nRows:\n- {roll: 1 to 3, result: Rain}\n- range: 4\n  text: 'Sun: hot'",
    ],
)
def test_rows_mean_the_same_in_any_layout(rows):
    assert rows_of(rows) == ("d4", [("1–3", "Rain", "3/4"), ("4", "Sun: hot", "1/4")])


def test_a_plain_list_has_a_row_for_each_total():
    assert rows_of("rows:\n- No\n- Sun: hot") == ("d2", [("1", "No", "1/2"), ("2", "Sun: hot", "1/2")])
    assert rows_of("dice: 2d2\nrows: [a, b, c]")[1][1] == ("3", "b", "1/2")


def test_percentile_rows_keep_their_zeros():
    rows = rows_of("dice: d%\nrows: {01-07: a, 08: b, 09-99: c, 00: d}")[1]
    assert rows == [
        ("01–07", "a", "7/100"),
        ("08", "b", "1/100"),
        ("09–99", "c", "91/100"),
        ("00", "d", "1/100"),
    ]


@pytest.mark.parametrize(
    ("text", "found", "words"),
    [
        ("dice: d6\nrows:\n  1-2: a\n  5-6: b", (6, 3, "warning", "table-gap"), "no row for 3–4"),
        ("dice: d6\nrows:\n  1-3: a\n  3+: b", (6, 3, "error", "table-overlap"), "1–3 and 3+ both take 3"),
        ("dice: 2d6\nrows:\n  1: a\n  2+: b", (5, 3, "warning", "unreachable-row"), "runs 2–12"),
        ("rows:\n  1: a\n  6-2: b", (5, 3, "error", "bad-range"), "runs backwards"),
        ("rows:\n  1: a\n  rest: b", (5, 3, "error", "bad-range"), "not a number"),
        ("rows:\n  - 1-2: a\n  - b", (4, 5, "error", "bad-range"), "others in the list have none"),
        ("rows:\n  2-6: a\n  7-12: b", (4, 3, "error", "missing-field"), "needs `dice`"),
        ("dice: d6\nrows: [a, b]", (4, 7, "error", "wrong-count"), "2 rows, and d6 has 6 totals"),
        ("dice: 2\nrows: [a, b]", (3, 7, "error", "bad-dice"), "`d2`"),
        ("dice: lots\nrows: [a, b]", (3, 7, "error", "bad-dice"), "cannot be rolled"),
        ("rows:\n  1: a\n  2: [[Sky]]", (5, 6, "warning", "table-cycle"), "Sky → Sky"),
        ("rows:\n  1-2: Then [[Sky]]", (4, 8, "error", "endless-table"), "can never end"),
        ("rows:\n  1: a\n  2: [[Nobody]]", (5, 6, "error", "unknown-reference"), "Nobody"),
    ],
)
def test_one_mistake_gives_one_problem_at_its_place(text, found, words):
    (problem,) = sites.compile_text(HEAD + text).problems
    assert (problem.line, problem.column, problem.severity, problem.code) == found
    assert words in problem.message


def test_a_cycle_through_several_tables_is_reported_once(tmp_path):
    files = {
        f"{a}.yaml": f"kind: table\nname: {a}\nrows: [end, '[[{b}]]']" for a, b in ("ab", "bc", "ca", "da")
    }
    (problem,) = sites.compile_files(tmp_path, files).problems
    assert (problem.file, "a → b → c → a" in problem.message) == ("content/a.yaml", True)


@pytest.mark.parametrize(
    ("result", "faces", "outcome", "entries"),
    [
        ("2d6 × 10 ((coins)), *wet*", [1, 2], "30 copper marks, wet", {}),
        ("A sword (d8) and [[d4]] pins", [3], "A sword (d8) and 3 pins", {}),
        ("d4 [[Gems]]", [3, 2], "3 jet", {}),
        ("d4 × [[Gems]]!", [2, 2, 1], "jet; opal!", {}),
        ("See [gems](gems.yaml)", [], "See gems", {}),
        ("**2d4** [[tentacled-quigling|quiglings]]", [1, 4], "5 quiglings", {"tentacled-quigling": 5}),
        ("Two [[Tentacled Quigling]]s", [], "2 Tentacled Quiglings", {"tentacled-quigling": 2}),
    ],
)
def test_what_a_result_rolls(tmp_path, ask, result, faces, outcome, entries):
    files = {
        "sky.yaml": f"{HEAD}rows: [{json.dumps(result)}]",
        "gems.yaml": "kind: table\nname: Gems\nrows: [opal, jet]",
        "tentacled-quigling.yaml": sites.example("tentacled-quigling"),
    }
    catalog = sites.compile_files(tmp_path, files)
    tables = Tables(catalog, Links(catalog))
    request = tables.request(tables.of_entry("sky"))
    answer = ask(request.pop("op"), **request, dice=[1, *faces])
    assert (answer["outcome"], answer["entries"]) == (outcome, entries)


def test_the_commands_handle_a_table_for_any_game(tmp_path):
    sites.make_site(tmp_path, {"sky.yaml": "Kind: Table\nname: Sky\nrows:\n- 01-03: Rain\n- 4: [[odd]]\n"})
    assert sites.foefolio(tmp_path, "new", "table", "Odd", "--dice", "2d6").exit_code == 0
    assert sites.problems(tmp_path) == []
    sites.foefolio(tmp_path, "fmt")
    assert (tmp_path / "content/sky.yaml").read_text() == f"{HEAD}rows:\n- 01-03: Rain\n- 4: [[odd]]\n"
    assert "01–03 (75%): Rain" in sites.foefolio(tmp_path, "show", "sky").stdout
    assert "01–03 (75%): Rain" in sites.foefolio(tmp_path, "export", "csv").stdout
    sites.foefolio(tmp_path, "export", "markdown", "--out", "out")
    assert "- **01–03 (75%):** Rain" in (tmp_path / "out/sky.md").read_text("utf-8")


def test_a_games_own_kind_called_table_stays_its_own(tmp_path):
    schema = {"properties": {"legs": {"type": "integer"}}}
    sites.write(
        tmp_path, {"games/inn/game.yaml": "name: Inn", "games/inn/schemas/table.json": json.dumps(schema)}
    )
    sites.make_site(tmp_path, {"oak.yaml": "system: inn\nkind: table\nname: Oak\nlegs: 3"})
    assert "Legs: 3" in sites.foefolio(tmp_path, "show", "oak").stdout
    sites.write(tmp_path, {"content/sky.yaml": f"{HEAD}rows: [a, b]"})
    assert "Any game · d2 table" in sites.foefolio(tmp_path, "show", "sky").stdout


def test_a_list_whose_rows_start_with_rising_ranges_has_those_ranges():
    assert rows_of("rows:\n- 1-3 A crow\n- 4-5 a cat\n- 6. A dog") == (
        "d6",
        [("1–3", "A crow", "1/2"), ("4–5", "a cat", "1/3"), ("6", "A dog", "1/6")],
    )
    assert rows_of("rows:\n- 1-3 crows\n- 2-8 cats")[1] == [
        ("1", "1-3 crows", "1/2"),
        ("2", "2-8 cats", "1/2"),
    ]
    problems = sites.compile_text(HEAD + "rows:\n- 1-3 A crow\n- 3-4 A cat").problems
    assert [problem.code for problem in problems] == ["table-overlap"]


@pytest.mark.parametrize(
    ("result", "outcome", "count"),
    [
        ("2d4 hungry [[Rat]]", "7 hungry Rat", 7),
        ("[[2d4]] wet, furious [[Rat]]", "7 wet, furious Rat", 7),
        ("A cart and three big [[Rat]]", "A cart and 3 big Rat", 3),
        ("2d4 level 3 [[Rat]]", "7 level 3 Rat", 7),
        ("2-8 [[Rat]]", "7 Rat", 7),
        ("[[Rat]] x3", "Rat x3", 3),
        ("[[Rat]] × 2d4, asleep", "Rat × 7, asleep", 7),
        ("[[Rat]] (3)", "Rat (3)", 3),
        ("Level 3 [[Rat]]", "Level 3 Rat", 1),
        ("Armor 2 [[Rat]]", "Armor 2 Rat", 1),
        ("2d4 coins and a [[Rat]]", "7 coins and a Rat", 1),
        ("A 3 foot [[Rat]]", "A 3 foot Rat", 1),
        ("[[Rat]] (2d4)", "Rat (2d4)", 1),
    ],
)
def test_a_result_counts_its_creature_as_a_reader_would(tmp_path, result, outcome, count):
    rat = "system: cairn\nkind: monster\nname: Rat\nhp: 2\nstr: 6\ndex: 12\nwil: 3\n"
    catalog = sites.compile_files(tmp_path, {"rat.yaml": rat, "sky.yaml": f"{HEAD}rows: ['{result}']"})
    tables = Tables(catalog, Links(catalog))
    dice = [1, 3, 4] if "7" in outcome else [1]
    answer = foefolio.resolve(tables.request(tables.of_entry("sky")) | {"dice": dice})
    assert (answer["outcome"], answer["entries"]) == (outcome, {"rat": count})

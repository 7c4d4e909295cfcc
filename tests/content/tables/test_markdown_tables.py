import random
from pathlib import Path

import pytest

from foefolio.content.project import Project
from foefolio.content.prose.pages import load_page
from foefolio.content.reading.source import Source
from foefolio.content.tables.grids import grids_in
from foefolio.content.tables.markdown import rollables_in
from support import sites


def markdown(above, *rows):
    lines = [f"| {row} |" for row in rows]
    return "\n".join([above, "", lines[0], "|" + "---|" * (rows[0].count("|") + 1), *lines[1:], ""])


def rolled(text):
    """Each table's dice, and the first result for each range."""
    found = []
    for grid in grids_in(load_page(Source("", text), "a.md", Project(Path())).parsed):
        for table in rollables_in(grid):
            cells = ((choice.roll, *choice.results[0][1]) for choice in table.choices)
            found.append(f"{table.dice} " + " ".join(f"{roll}={grid.cells[a][b]}" for roll, a, b in cells))
    return found


@pytest.mark.parametrize(
    ("table", "found"),
    [
        (["", "**D4** | Sky", "1-3 | a", "4 | b"], ["d4 1–3=a 4=b"]),
        (["## Sky? Roll 1d4:", " | ", "**1-3** | a", "**4** | b"], ["1d4 1–3=a 4=b"]),
        (["Take d8 harm, and\nroll 2d6.", "Roll | Sky", "6- | a", "7+ | b"], ["2d6 6 or less=a 7+=b"]),
        (["Roll 2d6.", "2 | 3-11 | 12", "a | b | c"], ["2d6 2=a 3–11=b 12=c"]),
        (["Roll 2d6.", " | ", "2-7 | 8-12", "a | b"], ["2d6 2–7=a 8–12=b"]),
        (["", "d2 | 1 | 2", "Sky | a | b"], ["d2 1=a 2=b"]),
        (["", " | | ", "d2 | May | June", "1 | a | x", "2 | b | y"], ["d2 1=a 2=b"]),
        (["", "d3 | Sky | d3 | Sky", "1 | a | 3 | c", "2 | b | | "], ["d3 1=a 2=b 3=c"]),
        (["", "d2 | Sky | Cost | Note", "1 | a | 5 | x", "2 | b | 9 | y"], ["d2 1=a 2=b"]),
        (["", "d2 | Sky | d4 | Sea", "1 | a | 1-3 | c", "2 | b | 4 | d"], ["d2 1=a 2=b", "d4 1–3=c 4=d"]),
        (["## Traits (d2)\n### Hair", "1 | a", "2 | b"], ["d2 1=a 2=b"]),
        (["", "d100 | Sky", "01–99 | [[a|x]]", "00 | b"], ["d100 1–99=[[a|x]] 0=b"]),
        (["Each level gives d2 HP.", "Level | Title", "1 | a", "2 | b"], []),
        (["Roll d6.", " | ", "1 | a", "2 | b"], []),
        (["Roll d2.", " | ", "1 | a", "2 | b", "3 | c"], []),
        (["Roll on this.", " | ", "1 | a", "2 | b"], []),
        (["## Sky (d2)\n## Sea", " | ", "1 | a", "2 | b"], []),
        (["", "Level | d2 hits", "1 | a", "2 | b"], []),
    ],
)
def test_a_table_rolls_where_the_dice_that_are_named_fit_its_numbers(table, found):
    assert rolled(markdown(*table)) == found


def test_a_gap_is_a_warning_at_its_row_which_front_matter_can_silence():
    text = markdown("# Omens", "d4 | Omen", "1 | a", "2 | b", "4 | c")
    (problem,) = sites.compile_text(text, "a.md").problems
    assert (problem.line, problem.column, problem.severity, problem.code) == (7, 3, "warning", "table-gap")
    assert sites.compile_text(f"---\nsilence: [table-gap]\n---\n{text}", "a.md").problems == []


def test_any_grid_is_read_and_its_choices_point_at_its_cells():
    source = random.Random(13)
    cells = ["", "", "1", "2", "1", "2", "3-4", "2+", "d2", "d4", "a", "\\|", "`|`", "|", "[[a|b]]", "00"]
    tables = 0
    for _ in range(2_000):
        width = source.randint(1, 5)
        rows = [" | ".join(source.choices(cells, k=width)) for _ in range(source.randint(1, 4))]
        tables += len(rolled(markdown("Roll d2.", *rows)))
    assert tables > 20


def test_the_real_cairn_tables_that_name_dice_roll(corpus):
    pages = list((corpus / "cairn/rules").rglob("*.md"))
    assert sum(len(rolled(page.read_text("utf-8"))) for page in pages) == 51

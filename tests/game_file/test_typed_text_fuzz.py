"""Whatever is typed as a line of items, a number or a table's result is read or refused, and none is lost."""

import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.content.project import Project
from foefolio.content.schemas.written import RANGE, dice_between
from foefolio.content.tables.results import Dice, Link, pieces_of
from foefolio.engine.dice.expression import bounds
from foefolio.engine.dice.notation import parse_amount
from foefolio.game_file.registry import Games
from support.importing import imported
from support.sites import compile_text

QUICK = settings(max_examples=150, derandomize=True, deadline=None)
RAT = "system: cairn\nkind: monster\nname: Rat\nhp: 2\nstr: 6\ndex: 12\nwil: 3\n"


def texts(*words, between=" "):
    return st.lists(st.sampled_from(words), min_size=1, max_size=8).map(between.join)


@QUICK
@given(st.integers(0, 200), st.integers(1, 200))
def test_the_dice_for_a_range_have_its_ends(low, width):
    dice = dice_between(RANGE.fullmatch(f"{low}-{low + width}"))
    assert bounds(parse_amount(dice)) == (low, low + width)


def test_a_line_of_attacks_loses_no_name_without_a_problem():
    read = []

    @QUICK
    @given(texts("bite", "bite (d6)", "(d6)", "or", "and", ",", "(", ")"))
    def check(line):
        catalog = compile_text(f"{RAT}attacks: '{line}'")
        if not catalog.problems:
            assert repr(catalog.entries[0].model["attacks"]).count("bite") == line.count("bite")
            read.append(line.count("bite"))

    check()
    assert {1, 2} <= set(read)


@QUICK
@given(
    texts("[[Rat]]", "[[2d4]]", "2d4", "3", "2-8", "8-2", "two", "big", "level", "and", ",", "x", "x3", "(3)")
)
def test_a_result_keeps_each_link_and_counts_it_once(result):
    pieces = pieces_of(result, Project(Path(), games=Games()), True, set())
    links = [piece for piece in pieces if isinstance(piece, Link)]
    counts = [piece for piece in pieces if isinstance(piece, Dice) and piece.counts]
    assert len(links) == result.count("[[Rat]]")
    assert len(counts) == sum(link.is_counted_apart for link in links)
    assert "".join(piece for piece in pieces if isinstance(piece, str)).count("big") == result.count("big")


@settings(QUICK, max_examples=5)
@given(
    st.lists(texts("1", "0", "250", ".", ",", " ", "-", "e", "e9", "'", between=""), min_size=40, max_size=40)
)
def test_each_row_with_a_mangled_number_is_imported_or_reported(tmp_path_factory, numbers):
    sheet = "name;hp;weight\n" + "".join(f"Ox {at};2;{number}\n" for at, number in enumerate(numbers, 2))
    game = {"own": "name: G\nkinds: {beast: {fields: {hp: number, weight: fraction}}}"}
    found = imported(tmp_path_factory.mktemp("sheet"), {"a.csv": sheet}, game, game="own")
    read = {int(re.sub(r"\D", "", name)) for name in found.entries}
    assert read | {line for line, _, _ in found.problems} == set(range(2, 42))

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.engine.dice import notation
from foefolio.engine.dice.prose import dice_in


@pytest.mark.parametrize(
    ("text", "expressions"),
    [
        ("2d4 x 1,000 shells", ["2d4 x 1000"]),
        ("10 × 2d6 pins, 2 + d4 nails", ["10 × 2d6", "2 + d4"]),
        ("(1d6 + 2) × 10 pins", ["(1d6 + 2) × 10"]),
        ("d6 x 10 + 5 pins", ["d6 x 10 + 5"]),
        ("It deals 7 (2d6), or more (d4 + 1 at most).", ["2d6", "d4 + 1"]),
        ("2d6 fire + d6 cold", ["2d6", "d6"]),
        ("Bite - d6, and +1d4 damage", ["d6", "1d4"]),
        ("A d6-foot pole, d4 times a day, d8/round", ["d6", "d4", "d8"]),
        ("d6 + 1, 200 pins, 4d6kh3 and d%.", ["d6 + 1", "4d6kh3", "d%"]),
        ("Roll 4d6dl1, 4d6k3, 3d6r1 or 2d6ro<3 + 2.", ["4d6dl1", "4d6k3", "3d6r1", "2d6ro<3 + 2"]),
        ("Roll 4dF+1, d66 or 10d10!cs>=8!", ["4dF+1", "d66", "10d10!cs>=8"]),
        ("Roll 3d6!kh2 or d8!+1", ["3d6!kh2", "d8!+1"]),
        ("1d6 ÷ 2 days, (d6 + 1)/2 rats, 2d6/2 damage (d4/2).", ["1d6 ÷ 2", "(d6 + 1)/2", "2d6/2", "d4/2"]),
        ("Take max(d6,100) + 1 or ({d6, d8}kh1).", ["max(d6,100) + 1", "{d6, d8}kh1"]),
        ("Roll d20+5 adv, d20dis, or d20 distance.", ["d20+5 adv", "d20dis", "d20"]),
        ("It deals 2d6[fire] + d4[cold].", ["2d6[fire] + d4[cold]"]),
    ],
)
def test_an_expression_is_found_whole(text, expressions):
    assert [found.expression for found in dice_in(text)] == expressions


@pytest.mark.parametrize(
    "text",
    [
        *(
            "1d6 + 2 × level",
            "1d6/2 days",
            "1d6 ÷ level",
            "3d6! beads",
            "1d6 + Might",
            "d6 x level",
            "d6 − level",
        ),
        *(
            "level + 1d6",
            "level × 1d6",
            "(level + 1) × d6",
            "(level)d6",
            "(1d4)d6",
            "2(d6)",
            "10/d6",
            "(d6 + 1)/2 levels",
        ),
        *(
            "d6 x 1.5",
            "1.5 x d6",
            "d6 x 1 000",
            "d6 x 1,00",
            "d6 x 10%",
            "d6 + ½",
            "d6^2",
            "d6 × d6",
            "3d6e6",
        ),
        *(
            "d6 plus 2",
            "d6 times 10",
            "half of 2d6",
            "twice d6",
            "4d6, drop the lowest",
            "5d10>7",
            "3 - d6 rats",
        ),
        *("Roll d6!", "Roll 2d6r1! Now", "Roll d6! -2 if hurt", "3d6!!kh2", "3d6!p", "4d6kh3r1", "4d6d1"),
        *("1d4/1d4/2", "1d8/19-20", "d6/2, rounded up", "d6/2 damage (round up)", "a PdF", "2d6 adv"),
        *("max(level, d6)", "max(d6, level)", "{d6, level}kh1", "{level, d6}kh1", "max(d6, (d8 + 1) × 2)"),
    ],
)
def test_no_part_is_found_of_an_expression_that_cannot_be_rolled_whole(text):
    assert list(dice_in(text)) == []


PIECES = [*"()+-x×/,.! 12{}", "d6", "2d4", "000", "level", "dF", "r1", "kh1", "cs>2", "max(", " adv", "[a]"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_whatever_is_found_is_in_the_text_and_can_be_rolled(text):
    text = f"Take 3d8. Then {text}"
    found = list(dice_in(text))
    assert tuple(found[0]) == (5, 8, "3d8")
    for start, end, expression in found:
        assert text[start:end].replace(",", "") == expression.replace(",", "")
        notation.parse(expression)

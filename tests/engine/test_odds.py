from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import foefolio
from foefolio.engine.dice.groups import COMPARATORS
from foefolio.engine.text import decimal, number, percent, signed


@st.composite
def dice(draw):
    count, sides = draw(st.integers(1, 6)), draw(st.integers(1, 10))
    keep = draw(st.integers(1, count))
    pool = icepool.d(sides).pool(count)
    return draw(
        st.sampled_from(
            [
                (f"{count}d{sides}", pool.sum()),
                (f"{count}d{sides}kh{keep}", pool.highest(keep).sum()),
                (f"{count}d{sides}kl{keep}", pool.lowest(keep).sum()),
            ]
        )
    )


def combined(parts):
    pairs = st.tuples(parts, parts)
    return st.one_of(
        pairs.map(lambda pair: (f"{pair[0][0]} + {pair[1][0]}", pair[0][1] + pair[1][1])),
        pairs.map(lambda pair: (f"{pair[0][0]} - ({pair[1][0]})", pair[0][1] - pair[1][1])),
        st.tuples(parts, st.integers(-3, 3)).map(lambda p: (f"({p[0][0]}) * ({p[1]})", p[0][1] * p[1])),
    )


NUMBERS = st.integers(0, 9).map(lambda value: (str(value), icepool.Die([value])))
EXPRESSIONS = st.recursive(dice() | NUMBERS, combined, max_leaves=4)


def outcomes_of(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(EXPRESSIONS)
def test_odds_agree_with_icepool(case):
    text, die = case
    assert foefolio.odds(text).outcomes == outcomes_of(die)
    assert foefolio.odds(text).mean == die.mean()
    assert foefolio.roll(text, seed=0).total in die.outcomes()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(dice(), st.sampled_from(list(COMPARATORS)), dice() | NUMBERS)
def test_comparisons_agree_with_icepool(left, comparator, right):
    oracle = icepool.map(COMPARATORS[comparator], left[1], right[1])
    assert foefolio.chance(f"{left[0]} {comparator} {right[0]}") == oracle.probability(True)


def test_a_large_kept_pool_agrees_with_icepool():
    assert foefolio.odds("20d20kh10").outcomes == outcomes_of(icepool.d20.pool(20).highest(10).sum())


def test_a_hundred_d100_have_exact_odds(ask):
    answer = ask("dice.odds", expression="100d100")
    assert (answer["mean"], len(answer["outcomes"]), len(answer["rows"])) == ("5050", 9901, 120)
    assert answer["outcomes"]["101"] == f"1/{100**99}"
    assert sum(Fraction(row["chance"]) for row in answer["rows"]) == 1


@pytest.mark.parametrize(
    ("text", "rolls"),
    [("100d100kh50", 100**100), ("500d6", 6**500), ("50d6!", 6**500), ("20d10!kh10", 10**200)],
    ids=["kept", "many", "exploding", "exploding and kept"],
)
def test_the_documented_large_rolls_count_every_way(text, rolls):
    assert foefolio.odds(text).rolls == rolls


@pytest.mark.parametrize(
    ("text", "position", "limit"),
    [
        ("1 + 3d10000", 4, "20,000 totals"),
        ("1000d6", 0, "400 digits"),
        ("50d100kh49 + 50d100kh49", 13, "3,000,000 steps"),
    ],
)
def test_odds_past_the_work_limit_are_refused_but_still_roll(ask, refusal, text, position, limit):
    answer = refusal("dice.odds", expression=text)
    assert limit in answer["error"]
    assert answer["position"] == position
    ask("dice.roll", expression=text)


def test_a_row_carries_all_that_a_chart_draws(ask):
    answer = ask("dice.odds", expression="2d4", target=7)
    assert answer["rows"][1] == {
        "label": "3",
        "low": 3,
        "high": 3,
        "chance": "1/8",
        "percent": "12.5%",
        "probability": 0.125,
        "height": 0.5,
        "at_least": {"chance": "15/16", "percent": "93.8%", "probability": 0.9375},
        "at_most": {"chance": "3/16", "percent": "18.8%", "probability": 0.1875},
    }
    assert answer["steps"][1:] == ["Exactly 7: 12.5%", "At least 7: 18.8%", "At most 7: 93.8%"]


def test_grouped_rows_each_hold_as_many_possible_totals(ask):
    rows = ask("dice.odds", expression="d6*10", max_rows=3)["rows"]
    assert [(row["label"], row["chance"]) for row in rows] == [
        ("10 to 20", "1/3"),
        ("30 to 40", "1/3"),
        ("50 to 60", "1/3"),
    ]


def test_compared_expressions_share_an_axis_and_a_scale(ask):
    answer = ask("dice.compare", first="2d6", second="d12")
    chances = (answer["first"]["wins"], answer["tie"], answer["second"]["wins"])
    assert [each["chance"] for each in chances] == ["1/2", "1/12", "5/12"]
    assert [answer[side]["rows"][0]["height"] for side in ("first", "second")] == [0, 0.5]
    assert answer["difference_text"] == "0.5"


def test_a_comparison_cannot_be_compared(refusal):
    assert refusal("dice.compare", first="d6", second="d6 > 3")["position"] == 3


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1/10000", "<0.1%"),
        ("1/10", "10%"),
        ("169/400", "42.3%"),
        ("9999/10000", ">99.9%"),
        ("1", "100%"),
    ],
)
def test_only_the_impossible_and_the_certain_read_as_0_and_100_percent(chance, text):
    assert percent(Fraction(chance)) == text


def test_numbers_use_a_true_minus():
    assert [signed(2), signed(-2), signed(0), number(-2)] == ["+2", "−2", "0", "−2"]
    assert [decimal(Fraction(each)) for each in ("-7/2", "-1/1000", "100")] == ["−3.5", "0", "100"]

"""Dice as players of Roll20, Foundry and Avrae type them: what they roll, say, and are refused with."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import foefolio
from foefolio import DiceError, DiceLimitError, EngineError, parse
from foefolio.engine.dice.expression import bounds


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("4d6dl1", "4d6kh3"),
        ("4D6DH", "4d6kl3"),
        ("4d6k3", "4d6kh3"),
        ("4d6!dl1", "4d6!dl1"),
        ("2d6!k2", "2d6!kh2"),
        ("d6!6", "d6!"),
        ("d6!=3", "d6 != 3"),
        ("2d6r", "2d6r1"),
        ("5d10cs10", "5d10cs=10"),
        ("4df", "4dF"),
        ("d6÷2x3", "d6 / 2 × 3"),
        ("{d6,d8}kh1", "max(d6, d8)"),
        ("{d6,d8,d10}dl1", "{d6, d8, d10}kh2"),
        ("{d6,d8}", "d6 + d8"),
        ("adv + 2", "2d20kh1 + 2"),
        ("!r d4 + 1d20 disadvantage", "d4 + 2d20kl1"),
        ("d20 + 5 >= 15 adv", "2d20kh1 + 5 >= 15"),
        ("/ROLL 2d6 [ Holy  Fire ] + 3[cold]", "2d6[Holy Fire] + 3[cold]"),
    ],
)
def test_each_spelling_has_one_canonical_form(text, canonical):
    assert str(parse(text)) == canonical
    assert parse(canonical) == parse(text)


@pytest.mark.parametrize(
    ("text", "dice", "total", "steps"),
    [
        ("3d6ro1kh2", [1, 5, 3, 1], 8, ["3d6ro1kh2: 5 + 3 = 8 (rerolled 1; dropped 1)"]),
        ("2d6!", [6, 2, 6, 1], 15, ["2d6!: 6! + 2 + 6! + 1 = 15", "A die explodes at most 9 times"]),
        ("3d10cs>=8", [8, 7, 10], 2, ["3d10cs>=8: 8, 7, 10 = 2 successes"]),
        ("4dF + 1", [-1, 0, -1, 1], 0, ["4dF: −1 + 0 − 1 + 1 = −1", "(−1) + 1 = 0"]),
        ("d66", [3, 5], 35, ["d66: 35", "d66 is a d6 for each digit"]),
        ("-d8/2", [7], -4, ["d8: 7", "(−7) / 2 = −4, rounding down"]),
        ("max(d6[fire], d8)", [4, 2], 4, ["d6[fire]: 4", "d8: 2", "max(4[fire], 2) = 4"]),
    ],
)
def test_steps_show_what_became_of_each_die(text, dice, total, steps):
    rolled = foefolio.roll(text, dice=dice)
    assert (rolled.total, list(rolled.steps), list(rolled.dice)) == (total, steps, dice)


def test_the_tenth_throw_of_a_die_does_not_explode():
    assert foefolio.roll("d6!", dice=[6] * 10).total == foefolio.odds("d6!").totals[-1] == 60


def test_a_fate_die_has_three_faces():
    with pytest.raises(EngineError, match="A Fate die has no face 2"):
        foefolio.roll("dF", dice=[2])


def test_the_faces_of_a_large_roll_can_be_given_back(ask):
    rolled = ask("dice.roll", expression="1000d2!", seed=1)
    assert len(rolled["dice"]) > 1000
    assert ask("dice.roll", expression="1000d2!", dice=rolled["dice"]) == rolled


def test_an_answer_marks_each_face(ask):
    (throw,) = ask("dice.roll", expression="3d6r1!dl1cs>=5[fire]", dice=[1, 6, 2, 3, 5])["throws"]
    assert throw["marks"] == [["rerolled"], ["exploded", "success"], ["dropped"], [], ["success"]]
    assert (throw["kept"], throw["label"]) == ([False, True, False, True, True], "fire")


def test_the_rarest_totals_of_exploding_dice_share_a_row(ask):
    rows = ask("dice.odds", expression="d6!")["rows"]
    assert [row["label"] for row in rows[-3:]] == ["22", "23", "25 to 60"]
    assert rows[-1]["chance"] == "1/1296"


@pytest.mark.parametrize("operation", ["dice.roll", "dice.odds"])
@pytest.mark.parametrize(
    ("text", "read_as", "other"),
    [
        ("7d10>=8", "7d10 >= 8", "7d10cs>=8"),
        ("5d6x6", "5d6 × 6", "5d6!"),
        ("2d6r1", "2d6r1", "ro1"),
        ("2d6ro<2", "2d6ro<2", "<=2"),
        ("d10!>8", "d10!>8", ">=8"),
    ],
)
def test_steps_give_the_spelling_of_what_it_means_elsewhere(ask, operation, text, read_as, other):
    answer = ask(operation, expression=text)
    assert answer["expression"] == read_as
    assert answer["steps"][-1].endswith(f"write {other}")


@pytest.mark.parametrize("text", ["2d6 >= 7", "d20 >= 10", "2d20kh1 >= 10", "3d6x10", "5d6 × 6"])
def test_dice_that_mean_one_thing_get_no_note(text):
    assert [step for step in foefolio.roll(text).steps if "write" in step] == []


@pytest.mark.parametrize(
    ("text", "position", "named", "mend"),
    [
        ("3d6!!", 3, "Compounding", "3d6!"),
        ("3d6!p", 3, "Penetrating", "3d6!"),
        ("8d6mi2", 3, "lowest face", "max(d6, 2)"),
        ("8d6max5", 3, "highest face", "min(d6, 5)"),
        ("d20rr<3", 3, "rr", "d20r<3"),
        ("4d6e6", 3, "Exploding", "4d6!6"),
        ("4d6x", 3, "Exploding", "4d6!"),
        ("5d10x>=9", 4, "Exploding", "5d10!>=9"),
        ("d6xo", 2, "Exploding once", "d6!"),
        ("5d10cs>=8cf1", 9, "failures", "5d10cs=1"),
        ("4d6d1", 3, "drop", "4d6dl1"),
        ("4d6pl1", 3, "Dropping", "4d6dl1"),
        ("4d6k>3", 4, "Keeping by face", "kh3"),
        ("8d6sd", 3, "Sorting", "8d6"),
        ("4d6kh3r1", 6, "order", "4d6r1kh3"),
        ("d20 + @str", 6, "character sheet", "the number itself"),
        ("[[d6]]", 0, "inline roll", "the dice alone"),
        ("d20 # attack", 4, "comment", "d20[attack]"),
        ("floor(d6/2)", 0, "floor", "d6 / 2"),
        ("d6 // 2", 4, "//", "written /"),
        ("d6 * 1.5", 6, "whole", "× 3 / 2"),
        ("(d6, d8)kh1", 3, "set", "{d6, d8}kh1"),
        ("{4d6}kh3", 0, "only one total", "4d6kh3"),
        ("2d6 adv", 4, "one plain die", "max(2d6, 2d6)"),
        ("d6r<1", 2, "No face", "<=1"),
        ("d6r<7", 2, "Every face", "one out"),
        ("d2r1!", 4, "Every face", "one out"),
        ("d6!3", 2, "top faces", "d6!"),
        ("d6 / (2 - 2)", 5, "divided", "by 0"),
        ("6 / d6", 4, "Divide", "by a number"),
        ("4d6dl4", 5, "Drop", "fewer"),
        ("2d6[fire", 3, "label", "closing bracket"),
    ],
)
def test_what_is_refused_is_named_with_its_equivalent(text, position, named, mend):
    with pytest.raises(DiceError) as caught:
        parse(text)
    assert caught.value.position == position
    assert named in str(caught.value)
    assert mend in str(caught.value)


def test_rerolls_count_towards_the_limit_on_dice():
    foefolio.roll("d1000r<1000")
    with pytest.raises(DiceLimitError, match="1,000 dice in an expression, with the rerolls"):
        parse("2d1000r<1000")


@pytest.mark.parametrize(
    "text", ["100d6!", "d2000!>1000", "130d2!dl1", "{d999, d999, d999}kh2", "1000d6 / 2"]
)
def test_odds_of_modified_dice_have_limits_too(text):
    foefolio.roll(text)
    with pytest.raises(DiceLimitError, match="The limit for exact odds"):
        foefolio.odds(text)


MODIFIERS = [
    "r1",
    "ro<3",
    "r",
    "!",
    "!>=3",
    "k1",
    "kl",
    "dl1",
    "dh",
    "cs>2",
    "adv",
    "x",
    "e",
    "=",
    "p",
    "[a]",
]
DICE = st.builds(
    lambda dice, modifiers: dice + "".join(modifiers),
    st.sampled_from(["d4", "2d3", "3d4", "2dF", "d66", "d1", "0", "2", "dis"]),
    st.lists(st.sampled_from(MODIFIERS), max_size=2),
)
FORMS = [
    "{}+{}",
    "-{}/{}",
    "{}*{}/2",
    "({})-{}",
    "max({},{})",
    "{{{},2,{}}}dh",
    "{}>={} adv",
    "/r{}{}",
    "-({}/3)*{}",
]
TYPED = st.recursive(
    DICE, lambda part: st.builds(str.format, st.sampled_from(FORMS), part, part), max_leaves=3
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(TYPED)
def test_anything_typed_gives_a_position_or_rolls_within_its_odds(text):
    try:
        expression = parse(text)
    except DiceError as error:
        assert 0 <= error.position <= len(text)
        return
    assert parse(str(expression)) == expression
    totals, (low, high) = foefolio.odds(text).totals, bounds(getattr(expression, "left", expression))
    assert foefolio.roll(text, seed=1).total in totals
    assert low <= totals[0] <= totals[-1] <= high

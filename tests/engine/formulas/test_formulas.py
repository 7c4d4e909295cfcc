"""The formula language."""

import random
from fractions import Fraction

import pytest

from foefolio.engine.dice import notation
from foefolio.engine.errors import DiceError
from foefolio.engine.formulas import Lookup, UnknownNameError, parse, written

LOOKUPS = {
    "xp": Lookup.read("xp", {"0": 10, "1/8": 25, "1–4": 100, "5+": "2d6", "-1 or less": "none"}),
    "die": Lookup.read("die", {"Tiny": "d4", "otherwise": "d8"}),
    "budget": Lookup.read("budget", [{"easy": 25, "hard": 75}, {"easy": 50, "hard": 150}]),
}
SCOPE = {
    "level": 3,
    "dex": 15,
    "dc": 12,
    "df_bonus": 1,
    "d20_bonus": 2,
    "difficulty": -2,
    "damage": notation.parse("2d6+1"),
    "cr": 0.125,
    "size": "Tiny",
    "scores": {"str": 8, "dex": 15},
    "attacks": [{"bonus": 2}, {"bonus": 5}],
    "faces": [1, 6, 6],
    "armor": None,
}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("(DEX − 10) ÷ 2", "2"),
        ("(scores.str - 11) / 2", "−2"),
        ("2 x level × 2", "12"),
        ("dc + df_bonus + d20_bonus - difficulty", "17"),
        ("level d6", "3d6"),
        ("(level + 1)D6kh(level)", "4d6kh3"),
        ("d(level * 2) - 1", "d6 − 1"),
        ("(level)d10cs>=dc", "3d10cs>=12"),
        ("(level - 3)d6 + 2", "2"),
        ("damage * 2 - damage", "(2d6 + 1) × 2 − (2d6 + 1)"),
        ("damage / 2", "(2d6 + 1) / 2"),
        ("mean(max(d8, d8))", "93/16"),
        ("mean(d20 adv)", "553/40"),
        ("mean({d6, d8}kh1) = mean(max(d6, d8))", "yes"),
        ("2d6[fire] + level", "2d6[fire] + 3"),
        ("highest(damage) - lowest(damage)", "10"),
        ("round_up(level / 2) + round(7 / 2) + round_down(level * 1.5)", "10"),
        ("exact(level / 4)", "3/4"),
        ("cr = 1/8 and 7/2 = 3", "yes"),
        ("1 < level ≤ 3 and not level ≠ 3", "yes"),
        ("size = “tiny” and size in ('tiny', 'small') and size not in ['huge']", "yes"),
        ("if(level ≥ 5, 1 / 0, abs(difficulty))", "2"),
        ("sum(attacks.bonus) + max(scores) + count(attacks)", "24"),
        ("count(faces = 6) + count(faces in (1, 2)) + most_alike(faces)", "5"),
        ("count(faces = 1 or faces = 6) - count(not faces > 1)", "2"),
        ("pick(scores, 'STR') + pick(faces, 2)", "14"),
        ("armor + 1", "nothing"),
        ("armor + 1 otherwise 0", "0"),
        ("armor > 0", "no"),
        ("xp(cr) + xp(level) + xp(0)", "135"),
        ("xp(9) + 1", "2d6 + 1"),
        ("xp(difficulty)", "none"),
        ("die(size) + die('huge')", "d4 + d8"),
        ("budget(2, 'hard')", "150"),
    ],
)
def test_a_formula_is_read_as_a_designer_types_it(text, result):
    assert written(parse(text).value(SCOPE, LOOKUPS)) == result


def test_a_mean_is_exact():
    assert parse("mean(3d8)").value({}) == Fraction(27, 2)


@pytest.mark.parametrize(
    ("text", "plain", "named"),
    [
        ("(dex - 10) / 2", "(15 − 10) / 2 = 2", "(dex 15 − 10) / 2 = 2"),
        ("10 - difficulty", "10 − (−2) = 12", "10 − difficulty (−2) = 12"),
        ("xp(cr) * 2", "xp(1/8) × 2 = 25 × 2 = 50", "xp(cr 1/8) × 2 = 25 × 2 = 50"),
        ("if(level > 1, level + 1, 0) * 2", "(3 + 1) × 2 = 8", "(level 3 + 1) × 2 = 8"),
    ],
)
def test_the_working_shows_each_number(text, plain, named):
    assert [parse(text).working(SCOPE, LOOKUPS, each) for each in (False, True)] == [plain, named]


def test_a_formula_lists_its_names_and_lookups_with_their_positions():
    formula = parse("xp(CR) + max(scores.dex, d6)")
    assert (formula.names, formula.lookups) == ((("cr", 3), ("scores.dex", 13)), (("xp", 0),))


def test_an_unknown_name_matters_only_if_the_result_depends_on_it():
    assert parse("ac > 1 or level = 3").value(SCOPE) is True
    assert parse("ac > 1 and level = 4").value(SCOPE) is False
    with pytest.raises(UnknownNameError):
        parse("ac > 1 and level = 3").value(SCOPE)


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("1 +", 3, "the formula ends"),
        ("max(1, 2", 8, "a closing )"),
        ("level level", 6, "found `level`"),
        ("size = 'big", 7, "never closed"),
        ("1 + if(level, 2)", 4, "`if` takes 3 values"),
        ("1 + 2d6kh3", 9, "Keep"),
        ("1 + level / 0", 4, "divides by 0"),
        ("1 + xp(1/2)", 4, "no row for 1/2"),
        ("size * 2", 0, 'not the word "Tiny"'),
        ("damage > 3", 0, "mean(2d6 + 1)"),
        ("level in 3-5", 0, "3 <= total <= 5"),
        ("1 + (dc * 100)d6", 4, "The limit is 1,000 dice"),
        ("1000000 * 1000000 * 2", 0, "The limit for a number"),
        ("(" * 17 + "1" + ")" * 17, 16, "16 levels"),
        ("1+" * 200 + "1", 400, "200 parts"),
        (" " * 1001, 1000, "1,000 characters"),
    ],
)
def test_a_fault_has_a_position_and_a_cause(text, position, cause):
    with pytest.raises(DiceError) as caught:
        parse(text).value(SCOPE, LOOKUPS)
    assert caught.value.position == position and cause in str(caught.value)


def _random_formula(source, depth):
    if depth == 0 or source.random() < 0.2:
        return source.choice(
            [*SCOPE, "0", "2", "1/4", "0.5", "d6", "4dF", "'a'", "yes", "attacks.bonus", "ac"]
        )
    first, second, third = (_random_formula(source, depth - 1) for _ in range(3))
    operator = source.choice(["+", "-", "*", "/", "=", "<", "in", "not in", "and", "or", "otherwise"])
    function = source.choice(["min", "max", "sum", "count", "mean", "most_alike", "pick", "budget"])
    single = source.choice(["abs", "round_up", "exact", "xp", "die", "lowest", "not ", "-", "d", "count"])
    shapes = ["{0} {3} {1}", "({0}) {3} {1}", "{4}({0}, {1})", "{5}({0})", "if({0}, {1}, {2})", "({0})d6"]
    return source.choice(shapes).format(first, second, third, operator, function, single)


def test_any_text_gives_a_value_or_a_placed_fault():
    source, values = random.Random(13), 0
    for _ in range(1_500):
        text = _random_formula(source, 3)
        if source.random() < 0.3:
            at = source.randrange(len(text))
            text = (
                text[:at] + source.choice(["", *"(){}[],.'\"d!%x0 ≥\n²٣İ"]) + text[at + source.randrange(2) :]
            )
        try:
            formula = parse(text)
            assert formula.working(SCOPE, LOOKUPS, named=True).endswith(
                written(formula.value(SCOPE, LOOKUPS))
            )
            values += 1
        except DiceError as error:
            assert 0 <= error.position <= len(text), text
    assert values > 400


def test_dice_notation_means_the_same_as_a_formula():
    for text in ("4d6dl1 + 2", "(2d6 + 1) × 10", "5d6x6", "3d6!", "2d6ro<3", "d66", "d%", "4dF", "d20 dis"):
        assert parse(text).value({}) == notation.parse(text)

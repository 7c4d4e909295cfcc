"""Each modifier against icepool, which is told the rule in its own terms."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import foefolio
from foefolio.engine.dice import rolling
from foefolio.engine.dice.groups import COMPARATORS, MAX_EXPLOSIONS
from foefolio.engine.dice.odds import hands

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
COUNTS, SIDES = st.integers(1, 5), st.integers(3, 10)
FATE = icepool.Die([-1, 0, 1])


def agrees(text, die):
    """The odds are icepool's, the notation parses back, and a roll is possible and replays from its faces."""
    expected = {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}
    assert foefolio.odds(text).outcomes == expected
    assert foefolio.parse(str(foefolio.parse(text))) == foefolio.parse(text)
    for seed in range(5):
        rolled = foefolio.roll(text, seed=seed)
        assert rolled.total in expected
        assert foefolio.roll(text, dice=rolled.dice) == rolled


@st.composite
def some_faces(draw, sides):
    """A condition that holds for some faces and not for all."""
    comparator = draw(st.sampled_from(["", "=", "<", "<=", ">", ">="]))
    value = draw(st.integers(2, sides - 1))
    faces = [face for face in range(1, sides + 1) if COMPARATORS[comparator or "="](face, value)]
    return f"{comparator}{value}", faces


@st.composite
def selections(draw, count):
    """A way to keep or drop, and the slice of the rising faces that it leaves."""
    keep, drop = draw(st.integers(1, count)), draw(st.integers(0, count - 1))
    return draw(
        st.sampled_from(
            [
                ("", slice(None)),
                (f"k{keep}", slice(-keep, None)),
                (f"kh{keep}", slice(-keep, None)),
                (f"kl{keep}", slice(keep)),
                (f"dl{drop}", slice(drop, None)),
                (f"dh{drop}", slice(-drop or None)),
            ]
        )
    )


@seeded
@given(st.data(), COUNTS, SIDES)
def test_keeping_and_dropping_agree_with_icepool(data, count, sides):
    text, kept = data.draw(selections(count))
    agrees(f"{count}d{sides}{text}", icepool.d(sides).pool(count)[kept].sum())


@seeded
@given(st.data(), COUNTS, SIDES, st.sampled_from([("r", "inf"), ("ro", 1)]))
def test_rerolls_agree_with_icepool(data, count, sides, reroll):
    (condition, faces), (selection, kept) = data.draw(some_faces(sides)), data.draw(selections(count))
    die = icepool.d(sides).reroll(faces, depth=reroll[1])
    agrees(f"{count}d{sides}{reroll[0]}{condition}{selection}", die.pool(count)[kept].sum())


@seeded
@given(COUNTS, SIDES, st.integers(0, 1))
def test_explosions_agree_with_icepool(count, sides, more):
    die = icepool.d(sides).explode(range(sides - more, sides + 1), depth=MAX_EXPLOSIONS)
    agrees(f"{count}d{sides}!" + (f">={sides - more}" if more else ""), count @ die)


@seeded
@given(st.data(), COUNTS, SIDES)
def test_counting_successes_agrees_with_icepool(data, count, sides):
    (condition, faces), (selection, kept) = data.draw(some_faces(sides)), data.draw(selections(count))
    pool = icepool.d(sides).pool(count)[kept]
    agrees(f"{count}d{sides}{selection}cs{condition}", pool.keep_outcomes(faces).size())


@seeded
@given(st.data(), st.integers(1, 2), st.integers(3, 5), st.integers(0, 1), st.booleans(), st.booleans())
def test_each_die_that_an_explosion_adds_is_rerolled_kept_and_counted_alone(
    data, count, sides, more, rerolls, counts
):
    (condition, faces), (selection, kept) = data.draw(some_faces(sides)), data.draw(selections(count))
    die = icepool.d(sides).reroll([1], depth=1) if rerolls else icepool.d(sides)
    pool = die.explode_to_pool(count, range(sides - more, sides + 1), depth=MAX_EXPLOSIONS)
    kept_faces = pool.expand().map(lambda hand: hand[kept], star=False)
    text = f"{count}d{sides}{'ro1' * rerolls}!>={sides - more}{selection}" + f"cs{condition}" * counts
    worth = (lambda face: face in faces) if counts else int
    agrees(text, kept_faces.map(lambda hand: sum(map(worth, hand)), star=False))
    ways = hands(foefolio.parse(text))
    assert icepool.Die(ways).simplify().equals(kept_faces.simplify())


def test_a_pool_that_explodes_and_counts_agrees_with_icepool():
    die = icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=MAX_EXPLOSIONS, again_end=0)
    agrees("10d10!cs>=8", 10 @ die)


@seeded
@given(st.data(), COUNTS, st.sampled_from(["F", "66"]))
def test_fate_dice_and_d66_agree_with_icepool(data, count, sides):
    selection, kept = data.draw(selections(min(count, 3)))
    die = FATE if sides == "F" else 10 * icepool.d6 + icepool.d6
    agrees(f"{min(count, 3)}d{sides}{selection}", die.pool(min(count, 3))[kept].sum())


def test_d666_is_three_digits():
    agrees("d666", 100 * icepool.d6 + 10 * icepool.d6 + icepool.d6)


@seeded
@given(SIDES, st.integers(0, 9), st.sampled_from(["d{0}{2}+{1}", "1d{0} + {1} {2}"]), st.booleans())
def test_advantage_agrees_with_icepool(sides, bonus, form, lower):
    pick = icepool.lowest if lower else icepool.highest
    agrees(
        form.format(sides, bonus, "dis" if lower else "adv"), pick(icepool.d(sides), icepool.d(sides)) + bonus
    )


LEAVES = st.sampled_from(
    [
        ("3", icepool.Die([3])),
        ("d4[fire]", icepool.d4),
        ("2d6", 2 @ icepool.d6),
        ("2dF", 2 @ FATE),
        ("d6ro1", icepool.d6.reroll([1], depth=1)),
        ("3d4dh1", icepool.d4.lowest(3, 2)),
        ("3d6cs>4", 3 @ icepool.Die([0, 0, 1])),
    ]
)


@st.composite
def combined(draw, parts):
    (text, die), (other_text, other) = first, second = draw(parts), draw(parts)
    options = [first, second, draw(parts)]
    listed, dice = ", ".join(text for text, _ in options), [die for _, die in options]
    by = draw(st.sampled_from([-3, 1, 2, 4]))
    selection, kept = draw(selections(3))
    forms = [
        lambda: (f"({text}) / ({by})", die // by),
        lambda: (f"-({text}) / 2", -die // 2),
        lambda: (f"-(({text}) / 2 * 3)", -(die // 2 * 3)),
        lambda: (f"({text}) * 3 / 2 * ({by})", die * 3 // 2 * by),
        lambda: (f"{text} - ({other_text}) / 2", die - other // 2),
        lambda: (f"max({listed})", icepool.highest(*dice)),
        lambda: (f"min({text}, {other_text})[cold]", icepool.lowest(die, other)),
        lambda: (f"{{{listed}}}{selection}", icepool.Pool(dice)[kept].sum()),
    ]
    return draw(st.sampled_from(forms))()


@settings(seeded, max_examples=150)
@given(st.recursive(LEAVES, combined, max_leaves=6))
def test_division_and_choices_agree_with_icepool(case):
    agrees(f"/r {case[0]}", case[1])


@pytest.mark.parametrize(
    "text", ["3d4r1kh2", "2d4ro<3", "2d3!kh2", "2d3!dl1", "3d4!cs>=3", "2dF", "2d3ro1!dh1"]
)
def test_rolls_fall_as_the_odds_say(text):
    rolls, expression, roller = 2000, foefolio.parse(text), rolling.Roller(seed=1)
    seen = Counter(rolling.roll(expression, roller).total for _ in range(rolls))
    assert (
        max(abs(seen[total] / rolls - chance) for total, chance in foefolio.odds(text).outcomes.items())
        < 0.03
    )


def test_hands_show_doubles():
    assert hands(foefolio.parse("3d2kh2")) == {(1, 1): 1, (1, 2): 3, (2, 2): 4}

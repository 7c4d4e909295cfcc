import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.game_file import pattern_matching
from foefolio.game_file.patterns import MAX_MATCHED_CHARACTERS, PatternError, compile_pattern

STATS = "{hp:number} HP, [{armor:number} Armor, ]{str:number} STR[, {attacks}]"


def read(pattern, line):
    match = compile_pattern(pattern).match(line)
    return match and match.values


@pytest.mark.parametrize(
    "line",
    [
        "4 HP, 1 Armor, 8 STR",
        "4hp,1 armor,8 str.",
        "  4\u00a0HP ,  1 Armor; 8 STR  ",
        "**4 HP**, _1 Armor_, ***8*** STR",
        "4 HP 1 Armor 8 STR",
    ],
)
def test_case_spacing_and_emphasis_are_forgiven(line):
    assert read(STATS, line) == {"hp": 4, "armor": 1, "str": 8}


@pytest.mark.parametrize(
    ("pattern", "line", "values"),
    [
        (STATS, "4 HP, 8 STR, bite (d6), claw", {"hp": 4, "str": 8, "attacks": "bite (d6), claw"}),
        (STATS, "It regains 4 HP, 8 STR", None),
        (STATS, "4 HP, 8 STRONG", None),
        ("**AC** {ac:number}", "**AC:** \u22121", {"ac": -1}),
        (r"AC {ac:number} \[{up:number}\]", r"AC 6 \[13\]", {"ac": 6, "up": 13}),
        ("HD {hd}, Att {att}", "**HD** 3**, **Att** 1*", {"hd": "3**", "att": "1*"}),
        ("Recharge {on:number}[-6]", "recharge 5\u20136", {"on": 5}),
        ("{cr:fraction} ({xp:number} XP)", "1/8 (1,800 XP)", {"cr": Fraction(1, 8), "xp": 1800}),
        ("{cr:fraction}", "\u00bd", {"cr": Fraction(1, 2)}),
        ("{a:number}/{b:number}", "8 / 15", {"a": 8, "b": 15}),
        ("{n:number} \u00d7 {name}", "2x claw", {"n": 2, "name": "claw"}),
        ("{a} or {b}", "sword (old or new) or orb", {"a": "sword (old or new)", "b": "orb"}),
        ("{d:dice} {type:phy|mag}", "1d12 + 2 PHY", {"d": "1d12 + 2", "type": "phy"}),
        ("{d:dice}+{n:number}", "2d6+3", {"d": "2d6", "n": 3}),
        ("{d:amount} {w:word}", "3 half-orcs", {"d": "3", "w": "half-orcs"}),
        ("{name}. {text}", "***Bite.*** It bites. Hard.", {"name": "Bite", "text": "It bites. Hard."}),
    ],
)
def test_a_line_gives_its_values(pattern, line, values):
    assert read(pattern, line) == values


def test_a_capture_keeps_its_place_and_its_own_emphasis():
    captures = compile_pattern("{name}: {text}").match("**Ward:** _Once_ a *day*").captures
    assert (captures["name"].written, captures["name"].start, captures["name"].end) == ("Ward", 2, 6)
    assert (captures["text"].written, captures["text"].text) == ("_Once_ a *day*", "Once a day")


@pytest.mark.parametrize(
    ("pattern", "prose", "found"),
    [
        (
            "{b:signed} to hit",
            "*Melee:* +9 to hit, or \u22121 to hit; +2 to hitch",
            ["+9 to hit", "\u22121 to hit"],
        ),
        ("{a:die}+{b:die}", "claws (d8+d8), 2d6+d6, d4 + d10 and odd6+d6", ["d8+d8", "d4 + d10"]),
        ("DC {dc:number}", "ADC 3, DC 14, DC 15.", ["DC 14", "DC 15"]),
    ],
)
def test_prose_is_searched_between_words(pattern, prose, found):
    assert [prose[match.start : match.end] for match in compile_pattern(pattern).find_all(prose)] == found


def test_an_optional_part_is_written_only_with_its_values():
    assert compile_pattern(STATS).write({"hp": 0, "str": 8, "attacks": []}) == "0 HP, 8 STR"
    assert compile_pattern("{a:signed}[ ({b})]").write({"a": 2, "b": ["x", "y"]}) == "+2 (x, y)"


@pytest.mark.parametrize(
    ("pattern", "position", "words"),
    [
        ("{hp HP", 0, "not closed"),
        ("a [b", 2, "not closed"),
        ("a] b", 1, "closes nothing"),
        ("a {} b", 3, "name is missing"),
        ("{hit dice}", 1, "not a name"),
        ("x {hp:numbr}", 6, "`number`"),
        ("{a:b|}", 3, "choices is empty"),
        ("a []", 2, "holds nothing"),
        ("[[[[[[a]]]]]]", 5, "5 deep"),
        ("a" * 501, 500, "limit of 500"),
        (" ", 0, "empty"),
    ],
)
def test_a_fault_has_a_position_and_a_mend(pattern, position, words):
    with pytest.raises(PatternError, match=words) as caught:
        compile_pattern(pattern)
    assert caught.value.position == position


def test_work_grows_only_as_the_text_does(monkeypatch):
    tries = []
    onward = pattern_matching.Search._onward
    monkeypatch.setattr(pattern_matching.Search, "_onward", lambda *a: tries.append(1) or onward(*a))
    pattern = compile_pattern("{a} [{b} ]{c} [{d} ]{e} {f:number}")
    assert pattern.match("a " * 500) is None
    assert pattern.find_all("a " * 500) == []
    assert 500 < len(tries) < 50 * 500
    assert compile_pattern("{a}").match("a" * (MAX_MATCHED_CHARACTERS + 1)) is None


BITS = [*"[]{}\\*_ ,:.()-+/|x1d", "\u0663", "\u00bd", "\u0130", "\n", "d6", "1/0", "hp"]
SLOTS = ["{a}", "{b:number}", "{c:dice}", "{d:fraction}", "{e:signed}", "{f:word}", "{g:x|hp}"]


def test_any_pattern_and_text_give_matches_or_a_placed_fault():
    source, faults, captures = random.Random(1), 0, 0
    for _ in range(1_000):
        text = "".join(source.choices(BITS + SLOTS * 4, k=source.randint(0, 4)))
        line = "".join(source.choices(BITS, k=source.randint(0, 12)))
        try:
            pattern = compile_pattern(text)
        except PatternError as error:
            position = error.position
            assert 0 <= position <= len(text), text
            faults += 1
            continue
        for match in filter(None, [pattern.match(line), *pattern.find_all(line)]):
            for capture in match.captures.values():
                assert match.start <= capture.start < capture.end <= match.end, (text, line)
                captures += 1
    assert min(faults, captures) > 50


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.fixed_dictionaries(
        {"hp": st.integers(-9, 9999), "str": st.integers(0, 30)}, optional={"armor": st.integers(0, 3)}
    )
)
def test_what_is_written_reads_back(values):
    assert read(STATS, compile_pattern(STATS).write(values)) == values

"""No file, however large or mistaken, takes more than its share of time and memory."""

import resource
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.kinds import KINDS
from support.sites import compile_text, write

HEAD = "system: opposition\nkind: npc\nname: A\ndifficulty: 0\nhp: 1\n"
CPU_SECONDS = 10
MEMORY_BYTES = 500_000_000
SCRIPT = """
import pathlib
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
problems = compile_content(Project(pathlib.Path(), games=Games())).problems
print(len(problems), *(f"{each.code} {each.cause}" for each in problems), sep="\\n")
"""


def doubling(first, step):
    return HEAD + f"a0: &a0 {first}\n" + "".join(f"a{n}: &a{n} {step(f'*a{n - 1}')}\n" for n in range(1, 30))


HOSTILE = {
    "size": (lambda: HEAD + "#" * 1_000_000, 1, "limit of 1 MB"),
    "nesting in brackets": (lambda: HEAD + "notes: " + "[" * 400_000, 1, "limit of 32 levels"),
    "nesting in lines": (lambda: HEAD + "notes:\n" + "- " * 400_000, 1, "limit of 32 levels"),
    "aliases": (lambda: doubling("[a, a]", lambda a: f"[{a}, {a}]"), 1, "limit of 100,000 values"),
    "merge keys": (lambda: doubling("{a: b}", lambda a: f"{{<<: [{a}, {a}]}}"), 1, "limit of 100,000 values"),
    "aliases of long text": (
        lambda: f"a: &a {'x' * 900_000}\nb: [{'*a,' * 9_000}]",
        1,
        "5,000,000 characters",
    ),
    "a late syntax error": (lambda: HEAD + "tags: [" + "a," * 90_000 + "\nnotes: a: b", 1, "yaml-syntax"),
    "a slow parser's turn": (lambda: HEAD + "tags: [why?, " + "a," * 400_000 + "]", 1, "yaml-syntax"),
    "a long line of spaces": (lambda: HEAD + " " * 900_000 + "a: b", 1, "yaml-syntax"),
    "unknown fields": (lambda: HEAD + "".join(f"armor{n}: 1\n" for n in range(45_000)), 101, "100 problems"),
    "fields for text": (lambda: HEAD + "strengths:\n" + "- {a: b}\n" * 30_000, 101, "100 problems"),
    "a repeated slip": (
        lambda: HEAD + f"notes: &a b #{'c' * 800_000}\nstrengths: [{'*a,' * 30_000}]",
        2,
        "left out",
    ),
    "wrong TNs": (
        lambda: HEAD + "weapons:\n" + "- {name: a, tn: 50, skill: 9}\n" * 9_000,
        101,
        "100 problems",
    ),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


@pytest.mark.slow
@pytest.mark.parametrize("case", HOSTILE)
def test_a_file_past_a_limit_is_refused_within_a_cap_on_time_and_memory(tmp_path, case):
    make, count, words = HOSTILE[case]
    write(tmp_path, {"a.yaml": make()})
    printed = subprocess.check_output(
        [sys.executable, "-c", SCRIPT], cwd=tmp_path, preexec_fn=capped, text=True
    )
    assert printed.split("\n")[0] == str(count)
    assert words in printed


PIECES = [
    *"-:#[]{},&*!|>?%@`'\"\\\n\t ~\u00a0\u2028\x85\x00\ufeff−",
    *(
        "\n  ",
        "\n- ",
        ": ",
        "<<: ",
        "&a ",
        "*a",
        "!!str ",
        "---\n",
        "null",
        "9" * 30,
        '"\\ud83d"',
        "%YAML 1.3\n",
    ),
]


@st.composite
def damaged_entries(draw):
    text = draw(st.sampled_from(list(KINDS.values())))
    shuffler = draw(st.randoms(use_true_random=True))
    for piece in draw(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), min_size=1, max_size=4)):
        at = shuffler.randrange(len(text))
        if shuffler.random() < 0.5:
            at = text.find(": ", at) + 2
        text = text[:at] + piece + text[at + shuffler.choice([0, 0, 1, 5]) :]
    return text


@pytest.mark.slow
@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(damaged_entries() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_an_entry_or_an_error_that_has_a_place_and_a_mend(text):
    catalog = compile_text(text)
    if not any(problem.severity == "error" for problem in catalog.problems):
        assert [entry["id"] for entry in catalog.compiled()] == ["entry"]
    for problem in catalog.problems:
        assert 1 <= problem.line <= len(f"{text}.".splitlines()) and problem.column >= 1
        assert problem.cause and problem.mend

import doctest
import re
import subprocess
import sys
from pathlib import Path

import foefolio
from foefolio.engine import fields
from foefolio.engine.dice import group_notation, notation, odds, rolling
from foefolio.engine.dice import groups as dice
from foefolio.engine.requests import dispatch
from foefolio.site.browser.engine_bundle import engine_files, zipped

PAGE = Path(__file__).parents[2] / "docs" / "engine.md"
ROWS = {
    cells[1].strip(): cells[2]
    for page in (PAGE, PAGE.with_name("limits.md"))
    for line in page.read_text(encoding="utf-8").splitlines()
    if line.startswith("| ") and (cells := line.split("|"))
} | {"*faces*": re.search(r"\*faces\* is .*", PAGE.read_text("utf-8"))[0]}
FIGHT_REQUESTS = PAGE.with_name("fight-engine.md").read_text("utf-8").partition("## Saved fights")[0]
OF_EVERY_GAME = {
    "roll": ROWS["`<id>.roll`"],
    "odds": ROWS["`<id>.odds`"],
    **dict.fromkeys(re.findall(r"\| `<game>\.(\w+)`", FIGHT_REQUESTS), FIGHT_REQUESTS),
}


def test_the_public_names_are_pinned():
    assert foefolio.__all__ == [
        "DiceError",
        "DiceLimitError",
        "Distribution",
        "EngineError",
        "Roll",
        "__version__",
        "chance",
        "odds",
        "parse",
        "resolve",
        "roll",
    ]


def test_what_the_browser_gets_needs_only_the_standard_library(tmp_path):
    rules = ["foefolio.systems.opposition.rules", "foefolio.systems.draw_steel.rules"]
    (tmp_path / "engine.zip").write_bytes(zipped(engine_files(rules)))
    script = (
        f"import sys; sys.path.insert(0, {str(tmp_path / 'engine.zip')!r});"
        f"import {', '.join(f'{each}.fight' for each in rules)}, foefolio.engine.fights.requests;"
        "print(*{name.split('.')[1] for name in sys.modules if name.startswith('foefolio.')})"
    )
    # -S leaves out site-packages, so importing any dependency fails.
    result = subprocess.run(
        [sys.executable, "-I", "-S", "-c", script], capture_output=True, text=True, check=True
    )
    assert set(result.stdout.split()) == {"engine", "game", "systems"}


def test_the_documented_examples_run(built_in_games):
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 6)


def test_the_reference_lists_every_operation_and_no_other(dispatcher):
    documented = {name.strip("`") for name in ROWS if re.fullmatch(r"`[a-z-]+\.\w+`", name)}
    assert documented == set(dispatcher.operations) - {
        f"{game}.{name}" for game in ("opposition", "draw-steel") for name in OF_EVERY_GAME
    }


def test_the_reference_lists_every_field(dispatcher):
    for name, operation in dispatcher.operations.items():
        cell = ROWS.get(f"`{name}`") or OF_EVERY_GAME[name.partition(".")[2]]
        cell += "".join(ROWS[group] for group in re.findall(r"\*[a-z]+\*", cell))
        assert set(operation.fields) <= set(re.findall(r"`(\w+)`", cell)), name


def test_the_documented_limits_are_the_real_ones():
    limits = {
        "Characters in an expression": notation.MAX_LENGTH,
        "Terms (numbers, groups of dice and parentheses)": notation.MAX_TERMS,
        "Levels of parentheses": notation.MAX_NESTING,
        "Dice in an expression": group_notation.MAX_DICE,
        "Explosions of one die": dice.MAX_EXPLOSIONS,
        "Faces in `dice`": rolling.MAX_FACES,
        "Sides on a die": group_notation.MAX_SIDES,
        "A written number": group_notation.MAX_NUMBER,
        "A total or subtotal, up or down": notation.MAX_TOTAL,
        "Exact odds: totals from lowest to highest": odds.MAX_TOTALS,
        "Exact odds: digits in the number of possible rolls": odds.MAX_DIGITS,
        "Exact odds: steps of counting": odds.MAX_WORK,
        "Characters in a JSON request": dispatch.MAX_REQUEST_LENGTH,
        "Levels of nesting in a JSON request": dispatch.MAX_REQUEST_DEPTH,
        "Items in a list, other than `dice`": fields.MAX_ITEMS,
        "Characters in a text field": fields.MAX_TEXT,
    }
    assert {name: ROWS[name].strip() for name in limits} == {name: f"{n:,}" for name, n in limits.items()}

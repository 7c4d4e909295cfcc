"""The page that lists problems is as complete as the code."""

import ast
import re

from foefolio.content.schemas.loading import warning_codes
from foefolio.game_file.registry import Games
from support.sites import ROOT

REPORTER = re.compile(r"_?(error|warn|report|refuse)|\w*Error|Problem|Mistake")
CODE = re.compile(r"(?!(error|warning|type|each|min|keys|here)$)[a-z]+(-[a-z]+)*")
PROBLEMS = (ROOT / "docs/problems.md").read_text("utf-8")


def codes_in(nodes):
    words = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return set(filter(CODE.fullmatch, words))


def reported_codes():
    """Each code with the name of what reports it. A code comes just before a cause and a mend."""
    for path in (ROOT / "generator").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "attr", getattr(node.func, "id", ""))
                if REPORTER.fullmatch(name) and len(node.args) >= 3:
                    # A plain word at the end is the name of a field.
                    last = {code for code in codes_in(node.args[-1:]) if "-" in code}
                    yield from ((code, name, path) for code in codes_in(node.args[:-1]) | last)
            elif isinstance(node, ast.Yield | ast.Return) and isinstance(node.value, ast.Tuple):
                codes = codes_in(node.value.elts[-3:-2])
                yield from ((code, "", path) for code in codes if "-" in code)
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).startswith(("code", "(code")):
                yield from ((code, "", path) for code in codes_in(getattr(node.value, "elts", [node.value])))


def listed(text):
    return set(re.findall(r"(?m)^\| `([a-z-]+)` \|", text))


def test_every_problem_code_is_documented_and_every_documented_one_exists():
    shipped = (ROOT / "generator").rglob("game.yaml")
    put_together = {"unknown-kind", "game-check"}
    put_together |= {
        code for file in shipped for code in re.findall(r"\bcode: (\S+)", file.read_text("utf-8"))
    }
    assert {code for code, _, _ in reported_codes()} | put_together == listed(PROBLEMS)


def test_every_warning_about_an_entry_can_be_named_in_silence():
    silenceable = {code for system in Games().values() for code in warning_codes(system)}
    warned = {
        code
        for code, name, path in reported_codes()
        if name == "warn"
        and not {"book", "convert", "formats", "imports"} & set(path.relative_to(ROOT).parts)
    }
    about_pages = {"template", "unknown-field", "unknown-system", "unknown-value", "unread-shortcode"}
    assert warned - about_pages <= silenceable
    assert silenceable == listed(PROBLEMS.partition("## Warnings")[2].partition("## Import")[0])

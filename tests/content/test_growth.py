"""Below the limits, the work grows with the input and no faster. A cap on CPU time stands in for a clock."""

import json
import subprocess
import sys

import pytest

from support import sites

# Each of these takes a few seconds at most. Anything quadratic in them would take many minutes.
CAP = "import resource\nresource.setrlimit(resource.RLIMIT_CPU, (40, 40))\n"
CAPPED = f"""{CAP}
import json, pathlib
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
catalog = compile_content(Project(pathlib.Path("content"), games=Games()))
view = Renderer(catalog).view()
print(json.dumps({{
    "problems": [[problem.code, problem.line] for problem in catalog.problems],
    "blocks": [view.stat_block(entry) for entry in catalog.entries],
    "facts": [list(entry.facts) for entry in catalog.entries],
    "compiled": catalog.compiled(),
}}))
"""
SIZE = 150_000

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on CPU time to set")


def compiled_within_the_cap(folder, files):
    sites.make_site(folder, files)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit", ["M<1 ", "5 fire, ", "1", " ", "dazed and ", "until ", "d6+", "((", "or if "]
)
def test_a_long_tier_is_kept_whole_and_rendered_within_the_cap(tmp_path, unit):
    text = f"Zfirst {unit * (SIZE // len(unit))} Zlast"
    entry = sites.example("goblin-spinecleaver", "2 damage; push 1", f'"{text}"')
    result = compiled_within_the_cap(tmp_path, {"a.yaml": entry})
    (compiled,), (block,) = result["compiled"], result["blocks"]
    assert compiled["features"][0]["effects"][0]["tiers"][0]["text"] == text
    assert block.rindex("Zlast") - block.rindex("Zfirst") >= SIZE


@pytest.mark.slow
def test_a_large_glossary_is_rendered_within_the_cap(tmp_path):
    terms = "".join(
        f"  - {{name: dire word{n}, definition: See dire word{n + 1} now.}}\n" for n in range(4000)
    )
    glossary = f"system: draw-steel\nkind: glossary\nname: Many\nterms:\n{terms}"
    result = compiled_within_the_cap(tmp_path, {"terms.yaml": glossary})
    assert (result["problems"], result["blocks"][0].count(" now.")) == ([], 4000)


@pytest.mark.slow
def test_repeated_headings_each_get_an_anchor_within_the_cap(tmp_path):
    page = "# A\n" * 40_000 + "[The last](#a-39999)\n[One more](#a-40000)\n"
    assert compiled_within_the_cap(tmp_path, {"a.md": page})["problems"] == [["broken-link", 40_002]]


def test_a_link_after_many_unclosed_ones_is_followed_within_the_cap(tmp_path):
    page = "](a b " * 30_000 + "\n[Gone](gone.md)\n"
    assert compiled_within_the_cap(tmp_path, {"a.md": page})["problems"] == [["broken-link", 2]]


@pytest.mark.slow
def test_a_book_with_no_blank_lines_is_built_within_the_cap(tmp_path):
    paragraph = "Line *one* has [a link](#top) in it.\n" * 3000
    sections = "## Head\nA line of words that goes on for as long as a printed one does.\n" * 6000
    sites.make_site(tmp_path, {"book.md": f"# Top\n{paragraph}{sections}"})
    build = f"{CAP}from foefolio.cli.main import main\nmain(['build'])"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, capture_output=True, check=True)
    page = (tmp_path / "site/book/index.html").read_text("utf-8")
    assert (page.count("<em>one</em>"), page.count("<p>A line of")) == (3000, 6000)

"""Below the limits, the work grows with the input and no faster. A cap on CPU time stands in for a clock."""

import subprocess
import sys

import pytest

from support import sites

# Each of these takes a few seconds at most. Anything quadratic in them would take many minutes.
CAP = "import resource\nresource.setrlimit(resource.RLIMIT_CPU, (40, 40))\n"
CAPPED = f"""{CAP}
import pathlib
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
catalog = compile_content(Project(pathlib.Path("content"), games=Games()))
view = Renderer(catalog).view()
print(sum(len(view.stat_block(entry)) + len(entry.facts) for entry in catalog.entries), len(catalog.pages))
"""
SIZE = 150_000


def tier(unit):
    return {
        "a.yaml": sites.example(
            "goblin-spinecleaver", "2 damage; push 1", f'"x {unit * (SIZE // len(unit))} y"'
        )
    }


def glossary():
    terms = "".join(
        f"  - {{name: dire word{n}, definition: See dire word{n + 1} now.}}\n" for n in range(4000)
    )
    return {"terms.yaml": f"system: draw-steel\nkind: glossary\nname: Many\nterms:\n{terms}"}


CONTENT = {
    **{
        f"tier of {unit!r}": tier(unit)
        for unit in ("M<1 ", "5 fire, ", "1", " ", "dazed and ", "until ", "d6+", "((", "or if ")
    },
    "large glossary": glossary(),
    "repeated headings": {"a.md": "# A\n" * 40_000},
    "unclosed links": {"a.md": "](a b " * 30_000},
}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on CPU time to set")
@pytest.mark.parametrize("name", CONTENT)
def test_long_content_is_compiled_and_rendered_within_the_cap(tmp_path, name):
    sites.make_site(tmp_path, CONTENT[name])
    done = subprocess.run(
        [sys.executable, "-c", CAPPED], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    characters, pages = map(int, done.stdout.split())
    assert characters > SIZE or pages == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on CPU time to set")
def test_a_book_with_no_blank_lines_is_built_within_the_cap(tmp_path):
    paragraph = "Line *one* has [a link](#top) in it.\n" * 3000
    sections = "## Head\nA line of words that goes on for as long as a printed one does.\n" * 6000
    sites.make_site(tmp_path, {"book.md": f"# Top\n{paragraph}{sections}"})
    build = f"{CAP}from foefolio.cli.main import main\nmain(['build'])"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, capture_output=True, check=True)
    page = (tmp_path / "site/book/index.html").read_text("utf-8")
    assert (page.count("<em>one</em>"), page.count("<p>A line of")) == (3000, 6000)

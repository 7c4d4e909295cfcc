"""A preview remembers unchanged files between saves, and still gives exactly what a cold one would."""

import pytest
from markdown import Markdown

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
from foefolio.site.markdown.extension import FoefolioMarkdown
from support import sites

TERMS = (
    "system: draw-steel\nkind: glossary\nname: Ours\nterms: [{name: Opportunity attacks, definition: Ouch.}]"
)
MALICE = "system: draw-steel\nkind: malice\nname: Spite\nfeatures: [{name: Hiss, cost: 3}]"
SAVES = [
    {
        "goblin-warrior.yaml": sites.example(
            "goblin-warrior", "ev: 3", "ev: 9", "Goblin Warrior", "Goblin Brawler"
        )
    },
    {"terms.yaml": TERMS, "malice.yaml": MALICE},
    {"goblin-sniper.yaml": "name: ["},
    {"goblin-warrior.yaml": sites.example("goblin-warrior", "horde", "minion")},
    sites.examples(),
]


def outputs(catalog):
    view = Renderer(catalog).view()
    return (
        catalog.problems,
        catalog.compiled(),
        [view.stat_block(entry) + view.aside(entry) for entry in catalog.entries],
    )


@pytest.mark.slow
def test_after_each_save_the_remembering_compiler_matches_a_cold_one(tmp_path):
    project = Project(sites.make_site(tmp_path, sites.examples()) / "content", games=Games())
    memo = {}
    seen = [outputs(compile_content(project, memo=memo))]
    quigling = memo["tentacled-quigling.yaml"]
    for save in SAVES:
        sites.write(project.content, save)
        seen.append(outputs(compile_content(project, memo=memo)))
        assert seen[-1] == outputs(compile_content(project))
        assert seen[-1] != seen[-2]
    assert memo["tentacled-quigling.yaml"] is quigling


def test_a_page_says_why_an_embedded_entry_with_errors_is_missing(tmp_path):
    broken = sites.example("goblin-warrior", "ev: 3", "ev: many")
    catalog = sites.compile_files(tmp_path, {"goblin.yaml": broken, "a.md": "![[goblin]]"})
    extension = FoefolioMarkdown()
    extension.begin(catalog.pages[0], Renderer(catalog).view(), [], {})
    page = Markdown(extensions=[extension]).convert(catalog.pages[0].markdown)
    assert 'goblin/">Goblin Warrior</a> will appear here when its errors are mended' in page

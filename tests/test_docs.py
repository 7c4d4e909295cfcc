"""The manual's links lead somewhere, its examples work, and its generated pages are current."""

import re
import runpy
import shutil
import textwrap

import pytest
from markdown_it import MarkdownIt

from support.sites import ROOT, foefolio, make_site, write

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
MARKDOWN = MarkdownIt("commonmark").enable("table")


def links_in(page):
    inline = (each for token in MARKDOWN.parse(page.read_text("utf-8")) for each in token.children or ())
    targets = (each.attrGet("href") or each.attrGet("src") for each in inline)
    return [each for each in targets if each and "://" not in each]


def anchors_in(page):
    """As GitHub makes them."""
    tokens = MARKDOWN.parse(page.read_text("utf-8"))
    titles = (tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def dead_links(page):
    for link in links_in(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            yield link


def examples(page):
    return re.findall(r"(?ms)^```yaml\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    write(tmp_path, {"a.md": "# A game.yaml\n\n[1](#a-gameyaml) [2](a.md#b) ![3](c.png) `[4](d.md)`"})
    assert list(dead_links(tmp_path / "a.md")) == ["a.md#b", "c.png"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    assert list(dead_links(page)) == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links_in(ROOT / "README.md")}
    assert set(PAGES) - linked == {ROOT / "README.md"}


def test_the_source_names_only_pages_that_exist():
    sources = (path for top in ("generator", "benchmarks", "scripts") for path in (ROOT / top).rglob("*.py"))
    named = {name for path in sources for name in re.findall(r"docs/[\w-]+\.md", path.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "scripts/reference.py"))["pages"]()
    committed = {name: (ROOT / "docs" / name).read_text("utf-8") for name in pages}
    assert pages and committed == pages, "Run scripts/reference.py."


def test_the_examples_of_game_yaml_make_one_game_that_reads_the_values_in_their_comments(tmp_path):
    kinds, checks, situations, *at_the_top, _, _ = examples("game-file.md")
    game = "name: Wild\n" + kinds + textwrap.indent(situations, " " * 6) + textwrap.indent(checks, " " * 4)
    values = re.findall(r"(?m)^ {6}(\w+):.*# (.+?)(?:, which.*|, 0\.5.*)?$", kinds)
    owl = "system: wild\nkind: beast\nname: Owl\n" + "".join(f"{key}: {value}\n" for key, value in values)
    site = make_site(tmp_path, {"owl.yaml": owl})
    write(site, {"games/wild/game.yaml": game + "".join(at_the_top)})
    shown = foefolio(site, "show", "owl")
    assert shown.exit_code == 0, shown.output
    assert all(words in shown.output for words in ("30 ft.", "Stealth +4", "8/15", "kick: d4"))


def test_the_examples_of_content_have_no_problems(tmp_path):
    site = make_site(tmp_path, {f"{at}.yaml": text for at, text in enumerate(examples("content.md"))})
    write(site, {"content/trinkets.yaml": "kind: table\nname: Trinkets\nrows: [A bead, A key]\n"})
    shutil.copy(ROOT / "content/draw-steel/goblins/goblin-warrior.yaml", site / "content")
    assert "no problems" in foefolio(site, "check").output
    assert "damage 3 / 4 / 5 → 5 / 7 / 8" in foefolio(site, "show", "Goblin Veteran").output
